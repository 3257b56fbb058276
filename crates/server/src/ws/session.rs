//! A game's socket once it has its view: steps out, and orders in.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{BoxFuture, OptionFuture};
use sandtable_api::{Answer, ClientFrame, Hearers, Length, SeatId, Seq, ServerFrame, You};
use serde_json::Value;
use tokio::runtime::Handle;
use tokio::sync::{broadcast, watch};

use super::Ends;
use super::hello::not_text;
use super::line::{End, Heard, Line, encode};
use crate::access::Caller;
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::games::{Bookmark, Finger, Head, Slot, Warrant};
use crate::json;
use crate::limit::Account;
use crate::request_id::Origin;
use crate::retry::{LONGEST_KEY, RetryKey};
use crate::workers::GALLERY;

/// A client further behind than this does better to resume, which needs no patches.
const MOST_STEPS_BEHIND: u32 = 256;
/// Once a game has this many sockets on a node, further spectators go to the gallery.
pub(super) const PLACES_AT_THE_TABLE: usize = 16;
const REFUSED_BYTES_A_SECOND: f64 = 1_000_000.0;

/// Who is on a socket, and how far they have been told.
pub(super) struct Follower {
    pub(super) caller: Caller,
    pub(super) account: Account,
    pub(super) bookmark: Arc<Bookmark>,
    pub(super) fingers: broadcast::Receiver<Arc<Finger>>,
}

pub(super) struct Session {
    line: Line,
    app: App,
    slot: Arc<Slot>,
    follower: Follower,
    head: watch::Receiver<Head>,
    /// Orders that are being taken, which give their key and their step. No other frame is read meanwhile.
    pending: Option<BoxFuture<'static, (String, Result<Seq>)>>,
}

/// What a session waits for.
enum Cue {
    Steps,
    Finger(Arc<Finger>),
    Heard(Heard),
    Taken(String, Result<Seq>),
}

impl Session {
    /// On a new task, so that an idle socket keeps none of the memory that its greeting took.
    pub(super) fn start(line: Line, app: App, slot: Arc<Slot>, follower: Follower) {
        // A token that can lapse is checked in the database, which the gallery must not touch.
        let is_onlooker = follower.bookmark.you == You::Spectator && !follower.caller.can_lapse();
        let (mut head, runtime) = match is_onlooker && slot.followers() > PLACES_AT_THE_TABLE {
            true => (slot.follow_from_gallery(), GALLERY.handle().clone()),
            false => (slot.follow(), Handle::current()),
        };
        head.mark_changed();
        let tasks = app.tasks.clone();
        let session = Box::new(Self { line, app, slot, follower, head, pending: None });
        tasks.spawn_on(Origin::current().cover(session.run()), &runtime);
    }

    async fn run(mut self: Box<Self>) {
        let end = loop {
            let outcome = match self.next_cue().await {
                // Boxed, so that the task is only as large as waiting needs.
                Ok(cue) => Box::pin(self.attend(cue)).await,
                Err(end) => Err(end),
            };
            if let Err(end) = outcome {
                break end;
            }
        };
        Box::pin(self.line.close(end)).await;
    }

    async fn next_cue(&mut self) -> Ends<Cue> {
        let is_reading = self.pending.is_none();
        loop {
            return Ok(tokio::select! {
                biased;
                Some((key, outcome)) = OptionFuture::from(self.pending.as_mut()) => {
                    self.pending = None;
                    Cue::Taken(key, outcome)
                }
                // Before the rest, so that a token which has been voided hears and says nothing more.
                Ok(()) = self.head.changed() => Cue::Steps,
                finger = self.follower.fingers.recv() => match finger {
                    Ok(finger) if may_see(&self.follower.bookmark.you, &finger) => Cue::Finger(finger),
                    _ => continue,
                },
                heard = self.line.listen(), if is_reading => Cue::Heard(heard?),
            });
        }
    }

    async fn attend(&mut self, cue: Cue) -> Ends {
        match cue {
            Cue::Steps => self.catch_up().await?,
            Cue::Finger(finger) => self.line.gather(&finger.frame).await?,
            Cue::Heard(Heard::Text(text)) => self.obey(json::parse(text.as_bytes()), text.len()).await?,
            Cue::Heard(Heard::Binary) => self.obey(Err(not_text()), 0).await?,
            Cue::Heard(Heard::PingDue) => Box::pin(self.ping()).await?,
            Cue::Taken(key, Ok(seq)) => {
                self.gather_steps_to(seq).await?;
                self.line.gather(&encode(&ServerFrame::Ack { key, seq })?).await?;
            }
            Cue::Taken(key, Err(error)) => self.refuse(Some(key), error).await?,
        }
        self.line.flush().await
    }

    async fn ping(&mut self) -> Ends {
        if self.follower.caller.can_lapse() {
            Caller::identify(&self.app.store, self.follower.caller.token()).await?;
        }
        self.line.ping().await
    }

    async fn catch_up(&mut self) -> Ends {
        let Head::At(head) = *self.head.borrow_and_update() else { return Err(Error::unknown_game().into()) };
        if head.0.saturating_sub(self.follower.bookmark.seq.0) > MOST_STEPS_BEHIND {
            return Err(End::Reconnect("too slow to keep up"));
        }
        self.gather_steps_to(head).await
    }

    async fn gather_steps_to(&mut self, last: Seq) -> Ends {
        while self.follower.bookmark.seq < last {
            let reached = Arc::clone(&self.follower.bookmark);
            let telling = self.app.games.tell(&self.slot, &reached).await?;
            if telling.unseats.is_some() && telling.unseats == self.seat() {
                Box::pin(self.ensure_token_holds(telling.then.seq)).await?;
            }
            self.line.gather(&telling.frame).await?;
            self.follower.bookmark = Arc::clone(&telling.then);
        }
        Ok(())
    }

    /// The token may be the one that replaced the old.
    async fn ensure_token_holds(&mut self, seq: Seq) -> Result<()> {
        let after = self.app.games.at(&self.slot, seq).await?;
        let caller = Caller::identify(&self.app.store, self.follower.caller.token()).await;
        match caller.and_then(|caller| caller.role(&self.slot.row, &after.game)) {
            Err(error) if error.code == Code::BadToken => {
                Err(Error::new(Code::BadToken, "The host has re-issued this seat. Ask for the new invite."))
            }
            role => role.map(drop),
        }
    }

    fn seat(&self) -> Option<SeatId> {
        match &self.follower.bookmark.you {
            You::Player { seat, .. } => Some(seat.clone()),
            You::Umpire => Some(SeatId::umpire()),
            _ => None,
        }
    }

    async fn obey(&mut self, frame: Result<Value>, bytes: usize) -> Ends {
        let key = frame.as_ref().ok().and_then(|frame| frame.get("key")?.as_str());
        let key = key.filter(|key| key.len() <= LONGEST_KEY).map(String::from);
        let outcome = match frame.and_then(json::read) {
            Ok(ClientFrame::Point { x, y, to }) => self.point(x, y, to),
            other => self.take_orders(other),
        };
        let Err(error) = outcome else { return Ok(()) };
        let is_over_its_rate = error.code == Code::RateLimited;
        self.refuse(key, error).await?;
        // A frame must be parsed before it can be charged, so refusing it does not spare the work. A pause does.
        if is_over_its_rate {
            self.line.flush().await?;
            tokio::time::sleep(Duration::from_secs_f64(bytes as f64 / REFUSED_BYTES_A_SECOND)).await;
        }
        Ok(())
    }

    /// It leaves the socket open, unless the token has become void.
    async fn refuse(&mut self, key: Option<String>, error: Error) -> Ends {
        if matches!(error.code, Code::BadToken | Code::UnknownGame) {
            return Err(error.into());
        }
        self.line.gather(&encode(&ServerFrame::Error { key, problem: error.into_problem() })?).await
    }

    fn take_orders(&mut self, frame: Result<ClientFrame>) -> Result<()> {
        let Follower { caller, account, bookmark, .. } = &self.follower;
        self.app.limiter.charge(*account)?;
        let ClientFrame::Orders { key, prompt, orders, text, ready } = frame? else {
            return Err(Error::new(Code::UnexpectedFrame, "A socket takes one hello. Open another to change token."));
        };
        let (seat, token) = caller.as_player(&bookmark.you)?;
        let retry = RetryKey::new(key.as_bytes(), caller.token())?;
        let (games, slot) = (Arc::clone(&self.app.games), Arc::clone(&self.slot));
        self.pending = Some(Box::pin(async move {
            let answer = Answer { prompt, orders, text, ready };
            let taken = games.answer(&slot, Warrant::Token(token), seat, answer, Some(&retry)).await;
            (key, taken.map(|taken| taken.snapshot.game.seq()))
        }));
        Ok(())
    }

    fn point(&self, x: Length, y: Length, to: Hearers) -> Result<()> {
        let Follower { caller, account, bookmark, .. } = &self.follower;
        let pointer = self.seat().zip(caller.token_hash());
        self.app.limiter.charge(pointer.as_ref().map_or(*account, |(_, token)| Account::Finger(*token)))?;
        let (seat, _) = pointer.ok_or_else(|| caller.lacks("the token of a seat or the umpire"))?;
        let only = match (to, &bookmark.you) {
            (Hearers::Side, You::Player { side, .. }) => Some(side.clone()),
            (Hearers::Side, _) => return Err(Error::field("/to", "Only a player has a side. Point for `all`.")),
            (Hearers::All, _) => None,
        };
        self.app.games.point(&self.slot, Finger { only, frame: encode(&ServerFrame::Point { x, y, to, seat })? });
        Ok(())
    }
}

fn may_see(you: &You, finger: &Finger) -> bool {
    match (&finger.only, you) {
        (None, _) | (_, You::Umpire) => true,
        (Some(only), you) => matches!(you, You::Player { side, .. } if side == only),
    }
}
