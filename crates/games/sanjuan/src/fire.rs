//! Rifles and guns: who fires at which unit, and what the dice mean.

use std::collections::BTreeMap;

use super::casualties::{self, Results};
use super::event::Event;
use super::field::{Field, Figure};
use super::forces::{Army, FigureNo, Kind, UnitNo};
use super::sight::Sight;
use super::state::State;
use super::{Board, Context, rule};
use sandtable_rules::engine::{Reading, Throw};
use sandtable_rules::prose::{capitalised, counted};

pub(super) const SPANISH_PIN: u32 = 5;
const SPANISH_KILL: u32 = 6;
pub(super) const AMERICAN_HIT: u32 = 6;
pub(super) const MACHINE_GUN_DICE: u32 = 3;
pub(super) const GATLING_DICE: u32 = 4;

/// A figure with no aim fires at the nearest unit that it can see.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    At(UnitNo),
    Hold,
}

pub(super) type Aims = BTreeMap<FigureNo, Aim>;

/// The soldiers of one unit who fire at one target, or a single gun.
pub(super) struct Volley {
    /// Never empty.
    pub(super) firers: Vec<Figure>,
    pub(super) target: UnitNo,
}

pub(super) fn can_fire(field: Field, figure: &Figure) -> bool {
    let condition = field.state[figure.no];
    !(condition.pinned || condition.moved || condition.out_of_ammo)
}

/// The rule under which a figure rolls to hit.
pub(super) fn rule_for(figure: &Figure) -> &'static str {
    match (figure.kind, figure.side) {
        (Kind::Soldier(_), Army::Spanish) => rule::SPANISH_FIRE,
        (Kind::Soldier(_), Army::American) => rule::AMERICAN_FIRE,
        (Kind::MachineGun, _) => rule::MACHINE_GUN,
        (Kind::Gatling, _) => rule::GATLING,
    }
}

/// Units fire one after another, in the order of the scenario, and casualties fall at once.
pub(super) fn fire(board: &Board, state: &mut State, side: Army, aims: &Aims, cx: &mut Context) {
    for group in groups(state.on(board), side) {
        for volley in volleys(state.on(board), &group, aims) {
            let results = match volley.firers[0].kind {
                Kind::Soldier(_) if side == Army::Spanish => spanish_rifles(&volley, cx),
                Kind::Soldier(_) => halve(american_rifles(&volley, cx)),
                Kind::MachineGun => halve(machine_gun(state, &volley, cx)),
                Kind::Gatling => halve(gatling(&volley, cx)),
            };
            casualties::inflict(board, state, &volley, results, cx);
        }
    }
}

/// Those who can fire: each unit's soldiers together, and each gun alone.
pub(super) fn groups(field: Field, side: Army) -> Vec<Vec<Figure>> {
    let groups_in = |unit| {
        let able: Vec<Figure> = field.unit(unit).filter(|figure| can_fire(field, figure)).collect();
        able.chunk_by(|figure, _| !figure.kind.is_gun()).map(<[Figure]>::to_vec).collect::<Vec<_>>()
    };
    field.forces().units_of(side).flat_map(groups_in).collect()
}

/// Splits a group by target. A figure whose target has fallen to earlier fire takes the nearest instead.
pub(super) fn volleys(field: Field, group: &[Figure], aims: &Aims) -> Vec<Volley> {
    let (sight, nearest) = (Sight::new(field), field.enemies_by_distance(group));
    let mut by_target: BTreeMap<UnitNo, Vec<Figure>> = BTreeMap::new();
    for &firer in group {
        let chosen = match aims.get(&firer.no) {
            Some(Aim::Hold) => continue,
            Some(Aim::At(unit)) => Some(unit),
            None => None,
        };
        if let Some(&target) = chosen.into_iter().chain(&nearest).find(|unit| sight.sees(firer, **unit)) {
            by_target.entry(target).or_default().push(firer);
        }
    }
    by_target.into_iter().map(|(target, firers)| Volley { firers, target }).collect()
}

/// `sanjuan.spanish-fire`
fn spanish_rifles(volley: &Volley, cx: &mut Context) -> Results {
    let mut results = Results::default();
    for firer in &volley.firers {
        let shot = Event::Shoots { firer: firer.no, target: volley.target };
        results += cx.roll(Throw::d6(rule::SPANISH_FIRE, 1), shot, |thrown| match thrown.dice[0] {
            SPANISH_KILL => Reading::new(Results { kills: 1, pins: 0 }, "kill", "A kill."),
            SPANISH_PIN => Reading::new(Results { kills: 0, pins: 1 }, "pin", "A pin."),
            _ => Reading::new(Results::default(), "miss", "A miss."),
        });
    }
    results
}

/// `sanjuan.american-fire`
fn american_rifles(volley: &Volley, cx: &mut Context) -> usize {
    let hits = |firer: &&Figure| {
        let throw = Throw::d6(rule::AMERICAN_FIRE, 1).needing(AMERICAN_HIT as i32);
        cx.test(throw, Event::Shoots { firer: firer.no, target: volley.target }, ["hit", "A hit."], ["miss", "A miss."])
    };
    volley.firers.iter().filter(hits).count()
}

/// `sanjuan.american-fire`
fn halve(hits: usize) -> Results {
    Results { pins: hits.div_ceil(2), kills: hits / 2 }
}

/// `sanjuan.machine-gun`
fn machine_gun(state: &mut State, volley: &Volley, cx: &mut Context) -> usize {
    let gun = volley.firers[0].no;
    let throw = Throw::d6(rule::MACHINE_GUN, MACHINE_GUN_DICE).read_singly();
    cx.roll(throw, Event::Shoots { firer: gun, target: volley.target }, |thrown| {
        let (dice, (hits, text)) = (&thrown.dice, sixes(&thrown.dice));
        if dice.iter().enumerate().any(|(index, die)| dice[..index].contains(die)) {
            state[gun].out_of_ammo = true;
            Reading::new(hits, "out_of_ammo", format!("{text} Two dice match, so it is out of ammunition for good."))
        } else {
            Reading::new(hits, "fired", text)
        }
    })
}

/// `sanjuan.gatling`
fn gatling(volley: &Volley, cx: &mut Context) -> usize {
    let burst = Event::Shoots { firer: volley.firers[0].no, target: volley.target };
    cx.roll(Throw::d6(rule::GATLING, GATLING_DICE).read_singly(), burst, |thrown| {
        let (hits, text) = sixes(&thrown.dice);
        Reading::new(hits, "fired", text)
    })
}

/// A gun's hits, and a sentence that gives them.
fn sixes(dice: &[u32]) -> (usize, String) {
    let hits = dice.iter().filter(|die| **die == AMERICAN_HIT).count();
    let text = if hits == 0 { "no hits".into() } else { counted(hits as u32, "hit") };
    (hits, format!("{}.", capitalised(&text)))
}
