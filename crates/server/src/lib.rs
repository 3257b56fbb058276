//! Sandtable's REST and WebSocket service. It names no game. `docs/architecture.md` explains how it is put together.
//!
//! This crate is internal, and any release may change it. Other programs use `sandtable-client` and `sandtable-api`.

mod access;
mod app;
mod conventions;
mod devices;
mod error;
mod fair_queue;
mod games;
mod http;
mod json;
mod limit;
mod links;
mod monitoring;
mod packed;
mod pages;
mod patch;
mod qr;
mod rendering;
mod reporting;
mod request_id;
mod retry;
mod secrets;
mod server;
mod store;
#[cfg(test)]
mod testing;
mod webhooks;
mod workers;
mod ws;

pub use error::StartError;
pub use http::TrustedProxies;
pub use limit::Limits;
pub use server::{Config, Server};
pub use store::{
    ApiKey, Backup, BackupError, DatabaseError, Holdings, InventoryError, Item, KeyError, Kind, Restored, Selection,
    Store, Unresponsive, Usage, Watchdog,
};
