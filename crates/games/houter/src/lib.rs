//! Houter Junction: the Confederates run contraband out of a railway town, and the Union never knows where it is.
//!
//! `turn` is the sequence of play, and each procedure that it calls has a file. The rules are in
//! `docs/rules/houter-junction.md`.

mod aim;
mod called;
mod capture;
mod check;
mod choices;
mod correction;
mod deployment;
mod event;
mod field;
mod fire;
mod foresight;
mod hits;
mod impact;
mod labour;
mod loading;
mod morale;
mod movement;
mod outlook;
mod pace;
mod plan;
mod players;
mod preview;
mod railway;
mod report;
mod rule;
mod settling;
mod setup;
mod state;
#[cfg(test)]
mod tests;
mod text;
mod train;
mod turn;
mod unit;
mod units;
mod victory;
mod view;

use sandtable_api::houter::Action;
use sandtable_api::{self as api, Choices, Formation, GameResult, PieceId, Preview, SideId, Sight, Standpoint};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use aim::Shot;
pub use field::{Field, Fixture, FixtureKind, Stage};
pub use railway::{Line, Railway};
pub use setup::{Brigade, EntryPoint, Setup};
pub use state::{March, Secrets, Seen};
pub use train::Train;
pub use unit::{Kind, Presence, Unit};
pub use units::Units;

use sandtable_rules::engine::{
    self, Ask, Audience, Change, Context, CorrectionError, Directive, Member, Mistakes, Options, Refusal, RulesView,
    Ruleset, Status, Verb,
};
use sandtable_rules::ground::Ground;

pub static MODULE: sandtable_rules::GameModule = sandtable_rules::game_module!(
    Houter,
    scenarios = ["houter-junction"],
    web = ["cargo.js", "controls.js", "entry.js", "looks.json", "style.css", "symbols.svg", "train.js"]
);

pub struct Houter;

type Board = engine::Board<Houter>;
type Table = engine::Table<Houter>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Confederate,
    Union,
}

impl engine::Side for Side {
    const ALL: &'static [Self] = &[Self::Confederate, Self::Union];

    fn id(self) -> SideId {
        match self {
            Self::Confederate => "confederate".into(),
            Self::Union => "union".into(),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Confederate => "the Confederates",
            Self::Union => "the Union",
        }
    }
}

impl Ruleset for Houter {
    const ID: &'static str = "houter";
    const VERSION: u32 = 1;
    const VERBS: &'static [Verb] = text::VERBS;

    type Side = Side;
    type File = setup::File;
    type Setup = Setup;
    type State = state::State;
    type Seen = Seen;
    type Event = event::Event;
    type Action = Action;
    type Plan = plan::Plan;

    fn module() -> &'static sandtable_rules::GameModule {
        &MODULE
    }

    fn check_setup(file: Self::File, ground: &Ground, mistakes: &mut Mistakes) {
        Setup::new(file, ground, mistakes);
    }

    fn set_up(file: Self::File, ground: &Ground) -> Option<Self::Setup> {
        Setup::new(file, ground, &mut Mistakes::default())
    }

    fn formations(setup: &Setup) -> Vec<Formation> {
        setup.brigades.iter().map(Brigade::formation).collect()
    }

    fn start(board: &Board, _: &Options, cx: &mut Context<Self::Event>) -> Self::State {
        deployment::lay_out(board, cx)
    }

    fn status(board: &Board, state: &Self::State) -> Status<Side> {
        let field = &state.field;
        let commanders = |side, kind, text: String| {
            let able = field.units_of(side).filter(|unit| unit.takes_orders());
            Ask::commanders(side, kind, text, able.map(|unit| unit.brigade.clone()))
        };
        Status::Deciding(match field.stage {
            Stage::Deploy => {
                let text = "Deploy your brigades, and divide each gun's rounds between shot and canister.";
                vec![commanders(Side::Confederate, "deploy", text.into())]
            }
            Stage::Entry => {
                let text =
                    "Choose where each brigade marches on, and divide each gun's rounds between shot and canister.";
                vec![Ask::side(Side::Union, "entry", text)]
            }
            Stage::Orders => [Side::Confederate, Side::Union]
                .map(|side| commanders(side, "orders", format!("Mark orders for turn {}.", field.turn)))
                .into(),
            Stage::Over => return Status::Over(victory::result(&board.setup, state)),
        })
    }

    fn apply(board: &Board, state: &mut Self::State, plan: Self::Plan, cx: &mut Context<Self::Event>) {
        turn::advance(board, state, plan, cx);
    }

    fn correct(
        board: &Board,
        state: &mut Self::State,
        piece: &PieceId,
        change: Change,
        cx: &mut Context<Self::Event>,
    ) -> Result<(), CorrectionError> {
        correction::correct(board, state, piece, change, cx)
    }

    fn adjudicate(board: &Board, state: &Self::State) -> GameResult {
        called::judge(&board.setup, state)
    }

    fn see(state: &Self::State, audience: Audience<Side>) -> Seen {
        state.seen_by(audience)
    }

    fn report(board: &Board, event: &Self::Event, audience: Audience<Side>) -> Option<api::Event> {
        Self::hears_in_full(event, audience).then(|| report::word(board, event))
    }

    fn hears_in_full(event: &Self::Event, audience: Audience<Side>) -> bool {
        event.secret_of().is_none_or(|side| audience.knows(side))
    }

    fn roster(table: &Table) -> Vec<Member<Side>> {
        let member =
            |unit: &Unit| Member { id: unit.id.clone(), side: unit.side, formation: Some(unit.brigade.clone()) };
        table.seen.field.units.values().map(member).collect()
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

    fn check(table: &Table, orders: &[Directive<Action>]) -> Result<Self::Plan, Vec<Refusal>> {
        check::check(table, orders)
    }

    fn preview(table: &Table, plan: &Self::Plan) -> Preview {
        preview::preview(table, plan)
    }

    fn sight(table: &Table, piece: &PieceId, standpoint: &Standpoint) -> Option<Sight> {
        outlook::survey(table, piece, standpoint)
    }

    fn aspect(action: &Action) -> &'static str {
        if matches!(action, Action::Ammunition { .. }) { "ammunition" } else { "" }
    }
}
