//! Every step after the first: take the game's step lock, check authorization, play, commit, and only then publish.

use std::sync::Arc;
use std::time::Instant;

use sandtable_api::{Accepted, Answer, GameId, Input, SeatId, Time, You};

use super::authorization::{ensure_authorized, needs_only_a_valid_token};
use super::frames::PendingFrames;
use super::{Authorization, Games, Head, LoadedGame, Snapshot, packing};
use crate::error::{Code, Error, Result};
use crate::limit::Purpose;
use crate::monitoring::{STEP_SECONDS, STEPS};
use crate::retry::{Retry, RetryKey};
use crate::secrets::{self, Digest, SecretDeriver};
use crate::store::{Commit, Committed, CredentialChange, MAX_CONFLICTS};
use crate::workers::{StepPool, detached};

/// A committed step, with all that is needed to reply to the request that made it.
pub(crate) struct CommittedStep {
    pub(crate) game: GameId,
    pub(crate) snapshot: Arc<Snapshot>,
    pub(crate) deriver: SecretDeriver,
    /// The request changed nothing and made no step, so `snapshot` is the game as it stood.
    is_unchanged: bool,
}

impl CommittedStep {
    pub(crate) fn reply_for(&self, you: &You) -> Accepted {
        let events = if self.is_unchanged { Vec::new() } else { self.snapshot.events(you) };
        Accepted { seq: self.snapshot.game.seq(), events }
    }
}

struct Proposal {
    input: Input,
    /// Orders as text. They are parsed under the step lock, after the check for a repeat, which must never be refused.
    text: Option<Arc<str>>,
    auth: Authorization,
    retry: Option<Retry>,
    arrived: Time,
}

impl Proposal {
    async fn input_for(&self, pool: StepPool, before: &Arc<Snapshot>, at: Time) -> Result<Input> {
        match (self.input.clone(), self.text.clone()) {
            (Input::Orders { seat, prompt, ready, .. }, Some(text)) => {
                let before = Arc::clone(before);
                pool.run(move || {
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
        loaded: &Arc<LoadedGame>,
        auth: Authorization,
        input: Input,
        key: Option<&RetryKey>,
    ) -> Result<CommittedStep> {
        self.propose(loaded, auth, input, None, key).await
    }

    async fn propose(
        self: &Arc<Self>,
        loaded: &Arc<LoadedGame>,
        auth: Authorization,
        input: Input,
        text: Option<String>,
        key: Option<&RetryKey>,
    ) -> Result<CommittedStep> {
        let arrived = match auth {
            Authorization::Timer(due) => due,
            _ => self.store.now(),
        };
        let retry = key.map(|key| retry_of(key, loaded.row.id, &auth, &input, text.as_deref())).transpose()?;
        let proposal = Proposal { input, text: text.map(Arc::from), auth, retry, arrived };
        let (games, loaded) = (Arc::clone(self), Arc::clone(loaded));
        detached(&self.tasks, async move {
            let began = Instant::now();
            let step = games.step_in_order(&loaded, &proposal).await?;
            metrics::histogram!(STEP_SECONDS).record(began.elapsed());
            Ok(step)
        })
        .await
    }

    async fn step_in_order(&self, loaded: &Arc<LoadedGame>, proposal: &Proposal) -> Result<CommittedStep> {
        let _guard = loaded.step_lock.lock().await;
        let mut unchanged = match self.attempt_from_cache(loaded, proposal).await {
            Ok(Some(step)) if !step.is_unchanged => return Ok(step),
            // An unchanged draft makes no commit, so nothing has checked the head, the token or the idempotency key.
            Ok(unchanged) => unchanged,
            Err(error) if error.code == Code::Unavailable => return Err(error),
            // The cache may be stale, or the request a repeat, so only an attempt that reads the database may refuse.
            Err(_) => None,
        };
        for _ in 0..MAX_CONFLICTS {
            if let Some(step) = Box::pin(self.attempt(loaded, proposal, unchanged.take())).await? {
                return Ok(step);
            }
        }
        Err(Error::contention())
    }

    pub(crate) async fn answer(
        self: &Arc<Self>,
        loaded: &Arc<LoadedGame>,
        auth: Authorization,
        seat: SeatId,
        answer: Answer,
        key: Option<&RetryKey>,
    ) -> Result<CommittedStep> {
        ensure_one_form(&answer)?;
        let Answer { prompt, orders, text, ready } = answer;
        let input = Input::Orders { seat, prompt, orders, ready: ready.unwrap_or(true) };
        self.propose(loaded, auth, input, text, key).await
    }

    /// Most steps are a player's orders to a game that this node has cached. They need no reads, because the commit
    /// itself checks the head, the token and the idempotency key.
    async fn attempt_from_cache(&self, loaded: &Arc<LoadedGame>, proposal: &Proposal) -> Result<Option<CommittedStep>> {
        let (Authorization::Token(token), Some(before)) = (proposal.auth, loaded.cached_head()) else {
            return Ok(None);
        };
        if !needs_only_a_valid_token(&before.game, &proposal.input)
            || Box::pin(self.refund_next_outage(loaded, &before)).await?
        {
            return Ok(None);
        }
        self.ensure_room(loaded, &before, Purpose::of(&proposal.input)).await?;
        let at = proposal.arrived.max(before.at);
        let input = proposal.input_for(loaded.pool, &before, at).await?;
        self.play_and_commit(loaded, before, input, at, proposal.retry.as_ref(), Some(token)).await
    }

    /// Returns nothing if another step took this one's number. `unchanged` is the cached attempt's result for a draft
    /// that changed nothing, which stands if the game has not moved.
    ///
    /// The order of the reads matters. A game's own credentials change only in steps, so one that is good after
    /// `latest` is read is still good if the commit succeeds. And if a duplicate request has used the invite, its
    /// receipt is found.
    async fn attempt(
        &self,
        loaded: &Arc<LoadedGame>,
        proposal: &Proposal,
        unchanged: Option<CommittedStep>,
    ) -> Result<Option<CommittedStep>> {
        let before = self.latest(loaded).await?;
        let credential = self.current_credential(&proposal.auth).await?;
        if let Some(first) = self.repeated(proposal.retry.as_ref()).await? {
            return Ok(Some(first));
        }
        if self.refund_next_outage(loaded, &before).await? {
            return Ok(None);
        }
        ensure_authorized(&before.game, credential.as_ref(), &proposal.input)?;
        self.ensure_room(loaded, &before, Purpose::of(&proposal.input)).await?;
        if unchanged.as_ref().is_some_and(|step| step.snapshot.game.seq() == before.game.seq()) {
            return Ok(unchanged);
        }
        let at = proposal.arrived.max(before.at);
        let input = proposal.input_for(loaded.pool, &before, at).await?;
        self.play_and_commit(loaded, before, input, at, proposal.retry.as_ref(), None).await
    }

    /// Returns nothing if the commit met a conflict.
    pub(super) async fn play_and_commit(
        &self,
        loaded: &Arc<LoadedGame>,
        before: Arc<Snapshot>,
        input: Input,
        at: Time,
        retry: Option<&Retry>,
        token: Option<Digest>,
    ) -> Result<Option<CommittedStep>> {
        let (cached, play, earlier) = (Arc::clone(loaded), self.play, Arc::clone(&before));
        let working = move || {
            cached.evict_before(earlier.game.seq());
            let outcome = play(&earlier.game, &input, at)?;
            if let Input::Orders { seat, ready: false, .. } = &input
                && outcome.game.saved_orders(seat) == earlier.game.saved_orders(seat)
            {
                return Ok(None);
            }
            let (snapshot, commit) = packing::pack(cached.row.id, Some(&earlier), outcome, input, at)?;
            Ok(Some((PendingFrames::new(&cached, &earlier, &snapshot)?, snapshot, commit)))
        };
        let played = loaded.pool.run(working).await?;

        let (deriver, receipt) = Retry::begin(retry);
        let Some((frames, snapshot, commit)) = played else {
            return Ok(Some(CommittedStep { game: loaded.row.id, snapshot: before, deriver, is_unchanged: true }));
        };
        let commit = Commit { token, credentials: credential_changes(&snapshot.input, &deriver), receipt, ..commit };
        let (bytes_before, bytes) = (loaded.stored_bytes(), commit.bytes());
        if self.store.commit_batched(commit).await? == Committed::Conflict {
            return Ok(None);
        }
        loaded.note_stored_bytes(bytes_before + bytes);
        self.quota.count(loaded.row.owner, bytes);
        frames.release();
        Ok(Some(self.publish(loaded, snapshot, deriver)))
    }

    /// Checks the storage limits. If play is refused, the decision is marked as stalled, so that nobody times out.
    pub(crate) async fn ensure_room(&self, loaded: &LoadedGame, latest: &Snapshot, purpose: Purpose) -> Result<()> {
        let room = match self.quota.ensure_room_in_game(loaded.stored_bytes(), purpose) {
            Ok(()) => self.quota.ensure_room(loaded.row.owner, purpose).await,
            full => full,
        };
        if room.is_err() && purpose == Purpose::Play {
            Box::pin(self.store.set_stalled(loaded.row.id, Some(latest.game.asked_in()))).await?;
        }
        room
    }

    /// The step that this request made when it was first sent.
    pub(super) async fn repeated(&self, retry: Option<&Retry>) -> Result<Option<CommittedStep>> {
        let Some(retry) = retry else { return Ok(None) };
        let Some((receipt, game, seq)) = self.store.receipt(&retry.id).await? else { return Ok(None) };
        let deriver = retry.repeat(&receipt)?;
        let loaded = self.load(game).await?;
        Ok(Some(CommittedStep { game, snapshot: self.at(&loaded, seq).await?, deriver, is_unchanged: false }))
    }

    pub(super) fn publish(&self, loaded: &LoadedGame, committed: Snapshot, deriver: SecretDeriver) -> CommittedStep {
        let snapshot = loaded.cache_step(committed);
        self.announce(loaded, Head::At(snapshot.game.seq()));
        metrics::counter!(STEPS).increment(1);
        if snapshot.wake_at().is_some() {
            self.timer_set.notify_one();
        }
        if let Some(owner) = loaded.row.owner {
            // It fails only when nobody is waiting.
            let _ = self.owners_stepped.send(owner);
        }
        tracing::debug!(game = %loaded.row.id, seq = snapshot.game.seq().0, "step");
        CommittedStep { game: loaded.row.id, snapshot, deriver, is_unchanged: false }
    }
}

/// Scopes a key to the route that an input comes by. These names are stored in hashes, so they must never change.
fn retry_of(key: &RetryKey, game: GameId, auth: &Authorization, input: &Input, text: Option<&str>) -> Result<Retry> {
    let (route, subject): (&str, &[u8]) = match (input, auth) {
        (Input::SlipOpened { seat, .. }, _) => ("slip opened", seat.as_str().as_bytes()),
        (Input::Rename { seat: Some(seat), .. }, _) => ("rename", seat.as_str().as_bytes()),
        (_, Authorization::Invite(invite)) => ("join", invite),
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

fn credential_changes(input: &Input, deriver: &SecretDeriver) -> Vec<CredentialChange> {
    match input {
        Input::Join { seat, .. } => vec![
            CredentialChange::UseInvite(seat.clone()),
            CredentialChange::IssueSeatToken(seat.clone(), secrets::hash(&deriver.seat_token(seat))),
        ],
        Input::Reissue { seat } => {
            let invite = CredentialChange::IssueInvite(seat.clone(), secrets::hash(&deriver.invite(seat)));
            let lobby = (!seat.is_umpire()).then_some(CredentialChange::VoidLobbyCode);
            let void = [CredentialChange::Void(seat.clone()), CredentialChange::EndWebhooks(seat.clone())];
            void.into_iter().chain([invite]).chain(lobby).collect()
        }
        Input::Relink { seat } => vec![CredentialChange::EndWebhooks(seat.clone())],
        Input::Lobby { open: true } => vec![
            CredentialChange::VoidLobbyCode,
            CredentialChange::IssueLobbyCode(secrets::hash_code(&deriver.lobby_code())),
        ],
        Input::Lobby { open: false } => vec![CredentialChange::VoidLobbyCode],
        _ => Vec::new(),
    }
}
