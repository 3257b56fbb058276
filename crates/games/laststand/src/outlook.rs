//! The warrior that a cavalryman would fire at, for a player to look at. There are no arcs or ranges.

use sandtable_api::{PieceId, Sight, Standpoint};

use super::LastStand;
use super::field::nearest;
use sandtable_rules::engine::Table;
use sandtable_rules::ground::outline::sight_line;

pub(super) fn survey(table: &Table<LastStand>, id: &PieceId, standpoint: &Standpoint) -> Option<Sight> {
    let soldier = table.seen.soldiers.get(id)?;
    let (gun, base) = (soldier.gun?, soldier.spot.base().supposed(standpoint));
    let target = nearest(base, table.seen.warrior_bases())?;
    let warrior = &table.seen.warriors[&target];
    let verdict = Ok(format!("{}D6, needing {}", gun.dice(), gun.needs(warrior.kind) - gun.modifier(soldier).value));
    let lines = vec![sight_line(&base, &target, &warrior.spot.base(), verdict)];
    Some(Sight { zones: Vec::new(), lines, rule: Some(gun.rule().into()) })
}
