//! Making one plan of the plans of a decision's seats.

use std::collections::{BTreeMap, BTreeSet};

/// No two seats command one piece, so merging their plans is only a matter of keeping both.
pub trait Merge: Default {
    fn merge(&mut self, later: Self);
}

impl<T> Merge for Vec<T> {
    fn merge(&mut self, later: Self) {
        self.extend(later);
    }
}

impl<T: Ord> Merge for BTreeSet<T> {
    fn merge(&mut self, later: Self) {
        self.extend(later);
    }
}

impl<K: Ord, V> Merge for BTreeMap<K, V> {
    fn merge(&mut self, later: Self) {
        self.extend(later);
    }
}

/// The earlier seat's choice stands.
impl<T> Merge for Option<T> {
    fn merge(&mut self, later: Self) {
        *self = self.take().or(later);
    }
}

/// Implements [`Merge`] for a struct, field by field. It does not compile if a field is left out.
#[macro_export]
macro_rules! merge_fields {
    ($plan:ident { $($field:ident),* }) => {
        impl $crate::engine::Merge for $plan {
            fn merge(&mut self, Self { $($field),* }: Self) {
                $($crate::engine::Merge::merge(&mut self.$field, $field);)*
            }
        }
    };
}
