//! `belmont.musket`, `belmont.canister`, `belmont.shot` and `belmont.modifiers`: who can shoot at whom, and with what.

use sandtable_rules::engine::Side as _;
use std::collections::BTreeMap;

use sandtable_api::belmont::Shape;
use sandtable_api::{Length, Modifier, Point};

use super::attack::{Attack, dice_for};
use super::field::{Field, Piece};
use super::plan::Aim;
use super::rule;
use super::units::Kind;
use sandtable_rules::engine::modifier;

const MUSKET_RANGE: i32 = 2;
pub(super) const CANISTER_RANGE: i32 = 3;
const SHOT_RANGE: i32 = 6;

/// Why one unit cannot shoot at another.
pub(super) enum Hindrance {
    TargetInMelee,
    OutOfRange,
    OutOfArc,
    OutOfSight,
    Masked { by: usize },
}

impl Piece<'_> {
    /// Columns, cavalry and generals do not shoot.
    pub(super) fn can_shoot(&self) -> bool {
        self.kind == Kind::Gun || (self.kind == Kind::Infantry && self.shape != Some(Shape::Column))
    }

    /// The rule that says how far it shoots.
    pub(super) fn range_rule(&self) -> &'static str {
        if self.kind == Kind::Gun { rule::SHOT } else { rule::MUSKET }
    }
}

impl<'a> Field<'a> {
    pub fn range(self, firer: Piece) -> Length {
        self.lengths(if firer.kind == Kind::Gun { SHOT_RANGE } else { MUSKET_RANGE })
    }

    pub(super) fn hindrance(self, firer: Piece<'a>, target: Piece<'a>) -> Option<Hindrance> {
        if !firer.base.is_within(self.range(firer), &target.base) {
            return Some(Hindrance::OutOfRange);
        }
        if self.is_locked(target) {
            return Some(Hindrance::TargetInMelee);
        }
        let mut first = None;
        for point in firer.base.aiming_points(&target.base) {
            first = first.or(Some(self.in_line_of_fire(firer, target, point)?));
        }
        first.or(Some(Hindrance::OutOfArc))
    }

    fn in_line_of_fire(self, firer: Piece, target: Piece, point: Point) -> Option<Hindrance> {
        let muzzle = firer.base.front();
        let mut others = self.units().filter(|other| ![firer.number, target.number].contains(&other.number));
        let masked = others.find(|other| other.base.blocks(muzzle, point));
        (masked.map(|other| Hindrance::Masked { by: other.number }))
            .or_else(|| (!self.can_see(muzzle, point)).then_some(Hindrance::OutOfSight))
    }

    /// The enemies that a unit could shoot at now, nearest first.
    pub fn targets(self, firer: Piece<'a>) -> Vec<Piece<'a>> {
        if !firer.can_shoot() || self.is_locked(firer) {
            return Vec::new();
        }
        let enemies = self.units_of(firer.army.enemy());
        let mut targets: Vec<Piece> = enemies.filter(|enemy| self.hindrance(firer, *enemy).is_none()).collect();
        targets.sort_by_key(|target| firer.base.distance_to(&target.base));
        targets
    }

    /// A gun fires canister whenever it can, since that is always the better round.
    pub fn volley(self, firer: Piece, target: Piece) -> Attack {
        let (rule, dice, needs, bonus) = match firer.kind {
            Kind::Gun if firer.base.is_within(self.lengths(CANISTER_RANGE), &target.base) => {
                (rule::CANISTER, 3, 5, Some("canister"))
            }
            Kind::Gun => (rule::SHOT, 2, 4, None),
            _ => (rule::MUSKET, dice_for(firer.figures, 2), 5, firer.rifles.then_some("rifles")),
        };
        let modifiers = bonus.map(|why| modifier(why, 1)).into_iter().chain(self.difficulty(firer, target)).collect();
        Attack { rule, attacker: firer.number, target: target.number, dice, needs, modifiers }
    }

    /// `belmont.modifiers`: the −1 counts once. A breastwork covers whichever of the two is nearer to it.
    fn difficulty(self, firer: Piece, target: Piece) -> Option<Modifier> {
        let walls = self.breastwork_between(target, firer).zip(self.breastwork_between(firer, target));
        let why =
            if self.is_sheltered(target) || walls.is_some_and(|(from_target, from_firer)| from_target <= from_firer) {
                "cover"
            } else if target.shape == Some(Shape::Skirmish) {
                "skirmishers"
            } else if target.kind == Kind::Cavalry {
                "cavalry"
            } else {
                return None;
            };
        Some(modifier(why, -1))
    }

    /// The shooting of the side whose half of the turn it is.
    pub(super) fn volleys(self, aims: &BTreeMap<usize, Aim>) -> Vec<Attack> {
        let volley = |firer: Piece<'a>| {
            let target = match aims.get(&firer.number) {
                Some(Aim::At(target)) => self.piece(*target),
                Some(Aim::HoldFire) => return None,
                None => *self.targets(firer).first()?,
            };
            Some(self.volley(firer, target))
        };
        self.units_of(self.battle.active).filter_map(volley).collect()
    }
}
