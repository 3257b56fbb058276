//! The organiser's rulings on tables and byes, and the steps by which a table learns of one.

use std::collections::BTreeMap;

use sandtable_api::{ByeRuling, GameId, GameResult, Input, Ruling, TableResult, Time, tidy_message};

use crate::convention::{StoredRound, StoredTable};
use crate::error::Result;
use crate::{Convention, ConventionError, GameStates};

/// The endings of a game that has taken a ruling as its result.
const RULED: &str = "ruled";
const BOTH_LOSE: &str = "both_lose";

impl Convention {
    /// Gives the step that stops the table's game, unless that is over.
    pub fn rule(
        &mut self,
        number: u32,
        table: u32,
        ruling: &Ruling,
        games: &GameStates,
        now: Time,
    ) -> Result<Option<(GameId, Input)>> {
        let (round, index, place) = self.started_table(number, table)?;
        let players = &place.players;
        let named = |word: &String| {
            let found = players.iter().zip(&round.sides).find(|(id, side)| **id == &**word || **side == &**word);
            let choices = format!("{}, {}, {} or {}", players[0], players[1], round.sides[0], round.sides[1]);
            let stranger = || ConventionError::field("/winner", format!("Name {choices}, or leave it out for a draw."));
            found.map(|(id, _)| id.clone()).ok_or_else(stranger)
        };
        let winner = ruling.winner.as_ref().map(named).transpose()?;
        if winner.is_some() && ruling.both_lose {
            return Err(ConventionError::field(
                "/both_lose",
                "If both lose, there is no winner. Leave one of the two out.",
            ));
        }
        let result = TableResult { winner, both_lose: ruling.both_lose, ruled: true, text: reason(&ruling.reason)? };

        let step = place.unfinished_game(games).map(|game| (game, self.ruling_step(round, place, &result, false)));
        let before = round.result(place, games).map(|old| format!(", in place of {}", self.outcome(&old)));
        let (outcome, before) = (self.outcome(&result), before.unwrap_or_default());
        self.note(
            "ruling",
            format!("Round {number}, table {table} is ruled {outcome}{before}. Reason: {}", result.text),
            now,
        );
        self.round_mut(number)?.tables[index].ruling = Some(result);
        Ok(step)
    }

    /// The table's game counts again. Gives the step that lets it go on, unless it is over.
    pub fn withdraw_ruling(
        &mut self,
        number: u32,
        table: u32,
        games: &GameStates,
        now: Time,
    ) -> Result<Option<(GameId, Input)>> {
        let (_, index, place) = self.started_table(number, table)?;
        let played = place.game.and_then(|game| games.get(&game)?.result.as_ref());
        if played.is_some_and(|played| played.ending == RULED || played.ending == BOTH_LOSE) {
            let detail =
                format!("Time has been called at table {table}, so its game cannot go on. Correct the result.");
            return Err(ConventionError::WrongStage(detail));
        }
        if played.is_none() && number != self.last_round() {
            let detail = format!("Round {} was paired with this result. Delete that round first.", number + 1);
            return Err(ConventionError::WrongStage(detail));
        }
        // Given even with no ruling, so that a repeat takes a step that a crash left untaken.
        let step =
            place.unfinished_game(games).map(|game| (game, Input::WithdrawRuling { resume: !self.is_paused(games) }));
        if self.round_mut(number)?.tables[index].ruling.take().is_some() {
            self.note("ruling", format!("The ruling on round {number}, table {table} is taken back."), now);
        }
        Ok(step)
    }

    pub fn rule_on_bye(&mut self, number: u32, ruling: &ByeRuling, now: Time) -> Result<()> {
        let nobody = || ConventionError::UnknownPlayer(format!("Nobody has the bye in round {number}."));
        let player = self.entrant(self.started_round(number)?.byes.first().ok_or_else(nobody)?)?;
        let (winner, text) = ((!ruling.forfeit).then(|| player.id.clone()), reason(&ruling.reason)?);
        let outcome = if ruling.forfeit { "a loss" } else { "a win" };
        self.note("ruling", format!("{}'s bye in round {number} is ruled {outcome}. Reason: {text}", player.name), now);
        self.round_mut(number)?.bye_ruling = Some(TableResult { winner, both_lose: ruling.forfeit, ruled: true, text });
        Ok(())
    }

    /// The steps that end every unfinished game.
    pub fn endings(&self, games: &GameStates) -> Vec<(GameId, Input)> {
        self.rounds.iter().flat_map(|round| self.endings_of(round, games)).collect()
    }

    /// A game ends with its table's ruling, or else is judged as it stands.
    pub(crate) fn endings_of(&self, round: &StoredRound, games: &GameStates) -> impl Iterator<Item = (GameId, Input)> {
        round.tables.iter().filter_map(move |table| {
            let game = table.unfinished_game(games)?;
            let ruled = table.ruling.as_ref().map(|ruling| self.ruling_step(round, table, ruling, true));
            Some((game, ruled.unwrap_or(Input::CallTime)))
        })
    }

    /// A table of a round that has started, with the round and the table's index in it.
    fn started_table(&self, number: u32, table: u32) -> Result<(&StoredRound, usize, &StoredTable)> {
        let round = self.started_round(number)?;
        let index = round.table_index(number, table)?;
        Ok((round, index, &round.tables[index]))
    }

    fn ruling_step(&self, round: &StoredRound, table: &StoredTable, ruling: &TableResult, ends: bool) -> Input {
        let winner = table.players.iter().zip(&round.sides).find(|(id, _)| ruling.winner.as_ref() == Some(id));
        let result = GameResult {
            winner: winner.map(|(_, side)| side.clone()),
            ending: if ruling.both_lose { BOTH_LOSE } else { RULED }.into(),
            text: format!("The organiser rules it {}: {}", self.outcome(ruling), ruling.text),
            tallies: BTreeMap::new(),
        };
        Input::Rule { result, ends }
    }

    fn outcome(&self, result: &TableResult) -> String {
        match result.winner.as_ref().and_then(|id| self.entrant(id).ok()) {
            Some(winner) => format!("a win for {}", winner.name),
            None if result.both_lose => "a loss for both".into(),
            None => "a draw".into(),
        }
    }
}

fn reason(text: &str) -> Result<String> {
    tidy_message(text).map_err(|why| ConventionError::field("/reason", why))
}
