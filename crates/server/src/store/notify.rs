//! `LISTEN` and `NOTIFY`, by which nodes tell each other what has happened. Any of it may be lost.

use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions};

use super::pool::{connection_lost, with_timeout};
use super::{CONNECT_TIMEOUT, Store};
use crate::error::Result;

const CHANNEL: &str = "sandtable";
/// After this long with no notification, the connection is tested.
const PING_AFTER: Duration = Duration::from_secs(5);

/// Receives every node's notifications, this node's included.
pub(crate) struct Listener(PgListener);

impl Store {
    /// `NOTIFY` holds a lock on the whole cluster until its transaction ends, so it is never part of a step's.
    /// Each message must be under 8,000 bytes.
    pub(crate) async fn notify(&self, messages: &[String]) -> Result<()> {
        sqlx::query!("select from unnest($2::text[]) as message, pg_notify($1, message)", CHANNEL, messages)
            .execute(&mut *self.connection().await?)
            .await?;
        Ok(())
    }

    pub(crate) async fn listen(&self) -> Result<Listener> {
        let options = PgConnectOptions::clone(&self.pool.connect_options()).application_name("sandtable-listener");
        let pool = PgPoolOptions::new().max_connections(1).acquire_timeout(CONNECT_TIMEOUT).connect_lazy_with(options);
        let mut listener = PgListener::connect_with(&pool).await?;
        listener.eager_reconnect(false);
        with_timeout(listener.listen(CHANNEL)).await?;
        Ok(Listener(listener))
    }
}

impl Listener {
    /// After a failure, messages have been missed, and the listener is of no more use.
    pub(crate) async fn next(&mut self) -> Result<String> {
        loop {
            if let Ok(heard) = tokio::time::timeout(PING_AFTER, self.0.try_recv()).await {
                return Ok(heard?
                    .ok_or_else(|| connection_lost("the listening connection was lost"))?
                    .payload()
                    .into());
            }
            with_timeout(sqlx::query!("select").execute(&mut self.0)).await?;
        }
    }
}
