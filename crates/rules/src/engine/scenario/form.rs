//! Holds a file's keys and values against its schema. What is wrong is mended where the meaning is plain, and is
//! otherwise left out, so that the rest can still be checked.

use serde_json::Value as Schema;
use toml::de::{DeTable, DeValue};
use toml::{Spanned, Table, Value};

use super::mistake::{MAX_LISTED, MistakeAt, Origin, USE_A_POINT};
use crate::prose::{all_of, counted, one_of, quoted};

/// From this likeness on, a word is taken for a slip.
const A_SLIP: f64 = 0.6;
const MAX_LETTERS_COMPARED: usize = 32;

/// As much of a file as has the right form.
pub(super) struct Sound {
    pub(super) table: Table,
    pub(super) origin: Origin,
    pub(super) remarks: Vec<MistakeAt>,
}

/// Says what is wrong with a name.
pub(super) type NameCheck = fn(&str) -> Result<String, String>;

pub(super) fn check(file: &DeTable, schema: &Schema, check_name: NameCheck) -> Sound {
    let mut checker = Checker { remarks: Vec::new(), check_name };
    let (table, origin, _) = checker.entries(file, schema, Spot { what: "the file", offset: 0, is_listed: false });
    Sound { table, origin, remarks: checker.remarks }
}

/// Where a value stands.
#[derive(Clone, Copy)]
struct Spot<'a> {
    /// As a sentence speaks of it.
    what: &'a str,
    offset: usize,
    /// It is in a list, whose other entries can be checked without it.
    is_listed: bool,
}

struct Checker {
    remarks: Vec<MistakeAt>,
    check_name: NameCheck,
}

impl Checker {
    fn remark(&mut self, offset: usize, detail: String) {
        self.remarks.push(MistakeAt { offset, detail });
    }

    /// Gives nothing for a value that is past mending.
    fn value(&mut self, value: &DeValue, schema: &Schema, spot: Spot) -> Option<(Value, Origin)> {
        let plain = match value {
            DeValue::Table(table) if allows(schema, "object") => {
                let (table, origin, is_usable) = self.entries(table, schema, spot);
                return is_usable.then_some((Value::Table(table), origin));
            }
            DeValue::Array(items) if allows(schema, "array") => return self.list(items, schema, spot),
            DeValue::String(text) if allows(schema, "string") => self.text(text, schema, spot),
            DeValue::Boolean(flag) if allows(schema, "boolean") => Some(Value::Boolean(*flag)),
            _ => {
                let number = number_in(value).filter(|_| allows(schema, "number") || allows(schema, "integer"));
                match (number, value) {
                    (Some(_), DeValue::String(_)) => {
                        self.remark(spot.offset, format!("{} is {}; remove the quotes", spot.what, shown(value)));
                    }
                    (Some(_), _) => {}
                    (None, _) => self.mismatch(&shown(value), schema, spot),
                }
                self.number(number?, schema, spot)
            }
        };
        Some((plain?, Origin { offset: spot.offset, ..Origin::default() }))
    }

    fn mismatch(&mut self, found: &str, schema: &Schema, spot: Spot) {
        self.remark(spot.offset, format!("{} is {found}; it must be {}", spot.what, wanted(schema)));
    }

    /// 6 will do for 6.0, and 6.0 for 6.
    fn number(&mut self, number: f64, schema: &Schema, spot: Spot) -> Option<Value> {
        let is_whole = allows(schema, "integer");
        let bound = |keyword: &str, widest: f64| schema[keyword].as_f64().unwrap_or(widest);
        let (least, most) = (bound("minimum", i32::MIN.into()), bound("maximum", u32::MAX.into()));
        let fix = if !number.is_finite() || (is_whole && number.fract() != 0.0) {
            wanted(schema)
        } else if least == most && number != least {
            least.to_string()
        } else if number < least {
            format!("at least {least}")
        } else if number > most {
            format!("at most {most}")
        } else {
            return Some(if is_whole { Value::Integer(number as i64) } else { Value::Float(number) });
        };
        let number = if number.abs() < 1e15 { number.to_string() } else { format!("{number:e}") };
        self.remark(spot.offset, format!("{} is {number}; it must be {fix}", spot.what));
        None
    }

    fn text(&mut self, text: &str, schema: &Schema, spot: Spot) -> Option<Value> {
        let (choices, length) = (words(&schema["enum"]), text.chars().count() as u64);
        if !choices.is_empty() && !choices.contains(&text) {
            let meant = nearest(text, choices);
            match meant {
                Some(meant) => {
                    self.remark(spot.offset, format!("{} is {}; did you mean {meant:?}?", spot.what, quoted(text)));
                }
                None => self.mismatch(&quoted(text), schema, spot),
            }
            return meant.map(Value::from);
        }
        // Only a name has a least length.
        if schema.get("minLength").is_some() {
            if let Err(why) = (self.check_name)(text) {
                self.remark(spot.offset, format!("{} will not do. {why}", spot.what));
            }
        } else if let Some(most) = schema["maxLength"].as_u64().filter(|most| length > *most) {
            self.remark(spot.offset, format!("{} has {length} characters; shorten it to {most}", spot.what));
        }
        Some(text.into())
    }

    /// A list of tables does without any that is past mending. Any other list is whole or nothing.
    fn list(&mut self, items: &[Spanned<DeValue>], schema: &Schema, spot: Spot) -> Option<(Value, Origin)> {
        if let Some(due) = schema["maxItems"].as_u64().filter(|due| *due != items.len() as u64) {
            let found = format!("a list of {}", counted(items.len() as u32, "value"));
            let has_bare_comma = items.windows(2).any(|pair| pair[0].span().end + 1 == pair[1].span().start);
            if has_bare_comma && items.len() as u64 > due {
                self.remark(spot.offset, format!("{} is {found}, not {due}; {USE_A_POINT}", spot.what));
            } else {
                self.mismatch(&found, schema, spot);
            }
            return None;
        }
        let what = format!("an entry of {}", spot.what);
        let (mut kept, mut origin) = (Vec::new(), Origin { offset: spot.offset, ..Origin::default() });
        for item in items {
            let spot = Spot { what: &what, offset: item.span().start, is_listed: true };
            let sound = self.value(item.get_ref(), &schema["items"], spot);
            origin.has_gap |= sound.as_ref().is_none_or(|(_, part)| part.has_gap);
            if let Some((value, part)) = sound {
                origin.parts.insert(kept.len().to_string(), part);
                kept.push(value);
            }
        }
        (!origin.has_gap || schema["items"]["type"] == "object").then_some((Value::Array(kept), origin))
    }

    /// The entries that are sound, and whether the table can be used with those alone.
    fn entries(&mut self, table: &DeTable, schema: &Schema, spot: Spot) -> (Table, Origin, bool) {
        let properties = &schema["properties"];
        let known = || properties.as_object().into_iter().flat_map(|all| all.keys().map(String::as_str));
        let mut absent: Vec<&str> = known().filter(|key| !table.contains_key(*key)).collect();
        let required = words(&schema["required"]);
        let (mut kept, mut origin) = (Table::new(), Origin { offset: spot.offset, ..Origin::default() });
        let mut is_usable = true;
        for (written, value) in table {
            let (offset, written) = (written.span().start, &**written.get_ref());
            let key = match properties.get(written) {
                Some(_) => written,
                None => {
                    let meant = nearest(written, absent.iter().copied().filter(|_| self.remarks.len() < MAX_LISTED));
                    let fix = match meant {
                        Some(meant) => format!("did you mean `{meant}`?"),
                        None => format!("remove it, or move it: the keys here are {}", all_of(known())),
                    };
                    self.remark(offset, format!("unknown key {} in {}; {fix}", quoted(written), spot.what));
                    let Some(meant) = meant else { continue };
                    absent.retain(|key| *key != meant);
                    meant
                }
            };
            match self.value(value.get_ref(), &properties[key], Spot { what: &format!("`{key}`"), offset, ..spot }) {
                Some((value, part)) => {
                    origin.has_gap |= part.has_gap;
                    origin.parts.insert(key.into(), part);
                    kept.insert(key.into(), value);
                }
                // With a default in its place, a piece would seem to have other mistakes.
                None => is_usable &= !spot.is_listed && !required.contains(&key),
            }
        }
        for key in absent.into_iter().filter(|key| required.contains(key)) {
            self.remark(spot.offset, format!("{} has no `{key}`; add it, as {}", spot.what, wanted(&properties[key])));
            is_usable = false;
        }
        (kept, origin, is_usable)
    }
}

fn allows(schema: &Schema, kind: &str) -> bool {
    let kinds = &schema["type"];
    kinds == kind || kinds.as_array().is_some_and(|all| all.iter().any(|each| each == kind))
}

fn words(list: &Schema) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(Schema::as_str).collect()
}

fn number_in(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(whole) if whole.radix() == 10 => whole.as_str().parse().ok(),
        DeValue::Integer(whole) => u32::from_str_radix(whole.as_str(), whole.radix()).ok().map(f64::from),
        DeValue::Float(number) => number.as_str().parse().ok(),
        DeValue::String(text) => text.parse().ok().filter(|number: &f64| number.is_finite()),
        _ => None,
    }
}

fn shown(value: &DeValue) -> String {
    match value {
        DeValue::String(text) => format!("the text {}", quoted(text)),
        DeValue::Integer(_) | DeValue::Float(_) => "a number".into(),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Datetime(_) => "a date".into(),
        DeValue::Array(_) => "a list".into(),
        DeValue::Table(_) => "a table".into(),
    }
}

fn wanted(schema: &Schema) -> String {
    let (choices, required) = (words(&schema["enum"]), words(&schema["required"]));
    match schema["type"].as_str() {
        Some("string") if !choices.is_empty() => one_of(choices.iter().map(|word| format!("{word:?}"))),
        Some("string") => "text in quotes".into(),
        Some("integer") if schema["minimum"] == schema["maximum"] && schema["minimum"].is_number() => {
            schema["minimum"].to_string()
        }
        Some("integer") => "a whole number".into(),
        Some("number") => "a number, such as 6 or 2.5".into(),
        Some("boolean") => "true or false, with no quotes".into(),
        Some("array") if schema["maxItems"] == 2 => "a pair, such as [10, 20]".into(),
        Some("array") => "a list in square brackets".into(),
        Some(_) if required.is_empty() => "a table".into(),
        Some(_) => format!("a table with {}", all_of(required.iter().map(|key| format!("`{key}`")))),
        None => "a point, such as [12, 30.5]".into(),
    }
}

/// The known word that a mistaken one was most likely meant for.
fn nearest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let written = written.chars().take(MAX_LETTERS_COMPARED).collect::<String>().to_lowercase();
    let likeness = |word: &str| {
        let longer = word.len().max(written.chars().count());
        1.0 - strsim::osa_distance(&written, word) as f64 / longer as f64
    };
    let slips = known.into_iter().map(|word| (likeness(word), word)).filter(|(likeness, _)| *likeness >= A_SLIP);
    slips.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, word)| word)
}
