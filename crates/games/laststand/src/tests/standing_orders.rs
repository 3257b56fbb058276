//! Standing orders, and who is asked when.

use super::*;

fn standing(company: &str, duty: &str, turns: u32) -> Value {
    json!({"type": "standing_order", "formation": company, "duty": duty, "turns": turns})
}

/// `laststand.standing-orders`
#[test]
fn play_runs_on_for_the_turns_named_and_the_duty_outlasts_them() {
    let mut game = lone_trooper();
    game.warrior("s", Kind::Sniper, 60, 24).give(standing("hq", "hold", 5));
    assert_eq!((game.turn(), game.rolls(rule::SNIPE).len()), (6, 5));
    assert_eq!(game.orders("cavalry", json!([])).turn(), 7);
    game.dice(rule::CARBINE, [1, 2].repeat(3)).give(standing("hq", "fire", 3));
    assert_eq!((game.turn(), game.rolls(rule::CARBINE).len()), (10, 3));
}

/// `laststand.standing-orders`
#[test]
fn play_stops_when_warriors_other_than_snipers_come_within_the_distance() {
    let mut game = lone_trooper();
    game.warrior("s", Kind::Sniper, 25, 24).warrior("w", Kind::Foot, 45, 24);
    game.give(json!({"type": "standing_order", "formation": "hq", "duty": "hold", "until_within": 10}));
    assert_eq!((game.turn(), game.at("w")), (5, Point::at(41, 24)));
}

/// `laststand.standing-orders`
#[test]
fn a_man_makes_for_the_hill_and_then_fires() {
    let mut game = table().outlier("a", 28, 15).start();
    game.warrior("s", Kind::Sniper, 60, 24).dice(rule::MOVE, [5, 5]).dice(rule::CARBINE, [1, 2]);
    game.give(standing("c", "make_for_hill", 3));
    assert_eq!((game.at("a"), game.rolls(rule::CARBINE).len()), (Point::at(18, 15), 1));
}

/// `laststand.standing-orders`
#[test]
fn an_order_for_the_turn_comes_before_the_standing_one() {
    let mut game = lone_trooper();
    game.warrior("s", Kind::Sniper, 60, 24).dice(rule::CARBINE, [1, 2]);
    game.orders("cavalry", json!([standing("hq", "hold", 3), {"type": "fire", "formation": "hq"}]));
    assert_eq!((game.turn(), game.rolls(rule::CARBINE).len()), (4, 1));
}

/// `laststand.standing-orders`
#[test]
fn only_the_seats_whose_companies_are_due_are_asked() {
    let mut game = table().trooper("a", 30, 24).outlier("b", 15, 15).two_seats().start();
    game.orders("cavalry-1", json!([standing("hq", "hold", 3)])).orders("cavalry-2", json!([]));
    assert_eq!(game.game.waiting_for(), ["cavalry-2"]);
    game.orders("cavalry-2", json!([standing("c", "hold", 9)]));
    assert_eq!((game.turn(), game.game.waiting_for()), (4, vec!["cavalry-1".into()]));
}

/// `laststand.standing-orders`
#[test]
fn terms_out_of_range_are_refused() {
    let mut game = lone_trooper();
    let too_far = json!({"type": "standing_order", "piece": "a", "duty": "fire", "until_within": 101});
    for order in [standing("hq", "fire", 0), standing("hq", "fire", 51), too_far] {
        assert_eq!(game.refused(order), "laststand.standing-orders");
    }
    assert_eq!(game.give(standing("hq", "fire", 50)).turn(), 51);
}

/// `laststand.standing-orders`
#[test]
fn an_alarm_raised_by_a_man_in_melee_ends_the_wait_for_his_company_alone() {
    let mut game = table().trooper("a", 30, 24).trooper("z", 2, 2).outlier("b", 15, 15).two_seats().start();
    game.warrior("w", Kind::Foot, 31.8, 24).dice(rule::MELEE, [2, 1]);
    let watch = json!({"type": "standing_order", "formation": "hq", "duty": "hold", "until_within": 0.5});
    game.orders("cavalry-1", json!([watch])).orders("cavalry-2", json!([standing("c", "hold", 9)]));
    assert_eq!(game.status("a"), "in_melee");
    assert_eq!((game.turn(), game.game.waiting_for()), (2, vec!["cavalry-1".into()]));
}
