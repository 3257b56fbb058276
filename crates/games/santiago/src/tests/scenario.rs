//! The built-in scenario, and the checks on any other.

use super::*;

fn built_in(settings: &Settings, potato: u32) -> Play {
    Trial::new(
        include_str!("../../../../../scenarios/santiago.toml"),
        settings,
        Script::default().always(rule::POTATO, potato),
    )
}

#[test]
fn five_americans_lie_stopped_in_a_semicircle_round_morro_castle() {
    let play = built_in(&Settings::default(), 1);
    let morro = play.game.scenario().map().places.iter().find(|place| place.id == "morro-castle").unwrap().point();
    let blockade = ["brooklyn", "texas", "iowa", "oregon", "indiana"];
    assert!(blockade.is_sorted_by_key(|ship| play.at(ship).x));
    for ship in blockade {
        assert!((play.at(ship).distance_to(morro) - Length::inches(210)).abs() < Length::inches(2), "{ship}");
        assert_eq!(play.piece(ship).kind, if ship == "brooklyn" { "cruiser" } else { "battleship" });
    }
    assert_eq!(blockade.map(|ship| play.speeds(ship)), [63.0, 54.0, 54.0, 54.0, 45.0].map(|top| (0.0, top)));
    assert_eq!((play.status("new-york").as_str(), play.speeds("new-york")), ("waiting", (63.0, 63.0)));
}

#[test]
fn four_spanish_cruisers_leave_harbour_in_line() {
    let mut play = built_in(&Settings::default(), 1);
    let line = ["teresa", "vizcaya", "colon", "oquendo"];
    assert!(line.is_sorted_by_key(|ship| -play.at(ship).y));
    play.pass();
    assert_eq!(line.map(|ship| (play.speeds(ship), play.lies(ship).1)), [((18.0, 63.0), 180); 4]);
}

/// `santiago.ammunition`
#[test]
fn a_potato_has_from_40_to_60_pellets() {
    let pellets = [1, 21].map(|die| built_in(&Settings::default(), die).ship_facts("iowa").pellets);
    assert_eq!(pellets, [Some(40), Some(60)]);
}

#[test]
fn each_of_the_ten_ships_can_have_its_own_seat() {
    let sides = [["spanish"; 4].as_slice(), &["american"; 6]].concat();
    let mut play = built_in(&waters().seats(&sides).settings, 1);
    let captains: std::collections::BTreeSet<_> =
        play.view("").pieces.into_values().filter_map(|ship| ship.seat).collect();
    assert_eq!(captains.len(), 10);
    assert_eq!(play.game.waiting_for().len(), 4);
    assert_eq!(play.until("american_move").game.waiting_for().len(), 5, "New York has yet to come");
}

#[test]
fn a_mistake_in_a_scenario_is_named() {
    for (right, wrong, mistake) in [
        ("last_turn=20", "last_turn=0", "`last_turn` is 0; it must be from 1 to 100"),
        ("reload_seconds=2", "reload_seconds=0", "`reload_seconds` is 0"),
        ("countdown_seconds=3", "countdown_seconds=11", "`countdown_seconds` is 11"),
        ("scatter=0", "scatter=-1", "`scatter` is -1"),
        ("pellets=[1,60]", "pellets=[0,60]", "the first number of pellets is 0"),
        ("pellets=[1,60]", "pellets=[9,8]", "the second number of pellets is 8; it must be from 9 to 200"),
        ("tape=7", "tape=13", "`tape` of \"colon\" is 13"),
        ("speed=0", "speed=8", "`speed` of \"colon\" is 8; it must be from 0 to 7"),
        ("speed=0", "arrives=21", "`arrives` is 21"),
        ("id='colon'", "id='Colon'", "small letters"),
        ("id='colon'", "id='brooklyn'", "is used twice"),
        ("id='colon'", "id='buoy'", "is used twice"),
        ("name='Colon'", "name=' '", "`name` will not do. A name has 1 to 80 characters"),
        ("[200.0,100.0]", "[200.0,10.0]", "at sea"),
        ("[200.0,100.0]", "[2.0,100.0]", "on the table"),
        ("[200.0,100.0]", "[200.0,201.0]", "\"brooklyn\" overlaps \"colon\""),
        ("side='spanish'", "side='american'", "the Spanish need at least one ship"),
    ] {
        let error = crate::MODULE.check("trial".into(), &duel().toml().replacen(right, wrong, 1)).err().unwrap();
        assert!(error.to_string().contains(mistake), "{wrong}: {error}");
    }
}
