//! Giving orders. A reply shows them in a block of code, and its buttons read them back from there.

use sandtable_chat::{Message, length, limits};
use sandtable_client::api::{Answer, Level, PromptId, Seq, View};
use serde_json::{Value, json};
use twilight_model::application::interaction::Interaction;
use twilight_model::application::interaction::modal::{ModalInteractionComponent as Part, ModalInteractionData};
use twilight_model::channel::message::component::ButtonStyle::{Secondary, Success};
use twilight_model::channel::message::component::{ComponentType, TextInputStyle};

use super::explain;
use super::player::SeatedUser;
use crate::action::{Action, ActionKind};
use crate::discord::UserId;
use crate::error::{Result, TaskError, declined};
use crate::hosted_game::HostedGame;

const OPENING: &str = "```\n";
const CLOSING: &str = "\n```";

pub(super) fn form(hosted: &HostedGame, user: UserId, seen: Seq, draft: Option<String>) -> Value {
    let mut input = json!({
        "type": ComponentType::TextInput, "custom_id": "orders", "style": TextInputStyle::Paragraph,
        "required": false, "max_length": limits::TEXT_INPUT,
    });
    if let Some(draft) = draft {
        input["value"] = draft.into();
    }
    json!({
        "custom_id": Action { game: hosted.id(), owner: Some(user), kind: ActionKind::Send(Some(seen)) }.to_string(),
        "title": "Your orders",
        "components": [{
            "type": ComponentType::Label, "label": "All your orders, one to a line", "component": input,
            "description": "Say who, then what. A piece with no order takes its default.",
        }],
    })
}

pub(super) fn typed_in(form: &ModalInteractionData) -> String {
    let typed = |part: &Part| match part {
        Part::Label(label) if let Part::TextInput(input) = &*label.component => Some(input.value.clone()),
        _ => None,
    };
    form.components.iter().find_map(typed).unwrap_or_default()
}

/// The orders on the reply whose button was pressed.
pub(super) fn shown_in(interaction: &Interaction) -> Option<String> {
    let description = interaction.message.as_ref()?.embeds.first()?.description.as_ref()?;
    Some(description.strip_prefix(OPENING)?.strip_suffix(CLOSING)?.into())
}

/// Orders that the form could not hold are not put in a block, where a part might be taken for the whole.
pub(super) fn showing(message: Message, title: &str, orders: &str) -> Message {
    let orders = orders.replace('`', "");
    match length(orders.trim()) {
        0 => message.card(title, "No orders, so every piece takes its default."),
        1..=limits::TEXT_INPUT => message.card(title, format!("{OPENING}{}{CLOSING}", orders.trim())),
        _ => message.card(title, sandtable_chat::escape(&orders)),
    }
}

async fn as_text(player: &SeatedUser<'_>, answer: &Answer) -> Result<String> {
    Ok(player.game.check(answer).await?.text.unwrap_or_default())
}

async fn suggestion(player: &SeatedUser<'_>) -> Result<String> {
    as_text(player, &player.game.suggestion(Level::default()).await?).await
}

/// The prompt that the seat had, or had answered.
fn prompt_in(view: &View) -> Option<PromptId> {
    view.prompt.as_ref().map(|prompt| prompt.id.clone()).or(view.answered.clone())
}

pub(super) async fn suggest(player: &SeatedUser<'_>) -> Result<Message> {
    if player.view.prompt.is_none() {
        return Ok(player.status());
    }
    let text = suggestion(player).await?;
    let seen = Some(player.view.seq);
    Ok(showing(Message::new(player.task()), "The computer suggests", &text)
        .button("Send these orders", Success, &player.action(ActionKind::Send(seen)))
        .button("Change them", Secondary, &player.action(ActionKind::Write(seen))))
}

/// With no `text`, the button was under a suggestion too long or too short for a block, which is asked for again.
pub(super) async fn send(
    player: &SeatedUser<'_>,
    seen: Option<Seq>,
    text: Option<String>,
    key: &str,
) -> Result<Message> {
    let Some(present) = &player.view.prompt else {
        let refusal = player.with_buttons(Message::new(format!("Nothing was sent. {}", player.task())));
        return Ok(text.iter().fold(refusal, |refusal, text| showing(refusal, "Not sent", text)));
    };
    let prompt = match seen.filter(|seen| *seen != player.view.seq) {
        Some(seen) => prompt_in(&player.game.view_at(seen).await?),
        None => Some(present.id.clone()),
    };
    let text = match text {
        Some(text) => text,
        None => suggestion(player).await?,
    };
    let sent = match prompt.filter(|prompt| *prompt == present.id) {
        Some(prompt) => {
            let answer = Answer { prompt, orders: None, text: Some(text.clone()), ready: None };
            player.game.orders_keyed(&answer, key).await.map_err(TaskError::from)
        }
        None => Err(TaskError::Declined(super::STALE.into())),
    };
    if let Err(error) = sent {
        return Ok(showing(
            Message::new(format!("Your orders were not taken.\n{}", explain(&error))),
            "Not sent",
            &text,
        )
        .button("Change them", Success, &player.action(ActionKind::Write(Some(player.view.seq))))
        .button("What can I order?", Secondary, &player.action(ActionKind::Choices(None)))
        .button("My map", Secondary, &player.action(ActionKind::Show)));
    }
    let receipt = showing(Message::new("Your orders are in."), &player.heading(), &text);
    // They are taken, whether or not the server can say what came of them.
    Ok(match player.game.view().await.is_ok_and(|view| view.answered.is_some()) {
        true => {
            receipt.button("Take my orders back", Secondary, &player.action(ActionKind::Undo(Some(player.view.seq))))
        }
        false => receipt,
    })
}

pub(super) async fn undo(player: &SeatedUser<'_>, seen: Option<Seq>) -> Result<Message> {
    if player.view.answered.is_none() {
        return Ok(player.with_buttons(Message::new(format!("You have no orders to take back. {}", player.task()))));
    }
    if let Some(seen) = seen
        && prompt_in(&player.game.view_at(seen).await?) != player.view.answered
    {
        return declined("Those orders have been carried out, and cannot be taken back.");
    }
    let seen = player.game.undo().await?.seq;
    let prompt = player.view.answered.clone().unwrap_or_default();
    let receipt = Message::new("Your orders are taken back. The game waits until you send some.");
    // They are taken back, whether or not the server can say what they were.
    let receipt = match as_text(player, &Answer { prompt, orders: None, text: None, ready: None }).await {
        Ok(text) => showing(receipt, "You had ordered", &text),
        Err(_) => receipt,
    };
    Ok(receipt.button("Change them", Success, &player.action(ActionKind::Write(Some(seen)))))
}
