//! The scenario and the state of play read together: who stands where, and next to whom.

use sandtable_rules::engine::Side as _;
use std::ops::Deref;

use sandtable_api::Length;
use sandtable_api::belmont::Shape;

use super::Belmont;
use super::setup::Setup;
use super::state::Battle;
use super::units::{Army, Kind, Profile};
use sandtable_rules::engine::{Board, Table};
use sandtable_rules::ground::{Base, Ground};

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub(super) ground: &'a Ground,
    pub setup: &'a Setup,
    pub battle: &'a Battle,
}

/// A unit or a general, as it stands now.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub(super) number: usize,
    profile: &'a Profile,
    pub base: Base,
    pub shape: Option<Shape>,
    pub figures: u32,
    pub(super) hits: u32,
    pub(super) charged: Option<usize>,
    pub(super) on_table: bool,
}

impl Deref for Piece<'_> {
    type Target = Profile;

    fn deref(&self) -> &Profile {
        self.profile
    }
}

impl Piece<'_> {
    /// Generals are not units.
    pub(super) fn is_unit(&self) -> bool {
        self.kind != Kind::General
    }
}

impl<'a> Field<'a> {
    pub fn of(table: &'a Table<Belmont>) -> Self {
        Self::new(&table.board, &table.seen)
    }

    pub(super) fn new(board: &'a Board<Belmont>, battle: &'a Battle) -> Self {
        Self { ground: &board.ground, setup: &board.setup, battle }
    }

    pub fn lengths(self, lengths: i32) -> Length {
        self.setup.length * lengths
    }

    pub(super) fn piece(self, number: usize) -> Piece<'a> {
        let now = &self.battle.pieces[number];
        Piece {
            number,
            profile: &self.setup.profiles[number],
            base: now.base,
            shape: now.shape,
            figures: now.figures,
            hits: now.hits,
            charged: now.charged,
            on_table: now.fate.is_none(),
        }
    }

    /// Every piece in id order, whether or not it is still on the table.
    pub(super) fn roll_call(self) -> impl Iterator<Item = Piece<'a>> {
        (0..self.battle.pieces.len()).map(move |number| self.piece(number))
    }

    pub(super) fn find(self, id: &str) -> Option<Piece<'a>> {
        self.roll_call().find(|piece| piece.id == id)
    }

    /// The pieces on the table.
    pub(super) fn pieces(self) -> impl Iterator<Item = Piece<'a>> {
        self.roll_call().filter(|piece| piece.on_table)
    }

    pub(super) fn units(self) -> impl Iterator<Item = Piece<'a>> {
        self.pieces().filter(Piece::is_unit)
    }

    pub fn units_of(self, army: Army) -> impl Iterator<Item = Piece<'a>> {
        self.units().filter(move |unit| unit.army == army)
    }

    pub fn general(self, army: Army) -> Option<Piece<'a>> {
        self.pieces().find(|piece| piece.army == army && !piece.is_unit())
    }

    /// The enemy units that a unit is in contact with.
    pub(super) fn contacts(self, piece: Piece<'a>) -> impl Iterator<Item = Piece<'a>> {
        self.units_of(piece.army.enemy()).filter(move |enemy| piece.is_unit() && piece.base.touches(&enemy.base))
    }

    /// `belmont.melee`: a unit in contact neither moves, shoots nor is shot at.
    pub fn is_locked(self, piece: Piece<'a>) -> bool {
        self.contacts(piece).next().is_some()
    }
}
