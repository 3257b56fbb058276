//! Each refusal names its row and its cause.

use super::{faults, players};
use crate::roster::MAX_PLAYERS;

#[track_caller]
fn refused(file: impl AsRef<[u8]>, row: Option<usize>, cause: &str) {
    let shown = file.as_ref().escape_ascii().to_string();
    let fault = faults(file).into_iter().next().expect(&shown);
    assert_eq!(fault.pointer, row.map(|row| format!("/rows/{row}")).unwrap_or_default(), "{fault:?} in {shown}");
    let named = row.is_none_or(|row| fault.detail.starts_with(&format!("Row {row} ")));
    assert!(named && fault.detail.contains(cause) && fault.detail.ends_with('.'), "{fault:?} in {shown}");
}

#[test]
fn a_doubtful_row_is_named() {
    for (file, row, cause) in [
        ("Name,Club\nAnn Lee,York\n\n,Hull", 4, "has no name"),
        ("sep=;\nName;Club;Notes\nAnn Lee;York;\"One\nTwo\"\n;Hull", 3, "has no name"),
        ("Name,Email\nBob Ray,\n,ann@example.org", 3, "has no name"),
        ("Name,Email\n,ann@example.org", 1, "which column is the name"),
        ("Name,Club\nAnn Lee,York\nANN  LEE,york", 3, "“ANN LEE”, as row 2 does"),
        ("Ann Lee\nBob Ray\nann lee", 3, "as row 1 does"),
        ("Name,Club\nLee, Ann,York", 2, "more cells than there are headings"),
        ("Name,Club\nLee, Ann,\nBob Ray,York", 2, "more cells than there are headings"),
        ("Name,Club\n\"Ann Lee\nBob Ray\",York", 2, "line breaks"),
        ("Name,Club\n#REF!,York", 2, "“#REF!” where a name should be"),
        ("Ann Lee\nReserves:\nBob Ray", 2, "where a name should be"),
        ("Ann Lee\tYork\nBob Ray\tHull", 1, "which column is the name"),
        ("Ann Lee, York\nBob Ray, Hull", 1, "which column is the name"),
        ("Who is coming:\nAnn Lee", 1, "where a name should be"),
        ("Nom;Club\nAnn Lee;York", 1, "which column is the name"),
        ("Spring Clash\n\nAnn Lee\nBob Ray", 1, "a title or a player"),
        ("Spring Clash 2031\nAnn Lee\nBob Ray", 1, "a title or a player"),
        ("Spring Clash\n1. Ann Lee\n2. Bob Ray", 1, "a title or a player"),
    ] {
        refused(file, Some(row), cause);
    }
    refused(format!("Name,Club\nAnn Lee,{}", "x".repeat(81)), Some(2), "has a club that cannot be used");
    refused(b"\xef\xbb\xbfAnn Lee\nZo\xeb Ray", Some(2), "letters was lost");
}

#[test]
fn doubtful_headings_are_named() {
    for (file, row, cause) in [
        ("Roster\nName,Player\nAnn Lee,Bob Ray", 2, "both “Name” and “Player”"),
        ("Name,Club,Society\nAnn Lee,York,Hull", 1, "both “Club” and “Society”"),
        ("Club\nYork\nHull", 1, "which column is the name"),
        ("Email,Club\nann@example.org,York", 1, "which column is the name"),
        ("Name,Spring Clash\n\nName,Club\nAnn Lee,York", 3, "“Name” where a name should be"),
        ("Who,Attending as\nAda,\nBram,Player\nCleo,Helper", 1, "above the headings in row 3"),
        ("Who,Attending as\n\nBram,Player\nCleo,Helper", 1, "above the headings in row 3"),
        ("Prénom,Surname\nAnn,Lee", 1, "only half of the name"),
        ("Name,Club\nAnn Lee,York\nClub,Name\nHull,Bob Ray", 3, "“Club” where a name should be"),
        ("Ann Lee,York\nName,Club\nZoe Ray,Hull", 1, "above the headings in row 2"),
        ("Ann Lee\nName\nZoe Ray", 1, "above the headings in row 2"),
        ("Ann Lee,\nBob Ray,\nName,Club\nZoe Ray,Hull", 1, "above the headings in row 3"),
        ("Ann Lee\nBob Ray\nName\nZoe Ray", 1, "above the headings in row 3"),
    ] {
        refused(file, Some(row), cause);
    }
}

#[test]
fn a_stray_quote_swallows_nobody() {
    for file in [
        "Name,Club\n\"Ann Lee,York\nBob Ray,Hull",
        "Name;Club\nAnn Lee;\"York\nBob Ray;\"Hull\"",
        "Name,Club,Notes\nAnn Lee,York,\"late\nBob Ray,Hull,needs a 12\"",
        "Bob Ray\n\"Ann Lee\nZoe Ray",
    ] {
        refused(file, Some(2), "quotation mark");
    }
}

#[test]
fn another_kind_of_file_is_told_how_to_become_csv() {
    for file in [
        &b"PK\x03\x04\x14\0"[..],
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\x03",
        b"%PDF-1.7\n",
        b"\n<!DOCTYPE html>",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01",
        b"\xff\xfe\0\0A\0\0\0n\0\0\0",
        b"Ann Lee\nBob Ray\0\nZoe Ray\n",
        b"Ann Lee\nBob Rays\0\nZoe Ray\n",
    ] {
        refused(file, None, "Save As and “CSV UTF-8”");
    }
}

#[test]
fn a_roster_has_from_one_to_a_thousand_players() {
    for file in ["", "\u{feff}", " \n,,\n", "Name", "Players:\n", "Spring Clash\nName,Club\n,\n"] {
        refused(file, None, "no players");
    }
    let list = |count: usize| (1..=count).map(|number| format!("Player {number}\n")).collect::<String>();
    assert_eq!(players(list(MAX_PLAYERS)).len(), 1000);
    refused(list(MAX_PLAYERS + 1), None, "more than 1000 players");
    refused("a\n".repeat(1 << 19), None, "more than 1000 players");
}

#[test]
fn every_fault_is_given_in_order_up_to_twenty() {
    let found = faults(format!("Name,Club\n{}", "Ann Lee,York\n,Hull\n".repeat(15)));
    let pointers = found.into_iter().map(|fault| fault.pointer);
    assert_eq!(Vec::from_iter(pointers), Vec::from_iter((3..23).map(|row| format!("/rows/{row}"))));
}
