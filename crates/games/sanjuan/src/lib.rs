//! San Juan Hill, after Matt Fritz: single figures, ordered by unit, storm two hills. The game has no secrets.

mod artillery;
mod blockhouse;
mod called;
mod casualties;
mod charge;
mod check;
mod choices;
mod correction;
mod deploy;
mod event;
mod field;
mod fire;
mod forces;
mod melee;
mod movement;
mod outlook;
mod pin;
mod players;
mod preview;
mod report;
mod rule;
mod setup;
mod sight;
mod state;
#[cfg(test)]
mod tests;
mod text;
mod turn;
mod victory;
mod view;
mod walk;
mod wire;

use sandtable_api::sanjuan::Action;
use sandtable_api::{self as api, Choices, Formation, GameResult, PieceId, Preview, Sight, Standpoint};

use self::check::Plan;
use self::event::Event;
use self::forces::Army;
use self::setup::Setup;
use self::state::State;
use sandtable_rules::engine::{
    self, Audience, Change, CorrectionError, Directive, Member, Mistakes, Options, Refusal, RulesView, Ruleset, Status,
    Verb,
};
use sandtable_rules::ground::Ground;

pub static MODULE: sandtable_rules::GameModule = sandtable_rules::game_module!(
    SanJuan,
    scenarios = ["san-juan-hill"],
    web = ["controls.js", "looks.json", "symbols.svg"]
);

pub struct SanJuan;

type Board = engine::Board<SanJuan>;
type Table = engine::Table<SanJuan>;
type Context<'a> = engine::Context<'a, Event>;

impl Ruleset for SanJuan {
    const ID: &'static str = "sanjuan";
    const VERSION: u32 = 1;
    const VERBS: &'static [Verb] = text::VERBS;

    type Side = Army;
    type File = setup::File;
    type Setup = Setup;
    type State = State;
    type Seen = State;
    type Event = Event;
    type Action = Action;
    type Plan = Plan;

    fn module() -> &'static sandtable_rules::GameModule {
        &MODULE
    }

    fn check_setup(file: Self::File, ground: &Ground, mistakes: &mut Mistakes) {
        Setup::read(&file, ground, mistakes);
    }

    fn set_up(file: Self::File, ground: &Ground) -> Option<Self::Setup> {
        Setup::read(&file, ground, &mut Mistakes::default())
    }

    fn formations(setup: &Setup) -> Vec<Formation> {
        setup.forces.formations()
    }

    fn start(board: &Board, _: &Options, _: &mut Context) -> State {
        State::new(&board.setup)
    }

    fn status(board: &Board, state: &State) -> Status<Army> {
        turn::status(state.on(board))
    }

    fn apply(board: &Board, state: &mut State, plan: Self::Plan, cx: &mut Context) {
        turn::play(board, state, plan, cx);
    }

    fn correct(
        board: &Board,
        state: &mut State,
        piece: &PieceId,
        change: Change,
        _: &mut Context,
    ) -> Result<(), CorrectionError> {
        correction::correct(board, state, piece, change)
    }

    fn adjudicate(board: &Board, state: &State) -> GameResult {
        called::judge(state.on(board))
    }

    fn see(state: &State, _: Audience<Army>) -> State {
        state.clone()
    }

    fn report(board: &Board, event: &Event, _: Audience<Army>) -> Option<api::Event> {
        Some(report::report(board, event))
    }

    fn roster(table: &Table) -> Vec<Member<Army>> {
        table.board.setup.forces.roster()
    }

    fn view(table: &Table) -> RulesView {
        view::show(table.seen.on(&table.board))
    }

    fn choices(table: &Table) -> Choices {
        choices::offer(table)
    }

    fn check(table: &Table, orders: &[Directive<Action>]) -> Result<Plan, Vec<Refusal>> {
        check::check(table, orders)
    }

    fn preview(table: &Table, plan: &Plan) -> Preview {
        preview::preview(table, plan)
    }

    fn sight(table: &Table, piece: &PieceId, standpoint: &Standpoint) -> Option<Sight> {
        outlook::survey(table, piece, standpoint)
    }
}
