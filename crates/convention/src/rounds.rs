//! A round's life: paired as a draft, started, added to, and ended or deleted.

use sandtable_api::{GameId, Input, NewRound, NewTable, Pairing, PairingMethod, SideId, Time};

use crate::convention::StoredRound;
use crate::error::{Result, some_of};
use crate::tables::PairingPool;
use crate::{Convention, ConventionError, GameStates};

const MAX_ROUNDS: usize = 50;

impl Convention {
    /// Adds a draft, and gives its number.
    pub fn pair(&mut self, new: &NewRound, sides: &[SideId], games: &GameStates, seed: u64) -> Result<u32> {
        let Ok(sides) = <&[SideId; 2]>::try_from(sides) else {
            return Err(ConventionError::field(
                "/scenario",
                "Players are paired against each other, so choose a scenario with two sides.",
            ));
        };
        self.ensure_ready_for_a_round(games)?;
        let swiss = Pairing::Method(PairingMethod::Swiss);
        let (tables, byes) = PairingPool::of(self, sides, games).pair(new.pairing.as_ref().unwrap_or(&swiss), seed)?;
        self.rounds.push(StoredRound {
            scenario: new.scenario.clone(),
            sides: sides.clone(),
            options: new.options.clone(),
            clock: new.clock.clone(),
            advice: new.advice.unwrap_or(false),
            started_at: None,
            tables,
            byes,
            bye_ruling: None,
        });
        Ok(self.last_round())
    }

    fn ensure_ready_for_a_round(&self, games: &GameStates) -> Result<()> {
        let Some((number, last)) = self.numbered_rounds().last() else { return Ok(()) };
        let detail = match last.undecided(games).as_slice() {
            _ if last.started_at.is_none() => {
                format!("Round {number} is a draft. Start it, or delete it to pair again.")
            }
            [] if self.rounds.len() < MAX_ROUNDS => return Ok(()),
            [] => format!("A convention has at most {MAX_ROUNDS} rounds."),
            [table] => format!("Round {number} has no result at table {table}. Wait, give it one, or call time."),
            tables => format!("Round {number} has no result at tables {}. Wait, or call time.", some_of(tables)),
        };
        Err(ConventionError::WrongStage(detail))
    }

    pub fn start(&mut self, number: u32, mut new_id: impl FnMut() -> GameId, now: Time) -> Result<()> {
        let round = self.draft(number)?;
        let gone: Vec<_> = round.players().flat_map(|id| self.entrant(id)).filter(|each| !each.is_active()).collect();
        if !gone.is_empty() {
            let names = some_of(gone.iter().map(|player| &player.name));
            return Err(ConventionError::WrongStage(format!(
                "{names} dropped out after round {number} was paired. Pair it again."
            )));
        }
        let round = self.round_mut(number)?;
        round.started_at = Some(now);
        for table in &mut round.tables {
            table.game = Some(new_id());
        }
        self.note("round", format!("Round {number} starts."), now);
        Ok(())
    }

    /// Seats two who have no table in the last round. One of them may have had the bye.
    pub fn add_table(&mut self, number: u32, new: &NewTable, games: &GameStates, id: GameId, now: Time) -> Result<()> {
        let round = self.the_last_round(number, "take another table")?;
        let mut seated = round.tables.iter().flat_map(|table| table.players.clone()).collect();
        let mut table = PairingPool::of(self, &round.sides, games).read_table(new, "", &mut seated)?;
        table.game = round.started_at.map(|_| id);
        let names = some_of(table.players.iter().flat_map(|id| self.entrant(id)).map(|player| &player.name));
        if table.game.is_some() {
            self.note("round", format!("{names} take table {} in round {number}.", round.tables.len() + 1), now);
        }
        let round = self.round_mut(number)?;
        round.byes.retain(|id| !table.players.contains(id));
        round.bye_ruling.take_if(|_| round.byes.is_empty());
        round.tables.push(table);
        Ok(())
    }

    /// Gives the steps that end its unfinished games.
    pub fn call_time(&mut self, number: u32, games: &GameStates, now: Time) -> Result<Vec<(GameId, Input)>> {
        let steps: Vec<_> = self.endings_of(self.started_round(number)?, games).collect();
        if !steps.is_empty() {
            self.note("round", format!("Time is called on round {number}."), now);
        }
        Ok(steps)
    }

    /// Takes a draft away, so that its round can be paired again in the same change.
    pub fn discard_draft(&mut self, number: u32) -> Result<()> {
        self.draft(number)?;
        self.rounds.pop();
        Ok(())
    }

    pub fn delete_round(&mut self, number: u32, now: Time) -> Result<()> {
        if self.the_last_round(number, "be deleted")?.started_at.is_some() {
            self.note("round", format!("Round {number} is cancelled, with its games and results."), now);
        }
        self.rounds.pop();
        Ok(())
    }

    pub(crate) fn last_round(&self) -> u32 {
        self.numbered_rounds().last().map_or(0, |(number, _)| number)
    }

    pub(crate) fn round(&self, number: u32) -> Result<&StoredRound> {
        Ok(&self.rounds[self.round_index(number)?])
    }

    pub(crate) fn round_mut(&mut self, number: u32) -> Result<&mut StoredRound> {
        self.round_index(number).map(|index| &mut self.rounds[index])
    }

    pub(crate) fn round_index(&self, number: u32) -> Result<usize> {
        index_of(number, &self.rounds).ok_or_else(|| {
            ConventionError::UnknownRound(match self.last_round() {
                0 => "No round has been paired yet.".into(),
                last => format!("There is no such round. The last is round {last}."),
            })
        })
    }

    /// Only the last round can be one.
    fn draft(&self, number: u32) -> Result<&StoredRound> {
        let started = || ConventionError::WrongStage(format!("Round {number} has started already."));
        Some(self.round(number)?).filter(|round| round.started_at.is_none()).ok_or_else(started)
    }

    pub(crate) fn started_round(&self, number: u32) -> Result<&StoredRound> {
        let draft = || ConventionError::WrongStage(format!("Round {number} is a draft. Start it first."));
        Some(self.round(number)?).filter(|round| round.started_at.is_some()).ok_or_else(draft)
    }

    fn the_last_round(&self, number: u32, purpose: &str) -> Result<&StoredRound> {
        let earlier =
            || ConventionError::WrongStage(format!("Only the last round, {}, can {purpose}.", self.last_round()));
        Some(self.round(number)?).filter(|_| number == self.last_round()).ok_or_else(earlier)
    }
}

impl StoredRound {
    /// Where the table with a number is, given the round's own number.
    pub(crate) fn table_index(&self, number: u32, table: u32) -> Result<usize> {
        let unknown =
            || ConventionError::UnknownTable(format!("Round {number} has tables 1 to {}.", self.tables.len()));
        index_of(table, &self.tables).ok_or_else(unknown)
    }
}

/// Where the item with a number, counted from 1, is.
fn index_of<T>(number: u32, items: &[T]) -> Option<usize> {
    usize::try_from(number).ok()?.checked_sub(1).filter(|index| *index < items.len())
}
