//! A game's socket once it has its view: steps out, and orders in.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{BoxFuture, OptionFuture};
use sandtable_api::{Answer, ClientFrame, Hearers, Length, SeatId, Seq, ServerFrame, You};
use serde_json::Value;
use tokio::runtime::Handle;
use tokio::sync::{broadcast, watch};

use super::SocketResult;
use super::hello::not_text;
use super::socket::{CloseReason, Received, Socket, encode};
use crate::access::Caller;
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::games::{Authorization, FrameCursor, Head, LoadedGame, PointerEvent};
use crate::json;
use crate::limit::Account;
use crate::request_id::RequestContext;
use crate::retry::{MAX_KEY_LENGTH, RetryKey};
use crate::workers::SPECTATOR_RUNTIME;

/// A client further behind than this does better to resume, which needs no patches.
const MAX_STEPS_BEHIND: u32 = 256;
/// Once a game has this many sockets on a node, further spectators are served on [`SPECTATOR_RUNTIME`].
pub(super) const MAX_MAIN_RUNTIME_SOCKETS: usize = 16;
const REFUSED_BYTES_A_SECOND: f64 = 1_000_000.0;

/// Who is on a socket, and the step that they have reached.
pub(super) struct Subscriber {
    pub(super) caller: Caller,
    pub(super) account: Account,
    pub(super) cursor: Arc<FrameCursor>,
    pub(super) pointers: broadcast::Receiver<Arc<PointerEvent>>,
}

pub(super) struct Session {
    socket: Socket,
    app: App,
    loaded: Arc<LoadedGame>,
    subscriber: Subscriber,
    head: watch::Receiver<Head>,
    /// Orders that are being taken, which give their key and their step. No other frame is read meanwhile.
    pending: Option<BoxFuture<'static, (String, Result<Seq>)>>,
}

/// What a session waits for.
enum Wakeup {
    Steps,
    PointerEvent(Arc<PointerEvent>),
    Received(Received),
    Committed(String, Result<Seq>),
}

impl Session {
    /// Runs on a new task, so that an idle socket keeps none of the memory that its handshake took.
    pub(super) fn start(socket: Socket, app: App, loaded: Arc<LoadedGame>, subscriber: Subscriber) {
        // A revocable token is checked in the database, which the low-priority runtime must not use.
        let is_plain_spectator = subscriber.cursor.you == You::Spectator && !subscriber.caller.is_revocable();
        let (mut head, runtime) = match is_plain_spectator && loaded.followers() > MAX_MAIN_RUNTIME_SOCKETS {
            true => (loaded.follow_via_relay(), SPECTATOR_RUNTIME.handle().clone()),
            false => (loaded.follow(), Handle::current()),
        };
        head.mark_changed();
        let tasks = app.tasks.clone();
        let session = Box::new(Self { socket, app, loaded, subscriber, head, pending: None });
        tasks.spawn_on(RequestContext::current().scope(session.run()), &runtime);
    }

    async fn run(mut self: Box<Self>) {
        let end = loop {
            let outcome = match self.next_wakeup().await {
                // Boxed, so that the task is only as large as waiting needs.
                Ok(wakeup) => Box::pin(self.handle(wakeup)).await,
                Err(end) => Err(end),
            };
            if let Err(end) = outcome {
                break end;
            }
        };
        Box::pin(self.socket.close(end)).await;
    }

    async fn next_wakeup(&mut self) -> SocketResult<Wakeup> {
        let is_reading = self.pending.is_none();
        loop {
            return Ok(tokio::select! {
                biased;
                Some((key, outcome)) = OptionFuture::from(self.pending.as_mut()) => {
                    self.pending = None;
                    Wakeup::Committed(key, outcome)
                }
                // Before the rest, so that a token which has been voided hears and says nothing more.
                Ok(()) = self.head.changed() => Wakeup::Steps,
                pointer = self.subscriber.pointers.recv() => match pointer {
                    Ok(pointer) if may_see(&self.subscriber.cursor.you, &pointer) => Wakeup::PointerEvent(pointer),
                    _ => continue,
                },
                received = self.socket.receive(), if is_reading => Wakeup::Received(received?),
            });
        }
    }

    async fn handle(&mut self, wakeup: Wakeup) -> SocketResult {
        match wakeup {
            Wakeup::Steps => self.catch_up().await?,
            Wakeup::PointerEvent(pointer) => self.socket.buffer(&pointer.frame).await?,
            Wakeup::Received(Received::Text(text)) => {
                self.handle_frame(json::parse(text.as_bytes()), text.len()).await?
            }
            Wakeup::Received(Received::Binary) => self.handle_frame(Err(not_text()), 0).await?,
            Wakeup::Received(Received::PingDue) => Box::pin(self.ping()).await?,
            Wakeup::Committed(key, Ok(seq)) => {
                self.buffer_steps_to(seq).await?;
                self.socket.buffer(&encode(&ServerFrame::Ack { key, seq })?).await?;
            }
            Wakeup::Committed(key, Err(error)) => self.refuse(Some(key), error).await?,
        }
        self.socket.flush().await
    }

    async fn ping(&mut self) -> SocketResult {
        if self.subscriber.caller.is_revocable() {
            Caller::identify(&self.app.store, self.subscriber.caller.token()).await?;
        }
        self.socket.ping().await
    }

    async fn catch_up(&mut self) -> SocketResult {
        let Head::At(head) = *self.head.borrow_and_update() else { return Err(Error::unknown_game().into()) };
        if head.0.saturating_sub(self.subscriber.cursor.seq.0) > MAX_STEPS_BEHIND {
            return Err(CloseReason::Reconnect("too slow to keep up"));
        }
        self.buffer_steps_to(head).await
    }

    async fn buffer_steps_to(&mut self, last: Seq) -> SocketResult {
        while self.subscriber.cursor.seq < last {
            let reached = Arc::clone(&self.subscriber.cursor);
            let step = self.app.games.next_frame(&self.loaded, &reached).await?;
            if step.unseats.is_some() && step.unseats == self.seat() {
                Box::pin(self.ensure_token_holds(step.then.seq)).await?;
            }
            self.socket.buffer(&step.frame).await?;
            self.subscriber.cursor = Arc::clone(&step.then);
        }
        Ok(())
    }

    /// The token may be the one that replaced the old.
    async fn ensure_token_holds(&mut self, seq: Seq) -> Result<()> {
        let after = self.app.games.at(&self.loaded, seq).await?;
        let caller = Caller::identify(&self.app.store, self.subscriber.caller.token()).await;
        match caller.and_then(|caller| caller.role(&self.loaded.row, &after.game)) {
            Err(error) if error.code == Code::BadToken => {
                Err(Error::new(Code::BadToken, "The host has re-issued this seat. Ask for the new invite."))
            }
            role => role.map(drop),
        }
    }

    fn seat(&self) -> Option<SeatId> {
        match &self.subscriber.cursor.you {
            You::Player { seat, .. } => Some(seat.clone()),
            You::Umpire => Some(SeatId::umpire()),
            _ => None,
        }
    }

    async fn handle_frame(&mut self, frame: Result<Value>, bytes: usize) -> SocketResult {
        let key = frame.as_ref().ok().and_then(|frame| frame.get("key")?.as_str());
        let key = key.filter(|key| key.len() <= MAX_KEY_LENGTH).map(String::from);
        let outcome = match frame.and_then(json::read) {
            Ok(ClientFrame::Point { x, y, to }) => self.point(x, y, to),
            other => self.take_orders(other),
        };
        let Err(error) = outcome else { return Ok(()) };
        let is_over_its_rate = error.code == Code::RateLimited;
        self.refuse(key, error).await?;
        // A frame must be parsed before it can be charged, so refusing it does not spare the work. A pause does.
        if is_over_its_rate {
            self.socket.flush().await?;
            tokio::time::sleep(Duration::from_secs_f64(bytes as f64 / REFUSED_BYTES_A_SECOND)).await;
        }
        Ok(())
    }

    /// It leaves the socket open, unless the token has become void.
    async fn refuse(&mut self, key: Option<String>, error: Error) -> SocketResult {
        if matches!(error.code, Code::BadToken | Code::UnknownGame) {
            return Err(error.into());
        }
        self.socket.buffer(&encode(&ServerFrame::Error { key, problem: error.into_problem() })?).await
    }

    fn take_orders(&mut self, frame: Result<ClientFrame>) -> Result<()> {
        let Subscriber { caller, account, cursor, .. } = &self.subscriber;
        self.app.limiter.charge(*account)?;
        let ClientFrame::Orders { key, prompt, orders, text, ready } = frame? else {
            return Err(Error::new(Code::UnexpectedFrame, "A socket takes one hello. Open another to change token."));
        };
        let (seat, token) = caller.as_player(&cursor.you)?;
        let retry = RetryKey::new(key.as_bytes(), caller.token())?;
        let (games, loaded) = (Arc::clone(&self.app.games), Arc::clone(&self.loaded));
        self.pending = Some(Box::pin(async move {
            let answer = Answer { prompt, orders, text, ready };
            let step = games.answer(&loaded, Authorization::Token(token), seat, answer, Some(&retry)).await;
            (key, step.map(|step| step.snapshot.game.seq()))
        }));
        Ok(())
    }

    fn point(&self, x: Length, y: Length, to: Hearers) -> Result<()> {
        let Subscriber { caller, account, cursor, .. } = &self.subscriber;
        let pointer = self.seat().zip(caller.token_hash());
        self.app.limiter.charge(pointer.as_ref().map_or(*account, |(_, token)| Account::Pointer(*token)))?;
        let (seat, _) = pointer.ok_or_else(|| caller.lacks("the token of a seat or the umpire"))?;
        let only = match (to, &cursor.you) {
            (Hearers::Side, You::Player { side, .. }) => Some(side.clone()),
            (Hearers::Side, _) => return Err(Error::field("/to", "Only a player has a side. Point for `all`.")),
            (Hearers::All, _) => None,
        };
        self.app
            .games
            .point(&self.loaded, PointerEvent { only, frame: encode(&ServerFrame::Point { x, y, to, seat })? });
        Ok(())
    }
}

fn may_see(you: &You, pointer: &PointerEvent) -> bool {
    match (&pointer.only, you) {
        (None, _) | (_, You::Umpire) => true,
        (Some(only), you) => matches!(you, You::Player { side, .. } if side == only),
    }
}
