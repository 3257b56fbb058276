//! The sequence of play.

use crate::fire::Volley;
use crate::morale::Strain;
use crate::*;

pub(crate) fn status(board: &Board, state: &State) -> Status<Army> {
    let field = &state.field;
    let commanders = |side, kind, text: String| {
        Ask::commanders(side, kind, text, field.in_command(side).map(|unit| unit.brigade.clone()))
    };
    let rounds = "divide each gun's rounds between shot and canister";
    Status::Deciding(match field.stage {
        Stage::Deploy => vec![commanders(Army::Confederate, "deploy", format!("Deploy your brigades, and {rounds}."))],
        Stage::Entry => {
            vec![Ask::side(Army::Union, "entry", format!("Choose where each brigade marches on, and {rounds}."))]
        }
        Stage::Orders => {
            let ask = |&side| commanders(side, "orders", format!("Mark orders for turn {}.", field.turn));
            Army::ALL.iter().map(ask).collect()
        }
        Stage::Over => return Status::Over(victory::result(&board.setup, state)),
    })
}

/// Carries out everyone's orders, and begins the next turn.
pub(crate) fn advance(board: &Board, state: &mut State, plan: Plan, cx: &mut Context) {
    match state.field.stage {
        Stage::Deploy => return deployment::deploy(board, state, &plan, cx),
        Stage::Entry => deployment::plan_entry(board, state, &plan, cx),
        Stage::Orders => Turn { tasks: plan.tasks, ..Turn::new(board, state, cx) }.play(),
        Stage::Over => return,
    }
    if victory::is_over(&board.setup, &state.field) {
        state.field.stage = Stage::Over;
        return;
    }
    state.field.stage = Stage::Orders;
    state.field.turn += 1;
    let score = match victory::union_score(&board.setup, &state.field) {
        0 => String::new(),
        points => format!(" The Union has {}.", counted(points, "point")),
    };
    let text = format!("Turn {} of {}.{score}", state.field.turn, board.setup.turns.last);
    cx.tell(Public(Event { turn: Some(state.field.turn), ..Event::new("turn", text) }));
    deployment::march_on(board, state, cx);
}

/// One turn in play. Each procedure of the rules adds its methods in its own file.
pub(crate) struct Turn<'a, 'c> {
    pub(crate) board: &'a Board,
    pub(crate) params: &'a Params,
    pub(crate) field: &'a mut Field,
    pub(crate) secrets: &'a mut Secrets,
    pub(crate) cx: &'a mut Context<'c>,
    pub(crate) tasks: BTreeMap<PieceId, Task>,
    pub(crate) moved: BTreeSet<PieceId>,
    /// Units that have been fired on or have fought.
    pub(crate) engaged: BTreeSet<PieceId>,
    pub(crate) lost_to_fire: BTreeMap<PieceId, u32>,
    /// Each charger and what it reached, in the order in which they touched.
    pub(crate) contacts: Vec<(PieceId, PieceId)>,
    /// Units that the train has run into.
    pub(crate) rammed: BTreeSet<PieceId>,
    /// What each unit has suffered in this phase.
    pub(crate) strain: BTreeMap<PieceId, Strain>,
}

impl<'a, 'c> Turn<'a, 'c> {
    pub(crate) fn new(board: &'a Board, state: &'a mut State, cx: &'a mut Context<'c>) -> Self {
        Self {
            board,
            params: &board.setup.params,
            field: &mut state.field,
            secrets: &mut state.secrets,
            cx,
            tasks: BTreeMap::new(),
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
    pub(crate) fn live_tasks(&self) -> Vec<(PieceId, Task)> {
        let live = self.tasks.iter().filter(|(id, _)| self.field.units[*id].takes_orders());
        live.map(|(id, task)| (id.clone(), task.clone())).collect()
    }

    pub(crate) fn cancel_orders(&mut self, id: &PieceId) {
        self.tasks.remove(id);
        self.secrets.marches.remove(id);
    }

    pub(crate) fn cargo(&mut self, holder: &PieceId) -> &mut u32 {
        self.secrets.cargo.entry(holder.clone()).or_default()
    }
}
