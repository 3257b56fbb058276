//! The built-in forces, and mistakes in a scenario.

use super::*;

/// `laststand.forces`
#[test]
fn the_command_is_headquarters_and_five_companies_of_eight() {
    let scenario = &MODULE.built_ins()[0];
    let script = Script::default().dice(rule::EVENT, QUIET).always(rule::ARRIVAL, 1);
    let game = Game::new(scenario.toml(), &Settings::default(), script);
    assert_eq!(game.count("cavalryman"), 45);
    assert!(game.pieces().values().all(|piece| !piece.facts.laststand.mounted));

    let companies = &scenario.details().formations;
    let grades = |index: usize| -> Vec<Grade> {
        companies[index].pieces.iter().map(|id| game.piece(id.as_str()).facts.laststand.grade.unwrap()).collect()
    };
    assert_eq!(grades(0), [Grade::Commander, Grade::Officer, Grade::Officer, Grade::Guidon, Grade::Nco]);
    let leaders = ["f yates kenny", "e smith hohmeyer", "c harrington bobo", "i keogh varden", "l calhoun butler"];
    for (index, leaders) in (1..).zip(leaders) {
        let company = &companies[index];
        assert_eq!(format!("{} {} {}", company.id, company.pieces[0], company.pieces[1]), leaders);
        assert_eq!(grades(index), [&[Grade::Officer, Grade::Nco, Grade::Guidon][..], &[Grade::Trooper; 5]].concat());
    }
}

#[test]
fn a_mistake_in_a_scenario_is_named() {
    let sound = table().trooper("a", 30, 24).trooper("b", 35, 24).toml();
    assert!(MODULE.check("trial".into(), &sound).is_ok());
    for (right, wrong, hint) in [
        (r#"hill = "top""#, r#"hill = "peak""#, "must be the id of a terrain feature"),
        (r#"["p2", "#, "[", "one for each total from 2 to 12"),
        (r#"["p2", "#, r#"["hill", "#, "on the table's edge"),
        ("[35, 24]", "[30.5, 24]", "overlap"),
        ("[35, 24]", "[72, 24]", "wholly on the table"),
        (r#"id = "b""#, r#"id = "a""#, "used twice"),
        (r#"id = "b""#, r#"id = "warrior-001""#, "kept by the rules"),
        ("width = 72", "width = 300", "from 24\" to 240\""),
    ] {
        let error = MODULE.check("trial".into(), &sound.replace(right, wrong)).err().unwrap().to_string();
        assert!(error.contains(hint), "{wrong}: {error}");
    }
}
