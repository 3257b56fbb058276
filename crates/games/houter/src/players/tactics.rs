//! How a single regiment or gun fights and marches, on either side.

use rand::{Rng, RngExt};

use crate::*;

/// Beyond these ranges, fire is hardly worth a turn or a round.
const USEFUL_MUSKETRY: Length = Length::inches(5);
const USEFUL_GUNFIRE: Length = Length::inches(14);

/// The nearest enemy regiment or gun that is still fighting, if it is within `distance`.
pub(super) fn threat<'a>(table: &'a Table, unit: &Unit, distance: Length) -> Option<&'a Unit> {
    let near = table.seen.field.enemies_within(distance, unit);
    let near = near.filter(|enemy| enemy.kind.is_troops() && enemy.takes_orders());
    near.min_by_key(|enemy| unit.gap_to(enemy))
}

/// The enemies within `reach` that the rules let it charge.
pub(super) fn chargeable<'a>(table: &'a Table, unit: &'a Unit, reach: Length) -> impl Iterator<Item = &'a Unit> {
    let (params, field) = (&table.board.setup.params, &table.seen.field);
    field.enemies_within(reach, unit).filter(|enemy| movement::can_fight(params, field, unit, enemy))
}

pub(super) fn marching_shape(unit: &Unit) -> Option<Shape> {
    unit.kind.shapes().first().copied()
}

pub(super) fn fighting_shape(unit: &Unit) -> Option<Shape> {
    unit.kind.shapes().get(1).copied()
}

/// Nothing, if the unit cannot go there.
pub(super) fn go(table: &Table, unit: &Unit, to: impl Into<Destination>, shape: Option<Shape>) -> Option<Action> {
    let (ground, to) = (&table.board.ground, to.into());
    let is_open = !matches!(to, Destination::Point(point) if !unit.can_stand_at(ground, ground.clamp(point)));
    (is_open && unit.can_move()).then(|| Action::Move(Move { to: Some(to), shape, ..Move::default() }))
}

/// Takes its fighting shape and turns toward an enemy, unless it already has.
pub(super) fn face(unit: &Unit, enemy: &Unit) -> Option<Action> {
    let (shape, facing) = (fighting_shape(unit), Some(unit.centre.bearing_to(enemy.centre)));
    (unit.shape != shape || !unit.base().has_in_front(enemy.centre))
        .then(|| Action::Move(Move { shape, facing, ..Move::default() }))
}

/// Fires at the train if it can, and otherwise at the nearest enemy within useful range.
pub(super) fn shoot(table: &Table, unit: &Unit) -> Option<Action> {
    let useful = if unit.kind == Kind::Gun { USEFUL_GUNFIRE } else { USEFUL_MUSKETRY };
    let shots = Firer::of(table, unit, None).shots();
    let at_train = shots.iter().find(|shot| shot.target == table.seen.field.train.id);
    let shot = at_train.or(shots.first().filter(|shot| shot.range <= useful))?;
    (unit.shape == fighting_shape(unit)).then(|| Action::Fire { target: Some(shot.target.clone()), round: None })
}

/// Charges a vehicle or a wavering enemy that is within reach, and now and then a steady one.
pub(super) fn charge(table: &Table, unit: &Unit, boldness: f64, rng: &mut impl Rng) -> Option<Action> {
    if !unit.is_steady_regiment() {
        return None;
    }
    let (reach, is_bold) = (unit.charge_reach(&table.board) - Length::inches(1), rng.random_bool(boldness));
    let is_weak = |enemy: &Unit| !enemy.kind.is_troops() || enemy.morale != Morale::GoodOrder;
    let dares = |enemy: &Unit| !unit.is(Shape::Column) && (is_bold || !enemy.base().has_in_front(unit.centre));
    let targets = chargeable(table, unit, reach).filter(|enemy| is_weak(enemy) || dares(enemy));
    let target = targets.min_by_key(|enemy| (!enemy.kind.carries_cargo(), unit.gap_to(enemy)))?;
    Some(Action::Charge { target: target.id.clone() })
}

/// A gun that is low on rounds draws more if its wagon is at hand.
pub(super) fn resupply(table: &Table, unit: &Unit) -> Option<Action> {
    let known = &table.seen.known;
    let is_low = known.rounds.get(&unit.id).is_some_and(|rounds| rounds.shot == 0);
    let wagon = table.seen.field.wagon_by(&table.board.setup.params, unit)?;
    (is_low && known.stock.get(&wagon.id).is_some_and(|&stock| stock > 0))
        .then_some(Action::Resupply { canister: None })
}
