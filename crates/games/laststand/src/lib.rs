//! Last Stand Hill: the 7th Cavalry, alone or shared among players, against warriors who are run by the rules.
//!
//! `docs/rules/last-stand-hill.md` has the rules. Figures of both sides arise in play, so the game keeps its own pieces.

mod advance;
mod arrival;
mod choices;
mod chronicle;
mod correction;
mod crazy_horse;
mod event_table;
mod field;
mod fire;
mod melee;
mod morale;
mod mounted;
mod movement;
mod mover;
mod orders;
mod params;
mod players;
mod preview;
mod rule;
mod setup;
mod snipers;
mod spirit;
mod standing_orders;
mod state;
mod stray_horse;
#[cfg(test)]
mod tests;
mod turn;
mod units;
mod victory;
mod view;
mod wounds;

use std::collections::{BTreeMap, BTreeSet};

use sandtable_api::laststand::{Action, Duty, Grade, StandingOrder};
use sandtable_api::{Event, Move, Place, Sight};
use sandtable_rules::engine::{self, Member};
use sandtable_rules::prelude::*;

use self::Army::Cavalry;
use self::field::{Field, figure_base, nearest};
use self::movement::Gait;
use self::orders::{Deed, Plan, Task, Tasks};
use self::params::Params;
use self::setup::Setup;
use self::state::{Arms, CrazyHorse, Fate, Group, Horse, Soldier, Spot, State, Warrior};
use self::turn::Play;
use self::units::{Gun, Kind};

pub static MODULE: GameModule = game_module!(
    LastStand,
    scenarios = ["last-stand-hill"],
    web = ["controls.js", "looks.json", "symbols.svg"],
    chronicler = chronicle::Chronicle
);

pub struct LastStand;

sides!(
    /// The only side with seats.
    Army { Cavalry: "cavalry", "the cavalry"; }
);

/// The id of the side that the rules run.
const WARRIORS: &str = "warriors";

type Board = engine::Board<LastStand>;
type Context<'a> = engine::Context<'a, Event>;
type Table = engine::Table<LastStand>;

impl Ruleset for LastStand {
    const ID: &'static str = "laststand";
    const VERSION: u32 = 1;
    const VERBS: &'static [Verb] = orders::VERBS;
    const OPTIONS: &'static [OptionSpec] = params::OPTIONS;

    type Side = Army;
    type File = setup::File;
    type Setup = Setup;
    type State = State;
    // The game has no secrets, so everyone sees the whole state and is told the same events.
    type Seen = State;
    type Event = Event;
    type Action = Action;
    type Plan = Plan;

    fn module() -> &'static GameModule {
        &MODULE
    }

    fn check_setup(file: Self::File, ground: &Ground, mistakes: &mut Mistakes) {
        file.check(ground, mistakes);
    }

    fn set_up(file: Self::File, ground: &Ground) -> Option<Self::Setup> {
        file.set_up(ground)
    }

    fn formations(setup: &Setup) -> Vec<Formation> {
        setup.formations()
    }

    fn start(board: &Board, options: &Options, cx: &mut Context) -> State {
        let mut state = State::new(&board.setup, options.into());
        turn::begin(&mut Play::new(board, &mut state, cx));
        state
    }

    fn status(board: &Board, state: &State) -> Status<Army> {
        turn::status(&board.setup, state)
    }

    fn apply(board: &Board, state: &mut State, plan: Plan, cx: &mut Context) {
        turn::finish(&mut Play::new(board, state, cx), plan);
    }

    fn correct(
        board: &Board,
        state: &mut State,
        piece: &PieceId,
        change: Change,
        cx: &mut Context,
    ) -> Result<(), CorrectionError> {
        correction::correct(&mut Play::new(board, state, cx), piece, change)
    }

    fn adjudicate(_: &Board, state: &State) -> GameResult {
        victory::adjudicate(state)
    }

    fn see(state: &State, _: Audience<Army>) -> State {
        state.clone()
    }

    fn report(_: &Board, event: &Event, _: Audience<Army>) -> Option<Event> {
        Some(event.clone())
    }

    fn roster(table: &Table) -> Vec<Member<Army>> {
        let member = |id: &_| Member { formation: table.board.setup.company_id(id), id: id.clone(), side: Cavalry };
        table.seen.soldiers.keys().chain(table.seen.gone.keys()).map(member).collect()
    }

    fn view(table: &Table) -> RulesView {
        view::view(Field::of(table))
    }

    fn choices(table: &Table) -> Choices {
        choices::choices(table)
    }

    fn check(table: &Table, orders: &[Directive<Action>]) -> Result<Plan, Vec<Refusal>> {
        let mut plan = Plan::default();
        check_each(orders, |order| plan.add(Field::of(table), order))?;
        Ok(plan)
    }

    fn preview(table: &Table, plan: &Plan) -> Preview {
        preview::preview(table, plan)
    }

    fn sight(table: &Table, piece: &PieceId, standpoint: &Standpoint) -> Option<Sight> {
        fire::sight(&table.seen, piece, standpoint)
    }

    fn aspect(action: &Action) -> &'static str {
        if matches!(action, Action::StandingOrder { .. }) { "standing" } else { "" }
    }

    fn rival(_: Army) -> Option<SideId> {
        Some(WARRIORS.into())
    }
}
