//! Extractors: who is calling a convention, and the parts of its paths.

use std::sync::Arc;

use axum::extract::{FromRequestParts, MatchedPath};
use axum::http::Method;
use axum::http::request::Parts;
use sandtable_api::{ConventionId, PlayerId};
use serde::Serialize;

use crate::access::{Attendee, Caller};
use crate::app::App;
use crate::conventions::{ChangeContext, LoadedConvention};
use crate::error::{Error, Result};
use crate::games::Authorization;
use crate::http::parameters::{Key, path_parameter};
use crate::retry::RetryKey;
use crate::secrets::SecretDeriver;

/// Anyone, with the convention in the path.
pub(super) struct Visitor {
    pub(super) loaded: Arc<LoadedConvention>,
    pub(super) attendee: Attendee,
    pub(super) caller: Caller,
    /// Like `table`, it is 0, which none has, unless the path gives a number.
    pub(super) round: u32,
    pub(super) table: u32,
}

impl FromRequestParts<App> for Visitor {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let caller = Caller::from_request_parts(parts, app).await?;
        let id = path_parameter(parts, "id").await.parse().map_err(|_| Error::unknown_convention())?;
        let loaded = app.conventions.load(ConventionId(id)).await?;
        let round = path_parameter(parts, "round").await.parse().unwrap_or(0);
        let table = path_parameter(parts, "table").await.parse().unwrap_or(0);
        Ok(Self { attendee: caller.attendee(&loaded.row)?, loaded, caller, round, table })
    }
}

/// The organiser of the convention in the path, with the rest of the path.
pub(super) struct Organiser {
    pub(super) loaded: Arc<LoadedConvention>,
    pub(super) invites: SecretDeriver,
    /// Empty where the path has none.
    pub(super) player: PlayerId,
    pub(super) round: u32,
    pub(super) table: u32,
    auth: Authorization,
    /// Only a `POST` has one. It comes with the route's pattern, which is stored in hashes and so must never change.
    key: Option<(RetryKey, MatchedPath)>,
}

impl FromRequestParts<App> for Organiser {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let Visitor { loaded, attendee, caller, round, table } = Visitor::from_request_parts(parts, app).await?;
        let (Attendee::Organiser(invites), Some(token)) = (attendee, caller.token_hash()) else {
            return Err(caller.lacks("the convention's organiser token, or the API key that created it"));
        };
        let key = if parts.method == Method::POST { Key::from_request_parts(parts, app).await?.0 } else { None };
        Ok(Self {
            loaded,
            invites,
            player: path_parameter(parts, "player").await.into(),
            round,
            table,
            auth: Authorization::Token(token),
            key: key.zip(parts.extensions.get().cloned()),
        })
    }
}

impl Organiser {
    /// `body` is what a repeat must send again.
    pub(super) fn context(&self, body: &impl Serialize) -> Result<ChangeContext> {
        let retry = self.key.as_ref().map(|(key, route)| {
            let (id, player) = (self.loaded.row.id.0.as_bytes(), self.player.as_str().as_bytes());
            key.for_request(&[id, route.as_str().as_bytes(), player, &self.round.to_be_bytes()], body)
        });
        let (loaded, invites) = (Arc::clone(&self.loaded), Some(self.invites.clone()));
        Ok(ChangeContext { loaded, auth: self.auth, invites, retry: retry.transpose()? })
    }
}
