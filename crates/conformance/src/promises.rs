//! The promises that every ruleset keeps, under every option and with each computer player.

use rand::SeedableRng;
use sandtable_api::{
    Choice, GameId, Input, Level, Order, Pick, Piece, PieceId, Record, SeatId, Seq, Settings, Standpoint, Takes, Time,
    You,
};
use sandtable_rules::ground::Base;
use sandtable_rules::{Audience, Catalogue, Game, Random, verify};

use crate::cases::{LEVELS, Played, examine_games, matchup, opening, option_settings, seeds, shared_command, viewers};
use crate::{Suite, manual, views};

/// Playing at all shows that the game ends and that every suggestion is accepted.
pub fn every_game_keeps_every_promise(suite: &Suite) {
    let mut matchups = Vec::new();
    for scenario in suite.scenarios() {
        for settings in &option_settings(scenario) {
            matchups.extend(LEVELS.map(|level| matchup(scenario, settings, &[level])));
        }
        matchups.push(matchup(scenario, &shared_command(scenario), &[Level::Veteran, Level::Random]));
    }
    for example in &suite.examples() {
        matchups.extend(LEVELS.map(|level| matchup(example, &Settings::default(), &[level])));
    }
    examine_games(&matchups, seeds(1), |played| keeps_every_promise(suite, played));
}

pub(crate) fn keeps_every_promise(suite: &Suite, played: &Played) {
    every_choice_is_legal(played);
    clear_lines_of_sight_are_the_targets_on_offer(played);
    a_reloaded_game_plays_the_same(played);
    bases_stay_apart_and_on_the_table(suite, played);
    every_event_has_text(played);
    the_record_verifies(suite.catalogue, played);
    time_can_be_called_at_any_step(played);
    views::are_sound_at_every_step(played);
    manual::rolls_are_as_the_page_says(suite, played);
    (suite.invariant)(played);
}

pub fn a_game_in_which_nobody_gives_an_order_still_ends(suite: &Suite) {
    const MAX_STEPS: u32 = 2_000;
    for scenario in suite.scenarios() {
        let now = Time::default();
        let mut game = opening(scenario);
        while let Some(seat) = game.waiting_for().pop() {
            assert!(game.seq().0 < MAX_STEPS, "{} does not end", scenario.id());
            let prompt = game.prompt(&seat).unwrap().id;
            game = game.step(&Input::Orders { seat, prompt, orders: Some(Vec::new()), ready: true }, now).unwrap().game;
        }
        assert!(game.result().is_some(), "{} stops with no result", scenario.id());
    }
}

pub fn the_game_has_a_recruit(suite: &Suite) {
    for game in suite.scenarios().iter().map(opening) {
        let (seat, rng) = (&game.waiting_for()[0], &mut Random::seed_from_u64(1));
        let orders = game.think(seat, Level::Recruit, None, Time::default(), rng);
        assert!(orders.is_some(), "the module of {} is another game's", game.scenario().id());
    }
}

/// How often it wins is measured by `benches/balance`.
pub fn a_veteran_beats_random_with_either_side(suite: &Suite) {
    for scenario in suite.scenarios().iter().filter(|scenario| scenario.details().summary.sides.len() == 2) {
        let levels = [[Level::Veteran, Level::Random], [Level::Random, Level::Veteran]];
        for (side, levels) in scenario.details().summary.sides.iter().zip(levels) {
            let matchups = [matchup(scenario, &Settings::default(), &levels)];
            let seeds = 1..1 + suite.games_against_random;
            let winners = examine_games(&matchups, seeds, |played| played.record.result.winner.clone());
            let (won, lost): (Vec<_>, Vec<_>) = winners.iter().flatten().partition(|winner| *winner == side);
            assert!(won.len() > lost.len(), "{}, as {side}: the winners are {winners:?}", scenario.id());
        }
    }
}

pub fn every_choice_is_legal(played: &Played) {
    for (game, step) in played.moves() {
        let Input::Orders { seat, prompt, orders, .. } = &step.input else { continue };
        let (seq, choices) = (game.seq(), game.choices(seat, step.at));
        assert_eq!(choices.prompt.as_ref(), Some(prompt), "step {seq}: the choices are for another prompt");
        assert_eq!(game.faults(seat, &[], step.at), Ok(Vec::new()), "step {seq}: giving no orders is refused");
        let checked = game.check(seat, prompt, orders.as_deref(), step.at).unwrap();
        assert_eq!(checked.errors, [], "step {seq}: a check refuses orders that the game took");
        examples_are_legal(game, seat, step.at, choices.pieces.values().collect());
        examples_are_legal(game, seat, step.at, choices.formations.values().collect());
    }
}

/// For speed, one example from each menu is sent at a time. Those refused may only have clashed, so are tried alone.
fn examples_are_legal(game: &Game, seat: &SeatId, now: Time, menus: Vec<&Vec<Choice>>) {
    for place in 0..menus.iter().map(|menu| menu.len()).max().unwrap_or_default() {
        let examples: Vec<Order> = menus.iter().filter_map(|menu| Some(menu.get(place)?.example.clone())).collect();
        for fault in game.faults(seat, &examples, now).unwrap() {
            let index = fault.order_index().unwrap();
            let alone = game.faults(seat, &examples[index..=index], now).unwrap();
            let example = serde_json::to_string(&examples[index]).unwrap();
            assert!(alone.is_empty(), "step {}: the example {example} is refused: {alone:?}", game.seq());
        }
    }
}

fn clear_lines_of_sight_are_the_targets_on_offer(played: &Played) {
    const STEPS_BETWEEN: usize = 5;
    for (game, step) in played.moves().step_by(STEPS_BETWEEN) {
        let Input::Orders { seat, .. } = &step.input else { continue };
        let you = viewers(game).into_iter().find(|you| matches!(you, You::Player { seat: own, .. } if own == seat));
        let (you, pieces) = (you.unwrap(), game.view(GameId::default(), &You::Spectator).pieces);
        for (id, menu) in game.choices(seat, step.at).pieces {
            let shooting = menu.iter().find(|choice| choice.kind == "fire" || choice.kind == "shoot");
            let Some(Takes::OneOf { options }) = shooting.and_then(|choice| Some(&choice.fields.first()?.takes)) else {
                continue;
            };
            let lines = game.sight(&you, &id, &Standpoint::default()).unwrap().lines;
            let clear: Vec<_> = lines.iter().filter(|line| line.clear).map(|line| &line.target).collect();
            let names = |word: &str, target: &PieceId| {
                *target == word || pieces[target].formation.as_ref().is_some_and(|formation| *formation == word)
            };
            let is_in_sight = |pick: &Pick| clear.iter().any(|target| names(pick.value.as_str(), target));
            let agree = clear.len() == options.len() && options.iter().all(is_in_sight);
            assert!(agree, "step {}: {id} sees {clear:?} and is offered {options:?}", game.seq());
        }
    }
}

fn a_reloaded_game_plays_the_same(played: &Played) {
    for (game, step) in played.moves() {
        let again = Game::load(played.scenario(), &game.save()).unwrap().step(&step.input, step.at).unwrap();
        let seq = step.game.seq();
        assert!(again.reports == step.reports, "step {seq} has other events after a reload");
        assert!(again.game.save() == step.game.save(), "step {seq} leaves another state after a reload");
    }
}

fn bases_stay_apart_and_on_the_table(suite: &Suite, played: &Played) {
    let map = played.scenario().map();
    let is_marker = |piece: &Piece| suite.markers.contains(&piece.kind.as_str());
    let is_on_table =
        |x, y| (Default::default()..=map.width).contains(&x) && (Default::default()..=map.height).contains(&y);
    for step in &played.steps {
        let (seq, pieces) = (step.game.seq(), step.game.view(GameId::default(), &You::Spectator).pieces);
        let mut solid: Vec<(_, Base)> = Vec::new();
        for (id, piece) in &pieces {
            let Some(base) = Base::of(piece) else { continue };
            let extent = if is_marker(piece) { [base.centre; 4] } else { base.corners() };
            assert!(
                extent.iter().all(|point| is_on_table(point.x, point.y)),
                "step {seq}: {id} is off the table: {base:?}"
            );
            if !is_marker(piece) {
                let under = solid.iter().find(|(_, other)| other.overlaps(&base));
                assert!(under.is_none(), "step {seq}: the {} {id} at {base:?} overlaps {under:?}", piece.kind);
                solid.push((id, base));
            }
        }
    }
}

fn time_can_be_called_at_any_step(played: &Played) {
    for (game, step) in played.moves() {
        let called = game.step(&Input::CallTime, step.at).unwrap().game;
        let (seq, result) = (game.seq(), called.result().unwrap());
        assert!(result.ending == "called" && result.text.ends_with('.'), "step {seq}: {result:?}");
        assert!(seq > Seq::FIRST || result.winner.is_none(), "before anything has happened: {result:?}");
    }
}

fn every_event_has_text(played: &Played) {
    let sides = played.scenario().details().summary.sides.iter().cloned().map(Audience::Side);
    for audience in sides.chain([Audience::Public, Audience::AllSeeing]) {
        for step in &played.steps {
            for event in step.reports.told_to(&audience) {
                let has_words = event.text.chars().any(char::is_alphabetic) && !event.kind.as_str().is_empty();
                assert!(has_words, "step {}: {audience:?} is told {event:?}", step.game.seq());
            }
        }
    }
}

pub fn the_record_verifies(catalogue: Catalogue, played: &Played) {
    let from_file: Record = serde_json::from_str(&serde_json::to_string(&played.record).unwrap()).unwrap();
    assert!(from_file == played.record, "the record changes on its way through JSON");
    assert_eq!(verify(catalogue, &from_file).map(drop), Ok(()));
}
