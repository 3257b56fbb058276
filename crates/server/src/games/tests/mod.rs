//! What cannot be brought about from outside: panicking rules, broken commits, later formats and exact races.

mod commits;

use std::sync::atomic::{AtomicU32, Ordering};

use sandtable_api::{Clock, NewGame, NewSeat, OnTimeout, SeatId, You};
use sandtable_catalogue::CATALOGUE;

use super::*;
use crate::error::Code;
use crate::limit::Limits;
use crate::secrets;
use crate::store::{Commit, Committed};
use crate::testing::Database;

/// A new game with every seat claimed.
struct TestGame {
    games: Arc<Games>,
    loaded: Arc<LoadedGame>,
    seat: SeatId,
    player: Authorization,
    host: Authorization,
}

fn node(database: &Database) -> Games {
    Games::new(
        CATALOGUE,
        database.store.clone(),
        Quota::new(database.store.clone(), Limits::DEFAULT),
        TaskTracker::new(),
    )
}

impl TestGame {
    async fn on(games: Games) -> Self {
        Self::of(&CATALOGUE.built_in("houter-junction").unwrap(), Arc::new(games)).await
    }

    async fn of(scenario: &Scenario, games: Arc<Games>) -> Self {
        let sides = scenario.details().summary.sides.iter().cloned();
        let seats = Some(sides.map(|side| NewSeat { side, claim: true, ..Default::default() }).collect());
        let request = NewGame { scenario: scenario.id().clone(), seats, ..Default::default() };
        let CommittedStep { game, snapshot, deriver, .. } = games.create(request, None, None).await.unwrap();
        let seat = snapshot.game.waiting_for().remove(0);
        let [player, host] =
            [deriver.seat_token(&seat), deriver.host_token()].map(|token| Authorization::Token(secrets::hash(&token)));
        Self { loaded: games.load(game).await.unwrap(), games, seat, player, host }
    }

    async fn step(&self, auth: Authorization, input: Input) -> Result<Seq, Code> {
        let taken = self.games.step(&self.loaded, auth, input, None).await;
        taken.map(|taken| taken.snapshot.game.seq()).map_err(|error| error.code)
    }

    async fn latest(&self) -> Arc<Snapshot> {
        self.games.latest(&self.loaded).await.unwrap()
    }

    /// The public events of one type, so far.
    async fn count(&self, kind: &str) -> usize {
        let page = self.games.page(&self.loaded, &*self.latest().await, &You::Host, Seq(0), 100).await.unwrap();
        page.steps.iter().flat_map(|step| &step.events).filter(|event| event.kind == kind).count()
    }

    /// Sets a clock of an hour, and gives its deadline.
    async fn set_clock(&self) -> Time {
        let clock = Some(Clock { seconds: 3600, on_timeout: OnTimeout::Hold, quiet_hours: None });
        self.step(self.host, Input::SetClock { clock }).await.unwrap();
        self.latest().await.game.deadline().unwrap()
    }

    /// An input that makes a step however often it is sent.
    fn chatting(&self) -> Input {
        Input::SideChat { seat: self.seat.clone(), text: Some("Steady.".into()) }
    }

    async fn saving(&self) -> Input {
        let prompt = self.latest().await.game.prompt(&self.seat).unwrap().id;
        Input::Orders { seat: self.seat.clone(), prompt, orders: None, ready: false }
    }

    /// A new attempt at the next step.
    async fn commit(&self) -> Commit {
        let (before, input, now) = (self.latest().await, self.saving().await, self.games.store.now());
        packing::pack(self.loaded.row.id, Some(&before), before.game.step(&input, now).unwrap(), input, now).unwrap().1
    }
}

#[tokio::test]
async fn a_panic_in_the_rules_is_an_internal_error_that_leaves_the_game_playable() {
    let database = Database::start().await;
    let play = |game: &Game, input: &Input, now| match input {
        Input::Concede { .. } => panic!("a fault in the rules"),
        _ => game.step(input, now),
    };
    let table = TestGame::on(Games { play, ..node(&database) }).await;
    let before = table.latest().await.game.save();

    assert_eq!(table.step(table.player, Input::Concede { seat: table.seat.clone() }).await, Err(Code::Internal));
    assert_eq!(table.latest().await.game.save(), before);
    assert_eq!(table.step(table.player, table.saving().await).await, Ok(Seq(2)));
    database.stop().await;
}

#[tokio::test]
async fn an_unchanged_draft_is_played_once() {
    static PLAYS: AtomicU32 = AtomicU32::new(0);
    let database = Database::start().await;
    let play = |game: &Game, input: &Input, now| {
        PLAYS.fetch_add(1, Ordering::Relaxed);
        game.step(input, now)
    };
    let table = TestGame::on(Games { play, ..node(&database) }).await;
    for plays in 1..=2 {
        assert_eq!(table.step(table.player, table.saving().await).await, Ok(Seq(2)));
        assert_eq!(PLAYS.load(Ordering::Relaxed), plays);
    }
    database.stop().await;
}

#[tokio::test]
async fn uploaded_scenarios_with_slow_steps_hold_up_no_built_in_game() {
    static GATE: tokio::sync::RwLock<()> = tokio::sync::RwLock::const_new(());
    static HELD_UP: tokio::sync::Semaphore = tokio::sync::Semaphore::const_new(0);
    let database = Database::start().await;
    let play = |game: &Game, input: &Input, now| {
        if matches!(input, Input::Concede { .. }) {
            HELD_UP.add_permits(1);
            while GATE.try_read().is_err() {
                std::thread::sleep(Duration::from_millis(5));
            }
        }
        game.step(input, now)
    };
    let built_in = TestGame::on(Games { play, ..node(&database) }).await;
    let upload = CATALOGUE.load(Games::new_upload_id(), built_in.loaded.scenario.toml()).unwrap();
    built_in.games.upload(&upload, None, None).await.unwrap();

    let (shut, mut slow) = (GATE.write().await, tokio::task::JoinSet::new());
    for _ in 0..crate::workers::StepPool::width() {
        let table = TestGame::of(&upload, Arc::clone(&built_in.games)).await;
        slow.spawn(async move { table.step(table.player, Input::Concede { seat: table.seat.clone() }).await });
        HELD_UP.acquire().await.unwrap().forget();
    }
    assert_eq!(built_in.step(built_in.player, built_in.saving().await).await, Ok(Seq(2)));
    drop(shut);
    assert!(slow.join_all().await.iter().all(Result::is_ok));
    database.stop().await;
}

#[tokio::test]
async fn a_token_that_is_reissued_while_its_order_waits_cannot_slip_it_in() {
    let database = Database::start().await;
    let table = TestGame::on(node(&database)).await;
    let (order, reissue) = (table.saving().await, Input::Reissue { seat: table.seat.clone() });

    let outcomes = tokio::join!(biased; table.step(table.host, reissue), table.step(table.player, order));
    assert_eq!(outcomes, (Ok(Seq(2)), Err(Code::BadToken)));
    database.stop().await;
}

#[tokio::test]
async fn a_step_outlives_the_request_that_asked_for_it() {
    let database = Database::start().await;
    let table = TestGame::on(node(&database)).await;
    let order = table.saving().await;

    let turn = table.loaded.step_lock.lock().await;
    assert!(tokio::time::timeout(Duration::ZERO, table.step(table.player, order)).await.is_err());
    drop(turn);
    table.games.tasks.close();
    table.games.tasks.wait().await;
    assert_eq!(table.latest().await.game.seq(), Seq(2));
    database.stop().await;
}

#[tokio::test]
async fn a_viewer_far_behind_is_told_each_step_after_the_game_has_left_memory() {
    let database = Database::start().await;
    let table = TestGame::on(node(&database)).await;
    let early = table.loaded.cursor(&You::Spectator, Seq::FIRST);
    for _ in 0..6 {
        table.step(table.player, table.chatting()).await.unwrap();
    }
    table.loaded.evict_if_older(database.store.now().plus_millis(60_000));
    assert!(table.loaded.cached_head().is_none());

    // The first is told from frames that were kept, and the second from the database.
    let other = Arc::new(node(&database));
    let loaded = other.load(table.loaded.row.id).await.unwrap();
    let (mut kept, mut reloaded) = (early, loaded.cursor(&You::Spectator, Seq::FIRST));
    for seq in 2..=7 {
        let (a, b) = (
            table.games.next_frame(&table.loaded, &kept).await.unwrap(),
            other.next_frame(&loaded, &reloaded).await.unwrap(),
        );
        assert_eq!((&a.frame, a.then.seq), (&b.frame, Seq(seq)));
        (kept, reloaded) = (Arc::clone(&a.then), Arc::clone(&b.then));
    }
    assert!(table.loaded.cached_head().is_none() && table.loaded.cursors_at(Seq(6)).is_empty());
    database.stop().await;
}

#[tokio::test]
async fn nodes_that_race_lose_no_step() {
    let database = Database::start().await;
    let table = TestGame::on(node(&database)).await;
    let (order, mut steps) = (table.chatting(), tokio::task::JoinSet::new());
    for _ in 0..8 {
        let (games, order, player) = (Arc::new(node(&database)), order.clone(), table.player);
        let loaded = games.load(table.loaded.row.id).await.unwrap();
        steps.spawn(async move { games.step(&loaded, player, order, None).await.unwrap().snapshot.game.seq().0 });
    }
    let mut numbers = steps.join_all().await;
    numbers.sort();
    assert_eq!(numbers, [2, 3, 4, 5, 6, 7, 8, 9]);
    database.stop().await;
}

#[tokio::test]
async fn an_idle_game_leaves_the_cache_and_one_in_a_later_format_is_left_alone() {
    let database = Database::start().await;
    let TestGame { games, loaded, seat, player, .. } = TestGame::on(node(&database)).await;
    let id = loaded.row.id;
    let view = games.latest(&loaded).await.unwrap().game.view(id, &You::Host);
    games.evict_unused_for(Duration::ZERO);
    assert!(Arc::ptr_eq(&loaded, &games.load(id).await.unwrap()), "a game in use stays");

    drop(loaded);
    games.evict_unused_for(Duration::ZERO);
    assert!(lock(&games.cache).is_empty());
    assert_eq!(games.latest(&games.load(id).await.unwrap()).await.unwrap().game.view(id, &You::Host), view);

    games.evict_unused_for(Duration::ZERO);
    database.execute("update steps set format = format + 1").await;
    let refusal = games.step(&games.load(id).await.unwrap(), player, Input::Concede { seat }, None).await.err();
    assert_eq!(refusal.unwrap().code, Code::NewerFormat);
    assert_eq!(database.store.head(id).await.unwrap().unwrap().0, Seq(1));
    database.stop().await;
}

#[tokio::test]
async fn a_timer_claimed_by_a_node_that_died_is_played_once_by_the_others() {
    let database = Database::start().await;
    let table = TestGame::on(node(&database)).await;
    let clock = Some(Clock { seconds: 1, on_timeout: OnTimeout::Forfeit, quiet_hours: None });
    table.step(table.host, Input::SetClock { clock }).await.unwrap();
    database.execute("update heads set wake_at = now()").await;
    assert_eq!(database.store.claim_due(9, Duration::from_secs(3600)).await.unwrap().len(), 1);
    assert_eq!(database.store.claim_due(9, Duration::from_secs(3600)).await.unwrap(), []);
    database.execute("update heads set wake_at = wake_at - interval '1 hour'").await;

    let mut nodes = tokio::task::JoinSet::new();
    nodes.spawn(Arc::clone(&table.games).follow_other_nodes());
    for _ in 0..2 {
        nodes.spawn(Arc::new(node(&database)).wake_due_games());
    }
    let (mut head, _socket) = (table.loaded.follow(), table.loaded.follow_pointers());
    while table.latest().await.game.result().is_none() {
        tokio::time::timeout(Duration::from_secs(60), head.changed()).await.unwrap().unwrap();
    }
    nodes.shutdown().await;

    assert_eq!(table.count("timeout").await, 1);
    assert_eq!(database.store.next_due().await.unwrap(), None);
    database.stop().await;
}

#[tokio::test]
async fn the_last_order_and_the_deadline_resolve_a_decision_once_whichever_comes_first() {
    let database = Database::start().await;
    for order_is_first in [Some(true), Some(false), None, None, None, None] {
        let table = TestGame::on(node(&database)).await;
        let deadline = table.set_clock().await;
        let Input::Orders { seat, prompt, .. } = table.saving().await else { unreachable!() };
        let order = table.step(table.player, Input::Orders { seat, prompt, orders: None, ready: true });
        let other = Arc::new(node(&database));
        let loaded = other.load(table.loaded.row.id).await.unwrap();
        let timeout = other.step(
            &loaded,
            Authorization::Timer(deadline),
            Input::Timeout { deadline, stand_ins: [].into() },
            None,
        );

        let (order, timeout) = match order_is_first {
            Some(true) => (order.await, timeout.await),
            Some(false) => {
                let timeout = timeout.await;
                (order.await, timeout)
            }
            None => tokio::join!(order, timeout),
        };
        match (order, timeout.map(drop).map_err(|error| error.code)) {
            (Ok(_), Err(Code::WrongTime)) => assert_ne!(order_is_first, Some(false)),
            (Err(Code::NoPrompt | Code::StalePrompt), Ok(())) => assert_ne!(order_is_first, Some(true)),
            both => panic!("{both:?}"),
        }
        assert_eq!(table.count("ready").await + table.count("late").await, 1);
    }
    database.stop().await;
}

#[tokio::test]
async fn a_node_that_wakes_from_sleep_gives_the_time_back_before_it_does_anything_else() {
    let database = Database::start().await;
    let table = TestGame::on(node(&database)).await;
    let deadline = table.set_clock().await;
    let set_at = table.latest().await.at;
    database.execute("update pulse set at = now() - interval '1 day'").await;

    let woken = Arc::new(node(&database));
    let loaded = woken.load(table.loaded.row.id).await.unwrap();
    let late =
        woken.step(&loaded, Authorization::Timer(deadline), Input::Timeout { deadline, stand_ins: [].into() }, None);
    assert_eq!(late.await.err().map(|error| error.code), Some(Code::WrongTime));

    // The outage began before the clock was set, so the whole hour is left from its end, and no more.
    let latest = table.latest().await;
    assert_eq!(latest.input, Input::Outage { since: set_at });
    assert_eq!(latest.game.deadline(), Some(latest.at.plus_millis(3_600_000)));
    assert_eq!(woken.refund_downtime(&loaded).await.unwrap().game.seq(), latest.game.seq(), "it is given back once");
    database.stop().await;
}
