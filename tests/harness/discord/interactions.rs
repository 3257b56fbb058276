//! People's commands, presses and forms, signed and sent to the bot's endpoint.

use std::time::Instant;

use reqwest::blocking::Client;

use super::message::{Message, Post};
use super::routes::{PRIVATE, is_private};
use super::rules::{Faults, items};
use super::state::{Interaction, Shared};
use super::{APPLICATION, Channel, Discord};
use crate::harness::{Json, Request, Value, fresh_key, json, wait_for};

const COMMAND: &str = "900000000000000003";

#[derive(Clone)]
pub(crate) struct User {
    pub(crate) id: String,
    name: String,
}

/// An interaction that the bot has responded to.
pub(crate) struct Exchange {
    response: Value,
    user: User,
    channel: String,
    /// The message whose button was pressed.
    source: Option<Message>,
    original: Option<String>,
    state: Shared,
}

impl Discord {
    pub(crate) fn user(&self, name: &str) -> User {
        User { id: self.state.lock().snowflake(), name: name.into() }
    }

    pub(crate) fn set_endpoint(&self, url: &str) {
        self.state.lock().endpoint = url.into();
    }

    pub(crate) fn set_endpoint_through(&self, client: Client, url: &str) {
        self.set_endpoint(url);
        self.state.lock().client = Some(client);
    }

    /// A request to the endpoint with `body`, and a signature for `signed`.
    pub(crate) fn signed(&self, body: &Value, signed: &Value) -> Request {
        let timestamp = jiff::Timestamp::now().as_second().to_string();
        let signature = hex::encode(self.key.sign(format!("{timestamp}{signed}").as_bytes()));
        self.unsigned(body).header("X-Signature-Ed25519", &signature).header("X-Signature-Timestamp", &timestamp)
    }

    pub(crate) fn unsigned(&self, body: &Value) -> Request {
        let state = self.state.lock();
        let request = match &state.client {
            Some(client) => Request::through(client, "POST", &state.endpoint),
            None => Request::new("POST", &state.endpoint),
        };
        request.json(body)
    }

    pub(crate) fn interaction_tokens(&self) -> Vec<String> {
        self.state.lock().interactions.keys().cloned().collect()
    }

    /// Types a registered command and subcommand, such as `sandtable new`, with an object of options.
    #[track_caller]
    pub(crate) fn command(&self, user: &User, channel: &Channel, words: &str, options: &Value) -> Exchange {
        let (name, subcommand) = words.split_once(' ').unwrap();
        let registered = named(&named(&self.commands().into(), name)["options"], subcommand);
        for option in items(&registered["options"]).iter().filter(|option| option["required"] == true) {
            assert!(options.get(option["name"].text()).is_some(), "{words} needs {option}");
        }
        let given = |(name, value): (&String, &Value)| {
            let option = named(&registered["options"], name);
            let choices = items(&option["choices"]);
            assert!(choices.is_empty() || choices.iter().any(|choice| choice["value"] == *value), "{value}: {option}");
            json!({"name": name, "type": option["type"], "value": value})
        };
        let options: Vec<Value> = options.entries().iter().map(given).collect();
        let options = json!([{"name": subcommand, "type": 1, "options": options}]);
        self.interact(2, user, &channel.id, None, json!({"id": COMMAND, "name": name, "type": 1, "options": options}))
    }

    /// Presses the button whose label has these words. It lets a user press one that Discord would not show them.
    #[track_caller]
    pub(crate) fn press(&self, user: &User, message: &Message, label: &str) -> Exchange {
        let button = message.controls().find(|button| button["label"].text().contains(label));
        let button = button.unwrap_or_else(|| panic!("no button {label:?} on {message}"));
        let data = json!({"custom_id": button["custom_id"], "component_type": 2});
        self.interact(3, user, &message.channel, Some(message), data)
    }

    /// Fills in the one input of the modal that an exchange opened.
    #[track_caller]
    pub(crate) fn submit(&self, opened: &Exchange, text: &str) -> Exchange {
        let input = json!({"type": 4, "id": 2, "custom_id": opened.input()["custom_id"], "value": text});
        let components = json!([{"type": 18, "id": 1, "component": input}]);
        let data = json!({"custom_id": opened.response["data"]["custom_id"], "components": components});
        self.interact(5, &opened.user, &opened.channel, opened.source.as_ref(), data)
    }

    fn interact(&self, kind: u8, user: &User, channel: &str, source: Option<&Message>, data: Value) -> Exchange {
        let (id, token) = (self.state.lock().snowflake(), fresh_key());
        let (guild, restriction) = {
            let room = &self.state.lock().rooms[channel];
            (room.guild.clone(), room.restriction)
        };
        let mut body = json!({
            "id": id, "application_id": APPLICATION, "type": kind, "token": token, "version": 1, "data": data,
            "guild_id": guild, "channel_id": channel, "context": 0,
            "channel": {"id": channel, "type": restriction.channel_type()},
            "member": {
                "user": {"id": user.id, "username": "someone", "global_name": user.name, "discriminator": "0", "avatar": null},
                "roles": [], "joined_at": "2026-01-01T12:00:00.000000+00:00", "deaf": false, "mute": false, "flags": 0,
                "permissions": "52224",
            },
            "app_permissions": restriction.permissions().to_string(), "locale": "en-GB", "entitlements": [],
            "attachment_size_limit": 10 << 20, "authorizing_integration_owners": {"0": guild},
        });
        if let Some(source) = source {
            body["message"] = source.to_json();
        }
        let (request, sent) = (self.signed(&body, &body), Instant::now());
        let pending =
            Interaction { channel: channel.into(), user: user.id.clone(), sent, awaits_response: true, original: None };
        self.state.lock().interactions.insert(token.clone(), pending);
        let response = request.ok();

        let mut faults = Faults::default();
        let mut state = self.state.lock();
        let post = Post { json: response["data"].clone(), files: Vec::new() };
        let private_to = is_private(&post.json).then(|| user.id.clone());
        let original = match (response["type"].number(), source) {
            (4, _) => {
                faults.message(&post);
                let message = state.add_message(channel, private_to);
                message.create(post);
                Some(message.id.clone())
            }
            (5, _) => {
                faults.require(post.json["flags"].as_u64().unwrap_or(0) & !PRIVATE == 0, "a deferral has other flags");
                let message = state.add_message(channel, private_to);
                message.loading = true;
                Some(message.id.clone())
            }
            (9, _) if kind != 5 => {
                faults.modal(&post.json);
                None
            }
            (other, _) => {
                panic!("the double does not take a response of type {other} to an interaction of type {kind}")
            }
        };
        state.breaches.extend(faults.0.iter().map(|fault| format!("the response to {data}: {fault}")));
        let answered = state.interactions.get_mut(&token).unwrap();
        (answered.awaits_response, answered.original) = (false, original.clone());
        let (user, channel, source) = (user.clone(), channel.into(), source.cloned());
        Exchange { response, user, channel, source, original, state: self.state.clone() }
    }
}

impl Exchange {
    /// The bot's reply, once it has stopped thinking.
    #[track_caller]
    pub(crate) fn reply(&self) -> Message {
        let id = self.original.as_ref().expect("a reply, and not a modal");
        wait_for("a deferred reply", || self.state.lock().message(&self.channel, id).filter(|it| !it.loading).cloned())
    }

    /// The text input of the modal that it opened.
    #[track_caller]
    pub(crate) fn input(&self) -> &Value {
        assert_eq!(self.response["type"], 9, "{}", self.response);
        &self.response["data"]["components"][0]["component"]
    }
}

#[track_caller]
fn named(list: &Value, name: &str) -> Value {
    let found = items(list).iter().find(|each| each["name"] == name);
    found.unwrap_or_else(|| panic!("{name} is not registered in {list}")).clone()
}
