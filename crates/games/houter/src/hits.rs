//! What hits do to regiments, guns, wagons and mules.

use sandtable_api::houter::Shape;
use sandtable_api::{Length, PieceId, Point};

use super::event::Event;
use super::turn::Turn;
use super::{FixtureKind, Kind, Presence, rule};
use sandtable_rules::engine::{Reading, Throw};
use sandtable_rules::ground::{Base, Geometry};

impl Turn<'_, '_> {
    pub(super) fn take_hits(&mut self, id: &PieceId, hits: u32) {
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
            self.cx.tell(Event::LosesStands { unit: id.clone(), lost: stands - left, left });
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
        let is_horse = self.cx.roll(Throw::d6(rule::CREW_HIT, 1), Event::IsHit(id.clone()), |thrown| {
            if thrown.total <= horse_up_to {
                Reading::new(true, "horse", "A horse is killed.")
            } else {
                Reading::new(false, "crew", "A crewman is killed.")
            }
        });
        if is_horse { self.field.unit_mut(id).animals -= 1 } else { self.lose_crewman(id) }
    }

    /// `houter.mule-hit`
    fn hit_mules(&mut self, id: &PieceId) {
        let is_mule =
            self.cx.roll(Throw::d6(rule::MULE_HIT, 1), Event::IsHit(id.clone()), |thrown| match thrown.total {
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
            self.cx.tell(Event::Drops { team: id.clone(), heap, cargo: dropped });
        }
        if was_last {
            self.destroy(id);
        }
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

    pub(super) fn abandon(&mut self, id: &PieceId) {
        self.field.unit_mut(id).presence = Presence::Abandoned;
        self.cancel_orders(id);
        self.cx.tell(Event::Abandoned(id.clone()));
    }

    pub(super) fn destroy(&mut self, id: &PieceId) {
        self.take_off(id, Presence::Destroyed);
        self.cx.tell(Event::Destroyed { unit: id.clone(), cargo: self.secrets.cargo.get(id).copied() });
    }
}
