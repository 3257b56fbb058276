//! As much of a player's view as the script needs, kept up to date from merge patches.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

#[derive(Default)]
pub(crate) struct PlayerView {
    pub(crate) seq: u32,
    pub(crate) turn: u32,
    pub(crate) prompt: Option<String>,
    pub(crate) is_finished: bool,
    pub(crate) pieces: BTreeMap<String, Piece>,
}

#[derive(Default)]
pub(crate) struct Piece {
    pub(crate) kind: Kind,
    pub(crate) side: Option<Side>,
    x: Option<f32>,
    y: Option<f32>,
    pub(crate) shape: Option<Shape>,
    pub(crate) morale: Option<Morale>,
    pub(crate) stands: Option<u32>,
    pub(crate) horses: Option<u32>,
    pub(crate) speed: Option<f32>,
    shot: u32,
    canister: u32,
    status: Option<IgnoredAny>,
    route: Option<IgnoredAny>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Side {
    Confederate,
    Union,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Infantry,
    Cavalry,
    Gun,
    Train,
    Wagon,
    Mules,
    AmmunitionWagon,
    /// A building or a marker.
    #[default]
    #[serde(other)]
    Fixture,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shape {
    Column,
    Limbered,
    #[serde(other)]
    Other,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Morale {
    GoodOrder,
    Shaken,
    Routed,
}

impl Piece {
    /// None unless it is on the table and in ordinary play.
    pub(crate) fn centre(&self) -> Option<(f32, f32)> {
        self.x.zip(self.y).filter(|_| self.status.is_none())
    }

    pub(crate) fn takes_orders(&self) -> bool {
        self.kind != Kind::Fixture && self.centre().is_some() && self.morale != Some(Morale::Routed)
    }

    pub(crate) fn is_troops(&self) -> bool {
        matches!(self.kind, Kind::Infantry | Kind::Cavalry | Kind::Gun)
    }

    /// It is still carrying out an earlier turn's move.
    pub(crate) fn is_marching(&self) -> bool {
        self.route.is_some()
    }

    pub(crate) fn has_rounds(&self) -> bool {
        self.shot + self.canister > 0
    }
}

/// A merge patch, or a whole view, which is a patch to nothing.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Patch<'a> {
    seq: u32,
    turn: Option<u32>,
    status: Option<&'a str>,
    prompt: Change<Prompt>,
    #[serde(borrow)]
    pieces: BTreeMap<&'a str, Option<PiecePatch>>,
}

#[derive(Deserialize)]
struct Prompt {
    id: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PiecePatch {
    kind: Option<Kind>,
    side: Change<Side>,
    x: Change<f32>,
    y: Change<f32>,
    shape: Change<Shape>,
    morale: Change<Morale>,
    stands: Change<u32>,
    horses: Change<u32>,
    speed: Change<f32>,
    rounds: Option<Rounds>,
    status: Change<IgnoredAny>,
    route: Change<IgnoredAny>,
}

#[derive(Default, Deserialize)]
struct Rounds {
    shot: Option<u32>,
    canister: Option<u32>,
}

/// A field of a merge patch, where absent means unchanged and null means removed.
#[derive(Default)]
enum Change<T> {
    #[default]
    Unchanged,
    To(Option<T>),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Change<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Option::deserialize(deserializer).map(Self::To)
    }
}

impl<T> Change<T> {
    fn apply(self, field: &mut Option<T>) {
        if let Self::To(value) = self {
            *field = value;
        }
    }
}

impl PlayerView {
    /// The pieces of a side that can take orders now.
    pub(crate) fn able(&self, side: Side) -> impl Iterator<Item = (&str, &Piece)> {
        let able = self.pieces.iter().filter(move |(_, piece)| piece.side == Some(side) && piece.takes_orders());
        able.map(|(id, piece)| (id.as_str(), piece))
    }

    pub(crate) fn apply(&mut self, patch: Patch) {
        self.seq = patch.seq;
        self.turn = patch.turn.unwrap_or(self.turn);
        self.is_finished |= patch.status == Some("finished");
        if let Change::To(prompt) = patch.prompt {
            self.prompt = prompt.map(|prompt| prompt.id);
        }
        for (id, patch) in patch.pieces {
            match (self.pieces.get_mut(id), patch) {
                (Some(piece), Some(patch)) => piece.apply(patch),
                (None, Some(patch)) => self.pieces.entry(id.into()).or_default().apply(patch),
                (_, None) => _ = self.pieces.remove(id),
            }
        }
    }
}

impl Piece {
    fn apply(&mut self, patch: PiecePatch) {
        self.kind = patch.kind.unwrap_or(self.kind);
        patch.side.apply(&mut self.side);
        patch.x.apply(&mut self.x);
        patch.y.apply(&mut self.y);
        patch.shape.apply(&mut self.shape);
        patch.morale.apply(&mut self.morale);
        patch.stands.apply(&mut self.stands);
        patch.horses.apply(&mut self.horses);
        patch.speed.apply(&mut self.speed);
        patch.status.apply(&mut self.status);
        patch.route.apply(&mut self.route);
        let rounds = patch.rounds.unwrap_or_default();
        self.shot = rounds.shot.unwrap_or(self.shot);
        self.canister = rounds.canister.unwrap_or(self.canister);
    }
}
