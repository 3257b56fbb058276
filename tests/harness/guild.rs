//! A Discord server whose members play through the bot: the double, with a real server behind it.

use super::discord::{Channel, Discord, Message, User};
use super::{Bot, Database, Game, Json, Server, Value, json, run};

pub(crate) struct Guild {
    pub(crate) discord: Discord,
    pub(crate) server: Server,
    pub(crate) key: String,
    pub(crate) database: Database,
}

impl Guild {
    pub(crate) fn new() -> Self {
        let database = Database::empty();
        let server = Server::on(&database, &["--no-rate-limit"]);
        let key = run(&["key", "create", "bot", "--database-url", &database.url]).succeeded().trim().into();
        Self { discord: Discord::start(), server, key, database }
    }

    pub(crate) fn bot(&self) -> Bot {
        self.bot_with(&[])
    }

    pub(crate) fn bot_with(&self, flags: &[&str]) -> Bot {
        Bot::start(Bot::command(&self.server, &self.discord, &self.key).args(flags), &self.discord)
    }

    /// Types `/sandtable …`, and gives the reply.
    #[track_caller]
    pub(crate) fn say(&self, user: &User, channel: &Channel, subcommand: &str, options: Value) -> Message {
        private(user, self.discord.command(user, channel, &format!("sandtable {subcommand}"), &options).reply())
    }

    #[track_caller]
    pub(crate) fn press(&self, user: &User, message: &Message, label: &str) -> Message {
        private(user, self.discord.press(user, message, label).reply())
    }

    pub(crate) fn games(&self) -> Vec<Value> {
        self.server.get("/v1/games").token(&*self.key).ok()["games"].list().to_vec()
    }

    /// The newest game, as the bot's key lists it. Its host is that key, and it has no seat's token.
    pub(crate) fn newest_game(&self) -> Game {
        let id = self.games().pop().unwrap()["id"].take();
        Game::from_reply(&self.server, json!({"id": id, "host_token": self.key, "seats": []}))
    }
}

#[track_caller]
fn private(user: &User, reply: Message) -> Message {
    assert_eq!(reply.private_to.as_ref(), Some(&user.id), "{reply}");
    reply
}
