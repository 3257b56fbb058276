//! A convention together with how its games stand. Only the games that have moved since the last look are read.

use std::collections::HashMap;
use std::sync::Arc;

use sandtable_api::{ConventionView, GameId, Glance, SeatId, You};
use sandtable_convention::{Convention, GameProgress, GameStates};
use tokio::time::Instant;

use super::{Conventions, LoadedConvention};
use crate::error::{Error, Result};
use crate::games::Snapshot;
use crate::packed;
use crate::workers::{off_thread, with_work_timeout};

pub(crate) struct Overview {
    pub(crate) version: i32,
    pub(crate) convention: Arc<Convention>,
    pub(crate) games: GameStates,
    pub(crate) view: ConventionView,
}

impl Conventions {
    /// An overview that has every change and step acknowledged so far, on any node.
    pub(crate) async fn latest(&self, loaded: &LoadedConvention) -> Result<Arc<Overview>> {
        self.no_older_than(loaded, Instant::now()).await
    }

    pub(crate) async fn no_older_than(&self, loaded: &LoadedConvention, time: Instant) -> Result<Arc<Overview>> {
        let mut kept = loaded.overview.lock().await;
        if let Some((overview, _)) = kept.as_ref().filter(|(_, read_at)| *read_at > time) {
            return Ok(Arc::clone(overview));
        }
        let (read_at, known) = (Instant::now(), kept.as_ref().map(|(overview, _)| Arc::clone(overview)));
        let overview = with_work_timeout(self.read(loaded, known)).await?;
        *kept = Some((Arc::clone(&overview), read_at));
        Ok(overview)
    }

    async fn read(&self, loaded: &LoadedConvention, known: Option<Arc<Overview>>) -> Result<Arc<Overview>> {
        let id = loaded.row.id;
        let (version, state) = self.store.convention_state(id, known.as_ref().map(|known| known.version)).await?;
        let convention = match (state, &known) {
            (Some(state), _) => Arc::new(off_thread(move || packed::decode(&state)).await?),
            (None, Some(known)) => Arc::clone(&known.convention),
            (None, None) => return Err(Error::internal("a convention came without its state")),
        };
        let moved = self.moved_games(&convention, known.as_ref().map(|known| &known.games)).await?;
        if let Some(known) = known.as_ref().filter(|known| known.version == version && moved.is_empty()) {
            return Ok(Arc::clone(known));
        }
        off_thread(move || {
            let progress = |game| match moved.get(&game) {
                Some(snapshot) => Some(progress(game, snapshot)),
                None => known.as_ref()?.games.get(&game).cloned(),
            };
            let games = convention.game_ids().filter_map(|game| Some((game, progress(game)?))).collect();
            Ok(Arc::new(Overview { view: convention.view(id, &games), version, convention, games }))
        })
        .await
    }

    /// The games that have stepped since the `known` states. Finished games cannot step, so their heads are not read.
    async fn moved_games(
        &self,
        convention: &Convention,
        known: Option<&GameStates>,
    ) -> Result<HashMap<GameId, Arc<Snapshot>>> {
        let known = |game: &GameId| known.and_then(|games| games.get(game));
        let open: Vec<_> =
            convention.game_ids().filter(|game| known(game).is_none_or(|seen| seen.result.is_none())).collect();
        let mut moved = HashMap::new();
        for (game, head) in self.store.heads(&open).await? {
            if known(&game).is_none_or(|seen| seen.glance.seq != head) {
                moved.extend(self.games.if_readable(game, head).await?.map(|snapshot| (game, snapshot)));
            }
        }
        Ok(moved)
    }
}

/// It is made from a spectator's view, so it can hold no secret.
fn progress(id: GameId, Snapshot { game, .. }: &Snapshot) -> GameProgress {
    let view = game.view(id, &You::Spectator);
    let side = |seat: &SeatId| Some(view.seats.get(seat)?.side.clone());
    let computers = view.seats.values().filter(|seat| seat.computer.is_some());
    let glance = Glance {
        seq: view.seq,
        status: view.status,
        turn: view.turn,
        last_turn: view.last_turn,
        phase: view.phase.clone(),
        waiting_for: view.waiting_for.iter().filter_map(side).collect(),
        waiting_since: game.waiting_since(),
        deadline: game.deadline(),
        computers: computers.map(|seat| seat.side.clone()).collect(),
    };
    let names = view.seats.into_values().filter_map(|seat| Some((seat.side, seat.name?))).collect();
    GameProgress { glance, result: view.result, names }
}
