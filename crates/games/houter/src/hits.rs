//! What hits do to regiments, guns, wagons and mules.

use crate::*;

impl Turn<'_, '_> {
    pub(crate) fn take_hits(&mut self, id: &PieceId, hits: u32) {
        let kind = self.field.units[id].kind;
        self.strain.entry(id.clone()).or_default().hits += hits;
        if kind.is_regiment() {
            return self.lose_figures(id, hits);
        }
        for _ in 0..hits {
            match kind {
                _ if self.field.units[id].presence != Presence::OnTable => return,
                Kind::Train => self.hit_train(),
                Kind::Mules => self.hit_mules(id),
                _ => self.hit_crew(id),
            }
        }
    }

    /// `houter.units`: each hit removes a figure, one stand at a time.
    fn lose_figures(&mut self, id: &PieceId, figures: u32) {
        let unit = self.field.unit_mut(id);
        let (stands, front) = (unit.stands(), unit.base().front());
        unit.figures = unit.figures.saturating_sub(figures);
        let left = unit.stands();
        if left == 0 {
            return self.destroy(id);
        }
        if left < stands {
            if unit.is(Shape::Column) {
                self.close_up(id, front);
            }
            self.strain.entry(id.clone()).or_default().lost_stand = true;
            let deed = format!("loses {}, and has {left} left.", counted(stands - left, "stand"));
            self.cx.tell(Public(self.does(id, "stand_lost", deed).count(stands - left)));
        }
    }

    /// A column that has lost a stand closes up on its head, and so stays in touch with whatever it had reached.
    fn close_up(&mut self, id: &PieceId, head: Point) {
        // Rounding can push a base that was hard against another just into it.
        const GIVE: Length = Length::hundredths(3);
        let base = self.field.units[id].base();
        let closed =
            [Length::ZERO, GIVE].map(|give| base.at(head.offset(base.facing, -base.depth / 2 - give, Length::ZERO)));
        let is_free = |base: &Base| self.field.solids().all(|(other, solid)| other == id || !base.overlaps(&solid));
        let closed = closed.into_iter().find(|base| is_free(base) && self.board.ground.holds(base));
        self.field.unit_mut(id).centre = closed.unwrap_or(base).centre;
    }

    /// `houter.crew-hit`. With no horse left, the hit falls on the crew.
    fn hit_crew(&mut self, id: &PieceId) {
        let unit = &self.field.units[id];
        let horse_up_to = match unit.animals {
            0 => 0,
            _ if unit.is(Shape::Unlimbered) => 2,
            _ => 4,
        };
        let is_horse = self.roll_for_hit(id, rule::CREW_HIT, |thrown| match thrown.total <= horse_up_to {
            true => Reading::new(true, "horse", "A horse is killed."),
            false => Reading::new(false, "crew", "A crewman is killed."),
        });
        if is_horse { self.field.unit_mut(id).animals -= 1 } else { self.lose_crewman(id) }
    }

    /// `houter.mule-hit`
    fn hit_mules(&mut self, id: &PieceId) {
        let is_mule = self.roll_for_hit(id, rule::MULE_HIT, |thrown| match thrown.total {
            1..=4 => Reading::new(false, "crew", "A driver is killed."),
            _ => Reading::new(true, "mule", "A mule is killed."),
        });
        if !is_mule {
            return self.lose_crewman(id);
        }
        let team = self.field.unit_mut(id);
        team.animals -= 1;
        let (was_last, base) = (team.animals == 0, team.base());
        let load = self.cargo(id);
        let dropped = if was_last { *load } else { load.div_ceil(3) };
        *load -= dropped;
        if dropped > 0 {
            let heap = Base { width: Length::inches(1), depth: Length::inches(1), ..base };
            let heap = self.field.add_fixture(FixtureKind::DroppedCargo, self.board.ground.keep_on(heap));
            *self.cargo(&heap) = dropped;
            let event = self.does(id, "dropped", format!("drops {dropped} cargo."));
            self.cx.tell(Public(event.target(&heap).count(dropped)));
        }
        if was_last {
            self.destroy(id);
        }
    }

    /// Whether the hit falls on an animal.
    fn roll_for_hit(&mut self, id: &PieceId, rule: &'static str, read: impl Fn(&Thrown) -> Reading<bool>) -> bool {
        self.cx.roll(Throw::d6(rule, 1), Public(self.does(id, "roll", "is hit")), read)
    }

    fn lose_crewman(&mut self, id: &PieceId) {
        let unit = self.field.unit_mut(id);
        unit.figures -= 1;
        match (unit.figures, unit.kind) {
            (0, Kind::Gun) => self.destroy(id),
            (0, _) => self.abandon(id),
            _ => {}
        }
    }

    pub(crate) fn abandon(&mut self, id: &PieceId) {
        self.field.unit_mut(id).presence = Presence::Abandoned;
        self.cancel_orders(id);
        self.cx.tell(Public(self.does(id, "abandoned", "is abandoned.")));
    }

    pub(crate) fn destroy(&mut self, id: &PieceId) {
        self.take_off(id, Presence::Destroyed);
        self.reveal_cargo(self.does(id, "destroyed", "is destroyed"), self.secrets.cargo.get(id).copied());
    }
}
