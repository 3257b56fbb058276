//! Reads the rows of one sheet of an .xlsx or .ods workbook, in bounded memory.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{Cursor, Read};

use calamine::{Data, DataRef, Ods, Reader, SheetVisible, Sheets, Xlsx};
use quick_xml::events::{BytesStart, Event};
use sandtable_api::{OrderError, RosterLayout};

use super::{MAX_ROWS, Row, SAVE_AS, file_fault, layout};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// The most that a workbook's files may unzip to, and the most text that a sheet may have.
const MAX_BYTES: usize = 16 << 20;
/// The most memory that an .ods file's repeated rows and cells may take, and what one cell takes.
const MAX_ODS_BYTES: f64 = (128 << 20) as f64;
const ODS_CELL_BYTES: f64 = 64.0;
const MAX_SHEETS_SEARCHED: usize = 8;
const TOO_LARGE: &str = "it is too large once unpacked";

/// The names of the sheets, and the rows of the one that is asked for, or else of the first that has headings.
pub(super) fn read(file: &[u8], layout: &mut RosterLayout) -> Result<(Vec<String>, Vec<Row>), OrderError> {
    search(file, layout).map_err(|why| {
        let why: String = why.to_string().chars().take(100).collect();
        file_fault(format!("This file cannot be read as an .xlsx or .ods workbook: {why}. {SAVE_AS}"))
    })
}

fn search(file: &[u8], layout: &mut RosterLayout) -> Fallible<(Vec<String>, Vec<Row>)> {
    let source = Cursor::new(file);
    let mut book = if measure(file)? { Sheets::Ods(Ods::new(source)?) } else { Sheets::Xlsx(Xlsx::new(source)?) };
    let (sheets, chosen) = (book.sheets_metadata().to_vec(), layout.sheet);
    let wanted = (1..)
        .zip(&sheets)
        .filter(|(number, sheet)| chosen.map_or(sheet.visible == SheetVisible::Visible, |chosen| chosen == *number));
    let mut found = None;
    for (number, sheet) in wanted.take(MAX_SHEETS_SEARCHED) {
        let rows = read_sheet(&mut book, &sheet.name);
        let has_headings = rows.as_ref().is_ok_and(|rows| layout::header(rows, None).is_some());
        if has_headings || found.is_none() {
            (layout.sheet, found) = (Some(number), Some(rows));
        }
        if has_headings {
            break;
        }
    }
    Ok((book.sheet_names(), found.ok_or(format!("it has no sheet {}", chosen.unwrap_or(1)))??))
}

fn read_sheet(book: &mut Sheets<Cursor<&[u8]>>, name: &str) -> Fallible<Vec<Row>> {
    let (mut rows, mut bytes) = (BTreeMap::<u32, Row>::new(), 0);
    let mut put = |(row, column): (u32, u32), value: &Data| {
        let (number, text) = (row + 1, value.to_string());
        rows.entry(number).or_insert_with(|| Row { number, ..Row::default() }).put(column + 1, &text);
        // A short cell costs more than its text.
        bytes += text.len().max(16);
        if bytes > MAX_BYTES { Err(TOO_LARGE) } else { Ok(()) }
    };
    if let Sheets::Xlsx(book) = book {
        // Cell by cell, since a range holds every empty cell between its corners.
        let mut cells = book.worksheet_cells_reader(name)?;
        while let Some(cell) = cells.next_cell()? {
            if *cell.get_value() != DataRef::Empty {
                put(cell.get_position(), &cell.get_value().clone().into())?;
            }
        }
    } else {
        let range = book.worksheet_range(name)?;
        let (top, left) = range.start().unwrap_or_default();
        range.used_cells().try_for_each(|(row, column, value)| put((top + row as u32, left + column as u32), value))?;
    }
    let rows: Vec<Row> = rows.into_values().filter(|row| !row.cells.is_empty()).collect();
    if rows.len() > MAX_ROWS { Err(format!("it has over {MAX_ROWS} rows").into()) } else { Ok(rows) }
}

/// Refuses a workbook that would take too much memory, and says whether it is an .ods file. It unzips each file, since
/// the sizes that a zip states may be false.
fn measure(file: &[u8]) -> Fallible<bool> {
    let (mut zip, mut room, mut is_ods) = (zip::ZipArchive::new(Cursor::new(file))?, MAX_BYTES, false);
    for index in 0..zip.len() {
        let (mut entry, mut bytes) = (zip.by_index(index)?, Vec::new());
        entry.by_ref().take(room as u64 + 1).read_to_end(&mut bytes)?;
        room = room.checked_sub(bytes.len()).ok_or(TOO_LARGE)?;
        if entry.name()?.to_lowercase().ends_with("content.xml") {
            is_ods = true;
            measure_ods(str::from_utf8(&bytes)?)?;
        }
    }
    Ok(is_ods)
}

/// In an .ods file one tag may stand for a million rows, and calamine spells out every sheet as it opens the file.
fn measure_ods(xml: &str) -> Fallible<()> {
    let repeats = |tag: &BytesStart, what| -> Fallible<f64> {
        Ok(tag.try_get_attribute(what)?.map_or(Ok(1), |count| count.value.parse::<u32>())?.max(1).into())
    };
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let [mut bytes, mut row, mut column, mut down, mut across, mut height, mut width] = [0.0_f64; 7];
    while bytes + height * width * ODS_CELL_BYTES <= MAX_ODS_BYTES {
        match reader.read_event()? {
            Event::Start(tag) if tag.name().0 == "table:table-row" => {
                down = repeats(&tag, "table:number-rows-repeated")?;
                (row, column, across) = (row + down, 0.0, 0.0);
            }
            Event::Start(tag) if matches!(tag.name().0, "table:table-cell" | "table:covered-table-cell") => {
                // Even empty cells are spelt out, unless they end their row.
                bytes += across * ODS_CELL_BYTES;
                across = repeats(&tag, "table:number-columns-repeated")?;
                column += across;
                let content = reader.read_text(tag.name())?;
                if content.contains("<table:table") || content.contains("<table:covered") {
                    return Err("it has a table inside a cell".into());
                }
                if tag.contains("office:") || tag.contains("table:formula") {
                    // `text:c` stands for up to this many spaces.
                    let spaces = if content.contains("text:c") { 32_767 } else { 0 };
                    bytes += down * across * (tag.len() + content.len() + spaces) as f64;
                    (height, width) = (row, width.max(column));
                }
            }
            Event::End(tag) if tag.name().0 == "table:table" => {
                bytes += height * width * ODS_CELL_BYTES;
                (row, height, width) = (0.0, 0.0, 0.0);
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
    Err(TOO_LARGE.into())
}
