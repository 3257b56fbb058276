//! Simulated games in which an umpire moves, turns and removes pieces at random, in pauses and out of them.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use sandtable_api::{Correction, Facing, GameId, Input, Length, Level, Piece, Point, Settings, You};
use sandtable_bots::{Matchup, Simulation};
use sandtable_rules::ground::Geometry;
use sandtable_rules::{Game, RejectionKind};

use crate::cases::{LEVELS, Played, examine_games_played_by, matchup, option_settings, seeds, shared_command, viewers};
use crate::promises::keeps_every_promise;
use crate::{Suite, twins};

/// After each step of play.
const CHANCE_OF_MEDDLING: f64 = 0.4;
const CHANCE_OF_A_PAUSE: f64 = 0.3;
const MAX_AT_ONCE: u32 = 4;
const CHANCE_OF_A_REMOVAL: f64 = 0.15;

pub fn a_corrected_game_keeps_every_promise(suite: &Suite) {
    for scenario in suite.scenarios() {
        let mut matchups = Vec::from(LEVELS.map(|level| matchup(scenario, &shared_command(scenario), &[level])));
        let options = option_settings(scenario).into_iter().skip(1);
        matchups.extend(options.map(|settings| matchup(scenario, &settings, &[Level::Random, Level::Recruit])));
        let made = examine_games_played_by(meddle, &matchups, seeds(1), |played| {
            keeps_every_promise(suite, played);
            corrections_leave_the_game_sound(played);
            let removals = played.steps.iter().filter_map(|step| match &step.input {
                Input::Correct { correction } => Some(correction.remove),
                _ => None,
            });
            removals.collect::<Vec<_>>()
        });
        let kinds: BTreeSet<bool> = made.into_iter().flatten().collect();
        assert_eq!(kinds.len(), 2, "{} did not have both a move and a removal", scenario.id());
    }
}

pub fn a_correction_gives_away_no_secret(suite: &Suite) {
    for scenario in suite.scenarios() {
        let matchups = [matchup(scenario, &Settings::default(), &[Level::Recruit])];
        let compare = |played: &Played| {
            let corrections = || played.moves().filter(|(_, step)| matches!(step.input, Input::Correct { .. }));
            suite.secrets.iter().map(|secret| twins::compare_twins(corrections(), secret)).sum::<usize>()
        };
        assert!(examine_games_played_by(meddle, &matchups, seeds(1), compare).iter().all(|steps| *steps > 0));
    }
}

fn meddle(matchup: &Matchup, seed: u64) -> Played {
    let (mut simulation, mut rng) = (Simulation::new(matchup, seed).unwrap(), ChaCha20Rng::seed_from_u64(!seed));
    let mut steps = Vec::new();
    while let Some(step) = simulation.next() {
        steps.push(step.unwrap());
        if simulation.game().result().is_some() || !rng.random_bool(CHANCE_OF_MEDDLING) {
            continue;
        }
        if rng.random_bool(CHANCE_OF_A_PAUSE) {
            steps.push(simulation.step_with(Input::Pause).unwrap());
        }
        for _ in 0..rng.random_range(1..=MAX_AT_ONCE) {
            match simulation.step_with(Input::Correct { correction: any_correction(simulation.game(), &mut rng) }) {
                Ok(step) => steps.push(step),
                Err(rejection) => assert_eq!(rejection.kind, RejectionKind::InvalidField, "{rejection}"),
            }
            if simulation.game().result().is_some() {
                break;
            }
        }
        if simulation.game().is_paused() {
            steps.push(simulation.step_with(Input::Resume).unwrap());
        }
    }
    Played { steps, record: simulation.into_record().unwrap() }
}

/// The kind of piece is drawn first, so that a rare kind has its turn among the common ones.
fn any_correction(game: &Game, rng: &mut ChaCha20Rng) -> Correction {
    let (pieces, map) = (game.view(GameId::default(), &You::Umpire).pieces, game.scenario().map());
    let on_table: Vec<_> = pieces.iter().filter_map(|(id, piece)| Some((id, piece, piece.centre()?))).collect();
    let kinds = Vec::from_iter(BTreeSet::from_iter(on_table.iter().map(|(_, piece, _)| &piece.kind)));
    let kind = *kinds.choose(rng).unwrap();
    let alike: Vec<_> = on_table.iter().filter(|(_, piece, _)| piece.kind == *kind).collect();
    let (&&(id, piece, here), &(_, other, there)) = (alike.choose(rng).unwrap(), on_table.choose(rng).unwrap());

    let correction = Correction { piece: id.clone(), reason: "A simulated slip.".into(), ..Correction::default() };
    if rng.random_bool(CHANCE_OF_A_REMOVAL) {
        return Correction { remove: true, ..correction };
    }
    let mut up_to = |most: Length| Length::hundredths(rng.random_range(0..=most.as_hundredths()));
    let anywhere = Point { x: up_to(map.width), y: up_to(map.height) };
    let ahead = here.offset(facing(piece), up_to(piece.depth * 4) - piece.depth * 2, Length::ZERO);
    let in_contact = there.offset(facing(other), (other.depth + piece.depth) / 2, Length::ZERO);
    let turned = Facing::degrees(rng.random_range(0..360));
    let (to, facing) = match rng.random_range(0..6) {
        0 => (Some(anywhere), None),
        1 => (Some(anywhere), Some(turned)),
        2 => (Some(ahead), None),
        3 => (Some(in_contact), None),
        4 => (Some(in_contact), Some(facing(other).reversed())),
        _ => (None, Some(turned)),
    };
    Correction { to, facing, ..correction }
}

fn facing(piece: &Piece) -> Facing {
    piece.facing.unwrap_or_default()
}

fn corrections_leave_the_game_sound(played: &Played) {
    for (before, step) in played.moves() {
        let (game, seq) = (&step.game, step.game.seq());
        let is_stalled = game.waiting_for().is_empty() && game.period_closes_at().is_none();
        assert!(!is_stalled || game.is_paused() || game.result().is_some(), "step {seq}: nobody is asked");
        let Input::Correct { correction } = &step.input else { continue };

        for you in viewers(game) {
            let told = &step.reports.told_to(&game.audience(&you))[0];
            let is_announced = told.kind == "correction" && told.piece.as_ref() == Some(&correction.piece);
            assert!(is_announced, "step {seq}: {you:?} is first told {told:?}");
        }
        let [old, new] = [before, game].map(|game| game.view(GameId::default(), &You::Spectator));
        assert!(old.pieces[&correction.piece].centre().is_some(), "step {seq}: a hidden piece is announced");
        if correction.remove {
            let last = played.steps.last().unwrap().game.view(GameId::default(), &You::Umpire).pieces;
            assert!(last.get(&correction.piece).is_none_or(|piece| piece.centre().is_none()), "step {seq}: it returns");
        }
        if game.is_paused() {
            assert_eq!((old.turn, old.phase), (new.turn, new.phase), "step {seq}: play runs on in a pause");
        }
        for seat in game.waiting_for() {
            let errors = game.check(&seat, &game.prompt(&seat).unwrap().id, None, step.at).unwrap().errors;
            assert_eq!(errors, [], "step {seq}: {seat} is left with an illegal order");
        }
    }
}
