//! Mangled orders and arbitrary JSON: nothing panics, and every refusal says which order is at fault and why.

use rand::seq::{IndexedMutRandom, IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use sandtable_api::{GameId, Input, Level, Order, OrderError, SeatId, Settings, Time, You};
use sandtable_bots::Simulation;
use sandtable_rules::{Game, Rejection, RejectionKind};
use serde_json::{Value, json};

use crate::Suite;
use crate::cases::{Played, examine_games, matchup, seeds};

const DECISIONS_A_GAME: usize = 12;
const ANSWERS_A_DECISION: usize = 25;
const LONGEST_DETAIL: usize = 2_000;

/// One seat's decision, and the material from which its orders are mangled.
struct Decision<'a> {
    game: &'a Game,
    seat: &'a SeatId,
    now: Time,
    examples: Vec<Value>,
    /// Every field that the game's orders have.
    fields: Vec<String>,
    pieces: Vec<String>,
}

impl<'a> Decision<'a> {
    fn new(game: &'a Game, seat: &'a SeatId, now: Time) -> Self {
        let choices = game.choices(seat, now);
        let offered: Vec<_> = choices.pieces.values().chain(choices.formations.values()).flatten().collect();
        let fields = offered.iter().flat_map(|choice| &choice.fields).map(|field| field.name.to_string());
        Self {
            game,
            seat,
            now,
            examples: offered.iter().map(|choice| json!(choice.example)).collect(),
            fields: fields.chain(["type", "piece", "formation", "path", "to"].map(String::from)).collect(),
            pieces: game.view(GameId::default(), &You::Spectator).pieces.keys().map(ToString::to_string).collect(),
        }
    }

    fn number(rng: &mut ChaCha20Rng) -> Value {
        let whole = [0, -1, 1, 360, 10_000, -10_000, i32::MAX.into(), i32::MIN.into(), u32::MAX.into(), i64::MIN];
        match rng.random_range(0..4) {
            0 => json!(whole.choose(rng)),
            1 => json!([-0.0, 1e-320, 0.005, 10_000.004, 1e19, f64::MAX, f64::MIN].choose(rng)),
            2 => json!(rng.random_range(-2..12)),
            _ => json!(rng.random_range(-5.0..100.0)),
        }
    }

    fn value(&self, rng: &mut ChaCha20Rng) -> Value {
        let point = |rng: &mut ChaCha20Rng| json!({"x": Self::number(rng), "y": Self::number(rng)});
        let length = *[0, 1, 2, 12, 20, 64, 65, 1_000].choose(rng).expect("there are lengths");
        match rng.random_range(0..10) {
            0 | 1 => Self::number(rng),
            2 | 3 => point(rng),
            4 => json!(self.pieces.choose(rng)),
            5 => json!(["", "NaN", "Infinity", "-1", "nobody", "\0\u{202e}", &"é".repeat(5_000)].choose(rng)),
            6 => (0..length).map(|_| json!([rng.random_range(-5..80), rng.random_range(-5..80)])).collect(),
            7 => json!(vec![if rng.random() { point(rng) } else { Self::number(rng) }; length]),
            // A parser takes 128 levels, some of which the request has used.
            8 => (0..120)
                .fold(json!(1), |inner, depth| if depth % 2 == 0 { json!([inner]) } else { json!({"x": inner}) }),
            _ => [Value::Null, json!(true), json!({}), json!({"x".repeat(5_000): 1})][rng.random_range(0..4)].take(),
        }
    }

    fn mangle(&self, order: &mut Value, rng: &mut ChaCha20Rng) {
        let (value, choice) = (self.value(rng), rng.random_range(0..10));
        let Some(fields) = order.as_object_mut().filter(|_| choice > 0) else { return *order = value };
        let own = fields.keys().choose(rng).cloned().unwrap_or_default();
        match choice {
            1 => fields.remove(&own),
            2 => fields.insert(own, value),
            3 => fields.insert("piece".into(), json!(self.pieces.choose(rng))),
            _ => fields.insert(self.fields.choose(rng).unwrap().clone(), value),
        };
    }

    fn mangled_orders(&self, rng: &mut ChaCha20Rng) -> Vec<Order> {
        let count = *[1, 1, 1, 2, 8].choose(rng).unwrap();
        let mut orders: Vec<Value> =
            (0..count).map(|_| self.examples.choose(rng).cloned().unwrap_or_default()).collect();
        for _ in 0..rng.random_range(1..=2) {
            self.mangle(orders.choose_mut(rng).unwrap(), rng);
        }
        if rng.random_ratio(1, 10) {
            orders.push(orders[0].clone());
        }
        serde_json::from_value(Value::Array(orders)).unwrap()
    }

    fn send(&self, orders: &[Order]) -> Result<Game, Rejection> {
        answer(self.game, self.seat, orders, self.now)
    }

    /// Gives whether the orders were taken.
    fn withstands(&self, orders: &[Order]) -> bool {
        let Self { game, seat, now, .. } = *self;
        let prompt = game.prompt(seat).unwrap().id;
        let checked = game.check(seat, &prompt, Some(orders), now).unwrap();
        let text = checked.text.unwrap_or_else(|| json!(orders).to_string());
        if let Err(refusal) = game.read_text(seat, &prompt, &text, now) {
            assert!(!refusal.errors.is_empty() && refusal.errors.iter().all(is_a_short_sentence), "{refusal:?}");
        }
        match self.send(orders) {
            Ok(mut game) => {
                assert_eq!(checked.errors, [], "a check refuses orders that the game took");
                // The orders are not carried out until the others have answered.
                for other in self.game.waiting_for().iter().filter(|other| *other != seat) {
                    game = answer(&game, other, &[], now).unwrap();
                }
                Game::load(game.scenario(), &game.save()).unwrap();
                true
            }
            Err(Rejection { kind, errors, .. }) => {
                assert_eq!((kind, &errors), (RejectionKind::IllegalOrders, &checked.errors));
                let names_an_order = |error: &OrderError| error.order_index().is_some_and(|index| index < orders.len());
                assert!(!errors.is_empty() && errors.iter().all(names_an_order), "{errors:?}");
                assert!(errors.iter().all(is_a_short_sentence), "{errors:?}");
                false
            }
        }
    }
}

fn answer(game: &Game, seat: &SeatId, orders: &[Order], now: Time) -> Result<Game, Rejection> {
    let (seat, prompt, orders) = (seat.clone(), game.prompt(seat)?.id, Some(orders.to_vec()));
    Ok(game.step(&Input::Orders { seat, prompt, orders, ready: true }, now)?.game)
}

fn is_a_short_sentence(error: &OrderError) -> bool {
    error.detail.contains(' ') && error.detail.len() < LONGEST_DETAIL
}

/// Gives how many answers were refused, and how many taken.
fn mangle_decisions(played: &Played) -> [usize; 2] {
    let rng = &mut ChaCha20Rng::from_seed(played.record.dice.commitment.as_bytes()[..32].try_into().unwrap());
    let mut counts = [0; 2];
    for (game, step) in played.moves().step_by((played.steps.len() / DECISIONS_A_GAME) | 1) {
        let Input::Orders { seat, .. } = &step.input else { continue };
        let decision = Decision::new(game, seat, step.at);
        for _ in 0..ANSWERS_A_DECISION {
            counts[usize::from(decision.withstands(&decision.mangled_orders(rng)))] += 1;
        }
    }
    counts
}

pub fn no_orders_break_the_rules(suite: &Suite) {
    let matchups: Vec<_> =
        suite.scenarios().iter().map(|scenario| matchup(scenario, &Settings::default(), &[Level::Recruit])).collect();
    for [refused, taken] in examine_games(&matchups, seeds(1), mangle_decisions) {
        assert!(refused > 0 && taken > 0, "{refused} answers were refused and {taken} taken");
    }
}

pub fn a_path_with_one_point_too_many_is_told_the_limit(suite: &Suite) {
    let most = suite.max_path;
    for scenario in suite.scenarios() {
        let matchup = matchup(scenario, &Settings::default(), &[Level::Recruit]);
        let told = Simulation::new(&matchup, 1).unwrap().find_map(|step| {
            let (game, now) = step.map(|step| (step.game, step.at)).unwrap();
            let seat = game.waiting_for().pop()?;
            let decision = Decision::new(&game, &seat, now);
            let march = decision.examples.iter().find(|order| order["type"] == "move")?;
            let (piece, formation) = (&march["piece"], &march["formation"]);
            let is_told = |points: usize| {
                let order =
                    json!([{"type": "move", "piece": piece, "formation": formation, "path": vec![[9, 9]; points]}]);
                let refusal = decision.send(&serde_json::from_value::<Vec<Order>>(order).unwrap()).err();
                refusal.is_some_and(|why| {
                    why.errors[0].pointer == "/orders/0/path" && why.detail.contains(&format!("at most {most}"))
                })
            };
            Some([most, most + 1, 20_000].map(is_told))
        });
        assert_eq!(told, Some([false, true, true]), "{}", scenario.id());
    }
}
