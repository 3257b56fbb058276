//! Which of a user's games a command is for.

use std::sync::Arc;

use sandtable_chat::Message;
use twilight_model::application::interaction::Interaction;
use twilight_model::channel::message::component::ButtonStyle;

use super::ordering::showing;
use crate::action::{Action, ActionKind};
use crate::bot::App;
use crate::discord::UserId;
use crate::hosted_game::HostedGame;
use crate::posts;

/// In bytes: what a button's id has room for, after the game and the user.
const MAX_SUBJECT_BYTES: usize = 30;

/// Their one game in this channel or, if they have none here, their one game anywhere. Otherwise they are asked, as
/// they are before orders go to a game elsewhere.
pub(super) fn game_of(
    app: &App,
    interaction: &Interaction,
    user: UserId,
    kind: &ActionKind,
    orders: Option<&str>,
) -> Result<Arc<HostedGame>, Box<Message>> {
    let channel = interaction.channel.as_ref().map(|channel| channel.id);
    let theirs = app.games.all().into_iter().filter(|hosted| hosted.state().progress.seat_of(user).is_some());
    let (here, elsewhere): (Vec<_>, Vec<_>) = theirs.partition(|hosted| Some(hosted.setup.channel) == channel);
    let gives_orders = matches!(kind, ActionKind::Send(_) | ActionKind::Write(_) | ActionKind::Undo(_));
    let (words, games) = match (&here[..], &elsewhere[..]) {
        ([hosted], _) => return Ok(hosted.clone()),
        ([], [hosted]) if !gives_orders => return Ok(hosted.clone()),
        ([], []) => ("You are not playing a game. Take a side in one, or start one with `/sandtable new`.", here),
        ([], _) => ("You have no game in this channel. Which is this for?", elsewhere),
        _ => ("You are in several games here. Which is this for?", here),
    };
    let mut question = Message::new(words);
    if let Some(orders) = orders {
        question = showing(question, "Not sent yet", orders);
    }
    for hosted in games {
        let state = hosted.state();
        let kind = match kind {
            ActionKind::Send(_) => ActionKind::Write(Some(state.seq)),
            ActionKind::Undo(_) => ActionKind::Undo(Some(state.seq)),
            ActionKind::Choices(subject) => {
                ActionKind::Choices(subject.clone().filter(|name| name.len() <= MAX_SUBJECT_BYTES))
            }
            other => other.clone(),
        };
        let label = format!("{}, {}", hosted.setup.title, posts::turn(state.stage.turn));
        question =
            question.button(&label, ButtonStyle::Secondary, &Action { game: hosted.id(), owner: Some(user), kind });
    }
    Err(Box::new(question))
}
