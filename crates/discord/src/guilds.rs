//! The Discord servers in which games may be started. While an application's Public Bot switch is on, anyone can add
//! the bot to a server of their own, and its games there would be the club's API key's.

use std::sync::OnceLock;

use twilight_model::id::Id;
use twilight_model::id::marker::GuildMarker;

use crate::discord::Discord;
use crate::error::DiscordError;

pub(crate) type GuildId = Id<GuildMarker>;

pub(crate) struct Guilds(OnceLock<Vec<GuildId>>);

impl Guilds {
    pub(crate) fn new(named: Vec<GuildId>) -> Self {
        Self(if named.is_empty() { OnceLock::new() } else { named.into() })
    }

    /// Those that the operator named, or else the bot's only server. Once that is found, a server that adds the bot
    /// later changes nothing.
    pub(crate) async fn allowed(&self, discord: &Discord) -> Result<&[GuildId], DiscordError> {
        if self.0.get().is_none() {
            match discord.guilds().await?[..] {
                [] => {}
                [only] => _ = self.0.set(vec![only]),
                ref several => {
                    let guilds = Vec::from_iter(several.iter().map(|guild| guild.get()));
                    tracing::warn!(
                        ?guilds,
                        "no game can start until --guild says which of the bot's servers are yours"
                    );
                }
            }
        }
        Ok(self.0.get().map_or(&[], Vec::as_slice))
    }
}
