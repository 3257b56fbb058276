//! Morale tests, routs, rallies and hasty works.

use super::*;

/// `fed` fires first with dice that show `total`, and `reb` does not reply.
fn shoot(game: &mut Game, total: u32) -> &mut Game {
    game.dice("houter.fire", two_dice(total)).play([fire("fed", "reb"), dig("reb")])
}

/// `houter.units`
#[test]
fn hits_remove_figures_a_stand_at_a_time() {
    let mut game = face_off("", line("fed"), line("reb").having("stand_size = 5"), 4.0);
    for (figures, stands) in [(16, 4), (12, 3), (8, 2), (4, 1)] {
        let piece = shoot(&mut game, 12).piece("reb");
        assert_eq!((piece.figures, piece.facts.houter.stands), (Some(figures), Some(stands)));
        assert_eq!((piece.width.as_inches(), piece.depth.as_inches()), (f64::from(stands), 0.75));
    }
    assert_eq!((shoot(&mut game, 12).status("reb").as_str(), game.score(UNION)), ("destroyed", 4));
}

/// `houter.morale`
#[test]
fn a_regiment_tests_on_two_hits_or_a_lost_stand() {
    for (figures, total, tests) in [(16, 4, 0), (16, 5, 1), (13, 4, 1), (13, 12, 1)] {
        let mut game = face_off("", line("fed"), line("reb"), 4.0);
        game.unit("reb").figures = figures;
        assert_eq!(shoot(&mut game, total).rolls("houter.morale").len(), tests);
    }
}

/// `houter.morale`, `houter.units`
#[test]
fn the_morale_level() {
    let woods = area("woods", [20.0, 36.0, 28.0, 40.0]);
    let of = |quality| line("reb").having(&format!("quality = '{quality}'"));
    let rows = [
        (of("elite"), "", 16, GoodOrder, 2),
        (of("veteran"), "", 16, GoodOrder, 3),
        (of("average"), "", 16, GoodOrder, 4),
        (of("green"), "", 16, GoodOrder, 5),
        (line("reb"), "", 10, GoodOrder, 4 + 2),
        (line("reb"), "", 16, Shaken, 4 + 2),
        (line("reb").facing(0), "", 16, GoodOrder, 4 + 2),
        (line("reb"), &woods, 16, GoodOrder, 4 - 1),
    ];
    for (target, terrain, figures, morale, level) in rows {
        let mut game = face_off(terrain, line("fed"), target, 4.0);
        (game.unit("reb").figures, game.unit("reb").morale) = (figures, morale);
        assert_eq!(shoot(&mut game, 7).last_roll("houter.morale"), format!("2D6 needs {}: passes", level + 1));
    }
}

/// `houter.morale`
#[test]
fn a_unit_must_beat_its_level_or_drop_a_step() {
    for (before, total, after) in
        [(GoodOrder, 5, GoodOrder), (GoodOrder, 4, Shaken), (Shaken, 7, Shaken), (Shaken, 6, Routed)]
    {
        let mut game = face_off("", line("fed"), line("reb"), 4.0);
        game.unit("reb").morale = before;
        assert_eq!(shoot(game.dice("houter.morale", two_dice(total)), 7).condition("reb").1, after);
    }
}

/// `houter.morale`
#[test]
fn a_rout_tests_friends_within_6_inches_once_a_phase() {
    let mut game = table([
        line("fed").at(24, 44),
        line("reb").at(24, 40),
        cavalry("near", "mounted").at(34, 40),
        cavalry("far", "mounted").at(13.99, 40),
    ]);
    (game.unit("reb").morale, game.unit("near").morale) = (Shaken, Shaken);
    // The nearer friend first fails to recover, in phase 2.
    shoot(game.always("houter.morale", 1), 7);
    assert_eq!(["reb", "near", "far"].map(|id| game.condition(id).1), [Routed, Routed, GoodOrder]);
    assert_eq!(game.rolls_by("reb", "houter.morale").len(), 1);
    assert_eq!(game.refuses(order("reb", "hold")), "houter.morale");
}

/// `houter.morale`, `houter.victory`
#[test]
fn a_routed_unit_runs_for_its_own_edge_at_its_fastest_rate() {
    let mut game = table([line("reb").at(24, 14), cavalry("fed", "dismounted").at(30, 30)]);
    (game.unit("reb").morale, game.unit("fed").morale) = (Routed, Routed);
    game.always("houter.morale", 1).play([]);
    assert_eq!([game.spot("reb"), game.spot("fed")], [(24.0, 6.0), (30.0, 44.0)]);
    game.play([]);
    assert_eq!((game.status("reb").as_str(), game.status("fed").as_str(), game.score(UNION)), ("fled", "fled", 4));
}

/// `houter.morale`
#[test]
fn a_routed_unit_with_the_enemy_across_its_path_is_hemmed_in() {
    let mut game = table([line("reb").at(24, 20.1), line("fed").at(24, 18.25)]);
    game.unit("reb").morale = Routed;
    game.play([]);
    assert!((game.spot("reb").1 - 20.0).abs() <= 0.02, "it halts 1\" from the enemy");
    assert!(game.events(UNION).iter().any(|event| event.text.contains(" is hemmed in ")));
}

/// `houter.morale`
#[test]
fn a_routed_crew_abandons_its_vehicle() {
    let mut game = face_off("", line("fed"), wagon("reb"), 4.0);
    game.always("houter.fire", 1).always("houter.crew-hit", 1).always("houter.morale", 1).play([]);
    assert_eq!(game.condition("reb").1, Shaken);
    assert_eq!(game.play([]).status("reb"), "abandoned");
}

/// `houter.morale`
#[test]
fn with_no_enemy_within_6_inches_a_unit_improves_a_step_by_passing() {
    let rows: [(Morale, f64, u32, Morale); 5] = [
        (Shaken, 6.01, 7, GoodOrder),
        (Shaken, 6.01, 6, Shaken),
        (Shaken, 6.0, 12, Shaken),
        (Routed, 6.01, 7, Shaken),
        (Routed, 6.0, 12, Routed),
    ];
    for (before, gap, total, after) in rows {
        let mut game = face_off("", cavalry("fed", "mounted"), cavalry("reb", "mounted"), gap);
        game.unit("reb").morale = before;
        assert_eq!(game.dice("houter.morale", two_dice(total)).play([]).condition("reb").1, after);
    }
}

/// `houter.works`
#[test]
fn works_are_dug_as_track_is_cut_and_cover_only_the_front() {
    let mut game = table([line("reb").at(24, 30), line("fed").at(24, 34), line("fed-behind").at(24, 26).facing(180)]);
    game.dice("houter.works", [3, 4, 4]).always("houter.fire", 1);
    for _ in 0..3 {
        game.play([dig("reb"), order("fed", "fire"), order("fed-behind", "fire")]);
        assert_eq!(game.modifiers("fed", "houter.fire"), "");
    }
    assert_eq!(game.outcomes("houter.works"), ["none", "progress", "progress"]);
    game.play([]);
    assert_eq!(["fed", "fed-behind"].map(|id| game.modifiers(id, "houter.fire")), ["cover-2", "flank+3"]);
    let works = game.spot("works-1");
    assert_eq!(game.play([go("reb", 34, 30)]).spot("works-1"), works);
}

/// `houter.works`
#[test]
fn horsemen_and_vehicles_cannot_dig() {
    let mut game = table([cavalry("horse", "mounted").at(20, 20), mules("mules").at(30, 20)]);
    assert_eq!(["horse", "mules", "train"].map(|id| game.refuses(dig(id))), ["houter.works"; 3]);
}
