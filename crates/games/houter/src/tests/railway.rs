//! Cutting the rails, derailing on them and mending them.

use super::*;

fn cuts(game: &Game) -> usize {
    game.pieces().values().filter(|piece| piece.kind == "cut").count()
}

/// Turn 3, with the main line cut at x = 30 by a regiment that is still standing there.
fn cut_line() -> Game {
    let mut game = table([line("fed").at(30, 10.9)]);
    game.dice("houter.cut-rails", [4, 4]).play([order("fed", "cut")]).play([order("fed", "cut")]);
    game
}

/// `houter.cut-rails`
#[test]
fn rolls_of_bmp_or_more_add_up_until_they_make_twice_bmp() {
    let rows = [("elite", 2, [1, 3, 2]), ("veteran", 3, [2, 3, 3]), ("average", 4, [3, 4, 4]), ("green", 5, [4, 5, 5])];
    for (quality, bmp, dice) in rows {
        let mut game = table([line("fed").having(&format!("quality = '{quality}'")).at(30, 10.9)]);
        game.dice("houter.cut-rails", dice).play([order("fed", "cut")]);
        assert_eq!(game.last_roll("houter.cut-rails"), format!("1D6 needs {bmp}: none"));
        game.play([order("fed", "cut")]);
        assert_eq!(game.last_roll("houter.cut-rails"), format!("1D6 needs {bmp}: progress"));
        assert_eq!((game.facts("fed").work, cuts(&game)), (Some(dice[1]), 0));
        assert_eq!(game.play([order("fed", "cut")]).spot("cut-1"), (30.0, 10.0));
    }
}

/// `houter.cut-rails`
#[test]
fn any_troops_on_foot_that_touch_the_track_may_cut_it() {
    let mut game = table([
        cavalry("fed-riders", "mounted").at(20, 10),
        cavalry("fed-troopers", "dismounted").at(26, 10),
        gun("fed-gun", "unlimbered").at(31, 10),
        line("fed").at(36, 11.2),
        line("reb").at(60, 10),
        wagon("wagon").at(66, 10),
    ]);
    for id in ["fed-troopers", "fed-gun", "reb"] {
        assert!(game.allows(order(id, "cut")), "{id}");
    }
    for id in ["fed-riders", "fed", "wagon"] {
        assert_eq!(game.refuses(order(id, "cut")), "houter.cut-rails");
    }
}

/// `houter.cut-rails`
#[test]
fn a_unit_that_is_cutting_does_not_fire_and_loses_its_work_if_it_moves() {
    let mut game = table([line("fed").at(30, 10), cavalry("reb", "mounted").at(30, 6)]);
    game.dice("houter.cut-rails", [6]).play([order("fed", "cut")]);
    assert_eq!((game.facts("fed").work, game.rolls("houter.fire").len()), (Some(6), 0));
    assert_eq!(game.play([go("fed", 30, 12)]).facts("fed").work, None);
}

/// `houter.train-derail`
#[test]
fn a_train_that_reaches_a_cut_is_derailed_there_for_good() {
    let mut game = cut_line();
    game.play([go("fed", 30, 16)]).at_speed(24).play([]).play([]);
    assert_eq!((game.spot("train").0, game.speed(), game.status("train").as_str()), (27.0, 0.0, "derailed"));
    assert_eq!(game.refuses(drive("accelerate")), "houter.train-derail");
    assert_eq!(game.refuses(order("train", "repair")), "houter.repair-rails");
}

/// `houter.train-derail`
#[test]
fn a_cut_in_the_other_line_does_no_harm() {
    let mut game = table([line("fed").at(46, 30)]);
    game.always("houter.cut-rails", 6).play([order("fed", "cut")]).play([order("fed", "cut")]);
    game.at_speed(24).wait_for_turn(6);
    assert_eq!((cuts(&game), game.status("train").as_str()), (1, "left"));
}

/// `houter.repair-rails`
#[test]
fn only_a_train_halted_next_to_a_cut_can_mend_it() {
    let mut game = cut_line();
    assert_eq!(game.refuses(order("train", "repair")), "houter.repair-rails");
    assert_eq!(game.refuses(order("fed", "repair")), "houter.repair-rails");
    game.at_speed(8).play([go("fed", 30, 16)]).play([]);
    assert_eq!(game.refuses(order("train", "repair")), "houter.repair-rails");
    assert!(game.play([drive("stop")]).allows(order("train", "repair")));
}

/// `houter.repair-rails`
#[test]
fn a_turn_with_the_enemy_within_12_inches_does_not_count() {
    let mut game = cut_line();
    game.at_speed(8).play([go("fed", 30, 22.3)]).play([]).play([drive("stop").with("distance", 1)]);
    game.dice("houter.repair-rails", [1, 2]).play([order("train", "repair")]).play([]);
    assert_eq!(game.facts("train").repair_turns, Some(3));
    assert_eq!(game.play([go("fed", 30, 22.5)]).facts("train").repair_turns, Some(2));
}

/// `houter.repair-rails`
#[test]
fn a_whole_game_in_which_the_line_is_cut_and_mended() {
    let mut game = before_deployment(&scenario("", &[cavalry("fed", "mounted"), line("reb")]));
    game.play([order("reb", "deploy").with("to", "depot")]);
    game.play([json!({"type": "enter", "formation": "feds", "at": "b", "shape": "dismounted"})]);
    game.always("houter.loading", 4).always("houter.cut-rails", 4).always("houter.train-start", 6);
    game.always("houter.train-speed", 6).dice("houter.repair-rails", [1, 1]);

    game.play([load("reb", "train"), go("fed", 46, 42)]).play([load("reb", "train")]);
    game.play([drive("accelerate").with("branch", "south"), order("fed", "cut")]);
    game.play([drive("accelerate"), order("fed", "cut")]).play([drive("accelerate"), go("fed", 66, 42)]);
    // The train has run 36" and is 6" past the junction, so its head is 25" from the cut.
    game.play([drive("brake")]).play([drive("steady")]).play([drive("stop").with("distance", 6.5)]);

    game.play([order("train", "repair")]);
    assert_eq!((game.last_roll("houter.repair-rails").as_str(), cuts(&game)), ("2D6: turns", 1));
    assert_eq!(cuts(game.play([])), 0);
    game.play([drive("accelerate")]).play([]);
    assert_eq!((game.status("train").as_str(), game.score(CONFEDERATE)), ("left", 8));
    assert!(game.view(UNION).result.is_some());
}
