//! The Union races for the rails and the flag, and then hunts whichever vehicles it believes are loaded.

use super::combat::{at_least, best_charge, best_shot};
use super::guess;
use crate::aim::is_open_between;
use crate::players::raiding::{follow_guns, hold_prize, make_for, nearest_prize, open_lines, wreck};
use crate::players::tactics::{face, fighting_shape, go, marching_shape, resupply, threat};
use crate::players::{Actions, convoy, for_each_unit};
use crate::*;

// These figures were fitted to simulated games.
const DEPLOY_WITHIN: Length = Length::hundredths(635);
const UNLIMBER_WITHIN: Length = Length::inches(6);
const FIRING_RANGE: Length = Length::hundredths(220);
/// With an enemy this near, a regiment fights instead of raiding the line.
const CAVALRY_ENGAGED: Length = Length::hundredths(290);
const INFANTRY_ENGAGED: Length = Length::inches(9);
/// With this lead on a vehicle, a regiment blocks its way out instead of making for it.
const AMBUSH_LEAD: Length = Length::hundredths(1470);
/// Where the raiders' part of the table begins, as a share of its width.
const EAST: f64 = 0.6;
/// In the edge of a charge. The bonus is for each unit of contraband.
const GOOD_CHARGE: f64 = 1.8;
const CARGO_BONUS: f64 = 2.4;
/// In hits to expect. A gun keeps its last rounds for a target as good as the train.
const FAIR_SHOT: f64 = 0.88;
const FAIR_SHELLING: f64 = 0.5;
const SHOT_FOR_THE_TRAIN: f64 = 1.6;
/// In inches of marching to a stretch of line: for its guards' nearness, and for each inch that the train must run.
const GUARD_COST: f64 = 0.3;
const HEAD_START: f64 = 0.18;
/// In stretches of line seen from a gun's post, for each inch to get there.
const TRAVEL_COST: f64 = 0.04;

/// Cavalry go first at their entry point, and then whoever brings guns.
pub(crate) fn entry(table: &Table) -> Vec<Order> {
    let (setup, units) = (&table.board.setup, &table.seen.field.units);
    let mut brigades: Vec<_> = setup.brigades.iter().filter_map(|brigade| Some((brigade, brigade.entry?))).collect();
    brigades.sort_by_key(|(brigade, _)| brigade.units.iter().all(|id| units[id].kind != Kind::Cavalry));
    let enter = |(brigade, entry): (&Brigade, usize)| {
        Order::new(&brigade.id, &Action::Enter { at: setup.entry_points[entry].id.clone(), shape: None })
    };
    brigades.into_iter().map(enter).collect()
}

pub(crate) fn actions(table: &Table) -> Actions {
    let staff = Staff { table, cargoes: guess::cargoes(table) };
    for_each_unit(table, Army::Union, |unit| staff.act(unit))
}

struct Staff<'a> {
    table: &'a Table,
    cargoes: BTreeMap<PieceId, f64>,
}

impl Staff<'_> {
    fn cargo(&self, unit: &Unit) -> f64 {
        self.cargoes.get(&unit.id).copied().unwrap_or_default()
    }

    fn act(&self, unit: &Unit) -> Option<Action> {
        let table = self.table;
        let hit_worth = |enemy: &Unit| match enemy.kind {
            Kind::Train => 1.0 + self.cargo(enemy) / 3.0,
            kind if kind.is_troops() => 1.0 + 0.5 * f64::from(enemy.morale == Morale::Shaken),
            _ => self.cargo(enemy) / 3.0,
        };
        let shot = best_shot(table, unit, hit_worth);
        if unit.kind == Kind::Gun {
            let is_saving = table.seen.field.is_train_running()
                && table.seen.known.rounds.get(&unit.id).is_some_and(|rounds| rounds.shot <= 2);
            return at_least(&shot, if is_saving { SHOT_FOR_THE_TRAIN } else { FAIR_SHELLING })
                .or_else(|| resupply(table, unit))
                .or_else(|| self.site(unit));
        }
        if unit.kind == Kind::AmmunitionWagon {
            return follow_guns(table, unit);
        }
        let prize = |enemy: &Unit| if enemy.kind.carries_cargo() { self.cargo(enemy) * CARGO_BONUS - 1.0 } else { 0.0 };
        let charge = best_charge(table, unit, prize);
        hold_prize(table, unit)
            .or_else(|| at_least(&charge, GOOD_CHARGE))
            .or_else(|| wreck(table, unit))
            .or_else(|| self.raid(unit))
            .or_else(|| at_least(&shot, FAIR_SHOT))
            .or_else(|| self.close_in(unit))
            .or_else(|| go(table, unit, self.objective(unit)?, marching_shape(unit)))
    }

    fn is_in_the_east(&self, unit: &Unit) -> bool {
        unit.centre.x.as_inches() > self.table.board.ground.map().width.as_inches() * EAST
    }

    /// Makes for the stretch of line that is soonest reached, least guarded, and longest ahead of the train.
    fn raid(&self, unit: &Unit) -> Option<Action> {
        let (table, is_cavalry) = (self.table, unit.kind == Kind::Cavalry);
        let engaged = if is_cavalry { CAVALRY_ENGAGED } else { INFANTRY_ENGAGED };
        if !self.is_in_the_east(unit) || threat(table, unit, engaged).is_some() {
            return None;
        }
        let (field, line) = (&table.seen.field, table.board.setup.railway.path(open_lines(table).next()?));
        let alongs = (1..)
            .map(|count| line.length() - Length::inches(3) * count)
            .take_while(|along| *along > field.train.along + Length::inches(6));
        let cost = |along: &Length| {
            let spot = line.point_at(*along);
            let guards = field.enemy_troops(unit.side).filter(|enemy| enemy.takes_orders());
            let guard: f64 = guards.map(|enemy| (8.0 - enemy.centre.distance_to(spot).as_inches()).max(0.0)).sum();
            (100.0 * (unit.centre.distance_to(spot).as_inches() + GUARD_COST * guard - HEAD_START * along.as_inches()))
                as i64
        };
        let spot = line.point_at(alongs.min_by_key(cost)?);
        make_for(table, unit, spot)
    }

    fn close_in(&self, unit: &Unit) -> Option<Action> {
        let table = self.table;
        let enemy = threat(table, unit, DEPLOY_WITHIN).filter(|_| unit.shape != Some(Shape::Mounted))?;
        if unit.morale == Morale::Shaken {
            return Some(Action::Disengage {});
        }
        if unit.gap_to(enemy) <= Length::inches(2) {
            return face(unit, enemy).or(Some(Action::Fire { target: None, round: None }));
        }
        let to = enemy.centre.toward(unit.centre, FIRING_RANGE);
        let (shape, facing) = (fighting_shape(unit), Some(to.bearing_to(enemy.centre)));
        Some(Action::Move(Move { to: Some(to.into()), shape, facing, ..Move::default() }))
    }

    /// Those in the east get across the way out while any load has still to pass. The rest go for the town.
    fn objective(&self, unit: &Unit) -> Option<Destination> {
        let (table, field) = (self.table, &self.table.seen.field);
        let vehicles = field.convoy().filter(|vehicle| vehicle.kind != Kind::Train || field.train.speed == 0);
        let lure =
            |vehicle: &&Unit| (100.0 * (self.cargo(vehicle) + 2.0) / (unit.gap_to(vehicle).as_inches() + 8.0)) as i64;
        if let Some(quarry) = vehicles.max_by_key(lure).filter(|_| self.is_in_the_east(unit)) {
            let exit = convoy::way_out(table, quarry);
            let is_coming =
                quarry.kind != Kind::Train && quarry.takes_orders() && quarry.centre.x + AMBUSH_LEAD < unit.centre.x;
            return Some(if is_coming {
                Point { x: unit.centre.x.min(exit.x - Length::inches(4)), ..exit }.into()
            } else {
                quarry.id.as_str().into()
            });
        }
        let wants_flag = field.old_glory.is_none() && field.turn <= table.board.setup.turns.old_glory_by;
        nearest_prize(table, unit, wants_flag)
    }

    /// While the train can run, a gun wants a view of the line. Afterwards it follows the infantry.
    fn site(&self, gun: &Unit) -> Option<Action> {
        let table = self.table;
        let wait = Some(Action::Hold { save_rounds: true });
        let Some((post, facing)) = self.post_overlooking_the_line(gun) else {
            return match threat(table, gun, UNLIMBER_WITHIN) {
                Some(enemy) => face(gun, enemy).or(wait),
                None => go(table, gun, self.objective(gun)?, marching_shape(gun)),
            };
        };
        let is_laid = gun.shape == fighting_shape(gun) && gun.facing.turn_to(facing).abs() < 20;
        match post == gun.centre {
            true if is_laid => wait,
            true => Some(Action::Move(Move { shape: fighting_shape(gun), facing: Some(facing), ..Move::default() })),
            false => go(table, gun, post, marching_shape(gun)),
        }
    }

    fn post_overlooking_the_line(&self, gun: &Unit) -> Option<(Point, Facing)> {
        let (table, ground) = (self.table, &self.table.board.ground);
        let (line, along) = (table.board.setup.railway.path(open_lines(table).next()?), table.seen.field.train.along);
        let marks: Vec<Point> =
            (1..=6).map(|count| line.point_at(along + (line.length() - along) * count / 7)).collect();
        // An inch short of its longest range, so that the line is surely within it.
        let range = ranges(gun.weapon?, Some(Round::Shot))[2] - Length::inches(1);
        let sees = |post: Point, mark: &&Point| {
            post.distance_to(**mark) < range && is_open_between(&table.board, post, **mark)
        };
        let around = [-60, -30, 0, 30, 60].into_iter().flat_map(|way| {
            [7, 14].map(|far| gun.centre.offset(Facing::degrees(way), Length::inches(far), Length::ZERO))
        });
        let is_open = |post: &Point| {
            ground.contains(*post)
                && gun.can_stand_at(ground, *post)
                && ground.depth_of(Terrain::River, gun.centre, *post) == Length::ZERO
        };
        let rate = |post: Point| {
            let seen: Vec<Point> = marks.iter().filter(|mark| sees(post, mark)).copied().collect();
            let worth = seen.len() as f64 - TRAVEL_COST * gun.centre.distance_to(post).as_inches();
            (!seen.is_empty()).then(|| (worth, post, post.bearing_to(seen[0].part_way_to(seen[seen.len() / 2], 0.5))))
        };
        let posts = around.filter(|_| gun.can_move()).filter(is_open).chain([gun.centre]).filter_map(rate);
        posts.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, post, facing)| (post, facing))
    }
}
