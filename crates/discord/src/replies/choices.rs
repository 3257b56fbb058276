//! What a player may order now, as examples to copy.

use sandtable_chat::{Message, code, escape};
use sandtable_client::api::{Choice, Field, Takes};

use super::player::SeatedUser;
use crate::error::{Result, declined};

/// One example of each kind of order or, with a `subject`, all that one piece or formation may do.
pub(super) async fn list(player: &SeatedUser<'_>, subject: Option<&str>) -> Result<Message> {
    if player.view.prompt.is_none() {
        return Ok(player.status());
    }
    let (choices, map) = tokio::try_join!(player.game.choices(), player.game.map())?;
    let formations = choices.formations.iter().map(|(id, menu)| (id.as_str(), menu));
    let pieces = choices.pieces.iter().map(|(id, menu)| (id.as_str(), menu));
    let mut menus: Vec<_> = formations.chain(pieces).filter(|(_, menu)| !menu.is_empty()).collect();

    if let Some(subject) = subject.map(|subject| subject.trim().to_lowercase()) {
        let is_named = |id: &str| {
            id == subject || player.view.pieces.get(id).is_some_and(|piece| piece.name.to_lowercase() == subject)
        };
        let all = ids(menus.iter().map(|(id, _)| *id));
        menus.retain(|(id, _)| is_named(id));
        if menus.is_empty() {
            return declined(format!(
                "Nothing called \"{}\" can take an order now. These can: {all}",
                escape(&subject)
            ));
        }
    }
    let mut examples: Vec<&Choice> = Vec::new();
    for choice in menus.iter().flat_map(|(_, menu)| *menu) {
        if subject.is_some() || examples.iter().all(|example| example.kind != choice.kind) {
            examples.push(choice);
        }
    }

    let mut lines: Vec<_> = examples.iter().map(|choice| describe(choice, subject.is_some())).collect();
    if subject.is_none() && !choices.formations.is_empty() {
        lines.push(format!("### Formations\n{}", ids(choices.formations.keys().map(|id| id.as_str()))));
    }
    lines.push(format!("### Places\n{}", ids(map.places.iter().map(|place| place.id.as_str()))));
    lines
        .push("-# An order says who, then what. For all that one piece can do, use `/sandtable choices piece:`".into());
    Ok(player.status().card("What you can order", lines.join("\n")))
}

/// In full, it lists the words that each detail takes.
fn describe(choice: &Choice, in_full: bool) -> String {
    let detail = |field: &Field| {
        let name = escape(&field.name.as_str().replace('_', " "));
        match &field.takes {
            Takes::OneOf { options } if in_full => {
                format!("{name} {}", ids(options.iter().map(|pick| pick.value.as_str())))
            }
            _ => name,
        }
    };
    let details: Vec<String> = choice.fields.iter().map(detail).collect();
    let details = if details.is_empty() { String::new() } else { format!(". You can set: {}", details.join(", ")) };
    format!("{} · {}{details}", code(&choice.example_text), escape(choice.text.trim_end_matches('.')))
}

fn ids<'a>(ids: impl Iterator<Item = &'a str>) -> String {
    ids.map(code).collect::<Vec<_>>().join(" ")
}
