//! One game between computer players, with no server and a clock of its own.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use sandtable_api::{Input, Record, RecordedStep, SeatId, Settings, SideId, Time};
use sandtable_rules::{Audience, Game, Outcome, Rejection, Reports, Scenario, Seed};

use crate::{Player, suggest};

/// The time from one answer to the next, which sets the rate of fire in a live period.
const MILLIS_AN_ANSWER: i64 = 500;
/// Far more than any game takes.
const MAX_STEPS: usize = 50_000;

/// What is to be played, and by whom.
#[derive(Clone)]
pub struct Matchup {
    pub scenario: Scenario,
    pub settings: Settings,
    /// A side that is not named is played by a recruit.
    pub players: BTreeMap<SideId, Player>,
}

impl Matchup {
    /// The usual options, with a recruit on every side.
    pub fn of(scenario: &Scenario) -> Self {
        Self { scenario: scenario.clone(), settings: Settings::default(), players: BTreeMap::new() }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SimulationError {
    #[error("the scenario has no side {side:?} for a player to take; name one of: {}", .sides.join(", "))]
    UnknownSide { side: String, sides: Vec<String> },
    #[error("{player} cannot play the {side} side of this scenario; that plan is for another")]
    WrongPlan { side: SideId, player: Player },
    #[error("players can change sides only in a scenario that has two")]
    NoSideToChangeTo,
    /// The options or seats cannot be used.
    #[error(transparent)]
    Settings(Rejection),
    #[error("in the game with seed {seed}, the rules refused a computer player: {rejection}")]
    Refused { seed: u64, rejection: Rejection },
    #[error("the game with seed {seed} does not end")]
    Endless { seed: u64 },
    #[error("a record could not be kept: {0}")]
    Record(std::io::Error),
}

/// One step of a simulated game.
#[derive(Clone)]
pub struct PlayedStep {
    pub input: Input,
    pub at: Time,
    pub reports: Reports,
    /// The game after it.
    pub game: Arc<Game>,
}

/// Yields every step of a game, from its creation to its result or the first error.
pub struct Simulation {
    seed: u64,
    players: BTreeMap<SideId, Player>,
    rng: ChaCha20Rng,
    game: Arc<Game>,
    now: Time,
    /// Step 1, until it has been yielded.
    creation: Option<PlayedStep>,
    steps: Vec<RecordedStep>,
    has_failed: bool,
}

impl Simulation {
    /// The seed fixes both the dice and the players' orders.
    pub fn new(matchup: &Matchup, seed: u64) -> Result<Self, SimulationError> {
        let Matchup { scenario, settings, players } = matchup.clone();
        let sides = &scenario.details().summary.sides;
        if let Some(stranger) = players.keys().find(|side| !sides.contains(side)) {
            let sides = sides.iter().map(SideId::to_string).collect();
            return Err(SimulationError::UnknownSide { side: stranger.to_string(), sides });
        }
        if let Some((side, player)) = players.iter().find(|(side, player)| !player.can_play(scenario.module(), side)) {
            return Err(SimulationError::WrongPlan { side: side.clone(), player: *player });
        }
        let (mut rng, now) = (ChaCha20Rng::seed_from_u64(seed), Time::default());
        let Outcome { game, reports } = Game::create(&scenario, &settings, Seed::from_bytes(rng.random()), now)
            .map_err(SimulationError::Settings)?;
        let game = Arc::new(game);
        let creation = PlayedStep { input: Input::Create { settings }, at: now, reports, game: Arc::clone(&game) };
        let steps = vec![creation.recorded()];
        Ok(Self { seed, players, rng, game, now, creation: Some(creation), steps, has_failed: false })
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Plays whatever is left of the game.
    pub fn play_out(&mut self) -> Result<(), SimulationError> {
        self.try_for_each(|step| step.map(drop))
    }

    /// Plays whatever is left of the game, and gives the record of all of it.
    pub fn into_record(mut self) -> Result<Record, SimulationError> {
        self.play_out()?;
        self.game.record(self.steps).ok_or(SimulationError::Endless { seed: self.seed })
    }

    fn take_step(&mut self) -> Result<PlayedStep, SimulationError> {
        let seed = self.seed;
        if self.steps.len() >= MAX_STEPS {
            return Err(SimulationError::Endless { seed });
        }
        let refused = |rejection| SimulationError::Refused { seed, rejection };
        let input = self.next_input().map_err(refused)?;
        self.step_with(input).map_err(refused)
    }

    /// Takes a step now, whoever it is from.
    pub fn step_with(&mut self, input: Input) -> Result<PlayedStep, Rejection> {
        let Outcome { game, reports } = self.game.step(&input, self.now)?;
        self.game = Arc::new(game);
        let step = PlayedStep { input, at: self.now, reports, game: Arc::clone(&self.game) };
        self.steps.push(step.recorded());
        Ok(step)
    }

    /// Moves the clock on to the moment at which the input arrives.
    fn next_input(&mut self) -> Result<Input, Rejection> {
        self.now = self.now.plus_millis(MILLIS_AN_ANSWER);
        let closes_at = self.game.period_closes_at();
        let Some(seat) = self.next_seat().filter(|_| closes_at.is_none_or(|closes_at| self.now < closes_at)) else {
            self.now = self.now.max(closes_at.unwrap_or_default());
            return Ok(Input::TimeUp);
        };
        let prompt = self.game.prompt(&seat)?;
        self.now = self.now.max(prompt.opens_at.unwrap_or_default());
        let side = self.game.seats().find(|(id, _)| **id == seat).map(|(_, side)| side);
        let player = side.and_then(|side| self.players.get(side)).copied().unwrap_or_default();
        let orders = suggest(&self.game, &seat, player, self.rng.random(), self.now)?;
        Ok(Input::Orders { seat, prompt: prompt.id, orders: Some(orders), ready: true })
    }

    /// Seats take it in turns, since in a live period all of them are always awaited.
    fn next_seat(&self) -> Option<SeatId> {
        let waiting = self.game.waiting_for();
        waiting.get(self.steps.len().checked_rem(waiting.len())?).cloned()
    }
}

impl Iterator for Simulation {
    type Item = Result<PlayedStep, SimulationError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(creation) = self.creation.take() {
            return Some(Ok(creation));
        }
        if self.has_failed || self.game.result().is_some() {
            return None;
        }
        let step = self.take_step();
        self.has_failed = step.is_err();
        Some(step)
    }
}

impl PlayedStep {
    fn recorded(&self) -> RecordedStep {
        RecordedStep {
            seq: self.game.seq(),
            at: self.at,
            rules: self.game.scenario().module().version,
            input: self.input.clone(),
            events: self.reports.told_to(&Audience::AllSeeing),
        }
    }
}
