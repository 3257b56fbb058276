//! What changes during a game. The potatoes are kept apart from the battle, all of which is public.

use std::borrow::Borrow;

use sandtable_api::Time;
use serde_json::Value;

use crate::gunnery::Gunnery;
use crate::*;

sides!(Navy {
    Spanish: "spanish", "the Spanish";
    American: "american", "the Americans";
});

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub(crate) battle: Battle,
    /// One for each ship.
    pub(crate) potatoes: Vec<Potato>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Potato {
    pub(crate) side: Navy,
    pub(crate) pellets: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Progress {
    pub(crate) gunnery: Gunnery,
    /// Whose half of the turn it is.
    pub(crate) side: Navy,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Move,
    Salvo,
    Live { opens_at: Time },
    Over,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Condition {
    /// In units.
    pub(crate) speed: u32,
    pub(crate) plight: Option<Plight>,
    pub(crate) hits: Hits,
    /// Points on its side view.
    pub(crate) holes: Vec<Point>,
    /// How many of the holes have been judged.
    pub(crate) judged: usize,
    pub(crate) bridge_moves: u32,
    pub(crate) turret_moves: u32,
    pub(crate) loaded_at: Option<Time>,
}

/// Why a ship that is on the table is out of action.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Plight {
    /// Scuttled, and still afloat.
    Sinking {
        moves: u32,
    },
    Aground,
    Struck,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Waiting,
    Scuttled,
    Sunk,
    Escaped,
    /// Off the table, but not to freedom.
    Left,
}

impl Condition {
    pub(crate) fn sinks_in(&self) -> Option<u32> {
        if let Some(Plight::Sinking { moves }) = self.plight { Some(moves) } else { None }
    }

    /// The ship will neither move nor fire again.
    pub(crate) fn halt(&mut self, plight: Option<Plight>) {
        (self.plight, self.speed, self.bridge_moves, self.turret_moves) = (plight, 0, 0, 0);
    }
}

/// Takes a ship off the table. One that was already scuttled stays scuttled, whatever finishes it.
pub(crate) fn retire(ship: &mut kit::PieceState<Santiago>, fate: Fate) {
    ship.fate = Some(if ship.condition.sinks_in().is_some() { Fate::Scuttled } else { fate });
    ship.condition.halt(None);
}

/// What one audience knows.
pub struct Seen {
    pub(crate) battle: Battle,
    /// For each ship, and absent for an enemy's.
    pub(crate) pellets: Vec<Option<u32>>,
}

impl Borrow<Battle> for Seen {
    fn borrow(&self) -> &Battle {
        &self.battle
    }
}

impl State {
    /// `santiago.ammunition`
    pub(crate) fn seen_by(&self, audience: Audience<Navy>) -> Seen {
        let pellets = self.potatoes.iter().map(|potato| audience.knows(potato.side).then_some(potato.pellets));
        Seen { battle: self.battle.clone(), pellets: pellets.collect() }
    }
}

/// Formats 1 and 2 listed `ships`, each with a `fate` that might also be a plight or `in_action`.
pub(crate) fn migrate(state: &mut Value) {
    let Some(battle) = state.get_mut("battle").and_then(Value::as_object_mut) else { return };
    let Some(Value::Array(mut ships)) = battle.remove("ships") else { return };
    for ship in ships.iter_mut().filter(|ship| ship.is_object()) {
        ship["figures"] = 1.into();
        if ship["fate"] == "in_action" {
            ship["fate"] = Value::Null;
        } else if Plight::deserialize(&ship["fate"]).is_ok() {
            ship["plight"] = ship["fate"].take();
        }
    }
    battle.insert("pieces".into(), ships.into());
}
