//! Writes battle reports within bounded memory: a few at a time, and one copy for all who are reading the same one.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use axum::body::Bytes;
use futures_util::TryFutureExt;
use sandtable_api::{GameId, You};
use sandtable_render::Report;
use tokio::runtime::Handle;
use tokio::sync::{OnceCell, OwnedSemaphorePermit, Semaphore};

use crate::app::App;
use crate::error::{Error, Result};
use crate::fair_queue::FairQueue;
use crate::games::{LoadedGame, Snapshot};
use crate::workers::{lock, with_work_timeout};

/// For reports that are still being sent. Past it, the next waits.
const MAX_BYTES_HELD: usize = 64 * 1024 * 1024;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Format {
    Html,
    Markdown,
}

/// A report's text, with its share of [`MAX_BYTES_HELD`].
type Written = OnceCell<(String, OwnedSemaphorePermit)>;

pub(crate) struct Reports {
    writers: FairQueue,
    bytes: Arc<Semaphore>,
    in_use: Mutex<HashMap<(GameId, Format), Weak<Written>>>,
}

/// Keeps a report in memory until its reply has been sent.
struct Reader(Arc<Written>);

impl AsRef<[u8]> for Reader {
    fn as_ref(&self) -> &[u8] {
        self.0.get().map_or(&[], |(text, _)| text.as_bytes())
    }
}

impl Reports {
    pub(crate) fn new() -> Self {
        let (writers, bytes) = (FairQueue::new(2), Arc::new(Semaphore::new(MAX_BYTES_HELD)));
        Self { writers, bytes, in_use: Mutex::default() }
    }

    pub(crate) async fn read(
        &self,
        app: &App,
        loaded: Arc<LoadedGame>,
        latest: Arc<Snapshot>,
        format: Format,
    ) -> Result<Bytes> {
        latest.ensure_over()?;
        let (game, app, bytes) = (loaded.row.id, App::clone(app), Arc::clone(&self.bytes));
        // The reading and the wait for room are part of the job, since they hold most of its memory.
        let job = async move {
            let text = write(&app, &loaded, &latest, format).await?;
            let share = bytes.acquire_many_owned(text.len().min(MAX_BYTES_HELD) as u32);
            Ok((text, with_work_timeout(share.map_err(Error::internal)).await?))
        };
        let written = self.shared(game, format);
        written.get_or_try_init(|| self.writers.run(game, || Handle::current().block_on(job))).await?;
        Ok(Bytes::from_owner(Reader(written)))
    }

    fn shared(&self, game: GameId, format: Format) -> Arc<Written> {
        let mut in_use = lock(&self.in_use);
        in_use.retain(|_, written| written.strong_count() > 0);
        let written = in_use.get(&(game, format)).and_then(Weak::upgrade).unwrap_or_default();
        in_use.insert((game, format), Arc::downgrade(&written));
        written
    }
}

/// It is slow between its reads, so it must have a thread to itself.
async fn write(app: &App, loaded: &LoadedGame, latest: &Snapshot, format: Format) -> Result<String> {
    let (id, record) = (loaded.row.id, app.games.abridged_record(loaded, latest, Report::needs).await?);
    let mut views = Vec::new();
    for seq in Report::moments(&record) {
        views.push(app.games.at(loaded, seq).await?.game.view(id, &You::Umpire));
    }
    let game_url = format!("{}/v1/games/{id}", app.links.base());
    let report = Report { scenario: &loaded.scenario, record: &record, views: &views, game_url: &game_url };
    Ok(if format == Format::Html { report.html() } else { report.markdown() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn readers_of_one_report_share_a_copy_which_goes_with_the_last_of_them() {
        let (reports, game) = (Reports::new(), GameId::default());
        let [first, second] = [(); 2].map(|()| reports.shared(game, Format::Html));
        assert!(Arc::ptr_eq(&first, &second) && !Arc::ptr_eq(&first, &reports.shared(game, Format::Markdown)));

        first.set(("A report".into(), Arc::clone(&reports.bytes).try_acquire_many_owned(8).unwrap())).unwrap();
        let reply = Bytes::from_owner(Reader(second));
        drop(first);
        assert_eq!((&reply[..], reports.bytes.available_permits()), (&b"A report"[..], MAX_BYTES_HELD - 8));
        drop(reply);
        assert_eq!(reports.bytes.available_permits(), MAX_BYTES_HELD);
        assert!(reports.shared(game, Format::Html).get().is_none());
    }
}
