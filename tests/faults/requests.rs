//! A careful client. It sends a request again, under the same key, until some node says what became of it.

use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use super::Run;
use super::report::Broken;
use crate::harness::*;

pub(super) const RETRY_PAUSE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SendMode {
    Once,
    /// Orders go by socket, and by REST if that fails.
    BySocket,
    /// An earlier request is sent again afterwards.
    Repeating,
    /// To both nodes at once, under one key.
    Twins,
    /// To both nodes at once, under two keys.
    Rivals,
}

impl SendMode {
    pub(super) const ALL: [Self; 5] = [Self::Once, Self::BySocket, Self::Repeating, Self::Twins, Self::Rivals];
}

/// A request for a step.
#[derive(Clone)]
pub(super) struct SentRequest {
    pub(super) key: String,
    pub(super) route: &'static str,
    pub(super) token: String,
    pub(super) body: Value,
    /// Fields that the step's input will have in the record.
    pub(super) input: Value,
}

/// A node's word that a deed is that step.
pub(super) struct Ack {
    pub(super) deed: SentRequest,
    pub(super) seq: u64,
    /// A draft that was saved already makes no step. The word is then that it stood at that step.
    pub(super) may_be_unchanged: bool,
}

impl Run {
    /// Tries the nodes by turns, from `first`. Gives the body of a success, and nothing for a refusal.
    pub(super) fn insist(&self, first: usize, request: impl Fn(&str) -> Request) -> Option<Value> {
        let began = Instant::now();
        for node in (first..).take_while(|_| began.elapsed() < WAIT_LIMIT) {
            let Some(url) = self.cluster.url(node) else {
                sleep(RETRY_PAUSE);
                continue;
            };
            match request(&url).try_send() {
                Ok(reply) if reply.status < 300 => return Some(reply.expect(reply.status)),
                // The game has moved on.
                Ok(reply) if reply.status == 409 => return None,
                Ok(reply) if reply.status != 503 => {
                    self.report.find(Broken::Reply, format!("{reply:?}"));
                    return None;
                }
                _ => self.report.count("retries", 1),
            }
            sleep(RETRY_PAUSE);
        }
        self.report.find(Broken::Stuck, "no node would answer a request".into());
        None
    }
}

impl SentRequest {
    pub(super) fn send(self, run: &Run, game: &Game, node: usize, manner: SendMode) -> Vec<Ack> {
        match manner {
            SendMode::BySocket if self.route == "/orders" => {
                Vec::from_iter(self.by_socket(run, game, node).or_else(|| self.post(run, game, node)))
            }
            SendMode::Twins => {
                let acks = Self::race(run, game, [self.clone(), self]);
                if let [Ack { seq, .. }] = acks[..] {
                    run.report
                        .find(Broken::Reply, format!("{}: one twin was refused, and one was step {seq}", game.id));
                }
                acks
            }
            SendMode::Rivals => Self::race(run, game, [Self { key: fresh_key(), ..self.clone() }, self]),
            _ => Vec::from_iter(self.post(run, game, node)),
        }
    }

    /// Whether a step of the record has its input.
    pub(super) fn is(&self, step: &Value) -> bool {
        self.input.entries().iter().all(|(field, value)| step["input"][field] == *value)
    }

    pub(super) fn post(&self, run: &Run, game: &Game, node: usize) -> Option<Ack> {
        let request = |url: &str| game.at(url).post(self.route).token(&*self.token).key(&self.key).json(&self.body);
        run.insist(node, request).map(|reply| self.acknowledged(run, &reply))
    }

    fn by_socket(&self, run: &Run, game: &Game, node: usize) -> Option<Ack> {
        let mut socket = Socket::try_connect(&game.at(&run.cluster.url(node)?))?;
        socket.hello(Some(&self.token), None).ok()?;
        let answer = socket.try_order(&self.key, &self.body).ok()?;
        (answer["type"] == "ack").then(|| self.acknowledged(run, &answer))
    }

    fn race(run: &Run, game: &Game, [one, other]: [Self; 2]) -> Vec<Ack> {
        run.report.count("races", 1);
        thread::scope(|scope| {
            let runners = [scope.spawn(|| one.post(run, game, 0)), scope.spawn(|| other.post(run, game, 1))];
            runners.into_iter().filter_map(|runner| runner.join().unwrap()).collect()
        })
    }

    fn acknowledged(&self, run: &Run, reply: &Value) -> Ack {
        run.report.count("acknowledged", 1);
        // A socket's `ack` has no events either way.
        let may_be_unchanged = self.body["ready"] == false && reply["events"].as_array().is_none_or(Vec::is_empty);
        Ack { deed: self.clone(), seq: reply["seq"].number(), may_be_unchanged }
    }
}
