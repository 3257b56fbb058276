//! The openings of players' slips. The organiser can read every slip, so none may be opened unseen.

use std::collections::{HashMap, HashSet};

use sandtable_api::{GameId, Input, PlayerId, SlipOpening, Time};
use serde::{Deserialize, Serialize};

use crate::convention::push_bounded;
use crate::error::Result;
use crate::{Convention, GameStates};

const MAX_OPENINGS_KEPT: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredOpening {
    pub(crate) listed: SlipOpening,
    /// If this game is deleted with its round, the opening is announced again.
    announced_in: Option<GameId>,
}

impl Convention {
    /// The first opening checks the player in.
    pub fn open_slip(&mut self, id: &PlayerId, at: Time) -> Result<()> {
        let player = self.entrant_mut(id)?;
        // Format 1 listed no openings, and only said whether there had been one.
        let earlier = if player.joined { player.openings.last().map_or(1, |last| last.listed.number) } else { 0 };
        let listed = SlipOpening { number: earlier.saturating_add(1), at };
        push_bounded(&mut player.openings, StoredOpening { listed, announced_in: None }, MAX_OPENINGS_KEPT);
        player.joined = true;
        Ok(())
    }

    /// The steps that announce each opening after a slip's first, for the players who have a table in play. Others'
    /// openings wait for their next table. `is_new` says which games are about to be created.
    pub fn announce_openings(&mut self, games: &GameStates, is_new: impl Fn(GameId) -> bool) -> Vec<(GameId, Input)> {
        let all: HashSet<GameId> = self.game_ids().collect();
        let open: HashSet<GameId> = self.undecided_games(games).collect();
        let seats: HashMap<PlayerId, _> = self
            .seats()
            .filter(|(_, game, _)| open.contains(game) || is_new(*game))
            .map(|(player, game, side)| (player.clone(), (game, side.as_str().into())))
            .collect();
        let mut steps = Vec::new();
        for player in &mut self.players {
            let Some((game, seat)) = seats.get(&player.id).cloned() else { continue };
            let mut openings = Vec::new();
            for StoredOpening { listed, announced_in } in &mut player.openings {
                if listed.number > 1 && announced_in.is_none_or(|earlier| !all.contains(&earlier)) {
                    *announced_in = Some(game);
                    openings.push(listed.number);
                }
            }
            if !openings.is_empty() {
                steps.push((game, Input::SlipOpened { seat, openings }));
            }
        }
        steps
    }
}
