//! Santiago, 1898: four Spanish cruisers run the American blockade. `docs/rules/santiago.md` gives the rules.

mod choices;
mod chronicle;
mod damage;
mod fire;
mod gunnery;
mod helm;
mod movement;
mod orders;
mod passage;
mod players;
mod plot;
mod preview;
mod rule;
mod scatter;
mod setup;
mod ships;
mod side_view;
mod sight;
mod state;
#[cfg(test)]
mod tests;
mod turn;
mod victory;
mod view;

use sandtable_api::santiago::{Action, Fire, Hits, Move, Zone};
use sandtable_api::{Event, Sight};
use sandtable_rules::prelude::*;
use sandtable_rules::{engine, kit};

use self::orders::Plan;
use self::passage::{Ending, Passage};
use self::ships::{Sea, Ship, about};
use self::state::{Fate, Navy, Phase, Plight, State};

pub static MODULE: GameModule = game_module!(
    Santiago,
    scenarios = ["santiago"],
    web = ["controls.js", "gunnery.js", "live-fire.js", "looks.json", "side-view.js", "style.css", "symbols.svg"],
    chronicler = chronicle::Chronicle
);

#[derive(Clone)]
pub struct Santiago;

type Battle = kit::Battle<Santiago>;
type Board = engine::Board<Santiago>;
type Context<'a> = engine::Context<'a, Event>;
type Field<'a> = kit::Field<'a, Santiago>;
type Piece<'a> = kit::Piece<'a, Santiago>;
type Profile = kit::Profile<Santiago>;
type Table = engine::Table<Santiago>;

impl Wargame for Santiago {
    type Params = setup::Params;
    type Traits = ships::Traits;
    type Condition = state::Condition;
    type Fate = Fate;
    type Phase = Phase;
    type Extra = state::Progress;
}

impl Ruleset for Santiago {
    const ID: &'static str = "santiago";
    const VERSION: u32 = 1;
    const VERBS: &'static [Verb] = orders::VERBS;
    const OPTIONS: &'static [OptionSpec] = &[gunnery::OPTION];

    type Side = Navy;
    type File = setup::File;
    type Setup = kit::Setup<Self>;
    type State = State;
    type Seen = state::Seen;
    type Event = Event;
    type Action = Action;
    type Plan = Plan;

    fn module() -> &'static GameModule {
        &MODULE
    }

    fn check_setup(file: Self::File, ground: &Ground, mistakes: &mut Mistakes) {
        file.check(ground, mistakes);
    }

    fn set_up(file: Self::File, _: &Ground) -> Option<Self::Setup> {
        Some(file.set_up())
    }

    fn formations(setup: &Self::Setup) -> Vec<Formation> {
        setup.forces.formations.clone()
    }

    fn start(board: &Board, options: &Options, cx: &mut Context) -> State {
        turn::start(board, options, cx)
    }

    fn status(board: &Board, state: &State) -> Status<Navy> {
        turn::status(state.battle.on(board))
    }

    fn apply(board: &Board, state: &mut State, plan: Plan, cx: &mut Context) {
        turn::play(board, state, plan, cx);
    }

    fn time_up(board: &Board, state: &mut State, cx: &mut Context) {
        turn::end_half(board, &mut state.battle, cx);
    }

    fn postpone(state: &mut State, millis: i64) {
        gunnery::postpone(&mut state.battle, millis);
    }

    fn migrate(_: &Board, _: u32, state: &mut serde_json::Value) {
        state::migrate(state);
    }

    fn correct(
        board: &Board,
        state: &mut State,
        piece: &PieceId,
        change: Change,
        cx: &mut Context,
    ) -> Result<(), CorrectionError> {
        turn::correct(board, &mut state.battle, piece, change, cx)
    }

    fn adjudicate(board: &Board, state: &State) -> GameResult {
        victory::adjudicate(state.battle.on(board))
    }

    fn see(state: &State, audience: Audience<Navy>) -> Self::Seen {
        state.seen_by(audience)
    }

    fn report(_: &Board, event: &Event, audience: Audience<Navy>) -> Option<Event> {
        Self::hears_in_full(event, audience).then(|| event.clone())
    }

    /// Whatever is told under `santiago.ammunition` is a secret of the ship's own side.
    fn hears_in_full(event: &Event, audience: Audience<Navy>) -> bool {
        let is_secret = event.rule.as_ref().is_some_and(|rule| rule.as_str().starts_with(rule::AMMUNITION));
        !is_secret || event.side.as_ref().and_then(Navy::from_id).is_some_and(|side| audience.knows(side))
    }

    fn view(table: &Table) -> RulesView {
        view::view(table)
    }

    fn choices(table: &Table) -> Choices {
        choices::choices(table)
    }

    fn check(table: &Table, orders: &[Directive<Action>]) -> Result<Plan, Vec<Refusal>> {
        orders::check(table, orders)
    }

    fn preview(table: &Table, plan: &Plan) -> Preview {
        preview::preview(table, plan)
    }

    fn sight(table: &Table, piece: &PieceId, standpoint: &Standpoint) -> Option<Sight> {
        sight::sight(Field::of(table), piece, standpoint)
    }
}
