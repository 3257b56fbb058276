//! What the costliest things that a caller may ask for do to everyone else. It fails if a target is missed. It drives
//! the real binary and its embedded database over loopback, and reads the server's memory from Linux's `/proc`.

#![allow(clippy::unwrap_used, reason = "a benchmark that meets an error has nothing to report")]

#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/harness/mod.rs"]
mod harness;
mod timing;

use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use harness::*;
use timing::report;

const LARGE_GAMES: usize = 20;
const REPLIES_TIMED: usize = 60;
const CHAT_LINES: usize = 10_000;
const READERS: usize = 100;
const MAX_WAIT: Duration = Duration::from_secs(1);
const MAX_GROWTH_MB: u64 = 100;

fn main() -> ExitCode {
    let met = [long_game_readers(), large_games()];
    if met == [true; 2] { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// San Juan Hill with 1,496 figures, crowded within range of each other, which gives the computer most to think about.
fn large_scenario() -> String {
    let americans = (0..150).map(|unit| ("american", 212 + unit / 15 * 3, 60 + unit % 15 * 8));
    let spanish = (0..37).map(|unit| ("spanish", 194 + unit % 2 * 3, 60 + unit * 3));
    let units = americans.chain(spanish).enumerate().map(|(unit, (side, x, y))| {
        format!(
            "[[setup.units]]\nid = 'u{unit}'\nname = 'Unit {unit}'\nside = '{side}'\nfigures = 8\n\
             officer = 'Officer {unit}'\nat = [{x}, {y}]\n"
        )
    });
    let field = "format = 1\nruleset = 'sanjuan'\nname = 'Large'\nblurb = 'Large.'\ncredit = 'None.'
        briefing = { american = 'Attack.', spanish = 'Hold.' }
        [map]
        width = 240
        height = 240
        terrain = [
          { kind = 'summit', id = 'north', name = 'North', points = [[184, 2], [204, 2], [204, 118], [184, 118]] },
          { kind = 'summit', id = 'south', name = 'South', points = [[174, 120], [204, 120], [204, 238], [174, 238]] },
          { kind = 'trench', width = 1.5, points = [[197, 4], [197, 116], [194, 116], [194, 4]] },
          { kind = 'trench', width = 1.5, points = [[197, 122], [197, 236], [194, 236], [194, 122]] },
          { kind = 'wire', width = 1, points = [[207, 0], [207, 240]] },
        ]
        [setup]
        last_turn = 20
        start_depth = 30
        blockhouse = [180, 180]
        scatter = { range = 12, line = 6 }
        machine_guns = { name = 'Machine guns', at = [[239, 8], [239, 80]] }
        gatlings = { name = 'Gatlings', at = [[240, 28], [240, 100]] }\n";
    field.to_owned() + &units.collect::<String>()
}

fn large_games() -> bool {
    let server = Server::embedded();
    let alone = replies(&server);
    let upload = server.post("/v1/scenarios").body("application/toml", large_scenario()).send().expect(201);
    let seats = ["american", "spanish"].map(|side| json!({"side": side, "computer": "veteran"}));
    let start = |_| Game::create(&server, &json!({"scenario": upload["id"], "seats": seats}));

    let (still, small) = (Game::create(&server, &json!({"scenario": upload["id"]})), Game::on(&server));
    let maps = thread::scope(|scope| {
        let pictures = scope.spawn(|| race((0..10).map(|_| still.get("/board.png"))));
        let mut times = Vec::new();
        while !pictures.is_finished() {
            times.push(timed(|| assert_eq!(small.get("/map.svg").send().status, 200)));
            thread::sleep(Duration::from_millis(50));
        }
        times
    });

    let large: Vec<Game> = (0..LARGE_GAMES).map(start).collect();
    let crowded = replies(&server);
    let views: Vec<Value> = large.iter().map(Game::public_view).collect();
    assert!(views.iter().all(|view| view["status"] == "playing"), "the large games must last throughout");
    println!("the large games took {} steps meanwhile", views.iter().map(|view| view["seq"].number() - 1).sum::<u64>());
    [
        report("the computer's reply, alone", alone, MAX_WAIT),
        report(&format!("the computer's reply, beside {LARGE_GAMES} large games"), crowded, MAX_WAIT),
        report("a map, beside ten PNGs of a large game", maps, MAX_WAIT),
    ] == [true; 3]
}

/// From a player's orders until the veteran has answered and they are asked again, at a person's pace.
fn replies(server: &Server) -> Vec<Duration> {
    let seats = json!([{"side": CONFEDERATE, "claim": true}, {"side": UNION, "computer": "veteran"}]);
    let mut times = Vec::new();
    while times.len() < REPLIES_TIMED {
        let game = Game::create(server, &json!({"scenario": HOUTER, "seats": seats}));
        let mut socket = Socket::open(&game, game.token(CONFEDERATE));
        while socket.view["status"] == "playing" && times.len() < REPLIES_TIMED {
            let orders = socket.view.get("prompt").map(|prompt| json!({"prompt": prompt["id"], "orders": []}));
            times.push(timed(|| {
                if let Some(orders) = orders {
                    socket.catch_up(game.orders(CONFEDERATE, &orders).ok()["seq"].number());
                }
                while socket.view["waiting_for"].list().contains(&json!(UNION)) {
                    socket.until(&["step"]);
                }
            }));
            thread::sleep(Duration::from_millis(250));
        }
    }
    times
}

fn long_game_readers() -> bool {
    let server = Server::embedded();
    let game = Game::on(&server);
    for line in 0..CHAT_LINES {
        let text = format!("Line {line}. {}", "The rails are still whole at the bridge. ".repeat(4));
        game.post("/chat").token(game.token(UNION)).json(&json!({"text": text, "to": "all"})).ok();
    }
    game.play_out();
    let before = memory_mb(&server, "VmRSS");
    let read = |route: &&str| {
        let reader = || {
            let reply = game.get(route).send();
            (reply.status, reply.body.len())
        };
        let began = Instant::now();
        let sizes: Vec<_> = thread::scope(|scope| {
            let readers = Vec::from_iter((0..READERS).map(|_| scope.spawn(reader)));
            readers.into_iter().map(|reader| reader.join().unwrap()).collect()
        });
        assert!(sizes.iter().all(|size| *size == (200, sizes[0].1)), "{sizes:?}");
        let (peak, kb, time) = (memory_mb(&server, "VmHWM"), sizes[0].1 / 1000, began.elapsed());
        println!("{READERS} readers of {route} ({kb} kB, {time:.1?}): from {before} MB to a peak of {peak} MB");
        peak < before + MAX_GROWTH_MB
    };
    ["/report.html", "/record"].iter().map(read).collect::<Vec<_>>() == [true; 2]
}

fn memory_mb(server: &Server, field: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.pid())).unwrap();
    let line = status.lines().find(|line| line.starts_with(field)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() / 1000
}

fn timed(work: impl FnOnce()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}
