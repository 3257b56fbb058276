//! Ammunition and brigaded guns.

use sandtable_api::houter::Rounds;

use super::*;

fn rounds(game: &Game, id: &str) -> (u32, u32) {
    let Rounds { shot, canister } = game.facts(id).rounds.unwrap();
    (shot, canister)
}

/// `houter.ammunition`
#[test]
fn each_gun_has_2d6_rounds_which_its_owner_divides() {
    let toml = scenario("", &[gun("fed", "limbered"), gun("gun", "limbered"), ammunition_wagon("ordnance")]);
    let script = Script::default().dice("houter.ammunition", [1, 2, 6, 5]).dice("houter.ammunition.stock", [1, 4]);
    let mut game = Game::new(&toml, &Default::default(), script);
    assert_eq!((game.last_roll("houter.ammunition").as_str(), game.facts("ordnance").stock), ("2D6: rounds", Some(9)));
    assert_eq!(game.refuses(order("gun", "ammunition").with("canister", 12)), "houter.ammunition");
    assert_eq!(game.refuses(order("ordnance", "ammunition").with("canister", 0)), "houter.ammunition");
    game.play([order("gun", "ammunition").with("canister", 7)]).play([order("fed", "ammunition").with("canister", 0)]);
    assert_eq!([rounds(&game, "gun"), rounds(&game, "fed")], [(4, 7), (3, 0)]);
}

/// `houter.ammunition`
#[test]
fn each_shot_spends_a_round_and_a_gun_with_none_cannot_fire() {
    let mut game = face_off("", gun("fed", "unlimbered"), cavalry("reb", "mounted"), 5.0);
    game.always("houter.fire", 1).play([]).play([fire("fed", "reb").with("round", "shot")]);
    assert_eq!(rounds(&game, "fed"), (3, 1));
    assert_eq!(game.play([]).refuses(fire("fed", "reb").with("round", "canister")), "houter.ammunition");
    assert_eq!(game.wait_for_turn(8).refuses(fire("fed", "reb")), "houter.ammunition");
    assert_eq!((rounds(&game, "fed"), game.rolls("houter.fire").len()), ((0, 0), 6));
}

/// `houter.ammunition`
#[test]
fn a_gun_within_2_inches_takes_up_to_4_rounds_until_the_wagon_is_empty() {
    let mut game = table([
        gun("fed", "unlimbered").at(20, 40),
        ammunition_wagon("fed-wagon").at(23, 40),
        gun("fed-far", "unlimbered").at(26.01, 40),
        line("fed-foot").at(23, 42),
        cavalry("reb", "mounted").at(12, 28),
    ]);
    for order in
        [order("fed-far", "resupply"), order("fed-foot", "resupply"), order("fed", "resupply").with("canister", 5)]
    {
        assert_eq!(game.refuses(order), "houter.ammunition");
    }
    for (held, stock) in [((5, 5), 2), ((5, 7), 0), ((5, 7), 0)] {
        game.play([order("fed", "resupply").with("canister", 3), dig("fed-far")]);
        assert_eq!((rounds(&game, "fed"), game.facts("fed-wagon").stock), (held, Some(stock)));
    }
}

/// `houter.orders`
#[test]
fn a_gun_that_saves_its_rounds_fires_only_at_a_charger() {
    let mut game = face_off("", gun("fed", "unlimbered"), cavalry("reb", "mounted"), 10.0);
    game.play([order("fed", "hold").with("save_rounds", true)]).play([]);
    assert_eq!(rounds(&game, "fed"), (4, 2));
    game.always("houter.fire", 1).always("houter.impact", 1).play([charge("reb", "fed")]);
    assert_eq!(rounds(&game, "fed"), (4, 1));
}

/// `houter.brigading`
#[test]
fn guns_combine_their_fire_only_within_a_brigade() {
    let mut game = table([
        gun("fed-1", "unlimbered").at(22, 44),
        gun("fed-2", "unlimbered").at(24, 44),
        gun("fed-3", "unlimbered").at(26, 44).of("others"),
        line("reb").at(24, 34),
    ]);
    game.dice("houter.fire", [3, 3, 3, 3]);
    game.play([json!({"type": "fire", "formation": "feds"}), fire("fed-3", "reb"), dig("reb")]);
    let firepower: Vec<_> = game.rolls("houter.fire").iter().map(|roll| roll.facts.houter.firepower).collect();
    assert_eq!((firepower, game.condition("reb").0), (vec![Some(16), Some(8)], 13));
    assert_eq!(["fed-1", "fed-2", "fed-3"].map(|id| rounds(&game, id)), [(3, 2); 3]);
}
