//! What most files of a game need.

pub use sandtable_api::{
    self as api, Choice, Choices, Destination, Facing, Formation, FormationId, GameResult, Length, Modifier, Odds,
    Order, Pick, PieceId, Point, Preview, SideId, Standpoint, Subject, Takes, Terrain, Word,
};
pub use serde::{Deserialize, Serialize};

pub use crate::engine::{
    Ask, Audience, Change, CorrectionError, Directive, GameModule, Member, Mistakes, OptionSpec, Options, Random,
    Reading, Refusal, RulesView, Ruleset, Side, Status, Tactics, Term, Throw, Verb, applying, check_each, modifier,
    net, term, verb,
};
pub use crate::ground::{Base, Geometry, Ground, Polyline, Terrains, mean};
pub use crate::kit::{
    DiceCount, DicePool, PieceNo, Score, Stance, Test, UnitType, Wargame, Weapon, game_result, leader, picks, word,
};
pub use crate::prose::{all_of, capitalised, counted, in_words, one_of, quoted};
pub use crate::{game_module, merge_fields, sides};
