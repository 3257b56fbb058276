//! The enemy units that a figure has a line to, for a player to look at. Range is unlimited, so there are no bands.

use sandtable_api::{self as api, PieceId, Standpoint};

use super::field::Figure;
use super::sight::Sight;
use super::state::Post;
use super::{Table, fire};
use sandtable_rules::ground::outline::sight_line;

pub(super) fn survey(table: &Table, id: &PieceId, standpoint: &Standpoint) -> Option<api::Sight> {
    let (no, _) = table.board.setup.forces.numbered().find(|(_, profile)| profile.id == *id)?;
    let mut supposed = table.seen.clone();
    supposed[no].post = Post::At(table.seen.on(&table.board).figure(no)?.base.supposed(standpoint).centre);
    let field = supposed.on(&table.board);
    let (firer, sight) = (field.figure(no)?, Sight::new(field));
    let line = |unit| {
        let range = |enemy: &Figure| firer.base.distance_to(&enemy.base);
        let (target, verdict) = match sight.seen_by(firer, unit).min_by_key(range) {
            Some(seen) => (seen, Ok("In sight".into())),
            None => (field.unit(unit).min_by_key(range)?, Err("Masked".into())),
        };
        Some(sight_line(&firer.base, &field.forces()[target.no].id, &target.base, verdict))
    };
    let lines = field.enemies_by_distance(&[firer]).into_iter().filter_map(line).collect();
    Some(api::Sight { zones: Vec::new(), lines, rule: Some(fire::rule_for(&firer).into()) })
}
