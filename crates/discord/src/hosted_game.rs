//! One game that the bot hosts: where it has got to, who holds its seats, and their tokens.

use std::collections::BTreeMap;

use sandtable_client::Game;
use sandtable_client::api::{Assignment, CreatedGame, GameId, Join, Metadata, NewGame, SeatId, Seq, Stage};
use tokio::sync::{Mutex, OnceCell, watch};

use crate::bot::App;
use crate::error::{Result, declined};
use crate::metadata::{self, ChannelProgress, GameSetup, Holder};

pub(crate) struct HostedGame {
    /// With the API key, which sees only what is public.
    pub(crate) game: Game,
    pub(crate) setup: GameSetup,
    first_metadata: Metadata,
    state: watch::Sender<GameState>,
    /// Metadata is replaced whole, so changes take turns. This is also what settles a race for a seat.
    writing: Mutex<()>,
    created: OnceCell<CreatedGame>,
    tokens: Mutex<BTreeMap<SeatId, String>>,
}

#[derive(Clone)]
pub(crate) struct GameState {
    pub(crate) seq: Seq,
    pub(crate) stage: Stage,
    pub(crate) progress: ChannelProgress,
}

impl HostedGame {
    /// Nothing, if the game is not the bot's or the bot is done with it.
    pub(crate) fn open(game: Game, metadata: &Metadata, seq: Seq, stage: Stage) -> Option<Self> {
        let (setup, progress, first_metadata) = metadata::read(metadata).filter(|(_, progress, _)| !progress.ended)?;
        let state = watch::Sender::new(GameState { seq, stage, progress });
        let (writing, created, tokens) = Default::default();
        Some(Self { game, setup, first_metadata, state, writing, created, tokens })
    }

    pub(crate) fn id(&self) -> GameId {
        self.game.id()
    }

    pub(crate) fn state(&self) -> GameState {
        self.state.borrow().clone()
    }

    pub(crate) fn changes(&self) -> watch::Receiver<GameState> {
        self.state.subscribe()
    }

    /// The feed may bring a step that the list of games has already shown.
    pub(crate) fn advance(&self, seq: Seq, stage: Stage) {
        self.state.send_modify(|state| {
            if seq > state.seq {
                (state.seq, state.stage) = (seq, stage);
            }
        });
    }

    /// For a game that has been deleted, and so has no metadata to change.
    pub(crate) fn forget(&self) {
        self.state.send_modify(|state| state.progress.ended = true);
    }

    /// Changes the progress in the game's metadata, unless `change` fails.
    pub(crate) async fn try_save_progress<T>(
        &self,
        change: impl FnOnce(&mut ChannelProgress) -> Result<T>,
    ) -> Result<T> {
        let _turn = self.writing.lock().await;
        let mut progress = self.state().progress;
        let outcome = change(&mut progress)?;
        self.game.set_metadata(&progress.added_to(&self.first_metadata)).await?;
        self.state.send_modify(|state| state.progress = progress);
        Ok(outcome)
    }

    pub(crate) async fn save_progress(&self, change: impl FnOnce(&mut ChannelProgress)) -> Result<()> {
        self.try_save_progress(|progress| {
            change(progress);
            Ok(())
        })
        .await
    }

    /// Repeats the request that created the game, for the invites in its reply.
    pub(crate) async fn created(&self, app: &App) -> Result<&CreatedGame> {
        let repeat = || async {
            let request = NewGame { metadata: Some(self.first_metadata.clone()), ..self.setup.request.clone() };
            app.sandtable.create_keyed(&request, &self.setup.key).await
        };
        Ok(self.created.get_or_try_init(repeat).await?)
    }

    /// Has the seat's holder take it on the server, if they have not. Gives the game as a person in it sees it.
    pub(crate) async fn seat(&self, app: &App, seat: &SeatId) -> Result<Game> {
        let mut tokens = self.tokens.lock().await;
        if let Some(token) = tokens.get(seat) {
            return Ok(self.game.with_token(token));
        }
        match self.state().progress.holders.remove(seat) {
            Some(Holder::Person { user, name }) => {
                let seats = &self.created(app).await?.seats;
                let invite = seats.iter().find(|each| each.id == *seat).and_then(|seat| seat.invite.clone());
                let join = Join { invite: invite.unwrap_or_default(), name, seat: None };
                let joined = self.game.join_keyed(&join, &format!("discord-user-{user}")).await?;
                Ok(self.game.with_token(tokens.entry(seat.clone()).or_insert(joined.token)))
            }
            Some(Holder::Computer(level)) => {
                if self.game.view().await?.seats.get(seat).is_some_and(|seat| !seat.joined) {
                    self.game.assign(seat, &Assignment::Computer(level)).await?;
                }
                Ok(self.game.clone())
            }
            None => declined("Nobody has taken that seat."),
        }
    }
}
