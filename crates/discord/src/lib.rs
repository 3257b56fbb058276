//! The reference Discord bot. It reaches Sandtable only through the public client, and keeps no store of its own.
//!
//! Discord's interactions come to `endpoint`, and are answered privately by `replies`. The feed brings each game's steps
//! to its `table`, whose `herald` posts to the channel. All that must outlast a restart is in a game's `notes`.
//!
//! This crate is internal, and any release may change it. Other programs use `sandtable-client` and `sandtable-api`.

mod action;
mod bot;
mod commands;
mod discord;
mod endpoint;
mod error;
mod guilds;
mod herald;
mod invitations;
mod message;
mod notes;
mod posts;
mod replies;
mod table;
mod tables;

pub use bot::{Bot, Config};
pub use error::Error;
