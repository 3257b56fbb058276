//! Who can shoot at whom (`sanjuan.sight`). Range is unlimited, and the slope lets everyone fire over other heads
//! until the Americans reach a hill's trenches.

use sandtable_rules::ground::outline::sight_line;

use crate::*;

/// Whether a figure stands on a hill's summit or touches one of its trenches.
fn has_reached(field: Field, hill: &Hill, figure: Piece) -> bool {
    field.stands_on(hill, figure)
        || hill.trenches.iter().any(|&trench| wire::touches(field.ground, trench, &figure.base))
}

/// Notes each hill that an American has now reached. It stays noted.
pub(crate) fn note_trenches_reached(board: &Board, battle: &mut Battle, cx: &mut Context) {
    for (index, hill) in board.setup.params.hills.iter().enumerate() {
        let field = battle.on(board);
        if !battle.reached.contains(&index)
            && let Some(first) = { field.army(Army::American).find(|&figure| has_reached(field, hill, figure)) }
        {
            let deed = format!("reach the trenches on {}.", hill.name);
            let event = field.unit_does(first.traits.unit, "trenches", rule::SIGHT, deed);
            let text = format!("{} Shots at or from it now need a clear line.", event.text);
            cx.tell(Event { brief: Some(event.text), text, ..event });
            battle.reached.insert(index);
        }
    }
}

pub(crate) struct LinesOfFire<'a> {
    field: Field<'a>,
    /// By [`PieceNo`]: whether it is on a hill, or at its trenches, once these have been reached.
    needs_clear_line: Vec<bool>,
    /// The base of each figure on the table, with its unit.
    screens: Vec<(UnitNo, Base)>,
}

impl<'a> LinesOfFire<'a> {
    pub(crate) fn new(field: Field<'a>) -> Self {
        let reached = || field.battle.reached.iter().filter_map(|index| field.params.hills.get(*index));
        let needs_line = |figure: Piece| figure.is_on_table() && reached().any(|hill| has_reached(field, hill, figure));
        let screens = field.pieces().map(|figure| (figure.traits.unit, figure.base)).collect();
        Self { field, needs_clear_line: field.roll_call().map(needs_line).collect(), screens }
    }

    /// The figures of a unit to which a firer has a line.
    fn seen_by(&self, firer: Piece, unit: UnitNo) -> impl Iterator<Item = Piece<'a>> {
        self.field.members(unit).filter(move |&target| self.has_line(firer, target))
    }

    pub(crate) fn sees(&self, firer: Piece, unit: UnitNo) -> bool {
        self.seen_by(firer, unit).next().is_some()
    }

    pub(crate) fn has_line(&self, firer: Piece, target: Piece) -> bool {
        let (own, theirs, from, to) = (firer.traits.unit, target.traits.unit, firer.base.centre, target.base.centre);
        let is_in_the_way = |&(unit, base): &(UnitNo, Base)| unit != own && unit != theirs && base.blocks(from, to);
        let needs_clear_line = self.needs_clear_line[firer.no] || self.needs_clear_line[target.no];
        !needs_clear_line || !self.screens.iter().any(is_in_the_way)
    }
}

/// A line to each enemy unit, for a player to look at. Range is unlimited, so there are no bands.
pub(crate) fn survey(table: &Table, id: &PieceId, standpoint: &Standpoint) -> Option<Sight> {
    let Piece { no, base, .. } = Field::of(table).find_figure(id.as_str())?;
    let mut supposed = table.seen.clone();
    supposed.pieces[no].base.centre = base.supposed(standpoint).centre;
    let field = supposed.on(&table.board);
    let (firer, lines) = (field.piece(no), LinesOfFire::new(field));
    let line = |unit| {
        let range = |enemy: &Piece| firer.base.distance_to(&enemy.base);
        let (target, verdict) = match lines.seen_by(firer, unit).min_by_key(range) {
            Some(seen) => (seen, Ok("In sight".into())),
            None => (field.members(unit).min_by_key(range)?, Err("Masked".into())),
        };
        Some(sight_line(&firer.base, &target.id, &target.base, verdict))
    };
    let lines = field.enemies_by_distance(&[firer]).into_iter().filter_map(line).collect();
    Some(Sight { zones: Vec::new(), lines, rule: Some(firer.weapon().rule.into()) })
}
