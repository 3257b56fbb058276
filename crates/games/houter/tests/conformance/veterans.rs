//! What veterans do. How often they win is measured by `benches/balance`.

use sandtable_api::{GameId, Piece, View, You};
use sandtable_conformance::{Played, against_a_veteran, examine_games, seeds};

use super::SUITE;

/// Examines the Confederates' view after each step.
fn houter_games<T: Send>(player: &str, games: u64, examine: impl Fn(Vec<View>) -> T + Sync) -> Vec<T> {
    let you = You::Player { seat: "confederate".into(), side: "confederate".into() };
    let views = |played: &Played| played.steps.iter().map(|step| step.game.view(GameId::default(), &you)).collect();
    examine_games(&[against_a_veteran(SUITE.catalogue, "confederate", player)], seeds(games), |played| {
        examine(views(played))
    })
}

fn piece<'a>(view: &'a View, id: &str) -> &'a Piece {
    &view.pieces[&sandtable_api::PieceId::from(id)]
}

fn cargo(view: &View, id: &str) -> u32 {
    piece(view, id).facts.houter.cargo.unwrap_or_default()
}

fn as_it_leaves<'a>(views: &'a [View], vehicle: &str) -> Option<&'a View> {
    views.iter().find(|view| piece(view, vehicle).centre() != piece(&views[0], vehicle).centre())
}

#[test]
fn leaving_early_starts_the_train_by_turn_3() {
    houter_games("veteran:leave-early", 1, |views| assert!(as_it_leaves(&views, "train").unwrap().turn <= 4));
}

#[test]
fn waiting_for_all_holds_the_train_while_there_is_cargo_and_time() {
    houter_games("veteran:wait-for-all", 1, |views| {
        let early: Vec<View> =
            views.into_iter().take_while(|view| cargo(view, "depot") > 0 && view.turn <= 10).collect();
        assert!(early.last().unwrap().turn > 4 && as_it_leaves(&early, "train").is_none());
    });
}

#[test]
fn doing_without_the_train_puts_nothing_on_it() {
    houter_games("veteran:no-train", 1, |views| {
        assert!(views.iter().all(|view| cargo(view, "train") == 0));
        assert!(views.iter().any(|view| cargo(view, "wagon-1") > 0));
    });
}

#[test]
fn the_confederates_sometimes_send_off_an_empty_team_while_they_load_the_rest() {
    let sends_a_decoy = houter_games("veteran", 3, |views| {
        ["mules-1", "mules-2"].into_iter().any(|team| {
            let is_still_loading = |view: &View| {
                views
                    .iter()
                    .any(|later| later.seq > view.seq && (1..cargo(view, "depot")).contains(&cargo(later, "depot")))
            };
            as_it_leaves(&views, team).is_some_and(|view| cargo(view, team) == 0 && is_still_loading(view))
        })
    });
    assert!(sends_a_decoy.contains(&true));
}
