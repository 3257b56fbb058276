//! The menu of orders for each of a seat's pieces and formations.

use sandtable_api::belmont::Action;
use sandtable_api::{Choice, Choices, Length, Order, Pick, Subject, Takes};

use super::field::{Field, Piece};
use super::state::Phase;
use super::units::{Army, shape_word};
use super::{Belmont, rule};
use sandtable_rules::engine::{Side, Table};
use sandtable_rules::ground::{Geometry, mean};
use sandtable_rules::prose::capitalised;

pub(super) fn choices(table: &Table<Belmont>) -> Choices {
    let field = Field::of(table);
    let own: Vec<Piece> = field.pieces().filter(|piece| table.commands(&piece.id)).collect();
    let mut choices = Choices::default();
    for &piece in &own {
        let menu = piece_menu(field, piece);
        if !menu.is_empty() {
            choices.pieces.insert(piece.id.clone(), menu);
        }
    }
    for formation in field.setup.formations.iter().filter(|_| field.battle.phase == Phase::Orders) {
        let members: Vec<Piece> = own.iter().copied().filter(|piece| piece.formation == formation.id).collect();
        // While a formation is caught up in a melee, its free units are offered their orders one by one.
        if members.len() > 1 && !members.iter().any(|member| field.is_locked(*member)) {
            let subject = Subject::from(&formation.id);
            choices.formations.insert(formation.id.clone(), vec![march(field, &subject, &members), hold(&subject)]);
        }
    }
    choices
}

fn piece_menu<'a>(field: Field<'a>, piece: Piece<'a>) -> Vec<Choice> {
    let subject = Subject::from(&piece.id);
    let mut menu = Vec::new();
    match field.battle.phase {
        Phase::Orders if field.is_locked(piece) => {}
        Phase::Orders => {
            menu.push(march(field, &subject, &[piece]));
            menu.extend(charge(field, piece));
            menu.extend(shoot(field, piece));
            menu.push(hold(&subject));
        }
        _ if piece.is_unit() => {}
        Phase::Initiative => menu.push(initiative(piece)),
        _ => menu.extend(intervene(field, piece)),
    }
    if !piece.is_unit() {
        menu.push(standing_order(field, piece));
    }
    menu
}

fn picks<'a>(pieces: &'a [Piece]) -> impl Iterator<Item = Pick> + 'a {
    pieces.iter().map(|piece| Pick::new(piece.id.as_str(), &piece.name))
}

fn march(field: Field, subject: &Subject, movers: &[Piece]) -> Choice {
    let reach = movers.iter().map(|piece| field.full_move(*piece)).max();
    let middle = mean(movers.iter().map(|piece| piece.base.centre));
    let ahead = field.ground.clamp(middle.offset(movers[0].base.facing, field.lengths(1), Length::ZERO));
    let example = Action::Move { to: Some(ahead.into()), path: Vec::new(), shape: None, facing: None };
    let shapes = movers.iter().map(|piece| piece.shapes()).max_by_key(|shapes| shapes.len()).unwrap_or_default();
    let shapes = shapes.iter().map(|shape| Pick::new(shape_word(*shape), capitalised(shape_word(*shape))));
    Choice::new(rule::MOVE, "Move", Order::new(subject.clone(), &example))
        .field("to", "Where to", Takes::Point { reach })
        .one_of("shape", "Change shape first, for one length", shapes)
        .field("facing", "The way to face at the end", Takes::Facing)
}

/// Offers the enemies within the unit's move as the crow flies, nearest first.
fn charge(field: Field, unit: Piece) -> Option<Choice> {
    let is_near = |enemy: &Piece| unit.kind.can_charge() && unit.base.is_within(field.full_move(unit), &enemy.base);
    let mut enemies: Vec<Piece> = field.units_of(unit.army.enemy()).filter(is_near).collect();
    enemies.sort_by_key(|enemy| unit.base.distance_to(&enemy.base));
    let example = Order::new(&unit.id, &Action::Charge { target: enemies.first()?.id.clone(), shape: None });
    Some(Choice::new(rule::MELEE, "Charge", example).one_of("target", "Whom to charge", picks(&enemies)))
}

fn shoot<'a>(field: Field<'a>, firer: Piece<'a>) -> Option<Choice> {
    let targets = field.targets(firer);
    let nearest = *targets.first()?;
    let example = Order::new(&firer.id, &Action::Shoot { target: Some(nearest.id.clone()) });
    let choice = Choice::new(field.volley(firer, nearest).rule, "Shoot", example);
    Some(choice.one_of("target", "Whom to shoot at", picks(&targets)))
}

fn hold(subject: &Subject) -> Choice {
    Choice::new(rule::SEQUENCE, "Stay, and hold fire", Order::new(subject.clone(), &Action::Hold {}))
}

fn initiative(general: Piece) -> Choice {
    let example = Order::new(&general.id, &Action::Initiative { first: general.army.id() });
    let sides = Army::ALL.iter().map(|army| Pick::new(army.id().as_str(), capitalised(army.name())));
    Choice::new(rule::INITIATIVE, "Choose who goes first", example).one_of("first", "Who goes first", sides)
}

fn intervene(field: Field, general: Piece) -> Option<Choice> {
    let units = field.calls_on_general(general.army);
    let example = Order::new(&general.id, &Action::Intervene { unit: Some(units.first()?.id.clone()), effect: None });
    let effects = [Pick::new("cancel", "Cancel a hit"), Pick::new("inflict", "Inflict a hit")];
    let effects = effects.into_iter().filter(|_| field.battle.phase == Phase::MeleeHits);
    let choice = Choice::new(rule::COMMANDER, "Step in", example).one_of("unit", "The unit to join", picks(&units));
    Some(choice.one_of("effect", "What to do on a 5 or 6", effects))
}

fn standing_order(field: Field, general: Piece) -> Choice {
    let intervention = field.battle.staff(general.army).standing_order;
    let example = Order::new(&general.id, &Action::StandingOrder { intervention });
    let habits =
        [Pick::new("ask", "Ask each time"), Pick::new("always", "Always step in"), Pick::new("never", "Never step in")];
    Choice::new(rule::COMMANDER, "Leave a standing order", example).one_of("intervention", "When a unit is hit", habits)
}
