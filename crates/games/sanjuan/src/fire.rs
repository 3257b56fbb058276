//! Rifles and guns: who fires at which unit, what the dice mean, and the odds of them.

use std::collections::BTreeMap;

use sandtable_rules::engine::Thrown;

use crate::casualties::Hits;
use crate::field::distance_to_nearest;
use crate::sight::LinesOfFire;
use crate::*;

/// A figure with no aim fires at the nearest unit that it can see.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    At(UnitNo),
    Hold,
}

pub(crate) type Aims = BTreeMap<PieceNo, Aim>;

/// The soldiers of one unit who fire at one target, or a single gun.
pub(crate) struct Volley<'a> {
    /// Never empty.
    pub(crate) firers: Vec<Piece<'a>>,
    pub(crate) target: UnitNo,
}

pub(crate) fn can_fire(figure: Piece) -> bool {
    !(figure.condition.pinned || figure.condition.moved || figure.condition.out_of_ammo)
}

/// Units fire one after another, in the order of the scenario, and casualties fall at once.
pub(crate) fn fire(board: &Board, battle: &mut Battle, side: Army, aims: &Aims, cx: &mut Context) {
    let before = battle.clone();
    for group in groups(before.on(board), side) {
        for volley in volleys(battle.on(board), &group, aims) {
            let hits = volley.roll(board, battle, cx);
            casualties::inflict(board, battle, &volley, hits, cx);
        }
    }
}

/// Those who can fire: each unit's soldiers together, and each gun alone.
pub(crate) fn groups(field: Field<'_>, side: Army) -> Vec<Vec<Piece<'_>>> {
    let groups_in = |unit| {
        let able: Vec<Piece> = field.members(unit).filter(|&figure| can_fire(figure)).collect();
        able.chunk_by(|figure, _| !figure.is_gun()).map(<[Piece]>::to_vec).collect::<Vec<_>>()
    };
    field.unit_numbers(side).flat_map(groups_in).collect()
}

/// Splits a group by target. A figure whose target has fallen to earlier fire takes the nearest instead.
pub(crate) fn volleys<'a>(field: Field, group: &[Piece<'a>], aims: &Aims) -> Vec<Volley<'a>> {
    let (lines, nearest) = (LinesOfFire::new(field), field.enemies_by_distance(group));
    let mut by_target: BTreeMap<UnitNo, Vec<Piece>> = BTreeMap::new();
    for &firer in group {
        let chosen = match aims.get(&firer.no) {
            Some(Aim::Hold) => continue,
            Some(Aim::At(unit)) => Some(unit),
            None => None,
        };
        if let Some(&target) = chosen.into_iter().chain(&nearest).find(|unit| lines.sees(firer, **unit)) {
            by_target.entry(target).or_default().push(firer);
        }
    }
    by_target.into_iter().map(|(target, firers)| Volley { firers, target }).collect()
}

impl Volley<'_> {
    fn pool(&self) -> DicePool {
        self.firers[0].weapon().pool(self.firers.len() as u32, [])
    }

    fn roll(&self, board: &Board, battle: &mut Battle, cx: &mut Context) -> Hits {
        let (first, pool) = (self.firers[0], self.pool());
        let deed = format!("fires at the {}", battle.on(board).unit(self.target).name);
        let shots = self.firers.iter().map(|firer| firer.does("roll", pool.rule, &deed));
        match (first.traits.kind, first.side) {
            (Kind::Soldier, Army::Spanish) => spanish_rifles(&pool, board.setup.params.spanish_kill, shots, cx),
            (Kind::Soldier, Army::American) => {
                let throw = || Throw::d6(pool.rule, 1).needing(pool.needs);
                let is_hit = |shot| cx.test(throw(), shot, ["hit", "A hit."], ["miss", "A miss."]);
                halved(shots.map(is_hit).map(usize::from).sum())
            }
            // `sanjuan.machine-gun` and `sanjuan.gatling`
            (kind, _) => halved(cx.roll(burst(&pool), first.does("roll", pool.rule, &deed), |thrown| {
                let hits = thrown.dice.iter().filter(|&&die| die as i32 >= pool.needs).count();
                let text = if hits == 0 { "No hits.".into() } else { counted(hits as u32, "hit") + "." };
                if kind == Kind::MachineGun && runs_dry(thrown) {
                    battle.pieces[first.no].condition.out_of_ammo = true;
                    Reading::new(hits, "out_of_ammo", text + " Two dice match, so it is out of ammunition for good.")
                } else {
                    Reading::new(hits, "fired", text)
                }
            })),
        }
    }

    /// Of its hits, and of a machine gun running dry.
    pub(crate) fn odds(&self, field: Field) -> impl Iterator<Item = Odds> + use<> {
        let (first, pool) = (self.firers[0], self.pool());
        let firer =
            if first.is_gun() { first.name.clone() } else { format!("the {}", field.unit(first.traits.unit).name) };
        let nearest = field.members(self.target).min_by_key(|&each| distance_to_nearest(each, &self.firers));
        let text = format!("Hits by {firer} on the {}.", field.unit(self.target).name);
        let dry = (first.traits.kind == Kind::MachineGun).then(|| Odds {
            chance: Some(burst(&pool).chance(runs_dry)),
            expected: None,
            ..pool.odds(&first.id, None, format!("{firer} runs out of ammunition."))
        });
        [pool.odds(&first.id, nearest.map(|each| &each.profile.id), text)].into_iter().chain(dry)
    }
}

/// `sanjuan.spanish-fire`
fn spanish_rifles(pool: &DicePool, kill: i32, shots: impl Iterator<Item = Event>, cx: &mut Context) -> Hits {
    let mut hits = Hits { kills: 0, pins: 0 };
    for shot in shots {
        let (kills, pins) = cx.roll(Throw::d6(pool.rule, 1), shot, |thrown| match thrown.total {
            die if die >= kill => Reading::new((1, 0), "kill", "A kill."),
            die if die >= pool.needs => Reading::new((0, 1), "pin", "A pin."),
            _ => Reading::new((0, 0), "miss", "A miss."),
        });
        hits = Hits { kills: hits.kills + kills, pins: hits.pins + pins };
    }
    hits
}

/// `sanjuan.american-fire`
fn halved(hits: usize) -> Hits {
    Hits { pins: hits.div_ceil(2), kills: hits / 2 }
}

/// A gun throws all its dice together.
fn burst(pool: &DicePool) -> Throw {
    Throw::d6(pool.rule, pool.dice).read_singly()
}

/// `sanjuan.machine-gun`: any two dice match.
fn runs_dry(thrown: &Thrown) -> bool {
    thrown.dice.iter().enumerate().any(|(index, die)| thrown.dice[..index].contains(die))
}
