//! Statistics of the submissions, and a check that they held enough play to count as a load.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

// For each submission, on average. The script does several times as much.
const MIN_MOVES: f64 = 2.0;
const MIN_VOLLEYS: f64 = 1.0;
const MAX_REFUSALS: f64 = 0.01;
/// In every submission, unless the side has fewer that can take orders.
const MIN_PIECES: usize = 10;

#[derive(Deserialize)]
pub(crate) struct Event<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    rule: Option<&'a str>,
    #[serde(default)]
    moves: Vec<IgnoredAny>,
}

/// Counts from the server's own events.
#[derive(Clone, Copy, Default)]
pub(crate) struct Play {
    moves: usize,
    volleys: usize,
    impact_rolls: usize,
    stands_lost: usize,
}

impl Play {
    pub(crate) fn of(events: &[Event]) -> Self {
        let mut play = Self::default();
        for event in events {
            match (event.kind, event.rule) {
                ("move", _) => play.moves += event.moves.len(),
                ("roll", Some("houter.fire")) => play.volleys += 1,
                ("roll", Some("houter.impact")) => play.impact_rolls += 1,
                ("stand_lost", _) => play.stands_lost += 1,
                _ => {}
            }
        }
        play
    }
}

/// A submission of the script's that was accepted.
pub(crate) struct Submission {
    pub(crate) latency: Duration,
    pub(crate) pieces: usize,
    /// The pieces that the side could have ordered.
    pub(crate) able: usize,
    /// The size of the step, as the opponent received it.
    pub(crate) bytes: usize,
    pub(crate) play: Play,
}

#[derive(Default)]
pub(crate) struct Stats {
    submissions: Vec<Submission>,
    refusals: usize,
}

impl Stats {
    /// None is a refusal.
    pub(crate) fn add(&mut self, submission: Option<Submission>) {
        match submission {
            Some(submission) => self.submissions.push(submission),
            None => self.refusals += 1,
        }
    }

    pub(crate) fn accepted(&self) -> usize {
        self.submissions.len()
    }

    fn mean(&self, figure: impl Fn(&Submission) -> usize) -> f64 {
        self.submissions.iter().map(figure).sum::<usize>() as f64 / self.accepted() as f64
    }

    pub(crate) fn mean_ms(&self) -> f64 {
        round(self.mean(|each| each.latency.as_micros() as usize) / 1000.0)
    }

    pub(crate) fn percentile_ms(&self, percent: usize) -> Option<f64> {
        let mut latencies: Vec<_> = self.submissions.iter().map(|each| each.latency).collect();
        latencies.sort();
        latencies.get(latencies.len() * percent / 100).map(|latency| round(latency.as_secs_f64() * 1000.0))
    }

    /// How much play each submission held. It fails if that is too little to count as a load.
    pub(crate) fn checked_averages(&self) -> Result<Value> {
        ensure!(self.accepted() > 0, "no submission was accepted");
        let (pieces, refusals) = (self.mean(|each| each.pieces), self.refusals as f64 / self.accepted() as f64);
        let (moves, volleys) = (self.mean(|each| each.play.moves), self.mean(|each| each.play.volleys));
        let is_full = |each: &Submission| each.pieces >= each.able.min(MIN_PIECES);
        let figures = json!({
            "pieces_ordered": round(pieces),
            "pieces_moved": round(moves),
            "volleys": round(volleys),
            "impact_rolls": round(self.mean(|each| each.play.impact_rolls)),
            "stands_lost": round(self.mean(|each| each.play.stands_lost)),
            "step_bytes": self.mean(|each| each.bytes).round(),
        });
        ensure!(
            refusals <= MAX_REFUSALS,
            "{} submissions were refused, and {} accepted",
            self.refusals,
            self.accepted()
        );
        ensure!(
            self.submissions.iter().all(is_full) && moves >= MIN_MOVES && volleys >= MIN_VOLLEYS,
            "the load is hollow, or too short to reach the fighting. For each submission: {figures}"
        );
        Ok(figures)
    }

    pub(crate) fn refusals(&self) -> usize {
        self.refusals
    }
}

/// To two places.
pub(crate) fn round(figure: f64) -> f64 {
    (figure * 100.0).round() / 100.0
}
