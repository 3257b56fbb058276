//! A message for Discord. Whatever is put in one, it comes out within the limits and pings only whom it is told to.

use sandtable_chat::{MAP_FILE, clip, limits};
use serde_json::{Value, json};
use twilight_model::channel::message::component::{ActionRow, Button, ButtonStyle};
use twilight_model::channel::message::{AllowedMentions, Component};
use twilight_model::id::Id;
use twilight_model::id::marker::UserMarker;

use crate::action::Action;

const BUTTONS_A_ROW: usize = 5;
const ROWS: usize = 5;

pub(crate) type UserId = Id<UserMarker>;

/// Its text is Markdown, so escape what goes into it.
#[derive(Clone, Default)]
pub(crate) struct Message {
    content: String,
    pings: Vec<UserId>,
    /// A title and a description.
    card: Option<(String, String)>,
    map: Option<Vec<u8>>,
    buttons: Vec<Component>,
}

impl Message {
    pub(crate) fn new(content: impl Into<String>) -> Self {
        Self { content: content.into(), ..Self::default() }
    }

    /// It begins with their mentions.
    pub(crate) fn pinging(users: Vec<UserId>, content: &str) -> Self {
        let mentions: String = users.iter().map(|user| format!("<@{user}> ")).collect();
        Self { pings: users, ..Self::new(mentions + content) }
    }

    pub(crate) fn card(self, title: impl Into<String>, description: impl Into<String>) -> Self {
        Self { card: Some((title.into(), description.into())), ..self }
    }

    /// Shown in the card, unless Discord would refuse its size.
    pub(crate) fn map(self, png: Option<Vec<u8>>) -> Self {
        Self { map: png.filter(|png| png.len() <= limits::ATTACHMENT_BYTES), ..self }
    }

    pub(crate) fn button(mut self, label: &str, style: ButtonStyle, action: &Action) -> Self {
        self.buttons.push(Component::Button(Button {
            custom_id: Some(action.to_string()),
            label: Some(clip(label, limits::BUTTON_LABEL)),
            style,
            disabled: false,
            emoji: None,
            id: None,
            sku_id: None,
            url: None,
        }));
        self
    }

    /// What to try in turn if it is refused: no map, then no card, and last only its pings and buttons with `notice`.
    pub(crate) fn plainer(&self, notice: &str) -> impl Iterator<Item = Self> {
        let without_map = self.map.is_some().then(|| Self { map: None, ..self.clone() });
        let as_text = self.card.as_ref().map(|(title, description)| {
            let content = format!("{}\n**{title}**\n{description}", self.content).trim().into();
            Self { content, card: None, map: None, ..self.clone() }
        });
        let bare = Self { buttons: self.buttons.clone(), ..Self::pinging(self.pings.clone(), notice) };
        [without_map, as_text, Some(bare)].into_iter().flatten()
    }

    pub(crate) fn png(&self) -> Option<&[u8]> {
        self.map.as_deref()
    }

    pub(crate) fn to_json(&self) -> Value {
        let row = |buttons: &[Component]| Component::ActionRow(ActionRow { components: buttons.into(), id: None });
        let mut json = json!({
            "content": clip(&self.content, limits::CONTENT),
            "allowed_mentions": AllowedMentions { users: self.pings.clone(), ..AllowedMentions::default() },
            "components": self.buttons.chunks(BUTTONS_A_ROW).take(ROWS).map(row).collect::<Vec<_>>(),
        });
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

/// Text that can be copied as it stands. Nothing can be escaped in code, so backticks are dropped.
pub(crate) fn code(text: &str) -> String {
    format!("`{}`", text.replace('`', ""))
}
