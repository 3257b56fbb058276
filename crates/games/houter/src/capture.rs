//! The end of a turn: captures, and Old Glory.

use sandtable_api::PieceId;

use super::event::Event;
use super::field::COUNTY_SEAT;
use super::turn::Turn;
use super::{Kind, Presence, Side, Unit};
use sandtable_rules::ground::Base;

impl Turn<'_, '_> {
    /// `houter.capture`
    pub(super) fn take_captures(&mut self) {
        let is_halted = |unit: &&Unit| match unit.kind {
            Kind::Train => self.field.train.speed == 0,
            _ => unit.presence == Presence::Abandoned || !self.moved.contains(&unit.id),
        };
        let vehicles = self.field.units_of(Side::Confederate).filter(|unit| !unit.kind.is_troops()).filter(is_halted);
        let stores = self
            .field
            .fixtures
            .iter()
            .filter(|(_, fixture)| fixture.kind.holds_cargo() && !fixture.captured && !fixture.destroyed);
        let prizes = stores.map(|(id, store)| (id, store.base)).chain(vehicles.map(|unit| (&unit.id, unit.base())));
        let unguarded = prizes.filter(|(_, base)| self.regiments_touching(Side::Confederate, *base).next().is_none());
        let taken: Vec<(PieceId, PieceId)> = unguarded
            .filter_map(|(id, base)| Some((id.clone(), self.regiments_touching(Side::Union, base).next()?.id.clone())))
            .collect();
        for (prize, captor) in taken {
            self.capture(&prize, &captor);
        }
    }

    /// Captured cargo is out of the game, and everyone learns how much it was.
    pub(super) fn capture(&mut self, prize: &PieceId, captor: &PieceId) {
        match self.field.fixtures.get_mut(prize) {
            Some(store) => store.captured = true,
            None => self.take_off(prize, Presence::Captured),
        }
        let cargo = self.secrets.cargo.get(prize).copied();
        self.cx.tell(Event::Captures { unit: captor.clone(), prize: prize.clone(), cargo });
    }

    /// `houter.old-glory`
    pub(super) fn raise_old_glory(&mut self) {
        let is_undisturbed = |unit: &&Unit| !self.moved.contains(&unit.id) && !self.engaged.contains(&unit.id);
        let Some(seat) = self.field.base_of(COUNTY_SEAT) else { return };
        let raiser = self.regiments_touching(Side::Union, seat).find(is_undisturbed);
        if let Some(unit) = raiser.map(|unit| unit.id.clone()).filter(|_| self.field.old_glory.is_none()) {
            self.field.old_glory = Some(self.field.turn);
            self.cx.tell(Event::OldGlory { unit, in_time: self.field.turn <= self.board.setup.turns.old_glory_by });
        }
    }

    fn regiments_touching(&self, side: Side, base: Base) -> impl Iterator<Item = &Unit> {
        self.field
            .units_of(side)
            .filter(move |unit| unit.kind.is_regiment() && unit.takes_orders() && unit.base().touches(&base))
    }
}
