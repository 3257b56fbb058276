//! The result when time is called.

use super::*;

/// Americans along x = 45, which is two moves from North Hill, and two Spaniards on it. The game began at 48 to 12.
fn assault(americans: usize, turn: u32, phase: Phase) -> Game {
    let ids: Vec<String> = (1..=americans).map(|number| format!("a-{number}")).collect();
    let attackers = ids.iter().zip(3..).map(|(id, y)| (id.as_str(), 45.0, f64::from(y)));
    let mut game = table(phase, &attackers.chain([SENTRY, ("t-2", 20.0, 12.0)]).collect::<Vec<_>>());
    game.state().turn = turn;
    game
}

/// `sanjuan.called`
#[test]
fn the_americans_win_at_five_to_one_and_lose_at_three() {
    for (americans, winner) in [(6, "spanish"), (7, "draw"), (9, "draw"), (10, "american")] {
        assert_eq!(assault(americans, 3, Phase::AmericanMove).if_called().0, winner, "{americans} against 2");
    }
    let text = "The Americans win: when time was called, 10 Americans could still reach an untaken hill, against 2 \
                defenders. Those odds are at least a quarter better than the 48 to 12 at the start.";
    assert_eq!(assault(10, 3, Phase::AmericanMove).if_called().1, text);
}

/// `sanjuan.called`
#[test]
fn americans_who_cannot_reach_a_hill_in_time_do_not_count() {
    assert_eq!(assault(10, 5, Phase::AmericanMove).if_called().0, "american");
    assert_eq!(assault(10, 5, Phase::SpanishMove).if_called().0, "spanish");
}

/// `sanjuan.called`
#[test]
fn the_hills_decide_once_both_are_taken_or_the_last_move_is_made() {
    let on_both = [("a-1", 10.0, 10.0), ("a-2", 15.0, 40.0), ("t-1", 40.0, 24.0)];
    assert_eq!(table(Phase::SpanishMove, &on_both).if_called().0, "american");
    let mut game = assault(10, 6, Phase::SpanishMove);
    (1..=10).for_each(|number| _ = game.put(&format!("a-{number}"), 10, 2 + number));
    assert_eq!(game.if_called().0, "spanish");
}
