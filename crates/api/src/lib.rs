//! Every type that crosses the wire between a Sandtable server and its clients.
//!
//! What a viewer may not know is absent from these types' JSON, never null or zero.
//!
//! A later release may add fields and words, so replies and enums are `#[non_exhaustive]`. When a reply is read, an
//! unknown field is passed over and an unknown word becomes `Unknown`. A request may gain a field too: build it from its
//! `Default`. The variants that a program builds, such as those of an `Action`, keep the fields that they have.
//! The attributes `#[open]` and `#[two_way]` on these types see to that, and `sandtable-api-macros` describes them.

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

/// Run by `cargo test -p sandtable-api`, since the rest of the workspace turns `exact` on.
#[cfg(all(test, not(feature = "exact")))]
mod later_releases;
