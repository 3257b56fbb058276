//! Many simulated games at once.

use std::io;

use rayon::prelude::*;
use sandtable_api::{GameId, Record, SideId, You};

use crate::summary::Ended;
use crate::{Matchup, Simulation, SimulationError, Summary};

/// Takes a game's number, counting from 1, and its record. An error stops the series.
pub type RecordSink<'a> = &'a (dyn Fn(u32, &Record) -> io::Result<()> + Sync);

/// Games of one matchup. The same seed gives the same games, however many threads play them.
pub struct Series {
    pub matchup: Matchup,
    pub games: u32,
    pub seed: u64,
    /// Whether the two players change sides for every second game.
    pub alternates: bool,
}

impl Series {
    /// Plays on rayon's threads, from which the callbacks are called in no fixed order. `on_game` is called once as
    /// each game ends.
    pub fn play(&self, on_game: impl Fn() + Sync, on_record: Option<RecordSink>) -> Result<Summary, SimulationError> {
        let mut matchups = vec![self.matchup.clone()];
        matchups.extend(self.alternates.then(|| self.changed_ends()).transpose()?);
        // Any fault in the players is found now, and so is the same one whichever thread would have met it.
        matchups.iter().try_for_each(|matchup| Simulation::new(matchup, self.seed).map(drop))?;

        let play = |index: u32| self.play_one(index, &matchups[index as usize % matchups.len()], on_record);
        let games = (0..self.games).into_par_iter().with_max_len(1).map(|index| play(index).inspect(|_| on_game()));
        let games: Vec<Ended> = games.collect::<Result<_, _>>()?;
        let players = self.sides().iter().filter(|_| self.alternates).map(|side| name_of(&self.matchup, side));
        Ok(Summary::of(&games, self.sides(), &players.collect::<Vec<_>>()))
    }

    fn sides(&self) -> &[SideId] {
        &self.matchup.scenario.details().summary.sides
    }

    fn changed_ends(&self) -> Result<Matchup, SimulationError> {
        let [first, second] = self.sides() else { return Err(SimulationError::NoSideToChangeTo) };
        let player = |side| self.matchup.players.get(side).copied().unwrap_or_default();
        let players = [(first.clone(), player(second)), (second.clone(), player(first))].into();
        Ok(Matchup { players, ..self.matchup.clone() })
    }

    /// The first game has the series' own seed, so a series of one repeats any game. The long stride keeps series with
    /// neighbouring seeds from sharing games.
    fn seed_of(&self, index: u32) -> u64 {
        const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
        self.seed.wrapping_add(STRIDE.wrapping_mul(index.into()))
    }

    fn play_one(&self, index: u32, matchup: &Matchup, on_record: Option<RecordSink>) -> Result<Ended, SimulationError> {
        let mut simulation = Simulation::new(matchup, self.seed_of(index))?;
        simulation.play_out()?;
        let view = simulation.game().view(GameId::default(), &You::Spectator);
        if let Some(keep) = on_record {
            keep(index + 1, &simulation.into_record()?).map_err(SimulationError::Record)?;
        }
        Ok(Ended::new(view, |side| name_of(matchup, side)))
    }
}

fn name_of(matchup: &Matchup, side: &SideId) -> String {
    matchup.players.get(side).copied().unwrap_or_default().to_string()
}
