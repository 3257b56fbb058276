//! Makes RFC 7386 merge patches.

use serde_json::{Map, Value};

/// The patch that turns `before` into `after`. No object in `after` may hold a null, outside an array.
pub(super) fn between(before: &Value, after: Value) -> Value {
    match (before, after) {
        (Value::Object(before), Value::Object(after)) => {
            let removed = before.keys().filter(|key| !after.contains_key(*key));
            let mut patch: Map<_, _> = removed.map(|key| (key.clone(), Value::Null)).collect();
            patch.extend(after.into_iter().filter_map(|(key, new)| match before.get(&key) {
                Some(old) if *old == new => None,
                Some(old) => Some((key, between(old, new))),
                None => Some((key, new)),
            }));
            Value::Object(patch)
        }
        (_, after) => after,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_patch_holds_only_what_changed_and_replaces_arrays_whole() {
        let before = json!({"same": 1, "gone": {"a": 1}, "list": [1, 2], "deep": {"same": 1, "x": 1, "y": 1}});
        let after = json!({"same": 1, "new": {}, "list": [1], "deep": {"same": 1, "x": 2}});
        assert_eq!(between(&before, after), json!({"gone": null, "new": {}, "list": [1], "deep": {"x": 2, "y": null}}));
    }
}
