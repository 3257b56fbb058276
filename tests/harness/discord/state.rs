//! All that the double remembers.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use reqwest::blocking::Client;

use super::message::Message;
use super::restriction::Restriction;
use crate::harness::Value;

#[derive(Clone, Default)]
pub(super) struct Shared(Arc<Mutex<State>>);

#[derive(Default)]
pub(super) struct State {
    /// The servers that the bot has been added to.
    pub(super) guilds: Vec<String>,
    pub(super) rooms: BTreeMap<String, Room>,
    pub(super) webhooks: BTreeMap<String, Webhook>,
    /// By token.
    pub(super) interactions: BTreeMap<String, Interaction>,
    pub(super) commands: Vec<Value>,
    pub(super) breaches: Vec<String>,
    pub(super) global_limit: Limit,
    /// Where the bot takes interactions.
    pub(super) endpoint: String,
    /// For an endpoint whose certificate the usual client does not trust.
    pub(super) client: Option<Client>,
    ids: u64,
}

/// A channel.
#[derive(Default)]
pub(super) struct Room {
    pub(super) guild: String,
    pub(super) messages: Vec<Message>,
    pub(super) limit: Limit,
    pub(super) refusals: Vec<u16>,
    pub(super) restriction: Restriction,
    pub(super) stalled: bool,
    pub(super) deleted: bool,
}

/// A rate limit that is hit on demand.
#[derive(Default)]
pub(super) struct Limit {
    /// The `retry_after` for the next call.
    pub(super) next: Option<Duration>,
    until: Option<Instant>,
}

pub(super) struct Webhook {
    pub(super) token: String,
    pub(super) channel: String,
    pub(super) deleted: bool,
    pub(super) told_gone: bool,
}

pub(super) struct Interaction {
    pub(super) channel: String,
    pub(super) user: String,
    pub(super) sent: Instant,
    pub(super) awaits_response: bool,
    /// The id of the message that `@original` stands for.
    pub(super) original: Option<String>,
}

impl Limit {
    /// How long a call must wait, if it must, and whether it had been told so already.
    pub(super) fn hit(&mut self) -> Option<(Duration, bool)> {
        let now = Instant::now();
        let early_by = self.until.and_then(|until| until.checked_duration_since(now));
        let wait = early_by.or_else(|| self.next.take())?;
        self.until = Some(now + wait);
        Some((wait, early_by.is_some()))
    }
}

impl Shared {
    pub(super) fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    pub(super) fn snowflake(&mut self) -> String {
        self.ids += 1;
        (1_200_000_000_000_000_000 + self.ids).to_string()
    }

    pub(super) fn room(&mut self, id: &str) -> &mut Room {
        self.rooms.get_mut(id).unwrap()
    }

    pub(super) fn message(&mut self, channel: &str, id: &str) -> Option<&mut Message> {
        self.rooms.get_mut(channel)?.messages.iter_mut().find(|message| message.id == id)
    }

    /// Adds an empty message, for the caller to fill in.
    pub(super) fn add_message(&mut self, channel: &str, private_to: Option<String>) -> &mut Message {
        let message = Message { id: self.snowflake(), channel: channel.into(), private_to, ..Message::default() };
        self.room(channel).messages.push_mut(message)
    }
}
