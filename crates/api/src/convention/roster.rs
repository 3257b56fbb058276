//! How a roster's file is read, and what it would load.

use sandtable_api_macros::{open, two_way};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::{IntoParams, ToSchema};

use crate::OrderError;

/// Where the players are in a file. Sheets, rows and columns count from 1. What is left out is found from the file.
#[open]
#[two_way]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct RosterLayout {
    /// A workbook's sheet. The default is the first visible one that has headings.
    pub sheet: Option<u32>,
    /// A text file's encoding, such as `windows-1250`.
    pub encoding: Option<String>,
    /// The row of the first player.
    pub first_row: Option<u32>,
    /// The column of the whole name, or of the first name. With it, only the columns that are given are read.
    pub name: Option<u32>,
    /// The column of the last name, if it has its own.
    pub last_name: Option<u32>,
    /// The column of the club.
    pub club: Option<u32>,
}

#[open]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RosterPreview {
    /// How the file was read. It has no `name` or no `first_row` if the file leaves that unclear.
    pub layout: RosterLayout,
    /// The names of a workbook's sheets.
    pub sheets: Vec<String>,
    /// The columns that have anything in them.
    pub columns: Vec<RosterColumn>,
    pub players: Vec<RosterRow>,
    /// The names of the convention's players whom this roster would drop.
    pub dropped: Vec<String>,
    /// Why it would be refused: the first 20 faults, each with a pointer such as `/rows/7`.
    pub errors: Vec<OrderError>,
}

#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RosterColumn {
    pub number: u32,
    /// The start of its heading, or of its first cell.
    pub label: String,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RosterRow {
    pub row: u32,
    pub name: String,
    pub club: Option<String>,
}
