//! The fault run: games are played through two nodes while things break, and then every promise is checked.
//! `docs/testing.md` describes it.

mod audit;
mod cluster;
mod injecting;
mod report;
mod requests;
mod table;
mod watching;

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::cluster::Cluster;
use self::injecting::Fault;
use self::report::{Broken, Report};
use self::requests::SendMode;
use self::table::{Played, SETUPS, Setup};
use crate::harness::*;

/// Keeps games that computers play by themselves from taking the whole machine.
const BETWEEN_GAMES: Duration = Duration::from_secs(2);

struct Plan<'a> {
    seed: u64,
    faults: Vec<Fault>,
    /// They take the setups by turns. At each, one game follows another.
    tables: usize,
    /// How the players send their requests.
    manners: &'a [SendMode],
}

/// What all the threads of a run share.
struct Run {
    cluster: Cluster,
    receiver: Receiver,
    report: Report,
    is_ending: AtomicBool,
}

impl Plan<'_> {
    fn run(&self) -> Report {
        let run = &Run::start(self.seed);
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let played: Vec<Played> = thread::scope(|scope| {
            let open = |setup| {
                let rng = ChaCha8Rng::from_rng(&mut rng);
                scope.spawn(move || self.keep_playing(run, setup, rng))
            };
            let tables: Vec<_> = SETUPS.iter().cycle().take(self.tables).map(open).collect();
            let injected = scope.spawn(move || self.inject(run, rng)).join();
            run.is_ending.store(true, Ordering::SeqCst);
            injected.unwrap();
            tables.into_iter().flat_map(|table| table.join().unwrap()).collect()
        });
        audit::check(run, &played);
        println!("{}", run.report);
        run.report.take()
    }

    fn keep_playing(&self, run: &Run, setup: &Setup, mut rng: ChaCha8Rng) -> Vec<Played> {
        let mut played = Vec::new();
        while !run.is_ending() {
            played.extend(table::play(run, setup, self.manners, &mut rng));
            if !run.is_ending() {
                thread::sleep(BETWEEN_GAMES);
            }
        }
        played
    }

    fn inject(&self, run: &Run, mut rng: ChaCha8Rng) {
        for &fault in &self.faults {
            // A fault proves little unless play is going on.
            let before = run.report.count_of("acknowledged");
            wait_for("play to go on", || (run.report.count_of("acknowledged") > before + 2).then_some(()));
            thread::sleep(Duration::from_millis(rng.random_range(0..500)));
            fault.inject(run, &mut rng);
        }
    }
}

impl Run {
    fn start(seed: u64) -> Self {
        let (cluster, receiver, report) = (Cluster::start(), Receiver::start(), Report::new(seed));
        Self { cluster, receiver, report, is_ending: AtomicBool::new(false) }
    }

    fn is_ending(&self) -> bool {
        self.is_ending.load(Ordering::SeqCst)
    }
}

/// Every kind comes once before any comes again.
fn shuffled_faults(seed: u64, count: usize) -> Vec<Fault> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let rounds = std::iter::repeat_with(|| {
        let mut round = Fault::SURVIVABLE;
        round.shuffle(&mut rng);
        round
    });
    rounds.flatten().take(count).collect()
}

#[test]
fn games_come_through_every_kind_of_fault_with_nothing_lost_repeated_or_stuck() {
    let seed = setting("SANDTABLE_TEST_SEED", 1);
    let count = setting("SANDTABLE_TEST_FAULTS", Fault::SURVIVABLE.len() as u64);
    let faults = shuffled_faults(seed, count.try_into().unwrap());
    let tables = setting("SANDTABLE_TEST_TABLES", SETUPS.len() as u64).try_into().unwrap();
    let report = Plan { seed, faults, tables, manners: &SendMode::ALL }.run();

    assert!(report.findings().is_empty(), "{report}\n{:#?}", report.findings());
    for exercised in ["time-outs", "computer moves", "deliveries", "reconnections", "repeats", "races"] {
        assert!(report.count_of(exercised) > 0, "no {exercised} in {report}");
    }
}

/// The one table has no clock or computer, so the step that is lost is a player's, and no repeat makes it good.
#[test]
fn but_a_step_that_is_acknowledged_before_it_is_committed_is_found_missing() {
    let faults = vec![Fault::AcknowledgeUncommitted];
    let report = Plan { seed: 1, faults, tables: 1, manners: &[SendMode::Once] }.run();

    let findings = report.findings();
    assert_eq!(findings.iter().filter(|finding| finding.broken == Broken::Missing).count(), 1, "{findings:#?}");
}

/// One game of Last Stand Hill in 216 is won before its first order, and computers may outrun a slow test.
#[test]
fn a_game_that_is_over_before_it_has_a_webhook_is_audited_and_only_a_stray_game_is_found() {
    let run = Run::start(1);
    let url = run.cluster.url(0).unwrap();
    let create = |settings: &Value| {
        Game::created_at(&url, Request::new("POST", &format!("{url}/v1/games")).json(settings).send().expect(201))
    };
    let seats = [CONFEDERATE, UNION].map(|side| json!({"side": side, "computer": "random"}));
    let game = create(&json!({"scenario": HOUTER, "seats": seats}));
    wait_for("the end", || game.public_view().get("result").cloned());
    let stray = create(&json!({"scenario": HOUTER}));
    let played = table::follow(&run, game, &SendMode::ALL, &mut ChaCha8Rng::seed_from_u64(1));
    audit::check(&run, played.as_slice());

    let findings = run.report.findings();
    assert!(matches!(&findings[..], [only] if only.detail.starts_with(&stray.id)), "{findings:#?}");
    assert_eq!(run.report.count_of("games"), 1);
}
