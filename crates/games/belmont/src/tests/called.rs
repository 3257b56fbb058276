//! The result when time is called.

use super::{Play, face_to_face};

/// Two British units against four French, with `f` alone inside the objective.
fn attack() -> Play {
    let objective =
        r#"objective = { name = "the yard", attacker = "british", points = [[24, 20], [40, 20], [40, 40], [24, 40]] }"#;
    face_to_face().reserves().french("f2", (50, 10), "").french("f3", (50, 50), "").setup(objective).play()
}

/// `belmont.called`
#[test]
fn the_army_that_has_lost_the_smaller_share_of_its_units_wins() {
    let mut play = attack();
    assert_eq!(play.if_called().0, "draw");
    assert_eq!(play.remove("f2").if_called().0, "british");
    let text = "The French win: when time was called, the British had lost 1 of 2 units, and the French 1 of 4.";
    assert_eq!(play.remove("b-reserve").if_called(), ("french".into(), text.into()));
    assert_eq!(play.remove("f3").if_called().0, "draw");
}

/// `belmont.called`
#[test]
fn an_attacker_with_the_objective_to_itself_wins_whatever_its_losses() {
    let mut play = attack();
    assert_eq!(play.remove("b-reserve").put("b", 35, 30).if_called().0, "french");
    let text = "The British win: when time was called, they had 1 unit inside the yard, and the French had none.";
    assert_eq!(play.put("f", 50, 30).if_called(), ("british".into(), text.into()));
}
