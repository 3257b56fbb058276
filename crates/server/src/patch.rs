//! Makes RFC 7386 merge patches. It compares text, and so never takes apart a value that has not changed.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// Appends the patch that turns `before` into `after`. Both are compact JSON from one serializer, and no object in
/// `after` may hold a null, outside an array.
pub(crate) fn write(before: &str, after: &str, patch: &mut String) -> serde_json::Result<()> {
    if !(before.starts_with('{') && after.starts_with('{')) {
        patch.push_str(after);
        return Ok(());
    }
    let (mut before, mut separator) = (fields(before)?, "");
    patch.push('{');
    for (key, new) in fields(after)? {
        let old = before.remove(key).unwrap_or_default();
        if old != new {
            patch.extend([std::mem::replace(&mut separator, ","), key, ":"]);
            write(old, new, patch)?;
        }
    }
    for key in before.into_keys() {
        patch.extend([std::mem::replace(&mut separator, ","), key, ":null"]);
    }
    patch.push('}');
    Ok(())
}

/// An object's keys, with their quotes, and the text of each value.
fn fields(object: &str) -> serde_json::Result<BTreeMap<&str, &str>> {
    struct Fields;

    impl<'de> Visitor<'de> for Fields {
        type Value = BTreeMap<&'de str, &'de str>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut fields = BTreeMap::new();
            while let Some((key, value)) = entries.next_entry::<&RawValue, &RawValue>()? {
                fields.insert(key.get(), value.get());
            }
            Ok(fields)
        }
    }

    serde_json::Deserializer::from_str(object).deserialize_map(Fields)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    fn between(before: Value, after: Value) -> Value {
        let mut patch = String::new();
        super::write(&before.to_string(), &after.to_string(), &mut patch).unwrap();
        serde_json::from_str(&patch).unwrap()
    }

    #[test]
    fn a_patch_holds_only_what_changed_and_replaces_arrays_whole() {
        let before = json!({"same": 1, "gone": {"a": 1}, "list": [1, 2], "deep": {"same": 1, "x": 1, "y": 1}});
        let after = json!({"same": 1, "new": {}, "list": [1], "deep": {"same": 1, "x": 2}});
        assert_eq!(between(before, after), json!({"gone": null, "new": {}, "list": [1], "deep": {"x": 2, "y": null}}));
    }

    #[test]
    fn text_that_looks_like_json_stays_text() {
        let (before, after) = (json!({"a\"}": "{", "b": {"c": 1}}), json!({"a\"}": "{\"x\":1}", "b": "{}"}));
        assert_eq!(between(before, after.clone()), after);
    }
}
