//! Who sits where, and which formations each seat commands.

use sandtable_api::{FormationId, Level, PieceId, SeatId, SideId};
use serde::{Deserialize, Serialize};

use super::Ask;
use super::assignment::SeatAssignment;
use super::ruleset::Deciders;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Seat {
    pub(super) id: SeatId,
    pub(super) side: SideId,
    pub(super) name: Option<String>,
    /// A person has its token.
    pub(super) joined: bool,
    /// It has been re-issued, so whoever had it at the start has no claim to it.
    pub(super) reissued: bool,
    pub(super) computer: Option<Level>,
    /// It was a person's, or was waiting for one, before the computer was given it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) handed_over: bool,
    /// What it commands now.
    #[serde(flatten)]
    pub(super) assignment: SeatAssignment,
    /// What it began with, and gets again when it is handed back.
    pub(super) own: SeatAssignment,
}

/// What one seat may order in answer to one prompt.
pub(super) struct Authority {
    pub(super) side: SideId,
    /// Absent for a side-wide decision.
    assignment: Option<SeatAssignment>,
}

impl Authority {
    pub(super) fn covers(&self, piece: &PieceId, formation: &Option<FormationId>) -> bool {
        self.assignment.as_ref().is_none_or(|assignment| assignment.covers(piece, formation))
    }
}

impl Seat {
    /// Whether there is somebody to answer for it: a person, the computer or a team-mate.
    pub(super) fn is_taken(&self) -> bool {
        self.joined || self.computer.is_some() || self.is_idle()
    }

    /// Whether the computer plays it while its invite is unused. A seat that was made for the computer has no invite
    /// until it is re-issued.
    pub(super) fn has_stand_in(&self) -> bool {
        self.computer.is_some() && !self.joined && !self.is_idle() && (self.handed_over || self.reissued)
    }

    /// Whether it has been handed to a team-mate.
    pub(super) fn is_idle(&self) -> bool {
        !self.assignment.first && self.assignment.has_no_formation()
    }

    /// Its command, if the ask is put to it.
    pub(super) fn command_for(&self, ask: &Ask<SideId>) -> Option<Authority> {
        let own = &self.assignment;
        let assignment = match &ask.deciders {
            _ if ask.side != self.side => return None,
            Deciders::FirstSeat if own.first => None,
            Deciders::Commanders(asked) if asked.iter().any(|formation| own.has_all_of(formation)) => Some(own.clone()),
            Deciders::Owners(asked) if asked.iter().any(|(piece, formation)| own.covers(piece, formation)) => {
                Some(own.clone())
            }
            _ => return None,
        };
        Some(Authority { side: self.side.clone(), assignment })
    }

    /// How events speak of it.
    pub(super) fn title(&self) -> String {
        if self.computer.is_some() { format!("The computer ({})", self.id) } else { self.person() }
    }

    /// How events speak of its player, even while the computer stands in.
    pub(super) fn person(&self) -> String {
        match &self.name {
            Some(name) => format!("{name} ({})", self.id),
            None => format!("The {} seat", self.id),
        }
    }
}

/// The seat that speaks for a side: its first or, while the computer has that, the earliest person with a command.
pub(super) fn senior_player<'a>(seats: &'a [Seat], side: &SideId) -> Option<&'a Seat> {
    let people = seats.iter().filter(|seat| seat.side == *side && seat.computer.is_none());
    people
        .filter(|seat| seat.joined || seat.assignment.first)
        .min_by_key(|seat| (!seat.assignment.first, seat.is_idle()))
}
