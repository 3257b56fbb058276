//! An API key's view of its own games: the list, the feed of their steps, and their metadata.

use std::sync::Arc;
use std::time::Duration;

use sandtable_api::{Feed, GameId, GamePage, GameStep, ListedGame, Metadata, Seq, Status, You};
use tokio::sync::broadcast;
use uuid::Uuid;

use super::{Games, Snapshot};
use crate::error::{Code, Error, Result};
use crate::links::Links;
use crate::workers::off_thread;

const MAX_METADATA_BYTES: usize = 16 * 1024;
/// Steps taken by other nodes are noticed within this time.
const POLL_INTERVAL: Duration = Duration::from_millis(250);

impl Snapshot {
    pub(crate) fn as_game_step(&self, game: GameId, you: &You) -> GameStep {
        GameStep { game, seq: self.game.seq(), at: self.at, events: self.events(you), stage: self.game.stage() }
    }
}

impl Games {
    pub(crate) async fn list(
        &self,
        owner: Uuid,
        status: Option<Status>,
        after: i64,
        max: u16,
        links: &Links,
    ) -> Result<GamePage> {
        let mut rows = self.store.owned_games(owner, status, after, max + 1).await?;
        let has_more = rows.len() > max.into();
        rows.truncate(max.into());
        let cursor = rows.last().filter(|_| has_more).map(|row| row.number.to_string());
        let mut found = Vec::new();
        for row in rows {
            found.extend(self.if_readable(row.id, row.head).await?.map(|head| (links.watch(row.id), row, head)));
        }
        off_thread(move || {
            let games = found.into_iter().map(|(watch_url, row, head)| {
                Ok(ListedGame {
                    id: row.id,
                    scenario: head.game.scenario().id().clone(),
                    name: head.game.name().map(Into::into),
                    created_at: row.created_at,
                    watch_url,
                    seq: row.head,
                    stage: head.game.stage(),
                    metadata: unpack_metadata(row.metadata)?,
                })
            });
            Ok(GamePage { games: games.collect::<Result<_>>()?, cursor })
        })
        .await
    }

    /// Waits until there are steps after a position, or until `give_up` completes.
    pub(crate) async fn feed(&self, owner: Uuid, after: i64, max: u16, give_up: impl Future) -> Result<Feed> {
        if self.store.is_lost_position(owner, after).await? {
            let detail = "The server has been restored from a backup that is older than this cursor. \
                          Start again from `now`, or with no `after`, and read each game afresh.";
            return Err(Error::new(Code::InvalidQuery, detail));
        }
        let (mut stepped, mut give_up) = (self.owners_stepped.subscribe(), std::pin::pin!(give_up));
        loop {
            let page = self.feed_page(owner, after, max).await?;
            if page.more || !page.steps.is_empty() {
                return Ok(page);
            }
            tokio::select! {
                biased;
                _ = &mut give_up => return Ok(page),
                () = step_for(owner, &mut stepped) => {}
                () = tokio::time::sleep(POLL_INTERVAL) => {}
            }
        }
    }

    async fn feed_page(&self, owner: Uuid, after: i64, max: u16) -> Result<Feed> {
        let length = self.store.feed_length(owner).await?;
        if after > length {
            let detail = "This cursor is past the end of the key's feed. Start again from `now`, or with no `after`.";
            return Err(Error::new(Code::InvalidQuery, detail));
        }
        let entries = if after < length { self.store.feed(owner, after, length, max).await? } else { Vec::new() };
        let reached = entries.get(usize::from(max) - 1).map_or(length, |last| last.position);
        let mut found = Vec::new();
        for entry in entries {
            found.extend(self.if_readable(entry.game, entry.seq).await?.map(|snapshot| (entry.game, snapshot)));
        }
        off_thread(move || {
            let steps = found.iter().map(|(game, snapshot)| snapshot.as_game_step(*game, &You::Spectator)).collect();
            Ok(Feed { steps, cursor: reached.to_string(), more: reached < length })
        })
        .await
    }

    /// Nothing for a game that has just been deleted, or is damaged, so that a list of games is not lost with it.
    pub(crate) async fn if_readable(&self, game: GameId, seq: Seq) -> Result<Option<Arc<Snapshot>>> {
        match async { self.at(&*self.load(game).await?, seq).await }.await {
            Err(error) if error.code == Code::UnknownGame || error.is_damage => Ok(None),
            snapshot => snapshot.map(Some),
        }
    }

    pub(crate) async fn metadata(&self, game: GameId) -> Result<Metadata> {
        unpack_metadata(self.store.metadata(game).await?)
    }

    pub(crate) async fn put_metadata(&self, game: GameId, metadata: &Metadata) -> Result<()> {
        let is_stored = self.store.put_metadata(game, &pack_metadata(metadata, "")?).await?;
        is_stored.then_some(()).ok_or_else(Error::unknown_game)
    }
}

/// Also completes if the receiver has fallen behind, since it may have missed one.
async fn step_for(owner: Uuid, stepped: &mut broadcast::Receiver<Uuid>) {
    while stepped.recv().await.is_ok_and(|whose| whose != owner) {}
}

/// `pointer` is where the metadata is in the request.
pub(super) fn pack_metadata(metadata: &Metadata, pointer: &str) -> Result<String> {
    let json = serde_json::to_string(metadata).map_err(Error::internal)?;
    if json.len() > MAX_METADATA_BYTES {
        let detail = format!("The metadata has {} bytes. Send at most {MAX_METADATA_BYTES}.", json.len());
        return Err(Error::field(pointer, detail));
    }
    Ok(json)
}

fn unpack_metadata(json: Option<String>) -> Result<Metadata> {
    json.map_or(Ok(Metadata::default()), |json| serde_json::from_str(&json).map_err(Error::internal))
}
