//! Reads the JSON of a body or a frame, and says what is wrong with it.

use std::fmt;

use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_path_to_error::{Path, Segment};

use crate::error::{Code, Error, Result};
use crate::limit::Limit;

/// The largest body or frame that is accepted.
const MAX_BYTES: usize = 1 << 20;
/// Input up to this size is read to its end even though it is refused, so that its sender gets to hear why.
pub(crate) const MAX_BYTES_READ: usize = 4 * MAX_BYTES;
/// Well inside what parsers allow, so that a reply can wrap what was sent and still be read.
const MAX_NESTING: usize = 64;
/// The most characters of a parser's complaint, which may quote the input, that are sent back.
const MAX_ERROR_CHARS: usize = 300;

pub(crate) fn too_large() -> Error {
    Limit::Size.refuse(Error::new(Code::TooLarge, "A body or frame may have at most 1 MiB. Send less."))
}

pub(crate) fn ensure_small(bytes: &[u8]) -> Result<()> {
    if bytes.len() > MAX_BYTES { Err(too_large()) } else { Ok(()) }
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Value> {
    ensure_small(bytes)?;
    ensure_shallow(bytes)?;
    // A key can begin with `$` only if that, or an escape, is somewhere in the text.
    let is_plain = !bytes.contains(&b'$') && !bytes.contains(&b'\\');
    let vetted = if is_plain { Ok(PlainJson) } else { serde_json::from_slice(bytes) };
    vetted
        .and_then(|_| serde_json::from_slice(bytes))
        .map_err(|error| Error::new(Code::NotJson, format!("This is not JSON: {error}. Send one JSON object.")))
}

fn ensure_shallow(bytes: &[u8]) -> Result<()> {
    let (mut bytes, mut depth, mut is_in_string) = (bytes.iter(), 0_usize, false);
    while let Some(byte) = bytes.next() {
        match (byte, is_in_string) {
            (b'"', _) => is_in_string = !is_in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'[' | b'{', false) if depth == MAX_NESTING => {
                let detail = format!("Arrays and objects may nest {MAX_NESTING} deep. Send something flatter.");
                return Err(Limit::Nesting.refuse(Error::new(Code::TooDeep, detail)));
            }
            (b'[' | b'{', false) => depth += 1,
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

/// JSON with none of the keys that `serde_json` keeps for itself. `Value` parses the string under such a key as more
/// JSON, with its limit on nesting started afresh, so a body could otherwise nest deep enough to overflow the stack.
struct PlainJson;

impl<'de> Deserialize<'de> for PlainJson {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($scalar:ty)?)),*) => {$(
        fn $visit<E>(self $(, _: $scalar)?) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for PlainJson {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self, A::Error> {
        while let Some((key, Self)) = fields.next_entry::<String, Self>()? {
            if key.starts_with("$serde_json::") {
                return Err(de::Error::custom("no key may begin with `$serde_json::`"));
            }
        }
        Ok(self)
    }
}

pub(crate) fn read<T: DeserializeOwned>(value: Value) -> Result<T> {
    if !value.is_object() {
        return Err(Error::field("", "Send a JSON object, with the fields that /docs lists."));
    }
    serde_path_to_error::deserialize(value).map_err(|error| {
        let pointer = abridged(&pointer(error.path()));
        let place = if pointer.is_empty() { String::new() } else { format!(" at {pointer}") };
        let complaint = abridged(&error.inner().to_string().replace("unknown variant", "unknown word"));
        let detail = format!("The request cannot be read{place}: {complaint}.");
        Error::field(pointer, detail)
    })
}

pub(crate) fn abridged(text: &str) -> String {
    match text.char_indices().nth(MAX_ERROR_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// RFC 6901.
fn pointer(path: &Path) -> String {
    let token = |segment: &Segment| match segment {
        Segment::Seq { index } => Some(format!("/{index}")),
        Segment::Map { key } => Some(format!("/{}", key.replace('~', "~0").replace('/', "~1"))),
        Segment::Enum { .. } | Segment::Unknown => None,
    };
    path.iter().filter_map(token).collect()
}

#[cfg(test)]
mod tests {
    use sandtable_api::NewGame;

    use super::*;

    fn refusal(body: &str) -> (u16, Option<String>) {
        let problem = parse(body.as_bytes()).and_then(read::<NewGame>).unwrap_err().into_problem();
        assert!(problem.detail.len() < 1000);
        (problem.status, problem.errors.first().map(|error| error.pointer.clone()))
    }

    #[test]
    fn a_wrong_field_is_pointed_at() {
        for (body, pointer) in [
            (r#"{"scenario": "a", "a/b": 1}"#, "/a~1b"),
            (r#"{"scenario": "a", "seats": [{"side": "b", "colour": "red"}]}"#, "/seats/0/colour"),
            (r#"{"scenario": 7}"#, "/scenario"),
            (r#"["a"]"#, ""),
        ] {
            assert_eq!(refusal(body), (422, Some(pointer.into())), "{body}");
        }
    }

    #[test]
    fn broken_json_is_400_even_after_a_wrong_field() {
        assert_eq!(refusal(r#"{"colour": 1"#), (400, None));
        assert_eq!(refusal(&"[".repeat(100_000)), (400, None));
    }

    #[test]
    fn arrays_and_objects_nest_64_deep_and_brackets_in_strings_do_not_count() {
        let nested = |pairs: usize, core: &str| [r#"{"a":["#.repeat(pairs), core.into(), "]}".repeat(pairs)].concat();
        assert!(parse(nested(32, r#""[{\"[{", "\\", "[""#).as_bytes()).is_ok());
        assert!(parse(nested(1, &["[]"; 100].join(",")).as_bytes()).is_ok());
        for core in ["[]", "{}", r#""\\", "]]", []"#] {
            assert_eq!(parse(nested(32, core).as_bytes()).unwrap_err().code, Code::TooDeep, "{core}");
        }
    }

    #[test]
    fn json_hidden_in_a_string_cannot_nest_past_the_limit() {
        for body in [
            r#"{"$serde_json::private::RawValue": "[[1]]"}"#,
            r#"{"scenario": [{"a": 1, "\u0024serde_json::private::RawValue": "[[1]]"}]}"#,
        ] {
            assert_eq!(refusal(body), (400, None), "{body}");
        }
        assert!(parse(br#"{"a": [null, true, -1, 1, 0.5, "$serde_json::private::RawValue"]}"#).is_ok());
    }

    #[test]
    fn the_limit_is_one_mebibyte_and_long_input_is_not_echoed() {
        let body = |length: usize| format!(r#"{{"{}":1}}"#, "x".repeat(length - 6));
        assert_eq!(refusal(&body(1_048_576)).0, 422);
        assert_eq!(refusal(&body(1_048_577)).0, 413);
    }
}
