//! The reference Discord bot. It reaches Sandtable only through the public client, and keeps no store of its own.
//!
//! Discord's interactions come to `endpoint`, and are answered privately by `replies`. The feed brings each game's
//! steps to its `hosted_game`, and `channel_sync` posts them. All that must outlast a restart is in its `metadata`.
//!
//! This crate is internal, and any release may change it. Other programs use `sandtable-client` and `sandtable-api`.

mod action;
mod bot;
mod channel_sync;
mod commands;
mod discord;
mod endpoint;
mod error;
mod guilds;
mod hosted_game;
mod hosted_games;
mod invitations;

mod metadata;
mod posts;
mod replies;

pub use bot::{Bot, Config};
pub use error::Error;
