//! The menu of orders for each unit and figure that a seat commands.

use sandtable_api::sanjuan::Action;
use sandtable_api::{Choice, Choices, Destination, Length, Order, Pick, Point, Subject, Takes};
use sandtable_rules::engine::Side as _;

use super::artillery::{self, BALLS};
use super::check::WIDEST_SPACING;
use super::field::{Field, Figure, middle};
use super::forces::{Army, BATTERY, BATTERY_FORMATION, Kind, UnitNo};
use super::sight::Sight;
use super::state::Phase;
use super::walk::MOVE;
use super::{Table, blockhouse, fire, rule};
use sandtable_rules::ground::Geometry;

pub(super) fn offer(table: &Table) -> Choices {
    let field = table.seen.on(&table.board);
    let mut choices = Choices::default();
    if field.state.phase == Phase::Artillery {
        if table.commands(&BATTERY.into()) {
            choices.pieces.insert(BATTERY.into(), shelling(field, &Subject::Piece(BATTERY.into())));
            let formation = Subject::Formation(BATTERY_FORMATION.into());
            choices.formations.insert(BATTERY_FORMATION.into(), shelling(field, &formation));
        }
        return choices;
    }
    let (forces, sight) = (field.forces(), Sight::new(field));
    let is_able = |figure: &Figure| match field.state.phase.firer() {
        Some(_) => fire::can_fire(field, figure),
        None => !figure.pinned,
    };
    for unit in table.side.into_iter().flat_map(|side| forces.units_of(side)) {
        let own = field.unit(unit).filter(|figure| table.commands(&forces[figure.no].id));
        let able: Vec<Figure> = own.filter(is_able).collect();
        let enemies = field.enemies_by_distance(&able);
        let menu = |subject: Subject, figures: &[Figure]| {
            let menu = Menu { field, subject, figures, enemies: &enemies };
            Some(menu.choices(&sight)).filter(|choices| !choices.is_empty())
        };
        for figure in &able {
            let id = &forces[figure.no].id;
            choices.pieces.extend(menu(id.into(), &[*figure]).map(|menu| (id.clone(), menu)));
        }
        let id = &forces[unit].id;
        choices.formations.extend(menu(id.into(), &able).map(|menu| (id.clone(), menu)));
    }
    choices
}

/// The makings of the choices for one figure, or for those of a unit that can act.
struct Menu<'a> {
    field: Field<'a>,
    subject: Subject,
    figures: &'a [Figure],
    /// The nearest first.
    enemies: &'a [UnitNo],
}

impl Menu<'_> {
    fn choices(&self, sight: &Sight) -> Vec<Choice> {
        let Some(first) = self.figures.first() else { return Vec::new() };
        match self.field.state.phase {
            Phase::Deploy => vec![self.deploy(first)],
            Phase::AmericanMove | Phase::SpanishMove => {
                let stay = self.choice(rule::MOVE, "Stay, so as to fire", &Action::Hold {});
                [Some(self.advance(first)), self.charge(first), Some(stay)].into_iter().flatten().collect()
            }
            _ => self.fire(first, sight),
        }
    }

    fn choice(&self, rule: &str, text: &str, action: &Action) -> Choice {
        Choice::new(rule, text, Order::new(self.subject.clone(), action))
    }

    fn pick(&self, unit: &UnitNo) -> Pick {
        let unit = &self.field.forces()[*unit];
        Pick::new(unit.id.as_str(), &unit.name)
    }

    fn deploy(&self, first: &Figure) -> Choice {
        let text = match first.side {
            Army::American => "Start elsewhere along the east edge",
            Army::Spanish => "Start elsewhere in the trenches, or in the blockhouse",
        };
        let deploy = Action::Deploy { to: middle(self.figures).into() };
        self.choice(rule::SETUP, text, &deploy).field("to", "As near as possible to", Takes::Point { reach: None })
    }

    fn advance(&self, first: &Figure) -> Choice {
        let ahead = self.field.ground.clamp(middle(self.figures).offset(first.side.facing(), MOVE, Length::ZERO));
        let action = Action::Move { to: Some(ahead.into()), path: Vec::new(), spacing: None };
        let choice = self.choice(rule::MOVE, "Move, and give up this turn's fire", &action);
        let choice = choice.field("to", "Where to", Takes::Point { reach: Some(MOVE) });
        if self.figures.len() == 1 {
            return choice;
        }
        choice.field("spacing", "Form a line, this many inches apart", Takes::Number { min: 0, max: WIDEST_SPACING })
    }

    fn charge(&self, first: &Figure) -> Option<Choice> {
        let held = self.field.garrison(first.side.enemy()).next().map(|_| Pick::new(blockhouse::ID, "Blockhouse"));
        let targets: Vec<Pick> = self.enemies.iter().map(|unit| self.pick(unit)).chain(held).collect();
        let action = Action::Charge { target: targets.first().filter(|_| !first.kind.is_gun())?.value.clone() };
        Some(self.choice(rule::MELEE, "Charge, to fight hand to hand", &action).one_of("target", "Whom", targets))
    }

    fn fire(&self, first: &Figure, sight: &Sight) -> Vec<Choice> {
        let in_sight = |unit: &&UnitNo| self.figures.iter().any(|figure| sight.sees(*figure, **unit));
        let targets: Vec<Pick> = self.enemies.iter().filter(in_sight).map(|unit| self.pick(unit)).collect();
        let Some(nearest) = targets.first() else { return Vec::new() };
        let rule = fire::rule_for(first);
        let text = if first.kind == Kind::MachineGun { "Fire, at the risk of running dry" } else { "Fire" };
        let fire = self.choice(rule, text, &Action::Fire { target: Some(nearest.value.clone()) });
        vec![fire.one_of("target", "At which unit", targets), self.choice(rule, "Hold fire", &Action::Hold {})]
    }
}

fn shelling(field: Field, subject: &Subject) -> Vec<Choice> {
    let mut marks = artillery::likely_marks(field);
    if marks.is_empty() {
        marks.extend(field.army(Army::American).take(BALLS).map(|figure| figure.base.centre));
    }
    let map = field.ground.map();
    let points = Takes::Points {
        fewest: 1,
        most: BALLS as u32,
        min: Point::default(),
        max: Point { x: map.width, y: map.height },
    };
    let choice = |text, action| Choice::new(rule::ARTILLERY, text, Order::new(subject.clone(), &action));
    let shell = Action::Shell { at: marks.into_iter().map(Destination::from).collect() };
    vec![choice("Throw shells", shell).field("at", "A mark for each", points), choice("Hold fire", Action::Hold {})]
}
