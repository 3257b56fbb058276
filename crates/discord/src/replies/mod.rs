//! Works out what an interaction asks for, and does it. Every reply is private.

mod choices;
mod looking;
mod ordering;
mod picking;
mod player;
mod seating;

use std::sync::Arc;

use sandtable_chat::{Message, escape};
use serde_json::Value;
use twilight_model::application::interaction::{Interaction, InteractionData};
use twilight_model::channel::message::component::ButtonStyle;

use self::player::SeatedUser;
use crate::action::{Action, ActionKind};
use crate::bot::App;
use crate::commands::{self, SlashCommand};
use crate::discord::UserId;
use crate::error::{Result, TaskError};
use crate::guilds::GuildId;
use crate::hosted_game::HostedGame;
use crate::metadata::GameSetup;

const NOT_UNDERSTOOD: &str = "This bot does not know that command or button. Type `/sandtable` to see what it does.";
const STALE: &str = "Play has moved on since they were written. Look at your map again.";

/// How to respond at once.
pub(crate) enum ReplyPlan {
    Say(Message),
    Form(Value),
    /// Defer the reply, and do this.
    Defer(Box<Job>),
}

pub(crate) enum Job {
    Create(GameSetup, Option<GuildId>),
    Play(PlayRequest),
}

/// Something that a user asks of one game.
pub(crate) struct PlayRequest {
    hosted: Arc<HostedGame>,
    user: UserId,
    name: String,
    kind: ActionKind,
    orders: Option<String>,
    /// An idempotency key, the same if the interaction comes twice.
    key: String,
}

pub(crate) fn plan(app: &App, interaction: &Interaction) -> ReplyPlan {
    try_plan(app, interaction).unwrap_or_else(|refusal| ReplyPlan::Say(*refusal))
}

fn try_plan(app: &App, interaction: &Interaction) -> Result<ReplyPlan, Box<Message>> {
    let say = |words: &str| Box::new(Message::new(words));
    let user = interaction.author_id().ok_or_else(|| say(NOT_UNDERSTOOD))?;
    let key = format!("discord-{}", interaction.id);
    let pressed = |custom_id: &str, orders| {
        let Action { game, owner, kind } = Action::parse(custom_id).ok_or_else(|| say(NOT_UNDERSTOOD))?;
        if owner.is_some_and(|owner| owner != user) {
            return Err(say("That button is another player's."));
        }
        Ok((app.games.get(game).ok_or_else(|| say("That game is over."))?, kind, orders))
    };
    let (hosted, kind, orders) = match &interaction.data {
        Some(InteractionData::ApplicationCommand(command)) => match commands::read(command) {
            Some(SlashCommand::New(options)) => {
                let setup = seating::set_up(app, interaction, user, options, key).map_err(say)?;
                return Ok(ReplyPlan::Defer(Box::new(Job::Create(setup, interaction.guild_id))));
            }
            Some(SlashCommand::Play(kind, orders)) => {
                (picking::game_of(app, interaction, user, &kind, orders.as_deref())?, kind, orders)
            }
            Some(SlashCommand::Mistake(words)) => return Err(say(words)),
            None => return Err(say(NOT_UNDERSTOOD)),
        },
        Some(InteractionData::MessageComponent(press)) => pressed(&press.custom_id, ordering::shown_in(interaction))?,
        Some(InteractionData::ModalSubmit(form)) => pressed(&form.custom_id, Some(ordering::typed_in(form)))?,
        _ => return Err(say(NOT_UNDERSTOOD)),
    };
    let state = hosted.state();
    if state.progress.seat_of(user).is_none() && !matches!(kind, ActionKind::Sit(_)) {
        return Err(say(
            "You have no side in this game. Take one with its buttons, or start a game with `/sandtable new`.",
        ));
    }
    if let ActionKind::Write(seen) = kind {
        return Ok(ReplyPlan::Form(ordering::form(&hosted, user, seen.unwrap_or(state.seq), orders)));
    }
    let name = seating::name_of(interaction);
    Ok(ReplyPlan::Defer(Box::new(Job::Play(PlayRequest { hosted, user, name, kind, orders, key }))))
}

impl Job {
    pub(crate) async fn run(self, app: &App) -> Message {
        let outcome = match self {
            Self::Create(setup, guild) => seating::create(app, &setup, guild).await,
            Self::Play(request) => request.run(app).await,
        };
        outcome.unwrap_or_else(|error| Message::new(explain(&error)))
    }
}

impl PlayRequest {
    async fn run(self, app: &App) -> Result<Message> {
        let Self { hosted, user, name, kind, orders, key } = self;
        if let ActionKind::Sit(seat) = &kind {
            seating::claim(&hosted, seat, user, name).await?;
        }
        let player = SeatedUser::at(app, &hosted, user).await?;
        match kind {
            ActionKind::Sit(_) => seating::brief(&player).await,
            ActionKind::CallComputer(level) => seating::call_computer(app, &hosted, level).await,
            ActionKind::Show | ActionKind::Write(_) => looking::show(&player).await,
            ActionKind::Choices(subject) => choices::list(&player, subject.as_deref()).await,
            ActionKind::Suggest => ordering::suggest(&player).await,
            ActionKind::Send(seen) => ordering::send(&player, seen, orders, &key).await,
            ActionKind::Undo(seen) => ordering::undo(&player, seen).await,
            ActionKind::AskToConcede => {
                let question = format!("Give up **{}**? It cannot be taken back.", escape(&hosted.setup.title));
                Ok(Message::new(question).button("Concede", ButtonStyle::Danger, &player.action(ActionKind::Concede)))
            }
            ActionKind::Concede => Ok(player.game.concede().await.map(|_| Message::new("You have conceded."))?),
        }
    }
}

/// In Markdown, for the player.
fn explain(error: &TaskError) -> String {
    let problem = match error {
        TaskError::Declined(why) => return why.clone(),
        TaskError::Sandtable(error) => error.problem().filter(|problem| problem.status < 500),
        TaskError::Discord(_) => None,
    };
    let Some(problem) = problem else {
        tracing::warn!(%error, "a player's request failed");
        let absent = if matches!(error, TaskError::Discord(_)) { "Discord" } else { "The game's server" };
        return format!("{absent} is not answering. Try again in a minute.");
    };
    // The server's own words for these are meant for programmers.
    match problem.code.as_str() {
        "stale_prompt" => STALE.into(),
        "bad_token" | "bad_invite" => "The server's host has taken this seat back.".into(),
        "unknown_game" => "That game has been deleted.".into(),
        _ if problem.errors.is_empty() => escape(&problem.detail),
        _ => problem.errors.iter().map(|error| format!("- {}", escape(&error.detail))).collect::<Vec<_>>().join("\n"),
    }
}
