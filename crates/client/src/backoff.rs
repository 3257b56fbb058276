//! How long to wait before trying again, and when to stop.

use std::time::Duration;

use tokio::time::{Instant, sleep};

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const MAX_PAUSE: Duration = Duration::from_secs(5);

/// The pauses of one run of failures.
#[derive(Debug)]
pub(crate) struct Backoff {
    patience: Duration,
    first_failure: Option<Instant>,
    longest: Duration,
}

impl Backoff {
    pub(crate) fn new(patience: Duration) -> Self {
        Self { patience, first_failure: None, longest: FIRST_PAUSE }
    }

    /// Waits after a failure, for at least `asked`. False, at once, if the wait would outlast the patience.
    pub(crate) async fn wait(&mut self, asked: Option<Duration>) -> bool {
        let spent = self.first_failure.get_or_insert_with(Instant::now).elapsed();
        let Some(pause) = self.next_pause(spent, asked) else { return false };
        sleep(pause).await;
        true
    }

    fn next_pause(&mut self, spent: Duration, asked: Option<Duration>) -> Option<Duration> {
        // Random, so that the clients of a restarted server do not all come back at once.
        let pause = self.longest.mul_f64(rand::random_range(0.5..=1.0)).saturating_add(asked.unwrap_or_default());
        self.longest = MAX_PAUSE.min(self.longest * 2);
        (spent.saturating_add(pause) <= self.patience).then_some(pause)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    #[test]
    fn pauses_double_from_a_tenth_of_a_second_to_five_seconds() {
        let mut backoff = Backoff::new(MINUTE);
        for longest in [100, 200, 400, 800, 1600, 3200, 5000, 5000] {
            let pause = backoff.next_pause(Duration::ZERO, None).unwrap().as_millis();
            assert!((longest / 2..=longest).contains(&pause), "{pause} ms, where the longest is {longest}");
        }
    }

    #[test]
    fn a_pause_is_as_long_as_the_server_asks_or_is_not_taken() {
        let asked = Duration::from_secs(30);
        assert!(Backoff::new(MINUTE).next_pause(Duration::ZERO, Some(asked)).unwrap() >= asked);
        assert_eq!(Backoff::new(MINUTE).next_pause(Duration::from_secs(31), Some(asked)), None);
        assert_eq!(Backoff::new(MINUTE).next_pause(Duration::ZERO, Some(Duration::MAX)), None);
        assert_eq!(Backoff::new(Duration::ZERO).next_pause(Duration::ZERO, None), None);
    }
}
