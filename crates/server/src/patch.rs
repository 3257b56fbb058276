//! Makes RFC 7386 merge patches. It reads two texts side by side, once, and so builds no tree of either.

use std::collections::BTreeMap;

/// Appends the patch that turns `before` into `after`. Both are objects in compact JSON from one serializer, and no
/// object in `after` may hold a null, outside an array.
pub(crate) fn write(before: &str, after: &str, patch: &mut String) {
    compare_objects(&mut Unread(before), &mut Unread(after), patch);
}

fn compare_objects(old: &mut Unread, new: &mut Unread, patch: &mut String) {
    old.take(1);
    patch.push_str(new.take(1));
    while let Some(key) = new.next_key().filter(|key| old.skip(key)) {
        compare_values(new.take(key.len()), old, new, patch);
    }
    // A field has come or gone, so any that are left must be paired by name.
    let mut unpaired: BTreeMap<_, _> = old.fields().collect();
    for (key, value) in new.fields() {
        match unpaired.remove(key) {
            Some(was) => compare_values(key, &mut Unread(was), &mut Unread(value), patch),
            None => patch.extend([key, value, ","]),
        }
    }
    unpaired.into_keys().for_each(|key| patch.extend([key, "null,"]));
    if patch.ends_with(',') {
        patch.pop();
    }
    old.take(1);
    patch.push_str(new.take(1));
}

/// Appends the field, and a comma, if it has changed.
fn compare_values(key: &str, old: &mut Unread, new: &mut Unread, patch: &mut String) {
    if old.0.starts_with('{') && new.0.starts_with('{') {
        let start = patch.len();
        patch.push_str(key);
        compare_objects(old, new, patch);
        if patch.len() == start + key.len() + "{}".len() { patch.truncate(start) } else { patch.push(',') }
    } else if let (was, value) = (old.value(), new.value())
        && was != value
    {
        patch.extend([key, value, ","]);
    }
    old.skip(",");
    new.skip(",");
}

/// The rest of a text that is known to be well formed.
struct Unread<'a>(&'a str);

impl<'a> Unread<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest;
        taken
    }

    fn skip(&mut self, text: &str) -> bool {
        self.0.strip_prefix(text).inspect(|rest| self.0 = rest).is_some()
    }

    /// With its quotes and its colon. It is not taken.
    fn next_key(&self) -> Option<&'a str> {
        self.0.starts_with('"').then(|| &self.0[..=end_of_string(self.0.as_bytes(), 0)])
    }

    fn value(&mut self) -> &'a str {
        let (text, mut at, mut depth) = (self.0.as_bytes(), 0, 0_u32);
        while let Some(byte) = text.get(at) {
            match byte {
                b',' | b'}' if depth == 0 => break,
                b'"' => at = end_of_string(text, at) - 1,
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth -= 1,
                _ => {}
            }
            at += 1;
        }
        self.take(at)
    }

    /// The keys and values from here to the end of the object.
    fn fields(&mut self) -> impl Iterator<Item = (&'a str, &'a str)> {
        std::iter::from_fn(|| {
            let field = (self.take(self.next_key()?.len()), self.value());
            self.skip(",");
            Some(field)
        })
    }
}

/// The position just past the string that opens at `start`.
fn end_of_string(text: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while text[at] != b'"' {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use serde_json::{Value, json};

    const WORDS: [&str; 6] = ["", "a", "ab", "\\", "\",{é}:[", "\\\"}"];

    fn between(before: Value, after: Value) -> Value {
        let mut patch = String::new();
        super::write(&before.to_string(), &after.to_string(), &mut patch);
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

    /// From so few parts that two objects often share some.
    fn object(rng: &mut StdRng, depth: u32) -> Value {
        let value = |rng: &mut StdRng| match rng.random_range(0..3 + 3 * depth.min(1)) {
            0 => json!([1, 10].choose(rng)),
            1 => json!(WORDS.choose(rng)),
            2 => json!([null, WORDS.choose(rng)]),
            3 => json!([object(rng, depth - 1)]),
            _ => object(rng, depth - 1),
        };
        let keys: Vec<&str> = WORDS.into_iter().filter(|_| rng.random_ratio(2, 3)).collect();
        keys.into_iter().map(|key| (key, value(rng))).collect()
    }

    #[test]
    fn any_patch_leads_from_one_object_to_the_other() {
        let rng = &mut StdRng::seed_from_u64(1);
        for _ in 0..500 {
            let (before, after) = (object(rng, 3), object(rng, 3));
            let mut patched = before.clone();
            json_patch::merge(&mut patched, &between(before.clone(), after.clone()));
            assert_eq!(patched, after, "from {before}");
            assert_eq!(between(before.clone(), before), json!({}));
        }
    }
}
