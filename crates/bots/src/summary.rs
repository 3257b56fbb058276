//! What a series of games came to.

use std::collections::BTreeMap;

use sandtable_api::{SideId, View, Word};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub games: u32,
    /// Every side that has a seat, and any other that won.
    pub wins: BTreeMap<SideId, u32>,
    pub draws: u32,
    /// For each side in `wins`, the 95% interval of its share of the games.
    pub intervals: BTreeMap<SideId, [f64; 2]>,
    /// Where the players change sides, the wins of each.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub player_wins: BTreeMap<String, u32>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub player_intervals: BTreeMap<String, [f64; 2]>,
    pub mean_turns: f64,
    pub turns: Spread,
    pub endings: BTreeMap<Word, u32>,
    pub scores: BTreeMap<SideId, Spread>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Spread {
    pub mean: f64,
    pub least: u32,
    /// A tenth of the games had this or less.
    pub low: u32,
    pub median: u32,
    /// Nine tenths had this or less.
    pub high: u32,
    pub most: u32,
}

/// What is kept of one game.
pub(crate) struct Ended {
    winner: Option<SideId>,
    /// The name of the player who won.
    victor: Option<String>,
    ending: Option<Word>,
    turns: u32,
    score: BTreeMap<SideId, u32>,
}

impl Ended {
    pub(crate) fn new(view: View, player_of: impl Fn(&SideId) -> String) -> Self {
        let (winner, ending) = view.result.map(|result| (result.winner, result.ending)).unzip();
        let winner = winner.flatten();
        Self { victor: winner.as_ref().map(player_of), winner, ending, turns: view.turn, score: view.score }
    }
}

impl Summary {
    /// `players` are those whose wins are counted apart from their sides'.
    pub(crate) fn of(games: &[Ended], sides: &[SideId], players: &[String]) -> Self {
        let count = games.len() as u32;
        let wins = tally(sides, games.iter().filter_map(|game| game.winner.as_ref()));
        let victors = games.iter().filter_map(|game| game.victor.as_ref()).filter(|victor| players.contains(victor));
        let player_wins = tally(players, victors);
        let score_of = |side: &SideId| Spread::of(games.iter().filter_map(|game| game.score.get(side).copied()));
        let scorers = games.first().into_iter().flat_map(|game| game.score.keys());
        let turns = Spread::of(games.iter().map(|game| game.turns));
        Self {
            games: count,
            draws: count - wins.values().sum::<u32>(),
            intervals: intervals(&wins, count),
            player_intervals: intervals(&player_wins, count),
            wins,
            player_wins,
            mean_turns: turns.mean,
            turns,
            endings: tally(&[], games.iter().filter_map(|game| game.ending.as_ref())),
            scores: scorers.map(|side| (side.clone(), score_of(side))).collect(),
        }
    }
}

impl Spread {
    fn of(values: impl Iterator<Item = u32>) -> Self {
        let mut values: Vec<u32> = values.collect();
        values.sort_unstable();
        let Some(&least) = values.first() else { return Self::default() };
        let [low, median, high, most] = [1, 5, 9, 10].map(|tenths| values[(values.len() * tenths).div_ceil(10) - 1]);
        let mean = values.iter().copied().map(f64::from).sum::<f64>() / values.len() as f64;
        Self { mean, least, low, median, high, most }
    }
}

/// Those `listed` are there even if they never occur.
fn tally<'a, K: Ord + Clone + 'a>(listed: &[K], occurring: impl Iterator<Item = &'a K>) -> BTreeMap<K, u32> {
    let mut counts: BTreeMap<K, u32> = listed.iter().map(|key| (key.clone(), 0)).collect();
    occurring.for_each(|key| *counts.entry(key.clone()).or_default() += 1);
    counts
}

fn intervals<K: Ord + Clone>(wins: &BTreeMap<K, u32>, games: u32) -> BTreeMap<K, [f64; 2]> {
    wins.iter().map(|(key, wins)| (key.clone(), wilson(*wins, games))).collect()
}

/// Wilson's score interval, which stays honest when nearly every game goes one way.
fn wilson(wins: u32, games: u32) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (wins, games) = (f64::from(wins), f64::from(games.max(1)));
    let half = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-half, half].map(|off| ((wins + Z * Z / 2.0 + off) / (games + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The worked examples in Newcombe (1998), "Two-sided confidence intervals for the single proportion".
    #[test]
    fn intervals_match_published_ones() {
        for (wins, games, published) in
            [(81, 263, "0.2553 0.3662"), (15, 148, "0.0624 0.1605"), (0, 20, "0.0000 0.1611")]
        {
            let [low, high] = wilson(wins, games);
            assert_eq!(format!("{low:.4} {high:.4}"), published);
        }
    }

    #[test]
    fn a_spread_gives_the_tenths_by_nearest_rank() {
        assert_eq!(Spread::of((1..=20).rev()), Spread { mean: 10.5, least: 1, low: 2, median: 10, high: 18, most: 20 });
        assert_eq!(Spread::of([7].into_iter()), Spread { mean: 7.0, least: 7, low: 7, median: 7, high: 7, most: 7 });
    }
}
