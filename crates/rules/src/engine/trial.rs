//! Plays a real game for a test: a small scenario, scripted dice, and orders as a client would send them.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::marker::PhantomData;

use sandtable_api::{
    CheckedOrders, Choices, Event, GameId, Input, Order, OrderError, Piece, Point, SeatId, Settings, Sight, Standpoint,
    Time, View, You,
};

use super::dice::Dice;
use super::rules_state::{RulesState, to_change};
use super::{Audience, Game, Outcome, Rejection, Reports, Ruleset, Seed};

/// The dice that a test has laid down, rule by rule. Any other roll fails the test.
#[derive(Clone, Default)]
pub struct Script {
    queued: BTreeMap<String, VecDeque<u32>>,
    afterwards: BTreeMap<String, u32>,
}

impl Script {
    /// The next dice under `rule`.
    pub fn dice(mut self, rule: &str, dice: impl IntoIterator<Item = u32>) -> Self {
        self.queued.entry(rule.into()).or_default().extend(dice);
        self
    }

    /// Every die under `rule` once those queued have run out.
    pub fn always(mut self, rule: &str, die: u32) -> Self {
        self.afterwards.insert(rule.into(), die);
        self
    }

    pub(super) fn next(&mut self, rule: &str, sides: u32) -> u32 {
        let queued = self.queued.get_mut(rule).and_then(VecDeque::pop_front);
        let die =
            queued.or(self.afterwards.get(rule).copied()).unwrap_or_else(|| panic!("an unscripted roll for {rule}"));
        assert!((1..=sides).contains(&die), "{rule} rolls a D{sides}, which cannot show {die}");
        die
    }
}

pub struct Trial<R> {
    pub game: Game,
    /// The time at which the next input arrives.
    pub now: Time,
    log: Vec<Reports>,
    ruleset: PhantomData<R>,
}

impl<R: Ruleset> Trial<R> {
    /// `script` must cover the rolls that start the game.
    pub fn new(toml: &str, settings: &Settings, script: Script) -> Self {
        let scenario = R::module().check("trial".into(), toml).unwrap();
        let mut dice = Dice::new(Seed::from_bytes([0; 32]));
        dice.script = Some(script);
        let now = Time::default();
        let Outcome { game, reports } = Game::create_with(&scenario, settings, dice, now).unwrap();
        Self { game, now, log: vec![reports], ruleset: PhantomData }
    }

    /// For arranging a position that would take many turns to reach.
    pub fn state(&mut self) -> &mut R::State {
        (to_change(&mut self.game.position) as &mut dyn Any).downcast_mut::<RulesState<R>>().unwrap().open().1
    }

    pub fn dice(&mut self, rule: &str, dice: impl IntoIterator<Item = u32>) -> &mut Self {
        self.rescript(|script| script.dice(rule, dice))
    }

    pub fn always(&mut self, rule: &str, die: u32) -> &mut Self {
        self.rescript(|script| script.always(rule, die))
    }

    fn rescript(&mut self, change: impl FnOnce(Script) -> Script) -> &mut Self {
        let script = &mut self.game.ledger.dice.script;
        *script = script.take().map(change);
        self
    }

    pub fn try_step(&mut self, input: Input) -> Result<(), Rejection> {
        let Outcome { game, reports } = self.game.step(&input, self.now)?;
        self.game = game;
        self.log.push(reports);
        Ok(())
    }

    /// Answers a seat's prompt with a JSON array of orders.
    pub fn try_orders(&mut self, seat: &str, orders: serde_json::Value) -> Result<(), Rejection> {
        let prompt = self.game.prompt(&seat.into())?.id;
        self.try_step(Input::Orders { seat: seat.into(), prompt, orders: Some(read(orders)), ready: true })
    }

    #[track_caller]
    pub fn orders(&mut self, seat: &str, orders: serde_json::Value) -> &mut Self {
        self.try_orders(seat, orders).unwrap();
        self
    }

    #[track_caller]
    pub fn order(&mut self, seat: &str, order: serde_json::Value) -> &mut Self {
        self.orders(seat, serde_json::json!([order]))
    }

    /// The rule under which one order is refused.
    #[track_caller]
    pub fn forbids(&mut self, seat: &str, order: serde_json::Value) -> String {
        self.refusal(seat, serde_json::json!([order])).rule.unwrap().to_string()
    }

    /// The one fault found in orders that must be refused.
    #[track_caller]
    pub fn refusal(&mut self, seat: &str, orders: serde_json::Value) -> OrderError {
        let mut errors = self.try_orders(seat, orders).expect_err("the orders were accepted").errors;
        assert_eq!(errors.len(), 1, "{errors:?}");
        errors.remove(0)
    }

    /// An umpire's correction of `piece`. `fields` is a JSON object with the rest, and need not give a reason.
    pub fn try_correction(&mut self, piece: &str, mut fields: serde_json::Value) -> Result<(), Rejection> {
        fields["piece"] = piece.into();
        fields.as_object_mut().unwrap().entry("reason").or_insert("a slip".into());
        self.try_step(Input::Correct { correction: serde_json::from_value(fields).unwrap() })
    }

    #[track_caller]
    pub fn put(&mut self, piece: &str, x: impl Into<f64>, y: impl Into<f64>) -> &mut Self {
        self.try_correction(piece, serde_json::json!({"to": [x.into(), y.into()]})).unwrap();
        self
    }

    #[track_caller]
    pub fn remove(&mut self, piece: &str) -> &mut Self {
        self.try_correction(piece, serde_json::json!({"remove": true})).unwrap();
        self
    }

    /// Checks that a correction is refused at `pointer`, in words that include `hint`.
    #[track_caller]
    pub fn assert_uncorrectable(&mut self, piece: &str, fields: serde_json::Value, pointer: &str, hint: &str) {
        let rejection = self.try_correction(piece, fields).expect_err("the correction was made");
        assert!(rejection.errors[0].pointer == pointer && rejection.detail.contains(hint), "{rejection:?}");
    }

    /// The winner, or `draw`, and the words of the result, if time were called now.
    #[track_caller]
    pub fn if_called(&self) -> (String, String) {
        let result = self.game.step(&Input::CallTime, self.now).unwrap().game.result().unwrap().clone();
        (result.winner.map_or("draw".into(), |side| side.to_string()), result.text)
    }

    pub fn check(&self, seat: &str, orders: serde_json::Value) -> CheckedOrders {
        let seat = SeatId::from(seat);
        self.game.check(&seat, &self.game.prompt(&seat).unwrap().id, Some(&read(orders)), self.now).unwrap()
    }

    pub fn sight(&self, seat: &str, piece: &str, standpoint: &Standpoint) -> Sight {
        self.game.sight(&self.viewer(seat), &piece.into(), standpoint).unwrap()
    }

    pub fn choices(&self, seat: &str) -> Choices {
        self.game.choices(&seat.into(), self.now)
    }

    /// The view of a seat, or of a spectator if there is no such seat.
    pub fn view(&self, seat: &str) -> View {
        self.game.view(GameId::default(), &self.viewer(seat))
    }

    /// A piece with every secret shown.
    #[track_caller]
    pub fn piece(&self, id: &str) -> Piece {
        self.pieces().remove(id).unwrap_or_else(|| panic!("there is no piece {id}"))
    }

    pub fn pieces(&self) -> BTreeMap<sandtable_api::PieceId, Piece> {
        self.game.position.show(&Audience::AllSeeing).pieces
    }

    /// The centre of a piece that is on the table.
    #[track_caller]
    pub fn at(&self, id: &str) -> Point {
        self.piece(id).centre().unwrap_or_else(|| panic!("{id} is not on the table"))
    }

    /// A piece's status, which is empty if it has none.
    #[track_caller]
    pub fn status(&self, id: &str) -> String {
        self.piece(id).status.unwrap_or_default().to_string()
    }

    /// The events of one type that a spectator has been told.
    pub fn told(&self, kind: &str) -> Vec<Event> {
        self.events("").into_iter().filter(|event| event.kind == kind).collect()
    }

    /// Every event so far, as a seat or else a spectator has been told it.
    pub fn events(&self, seat: &str) -> Vec<Event> {
        self.told_to(&self.game.audience(&self.viewer(seat)))
    }

    /// Every roll so far under `rule`, secret or not.
    pub fn rolls(&self, rule: &str) -> Vec<Event> {
        let is_wanted = |event: &Event| event.kind == "roll" && event.rule == Some(rule.into());
        self.told_to(&Audience::AllSeeing).into_iter().filter(is_wanted).collect()
    }

    /// The outcome words of [`Self::rolls`].
    pub fn outcomes(&self, rule: &str) -> Vec<String> {
        self.rolls(rule).into_iter().map(|roll| roll.outcome.unwrap().to_string()).collect()
    }

    fn told_to(&self, audience: &Audience) -> Vec<Event> {
        self.log.iter().flat_map(|reports| reports.told_to(audience)).collect()
    }

    fn viewer(&self, seat: &str) -> You {
        let found = self.game.seats().find(|(id, _)| **id == seat);
        found.map_or(You::Spectator, |(seat, side)| You::Player { seat: seat.clone(), side: side.clone() })
    }
}

fn read(orders: serde_json::Value) -> Vec<Order> {
    serde_json::from_value(orders).unwrap()
}
