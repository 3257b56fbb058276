//! The end of a turn: captures, and Old Glory.

use crate::*;

impl Turn<'_, '_> {
    /// `houter.capture`
    pub(crate) fn take_captures(&mut self) {
        let is_halted = |unit: &&Unit| match unit.kind {
            Kind::Train => self.field.train.speed == 0,
            _ => unit.presence == Presence::Abandoned || !self.moved.contains(&unit.id),
        };
        let vehicles = self.field.units_of(Army::Confederate).filter(|unit| !unit.kind.is_troops()).filter(is_halted);
        let is_store = |fixture: &Fixture| fixture.kind.holds_cargo() && !fixture.captured && !fixture.destroyed;
        let stores = self.field.fixtures.iter().filter(|(_, fixture)| is_store(fixture));
        let prizes = stores.map(|(id, store)| (id, store.base)).chain(vehicles.map(|unit| (&unit.id, unit.base())));
        let unguarded = prizes.filter(|(_, base)| self.regiments_touching(Army::Confederate, *base).next().is_none());
        let taken: Vec<(PieceId, PieceId)> = unguarded
            .filter_map(|(id, base)| Some((id.clone(), self.regiments_touching(Army::Union, base).next()?.id.clone())))
            .collect();
        for (prize, captor) in taken {
            self.capture(&prize, &captor);
        }
    }

    /// Captured cargo is out of the game, and everyone learns how much it was.
    pub(crate) fn capture(&mut self, prize: &PieceId, captor: &PieceId) {
        match self.field.fixtures.get_mut(prize) {
            Some(store) => store.captured = true,
            None => self.take_off(prize, Presence::Captured),
        }
        let event = self.does(captor, "captured", format!("captures {}", self.name(prize)));
        let cargo = self.secrets.cargo.get(prize).copied();
        self.reveal_cargo(event.piece(prize).target(captor).rule(rule::CAPTURE), cargo);
    }

    /// `houter.old-glory`
    pub(crate) fn raise_old_glory(&mut self) {
        let is_undisturbed = |unit: &&Unit| !self.moved.contains(&unit.id) && !self.engaged.contains(&unit.id);
        let Some(seat) = self.field.base_of(COUNTY_SEAT) else { return };
        let raiser = self.regiments_touching(Army::Union, seat).find(is_undisturbed);
        if let Some(unit) = raiser.map(|unit| unit.id.clone()).filter(|_| self.field.old_glory.is_none()) {
            self.field.old_glory = Some(self.field.turn);
            let worth = match victory::has_flag_in_time(&self.board.setup, self.field) {
                true => format!("for {} points", self.params.old_glory_points),
                false => "too late to score".into(),
            };
            let deed = format!("raises Old Glory over {}, {worth}.", self.name(&COUNTY_SEAT.into()));
            self.cx.tell(Public(self.does(&unit, "old_glory", deed).rule(rule::OLD_GLORY)));
        }
    }

    fn regiments_touching(&self, side: Army, base: Base) -> impl Iterator<Item = &Unit> {
        self.field.in_command(side).filter(move |unit| unit.kind.is_regiment() && unit.base().touches(&base))
    }
}
