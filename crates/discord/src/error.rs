//! Why the bot, or one piece of its work, failed.

use std::io;
use std::net::SocketAddr;

use sandtable_chat::PostError;

pub(crate) type Result<T, E = TaskError> = std::result::Result<T, E>;

/// Why the bot cannot start or go on. It never holds a token.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("cannot listen on {0}")]
    Listen(SocketAddr, #[source] io::Error),
    #[error("Sandtable does not accept the API key; make one with `sandtable key create NAME`")]
    ApiKey,
    #[error("the Sandtable server has been restored from a backup; start the bot again")]
    Restored,
    #[error("cannot use the Sandtable server")]
    Sandtable(#[source] sandtable_client::Error),
    #[error("Discord does not accept the bot's token; copy it from the Bot page of Discord's developer portal")]
    BotToken,
    #[error("cannot use Discord: {0}")]
    Discord(String),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum TaskError {
    #[error("Sandtable: {0}")]
    Sandtable(#[from] sandtable_client::Error),
    #[error("Discord: {0}")]
    Discord(#[from] DiscordError),
    /// The player cannot do that, and this tells them why, in Markdown.
    #[error("{0}")]
    Declined(String),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum DiscordError {
    #[error("the bot's token is void")]
    VoidToken,
    #[error("status {status}, {body}")]
    Refused { status: u16, code: Option<u64>, body: String },
    #[error("{0}")]
    Failed(String),
}

impl DiscordError {
    /// Nothing, if the same request may succeed when it is sent again.
    pub(crate) fn refusal(&self) -> Option<PostError> {
        match self {
            Self::Refused { status, code, .. } => PostError::of(*status, *code),
            _ => None,
        }
    }
}

pub(crate) fn declined<T>(why: impl Into<String>) -> Result<T> {
    Err(TaskError::Declined(why.into()))
}

impl From<sandtable_client::Error> for Error {
    fn from(error: sandtable_client::Error) -> Self {
        match error.problem() {
            Some(problem) if matches!(problem.status, 401 | 403) => Self::ApiKey,
            _ => Self::Sandtable(error),
        }
    }
}

impl From<DiscordError> for Error {
    fn from(error: DiscordError) -> Self {
        match error {
            DiscordError::VoidToken => Self::BotToken,
            other => Self::Discord(other.to_string()),
        }
    }
}

impl From<reqwest::Error> for DiscordError {
    fn from(error: reqwest::Error) -> Self {
        // The address may hold an interaction's token.
        let error = error.without_url();
        let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |cause| cause.source());
        Self::Failed(causes.map(ToString::to_string).collect::<Vec<_>>().join(": "))
    }
}
