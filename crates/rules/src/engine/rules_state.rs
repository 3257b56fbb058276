//! Hides which ruleset a game uses, so that the rest of the engine is written and compiled once.

use std::any::Any;
use std::cell::LazyCell;
use std::sync::{Arc, OnceLock};

use sandtable_api::{
    CheckedOrders, Choices, GameResult, Map, Order, OrderError, PieceId, SideId, Sight, Standpoint, Time,
};
use serde_json::value::RawValue;

use super::dice::Dice;
use super::game::Ledger;
use super::orders::{Reviewed, review, tidy};
use super::saving;
use super::seats::Authority;
use super::text::Language;
use super::{
    Ask, Audience, Board, Change, Context, CorrectionError, Game, Merge, Options, Reports, RulesView, Ruleset, Side,
    Status, Table,
};

/// What a step works with besides the state.
pub(super) struct StepContext<'a> {
    pub(super) dice: &'a mut Dice,
    pub(super) reports: &'a mut Reports,
    pub(super) now: Time,
}

/// A ruleset's `Plan`.
pub(super) type AnyPlan = Arc<dyn Any + Send + Sync>;

/// Orders that are all legal.
pub(super) struct Accepted {
    /// As they should be saved.
    pub(super) orders: Vec<Order>,
    pub(super) plan: AnyPlan,
}

/// One seat's orders, about to be carried out.
pub(super) struct Playing {
    pub(super) command: Authority,
    pub(super) orders: Vec<Order>,
    /// Present if they have been checked against this very position.
    pub(super) plan: Option<AnyPlan>,
}

pub(super) trait AnyBoard: Send + Sync {
    fn map(&self) -> &Map;
    fn side_name(&self, side: &SideId) -> &'static str;
    fn rival(&self, side: &SideId) -> Option<SideId>;
    fn start(self: Arc<Self>, options: &Options, step: StepContext) -> Arc<dyn AnyRulesState>;
    fn load(self: Arc<Self>, format: u32, state: &RawValue) -> serde_json::Result<Arc<dyn AnyRulesState>>;
}

impl<R: Ruleset> AnyBoard for Board<R> {
    fn map(&self) -> &Map {
        self.ground.map()
    }

    fn side_name(&self, side: &SideId) -> &'static str {
        R::Side::from_id(side).map_or("nobody", Side::name)
    }

    fn rival(&self, side: &SideId) -> Option<SideId> {
        R::rival(R::Side::from_id(side)?)
    }

    fn start(self: Arc<Self>, options: &Options, step: StepContext) -> Arc<dyn AnyRulesState> {
        let mut cx = Context::new(step.dice, step.now);
        let state = R::start(&self, options, &mut cx);
        let mut position = RulesState::new(self, state);
        position.play_on(&mut cx);
        step.reports.add(&position.board, cx.into_log());
        Arc::new(position)
    }

    fn load(self: Arc<Self>, format: u32, state: &RawValue) -> serde_json::Result<Arc<dyn AnyRulesState>> {
        let state = if format == Game::FORMAT {
            serde_json::from_str(state.get())?
        } else {
            let mut older = serde_json::from_str(state.get())?;
            R::migrate(&self, format, &mut older);
            serde_json::from_value(older)?
        };
        Ok(Arc::new(RulesState::new(self, state)))
    }
}

pub(super) trait AnyRulesState: Any + Send + Sync {
    fn copy(&self) -> Arc<dyn AnyRulesState>;
    fn save(&self, ledger: &Ledger) -> Vec<u8>;
    fn status(&self) -> &Status<SideId>;
    fn show(&self, audience: &Audience) -> RulesView;
    fn show_no_pieces(&self, audience: &Audience) -> RulesView;
    /// An earlier position and this one, perhaps without some pieces that look the same in both.
    fn show_since(&self, before: &dyn AnyRulesState, old_audience: &Audience, audience: &Audience) -> [RulesView; 2];
    fn sight(&self, audience: &Audience, piece: &PieceId, standpoint: &Standpoint) -> Option<Sight>;
    fn choices(&self, command: &Authority, now: Time) -> Choices;
    fn check(&self, command: &Authority, orders: &[Order], now: Time) -> CheckedOrders;
    fn language(&self, command: &Authority, now: Time) -> Language;
    fn accept(&self, command: &Authority, orders: &[Order], now: Time) -> Result<Accepted, Vec<OrderError>>;
    /// Those of the orders that the seat could give.
    fn sift(&self, command: &Authority, orders: &[Order], now: Time) -> Vec<Order>;
    /// An order saved under an earlier release that is no longer legal is dropped.
    fn play(&mut self, answers: Vec<Playing>, step: StepContext);
    fn time_up(&mut self, step: StepContext);
    fn correct(&mut self, piece: &PieceId, change: Change, step: StepContext) -> Result<(), CorrectionError>;
    fn postpone(&mut self, millis: i64);
    fn adjudicate(&self) -> GameResult;
}

/// The position itself if no other step or checked answer refers to it, and otherwise a copy that takes its place.
pub(super) fn to_change(position: &mut Arc<dyn AnyRulesState>) -> &mut dyn AnyRulesState {
    if Arc::get_mut(position).is_none() {
        *position = position.copy();
    }
    Arc::get_mut(position).expect("nothing shares a new copy")
}

pub(super) struct RulesState<R: Ruleset> {
    board: Arc<Board<R>>,
    state: R::State,
    /// Asked for many times in a step, and by every view.
    status: OnceLock<Status<SideId>>,
}

impl<R: Ruleset> RulesState<R> {
    fn new(board: Arc<Board<R>>, state: R::State) -> Self {
        Self { board, state, status: OnceLock::new() }
    }

    /// The one way to change the state.
    pub(super) fn open(&mut self) -> (&Board<R>, &mut R::State) {
        self.status.take();
        (&self.board, &mut self.state)
    }

    fn table(&self, audience: &Audience, now: Time) -> Table<R> {
        let side = if let Audience::Side(id) = audience { R::Side::from_id(id) } else { None };
        let audience = match audience {
            Audience::AllSeeing => Audience::AllSeeing,
            _ => side.map_or(Audience::Public, Audience::Side),
        };
        let seen = R::see(&self.state, audience);
        Table { board: Arc::clone(&self.board), seen, side, now, command: Default::default() }
    }

    pub(super) fn table_for(&self, command: &Authority, now: Time) -> Table<R> {
        let mut table = self.table(&Audience::Side(command.side.clone()), now);
        let own = R::roster(&table).into_iter().filter(|member| Some(member.side) == table.side);
        table.command =
            own.filter(|member| command.covers(&member.id, &member.formation)).map(|member| member.id).collect();
        table
    }

    /// Plays every phase in which nobody has anything to decide.
    fn play_on(&mut self, cx: &mut Context<R::Event>) {
        while self.status().asks_nobody() {
            let (board, state) = self.open();
            R::apply(board, state, R::Plan::default(), cx);
        }
    }

    fn advance(&mut self, step: StepContext, play: impl FnOnce(&Board<R>, &mut R::State, &mut Context<R::Event>)) {
        let mut cx = Context::new(step.dice, step.now);
        let (board, state) = self.open();
        play(board, state, &mut cx);
        self.play_on(&mut cx);
        step.reports.add(&self.board, cx.into_log());
    }
}

impl<R: Ruleset> AnyRulesState for RulesState<R> {
    fn copy(&self) -> Arc<dyn AnyRulesState> {
        Arc::new(Self::new(Arc::clone(&self.board), self.state.clone()))
    }

    fn save(&self, ledger: &Ledger) -> Vec<u8> {
        saving::write(ledger, &self.state)
    }

    fn status(&self) -> &Status<SideId> {
        let by_id = |asks: Vec<Ask<R::Side>>| {
            let by_id =
                |Ask { side, kind, text, deciders }: Ask<R::Side>| Ask { side: side.id(), kind, text, deciders };
            asks.into_iter().map(by_id).collect()
        };
        self.status.get_or_init(|| match R::status(&self.board, &self.state) {
            Status::Deciding(asks) => Status::Deciding(by_id(asks)),
            Status::Live { asks, opens_at, closes_at } => Status::Live { asks: by_id(asks), opens_at, closes_at },
            Status::Over(result) => Status::Over(result),
        })
    }

    fn show(&self, audience: &Audience) -> RulesView {
        // A view is the same whenever it is asked for, so it is given no time.
        R::view(&self.table(audience, Time::default()))
    }

    fn show_no_pieces(&self, audience: &Audience) -> RulesView {
        R::view_of(&self.table(audience, Time::default()), |_| false)
    }

    fn show_since(&self, before: &dyn AnyRulesState, old_audience: &Audience, audience: &Audience) -> [RulesView; 2] {
        let Some(same_rules) = (before as &dyn Any).downcast_ref::<Self>() else {
            return [before.show(old_audience), self.show(audience)];
        };
        let (old, new) = (same_rules.table(old_audience, Time::default()), self.table(audience, Time::default()));
        let unchanged = R::unchanged(&old, &new);
        [&old, &new].map(|table| R::view_of(table, |piece| !unchanged.contains(&piece)))
    }

    fn sight(&self, audience: &Audience, piece: &PieceId, standpoint: &Standpoint) -> Option<Sight> {
        R::sight(&self.table(audience, Time::default()), piece, standpoint)
    }

    fn choices(&self, command: &Authority, now: Time) -> Choices {
        R::choices(&self.table_for(command, now))
    }

    fn check(&self, command: &Authority, orders: &[Order], now: Time) -> CheckedOrders {
        let table = self.table_for(command, now);
        let reviewed = review(&table, orders);
        let language = LazyCell::new(|| Language::on(&table));
        let lines: Option<Vec<String>> = orders.iter().map(|order| language.print(&tidy::<R>(order)?)).collect();
        let text = lines.map(|lines| lines.join("\n"));
        CheckedOrders { errors: reviewed.errors, preview: R::preview(&table, &reviewed.plan), text }
    }

    fn language(&self, command: &Authority, now: Time) -> Language {
        Language::on(&self.table_for(command, now))
    }

    fn accept(&self, command: &Authority, orders: &[Order], now: Time) -> Result<Accepted, Vec<OrderError>> {
        let Reviewed { plan, tidied, errors } = review(&self.table_for(command, now), orders);
        if errors.is_empty() { Ok(Accepted { orders: tidied, plan: Arc::new(plan) }) } else { Err(errors) }
    }

    fn sift(&self, command: &Authority, orders: &[Order], now: Time) -> Vec<Order> {
        let errors = review(&self.table_for(command, now), orders).errors;
        let is_sound = |index: &usize| errors.iter().all(|error| error.order_index() != Some(*index));
        (0..orders.len()).filter(is_sound).map(|index| orders[index].clone()).collect()
    }

    fn play(&mut self, answers: Vec<Playing>, step: StepContext) {
        let plan = |Playing { command, orders, plan }| match plan.and_then(|plan| plan.downcast().ok()) {
            Some(plan) => Arc::unwrap_or_clone(plan),
            None => review(&self.table_for(&command, step.now), &orders).plan,
        };
        let mut merged = R::Plan::default();
        answers.into_iter().map(plan).for_each(|plan| merged.merge(plan));
        self.advance(step, |board, state, cx| R::apply(board, state, merged, cx));
    }

    fn time_up(&mut self, step: StepContext) {
        self.advance(step, R::time_up);
    }

    fn correct(&mut self, piece: &PieceId, change: Change, step: StepContext) -> Result<(), CorrectionError> {
        if matches!(change, Change::Place(base) if !self.board.ground.contains(base.centre)) {
            return Err(CorrectionError::OverTheEdge);
        }
        let mut cx = Context::new(step.dice, step.now);
        let (board, state) = self.open();
        R::correct(board, state, piece, change, &mut cx)?;
        step.reports.add(&self.board, cx.into_log());
        Ok(())
    }

    fn postpone(&mut self, millis: i64) {
        R::postpone(self.open().1, millis);
    }

    fn adjudicate(&self) -> GameResult {
        R::adjudicate(&self.board, &self.state)
    }
}
