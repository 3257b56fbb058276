//! A double of Discord, on loopback. It holds its callers to Discord's documented rules, and remembers each breach.

mod interactions;
mod message;
mod multipart;
mod restriction;
mod routes;
mod rules;
mod state;

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use aws_lc_rs::signature::Ed25519KeyPair;
pub(crate) use interactions::User;
pub(crate) use message::Message;
pub(crate) use restriction::Restriction;
use state::{Room, Shared, Webhook};
use tokio::runtime::{Builder, Runtime};

use super::{Request, Value, fresh_key, wait_for};

pub(crate) const BOT_TOKEN: &str = "the-doubles.bot.token";
const APPLICATION: &str = "900000000000000001";
/// The server that the bot is in from the start.
pub(crate) const CLUB: &str = "900000000000000002";

pub(crate) struct Discord {
    /// Such as `http://127.0.0.1:4321`.
    pub(crate) url: String,
    state: Shared,
    key: Arc<Ed25519KeyPair>,
    _runtime: Runtime,
}

#[derive(Clone)]
pub(crate) struct Channel {
    pub(crate) id: String,
    discord_url: String,
    state: Shared,
}

impl Discord {
    pub(crate) fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (state, key) = (Shared::default(), Arc::new(Ed25519KeyPair::generate().unwrap()));
        state.lock().guilds.push(CLUB.into());
        let routes = routes::all(state.clone(), &key);
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        runtime.spawn(async { axum::serve(tokio::net::TcpListener::from_std(listener).unwrap(), routes).await });
        Self { url, state, key, _runtime: runtime }
    }

    /// A new, empty one.
    pub(crate) fn channel(&self) -> Channel {
        self.channel_in(CLUB)
    }

    /// Adds the bot to another server, as anyone may while it is public. Gives that server's id.
    pub(crate) fn add_to_another_server(&self) -> String {
        let mut state = self.state.lock();
        let id = state.snowflake();
        state.guilds.push(id.clone());
        id
    }

    pub(crate) fn channel_in(&self, guild: &str) -> Channel {
        let mut state = self.state.lock();
        let id = state.snowflake();
        state.rooms.insert(id.clone(), Room { guild: guild.into(), ..Room::default() });
        Channel { id, discord_url: self.url.clone(), state: self.state.clone() }
    }

    /// For calling the double as a bot or a webhook's sender would.
    pub(crate) fn request(&self, method: &str, url: &str) -> Request {
        assert!(url.starts_with(&self.url));
        Request::new(method, url)
    }

    /// As Discord does after a few minutes.
    pub(crate) fn forget_nonces(&self) {
        self.state
            .lock()
            .rooms
            .values_mut()
            .flat_map(|room| &mut room.messages)
            .for_each(|message| message.nonce = None);
    }

    /// The slash commands, as last registered.
    pub(crate) fn commands(&self) -> Vec<Value> {
        self.state.lock().commands.clone()
    }

    /// The next call with the bot's token gets a global 429 with this `retry_after`.
    pub(crate) fn rate_limit_the_bot(&self, seconds: f64) {
        self.state.lock().global_limit.next = Some(Duration::from_secs_f64(seconds));
    }

    /// The rules broken since this was last called.
    pub(crate) fn take_breaches(&self) -> Vec<String> {
        std::mem::take(&mut self.state.lock().breaches)
    }

    #[track_caller]
    pub(crate) fn assert_no_breaches(&self) {
        assert_eq!(self.take_breaches(), [""; 0]);
    }
}

impl Drop for Discord {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("Discord's rules that were broken: {:#?}", self.take_breaches());
        }
    }
}

impl Channel {
    /// Makes a webhook, and gives the URL that a user would copy.
    pub(crate) fn webhook_url(&self) -> String {
        let mut state = self.state.lock();
        let (id, token) = (state.snowflake(), fresh_key());
        let url = format!("{}/api/webhooks/{id}/{token}", self.discord_url);
        state.webhooks.insert(id, Webhook { token, channel: self.id.clone(), deleted: false, told_gone: false });
        url
    }

    /// What everyone in the channel can see, oldest first.
    pub(crate) fn messages(&self) -> Vec<Message> {
        self.transcript().into_iter().filter(|message| message.private_to.is_none()).collect()
    }

    /// With the private replies too.
    pub(crate) fn transcript(&self) -> Vec<Message> {
        self.room(|room| room.messages.clone())
    }

    /// The first message for everyone that has these words in its text.
    #[track_caller]
    pub(crate) fn await_message(&self, words: &str) -> Message {
        wait_for(&format!("a message with {words:?}"), || {
            self.room(|room| {
                let has_them = |message: &&Message| message.private_to.is_none() && message.text().contains(words);
                room.messages.iter().find(has_them).cloned()
            })
        })
    }

    /// The next post, by a bot or a webhook, gets a 429 with this `retry_after`.
    pub(crate) fn rate_limit_next_post(&self, seconds: f64) {
        self.room(|room| room.limit.next = Some(Duration::from_secs_f64(seconds)));
    }

    pub(crate) fn restrict(&self, restriction: Restriction) {
        self.room(|room| room.restriction = restriction);
    }

    /// The statuses with which posts have been refused, in order.
    pub(crate) fn refusals(&self) -> Vec<u16> {
        self.room(|room| room.refusals.clone())
    }

    /// While it is stalled, posts are neither taken nor answered.
    pub(crate) fn stall(&self, stalled: bool) {
        self.room(|room| room.stalled = stalled);
    }

    pub(crate) fn delete_webhooks(&self) {
        let mut state = self.state.lock();
        state.webhooks.values_mut().filter(|hook| hook.channel == self.id).for_each(|hook| hook.deleted = true);
    }

    pub(crate) fn delete(&self) {
        self.delete_webhooks();
        self.room(|room| room.deleted = true);
    }

    fn room<T>(&self, with: impl FnOnce(&mut Room) -> T) -> T {
        with(self.state.lock().room(&self.id))
    }
}
