//! The heartbeat, in the table `pulse`, which shows that some node is running, and the gaps in it.

use std::time::Duration;

use sandtable_api::Time;

use super::Store;
use crate::error::Result;

/// A time in which no node was running, or none could reach the database.
#[derive(Clone, Copy)]
pub(crate) struct Outage {
    pub(crate) began: Time,
    pub(crate) ended: Time,
}

impl Store {
    /// If the last heartbeat was `gap` ago or more, this records an outage and wakes every game that has a timer.
    pub(crate) async fn heartbeat(&self, gap: Duration) -> Result<()> {
        sqlx::query!(
            "with last as materialized (
                 select at from pulse for update
             ), outage as (
                 insert into outages select at, date_trunc('milliseconds', now()) from last
                 where now() - at >= make_interval(secs => $1) returning ended
             ), woken as (
                 update heads set wake_at = now() where wake_at > now() and exists (select from outage)
             )
             update pulse set at = greatest(last.at, now()) from last",
            gap.as_secs_f64(),
        )
        .execute(&mut *self.connection().await?)
        .await?;
        Ok(())
    }

    /// Those that ended after `time`, oldest first.
    pub(crate) async fn outages_after(&self, time: Time) -> Result<Vec<Outage>> {
        let rows = sqlx::query!(
            r#"select (extract(epoch from began) * 1000)::bigint as "began!",
                      (extract(epoch from ended) * 1000)::bigint as "ended!"
               from outages where ended > to_timestamp($1::bigint / 1000.0) order by ended"#,
            time.as_millis(),
        )
        .map(|row| Outage { began: Time::from_millis(row.began), ended: Time::from_millis(row.ended) });
        Ok(rows.fetch_all(&mut *self.connection().await?).await?)
    }
}
