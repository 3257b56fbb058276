//! Works out what an interaction asks for, and does it. Every reply is private.

mod choices;
mod looking;
mod ordering;
mod picking;
mod player;
mod seating;

use std::sync::Arc;

use sandtable_chat::escape;
use serde_json::Value;
use twilight_model::application::interaction::{Interaction, InteractionData};
use twilight_model::channel::message::component::ButtonStyle;

use self::player::Player;
use crate::action::{Action, Deed};
use crate::bot::App;
use crate::commands::{self, Command};
use crate::error::Fault;
use crate::guilds::GuildId;
use crate::message::{Message, UserId};
use crate::notes::Setup;
use crate::table::Table;

const NOT_UNDERSTOOD: &str = "This bot does not know that command or button. Type `/sandtable` to see what it does.";
const STALE: &str = "Play has moved on since they were written. Look at your map again.";

/// How to respond at once.
pub(crate) enum Plan {
    Say(Message),
    Form(Value),
    /// Defer the reply, and do this.
    Work(Box<Work>),
}

pub(crate) enum Work {
    Create(Setup, Option<GuildId>),
    Play(Request),
}

/// Something that a user asks of one game.
pub(crate) struct Request {
    table: Arc<Table>,
    user: UserId,
    name: String,
    deed: Deed,
    orders: Option<String>,
    /// An idempotency key, the same if the interaction comes twice.
    key: String,
}

pub(crate) fn plan(app: &App, interaction: &Interaction) -> Plan {
    try_plan(app, interaction).unwrap_or_else(|refusal| Plan::Say(*refusal))
}

fn try_plan(app: &App, interaction: &Interaction) -> Result<Plan, Box<Message>> {
    let say = |words: &str| Box::new(Message::new(words));
    let user = interaction.author_id().ok_or_else(|| say(NOT_UNDERSTOOD))?;
    let key = format!("discord-{}", interaction.id);
    let pressed = |custom_id: &str, orders| {
        let Action { game, owner, deed } = Action::parse(custom_id).ok_or_else(|| say(NOT_UNDERSTOOD))?;
        if owner.is_some_and(|owner| owner != user) {
            return Err(say("That button is another player's."));
        }
        Ok((app.tables.get(game).ok_or_else(|| say("That game is over."))?, deed, orders))
    };
    let (table, deed, orders) = match &interaction.data {
        Some(InteractionData::ApplicationCommand(command)) => match commands::read(command) {
            Some(Command::New(wish)) => {
                let setup = seating::set_up(app, interaction, user, wish, key).map_err(say)?;
                return Ok(Plan::Work(Box::new(Work::Create(setup, interaction.guild_id))));
            }
            Some(Command::Play(deed, orders)) => {
                (picking::game_of(app, interaction, user, &deed, orders.as_deref())?, deed, orders)
            }
            Some(Command::Mistake(words)) => return Err(say(words)),
            None => return Err(say(NOT_UNDERSTOOD)),
        },
        Some(InteractionData::MessageComponent(press)) => pressed(&press.custom_id, ordering::shown_in(interaction))?,
        Some(InteractionData::ModalSubmit(form)) => pressed(&form.custom_id, Some(ordering::typed_in(form)))?,
        _ => return Err(say(NOT_UNDERSTOOD)),
    };
    let state = table.state();
    if state.progress.seat_of(user).is_none() && !matches!(deed, Deed::Sit(_)) {
        return Err(say(
            "You have no side in this game. Take one with its buttons, or start a game with `/sandtable new`.",
        ));
    }
    if let Deed::Write(seen) = deed {
        return Ok(Plan::Form(ordering::form(&table, user, seen.unwrap_or(state.seq), orders)));
    }
    let name = seating::name_of(interaction);
    Ok(Plan::Work(Box::new(Work::Play(Request { table, user, name, deed, orders, key }))))
}

impl Work {
    pub(crate) async fn carry_out(self, app: &App) -> Message {
        let outcome = match self {
            Self::Create(setup, guild) => seating::create(app, &setup, guild).await,
            Self::Play(request) => request.carry_out(app).await,
        };
        outcome.unwrap_or_else(|fault| Message::new(explain(&fault)))
    }
}

impl Request {
    async fn carry_out(self, app: &App) -> Result<Message, Fault> {
        let Self { table, user, name, deed, orders, key } = self;
        if let Deed::Sit(seat) = &deed {
            seating::claim(&table, seat, user, name).await?;
        }
        let player = Player::at(app, &table, user).await?;
        match deed {
            Deed::Sit(_) => seating::brief(&player).await,
            Deed::CallComputer(level) => seating::call_computer(app, &table, level).await,
            Deed::Show | Deed::Write(_) => looking::show(&player).await,
            Deed::Choices(subject) => choices::list(&player, subject.as_deref()).await,
            Deed::Suggest => ordering::suggest(&player).await,
            Deed::Send(seen) => ordering::send(&player, seen, orders, &key).await,
            Deed::Undo(seen) => ordering::undo(&player, seen).await,
            Deed::AskToConcede => {
                let question = format!("Give up **{}**? It cannot be taken back.", escape(&table.setup.title));
                Ok(Message::new(question).button("Concede", ButtonStyle::Danger, &player.action(Deed::Concede)))
            }
            Deed::Concede => Ok(player.game.concede().await.map(|_| Message::new("You have conceded."))?),
        }
    }
}

/// In Markdown, for the player.
fn explain(fault: &Fault) -> String {
    let problem = match fault {
        Fault::Declined(why) => return why.clone(),
        Fault::Sandtable(error) => error.problem().filter(|problem| problem.status < 500),
        Fault::Discord(_) => None,
    };
    let Some(problem) = problem else {
        tracing::warn!(%fault, "a player's request failed");
        let absent = if matches!(fault, Fault::Discord(_)) { "Discord" } else { "The game's server" };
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
