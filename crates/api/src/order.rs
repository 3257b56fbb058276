//! Orders as they travel, before a ruleset has read them, and the parts that all rulesets' orders share.

use std::fmt;
use std::sync::Arc;

use sandtable_api_macros::open;
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{FormationId, PieceId, Point, RuleId, Word};

/// An order that no ruleset has read yet. Which game it belongs to decides what it may say.
#[derive(Clone, Debug, PartialEq, ToSchema)]
#[schema(value_type = Object)]
pub struct Order(
    // Shared, since a saved order is copied into each later step and each view.
    Arc<Value>,
);

impl Serialize for Order {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Order {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer).map(Arc::new).map(Self)
    }
}

/// Whom an order is for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "exact"), non_exhaustive)]
pub enum Subject {
    Piece(PieceId),
    Formation(FormationId),
}

impl Subject {
    /// The field of an order that names it.
    pub fn field(&self) -> &'static str {
        match self {
            Self::Piece(_) => "piece",
            Self::Formation(_) => "formation",
        }
    }

    pub fn id(&self) -> &str {
        match self {
            Self::Piece(id) => id.as_str(),
            Self::Formation(id) => id.as_str(),
        }
    }
}

impl From<&PieceId> for Subject {
    fn from(id: &PieceId) -> Self {
        Self::Piece(id.clone())
    }
}

impl From<&FormationId> for Subject {
    fn from(id: &FormationId) -> Self {
        Self::Formation(id.clone())
    }
}

impl Order {
    /// `action` is one of a ruleset's actions, such as a [`crate::houter::Action`].
    pub fn new(subject: impl Into<Subject>, action: &impl Serialize) -> Self {
        let subject = subject.into();
        Self(Arc::new(json(action))).with(subject.field(), &subject.id())
    }

    /// The same order with one field set.
    pub fn with(mut self, field: &str, value: &impl Serialize) -> Self {
        if let Value::Object(fields) = Arc::make_mut(&mut self.0) {
            fields.insert(field.into(), json(value));
        }
        self
    }

    /// Its `type`.
    pub fn kind(&self) -> Option<&str> {
        self.0.get("type")?.as_str()
    }

    /// Reads it as one ruleset's order. An error's pointer starts from this order.
    pub fn read<A: DeserializeOwned>(&self) -> Result<(Subject, A), OrderError> {
        let Value::Object(fields) = &*self.0 else {
            return Err(OrderError::new("", r#"An order is an object, such as {"type": "hold", "piece": "4-va"}."#));
        };
        let id = |field| match fields.get(field) {
            None | Some(Value::Null) => Ok(None),
            Some(Value::String(id)) => Ok(Some(id.as_str())),
            Some(_) => {
                Err(OrderError::new(format!("/{field}"), format!("`{field}` is an id from the view, as a string.")))
            }
        };
        let subject = match (id("piece")?, id("formation")?) {
            (Some(piece), None) => Subject::Piece(piece.into()),
            (None, Some(formation)) => Subject::Formation(formation.into()),
            (None, None) => {
                return Err(OrderError::new("", "This order is for nobody. Name either a `piece` or a `formation`."));
            }
            _ => return Err(OrderError::new("", "An order names either a `piece` or a `formation`, and not both.")),
        };
        let fields = fields.iter().map(|(name, value)| (name.as_str(), value));
        let rest = || MapDeserializer::new(fields.clone().filter(|(name, _)| !matches!(*name, "piece" | "formation")));
        // Keeping track of the field is slow, so it is done only for an order that fails.
        let action = A::deserialize(rest()).or_else(|_| serde_path_to_error::deserialize(rest())).map_err(|error| {
            let pointer = if error.path().to_string() == "type" { "/type" } else { "" };
            let cause = shorten(error.inner().to_string().replace("unknown variant", "unknown word"));
            OrderError::new(pointer, format!("This order cannot be read: {cause}."))
        })?;
        Ok((subject, action))
    }
}

/// Cuts the middle from a long message of serde's, which quotes the input at any length and then says what would work.
fn shorten(message: String) -> String {
    const START: usize = 80;
    const END: usize = 320;
    match (message.char_indices().nth(START), message.char_indices().nth_back(END)) {
        (Some((cut, _)), Some((resumed, _))) if cut < resumed => {
            format!("{}…{}", &message[..cut], &message[resumed..])
        }
        _ => message,
    }
}

fn json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("orders are made of plain data")
}

/// What is wrong with one order, or with one field of a request.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct OrderError {
    /// A JSON Pointer into the request's body.
    pub pointer: String,
    /// What is wrong, and what would work.
    pub detail: String,
    /// The rule that forbids it.
    pub rule: Option<RuleId>,
    /// The index in `orders` of an earlier order for the same piece or formation.
    pub clashes_with: Option<usize>,
}

impl OrderError {
    pub fn new(pointer: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { pointer: pointer.into(), detail: detail.into(), rule: None, clashes_with: None }
    }

    /// Which of a request's orders is at fault, if one is.
    pub fn order_index(&self) -> Option<usize> {
        self.pointer.strip_prefix("/orders/")?.split('/').next()?.parse().ok()
    }
}

/// A point, or the id of a named place or of a piece.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(untagged)]
#[cfg_attr(not(feature = "exact"), non_exhaustive)]
pub enum Destination {
    Point(Point),
    Named(Word),
}

impl From<Point> for Destination {
    fn from(point: Point) -> Self {
        Self::Point(point)
    }
}

impl From<&str> for Destination {
    fn from(id: &str) -> Self {
        Self::Named(id.into())
    }
}

// By hand, because an untagged enum would hide what is wrong with a point.
impl<'de> Deserialize<'de> for Destination {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DestinationVisitor)
    }
}

struct DestinationVisitor;

impl<'de> Visitor<'de> for DestinationVisitor {
    type Value = Destination;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a point such as {"x": 30, "y": 12.5}, or the id of a place or piece"#)
    }

    fn visit_str<E>(self, id: &str) -> Result<Destination, E> {
        Ok(id.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Destination, A::Error> {
        Point::deserialize(MapAccessDeserializer::new(map)).map(Destination::Point)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, pair: A) -> Result<Destination, A::Error> {
        Point::deserialize(SeqAccessDeserializer::new(pair)).map(Destination::Point)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::houter::Action;

    fn read(text: &str) -> Result<(Subject, Action), OrderError> {
        serde_json::from_str::<Order>(text).unwrap().read()
    }

    #[test]
    fn an_order_reads_back_as_it_was_made() {
        let (subject, action) = read(r#"{"type": "load", "piece": "4-va", "onto": "train"}"#).unwrap();
        let written = serde_json::to_string(&Order::new(subject, &action)).unwrap();
        assert_eq!(written, r#"{"onto":"train","piece":"4-va","type":"load"}"#);
    }

    #[test]
    fn a_malformed_order_is_told_what_would_work() {
        for (order, pointer, hint) in [
            ("7", "", "is an object"),
            (r#"{"type": "hold"}"#, "", "for nobody. Name either a `piece` or a `formation`"),
            (r#"{"type": "hold", "piece": "a", "formation": "b"}"#, "", "not both"),
            (r#"{"type": "hold", "piece": 4}"#, "/piece", "as a string"),
            (r#"{"type": "fly", "piece": "a"}"#, "/type", "`charge`"),
            #[cfg(feature = "exact")]
            (r#"{"type": "dig", "piece": "a", "depth": 3}"#, "", "unknown field `depth`"),
            (r#"{"type": "move", "piece": "a", "to": {"x": 1}}"#, "", "missing field `y`"),
            (r#"{"type": "move", "piece": "a", "to": 5}"#, "", "id of a place"),
        ] {
            let error = read(order).unwrap_err();
            assert_eq!(error.pointer, pointer, "{order}");
            assert!(error.detail.contains(hint), "{order}: {}", error.detail);
        }
    }
}
