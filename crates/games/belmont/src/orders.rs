//! A seat's orders: the kit's stock ones for its units, and three for its general.

use std::collections::BTreeMap;

use sandtable_rules::engine::{Holds, Kind};
use sandtable_rules::kit::stock::{self, StockPlan};

use crate::commander::Joining;
use crate::units::{COLUMN, LINE, SKIRMISH};
use crate::*;

const SHAPE: Term = Term::shape(&[LINE, COLUMN, SKIRMISH]);
const EFFECT: Term = term("effect", &["to", ""], Holds::Word(&["cancel", "inflict"]));

pub(crate) const VERBS: &[Verb] = &[
    verb(&["move", "march"], &[Term::PATH, Term::TO, SHAPE, Term::FACING]),
    verb(&["charge"], &[stock::TARGET, SHAPE]),
    stock::SHOOT,
    stock::HOLD,
    verb(&["intervene"], &[term("unit", &["with", ""], Holds::Name(&[Kind::Piece])), EFFECT]),
    verb(&["standing_order"], &[term("intervention", &[""], Holds::Word(&["ask", "always", "never"])).needed()]),
    verb(&["initiative"], &[term("first", &["to", ""], Holds::Name(&[Kind::Side])).needed()]),
];

#[derive(Clone, Default)]
pub struct Plan {
    pub(crate) stock: StockPlan,
    pub(crate) interventions: BTreeMap<Army, Joining>,
    pub(crate) standing_orders: BTreeMap<Army, Intervention>,
    pub(crate) first: Option<Army>,
}

merge_fields!(Plan { stock, interventions, standing_orders, first });

impl Plan {
    pub(crate) fn add(&mut self, field: Field, order: &Directive<Action>) -> Result<(), Refusal> {
        match (&order.action, field.battle.phase) {
            (Action::Intervene { unit, effect }, _) => {
                let join = |id: &_| Joining::check(field, general(field, id, rule::COMMANDER)?, unit.as_ref(), *effect);
                self.interventions.extend(order.for_each(join)?);
            }
            (Action::StandingOrder { intervention }, _) => {
                let told = order.for_each(|id| Ok((general(field, id, rule::COMMANDER)?.side, *intervention)))?;
                self.standing_orders.extend(told);
            }
            (Action::Initiative { first }, _) => {
                order.for_each(|id| general(field, id, rule::INITIATIVE))?;
                self.first = Some(deck::check_initiative(field, first)?);
            }
            (_, Phase::Orders) => self.stock.add(field, order)?,
            (_, phase) => {
                let wanted = if phase == Phase::Initiative { "initiative" } else { "intervene" };
                let advice = format!("Give your general an `{wanted}` order, or send no orders.");
                return Err(Refusal::new(rule::SEQUENCE, format!("Units do not take orders now. {advice}")));
            }
        }
        Ok(())
    }

    pub(crate) fn preview(&self, table: &Table) -> Preview {
        let mut preview = Preview::default();
        self.interventions.values().for_each(|joining| joining.preview(Field::of(table), &mut preview));
        if table.seen.phase == Phase::Orders {
            self.stock.preview(table, &mut preview);
        }
        preview
    }
}

fn general<'a>(field: Field<'a>, id: &PieceId, rule: &'static str) -> Result<Piece<'a>, Refusal> {
    let piece = field.addressee(id)?;
    if piece.is_unit() {
        return Err(Refusal::new(rule, format!("{} is not a general. Give this order to your general.", piece.name)));
    }
    Ok(piece)
}

pub(crate) fn choices(table: &Table) -> Choices {
    let (field, phase) = (Field::of(table), table.seen.phase);
    let for_piece = |piece| {
        let mut menu = match phase {
            Phase::Orders => field.piece_menu(piece),
            _ if piece.is_unit() => Vec::new(),
            Phase::Initiative => vec![deck::initiative_choice(piece)],
            _ => Vec::from_iter(Joining::choice(field, piece)),
        };
        menu.extend((!piece.is_unit()).then(|| commander::standing_order_choice(field, piece)));
        menu
    };
    table.menus(for_piece, |subject, members| match phase {
        Phase::Orders => field.formation_menu(subject, members),
        _ => Vec::new(),
    })
}
