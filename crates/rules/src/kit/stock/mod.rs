//! The stock orders: move, charge, shoot and hold, for units that have a front and move one at a time.
//!
//! A game gives its [`UnitType`](super::UnitType)s and its [`StockRules`]. Each order's text, check, menu, preview and
//! events then come from here.

mod going;
mod marching;
mod melee;
mod move_order;
mod narration;
mod shoot_order;
mod shooting;

use std::collections::BTreeMap;

use sandtable_api::{
    self as api, Choice, Destination, Facing, Length, Modifier, Order, PieceId, PlannedMove, Point, Preview, Subject,
    Word,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::going::Going;
pub use self::marching::{Goal, March};
pub use self::melee::Trapped;
pub use self::shooting::Attack;
use super::{Field, Piece, PieceNo, Profile, Wargame};
use crate::engine::{Ask, Directive, Holds, Kind, Refusal, Table, Term, Verb, term, verb};
use crate::ground::Terrains;
use crate::prose::{one_of, quoted};

/// What the stock orders ask of a game.
pub trait StockRules: Wargame {
    // The rules that their events and refusals cite.
    const MOVE: &'static str;
    const SHOOT: &'static str;
    const MELEE: &'static str;
    const SEQUENCE: &'static str;
    const LEADERS: &'static str = Self::SEQUENCE;

    /// About the frontage of a unit. Changing shape costs this much of a move, and small allowances are parts of it.
    fn scale(_params: &Self::Params) -> Length {
        Length::inches(3)
    }

    /// What some ground is to a piece in some shape.
    fn going(_params: &Self::Params, _piece: &Profile<Self>, _shape: Option<&str>, _kinds: Terrains) -> Going {
        Going::default()
    }

    /// Words such as "a river" for what lies at a point, if a piece that it holds up should be told so.
    fn barrier(_kinds: Terrains) -> Option<&'static str> {
        None
    }

    /// Whether the ground leaves a line of sight. Units mask one another in any case.
    fn can_see(_field: Field<Self>, _from: Point, _to: Point) -> bool {
        true
    }

    /// What a refusal says when [`Self::can_see`] fails.
    fn out_of_sight(_params: &Self::Params) -> String {
        "it is out of sight".into()
    }

    fn shooting_modifiers(_field: Field<Self>, _firer: Piece<Self>, _target: Piece<Self>) -> Vec<Modifier> {
        Vec::new()
    }

    fn melee_modifiers(_field: Field<Self>, _unit: Piece<Self>, _enemy: Piece<Self>) -> Vec<Modifier> {
        Vec::new()
    }
}

/// A game's `Action` may be this, or any enum with these variants among its own. Only the latter can offer shapes.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum StockAction {
    Move {
        #[serde(skip_serializing_if = "Option::is_none")]
        to: Option<Destination>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        path: Vec<Point>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schema(ignore)]
        shape: Option<Word>,
        #[serde(skip_serializing_if = "Option::is_none")]
        facing: Option<Facing>,
    },
    Charge {
        target: PieceId,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schema(ignore)]
        shape: Option<Word>,
    },
    Shoot {
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<PieceId>,
    },
    Hold {},
}

// The orders as text. A game whose units change shape gives `move` and `charge` a `Term::shape` as well.
pub const TARGET: Term = term("target", &["", "at"], Holds::Name(&[Kind::Piece])).needed();
pub const MOVE: Verb = verb(&["move", "march"], &[Term::PATH, Term::TO, Term::FACING]);
pub const CHARGE: Verb = verb(&["charge"], &[TARGET]);
pub const SHOOT: Verb = verb(&["shoot", "fire"], &[term("target", &["at", "on", ""], Holds::Name(&[Kind::Piece]))]);
pub const HOLD: Verb = verb(&["hold"], &[]);

/// Stock orders that have passed their checks. A unit moves or shoots, and one with no order shoots at the nearest enemy.
#[derive(Clone, Default)]
pub struct StockPlan {
    /// The target of each unit that has an order, which is absent if it is not to shoot.
    aims: BTreeMap<PieceNo, Option<PieceNo>>,
    pub marches: Vec<March>,
}

crate::merge_fields!(StockPlan { aims, marches });

impl StockPlan {
    /// Checks one of the four orders, and adds it.
    pub fn add<W: StockRules>(&mut self, field: Field<W>, order: &Directive<W::Action>) -> Result<(), Refusal> {
        let action = serde_json::to_value(&order.action).and_then(serde_json::from_value);
        let marches = match action.expect("the game deals with its own orders") {
            StockAction::Move { to, path, shape, facing } => {
                let wish = move_order::Wish { path: &path, shape: shape.as_ref().map(Word::as_str), facing };
                field.check_move(order, to.as_ref(), wish)?
            }
            StockAction::Charge { target, shape } => {
                let wish = move_order::Wish { path: &[], shape: shape.as_ref().map(Word::as_str), facing: None };
                field.check_charge(order, (target.as_str(), "target"), wish)?
            }
            StockAction::Shoot { target } => {
                self.aims.extend(order.for_each(|id| field.check_shot(id, target.as_ref()))?);
                Vec::new()
            }
            StockAction::Hold {} => {
                order.for_each(|id| field.addressee(id))?.iter().for_each(|piece| self.hold_fire(piece.no));
                Vec::new()
            }
        };
        marches.iter().for_each(|march| self.hold_fire(march.piece));
        self.marches.extend(marches);
        Ok(())
    }

    pub fn hold_fire(&mut self, piece: PieceNo) {
        self.aims.insert(piece, None);
    }

    /// Adds the seat's shooting, then its moves, then the melees that it would be in.
    pub fn preview<W: StockRules>(&self, table: &Table<W>, preview: &mut Preview) {
        let field = Field::of(table);
        let is_own = |no: PieceNo| table.commands(&field.forces[no].id);
        let volleys = table.side.into_iter().flat_map(|side| field.volleys(side, self));
        preview.odds.extend(volleys.filter(|volley| is_own(volley.attacker)).map(|it| it.odds(field, "by shooting")));

        let mut after = field.battle.clone();
        for course in after.move_pieces(&table.board, &self.marches) {
            let piece = after.on(&table.board).piece(course.piece);
            let planned = course.end.planned(&piece.id, course.path);
            preview.moves.push(PlannedMove { shape: piece.shape.map(Word::from), onward: course.onward, ..planned });
        }
        let fights = after.on(&table.board).fighting().into_iter();
        let own_fights = fights.filter(|blows| is_own(blows.attacker) || is_own(blows.target));
        preview.odds.extend(own_fights.map(|blows| blows.odds(field, "in melee")));
    }
}

impl<'a, W: StockRules> Field<'a, W> {
    /// Asks the commanders of those of a side's pieces that are free to act. That may be nobody.
    pub fn ask_for_orders(self, side: W::Side, text: impl Into<String>) -> Ask<W::Side> {
        let free = self.pieces().filter(|piece| piece.side == side && !self.is_in_melee(*piece));
        Ask::commanders(side, "orders", text, free.map(|piece| piece.formation.clone()))
    }

    pub fn piece_menu(self, piece: Piece<'a, W>) -> Vec<Choice> {
        if self.is_in_melee(piece) {
            return Vec::new();
        }
        let subject = Subject::from(&piece.id);
        let (march, hold) = (Some(self.move_choice(&subject, &[piece])), Some(hold::<W>(&subject)));
        [march, self.charge_choice(piece), self.shoot_choice(piece), hold].into_iter().flatten().collect()
    }

    /// While a formation is caught up in a melee, its free units are offered their orders one by one.
    pub fn formation_menu(self, subject: &Subject, members: &[Piece<'a, W>]) -> Vec<Choice> {
        if members.len() == 1 || members.iter().any(|member| self.is_in_melee(*member)) {
            return Vec::new();
        }
        vec![self.move_choice(subject, members), hold::<W>(subject)]
    }

    /// A piece for a view, with its figures and its pace. One that is in a melee is `locked`.
    pub fn shown(self, piece: Piece<'a, W>) -> api::Piece {
        let mut shown = piece.shown();
        if piece.is_on_table() {
            shown.status = self.is_in_melee(piece).then(|| "locked".into());
            shown.speed = Some(piece.stance().pace);
        }
        if piece.is_unit() {
            (shown.figures, shown.full_figures) = (Some(piece.figures), Some(piece.unit.figures));
        }
        shown
    }

    /// The piece that an order is for, if it is on the table.
    pub fn addressee(self, id: &PieceId) -> Result<Piece<'a, W>, Refusal> {
        self.find(id.as_str()).filter(Piece::is_on_table).ok_or_else(|| {
            Refusal::new(W::SEQUENCE, format!("{} is not on the table. Leave it out.", quoted(id.as_str())))
        })
    }

    /// A piece that is free to move or shoot.
    pub fn free(self, id: &PieceId) -> Result<Piece<'a, W>, Refusal> {
        let piece = self.addressee(id)?;
        let Some(enemy) = self.opponent(piece) else { return Ok(piece) };
        let (name, enemy) = (&piece.name, &enemy.name);
        let detail = format!("{name} is locked in melee with {enemy}, and fights on without orders until one wins.");
        Err(Refusal::new(W::MELEE, detail))
    }

    /// The enemy unit that `piece` is told to attack under `rule`.
    fn enemy_unit(self, piece: Piece<W>, id: &str, rule: &'static str) -> Result<Piece<'a, W>, Refusal> {
        const EXAMPLES: usize = 3;
        let (rule, fault) = match self.find(id).filter(|target| target.is_on_table() && target.side != piece.side) {
            Some(target) if target.is_unit() => return Ok(target),
            Some(leader) => (W::LEADERS, format!("{} is a {}, and cannot be attacked", leader.name, leader.unit.kind)),
            None => (rule, format!("There is no enemy unit {} on the table", quoted(id))),
        };
        let units = self.enemies_of(piece.side).take(EXAMPLES).map(|unit| quoted(unit.id.as_str()));
        Err(Refusal::new(rule, format!("{fault}. Name an enemy unit, such as {}.", one_of(units))))
    }
}

fn hold<W: StockRules>(subject: &Subject) -> Choice {
    Choice::new(W::SEQUENCE, "Stay, and hold fire", Order::new(subject.clone(), &StockAction::Hold {}))
}
