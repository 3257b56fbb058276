//! What happens in a game, before it is put into words.

use sandtable_api::Point;

use super::forces::{Army, FigureNo, UnitNo};

pub enum Event {
    Turn(u32),
    /// `taken` lists the hills that the Americans hold, by their place in the setup.
    TurnEnds {
        turn: u32,
        americans: usize,
        spanish: usize,
        taken: Vec<usize>,
    },
    Deployed {
        unit: UnitNo,
        spots: Vec<Point>,
    },
    GatlingsArrive {
        unit: UnitNo,
        count: usize,
    },
    Moved {
        unit: UnitNo,
        paths: Vec<(FigureNo, Vec<Point>)>,
        at_wire: usize,
    },
    GapsOpened {
        unit: UnitNo,
        gaps: Vec<Point>,
    },
    TrenchesReached {
        hill: usize,
        unit: UnitNo,
    },
    StoodUp {
        side: Army,
        count: usize,
    },
    /// A roll to hit.
    Shoots {
        firer: FigureNo,
        target: UnitNo,
    },
    Volley {
        firers: Vec<FigureNo>,
        target: UnitNo,
        at: Point,
        losses: Losses,
        wiped_out: bool,
    },
    /// A ball's roll for range. Balls are numbered from 1.
    Ranges {
        ball: usize,
        mark: Point,
    },
    /// A ball's roll for line.
    Drifts {
        ball: usize,
        mark: Point,
    },
    /// A roll for a figure under a burst.
    Caught {
        figure: FigureNo,
        ball: usize,
    },
    ShellBursts {
        ball: usize,
        at: Point,
        losses: Losses,
    },
    ShellLost {
        ball: usize,
    },
    /// A roll in a melee.
    Fights {
        fighter: FigureNo,
        enemy: FigureNo,
    },
    Slain {
        winner: FigureNo,
        loser: FigureNo,
        at: Point,
    },
}

#[derive(Default)]
pub struct Losses {
    pub(super) killed: Vec<FigureNo>,
    pub(super) pinned: Vec<FigureNo>,
}
