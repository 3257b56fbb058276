//! Holds all that players, sockets and webhooks were told against each game's record, once the faults are over.

use std::collections::{BTreeMap, BTreeSet};
use std::thread::sleep;
use std::time::Instant;

use super::Run;
use super::cluster::NODES;
use super::report::{Broken, Report};
use super::requests::{Ack, RETRY_PAUSE};
use super::table::Played;
use crate::harness::*;

struct Audit<'a> {
    report: &'a Report,
    played: &'a Played,
    game: Game,
    /// From the record.
    steps: &'a [Value],
}

pub(super) fn check(run: &Run, games: &[Played]) {
    let (report, url) = (&run.report, run.cluster.url(0).unwrap());
    let deliveries = await_deliveries(run, games, &url);
    for played in games {
        let game = played.game.at(&url);
        let record = game.get("/record").send();
        if record.status != 200 {
            report.find(Broken::Record, format!("{record:?}"));
            continue;
        }
        let (verdict, record) = (verify(&record.body), record.expect(200));
        let audit = Audit { report, played, game, steps: record["steps"].list() };
        audit.expect(verdict.status == Some(0), Broken::Record, || format!("{verdict:?}"));
        audit.check_acknowledgements();
        audit.check_repetitions();
        audit.check_sockets();
        audit.check_deliveries(&deliveries);
        audit.count();
    }
    let stored = run.cluster.postgres().database().sql("SELECT id::text FROM games");
    for id in stored.iter().filter(|&id| games.iter().all(|played| played.game.id != *id)) {
        let view = Request::new("GET", &format!("{url}/v1/games/{id}")).ok();
        let [name, scenario, status] = ["name", "scenario", "status"].map(|field| &view[field]);
        report.find(Broken::Twice, format!("{id} was created, and nobody was told: {name}, {scenario}, {status}"));
    }
    NODES.into_iter().for_each(|node| run.cluster.check_log(node, report));
}

/// The `data` of each, in order of arrival, once no webhook is behind or patience has run out.
fn await_deliveries(run: &Run, games: &[Played], url: &str) -> Vec<Value> {
    let began = Instant::now();
    for game in games.iter().map(|played| played.game.at(url)) {
        let last = game.seq();
        let is_behind = |hook: &Value| hook["delivered"] != last;
        while game.get("/webhooks").token(game.host()).ok()["webhooks"].list().iter().any(is_behind)
            && began.elapsed() < WAIT_LIMIT
        {
            sleep(RETRY_PAUSE);
        }
    }
    run.receiver.deliveries().iter().map(|delivery| delivery.payload()["data"].take()).collect()
}

impl Audit<'_> {
    /// Keys and the steps that people made must pair off exactly.
    fn check_acknowledgements(&self) {
        let (mut keys, mut seqs) = (BTreeMap::new(), BTreeMap::new());
        // From the last, since if two requests were given one number, it is the earlier that was lost.
        let (drafts, others): (Vec<_>, Vec<_>) = self.played.acks.iter().rev().partition(|ack| ack.may_be_unchanged);
        for Ack { deed, seq, .. } in others {
            let is_recorded = self.step(*seq).is_some_and(|step| deed.is(step));
            self.expect(is_recorded && *keys.entry(*seq).or_insert(&deed.key) == &deed.key, Broken::Missing, || {
                format!("a request to {} was acknowledged as step {seq}, which is not in the record", deed.route)
            });
            let other = *seqs.entry(&deed.key).or_insert(seq);
            self.expect(other == seq, Broken::Twice, || format!("one key made steps {seq} and {other}"));
        }
        for Ack { deed, seq, .. } in drafts {
            let is_own =
                |step: &&Value| step["input"]["type"] == "orders" && step["input"]["seat"] == deed.input["seat"];
            let standing = self.steps.get(..*seq as usize).and_then(|steps| steps.iter().rfind(is_own));
            self.expect(standing.is_some_and(|step| deed.is(step)), Broken::Missing, || {
                format!("a draft was acknowledged as saved at step {seq}, and is not in the record")
            });
            if standing.is_some_and(|step| step["seq"] == *seq) {
                keys.entry(*seq).or_insert(&deed.key);
            }
        }
        for step in self.steps.iter().filter(|step| self.is_by_person(&step["input"])) {
            let is_acknowledged = keys.contains_key(&step["seq"].number());
            self.expect(is_acknowledged, Broken::Twice, || format!("nobody was told of step {}", step["seq"]));
        }
    }

    /// A seat answers a prompt once, and a deadline passes once.
    fn check_repetitions(&self) {
        let mut settled = BTreeSet::new();
        for input in self.steps.iter().map(|step| &step["input"]) {
            let what = match input["type"].text() {
                "orders" if input["ready"] == true => format!("{} answered {}", input["seat"], input["prompt"]),
                "timeout" => format!("{} passed", input["deadline"]),
                "outage" => format!("the time since {} was given back", input["since"]),
                _ => continue,
            };
            self.expect(settled.insert(what.clone()), Broken::Twice, || format!("{what} twice"));
        }
    }

    fn check_sockets(&self) {
        let recorded = stamps(self.steps);
        for socket in &self.played.sockets {
            let seen = stamps(&socket.steps);
            self.expect(seen == recorded, Broken::Socket, || format!("a socket saw {seen:?}, and not {recorded:?}"));
            for view in &socket.views {
                let fetched = self.game.get(&format!("?at={}", view["seq"])).token(socket.token.as_deref()).send();
                let is_same = fetched.status == 200 && fetched.expect(200) == *view;
                self.expect(is_same, Broken::Socket, || format!("a socket's view was wrong at step {}", view["seq"]));
            }
            self.report.count("socket steps", seen.len());
        }
    }

    /// A step may come again, but none may come for the first time out of its order.
    fn check_deliveries(&self, all: &[Value]) {
        let mut known = BTreeSet::new();
        let mut delivered = stamps(all.iter().filter(|data| data["game"] == self.game.id));
        self.report.count("deliveries", delivered.len());
        delivered.retain(|stamp| known.insert(*stamp));
        let recorded = stamps(self.steps);
        let is_whole =
            recorded.ends_with(&delivered) && recorded.len() - delivered.len() <= self.played.hooked_by as usize;
        self.expect(is_whole, Broken::Webhook, || format!("its webhook got {delivered:?} of {recorded:?}"));
    }

    fn count(&self) {
        let inputs = |kind| self.steps.iter().map(|step| &step["input"]).filter(move |input| input["type"] == kind);
        self.report.count("games", 1);
        self.report.count("steps", self.steps.len());
        self.report.count("time-outs", inputs("timeout").count());
        self.report.count("outage steps", inputs("outage").count());
        self.report.count("computer moves", inputs("orders").filter(|input| !self.is_by_person(input)).count());
    }

    fn is_by_person(&self, input: &Value) -> bool {
        input["type"] == "chat" || input["seat"].as_str().is_some_and(|seat| self.game.tokens.contains_key(seat))
    }

    fn step(&self, seq: u64) -> Option<&Value> {
        self.steps.iter().find(|step| step["seq"] == seq)
    }

    fn expect(&self, holds: bool, broken: Broken, detail: impl FnOnce() -> String) {
        if !holds {
            self.report.find(broken, format!("{}: {}", self.game.id, detail()));
        }
    }
}

/// A step's time tells it from any other attempt at its number. Its events would not do, since the end shows secrets.
fn stamps<'a>(steps: impl IntoIterator<Item = &'a Value>) -> Vec<(u64, &'a str)> {
    steps.into_iter().map(|step| (step["seq"].number(), step["at"].text())).collect()
}
