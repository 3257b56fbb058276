//! Sends games' steps to addresses that their hosts and players have registered.

mod address;
mod backoff;
mod channel;
mod delivering;
mod http_sender;
mod message;
mod posting;
mod registering;
mod standard;

pub(crate) use self::delivering::deliver;
pub(crate) use self::http_sender::HttpSender;
pub(crate) use self::registering::{owner, register, show};
