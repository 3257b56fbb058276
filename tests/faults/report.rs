//! What a run has done, and what it has found wrong.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Mutex;
use std::time::Duration;

/// The promise that was broken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Broken {
    /// An acknowledged step is not in the record.
    Missing,
    /// The record has a step that no acknowledgement accounts for.
    Twice,
    /// A node showed a game as it was before an acknowledged step.
    Stale,
    Socket,
    Webhook,
    Stuck,
    Record,
    /// A reply that should never be given, or a fault in a node's log.
    Reply,
}

#[derive(Clone)]
pub(super) struct Finding {
    pub(super) broken: Broken,
    pub(super) detail: String,
}

#[derive(Default)]
pub(super) struct Report {
    seed: u64,
    notes: Mutex<Notes>,
}

#[derive(Default)]
struct Notes {
    faults: BTreeMap<String, usize>,
    counts: BTreeMap<&'static str, usize>,
    slowest_refusal: Duration,
    findings: Vec<Finding>,
}

impl Report {
    pub(super) fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub(super) fn take(&self) -> Self {
        Self { seed: self.seed, notes: Mutex::new(self.note(std::mem::take)) }
    }

    pub(super) fn count(&self, what: &'static str, number: usize) {
        self.note(|notes| *notes.counts.entry(what).or_default() += number);
    }

    pub(super) fn count_of(&self, what: &str) -> usize {
        self.note(|notes| notes.counts.get(what).copied().unwrap_or_default())
    }

    pub(super) fn count_fault(&self, kind: String) {
        self.note(|notes| *notes.faults.entry(kind).or_default() += 1);
    }

    pub(super) fn time_refusal(&self, took: Duration) {
        self.note(|notes| notes.slowest_refusal = notes.slowest_refusal.max(took));
    }

    pub(super) fn find(&self, broken: Broken, detail: String) {
        let finding = Finding { broken, detail };
        // At once, in case the run never gets as far as its summary.
        println!("{finding:?}");
        self.note(|notes| notes.findings.push(finding));
    }

    pub(super) fn findings(&self) -> Vec<Finding> {
        self.note(|notes| notes.findings.clone())
    }

    fn note<T>(&self, work: impl FnOnce(&mut Notes) -> T) -> T {
        work(&mut self.notes.lock().unwrap())
    }
}

impl fmt::Debug for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}: {}", self.broken, self.detail)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Notes { faults, counts, slowest_refusal, findings } = &*self.notes.lock().unwrap();
        write!(f, "seed {}: {} faults ({}); ", self.seed, faults.values().sum::<usize>(), listed(faults))?;
        write!(f, "{}; slowest 503 {} ms; {} findings", listed(counts), slowest_refusal.as_millis(), findings.len())
    }
}

fn listed(counts: &BTreeMap<impl fmt::Display, usize>) -> String {
    Vec::from_iter(counts.iter().map(|(what, count)| format!("{count} {what}"))).join(", ")
}
