//! Watching and playing one game.

use reqwest::Method;
use sandtable_api::{
    Accepted, Answer, Chat, CheckedOrders, Choices, GameId, Hearers, Invite, InvitedSeat, Join, Joined, Level, Map,
    Record, ScenarioDetails, Seq, Step, StepPage, View,
};

use crate::request::Request;
use crate::{Client, Result};

const STEPS_PER_PAGE: u32 = 1000;

/// One game, reached with one token or none. The token decides what is seen and what is allowed. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) client: Client,
    pub(crate) id: GameId,
}

/// For anyone.
impl Game {
    /// The game's id.
    pub fn id(&self) -> GameId {
        self.id
    }

    /// The same game, with the token of a seat, the host or the umpire.
    #[must_use]
    pub fn with_token(&self, token: &str) -> Self {
        self.client.with_token(token).game(self.id)
    }

    /// All that the token's holder may know now.
    pub async fn view(&self) -> Result<View> {
        self.request(Method::GET, &[]).json().await
    }

    /// All that the token's holder could know just after a step.
    pub async fn view_at(&self, seq: Seq) -> Result<View> {
        self.request(Method::GET, &[]).query("at", Some(seq)).json().await
    }

    /// The table, terrain and named places, which never change.
    pub async fn map(&self) -> Result<Map> {
        self.request(Method::GET, &["map"]).json().await
    }

    /// The game's own copy of its scenario.
    pub async fn scenario(&self) -> Result<ScenarioDetails> {
        self.request(Method::GET, &["scenario"]).json().await
    }

    /// Every step later than `after`, in order. `Seq(0)` gives them all. It reads every page.
    pub async fn events(&self, after: Seq) -> Result<Vec<Step>> {
        let mut steps: Vec<Step> = Vec::new();
        loop {
            let after = steps.last().map_or(after, |step| step.seq);
            let request = self.request(Method::GET, &["events"]).query("after", Some(after));
            let page: StepPage = request.query("limit", Some(STEPS_PER_PAGE)).json().await?;
            steps.extend(page.steps);
            if !page.more {
                return Ok(steps);
            }
        }
    }

    /// The view as a labelled PNG, now or just after a step.
    pub async fn board_png(&self, at: Option<Seq>) -> Result<Vec<u8>> {
        self.request(Method::GET, &["board.png"]).query("at", at).bytes().await
    }

    /// The view as a labelled SVG, now or just after a step.
    pub async fn board_svg(&self, at: Option<Seq>) -> Result<String> {
        self.request(Method::GET, &["board.svg"]).query("at", at).text().await
    }

    /// A finished game, whole.
    pub async fn record(&self) -> Result<Record> {
        self.request(Method::GET, &["record"]).json().await
    }

    /// The seat that an invite is for. It uses nothing up.
    pub async fn invite(&self, invite: &str) -> Result<InvitedSeat> {
        self.request(Method::POST, &["invite"]).body(&Invite { invite: invite.into() }).json().await
    }

    /// Takes a seat. Pass the reply's token to [`with_token`](Self::with_token).
    pub async fn join(&self, join: &Join) -> Result<Joined> {
        self.request(Method::POST, &["join"]).body(join).json().await
    }

    /// Takes a seat. A repeat with the same idempotency key gets the same token. See [`Client::create_keyed`].
    pub async fn join_keyed(&self, join: &Join, key: &str) -> Result<Joined> {
        self.request(Method::POST, &["join"]).body(join).key(key).json().await
    }

    pub(crate) fn request(&self, method: Method, path: &[&str]) -> Request<'_> {
        Request::new(&self.client, method, &[&["games", self.id.to_string().as_str()], path].concat())
    }
}

/// For a seat's token.
impl Game {
    /// What each of the seat's pieces may do now.
    pub async fn choices(&self) -> Result<Choices> {
        self.request(Method::GET, &["choices"]).json().await
    }

    /// The computer's answer to the seat's prompt, which [`orders`](Self::orders) takes as it is.
    pub async fn suggestion(&self, level: Level) -> Result<Answer> {
        self.request(Method::GET, &["suggestion"]).query("level", Some(level)).json().await
    }

    /// Gives orders, all or none.
    pub async fn orders(&self, answer: &Answer) -> Result<Accepted> {
        self.request(Method::POST, &["orders"]).body(answer).json().await
    }

    /// Gives orders, once for each idempotency key. See [`Client::create_keyed`].
    pub async fn orders_keyed(&self, answer: &Answer, key: &str) -> Result<Accepted> {
        self.request(Method::POST, &["orders"]).body(answer).key(key).json().await
    }

    /// What is wrong with orders, and what they would do. It changes nothing.
    pub async fn check(&self, answer: &Answer) -> Result<CheckedOrders> {
        self.request(Method::POST, &["orders", "check"]).body(answer).json().await
    }

    /// Takes back an answer, while others are still deciding.
    pub async fn undo(&self) -> Result<Accepted> {
        self.request(Method::POST, &["undo"]).json().await
    }

    /// Gives up, for the whole side.
    pub async fn concede(&self) -> Result<Accepted> {
        self.request(Method::POST, &["concede"]).json().await
    }

    /// Speaks to the side or to all. The host and the umpire may speak too, to all.
    pub async fn chat(&self, text: &str, to: Hearers) -> Result<Accepted> {
        self.request(Method::POST, &["chat"]).body(&Chat { text: text.into(), to }).json().await
    }
}
