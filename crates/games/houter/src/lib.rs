//! Houter Junction: the Confederates run contraband out of a railway town, and the Union never knows where it is.
//!
//! `turn` is the sequence of play, and each procedure that it calls has a file. The rules are in
//! `docs/rules/houter-junction.md`.

mod aim;
mod capture;
mod check;
mod choices;
mod chronicle;
mod correction;
mod deployment;
mod events;
mod field;
mod fire;
mod hits;
mod impact;
mod labour;
mod loading;
mod morale;
mod movement;
mod odds;
mod pace;
mod params;
mod plan;
mod players;
mod preview;
mod railway;
mod rule;
mod settling;
mod setup;
mod sight;
mod state;
#[cfg(test)]
mod tests;
mod text;
mod train;
mod turn;
mod unit;
mod unit_types;
mod units;
mod victory;
mod view;

use std::collections::{BTreeMap, BTreeSet};

use sandtable_api::houter::{Action, Morale, Move, Round, Rounds, Shape, Throttle};
use sandtable_api::{Event, PlaceId, Sight};
use sandtable_rules::engine::{self, Thrown};
use sandtable_rules::ground::{Edge, Trip, placement};
use sandtable_rules::prelude::*;

use self::aim::{Firer, Shot};
use self::events::Told::{self, Public, Secret};
use self::events::{news, paced};
use self::field::{COUNTY_SEAT, DEPOT, Field, Fixture, FixtureKind, Stage};
use self::params::{CHANGE_OF_SHAPE, IMPULSES, KEEP_OFF, NEXT_TO_CUT, Params, VERGE};
use self::plan::{Arrival, Drive, Heading, Plan, Task};
use self::railway::Railway;
use self::setup::{Brigade, EntryPoint, Setup};
use self::state::{Army, March, Secrets, Seen, State};
use self::train::{Condition, Train};
use self::turn::Turn;
use self::unit::{Job, Presence, Unit};
use self::unit_types::{Arms, Establishment, Kind, STANDS, TEAM, TRAIN_LENGTH, ranges};

pub static MODULE: GameModule = game_module!(
    Houter,
    scenarios = ["houter-junction"],
    web = ["cargo.js", "controls.js", "entry.js", "looks.json", "style.css", "symbols.svg", "train.js"],
    chronicler = chronicle::Chronicle
);

pub struct Houter;

type Board = engine::Board<Houter>;
type Context<'a> = engine::Context<'a, Told>;
type Table = engine::Table<Houter>;

impl Ruleset for Houter {
    const ID: &'static str = "houter";
    const VERSION: u32 = 1;
    const VERBS: &'static [Verb] = text::VERBS;

    type Side = Army;
    type File = setup::File;
    type Setup = Setup;
    type State = State;
    type Seen = Seen;
    type Event = Told;
    type Action = Action;
    type Plan = Plan;

    fn module() -> &'static GameModule {
        &MODULE
    }

    fn check_setup(file: Self::File, ground: &Ground, mistakes: &mut Mistakes) {
        setup::check(&file, ground, mistakes);
    }

    fn set_up(file: Self::File, ground: &Ground) -> Option<Self::Setup> {
        Setup::new(&file, ground)
    }

    fn formations(setup: &Setup) -> Vec<Formation> {
        setup.brigades.iter().map(Brigade::formation).collect()
    }

    fn start(board: &Board, _: &Options, cx: &mut Context) -> State {
        deployment::lay_out(board, cx)
    }

    fn status(board: &Board, state: &State) -> Status<Army> {
        turn::status(board, state)
    }

    fn apply(board: &Board, state: &mut State, plan: Plan, cx: &mut Context) {
        turn::advance(board, state, plan, cx);
    }

    fn correct(
        board: &Board,
        state: &mut State,
        piece: &PieceId,
        change: Change,
        cx: &mut Context,
    ) -> Result<(), CorrectionError> {
        Turn::new(board, state, cx).correct(piece, change)
    }

    fn adjudicate(board: &Board, state: &State) -> GameResult {
        victory::adjudicate(&board.setup, state)
    }

    fn see(state: &State, audience: Audience<Army>) -> Seen {
        state.seen_by(audience)
    }

    fn report(_: &Board, told: &Told, audience: Audience<Army>) -> Option<Event> {
        told.event_for(audience).cloned()
    }

    fn hears_in_full(told: &Told, audience: Audience<Army>) -> bool {
        told.event_for(audience).is_some()
    }

    fn view(table: &Table) -> RulesView {
        view::show(table, |_| true)
    }

    fn view_of(table: &Table, is_wanted: impl Fn(&PieceId) -> bool) -> RulesView {
        view::show(table, is_wanted)
    }

    fn unchanged<'a>(before: &Table, after: &'a Table) -> Vec<&'a PieceId> {
        view::unchanged(&before.seen, &after.seen)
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
        sight::survey(table, piece, standpoint)
    }

    fn aspect(action: &Action) -> &'static str {
        if matches!(action, Action::Ammunition { .. }) { "ammunition" } else { "" }
    }
}
