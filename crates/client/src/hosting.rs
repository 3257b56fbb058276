//! Managing one game: its seats, its clock, its webhooks and its metadata.

use reqwest::Method;
use sandtable_api::{
    Accepted, Advance, Assignment, Clock, Correction, CreatedWebhook, Extension, Invitation, Lobby, Metadata, NewName,
    NewWebhook, SeatId, Seq, Webhook, WebhookId, WebhookList,
};

use crate::{Game, Result};

/// For the host's or the umpire's token, or the API key that created the game.
impl Game {
    /// Stops the clock, and refuses orders.
    pub async fn pause(&self) -> Result<Accepted> {
        self.request(Method::POST, &["pause"]).json().await
    }

    /// Ends a pause.
    pub async fn resume(&self) -> Result<Accepted> {
        self.request(Method::POST, &["resume"]).json().await
    }

    /// Allows more time for the present decision.
    pub async fn extend(&self, seconds: u32) -> Result<Accepted> {
        self.request(Method::POST, &["extend"]).body(&Extension { seconds }).json().await
    }

    /// Takes the saved orders of those still deciding, and plays on. It is refused if a new decision has opened since
    /// the step `seen`.
    pub async fn advance(&self, seen: Option<Seq>) -> Result<Accepted> {
        self.request(Method::POST, &["advance"]).body(&Advance { seq: seen }).json().await
    }

    /// Sets the clock and starts it afresh, or takes it away. The server keeps no key for it.
    pub async fn set_clock(&self, clock: Option<&Clock>) -> Result<Accepted> {
        match clock {
            Some(clock) => self.request(Method::PUT, &["clock"]).body(clock).json().await,
            None => self.request(Method::DELETE, &["clock"]).json().await,
        }
    }

    /// Voids a seat's token or invite, and makes a new invite.
    pub async fn reissue(&self, seat: &SeatId) -> Result<Invitation> {
        self.request(Method::POST, &["seats", seat.as_str(), "reissue"]).json().await
    }

    /// Hands a seat to the computer or a team-mate, or back.
    pub async fn assign(&self, seat: &SeatId, to: &Assignment) -> Result<Accepted> {
        self.request(Method::POST, &["seats", seat.as_str(), "assign"]).body(to).json().await
    }

    /// Renames the game. The server keeps no key for it.
    pub async fn rename(&self, name: &str) -> Result<Accepted> {
        self.request(Method::PATCH, &[]).body(&NewName { name: name.into() }).json().await
    }

    /// Renames a seat's player. The server keeps no key for it.
    pub async fn rename_seat(&self, seat: &SeatId, name: &str) -> Result<Accepted> {
        self.request(Method::PATCH, &["seats", seat.as_str()]).body(&NewName { name: name.into() }).json().await
    }

    /// Makes a code with which people take the free seats, and voids any earlier one.
    pub async fn open_lobby(&self) -> Result<Lobby> {
        self.request(Method::POST, &["lobby"]).json().await
    }

    /// Voids the lobby's code. The server keeps no key for it.
    pub async fn close_lobby(&self) -> Result<Accepted> {
        self.request(Method::DELETE, &["lobby"]).json().await
    }

    /// Moves or removes a piece. Only the umpire may.
    pub async fn correct(&self, correction: &Correction) -> Result<Accepted> {
        self.request(Method::POST, &["corrections"]).body(correction).json().await
    }

    /// Deletes the game and its tokens. The server keeps no key for it.
    pub async fn delete(&self) -> Result<()> {
        self.request(Method::DELETE, &[]).bytes().await.map(drop)
    }
}

/// For the API key that created the game.
impl Game {
    /// The key's private notes on the game.
    pub async fn metadata(&self) -> Result<Metadata> {
        self.request(Method::GET, &["metadata"]).json().await
    }

    /// Replaces them whole.
    pub async fn set_metadata(&self, metadata: &Metadata) -> Result<Metadata> {
        self.request(Method::PUT, &["metadata"]).body(metadata).idempotent().json().await
    }
}

/// For a host or a seat.
impl Game {
    /// Has every later step sent to an address.
    pub async fn add_webhook(&self, webhook: &NewWebhook) -> Result<CreatedWebhook> {
        self.request(Method::POST, &["webhooks"]).body(webhook).json().await
    }

    /// The caller's webhooks, each with its last error.
    pub async fn webhooks(&self) -> Result<Vec<Webhook>> {
        Ok(self.request(Method::GET, &["webhooks"]).json::<WebhookList>().await?.webhooks)
    }

    /// Ends a webhook. The server keeps no key for it.
    pub async fn delete_webhook(&self, id: WebhookId) -> Result<()> {
        self.request(Method::DELETE, &["webhooks", &id.to_string()]).bytes().await.map(drop)
    }
}
