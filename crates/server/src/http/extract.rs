//! Extractors: who is calling, and what they may do in the game in the path.

use std::sync::Arc;

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use sandtable_api::{Accepted, GameId, Input, SeatId, You};

use uuid::Uuid;

use super::origin::ensure_own_page_or_program;
use super::parameters::path_parameter;
use crate::access::Caller;
use crate::app::{App, Exposure};
use crate::error::{Code, Error, Result};
use crate::games::{Authorization, LoadedGame, Snapshot};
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
        let Viewer { loaded, caller, .. } = Viewer::from_request_parts(parts, app).await?;
        match caller.api_key() {
            Some(key) if loaded.row.owner == Some(key) => Ok(Self(loaded.row.id)),
            _ => Err(caller.lacks("the API key that created the game")),
        }
    }
}

/// Anyone, with the game in the path as it stands.
pub(super) struct Viewer {
    pub(super) loaded: Arc<LoadedGame>,
    pub(super) latest: Arc<Snapshot>,
    pub(super) you: You,
    pub(super) caller: Caller,
}

impl FromRequestParts<App> for Viewer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let (caller, loaded) = (Caller::from_request_parts(parts, app).await?, game_in_path(parts, app).await?);
        let latest = app.games.latest(&loaded).await?;
        Ok(Self { you: caller.role(&loaded.row, &latest.game)?, loaded, latest, caller })
    }
}

/// As [`Viewer`], for a route that reads the game later. That saves a read now, unless there is a token to check.
pub(super) struct LazyViewer {
    pub(super) loaded: Arc<LoadedGame>,
    pub(super) caller: Caller,
}

impl FromRequestParts<App> for LazyViewer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let (caller, loaded) = (Caller::from_request_parts(parts, app).await?, game_in_path(parts, app).await?);
        if caller.token().is_some() || loaded.cached_head().is_none() {
            caller.role(&loaded.row, &app.games.latest(&loaded).await?.game)?;
        }
        Ok(Self { loaded, caller })
    }
}

async fn game_in_path(parts: &mut Parts, app: &App) -> Result<Arc<LoadedGame>> {
    let id = GameId(path_parameter(parts, "id").await.parse().map_err(|_| Error::unknown_game())?);
    let loaded = app.games.load(id).await;
    // An unknown id is not logged, since it may be a misplaced secret such as an idempotency key.
    if !matches!(&loaded, Err(error) if error.code == Code::UnknownGame) {
        tracing::Span::current().record("game", tracing::field::display(id));
    }
    loaded
}

/// The holder of a seat in the game in the path.
pub(super) struct SeatHolder {
    pub(super) loaded: Arc<LoadedGame>,
    pub(super) latest: Arc<Snapshot>,
    pub(super) you: You,
    pub(super) seat: SeatId,
    pub(super) auth: Authorization,
}

impl FromRequestParts<App> for SeatHolder {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let Viewer { loaded, latest, you, caller } = Viewer::from_request_parts(parts, app).await?;
        let (seat, token) = caller.as_player(&you)?;
        Ok(Self { loaded, latest, you, seat, auth: Authorization::Token(token) })
    }
}

/// The host or the umpire of the game in the path.
pub(super) struct Host {
    pub(super) loaded: Arc<LoadedGame>,
    pub(super) you: You,
    pub(super) auth: Authorization,
}

impl Host {
    /// Takes a step, and replies with it.
    pub(super) async fn step(self, app: &App, input: Input, key: Option<RetryKey>) -> Result<Json<Accepted>> {
        Ok(Json(app.games.step(&self.loaded, self.auth, input, key.as_ref()).await?.reply_for(&self.you)))
    }
}

impl FromRequestParts<App> for Host {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let Viewer { loaded, you, caller, .. } = Viewer::from_request_parts(parts, app).await?;
        Ok(Self { loaded, auth: Authorization::Token(caller.as_host(&you)?), you })
    }
}
