//! What happens in a game, before it is put into words.

use sandtable_api::santiago::Hits;
use sandtable_api::{Length, Point};

use super::helm::Manoeuvre;
use super::passage::Passage;
use super::setup::Navy;
use super::state::{Fate, ShipNumber};
use sandtable_rules::ground::{Base, Edge};

pub enum Event {
    Turn(u32),
    PotatoRoll { ship: ShipNumber },
    Arrives { ship: ShipNumber, base: Base },
    ScuttleRoll { ship: ShipNumber },
    KeepsClear { ship: ShipNumber, manoeuvre: Manoeuvre },
    Sails(Vec<Run>),
    Collides { ship: ShipNumber, other: ShipNumber, at: Point },
    CollisionRoll { ship: ShipNumber },
    Aground { ship: ShipNumber, at: Point },
    Leaves { ship: ShipNumber, edge: Edge, fate: Fate },
    AnswersHelm { ship: ShipNumber },
    GoesDown { ship: ShipNumber, at: Point },
    Strikes { ship: ShipNumber, captor: ShipNumber },
    Countdown { side: Navy },
    ScatterRoll { ship: ShipNumber, target: ShipNumber, shots: u32, range: Length },
    Shot { ship: ShipNumber, target: ShipNumber, aim: Point, impact: Point },
    PotatoSpent { ship: ShipNumber },
    CeaseFire { side: Navy },
    // `top_speed` is there if these hits lowered it.
    Damaged { ship: ShipNumber, new: Hits, total: Hits, top_speed: Option<u32> },
    Sinks { ship: ShipNumber, waterline: u32, at: Point },
    BridgeRoll { ship: ShipNumber },
    TurretHit { ship: ShipNumber },
    OutOfTime { ship: ShipNumber },
}

/// One ship's part in its side's move.
pub struct Run {
    pub(super) ship: ShipNumber,
    pub(super) passage: Passage,
}
