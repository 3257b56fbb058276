//! What a report says, in no particular markup. Every string is plain text, and may be hostile.

use sandtable_api::{Event, SideId, View};

pub enum Block<'a> {
    Heading(String),
    Subheading(String),
    Result(String),
    Paragraph(String),
    /// A paragraph that opens with a few words in bold.
    Headed(String, String),
    /// Small print.
    Note(String),
    Table(DataTable),
    Map(MapFigure<'a>),
    /// A label, and a value to be copied exactly.
    Code(&'static str, String),
    Link {
        text: &'static str,
        url: String,
    },
}

pub struct DataTable {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

pub struct Column {
    pub title: String,
    pub is_numeric: bool,
}

impl Column {
    pub fn words(title: impl ToString) -> Self {
        Self { title: title.to_string(), is_numeric: false }
    }

    pub fn numbers(title: impl ToString) -> Self {
        Self { title: title.to_string(), is_numeric: true }
    }
}

pub struct Row {
    pub cells: Vec<String>,
    /// Whose colour it bears.
    pub side: Option<SideId>,
    pub is_total: bool,
}

impl Row {
    pub fn new(side: Option<&SideId>, cells: impl IntoIterator<Item = String>) -> Self {
        Self { cells: cells.into_iter().collect(), side: side.cloned(), is_total: false }
    }

    pub fn total(self) -> Self {
        Self { is_total: true, ..self }
    }
}

pub struct MapFigure<'a> {
    pub view: &'a View,
    /// What has happened since the last map.
    pub events: Vec<&'a Event>,
    pub caption: String,
}
