//! An async, typed client for a Sandtable server, over HTTP or HTTPS. It runs on Tokio.
//!
//! A [`Client`] reaches a server, and a [`Game`] reaches one game with one token. [`Steps`] follows a game by
//! WebSocket, and a [`FeedFollower`] follows all of an API key's games. It does not cover conventions, uploading
//! a scenario, lines of sight or battle reports.
//!
//! ```no_run
//! use sandtable_client::api::{Level, NewGame, NewSeat, Seq};
//! use sandtable_client::{Client, Result};
//!
//! async fn play(api_key: &str) -> Result<()> {
//!     let client = Client::new("http://127.0.0.1:8080")?.with_token(api_key);
//!     let seats = vec![
//!         NewSeat { side: "union".into(), claim: true, ..NewSeat::default() },
//!         NewSeat { side: "confederate".into(), computer: Some(Level::Recruit), ..NewSeat::default() },
//!     ];
//!     let new = NewGame { scenario: "houter-junction".into(), seats: Some(seats), ..NewGame::default() };
//!     let created = client.create(&new).await?;
//!     let token = created.seats[0].token.as_deref().expect("a claimed seat has a token");
//!
//!     let game = client.game(created.id).with_token(token);
//!     let mut steps = game.follow(None).await?;
//!     let mut answered = Seq(0);
//!     loop {
//!         let view = steps.view();
//!         if view.prompt.is_some() && view.seq >= answered {
//!             answered = game.orders(&game.suggestion(Level::Veteran).await?).await?.seq;
//!         }
//!         let Some(step) = steps.next().await? else { return Ok(()) };
//!         step.events.iter().for_each(|event| println!("{}", event.text));
//!     }
//! }
//! ```
//!
//! # Retries
//!
//! A request is sent again after a lost connection, a 429, a 503, or a proxy's 502 or 504, for as long as
//! [`Client::with_patience`] allows. The pauses grow, and are never shorter than `Retry-After`. Every `POST` carries an
//! idempotency key, the same in each attempt, so it takes effect once. The `…_keyed` methods let you choose that key,
//! which makes the call safe to repeat even after your program restarts.
//!
//! The few changes that the server keeps no key for say so. They are sent again only if they cannot have been taken:
//! when no connection was made, or after a 429.
//!
//! No token appears in an [`Error`], or in the `Debug` output of anything here.

#![warn(missing_docs)]

mod backoff;
mod client;
mod error;
mod feed;
mod game;
mod hosting;
mod request;
mod socket;
mod steps;

pub use client::Client;
pub use error::{Error, Result};
pub use feed::{FeedFollower, FeedStart};
pub use game::Game;
/// The types of requests and replies.
pub use sandtable_api as api;
pub use steps::Steps;
