//! The routes of conventions.

mod admin;
mod extract;
mod players;
mod rounds;
mod rulings;
mod watching;

use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(admin::create_convention))
        .routes(routes!(watching::get_convention, admin::delete_convention))
        .routes(routes!(admin::pause_all))
        .routes(routes!(admin::resume_all))
        .routes(routes!(admin::announce))
        .routes(routes!(players::get_roster, players::put_roster))
        .routes(routes!(players::preview_roster))
        .routes(routes!(players::add_player))
        .routes(routes!(players::change_player))
        .routes(routes!(players::reissue_player))
        .routes(routes!(players::join_convention))
        .routes(routes!(watching::get_me))
        .routes(routes!(rounds::pair_round))
        .routes(routes!(rounds::replace_draft, rounds::delete_round))
        .routes(routes!(rounds::start_round))
        .routes(routes!(rounds::end_round))
        .routes(routes!(rounds::add_table))
        .routes(routes!(rounds::list_copied_scenarios))
        .routes(routes!(watching::get_table))
        .routes(routes!(rulings::put_result, rulings::withdraw_ruling))
        .routes(routes!(rulings::rule_on_bye))
        .routes(routes!(watching::get_standings))
        .routes(routes!(watching::get_standings_csv))
        .routes(routes!(watching::open_dashboard))
}
