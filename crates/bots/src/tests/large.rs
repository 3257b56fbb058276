//! Scenarios with ten times the pieces of the built-in ones, on larger tables.

use sandtable_api::Level;
use sandtable_rules::Scenario;
use toml::Value;

use super::cases::{matchup, scenarios};
use crate::Simulation;

const TIMES: usize = 10;

fn number(value: &Value) -> f64 {
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).unwrap()
}

/// Applies `moved` to every point within `value`.
fn move_points(value: &mut Value, moved: &impl Fn([f64; 2]) -> [f64; 2]) {
    match value {
        Value::Array(pair) if pair.len() == 2 && (pair[0].is_float() || pair[0].is_integer()) => {
            *pair = moved([number(&pair[0]), number(&pair[1])]).map(Value::Float).into();
        }
        Value::Array(items) => items.iter_mut().for_each(|item| move_points(item, moved)),
        Value::Table(place) if place.contains_key("x") => {
            let [x, y] = moved([number(&place["x"]), number(&place["y"])]);
            (place["x"], place["y"]) = (x.into(), y.into());
        }
        Value::Table(table) => {
            let others = table.iter_mut().filter(|(key, _)| !["stock", "pellets"].contains(&key.as_str()));
            others.for_each(|(_, part)| move_points(part, moved));
        }
        _ => {}
    }
}

/// Gives a copy ids of its own, and takes out what a scenario has only one of.
fn make_distinct(value: &mut Value, copy: usize) {
    let is_unique = |part: &Value| {
        let kind = |part: &Value| part.get("kind").and_then(Value::as_str).map(String::from).unwrap_or_default();
        ["general", "train", "track"].contains(&kind(part).as_str())
    };
    match value {
        Value::Array(items) => {
            items.retain(|item| !is_unique(item));
            items.iter_mut().for_each(|item| make_distinct(item, copy));
            items.retain(|item| item.get("units").and_then(Value::as_array).is_none_or(|units| !units.is_empty()));
        }
        Value::Table(table) => {
            table.remove("in_blockhouse");
            for (key, part) in table.iter_mut() {
                match part {
                    Value::String(id) if ["id", "entry", "place"].contains(&key.as_str()) => {
                        *id += &format!("-c{copy}")
                    }
                    _ => make_distinct(part, copy),
                }
            }
        }
        _ => {}
    }
}

/// Adds nine copies to a list, each moved by its `offset`.
fn repeat(list: &mut Value, offset: impl Fn(f64) -> [f64; 2]) {
    let original = list.clone();
    for copy in 1..TIMES {
        let (mut more, [east, south]) = (original.clone(), offset(copy as f64));
        make_distinct(&mut more, copy);
        move_points(&mut more, &|[x, y]| [x + east, y + south]);
        list.as_array_mut().unwrap().append(more.as_array_mut().unwrap());
    }
}

fn stretch(file: &mut Value, times: f64) {
    move_points(file, &|point| point.map(|inches| inches * times));
    for side in ["width", "height"] {
        file["map"][side] = (number(&file["map"][side]) * times).into();
    }
}

/// Ten tables side by side, with the original in the east.
fn in_a_row(file: &mut Value, forces: &[&str]) {
    let width = number(&file["map"]["width"]);
    move_points(file, &|[x, y]| [x + 9.0 * width, y]);
    file["map"]["width"] = (10.0 * width).into();
    for (table, key) in
        [("map", "terrain"), ("map", "places")].into_iter().chain(forces.iter().map(|key| ("setup", *key)))
    {
        repeat(&mut file[table][key], |copy| [-copy * width, 0.0]);
    }
}

fn ten_times(scenario: &Scenario) -> Scenario {
    let mut file = Value::Table(scenario.toml().parse().unwrap());
    match scenario.details().summary.ruleset.as_str() {
        "belmont" => in_a_row(&mut file, &["formations"]),
        "houter" => in_a_row(&mut file, &["brigades", "entry_points"]),
        "laststand" => {
            stretch(&mut file, 3.25);
            // The companies are drawn up anew, five abreast.
            repeat(&mut file["setup"]["companies"], |_| [0.0, 0.0]);
            for (company, row) in file["setup"]["companies"].as_array_mut().unwrap().iter_mut().zip(0_i64..) {
                for (figure, place) in company["figures"].as_array_mut().unwrap().iter_mut().zip(0_i64..) {
                    figure["at"] = vec![60 + 20 * (row % 5) + 2 * place, 40 + 5 * (row / 5)].into();
                }
            }
        }
        "sanjuan" => {
            stretch(&mut file, 3.25);
            file["setup"]["start_depth"] = Value::Integer(30);
            repeat(&mut file["setup"]["units"], |copy| [-copy, 0.0]);
            let terrain = file["map"]["terrain"].as_array_mut().unwrap();
            let trenches: Vec<Value> =
                terrain.iter().filter(|each| each["kind"].as_str() == Some("trench")).cloned().collect();
            for wire in terrain.iter_mut().filter(|each| each["kind"].as_str() == Some("wire")) {
                wire["width"] = Value::Integer(1);
            }
            for behind in [2.0, 4.0, 6.0_f64] {
                let mut more = Value::Array(trenches.clone());
                move_points(&mut more, &|[x, y]| [x - behind, y]);
                terrain.append(more.as_array_mut().unwrap());
            }
        }
        "santiago" => {
            stretch(&mut file, 2.0);
            repeat(&mut file["setup"]["ships"], |copy| [-copy * 16.0, 200.0]);
        }
        other => panic!("say how to enlarge a scenario for the {other} rules"),
    }
    let toml = toml::to_string(&file).unwrap();
    Scenario::check("large".into(), toml.as_bytes())
        .unwrap_or_else(|mistakes| panic!("{}: {mistakes:#?}", scenario.id()))
}

/// A whole game takes minutes unoptimised, so only its start is played unless `SANDTABLE_TEST_GAMES` is set.
#[test]
fn a_scenario_ten_times_the_size_plays() {
    const OPENING_STEPS: usize = 5;
    let is_thorough = std::env::var_os("SANDTABLE_TEST_GAMES").is_some();
    let pieces =
        |scenario: &Scenario| scenario.details().formations.iter().map(|each| each.pieces.len()).sum::<usize>();
    for scenario in scenarios() {
        let large = ten_times(&scenario);
        // What there is only one of, such as a train or a general, is not repeated.
        assert!(pieces(&large) >= TIMES * (pieces(&scenario) - 7), "{}: {}", scenario.id(), pieces(&large));
        for level in [Level::Random, Level::Recruit].into_iter().take(if is_thorough { 2 } else { 1 }) {
            let mut game = Simulation::new(&matchup(&large, &Default::default(), &[level]), 1).unwrap();
            let most_steps = if is_thorough { usize::MAX } else { OPENING_STEPS };
            let steps = game.by_ref().take(most_steps).map(|step| step.unwrap().game.seq()).last().unwrap();
            assert!(game.game().result().is_some() || !is_thorough);
            println!("{}: {} pieces, {level}, {steps} steps", scenario.id(), pieces(&large));
        }
    }
}
