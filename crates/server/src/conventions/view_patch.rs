//! The merge patch between two views of a convention.
//!
//! A merge patch replaces a list whole, so the long lists are keyed. One result can change nearly everyone's rank and
//! place in the standings, so those are left out: they follow from the points.

use std::collections::{BTreeMap, HashMap};

use sandtable_api::{ConventionView, PlayerId, Standing};
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::patch;

pub(crate) fn view_patch(before: &ConventionView, after: &ConventionView) -> Result<Value> {
    let mut text = String::new();
    patch::write(&keyed(before, after).to_string(), &keyed(after, before).to_string(), &mut text);
    serde_json::from_str(&text).map_err(Error::internal)
}

/// A view with its lists keyed, less the items that are the same in the `other`.
fn keyed(view: &ConventionView, other: &ConventionView) -> Value {
    let ConventionView { id: _, name, players, rounds, standings, log } = view;
    let mut keyed_rounds = BTreeMap::new();
    for (index, round) in differing(rounds, &other.rounds) {
        let other_tables = other.rounds.get(index).map(|other| other.tables.as_slice()).unwrap_or_default();
        let mut round = round.clone();
        let tables = std::mem::take(&mut round.tables);
        let mut round = json!(round);
        round["tables"] = json!(differing(&tables, other_tables));
        keyed_rounds.insert(index, round);
    }
    json!({
        "name": name,
        "players": differing(players, &other.players),
        "rounds": keyed_rounds,
        "standings": differing_standings(standings, &other.standings),
        "log": differing(log, &other.log),
    })
}

fn differing<'a, T: PartialEq>(items: &'a [T], others: &[T]) -> BTreeMap<usize, &'a T> {
    items.iter().enumerate().filter(|(index, item)| others.get(*index) != Some(item)).collect()
}

fn differing_standings<'a>(standings: &'a [Standing], others: &[Standing]) -> BTreeMap<&'a PlayerId, Value> {
    let others: HashMap<&PlayerId, &Standing> = others.iter().map(|other| (&other.player, other)).collect();
    let differs = |own: &&Standing| {
        others.get(&own.player).is_none_or(|other| **other != Standing { rank: other.rank, ..Standing::clone(own) })
    };
    let unranked = |standing: &'a Standing| {
        let mut fields = json!(standing);
        fields.as_object_mut().and_then(|fields| fields.remove("rank"));
        (&standing.player, fields)
    };
    standings.iter().filter(differs).map(unranked).collect()
}
