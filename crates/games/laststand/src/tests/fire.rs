//! The cavalry's carbines and revolvers.

use super::*;

/// `a`, with `gun` and some wounds, fires once at a distant warrior.
fn shot(gun: Gun, wounds: u32, kind: Kind, dice: &[u32]) -> Game {
    let mut game = lone_trooper();
    (game.soldier("a").gun, game.soldier("a").wounds) = (Some(gun), wounds);
    game.warrior(id_for(kind), kind, 70, 24).always(rule::CRAZY_HORSE_SAVE, 1);
    game.dice(gun.stats().rule, dice.iter().copied()).fire("a");
    game
}

/// `laststand.carbine`
#[test]
fn a_carbine_kills_on_eight_to_eleven_by_target() {
    for (kind, needs) in [(Kind::Mounted, 8), (Kind::Foot, 9), (Kind::Sniper, 10), (Kind::CrazyHorse, 11)] {
        for (total, outcome) in [(needs, "hit"), (needs - 1, "miss")] {
            let game = shot(Gun::Carbine, 0, kind, &[6, total - 6]);
            assert_eq!(game.rolls("laststand.carbine")[0].needs, Some(needs as i32));
            assert_eq!(game.outcomes("laststand.carbine"), [outcome]);
            assert_eq!((game.has(id_for(kind)), game.weapon("a")), (outcome == "miss", "carbine".into()));
        }
    }
}

/// `laststand.carbine`
#[test]
fn each_wound_takes_one_from_a_carbine() {
    let text = |wounds| shot(Gun::Carbine, wounds, Kind::Mounted, &[4, 5]).rolls(rule::CARBINE).remove(0).text;
    assert_eq!(text(1), "a fires at a mounted warrior: 4+5−1 = 8, needing 8. Hit.");
    assert_eq!(text(2), "a fires at a mounted warrior: 4+5−2 = 7, needing 8. Miss.");
}

/// `laststand.carbine`
#[test]
fn any_double_empties_a_carbine_and_the_shot_counts() {
    for die in 1..=6 {
        let game = shot(Gun::Carbine, 0, Kind::Mounted, &[die, die]);
        assert_eq!((game.weapon("a"), game.has("w")), ("revolver".into(), die < 4));
    }
}

/// `laststand.carbine`
#[test]
fn each_figure_fires_at_the_nearest_warrior_still_alive() {
    let mut game = table().trooper("a", 30, 24).trooper("b", 30, 26).trooper("d", 30, 28).trooper("e", 30, 30).start();
    game.warrior("x", Kind::Foot, 60, 24).warrior("y", Kind::Foot, 40, 24).warrior("z", Kind::Foot, 20, 24);
    game.dice(rule::CARBINE, [6, 5].repeat(3)).give(json!({"type": "fire", "formation": "hq"}));
    let targets: Vec<_> = game.rolls(rule::CARBINE).into_iter().map(|roll| roll.target.unwrap()).collect();
    assert_eq!(targets, ["y", "z", "x"]);
}

/// `laststand.revolver`
#[test]
fn a_revolver_needs_five_against_a_rider_and_otherwise_six_whatever_the_wounds() {
    for (kind, needs) in [(Kind::Mounted, 5), (Kind::Foot, 6), (Kind::Sniper, 6), (Kind::CrazyHorse, 6)] {
        for (die, outcome) in [(needs, "hit"), (needs - 1, "miss")] {
            let game = shot(Gun::Revolver, 2, kind, &[die]);
            assert_eq!(game.rolls("laststand.revolver")[0].needs, Some(needs as i32));
            assert_eq!(game.outcomes("laststand.revolver"), [outcome]);
            assert_eq!((game.has(id_for(kind)), game.weapon("a")), (outcome == "miss", "revolver".into()));
        }
    }
}

/// `laststand.revolver`
#[test]
fn a_one_leaves_only_a_club() {
    let mut game = shot(Gun::Revolver, 0, Kind::Foot, &[1]);
    assert_eq!(game.weapon("a"), "club");
    assert_eq!(game.refused(order("fire", "a")), "laststand.revolver");
}

/// `b` is in a melee with `x`, on foot, and `y`, mounted. `a` is nearer to `x`.
fn melee_in_the_line_of_fire() -> Game {
    let mut game = table().trooper("a", 20, 24).trooper("b", 30, 24).start();
    game.warrior("x", Kind::Foot, 29, 24).warrior("y", Kind::Mounted, 31, 24);
    game
}

/// `laststand.fire-into-melee`
#[test]
fn a_miss_is_rolled_again_for_everyone_else_in_the_fight() {
    let mut game = melee_in_the_line_of_fire();
    game.dice(rule::CARBINE, [1, 2]).dice(rule::FIRE_INTO_MELEE, [5, 5, 4, 4]).dice(rule::WOUND, [5]).fire("a");
    let rolls = game.rolls(rule::FIRE_INTO_MELEE).into_iter().map(|roll| (roll.target.unwrap(), roll.needs.unwrap()));
    assert_eq!(rolls.collect::<Vec<_>>(), [("b".into(), 9), ("y".into(), 8)]);
    assert_eq!(["b", "x", "y"].map(|id| game.has(id)), [false, true, false]);
    assert_eq!(game.weapon("a"), "carbine");
}

/// `laststand.fire-into-melee`
#[test]
fn a_hit_endangers_nobody_else() {
    let mut game = melee_in_the_line_of_fire();
    game.dice(rule::CARBINE, [4, 5]).dice(rule::MELEE, [3, 1]).fire("a");
    assert_eq!((game.has("x"), game.rolls(rule::FIRE_INTO_MELEE).len()), (false, 0));
}

#[test]
fn a_preview_gives_the_odds_of_a_shot() {
    let mut game = lone_trooper();
    game.warrior("w", Kind::Mounted, 60, 24).soldier("a").wounds = 1;
    let odds = game.check("cavalry", json!([])).preview.odds.remove(0);
    assert_eq!((odds.target, odds.chance), (Some("w".into()), Some(10.0 / 36.0)));
}
