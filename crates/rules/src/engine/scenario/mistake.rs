//! What is wrong with a scenario file, and where.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use crate::prose::quoted;

/// No more are listed, so no more need to be worked out with care.
pub(super) const MOST_LISTED: usize = 100;
pub(super) const USE_A_POINT: &str = "write a decimal with a point, such as 2.5";
const LONGEST_ID: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Counting from 1.
    pub line: usize,
    /// What is wrong, and what would work.
    pub detail: String,
}

impl Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.detail)
    }
}

/// A mistake at some byte of the file.
pub(super) struct Remark {
    pub(super) offset: usize,
    pub(super) detail: String,
}

/// Where a value was written, and each value inside it.
#[derive(Default)]
pub(super) struct Origin {
    pub(super) offset: usize,
    pub(super) parts: BTreeMap<String, Origin>,
    /// Something in it was past mending, and has been left out.
    pub(super) has_gap: bool,
}

/// The mistakes in a map and its forces, each with the path of the value at fault, such as `/setup/ships/2/at`.
#[derive(Default)]
pub struct Flaws(Vec<(String, String)>);

impl Flaws {
    /// A path to a key that is not there stands for the table that lacks it.
    pub(crate) fn add(&mut self, path: impl Into<String>, detail: impl Into<String>) {
        self.0.push((path.into(), detail.into()));
    }

    /// Whether `value` is in range. If it is not, that is a flaw.
    pub(crate) fn within<T: PartialOrd + Display>(
        &mut self,
        path: impl Into<String>,
        what: impl Display,
        value: T,
        range: RangeInclusive<T>,
    ) -> bool {
        let is_within = range.contains(&value);
        if !is_within {
            self.add(path, format!("{what} is {value}; it must be from {} to {}", range.start(), range.end()));
        }
        is_within
    }

    /// An id must be easy to type in an order.
    pub(crate) fn plain_id(&mut self, path: impl Into<String>, id: &str) {
        let is_plain = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '-');
        if !(1..=LONGEST_ID).contains(&id.len()) || !id.chars().all(is_plain) {
            self.add(
                path,
                format!("the id {} must be 1 to {LONGEST_ID} small letters, digits and hyphens", quoted(id)),
            );
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.0.len() >= MOST_LISTED
    }

    /// It passes over a flaw in a list as a whole if part of the list was left out, since that may be its cause.
    pub(super) fn located(self, file: &Origin) -> impl Iterator<Item = Remark> {
        self.0.into_iter().filter_map(move |(path, detail)| {
            let mut keys = path.split('/').skip(1);
            match keys.try_fold(file, |origin, key| origin.parts.get(key).ok_or(origin)) {
                Ok(found) if found.has_gap => None,
                Ok(origin) | Err(origin) => Some(Remark { offset: origin.offset, detail }),
            }
        })
    }

    #[cfg(test)]
    pub(crate) fn listed(&self) -> Vec<String> {
        self.0.iter().map(|(path, detail)| format!("{path}: {detail}")).collect()
    }
}
