//! Tells of a phase's moves in a few sentences, and not one for every regiment.

use sandtable_rules::ground::compass_word;

use super::Gait;
use crate::*;

/// Units of a brigade that end this near one another, having gone much the same way, are told of together.
const TOGETHER: Length = Length::inches(10);
const SAME_WAY_DEGREES: i32 = 60;
/// A retreat shorter than this got nowhere.
const HEMMED_IN: Length = Length::hundredths(25);

impl Turn<'_, '_> {
    pub(super) fn tell_of_shapes(&mut self, units: &[Unit]) {
        let change = |unit: &Unit| match self.tasks.get(&unit.id) {
            Some(Task::Move(heading)) => {
                Some((heading.shape.filter(|shape| !unit.is(*shape))?, unit.side, unit.id.clone()))
            }
            _ => None,
        };
        let changes = units.iter().filter_map(change).collect();
        for group in groups(changes, |one, other| (one.0, one.1) == (other.0, other.1)) {
            let deed = forms(group[0].0);
            self.cx.tell(Public(self.all_do(group.into_iter().map(|(.., id)| id).collect(), "shape", deed)));
        }
    }

    /// Finds room for everything that moved, and then says where it got to.
    pub(super) fn settle_and_tell(&mut self, mut moves: Vec<(Gait, api::Move)>) {
        let paths: Vec<(&PieceId, &[Point])> = moves.iter().map(|(_, each)| (&each.piece, &each.path[..])).collect();
        self.settle(&paths);
        for (_, api::Move { piece, path }) in &mut moves {
            let stopped = self.field.units[piece].centre;
            *path = Polyline(path).section(Length::ZERO, Polyline(path).nearest_to(stopped).1);
            path.pop();
            path.push(stopped);
        }
        let (charges, mut marches): (Vec<_>, Vec<_>) = moves.into_iter().partition(|(gait, _)| *gait == Gait::Charge);
        marches.retain(|(_, each)| Polyline(&each.path).length() > Length::ZERO);
        for group in groups(marches, |one, other| one.0 == other.0 && self.go_together(&one.1, &other.1)) {
            self.tell_of_march(group[0].0, group.into_iter().map(|(_, each)| each).collect());
        }
        charges.into_iter().for_each(|(_, charge)| self.tell_of_charge(charge));
    }

    fn tell_of_march(&mut self, gait: Gait, moves: Vec<api::Move>) {
        let brigade = self.board.setup.brigade(&self.field.units[&moves[0].piece].brigade);
        let present = brigade.units.iter().filter(|id| self.field.units[*id].is_on_table()).count();
        let is_whole = moves.len() > 2 && moves.len() == present;
        let who = if is_whole { brigade.name.clone() } else { all_of(moves.iter().map(|each| self.name(&each.piece))) };
        let s = if is_whole || moves.len() == 1 { "s" } else { "" };
        let verb = match gait {
            Gait::March | Gait::Charge => format!("move{s}"),
            Gait::Disengage => format!("withdraw{s}"),
            Gait::FallBack => format!("fall{s} back"),
            Gait::Run => format!("run{s}"),
        };
        let paths = || moves.iter().map(|each| &each.path);
        let (from, to) = (mean(paths().map(|path| path[0])), mean(paths().map(|path| path[path.len() - 1])));
        let farthest = paths().map(|path| Polyline(path).length()).max().unwrap_or_default();
        let (up_to, way) = (if moves.len() > 1 { "up to " } else { "" }, compass_word(from.bearing_to(to)));
        let place = self.board.ground.whereabouts(to);
        let text = match gait {
            Gait::Run | Gait::FallBack if farthest < HEMMED_IN => format!("{who} is hemmed in {place}."),
            _ => format!("{who} {verb} {up_to}{} {way}, ending {place}.", paced(farthest)),
        };
        self.cx.tell(Public(news("move", text).moves(moves)));
    }

    fn go_together(&self, one: &api::Move, other: &api::Move) -> bool {
        let [(one, one_way), (other, other_way)] = [one, other].map(|each| {
            let unit = &self.field.units[&each.piece];
            (unit, each.path[0].bearing_to(unit.centre))
        });
        one.brigade == other.brigade
            && one.centre.distance_to(other.centre) <= TOGETHER
            && one_way.turn_to(other_way).abs() <= SAME_WAY_DEGREES
    }

    fn tell_of_charge(&mut self, charge: api::Move) {
        const HOME: [&str; 2] = ["home", "and strikes home"];
        let struck = self.contacts.iter().find(|(charger, _)| *charger == charge.piece);
        let (target, [outcome, end]) = match (struck, self.tasks.get(&charge.piece)) {
            (Some((_, struck)), _) => (struck, HOME),
            (None, Some(Task::Charge(target))) if self.contacts.contains(&(target.clone(), charge.piece.clone())) => {
                (target, HOME)
            }
            (None, Some(Task::Charge(target))) if self.is_held(&charge.piece) => {
                (target, ["caught", "but is itself attacked on the way"])
            }
            (None, Some(Task::Charge(target))) => (target, ["short", "but falls short"]),
            // The train has run it down, which is news enough.
            _ => return,
        };
        let event = self.does(&charge.piece, "charge", format!("charges {}, {end}.", self.name(target))).target(target);
        self.cx.tell(Public(event.outcome(outcome).moves(vec![charge])));
    }
}

fn forms(shape: Shape) -> (&'static str, &'static str) {
    match shape {
        Shape::Line => ("form", " line"),
        Shape::Column => ("form", " column"),
        Shape::Skirmish => ("spread", " out to skirmish"),
        Shape::Mounted => ("mount", ""),
        Shape::Dismounted => ("dismount", ""),
        Shape::Limbered => ("limber", " up"),
        Shape::Unlimbered => ("unlimber", ""),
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
