//! How each ruleset's pieces look, as its `looks.json` says.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use sandtable_api::{Piece, SideId, View, Word};
use sandtable_rules::GameModule;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::ground::Cloth;
use crate::markup::definitions;

const SHARED_SYMBOLS: &str = include_str!("../../../web/art/symbols.svg");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Looks {
    pub(crate) cloth: Cloth,
    sides: BTreeMap<SideId, Livery>,
    /// The kinds that other pieces are drawn over.
    #[serde(default)]
    markers: Vec<Word>,
    /// The most that pieces are enlarged when they would be too small to make out.
    pub(crate) magnify: Option<f64>,
    pub(crate) labels: Labelling,
    pub(crate) layers: Vec<Layer>,
    #[serde(skip)]
    pub(crate) symbols: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Livery {
    pub(crate) colour: String,
    pub(crate) coat: String,
    pub(crate) hat: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Labelling {
    pub(crate) when: When,
    #[serde(default)]
    pub(crate) by_formation: bool,
    /// A field whose number is shown beside the name.
    count: Option<String>,
}

impl Labelling {
    pub(crate) fn count_on(&self, piece: &Piece) -> Option<u64> {
        let name = self.count.as_ref()?;
        field(&json!(piece), name).as_u64()
    }
}

/// A field of a piece as JSON, or of its `extra`.
fn field<'a>(piece: &'a Value, name: &str) -> &'a Value {
    piece.get(name).unwrap_or(&piece["extra"][name])
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Layer {
    pub(crate) when: When,
    #[serde(default)]
    pub(crate) base: bool,
    pub(crate) symbol: Option<String>,
    pub(crate) ranks: Option<Ranks>,
    #[serde(default)]
    pub(crate) at: [f64; 2],
    pub(crate) scale: Option<f64>,
    pub(crate) fits: Option<[f64; 2]>,
    #[serde(default)]
    pub(crate) upright: bool,
    pub(crate) fill: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ranks {
    pub(crate) stands: Option<u32>,
    pub(crate) length: Option<f64>,
}

/// What a piece's fields must be.
#[derive(Deserialize)]
pub(crate) struct When(BTreeMap<String, Value>);

impl When {
    /// `fields` is a piece as JSON.
    pub(crate) fn holds(&self, fields: &Value) -> bool {
        self.0.iter().all(|(name, wanted)| {
            let value = field(fields, name);
            match wanted {
                Value::Bool(wanted) => *wanted != (value.is_null() || value == false || value.as_f64() == Some(0.0)),
                Value::Array(any) => any.contains(value),
                _ => wanted == value,
            }
        })
    }
}

impl Looks {
    /// Art is compiled in, and the conformance suite reads it, so a fault in it is the program's own.
    pub(crate) fn of(game: &GameModule) -> Self {
        let ruleset = game.ruleset;
        let file = |name| game.web_file(name).unwrap_or_else(|| panic!("the module of {ruleset} lists no {name}"));
        let looks = serde_json::from_str(file("looks.json"))
            .unwrap_or_else(|error| panic!("the looks.json of {ruleset} is broken: {error}"));
        Self { symbols: [SHARED_SYMBOLS, file("symbols.svg")].map(definitions).concat(), ..looks }
    }

    /// A view's pieces, in the order in which they are drawn.
    pub(crate) fn bottom_up<'a>(&self, view: &'a View) -> Vec<&'a Piece> {
        let mut pieces: Vec<&Piece> = view.pieces.values().collect();
        pieces.sort_by_key(|piece| !self.markers.contains(&piece.kind));
        pieces
    }

    pub(crate) fn livery(&self, piece: &Piece) -> &Livery {
        self.livery_of(piece.side.as_ref())
    }

    pub(crate) fn livery_of(&self, side: Option<&SideId>) -> &Livery {
        static NEUTRAL: LazyLock<Livery> =
            LazyLock::new(|| Livery { colour: "#4a3b2c".into(), coat: "#2e4c94".into(), hat: "#8e8778".into() });
        side.and_then(|side| self.sides.get(side)).unwrap_or(&NEUTRAL)
    }
}
