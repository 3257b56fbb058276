//! The scenario and the battle read together: who stands where, and next to whom.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::ops::Deref;

use sandtable_api::{self as api, PieceId, Point, Word};

use super::{Battle, Forces, PieceNo, Profile, Stance, Wargame, word};
use crate::engine::{Member, Side, Table};
use crate::ground::{Base, Ground};

pub struct Field<'a, W: Wargame> {
    pub ground: &'a Ground,
    pub forces: &'a Forces<W>,
    pub params: &'a W::Params,
    pub battle: &'a Battle<W>,
}

/// A piece as it stands, or with a field changed, as it is supposed to. It derefs to its [`Profile`].
pub struct Piece<'a, W: Wargame> {
    pub no: PieceNo,
    pub profile: &'a Profile<W>,
    pub base: Base,
    pub shape: Option<&'a str>,
    pub figures: u32,
    pub charged: Option<PieceNo>,
    pub fate: Option<W::Fate>,
    pub condition: &'a W::Condition,
}

impl<'a, W: Wargame> Field<'a, W> {
    pub fn of(table: &'a Table<W>) -> Self {
        Borrow::<Battle<W>>::borrow(&table.seen).on(&table.board)
    }

    pub fn piece(self, no: PieceNo) -> Piece<'a, W> {
        let now = &self.battle.pieces[no];
        Piece {
            no,
            profile: &self.forces[no],
            base: now.base,
            shape: now.shape.as_ref().map(Word::as_str),
            figures: now.figures,
            charged: now.charged,
            fate: now.fate,
            condition: &now.condition,
        }
    }

    /// Whether or not it is on the table.
    pub fn find(self, id: &str) -> Option<Piece<'a, W>> {
        self.forces.number(id).map(|no| self.piece(no))
    }

    /// Every piece, on the table or off it.
    pub fn roll_call(self) -> impl DoubleEndedIterator<Item = Piece<'a, W>> {
        (0..self.battle.pieces.len()).map(move |no| self.piece(no))
    }

    /// The pieces on the table.
    pub fn pieces(self) -> impl DoubleEndedIterator<Item = Piece<'a, W>> {
        self.roll_call().filter(Piece::is_on_table)
    }

    /// The pieces on the table, less any leaders.
    pub fn units(self) -> impl DoubleEndedIterator<Item = Piece<'a, W>> {
        self.pieces().filter(|piece| piece.is_unit())
    }

    pub fn units_of(self, side: W::Side) -> impl DoubleEndedIterator<Item = Piece<'a, W>> {
        self.units().filter(move |unit| unit.side == side)
    }

    pub fn enemies_of(self, side: W::Side) -> impl DoubleEndedIterator<Item = Piece<'a, W>> {
        self.units().filter(move |unit| unit.side != side)
    }

    pub fn nearest_enemy(self, side: W::Side, point: Point) -> Option<Piece<'a, W>> {
        self.enemies_of(side).min_by_key(|enemy| enemy.base.distance_to_point(point))
    }

    /// The enemy units that a unit touches.
    pub fn contacts(self, piece: Piece<'a, W>) -> impl Iterator<Item = Piece<'a, W>> {
        self.enemies_of(piece.side).filter(move |enemy| piece.is_unit() && piece.base.touches(&enemy.base))
    }

    pub fn is_in_melee(self, piece: Piece<'a, W>) -> bool {
        self.contacts(piece).next().is_some()
    }

    /// The units of a side that are off the table, and all that it has.
    pub fn losses(self, side: W::Side) -> (u32, u32) {
        let mustered = self.roll_call().filter(|piece| piece.side == side && piece.is_unit()).count() as u32;
        (mustered - self.units_of(side).count() as u32, mustered)
    }

    /// For `Ruleset::roster`: only the pieces on the table take orders.
    pub fn roster(self) -> Vec<Member<W::Side>> {
        let member = |piece: Piece<W>| Member {
            id: piece.id.clone(),
            side: piece.side,
            formation: Some(piece.formation.clone()),
        };
        self.pieces().map(member).collect()
    }

    /// Every piece for a view, as `show` has it. That will start from [`Piece::shown`].
    pub fn show(self, show: impl Fn(Piece<'a, W>) -> api::Piece) -> BTreeMap<PieceId, api::Piece> {
        self.roll_call().map(|piece| (piece.id.clone(), show(piece))).collect()
    }
}

impl<'a, W: Wargame> Piece<'a, W> {
    pub fn is_on_table(&self) -> bool {
        self.fate.is_none()
    }

    pub fn stance(&self) -> &'a Stance {
        self.profile.unit.stance(self.shape)
    }

    /// The same piece in another of its shapes, about the same centre.
    pub fn shaped(self, shape: &str) -> Self {
        let Stance { shape, width, depth, .. } = *self.unit.stance(Some(shape));
        Self { shape, base: Base { width, depth, ..self.base }, ..self }
    }

    /// What a view says of any piece.
    pub fn shown(&self) -> api::Piece {
        api::Piece {
            kind: self.unit.kind.into(),
            name: self.name.clone(),
            side: Some(self.side.id()),
            formation: Some(self.formation.clone()),
            status: self.fate.map(|fate| word(&fate).into()),
            shape: self.shape.map(Word::from),
            ..self.base.piece(self.is_on_table())
        }
    }
}

impl<W: Wargame> Deref for Piece<'_, W> {
    type Target = Profile<W>;

    fn deref(&self) -> &Profile<W> {
        self.profile
    }
}

// Derived, these would ask the same of the game's own types.
impl<W: Wargame> Copy for Field<'_, W> {}
impl<W: Wargame> Copy for Piece<'_, W> {}

impl<W: Wargame> Clone for Field<'_, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W: Wargame> Clone for Piece<'_, W> {
    fn clone(&self) -> Self {
        *self
    }
}
