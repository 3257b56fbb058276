//! The games that Sandtable is built with. The list is in this crate's `Cargo.toml`.
//!
//! Only the command line and tests depend on it, so that editing a game rebuilds little else.

use sandtable_rules::Catalogue;

pub const CATALOGUE: Catalogue = Catalogue(&include!(concat!(env!("OUT_DIR"), "/modules.rs")));
