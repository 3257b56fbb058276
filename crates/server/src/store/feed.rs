//! An API key's games, their metadata, and the order in which its feed gives their steps.

use sandtable_api::{GameId, Seq, Status, Time};
use sqlx::PgConnection;
use uuid::Uuid;

use super::{Store, seq_from, status_column};
use crate::error::Result;

/// Bounds a transaction, for a key that has made many steps and never read its feed.
const PLACED_AT_ONCE: i64 = 5_000;

pub(crate) struct OwnedGame {
    pub(crate) id: GameId,
    /// Its place in the list.
    pub(crate) number: i64,
    pub(crate) created_at: Time,
    pub(crate) head: Seq,
    pub(crate) metadata: Option<String>,
}

pub(crate) struct FeedEntry {
    pub(crate) position: i64,
    pub(crate) game: GameId,
    pub(crate) seq: Seq,
}

impl Store {
    pub(crate) async fn owned_games(
        &self,
        owner: Uuid,
        status: Option<Status>,
        after: i64,
        max: u16,
    ) -> Result<Vec<OwnedGame>> {
        let rows = sqlx::query!(
            r#"select id, number, (extract(epoch from created_at) * 1000)::bigint as "created!", seq, json as "json?"
               from games join heads on heads.game_id = id left join metadata on metadata.game_id = id
               where owner = $1 and number > $3 and ($2::text is null or status = $2) order by number limit $4"#,
            owner,
            status.map(status_column),
            after,
            i64::from(max),
        )
        .map(|row| OwnedGame {
            id: GameId(row.id),
            number: row.number,
            created_at: Time::from_millis(row.created),
            head: seq_from(row.seq),
            metadata: row.json,
        });
        Ok(rows.fetch_all(&mut *self.connection().await?).await?)
    }

    pub(crate) async fn metadata(&self, game: GameId) -> Result<Option<String>> {
        let json = sqlx::query_scalar!("select json from metadata where game_id = $1", game.0);
        Ok(json.fetch_optional(&mut *self.connection().await?).await?)
    }

    /// Returns false if the game is gone.
    pub(crate) async fn put_metadata(&self, game: GameId, json: &str) -> Result<bool> {
        Ok(write_metadata(game, json, &mut *self.connection().await?).await?)
    }

    /// Gives a position to every step that has been committed, and returns the last.
    pub(crate) async fn feed_length(&self, owner: Uuid) -> Result<i64> {
        let feed = sqlx::query!(
            r#"select feed_length, exists (select from feed where owner = $1 and position is null) as "has_unplaced!"
               from api_keys where id = $1"#,
            owner,
        )
        .fetch_one(&mut *self.connection().await?)
        .await?;
        if !feed.has_unplaced {
            return Ok(feed.feed_length);
        }
        loop {
            let (before, after) = self.place_some(owner).await?;
            if after - before < PLACED_AT_ONCE {
                return Ok(after);
            }
        }
    }

    /// A game's steps commit one after another, so `arrival` keeps them in order. Returns the feed's two lengths.
    async fn place_some(&self, owner: Uuid) -> Result<(i64, i64)> {
        let mut transaction = self.begin().await?;
        let before = sqlx::query_scalar!(
            r#"select greatest(feed_length, (select max(resumes_at) from feed_gaps where owner = $1)) as "last!"
               from api_keys where id = $1 for no key update"#,
            owner,
        )
        .fetch_one(&mut *transaction)
        .await?;
        let after = sqlx::query_scalar!(
            "with unplaced as (
                 select game_id, seq, $2 + row_number() over (order by arrival) as position
                 from feed where owner = $1 and position is null order by arrival limit $3
             ), placed as (
                 update feed set position = unplaced.position from unplaced
                 where (feed.game_id, feed.seq) = (unplaced.game_id, unplaced.seq)
             )
             update api_keys set feed_length = $2 + (select count(*) from unplaced) where id = $1 returning feed_length",
            owner,
            before,
            PLACED_AT_ONCE,
        )
        .fetch_one(&mut *transaction)
        .await?;
        transaction.commit().await?;
        Ok((before, after))
    }

    /// Whether a restore has skipped that position, which then comes from a history that this database does not have.
    pub(crate) async fn is_lost_position(&self, owner: Uuid, position: i64) -> Result<bool> {
        let is_lost = sqlx::query_scalar!(
            r#"select exists (select from feed_gaps where owner = $1 and $2 > last_kept and $2 < resumes_at) as "lost!""#,
            owner,
            position,
        );
        Ok(is_lost.fetch_one(&mut *self.connection().await?).await?)
    }

    /// Deleted games leave gaps in the positions.
    pub(crate) async fn feed(&self, owner: Uuid, after: i64, last: i64, max: u16) -> Result<Vec<FeedEntry>> {
        let rows = sqlx::query!(
            r#"select position as "position!", game_id, seq from feed
               where owner = $1 and position > $2 and position <= $3 order by position limit $4"#,
            owner,
            after,
            last,
            i64::from(max),
        )
        .map(|row| FeedEntry { position: row.position, game: GameId(row.game_id), seq: seq_from(row.seq) });
        Ok(rows.fetch_all(&mut *self.connection().await?).await?)
    }
}

pub(super) async fn write_metadata(game: GameId, json: &str, connection: &mut PgConnection) -> sqlx::Result<bool> {
    let written = sqlx::query!(
        "insert into metadata select id, $2 from games where id = $1 for key share
         on conflict (game_id) do update set json = excluded.json",
        game.0,
        json,
    );
    Ok(written.execute(connection).await?.rows_affected() == 1)
}
