//! What any Union player does on reaching the rails or the flag.

use sandtable_api::Length;
use sandtable_api::houter::{Action, Move, Shape};
use sandtable_rules::houter::{FixtureKind, Kind, Unit};

use super::Table;
use super::tactics::{gap, go};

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
    let train = &field.train;
    let is_open = move |&line: &usize| {
        railway.are_joined(train.line, line, train.along) && field.cuts_on(railway, line).all(|cut| cut < train.along)
    };
    (0..railway.lines.len()).filter(move |_| field.is_train_running()).filter(is_open)
}

pub(super) fn follow_guns(table: &Table, wagon: &Unit) -> Option<Action> {
    let gun =
        table.seen.field.units_of(wagon.side).find(|gun| gun.kind == Kind::Gun && gun.brigade == wagon.brigade)?;
    go(table, wagon, gun.id.as_str(), None).filter(|_| gap(wagon, gun) > Length::inches(2))
}
