//! What every viewer's view must be like, at every step.

use sandtable_api::{Assignment, GameId, Input, Level, View, You};
use sandtable_bots::{PlayedStep, Simulation};
use sandtable_rules::Game;
use serde_json::{Map, Value, json};

use crate::Suite;
use crate::cases::{Played, matchup, shared_command, viewers};

pub(crate) fn are_sound_at_every_step(played: &Played) {
    let seed = played.record.dice.seed.as_deref().unwrap();
    for you in viewers(&played.steps[0].game) {
        let (mut patched, mut before) = (Value::Object(Map::new()), None);
        for step in &played.steps {
            let (seq, view) = (step.game.seq(), step.game.view(GameId::default(), &you));
            let text = serde_json::to_string(&view).unwrap();
            let json: Value = serde_json::from_str(&text).unwrap();
            assert_eq!(path_to_null(&json), None, "step {seq}: the view of {you:?} has a null");
            let read_back: View = serde_json::from_str(&text).unwrap();
            assert!(read_back == view, "step {seq}: the view of {you:?} changes on its way through JSON");

            let patch = merge_patch(&patched, &json);
            if let Some(before) = before.replace(&*step.game) {
                let short = short_patch(before, &step.game, &you);
                assert!(short == patch, "step {seq}: {you:?} is sent {short} in place of {patch}");
            }
            json_patch::merge(&mut patched, &patch);
            assert!(patched == json, "step {seq}: patches do not rebuild the view of {you:?}");

            let is_over = step.game.result().is_some();
            assert_eq!(view.phase == "over", is_over, "step {seq}: the phase is {}", view.phase);
            assert_eq!(text.contains(seed), is_over, "step {seq}: whether {you:?} is shown the seed");
            let events = serde_json::to_string(&step.reports.told_to(&step.game.audience(&you))).unwrap();
            assert!(is_over || !events.contains(seed), "step {seq}: {you:?} is told the seed");
        }
    }
}

/// Steps that simulated players never take change who leads a piece, or what a viewer may know, and move nothing.
pub fn short_views_give_the_whole_patch_when_seats_change_or_the_game_is_conceded(suite: &Suite) {
    for scenario in suite.scenarios() {
        let simulation = Simulation::new(&matchup(scenario, &shared_command(scenario), &[Level::Recruit]), 1).unwrap();
        let early = simulation.take(7).map(Result::unwrap).take_while(|step| step.game.result().is_none());
        let PlayedStep { game, at, .. } = early.last().unwrap();
        let seats: Vec<_> = game.seats().collect();
        let allies = seats.windows(2).find(|pair| pair[0].1 == pair[1].1);
        let hand_over =
            allies.map(|pair| Input::Assign { seat: pair[1].0.clone(), to: Assignment::ToSeat(pair[0].0.clone()) });
        for input in hand_over.into_iter().chain([Input::Concede { seat: seats[0].0.clone() }]) {
            let after = game.step(&input, at).unwrap().game;
            for you in viewers(&game) {
                let [old, new] = [&*game, &after].map(|game| json!(game.view(GameId::default(), &you)));
                assert_eq!(short_patch(&game, &after, &you), merge_patch(&old, &new), "{input:?} for {you:?}");
            }
        }
    }
}

fn short_patch(before: &Game, after: &Game, you: &You) -> Value {
    let (old, new) = after.views_since(before, GameId::default(), you);
    assert!(old.pieces.iter().all(|(id, piece)| new.pieces.get(id) != Some(piece)), "an unchanged piece is kept");
    merge_patch(&json!(old), &json!(new))
}

fn path_to_null(json: &Value) -> Option<String> {
    match json {
        Value::Null => Some(String::new()),
        Value::Array(items) => items.iter().find_map(path_to_null).map(|path| format!("[]{path}")),
        Value::Object(fields) => {
            fields.iter().find_map(|(name, value)| path_to_null(value).map(|path| format!(".{name}{path}")))
        }
        _ => None,
    }
}

/// The RFC 7386 patch that leads from one value to another.
fn merge_patch(from: &Value, to: &Value) -> Value {
    let (Value::Object(old), Value::Object(new)) = (from, to) else { return to.clone() };
    let removed = old.keys().filter(|name| !new.contains_key(*name)).map(|name| (name.clone(), Value::Null));
    let changed = new.iter().filter(|(name, value)| old.get(*name) != Some(value));
    let changed = changed.map(|(name, value)| (name.clone(), merge_patch(&from[name], value)));
    Value::Object(removed.chain(changed).collect())
}
