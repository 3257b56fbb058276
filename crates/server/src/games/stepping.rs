//! Every later step: wait for the game's turn, check the warrant, play, commit, and only then tell anyone.

use std::sync::Arc;

use sandtable_api::{Accepted, Answer, GameId, Input, SeatId, Time, You};

use super::{Games, Head, Slot, Snapshot, packing};
use crate::error::{Code, Error, Result};
use crate::retry::{Retry, RetryKey};
use crate::secrets::{self, Digest, Mint};
use crate::store::{Commit, Committed, Credential, CredentialChange};
use crate::workers::off_thread;

/// Each loss means that another node made a step, so only a flood of them uses these up.
const MOST_TRIES: u32 = 32;

/// The authority for a step.
#[derive(Clone, Copy)]
pub(crate) enum Warrant {
    /// The hash of a token or API key.
    Token(Digest),
    Invite(Digest),
    /// The game's timer or a computer seat, which fell due at this time.
    Timer(Time),
}

/// A committed step, with all that is needed to reply to the request that made it.
pub(crate) struct Taken {
    pub(crate) game: GameId,
    pub(crate) snapshot: Arc<Snapshot>,
    pub(crate) mint: Mint,
}

impl Taken {
    pub(crate) fn told_to(&self, you: &You) -> Accepted {
        Accepted { seq: self.snapshot.game.seq(), events: self.snapshot.events(you) }
    }
}

struct Proposal {
    input: Input,
    warrant: Warrant,
    retry: Option<Retry>,
    arrived: Time,
}

impl Games {
    /// Takes a step, unless `key` shows that it was taken before. Keys are the same over REST and WebSocket.
    pub(crate) async fn step(
        self: &Arc<Self>,
        slot: &Arc<Slot>,
        warrant: Warrant,
        input: Input,
        key: Option<&RetryKey>,
    ) -> Result<Taken> {
        let arrived = match warrant {
            Warrant::Timer(due) => due,
            _ => self.store.now(),
        };
        let retry = key.map(|key| retry_of(key, slot.row.id, &warrant, &input)).transpose()?;
        let proposal = Proposal { input, warrant, retry, arrived };
        let (games, slot) = (Arc::clone(self), Arc::clone(slot));
        self.detached(async move {
            let _turn = slot.turn.lock().await;
            for _ in 0..MOST_TRIES {
                if let Some(taken) = games.attempt(&slot, &proposal).await? {
                    return Ok(taken);
                }
            }
            Err(crowded())
        })
        .await
    }

    pub(crate) async fn answer(
        self: &Arc<Self>,
        slot: &Arc<Slot>,
        warrant: Warrant,
        seat: SeatId,
        Answer { prompt, orders, ready }: Answer,
        key: Option<&RetryKey>,
    ) -> Result<Taken> {
        self.step(slot, warrant, Input::Orders { seat, prompt, orders, ready: ready.unwrap_or(true) }, key).await
    }

    /// The seat that an invite is for, whether it has been used, and the warrant to take it.
    pub(crate) async fn invited(&self, slot: &Slot, invite: &str) -> Result<(SeatId, bool, Warrant)> {
        let hash = secrets::hash(invite);
        match self.store.credential(&hash).await? {
            Some(Credential::Invite { game, seat, used }) if game == slot.row.id => {
                Ok((seat, used, Warrant::Invite(hash)))
            }
            _ => Err(bad_invite()),
        }
    }

    /// Returns nothing if another node took the step's number.
    ///
    /// The order of the reads matters. Credentials change only in steps, so one that is good after `latest` is read
    /// is still good if the commit succeeds. And if a twin of this request has used the invite, its receipt is found.
    async fn attempt(&self, slot: &Slot, proposal: &Proposal) -> Result<Option<Taken>> {
        let before = self.latest(slot).await?;
        let credential = self.still_known(&proposal.warrant).await?;
        if let Some(first) = self.repeated(proposal.retry.as_ref()).await? {
            return Ok(Some(first));
        }
        if let Some(Credential::Invite { used: true, .. }) = credential {
            return Err(Error::new(Code::InviteUsed, "This invite has been used. Ask the host to re-issue it."));
        }

        ensure_own_seat(&before, proposal)?;

        let (id, play, input) = (slot.row.id, self.play, proposal.input.clone());
        let at = proposal.arrived.max(before.at);
        let (snapshot, commit) = off_thread(move || {
            let snapshot = Snapshot::new(play(&before.game, &input, at)?, input, at);
            let commit = packing::pack(id, &snapshot)?;
            Ok((snapshot, commit))
        })
        .await?;

        let (mint, receipt) = Retry::begin(proposal.retry.as_ref());
        let commit = Commit { credentials: credential_changes(&proposal.input, &mint), receipt, ..commit };
        Ok(match self.store.commit(&commit).await? {
            Committed::Yes => Some(self.publish(slot, snapshot, mint)),
            Committed::Beaten => None,
        })
    }

    async fn still_known(&self, warrant: &Warrant) -> Result<Option<Credential>> {
        match warrant {
            Warrant::Token(hash) => self.store.credential(hash).await?.ok_or_else(Error::bad_token).map(Some),
            Warrant::Invite(hash) => self.store.credential(hash).await?.ok_or_else(bad_invite).map(Some),
            Warrant::Timer(_) => Ok(None),
        }
    }

    /// The step that this request made when it was first sent.
    pub(super) async fn repeated(&self, retry: Option<&Retry>) -> Result<Option<Taken>> {
        let Some(retry) = retry else { return Ok(None) };
        let Some((receipt, game, seq)) = self.store.receipt(&retry.id).await? else { return Ok(None) };
        let mint = retry.repeat(&receipt)?;
        let slot = self.slot(game).await?;
        Ok(Some(Taken { game, snapshot: self.at(&slot, seq).await?, mint }))
    }

    pub(super) fn publish(&self, slot: &Slot, committed: Snapshot, mint: Mint) -> Taken {
        let snapshot = slot.remember(committed);
        slot.announce(Head::At(snapshot.game.seq()));
        if snapshot.wake_at().is_some() {
            self.alarm.notify_one();
        }
        tracing::debug!(game = %slot.row.id, seq = snapshot.game.seq().0, "step");
        Taken { game: slot.row.id, snapshot, mint }
    }
}

/// A seat is played by its person or by the computer, never both at once.
fn ensure_own_seat(before: &Snapshot, Proposal { input, warrant, .. }: &Proposal) -> Result<()> {
    let (Input::Orders { seat, .. } | Input::Undo { seat } | Input::Concede { seat }) = input else { return Ok(()) };
    let detail = match (before.game.computer(seat), warrant) {
        (Some(_), Warrant::Token(_)) => "The computer is playing this seat. Ask the host to hand it back.",
        (None, Warrant::Timer(_)) => "The seat has been handed back to its player.",
        _ => return Ok(()),
    };
    Err(Error::new(Code::ComputerSeat, detail))
}

/// Scopes a key to the route that an input comes by. These names are stored in hashes, so they must never change.
fn retry_of(key: &RetryKey, game: GameId, warrant: &Warrant, input: &Input) -> Result<Retry> {
    let (route, subject): (&str, &[u8]) = match (input, warrant) {
        (_, Warrant::Invite(invite)) => ("join", invite),
        (Input::Reissue { seat }, _) => ("reissue", seat.as_str().as_bytes()),
        (Input::Assign { seat, .. }, _) => ("assign", seat.as_str().as_bytes()),
        (Input::Orders { .. }, _) => ("orders", &[]),
        (Input::Undo { .. }, _) => ("undo", &[]),
        (Input::Concede { .. }, _) => ("concede", &[]),
        _ => return Err(Error::internal("an input with no route has an idempotency key")),
    };
    key.for_request(&[game.0.as_bytes(), route.as_bytes(), subject], input)
}

fn credential_changes(input: &Input, mint: &Mint) -> Vec<CredentialChange> {
    match input {
        Input::Join { seat, .. } => vec![
            CredentialChange::UseInvite(seat.clone()),
            CredentialChange::IssueSeatToken(seat.clone(), secrets::hash(&mint.seat_token(seat))),
        ],
        Input::Reissue { seat } => vec![
            CredentialChange::Void(seat.clone()),
            CredentialChange::IssueInvite(seat.clone(), secrets::hash(&mint.invite(seat))),
        ],
        _ => Vec::new(),
    }
}

fn bad_invite() -> Error {
    Error::new(Code::BadInvite, "This is no invite to this game, or it has been replaced. Ask the host for a new one.")
}

pub(super) fn crowded() -> Error {
    Error::new(Code::Unavailable, "Other requests kept getting to this game first. Nothing changed; try again.")
}
