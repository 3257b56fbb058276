//! Scenarios with ten times the pieces of the built-in ones, on larger tables.

use sandtable_api::Level;
use sandtable_bots::Simulation;
use sandtable_rules::Scenario;
use toml::Value;

use crate::Suite;
use crate::cases::matchup;

const TIMES: usize = 10;

/// Tools for enlarging a scenario file, and what they need to know of its keys.
#[derive(Default)]
pub struct Enlarger {
    /// Keys that hold two numbers which are not a point.
    pub ranges: &'static [&'static str],
    /// Keys, besides `id`, that hold an id.
    pub references: &'static [&'static str],
    /// The `kind`s of which a scenario has no more than it had.
    pub uncopied_kinds: &'static [&'static str],
    /// Keys that a copy goes without.
    pub uncopied_keys: &'static [&'static str],
}

fn number(value: &Value) -> f64 {
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).unwrap()
}

impl Enlarger {
    /// Applies `moved` to every point within `value`.
    pub fn move_points(&self, value: &mut Value, moved: &impl Fn([f64; 2]) -> [f64; 2]) {
        match value {
            Value::Array(pair) if pair.len() == 2 && (pair[0].is_float() || pair[0].is_integer()) => {
                *pair = moved([number(&pair[0]), number(&pair[1])]).map(Value::Float).into();
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.move_points(item, moved)),
            Value::Table(place) if place.contains_key("x") => {
                let [x, y] = moved([number(&place["x"]), number(&place["y"])]);
                (place["x"], place["y"]) = (x.into(), y.into());
            }
            Value::Table(table) => {
                let others = table.iter_mut().filter(|(key, _)| !self.ranges.contains(&key.as_str()));
                others.for_each(|(_, part)| self.move_points(part, moved));
            }
            _ => {}
        }
    }

    /// Gives a copy ids of its own, and takes out what a scenario has only one of.
    fn make_distinct(&self, value: &mut Value, copy: usize) {
        let is_unique = |part: &Value| {
            let kind = |part: &Value| part.get("kind").and_then(Value::as_str).map(String::from).unwrap_or_default();
            self.uncopied_kinds.contains(&kind(part).as_str())
        };
        match value {
            Value::Array(items) => {
                items.retain(|item| !is_unique(item));
                items.iter_mut().for_each(|item| self.make_distinct(item, copy));
                // A formation may have been left with no pieces.
                let is_empty = |part: &Value| part.as_array().is_some_and(Vec::is_empty);
                items.retain(|item| !item.as_table().is_some_and(|table| table.values().any(is_empty)));
            }
            Value::Table(table) => {
                table.retain(|key, _| !self.uncopied_keys.contains(&key));
                for (key, part) in table.iter_mut() {
                    match part {
                        Value::String(id) if key == "id" || self.references.contains(&key.as_str()) => {
                            *id += &format!("-c{copy}")
                        }
                        _ => self.make_distinct(part, copy),
                    }
                }
            }
            _ => {}
        }
    }

    /// Adds nine copies to a list, each moved by its `offset`.
    pub fn repeat(&self, list: &mut Value, offset: impl Fn(f64) -> [f64; 2]) {
        let original = list.clone();
        for copy in 1..TIMES {
            let (mut more, [east, south]) = (original.clone(), offset(copy as f64));
            self.make_distinct(&mut more, copy);
            self.move_points(&mut more, &|[x, y]| [x + east, y + south]);
            list.as_array_mut().unwrap().append(more.as_array_mut().unwrap());
        }
    }

    /// Multiplies every distance on the table.
    pub fn stretch(&self, file: &mut Value, times: f64) {
        self.move_points(file, &|point| point.map(|inches| inches * times));
        for side in ["width", "height"] {
            file["map"][side] = (number(&file["map"][side]) * times).into();
        }
    }

    /// Ten tables side by side, with the original in the east. `forces` are the lists in `[setup]` to repeat.
    pub fn in_a_row(&self, file: &mut Value, forces: &[&str]) {
        let width = number(&file["map"]["width"]);
        self.move_points(file, &|[x, y]| [x + 9.0 * width, y]);
        file["map"]["width"] = (10.0 * width).into();
        for (table, key) in
            [("map", "terrain"), ("map", "places")].into_iter().chain(forces.iter().map(|key| ("setup", *key)))
        {
            self.repeat(&mut file[table][key], |copy| [-copy * width, 0.0]);
        }
    }
}

fn ten_times(suite: &Suite, scenario: &Scenario) -> Scenario {
    let mut file = Value::Table(scenario.toml().parse().unwrap());
    (suite.enlarge)(&mut file);
    suite.check("large", &toml::to_string(&file).unwrap())
}

/// A whole game takes minutes unoptimised, so only its start is played unless `SANDTABLE_TEST_GAMES` is set.
pub fn a_scenario_ten_times_the_size_plays(suite: &Suite) {
    const OPENING_STEPS: usize = 5;
    let is_thorough = std::env::var_os("SANDTABLE_TEST_GAMES").is_some();
    let pieces =
        |scenario: &Scenario| scenario.details().formations.iter().map(|each| each.pieces.len()).sum::<usize>();
    for scenario in suite.scenarios() {
        let large = ten_times(suite, scenario);
        // What there is only one of is not repeated.
        assert!(pieces(&large) >= TIMES * pieces(scenario).saturating_sub(7), "{}: {}", scenario.id(), pieces(&large));
        for level in [Level::Random, Level::Recruit].into_iter().take(if is_thorough { 2 } else { 1 }) {
            let mut game = Simulation::new(&matchup(&large, &Default::default(), &[level]), 1).unwrap();
            let most_steps = if is_thorough { usize::MAX } else { OPENING_STEPS };
            let steps = game.by_ref().take(most_steps).map(|step| step.unwrap().game.seq()).last().unwrap();
            assert!(game.game().result().is_some() || !is_thorough);
            println!("{}: {} pieces, {level}, {steps} steps", scenario.id(), pieces(&large));
        }
    }
}
