//! The sequence of play.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_api::PieceId;

use super::event::Event;
use super::fire::Volley;
use super::morale::Strain;
use super::plan::{Plan, Task};
use super::state::State;
use super::{Board, Field, Secrets, Stage, deployment, victory};
use sandtable_rules::engine::Context;

/// Carries out everyone's orders, and plays on to the next decision.
pub(super) fn advance(board: &Board, state: &mut State, plan: Plan, cx: &mut Context<Event>) {
    match state.field.stage {
        Stage::Deploy => return deployment::deploy(board, state, &plan, cx),
        Stage::Entry => deployment::plan_entry(board, state, &plan, cx),
        Stage::Orders => Turn::new(board, state, plan.tasks, cx).play(),
        Stage::Over => return,
    }
    while !victory::is_over(&board.setup, &state.field) {
        state.field.stage = Stage::Orders;
        state.field.turn += 1;
        cx.tell(Event::Turn { turn: state.field.turn, union_score: victory::union_score(&board.setup, &state.field) });
        deployment::march_on(board, state, cx);
        if state.field.on_table().any(|unit| unit.takes_orders()) {
            return;
        }
        Turn::new(board, state, BTreeMap::new(), cx).play();
    }
    state.field.stage = Stage::Over;
}

/// One turn in play. Each procedure of the rules adds its methods in its own file.
pub(super) struct Turn<'a, 'c> {
    pub(super) board: &'a Board,
    pub(super) field: &'a mut Field,
    pub(super) secrets: &'a mut Secrets,
    pub(super) cx: &'a mut Context<'c, Event>,
    pub(super) tasks: BTreeMap<PieceId, Task>,
    pub(super) moved: BTreeSet<PieceId>,
    /// Units that have been fired on or have fought.
    pub(super) engaged: BTreeSet<PieceId>,
    pub(super) lost_to_fire: BTreeMap<PieceId, u32>,
    /// Each charger and what it reached, in the order in which they touched.
    pub(super) contacts: Vec<(PieceId, PieceId)>,
    /// Units that the train has run into.
    pub(super) rammed: BTreeSet<PieceId>,
    /// What each unit has suffered in this phase.
    pub(super) strain: BTreeMap<PieceId, Strain>,
}

impl<'a, 'c> Turn<'a, 'c> {
    pub(super) fn new(
        board: &'a Board,
        state: &'a mut State,
        tasks: BTreeMap<PieceId, Task>,
        cx: &'a mut Context<'c, Event>,
    ) -> Self {
        Self {
            board,
            field: &mut state.field,
            secrets: &mut state.secrets,
            cx,
            tasks,
            moved: BTreeSet::new(),
            engaged: BTreeSet::new(),
            lost_to_fire: BTreeMap::new(),
            contacts: Vec::new(),
            rammed: BTreeSet::new(),
            strain: BTreeMap::new(),
        }
    }

    /// `houter.sequence`
    fn play(mut self) {
        self.replace_standing_orders();
        self.run_or_rally();
        self.fire(Volley::First);
        self.move_everything();
        self.load();
        self.labour();
        self.fire(Volley::Moving);
        self.fight_impacts();
        self.take_captures();
        self.raise_old_glory();
    }

    /// A march, and saving rounds, last until the unit has another order.
    fn replace_standing_orders(&mut self) {
        for (id, task) in &self.tasks {
            self.secrets.marches.remove(id);
            if matches!(task, Task::Hold { save_rounds: true }) {
                self.secrets.saving_rounds.insert(id.clone());
            } else {
                self.secrets.saving_rounds.remove(id);
            }
        }
    }

    /// The tasks of the units that can still carry them out, in id order.
    pub(super) fn live_tasks(&self) -> Vec<(PieceId, Task)> {
        let live = self.tasks.iter().filter(|(id, _)| self.field.units[*id].takes_orders());
        live.map(|(id, task)| (id.clone(), task.clone())).collect()
    }

    pub(super) fn cancel_orders(&mut self, id: &PieceId) {
        self.tasks.remove(id);
        self.secrets.marches.remove(id);
    }

    pub(super) fn cargo(&mut self, holder: &PieceId) -> &mut u32 {
        self.secrets.cargo.entry(holder.clone()).or_default()
    }
}
