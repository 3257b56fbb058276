//! What veterans do. How often they win is measured by `benches/balance`.

use sandtable_api::{GameId, Input, Level, Piece, Settings, View, You};
use sandtable_rules::Scenario;

use super::cases::{Played, examine_games, matchup, scenarios, seeds};
use crate::{Matchup, Player, Simulation, SimulationError};

fn against_a_veteran(scenario: &str, side: &str, player: &str) -> Matchup {
    let mut matchup = matchup(&Scenario::built_in(scenario).unwrap(), &Settings::default(), &[Level::Veteran]);
    matchup.players.insert(side.into(), player.parse().unwrap());
    matchup
}

/// Examines the Confederates' view after each step.
fn houter_games<T: Send>(player: &str, games: u64, examine: impl Fn(Vec<View>) -> T + Sync) -> Vec<T> {
    let you = You::Player { seat: "confederate".into(), side: "confederate".into() };
    let views = |played: &Played| played.steps.iter().map(|step| step.game.view(GameId::default(), &you)).collect();
    examine_games(&[against_a_veteran("houter-junction", "confederate", player)], seeds(games), |played| {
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
fn a_veteran_beats_random_with_either_side() {
    let two_sided = scenarios().into_iter().filter(|scenario| scenario.details().summary.sides.len() == 2);
    for scenario in two_sided {
        for (place, levels) in [[Level::Veteran, Level::Random], [Level::Random, Level::Veteran]].iter().enumerate() {
            let side = &scenario.details().summary.sides[place];
            let matchups = [matchup(&scenario, &Settings::default(), levels)];
            let won = examine_games(&matchups, 1..2, |played| played.record.result.winner.as_ref() == Some(side));
            assert_eq!(won, [true], "{}, as {side}", scenario.id());
        }
    }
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

#[test]
fn standing_off_stays_put_while_the_trenches_are_held() {
    let advances = |player| {
        let count = |played: &Played| {
            let orders = played.steps.iter().take(12).filter_map(|step| match &step.input {
                Input::Orders { seat, orders, .. } if *seat == "american" => orders.as_ref(),
                _ => None,
            });
            orders.flatten().filter(|order| matches!(order.kind(), Some("move" | "charge"))).count()
        };
        examine_games(&[against_a_veteran("san-juan-hill", "american", player)], seeds(1), count)
            .into_iter()
            .sum::<usize>()
    };
    assert_eq!(advances("veteran:stand-off"), 0);
    assert!(advances("veteran") > 0);
}

#[test]
fn a_plan_is_refused_by_name_if_it_is_unknown_or_for_another_side() {
    let unknown = "veteran:dither".parse::<Player>().unwrap_err();
    assert!(unknown.contains("\"dither\"") && unknown.contains("no-train"), "{unknown}");
    let error = Simulation::new(&against_a_veteran("houter-junction", "union", "veteran:no-train"), 1).err().unwrap();
    assert!(matches!(error, SimulationError::WrongPlan { .. }) && error.to_string().starts_with("veteran:no-train"));
}
