//! Twin games that differ only in the Spanish potatoes must look the same to everyone else.

use super::*;

/// Everything that the American seat and a spectator can ask for.
fn outside_knowledge(play: &Play) -> Value {
    let is_asked = play.game.waiting_for().contains(&"american".into());
    let checks = [salvo("brooklyn", "colon", &[HULL]), salvo("colon", "brooklyn", &[HULL]), steam("brooklyn", 1)]
        .map(|orders| is_asked.then(|| play.check("american", json!([orders]))));
    let told = ["american", "spectator"].map(|viewer| json!([play.view(viewer), play.events(viewer)]));
    json!([told, play.choices("american"), checks, play.game.period_closes_at()])
}

/// Colon and Teresa each fire one pellet, which in one twin is their last, and then three turns go by.
fn twins_look_the_same(waters: fn() -> Waters) {
    let mut twins = [[1, 1], [60, 30]].map(|potatoes| {
        let ships = waters().spanish("teresa", [260.0, 100.0], 90, 0);
        ships.potatoes(&[potatoes[0], 60, potatoes[1]]).seats(&["spanish", "spanish", "american"]).start()
    });
    let mut both = |act: &dyn Fn(&mut Play)| {
        twins.iter_mut().for_each(act);
        assert_eq!(outside_knowledge(&twins[0]), outside_knowledge(&twins[1]));
        assert_ne!(twins[0].view("spanish-1"), twins[1].view("spanish-1"));
        (twins[0].view("").turn, twins[0].phase(), twins[0].game.waiting_for())
    };
    both(&|play| _ = play.until("spanish_fire"));
    for (seat, ship) in [("spanish-1", "colon"), ("spanish-2", "teresa")] {
        both(&|play| _ = play.at_millis(3_000).order(seat, salvo(ship, "brooklyn", &[HULL])));
    }
    let later: Vec<_> = (0..18).map(|_| both(&|play| _ = play.pass())).collect();
    let both_are_asked_to_fire = (2, "spanish_fire".into(), vec!["spanish-1".into(), "spanish-2".into()]);
    assert!(later.contains(&both_are_asked_to_fire));
    assert_eq!(["colon", "teresa"].map(|ship| twins[0].ship_facts(ship).pellets), [Some(0); 2]);
}

/// `santiago.ammunition`
#[test]
fn empty_potatoes_change_nothing_for_the_enemy_in_salvo_gunnery() {
    twins_look_the_same(duel);
}

/// `santiago.ammunition`
#[test]
fn empty_potatoes_change_nothing_for_the_enemy_in_live_gunnery() {
    twins_look_the_same(|| duel().live());
}

/// `santiago.ammunition`
#[test]
fn each_side_sees_its_own_pellets_and_everyone_sees_all_at_the_end() {
    let mut play = duel().potatoes(&[41, 52]).last_turn(1).start();
    let pellets =
        |play: &Play, viewer| ["colon", "brooklyn"].map(|id| play.view(viewer).pieces[id].facts.santiago.pellets);
    let seen = ["spanish", "american", "spectator"].map(|viewer| pellets(&play, viewer));
    assert_eq!(seen, [[Some(41), None], [None, Some(52)], [None, None]]);
    assert_eq!(pellets(play.until("over"), "spectator"), [Some(41), Some(52)]);
}
