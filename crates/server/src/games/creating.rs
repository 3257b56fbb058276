//! Step 1: a new game, its frozen scenario, its host token and its invites.

use std::sync::Arc;

use sandtable_api::{GameId, Input, NewGame, PlayerId, SeatId, Settings, Time};
use sandtable_rules::{Game, Scenario, Seed};
use uuid::Uuid;

use super::feed::pack_metadata;
use super::{CommittedStep, Games, LoadedGame, Snapshot, frozen_hash, packing};
use crate::error::{Error, Result};
use crate::limit::Purpose;
use crate::retry::{Retry, RetryKey};
use crate::secrets::{self, Digest, SecretDeriver};
use crate::store::{Commit, Committed, CredentialChange, GameRow};
use crate::workers::{detached, off_thread};

/// A game that has been set up, and has yet to be stored.
pub(crate) struct PreparedGame {
    loaded: LoadedGame,
    snapshot: Snapshot,
    bytes: u64,
}

impl PreparedGame {
    /// It runs the rules, so call it off the async threads. The commit has no credentials.
    pub(crate) fn new(
        id: GameId,
        scenario: Scenario,
        settings: Settings,
        owner: Option<Uuid>,
        players: Vec<PlayerId>,
        now: Time,
    ) -> Result<(Self, Commit)> {
        let outcome = Game::create(&scenario, &settings, Seed::from_bytes(rand::random()), now)?;
        let row = GameRow {
            id,
            scenario: frozen_hash(scenario.id(), scenario.toml()),
            owner,
            advice_secret: rand::random::<Digest>().into(),
            convention: settings.convention.map(|venue| venue.id),
            players,
        };
        let (snapshot, commit) = packing::pack(id, None, outcome, Input::Create { settings }, now)?;
        let (bytes, commit) = (commit.bytes(), Commit { creates: Some((row.clone(), scenario.clone())), ..commit });
        Ok((Self { loaded: LoadedGame::new(row, scenario), snapshot, bytes }, commit))
    }

    /// Wholly random, because whoever knows the id may watch.
    pub(crate) fn new_id() -> GameId {
        GameId(Uuid::new_v4())
    }
}

impl Games {
    pub(crate) async fn create(
        self: &Arc<Self>,
        request: NewGame,
        owner: Option<Uuid>,
        key: Option<&RetryKey>,
    ) -> Result<CommittedStep> {
        let retry = retry_of(&request, key)?;
        let games = Arc::clone(self);
        detached(&self.tasks, async move { games.create_once(request, owner, retry.as_ref()).await }).await
    }

    /// The game that this very request made, if it is a repeat.
    pub(crate) async fn created_before(
        &self,
        request: &NewGame,
        key: Option<&RetryKey>,
    ) -> Result<Option<CommittedStep>> {
        self.repeated(retry_of(request, key)?.as_ref()).await
    }

    async fn create_once(&self, request: NewGame, owner: Option<Uuid>, retry: Option<&Retry>) -> Result<CommittedStep> {
        if let Some(first) = self.repeated(retry).await? {
            return Ok(first);
        }
        self.quota.ensure_room(owner, Purpose::Extra).await?;
        if request.metadata.is_some() && owner.is_none() {
            return Err(Error::field("/metadata", "Only an API key can read metadata, so create the game with one."));
        }
        let metadata = request.metadata.as_ref().map(|metadata| pack_metadata(metadata, "/metadata")).transpose()?;
        let (deriver, receipt) = Retry::begin(retry);
        let scenario = self.chosen_scenario(&request.scenario).await?;
        let now = self.store.now();
        let (prepared, commit) = off_thread(move || {
            PreparedGame::new(PreparedGame::new_id(), scenario, request.settings(), owner, Vec::new(), now)
        })
        .await?;
        let commit = Commit { credentials: credentials(&prepared.snapshot, &deriver), receipt, metadata, ..commit };
        match self.store.commit(&commit).await? {
            Committed::Yes => Ok(self.open(prepared, deriver)),
            Committed::Conflict => self.repeated(retry).await?.ok_or_else(Error::contention),
        }
    }

    /// Only for a game that has been committed.
    pub(crate) fn open(
        &self,
        PreparedGame { loaded, snapshot, bytes }: PreparedGame,
        deriver: SecretDeriver,
    ) -> CommittedStep {
        self.quota.count(loaded.row.owner, bytes);
        loaded.note_stored_bytes(bytes);
        self.publish(&self.admit(loaded), snapshot, deriver)
    }
}

fn retry_of(request: &NewGame, key: Option<&RetryKey>) -> Result<Option<Retry>> {
    key.map(|key| key.for_request(&[b"create"], request)).transpose()
}

fn credentials(first: &Snapshot, deriver: &SecretDeriver) -> Vec<CredentialChange> {
    let invite = |seat: &SeatId| CredentialChange::IssueInvite(seat.clone(), secrets::hash(&deriver.invite(seat)));
    let people = first.game.seats().enumerate().filter(|(_, (seat, _))| first.game.computer(seat).is_none());
    let seats = people.map(|(index, (seat, _))| match is_claimed(first, index) {
        true => CredentialChange::IssueSeatToken(seat.clone(), secrets::hash(&deriver.seat_token(seat))),
        false => invite(seat),
    });
    let umpire = first.game.has_umpire().then(|| invite(&SeatId::umpire()));
    seats.chain(umpire).chain([CredentialChange::IssueHostToken(secrets::hash(&deriver.host_token()))]).collect()
}

/// Whether the creator took the seat at `index`, given step 1.
pub(crate) fn is_claimed(first: &Snapshot, index: usize) -> bool {
    let Input::Create { settings } = &first.input else { return false };
    settings.seats.iter().flatten().nth(index).is_some_and(|seat| seat.claim)
}
