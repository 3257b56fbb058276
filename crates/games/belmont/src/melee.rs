//! `belmont.melee`: who fights whom, who loses, and where the losers go.

use sandtable_rules::engine::Side as _;
use std::cmp::Ordering;

use sandtable_api::{Length, Point};

use super::attack::{Attack, dice_for};
use super::event::Event;
use super::field::{Field, Piece};
use super::state::{Battle, Fate};
use super::units::{Army, Kind};
use super::{Belmont, morale, movement, rule};
use sandtable_rules::engine::{Board, Context, modifier};
use sandtable_rules::ground::placement::last_fit;
use sandtable_rules::ground::{Base, Geometry, Polyline, mean};

const NEEDS: i32 = 4;

impl<'a> Field<'a> {
    /// The enemy that a unit rolls against: the one that it charged, or else the nearest that it touches, centre
    /// to centre.
    pub(super) fn opponent(self, unit: Piece<'a>) -> Option<Piece<'a>> {
        let rank =
            |enemy: &Piece| (unit.charged != Some(enemy.number), unit.base.centre.distance_to(enemy.base.centre));
        self.contacts(unit).min_by_key(rank)
    }

    /// A breastwork covers no unit that charged.
    pub fn blows(self, unit: Piece, enemy: Piece) -> Attack {
        let figures_a_die = match unit.kind {
            Kind::Cavalry => 1,
            _ if unit.rifles => 3,
            _ => 2,
        };
        let holds_wall = enemy.charged.is_none() && self.breastwork_between(enemy, unit).is_some();
        let modifiers = Vec::from_iter((holds_wall || self.is_sheltered(enemy)).then(|| modifier("cover", -1)));
        let dice = dice_for(unit.figures, figures_a_die);
        Attack { rule: rule::MELEE, attacker: unit.number, target: enemy.number, dice, needs: NEEDS, modifiers }
    }

    /// Each group of units that are joined by contact with the enemy.
    fn melees(self) -> Vec<Vec<Piece<'a>>> {
        let mut melees: Vec<Vec<Piece>> = Vec::new();
        let is_in = |melee: &[Piece], unit: &Piece| melee.iter().any(|member| member.number == unit.number);
        for unit in self.units().filter(|unit| self.is_locked(*unit)) {
            if melees.iter().any(|melee| is_in(melee, &unit)) {
                continue;
            }
            let mut melee = vec![unit];
            while let Some(joined) =
                { melee.iter().flat_map(|member| self.contacts(*member)).find(|next| !is_in(&melee, next)) }
            {
                melee.push(joined);
            }
            melee.sort_by_key(|member| member.number);
            melees.push(melee);
        }
        melees
    }

    /// The rolls of every melee on the table.
    pub(super) fn fighting(self) -> Vec<Attack> {
        self.melees().into_iter().flatten().filter_map(|unit| Some(self.blows(unit, self.opponent(unit)?))).collect()
    }

    /// Where a beaten unit ends, going straight away from `threat`, or why it is lost.
    fn retreat(self, unit: Piece<'a>, threat: Point) -> Result<Base, Fate> {
        let (start, full) = (unit.base.centre, self.full_move(unit));
        let way = [start, start.toward(threat, -full)];
        let open = self.distance_covered(unit, &way, full);
        let distance = movement::distance_to_contact(unit.base, Polyline(&way), open, self.units_of(unit.army.enemy()));
        let end = unit.base.at(Polyline(&way).point_at(distance));
        if !self.ground.holds(&end) {
            return Err(Fate::Fled);
        }
        let is_clear = |base: &Base| {
            base.centre.distance_to(start) >= self.least_retreat()
                && self.has_room(unit, base)
                && !self.touches_enemy(unit, base)
        };
        let beside_friends = || self.room_near(end, is_clear).filter(|_| distance >= self.least_retreat());
        last_fit(end, &[start, end.centre], distance, is_clear).or_else(beside_friends).ok_or(Fate::Captured)
    }

    /// A unit that cannot fall back this far cannot fall back at all.
    fn least_retreat(self) -> Length {
        self.lengths(1) / 3
    }
}

/// Takes the hits of every melee, and sends the losers back.
pub(super) fn settle(board: &Board<Belmont>, battle: &mut Battle, cx: &mut Context<Event>) {
    let before = battle.clone();
    let field = Field::new(board, &before);
    for melee in field.melees() {
        let suffered = |army| melee.iter().filter(|unit| unit.army == army).map(|unit| unit.hits).sum::<u32>();
        let (british, french) = (suffered(Army::British), suffered(Army::French));
        let loser = match british.cmp(&french) {
            Ordering::Greater => Some(Army::British),
            Ordering::Less => Some(Army::French),
            Ordering::Equal => None,
        };
        let units = melee.iter().map(|unit| unit.number).collect();
        cx.tell(Event::Melee { units, loser, most: british.max(french), fewest: british.min(french) });
        for unit in &melee {
            morale::take_hits(board, battle, unit.number, cx);
        }
        for &unit in melee.iter().filter(|unit| Some(unit.army) == loser) {
            let threat = mean(field.contacts(unit).map(|enemy| enemy.base.centre));
            fall_back(board, battle, unit.number, threat, cx);
        }
    }
    // The umpire may have parted a unit from its enemy since the dice were rolled.
    for unit in field.units().filter(|unit| unit.hits > 0 && !field.is_locked(*unit)) {
        morale::take_hits(board, battle, unit.number, cx);
    }
    forget_spent_charges(board, battle);
    for course in movement::make_way(board, battle) {
        cx.tell(Event::Marched(vec![course]));
    }
}

/// A charge counts only for as long as the unit stays in melee.
pub(super) fn forget_spent_charges(board: &Board<Belmont>, battle: &mut Battle) {
    for number in 0..battle.pieces.len() {
        let field = Field::new(board, battle);
        let unit = field.piece(number);
        let charged = unit.charged.filter(|_| field.is_locked(unit));
        battle.pieces[number].charged = charged;
    }
}

fn fall_back(board: &Board<Belmont>, battle: &mut Battle, number: usize, threat: Point, cx: &mut Context<Event>) {
    let field = Field::new(board, battle);
    let unit = field.piece(number);
    if !unit.on_table {
        return;
    }
    match field.retreat(unit, threat) {
        Ok(end) => {
            cx.tell(Event::Retreat { unit: number, from: unit.base.centre, to: end.centre });
            battle.pieces[number].base = end;
        }
        Err(fate) => morale::remove(battle, number, fate, cx),
    }
}
