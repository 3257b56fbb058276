//! Belmont Island: small horse-and-musket actions, timed by a deck of cards.
//!
//! `docs/rules/belmont-island.md` has the rules. Moving and shooting are the kit's stock orders.

mod chronicle;
mod commander;
mod deck;
mod melee;
mod morale;
mod orders;
mod players;
mod rule;
mod setup;
mod state;
mod terrain;
#[cfg(test)]
mod tests;
mod turn;
mod units;
mod victory;
mod view;

use sandtable_api::belmont::{Action, Effect, Intervention};
use sandtable_api::{Event, Sight};
use sandtable_rules::prelude::*;
use sandtable_rules::{engine, kit};

use self::orders::Plan;
use self::state::{Army, Fate, Phase, State};

pub static MODULE: GameModule = game_module!(
    Belmont,
    scenarios = ["belmont-island"],
    web = ["controls.js", "looks.json", "style.css", "symbols.svg"],
    chronicler = chronicle::Chronicle
);

#[derive(Clone)]
pub struct Belmont;

type Battle = kit::Battle<Belmont>;
type Board = engine::Board<Belmont>;
type Context<'a> = engine::Context<'a, Event>;
type Field<'a> = kit::Field<'a, Belmont>;
type Piece<'a> = kit::Piece<'a, Belmont>;
type Table = engine::Table<Belmont>;

impl Wargame for Belmont {
    type Params = setup::Params;
    type Traits = units::Troops;
    type Condition = state::Condition;
    type Fate = Fate;
    type Phase = Phase;
    type Extra = state::Progress;
}

impl Ruleset for Belmont {
    const ID: &'static str = "belmont";
    const VERSION: u32 = 1;
    const VERBS: &'static [Verb] = orders::VERBS;

    type Side = Army;
    type File = setup::File;
    type Setup = kit::Setup<Self>;
    type State = State;
    type Seen = Battle;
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

    fn start(board: &Board, _: &Options, _: &mut Context) -> State {
        State::new(board)
    }

    fn status(board: &Board, state: &State) -> Status<Army> {
        turn::status(state.battle.on(board))
    }

    fn apply(board: &Board, state: &mut State, plan: Plan, cx: &mut Context) {
        turn::play(board, state, plan, cx);
    }

    fn correct(
        board: &Board,
        state: &mut State,
        piece: &PieceId,
        change: Change,
        _: &mut Context,
    ) -> Result<(), CorrectionError> {
        turn::correct(board, state, piece, change)
    }

    fn adjudicate(board: &Board, state: &State) -> GameResult {
        victory::when_called(state.battle.on(board))
    }

    fn see(state: &State, _: Audience<Army>) -> Battle {
        state.battle.clone()
    }

    fn report(_: &Board, event: &Event, audience: Audience<Army>) -> Option<Event> {
        Self::hears_in_full(event, audience).then(|| event.clone())
    }

    /// Only the die behind a card is kept from anyone.
    fn hears_in_full(event: &Event, audience: Audience<Army>) -> bool {
        audience == Audience::AllSeeing || event.rule != Some(rule::DRAW.into())
    }

    fn roster(table: &Table) -> Vec<Member<Army>> {
        Field::of(table).roster()
    }

    fn view(table: &Table) -> RulesView {
        view::view(Field::of(table))
    }

    fn choices(table: &Table) -> Choices {
        orders::choices(table)
    }

    fn check(table: &Table, orders: &[Directive<Action>]) -> Result<Plan, Vec<Refusal>> {
        let mut plan = Plan::default();
        check_each(orders, |order| plan.add(Field::of(table), order))?;
        Ok(plan)
    }

    fn preview(table: &Table, plan: &Plan) -> Preview {
        plan.preview(table)
    }

    fn sight(table: &Table, piece: &PieceId, standpoint: &Standpoint) -> Option<Sight> {
        Field::of(table).sight(piece, standpoint)
    }

    fn aspect(action: &Action) -> &'static str {
        if matches!(action, Action::StandingOrder { .. }) { "standing order" } else { "" }
    }
}
