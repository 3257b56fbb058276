//! The database's clock, which every node goes by, and the games that are waiting for it.

use std::sync::atomic::Ordering;
use std::time::{Duration, SystemTime};

use sandtable_api::{GameId, Seq, Time};

use super::{Store, seq_column};
use crate::error::Result;

impl Store {
    /// The time by the database, without asking it.
    pub(crate) fn now(&self) -> Time {
        Time::from_millis(local_millis() + self.clock_offset.load(Ordering::Relaxed))
    }

    /// Sets [`Self::now`] by the database.
    pub(crate) async fn read_clock(&self) -> Result<()> {
        Ok(self.measure_clock().await?)
    }

    pub(super) async fn measure_clock(&self) -> sqlx::Result<()> {
        let mut connection = self.connection().await?;
        let asked = local_millis();
        let theirs = sqlx::query_scalar!(r#"select (extract(epoch from clock_timestamp()) * 1000)::bigint as "now!""#)
            .fetch_one(&mut *connection)
            .await?;
        let answered = local_millis();
        // The reading was made between the two, which bounds the offset. One within the bounds need not move.
        let (least, most) = (theirs - answered, theirs - asked);
        let known = self.clock_offset.load(Ordering::Relaxed);
        if !(least..=most).contains(&known) {
            self.clock_offset.store(least.midpoint(most), Ordering::Relaxed);
        }
        Ok(())
    }

    /// Takes up to `most` games that are due, each with the time now. They fall due again after `lease`, unless a
    /// step sets another time, so no lock is held while they are worked on and a crash loses none.
    pub(crate) async fn claim_due(&self, most: u16, lease: Duration) -> Result<Vec<(GameId, Time)>> {
        let rows = sqlx::query!(
            r#"with due as materialized (
                   select game_id from heads where wake_at <= now() order by wake_at limit $1 for update skip locked
               )
               update heads set wake_at = now() + make_interval(secs => $2) from due where heads.game_id = due.game_id
               returning heads.game_id, floor(extract(epoch from now()) * 1000)::bigint as "now!""#,
            i64::from(most),
            lease.as_secs_f64(),
        )
        .fetch_all(&mut *self.connection().await?)
        .await?;
        Ok(rows.into_iter().map(|row| (GameId(row.game_id), Time::from_millis(row.now))).collect())
    }

    /// Gives up a claim that found nothing to do, unless a step since `seq` has set the time already.
    pub(crate) async fn wake_again(&self, game: GameId, seq: Seq, at: Option<Time>) -> Result<()> {
        sqlx::query!(
            "update heads set wake_at = to_timestamp($3::bigint / 1000.0) where game_id = $1 and seq = $2",
            game.0,
            seq_column(seq),
            at.map(Time::as_millis),
        )
        .execute(&mut *self.connection().await?)
        .await?;
        Ok(())
    }

    /// Marks the decision put by step `asked_in` as stalled for lack of storage. `None` clears the mark.
    pub(crate) async fn set_stalled(&self, game: GameId, asked_in: Option<Seq>) -> Result<()> {
        let noted = sqlx::query!(
            "update heads set stalled_in = $2 where game_id = $1 and stalled_in is distinct from $2",
            game.0,
            asked_in.map(seq_column),
        );
        Ok(noted.execute(&mut *self.connection().await?).await.map(drop)?)
    }

    pub(crate) async fn was_stalled(&self, game: GameId, asked_in: Seq) -> Result<bool> {
        let found =
            sqlx::query!("select from heads where game_id = $1 and stalled_in = $2", game.0, seq_column(asked_in));
        Ok(found.execute(&mut *self.connection().await?).await?.rows_affected() == 1)
    }

    /// How long it is until some game is due.
    pub(crate) async fn next_due(&self) -> Result<Option<Duration>> {
        let millis =
            sqlx::query_scalar!("select ceil(extract(epoch from min(wake_at) - now()) * 1000)::bigint from heads")
                .fetch_one(&mut *self.connection().await?)
                .await?;
        Ok(millis.map(|millis| Duration::from_millis(u64::try_from(millis).unwrap_or(0))))
    }
}

fn local_millis() -> i64 {
    let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    i64::try_from(since_1970.as_millis()).unwrap_or_default()
}
