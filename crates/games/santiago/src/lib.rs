//! Santiago, 1898: four Spanish cruisers run the American blockade. `docs/rules/santiago.md` gives the rules.

mod called;
mod check;
mod choices;
mod collision;
mod correction;
mod damage;
mod event;
mod fire;
mod gunnery;
mod helm;
mod movement;
mod outlook;
mod passage;
mod players;
mod plot;
mod preview;
mod report;
mod rule;
mod scatter;
mod scuttle;
mod sea;
mod setup;
mod side_view;
mod state;
#[cfg(test)]
mod tests;
mod text;
mod turn;
mod victory;
mod view;

use sandtable_api::santiago::Action;
use sandtable_api::{self as api, Choices, Formation, GameResult, PieceId, Preview, Sight, Standpoint};

pub use passage::{Ending, Passage, UNIT};
pub use plot::Plot;
pub use scatter::Scatter;
pub use sea::{Sea, Vessel};
pub use setup::Navy;
pub use state::Phase;
pub use victory::STRIKING_DISTANCE;

use sandtable_rules::engine::{
    Audience, Board, Change, Context, CorrectionError, Directive, Member, Mistakes, OptionSpec, Options, Refusal,
    RulesView, Ruleset, Status, Table, Verb,
};
use sandtable_rules::ground::Ground;

pub static MODULE: sandtable_rules::GameModule = sandtable_rules::game_module!(
    Santiago,
    scenarios = ["santiago"],
    web = ["controls.js", "gunnery.js", "live-fire.js", "looks.json", "side-view.js", "style.css", "symbols.svg"]
);

pub struct Santiago;

impl Ruleset for Santiago {
    const ID: &'static str = "santiago";
    const VERSION: u32 = 1;
    const VERBS: &'static [Verb] = text::VERBS;
    const OPTIONS: &'static [OptionSpec] = &[gunnery::OPTION];

    type Side = Navy;
    type File = setup::Setup;
    type Setup = setup::Setup;
    type State = state::State;
    type Seen = state::Seen;
    type Event = event::Event;
    type Action = Action;
    type Plan = check::Plan;

    fn module() -> &'static sandtable_rules::GameModule {
        &MODULE
    }

    fn check_setup(file: Self::File, ground: &Ground, mistakes: &mut Mistakes) {
        file.checked(ground, mistakes);
    }

    fn set_up(file: Self::File, ground: &Ground) -> Option<Self::Setup> {
        file.checked(ground, &mut Mistakes::default())
    }

    fn formations(setup: &Self::Setup) -> Vec<Formation> {
        setup.formations()
    }

    fn start(board: &Board<Self>, options: &Options, cx: &mut Context<Self::Event>) -> Self::State {
        turn::start(board, options, cx)
    }

    fn status(board: &Board<Self>, state: &Self::State) -> Status<Navy> {
        turn::status(board, &state.battle)
    }

    fn apply(board: &Board<Self>, state: &mut Self::State, plan: Self::Plan, cx: &mut Context<Self::Event>) {
        turn::play(board, state, plan, cx);
    }

    fn time_up(board: &Board<Self>, state: &mut Self::State, cx: &mut Context<Self::Event>) {
        turn::end_half(board, &mut state.battle, cx);
    }

    fn postpone(state: &mut Self::State, millis: i64) {
        state.battle.postpone(millis);
    }

    fn correct(
        board: &Board<Self>,
        state: &mut Self::State,
        piece: &PieceId,
        change: Change,
        cx: &mut Context<Self::Event>,
    ) -> Result<(), CorrectionError> {
        correction::correct(board, &mut state.battle, piece, change, cx)
    }

    fn adjudicate(board: &Board<Self>, state: &Self::State) -> GameResult {
        called::judge(board, &state.battle)
    }

    fn see(state: &Self::State, audience: Audience<Navy>) -> Self::Seen {
        state.seen_by(audience)
    }

    fn report(board: &Board<Self>, event: &Self::Event, audience: Audience<Navy>) -> Option<api::Event> {
        report::report(board, event, audience)
    }

    fn roster(table: &Table<Self>) -> Vec<Member<Navy>> {
        table.board.setup.roster()
    }

    fn view(table: &Table<Self>) -> RulesView {
        view::view(table)
    }

    fn choices(table: &Table<Self>) -> Choices {
        choices::choices(table)
    }

    fn check(table: &Table<Self>, orders: &[Directive<Action>]) -> Result<Self::Plan, Vec<Refusal>> {
        check::check(table, orders)
    }

    fn preview(table: &Table<Self>, plan: &Self::Plan) -> Preview {
        preview::preview(table, plan)
    }

    fn sight(table: &Table<Self>, piece: &PieceId, standpoint: &Standpoint) -> Option<Sight> {
        outlook::survey(table, piece, standpoint)
    }
}
