//! What somebody who writes a scenario is told, and the manual that they write it from.

use sandtable_catalogue::CATALOGUE;
use sandtable_rules::{Mistake, Scenario};

const HOUTER: &str = "houter-junction";

/// A built-in scenario, in which the first of each `old` has become its `new`.
fn edited(id: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(CATALOGUE.built_in(id).unwrap().toml().into(), |toml: String, (old, new)| {
        assert!(toml.contains(old), "{id} has no {old:?}");
        toml.replacen(old, new, 1)
    })
}

fn mistakes(toml: &str) -> Vec<Mistake> {
    CATALOGUE.check("mine".into(), toml.as_bytes()).err().unwrap_or_default()
}

/// Makes all the changes at once. Each must be reported on its own line with its hint, and nothing else may be.
#[track_caller]
fn each_is_reported(id: &str, slips: &[(&str, &str, &str)]) {
    let toml = edited(id, &slips.iter().map(|(old, new, _)| (*old, *new)).collect::<Vec<_>>());
    let found = mistakes(&toml);
    for (_, new, hint) in slips {
        let line = 1 + toml[..toml.find(new).unwrap()].matches('\n').count();
        let is_reported = found.iter().any(|each| each.line == line && each.detail.contains(hint));
        assert!(is_reported, "no {hint:?} on line {line}: {found:#?}");
    }
    assert!(found.len() == slips.len() && found.is_sorted_by_key(|each| each.line), "{found:#?}");
}

#[test]
fn every_mistake_in_a_houter_scenario_is_reported_at_once() {
    each_is_reported(
        HOUTER,
        &[
            ("blurb =", "blurp =", "unknown key \"blurp\" in the file; did you mean `blurb`?"),
            ("height = 48", "height = \"48\"", "remove the quotes"),
            ("kind = \"woods\"", "kind = \"wood\"", "did you mean \"woods\"?"),
            ("[71, 40]", "[75, 40]", "the point [75, 40] is off the table; the nearest on it is [72, 40]"),
            ("[46, 48]]", "[46, 40]]", "the track \"south\" goes nowhere; end it on the east or south edge"),
            ("needed = 28", "needed = 56", "it must be from 0 to 55"),
            ("at = [20, 17.4]", "at = [20, 17, 4]", "a list of 3 values; it must be a point"),
            ("at = [37, 26.5]", "at = [30.5, 27.6]", "\"15-al\" overlaps \"8-ga\"; there is room at ["),
            ("at = [62.5, 23]", "at = [82.5, 23]", "\"3-ar\" is not wholly on the table"),
            ("at = [27, 10]", "at = [27, 20]", "off the track; the nearest point on it is [27, 10]"),
            ("capacity = 3, at = [25.6", "colour = 3, capacity = 3, at = [25.6", "remove it, or move it"),
            ("entry = \"c\"", "entry = \"d\"", "needs an `entry` of \"a\", \"b\" or \"c\""),
            ("id = \"pell\", name", "id = \"ames\",  name", "used twice"),
        ],
    );
}

#[test]
fn every_mistake_in_a_scenario_of_each_other_ruleset_is_reported_at_once() {
    each_is_reported(
        "belmont-island",
        &[
            ("kind = \"obstacle\"", "kind = \"ravine\"", "has no rule here"),
            ("cards = 15", "cards = 1.5", "it must be a whole number"),
            ("rifles = true", "rifle = true", "did you mean `rifles`?"),
            ("at = [36, 21]", "at = [40.2, 21.4]", "overlaps \"volunteers-1\""),
            ("at = [22, 14]", "at = [22, -4]", "not wholly on the table"),
        ],
    );
    each_is_reported(
        "last-stand-hill",
        &[
            ("    \"village\",", "    \"hill\",  ", "on the table's edge; it is at [26, 16]"),
            ("grade = \"nco\"", "grade = \"sergeant\"", "\"nco\""),
            ("at = [46, 23]", "at = [46, 22]", "\"i-3\" overlaps \"i-2\""),
            ("at = [52, 34]", "at = [52, 48]", "not wholly on the table"),
        ],
    );
    each_is_reported(
        "san-juan-hill",
        &[
            ("width = 0.5, points = [[36", "width = 0.2, points = [[36", "at least 0.5\""),
            ("last_turn = 7", "last_turn = 70", "from 1 to 30"),
            ("officer = \"Jules Ord\"", "oficer = \"Jules Ord\"", "did you mean `officer`?"),
            ("at = [69.5, 44]", "at = [69.5, 54]", "is off the table; the nearest on it is [69.5, 48]"),
            ("id = \"talavera\"", "id = \"battery\"", "already in use"),
        ],
    );
    each_is_reported(
        "santiago",
        &[
            ("pellets = [40, 60]", "pellets = [60, 40]", "from 60 to 200"),
            ("at = [680, 30]", "at = [680, 48]", "\"colon\" overlaps \"vizcaya\""),
            ("at = [518, 166]", "at = [518, 20]", "not wholly at sea"),
            ("name = \"Texas\", ", "name = \"Texas\" , speed = true, ", "`speed` is true; it must be a whole number"),
            (
                "name = \"Iowa\", side = \"american\"",
                "side = \"american\" ",
                "has no `name`; add it, as text in quotes",
            ),
        ],
    );
}

#[test]
fn a_piece_that_cannot_be_read_is_not_also_missed() {
    each_is_reported(HOUTER, &[("at = [27, 10]", "at = \"depot\"", "it must be a point")]);
}

#[test]
fn the_spot_that_is_suggested_for_a_piece_mends_the_mistake() {
    for (id, old, new) in [
        (HOUTER, "[37, 26.5]", "[30.5, 27.6]"),
        (HOUTER, "[62.5, 23]", "[60, 44]"),
        ("belmont-island", "[1.7, 33]", "[-5, 30]"),
        ("last-stand-hill", "[46, 23]", "[46, 22]"),
        ("santiago", "[518, 166]", "[518, 90]"),
    ] {
        let found = mistakes(&edited(id, &[(old, new)]));
        let (_, spot) = found[0].detail.split_once("there is room at ").unwrap_or_else(|| panic!("{found:?}"));
        assert_eq!(mistakes(&edited(id, &[(old, spot)])), [], "{id}");
    }
}

#[test]
fn a_track_starts_on_another_and_ends_at_a_buffer_only_if_it_is_a_siding() {
    each_is_reported(HOUTER, &[("[[37, 10], [41", "[[37, 11], [41", "the nearest point on one is [37, 10]")]);
    let (short, sidings) = (("[46, 48]]", "[46, 40]]"), |ids| format!("[setup]\nsidings = [{ids}]"));
    assert_eq!(mistakes(&edited(HOUTER, &[short, ("[setup]", &sidings("'south'"))])), []);
    let both = edited(HOUTER, &[short, ("[72, 12]]", "[70, 12]]"), ("[setup]", &sidings("'south', 'east'"))]);
    assert_eq!(mistakes(&both)[0].detail, "the map needs a track that ends on the east or south edge");
}

#[test]
fn each_line_with_a_mistake_of_syntax_is_reported_once() {
    each_is_reported(
        HOUTER,
        &[
            ("name = \"Houter Junction\"", "name = “Houter Junction”", "straight quotes"),
            ("id = \"voss\"", "id = voss", "quoted"),
        ],
    );
}

#[test]
fn a_slip_of_syntax_has_a_likely_fix_and_sets_off_no_other_complaint() {
    for slip in [
        ("[46, 48]] }", "[46, 48] }", "a bracket left open"),
        ("name = \"4th Virginia\"", "name = \"4th Virginia ", "close the quotes"),
        ("height = 48", "height\u{a0}= 48", "no-break space"),
        ("width = 72", "width = 72,5", "with a point"),
        ("at = [30, 27.6]", "at = (30, 27.6)", "square brackets"),
    ] {
        each_is_reported(HOUTER, &[slip]);
    }
}

#[test]
fn a_number_may_be_written_either_way_and_a_name_may_have_accents() {
    let changes = [
        ("width = 72", "width = 72.0"),
        ("last = 16", "last = 16.0"),
        ("in_depot = 55", "in_depot = 5_5"),
        ("at = [27, 10]", "at = { x = 27, y = 10.0 }"),
        ("Tolliver's Brigade", "Brigade de l’Évêché"),
    ];
    let scenario = CATALOGUE.check("mine".into(), edited(HOUTER, &changes).as_bytes()).unwrap();
    assert_eq!(scenario.map(), CATALOGUE.built_in(HOUTER).unwrap().map());
    assert_eq!(scenario.details().formations[0].name, "Brigade de l’Évêché");
}

#[test]
fn a_file_that_cannot_be_read_at_all_is_told_why_and_where() {
    let only = |file: &[u8]| match CATALOGUE.check("mine".into(), file).err().unwrap().as_slice() {
        [mistake] => mistake.to_string(),
        several => panic!("{several:?}"),
    };
    assert!(only(b"format = 1\nname = 'Caf\xe9'").starts_with("line 2: this is not UTF-8"));
    assert!(only(b"format = 1\nruleset = 'chess'").starts_with("line 2: there is no ruleset \"chess\""));
    assert!(only(b"\n\nformat = 2").starts_with("line 3: the scenario is in format 2"));
    assert!(only(b"").starts_with("line 1: the file needs a line `ruleset"));
    let mut padded = edited(HOUTER, &[]);
    padded.push_str(&"#".repeat(Scenario::MAX_BYTES - padded.len()));
    assert_eq!(mistakes(&padded), []);
    assert!(only((padded + "#").as_bytes()).contains("over 1 MiB"));
}

#[test]
fn too_many_pieces_are_refused_without_a_look_at_each() {
    for (id, before, piece, most) in [
        (HOUTER, "{ id = \"4-va\"", "{ id = 'x', name = 'X', kind = 'gun' },", 600),
        ("belmont-island", "{ id = \"watch-1\"", "{ id = 'x', name = 'X', at = [1, 1] },", 200),
        ("last-stand-hill", "{ id = \"cooke\"", "{ id = 'x', name = 'X', grade = 'nco', at = [1, 1] },", 500),
        (
            "santiago",
            "{ id = \"iowa\"",
            "{ id='x', name='X', side='spanish', class='cruiser', tape=1, at=[1,1], facing=0 },",
            100,
        ),
        (
            "san-juan-hill",
            "[[setup.units]]",
            "[[setup.units]]\nid='x'\nname='X'\nside='american'\nfigures=1\nat=[1,1]\n",
            200,
        ),
    ] {
        let found = mistakes(&edited(id, &[(before, &(piece.repeat(most) + before))]));
        assert!(found.len() == 1 && found[0].detail.contains(&format!(" {most}")), "{id}: {found:?}");
    }
}

#[test]
fn no_more_than_a_hundred_mistakes_are_listed() {
    let keys: String = (0..130).map(|number| format!("key{number} = 1\n")).collect();
    let found = mistakes(&(keys + &edited(HOUTER, &[])));
    assert_eq!(found.len(), 101);
    assert!(found[100].to_string().starts_with("line 101: 30 more mistakes"), "{:?}", found[100]);
}

#[test]
fn each_page_that_the_manual_links_to_has_a_sound_scenario_for_its_ruleset() {
    let read =
        |path: &str| std::fs::read_to_string(format!("{}/../../docs/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let manual = read("scenarios.md");
    let links = manual.lines().filter_map(|row| row.strip_prefix("| [`")?.split_once('#')?.0.split_once("`]("));
    let checked = links.map(|(ruleset, path)| {
        let page = read(path);
        let blocks = page.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next());
        let check = |toml: &str| CATALOGUE.check("example".into(), toml.as_bytes()).unwrap().module().ruleset;
        assert_eq!(blocks.filter(|toml| toml.contains("[setup]")).map(check).collect::<Vec<_>>(), [ruleset]);
    });
    assert!(checked.count() >= 5);
}
