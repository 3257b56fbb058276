//! What a seat's orders would do: paths, and the odds of the fights, volleys and shells that they lead to.

use sandtable_api::{Odds, Point, Preview};

use super::artillery::{self, Toss};
use super::check::Plan;
use super::field::{Field, Figure};
use super::fire::{self, AMERICAN_HIT, GATLING_DICE, MACHINE_GUN_DICE, SPANISH_PIN, Volley};
use super::forces::{Army, BATTERY, FigureNo, Kind};
use super::state::Phase;
use super::{Table, deploy, melee, movement, rule};
use sandtable_rules::ground::outline::ring;

/// Three dice all differ in 6 × 5 × 4 of their 216 throws.
const CHANCE_OF_A_MATCH: f64 = 1.0 - 120.0 / 216.0;

pub(super) fn preview(table: &Table, plan: &Plan) -> Preview {
    let field = table.seen.on(&table.board);
    let planned = |figure: FigureNo, path| {
        let profile = &field.forces()[figure];
        profile.start.planned(&profile.id, path)
    };
    let mut preview = Preview::default();
    for (figure, spot) in deploy::arrange(&table.board, field.state, &plan.deployments) {
        preview.moves.extend(field.figure(figure).map(|from| planned(figure, vec![from.base.centre, spot])));
    }

    let mut after = table.seen.clone();
    for (figure, walk) in movement::carry_out(&table.board, &mut after, &plan.marches) {
        preview.moves.push(planned(figure, walk.path));
    }
    preview.odds.extend(plan.marches.iter().filter_map(|march| first_fight(after.on(&table.board), march.figure)));

    let groups = field.state.phase.firer().into_iter().flat_map(|side| fire::groups(field, side));
    let is_own = |figure: &Figure| table.commands(&field.forces()[figure.no].id);
    for group in groups.filter(|group| group.iter().any(is_own)) {
        // A unit's nearest enemy is reckoned from all of it, even when the seat has only half.
        for mut each in fire::volleys(field, &group, &plan.aims) {
            each.firers.retain(is_own);
            if !each.firers.is_empty() {
                preview.odds.extend(volley(field, &each));
            }
        }
    }
    if field.state.phase == Phase::Deploy && table.side == Some(Army::American) {
        preview.areas.push(field.setup.starting_ground.american_strip(field.ground));
    }
    if field.state.phase == Phase::Artillery {
        let marks = plan.marks.clone().unwrap_or_else(|| artillery::likely_marks(field));
        preview.areas.extend(marks.iter().map(|mark| ring("Burst, if on target", *mark, artillery::BURST)));
        preview.odds.extend(marks.into_iter().flat_map(|mark| shell(field, mark)));
    }
    preview
}

fn first_fight(field: Field, figure: FigureNo) -> Option<Odds> {
    let attacker = field.figure(figure)?;
    let defender = melee::opponent(field, &attacker)?;
    let (own, enemy) = (&field.forces()[attacker.no], &field.forces()[defender.no]);
    Some(Odds {
        piece: own.id.clone(),
        target: Some(enemy.id.clone()),
        rule: rule::MELEE.into(),
        text: format!("{} beats {} hand to hand.", own.name, enemy.name),
        modifiers: melee::modifiers(&attacker),
        chance: Some(melee::chance_of_winning(&attacker, &defender)),
        expected: None,
    })
}

fn volley(field: Field, volley: &Volley) -> Vec<Odds> {
    let (forces, first) = (field.forces(), &volley.firers[0]);
    let (profile, rifles) = (&forces[first.no], volley.firers.len() as u32);
    let (dice, needs) = match first.kind {
        Kind::Soldier(_) if first.side == Army::Spanish => (rifles, SPANISH_PIN),
        Kind::Soldier(_) => (rifles, AMERICAN_HIT),
        Kind::MachineGun => (MACHINE_GUN_DICE, AMERICAN_HIT),
        Kind::Gatling => (GATLING_DICE, AMERICAN_HIT),
    };
    let miss = f64::from(needs - 1) / 6.0;
    let firer = if first.kind.is_gun() { profile.name.clone() } else { format!("the {}", forces[first.unit].name) };
    let odds = |text, chance| Odds {
        piece: profile.id.clone(),
        rule: fire::rule_for(first).into(),
        text,
        chance: Some(chance),
        ..Odds::default()
    };
    let all_miss: f64 = (0..dice).map(|_| miss).product();
    let hits = Odds {
        target: field
            .unit(volley.target)
            .min_by_key(|each| each.distance_to_nearest(&volley.firers))
            .map(|each| forces[each.no].id.clone()),
        expected: Some(f64::from(dice) * (1.0 - miss)),
        ..odds(format!("Hits by {firer} on the {}.", forces[volley.target].name), 1.0 - all_miss)
    };
    let dry =
        (first.kind == Kind::MachineGun).then(|| odds(format!("{firer} runs out of ammunition."), CHANCE_OF_A_MATCH));
    [hits].into_iter().chain(dry).collect()
}

/// The figures of each side that a ball would catch, over every way in which it can scatter.
fn shell(field: Field, mark: Point) -> [Odds; 2] {
    let mut landings = Toss::at(field, mark).landings();
    landings.retain(|(at, _)| field.ground.contains(*at));
    [(Army::American, "Americans"), (Army::Spanish, "Spaniards")].map(|(side, who)| {
        let figures: Vec<Figure> = field.army(side).collect();
        let (mut chance, mut expected) = (0.0, 0.0);
        for (at, share) in &landings {
            let caught = figures.iter().filter(|figure| artillery::is_caught(figure, *at)).count();
            chance += if caught > 0 { *share } else { 0.0 };
            expected += share * caught as f64;
        }
        Odds {
            piece: BATTERY.into(),
            rule: rule::ARTILLERY.into(),
            text: format!("{who} caught by the shell aimed {}.", field.ground.whereabouts(mark)),
            chance: Some(f64::min(chance, 1.0)),
            expected: Some(expected),
            ..Odds::default()
        }
    })
}
