//! What each of a seat's ships may do now.

use sandtable_api::santiago::{Action, Fire, Move, Zone};
use sandtable_api::{Choice, Choices, Order, Pick, Point, Takes};

use super::passage::UNIT;
use super::plot::Plot;
use super::sea::{Sea, Vessel};
use super::side_view::{TOP_OF_BOW, middle_of};
use super::state::Phase;
use super::{Santiago, helm, rule};
use sandtable_rules::engine::Table;
use sandtable_rules::prose::capitalised;

const AIMING_MARKS: [(&str, &str); 5] = [
    ("hull", "The hull, to slow it"),
    ("waterline", "The waterline, to sink it"),
    ("funnel", "A funnel, to slow it"),
    ("bridge", "The bridge, to fix its course"),
    ("turret", "A turret, to spoil its fire"),
];

pub(super) fn choices(table: &Table<Santiago>) -> Choices {
    let mut choices = Choices::default();
    let mut plot = Plot::new(table);
    let is_moving = table.seen.phase() == Phase::Move;
    for vessel in Sea::of(table).under_way(table.seen.battle.side) {
        if vessel.is_in_action() && table.commands(&vessel.model.id) {
            let menu = if is_moving { sailing(plot.sea(), vessel) } else { firing(table, vessel) };
            choices.pieces.insert(vessel.model.id.clone(), menu);
        }
        if is_moving {
            plot.advance(vessel.number, &plot.unordered(vessel.number));
        }
    }
    choices
}

fn order(vessel: Vessel, action: Action) -> Order {
    Order::new(&vessel.model.id, &action)
}

fn sailing(sea: Sea, vessel: Vessel) -> Vec<Choice> {
    let mut menu = Vec::new();
    if vessel.ship.bridge_moves == 0 {
        let speeds = vessel.speeds();
        let (min, max) = (*speeds.start() as i32, *speeds.end() as i32);
        let usual = helm::unordered(sea, vessel);
        if usual.turn == 0 {
            let example = order(vessel, Action::Move(Move { speed: Some(usual.speed), ..Move::default() }));
            let steer = Choice::new(rule::MOVE, "Set speed and course", example)
                .field("speed", format!("Units of {UNIT} to steam"), Takes::Number { min, max })
                .field("to", "The point to steer for", Takes::Point { reach: Some(UNIT * max) })
                .field("facing", "The course to come round to", Takes::Facing);
            menu.push(steer);
        }
        let ready_made = helm::manoeuvres(vessel).into_iter().filter(|each| {
            let is_worth_listing = each.turn == 0 || each.speed == usual.speed;
            is_worth_listing && each.lay(sea, vessel).is_safe()
        });
        menu.extend(ready_made.map(|each| {
            Choice::new(rule::MOVE, capitalised(&each.words()), order(vessel, Action::Move(each.order())))
        }));
    }
    menu.push(Choice::new(rule::MOVE, "Hold course and speed", order(vessel, Action::Hold {})));
    menu.push(Choice::new(rule::SCUTTLE, "Scuttle the ship", order(vessel, Action::Scuttle {})));
    menu
}

fn firing(table: &Table<Santiago>, firer: Vessel) -> Vec<Choice> {
    let hold = Choice::new(rule::FIRE, "Hold fire", order(firer, Action::Hold {}));
    let (targets, most) = (Sea::of(table).targets(firer), firer.most_shots(table));
    let Some(nearest) = targets.first().filter(|_| most > 0) else {
        return vec![hold];
    };
    let pick = |&target: &Vessel| {
        Pick::new(target.model.id.as_str(), format!("{}, at {}", target.name(), firer.range_to(target)))
    };
    let fire = |text, aim| {
        let example = Action::Fire(Fire { target: Some(nearest.model.id.clone()), aim, ..Fire::default() });
        Choice::new(rule::FIRE, text, order(firer, example)).one_of(
            "target",
            "The ship to fire at",
            targets.iter().map(pick),
        )
    };
    let at_a_part = fire("Fire at a part of a ship", Vec::new())
        .one_of("at", "The part to aim at", AIMING_MARKS.map(|(zone, text)| Pick::new(zone, text)))
        .field("shots", "Pellets to fire", Takes::Number { min: 1, max: most as i32 });
    let points = Takes::Points { fewest: 1, most, min: Point::default(), max: TOP_OF_BOW };
    let shot_by_shot = fire("Aim each shot", middle_of(Zone::Hull).into_iter().collect()).field(
        "aim",
        "A point on the target's side view for each shot: forward from the stern, and up from the sea",
        points,
    );
    vec![at_a_part, shot_by_shot, hold]
}
