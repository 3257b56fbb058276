//! Prints a series of times against its target.

use std::time::Duration;

/// Returns whether even the slowest met the target.
pub(crate) fn report(what: &str, mut times: Vec<Duration>, target: Duration) -> bool {
    times.sort();
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!("{what}: median {median:.0?}, slowest of {} {slowest:.0?}, target {target:?}", times.len());
    slowest < target
}
