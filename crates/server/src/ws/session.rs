//! The protocol of one socket: hello, missed steps, the view, and then steps out and orders in.

use std::sync::Arc;

use sandtable_api::{Answer, ClientFrame, Hearers, Input, Length, SeatId, Seq, ServerFrame, Step, You};
use serde_json::{Value, json};
use tokio::sync::{broadcast, watch};

use super::hello::{hello, not_text};
use super::line::{End, Heard, Line, encode};
use super::{Arrival, Ends, patch};
use crate::access::Caller;
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::games::{Finger, Head, Slot, Snapshot, Warrant};
use crate::json;
use crate::limit::{Account, SocketPlace};
use crate::retry::{LONGEST_KEY, RetryKey};
use crate::workers::off_thread;

const MISSED_STEPS_AT_ONCE: u32 = 100;
/// A client further behind than this does better to resume, which needs no patches.
const MOST_STEPS_BEHIND: u32 = 256;

pub(super) struct Session<'a> {
    line: &'a mut Line,
    app: App,
    slot: Arc<Slot>,
    caller: Caller,
    account: Account,
    you: You,
    /// The last step that the client has been sent.
    shown: Arc<Snapshot>,
    head: watch::Receiver<Head>,
    fingers: broadcast::Receiver<Finger>,
}

impl<'a> Session<'a> {
    pub(super) async fn greet(
        line: &'a mut Line,
        Arrival { app, slot, caller, address }: Arrival,
        place: &mut SocketPlace,
    ) -> Ends<Self> {
        let (token, after) = hello(line).await?;
        let (head, fingers) = (slot.follow(), slot.fingers.subscribe());
        // The game first: then a token that is still good can only be voided by a step that this socket will see.
        let shown = app.games.latest(&slot).await?;
        let caller = app.admit(token.as_deref().or(caller.token()), address).await?;
        let (you, account) = (caller.role(&slot.row, &shown.game)?, Account::of(&caller, address));
        place.charge_to(account)?;
        let mut session = Self { line, app, slot, caller, account, you, shown, head, fingers };
        if let Some(after) = after {
            session.send_missed(after).await?;
        }
        session.send_view().await?;
        Ok(session)
    }

    async fn send_missed(&mut self, mut after: Seq) -> Ends {
        let last = self.shown.game.seq();
        if after > last {
            return Err(Error::field("/after", format!("There is no step {after}. The last is {last}.")).into());
        }
        while after < last {
            let page = self.app.games.page(&self.slot, &self.shown, &self.you, after, MISSED_STEPS_AT_ONCE).await?;
            for Step { seq, at, events } in page.steps {
                self.line.send(&ServerFrame::Step { seq, at, events, patch: None }).await?;
                after = seq;
            }
        }
        Ok(())
    }

    async fn send_view(&mut self) -> Ends {
        let (id, shown, you) = (self.slot.row.id, Arc::clone(&self.shown), self.you.clone());
        let frame = off_thread(move || encode(&ServerFrame::View { view: Box::new(shown.game.view(id, &you)) }));
        self.line.send_text(frame.await?).await
    }

    pub(super) async fn run(mut self) -> End {
        loop {
            if let Err(end) = self.attend().await {
                return end;
            }
        }
    }

    async fn attend(&mut self) -> Ends {
        tokio::select! {
            // Steps first, so that a token which has been voided hears and says nothing more.
            biased;
            Ok(()) = self.head.changed() => self.catch_up().await,
            finger = self.fingers.recv() => match finger {
                Ok(finger) if self.may_see(&finger) => self.line.send_text(finger.frame).await,
                _ => Ok(()),
            },
            heard = self.line.listen() => match heard? {
                Heard::Text(text) => self.obey(json::parse(text.as_bytes())).await,
                Heard::Binary => self.obey(Err(not_text())).await,
                Heard::PingDue => self.ping().await,
            },
        }
    }

    async fn ping(&mut self) -> Ends {
        if self.caller.can_lapse() {
            Caller::identify(&self.app.store, self.caller.token()).await?;
        }
        self.line.ping().await
    }

    async fn catch_up(&mut self) -> Ends {
        let Head::At(head) = *self.head.borrow_and_update() else { return Err(Error::unknown_game().into()) };
        if head.0.saturating_sub(self.shown.game.seq().0) > MOST_STEPS_BEHIND {
            return Err(End::Reconnect("too slow to keep up"));
        }
        self.send_steps_to(head).await
    }

    async fn send_steps_to(&mut self, last: Seq) -> Ends {
        while self.shown.game.seq() < last {
            let next = self.app.games.at(&self.slot, self.shown.game.seq().next()).await?;
            if let Input::Reissue { seat } | Input::Relink { seat } = &next.input
                && Some(seat) == self.seat().as_ref()
            {
                self.ensure_token_holds(&next).await?;
            }
            let (id, you) = (self.slot.row.id, self.you.clone());
            let (before, after) = (std::mem::replace(&mut self.shown, Arc::clone(&next)), Arc::clone(&next));
            let build = move || {
                let patch = patch::between(&json!(before.game.view(id, &you)), json!(after.game.view(id, &you)));
                let (seq, at, events) = (after.game.seq(), after.at, after.events(&you));
                encode(&ServerFrame::Step { seq, at, events, patch: Some(patch) })
            };
            let frame = next.frame(&self.you).get_or_try_init(|| off_thread(build)).await?.clone();
            self.line.send_text(frame).await?;
        }
        Ok(())
    }

    /// The token may be the one that replaced the old.
    async fn ensure_token_holds(&mut self, after: &Snapshot) -> Result<()> {
        let caller = Caller::identify(&self.app.store, self.caller.token()).await;
        match caller.and_then(|caller| caller.role(&self.slot.row, &after.game)) {
            Err(error) if error.code == Code::BadToken => {
                Err(Error::new(Code::BadToken, "The host has re-issued this seat. Ask for the new invite."))
            }
            role => role.map(drop),
        }
    }

    fn seat(&self) -> Option<SeatId> {
        match &self.you {
            You::Player { seat, .. } => Some(seat.clone()),
            You::Umpire => Some(SeatId::umpire()),
            _ => None,
        }
    }

    /// Answers one frame from the client. A refusal leaves the socket open, unless the token has become void.
    async fn obey(&mut self, frame: Result<Value>) -> Ends {
        let key = frame.as_ref().ok().and_then(|frame| frame.get("key")?.as_str());
        let key = key.filter(|key| key.len() <= LONGEST_KEY).map(String::from);
        let outcome = match frame.and_then(json::read) {
            Ok(ClientFrame::Point { x, y, to }) => self.point(x, y, to).map(|()| None),
            other => self.take_orders(other).await.map(Some),
        };
        match outcome {
            Ok(None) => Ok(()),
            Ok(Some((key, seq))) => {
                self.send_steps_to(seq).await?;
                self.line.send(&ServerFrame::Ack { key, seq }).await
            }
            Err(error) if matches!(error.code, Code::BadToken | Code::UnknownGame) => Err(error.into()),
            Err(error) => self.line.send(&ServerFrame::Error { key, problem: error.into_problem() }).await,
        }
    }

    /// Returns the frame's key, and the step that it made.
    async fn take_orders(&mut self, frame: Result<ClientFrame>) -> Result<(String, Seq)> {
        self.app.limiter.charge(self.account)?;
        let ClientFrame::Orders { key, prompt, orders, text, ready } = frame? else {
            return Err(Error::new(Code::UnexpectedFrame, "A socket takes one hello. Open another to change token."));
        };
        let (seat, token) = self.caller.as_player(&self.you)?;
        let retry = RetryKey::new(key.as_bytes(), self.caller.token())?;
        let answer = Answer { prompt, orders, text, ready };
        let taken = self.app.games.answer(&self.slot, Warrant::Token(token), seat, answer, Some(&retry)).await?;
        Ok((key, taken.snapshot.game.seq()))
    }

    fn point(&mut self, x: Length, y: Length, to: Hearers) -> Result<()> {
        let pointer = self.seat().zip(self.caller.token_hash());
        self.app.limiter.charge(pointer.as_ref().map_or(self.account, |(_, token)| Account::Finger(*token)))?;
        let (seat, _) = pointer.ok_or_else(|| self.caller.lacks("the token of a seat or the umpire"))?;
        let only = match (to, &self.you) {
            (Hearers::Side, You::Player { side, .. }) => Some(side.clone()),
            (Hearers::Side, _) => return Err(Error::field("/to", "Only a player has a side. Point for `all`.")),
            (Hearers::All, _) => None,
        };
        let frame = encode(&ServerFrame::Point { x, y, to, seat })?;
        self.slot.fingers.send(Finger { only, frame }).map(drop).map_err(Error::internal)
    }

    fn may_see(&self, finger: &Finger) -> bool {
        match (&finger.only, &self.you) {
            (None, _) | (_, You::Umpire) => true,
            (Some(only), you) => matches!(you, You::Player { side, .. } if side == only),
        }
    }
}
