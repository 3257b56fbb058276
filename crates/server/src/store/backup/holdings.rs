//! What a database holds, in its owner's words.

use std::collections::BTreeMap;
use std::fmt;

/// A server writes to these by merely running.
const UPTIME_TABLES: [&str; 2] = ["pulse", "outages"];

/// It is shown as "3 games, 2 uploads, 1 convention and 0 API keys".
#[derive(Debug, Default)]
pub struct Holdings {
    rows: BTreeMap<String, u64>,
}

impl Holdings {
    pub(super) fn count(&mut self, table: &str, rows: u64) {
        self.rows.insert(table.into(), rows);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.iter().all(|(table, rows)| *rows == 0 || UPTIME_TABLES.contains(&table.as_str()))
    }
}

impl fmt::Display for Holdings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |table: &str, noun: &str| {
            let rows = self.rows.get(table).copied().unwrap_or_default();
            format!("{rows} {noun}{}", if rows == 1 { "" } else { "s" })
        };
        let (games, uploads) = (counted("games", "game"), counted("uploads", "upload"));
        let (conventions, keys) = (counted("conventions", "convention"), counted("api_keys", "API key"));
        write!(f, "{games}, {uploads}, {conventions} and {keys}")
    }
}
