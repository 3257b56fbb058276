//! Tests of the real binary, over real sockets and on real PostgreSQL, written as a client would be. They need no set-up.

#![allow(clippy::unwrap_used, reason = "a failed unwrap in a test's helper fails the test, as it should")]

mod backups;
mod bot_guide;
mod channels;
mod client;
mod clocks;
mod club;
mod commands;
mod completions;
mod computer_seats;
mod convention_access;
mod conventions;
mod credentials;
mod deploying;
mod dice_page;
mod discord_bot;
mod discord_double;
mod discord_game;
mod faults;
mod feed;
mod freezing;
mod frozen;
mod harness;
mod keys;
mod limits;
mod live_gunnery;
mod monitoring;
mod nginx;
mod nodes;
mod pictures;
mod playing;
mod readme;
mod refusals;
mod restarts;
mod seats;
mod socket_fuzz;
mod sockets;
mod starting;
mod text_orders;
mod twins;
mod uploads;
mod webhooks;
mod whole_game;
