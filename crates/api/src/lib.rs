//! Every type that crosses the wire between a Sandtable server and its clients.
//!
//! What a viewer may not know is absent from these types' JSON, never null or zero.
//!
//! A later release may add a field to any struct. So match one with `..`, and build a request from its `Default` where
//! it has one.

mod choices;
mod clock;
mod convention;
mod event;
mod feed;
mod frame;
mod game;
mod ids;
mod map;
mod measure;
mod order;
mod preview;
mod problem;
mod record;
mod reply;
mod request;
mod rulesets;
mod scenario;
mod sight;
mod text;
mod view;
mod webhook;

pub use choices::*;
pub use clock::*;
pub use convention::*;
pub use event::*;
pub use feed::*;
pub use frame::*;
pub use game::*;
pub use ids::*;
pub use map::*;
pub use measure::*;
pub use order::*;
pub use preview::*;
pub use problem::*;
pub use record::*;
pub use reply::*;
pub use request::*;
pub use rulesets::*;
pub use scenario::*;
pub use sight::*;
pub use text::*;
pub use view::*;
pub use webhook::*;

/// For flags, which are left out of the JSON unless they are set.
fn is_false(flag: &bool) -> bool {
    !flag
}
