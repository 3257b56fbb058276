//! What is wrong with a scenario file, and where.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use crate::prose::quoted;

/// No more are listed, so no more need to be worked out with care.
pub(super) const MAX_LISTED: usize = 100;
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
pub(super) struct MistakeAt {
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
pub struct Mistakes {
    errors: Vec<(String, String)>,
    warnings: Vec<(String, String)>,
}

impl Mistakes {
    /// A path to a key that is not there stands for the table that lacks it.
    pub fn add(&mut self, path: impl Into<String>, detail: impl Into<String>) {
        self.errors.push((path.into(), detail.into()));
    }

    /// A fault that does not stop play. Any new check on a key that a release has accepted must be one of these.
    pub fn warn(&mut self, path: impl Into<String>, detail: impl Into<String>) {
        self.warnings.push((path.into(), detail.into()));
    }

    /// Whether `value` is in range. If it is not, that is a mistake.
    pub fn within<T: PartialOrd + Display>(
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
    pub fn plain_id(&mut self, path: impl Into<String>, id: &str) {
        let is_plain = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '-');
        if !(1..=LONGEST_ID).contains(&id.len()) || !id.chars().all(is_plain) {
            self.add(
                path,
                format!("the id {} must be 1 to {LONGEST_ID} small letters, digits and hyphens", quoted(id)),
            );
        }
    }

    pub fn count(&self) -> usize {
        self.errors.len()
    }

    pub fn is_empty(&self) -> bool {
        self.errors.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.errors.len() >= MAX_LISTED
    }

    /// It passes over a mistake in a list as a whole if part of the list was left out, since that may be its cause.
    /// Gives the errors and the warnings.
    pub(super) fn located(self, file: &Origin) -> [Vec<MistakeAt>; 2] {
        let locate = |(path, detail): (String, String)| {
            let mut keys = path.split('/').skip(1);
            match keys.try_fold(file, |origin, key| origin.parts.get(key).ok_or(origin)) {
                Ok(found) if found.has_gap => None,
                Ok(origin) | Err(origin) => Some(MistakeAt { offset: origin.offset, detail }),
            }
        };
        [self.errors, self.warnings].map(|faults| faults.into_iter().filter_map(locate).collect())
    }

    pub fn listed(&self) -> Vec<String> {
        self.errors.iter().map(|(path, detail)| format!("{path}: {detail}")).collect()
    }
}
