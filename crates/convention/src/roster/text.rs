//! Reads the rows of a text file: CSV, or a list.

use std::cmp::Reverse;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use sandtable_api::{OrderError, RosterLayout};

use super::{MAX_ROWS, Row, SAVE_AS, file_fault, layout, row_fault, too_many, words};

/// In a tie the last wins, so a list is read as one column and keeps its commas.
const DELIMITERS: [u8; 4] = *b"|,;\t";
/// How documents begin that are text, but not rows.
const MARKUP: [&str; 6] = ["%PDF", "{\\rtf", "<?xml", "<!", "<html", "<table"];

pub(super) fn read(file: &[u8], layout: &mut RosterLayout) -> Result<Vec<Row>, OrderError> {
    // chardetng does not know UTF-16, in which each Latin letter has a zero byte.
    let has_zeros = |at: usize| file.iter().skip(at).step_by(2).take(8).filter(|byte| **byte == 0).count() > 2;
    let encoding = match &layout.encoding {
        Some(label) => Encoding::for_label(label.as_bytes())
            .ok_or_else(|| file_fault("There is no such `encoding`. Give one such as utf-8 or windows-1252."))?,
        None if has_zeros(0) => UTF_16BE,
        None if has_zeros(1) => UTF_16LE,
        None => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(file, true);
            detector.guess(None, Utf8Detection::Allow)
        }
    };
    // A byte-order mark overrules the encoding.
    let (text, encoding, _) = encoding.decode(file);
    layout.encoding = Some(encoding.name().to_lowercase());
    // Some Windows tools end a file with Ctrl-Z.
    let text = text.trim_end_matches(['\0', '\u{1a}']).replace("\r\n", "\n").replace('\r', "\n");
    if text.contains(|letter| letter < '\t') || MARKUP.iter().any(|mark| text.trim_start().starts_with(mark)) {
        return Err(file_fault(format!("This file is not CSV, .xlsx, .ods or a list of names. {SAVE_AS}")));
    }
    // Excel does not count its `sep=;` line as a row.
    let text = text.strip_prefix("sep=").and_then(|rest| rest.split_once('\n')).map_or(&*text, |(_, rest)| rest);
    let readings = DELIMITERS.into_iter().map(|delimiter| split(text, delimiter));
    let (rows, fault) = readings.max_by_key(|(rows, _)| fit(rows)).unwrap_or_default();
    fault.map_or(Ok(rows), Err)
}

/// The right delimiter gives the best row of headings or, with none, splits the most rows.
fn fit(rows: &[Row]) -> impl Ord + use<> {
    let header = layout::header(rows, None);
    let headings = header.filter(|header| header.width > 1 && !words::is_title(header));
    let prose = rows.iter().filter(|row| row.is_prose).count();
    // In a list, a comma and a space is part of a name, unless most rows have one and no heading says that they are names.
    let kept_whole = if header.is_none() && 2 * prose > rows.len() { 0 } else { prose };
    let split = rows.iter().filter(|row| row.width > 1).count() - kept_whole;
    (headings.map(|row| (words::headings(row).count(), Reverse(row.number))), split)
}

/// The rows, as far as any fault. That matters only if the delimiter was the right one.
fn split(text: &str, delimiter: u8) -> (Vec<Row>, Option<OrderError>) {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut record, mut number, mut start) = (Vec::new(), csv::StringRecord::new(), 0, 0);
    while let Ok(true) = reader.read_record(&mut record) {
        let end = reader.position().byte() as usize;
        // The reader skips empty lines, which a spreadsheet counts.
        let source = text[start..end].trim_start_matches('\n');
        number += 1 + (end - start - source.len()) as u32;
        start = end;
        // A stray quote is left open, or is closed by one in a later row, such as that of `12"`.
        let is_row =
            |line: &str| record.len() > 1 && line.replace(", ", "").split(delimiter as char).count() == record.len();
        if record.as_slice().contains('\n') && (source.matches('"').count() % 2 == 1 || source.lines().all(is_row)) {
            let rest =
                "opens a quotation mark (\") that swallows the rows after it. Close it on that row, or remove it.";
            return (rows, Some(row_fault(number, rest)));
        }
        let is_prose = delimiter == b',' && record.iter().skip(1).any(|cell| cell.starts_with(' '));
        let mut row = Row { number, width: record.len(), is_prose, ..Row::default() };
        let typed: Vec<&str> = source.split(delimiter as char).map(str::trim).collect();
        for (column, cell) in record.iter().enumerate() {
            // The reader drops the quotes from `"Mad" Jack`, and keeps those that follow a stray space.
            let nicknamed = typed
                .get(column)
                .filter(|text| typed.len() == record.len() && text.starts_with('"') && !text.ends_with('"'));
            let padded = cell.strip_prefix(" \"").and_then(|text| text.trim_end().strip_suffix('"'));
            row.put(column as u32 + 1, nicknamed.copied().or(padded).unwrap_or(cell).trim_end_matches(','));
        }
        rows.extend((!row.cells.is_empty()).then_some(row));
        if rows.len() > MAX_ROWS {
            return (rows, Some(too_many()));
        }
    }
    (rows, None)
}
