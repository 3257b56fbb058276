//! `houter.fire`: whether one unit can fire at another, and with what firepower and modifiers.

use sandtable_api::houter::{Morale, Round, Rounds, Shape};
use sandtable_api::{Length, Modifier, PieceId, Point, Terrain};

use super::unit::Weapon;
use super::{Field, Kind, Presence, Table, Unit};
use sandtable_rules::engine::{applying, modifier};
use sandtable_rules::ground::{Base, Geometry, Ground};

/// Sight reaches through this much woods.
const INTO_WOODS: Length = Length::inches(2);

/// A shot that can be taken.
pub struct Shot {
    pub target: PieceId,
    pub range: Length,
    pub round: Option<Round>,
    pub(super) firepower: u32,
    pub(super) modifiers: Vec<Modifier>,
    pub(super) into_flank: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum NoShot {
    /// Mounted, limbered, or a vehicle.
    Unready,
    NoRounds,
    /// Small arms against the train, or an abandoned vehicle.
    Harmless,
    OutOfRange {
        range: Length,
        longest: Length,
    },
    OutOfArc,
    OutOfSight,
}

/// `houter.fire`: hits for a firepower and a total of 2D6 and modifiers, to the nearest whole number.
pub(super) fn hits(firepower: u32, total: i32) -> u32 {
    (firepower * total.max(0) as u32 + 25) / 50
}

/// `houter.fire`: the close, normal and long ranges in inches. 0 is a band that the weapon lacks.
pub(super) fn ranges(weapon: Weapon, round: Option<Round>) -> [i32; 3] {
    match (weapon, round) {
        (_, Some(Round::Canister)) => [2, 5, 0],
        (_, Some(Round::Shot)) => [0, 14, 32],
        (Weapon::Rifle, None) => [2, 5, 12],
        (_, None) => [1, 3, 7],
    }
}

impl Unit {
    /// `houter.fire`: the figures that fire, or what a gun's round is worth.
    pub(super) fn firepower(&self, round: Option<Round>) -> u32 {
        let crewed = |full: u32| if self.figures < 3 { full / 2 } else { full };
        match self.shape {
            Some(Shape::Line) => self.figures,
            Some(Shape::Skirmish | Shape::Dismounted) => self.figures.div_ceil(2),
            Some(Shape::Column) => self.figures.min(self.stand_size),
            Some(Shape::Unlimbered) => crewed(if round == Some(Round::Canister) { 20 } else { 8 }),
            Some(Shape::Mounted | Shape::Limbered) | None => 0,
        }
    }
}

/// A unit that may fire. `rounds` is what it has if it is a gun, and `wanted` the kind that it was told to use.
pub struct Firer<'a> {
    pub(super) ground: &'a Ground,
    pub(super) field: &'a Field,
    pub(super) unit: &'a Unit,
    pub(super) rounds: Option<Rounds>,
    pub(super) wanted: Option<Round>,
}

impl<'a> Firer<'a> {
    /// One of the viewer's own units as a firer.
    pub fn of(table: &'a Table, unit: &'a Unit, wanted: Option<Round>) -> Firer<'a> {
        let rounds = table.seen.known.rounds.get(&unit.id).copied();
        Self { ground: &table.board.ground, field: &table.seen.field, unit, rounds, wanted }
    }
}

impl Firer<'_> {
    /// Every shot that it could take, nearest first.
    pub fn shots(&self) -> Vec<Shot> {
        self.shots_at(|_| true).collect()
    }

    /// Its shots at some of the enemy, nearest first. Sight is slow to test, so each is aimed only when asked for.
    pub(super) fn shots_at(&self, is_wanted: impl Fn(&Unit) -> bool) -> impl Iterator<Item = Shot> {
        let round = self.rounds.map(|_| Round::Shot);
        let longest = self.unit.weapon.map_or(Length::ZERO, |weapon| Length::inches(ranges(weapon, round)[2]));
        let base = self.unit.base();
        let enemies = self.field.on_table().filter(|other| other.side != self.unit.side && is_wanted(other));
        let near = enemies.map(|enemy| (enemy, enemy.base())).filter(|(_, mark)| base.may_be_within(longest, mark));
        let in_front = near.filter(|(_, mark)| base.may_have_in_front(mark));
        let mut ranked: Vec<(Length, &Unit)> = in_front.map(|(enemy, mark)| (base.distance_to(&mark), enemy)).collect();
        ranked.sort_by_key(|(range, _)| *range);
        ranked.into_iter().filter_map(|(range, enemy)| self.aim_from(range, enemy).ok())
    }

    /// Whether it could fire at all, given a target.
    pub(super) fn is_ready(&self) -> Result<(), NoShot> {
        if self.unit.firepower(None) == 0 {
            return Err(NoShot::Unready);
        }
        self.rounds.map_or(Ok(()), |rounds| self.choose_round(rounds, Length::ZERO).map(drop))
    }

    pub(crate) fn aim(&self, target: &Unit) -> Result<Shot, NoShot> {
        self.aim_from(self.unit.base().distance_to(&target.base()), target)
    }

    fn aim_from(&self, range: Length, target: &Unit) -> Result<Shot, NoShot> {
        let Self { unit, field, ground, .. } = *self;
        let weapon = unit.weapon.filter(|_| unit.firepower(None) > 0).ok_or(NoShot::Unready)?;
        if target.presence != Presence::OnTable || (target.kind == Kind::Train && unit.kind != Kind::Gun) {
            return Err(NoShot::Harmless);
        }
        let (base, mark) = (unit.base(), target.base());
        let round = self.rounds.map(|rounds| self.choose_round(rounds, range)).transpose()?;
        let [close, normal, long] = ranges(weapon, round).map(Length::inches);
        let band = match range {
            _ if range <= close && close > Length::ZERO => modifier("close_range", 2),
            _ if range <= normal => modifier("normal_range", 0),
            _ if range <= long => modifier("long_range", -3),
            _ => return Err(NoShot::OutOfRange { range, longest: long.max(normal) }),
        };
        let mut points = base.aiming_points(&mark).peekable();
        points.peek().ok_or(NoShot::OutOfArc)?;
        if !points.any(|point| self.can_see(point, |id, _| *id == target.id)) {
            return Err(NoShot::OutOfSight);
        }

        let into_flank = if target.kind == Kind::Train { self.rakes(target) } else { !mark.has_in_front(unit.centre) };
        let in_cover = field.is_in_cover(ground, target, Some(unit.centre));
        let is_massed =
            matches!(target.shape, Some(Shape::Column | Shape::Mounted | Shape::Limbered)) || target.kind.is_wagon();
        let is_dispersed =
            matches!(target.shape, Some(Shape::Skirmish | Shape::Unlimbered)) || target.kind == Kind::Mules;
        let is_train = target.kind == Kind::Train;
        let situation = [
            (into_flank, "flank", 3),
            (is_massed, "massed_target", 1),
            (in_cover, "cover", -2),
            (!in_cover && ground.at(target.centre).has(Terrain::Broken), "broken_ground", -1),
            (is_dispersed, "dispersed_target", -2),
            (unit.morale == Morale::Shaken, "shaken", -2),
            // `houter.train-target`
            (is_train, "train", 3),
            (is_train, "train_speed", -(field.train.speed as i32 / 5)),
        ];
        let modifiers = [band].into_iter().filter(|band| band.value != 0).chain(applying(situation)).collect();
        Ok(Shot { target: target.id.clone(), range, round, firepower: unit.firepower(round), modifiers, into_flank })
    }

    /// `houter.ammunition`: unless told otherwise, canister when it will reach and shot when it will not.
    fn choose_round(&self, rounds: Rounds, range: Length) -> Result<Round, NoShot> {
        let reaches = range <= Length::inches(ranges(Weapon::LightGun, Some(Round::Canister))[1]);
        let preferred = if reaches { [Round::Canister, Round::Shot] } else { [Round::Shot, Round::Canister] };
        let in_hand = |round: &Round| if *round == Round::Shot { rounds.shot > 0 } else { rounds.canister > 0 };
        preferred
            .into_iter()
            .filter(in_hand)
            .find(|round| self.wanted.is_none_or(|wanted| wanted == *round))
            .ok_or(NoShot::NoRounds)
    }

    /// `ignored` are the pieces that do not count as being in the way.
    pub(super) fn can_see(&self, point: Point, ignored: impl Fn(&PieceId, &Base) -> bool) -> bool {
        let eye = self.unit.base().front();
        let is_over_open_ground = || {
            let line = self.ground.crossing(eye, point);
            !line.passes_through(Terrain::Hill)
                && !line.passes_through(Terrain::Building)
                && line.depth_of(Terrain::Woods) <= INTO_WOODS
        };
        self.field.solids().all(|(id, base)| !base.blocks(eye, point) || *id == self.unit.id || ignored(id, &base))
            && is_over_open_ground()
    }

    /// `houter.train-target`: on the rails, in line with the train, with straight track all the way between.
    fn rakes(&self, train: &Unit) -> bool {
        let (_, aside) = train.centre.locate(train.facing, self.unit.centre);
        let on_rails =
            self.ground.stretches(self.unit.centre, train.centre).iter().all(|(_, kinds)| kinds.has(Terrain::Track));
        on_rails && aside.abs() <= train.base().width / 2
    }
}
