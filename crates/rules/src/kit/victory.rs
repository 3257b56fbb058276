//! Points, who leads on them, and the result.

use std::collections::BTreeMap;

use sandtable_api::{GameResult, SideId};

use crate::engine::Side;
use crate::prose::{all_of, capitalised};

/// Pass an empty `ending` from `adjudicate`, since the engine sets that one.
pub fn game_result(winner: Option<impl Side>, ending: &str, text: impl Into<String>) -> GameResult {
    GameResult { winner: winner.map(Side::id), ending: ending.into(), text: text.into(), tallies: BTreeMap::new() }
}

/// The side that has more than every other, if one has.
pub fn leader<S: Side, T: Ord>(worth: impl Fn(S) -> T) -> Option<S> {
    let sides = || S::ALL.iter().copied();
    sides().find(|&side| sides().all(|other| other == side || worth(side) > worth(other)))
}

/// Each side's points, as the conditions that earn them.
pub struct Score<S>(Vec<(S, u32, String)>);

impl<S: Side> Score<S> {
    /// `conditions` gives what a side has earned: the points for each condition, and words such as "the bridge".
    pub fn new<C: IntoIterator<Item = (u32, String)>>(conditions: impl Fn(S) -> C) -> Self {
        let of_side = |&side: &S| conditions(side).into_iter().map(move |(points, why)| (side, points, why));
        Self(S::ALL.iter().flat_map(of_side).filter(|(_, points, _)| *points > 0).collect())
    }

    pub fn of(&self, side: S) -> u32 {
        self.0.iter().filter(|(own, ..)| *own == side).map(|(_, points, _)| points).sum()
    }

    /// For a view.
    pub fn totals(&self) -> BTreeMap<SideId, u32> {
        S::ALL.iter().map(|&side| (side.id(), self.of(side))).collect()
    }

    /// The most points win. It serves for a game that has run its course, and for one on which time is called.
    pub fn result(&self, ending: &str) -> GameResult {
        let account = |&side: &S| {
            let earned = self.0.iter().filter(|(own, ..)| *own == side);
            let earned = all_of(earned.map(|(_, points, why)| format!("{points} for {why}")));
            format!(" {} score {}.", capitalised(side.name()), if earned.is_empty() { "nothing" } else { &earned })
        };
        let winner = leader(|side| self.of(side));
        let verdict = winner.map_or("A draw".into(), |side| format!("{} win", capitalised(side.name())));
        game_result(winner, ending, format!("{verdict}.{}", S::ALL.iter().map(account).collect::<String>()))
    }
}

#[cfg(test)]
#[allow(unreachable_pub, reason = "the macro is made for other crates")]
mod tests {
    use super::*;

    crate::sides!(Army { Red: "red", "the Reds"; Blue: "blue", "the Blues"; });

    #[test]
    fn the_most_points_win_and_the_result_says_what_earned_them() {
        let score =
            |red| Score::new(|side: Army| [(if side == Army::Red { red } else { 3 }, "the bridge".to_string())]);
        let result = score(0).result("turn_limit");
        assert_eq!(result.text, "The Blues win. The Reds score nothing. The Blues score 3 for the bridge.");
        assert_eq!([0, 3, 4].map(|red| score(red).result("").winner), [Some("blue".into()), None, Some("red".into())]);
    }
}
