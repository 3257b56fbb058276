//! Belmont Island: small horse-and-musket actions, timed by a deck of cards.
//!
//! `docs/rules/belmont-island.md` has the rules.

mod attack;
mod called;
mod check;
mod choices;
mod commander;
mod correction;
mod deck;
mod event;
mod field;
mod foresight;
mod melee;
mod morale;
mod movement;
mod outlook;
mod plan;
mod players;
mod preview;
mod prompt;
mod report;
mod rule;
mod setup;
mod shooting;
mod state;
mod terrain;
#[cfg(test)]
mod tests;
mod text;
mod turn;
mod units;
mod victory;
mod view;

pub use attack::Attack;
pub use field::{Field, Piece};
use sandtable_api::belmont::Action;
use sandtable_api::{self as api, Choices, Formation, GameResult, PieceId, Preview, Sight, Standpoint};
pub use setup::Objective;
pub use state::Phase;
pub use units::{Army, Kind};

use sandtable_rules::engine::{
    Audience, Board, Change, Context, CorrectionError, Directive, Member, Mistakes, Options, Refusal, RulesView,
    Ruleset, Status, Table, Verb,
};
use sandtable_rules::ground::Ground;

pub static MODULE: sandtable_rules::GameModule = sandtable_rules::game_module!(
    Belmont,
    scenarios = ["belmont-island"],
    web = ["controls.js", "looks.json", "style.css", "symbols.svg"]
);

pub struct Belmont;

impl Ruleset for Belmont {
    const ID: &'static str = "belmont";
    const VERSION: u32 = 1;
    const VERBS: &'static [Verb] = text::VERBS;

    type Side = Army;
    type File = setup::File;
    type Setup = setup::Setup;
    type State = state::State;
    type Seen = state::Battle;
    type Event = event::Event;
    type Action = Action;
    type Plan = plan::Plan;

    fn module() -> &'static sandtable_rules::GameModule {
        &MODULE
    }

    fn check_setup(file: Self::File, ground: &Ground, mistakes: &mut Mistakes) {
        setup::set_up(file, ground, mistakes);
    }

    fn set_up(file: Self::File, ground: &Ground) -> Option<Self::Setup> {
        setup::set_up(file, ground, &mut Mistakes::default())
    }

    fn formations(setup: &Self::Setup) -> Vec<Formation> {
        setup.formations.clone()
    }

    fn start(board: &Board<Self>, _: &Options, cx: &mut Context<Self::Event>) -> Self::State {
        let mut state = state::State::new(&board.setup);
        turn::play(board, &mut state, plan::Plan::default(), cx);
        state
    }

    fn status(board: &Board<Self>, state: &Self::State) -> Status<Army> {
        let field = Field::new(board, &state.battle);
        match state.battle.phase {
            Phase::Over(ending) => Status::Over(victory::result(field, ending)),
            _ => Status::Deciding(prompt::asks(field)),
        }
    }

    fn apply(board: &Board<Self>, state: &mut Self::State, plan: Self::Plan, cx: &mut Context<Self::Event>) {
        turn::play(board, state, plan, cx);
    }

    fn correct(
        board: &Board<Self>,
        state: &mut Self::State,
        piece: &PieceId,
        change: Change,
        _: &mut Context<Self::Event>,
    ) -> Result<(), CorrectionError> {
        correction::correct(board, state, piece, change)
    }

    fn adjudicate(board: &Board<Self>, state: &Self::State) -> GameResult {
        called::judge(Field::new(board, &state.battle))
    }

    fn see(state: &Self::State, _: Audience<Army>) -> Self::Seen {
        state.battle.clone()
    }

    fn report(board: &Board<Self>, event: &Self::Event, audience: Audience<Army>) -> Option<api::Event> {
        report::report(board, event, audience)
    }

    fn roster(table: &Table<Self>) -> Vec<Member<Army>> {
        let member =
            |piece: Piece| Member { id: piece.id.clone(), side: piece.army, formation: Some(piece.formation.clone()) };
        Field::of(table).pieces().map(member).collect()
    }

    fn view(table: &Table<Self>) -> RulesView {
        view::view(Field::of(table))
    }

    fn choices(table: &Table<Self>) -> Choices {
        choices::choices(table)
    }

    fn check(table: &Table<Self>, orders: &[Directive<Action>]) -> Result<Self::Plan, Vec<Refusal>> {
        check::check(Field::of(table), orders)
    }

    fn preview(table: &Table<Self>, plan: &Self::Plan) -> Preview {
        preview::preview(table, plan)
    }

    fn sight(table: &Table<Self>, piece: &PieceId, standpoint: &Standpoint) -> Option<Sight> {
        outlook::survey(table, piece, standpoint)
    }

    fn aspect(action: &Action) -> &'static str {
        if matches!(action, Action::StandingOrder { .. }) { "standing order" } else { "" }
    }
}
