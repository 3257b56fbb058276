//! What a seat is in charge of: whole formations, halves of others, and perhaps its side's own decisions.

use sandtable_api::{Formation, FormationId, PieceId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct SeatAssignment {
    /// It takes side-wide decisions, and orders pieces that are in no formation.
    pub(super) first: bool,
    /// Whole formations.
    pub(super) commands: Vec<FormationId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) halves: Vec<Half>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Half {
    formation: FormationId,
    pieces: Vec<PieceId>,
}

impl Half {
    /// The earlier pieces and the later. An odd one goes with the earlier.
    pub(super) fn both_of(formation: &Formation) -> [Self; 2] {
        let (earlier, later) = formation.pieces.split_at(formation.pieces.len().div_ceil(2));
        [earlier, later].map(|pieces| Self { formation: formation.id.clone(), pieces: pieces.to_vec() })
    }
}

impl SeatAssignment {
    /// `None` stands for the pieces in no formation.
    pub(super) fn has_all_of(&self, formation: &Option<FormationId>) -> bool {
        formation.as_ref().map_or(self.first, |formation| self.commands.contains(formation))
    }

    pub(super) fn covers(&self, piece: &PieceId, formation: &Option<FormationId>) -> bool {
        self.has_all_of(formation) || self.halves.iter().any(|half| half.pieces.contains(piece))
    }

    pub(super) fn has_no_formation(&self) -> bool {
        self.commands.is_empty() && self.halves.is_empty()
    }

    /// Each formation of which it has all or half, once.
    pub(super) fn formations(&self) -> Vec<FormationId> {
        let mut formations = self.commands.clone();
        for half in &self.halves {
            if !formations.contains(&half.formation) {
                formations.push(half.formation.clone());
            }
        }
        formations
    }

    pub(super) fn take_on(&mut self, other: &Self) {
        self.first |= other.first;
        self.commands.extend(other.commands.iter().cloned());
        self.halves.extend(other.halves.iter().cloned());
    }

    pub(super) fn give_up(&mut self, other: &Self) {
        self.first &= !other.first;
        self.commands.retain(|formation| !other.commands.contains(formation));
        self.halves.retain(|half| !other.halves.contains(half));
    }
}
