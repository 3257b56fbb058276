//! The sequence of play, the event table, arrivals, relief and the end of the game.

use super::*;

/// `laststand.sequence`
#[test]
fn a_turn_is_event_cavalry_warriors_and_melee() {
    let mut game = table().trooper("a", 30, 24).trooper("z", 2, 2).start();
    game.warrior("f", Kind::Foot, 32, 24).warrior("s", Kind::Sniper, 60, 24).state().strays.clear();
    game.dice(rule::CARBINE, [1, 2]).dice(rule::ADVANCE, [3]).dice(rule::MELEE, [2, 1]).fire("a");
    let rolls = game.events("cavalry").into_iter().filter(|event| event.kind == "roll");
    let rules: Vec<String> = rolls.map(|roll| roll.rule.unwrap().as_str().replace("laststand.", "")).collect();
    assert_eq!(rules.join(" "), "event arrival carbine spirit advance snipe melee melee melee-spirit event arrival");
    let turns: Vec<u32> = game.events("cavalry").iter().filter_map(|event| event.turn).collect();
    assert_eq!(turns, [1, 2]);
}

/// `laststand.event`
#[test]
fn each_row_of_the_event_table_brings_what_it_says() {
    for (dice, outcome, kind, number) in [
        ([1, 2], "snipers", "sniper", 4),
        ([2, 2], "snipers", "sniper", 4),
        ([2, 3], "snipers", "sniper", 9),
        ([3, 3], "snipers", "sniper", 9),
        ([3, 4], "foot", "foot_warrior", 4),
        ([4, 4], "foot", "foot_warrior", 9),
        ([4, 5], "mounted", "mounted_warrior", 4),
        ([5, 5], "mounted", "mounted_warrior", 9),
        ([5, 6], "stray_horse", "stray_horse", 1),
    ] {
        let game = table().trooper("a", 30, 24).dice(rule::EVENT, dice).dice(rule::EVENT_NUMBER, [4, 5]).start();
        assert_eq!(game.outcomes(rule::EVENT), [outcome], "{dice:?}");
        assert_eq!((game.count(kind), game.pieces().len()), (number, number + 1), "{dice:?}");
    }
}

/// `laststand.event`
#[test]
fn the_first_twelve_is_crazy_horse_and_the_second_is_a_ten() {
    let numbers = [1, 2, 3, 2, 2, 3, 4, 5];
    let mut game = table().trooper("a", 30, 24).dice(rule::EVENT, [6; 4]).dice(rule::EVENT_NUMBER, numbers).start();
    assert_eq!(["foot_warrior", "mounted_warrior", "crazy_horse"].map(|kind| game.count(kind)), [6, 7, 1]);
    assert!(game.at("crazy-horse").distance_to(Point::at(72, 48)) < Length::inches(2));
    game.hold();
    assert_eq!(game.outcomes(rule::EVENT), ["crazy_horse", "mounted"]);
    assert_eq!((game.count("mounted_warrior"), game.count("crazy_horse")), (16, 1));
}

/// `laststand.arrival`
#[test]
fn snipers_are_set_six_inches_in_and_others_on_the_edge() {
    let arrive = |event| table().trooper("a", 30, 24).dice(rule::EVENT, event).dice(rule::ARRIVAL, [2, 4]).start();
    assert_eq!(arrive([1, 2]).at("warrior-001"), Point::at(36, 42));
    assert_eq!(arrive([3, 4]).at("warrior-001"), Point::at(36, 47.5));
}

/// `laststand.arrival`
#[test]
fn a_warrior_has_a_bow_on_one_to_three() {
    let layout = table().trooper("a", 30, 24).dice(rule::EVENT, [3, 4]).dice(rule::EVENT_NUMBER, [6]);
    let game = layout.dice(rule::ARRIVAL_WEAPONS, 1..=6).start();
    let weapons: Vec<String> = (1..=6).map(|number| game.weapon(&format!("warrior-00{number}"))).collect();
    assert_eq!(weapons, ["bow", "bow", "bow", "firearm", "firearm", "firearm"]);
}

/// `laststand.relief`
#[test]
fn stragglers_reach_the_hill_on_one_to_five() {
    for (die, number) in [(1, 3), (2, 3), (3, 3), (4, 3), (5, 7)] {
        let layout = table().trooper("a", 30, 24).dice(rule::EVENT, [1, 1]).dice(rule::RELIEF, [die]);
        let game = layout.dice(rule::RELIEF_NUMBER, [3, 4]).start();
        assert_eq!([game.outcomes(rule::EVENT), game.outcomes(rule::RELIEF)], [["relief_roll"], ["stragglers"]]);
        assert_eq!((game.count("cavalryman"), game.at("straggler-1")), (number + 1, Point::at(15, 15)));
        assert!(game.choices("cavalry").pieces.contains_key("straggler-1"));
    }
}

fn ending(game: &Game) -> (String, [u32; 3]) {
    let result = game.view("cavalry").result.unwrap();
    let tallies = ["turns_survived", "survivors", "warriors_killed"].map(|name| result.tallies[name]);
    (result.winner.unwrap().to_string(), tallies)
}

/// `laststand.relief` `laststand.end`
#[test]
fn a_six_for_relief_wins_the_game() {
    let mut game = table().trooper("a", 30, 24).trooper("b", 5, 5).dice(rule::EVENT, [5, 6, 1, 1]).start();
    game.warrior("w", Kind::Foot, 50, 24).dice(rule::CARBINE, [4, 5]).dice(rule::RELIEF, [6]).fire("a");
    assert_eq!(game.outcomes(rule::RELIEF), ["relieved"]);
    assert_eq!(ending(&game), ("cavalry".into(), [2, 2, 1]));
}

/// `laststand.end`
#[test]
fn the_warriors_win_when_no_cavalryman_is_left() {
    let mut game = lone_trooper();
    game.warrior("w", Kind::Sniper, 50, 24).dice(rule::SNIPE, [1, 1, 6]).dice(rule::WOUND, [6]).hold().hold().hold();
    assert_eq!(ending(&game), ("warriors".into(), [3, 0, 0]));
}

/// `laststand.end`
#[test]
fn the_warriors_win_a_conceded_game() {
    let mut game = lone_trooper();
    game.try_step(Input::Concede { seat: "cavalry".into() }).unwrap();
    assert_eq!(game.view("cavalry").result.unwrap().winner, Some("warriors".into()));
}
