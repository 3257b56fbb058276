//! What `/metrics` shows. A label's value is always a word of the server's own, never anything that a client sent.

use std::sync::LazyLock;
use std::time::Duration;

use metrics::{Counter, counter, describe_counter, describe_gauge, describe_histogram, gauge};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};

use crate::limit::Limit;

pub(crate) const REQUESTS: &str = "sandtable_requests_total";
pub(crate) const REQUEST_SECONDS: &str = "sandtable_request_seconds";
pub(crate) const PROBLEMS: &str = "sandtable_problems_total";
const REFUSALS: &str = "sandtable_limit_refusals_total";
pub(crate) const SOCKETS: &str = "sandtable_sockets";
pub(crate) const CONNECTIONS: &str = "sandtable_connections";
pub(crate) const DELIVERIES: &str = "sandtable_webhook_deliveries_total";
pub(crate) const DELIVERY_SECONDS: &str = "sandtable_webhook_seconds";
pub(crate) const WEBHOOKS_IN_FLIGHT: &str = "sandtable_webhooks_in_flight";
pub(crate) const STEPS: &str = "sandtable_steps_total";
pub(crate) const STEP_SECONDS: &str = "sandtable_step_seconds";
pub(crate) const QUEUE_LENGTH: &str = "sandtable_queue_length";
pub(crate) const GAMES_LOADED: &str = "sandtable_games_loaded";
pub(crate) const DATABASE_UP: &str = "sandtable_database_up";
pub(crate) const COMMITS: &str = "sandtable_commits_total";
pub(crate) const COMMIT_SECONDS: &str = "sandtable_commit_seconds";

const COUNTERS: [(&str, &str); 6] = [
    (REQUESTS, "Requests answered."),
    (PROBLEMS, "Problem documents sent, over HTTP or a socket."),
    (REFUSALS, "Times that a limit was met."),
    (DELIVERIES, "Tries at delivering a webhook."),
    (STEPS, "Steps committed."),
    (COMMITS, "Transactions that committed steps."),
];
const GAUGES: [(&str, &str); 6] = [
    (SOCKETS, "Open WebSockets."),
    (CONNECTIONS, "Other open connections."),
    (WEBHOOKS_IN_FLIGHT, "Webhooks that are being delivered."),
    (QUEUE_LENGTH, "Steps that are waiting to be run, or to be committed."),
    (GAMES_LOADED, "Games in memory."),
    (DATABASE_UP, "1 while the database answers."),
];
const HISTOGRAMS: [(&str, &str); 4] = [
    (REQUEST_SECONDS, "The time from a request's headers to its reply."),
    (DELIVERY_SECONDS, "The time that a webhook's receiver took."),
    (STEP_SECONDS, "The time that a step took."),
    (COMMIT_SECONDS, "The time that a commit took."),
];

const BUCKET_SECONDS: [f64; 14] =
    [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, 30.0];
const UPKEEP_INTERVAL: Duration = Duration::from_secs(5);

/// The `metrics` macros write to one recorder for the whole process.
static RECORDER: LazyLock<PrometheusHandle> = LazyLock::new(|| {
    let recorder = PrometheusBuilder::new().set_buckets(&BUCKET_SECONDS).expect("there are buckets").build_recorder();
    let handle = recorder.handle();
    // A program that has a recorder of its own keeps it, and gets these figures there.
    let _ = metrics::set_global_recorder(recorder);
    COUNTERS.into_iter().for_each(|(name, text)| describe_counter!(name, text));
    GAUGES.into_iter().for_each(|(name, text)| describe_gauge!(name, text));
    HISTOGRAMS.into_iter().for_each(|(name, text)| describe_histogram!(name, text));
    // A series that begins at 1 shows no increase, and an alert would miss the first refusal.
    Limit::ALL.iter().for_each(|limit| refusals(*limit).increment(0));
    [SOCKETS, CONNECTIONS, WEBHOOKS_IN_FLIGHT].into_iter().for_each(|name| gauge!(name).increment(0));
    handle
});

/// Whatever is measured before this is lost.
pub(crate) fn start() {
    LazyLock::force(&RECORDER);
}

pub(crate) fn refusals(limit: Limit) -> Counter {
    counter!(REFUSALS, "limit" => limit.name())
}

/// In Prometheus's text format.
pub(crate) fn render() -> String {
    RECORDER.render()
}

/// A histogram keeps each sample until it is sorted into a bucket, so it would grow for ever if nobody read it.
pub(crate) async fn run_upkeep() {
    loop {
        tokio::time::sleep(UPKEEP_INTERVAL).await;
        RECORDER.run_upkeep();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_metric_and_limit() {
        let manual = include_str!("../../../docs/operating.md");
        let metrics = COUNTERS.iter().chain(&GAUGES).chain(&HISTOGRAMS).map(|(name, _)| *name);
        for name in metrics.chain(Limit::ALL.iter().map(|limit| limit.name())) {
            assert!(manual.contains(&format!("`{name}`")), "{name}");
        }
    }
}
