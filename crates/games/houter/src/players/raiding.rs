//! What any Union player does about the rails, the depot and the flag.

use super::tactics::{fighting_shape, go, marching_shape};
use crate::*;

const DISMOUNT_WITHIN: Length = Length::inches(4);

/// Marches for a spot on the line, and takes its fighting shape as it gets there.
pub(super) fn make_for(table: &Table, unit: &Unit, spot: Point) -> Option<Action> {
    let is_there = unit.centre.distance_to(spot) <= DISMOUNT_WITHIN;
    go(table, unit, spot, if is_there { fighting_shape(unit) } else { marching_shape(unit) })
}

/// The nearer of the depot and the County Seat, of those still worth taking, or else the nearest enemy.
pub(super) fn nearest_prize(table: &Table, unit: &Unit, wants_flag: bool) -> Option<Destination> {
    let field = &table.seen.field;
    let wants_depot = field.fixtures_of(FixtureKind::Depot).any(|(_, depot)| !depot.captured);
    let wanted = [(FixtureKind::CountySeat, wants_flag), (FixtureKind::Depot, wants_depot)];
    let prizes = wanted.into_iter().filter(|(_, wanted)| *wanted).flat_map(|(kind, _)| field.fixtures_of(kind));
    let prize = prizes.min_by_key(|(_, prize)| prize.base.centre.distance_to(unit.centre)).map(|(id, _)| id);
    prize.or(field.nearest_enemy(unit).map(|enemy| &enemy.id)).map(|id| id.as_str().into())
}

/// Standing still is how the flag is raised.
pub(super) fn hold_prize(table: &Table, unit: &Unit) -> Option<Action> {
    let field = &table.seen.field;
    let (_, seat) = field.fixtures_of(FixtureKind::CountySeat).next()?;
    (field.old_glory.is_none() && unit.base().touches(&seat.base)).then_some(Action::Hold { save_rounds: false })
}

/// Cuts the track that it touches, if the train might still come that way.
pub(super) fn wreck(table: &Table, unit: &Unit) -> Option<Action> {
    let railway = &table.board.setup.railway;
    let point = railway.touched_by(&unit.base())?;
    let is_ahead = |line| railway.along(line, point).is_some_and(|along| along > table.seen.field.train.along);
    open_lines(table).any(is_ahead).then(|| match unit.shape {
        Some(Shape::Mounted) => Action::Move(Move { shape: Some(Shape::Dismounted), ..Move::default() }),
        _ => Action::Cut {},
    })
}

/// The uncut lines by which the train could still leave.
pub(super) fn open_lines(table: &Table) -> impl Iterator<Item = usize> {
    let (field, railway) = (&table.seen.field, &table.board.setup.railway);
    let is_open =
        |&line: &usize| field.is_train_running() && field.cuts_on(railway, line).all(|cut| cut < field.train.along);
    field.train.branches(railway).filter(is_open)
}

pub(super) fn follow_guns(table: &Table, wagon: &Unit) -> Option<Action> {
    let gun =
        table.seen.field.units_of(wagon.side).find(|gun| gun.kind == Kind::Gun && gun.brigade == wagon.brigade)?;
    go(table, wagon, gun.id.as_str(), None).filter(|_| wagon.gap_to(gun) > table.board.setup.params.resupply_reach)
}
