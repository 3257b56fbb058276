//! How long a webhook waits after a failure, and when it gives up.

use std::time::Duration;

const FIRST_WAIT: Duration = Duration::from_secs(2);
const MAX_WAIT: Duration = Duration::from_secs(60 * 60);
const GIVE_UP_AFTER: Duration = Duration::from_secs(3 * 24 * 60 * 60);
/// So that a server which is off for most of the week does not give up at its second try.
const MIN_TRIES: u32 = 20;
/// The share that is added at random, so that the webhooks of one receiver do not all come back together.
const JITTER: f64 = 0.25;

/// `earlier` counts the failures in a row before this one. `asked` is the receiver's `Retry-After`. `jitter` is 0 to 1.
pub(super) fn wait(earlier: u32, failing_for: Duration, asked: Option<Duration>, jitter: f64) -> Option<Duration> {
    let own = FIRST_WAIT.saturating_mul(2u32.saturating_pow(earlier));
    let wait = own.max(asked.unwrap_or_default()).min(MAX_WAIT);
    (failing_for < GIVE_UP_AFTER || earlier < MIN_TRIES).then(|| wait.mul_f64(1.0 + JITTER * jitter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retries_begin_within_ten_seconds_slow_down_and_end_after_three_days() {
        for jitter in [0.0, 1.0] {
            let (mut waits, mut elapsed) = (Vec::new(), Duration::ZERO);
            while let Some(next) = wait(waits.len() as u32, elapsed, None, jitter) {
                waits.push(next);
                elapsed += next;
            }
            assert!(waits[0].as_secs() < 10 && waits.is_sorted() && waits.len() < 100, "{waits:?}");
            assert!((72..74).contains(&(elapsed.as_secs() / 3600)), "{elapsed:?}");
        }
    }

    #[test]
    fn two_failures_a_week_apart_are_not_the_end() {
        assert!(wait(1, 2 * GIVE_UP_AFTER, None, 0.0).is_some());
    }

    #[test]
    fn a_receiver_may_ask_for_up_to_an_hour() {
        let after = |asked| wait(0, Duration::ZERO, Some(asked), 0.0).unwrap().as_secs();
        assert_eq!([Duration::ZERO, Duration::from_secs(90), Duration::MAX].map(after), [2, 90, 3600]);
    }
}
