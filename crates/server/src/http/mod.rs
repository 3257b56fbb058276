//! The routes. A handler parses, calls one function and answers; its doc comment is its text in the OpenAPI file.

mod body;
mod chat;
mod clock;
mod connection;
mod conventions;
mod corrections;
mod device;
mod docs;
mod extract;
mod feed;
mod games;
mod gate;
mod history;
mod lobby;
mod openapi;
mod origin;
mod parameters;
mod pictures;
mod play;
mod proxies;
mod reports;
mod scenarios;
mod seats;
mod service;
mod sight;
mod socket;
#[cfg(test)]
mod tests;
mod unions;
mod webhooks;

use std::time::Duration;

use axum::http::{Method, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Router, middleware};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{AllowHeaders, Any, CorsLayer};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub(crate) use self::connection::accept;
pub use self::proxies::TrustedProxies;
use crate::app::App;
use crate::error::Error;

const PREFLIGHT_LIFETIME: Duration = Duration::from_secs(2 * 60 * 60);

fn documented_routes() -> OpenApiRouter<App> {
    OpenApiRouter::with_openapi(openapi::outline())
        .routes(routes!(service::healthz))
        .routes(routes!(service::readyz))
        .routes(routes!(service::get_metrics))
        .routes(routes!(service::get_server))
        .routes(routes!(scenarios::list_scenarios, scenarios::upload_scenario))
        .routes(routes!(scenarios::get_scenario, scenarios::delete_scenario))
        .routes(routes!(games::create_game, feed::list_games))
        .routes(routes!(feed::get_feed))
        .routes(routes!(feed::get_metadata, feed::put_metadata))
        .routes(routes!(games::get_view, games::rename_game, games::delete_game))
        .routes(routes!(games::replace_host_link))
        .routes(routes!(games::get_map))
        .routes(routes!(games::get_game_scenario))
        .routes(routes!(seats::read_invite))
        .routes(routes!(seats::join))
        .routes(routes!(seats::reissue))
        .routes(routes!(seats::assign))
        .routes(routes!(seats::rename_seat))
        .routes(routes!(lobby::open_lobby, lobby::close_lobby))
        .routes(routes!(lobby::find_lobby))
        .routes(routes!(clock::set_clock, clock::remove_clock))
        .routes(routes!(clock::pause))
        .routes(routes!(clock::resume))
        .routes(routes!(clock::extend))
        .routes(routes!(clock::advance))
        .routes(routes!(play::get_choices))
        .routes(routes!(sight::get_sight))
        .routes(routes!(play::get_suggestion))
        .routes(routes!(play::send_orders))
        .routes(routes!(play::check_orders))
        .routes(routes!(play::undo))
        .routes(routes!(play::concede))
        .routes(routes!(chat::chat))
        .routes(routes!(corrections::correct))
        .routes(routes!(history::get_events))
        .routes(routes!(history::get_record))
        .routes(routes!(reports::get_report_html))
        .routes(routes!(reports::get_report_markdown))
        .routes(routes!(pictures::get_board_svg))
        .routes(routes!(pictures::get_board_png))
        .routes(routes!(pictures::get_map_svg))
        .routes(routes!(pictures::get_scenario_picture))
        .routes(routes!(webhooks::create_webhook, webhooks::list_webhooks))
        .routes(routes!(webhooks::delete_webhook))
        .routes(routes!(socket::open_socket))
        .merge(conventions::routes())
}

pub(crate) fn router(app: App) -> Router {
    let routes = Router::from(documented_routes())
        .route("/device", post(device::sync))
        .route("/openapi.json", get(docs::openapi))
        .route("/docs", get(docs::page))
        .route("/docs/", get(docs::page))
        .route("/docs/{file}", get(docs::file));
    guarded(routes, app)
}

/// Wraps routes in what every request goes through, innermost first.
fn guarded(routes: Router<App>, app: App) -> Router {
    let cors = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE])
        // A wildcard would not cover `Authorization`.
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::RETRY_AFTER, header::LOCATION, gate::REQUEST_ID])
        .max_age(PREFLIGHT_LIFETIME);
    routes
        .layer(middleware::from_fn_with_state(App::clone(&app), gate::admit))
        // Static files are not rate-limited: a convention's players share one address, and load thousands at once.
        .merge(crate::pages::routes())
        .layer(CatchPanicLayer::custom(|_| Error::internal("a handler panicked").into_response()))
        .layer(middleware::from_fn(gate::finish))
        .layer(cors)
        .with_state(app)
}
