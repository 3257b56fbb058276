//! Crazy Horse and his warriors.

use super::*;

/// `laststand.crazy-horse`
#[test]
fn he_saves_a_hit_or_a_lost_melee_on_four() {
    for (die, outcome) in [(4, "saved"), (3, "killed")] {
        let mut shot = lone_trooper();
        shot.warrior(CRAZY_HORSE, Kind::CrazyHorse, 60, 24).dice(rule::CARBINE, [5, 6]);
        let mut beaten = table().trooper("a", 2, 2).trooper("b", 30, 24).start();
        beaten.warrior(CRAZY_HORSE, Kind::CrazyHorse, 31, 24).dice(rule::MELEE, [6, 1]);
        for game in
            [shot.dice(rule::CRAZY_HORSE_SAVE, [die]).fire("a"), beaten.dice(rule::CRAZY_HORSE_SAVE, [die]).hold()]
        {
            assert_eq!(game.outcomes("laststand.crazy-horse.save"), [outcome]);
            assert_eq!(game.has(CRAZY_HORSE), outcome == "saved");
        }
    }
}

/// He has come with three riders and three on foot, and is the nearest to `a`. `events` are the next turns' rolls.
fn arrived(events: &[u32]) -> Game {
    let mut game = table().trooper("a", 30, 24).dice(rule::EVENT, [6, 6]).dice(rule::EVENT, events.to_vec()).start();
    game.state().warriors.get_mut(CRAZY_HORSE).unwrap().spot.at = Point::at(50, 24);
    game
}

/// `laststand.crazy-horse`
#[test]
fn his_warriors_test_their_spirit_only_once_he_is_dead() {
    let mut game = arrived(&[5, 6, 6, 6]);
    assert_eq!(game.dice(rule::CARBINE, [1, 2, 5, 6]).fire("a").rolls(rule::SPIRIT), []);
    game.dice(rule::CRAZY_HORSE_SAVE, [1]).always(rule::CRAZY_HORSE_DISMAY, 1).fire("a");
    assert_eq!(game.rolls(rule::SPIRIT).len(), 2);
}

/// `laststand.crazy-horse`
#[test]
fn his_warriors_take_no_test_in_a_melee() {
    let mut game = table().trooper("a", 30, 24).trooper("z", 2, 2).dice(rule::EVENT, [6, 6]).start();
    let warrior = game.state().warriors.get_mut("warrior-004").unwrap();
    warrior.spot = Spot { at: Point::at(31, 24), facing: Facing::WEST };
    game.dice(rule::MELEE, [2, 1]).hold();
    assert_eq!((game.status("a"), game.rolls(rule::MELEE_SPIRIT).len()), ("in_melee".into(), 0));
}

/// `laststand.crazy-horse` `laststand.event`
#[test]
fn his_death_sends_warriors_home_and_lowers_the_event_roll() {
    let mut game = arrived(&[1, 2, 6, 6, 6, 6]);
    game.dice(rule::CARBINE, [5, 6]).dice(rule::CRAZY_HORSE_SAVE, [1]).dice(rule::CRAZY_HORSE_DISMAY, 1..=6);
    game.dice(rule::RELIEF, [1]).dice(rule::RELIEF_NUMBER, [1]).fire("a");
    let left: Vec<bool> = (1..=6).map(|number| game.has(&format!("warrior-00{number}"))).collect();
    assert_eq!(left, [true, true, true, true, false, false]);

    game.soldier("straggler-1").gun = None;
    game.hold().hold();
    assert_eq!(game.rolls(rule::EVENT).iter().map(bonus).collect::<Vec<_>>(), [0, -3, -1, -1]);
    assert_eq!(game.outcomes(rule::EVENT), ["crazy_horse", "relief_roll", "stray_horse", "stray_horse"]);
}
