//! San Juan Hill, after Matt Fritz: single figures, ordered by unit, storm two hills. The game has no secrets.
//!
//! `docs/rules/san-juan-hill.md` has the rules. Each figure is one of the kit's pieces, and each unit a formation.

mod artillery;
mod blockhouse;
mod casualties;
mod charge;
mod choices;
mod chronicle;
mod correction;
mod deploy;
mod field;
mod fire;
mod melee;
mod movement;
mod orders;
mod params;
mod players;
mod preview;
mod rule;
mod setup;
mod sight;
mod state;
#[cfg(test)]
mod tests;
mod turn;
mod units;
mod victory;
mod view;
mod walk;
mod wire;

use sandtable_api::sanjuan::{Action, Rank};
use sandtable_api::{Event, Sight};
use sandtable_rules::prelude::*;
use sandtable_rules::{engine, kit};

use self::field::{FieldExt, middle};
use self::orders::Plan;
use self::params::{Hill, Params};
use self::state::{Army, Fate, Phase};
use self::units::{Kind, ProfileExt, UnitNo};

pub static MODULE: GameModule = game_module!(
    SanJuan,
    scenarios = ["san-juan-hill"],
    web = ["controls.js", "looks.json", "symbols.svg"],
    chronicler = chronicle::Chronicle
);

#[derive(Clone)]
pub struct SanJuan;

type Battle = kit::Battle<SanJuan>;
type Board = engine::Board<SanJuan>;
type Context<'a> = engine::Context<'a, Event>;
type Field<'a> = kit::Field<'a, SanJuan>;
type Piece<'a> = kit::Piece<'a, SanJuan>;
type Profile = kit::Profile<SanJuan>;
type Table = engine::Table<SanJuan>;

impl Wargame for SanJuan {
    type Params = Params;
    type Traits = units::Troops;
    type Condition = state::Condition;
    type Fate = Fate;
    type Phase = Phase;
    type Extra = state::Progress;
}

impl Ruleset for SanJuan {
    const ID: &'static str = "sanjuan";
    const VERSION: u32 = 1;
    const VERBS: &'static [Verb] = orders::VERBS;

    type Side = Army;
    type File = setup::File;
    type Setup = kit::Setup<Self>;
    type State = Battle;
    type Seen = Battle;
    type Event = Event;
    type Action = Action;
    type Plan = Plan;

    fn module() -> &'static GameModule {
        &MODULE
    }

    fn check_setup(file: Self::File, ground: &Ground, mistakes: &mut Mistakes) {
        setup::check(&file, ground, mistakes);
    }

    fn set_up(file: Self::File, ground: &Ground) -> Option<Self::Setup> {
        setup::muster(&file, ground).ok()
    }

    fn formations(setup: &Self::Setup) -> Vec<Formation> {
        setup.forces.formations.clone()
    }

    fn start(board: &Board, _: &Options, _: &mut Context) -> Battle {
        state::start(board)
    }

    fn status(board: &Board, battle: &Battle) -> Status<Army> {
        turn::status(battle.on(board))
    }

    fn apply(board: &Board, battle: &mut Battle, plan: Plan, cx: &mut Context) {
        battle.phase = turn::play_phase(board, battle, plan, cx);
    }

    fn correct(
        board: &Board,
        battle: &mut Battle,
        piece: &PieceId,
        change: Change,
        _: &mut Context,
    ) -> Result<(), CorrectionError> {
        correction::correct(board, battle, piece, change)
    }

    fn adjudicate(board: &Board, battle: &Battle) -> GameResult {
        victory::adjudicate(battle.on(board))
    }

    fn see(battle: &Battle, _: Audience<Army>) -> Battle {
        battle.clone()
    }

    fn report(_: &Board, event: &Event, _: Audience<Army>) -> Option<Event> {
        Some(event.clone())
    }

    fn hears_in_full(_: &Event, _: Audience<Army>) -> bool {
        true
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
        sight::survey(table, piece, standpoint)
    }

    fn migrate(board: &Board, _: u32, state: &mut serde_json::Value) {
        state::migrate(board, state);
    }
}
