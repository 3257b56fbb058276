//! Reads a roster from a spreadsheet or a pasted list. What is unclear is a fault, until the organiser chooses.

mod entry;
mod layout;
#[cfg(test)]
mod tests;
mod text;
mod words;
mod workbook;

use std::collections::{BTreeMap, HashMap};

pub(crate) use entry::{Entry, checked_club, checked_name, match_key};
use sandtable_api::{OrderError, RosterColumn, RosterLayout, RosterPreview, RosterRow};

pub(crate) const MAX_PLAYERS: usize = 1000;
/// Leaves room for titles, repeated headings and numbered rows that nobody has filled in.
const MAX_ROWS: usize = 5 * MAX_PLAYERS;
const MAX_FAULTS: usize = 20;
const MAX_COLUMNS_LISTED: usize = 256;
const MAX_LABEL_LENGTH: usize = 40;
const SAVE_AS: &str = "In your spreadsheet choose File, Save As and “CSV UTF-8”, or paste the names.";

/// A row that has something in it. Rows and columns are numbered as in a spreadsheet, from 1.
#[derive(Default)]
struct Row {
    number: u32,
    /// Only those that have something in them.
    cells: BTreeMap<u32, String>,
    /// In a text file, the number of cells, counting empty ones.
    width: usize,
    /// It was split at a comma and a space, as in a sentence or in "Lee, Ann".
    is_prose: bool,
}

impl Row {
    fn cell(&self, column: impl Into<Option<u32>>) -> &str {
        column.into().and_then(|column| self.cells.get(&column)).map_or("", String::as_str)
    }

    fn put(&mut self, column: u32, text: &str) {
        let text = entry::clean(text);
        // A ruled line is as good as empty, and so is the fence that a chat app puts round pasted text.
        if !text.chars().all(|letter| "-=_–— ".contains(letter)) && !text.starts_with("```") {
            self.cells.insert(column, text);
        }
    }
}

/// `rest` carries on from "Row 7".
fn row_fault(row: u32, rest: impl AsRef<str>) -> OrderError {
    OrderError::new(format!("/rows/{row}"), format!("Row {row} {}", rest.as_ref()))
}

pub(crate) fn file_fault(detail: impl Into<String>) -> OrderError {
    OrderError::new("", detail)
}

fn too_many() -> OrderError {
    file_fault(format!("The roster has more than {MAX_PLAYERS} players. Split it between conventions."))
}

/// What a file would load, and its faults. A file that is no spreadsheet at all is an error.
pub fn read_roster(file: &[u8], mut layout: RosterLayout) -> Result<RosterPreview, OrderError> {
    let (sheets, rows) = match file.starts_with(b"PK\x03\x04") {
        true => workbook::read(file, &mut layout)?,
        false => (Vec::new(), text::read(file, &mut layout)?),
    };
    let header = layout::header(&rows, layout.first_row);
    let first_row = layout.first_row.unwrap_or(header.map_or(1, |header| header.number + 1));
    let (above, body) = rows.split_at(rows.partition_point(|row| row.number < first_row));
    let mut errors = Vec::new();
    if layout.name.is_none() && !body.is_empty() {
        errors.extend(layout::find_columns(header, body, &mut layout).err());
    }
    if layout.first_row.is_none() {
        let doubt = layout::doubt_first_row(above, body, &layout);
        layout.first_row = doubt.is_none().then_some(first_row);
        errors.extend(doubt);
    }
    let bullets = body.iter().filter(|row| words::after_bullet(row.cell(layout.name)).is_some()).count();
    // Or else a mark is part of a name, as in "50 Cent".
    let is_bulleted = bullets > 1 && 2 * bullets > body.len();
    let (mut players, mut first_listed) = (Vec::new(), HashMap::new());
    for row in body.iter().filter(|_| layout.name.is_some()) {
        match read_player(row, header, &layout, is_bulleted) {
            Ok(None) => {}
            Err(rest) => errors.push(row_fault(row.number, rest)),
            Ok(Some(Entry { name, club })) => {
                match *first_listed.entry((match_key(&name), club.as_deref().map(match_key))).or_insert(row.number) {
                    first if first == row.number => players.push(RosterRow { row: first, name, club }),
                    first => {
                        let remedy = "Delete one or, if they are two people, give them different names or clubs.";
                        errors.push(row_fault(row.number, format!("lists “{name}”, as row {first} does. {remedy}")));
                    }
                }
            }
        }
    }
    if players.len() > MAX_PLAYERS {
        errors.insert(0, too_many());
    } else if players.is_empty() && errors.is_empty() {
        errors.push(file_fault("The roster has no players. List their names, one to a row."));
    }
    errors.truncate(MAX_FAULTS);
    // A later cell overwrites an earlier one, so the heading comes last.
    let labels: BTreeMap<_, _> = body.iter().rev().chain(header).flat_map(|row| &row.cells).collect();
    let columns = labels.into_iter().take(MAX_COLUMNS_LISTED);
    let columns =
        columns.map(|(&number, top)| RosterColumn { number, label: top.chars().take(MAX_LABEL_LENGTH).collect() });
    Ok(RosterPreview { layout, sheets, columns: columns.collect(), players, dropped: Vec::new(), errors })
}

/// `None` for a row that is plainly not a player. An error carries on from "Row 7".
fn read_player(
    row: &Row,
    header: Option<&Row>,
    layout: &RosterLayout,
    is_bulleted: bool,
) -> Result<Option<Entry>, String> {
    let name = row.cell(layout.name);
    let name =
        words::full_name(words::after_bullet(name).filter(|_| is_bulleted).unwrap_or(name), row.cell(layout.last_name));
    let is_total =
        row.cells.values().any(|cell| words::is_total(cell)) && (words::is_figure(&name) || words::is_total(&name));
    let is_unfilled = name.is_empty() && row.cells.values().all(|cell| words::is_figure(cell));
    if is_total || is_unfilled || header.is_some_and(|header| header.cells == row.cells) {
        return Ok(None);
    }
    // A comma that was not quoted pushes the later cells along.
    let last_filled = row.cells.keys().next_back().map_or(0, |&column| column as usize);
    if header
        .is_some_and(|header| header.width > 1 && header.width < if row.is_prose { row.width } else { last_filled })
    {
        return Err(
            "has more cells than there are headings. If a name or club has a comma, put it in quotation marks. \
            If not, give every column a heading."
                .into(),
        );
    }
    if name.is_empty() {
        return Err("has no name. Add the player's name, or delete the row.".into());
    }
    let entry = Entry::new(&name, Some(row.cell(layout.club)))
        .map_err(|(field, why)| format!("has a {field} that cannot be used. {why}"))?;
    if words::is_no_name(&entry.name) {
        return Err(format!("has “{name}” where a name should be. Put the player's name, or delete the row."));
    }
    Ok(Some(entry))
}
