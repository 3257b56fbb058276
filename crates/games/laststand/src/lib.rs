//! Last Stand Hill: the 7th Cavalry, alone or shared among players, against warriors who are run by the rules.

mod advance;
mod arrival;
mod called;
mod check;
mod choices;
mod correction;
mod crazy_horse;
mod end;
mod event_table;
mod field;
mod fire;
mod melee;
mod morale;
mod mounted;
mod movement;
mod mover;
mod options;
mod outlook;
mod plan;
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
mod text;
mod turn;
mod view;
mod wounds;

use sandtable_api::laststand::Action;
use sandtable_api::{Choices, Event, Formation, GameResult, PieceId, Preview, SideId, Sight, Standpoint};

use sandtable_rules::engine::{
    Audience, Board, Change, Context, CorrectionError, Directive, Member, Mistakes, OptionSpec, Options, Refusal,
    RulesView, Ruleset, Side, Status, Table, Verb,
};
use sandtable_rules::ground::Ground;
use setup::Setup;
use state::State;

pub static MODULE: sandtable_rules::GameModule = sandtable_rules::game_module!(
    LastStand,
    scenarios = ["last-stand-hill"],
    web = ["controls.js", "looks.json", "symbols.svg"]
);

pub struct LastStand;

/// The only side with seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cavalry;

/// The id of the side that the rules run.
const WARRIORS: &str = "warriors";

impl Side for Cavalry {
    const ALL: &'static [Self] = &[Self];

    fn id(self) -> SideId {
        "cavalry".into()
    }

    fn name(self) -> &'static str {
        "the cavalry"
    }
}

/// What every procedure of a turn works with.
struct Play<'a, 'dice> {
    ground: &'a Ground,
    setup: &'a Setup,
    state: &'a mut State,
    cx: &'a mut Context<'dice, Event>,
}

impl Ruleset for LastStand {
    const ID: &'static str = "laststand";
    const VERSION: u32 = 1;
    const VERBS: &'static [Verb] = text::VERBS;
    const OPTIONS: &'static [OptionSpec] = options::OFFERED;

    type Side = Cavalry;
    type File = setup::File;
    type Setup = Setup;
    type State = State;
    // The game has no secrets, so everyone sees the whole state and is told the same events.
    type Seen = State;
    type Event = Event;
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
        setup.formations()
    }

    fn start(board: &Board<Self>, options: &Options, cx: &mut Context<Event>) -> State {
        let mut state = State::new(&board.setup, options.into());
        turn::start(&mut Play { ground: &board.ground, setup: &board.setup, state: &mut state, cx });
        state
    }

    fn status(board: &Board<Self>, state: &State) -> Status<Cavalry> {
        end::result(state).map_or_else(|| Status::Deciding(vec![turn::ask(&board.setup, state)]), Status::Over)
    }

    fn apply(board: &Board<Self>, state: &mut State, plan: Self::Plan, cx: &mut Context<Event>) {
        turn::resume(&mut Play { ground: &board.ground, setup: &board.setup, state, cx }, plan);
    }

    fn correct(
        board: &Board<Self>,
        state: &mut State,
        piece: &PieceId,
        change: Change,
        cx: &mut Context<Event>,
    ) -> Result<(), CorrectionError> {
        correction::correct(&mut Play { ground: &board.ground, setup: &board.setup, state, cx }, piece, change)
    }

    fn adjudicate(_: &Board<Self>, state: &State) -> GameResult {
        called::judge(state)
    }

    fn see(state: &State, _: Audience<Cavalry>) -> State {
        state.clone()
    }

    fn report(_: &Board<Self>, event: &Event, _: Audience<Cavalry>) -> Option<Event> {
        Some(event.clone())
    }

    fn roster(table: &Table<Self>) -> Vec<Member<Cavalry>> {
        let member = |id: &_| Member { formation: table.board.setup.company_id(id), id: id.clone(), side: Cavalry };
        table.seen.soldiers.keys().chain(table.seen.gone.keys()).map(member).collect()
    }

    fn view(table: &Table<Self>) -> RulesView {
        view::show(&table.board.setup, &table.seen)
    }

    fn choices(table: &Table<Self>) -> Choices {
        choices::list(table)
    }

    fn check(table: &Table<Self>, orders: &[Directive<Action>]) -> Result<Self::Plan, Vec<Refusal>> {
        check::plan(table, orders)
    }

    fn preview(table: &Table<Self>, plan: &Self::Plan) -> Preview {
        preview::foresee(table, plan)
    }

    fn sight(table: &Table<Self>, piece: &PieceId, standpoint: &Standpoint) -> Option<Sight> {
        outlook::survey(table, piece, standpoint)
    }

    fn aspect(action: &Action) -> &'static str {
        if matches!(action, Action::StandingOrder { .. }) { "standing" } else { "" }
    }

    fn rival(_: Cavalry) -> Option<SideId> {
        Some(WARRIORS.into())
    }
}
