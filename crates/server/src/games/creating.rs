//! Step 1: a new game, its frozen scenario, its host token and its invites.

use std::sync::Arc;

use sandtable_api::{GameId, Input, NewGame};
use sandtable_rules::{Game, Scenario, Seed};
use uuid::Uuid;

use super::stepping::crowded;
use super::{Games, Slot, Snapshot, Taken, packing};
use crate::error::{Error, Result};
use crate::retry::{Retry, RetryKey};
use crate::secrets::{self, Digest, Mint};
use crate::store::{Commit, Committed, CredentialChange, GameRow};
use crate::workers::off_thread;

impl Games {
    pub(crate) async fn create(
        self: &Arc<Self>,
        request: NewGame,
        owner: Option<Uuid>,
        key: Option<&RetryKey>,
    ) -> Result<Taken> {
        let retry = key.map(|key| key.for_request(&[b"create"], &request)).transpose()?;
        let games = Arc::clone(self);
        self.detached(async move { games.create_once(request, owner, retry.as_ref()).await }).await
    }

    async fn create_once(&self, request: NewGame, owner: Option<Uuid>, retry: Option<&Retry>) -> Result<Taken> {
        if let Some(first) = self.repeated(retry).await? {
            return Ok(first);
        }
        let (mint, receipt) = Retry::begin(retry);
        let now = self.store.now();
        let (slot, snapshot, commit) = off_thread(move || {
            let scenario = built_in(&request)?;
            let settings = request.settings();
            let outcome = Game::create(&scenario, &settings, Seed::from_bytes(rand::random()), now)?;
            let snapshot = Snapshot::new(outcome, Input::Create { settings }, now);
            let row = new_row(&scenario, owner);
            let commit = Commit { creates: Some((row.clone(), scenario.clone())), ..packing::pack(row.id, &snapshot)? };
            Ok((Slot::new(row, scenario), snapshot, commit))
        })
        .await?;
        let commit = Commit { credentials: credentials(&snapshot, &mint), receipt, ..commit };
        match self.store.commit(&commit).await? {
            Committed::Yes => Ok(self.publish(&self.admit(slot), snapshot, mint)),
            Committed::Beaten => self.repeated(retry).await?.ok_or_else(crowded),
        }
    }
}

fn built_in(request: &NewGame) -> Result<Scenario> {
    Scenario::built_in(request.scenario.as_str()).ok_or_else(|| {
        let known: Vec<_> = Scenario::built_in_ids().collect();
        Error::field("/scenario", format!("There is no such scenario. Choose from: {}.", known.join(", ")))
    })
}

fn new_row(scenario: &Scenario, owner: Option<Uuid>) -> GameRow {
    GameRow {
        // Wholly random, because whoever knows the id may watch.
        id: GameId(Uuid::new_v4()),
        scenario: secrets::derive(b"scenario", &[scenario.id().as_str().as_bytes(), scenario.toml().as_bytes()]).into(),
        owner,
        advice_secret: rand::random::<Digest>().into(),
    }
}

fn credentials(first: &Snapshot, mint: &Mint) -> Vec<CredentialChange> {
    let people = first.game.seats().enumerate().filter(|(_, (seat, _))| first.game.computer(seat).is_none());
    let seats = people.map(|(index, (seat, _))| match is_claimed(first, index) {
        true => CredentialChange::IssueSeatToken(seat.clone(), secrets::hash(&mint.seat_token(seat))),
        false => CredentialChange::IssueInvite(seat.clone(), secrets::hash(&mint.invite(seat))),
    });
    seats.chain([CredentialChange::IssueHostToken(secrets::hash(&mint.host_token()))]).collect()
}

/// Whether the creator took the seat at `index`, given step 1.
pub(crate) fn is_claimed(first: &Snapshot, index: usize) -> bool {
    let Input::Create { settings } = &first.input else { return false };
    settings.seats.iter().flatten().nth(index).is_some_and(|seat| seat.claim)
}
