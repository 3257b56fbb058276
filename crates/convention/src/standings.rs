//! Points, tie-breaks and ranks.

use std::cmp::Reverse;
use std::collections::HashMap;

use sandtable_api::{PlayerId, Standing};

use crate::{Convention, GameStates};

const WIN_POINTS: u32 = 3;
const DRAW_POINTS: u32 = 1;

impl Convention {
    /// Best first. Those who tie keep the roster's order.
    pub(crate) fn standings(&self, games: &GameStates) -> Vec<Standing> {
        let mut tallies: HashMap<&PlayerId, Standing> = HashMap::new();
        let mut meetings = Vec::new();
        for round in self.started_rounds() {
            for player in &round.byes {
                let tally = tallies.entry(player).or_default();
                match &round.bye_ruling {
                    Some(ruling) if ruling.winner.is_none() => tally.losses += 1,
                    _ => tally.byes += 1,
                }
            }
            for table in &round.tables {
                let Some(result) = round.result(table, games) else { continue };
                let [first, second] = &table.players;
                meetings.extend([(first, second), (second, first)]);
                for player in &table.players {
                    let tally = tallies.entry(player).or_default();
                    match &result.winner {
                        Some(winner) if winner == player => tally.wins += 1,
                        None if !result.both_lose => tally.draws += 1,
                        _ => tally.losses += 1,
                    }
                }
            }
        }
        for tally in tallies.values_mut() {
            tally.points = WIN_POINTS * (tally.wins + tally.byes) + DRAW_POINTS * tally.draws;
        }
        for (player, opponent) in meetings {
            let theirs = tallies[opponent].points;
            tallies.entry(player).or_default().opponents_points += theirs;
        }
        let standings = self.entrants().map(|player| Standing {
            player: player.id.clone(),
            name: player.name.clone(),
            club: player.club.clone(),
            dropped: !player.is_active(),
            ..tallies.remove(&player.id).unwrap_or_default()
        });
        ranked(standings.collect())
    }
}

fn ranked(mut standings: Vec<Standing>) -> Vec<Standing> {
    let merit = |standing: &Standing| Reverse((standing.points, standing.opponents_points));
    standings.sort_by_key(merit);
    let mut rank = 1;
    for tied in standings.chunk_by_mut(|one, other| merit(one) == merit(other)) {
        tied.iter_mut().for_each(|standing| standing.rank = rank);
        rank += tied.len() as u32;
    }
    standings
}
