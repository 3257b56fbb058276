//! Cavalrymen's moves on foot.

use super::*;

/// `laststand.move`
#[test]
fn a_man_moves_a_die_less_his_wounds_and_does_not_fire() {
    for (die, wounds, x) in [(6, 0, 36), (1, 0, 31), (5, 2, 33), (1, 2, 30)] {
        let mut game = lone_trooper();
        game.warrior("s", Kind::Sniper, 30, 2).soldier("a").wounds = wounds;
        game.dice(rule::MOVE, [die]).give(go("a", 60, 24));
        assert_eq!((game.at("a"), game.rolls(rule::CARBINE).len()), (Point::at(x, 24), 0));
    }
}

/// `laststand.move`
#[test]
fn a_company_keeps_its_shape_and_each_man_rolls_his_own_die() {
    let mut game = table().trooper("a", 30, 22).trooper("b", 30, 26).start();
    game.dice(rule::MOVE, [2, 6]).give(json!({"type": "move", "formation": "hq", "to": [34, 24]}));
    assert_eq!([game.at("a"), game.at("b")], [Point::at(32, 22), Point::at(34, 26)]);
}

/// `laststand.move`
#[test]
fn an_outlying_man_may_not_move_away_from_the_hill_until_he_is_on_it() {
    let mut game = table().outlier("a", 24, 15).start();
    let refusal = game.refusal("cavalry", json!([go("a", 26, 15)]));
    assert_eq!((refusal.rule, refusal.pointer.as_str()), (Some("laststand.move".into()), "/orders/0/to"));
    game.always(rule::MOVE, 6).give(go("a", 24.2, 15));
    assert_eq!(game.at("a"), Point::at(24, 15));
    assert_eq!(game.give(go("a", 19, 15)).give(go("a", 25, 15)).at("a"), Point::at(25, 15));
}

/// `laststand.move`
#[test]
fn a_man_passes_through_friends_and_stops_at_an_enemy() {
    let mut game = table().trooper("a", 30, 24).trooper("b", 31.5, 24).start();
    game.warrior("s", Kind::Sniper, 34, 24).dice(rule::MOVE, [6]).dice(rule::MELEE, [2, 1]);
    game.orders("cavalry", json!([go("a", 40, 24), {"type": "hold", "piece": "b"}]));
    assert_eq!(game.status("a"), "in_melee");
    assert!((32.9..=33.02).contains(&game.at("a").x.as_inches()), "{}", game.at("a"));
}

#[test]
fn an_order_for_a_dead_man_or_to_nowhere_is_refused() {
    let mut game = table().trooper("a", 30, 24).trooper("b", 5, 5).start();
    game.warrior("s", Kind::Sniper, 60, 24).dice(rule::SNIPE, [6]).dice(rule::WOUND, [6]).hold();
    assert_eq!(game.refused(go("a", 1, 1)), "laststand.forces");
    assert_eq!(game.refused(json!({"type": "move", "piece": "b", "to": "home"})), "laststand.move");
}

#[test]
fn a_preview_gives_the_longest_move_and_the_chance_of_arriving() {
    let game = lone_trooper();
    let far = game.check("cavalry", json!([go("a", 50, 24)])).preview;
    assert_eq!(far.moves[0].path, [Point::at(30, 24), Point::at(36, 24)]);
    assert_eq!((far.moves[0].onward.as_slice(), far.odds[0].expected), (&[Point::at(50, 24)][..], Some(3.5)));
    assert_eq!(game.check("cavalry", json!([go("a", 34, 24)])).preview.odds[0].chance, Some(0.5));
}
