//! Tells of a phase's moves in a few sentences, and not one for every regiment.

use sandtable_api::{Length, Move, PieceId, Point};

use crate::Unit;
use crate::event::{ChargeEnd, Event, Gait};
use crate::plan::Task;
use crate::turn::Turn;
use sandtable_rules::ground::{Geometry, Polyline};

/// Units of a brigade that end this near one another, having gone much the same way, are told of together.
const TOGETHER: Length = Length::inches(10);
const SAME_WAY_DEGREES: i32 = 60;

impl Turn<'_, '_> {
    pub(super) fn tell_of_shapes(&mut self, units: &[Unit]) {
        let change = |unit: &Unit| match self.tasks.get(&unit.id) {
            Some(Task::Move(heading)) => {
                Some((heading.shape.filter(|shape| !unit.is(*shape))?, unit.side, unit.id.clone()))
            }
            _ => None,
        };
        for group in
            groups(units.iter().filter_map(change).collect(), |one, other| (one.0, one.1) == (other.0, other.1))
        {
            self.cx.tell(Event::Forms { shape: group[0].0, units: group.into_iter().map(|(.., id)| id).collect() });
        }
    }

    /// Finds room for everything that moved, and then says where it got to.
    pub(super) fn settle_and_tell(&mut self, mut moves: Vec<(Gait, Move)>) {
        let paths: Vec<(&PieceId, &[Point])> = moves.iter().map(|(_, each)| (&each.piece, &each.path[..])).collect();
        self.settle(&paths);
        for (_, Move { piece, path }) in &mut moves {
            let stopped = self.field.units[piece].centre;
            *path = Polyline(path).section(Length::ZERO, Polyline(path).nearest_to(stopped).1);
            path.pop();
            path.push(stopped);
        }
        let (charges, mut marches): (Vec<_>, Vec<_>) = moves.into_iter().partition(|(gait, _)| *gait == Gait::Charge);
        marches.retain(|(_, each)| Polyline(&each.path).length() > Length::ZERO);
        for group in groups(marches, |one, other| one.0 == other.0 && self.go_together(&one.1, &other.1)) {
            let brigade = self.board.setup.brigade(&self.field.units[&group[0].1.piece].brigade);
            let present = brigade.units.iter().filter(|id| self.field.units[*id].is_on_table()).count();
            let brigade = (group.len() > 2 && group.len() == present).then(|| brigade.id.clone());
            self.cx.tell(Event::Moves {
                gait: group[0].0,
                brigade,
                moves: group.into_iter().map(|(_, each)| each).collect(),
            });
        }
        charges.into_iter().for_each(|(_, charge)| self.tell_of_charge(charge));
    }

    fn go_together(&self, one: &Move, other: &Move) -> bool {
        let [(one, one_way), (other, other_way)] = [one, other].map(|each| {
            let unit = &self.field.units[&each.piece];
            (unit, each.path[0].bearing_to(unit.centre))
        });
        one.brigade == other.brigade
            && one.centre.distance_to(other.centre) <= TOGETHER
            && one_way.turn_to(other_way).abs() <= SAME_WAY_DEGREES
    }

    fn tell_of_charge(&mut self, charge: Move) {
        let struck = self.contacts.iter().find(|(charger, _)| *charger == charge.piece);
        let (target, end) = match (struck, self.tasks.get(&charge.piece)) {
            (Some((_, struck)), _) => (struck, ChargeEnd::Home),
            (None, Some(Task::Charge(target))) if self.contacts.contains(&(target.clone(), charge.piece.clone())) => {
                (target, ChargeEnd::Home)
            }
            (None, Some(Task::Charge(target))) if self.is_held(&charge.piece) => (target, ChargeEnd::Caught),
            (None, Some(Task::Charge(target))) => (target, ChargeEnd::Short),
            // The train has run it down, which is news enough.
            _ => return,
        };
        self.cx.tell(Event::Charges { target: target.clone(), charge, end });
    }
}

/// Puts each item with the first group whose first item it `belongs` with.
fn groups<T>(items: Vec<T>, belongs: impl Fn(&T, &T) -> bool) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        match groups.iter_mut().find(|group| belongs(&group[0], &item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}
