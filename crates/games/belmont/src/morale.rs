//! `belmont.morale`: casualties, and the point at which a unit or an army has had enough.

use super::Belmont;
use super::event::Event;
use super::field::{Field, Piece};
use super::state::{Battle, Fate};
use super::units::Army;
use sandtable_rules::engine::{Board, Context};

fn is_over_half(lost: u32, whole: u32) -> bool {
    lost * 2 > whole
}

impl Piece<'_> {
    fn breaks_on(&self, hits: u32) -> bool {
        is_over_half(self.full_figures - self.figures + hits, self.full_figures)
    }

    /// Whether the hits just rolled will break it.
    pub(super) fn is_breaking(&self) -> bool {
        self.breaks_on(self.hits)
    }

    /// Whether the hits just rolled will break it, when one fewer would not.
    pub fn hangs_on_one_hit(&self) -> bool {
        self.is_breaking() && !self.breaks_on(self.hits.saturating_sub(1))
    }
}

/// Each hit removes a figure.
pub(super) fn take_hits(board: &Board<Belmont>, battle: &mut Battle, number: usize, cx: &mut Context<Event>) {
    let unit = Field::new(board, battle).piece(number);
    if unit.hits == 0 {
        return;
    }
    let (lost, breaks) = (unit.hits.min(unit.figures), unit.is_breaking());
    let unit = &mut battle.pieces[number];
    (unit.figures, unit.hits) = (unit.figures - lost, 0);
    cx.tell(Event::Casualties { unit: number, lost, left: unit.figures });
    if breaks {
        remove(battle, number, Fate::Broken, cx);
    }
}

pub(super) fn remove(battle: &mut Battle, piece: usize, fate: Fate, cx: &mut Context<Event>) {
    battle.pieces[piece].fate = Some(fate);
    cx.tell(Event::Removed { piece, fate, at: battle.pieces[piece].base.centre });
}

impl Field<'_> {
    /// The units that an army has lost, and the units that it began with.
    pub(super) fn losses(self, army: Army) -> (u32, u32) {
        let mustered = self.roll_call().filter(|piece| piece.army == army && piece.is_unit()).count() as u32;
        (mustered - self.units_of(army).count() as u32, mustered)
    }

    pub(super) fn concedes(self, army: Army) -> bool {
        let (lost, mustered) = self.losses(army);
        if self.setup.steadfast.contains(&army) { lost == mustered } else { is_over_half(lost, mustered) }
    }
}
