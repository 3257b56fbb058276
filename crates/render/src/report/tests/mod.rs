//! Reports of simulated games and of made-up records, read back with an XML parser and a Markdown one.

mod dice;
mod figures;
mod hostile;
mod names;
mod reading;
mod story;

use sandtable_api::{Event, GameId, Input, Record, RecordedStep, Settings, Time, View, You};
use sandtable_bots::{Matchup, Simulation};
use sandtable_catalogue::CATALOGUE;
use sandtable_rules::{Audience, Game, Outcome, Scenario, Seed};
use serde_json::Value;

use self::reading::Reading;
use crate::Report;

const URL: &str = "https://club.example/v1/games/ID";
/// 19:00 UTC on 3 March 2026.
const EVENING: i64 = 1_772_564_400_000;

struct Finished {
    scenario: Scenario,
    record: Record,
    views: Vec<View>,
}

impl Finished {
    fn new(scenario: Scenario, record: Record, games: &[&Game]) -> Self {
        let view = |seq| games.iter().find(|game| game.seq() == seq).unwrap().view(GameId::default(), &You::Umpire);
        Self { scenario, views: Report::moments(&record).into_iter().map(view).collect(), record }
    }

    fn simulated(scenario: &str, seed: u64) -> Self {
        Self::simulation_of(CATALOGUE.built_in(scenario).unwrap(), seed)
    }

    fn simulation_of(scenario: Scenario, seed: u64) -> Self {
        let mut simulation = Simulation::new(&Matchup::of(&scenario), seed).unwrap();
        let games: Vec<_> = simulation.by_ref().map(|step| step.unwrap().game).collect();
        Self::new(scenario, simulation.into_record().unwrap(), &games.iter().map(|game| &**game).collect::<Vec<_>>())
    }

    /// The game that release 0.1.0 played, with its events as they were stored.
    fn stored(scenario: &str) -> Self {
        let path = format!("{}/../../tests/frozen/0.1.0/records/{scenario}.json", env!("CARGO_MANIFEST_DIR"));
        let record: Record = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        let scenario = CATALOGUE.load(scenario.into(), &record.scenario.toml).unwrap();
        let hex = record.dice.seed.as_ref().unwrap();
        let seed = Seed::from_bytes(std::array::from_fn(|at| u8::from_str_radix(&hex[2 * at..][..2], 16).unwrap()));
        let mut games: Vec<Game> = Vec::new();
        for RecordedStep { input, at, .. } in &record.steps {
            let outcome = match input {
                Input::Create { settings } => Game::create(&scenario, settings, seed.clone(), *at),
                _ => games.last().unwrap().step(input, *at),
            };
            games.push(outcome.unwrap().game);
        }
        Self::new(scenario, record, &games.iter().collect::<Vec<_>>())
    }

    /// A game in which the inputs come a day apart.
    fn played(scenario: &str, settings: Value, inputs: Value) -> Self {
        let scenario = CATALOGUE.built_in(scenario).unwrap();
        let settings: Settings = serde_json::from_value(settings).unwrap();
        let inputs: Vec<Input> = serde_json::from_value(inputs).unwrap();
        let (mut games, mut steps) = (Vec::<Game>::new(), Vec::new());
        for (input, day) in [Input::Create { settings: settings.clone() }].into_iter().chain(inputs).zip(0..) {
            let at = Time::from_millis(EVENING + day * 86_400_000);
            let create = || Game::create(&scenario, &settings, Seed::from_bytes([7; 32]), at);
            let Outcome { game, reports } = games.last().map_or_else(create, |game| game.step(&input, at)).unwrap();
            let events = reports.told_to(&Audience::AllSeeing);
            steps.push(RecordedStep { seq: game.seq(), at, rules: scenario.module().version, input, events });
            games.push(game);
        }
        Self::new(scenario, games.last().unwrap().record(steps).unwrap(), &games.iter().collect::<Vec<_>>())
    }

    /// Conceded at once, with made-up events in place of all that happened.
    fn made_up(scenario: &str, events: Value) -> Self {
        let side = CATALOGUE.built_in(scenario).unwrap().details().summary.sides[0].clone();
        let mut game =
            Self::played(scenario, serde_json::json!({}), serde_json::json!([{"type": "concede", "seat": side}]));
        game.record.steps[0].events.clear();
        game.record.steps[1].events = serde_json::from_value(events).unwrap();
        game
    }

    fn report(&self) -> Report<'_> {
        Report { scenario: &self.scenario, record: &self.record, views: &self.views, game_url: URL }
    }

    /// What the report says, which must be the same in both its forms.
    fn read(&self) -> Reading {
        let (html, markdown) =
            (Reading::of_html(&self.report().html()), Reading::of_markdown(&self.report().markdown()));
        assert_eq!(html.paragraphs, markdown.paragraphs);
        assert_eq!(html.rows, markdown.rows);
        assert_eq!(html.maps.len(), markdown.maps.len());
        markdown
    }

    fn events(&self) -> impl Iterator<Item = &Event> {
        self.record.steps.iter().flat_map(|step| &step.events)
    }
}
