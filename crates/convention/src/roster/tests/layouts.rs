//! Layouts that look doubtful but have only one reading.

use sandtable_api::RosterLayout;

use super::{players, players_by};

#[test]
fn each_of_these_is_ann_lee_of_york() {
    for file in [
        "Player,Team\nAnn Lee,York",
        "Club name,Full name\nYork,Ann Lee",
        "Player's name:,Society (if any)\nAnn Lee,York",
        "Forename;Family Name;Team;Club\nAnn;Lee;Boers;York",
        "Name (First),Name (Last),Club\nAnn,Lee,York",
        "Name,Surname,Club\nAnn,Lee,York",
        "Name,Surname,Club\nAnn Lee,Lee,York",
        "Name,First,Last,Club\nAnn Lee,Ann,Lee,York",
        "Name,Club,Member\nAnn Lee,York,Yes",
        "First,Last,Student,Club\nAnn,Lee,No,York",
        "Pupil,School\nAnn Lee,York",
        "Player,Name,Club\n7,Ann Lee,York",
        "\"Full\nname\",Club\nAnn Lee,York",
        "sep=;\r\nName;Club\r\nAnn Lee;York\r\n\u{1a}",
        "Name, Club\nAnn Lee, \"York\" \n",
        "Name,Club\nAnn Lee,York,,\n",
        "Spring Clash, Leeds\nClub night, players\nName,Club\nAnn Lee,York",
        "Club,Name,No\nYork,Ann Lee,1\n,1,Total",
        "Event,Spring Clash\nName,Club\nAnn Lee,York",
        "Name,First name,Club\nLee,Ann,York",
        "No,Name,Club,Note\n1,Ann Lee,York,\nTotal,1,,so far",
        "No,Name,Club,Paid\n1,Ann Lee,York,TRUE\n2,,,FALSE\nTotal,1,,",
        "```csv\nName,Club\nAnn Lee,York\n```",
        "Player details,,Payment\nName,Club,Paid\nAnn Lee,York,Yes",
        "| Name | Club |\n|---|---|\n| Ann Lee | York |",
        "\u{200b}Name,Club\n\u{202a}Ann\u{a0}\u{200b} Lee\u{202c},Yo\u{ad}rk\n\u{feff}Name,Club\n",
    ] {
        assert_eq!(players(file), ["Ann Lee @ York"], "{file:?}");
    }
}

#[test]
fn a_comma_is_part_of_a_name_in_quotes_or_in_a_list() {
    for file in
        ["\"Lee, Ann\"\nBob Ray", "Lee, Ann\nBob Ray", "Name\nLee, Ann\nBob Ray", "Name;Club\nLee, Ann;\nBob Ray"]
    {
        assert_eq!(players(file), ["Lee, Ann", "Bob Ray"], "{file:?}");
    }
}

#[test]
fn names_that_look_like_something_else_are_players() {
    let names = ["Gary Player", "Friedrich List", "Player 2", "50 Cent", "-X-", "'t Hart", "李雷"];
    assert_eq!(players(names.join("\n")), names);
}

#[test]
fn two_players_may_share_a_name_if_their_clubs_differ() {
    let file = "Name,Club\nAnn Lee,York\nAnn Lee,Hull\nAnn Lee,";
    assert_eq!(players(file), ["Ann Lee @ York", "Ann Lee @ Hull", "Ann Lee"]);
}

#[test]
fn an_export_is_read_without_its_guard_against_formulas() {
    assert_eq!(players("name,club\n'=1+1,'@home\n'-X-,'+ve"), ["=1+1 @ @home", "-X- @ +ve"]);
}

#[test]
fn a_players_answers_are_never_the_headings() {
    for file in [
        "Name,Attending as,Rate\nAda,,\nBram,Player,Member\nCleo,Helper,Guest",
        "Players,Attending as\nAda,\nBram,Player\nCleo,Helper",
        "Student;Role;With\nAda;;\nBram;Competitor;Team\nCleo;Helper;Club",
    ] {
        assert_eq!(players(file), ["Ada", "Bram", "Cleo"], "{file:?}");
    }
}

#[test]
fn the_organisers_choice_overrules_what_is_found() {
    let file = "Spring Clash\nNom,Prénom,Name,Équipe\nLee,Ann,annie7,York\nRay,Bob,bobby,";
    assert_eq!(players(file), ["annie7", "bobby"]);
    let columns = RosterLayout { name: Some(2), last_name: Some(1), club: Some(4), ..RosterLayout::default() };
    assert_eq!(players_by(file, columns.clone()), ["Ann Lee @ York", "Bob Ray"]);
    assert_eq!(players_by(file, RosterLayout { first_row: Some(4), ..columns }), ["Bob Ray"]);
    let mac = RosterLayout { encoding: Some("macintosh".into()), ..RosterLayout::default() };
    assert_eq!(players_by(b"Zo\x91 Lee", mac), ["Zoë Lee"]);
}
