//! Who plays whom in a round: by the method asked for, or as the organiser has written it out.

use std::collections::{HashMap, HashSet};

use sandtable_api::{NewTable, Pairing, PlayerId, SideId};

use crate::convention::{Entrant, StoredTable};
use crate::error::{Result, some_of};
use crate::pairing::{self, Contender};
use crate::roster::match_key;
use crate::{Convention, ConventionError, GameStates};

/// The players who can be paired, and what pairing needs to know of each.
pub(crate) struct PairingPool<'a> {
    convention: &'a Convention,
    sides: &'a [SideId; 2],
    players: Vec<&'a Entrant>,
    contenders: Vec<Contender>,
}

impl<'a> PairingPool<'a> {
    pub(crate) fn of(convention: &'a Convention, sides: &'a [SideId; 2], games: &GameStates) -> Self {
        let players: Vec<&Entrant> = convention.players.iter().filter(|player| player.is_active()).collect();
        let place: HashMap<&PlayerId, usize> =
            players.iter().enumerate().map(|(index, each)| (&each.id, index)).collect();
        let newcomer =
            |player: &&Entrant| Contender { club: player.club.as_deref().map(match_key), ..Default::default() };
        let mut contenders: Vec<Contender> = players.iter().map(newcomer).collect();
        for standing in convention.standings(games) {
            if let Some(&index) = place.get(&standing.player) {
                contenders[index].points = standing.points;
            }
        }
        for round in convention.started_rounds() {
            // A forfeited bye counts too, or the player who never comes would be given the next one.
            for &index in round.byes.iter().filter_map(|player| place.get(player)) {
                contenders[index].byes += 1;
            }
            for StoredTable { players: [first, second], .. } in &round.tables {
                for ((own, other), side) in [(first, second), (second, first)].into_iter().zip(&round.sides) {
                    let Some(&index) = place.get(own) else { continue };
                    contenders[index].met.extend(place.get(other));
                    contenders[index].lean += i32::from(*side == sides[0]) - i32::from(*side == sides[1]);
                }
            }
        }
        Self { convention, sides, players, contenders }
    }

    /// The tables, and the byes.
    pub(crate) fn pair(&self, pairing: &Pairing, seed: u64) -> Result<(Vec<StoredTable>, Vec<PlayerId>)> {
        if self.players.len() < 2 {
            return Err(ConventionError::WrongStage(
                "A round needs two players or more. Add them to the roster.".into(),
            ));
        }
        let method = match pairing {
            Pairing::Method(method) => *method,
            Pairing::Tables(written) => return self.pair_by_hand(written),
        };
        let pairs = pairing::pair(&self.contenders, method, seed);
        let byes = pairs.bye.iter().map(|&index| self.players[index].id.clone());
        Ok((pairs.tables.iter().map(|two| self.table(*two)).collect(), byes.collect()))
    }

    fn pair_by_hand(&self, written: &[NewTable]) -> Result<(Vec<StoredTable>, Vec<PlayerId>)> {
        let mut seated = HashSet::new();
        let read = |(index, table)| self.read_table(table, &format!("/pairing/{index}"), &mut seated);
        let tables = written.iter().enumerate().map(read).collect::<Result<_, _>>()?;
        let left_out: Vec<_> = self.players.iter().filter(|player| !seated.contains(&player.id)).collect();
        if left_out.len() > 1 {
            let names = some_of(left_out.iter().map(|player| &player.name));
            let detail = format!("{names} have no table, and only one can have the bye. Seat them, or drop them.");
            return Err(ConventionError::field("/pairing", detail));
        }
        Ok((tables, left_out.iter().map(|player| player.id.clone()).collect()))
    }

    /// Adds its players to `seated`. `pointer` is where the table is in the request.
    pub(crate) fn read_table(
        &self,
        table: &NewTable,
        pointer: &str,
        seated: &mut HashSet<PlayerId>,
    ) -> Result<StoredTable> {
        let refusal = |field: &str, detail: String| ConventionError::field(format!("{pointer}/players{field}"), detail);
        let [first, second] = table.players.as_slice() else {
            return Err(refusal("", format!("A table has two players, and this one has {}.", table.players.len())));
        };
        let mut two = [0; 2];
        for (number, player) in [first, second].into_iter().enumerate() {
            two[number] = self.seat(&player.id, seated).map_err(|why| refusal(&format!("/{number}/id"), why))?;
            if player.side.as_ref().is_some_and(|side| !self.sides.contains(side)) {
                let detail = format!("The sides are {} and {}.", self.sides[0], self.sides[1]);
                return Err(refusal(&format!("/{number}/side"), detail));
            }
        }
        let is_swapped = match (&first.side, &second.side) {
            (None, None) => return Ok(self.table(pairing::sides(&self.contenders, two))),
            (Some(one), Some(other)) if one == other => {
                return Err(refusal("/1/side", format!("Both players have the side {one}. Give them one each.")));
            }
            (Some(side), _) => *side == self.sides[1],
            (None, Some(side)) => *side == self.sides[0],
        };
        Ok(self.table(if is_swapped { [two[1], two[0]] } else { two }))
    }

    fn seat(&self, id: &PlayerId, seated: &mut HashSet<PlayerId>) -> Result<usize, String> {
        let name =
            &self.convention.entrant(id).map_err(|_| "There is no such player. The convention lists their ids.")?.name;
        let index = self.players.iter().position(|player| player.id == *id);
        let index = index.ok_or_else(|| format!("{name} has dropped out. Bring them back first."))?;
        seated.insert(id.clone()).then_some(index).ok_or_else(|| format!("{name} has a seat in this round already."))
    }

    fn table(&self, two: [usize; 2]) -> StoredTable {
        StoredTable { players: two.map(|index| self.players[index].id.clone()), game: None, ruling: None }
    }
}
