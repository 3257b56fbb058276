//! Who takes part in a scenario, and what never changes about each piece.

use std::collections::BTreeMap;
use std::ops::Index;

use sandtable_api::{Event, Formation, FormationId, Move, PieceId, Point};

use super::{UnitType, Wargame};
use crate::engine::Side;
use crate::ground::Base;

/// A piece's place in its [`Forces`], and in a [`Battle`](super::Battle).
pub type PieceNo = usize;

/// A scenario as a [`Wargame`] reads it.
pub struct Setup<W: Wargame> {
    pub forces: Forces<W>,
    pub params: W::Params,
}

pub struct Profile<W: Wargame> {
    pub id: PieceId,
    pub name: String,
    pub side: W::Side,
    pub formation: FormationId,
    pub unit: UnitType,
    pub traits: W::Traits,
    /// Where it starts, or comes on.
    pub start: Base,
    pub start_shape: Option<&'static str>,
}

pub struct Forces<W: Wargame> {
    pub formations: Vec<Formation>,
    pub(super) profiles: Vec<Profile<W>>,
    numbers: BTreeMap<PieceId, PieceNo>,
}

impl<W: Wargame> Forces<W> {
    /// Saved games go by the order of `profiles`, so a game must never change how it orders them.
    pub fn new(formations: Vec<Formation>, profiles: Vec<Profile<W>>) -> Self {
        let numbers = profiles.iter().map(|profile| profile.id.clone()).zip(0..).collect();
        Self { formations, profiles, numbers }
    }

    pub fn number(&self, id: &str) -> Option<PieceNo> {
        self.numbers.get(id).copied()
    }
}

impl<W: Wargame> Index<PieceNo> for Forces<W> {
    type Output = Profile<W>;

    fn index(&self, piece: PieceNo) -> &Profile<W> {
        &self.profiles[piece]
    }
}

impl<W: Wargame> Profile<W> {
    /// An event whose text is the piece's name and then `deed`. For a roll, `deed` has no full stop.
    pub fn does(&self, kind: &str, rule: &str, deed: impl AsRef<str>) -> Event {
        let event = Event::new(kind, format!("{} {}", self.name, deed.as_ref())).rule(rule).piece(&self.id);
        Event { side: Some(self.side.id()), ..event }
    }

    /// The `moves` of an event in which it goes along `path`.
    pub fn trail(&self, path: &[Point]) -> Vec<Move> {
        vec![Move { piece: self.id.clone(), path: path.to_vec() }]
    }

    /// Whether it is a fighting unit, and not a leader.
    pub fn is_unit(&self) -> bool {
        !self.unit.is_leader
    }
}
