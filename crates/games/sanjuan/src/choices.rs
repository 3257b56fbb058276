//! The menu of orders for each unit and figure that a seat commands.

use crate::orders::WIDEST_SPACING;
use crate::sight::LinesOfFire;
use crate::units::{BATTERY, BATTERY_FORMATION};
use crate::*;

pub(crate) fn choices(table: &Table) -> Choices {
    let (field, phase) = (Field::of(table), table.seen.phase);
    if phase == Phase::Artillery {
        let mut choices = Choices::default();
        if table.commands(&BATTERY.into()) {
            choices.pieces.insert(BATTERY.into(), shelling(field, &Subject::Piece(BATTERY.into())));
            let formation = Subject::Formation(BATTERY_FORMATION.into());
            choices.formations.insert(BATTERY_FORMATION.into(), shelling(field, &formation));
        }
        return choices;
    }
    let is_able = |figure: &Piece| match phase.firer() {
        Some(_) => fire::can_fire(*figure),
        None => !figure.condition.pinned,
    };
    // Each figure is offered the enemies in the order that suits its unit, which saves measuring from every one.
    let enemies_of = |unit| {
        let able: Vec<Piece> = field.members(unit).filter(|each| table.commands(&each.id) && is_able(each)).collect();
        field.enemies_by_distance(&able)
    };
    let enemies: Vec<Vec<UnitNo>> = (0..field.params.members.len()).map(enemies_of).collect();
    let lines = LinesOfFire::new(field);
    let menu = |subject: &Subject, figures: &[Piece]| {
        let figures: &[Piece] = &figures.iter().copied().filter(is_able).collect::<Vec<_>>();
        let Some(&first) = figures.first() else { return Vec::new() };
        let menu = Menu { field, subject, first, figures, enemies: &enemies[first.traits.unit] };
        match phase {
            Phase::Deploy => vec![menu.deploy()],
            Phase::AmericanMove | Phase::SpanishMove => {
                let stay = menu.choice(rule::MOVE, "Stay, so as to fire", &Action::Hold {});
                [Some(menu.advance()), menu.charge(), Some(stay)].into_iter().flatten().collect()
            }
            _ => menu.fire(&lines),
        }
    };
    table.menus(|figure| menu(&(&figure.id).into(), &[figure]), menu)
}

/// The makings of the choices for one figure, or for those of a unit that can act.
struct Menu<'a> {
    field: Field<'a>,
    subject: &'a Subject,
    first: Piece<'a>,
    figures: &'a [Piece<'a>],
    /// The nearest first.
    enemies: &'a [UnitNo],
}

impl Menu<'_> {
    fn choice(&self, rule: &str, text: &str, action: &Action) -> Choice {
        Choice::new(rule, text, Order::new(self.subject.clone(), action))
    }

    fn pick(&self, unit: &UnitNo) -> Pick {
        let unit = self.field.unit(*unit);
        Pick::new(unit.id.as_str(), &unit.name)
    }

    fn deploy(&self) -> Choice {
        let text = match self.first.side {
            Army::American => "Start elsewhere along the east edge",
            Army::Spanish => "Start elsewhere in the trenches, or in the blockhouse",
        };
        let deploy = Action::Deploy { to: middle(self.figures).into() };
        self.choice(rule::SETUP, text, &deploy).field("to", "As near as possible to", Takes::Point { reach: None })
    }

    fn advance(&self) -> Choice {
        let pace = self.first.stance().pace;
        let ahead = self.field.ground.clamp(middle(self.figures).offset(self.first.side.facing(), pace, Length::ZERO));
        let choice = self.choice(rule::MOVE, "Move, and give up this turn's fire", &move_to(ahead));
        let choice = choice.field("to", "Where to", Takes::Point { reach: Some(pace) });
        if self.figures.len() == 1 {
            return choice;
        }
        choice.field("spacing", "Form a line, this many inches apart", Takes::Number { min: 0, max: WIDEST_SPACING })
    }

    fn charge(&self) -> Option<Choice> {
        let held = self.field.garrison(self.first.side.enemy()).next();
        let blockhouse = held.map(|_| Pick::new(blockhouse::ID, blockhouse::NAME));
        let targets: Vec<Pick> = self.enemies.iter().map(|unit| self.pick(unit)).chain(blockhouse).collect();
        let action = Action::Charge { target: targets.first().filter(|_| self.first.unit.can_charge)?.value.clone() };
        Some(self.choice(rule::MELEE, "Charge, to fight hand to hand", &action).one_of("target", "Whom", targets))
    }

    fn fire(&self, lines: &LinesOfFire) -> Vec<Choice> {
        let in_sight = |unit: &&UnitNo| self.figures.iter().any(|figure| lines.sees(*figure, **unit));
        let targets: Vec<Pick> = self.enemies.iter().filter(in_sight).map(|unit| self.pick(unit)).collect();
        let Some(nearest) = targets.first() else { return Vec::new() };
        let rule = self.first.weapon().rule;
        let text = if self.first.traits.kind == Kind::MachineGun { "Fire, at the risk of running dry" } else { "Fire" };
        let fire = self.choice(rule, text, &Action::Fire { target: Some(nearest.value.clone()) });
        vec![fire.one_of("target", "At which unit", targets), self.choice(rule, "Hold fire", &Action::Hold {})]
    }
}

pub(crate) fn move_to(to: impl Into<Destination>) -> Action {
    Action::Move { to: Some(to.into()), path: Vec::new(), spacing: None }
}

fn shelling(field: Field, subject: &Subject) -> Vec<Choice> {
    let (mut marks, shells) = (artillery::likely_marks(field), field.params.shells);
    if marks.is_empty() {
        marks.extend(field.army(Army::American).take(shells).map(|figure| figure.base.centre));
    }
    let max = Point { x: field.ground.map().width, y: field.ground.map().height };
    let points = Takes::Points { fewest: 1, most: shells as u32, min: Point::default(), max };
    let choice = |text, action| Choice::new(rule::ARTILLERY, text, Order::new(subject.clone(), &action));
    let shell = Action::Shell { at: marks.into_iter().map(Destination::from).collect() };
    vec![choice("Throw shells", shell).field("at", "A mark for each", points), choice("Hold fire", Action::Hold {})]
}
