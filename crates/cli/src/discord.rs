//! `sandtable discord`: runs the reference bot until it is told to stop.

use std::net::SocketAddr;
use std::num::NonZeroU64;

use anyhow::{Context, Result, anyhow};
use sandtable_discord::{Bot, Config, Error};

use crate::serve::address;
use crate::signals::stop_signal;
use crate::{logging, output};

const API_KEY: &str = "SANDTABLE_API_KEY";
const BOT_TOKEN: &str = "SANDTABLE_DISCORD_TOKEN";

pub(crate) const SECRETS: &str = "Secrets are read only from the environment:
  SANDTABLE_API_KEY        An API key for the bot alone, from `sandtable key create NAME`
  SANDTABLE_DISCORD_TOKEN  The bot's token, from Discord's developer portal";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The Sandtable server
    #[arg(long, value_name = "URL", env = "SANDTABLE_URL", default_value = "http://127.0.0.1:8080")]
    server: String,
    /// The IP address and port on which to take Discord's interactions
    #[arg(long, value_name = "ADDRESS", env = "SANDTABLE_DISCORD_LISTEN", default_value = "127.0.0.1:8081", value_parser = address)]
    listen: SocketAddr,
    /// The id of a Discord server in which games may be started. Repeat it for several [default: the bot's only server]
    #[arg(long = "guild", value_name = "ID", env = "SANDTABLE_DISCORD_GUILDS", value_delimiter = ',')]
    guilds: Vec<NonZeroU64>,
    /// Discord, or a stand-in for it
    #[arg(long, value_name = "URL", env = "SANDTABLE_DISCORD_URL", default_value = "https://discord.com")]
    discord_url: String,
    /// How logs are written to standard error. SANDTABLE_LOG sets how much
    #[arg(long, value_name = "FORMAT", env = "SANDTABLE_LOG_FORMAT", default_value = "text")]
    log_format: logging::Format,
}

#[tokio::main]
pub(crate) async fn run(Arguments { server, listen, guilds, discord_url, log_format }: Arguments) -> Result<()> {
    let api_key = secret(API_KEY, "an API key from `sandtable key create NAME`")?;
    let bot_token = secret(BOT_TOKEN, "the token on the Bot page of Discord's developer portal")?;
    logging::start(log_format)?;
    let mut stop = Box::pin(stop_signal()?);
    let bot = tokio::select! {
        started = Bot::start(Config { listen, server_url: server, api_key, discord_url, bot_token, guilds }) => started.map_err(blame)?,
        () = &mut stop => return Ok(()),
    };
    output::print(format_args!(
        "The bot takes interactions at {}\nDiscord must reach that through a public HTTPS address.",
        bot.url()
    ))?;
    bot.run(stop).await.map_err(blame)
}

fn secret(variable: &str, what: &str) -> Result<String> {
    let value = std::env::var(variable).ok().map(|value| value.trim().to_owned());
    value.filter(|value| !value.is_empty()).with_context(|| format!("set {variable} to {what}"))
}

/// Names the setting to look at.
fn blame(error: Error) -> anyhow::Error {
    let setting = match error {
        Error::Listen(..) => "--listen",
        Error::ApiKey => API_KEY,
        Error::Sandtable(_) => "--server",
        Error::BotToken => BOT_TOKEN,
        _ => return error.into(),
    };
    anyhow!(error).context(format!("check {setting}"))
}
