//! The score, Old Glory the end of the game, and the result when time is called.

use super::*;

fn is_over(game: &Game) -> bool {
    game.view(UNION).result.is_some()
}

/// A regiment touches the County Seat from the south.
fn at_the_county_seat(others: impl IntoIterator<Item = Model>) -> Game {
    table(others.into_iter().chain([line("fed").at(4, 21.4).facing(180)]))
}

/// `houter.victory`
#[test]
fn cargo_scores_when_it_leaves_by_the_east_or_south_edge_and_no_other() {
    let rows = [
        ((66.0, 30.0), (72.0, 30.0), 5),
        ((20.0, 42.0), (20.0, 48.0), 5),
        ((6.0, 30.0), (0.0, 30.0), 0),
        ((20.0, 6.0), (20.0, 0.0), 0),
    ];
    for (from, to, points) in rows {
        let mut game = table([mules("mules").at(from.0, from.1)]);
        game.stow("mules", 5).play([go("mules", to.0, to.1)]);
        assert_eq!((game.score(CONFEDERATE), game.status("mules") == "left"), (points, points > 0));
    }
    for branch in ["east", "south"] {
        let mut game = table([]);
        game.stow("train", 30).at_speed(24).play([drive("steady").with("branch", branch)]).play([]);
        assert_eq!(game.score(CONFEDERATE), 0);
        assert_eq!(game.play([]).score(CONFEDERATE), 30);
    }
}

/// `houter.victory`
#[test]
fn the_union_scores_each_full_confederate_stand_and_the_confederates_score_no_stands() {
    let mut game = table([line("reb").at(20, 20), cavalry("horse", "mounted").at(30, 20), line("fed").at(20, 44)]);
    for (id, figures) in [("reb", 5), ("horse", 9), ("fed", 1)] {
        game.unit(id).figures = figures;
    }
    assert_eq!((game.score(UNION), game.score(CONFEDERATE)), (2 + 1, 0));
}

/// `houter.victory`
#[test]
fn the_higher_score_wins_but_the_confederates_need_28() {
    let rows = [
        (28, 6, Some(CONFEDERATE)),
        (27, 0, None),
        (28, 7, None),
        (0, 0, None),
        (27, 7, Some(UNION)),
        (28, 8, Some(UNION)),
    ];
    for (delivered, regiments_lost, winner) in rows {
        let ids = &["a", "b", "c", "d", "e", "f", "g", "h"][..regiments_lost];
        let mut game = table(ids.iter().map(|id| line(id)));
        ids.iter().for_each(|id| game.unit(id).presence = Presence::Destroyed);
        game.stow("train", delivered).at_speed(24).wait_for_turn(9);
        assert_eq!(game.view(UNION).result.unwrap().winner, winner.map(Into::into), "{delivered} delivered");
        assert_eq!((game.view(UNION).score[CONFEDERATE], game.score(UNION)), (delivered, 4 * regiments_lost as u32));
    }
}

/// `houter.victory`
#[test]
fn from_turn_9_a_unit_in_good_order_may_march_off_the_east_edge_at_no_cost() {
    for (turn, morale, status) in [(8, GoodOrder, ""), (9, GoodOrder, "left"), (9, Shaken, "")] {
        let mut game = table([line("reb").at(68, 30)]);
        game.wait_for_turn(turn).always("houter.morale", 1).unit("reb").morale = morale;
        assert_eq!((game.play([go("reb", 72, 30)]).status("reb").as_str(), game.score(UNION)), (status, 0));
    }
}

/// `houter.old-glory`
#[test]
fn old_glory_scores_10_once_if_it_is_up_by_the_end_of_turn_8() {
    for (arrives, points) in [(7, 10), (8, 0)] {
        let mut game = table([line("fed").at(4, 25)]);
        game.wait_for_turn(arrives).play([order("fed", "move").with("to", "county-seat")]);
        assert!(!game.facts("county-seat").old_glory);
        assert!(game.play([]).facts("county-seat").old_glory);
        assert_eq!(game.play([]).score(UNION), points);
    }
}

/// `houter.old-glory`
#[test]
fn a_regiment_that_is_fired_on_or_charged_does_not_raise_the_flag() {
    let mut game = at_the_county_seat([gun("reb", "unlimbered").at(4, 32).facing(0)]);
    game.always("houter.fire", 1).play([dig("fed")]);
    assert_eq!((game.outcomes("houter.fire"), game.score(UNION)), (vec!["miss".into()], 0));
    assert_eq!(game.play([dig("reb"), dig("fed")]).score(UNION), 10);

    let mut game = at_the_county_seat([line("reb").at(4, 26).facing(0)]);
    game.dice("houter.impact", [2, 2, 3, 3]).play([charge("reb", "fed"), dig("fed")]);
    assert_eq!(game.score(UNION), 0);
}

/// `houter.old-glory`
#[test]
fn only_a_union_regiment_raises_the_flag() {
    let mut game = table([gun("fed", "unlimbered").at(4, 21.4).facing(180), line("reb").at(4, 18.6).facing(0)]);
    assert!(!game.play([]).facts("county-seat").old_glory);
}

/// `houter.end`
#[test]
fn the_game_ends_after_turn_16() {
    let mut game = table([]);
    assert!(!is_over(game.wait_for_turn(16)));
    assert!(is_over(game.play([])));
}

/// `houter.end`
#[test]
fn from_turn_8_the_game_ends_once_no_vehicle_can_still_leave() {
    let mut game = table([ammunition_wagon("ordnance").at(20, 30)]);
    assert!(!is_over(game.at_speed(24).wait_for_turn(8)));
    assert!(is_over(game.play([])));

    let mut game = table([wagon("wagon").at(20, 30), mules("mules").at(30, 30)]);
    game.unit("mules").presence = Presence::Abandoned;
    assert!(!is_over(game.at_speed(24).wait_for_turn(11)), "an empty wagon keeps the game going");
    game.unit("wagon").animals = 0;
    assert!(is_over(game.play([])));
}

/// `houter.called`
#[test]
fn cargo_aboard_counts_half_and_the_confederates_need_28_away_or_aboard() {
    for (delivered, aboard, regiments_lost, winner) in [
        (0, 0, 0, "draw"),
        (0, 27, 0, "draw"),
        (0, 28, 3, CONFEDERATE),
        (0, 31, 4, UNION),
        (0, 33, 4, "draw"),
        (5, 23, 3, CONFEDERATE),
        (5, 22, 3, "draw"),
        (0, 0, 1, UNION),
    ] {
        let ids = &["a", "b", "c", "d"][..regiments_lost];
        let mut game = table(ids.iter().map(|id| line(id)).chain([mules("mules")]));
        ids.iter().for_each(|id| game.unit(id).presence = Presence::Destroyed);
        game.stow("mules", delivered).stow("train", aboard).unit("mules").presence = Presence::Left;
        assert_eq!(game.if_called().0, winner, "{delivered} delivered, {aboard} aboard, {regiments_lost} lost");
    }
}

/// `houter.called`
#[test]
fn cargo_that_can_no_longer_leave_counts_for_nothing() {
    let mut game = table([wagon("wagon").at(30, 20), mules("mules").at(40, 20)]);
    game.stow("train", 30).stow("wagon", 8).stow("mules", 4).remove("mules");
    game.unit("wagon").presence = Presence::Abandoned;
    let text = "The Confederates win, 15 to 0. When time was called, 0 cargo had got away, and 30 more, which counts \
                half, was aboard vehicles that could still leave.";
    assert_eq!(game.if_called().1, text);
}
