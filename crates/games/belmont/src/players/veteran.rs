//! Belmont Island's veteran. For each unit it weighs every shot, charge and a ring of moves: the harm done now, the
//! harm that it could do next turn, and the harm that it would lay itself open to. All are counted in units broken.

use std::collections::BTreeMap;

use sandtable_api::belmont::Shape;
use sandtable_rules::kit::stock::{Attack, Goal, March};

use super::{Actions, recruit};
use crate::units::{COLUMN, Kind};
use crate::*;

const BEARINGS: i32 = 12;

/// How much an army makes of what it could do next turn, and of what could be done to it.
struct Temper {
    hope: f64,
    care: f64,
}

const BRITISH: Temper = Temper { hope: 0.7, care: 0.45 };
const FRENCH: Temper = Temper { hope: 0.98, care: 0.55 };
/// The power of the share of its hits that a unit has lost.
const WEAR: f64 = 0.52;
/// What a charger's own losses count for: against an enemy who is fighting already, and going in ahead of friends.
const RISK_WHEN_ENGAGED: f64 = 0.2;
const RISK_WHEN_FIRST: f64 = 1.47;
/// What a charger next turn is supposed to make of his own losses.
const CHARGERS_CAUTION: f64 = 0.2;
/// How much a charge is judged by where it ends, and not by where it starts.
const FOLLOW_THROUGH: f64 = 0.16;
const BY_THE_BOOK: f64 = 0.066;
const ON_THE_OBJECTIVE: f64 = 0.22;
/// What a base's length nearer the enemy is worth to an attacker: at the start, and besides that at the last card.
const URGE: f64 = 0.03;
const LATE_URGE: f64 = 0.3;

pub(super) fn actions(field: Field<'_>, army: Army) -> Actions<'_> {
    Staff::new(field, army).plan()
}

fn march(unit: Piece, shape: Option<Shape>) -> March {
    March { shape: shape.map(|shape| word(&shape).into()), ..March::of(unit.no) }
}

/// Something that a unit could do.
struct Course<'a> {
    action: Action,
    /// The unit afterwards.
    unit: Piece<'a>,
    /// Whom it strikes, and the hits to expect.
    blow: Option<(PieceId, f64)>,
    worth: f64,
}

struct Staff<'a> {
    field: Field<'a>,
    army: Army,
    enemies: Vec<Piece<'a>>,
    /// The hits that the orders so far should land on each enemy.
    dealt: BTreeMap<PieceId, f64>,
    /// The enemies that are being charged already.
    charged: Vec<PieceId>,
    taken: Vec<Base>,
}

impl<'a> Staff<'a> {
    fn new(field: Field<'a>, army: Army) -> Self {
        let enemies = field.enemies_of(army).collect();
        let taken = field.units_of(army).filter(|unit| field.is_in_melee(*unit)).map(|unit| unit.base).collect();
        Self { field, army, enemies, dealt: BTreeMap::new(), charged: Vec::new(), taken }
    }

    /// The foremost units choose first. What the recruit would do is always one of the choices.
    fn plan(mut self) -> Actions<'a> {
        let (field, usual) = (self.field, recruit::actions(self.field, self.army));
        let mut units: Vec<Piece> = field.units_of(self.army).filter(|unit| !field.is_in_melee(*unit)).collect();
        units.sort_by_cached_key(|unit| self.distance_to_enemy(unit.base.centre));
        let mut actions: Vec<_> =
            usual.iter().filter(|(piece, _)| piece.traits.kind == Kind::General).cloned().collect();
        for unit in units {
            let by_the_book = usual
                .iter()
                .find(|(piece, _)| piece.id == unit.id)
                .and_then(|(_, action)| self.by_the_book(unit, action));
            let courses = self.shots(unit).chain(self.charges(unit)).chain(self.moves(unit)).chain(by_the_book);
            let Some(best) = courses.max_by(|one, other| one.worth.total_cmp(&other.worth)) else { continue };
            if let Some((target, hits)) = best.blow {
                self.charged.extend(matches!(best.action, Action::Charge { .. }).then(|| target.clone()));
                *self.dealt.entry(target).or_default() += hits;
            }
            self.taken.push(best.unit.base);
            actions.push((unit, best.action));
        }
        actions
    }

    fn distance_to_enemy(&self, point: Point) -> Length {
        self.enemies.iter().map(|enemy| enemy.base.distance_to_point(point)).min().unwrap_or_default()
    }

    /// The share of a unit that an attack should account for. The first hits on a unit count for most.
    fn harm(&self, attack: &Attack, target: Piece) -> f64 {
        let (needed, dealt) =
            (f64::from(morale::hits_to_break(target)), self.dealt.get(&target.id).copied().unwrap_or_default());
        let toll = |hits: f64| (hits / needed).min(1.0).powf(WEAR);
        attack.chances().zip(0..).map(|(chance, hits)| chance * (toll(dealt + f64::from(hits)) - toll(dealt))).sum()
    }

    fn shots(&self, unit: Piece<'a>) -> impl Iterator<Item = Course<'a>> {
        let standing = self.position(unit);
        self.field.targets(unit).into_iter().map(move |target| {
            let volley = self.field.volley(unit, target);
            let blow = Some((target.id.clone(), volley.expected_hits()));
            Course {
                action: Action::Shoot { target: Some(target.id.clone()) },
                unit,
                blow,
                worth: self.harm(&volley, target) + standing,
            }
        })
    }

    /// An enemy strikes back at only one of those who charge him, so the first to go in bears the risk.
    fn charges(&self, unit: Piece<'a>) -> impl Iterator<Item = Course<'a>> {
        let field = self.field;
        self.enemies.iter().filter(move |enemy| field.can_reach(unit, **enemy)).map(move |&enemy| {
            let charger = field.after_charging(unit, enemy).unwrap_or(unit);
            let helpers =
                field.units_of(self.army).filter(|friend| field.after_charging(*friend, enemy).is_some()).count();
            let is_engaged = self.charged.contains(&enemy.id) || field.is_in_melee(enemy);
            let share = if is_engaged {
                RISK_WHEN_ENGAGED
            } else if helpers > 1 {
                RISK_WHEN_FIRST
            } else {
                1.0
            };
            let blows = field.blows(charger, enemy);
            let exchange = self.harm(&blows, enemy) - share * self.harm(&field.blows(enemy, charger), charger);
            let after = FOLLOW_THROUGH * self.position_ignoring(charger, Some(&enemy.id))
                + (1.0 - FOLLOW_THROUGH) * self.position(unit);
            let blow = Some((enemy.id.clone(), blows.expected_hits()));
            Course {
                action: Action::Charge { target: enemy.id.clone(), shape: None },
                unit: charger,
                blow,
                worth: exchange + after,
            }
        })
    }

    fn moves(&self, unit: Piece<'a>) -> impl Iterator<Item = Course<'a>> {
        let (here, full) = (unit.base.centre, unit.stance().pace);
        let is_near = self.distance_to_enemy(here) < self.field.params.length * 7;
        let bearings = (0..BEARINGS).filter(move |_| is_near).map(|count| Facing::degrees(count * 360 / BEARINGS));
        let spots =
            bearings.flat_map(move |way| [full, full * 2 / 3, full / 3].map(|far| here.offset(way, far, Length::ZERO)));
        let shapes = [None].into_iter().chain((unit.shape == Some(COLUMN)).then_some(Some(Shape::Line)));
        let steps = spots.chain([here]).flat_map(move |to| shapes.clone().map(move |shape| (to, shape)));
        steps.filter_map(move |(to, shape)| {
            let moved = self.facing_enemy(self.field.after_moving(&March { path: vec![to], ..march(unit, shape) })?)?;
            let action =
                Action::Move { to: None, path: vec![moved.base.centre], shape, facing: Some(moved.base.facing) };
            Some(Course { action, unit: moved, blow: None, worth: self.position(moved) })
        })
    }

    fn by_the_book(&self, unit: Piece<'a>, action: &Action) -> Option<Course<'a>> {
        let (moved, action) = match action {
            Action::Move { to: Some(Destination::Point(to)), shape, .. } => {
                let moved = self.field.after_moving(&March { goal: Some(Goal::Point(*to)), ..march(unit, *shape) })?;
                let turned = self
                    .facing_enemy(moved)
                    .filter(|_| moved.shape != Some(COLUMN) && moved.traits.kind != Kind::Cavalry);
                let facing = turned.map(|turned| turned.base.facing);
                (
                    turned.unwrap_or(moved),
                    Action::Move { to: Some((*to).into()), path: Vec::new(), shape: *shape, facing },
                )
            }
            Action::Hold {} => (unit, action.clone()),
            _ => return None,
        };
        Some(Course { action, unit: moved, blow: None, worth: self.position(moved) + BY_THE_BOOK })
    }

    /// Nothing, if a friend is to stand there.
    fn facing_enemy(&self, mut unit: Piece<'a>) -> Option<Piece<'a>> {
        let enemy = self.field.nearest_enemy(self.army, unit.base.centre)?;
        unit.base = unit.base.facing(unit.base.centre.bearing_to(enemy.base.centre));
        let others = self.enemies.iter().map(|enemy| &enemy.base);
        (!self.taken.iter().any(|friend| friend.overlaps(&unit.base))
            && !others.clone().any(|enemy| enemy.touches(&unit.base)))
        .then_some(unit)
    }

    fn position(&self, unit: Piece<'a>) -> f64 {
        self.position_ignoring(unit, None)
    }

    /// What it is worth to stand as a unit does through the enemy's half of the turn.
    fn position_ignoring(&self, unit: Piece<'a>, ignored: Option<&PieceId>) -> f64 {
        let others = || self.enemies.iter().copied().filter(|enemy| Some(&enemy.id) != ignored);
        let free = others().filter(|enemy| !self.field.is_in_melee(*enemy) && !self.charged.contains(&enemy.id));
        let danger: f64 = free.map(|enemy| self.threat(enemy, unit)).sum();
        let promise = others().map(|enemy| self.threat(unit, enemy)).fold(0.0, f64::max);
        let Temper { hope, care } = if self.army == Army::British { BRITISH } else { FRENCH };
        hope * promise - care * danger + self.purpose(unit)
    }

    /// The better of shooting and charging.
    fn threat(&self, unit: Piece<'a>, target: Piece<'a>) -> f64 {
        let field = self.field;
        let shot = if field.can_hit(unit, target) { self.harm(&field.volley(unit, target), target) } else { 0.0 };
        let exchange = |charger| {
            self.harm(&field.blows(charger, target), target)
                - CHARGERS_CAUTION * self.harm(&field.blows(target, charger), charger)
        };
        field.after_charging(unit, target).map_or(shot, |charger| shot.max(exchange(charger)))
    }

    /// A defender keeps to the objective. An attacker presses on, and harder as the cards run out.
    fn purpose(&self, unit: Piece) -> f64 {
        let (params, centre) = (self.field.params, unit.base.centre);
        match params.objective.as_ref().filter(|objective| objective.attacker != self.army) {
            Some(held) => ON_THE_OBJECTIVE * f64::from(held.contains(centre)),
            None => {
                let lateness = f64::from(self.field.battle.turn) / f64::from(params.cards);
                let lengths = self.distance_to_enemy(centre).as_inches() / self.field.params.length.as_inches();
                -lengths * (URGE + LATE_URGE * lateness.powi(3))
            }
        }
    }
}
