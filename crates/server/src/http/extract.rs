//! Extractors: who is calling, and what they may do in the game in the path.

use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use sandtable_api::{Accepted, GameId, Input, SeatId, You};
use serde::Deserialize;
use uuid::Uuid;

use super::origin::ensure_own_page_or_program;
use crate::access::Caller;
use crate::app::{App, Exposure};
use crate::error::{Code, Error, Result};
use crate::games::{Slot, Snapshot, Warrant};
use crate::retry::RetryKey;

const AN_API_KEY: &str = "an API key, which `sandtable key create` makes";

impl FromRequestParts<App> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        parts.extensions.get().cloned().ok_or_else(|| Error::internal("a request went round the gate"))
    }
}

/// A caller who may create games, and their API key if they used one.
pub(super) struct Creator(pub(super) Option<Uuid>);

impl FromRequestParts<App> for Creator {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let caller = Caller::from_request_parts(parts, app).await?;
        match caller.api_key() {
            None if app.exposure == Exposure::Keyed => Err(caller.lacks(AN_API_KEY)),
            None => ensure_own_page_or_program(app, &parts.headers).map(|()| Self(None)),
            key => Ok(Self(key)),
        }
    }
}

/// The id of the caller's API key.
pub(super) struct KeyHolder(pub(super) Uuid);

impl FromRequestParts<App> for KeyHolder {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let caller = Caller::from_request_parts(parts, app).await?;
        caller.api_key().map(Self).ok_or_else(|| caller.lacks(AN_API_KEY))
    }
}

/// The game in the path, for the API key that created it.
pub(super) struct Owner(pub(super) GameId);

impl FromRequestParts<App> for Owner {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let Viewer { slot, caller, .. } = Viewer::from_request_parts(parts, app).await?;
        match caller.api_key() {
            Some(key) if slot.row.owner == Some(key) => Ok(Self(slot.row.id)),
            _ => Err(caller.lacks("the API key that created the game")),
        }
    }
}

/// Anyone, with the game in the path as it stands.
pub(super) struct Viewer {
    pub(super) slot: Arc<Slot>,
    pub(super) latest: Arc<Snapshot>,
    pub(super) you: You,
    pub(super) caller: Caller,
}

impl FromRequestParts<App> for Viewer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let (caller, slot) = (Caller::from_request_parts(parts, app).await?, slot_in_path(parts, app).await?);
        let latest = app.games.latest(&slot).await?;
        Ok(Self { you: caller.role(&slot.row, &latest.game)?, slot, latest, caller })
    }
}

/// As [`Viewer`], for a route that reads the game later. That saves a read now, unless there is a token to check.
pub(super) struct Newcomer {
    pub(super) slot: Arc<Slot>,
    pub(super) caller: Caller,
}

impl FromRequestParts<App> for Newcomer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let (caller, slot) = (Caller::from_request_parts(parts, app).await?, slot_in_path(parts, app).await?);
        if caller.token().is_some() || slot.recall_last().is_none() {
            caller.role(&slot.row, &app.games.latest(&slot).await?.game)?;
        }
        Ok(Self { slot, caller })
    }
}

async fn slot_in_path(parts: &mut Parts, app: &App) -> Result<Arc<Slot>> {
    let PathGame(id) = PathGame::from_request_parts(parts, app).await?;
    let slot = app.games.slot(id).await;
    // What is no game's id may be a secret in the wrong place, such as an idempotency key.
    if !matches!(&slot, Err(error) if error.code == Code::UnknownGame) {
        tracing::Span::current().record("game", tracing::field::display(id));
    }
    slot
}

/// The holder of a seat in the game in the path.
pub(super) struct Player {
    pub(super) slot: Arc<Slot>,
    pub(super) latest: Arc<Snapshot>,
    pub(super) you: You,
    pub(super) seat: SeatId,
    pub(super) warrant: Warrant,
}

impl FromRequestParts<App> for Player {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let Viewer { slot, latest, you, caller } = Viewer::from_request_parts(parts, app).await?;
        let (seat, token) = caller.as_player(&you)?;
        Ok(Self { slot, latest, you, seat, warrant: Warrant::Token(token) })
    }
}

/// The host or the umpire of the game in the path.
pub(super) struct Host {
    pub(super) slot: Arc<Slot>,
    pub(super) you: You,
    pub(super) warrant: Warrant,
}

impl Host {
    /// Takes a step, and replies with it.
    pub(super) async fn step(self, app: &App, input: Input, key: Option<RetryKey>) -> Result<Json<Accepted>> {
        Ok(Json(app.games.step(&self.slot, self.warrant, input, key.as_ref()).await?.told_to(&self.you)))
    }
}

impl FromRequestParts<App> for Host {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let Viewer { slot, you, caller, .. } = Viewer::from_request_parts(parts, app).await?;
        Ok(Self { slot, warrant: Warrant::Token(caller.as_host(&you)?), you })
    }
}

struct PathGame(GameId);

impl FromRequestParts<App> for PathGame {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        #[derive(Deserialize)]
        struct Params {
            id: GameId,
        }
        let Path(Params { id }) = Path::from_request_parts(parts, app).await.map_err(|_| Error::unknown_game())?;
        Ok(Self(id))
    }
}
