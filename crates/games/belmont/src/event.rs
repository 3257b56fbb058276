//! What happens in a game, before it is put into words. Pieces are given by number.

use sandtable_api::Point;
use sandtable_api::belmont::{Colour, Intervention};

use super::Belmont;
use super::movement::Course;
use super::state::Fate;
use super::units::Army;
use sandtable_rules::engine::Board;

pub enum Event {
    Turn(u32),
    /// The die that picks a card from those unseen.
    Draw {
        unseen: u32,
    },
    Card {
        colour: Colour,
        cards_left: u32,
        favoured: Option<Army>,
        chooser: Option<usize>,
    },
    Initiative {
        general: usize,
        first: Army,
    },
    /// The moves of one formation's pieces.
    Marched(Vec<Course>),
    Charged {
        course: Course,
        enemy: usize,
    },
    /// One die of a volley or a melee.
    Attack {
        rule: &'static str,
        attacker: usize,
        target: usize,
    },
    StandingOrder {
        general: usize,
        order: Intervention,
    },
    Joins {
        general: usize,
        unit: usize,
        from: Point,
        to: Point,
    },
    /// The general's die.
    Rallies {
        general: usize,
        unit: usize,
    },
    Casualties {
        unit: usize,
        lost: u32,
        left: u32,
    },
    Melee {
        units: Vec<usize>,
        loser: Option<Army>,
        most: u32,
        fewest: u32,
    },
    Retreat {
        unit: usize,
        from: Point,
        to: Point,
    },
    Removed {
        piece: usize,
        fate: Fate,
        at: Point,
    },
}

impl Event {
    /// One event for each formation that moved, and then one for each unit that came into contact.
    pub(super) fn of_moves(board: &Board<Belmont>, courses: Vec<Course>) -> Vec<Self> {
        let formation = |course: &Course| &board.setup.profiles[course.piece].formation;
        let (mut groups, mut charges): (Vec<Vec<Course>>, Vec<Self>) = Default::default();
        for course in courses {
            match (course.contact, groups.iter_mut().find(|group| formation(&group[0]) == formation(&course))) {
                (Some(enemy), _) => charges.push(Self::Charged { course, enemy }),
                (None, Some(group)) => group.push(course),
                (None, None) => groups.push(vec![course]),
            }
        }
        groups.into_iter().map(Self::Marched).chain(charges).collect()
    }
}
