//! Which figures of a unit a volley kills and pins (`sanjuan.casualties`).

use crate::field::distance_to_nearest;
use crate::fire::Volley;
use crate::sight::LinesOfFire;
use crate::*;

pub(crate) struct Hits {
    pub(crate) kills: usize,
    pub(crate) pins: usize,
}

#[derive(Default)]
pub(crate) struct Losses {
    pub(crate) killed: Vec<PieceNo>,
    pub(crate) pinned: Vec<PieceNo>,
}

/// Where a figure fell is forgotten, so that a game is saved alike whether or not it began in an older format.
pub(crate) fn kill(board: &Board, battle: &mut Battle, no: PieceNo) {
    let figure = &mut battle.pieces[no];
    (figure.fate, figure.base, figure.condition) =
        (Some(Fate::Killed), board.setup.forces[no].start, Default::default());
}

pub(crate) fn inflict(board: &Board, battle: &mut Battle, volley: &Volley, hits: Hits, cx: &mut Context) {
    let field = battle.on(board);
    let at = mean(field.members(volley.target).map(|figure| figure.base.centre));
    let losses = if hits.kills + hits.pins == 0 { Losses::default() } else { share_out(field, volley, hits) };
    losses.apply(board, battle);

    let (field, first) = (battle.on(board), volley.firers[0]);
    let is_wiped_out = field.members(volley.target).next().is_none();
    let end = if is_wiped_out { " None of them is left." } else { "" };
    let effect = format!("at the {}: {}.{end}", field.unit(volley.target).name, losses.toll(field));
    let event = if first.is_gun() {
        first.does("fire", rule::CASUALTIES, format!("fires {effect}"))
    } else {
        let deed = format!("fire {} {effect}", counted(volley.firers.len() as u32, "rifle"));
        field.unit_does(first.traits.unit, "fire", rule::CASUALTIES, deed)
    };
    let is_notable = losses.killed.iter().any(|&figure| !field.forces[figure].is_private());
    let outcome = is_wiped_out.then_some("wiped_out").or(is_notable.then_some("notable_loss")).map(Into::into);
    cx.tell(Event { outcome, ..event.point(at).count(losses.killed.len() as u32) });
}

/// Kills fall first, then pins, one result a figure, on the nearest that any firer can see. The rest are lost.
fn share_out(field: Field, volley: &Volley, hits: Hits) -> Losses {
    let lines = LinesOfFire::new(field);
    let is_seen = |target: &Piece| volley.firers.iter().any(|&firer| lines.has_line(firer, *target));
    let mut exposed: Vec<Piece> = field.members(volley.target).filter(is_seen).collect();
    exposed.sort_by_cached_key(|&figure| (field.is_indoors(figure), distance_to_nearest(figure, &volley.firers)));

    let in_the_open = exposed.iter().filter(|&&figure| !field.is_indoors(figure)).count();
    let killed: Vec<_> = exposed.drain(..hits.kills.min(in_the_open)).map(|figure| figure.no).collect();
    // A kill that is left for the blockhouse only pins.
    let pins = hits.pins + hits.kills - killed.len();
    exposed.sort_by_key(|&figure| (field.is_indoors(figure), figure.condition.pinned));
    Losses { killed, pinned: exposed.iter().take(pins).map(|figure| figure.no).collect() }
}

impl Losses {
    pub(crate) fn apply(&self, board: &Board, battle: &mut Battle) {
        self.killed.iter().for_each(|&figure| kill(board, battle, figure));
        self.pinned.iter().for_each(|&figure| battle.pieces[figure].condition.pinned = true);
    }

    /// "2 killed and 1 pinned", with the name of any officer, flag bearer or gun among the dead.
    pub(crate) fn toll(&self, field: Field) -> String {
        let dead = self.killed.iter().map(|&figure| &field.forces[figure]);
        let notable = all_of(dead.filter(|figure| !figure.is_private()).map(|figure| &figure.name));
        let named = if notable.is_empty() { notable } else { format!(" ({notable})") };
        match (self.killed.len(), self.pinned.len()) {
            (0, 0) => "no effect".into(),
            (0, pinned) => format!("{pinned} pinned"),
            (killed, 0) => format!("{killed} killed{named}"),
            (killed, pinned) => format!("{killed} killed{named} and {pinned} pinned"),
        }
    }
}
