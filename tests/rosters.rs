//! Rosters as spreadsheets save them, and the preview of what one would load.

use crate::harness::*;

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn preview(convention: &Convention, query: &str, file: impl Into<Vec<u8>>) -> Request {
    convention.organise("POST", &format!("/roster/preview?{query}")).body("application/octet-stream", file)
}

fn names(reply: &Value) -> Vec<&str> {
    reply["players"].list().iter().map(|player| player["name"].text()).collect()
}

fn loaded(file: &str) -> Value {
    Convention::of(Server::shared(), 1).roster(sample(file)).ok()
}

#[test]
fn a_players_answers_are_not_taken_for_the_headings() {
    assert_eq!(names(&loaded("sheet-with-blanks.csv")), ["Ada Quill", "Bram Holt", "Cleo Marsh"]);
}

#[test]
fn a_central_european_or_cyrillic_sheet_keeps_its_letters() {
    assert_eq!(names(&loaded("excel-central-europe.csv")), ["Paweł Żuk", "Jiří Kořen"]);
    assert_eq!(names(&loaded("excel-cyrillic.csv")), ["Анна Иванова", "Борис Петров"]);
}

/// LibreOffice saved these. Their sheets are a hidden one, notes, the players under a title, and the reserves.
#[test]
fn a_workbook_loads_from_the_first_sheet_with_headings_or_the_one_chosen() {
    for file in ["entries.xlsx", "entries.ods"] {
        let roster = loaded(file);
        assert_eq!(names(&roster), ["Zoë O’Neill", "Paweł Żuk", "Ann Lee"], "{file}");
        assert_eq!(roster["players"][1]["club"], "Dice & Tape");

        let convention = Convention::of(Server::shared(), 1);
        let reserves = preview(&convention, "sheet=4", sample(file)).ok();
        assert_eq!(reserves["sheets"], json!(["Lists", "Notes", "Entries", "Reserves"]));
        assert_eq!(reserves["players"], json!([{"row": 3, "name": "Bob Ray"}]));
        assert!(preview(&convention, "sheet=5", sample(file)).refused(422)["detail"].text().contains("no sheet 5"));
        let cut_short = convention.roster(&sample(file)[..2000]).refused(422);
        assert!(cut_short["detail"].text().contains("cannot be read as an .xlsx or .ods workbook"));
    }
}

#[test]
fn a_preview_shows_what_the_chosen_columns_would_load_and_changes_nothing() {
    let convention = Convention::of(Server::shared(), 1);
    convention.roster("Bo Fox\nCy Day").ok();
    let (before, file) = (convention.view(), "Nom;Prénom;Ville\nFox;Bo;York\nLee;Ann;\n");
    let unclear = preview(&convention, "", file).ok();
    assert_eq!((unclear["layout"].get("name"), names(&unclear).len()), (None, 0));
    assert_eq!(unclear["columns"][1], json!({"number": 2, "label": "Prénom"}));
    assert_eq!(unclear["errors"], convention.roster(file).refused(422)["errors"]);

    let query = "name=2&last_name=1&club=3&first_row=2";
    let chosen = preview(&convention, query, file).ok();
    assert_eq!(chosen["players"], json!([{"row": 2, "name": "Bo Fox", "club": "York"}, {"row": 3, "name": "Ann Lee"}]));
    assert_eq!((&chosen["dropped"], &chosen["errors"]), (&json!(["Cy Day"]), &json!([])));
    assert_eq!(convention.view(), before);

    let roster = convention.organise("PUT", &format!("/roster?{query}")).body("text/csv", file).ok();
    assert_eq!((names(&roster), roster["players"][0]["id"].text()), (names(&chosen), "p2"));
    preview(&convention, "encoding=runes", file).refused(422);
    assert_eq!(preview(&convention, "column=2", file).refused(422)["code"], "invalid_query");
}
