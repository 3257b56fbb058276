//! The result when time is called.

use super::table::*;
use crate::Presence;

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
    let mut game = table([wagon("wagon").at(30.0, 20.0), mules("mules").at(40.0, 20.0)]);
    game.stow("train", 30).stow("wagon", 8).stow("mules", 4).remove("mules");
    game.unit("wagon").presence = Presence::Abandoned;
    let text = "The Confederates win, 15 to 0. When time was called, 0 cargo had got away, and 30 more, which counts \
                half, was aboard vehicles that could still leave.";
    assert_eq!(game.if_called().1, text);
}
