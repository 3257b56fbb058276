//! What a seat may do now, told so that a client can build menus without knowing the rules.

use std::collections::BTreeMap;

use sandtable_api_macros::open;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{FormationId, Length, Order, PieceId, Point, Preview, PromptId, RuleId, Word};

/// Everything is empty, and `prompt` is absent, while the caller has nothing to decide.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Choices {
    pub prompt: Option<PromptId>,
    pub pieces: BTreeMap<PieceId, Vec<Choice>>,
    pub formations: BTreeMap<FormationId, Vec<Choice>>,
    /// What giving no orders would do.
    pub preview: Option<Preview>,
}

/// One entry on a menu.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Choice {
    /// The order's `type`.
    #[serde(rename = "type")]
    pub kind: Word,
    pub text: String,
    pub rule: RuleId,
    /// A whole order that is legal as it stands. Set any of `fields` on it.
    pub example: Order,
    /// The example as a line of text, which an answer's `text` accepts as it stands.
    pub example_text: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<Field>,
}

/// Something about an order that the player may choose. It is required only if the example has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Field {
    /// Its name in the order.
    pub name: Word,
    pub text: String,
    #[serde(flatten)]
    pub takes: Takes,
}

/// The values that a field takes.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "takes", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Takes {
    /// A point on the table. `reach` is how far the piece can get this turn on the best ground.
    Point { reach: Option<Length> },
    /// Degrees clockwise from north.
    Facing,
    /// A whole number.
    Number { min: i32, max: i32 },
    /// True or false.
    Flag,
    /// The `value` of one of these.
    OneOf { options: Vec<Pick> },
    /// A list of points within the box from `min` to `max`.
    Points { fewest: u32, most: u32, min: Point, max: Point },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Pick {
    pub value: Word,
    pub text: String,
}

impl Pick {
    pub fn new(value: impl Into<Word>, text: impl Into<String>) -> Self {
        Self { value: value.into(), text: text.into() }
    }
}

impl Choice {
    /// Its `example_text` is left for the engine to write.
    pub fn new(rule: &str, text: impl Into<String>, example: Order) -> Self {
        let kind = example.kind().unwrap_or_default().into();
        Self { kind, text: text.into(), rule: rule.into(), example, example_text: String::new(), fields: Vec::new() }
    }

    pub fn field(mut self, name: &str, text: impl Into<String>, takes: Takes) -> Self {
        self.fields.push(Field { name: name.into(), text: text.into(), takes });
        self
    }

    /// Adds a field with a list to pick from, unless the list is empty.
    pub fn one_of(self, name: &str, text: impl Into<String>, options: impl IntoIterator<Item = Pick>) -> Self {
        let options: Vec<Pick> = options.into_iter().collect();
        if options.is_empty() { self } else { self.field(name, text, Takes::OneOf { options }) }
    }
}
