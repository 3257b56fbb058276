//! Addresses to which a game's steps are sent. An address may itself be a secret, so the types that hold one have no `Debug`.

use std::collections::BTreeMap;

use sandtable_api_macros::open;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{GameStep, SeatId, Seq, Time, WebhookId, Word};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewWebhook {
    #[schema(max_length = 2000, example = "https://bot.example.org/sandtable")]
    pub url: String,
    #[serde(default)]
    pub format: WebhookFormat,
    #[serde(default)]
    pub audience: WebhookAudience,
    /// For `discord`, the id of the Discord user to mention for each seat. A seat with none is only named.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub mentions: BTreeMap<SeatId, String>,
}

#[open]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WebhookFormat {
    /// Every step, as a `WebhookPayload` signed to the Standard Webhooks specification.
    #[default]
    Standard,
    /// For a channel's webhook: a digest and a map each turn, and a call to whoever is awaited.
    Discord,
}

#[open]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WebhookAudience {
    /// What a spectator is told.
    #[default]
    Public,
    /// What the seat that registers it is told, secrets included.
    Seat,
}

#[open]
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct CreatedWebhook {
    pub id: WebhookId,
    /// Verifies its deliveries. It begins with `whsec_`.
    pub secret: String,
}

#[open]
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct WebhookList {
    pub webhooks: Vec<Webhook>,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Webhook {
    pub id: WebhookId,
    /// For `discord` its last part, which is the channel's token, is left out.
    pub url: String,
    pub format: WebhookFormat,
    pub audience: WebhookAudience,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub mentions: BTreeMap<SeatId, String>,
    pub status: WebhookStatus,
    /// The last step that it is done with.
    pub delivered: Seq,
    /// Present while it is `retrying`.
    pub retry_at: Option<Time>,
    /// It stays after a later success.
    pub last_error: Option<WebhookError>,
}

#[open]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WebhookStatus {
    Active,
    /// The last delivery failed, and later steps are waiting behind it.
    Retrying,
    /// The receiver is gone, or has failed for three days. Delete the webhook, and register another.
    Disabled,
    /// The server has been restored from a backup. Steps wait until its operator resumes the webhooks.
    Paused,
}

#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct WebhookError {
    pub at: Time,
    pub text: String,
}

/// The body of a `standard` delivery.
#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct WebhookPayload {
    /// Always `game.step`. Ignore a type that you do not know.
    #[serde(rename = "type")]
    pub kind: Word,
    /// When the step was taken.
    pub timestamp: Time,
    pub data: GameStep,
}
