//! Workbooks that are small as files, and large once unpacked.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{faults, players};

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(2))).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn xlsx(shared: &str, rows: &str) -> Vec<u8> {
    let relation = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="r1" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    zipped(&[
        ("_rels/.rels", &relation("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", &relation("worksheet", "worksheets/sheet1.xml")),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="One" sheetId="1" r:id="r1"/></sheets></workbook>"#),
        ("xl/sharedStrings.xml", &format!("<sst><si><t>{shared}</t></si></sst>")),
        ("xl/worksheets/sheet1.xml", &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ])
}

fn ods(rows: &str) -> Vec<u8> {
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &format!(r#"<table:table table:name="One">{rows}</table:table>"#)),
    ])
}

fn row(repeats: u32, cells: &str) -> String {
    format!(r#"<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>"#)
}

fn cell(repeats: u32, text: &str) -> String {
    let kind = if text.is_empty() { "" } else { r#"office:value-type="string""# };
    format!(
        r#"<table:table-cell table:number-columns-repeated="{repeats}" {kind}><text:p>{text}</text:p></table:table-cell>"#
    )
}

#[test]
fn empty_cells_that_reach_a_sheets_far_corner_are_no_burden() {
    let padded = |name| row(1, &(cell(1, name) + &cell(16_383, "")));
    assert_eq!(
        players(ods(&[padded("Ann"), padded("Bea"), row(1_048_574, &cell(16_384, ""))].concat())),
        ["Ann", "Bea"]
    );
    let corners = r#"<row><c r="A1" t="s"><v>0</v></c></row><row><c r="XFD1048576"><v>7</v></c></row>"#;
    assert_eq!(players(xlsx("Ann", corners)), ["Ann"]);
}

#[test]
fn a_small_workbook_cannot_unpack_without_limit() {
    let long = "x".repeat(100_000);
    for (what, file) in [
        ("a large file", xlsx(&"x".repeat(17 << 20), "")),
        ("a shared string", xlsx(&long, &r#"<row><c t="s"><v>0</v></c></row>"#.repeat(1000))),
        ("repeated cells", ods(&row(6000, &cell(16_000, "Ann")))),
        ("repeated text", ods(&row(4000, &cell(1, &long)))),
        ("repeated spaces", ods(&row(4000, &cell(10, r#"<text:s text:c="30000"/>"#)))),
        (
            "far corners",
            ods(&[row(1, &cell(1, "A")), row(6000, ""), row(1, &(cell(16_000, "") + &cell(1, "B")))].concat()),
        ),
        ("empty cells before others", ods(&row(1, &(cell(16_000, "") + &cell(1, ""))).repeat(500))),
    ] {
        assert!(file.len() < 1 << 20, "{what}");
        assert!(faults(file)[0].detail.contains("too large once unpacked"), "{what}");
    }
    let nested = ods(&row(1, &cell(1, &format!("{}{}", cell(1, "A"), row(6000, &cell(16_000, "B"))))));
    assert!(faults(nested)[0].detail.contains("a table inside a cell"));
}
