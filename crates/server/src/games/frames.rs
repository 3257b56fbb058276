//! The frames of a game's steps. Each is built once for a viewer, and kept until that viewer's last socket has sent it.

use std::sync::{Arc, OnceLock};

use sandtable_api::{Event, GameId, Input, SeatId, Seq, Time, You};
use serde::Serialize;
use tracing::Instrument;

use super::{Games, LoadedGame, Snapshot};
use crate::error::{Error, Result};
use crate::patch;
use crate::workers::with_work_timeout;

/// A viewer's position in a game. Cursors form a linked list, and a socket holds only the one that it has reached.
pub(crate) struct FrameCursor {
    pub(crate) you: You,
    pub(crate) seq: Seq,
    next: OnceLock<StepFrame>,
}

/// One step's frame for one viewer, and the cursor after it.
pub(crate) struct StepFrame {
    pub(crate) frame: Box<str>,
    /// The seat whose token the step may have voided.
    pub(crate) unseats: Option<SeatId>,
    pub(crate) then: Arc<FrameCursor>,
}

/// The frames of a step, held back until it is known to be committed.
pub(super) struct PendingFrames(Vec<(Arc<FrameCursor>, StepFrame)>);

impl FrameCursor {
    pub(super) fn new(you: You, seq: Seq) -> Self {
        Self { you, seq, next: OnceLock::new() }
    }
}

impl Drop for FrameCursor {
    /// Drops the list in a loop, since recursion would overflow the stack on a long one.
    fn drop(&mut self) {
        let mut next = self.next.take();
        while let Some(mut last_held) = next.and_then(|frame| Arc::into_inner(frame.then)) {
            next = last_held.next.take();
        }
    }
}

impl PendingFrames {
    /// Builds a frame for each viewer who awaits this step. It runs the rules, so call it off the async threads.
    pub(super) fn new(loaded: &LoadedGame, before: &Snapshot, after: &Snapshot) -> Result<Self> {
        let unseats = match &after.input {
            Input::Reissue { seat } | Input::Relink { seat } => Some(seat),
            _ => None,
        };
        let waiting = loaded.cursors_at(before.game.seq()).into_iter().filter(|cursor| cursor.next.get().is_none());
        let frames = waiting.map(|cursor| {
            let frame = step_frame(loaded.row.id, before, after, &cursor.you).map_err(Error::internal)?.into();
            let then = loaded.cursor(&cursor.you, after.game.seq());
            Ok((cursor, StepFrame { frame, unseats: unseats.cloned(), then }))
        });
        frames.collect::<Result<_>>().map(Self)
    }

    pub(super) fn release(self) {
        for (cursor, frame) in self.0 {
            cursor.next.get_or_init(|| frame);
        }
    }
}

impl Games {
    /// The frame after a cursor. The caller must know that its step has been committed.
    pub(crate) async fn next_frame<'a>(
        self: &Arc<Self>,
        loaded: &Arc<LoadedGame>,
        cursor: &'a FrameCursor,
    ) -> Result<&'a StepFrame> {
        if cursor.next.get().is_none() {
            // On the main runtime, so that a low-priority spectator thread never holds a database connection.
            let building_frames =
                Arc::clone(self).build_frames_late(Arc::clone(loaded), cursor.you.clone(), cursor.seq);
            self.runtime
                .spawn(with_work_timeout(building_frames).in_current_span())
                .await
                .map_err(Error::internal)??;
        }
        cursor.next.get().ok_or_else(|| Error::internal("a frame cursor was skipped"))
    }

    /// For a step that another node took, or a viewer who arrived while it was being taken.
    async fn build_frames_late(self: Arc<Self>, loaded: Arc<LoadedGame>, you: You, seq: Seq) -> Result<()> {
        let _guard = loaded.building_frames.lock().await;
        if loaded.cursor(&you, seq).next.get().is_none() {
            let (before, after) = (self.at(&loaded, seq).await?, self.at(&loaded, seq.next()).await?);
            let loaded = Arc::clone(&loaded);
            loaded.pool.run(move || PendingFrames::new(&loaded, &before, &after)).await?.release();
        }
        Ok(())
    }
}

/// A `ServerFrame::Step`, written with no copy of its events and no tree for its patch.
fn step_frame(id: GameId, before: &Snapshot, after: &Snapshot, you: &You) -> serde_json::Result<String> {
    #[derive(Serialize)]
    #[serde(tag = "type", rename = "step")]
    struct Unpatched<'a> {
        seq: Seq,
        at: Time,
        events: Vec<&'a Event>,
    }

    let audience = after.game.audience(you);
    let events = after.reports.heard(you, &audience).collect();
    let mut frame = serde_json::to_string(&Unpatched { seq: after.game.seq(), at: after.at, events })?;
    frame.pop();
    frame.push_str(r#","patch":"#);
    let (old, new) = after.game.views_since(&before.game, id, you);
    patch::write(&serde_json::to_string(&old)?, &serde_json::to_string(&new)?, &mut frame);
    frame.push('}');
    Ok(frame)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_chain_is_dropped_to_its_end() {
        let last = Arc::new(FrameCursor::new(You::Spectator, Seq(0)));
        let link = |then, _| {
            let next = StepFrame { frame: "".into(), unseats: None, then }.into();
            Arc::new(FrameCursor { you: You::Spectator, seq: Seq(0), next })
        };
        drop((0..200_000).fold(Arc::clone(&last), link));
        assert_eq!(Arc::strong_count(&last), 1);
    }
}
