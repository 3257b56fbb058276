//! Seeded nonsense on a game's socket, before and after the hello. It may be refused, and must harm nothing.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tungstenite::Message;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::harness::*;

const FRAMES_A_GAME: usize = 400;
const WORDS: [&str; 18] = [
    "type",
    "hello",
    "orders",
    "point",
    "token",
    "after",
    "key",
    "prompt",
    "text",
    "ready",
    "to",
    "side",
    "all",
    "x",
    "piece",
    "train",
    "path",
    "$serde_json::private::RawValue",
];
const ODD_TEXTS: [&str; 7] = ["", " ", "\0", "\u{202e}é💥", "'; --", "train move to 1e999,NaN", "%s\n\r"];
/// As text, since some fit no number type.
const ODD_NUMBERS: [&str; 10] =
    ["0", "-1", "-0.0", "0.5", "2147483648", "4294967295", "4294967296", "18446744073709551615", "1e308", "-1e-320"];

/// A message, and whether the protocol lets a server drop the connection over it with no word.
struct Shot {
    message: Message,
    is_fatal: bool,
}

struct Fuzzer {
    rng: ChaCha8Rng,
    /// A hello, a `point`, and orders in both forms.
    valid: [Value; 4],
}

impl Fuzzer {
    fn shot(&mut self, is_greeted: bool) -> Shot {
        let frame = if is_greeted || self.rng.random() { self.valid.choose(&mut self.rng) } else { self.valid.first() };
        let mut frame = frame.unwrap().clone();
        if let Some(key) = frame.get_mut("key") {
            *key = self.rng.random::<u64>().to_string().into();
        }
        let text = |text: String| Shot { message: text.into(), is_fatal: false };
        match self.rng.random_range(0..100) {
            0..55 => {
                (0..self.rng.random_range(1..3)).for_each(|_| self.mutate(&mut frame));
                text(frame.to_string())
            }
            55..70 => text(self.any_json(3).to_string()),
            70..80 => text(String::from_utf8_lossy(&self.damaged(&frame)).into()),
            80..86 => text(self.deeply_nested(&frame)),
            86..91 => Shot { message: self.damaged(&frame).into(), is_fatal: false },
            91..98 => Shot { message: self.against_the_protocol(&frame), is_fatal: true },
            _ => {
                let padding = " ".repeat(*[1 << 20, 4 << 20].choose(&mut self.rng).unwrap());
                Shot { message: format!("{frame}{padding}").into(), is_fatal: true }
            }
        }
    }

    /// Replaces, removes, adds or multiplies one part, at any depth.
    fn mutate(&mut self, value: &mut Value) {
        let change = self.rng.random_range(0..10);
        match value {
            Value::Object(fields) if change == 0 => drop(fields.insert(self.word(), self.any_json(1))),
            Value::Object(fields) if !fields.is_empty() => {
                let name = fields.keys().choose(&mut self.rng).unwrap().clone();
                if change == 1 { drop(fields.remove(&name)) } else { self.mutate(&mut fields[&name]) }
            }
            Value::Array(items) if change == 0 => *items = items.iter().cycle().take(600).cloned().collect(),
            Value::Array(items) if change > 1 && !items.is_empty() => {
                let place = self.rng.random_range(0..items.len());
                self.mutate(&mut items[place]);
            }
            Value::Number(_) if change > 2 => *value = self.number(),
            Value::String(_) if change > 2 => *value = self.text(),
            _ => *value = self.any_json(2),
        }
    }

    fn any_json(&mut self, depth: u32) -> Value {
        let length = self.rng.random_range(0..4);
        match self.rng.random_range(0..if depth == 0 { 4 } else { 7 }) {
            0 => Value::Null,
            1 => self.rng.random::<bool>().into(),
            2 => self.number(),
            3 => self.text(),
            4 => (0..length).map(|_| self.any_json(depth - 1)).collect(),
            _ => (0..length).map(|_| (self.word(), self.any_json(depth - 1))).collect(),
        }
    }

    fn word(&mut self) -> String {
        (*WORDS.choose(&mut self.rng).unwrap()).into()
    }

    fn text(&mut self) -> Value {
        match self.rng.random_range(0..5) {
            0 => "é".repeat(self.rng.random_range(100..3000)).into(),
            1 | 2 => self.word().into(),
            _ => (*ODD_TEXTS.choose(&mut self.rng).unwrap()).into(),
        }
    }

    fn number(&mut self) -> Value {
        ODD_NUMBERS.choose(&mut self.rng).unwrap().parse().unwrap()
    }

    /// Cut short, or with one byte changed.
    fn damaged(&mut self, frame: &Value) -> Vec<u8> {
        let mut bytes = frame.to_string().into_bytes();
        let place = self.rng.random_range(0..bytes.len());
        if self.rng.random() {
            bytes.truncate(place)
        } else {
            bytes[place] = self.rng.random()
        }
        bytes
    }

    fn deeply_nested(&mut self, frame: &Value) -> String {
        let depth = *[20, 126, 129, 50_000].choose(&mut self.rng).unwrap();
        let (open, close) = *[("[", "]"), (r#"{"to":"#, "}")].choose(&mut self.rng).unwrap();
        let nest = format!("{}0{}", open.repeat(depth), close.repeat(depth));
        format!(r#"{{"type":{},"orders":[{{"type":"move","piece":"train","to":{nest}}}]}}"#, frame["type"])
    }

    /// Text that is not UTF-8, a message with no beginning or no end, or a kind of frame that does not exist.
    fn against_the_protocol(&mut self, frame: &Value) -> Message {
        let mut bytes = frame.to_string().into_bytes();
        let (data, is_final) = match self.rng.random_range(0..4) {
            0 => {
                bytes.insert(self.rng.random_range(0..bytes.len()), 0xff);
                (Data::Text, true)
            }
            1 => (Data::Continue, true),
            2 => (Data::Text, false),
            _ => (Data::Reserved(self.rng.random_range(3..8)), true),
        };
        Message::Frame(Frame::message(bytes, OpCode::Data(data), is_final))
    }
}

fn valid_frames(game: &Game) -> [Value; 4] {
    let token = game.token(CONFEDERATE);
    let advice = game.suggestion(CONFEDERATE);
    let (prompt, text) = (&advice["prompt"], game.post("/orders/check").token(token).json(&advice).ok()["text"].take());
    [
        json!({"type": "hello", "token": token, "after": 1}),
        json!({"type": "point", "x": 10, "y": 20.5, "to": "all"}),
        json!({"type": "orders", "key": "", "prompt": prompt, "orders": advice["orders"], "ready": false}),
        json!({"type": "orders", "key": "", "prompt": prompt, "text": text, "ready": false}),
    ]
}

/// Sends orders that are sure to be refused, and reads up to that refusal, so that all before it has been dealt with.
fn settle(socket: &mut Socket) -> Result<(), Ending> {
    // If this fails, the socket has been closed, and the reason is still there to be read.
    let _ = socket.try_send(json!({"type": "orders", "key": "settle", "prompt": "none"}).to_string());
    while socket.try_until(&["error"])?["key"] != "settle" {}
    Ok(())
}

fn fuzz(server: &Server, seed: u64) {
    let game = Game::on(server).set_up();
    let mut bystander = Socket::resume(&game, game.token(UNION), Some(0));
    let mut fuzzer = Fuzzer { rng: ChaCha8Rng::seed_from_u64(seed), valid: valid_frames(&game) };
    let (mut greeted, mut statuses) = (None, std::collections::BTreeSet::new());
    for number in 0..FRAMES_A_GAME {
        let is_greeted = number % 4 != 0;
        let viewer = *[game.token(CONFEDERATE), game.token(CONFEDERATE), game.host()].choose(&mut fuzzer.rng).unwrap();
        let mut socket = match is_greeted {
            true => greeted.take().unwrap_or_else(|| Socket::open(&game, viewer)),
            false => Socket::connect(&game),
        };
        let Shot { message, is_fatal } = fuzzer.shot(is_greeted);
        let context =
            format!("seed {seed}, frame {number}: {}", String::from_iter(format!("{message:?}").chars().take(500)));
        let ending = socket.try_send(message).and_then(|()| settle(&mut socket)).err();

        for frame in socket.frames.drain(..).filter(|frame| frame.contains(r#""problem""#)) {
            let problem = &frame.parse::<Value>().unwrap()["problem"];
            assert!(
                problem["status"].number() < 500 && !problem["detail"].text().is_empty(),
                "{problem} for {context}"
            );
            statuses.insert(problem["status"].number());
        }
        match ending {
            None if is_greeted => greeted = Some(socket),
            None => {}
            Some(Ending::Broken | Ending::Closed(1002 | 1007 | 1009)) if is_fatal => {}
            Some(Ending::Closed(1008 | 4401)) if !is_greeted => {}
            Some(ending) => panic!("{ending:?} for {context}"),
        }
        // Reading answers the server's pings.
        if number % 50 == 0 {
            settle(&mut bystander).unwrap();
        }
    }
    assert!(statuses.is_superset(&[400, 409, 422].into()), "seed {seed} was refused only with {statuses:?}");

    let last = game.step().unwrap();
    assert_eq!(*bystander.catch_up(last), game.view(UNION), "seed {seed}");
    assert_eq!(bystander.steps, game.history(game.token(UNION)), "seed {seed}");
    game.post("/concede").token(game.token(UNION)).ok();
    verify(&game.get("/record").send().body).succeeded();
    assert_eq!(server.internal_errors(), [""; 0], "seed {seed}");
}

#[test]
fn no_frame_causes_an_internal_error_or_harms_the_game_or_another_socket() {
    let server = Server::on(&Database::empty(), &["--no-rate-limit"]);
    let first = setting("SANDTABLE_TEST_SEED", 1);
    (first..first + setting("SANDTABLE_TEST_GAMES", 1)).for_each(|seed| fuzz(&server, seed));
}
