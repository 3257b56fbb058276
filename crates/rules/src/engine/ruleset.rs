//! What a game's rules must provide, and what the engine hands them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::sync::Arc;

use sandtable_api::{
    self as api, Choices, Formation, FormationId, GameResult, PieceId, Preview, SideId, Sight, Standpoint, Time,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use super::{
    Audience, Change, Context, CorrectionError, Directive, GameModule, Member, Merge, Mistakes, OptionSpec, Options,
    Refusal, Verb,
};
use crate::ground::Ground;

/// One game's rules.
///
/// `State` and `Event` hold the secrets. They leave only through `see` and `report`, and everything that answers a
/// player works from a [`Table`], which has no `State` in it.
pub trait Ruleset: Sized + 'static {
    /// What scenario files call it, and how its rule ids begin.
    const ID: &'static str;
    /// Raise it whenever the same orders and dice would give other events, so that `verify` can tell.
    const VERSION: u32;
    const OPTIONS: &'static [OptionSpec] = &[];
    /// How each type of `Action` is written as text.
    const VERBS: &'static [Verb];

    type Side: Side;
    /// The `[setup]` table of a scenario file, as written. Its doc comments are what an editor shows.
    type File: DeserializeOwned + ToSchema;
    /// That table, checked against the map.
    type Setup: Send + Sync;
    /// Stored, and never sent.
    type State: Clone + Serialize + DeserializeOwned + Send + Sync;
    /// What one audience knows.
    type Seen;
    /// Turned into each audience's report, then dropped.
    type Event;
    /// An order, less the piece or formation that it names.
    type Action: Serialize + DeserializeOwned;
    /// Orders that passed `check`.
    type Plan: Merge + Clone + Send + Sync;

    /// The value that its crate exports.
    fn module() -> &'static GameModule;

    /// Adds every mistake in a new file to `mistakes`. Whatever passes must be playable to the end.
    fn check_setup(file: Self::File, ground: &Ground, mistakes: &mut Mistakes);

    /// Reads a file that passed the checks of some release, and checks nothing again.
    fn set_up(file: Self::File, ground: &Ground) -> Option<Self::Setup>;
    fn formations(setup: &Self::Setup) -> Vec<Formation>;

    fn start(board: &Board<Self>, options: &Options, cx: &mut Context<Self::Event>) -> Self::State;
    /// Who is asked must never depend on a secret. While nobody is, the engine calls `apply` with an empty plan.
    fn status(board: &Board<Self>, state: &Self::State) -> Status<Self::Side>;
    /// Plays the present phase by the merged plans of all who were asked, or in a live period by each as it arrives.
    /// It never refuses: where two seats' plans clash, the rules settle it.
    fn apply(board: &Board<Self>, state: &mut Self::State, plan: Self::Plan, cx: &mut Context<Self::Event>);

    /// An umpire's change to a piece that the all-seeing view has on the table. It is announced to all, with the place.
    ///
    /// It does what follows from the change, which may end the game, but does not play on.
    fn correct(
        board: &Board<Self>,
        state: &mut Self::State,
        piece: &PieceId,
        change: Change,
        cx: &mut Context<Self::Event>,
    ) -> Result<(), CorrectionError>;

    /// The result of a game that is stopped where it stands, which is a draw if nothing has happened. Its text gives the
    /// reason, with the numbers. The engine sets its `ending`.
    fn adjudicate(board: &Board<Self>, state: &Self::State) -> GameResult;

    fn see(state: &Self::State, audience: Audience<Self::Side>) -> Self::Seen;
    /// For a roll, the text is the words that lead up to the dice, with no full stop.
    fn report(board: &Board<Self>, event: &Self::Event, audience: Audience<Self::Side>) -> Option<api::Event>;

    /// Every piece that an order could name. A game whose formations do not list them all must give its own.
    fn roster(table: &Table<Self>) -> Vec<Member<Self::Side>> {
        let members = |Formation { id, side, pieces, .. }| {
            let side = Self::Side::from_id(&side).expect("a formation is on one of its ruleset's sides");
            pieces.into_iter().map(move |piece| Member { id: piece, side, formation: Some(id.clone()) })
        };
        Self::formations(&table.board.setup).into_iter().flat_map(members).collect()
    }
    fn view(table: &Table<Self>) -> RulesView;
    fn choices(table: &Table<Self>) -> Choices;
    /// Must accept no orders at all. Its plan is kept until the others answer, so only a live period may heed the time.
    fn check(table: &Table<Self>, orders: &[Directive<Self::Action>]) -> Result<Self::Plan, Vec<Refusal>>;
    fn preview(table: &Table<Self>, plan: &Self::Plan) -> Preview;

    /// What a piece of either side could fire at, as far as this viewer can tell. Its lines may be in any order.
    fn sight(table: &Table<Self>, piece: &PieceId, standpoint: &Standpoint) -> Option<Sight>;

    /// Whether an audience is told an event in the very words that the all-seeing are. It saves wording it again.
    fn hears_in_full(_event: &Self::Event, _audience: Audience<Self::Side>) -> bool {
        false
    }

    /// A view with only some of its pieces. A ruleset may save itself the work of the others.
    fn view_of(table: &Table<Self>, is_wanted: impl Fn(&PieceId) -> bool) -> RulesView {
        let mut rules_view = Self::view(table);
        rules_view.pieces.retain(|piece, _| is_wanted(piece));
        rules_view
    }

    /// Pieces that are sure to be shown alike on both tables. It only saves work, so may miss any.
    fn unchanged<'a>(_before: &Table<Self>, _after: &'a Table<Self>) -> Vec<&'a PieceId> {
        Vec::new()
    }

    /// A piece takes one order of each aspect at a time: a gun can be both placed and told what rounds to carry.
    fn aspect(_action: &Self::Action) -> &'static str {
        ""
    }

    /// Ends a live period.
    fn time_up(_board: &Board<Self>, _state: &mut Self::State, _cx: &mut Context<Self::Event>) {}

    /// Rewrites a state that was saved in an earlier [`format`](super::Game::FORMAT), as `State` now has it.
    fn migrate(_board: &Board<Self>, _format: u32, _state: &mut serde_json::Value) {}

    /// Moves on every time that the state holds, after a pause or an outage of that length.
    fn postpone(_state: &mut Self::State, _millis: i64) {}

    /// Who wins if `side` concedes.
    fn rival(side: Self::Side) -> Option<SideId> {
        Some(side.enemy()).filter(|enemy| *enemy != side).map(Side::id)
    }
}

/// The sides of a ruleset that have seats.
pub trait Side: Copy + Debug + Ord + Send + Sync + 'static {
    const ALL: &'static [Self];

    fn id(self) -> SideId;
    /// As it stands in a sentence: "the Confederates".
    fn name(self) -> &'static str;

    /// The side that is listed next, which in a game of two is the other.
    fn enemy(self) -> Self {
        let place = Self::ALL.iter().take_while(|side| **side != self).count();
        Self::ALL[(place + 1) % Self::ALL.len()]
    }

    fn from_id(id: &SideId) -> Option<Self> {
        Self::ALL.iter().copied().find(|side| side.id() == *id)
    }
}

/// A scenario as its ruleset reads it. All of it is public, and none of it changes.
pub struct Board<R: Ruleset> {
    pub ground: Ground,
    pub setup: R::Setup,
}

/// A game as one viewer knows it.
pub struct Table<R: Ruleset> {
    pub board: Arc<Board<R>>,
    pub seen: R::Seen,
    /// The viewer's side, if they have a seat.
    pub side: Option<R::Side>,
    pub now: Time,
    pub(super) command: BTreeSet<PieceId>,
}

impl<R: Ruleset> Table<R> {
    /// Whether the viewer's answer to the present prompt may order this piece.
    pub fn commands(&self, piece: &PieceId) -> bool {
        self.command.contains(piece)
    }
}

/// What a game is waiting for.
pub enum Status<S> {
    /// An answer from every seat that is asked. There is at most one ask a side.
    Deciding(Vec<Ask<S>>),
    /// A period in which those asked may give any number of orders, each carried out as it arrives.
    Live {
        asks: Vec<Ask<S>>,
        opens_at: Time,
        closes_at: Time,
    },
    Over(GameResult),
}

/// A question for one side.
pub struct Ask<S> {
    pub(super) side: S,
    pub(super) kind: &'static str,
    pub(super) text: String,
    pub(super) deciders: Deciders,
}

#[derive(Clone)]
pub(super) enum Deciders {
    FirstSeat,
    Commanders(BTreeSet<Option<FormationId>>),
    Owners(Vec<(PieceId, Option<FormationId>)>),
}

impl<S> Status<S> {
    pub(super) fn asks_nobody(&self) -> bool {
        let is_empty = |ask: &Ask<S>| match &ask.deciders {
            Deciders::FirstSeat => false,
            Deciders::Commanders(formations) => formations.is_empty(),
            Deciders::Owners(pieces) => pieces.is_empty(),
        };
        matches!(self, Self::Deciding(asks) if asks.iter().all(is_empty))
    }
}

impl<S> Ask<S> {
    /// A side-wide decision. The side's first seat takes it, and may name any of the side's pieces.
    pub fn side(side: S, kind: &'static str, text: impl Into<String>) -> Self {
        Self { side, kind, text: text.into(), deciders: Deciders::FirstSeat }
    }

    /// Asks the commanders of these formations, each for their own pieces. `None` stands for pieces in no formation.
    pub fn commanders<F: Into<Option<FormationId>>>(
        side: S,
        kind: &'static str,
        text: impl Into<String>,
        formations: impl IntoIterator<Item = F>,
    ) -> Self {
        let deciders = Deciders::Commanders(formations.into_iter().map(Into::into).collect());
        Self { side, kind, text: text.into(), deciders }
    }

    /// Asks the seats that have these pieces, as a game with divisible formations must. A formation is halved in the
    /// order of its `pieces`, so it is enough to name the first and the last of those that can act.
    pub fn owners(
        side: S,
        kind: &'static str,
        text: impl Into<String>,
        pieces: impl IntoIterator<Item = (PieceId, FormationId)>,
    ) -> Self {
        let pieces = pieces.into_iter().map(|(piece, formation)| (piece, Some(formation)));
        Self { side, kind, text: text.into(), deciders: Deciders::Owners(pieces.collect()) }
    }
}

/// A ruleset's part of a view. The engine adds the seats, prompt, dice and result.
#[derive(Clone)]
pub struct RulesView {
    pub turn: u32,
    pub last_turn: Option<u32>,
    pub phase: &'static str,
    pub pieces: BTreeMap<PieceId, api::Piece>,
    pub score: BTreeMap<SideId, u32>,
}
