//! What every viewer's view must be like, at every step.

use sandtable_api::{GameId, View};
use serde_json::{Map, Value};

use super::cases::{Played, viewers};

pub(super) fn are_sound_at_every_step(played: &Played) {
    let seed = played.record.dice.seed.as_deref().unwrap();
    for you in viewers(&played.steps[0].game) {
        let mut patched = Value::Object(Map::new());
        for step in &played.steps {
            let (seq, view) = (step.game.seq(), step.game.view(GameId::default(), &you));
            let text = serde_json::to_string(&view).unwrap();
            let json: Value = serde_json::from_str(&text).unwrap();
            assert_eq!(path_to_null(&json), None, "step {seq}: the view of {you:?} has a null");
            let read_back: View = serde_json::from_str(&text).unwrap();
            assert!(read_back == view, "step {seq}: the view of {you:?} changes on its way through JSON");

            let patch = merge_patch(&patched, &json);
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
