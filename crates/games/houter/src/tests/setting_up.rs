//! Deployment, the Union's entry, and the order of decisions.

use sandtable_api::Input;

use super::*;

fn deploy(piece: &str, x: f64, y: f64) -> Value {
    order(piece, "deploy").with("to", [x, y])
}

fn enter(brigade: &str, at: &str) -> Value {
    json!({"type": "enter", "formation": brigade, "at": at})
}

/// Three brigades of one regiment each, besides the baggage.
fn three_brigades() -> Game {
    let brigades = [line("fed-1").of("first"), line("fed-2").of("second"), infantry("fed-3", "column").of("third")];
    let mut game = before_deployment(&scenario("", &brigades));
    game.play([]);
    game
}

/// `houter.deploy`
#[test]
fn the_confederates_deploy_first_anywhere_and_in_any_shape() {
    let mut game = before_deployment(&scenario("", &[line("reb")]));
    assert_eq!(game.view(UNION).waiting_for, [CONFEDERATE]);
    assert_eq!(game.refuses(go("reb", 20, 20)), "houter.deploy");
    game.play([deploy("reb", 60.0, 20.0).with("shape", "skirmish").with("facing", 90), deploy("train", 30.0, 11.0)]);
    let seen = &game.view(UNION).pieces["reb"];
    assert_eq!((game.spot("reb"), game.spot("train")), ((60.0, 20.0), (30.0, 10.0)));
    assert_eq!((seen.shape.clone(), seen.facing), (Some("skirmish".into()), Some(Facing::EAST)));
    assert_eq!(game.view(UNION).waiting_for, [UNION]);
}

/// `houter.deploy`
#[test]
fn no_stand_starts_within_15_inches_of_an_entry_point_or_where_it_could_not_go() {
    let mut game =
        before_deployment(&scenario(&area("woods", [20.0, 20.0, 30.0, 26.0]), &[line("reb"), wagon("wagon")]));
    for x in [10.0, 34.0, 60.0] {
        assert!(game.allows(deploy("reb", x, 32.6)));
        assert_eq!(game.refuses(deploy("reb", x, 32.7)), "houter.deploy");
    }
    assert_eq!(
        [deploy("wagon", 25.0, 23.0), deploy("train", 20.0, 20.0)].map(|order| game.refuses(order)),
        ["houter.deploy"; 2]
    );
}

/// `houter.entry`
#[test]
fn one_brigade_enters_at_each_point_a_turn_in_the_order_given() {
    let mut game = three_brigades();
    game.play([enter("second", "b"), enter("first", "b").with("shape", "column"), enter("third", "a")]);
    assert_eq!(["fed-1", "fed-2", "fed-3"].map(|id| game.status(id)), ["waiting", "", ""]);
    assert_eq!((game.spot("fed-2").0, game.spot("fed-3")), (34.0, (10.0, 46.5)));
    assert_eq!(game.refuses(go("fed-1", 34, 40)), "houter.entry");
    game.play([go("fed-2", 34, 40)]);
    assert_eq!((game.spot("fed-1"), game.piece("fed-1").shape), ((34.0, 46.5), Some("column".into())));
}

/// `houter.entry`
#[test]
fn at_most_3_brigades_use_a_3_use_b_and_2_use_c() {
    let brigades = ["harlan", "voss", "whitcomb", "keane"];
    let mut game = built_in();
    game.play([]);
    for (at, most) in [("a", 3), ("b", 3), ("c", 2)] {
        let refusal = game.refusal(UNION, brigades[..=most].iter().map(|brigade| enter(brigade, at)).collect());
        assert_eq!((refusal.pointer, refusal.rule), (format!("/orders/{most}/at"), Some("houter.entry".into())));
    }
}

/// `houter.entry`
#[test]
fn only_a_whole_brigade_enters_and_only_at_an_entry_point() {
    let mut game = three_brigades();
    for order in [enter("first", "d"), order("fed-1", "enter").with("at", "a"), order("fed-1", "hold")] {
        assert_eq!(game.refuses(order), "houter.entry");
    }
}

/// `houter.deploy`, `houter.entry`
#[test]
fn the_built_in_scenario_starts_with_no_orders_and_every_brigade_finds_room() {
    let mut game = built_in();
    assert_eq!((game.cargo("depot"), game.view(UNION).last_turn), (55, Some(16)));
    game.always("houter.fire", 1).always("houter.crew-hit", 1).play([]).play([]).wait_for_turn(3);
    let pieces = game.pieces();
    assert!(pieces.values().all(|piece| piece.status != Some("waiting".into())));
    let bases: Vec<Base> = pieces.values().filter_map(Base::of).collect();
    assert!(bases.iter().enumerate().all(|(index, base)| bases[..index].iter().all(|other| !base.overlaps(other))));
}

/// `houter.sequence`
#[test]
fn orders_can_be_taken_back_until_both_sides_are_ready() {
    let mut game = table([line("reb").at(20, 20)]);
    game.orders(CONFEDERATE, json!([go("reb", 20, 24)]));
    assert_eq!(game.spot("reb"), (20.0, 20.0));
    game.try_step(Input::Undo { seat: CONFEDERATE.into() }).unwrap();
    assert_eq!(game.orders(UNION, json!([])).view(UNION).turn, 1);
    game.play([go("reb", 20, 16)]);
    assert_eq!((game.spot("reb"), game.view(UNION).turn), ((20.0, 16.0), 2));
}

/// `houter.sequence`
#[test]
fn the_phases_come_in_their_order() {
    let mut game = table([
        line("fed").at(24, 44),
        line("reb").at(24, 38),
        gun("gun", "unlimbered").at(30, 34),
        line("shaken").at(60, 20),
        cavalry("fed-horse", "mounted").at(6, 21.4),
    ]);
    game.unit("shaken").morale = Shaken;
    game.always("houter.fire", 1).always("houter.train-start", 1).dice("houter.impact", [4, 4, 4, 4]);
    let before = game.events(UNION).len();
    game.play([charge("fed", "reb"), fire("gun", "fed"), drive("accelerate")]);
    let rules: Vec<String> =
        game.events(UNION)[before..].iter().filter_map(|event| Some(event.rule.as_ref()?.to_string())).collect();
    let expected = ["morale", "fire", "train-start", "fire", "impact", "impact", "impact", "old-glory"];
    assert_eq!(rules, expected.map(|rule| format!("houter.{rule}")));
}
