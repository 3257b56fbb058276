//! The result when time is called.

use super::*;

/// `laststand.called`
#[test]
fn the_cavalry_win_if_most_are_alive_and_they_outnumber_the_warriors_and_lose_if_neither() {
    for (killed, warriors, winner) in
        [(0, 1, "draw"), (0, 5, "draw"), (1, 2, "cavalry"), (1, 3, "draw"), (2, 1, "draw"), (2, 2, "warriors")]
    {
        let men = ["a", "b", "d", "e"];
        let mut game = men.iter().zip(20..).fold(table(), |table, (id, y)| table.trooper(id, 30, y)).start();
        men[..killed].iter().for_each(|id| _ = game.remove(id));
        (0..warriors).for_each(|number| _ = game.warrior(&format!("w{number}"), Kind::Foot, 50, 20 + number));
        let (ahead, text) = game.if_called();
        assert_eq!(ahead, winner, "{text}");
        let numbers = format!("{0} alive of 4, and {0} on the field against {warriors} ", 4 - killed);
        assert!(text.contains(&numbers), "{text}");
    }
}
