//! The `discord` format: what a channel is owed next. All of it comes from what a spectator may know.

use std::sync::Arc;

use sandtable_api::{Input, SeatId, Seq, Stage, Status, You};
use serde::{Deserialize, Serialize};

use super::delivering::Attempt;
use super::message::{Message, Writer};
use super::posting::{Posted, post};
use crate::app::App;
use crate::error::{Error, Result};
use crate::games::{Slot, Snapshot};
use crate::painting;
use crate::store::{Claim, Cursor};
use crate::workers::off_thread;

/// What the channel has been told. It is stored, so a new field needs a default.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Told {
    /// The step of the last digest, and the turn that it left the game in.
    digest: Seq,
    turn: u32,
    /// The last decisions that players were called to and reminded of, by the steps that put them.
    call: Seq,
    reminder: Seq,
    /// Those who were called, and have not answered since. One who is asked again is called again.
    called: Vec<SeatId>,
}

/// A step that comes with a map.
struct Scene {
    step: Arc<Snapshot>,
    stage: Stage,
}

pub(super) async fn post_next(app: &App, claim: &Claim) -> Result<Attempt> {
    let Claim { hook, cursor, latest, .. } = claim;
    let slot = app.games.slot(hook.game).await?;
    let Scene { step: head, stage } = scene(app, &slot, *latest).await?;
    let (game, viewed) = (hook.game, Arc::clone(&head));
    let view = off_thread(move || Ok(viewed.game.view(game, &You::Spectator))).await?;
    let writer = Writer::new(view, &slot, &app.links, &hook.settings.mentions);

    let memory = cursor.memory.as_deref().map(serde_json::from_str).transpose().map_err(Error::internal)?;
    let (is_new, mut told): (_, Told) = (memory.is_none(), memory.unwrap_or_default());
    let is_deciding = |seat: &SeatId| stage.waiting_for.contains(seat) && head.game.computer(seat).is_none();
    told.called.retain(|seat| told.call == stage.asked_in && is_deciding(seat));
    if let Input::Undo { seat } = &head.input {
        told.called.push(seat.clone());
    }
    // A live period is over before a ping could bring anyone.
    let awaited = if head.game.period_closes_at().is_some() { Vec::new() } else { writer.awaited_people() };
    let uncalled: Vec<SeatId> = awaited.iter().filter(|seat| !told.called.contains(seat)).cloned().collect();
    let reminder_at = head.game.reminder_at().filter(|_| !awaited.is_empty() && told.reminder < stage.asked_in);
    let is_time_short = reminder_at.is_some_and(|due| due <= app.store.now());
    // A deadline that is about to move must not use up the reminder.
    if is_time_short && app.games.excuse_outages(&slot).await?.game.seq() > *latest {
        return Ok(Attempt::Idle { cursor: None, wake_at: reminder_at });
    }
    let everyone_called = |told: Told| Told {
        call: stage.asked_in,
        called: awaited.clone(),
        reminder: if is_time_short { stage.asked_in } else { told.reminder },
        ..told
    };

    let due = match is_new {
        true => Some(scene(app, &slot, cursor.delivered).await?),
        false => end_of_turn(app, &slot, told.turn, cursor.delivered, *latest).await?,
    };
    if let Some(Scene { step, stage: then }) = due {
        // A channel that has fallen behind calls nobody to a decision that has been made.
        let (seq, whom) = (step.game.seq(), if then.asked_in == stage.asked_in { &uncalled[..] } else { &[] });
        let message = match is_new {
            true => writer.greeting(whom),
            false => {
                writer.digest(told.turn, &then, &app.games.public_events(&slot, told.digest.next()..=seq).await?, whom)
            }
        };
        let told = Told { digest: seq, turn: then.turn, ..if whom.is_empty() { told } else { everyone_called(told) } };
        let draw = move || painting::png(&painting::svg(&slot, &step, &You::Spectator));
        return send(
            app,
            claim,
            &message,
            Some(app.painters.run(painting::Painting::Png(game), draw).await?),
            remember(seq, &told)?,
        )
        .await;
    }
    let message = match () {
        () if is_time_short => writer.reminder(&awaited),
        () if !uncalled.is_empty() => writer.call(&uncalled),
        () => return Ok(Attempt::Idle { cursor: Some(remember(*latest, &told)?), wake_at: reminder_at }),
    };
    send(app, claim, &message, None, remember(*latest, &everyone_called(told))?).await
}

async fn scene(app: &App, slot: &Slot, seq: Seq) -> Result<Scene> {
    let step = app.games.at(slot, seq).await?;
    off_thread(move || Ok(Scene { stage: step.game.stage(), step })).await
}

/// The first step after `after` that ends the turn or the game.
async fn end_of_turn(app: &App, slot: &Slot, turn: u32, after: Seq, last: Seq) -> Result<Option<Scene>> {
    for seq in after.next().0..=last.0 {
        let scene = scene(app, slot, Seq(seq)).await?;
        if scene.stage.turn != turn || scene.stage.status == Status::Finished {
            return Ok(Some(scene));
        }
    }
    Ok(None)
}

fn remember(delivered: Seq, told: &Told) -> Result<Cursor> {
    Ok(Cursor { delivered, memory: Some(serde_json::to_string(told).map_err(Error::internal)?) })
}

async fn send(app: &App, claim: &Claim, message: &Message, map: Option<Vec<u8>>, then: Cursor) -> Result<Attempt> {
    Ok(match post(&app.courier, &claim.hook.settings.url, message, map).await? {
        Posted::Whole => Attempt::Delivered(then),
        Posted::Reduced(failure) => Attempt::Dropped(then, failure),
        Posted::Failed(failure) => Attempt::Failed(failure),
    })
}
