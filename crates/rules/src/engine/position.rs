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
use super::seats::Command;
use super::text::Language;
use super::{
    Ask, Audience, Board, Change, Context, Happening, Objection, Options, Reports, Ruleset, Showing, Side, Status,
    Table,
};

/// What a step works with besides the state.
pub(super) struct Umpiring<'a> {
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
    pub(super) command: Command,
    pub(super) orders: Vec<Order>,
    /// Present if they have been checked against this very position.
    pub(super) plan: Option<AnyPlan>,
}

pub(super) trait AnyBoard: Send + Sync {
    fn map(&self) -> &Map;
    fn version(&self) -> u32;
    fn side_name(&self, side: &SideId) -> &'static str;
    fn rival(&self, side: &SideId) -> Option<SideId>;
    fn start(self: Arc<Self>, options: &Options, umpiring: Umpiring) -> Arc<dyn AnyPosition>;
    fn load(self: Arc<Self>, state: &RawValue) -> serde_json::Result<Arc<dyn AnyPosition>>;
}

impl<R: Ruleset> AnyBoard for Board<R> {
    fn map(&self) -> &Map {
        self.ground.map()
    }

    fn version(&self) -> u32 {
        R::VERSION
    }

    fn side_name(&self, side: &SideId) -> &'static str {
        R::Side::from_id(side).map_or("nobody", Side::name)
    }

    fn rival(&self, side: &SideId) -> Option<SideId> {
        R::rival(R::Side::from_id(side)?)
    }

    fn start(self: Arc<Self>, options: &Options, umpiring: Umpiring) -> Arc<dyn AnyPosition> {
        let mut cx = Context::new(umpiring.dice, umpiring.now);
        let state = R::start(&self, options, &mut cx);
        umpiring.reports.add(&self, cx.into_log());
        Arc::new(Position::new(self, state))
    }

    fn load(self: Arc<Self>, state: &RawValue) -> serde_json::Result<Arc<dyn AnyPosition>> {
        Ok(Arc::new(Position::new(self, serde_json::from_str(state.get())?)))
    }
}

pub(super) trait AnyPosition: Any + Send + Sync {
    fn copy(&self) -> Arc<dyn AnyPosition>;
    fn save(&self, ledger: &Ledger) -> Vec<u8>;
    fn status(&self) -> &Status<SideId>;
    fn show(&self, audience: &Audience) -> Showing;
    fn show_no_pieces(&self, audience: &Audience) -> Showing;
    /// An earlier position and this one, perhaps without some pieces that look the same in both.
    fn show_since(&self, before: &dyn AnyPosition, old_audience: &Audience, audience: &Audience) -> [Showing; 2];
    fn sight(&self, audience: &Audience, piece: &PieceId, standpoint: &Standpoint) -> Option<Sight>;
    fn choices(&self, command: &Command, now: Time) -> Choices;
    fn check(&self, command: &Command, orders: &[Order], now: Time) -> CheckedOrders;
    fn language(&self, command: &Command, now: Time) -> Language;
    fn accept(&self, command: &Command, orders: &[Order], now: Time) -> Result<Accepted, Vec<OrderError>>;
    /// Those of the orders that the seat could give.
    fn sift(&self, command: &Command, orders: &[Order], now: Time) -> Vec<Order>;
    /// An order saved under an earlier release that is no longer legal is dropped.
    fn play(&mut self, answers: Vec<Playing>, umpiring: Umpiring);
    fn time_up(&mut self, umpiring: Umpiring);
    fn correct(&mut self, piece: &PieceId, change: Change, umpiring: Umpiring) -> Result<(), Objection>;
    fn postpone(&mut self, millis: i64);
    fn judge(&self) -> GameResult;
}

/// The position itself if no other step or checked answer refers to it, and otherwise a copy that takes its place.
pub(super) fn to_change(position: &mut Arc<dyn AnyPosition>) -> &mut dyn AnyPosition {
    if Arc::get_mut(position).is_none() {
        *position = position.copy();
    }
    Arc::get_mut(position).expect("nothing shares a new copy")
}

pub(super) struct Position<R: Ruleset> {
    board: Arc<Board<R>>,
    state: R::State,
    /// Asked for many times in a step, and by every view.
    status: OnceLock<Status<SideId>>,
}

impl<R: Ruleset> Position<R> {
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

    pub(super) fn table_for(&self, command: &Command, now: Time) -> Table<R> {
        let mut table = self.table(&Audience::Side(command.side.clone()), now);
        let own = R::roster(&table).into_iter().filter(|member| Some(member.side) == table.side);
        table.command =
            own.filter(|member| command.covers(&member.id, &member.formation)).map(|member| member.id).collect();
        table
    }

    fn apply(&mut self, happening: Happening<R::Plan>, umpiring: Umpiring) {
        let mut cx = Context::new(umpiring.dice, umpiring.now);
        let (board, state) = self.open();
        R::apply(board, state, happening, &mut cx);
        umpiring.reports.add(&self.board, cx.into_log());
    }
}

impl<R: Ruleset> AnyPosition for Position<R> {
    fn copy(&self) -> Arc<dyn AnyPosition> {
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

    fn show(&self, audience: &Audience) -> Showing {
        // A view is the same whenever it is asked for, so it is given no time.
        R::view(&self.table(audience, Time::default()))
    }

    fn show_no_pieces(&self, audience: &Audience) -> Showing {
        R::view_of(&self.table(audience, Time::default()), |_| false)
    }

    fn show_since(&self, before: &dyn AnyPosition, old_audience: &Audience, audience: &Audience) -> [Showing; 2] {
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

    fn choices(&self, command: &Command, now: Time) -> Choices {
        R::choices(&self.table_for(command, now))
    }

    fn check(&self, command: &Command, orders: &[Order], now: Time) -> CheckedOrders {
        let table = self.table_for(command, now);
        let reviewed = review(&table, orders);
        let language = LazyCell::new(|| Language::on(&table));
        let lines: Option<Vec<String>> = orders.iter().map(|order| language.print(&tidy::<R>(order)?)).collect();
        let text = lines.map(|lines| lines.join("\n"));
        CheckedOrders { errors: reviewed.errors, preview: R::preview(&table, &reviewed.plan), text }
    }

    fn language(&self, command: &Command, now: Time) -> Language {
        Language::on(&self.table_for(command, now))
    }

    fn accept(&self, command: &Command, orders: &[Order], now: Time) -> Result<Accepted, Vec<OrderError>> {
        let Reviewed { plan, tidied, errors } = review(&self.table_for(command, now), orders);
        if errors.is_empty() { Ok(Accepted { orders: tidied, plan: Arc::new(plan) }) } else { Err(errors) }
    }

    fn sift(&self, command: &Command, orders: &[Order], now: Time) -> Vec<Order> {
        let errors = review(&self.table_for(command, now), orders).errors;
        let is_sound = |index: &usize| errors.iter().all(|error| error.order_index() != Some(*index));
        (0..orders.len()).filter(is_sound).map(|index| orders[index].clone()).collect()
    }

    fn play(&mut self, answers: Vec<Playing>, umpiring: Umpiring) {
        let plan = |Playing { command, orders, plan }| match plan.and_then(|plan| plan.downcast().ok()) {
            Some(plan) => Arc::unwrap_or_clone(plan),
            None => review(&self.table_for(&command, umpiring.now), &orders).plan,
        };
        let plans = answers.into_iter().map(plan).collect();
        self.apply(Happening::Plans(plans), umpiring);
    }

    fn time_up(&mut self, umpiring: Umpiring) {
        self.apply(Happening::TimeUp, umpiring);
    }

    fn correct(&mut self, piece: &PieceId, change: Change, umpiring: Umpiring) -> Result<(), Objection> {
        if matches!(change, Change::Place(base) if !self.board.ground.contains(base.centre)) {
            return Err(Objection::OverTheEdge);
        }
        let mut cx = Context::new(umpiring.dice, umpiring.now);
        let (board, state) = self.open();
        R::correct(board, state, piece, change, &mut cx)?;
        umpiring.reports.add(&self.board, cx.into_log());
        Ok(())
    }

    fn postpone(&mut self, millis: i64) {
        R::postpone(self.open().1, millis);
    }

    fn judge(&self) -> GameResult {
        R::judge(&self.board, &self.state)
    }
}
