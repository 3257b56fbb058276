//! A game's past: pages of events, and the record. It is read a little at a time, since a game may be very long.

use std::ops::RangeInclusive;
use std::sync::Arc;

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use sandtable_api::{Event, GameId, Record, RecordedStep, Seq, StepPage, You};
use sandtable_rules::Audience;
use tokio::sync::Semaphore;

use super::{Games, LoadedGame, Snapshot, packing};
use crate::error::{Code, Error, Result};
use crate::store::StepRow;
use crate::workers::off_thread;

/// Compressed, for a page of events. A whole game of a built-in scenario is less.
const MAX_PAGE_BYTES: u32 = 256 * 1024;
/// For each part of a longer reading.
const MAX_BATCH_BYTES: u32 = 16 * 1024;
const MAX_BATCH_STEPS: u32 = 100;

/// Without this limit, many readers would take a thread each, and every database connection.
static BATCHES_AT_ONCE: Semaphore = Semaphore::const_new(4);

impl Games {
    /// Up to `limit` steps from `after` towards `latest`, as the viewer may know them at `latest`.
    pub(crate) async fn page(
        &self,
        loaded: &LoadedGame,
        latest: &Snapshot,
        you: &You,
        after: Seq,
        limit: u32,
    ) -> Result<StepPage> {
        let last = latest.game.seq().min(Seq(after.0.saturating_add(limit)));
        let rows = self.store.steps(loaded.row.id, after.next()..=last, MAX_PAGE_BYTES).await?;
        if rows.is_empty() && after < last {
            return Err(Error::unknown_game());
        }
        let more = rows.last().is_some_and(|row| row.seq < latest.game.seq());
        let (you, audience) = (you.clone(), latest.game.audience(you));
        let steps =
            off_thread(move || rows.iter().map(|row| packing::unpack_events(row, &you, &audience)).collect()).await?;
        Ok(StepPage { steps, more })
    }

    /// What a spectator was told of some steps, less chat, and with none of the secrets that the end of the game shows.
    pub(crate) async fn public_events(&self, loaded: &LoadedGame, steps: RangeInclusive<Seq>) -> Result<Vec<Event>> {
        let told = |rows: &[StepRow]| {
            let steps = rows.iter().map(|row| packing::unpack_events(row, &You::Spectator, &Audience::Public));
            let events = steps.collect::<Result<Vec<_>>>()?.into_iter().flat_map(|step| step.events);
            Ok(events.filter(|event| event.kind != "chat").collect::<Vec<_>>())
        };
        self.in_batches(loaded.row.id, steps, told).try_concat().await
    }

    /// A finished game's record, with only the steps that are `wanted`.
    pub(crate) async fn abridged_record(
        &self,
        loaded: &LoadedGame,
        latest: &Snapshot,
        wanted: fn(&RecordedStep) -> bool,
    ) -> Result<Record> {
        let chosen = move |rows: &[StepRow]| Ok(recorded(rows)?.into_iter().filter(wanted).collect::<Vec<_>>());
        let steps = self.in_batches(loaded.row.id, Seq::FIRST..=latest.game.seq(), chosen).try_concat().await?;
        record_of(latest, steps)
    }

    /// A finished game's whole record, as JSON in parts.
    pub(crate) fn record(
        &self,
        loaded: &LoadedGame,
        latest: Arc<Snapshot>,
    ) -> Result<impl Stream<Item = Result<String>> + use<>> {
        let outline = serde_json::to_string(&record_of(&latest, Vec::new())?).map_err(Error::internal)?;
        // Within a string the quotes would be escaped, so this can only be the field.
        let (start, end) =
            outline.split_once(r#""steps":[]"#).ok_or_else(|| Error::internal("a record has no steps"))?;
        let (start, end) = (format!(r#"{start}"steps":["#), format!("]{end}"));
        let steps = self.in_batches(loaded.row.id, Seq::FIRST..=latest.game.seq(), move |rows| {
            let mut json = String::new();
            for step in record_of(&latest, recorded(rows)?)?.steps {
                json += if step.seq == Seq::FIRST { "" } else { "," };
                json += &serde_json::to_string(&step).map_err(Error::internal)?;
            }
            Ok(json)
        });
        Ok(stream::iter([Ok(start)]).chain(steps).chain(stream::iter([Ok(end)])))
    }

    /// Reads the next batch only when the last has been taken. `unpack` runs off the async threads.
    fn in_batches<T, F>(
        &self,
        game: GameId,
        steps: RangeInclusive<Seq>,
        unpack: F,
    ) -> impl Stream<Item = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: Fn(&[StepRow]) -> Result<T> + Clone + Send + 'static,
    {
        let (store, (first, last)) = (self.store.clone(), steps.into_inner());
        stream::try_unfold(first, move |next| {
            let (store, unpack) = (store.clone(), unpack.clone());
            async move {
                if next > last {
                    return Ok(None);
                }
                let _place = BATCHES_AT_ONCE.acquire().await.map_err(Error::internal)?;
                let rows =
                    store.steps(game, next..=last.min(Seq(next.0 + MAX_BATCH_STEPS - 1)), MAX_BATCH_BYTES).await?;
                let reached = rows.last().ok_or_else(Error::unknown_game)?.seq;
                Ok(Some((off_thread(move || unpack(&rows)).await?, reached.next())))
            }
        })
    }
}

impl Snapshot {
    pub(crate) fn ensure_over(&self) -> Result<()> {
        let detail = "This shows every secret, so it is kept until the game is over. Read `events` for now.";
        self.game.result().map(drop).ok_or_else(|| Error::new(Code::GameNotOver, detail))
    }
}

fn recorded(rows: &[StepRow]) -> Result<Vec<RecordedStep>> {
    rows.iter().map(packing::unpack_recorded).collect()
}

fn record_of(latest: &Snapshot, steps: Vec<RecordedStep>) -> Result<Record> {
    latest.ensure_over()?;
    latest.game.record(steps).ok_or_else(|| Error::internal("a finished game has no record"))
}
