//! Charges, impact and melee.

use super::*;

const EVEN: &str = "stands+4 bmp-4";

/// `fed` charges `reb`, which does not fire, and their impact dice show these totals.
fn clash<'a>(game: &'a mut Game, totals: &[u32]) -> &'a mut Game {
    let quiet = game.allows(dig("reb")).then(|| dig("reb"));
    game.dice("houter.impact", totals.iter().flat_map(|&total| two_dice(total)));
    game.play(quiet.into_iter().chain([charge("fed", "reb")]))
}

fn both_modifiers(game: &Game) -> [String; 2] {
    ["fed", "reb"].map(|id| game.modifiers(id, "houter.impact"))
}

/// `houter.orders`
#[test]
fn a_charge_reaches_3_inches_beyond_the_rate_and_one_that_falls_short_just_stops() {
    let mut game = face_off("", line("fed"), line("reb"), 9.0);
    assert_eq!(clash(&mut game, &[7, 7]).outcomes("houter.impact"), ["won", "lost"]);
    let mut game = face_off("", line("fed"), line("reb"), 9.2);
    assert!(clash(&mut game, &[]).rolls("houter.impact").is_empty() && game.rolls("houter.fire").is_empty());
    assert_eq!(game.spot("fed"), (24.0, 35.0));
}

/// `houter.orders`
#[test]
fn a_charger_steers_at_a_moving_target_and_both_stop_on_contact() {
    let mut game = table([cavalry("fed", "mounted").at(24, 40), mules("reb").at(20, 34)]);
    game.always("houter.impact", 3).play([charge("fed", "reb"), go("reb", 40, 34)]);
    assert_eq!(game.status("reb"), "captured");
    assert!(game.unit("reb").centre.x.as_inches() < 25.0);
}

/// `houter.orders`
#[test]
fn only_an_unshaken_regiment_charges_and_only_at_an_enemy() {
    let mut game = table([line("fed").at(24, 44), gun("fed-gun", "limbered").at(30, 44), line("reb").at(24, 38)]);
    assert_eq!(
        [charge("fed-gun", "reb"), charge("fed", "fed-gun")].map(|order| game.refuses(order)),
        ["houter.orders"; 2]
    );
    game.unit("fed").morale = Shaken;
    assert_eq!(game.refuses(charge("fed", "reb")), "houter.orders");
}

/// `houter.orders`
#[test]
fn a_charger_shaken_by_fire_falls_back_an_inch_with_no_impact() {
    for (defence, y) in [(order("reb", "hold"), 41.0), (fire("reb", "fed"), 45.0)] {
        let mut game = face_off("", line("fed"), line("reb"), 4.0);
        game.dice("houter.fire", [3, 3]).dice("houter.morale", [1, 1]).play([charge("fed", "reb"), defence]);
        assert_eq!((game.condition("fed").1, game.rolls("houter.impact").len()), (Shaken, 0));
        assert!((game.spot("fed").1 - y).abs() <= 0.1, "{:?}", game.spot("fed"));
    }
}

/// `houter.impact`
#[test]
fn modifiers_for_shape_and_facing() {
    let rows = [
        (line("fed"), line("reb"), " charging+1", EVEN),
        (line("fed"), line("reb").facing(90), " charging+1 flank+3", EVEN),
        (line("fed"), line("reb").facing(0), " charging+1 flank+3", EVEN),
        (cavalry("fed", "mounted"), line("reb"), " charging+1", EVEN),
        (cavalry("fed", "mounted"), line("reb").facing(0), " charging+1 mounted+2 flank+3", EVEN),
        (
            cavalry("fed", "mounted"),
            infantry("reb", "column"),
            " charging+1 mounted+2",
            "stands+4 bmp-4 column_or_skirmish-2",
        ),
        (
            infantry("fed", "skirmish"),
            cavalry("reb", "mounted"),
            " charging+1 column_or_skirmish-2",
            "stands+4 bmp-4 mounted+2",
        ),
        (line("fed"), gun("reb", "unlimbered").having("quality = 'elite'"), " charging+1", "stands+1 bmp-2"),
        (line("fed"), wagon("reb"), " charging+1", "stands+1 bmp-4"),
    ];
    for (charger, target, attack, defence) in rows {
        let mut game = face_off("", charger, target, 4.0);
        assert_eq!(both_modifiers(clash(&mut game, &[12, 2])), [format!("{EVEN}{attack}"), defence.into()]);
    }
}

/// `houter.impact`
#[test]
fn modifiers_for_cover_lost_stands_and_being_shaken() {
    let mut game = face_off(&area("town", [20.0, 30.0, 28.0, 46.0]), cavalry("fed", "mounted"), line("reb"), 4.0);
    (game.unit("reb").morale, game.unit("reb").figures) = (Shaken, 9);
    let expected = ["stands+4 bmp-4 charging+1 mounted+2", "stands+3 bmp-4 cover+2 shaken-2"];
    assert_eq!(both_modifiers(clash(&mut game, &[7, 7])), expected);
}

/// `houter.impact`
#[test]
fn a_holding_unit_fires_at_its_charger_which_loses_1_for_every_2_figures() {
    for (total, losses) in [(2, ""), (7, " losses_to_fire-1"), (11, " losses_to_fire-2")] {
        let mut game = face_off("", line("fed").having("stand_size = 5"), line("reb"), 4.0);
        game.dice("houter.fire", two_dice(total)).dice("houter.impact", [6, 6, 1, 1]).play([charge("fed", "reb")]);
        assert_eq!(game.modifiers("fed", "houter.impact"), format!("{EVEN} charging+1{losses}"));
    }
}

/// `houter.impact`
#[test]
fn up_to_two_regiments_within_2_inches_support() {
    let rows = [
        (&[(30.01, 38.0)][..], ""),
        (&[(30.0, 38.0)], " support+1"),
        (&[(29.0, 38.0), (19.0, 38.0), (24.0, 36.0)], " support+2"),
    ];
    for (spots, support) in rows {
        let friends = spots.iter().zip(["a", "b", "c"]).map(|(&(x, y), id)| cavalry(id, "mounted").at(x, y));
        let mut game = table(friends.chain([line("fed").at(24, 44), line("reb").at(24, 38)]));
        assert_eq!(clash(&mut game, &[2, 12]).modifiers("reb", "houter.impact"), format!("{EVEN}{support}"));
    }
}

/// `houter.orders`
#[test]
fn of_several_chargers_the_first_to_touch_fights_and_the_rest_support() {
    let mut game = table([line("fed-a").at(24, 30).facing(180), line("fed-b").at(24, 40), line("reb").at(24, 37)]);
    game.dice("houter.impact", [6, 6, 1, 1]).play([charge("fed-a", "reb"), charge("fed-b", "reb"), dig("reb")]);
    assert_eq!(game.modifiers("fed-b", "houter.impact"), "stands+4 bmp-4 charging+1 support+1");
    assert_eq!(game.rolls("houter.impact").len(), 2);
    let charges = game.events(UNION).into_iter().filter(|event| event.kind == "charge");
    assert_eq!(charges.map(|charge| charge.text.ends_with("and strikes home.")).collect::<Vec<_>>(), [true; 2]);
}

/// `houter.impact`
#[test]
fn units_that_charge_each_other_fight_once_and_both_count_as_charging() {
    let mut game = face_off("", line("fed"), line("reb"), 12.0);
    game.dice("houter.impact", [4, 4, 3, 3]).play([charge("fed", "reb"), charge("reb", "fed")]);
    assert_eq!(both_modifiers(&game), ["stands+4 bmp-4 charging+1"; 2]);
    assert_eq!(game.rolls("houter.impact").len(), 2);
}

/// `houter.impact`
#[test]
fn the_impact_loss_table() {
    let rows =
        [(1, 15, Shaken, 4.0), (3, 15, Shaken, 4.0), (4, 14, Routed, 0.0), (6, 14, Routed, 0.0), (7, 12, Routed, 0.0)];
    for (margin, figures, morale, fallen_back) in rows {
        let mut game = table([line("fed").at(24, 44), line("reb").at(24, 38)]);
        clash(&mut game, &[1 + margin, 2]);
        assert_eq!((game.condition("reb"), game.spot("reb").1), ((figures, morale), 38.0 - fallen_back));
        assert_eq!(game.condition("fed"), (16, GoodOrder));
    }
    let mut game = face_off("", line("fed"), line("reb"), 4.0);
    assert_eq!(clash(&mut game, &[2, 7]).condition("fed"), (14, Routed));
}

/// `houter.melee`
#[test]
fn a_tie_is_a_melee_of_a_d6_a_stand_and_then_the_impact_is_rolled_again() {
    let mut game = face_off("", line("fed"), line("reb"), 4.0);
    game.unit("reb").figures = 12;
    game.dice("houter.melee", [6, 5, 4, 1, 5, 4, 3]);
    clash(&mut game, &[5, 7, 5, 6]);
    assert_eq!(game.outcomes("houter.impact"), ["tied", "tied", "won", "lost"]);
    assert_eq!(game.last_roll("houter.melee"), "3D6 needs 5: hit");
    assert_eq!([game.condition("fed"), game.condition("reb")], [(15, GoodOrder), (9, Shaken)]);
}

/// `houter.impact`, `houter.victory`
#[test]
fn a_gun_or_vehicle_that_loses_to_a_charge_is_captured_and_only_the_gun_scores() {
    for (target, points) in [(gun("reb", "unlimbered"), 1), (wagon("reb"), 0), (mules("reb"), 0)] {
        let mut game = face_off("", line("fed"), target, 4.0);
        assert_eq!((clash(&mut game, &[2, 5]).status("reb").as_str(), game.score(UNION)), ("captured", points));
    }
}

/// `houter.impact`
#[test]
fn a_routed_unit_that_is_charged_loses_a_stand_without_a_roll() {
    let mut game = face_off("", cavalry("fed", "mounted"), line("reb"), 2.0);
    game.unit("reb").morale = Routed;
    assert!(clash(&mut game, &[]).rolls("houter.impact").is_empty());
    assert_eq!(game.condition("reb"), (12, Routed));
}

/// `houter.units`
#[test]
fn a_column_that_loses_stands_in_contact_never_closes_up_into_the_enemy() {
    for step in 0..60 {
        let mut game =
            table([infantry("fed", "column").at(21.0 + 0.1 * f64::from(step), 29.0), line("reb").at(24, 24)]);
        game.always("houter.fire", 6).always("houter.morale", 6).dice("houter.impact", [1, 1, 6, 6]);
        game.play([charge("fed", "reb")]);
        let [column, line] = ["fed", "reb"].map(|id| game.unit(id).base());
        assert_eq!(game.unit("fed").stands(), 2, "step {step}");
        assert!(column.touches(&line) && !column.overlaps(&line), "step {step}");
    }
}
