//! What each of a seat's ships may do now.

use crate::plot::Plot;
use crate::side_view::{TOP_OF_BOW, middle_of};
use crate::*;

const AIMING_MARKS: [(&str, &str); 5] = [
    ("hull", "The hull, to slow it"),
    ("waterline", "The waterline, to sink it"),
    ("funnel", "A funnel, to slow it"),
    ("bridge", "The bridge, to fix its course"),
    ("turret", "A turret, to spoil its fire"),
];

pub(crate) fn choices(table: &Table) -> Choices {
    if table.seen.battle.phase != Phase::Move {
        let is_firing = |ship: Piece| ship.is_in_action() && ship.side == table.seen.battle.side;
        return table.menus(|ship| if is_firing(ship) { firing(table, ship) } else { Vec::new() }, |_, _| Vec::new());
    }
    let mut choices = Choices::default();
    Plot::each_ship(table, |plot, ship| {
        choices.pieces.extend(ship.is_in_action().then(|| (ship.id.clone(), sailing(plot.field(), ship))));
        None
    });
    choices
}

fn order(ship: Piece, action: Action) -> Order {
    Order::new(&ship.id, &action)
}

fn sailing(field: Field, ship: Piece) -> Vec<Choice> {
    let mut menu = Vec::new();
    if !ship.has_fixed_helm() {
        let (speeds, unit) = (helm::speeds(ship), field.params.unit);
        let (min, max) = (*speeds.start() as i32, *speeds.end() as i32);
        let usual = helm::unordered(field, ship);
        if usual.turn == 0 {
            let example = order(ship, Action::Move(Move { speed: Some(usual.speed), ..Move::default() }));
            let steer = Choice::new(rule::MOVE, "Set speed and course", example)
                .field("speed", format!("Units of {unit} to steam"), Takes::Number { min, max })
                .field("to", "The point to steer for", Takes::Point { reach: Some(unit * max) })
                .field("facing", "The course to come round to", Takes::Facing);
            menu.push(steer);
        }
        let ready_made = helm::manoeuvres(field, ship).into_iter().filter(|each| {
            let is_worth_listing = each.turn == 0 || each.speed == usual.speed;
            is_worth_listing && each.lay(field, ship).is_safe()
        });
        for each in ready_made {
            menu.push(Choice::new(rule::MOVE, capitalised(&each.words()), order(ship, Action::Move(each.order()))));
        }
    }
    menu.push(Choice::new(rule::MOVE, "Hold course and speed", order(ship, Action::Hold {})));
    menu.push(Choice::new(rule::SCUTTLE, "Scuttle the ship", order(ship, Action::Scuttle {})));
    menu
}

fn firing(table: &Table, firer: Piece) -> Vec<Choice> {
    let hold = Choice::new(rule::FIRE, "Hold fire", order(firer, Action::Hold {}));
    let (targets, most) = (Field::of(table).targets(firer), gunnery::most_shots(table, firer));
    let Some(nearest) = targets.first().filter(|_| most > 0) else {
        return vec![hold];
    };
    let pick =
        |&target: &Piece| Pick::new(target.id.as_str(), format!("{}, at {}", target.name, firer.range_to(target)));
    let fire = |text, aim| {
        let example = Action::Fire(Fire { target: Some(nearest.id.clone()), aim, ..Fire::default() });
        let choice = Choice::new(rule::FIRE, text, order(firer, example));
        choice.one_of("target", "The ship to fire at", targets.iter().map(pick))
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
