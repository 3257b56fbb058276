//! Keeps one game's channel up to date. It works from what is noted as told, so a restart loses nothing.
//!
//! It reads only with the API key, which is never shown a secret before the end.

use std::time::Duration;

use sandtable_chat::{Refusal, Scope};
use sandtable_client::api::{Event, SeatId, Status, Step};
use tokio::time::sleep;

use crate::bot::App;
use crate::error::{DiscordFault, Fault};
use crate::invitations::Invitation;
use crate::message::Message;
use crate::posts;
use crate::table::{State, Table};

const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_mins(5);
const WAITING: &str = "A game is waiting.";

struct Herald<'a> {
    app: &'a App,
    table: &'a Table,
}

/// Returns when the game's end has been told, or the game is deleted.
pub(crate) async fn attend(app: &App, table: &Table) {
    let (herald, mut changes, mut pause) = (Herald { app, table }, table.changes(), FIRST_PAUSE);
    loop {
        let state = changes.borrow_and_update().clone();
        if state.progress.ended {
            return;
        }
        match herald.tell_next(state).await {
            // Noting what was told is itself a change.
            Ok(()) => {
                pause = FIRST_PAUSE;
                if changes.changed().await.is_err() {
                    return;
                }
            }
            Err(Fault::Sandtable(error)) if error.code() == Some("unknown_game") => return,
            Err(fault) => {
                let channel = table.setup.channel;
                tracing::warn!(game = %table.id(), %channel, %fault, "cannot post, and will try again");
                sleep(pause).await;
                pause = LONGEST_PAUSE.min(pause * 2);
            }
        }
    }
}

impl Herald<'_> {
    async fn tell_next(&self, state: State) -> Result<(), Fault> {
        let State { seq, stage, progress } = &state;
        let is_over = stage.status == Status::Finished;
        let all_are_seated = progress.holders.len() == self.table.setup.seats.len();
        if progress.channel_gone {
            if is_over { self.table.note(|progress| progress.ended = true).await } else { Ok(()) }
        } else if !progress.invited {
            self.invite().await
        } else if let Some(seat) = progress.holders.keys().find(|seat| !progress.welcomed.contains(seat)) {
            self.welcome(&state, seat).await
        } else if !all_are_seated && !is_over {
            // Or the first turn would push the seats' buttons out of sight.
            Ok(())
        } else if stage.turn > progress.turn || (is_over && progress.told < *seq) {
            self.digest(&state).await
        } else if is_over {
            self.post(&posts::ending(self.table, &state, &self.app.public_url), "end", "A game is over.").await?;
            self.table.note(|progress| progress.ended = true).await
        } else if stage.status == Status::Playing && progress.called < stage.asked_in {
            self.call(&state).await
        } else {
            Ok(())
        }
    }

    async fn invite(&self) -> Result<(), Fault> {
        let (scenario, created) = (self.table.game.scenario().await?, self.table.created(self.app).await?);
        let invitation = posts::invitation(self.table, &scenario.summary, &created.watch_url);
        let report = |outcome| self.app.invitations.report(&self.table.setup.key, outcome);
        let Err(fault) = self.send(&invitation, "invitation", WAITING).await else {
            report(Invitation::Posted).await;
            return self.table.note(|progress| progress.invited = true).await;
        };
        // If anyone has a side, an earlier attempt did arrive.
        let Some(refusal) = fault.refusal().filter(|_| self.table.state().progress.holders.is_empty()) else {
            report(Invitation::Delayed).await;
            return Err(fault.into());
        };
        tracing::warn!(game = %self.table.id(), %fault, "the invitation is refused, so the game is deleted");
        self.table.game.delete().await?;
        report(Invitation::Refused(refusal)).await;
        self.table.forget();
        Ok(())
    }

    async fn welcome(&self, state: &State, seat: &SeatId) -> Result<(), Fault> {
        // The bot may have stopped between noting the holder and seating them.
        match self.table.seat(self.app, seat).await {
            Err(Fault::Sandtable(error)) if !is_for_good(&error) => return Err(error.into()),
            Err(fault) => tracing::warn!(game = %self.table.id(), %seat, %fault, "a seat cannot be taken"),
            Ok(_) => {
                self.post(&posts::welcome(self.table, state, seat), &format!("seat {seat}"), "A side is taken.").await?
            }
        }
        self.table.note(|progress| progress.welcomed.push(seat.clone())).await
    }

    /// Tells the steps up to the next that begins a turn, or ends the game.
    async fn digest(&self, State { seq, stage, progress }: &State) -> Result<(), Fault> {
        let mut steps = self.table.game.events(progress.told).await?;
        let turn_begun =
            |step: &Step| step.events.iter().filter(|event| event.kind == "turn").filter_map(|event| event.turn).max();
        let last = steps.iter().find(|step| step.seq == *seq || turn_begun(step).is_some());
        let (told, turn) = last.map_or((*seq, stage.turn), |step| (step.seq, turn_begun(step).unwrap_or(stage.turn)));
        steps.retain(|step| step.seq <= told);
        let events: Vec<Event> = steps.into_iter().flat_map(|step| step.events).collect();

        let drawn = {
            let _turn = self.app.maps.acquire().await;
            self.table.game.board_png(Some(told)).await
        };
        let map = match drawn {
            Err(error) if error.is_transient() => return Err(error.into()),
            drawn => drawn.inspect_err(|error| tracing::warn!(game = %self.table.id(), %error, "no map")).ok(),
        };
        let digest = posts::digest(self.table, progress.turn, turn, events).map(map);
        self.post(&digest, &format!("digest {told}"), "Discord refused the digest of a turn.").await?;
        self.table.note(|progress| (progress.told, progress.turn) = (told, turn)).await
    }

    async fn call(&self, state: &State) -> Result<(), Fault> {
        let view = self.table.game.view().await?;
        // If the feed is behind, it is about to bring news that may make this call needless.
        if view.seq > state.seq {
            return Ok(());
        }
        let Some(call) = posts::call(self.table, state, &view.phase) else { return Ok(()) };
        self.post(&call, &format!("call {}", state.stage.asked_in), WAITING).await?;
        self.table.note(|progress| progress.called = state.stage.asked_in).await
    }

    /// Fails only if nothing can be posted for now, so that one refused post never holds up the rest.
    async fn post(&self, message: &Message, name: &str, notice: &str) -> Result<(), Fault> {
        let (game, channel) = (self.table.id(), self.table.setup.channel);
        let Err(fault) = self.send(message, name, notice).await else { return Ok(()) };
        match fault.refusal().map(|refusal| refusal.scope) {
            Some(Scope::Gone) => {
                tracing::warn!(%game, %channel, "the channel is gone, so nothing more will be posted");
                self.table.note(|progress| progress.channel_gone = true).await
            }
            Some(Scope::Message) => {
                tracing::error!(%game, %channel, %fault, "a post is skipped");
                Ok(())
            }
            _ => Err(fault.into()),
        }
    }

    /// Sends ever plainer forms of a message until one is taken. The last says only `notice`.
    async fn send(&self, message: &Message, name: &str, notice: &str) -> Result<(), DiscordFault> {
        let (game, channel) = (self.table.id(), self.table.setup.channel);
        let nonce = format!("{game} {name}");
        let mut posted = self.app.discord.post(channel, message, &nonce).await;
        for plainer in message.plainer(notice) {
            match &posted {
                Err(fault) if fault.refusal().is_some_and(Refusal::may_be_of_the_message) => {
                    tracing::warn!(%game, %channel, %fault, "a post is refused, and is sent again in a plainer form");
                }
                _ => break,
            }
            posted = self.app.discord.post(channel, &plainer, &nonce).await;
        }
        posted
    }
}

fn is_for_good(error: &sandtable_client::Error) -> bool {
    !error.is_transient() && error.problem().is_some_and(|problem| problem.status < 500)
}
