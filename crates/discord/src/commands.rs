//! The slash command: how it is registered, and how one that was typed is read.

use sandtable_chat::{clip, limits};
use sandtable_client::api::{Clock, OnTimeout, ScenarioId, ScenarioSummary};
use serde_json::{Value, json};
use twilight_model::application::command::CommandOptionType as Kind;
use twilight_model::application::interaction::InteractionContextType;
use twilight_model::application::interaction::application_command::{CommandData, CommandOptionValue};
use twilight_model::oauth::ApplicationIntegrationType;

use crate::action::ActionKind;

const MAX_CLOCK_HOURS: u32 = 90 * 24;

pub(crate) enum SlashCommand {
    New(NewGameOptions),
    /// For the game that the user is playing, with any orders that they typed.
    Play(ActionKind, Option<String>),
    /// What to tell the user.
    Mistake(&'static str),
}

/// The game that somebody asks for.
pub(crate) struct NewGameOptions {
    pub(crate) scenario: ScenarioId,
    pub(crate) name: Option<String>,
    pub(crate) clock: Option<Clock>,
}

pub(crate) fn definitions(scenarios: &[ScenarioSummary]) -> Value {
    let choice = |name: &str, value: &str| json!({"name": clip(name, limits::CHOICE_NAME), "value": value});
    let scenarios = scenarios.iter().take(limits::CHOICES).map(|each| choice(&each.name, each.id.as_str()));
    let when_late = [
        choice("The computer gives their orders", "computer"),
        choice("They give no orders", "hold"),
        choice("They lose the game", "forfeit"),
    ];
    let new = json!([
        {"type": Kind::String, "name": "scenario", "description": "The battle to fight", "required": true,
         "choices": scenarios.collect::<Vec<_>>()},
        {"type": Kind::String, "name": "name", "description": "What to call the game", "max_length": 80},
        {"type": Kind::Integer, "name": "hours", "description": "The time allowed for each decision. No limit if left out",
         "min_value": 1, "max_value": MAX_CLOCK_HOURS},
        {"type": Kind::String, "name": "late", "choices": when_late,
         "description": "What happens to a player whose hours run out. The computer steps in if left out"},
    ]);
    let piece =
        json!([{"type": Kind::String, "name": "piece", "description": "One piece or formation", "max_length": 80}]);
    let text = json!([{"type": Kind::String, "name": "text", "max_length": limits::TEXT_INPUT,
                       "description": "All your orders, with ; between them. Leave it out for a form"}]);
    let subcommands = [
        ("new", "Start a game in this channel, against a person or the computer", new),
        ("map", "See your own map and forces, privately", json!([])),
        ("choices", "See what you can order, with examples", piece),
        ("orders", "Give your orders", text),
        ("suggest", "See the orders that the computer would give", json!([])),
        ("undo", "Take back your orders, while the other side is still deciding", json!([])),
        ("concede", "Give up the game", json!([])),
    ];
    let subcommand = |(name, description, options)| json!({"type": Kind::SubCommand, "name": name, "description": description, "options": options});
    json!([{
        "name": "sandtable",
        "description": "Play a tabletop wargame",
        "contexts": [InteractionContextType::Guild],
        "integration_types": [ApplicationIntegrationType::GuildInstall],
        "options": subcommands.map(subcommand),
    }])
}

pub(crate) fn read(command: &CommandData) -> Option<SlashCommand> {
    let subcommand = command.options.first()?;
    let CommandOptionValue::SubCommand(options) = &subcommand.value else { return None };
    let option = |name: &str| options.iter().find(|option| option.name == name).map(|option| &option.value);
    let text = |name| match option(name) {
        Some(CommandOptionValue::String(text)) => Some(text.clone()),
        _ => None,
    };
    let kind = match subcommand.name.as_str() {
        "new" => {
            let on_timeout = match text("late").as_deref() {
                Some("hold") => OnTimeout::Hold,
                Some("forfeit") => OnTimeout::Forfeit,
                _ => OnTimeout::Computer,
            };
            let seconds = match option("hours") {
                Some(CommandOptionValue::Integer(hours)) => Some(u32::try_from(*hours).ok()?.saturating_mul(3600)),
                _ => None,
            };
            if seconds.is_none() && text("late").is_some() {
                return Some(SlashCommand::Mistake("Nobody can be `late` without a clock. Give `hours` too."));
            }
            let clock = seconds.map(|seconds| Clock { seconds, on_timeout, quiet_hours: None });
            return Some(SlashCommand::New(NewGameOptions {
                scenario: text("scenario")?.into(),
                name: text("name"),
                clock,
            }));
        }
        "map" => ActionKind::Show,
        "choices" => ActionKind::Choices(text("piece")),
        "orders" if text("text").is_some() => ActionKind::Send(None),
        "orders" => ActionKind::Write(None),
        "suggest" => ActionKind::Suggest,
        "undo" => ActionKind::Undo(None),
        "concede" => ActionKind::AskToConcede,
        _ => return None,
    };
    Some(SlashCommand::Play(kind, text("text")))
}
