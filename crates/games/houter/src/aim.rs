//! `houter.fire`: whether one unit can fire at another, and with what firepower and modifiers.

use crate::unit_types::Density;
use crate::*;

/// A shot that can be taken.
pub(crate) struct Shot {
    pub(crate) target: PieceId,
    pub(crate) range: Length,
    pub(crate) round: Option<Round>,
    pub(crate) firepower: u32,
    pub(crate) modifiers: Vec<Modifier>,
    pub(crate) into_flank: bool,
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
pub(crate) fn hits(firepower: u32, total: i32) -> u32 {
    (firepower * total.max(0) as u32 + 25) / 50
}

impl Shot {
    pub(crate) fn throw(&self) -> Throw {
        Throw::d6(rule::FIRE, 2).modified(self.modifiers.clone())
    }

    pub(crate) fn expected_hits(&self) -> f64 {
        self.throw().mean(|thrown| hits(self.firepower, thrown.total).into())
    }

    pub(crate) fn chance_of_a_hit(&self) -> f64 {
        self.throw().chance(|thrown| hits(self.firepower, thrown.total) > 0)
    }
}

/// A unit that may fire. `rounds` is what it has if it is a gun, and `wanted` the kind that it was told to use.
pub(crate) struct Firer<'a> {
    pub(crate) board: &'a Board,
    pub(crate) field: &'a Field,
    pub(crate) unit: &'a Unit,
    pub(crate) rounds: Option<Rounds>,
    pub(crate) wanted: Option<Round>,
}

impl<'a> Firer<'a> {
    /// One of the viewer's own units as a firer.
    pub(crate) fn of(table: &'a Table, unit: &'a Unit, wanted: Option<Round>) -> Firer<'a> {
        let rounds = table.seen.known.rounds.get(&unit.id).copied();
        Self { board: &table.board, field: &table.seen.field, unit, rounds, wanted }
    }

    /// Every shot that it could take, nearest first.
    pub(crate) fn shots(&self) -> Vec<Shot> {
        self.shots_at(|_| true).collect()
    }

    /// Its shots at some of the enemy, nearest first. Sight is slow to test, so each is aimed only when asked for.
    pub(crate) fn shots_at(&self, is_wanted: impl Fn(&Unit) -> bool) -> impl Iterator<Item = Shot> {
        let round = self.rounds.map(|_| Round::Shot);
        let longest = self.unit.weapon.map_or(Length::ZERO, |weapon| ranges(weapon, round)[2]);
        let base = self.unit.base();
        let enemies = self.field.enemies_of(self.unit.side).filter(|enemy| is_wanted(enemy));
        let near = enemies.map(|enemy| (enemy, enemy.base())).filter(|(_, mark)| base.may_be_within(longest, mark));
        let in_front = near.filter(|(_, mark)| base.may_have_in_front(mark));
        let mut ranked: Vec<(Length, &Unit)> = in_front.map(|(enemy, mark)| (base.distance_to(&mark), enemy)).collect();
        ranked.sort_by_key(|(range, _)| *range);
        ranked.into_iter().filter_map(|(range, enemy)| self.aim_from(range, enemy).ok())
    }

    /// Whether it could fire at all, given a target.
    pub(crate) fn is_ready(&self) -> Result<(), NoShot> {
        if self.unit.firepower(None) == 0 {
            return Err(NoShot::Unready);
        }
        self.rounds.map_or(Ok(()), |rounds| self.choose_round(rounds, Length::ZERO).map(drop))
    }

    pub(crate) fn aim(&self, target: &Unit) -> Result<Shot, NoShot> {
        self.aim_from(self.unit.gap_to(target), target)
    }

    fn aim_from(&self, range: Length, target: &Unit) -> Result<Shot, NoShot> {
        let Self { unit, field, board: Board { ground, .. }, .. } = *self;
        let weapon = unit.weapon.filter(|_| unit.firepower(None) > 0).ok_or(NoShot::Unready)?;
        if target.presence != Presence::OnTable || (target.kind == Kind::Train && unit.kind != Kind::Gun) {
            return Err(NoShot::Harmless);
        }
        let (base, mark) = (unit.base(), target.base());
        let round = self.rounds.map(|rounds| self.choose_round(rounds, range)).transpose()?;
        let [close, normal, long] = ranges(weapon, round);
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
        let density = &target.drill(target.shape).density;
        let is_train = target.kind == Kind::Train;
        let situation = [
            (into_flank, "flank", 3),
            (*density == Density::Massed, "massed_target", 1),
            (in_cover, "cover", -2),
            (!in_cover && ground.at(target.centre).has(Terrain::Broken), "broken_ground", -1),
            (*density == Density::Dispersed, "dispersed_target", -2),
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
        let reaches = range <= ranges(Arms::LightGun, Some(Round::Canister))[1];
        let preferred = if reaches { [Round::Canister, Round::Shot] } else { [Round::Shot, Round::Canister] };
        let in_hand = |round: &Round| if *round == Round::Shot { rounds.shot > 0 } else { rounds.canister > 0 };
        let is_wanted = |round: &Round| self.wanted.is_none_or(|wanted| wanted == *round);
        preferred.into_iter().filter(in_hand).find(is_wanted).ok_or(NoShot::NoRounds)
    }

    /// `ignored` are the pieces that do not count as being in the way.
    pub(crate) fn can_see(&self, point: Point, ignored: impl Fn(&PieceId, &Base) -> bool) -> bool {
        let eye = self.unit.base().front();
        self.field.solids().all(|(id, base)| !base.blocks(eye, point) || *id == self.unit.id || ignored(id, &base))
            && is_open_between(self.board, eye, point)
    }

    /// `houter.train-target`: on the rails, in line with the train, with straight track all the way between.
    fn rakes(&self, train: &Unit) -> bool {
        let (_, aside) = train.centre.locate(train.facing, self.unit.centre);
        let between = self.board.ground.stretches(self.unit.centre, train.centre);
        between.iter().all(|(_, kinds)| kinds.has(Terrain::Track)) && aside.abs() <= train.base().width / 2
    }
}

/// Whether the terrain lets one point be seen from another.
pub(crate) fn is_open_between(board: &Board, eye: Point, point: Point) -> bool {
    let line = board.ground.crossing(eye, point);
    !line.passes_through(Terrain::Hill)
        && !line.passes_through(Terrain::Building)
        && line.depth_of(Terrain::Woods) <= board.setup.params.into_woods
}
