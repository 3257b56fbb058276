//! Every later step: wait for the game's turn, check the warrant, play, commit, and only then tell anyone.

use std::sync::Arc;
use std::time::Instant;

use sandtable_api::{Accepted, Answer, GameId, Input, SeatId, Time, You};

use super::telling::Drafts;
use super::warrant::{ensure_warranted, is_plainly_warranted};
use super::{Games, Head, Slot, Snapshot, Warrant, packing};
use crate::error::{Code, Error, Result};
use crate::limit::Purpose;
use crate::monitoring::{STEP_SECONDS, STEPS};
use crate::retry::{Retry, RetryKey};
use crate::secrets::{self, Digest, Mint};
use crate::store::{Commit, Committed, CredentialChange};
use crate::workers::{Lane, detached};

/// Each loss means that another node made a step, so only a flood of them uses these up.
const MOST_TRIES: u32 = 32;

/// A committed step, with all that is needed to reply to the request that made it.
pub(crate) struct Taken {
    pub(crate) game: GameId,
    pub(crate) snapshot: Arc<Snapshot>,
    pub(crate) mint: Mint,
    /// The request changed nothing and made no step, so `snapshot` is the game as it stood.
    is_unchanged: bool,
}

impl Taken {
    pub(crate) fn told_to(&self, you: &You) -> Accepted {
        let events = if self.is_unchanged { Vec::new() } else { self.snapshot.events(you) };
        Accepted { seq: self.snapshot.game.seq(), events }
    }
}

struct Proposal {
    input: Input,
    /// The input's orders, still to be read. That waits for the game's turn, so that a repeat is never refused.
    text: Option<Arc<str>>,
    warrant: Warrant,
    retry: Option<Retry>,
    arrived: Time,
}

impl Proposal {
    async fn input_for(&self, lane: Lane, before: &Arc<Snapshot>, at: Time) -> Result<Input> {
        match (self.input.clone(), self.text.clone()) {
            (Input::Orders { seat, prompt, ready, .. }, Some(text)) => {
                let before = Arc::clone(before);
                lane.run(move || {
                    let orders = Some(before.game.read_text(&seat, &prompt, &text, at)?);
                    Ok(Input::Orders { seat, prompt, orders, ready })
                })
                .await
            }
            (input, _) => Ok(input),
        }
    }
}

pub(crate) fn ensure_one_form(answer: &Answer) -> Result<()> {
    match (&answer.orders, &answer.text) {
        (Some(_), Some(_)) => Err(Error::field("/text", "Send either `orders` or `text`, and not both.")),
        _ => Ok(()),
    }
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
        self.propose(slot, warrant, input, None, key).await
    }

    async fn propose(
        self: &Arc<Self>,
        slot: &Arc<Slot>,
        warrant: Warrant,
        input: Input,
        text: Option<String>,
        key: Option<&RetryKey>,
    ) -> Result<Taken> {
        let arrived = match warrant {
            Warrant::Timer(due) => due,
            _ => self.store.now(),
        };
        let retry = key.map(|key| retry_of(key, slot.row.id, &warrant, &input, text.as_deref())).transpose()?;
        let proposal = Proposal { input, text: text.map(Arc::from), warrant, retry, arrived };
        let (games, slot) = (Arc::clone(self), Arc::clone(slot));
        detached(&self.tasks, async move {
            let began = Instant::now();
            let taken = games.take_turn(&slot, &proposal).await?;
            metrics::histogram!(STEP_SECONDS).record(began.elapsed());
            Ok(taken)
        })
        .await
    }

    async fn take_turn(&self, slot: &Arc<Slot>, proposal: &Proposal) -> Result<Taken> {
        let _turn = slot.turn.lock().await;
        match self.attempt_from_cache(slot, proposal).await {
            Ok(Some(taken)) => return Ok(taken),
            Err(error) if error.code == Code::Unavailable => return Err(error),
            // The cache may be behind, or the request a repeat, so only a careful attempt may refuse it.
            _ => {}
        }
        for _ in 0..MOST_TRIES {
            if let Some(taken) = Box::pin(self.attempt(slot, proposal)).await? {
                return Ok(taken);
            }
        }
        Err(Error::crowded())
    }

    pub(crate) async fn answer(
        self: &Arc<Self>,
        slot: &Arc<Slot>,
        warrant: Warrant,
        seat: SeatId,
        answer: Answer,
        key: Option<&RetryKey>,
    ) -> Result<Taken> {
        ensure_one_form(&answer)?;
        let Answer { prompt, orders, text, ready } = answer;
        let input = Input::Orders { seat, prompt, orders, ready: ready.unwrap_or(true) };
        self.propose(slot, warrant, input, text, key).await
    }

    /// Most steps are a player's orders to a game that this node has at hand. They need no reads, because the commit
    /// itself checks the head, the token and the idempotency key.
    async fn attempt_from_cache(&self, slot: &Arc<Slot>, proposal: &Proposal) -> Result<Option<Taken>> {
        let (Warrant::Token(token), Some(before)) = (proposal.warrant, slot.recall_last()) else { return Ok(None) };
        if !is_plainly_warranted(&before.game, &proposal.input)
            || Box::pin(self.excuse_an_outage(slot, &before)).await?
        {
            return Ok(None);
        }
        self.ensure_room(slot, &before, Purpose::of(&proposal.input)).await?;
        let at = proposal.arrived.max(before.at);
        let input = proposal.input_for(slot.lane, &before, at).await?;
        let taken = self.play_and_commit(slot, before, input, at, proposal.retry.as_ref(), Some(token)).await?;
        // With no commit, nothing has been checked.
        Ok(taken.filter(|taken| !taken.is_unchanged))
    }

    /// Returns nothing if another step took this one's number.
    ///
    /// The order of the reads matters. A game's own credentials change only in steps, so one that is good after
    /// `latest` is read is still good if the commit succeeds. And if a twin of this request has used the invite, its
    /// receipt is found.
    async fn attempt(&self, slot: &Arc<Slot>, proposal: &Proposal) -> Result<Option<Taken>> {
        let before = self.latest(slot).await?;
        let credential = self.still_known(&proposal.warrant).await?;
        if let Some(first) = self.repeated(proposal.retry.as_ref()).await? {
            return Ok(Some(first));
        }
        if self.excuse_an_outage(slot, &before).await? {
            return Ok(None);
        }
        ensure_warranted(&before.game, credential.as_ref(), &proposal.input)?;
        self.ensure_room(slot, &before, Purpose::of(&proposal.input)).await?;
        let at = proposal.arrived.max(before.at);
        let input = proposal.input_for(slot.lane, &before, at).await?;
        self.play_and_commit(slot, before, input, at, proposal.retry.as_ref(), None).await
    }

    /// Returns nothing if the commit was beaten.
    pub(super) async fn play_and_commit(
        &self,
        slot: &Arc<Slot>,
        before: Arc<Snapshot>,
        input: Input,
        at: Time,
        retry: Option<&Retry>,
        token: Option<Digest>,
    ) -> Result<Option<Taken>> {
        let (table, play, earlier) = (Arc::clone(slot), self.play, Arc::clone(&before));
        let working = move || {
            table.forget_before(earlier.game.seq());
            let outcome = play(&earlier.game, &input, at)?;
            if let Input::Orders { seat, ready: false, .. } = &input
                && outcome.game.saved_orders(seat) == earlier.game.saved_orders(seat)
            {
                return Ok(None);
            }
            let (snapshot, commit) = packing::pack(table.row.id, Some(&earlier), outcome, input, at)?;
            Ok(Some((Drafts::new(&table, &earlier, &snapshot)?, snapshot, commit)))
        };
        let played = slot.lane.run(working).await?;

        let (mint, receipt) = Retry::begin(retry);
        let Some((drafts, snapshot, commit)) = played else {
            return Ok(Some(Taken { game: slot.row.id, snapshot: before, mint, is_unchanged: true }));
        };
        let commit = Commit { token, credentials: credential_changes(&snapshot.input, &mint), receipt, ..commit };
        let (bytes_before, bytes) = (slot.stored_bytes(), commit.bytes());
        if self.store.commit_together(commit).await? == Committed::Beaten {
            return Ok(None);
        }
        slot.note_stored_bytes(bytes_before + bytes);
        self.quota.count(slot.row.owner, bytes);
        drafts.release();
        Ok(Some(self.publish(slot, snapshot, mint)))
    }

    /// If play itself is refused, the decision is noted as stalled, so that nobody is judged late for it.
    pub(crate) async fn ensure_room(&self, slot: &Slot, latest: &Snapshot, purpose: Purpose) -> Result<()> {
        let room = match self.quota.ensure_room_in_game(slot.stored_bytes(), purpose) {
            Ok(()) => self.quota.ensure_room(slot.row.owner, purpose).await,
            full => full,
        };
        if room.is_err() && purpose == Purpose::Play {
            Box::pin(self.store.set_stalled(slot.row.id, Some(latest.game.asked_in()))).await?;
        }
        room
    }

    /// The step that this request made when it was first sent.
    pub(super) async fn repeated(&self, retry: Option<&Retry>) -> Result<Option<Taken>> {
        let Some(retry) = retry else { return Ok(None) };
        let Some((receipt, game, seq)) = self.store.receipt(&retry.id).await? else { return Ok(None) };
        let mint = retry.repeat(&receipt)?;
        let slot = self.slot(game).await?;
        Ok(Some(Taken { game, snapshot: self.at(&slot, seq).await?, mint, is_unchanged: false }))
    }

    pub(super) fn publish(&self, slot: &Slot, committed: Snapshot, mint: Mint) -> Taken {
        let snapshot = slot.remember(committed);
        self.announce(slot, Head::At(snapshot.game.seq()));
        metrics::counter!(STEPS).increment(1);
        if snapshot.wake_at().is_some() {
            self.alarm.notify_one();
        }
        if let Some(owner) = slot.row.owner {
            // It fails only when nobody is waiting.
            let _ = self.owners_stepped.send(owner);
        }
        tracing::debug!(game = %slot.row.id, seq = snapshot.game.seq().0, "step");
        Taken { game: slot.row.id, snapshot, mint, is_unchanged: false }
    }
}

/// Scopes a key to the route that an input comes by. These names are stored in hashes, so they must never change.
fn retry_of(key: &RetryKey, game: GameId, warrant: &Warrant, input: &Input, text: Option<&str>) -> Result<Retry> {
    let (route, subject): (&str, &[u8]) = match (input, warrant) {
        (Input::SlipOpened { seat, .. }, _) => ("slip opened", seat.as_str().as_bytes()),
        (Input::Rename { seat: Some(seat), .. }, _) => ("rename", seat.as_str().as_bytes()),
        (_, Warrant::Invite(invite)) => ("join", invite),
        (Input::Reissue { seat }, _) => ("reissue", seat.as_str().as_bytes()),
        (Input::Assign { seat, .. }, _) => ("assign", seat.as_str().as_bytes()),
        (Input::Orders { .. }, _) => ("orders", &[]),
        (Input::Undo { .. }, _) => ("undo", &[]),
        (Input::Concede { .. }, _) => ("concede", &[]),
        (Input::Chat { .. } | Input::SideChat { .. }, _) => ("chat", &[]),
        (Input::Pause, _) => ("pause", &[]),
        (Input::Resume, _) => ("resume", &[]),
        (Input::Extend { .. }, _) => ("extend", &[]),
        (Input::Advance { .. }, _) => ("advance", &[]),
        (Input::Lobby { .. }, _) => ("lobby", &[]),
        (Input::Correct { .. }, _) => ("corrections", &[]),
        (Input::Relink { .. } | Input::Announce { .. } | Input::CallTime | Input::Rule { .. }, _) => {
            ("convention", &[])
        }
        _ => return Err(Error::internal("an input with no route has an idempotency key")),
    };
    let scope: [&[u8]; 3] = [game.0.as_bytes(), route.as_bytes(), subject];
    match text {
        Some(text) => key.for_request(&scope, &(input, text)),
        None => key.for_request(&scope, input),
    }
}

fn credential_changes(input: &Input, mint: &Mint) -> Vec<CredentialChange> {
    match input {
        Input::Join { seat, .. } => vec![
            CredentialChange::UseInvite(seat.clone()),
            CredentialChange::IssueSeatToken(seat.clone(), secrets::hash(&mint.seat_token(seat))),
        ],
        Input::Reissue { seat } => {
            let invite = CredentialChange::IssueInvite(seat.clone(), secrets::hash(&mint.invite(seat)));
            let lobby = (!seat.is_umpire()).then_some(CredentialChange::VoidLobbyCode);
            let void = [CredentialChange::Void(seat.clone()), CredentialChange::EndWebhooks(seat.clone())];
            void.into_iter().chain([invite]).chain(lobby).collect()
        }
        Input::Relink { seat } => vec![CredentialChange::EndWebhooks(seat.clone())],
        Input::Lobby { open: true } => vec![
            CredentialChange::VoidLobbyCode,
            CredentialChange::IssueLobbyCode(secrets::hash_code(&mint.lobby_code())),
        ],
        Input::Lobby { open: false } => vec![CredentialChange::VoidLobbyCode],
        _ => Vec::new(),
    }
}
