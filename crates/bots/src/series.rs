//! Many simulated games at once, and how they came out.

use std::collections::BTreeMap;
use std::io;

use rayon::prelude::*;
use sandtable_api::{GameId, Record, SideId, You};
use serde::Serialize;

use crate::{Matchup, Simulation, SimulationError};

/// Takes a game's number, counting from 1, and its record. An error stops the series.
pub type RecordSink<'a> = &'a (dyn Fn(u32, &Record) -> io::Result<()> + Sync);

/// Games of one matchup. The same seed gives the same games, however many threads play them.
pub struct Series {
    pub matchup: Matchup,
    pub games: u32,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub games: u32,
    /// Every side that has a seat, and any other that won.
    pub wins: BTreeMap<SideId, u32>,
    pub draws: u32,
    pub mean_turns: f64,
}

/// Counts in whole numbers, so that the order of adding cannot matter.
#[derive(Default)]
struct Tally {
    /// Draws are under `None`.
    wins: BTreeMap<Option<SideId>, u32>,
    turns: u64,
}

impl Series {
    /// Plays on rayon's threads, from which the callbacks are called in no fixed order. `on_game` is called once as
    /// each game ends.
    pub fn play(&self, on_game: impl Fn() + Sync, on_record: Option<RecordSink>) -> Result<Summary, SimulationError> {
        let play = |index| self.play_one(index, on_record).inspect(|_| on_game());
        let Tally { mut wins, turns } =
            (0..self.games).into_par_iter().map(play).try_reduce(Tally::default, |sum, more| Ok(sum.plus(more)))?;
        let draws = wins.remove(&None).unwrap_or_default();
        let seated = self.matchup.scenario.details().summary.sides.iter().map(|side| (side.clone(), 0));
        let wins = seated.chain(wins.into_iter().filter_map(|(side, wins)| Some((side?, wins)))).collect();
        Ok(Summary { games: self.games, wins, draws, mean_turns: turns as f64 / f64::from(self.games.max(1)) })
    }

    /// The first game has the series' own seed, so a series of one repeats any game. The long stride keeps series with
    /// neighbouring seeds from sharing games.
    fn seed_of(&self, index: u32) -> u64 {
        const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
        self.seed.wrapping_add(STRIDE.wrapping_mul(index.into()))
    }

    fn play_one(&self, index: u32, on_record: Option<RecordSink>) -> Result<Tally, SimulationError> {
        let mut simulation = Simulation::new(&self.matchup, self.seed_of(index))?;
        simulation.play_out()?;
        let view = simulation.game().view(GameId::default(), &You::Spectator);
        if let Some(keep) = on_record {
            keep(index + 1, &simulation.into_record()?).map_err(SimulationError::Record)?;
        }
        Ok(Tally { wins: [(view.result.and_then(|result| result.winner), 1)].into(), turns: view.turn.into() })
    }
}

impl Tally {
    fn plus(mut self, other: Self) -> Self {
        for (winner, wins) in other.wins {
            *self.wins.entry(winner).or_default() += wins;
        }
        Self { turns: self.turns + other.turns, ..self }
    }
}
