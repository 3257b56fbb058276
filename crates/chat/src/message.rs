//! A message for Discord. Whatever is put in one, it comes out within the limits and pings only whom it is told to.

use reqwest::RequestBuilder;
use reqwest::header::CONTENT_TYPE;
use reqwest::multipart::{Form, Part};
use serde_json::{Value, json};

use crate::{ErrorScope, PostError, clip, limits};

// Discord's numbers for types of component.
const ACTION_ROW: u8 = 1;
const BUTTON: u8 = 2;
const BUTTONS_A_ROW: usize = 5;
const ROWS: usize = 5;
/// The name of the attached map, by which the card refers to it.
const MAP_FILE: &str = "map.png";

/// Its text is Markdown, so escape what goes into it.
#[derive(Clone, Default)]
pub struct Message {
    content: String,
    pings: Vec<String>,
    /// A title and a description.
    card: Option<(String, String)>,
    map: Option<Vec<u8>>,
    buttons: Vec<Value>,
}

impl Message {
    pub fn new(content: impl Into<String>) -> Self {
        Self { content: content.into(), ..Self::default() }
    }

    /// It begins with the mentions of `users`, who are given by their ids.
    pub fn pinging(users: &[impl ToString], content: &str) -> Self {
        let mentions: String = users.iter().map(|user| format!("<@{}> ", user.to_string())).collect();
        Self::new(mentions + content).allow_pings(users)
    }

    /// Lets the content's mentions of these users notify them.
    pub fn allow_pings(self, users: &[impl ToString]) -> Self {
        Self { pings: users.iter().map(ToString::to_string).collect(), ..self }
    }

    pub fn card(self, title: impl Into<String>, description: impl Into<String>) -> Self {
        Self { card: Some((title.into(), description.into())), ..self }
    }

    /// Shown in the card, unless Discord would refuse its size.
    pub fn map(self, png: Option<Vec<u8>>) -> Self {
        Self { map: png.filter(|png| png.len() <= limits::ATTACHMENT_BYTES), ..self }
    }

    pub fn button(mut self, label: &str, style: impl Into<u8>, custom_id: &impl ToString) -> Self {
        let label = clip(label, limits::BUTTON_LABEL);
        self.buttons
            .push(json!({"type": BUTTON, "label": label, "style": style.into(), "custom_id": custom_id.to_string()}));
        self
    }

    pub fn has_content(&self) -> bool {
        !self.content.is_empty()
    }

    /// Sends the message. While Discord refuses something that may be in it, plainer forms are sent: with no map, then
    /// with no card, and last only the pings and buttons, with `notice`. `diagnose` reads a failure of `send`.
    ///
    /// If a plainer form is taken, this returns the failure before it, and a sentence that says what was posted.
    pub async fn send_with_fallback<E, F: Future<Output = Result<(), E>>>(
        self,
        notice: &str,
        send: impl Fn(Self) -> F,
        diagnose: fn(&E) -> Option<PostError>,
    ) -> Result<Option<(E, &'static str)>, E> {
        let fallbacks = self.fallbacks(notice);
        let Err(mut failure) = send(self).await else { return Ok(None) };
        for (plainer, outcome) in fallbacks.into_iter().flatten() {
            if !diagnose(&failure).is_some_and(|error| matches!(error.scope, ErrorScope::Message | ErrorScope::Unknown))
            {
                break;
            }
            match send(plainer).await {
                Ok(()) => return Ok(Some((failure, outcome))),
                Err(next) => failure = next,
            }
        }
        Err(failure)
    }

    fn fallbacks(&self, notice: &str) -> [Option<(Self, &'static str)>; 3] {
        let no_map = Self { map: None, ..self.clone() };
        let as_text = self.card.as_ref().map(|(title, description)| {
            let content = format!("{}\n**{title}**\n{description}", self.content).trim().into();
            (Self { content, card: None, ..no_map.clone() }, "It was posted as plain text.")
        });
        let bare = Self { buttons: self.buttons.clone(), ..Self::pinging(&self.pings, notice) };
        [
            self.map.is_some().then_some((no_map, "It was posted without its map.")),
            as_text,
            Some((bare, "A short notice was posted in its place.")),
        ]
    }

    /// Makes the message the body of a request. For a few minutes, Discord drops a second post with the same `nonce`.
    pub fn write_to(&self, request: RequestBuilder, nonce: Option<&str>) -> RequestBuilder {
        let mut json = self.to_json();
        if let Some(nonce) = nonce {
            json["nonce"] = nonce.into();
            json["enforce_nonce"] = true.into();
        }
        let Some(png) = self.map.clone() else {
            return request.header(CONTENT_TYPE, "application/json").body(json.to_string());
        };
        let map = Part::bytes(png).file_name(MAP_FILE).mime_str("image/png").expect("the media type is valid");
        request
            .multipart(Form::new().percent_encode_noop().text("payload_json", json.to_string()).part("files[0]", map))
    }

    pub fn to_json(&self) -> Value {
        let mut json = json!({
            "content": clip(&self.content, limits::CONTENT),
            "allowed_mentions": {"parse": [], "users": self.pings},
        });
        if !self.buttons.is_empty() {
            let row = |buttons| json!({"type": ACTION_ROW, "components": buttons});
            json["components"] = self.buttons.chunks(BUTTONS_A_ROW).take(ROWS).map(row).collect();
        }
        if let Some((title, description)) = &self.card {
            let mut embed = json!({"title": clip(title, limits::EMBED_TITLE)});
            if !description.is_empty() {
                embed["description"] = clip(description, limits::EMBED_DESCRIPTION).into();
            }
            if self.map.is_some() {
                embed["image"] = json!({"url": format!("attachment://{MAP_FILE}")});
            }
            json["embeds"] = json!([embed]);
        }
        if self.map.is_some() {
            json["attachments"] = json!([{"id": 0, "filename": MAP_FILE, "description": "The table"}]);
        }
        json
    }
}
