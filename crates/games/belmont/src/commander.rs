//! `belmont.commander`: a general steps in when one of his units is hit.

use sandtable_api::belmont::{Effect, Intervention};
use sandtable_rules::engine::Side as _;

use super::event::Event;
use super::field::{Field, Piece};
use super::plan::{Joining, Plan};
use super::state::{Battle, Fate};
use super::units::Army;
use super::{Belmont, morale, rule};
use sandtable_rules::engine::{Board, Context, Reading, Throw};
use sandtable_rules::ground::Base;
use sandtable_rules::ground::placement::{alongside, nearest_fit};

/// The chance of a 5 or a 6.
pub(super) const CHANCE_TO_INSPIRE: f64 = 2.0 / 6.0;
/// The chance of a 1.
pub(super) const CHANCE_OF_A_WOUND: f64 = 1.0 / 6.0;

enum Upshot {
    Wounded,
    Nothing,
    Inspires,
}

fn read(die: i32, effect: Effect) -> Reading<Upshot> {
    match (die, effect) {
        (1, _) => Reading::new(Upshot::Wounded, "wounded", "He is hit."),
        (2..=4, _) => Reading::new(Upshot::Nothing, "none", "It makes no difference."),
        (_, Effect::Cancel) => Reading::new(Upshot::Inspires, "inspires", "He steadies the men: a hit is cancelled."),
        (_, Effect::Inflict) => Reading::new(Upshot::Inspires, "inspires", "He leads the men on: a hit is inflicted."),
    }
}

impl<'a> Field<'a> {
    /// The units that an army's general could join now. One that he could save comes first, and then the nearest.
    pub fn calls_on_general(self, army: Army) -> Vec<Piece<'a>> {
        let is_free = self.battle.staff(army).intervened_on != Some(self.battle.turn);
        let Some(general) = self.general(army).filter(|_| is_free) else { return Vec::new() };
        let calls = |unit: &Piece| unit.hits > 0 && general.base.is_within(self.full_move(general), &unit.base);
        let mut units: Vec<Piece> = self.units_of(army).filter(calls).collect();
        units.sort_by_key(|unit| (!unit.hangs_on_one_hit(), general.base.distance_to(&unit.base)));
        units
    }

    /// Whether an army's player has to say what its general does.
    pub(super) fn general_must_be_asked(self, army: Army) -> bool {
        self.battle.staff(army).standing_order == Intervention::Ask && !self.calls_on_general(army).is_empty()
    }

    fn joining(self, army: Army, plan: &Plan) -> Option<Joining> {
        let by_standing_order = || {
            let unit = self.calls_on_general(army).first()?.number;
            let always = self.battle.staff(army).standing_order == Intervention::Always;
            always.then_some(Joining { unit, effect: Effect::Cancel })
        };
        plan.interventions.get(&army).copied().or_else(by_standing_order)
    }

    /// Where a general stands once he has joined a unit.
    pub(super) fn place_with(self, general: Piece, unit: Piece) -> Base {
        let fits = |base: &Base| self.has_room(general, base) && !self.touches_enemy(general, base);
        let nearby = || Some(nearest_fit(general.base.at(unit.base.centre), fits)).filter(fits);
        alongside(general.base, &unit.base, fits).or_else(nearby).unwrap_or(general.base)
    }
}

pub(super) fn take_standing_orders(board: &Board<Belmont>, battle: &mut Battle, plan: &Plan, cx: &mut Context<Event>) {
    for (&army, &order) in &plan.standing_orders {
        let changed = std::mem::replace(&mut battle.staff_mut(army).standing_order, order) != order;
        if let Some(general) = Field::new(board, battle).general(army).filter(|_| changed) {
            cx.tell(Event::StandingOrder { general: general.number, order });
        }
    }
}

/// Both generals decide before either rolls, so neither can answer a hit that the other inflicts.
pub(super) fn intervene(board: &Board<Belmont>, battle: &mut Battle, plan: &Plan, cx: &mut Context<Event>) {
    let field = Field::new(board, battle);
    let joinings = [battle.active, battle.active.enemy()].map(|army| field.joining(army, plan));
    for joining in joinings.into_iter().flatten() {
        step_in(board, battle, joining, cx);
    }
}

fn step_in(board: &Board<Belmont>, battle: &mut Battle, Joining { unit, effect }: Joining, cx: &mut Context<Event>) {
    let field = Field::new(board, battle);
    let joined = field.piece(unit);
    let Some(general) = field.general(joined.army) else { return };
    let (army, from, place) = (joined.army, general.base.centre, field.place_with(general, joined));
    let (general, opponent) = (general.number, field.opponent(joined).map(|enemy| enemy.number));

    battle.staff_mut(army).intervened_on = Some(battle.turn);
    battle.pieces[general].base = place;
    cx.tell(Event::Joins { general, unit, from, to: place.centre });
    let throw = Throw::d6(rule::COMMANDER, 1);
    match (cx.roll(throw, Event::Rallies { general, unit }, |thrown| read(thrown.total, effect)), effect, opponent) {
        (Upshot::Wounded, ..) => morale::remove(battle, general, Fate::Wounded, cx),
        (Upshot::Nothing, ..) => {}
        (Upshot::Inspires, Effect::Inflict, Some(enemy)) => battle.pieces[enemy].hits += 1,
        (Upshot::Inspires, ..) => battle.pieces[unit].hits -= 1,
    }
}
