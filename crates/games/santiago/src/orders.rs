//! A seat's orders: how they are written, and the plan that they make once checked against what it can see.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_rules::engine::{Holds, Kind};

use crate::fire::Salvo;
use crate::plot::Plot;
use crate::*;

const ZONE: Holds = Holds::Word(&["waterline", "hull", "funnel", "bridge", "turret", "upperworks", "miss"]);
const MOVE: &[Term] = &[
    Term::PATH,
    Term::TO,
    term("speed", &["speed", "at speed"], Holds::Count(None)),
    Term::FACING,
    term("turns", &["turning", "turn"], Holds::Angles),
];
const FIRE: &[Term] = &[
    term("target", &["at", "on", ""], Holds::Name(&[Kind::Piece])),
    term("at", &["", "aim at", "aiming at"], ZONE),
    term("shots", &[""], Holds::Count(Some("shot"))),
    term("aim", &["aiming at", "aim at", "at"], Holds::Points),
];

pub(crate) const VERBS: &[Verb] =
    &[verb(&["move", "steer"], MOVE), verb(&["scuttle"], &[]), verb(&["fire", "shoot"], FIRE), verb(&["hold"], &[])];

#[derive(Clone, Default)]
pub struct Plan {
    pub(crate) scuttles: BTreeSet<PieceNo>,
    pub(crate) moves: BTreeMap<PieceNo, Move>,
    pub(crate) salvoes: Vec<Salvo>,
}

merge_fields!(Plan { scuttles, moves, salvoes });

impl Plan {
    /// Where each of the seat's ships would go, or why it may not.
    pub(crate) fn passages(&self, table: &Table) -> BTreeMap<PieceNo, Result<Passage, Refusal>> {
        let mut passages = BTreeMap::new();
        Plot::each_ship(table, |plot, Piece { no, .. }| {
            if self.scuttles.contains(&no) {
                plot.scuttle(no);
            }
            let passage = self.moves.get(&no).map_or_else(|| Ok(plot.unordered(no)), |order| plot.ordered(no, order));
            passages.entry(no).or_insert(passage).as_ref().ok().cloned()
        });
        passages
    }

    fn add(&mut self, table: &Table, ship: Piece, action: &Action) -> Result<(), Refusal> {
        if !matches!(action, Action::Hold {}) {
            ensure_in_action(ship)?;
        }
        let refused = |rule, why: &str| Err(Refusal::new(rule, format!("{why} Order fire or hold now.")));
        match (action, table.seen.battle.phase == Phase::Move) {
            (Action::Hold {}, _) => {}
            (Action::Move(order), true) => _ = self.moves.insert(ship.no, order.clone()),
            (Action::Scuttle {}, true) => _ = self.scuttles.insert(ship.no),
            (Action::Fire(order), false) => self.salvoes.push(fire::lay(table, ship, order)?),
            (Action::Fire(_), true) => {
                let detail = "Ships move before they fire. Order move, hold or scuttle now.";
                return Err(Refusal::new(rule::SEQUENCE, detail));
            }
            (Action::Move(_), false) => return refused(rule::SEQUENCE, "Your ships have moved this turn."),
            (Action::Scuttle {}, false) => {
                return refused(rule::SCUTTLE, "A ship is scuttled at the start of its side's move.");
            }
        }
        Ok(())
    }
}

pub(crate) fn check(table: &Table, orders: &[Directive<Action>]) -> Result<Plan, Vec<Refusal>> {
    let field = Field::of(table);
    // A formation is one ship, so every order names exactly one.
    let addressee = |order: &Directive<Action>| field.find(order.pieces[0].as_str());
    let mut plan = Plan::default();
    check_each(orders, |order| addressee(order).map_or(Ok(()), |ship| plan.add(table, ship, &order.action)))?;
    if !plan.moves.is_empty() {
        let mut passages = plan.passages(table);
        check_each(orders, |order| addressee(order).and_then(|ship| passages.remove(&ship.no)).transpose().map(drop))?;
    }
    Ok(plan)
}

fn ensure_in_action(ship: Piece) -> Result<(), Refusal> {
    let (rule, why) = match (ship.fate, ship.condition.plight) {
        (None, None) => return Ok(()),
        (Some(Fate::Waiting), _) => (rule::SEQUENCE, "has not come on yet"),
        (Some(Fate::Scuttled), _) | (_, Some(Plight::Sinking { .. })) => (rule::SCUTTLE, "has been scuttled"),
        (Some(Fate::Sunk), _) => (rule::SINKING, "has sunk"),
        (Some(Fate::Escaped | Fate::Left), _) => (rule::VICTORY, "has left the table"),
        (_, Some(Plight::Aground)) => (rule::COLLISION, "is aground"),
        (_, Some(Plight::Struck)) => (rule::STRIKE, "has struck its colours"),
    };
    Err(Refusal::new(rule, format!("{} {why}. Give orders only to ships in action.", ship.name)))
}
