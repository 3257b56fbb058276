//! Twin games that differ only in a secret must look the same to everyone who is not to know it.

use sandtable_api::{Event, GameId, Input, Level, PieceId, Settings, Standpoint, Time, You};
use sandtable_bots::{PlayedStep, suggest};
use sandtable_rules::{Audience, Game, Reports, Scenario};
use serde_json::Value;

use crate::Suite;
use crate::cases::{LEVELS, Played, examine_games, matchup, seeds, viewers};

/// Sights, choices, suggestions and checks are slow to compare. It is odd so that seats that alternate all have their turn.
const STEPS_BETWEEN_ADVICE: usize = 5;

/// Something in a saved game that not everyone may know.
pub struct Secret {
    pub name: &'static str,
    /// The side that knows it, if any does.
    pub owner: Option<&'static str>,
    /// Changes the secret, and nothing else.
    pub alter: fn(&mut Value),
    /// Whether the rules show some of it in a step that has this event.
    pub is_revealed_by: fn(&Event) -> bool,
}

pub fn twins_that_differ_in_a_secret_look_the_same_until_the_rules_reveal_it(suite: &Suite) {
    let secrets = suite.secrets;
    for scenario in suite.scenarios() {
        let compare =
            |played: &Played| secrets.iter().map(|secret| compare_twins(played.moves(), secret)).collect::<Vec<_>>();
        let compared = examine_games(&[matchup(scenario, &Settings::default(), &[Level::Recruit])], seeds(1), compare);
        for (index, secret) in secrets.iter().enumerate() {
            assert!(compared.iter().any(|steps| steps[index] > 0), "no twin ever differed in {}", secret.name);
        }
    }
}

/// For a game in which both sides write their orders at once.
pub fn marked_orders_stay_hidden(scenario: &Scenario) {
    examine_games(&[matchup(scenario, &Settings::default(), &[Level::Recruit])], seeds(1), |played| {
        let simultaneous = played.moves().filter(|(game, _)| game.waiting_for().len() > 1);
        let compared = simultaneous.map(|(game, step)| {
            let Input::Orders { seat, prompt, .. } = step.input.clone() else { panic!("the game has a live period") };
            let owner = seat.to_string();
            let twin =
                game.step(&Input::Orders { seat, prompt, orders: Some(Vec::new()), ready: true }, step.at).unwrap();
            let pair = Pair { games: [&step.game, &twin.game], secret: "marked orders", owner: Some(&owner) };
            pair.are_told_the_same([&step.reports, &twin.reports]);
            pair.play_the_same(step.at);
        });
        assert!(compared.count() > 0);
    });
}

/// Makes a new twin at every step, and plays that step in both. Gives the number of steps that had a twin.
pub(crate) fn compare_twins<'a>(moves: impl Iterator<Item = (&'a Game, &'a PlayedStep)>, secret: &Secret) -> usize {
    let mut compared = 0;
    for (game, step) in moves {
        let Some(twin) = twin_of(game, secret) else { continue };
        let pair = Pair { games: [game, &twin], secret: secret.name, owner: secret.owner };
        pair.look_the_same();
        if compared % STEPS_BETWEEN_ADVICE == 0 {
            pair.play_the_same(step.at);
        }
        compared += 1;

        // Only the owner's own orders can be unfit for the twin: the others' checks have just been compared.
        let Ok(next) = twin.step(&step.input, step.at) else { continue };
        let mut events = [&step.reports, &next.reports].into_iter().flat_map(|each| each.told_to(&Audience::AllSeeing));
        if step.game.result().is_none() && !events.any(|event| (secret.is_revealed_by)(&event)) {
            Pair { games: [&step.game, &next.game], ..pair }.are_told_the_same([&step.reports, &next.reports]);
        }
    }
    compared
}

/// `None` if there is nothing to alter at this step.
fn twin_of(game: &Game, secret: &Secret) -> Option<Game> {
    let saved: Value = serde_json::from_slice(&game.save()).unwrap();
    let mut altered = saved.clone();
    (secret.alter)(&mut altered);
    (altered != saved).then(|| Game::load(game.scenario(), altered.to_string().as_bytes()).unwrap())
}

/// Misspells, as a target, every piece that the umpire knows of. The first few are answered with the nearest name.
fn prying_text(game: &Game, own: &PieceId) -> String {
    let mut ids: Vec<PieceId> = game.view(GameId::default(), &You::Umpire).pieces.into_keys().collect();
    let turn = game.seq().0 as usize % ids.len();
    ids.rotate_left(turn);
    ids.iter().map(|id| format!("{own} fire at {id}x\n")).collect()
}

struct Pair<'a> {
    games: [&'a Game; 2],
    secret: &'a str,
    owner: Option<&'a str>,
}

impl Pair<'_> {
    fn outsiders(&self) -> impl Iterator<Item = You> {
        // The umpire knows what either side knows, but not what is still to come.
        let knows = |you: &You| match you {
            You::Player { side, .. } => Some(side.as_str()) == self.owner,
            _ => *you == You::Umpire && self.owner.is_some(),
        };
        viewers(self.games[0]).into_iter().filter(move |you| !knows(you))
    }

    fn look_the_same(&self) {
        for you in self.outsiders() {
            self.assert_same("view", &you, self.games.map(|game| game.view(GameId::default(), &you)));
        }
    }

    fn are_told_the_same(&self, reports: [&Reports; 2]) {
        for you in self.outsiders() {
            self.assert_same("events", &you, reports.map(|reports| reports.told_to(&self.games[0].audience(&you))));
        }
        self.look_the_same();
    }

    fn play_the_same(&self, now: Time) {
        for you in self.outsiders() {
            for piece in self.games[0].view(GameId::default(), &you).pieces.keys() {
                self.assert_same("sight", &you, self.games.map(|game| game.sight(&you, piece, &Standpoint::default())));
            }
            let You::Player { seat, .. } = &you else { continue };
            let choices = self.games.map(|game| game.choices(seat, now));
            self.assert_same("choices", &you, choices.each_ref());
            let Ok(prompt) = self.games[0].prompt(seat) else { continue };
            for level in LEVELS {
                let orders = self.games.map(|game| suggest(game, seat, level, [1; 32], now).unwrap());
                self.assert_same("suggestion", &you, orders.each_ref());
                let checks = self.games.map(|game| game.check(seat, &prompt.id, Some(&orders[0]), now).unwrap());
                self.assert_same("check", &you, checks);
            }
            let Some(own) = choices[0].pieces.keys().next() else { continue };
            let text = prying_text(self.games[0], own);
            let checks = self.games.map(|game| game.check_text(seat, &prompt.id, &text, now).unwrap());
            self.assert_same("check of text", &you, checks);
        }
    }

    /// Byte for byte.
    fn assert_same(&self, what: &str, you: &You, both: [impl serde::Serialize; 2]) {
        const SHOWN: usize = 200;
        let both = both.map(|each| serde_json::to_vec(&each).unwrap());
        let alike = both[0].iter().zip(&both[1]).take_while(|(one, other)| one == other).count();
        let excerpts = both.each_ref().map(|json| {
            String::from_utf8_lossy(&json[alike.saturating_sub(SHOWN)..json.len().min(alike + SHOWN)]).into_owned()
        });
        let (seq, secret, [one, other]) = (self.games[0].seq(), self.secret, excerpts);
        assert!(both[0] == both[1], "step {seq}: {secret} shows in the {what} of {you:?}:\n{one}\n{other}");
    }
}
