//! Every unit of a game, in the order of their ids.

use std::borrow::Borrow;
use std::ops::Index;

use serde::de::Error;
use serde::de::value::MapDeserializer;
use serde::ser::SerializeStruct;
use serde::{Deserializer, Serializer};
use serde_json::Value;

use crate::*;

/// A sorted list, since the rules go through it far more often than they look anything up.
#[derive(Clone)]
pub(crate) struct Units(Vec<Unit>);

impl Units {
    pub(crate) fn values(&self) -> std::slice::Iter<'_, Unit> {
        self.0.iter()
    }

    pub(crate) fn get(&self, id: &(impl Borrow<str> + ?Sized)) -> Option<&Unit> {
        Some(&self.0[self.position(id.borrow())?])
    }

    pub(crate) fn get_mut(&mut self, id: &(impl Borrow<str> + ?Sized)) -> Option<&mut Unit> {
        self.position(id.borrow()).map(|index| &mut self.0[index])
    }

    pub(crate) fn listed(&self) -> &[Unit] {
        &self.0
    }

    /// No id may be changed.
    pub(crate) fn listed_mut(&mut self) -> &mut [Unit] {
        &mut self.0
    }

    fn position(&self, id: &str) -> Option<usize> {
        // Ids mostly differ in their first byte or two, so this is quicker than comparing them whole.
        self.0.binary_search_by(|unit| unit.id.as_str().bytes().cmp(id.bytes())).ok()
    }
}

impl<Id: Borrow<str> + ?Sized> Index<&Id> for Units {
    type Output = Unit;

    fn index(&self, id: &Id) -> &Unit {
        self.get(id).expect("units are never taken out of the list")
    }
}

impl FromIterator<Unit> for Units {
    fn from_iter<I: IntoIterator<Item = Unit>>(units: I) -> Self {
        let mut units: Vec<Unit> = units.into_iter().collect();
        units.sort_by(|one, other| one.id.cmp(&other.id));
        Self(units)
    }
}

/// Units are most of a saved game, so they are saved as a table, which names each field only once.
macro_rules! saved_as_a_table {
    ($($column:ident),*) => {
        impl Serialize for Units {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let rows: Vec<_> = self.values().map(|Unit { $($column),* }| ($($column),*)).collect();
                let mut table = serializer.serialize_struct("Units", 2)?;
                table.serialize_field("columns", &[$(stringify!($column)),*])?;
                table.serialize_field("rows", &rows)?;
                table.end()
            }
        }
    };
}

#[rustfmt::skip]
saved_as_a_table!(
    id, side, brigade, kind, weapon, bmp, stand_size, figures, animals, shape, centre, facing, presence, morale, work,
    repair_turns
);

/// Goes by the saved names, so a later release may add, drop or reorder columns.
impl<'de> Deserialize<'de> for Units {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Saved {
            columns: Vec<String>,
            rows: Vec<Vec<Value>>,
        }
        let Saved { columns, rows } = Saved::deserialize(deserializer)?;
        let unit =
            |row: Vec<Value>| Unit::deserialize(MapDeserializer::new(columns.iter().map(String::as_str).zip(row)));
        rows.into_iter().map(unit).collect::<Result<_, _>>().map_err(D::Error::custom)
    }
}
