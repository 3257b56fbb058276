//! Examples of play, a file for each procedure. Every expected value comes from the rules.

mod correction;
mod fire;
mod guns;
mod impact;
mod loading;
mod morale;
mod movement;
mod orders;
mod previews;
mod railway;
mod secrets;
mod setting_up;
mod sight;
mod table;
mod train;
mod train_in_action;
mod vehicles;
mod victory;

use sandtable_api::houter::Morale::{self, GoodOrder, Routed, Shaken};
use sandtable_api::{Facing, Length, Point};
use sandtable_rules::engine::trial::Script;
use sandtable_rules::ground::Base;
use serde_json::{Value, json};

use self::orders::*;
use self::table::*;
use crate::{Army, FixtureKind, Presence};
