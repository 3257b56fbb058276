//! Hand-to-hand fighting.

use super::*;

/// `a` is in contact with one warrior. `z` is far off, and keeps the game asking for orders.
fn duel(grade: &str, kind: Kind) -> Game {
    let mut game = table().figure("a", grade, 30, 24).trooper("z", 2, 2).start();
    game.warrior(id_for(kind), kind, 31, 24).always(rule::MELEE_WOUND, 1).always(rule::CRAZY_HORSE_SAVE, 6);
    game
}

fn bonuses(game: &Game) -> Vec<i32> {
    game.rolls(rule::MELEE).iter().map(bonus).collect()
}

/// `laststand.melee`
#[test]
fn each_fighter_adds_his_one_bonus() {
    for (grade, own, kind, theirs) in [
        ("commander", 2, Kind::CrazyHorse, 3),
        ("officer", 1, Kind::Mounted, 2),
        ("nco", 1, Kind::Foot, 1),
        ("guidon", 1, Kind::Sniper, 1),
        ("trooper", 0, Kind::Foot, 1),
    ] {
        assert_eq!(bonuses(duel(grade, kind).dice(rule::MELEE, [3, 3]).hold()), [own, theirs], "{grade}");
    }
}

/// `laststand.melee`
#[test]
fn the_higher_total_wins_and_a_draw_does_nothing() {
    for (die, outcomes, warrior_lives, wounds) in
        [(5, ["won", "lost"], false, 0), (4, ["tied", "tied"], true, 0), (3, ["lost", "won"], true, 1)]
    {
        let mut game = duel("trooper", Kind::Foot);
        game.dice(rule::MELEE, [die, 3]).hold();
        assert_eq!(game.outcomes("laststand.melee"), outcomes);
        assert_eq!((game.has("w"), game.wounds("a")), (warrior_lives, Some(wounds)));
    }
}

/// `laststand.melee`
#[test]
fn extra_opponents_and_wounds_count_as_they_stand_for_each_pair() {
    let mut game = duel("trooper", Kind::Foot);
    game.warrior("w2", Kind::Foot, 29, 24).warrior("w3", Kind::Foot, 30, 25);
    // He kills the first, is wounded by the second, and ties with the third.
    game.dice(rule::MELEE, [6, 1, 1, 6, 4, 1]).hold();
    assert_eq!(bonuses(&game), [-2, 1, -1, 1, -2, 1]);

    let mut game = table().trooper("a", 30, 24).trooper("b", 32, 24).trooper("z", 2, 2).start();
    game.warrior("w", Kind::Foot, 31, 24).always(rule::MELEE, 3).hold();
    assert_eq!(bonuses(&game), [0; 4]);
}

/// `laststand.melee`
#[test]
fn a_figure_in_contact_neither_moves_nor_fires() {
    let mut game = duel("trooper", Kind::Sniper);
    assert_eq!(game.refused(order("fire", "a")), "laststand.melee");
    assert_eq!(game.refused(json!({"type": "move", "piece": "a", "to": "hill"})), "laststand.melee");
    game.dice(rule::MELEE, [2, 1]).give(order("hold", "z"));
    assert_eq!((game.rolls(rule::CARBINE).len(), game.rolls(rule::SNIPE).len()), (0, 0));
}

/// `laststand.melee-wound`
#[test]
fn a_beaten_man_dies_on_five_and_adds_each_wound() {
    for (wounds, die, after) in [(0, 1, Some(1)), (0, 4, Some(1)), (0, 5, None), (2, 2, Some(3)), (2, 3, None)] {
        let mut game = duel("trooper", Kind::Foot);
        game.soldier("a").wounds = wounds;
        game.dice(rule::MELEE, [1, 6]).dice(rule::MELEE_WOUND, [die]).hold();
        assert_eq!(game.outcomes("laststand.melee-wound"), [if after.is_some() { "wound" } else { "kill" }]);
        assert_eq!(game.wounds("a"), after);
    }
}

/// `laststand.melee-spirit`
#[test]
fn a_whole_group_leaves_a_melee_if_it_rolls_over_its_number() {
    for (die, outcome) in [(2, "stays"), (3, "leaves")] {
        let mut game = duel("trooper", Kind::Foot);
        game.warrior("w2", Kind::Foot, 60, 24).dice(rule::MELEE, [2, 1]).dice(rule::MELEE_SPIRIT, [die]).hold();
        assert_eq!(game.rolls(rule::MELEE_SPIRIT)[0].needs, Some(2));
        assert_eq!(game.outcomes("laststand.melee-spirit"), [outcome]);
        assert_eq!([game.has("w"), game.has("w2")], [outcome == "stays"; 2]);
        assert_eq!(game.rolls(rule::SNIPE), []);
    }
}
