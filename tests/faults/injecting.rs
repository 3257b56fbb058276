//! The faults. Each is over, and whatever it stopped is running again, before the next begins.

use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Run;
use super::cluster::NODES;
use super::report::Broken;
use crate::harness::*;

/// A refusal that takes this long is a hang which one of the server's last-resort time-outs has ended.
const HANG: Duration = Duration::from_secs(20);
/// For a reply that is on its way to reach its player.
const REPLY_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    KillNode,
    /// Its step is committed, and it has told nobody.
    KillNodeInCommit,
    CrashPostgres,
    RestartPostgres,
    DropListener,
    LoseCommit,
    AbandonCommit,
    DelayCommit,
    LoseCommitReply,
    /// What a crash would do to a server that replied first and committed afterwards.
    AcknowledgeUncommitted,
}

impl Fault {
    pub(super) const SURVIVABLE: [Self; 9] = [
        Self::KillNode,
        Self::KillNodeInCommit,
        Self::CrashPostgres,
        Self::RestartPostgres,
        Self::DropListener,
        Self::LoseCommit,
        Self::AbandonCommit,
        Self::DelayCommit,
        Self::LoseCommitReply,
    ];

    pub(super) fn inject(self, run: &Run, rng: &mut ChaCha8Rng) {
        let (node, lasting) = (rng.random_range(0..NODES.len()), Duration::from_millis(rng.random_range(0..2000)));
        let relay = &run.cluster.relays[node];
        let spoil_commit = |trick| {
            relay.arm(trick);
            relay.await_trick();
        };
        match self {
            Self::KillNode => kill_for(run, &[node], lasting),
            Self::KillNodeInCommit => {
                spoil_commit(Trick::WithholdReply);
                kill_for(run, &[node], lasting);
            }
            Self::CrashPostgres => {
                // Long enough, at times, to count as an outage and be given back to the clocks.
                take_postgres_away(run, OwnPostgres::crash, 2 * lasting);
                assert!(run.cluster.postgres().has_recovered(), "PostgreSQL did not crash");
            }
            Self::RestartPostgres => take_postgres_away(run, OwnPostgres::stop, lasting),
            Self::DropListener => relay.drop_listener(|| sleep(lasting)),
            Self::LoseCommit => spoil_commit(Trick::LoseCommit),
            Self::AbandonCommit => spoil_commit(Trick::AbandonCommit),
            Self::DelayCommit => spoil_commit(Trick::DelayCommit),
            Self::LoseCommitReply => spoil_commit(Trick::LoseReply),
            Self::AcknowledgeUncommitted => {
                spoil_commit(Trick::ForgeReply);
                await_acknowledgement(run);
                kill_for(run, &NODES, Duration::ZERO);
            }
        }
        run.report.count_fault(format!("{self:?}"));
    }
}

fn kill_for(run: &Run, nodes: &[usize], lasting: Duration) {
    nodes.iter().for_each(|&node| run.cluster.kill(node, &run.report));
    sleep(lasting);
    nodes.iter().for_each(|&node| run.cluster.revive(node));
}

/// It may have come already, and be the last for a while.
fn await_acknowledgement(run: &Run) {
    let (before, began) = (run.report.count_of("acknowledged"), Instant::now());
    wait_for("a reply", || {
        (run.report.count_of("acknowledged") > before || began.elapsed() > REPLY_TIMEOUT).then_some(())
    });
}

fn take_postgres_away(run: &Run, stop: fn(&mut OwnPostgres), lasting: Duration) {
    let urls = NODES.map(|node| run.cluster.url(node).unwrap());
    let readiness = |url| Request::new("GET", &format!("{url}/readyz"));
    run.cluster.relays.iter().for_each(Relay::refuse_connections);
    stop(&mut run.cluster.postgres());
    thread::scope(|scope| {
        for url in &urls {
            // The audit would find this game if it were made after all.
            let probe = json!({"scenario": HOUTER, "name": "Refused while the database was away"});
            let creation = Request::new("POST", &format!("{url}/v1/games")).json(&probe);
            for request in [readiness(url), creation] {
                scope.spawn(|| expect_unavailable(run, request));
            }
        }
        sleep(lasting);
    });

    run.cluster.postgres().start_again();
    run.cluster.relays.iter().for_each(Relay::accept_connections);
    for url in &urls {
        wait_for("a node to recover by itself", || (readiness(url).send().status == 200).then_some(()));
    }
}

fn expect_unavailable(run: &Run, request: Request) {
    let began = Instant::now();
    let (reply, took) = (request.send(), began.elapsed());
    run.report.time_refusal(took);
    if reply.status != 503 || reply.header("Retry-After").is_none() || took >= HANG {
        run.report.find(Broken::Reply, format!("with the database away, after {took:?}: {reply:?}"));
    }
}
