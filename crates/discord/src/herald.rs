//! Keeps one game's channel up to date. It works from what is noted as told, so a restart loses nothing.
//!
//! It reads only with the API key, which is never shown a secret before the end.

use std::time::Duration;

use sandtable_client::api::{Event, SeatId, Status, Step};
use tokio::time::sleep;

use crate::bot::App;
use crate::error::{DiscordFault, Fault};
use crate::message::Message;
use crate::posts;
use crate::table::{State, Table};

const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_mins(5);
const UNKNOWN_CHANNEL: u64 = 10003;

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
            self.post(&posts::ending(self.table, &state, &self.app.public_url), "end").await?;
            self.table.note(|progress| progress.ended = true).await
        } else if stage.status == Status::Playing && progress.called < stage.asked_in {
            self.call(&state).await
        } else {
            Ok(())
        }
    }

    async fn invite(&self) -> Result<(), Fault> {
        let (scenario, created) = (self.table.game.scenario().await?, self.table.created(self.app).await?);
        self.post(&posts::invitation(self.table, &scenario.summary, &created.watch_url), "invitation").await?;
        self.table.note(|progress| progress.invited = true).await
    }

    async fn welcome(&self, state: &State, seat: &SeatId) -> Result<(), Fault> {
        // The bot may have stopped between noting the holder and seating them.
        match self.table.seat(self.app, seat).await {
            Err(Fault::Sandtable(error)) if !is_for_good(&error) => return Err(error.into()),
            Err(fault) => tracing::warn!(game = %self.table.id(), %seat, %fault, "a seat cannot be taken"),
            Ok(_) => self.post(&posts::welcome(self.table, state, seat), &format!("seat {seat}")).await?,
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
        self.post(&posts::digest(self.table, progress.turn, turn, events).map(map), &format!("digest {told}")).await?;
        self.table.note(|progress| (progress.told, progress.turn) = (told, turn)).await
    }

    async fn call(&self, state: &State) -> Result<(), Fault> {
        let view = self.table.game.view().await?;
        // If the feed is behind, it is about to bring news that may make this call needless.
        if view.seq > state.seq {
            return Ok(());
        }
        let Some(call) = posts::call(self.table, state, &view.phase) else { return Ok(()) };
        self.post(&call, &format!("call {}", state.stage.asked_in)).await?;
        self.table.note(|progress| progress.called = state.stage.asked_in).await
    }

    async fn post(&self, message: &Message, name: &str) -> Result<(), Fault> {
        let (game, channel) = (self.table.id(), self.table.setup.channel);
        let nonce = format!("{game} {name}");
        let mut posted = self.app.discord.post(channel, message, &nonce).await;
        // A server may block a word in the game's name, and play cannot go on without the buttons.
        if let (Err(DiscordFault::Refused { status: 400, .. }), Some(bare)) = (&posted, message.only_buttons()) {
            posted = self.app.discord.post(channel, &bare, &nonce).await;
        }
        match posted {
            Err(DiscordFault::Refused { status: 404, code: Some(UNKNOWN_CHANNEL), .. }) => {
                tracing::warn!(%game, %channel, "the channel is gone, so nothing more will be posted");
                self.table.note(|progress| progress.channel_gone = true).await
            }
            // It would be refused for ever, and hold up all that follows.
            Err(fault @ DiscordFault::Refused { status: 400 | 413, .. }) => {
                tracing::error!(%game, %channel, %fault, "a post is skipped");
                Ok(())
            }
            posted => Ok(posted?),
        }
    }
}

fn is_for_good(error: &sandtable_client::Error) -> bool {
    !error.is_transient() && error.problem().is_some_and(|problem| problem.status < 500)
}
