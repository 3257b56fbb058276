//! Checks a seat's orders against what it can see, and makes a plan of them.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_api::santiago::{Action, Move};

use super::fire::{self, Salvo};
use super::passage::Passage;
use super::plot::Plot;
use super::sea::{Sea, Vessel};
use super::state::{Fate, Phase, ShipNumber};
use super::{Santiago, rule};
use sandtable_rules::engine::{Directive, Refusal, Table, check_each};

#[derive(Clone, Default)]
pub struct Plan {
    pub(super) scuttles: BTreeSet<ShipNumber>,
    pub(super) moves: BTreeMap<ShipNumber, Move>,
    pub(super) salvoes: Vec<Salvo>,
}

sandtable_rules::merge_fields!(Plan { scuttles, moves, salvoes });

impl Plan {
    /// Where each of the seat's ships would go, or why it may not.
    pub(super) fn passages(&self, table: &Table<Santiago>) -> BTreeMap<ShipNumber, Result<Passage, Refusal>> {
        let mut plot = Plot::new(table);
        self.scuttles.iter().for_each(|&ship| plot.scuttle(ship));
        let mut passages = BTreeMap::new();
        for Vessel { number, model, .. } in Sea::of(table).under_way(table.seen.battle.side) {
            let order = self.moves.get(&number);
            let passage = order.map_or_else(|| Ok(plot.unordered(number)), |order| plot.ordered(number, order));
            let made = passage.as_ref().map_or_else(|_| plot.unordered(number), Passage::clone);
            plot.advance(number, &made);
            if table.commands(&model.id) {
                passages.insert(number, passage);
            }
        }
        passages
    }
}

pub(super) fn check(table: &Table<Santiago>, orders: &[Directive<Action>]) -> Result<Plan, Vec<Refusal>> {
    let sea = Sea::of(table);
    // A formation is one ship, so every order names exactly one.
    let addressee = |order: &Directive<Action>| sea.vessels().find(|vessel| order.pieces.contains(&vessel.model.id));
    let mut plan = Plan::default();
    check_each(orders, |order| addressee(order).map_or(Ok(()), |vessel| add(table, &mut plan, vessel, &order.action)))?;
    if !plan.moves.is_empty() {
        let mut passages = plan.passages(table);
        check_each(orders, |order| {
            addressee(order).and_then(|vessel| passages.remove(&vessel.number)).transpose().map(drop)
        })?;
    }
    Ok(plan)
}

fn add(table: &Table<Santiago>, plan: &mut Plan, vessel: Vessel, action: &Action) -> Result<(), Refusal> {
    if !matches!(action, Action::Hold {}) {
        ensure_in_action(vessel)?;
    }
    match (action, table.seen.phase() == Phase::Move) {
        (Action::Hold {}, _) => {}
        (Action::Move(order), true) => _ = plan.moves.insert(vessel.number, order.clone()),
        (Action::Scuttle {}, true) => _ = plan.scuttles.insert(vessel.number),
        (Action::Fire(order), false) => plan.salvoes.push(fire::lay(table, vessel, order)?),
        (Action::Fire(_), true) => {
            return Err(Refusal::new(rule::SEQUENCE, "Ships move before they fire. Order move, hold or scuttle now."));
        }
        (Action::Move(_), false) => {
            return Err(Refusal::new(rule::SEQUENCE, "Your ships have moved this turn. Order fire or hold now."));
        }
        (Action::Scuttle {}, false) => {
            let detail = "A ship is scuttled at the start of its side's move. Order fire or hold now.";
            return Err(Refusal::new(rule::SCUTTLE, detail));
        }
    }
    Ok(())
}

fn ensure_in_action(vessel: Vessel) -> Result<(), Refusal> {
    let (rule, why) = match vessel.ship.fate {
        Fate::InAction => return Ok(()),
        Fate::Waiting => (rule::SEQUENCE, "has not come on yet"),
        Fate::Sinking { .. } | Fate::Scuttled => (rule::SCUTTLE, "has been scuttled"),
        Fate::Sunk => (rule::SINKING, "has sunk"),
        Fate::Aground => (rule::COLLISION, "is aground"),
        Fate::Struck => (rule::STRIKE, "has struck its colours"),
        Fate::Escaped | Fate::Left => (rule::VICTORY, "has left the table"),
    };
    Err(Refusal::new(rule, format!("{} {why}. Give orders only to ships in action.", vessel.name())))
}
