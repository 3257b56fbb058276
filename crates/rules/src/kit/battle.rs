//! What changes during a game and is in plain sight. A game keeps any secrets beside it.

use std::ops::{Deref, DerefMut};

use sandtable_api::{Event, PieceId, Word};
use serde::{Deserialize, Serialize};

use super::{Field, Piece, PieceNo, Profile, Wargame};
use crate::engine::{Board, Change, Context, CorrectionError, ensure_room};
use crate::ground::Base;
use crate::prose::counted;

/// It derefs to the game's own `Extra`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Battle<W: Wargame> {
    /// 0 until the first turn begins.
    pub turn: u32,
    /// The next thing to be played.
    pub phase: W::Phase,
    /// By [`PieceNo`].
    pub pieces: Vec<PieceState<W>>,
    #[serde(flatten)]
    extra: W::Extra,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct PieceState<W: Wargame> {
    /// For a piece that is off the table, where it last stood.
    pub base: Base,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<Word>,
    pub figures: u32,
    /// The enemy that it moved into contact with, for as long as it stays in melee.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub charged: Option<PieceNo>,
    /// Absent while it is on the table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fate: Option<W::Fate>,
    #[serde(flatten)]
    pub condition: W::Condition,
}

impl<W: Wargame> Battle<W> {
    /// With every piece on the table, where the scenario puts it.
    pub fn new(board: &Board<W>, phase: W::Phase, extra: W::Extra) -> Self {
        let fresh = |profile: &Profile<W>| PieceState {
            base: profile.start,
            shape: profile.start_shape.map(Word::from),
            figures: profile.unit.figures,
            charged: None,
            fate: None,
            condition: W::Condition::default(),
        };
        Self { turn: 0, phase, pieces: board.setup.forces.profiles.iter().map(fresh).collect(), extra }
    }

    pub fn on<'a>(&'a self, board: &'a Board<W>) -> Field<'a, W> {
        Field { ground: &board.ground, forces: &board.setup.forces, params: &board.setup.params, battle: self }
    }

    pub fn begin_turn(&mut self, last_turn: u32, cx: &mut Context<Event>) {
        self.turn += 1;
        cx.tell(Event { turn: Some(self.turn), ..Event::new("turn", format!("Turn {} of {last_turn}.", self.turn)) });
    }

    /// A figure for each hit, while any is left. Gives how many are.
    pub fn lose_figures(
        &mut self,
        board: &Board<W>,
        no: PieceNo,
        hits: u32,
        rule: &str,
        cx: &mut Context<Event>,
    ) -> u32 {
        let figures = &mut self.pieces[no].figures;
        let lost = hits.min(*figures);
        *figures -= lost;
        let deed = format!("loses {}, and has {figures} left.", counted(lost, "figure"));
        cx.tell(board.setup.forces[no].does("casualties", rule, deed).count(lost));
        *figures
    }

    /// Takes a piece off the table. `deed` follows its name, as "breaks and runs." would.
    pub fn remove(
        &mut self,
        board: &Board<W>,
        no: PieceNo,
        fate: W::Fate,
        rule: &str,
        deed: &str,
        cx: &mut Context<Event>,
    ) {
        self.pieces[no].fate = Some(fate);
        cx.tell(board.setup.forces[no].does("removed", rule, deed).point(self.pieces[no].base.centre));
    }

    /// An umpire's change to a piece. `objection` gives any reason that it cannot stand on a spot that is free, and
    /// `fate` what becomes of it if it is removed.
    pub fn correct(
        &mut self,
        board: &Board<W>,
        id: &PieceId,
        change: Change,
        objection: impl FnOnce(Field<W>, Piece<W>, &Base) -> Option<&'static str>,
        fate: impl FnOnce(Piece<W>) -> W::Fate,
    ) -> Result<(), CorrectionError> {
        let field = self.on(board);
        let Some(piece) = field.find(id.as_str()) else { return Ok(()) };
        let no = piece.no;
        match change {
            Change::Place(base) => {
                let solids = field.pieces().map(|other| (&other.profile.id, other.base));
                ensure_room(field.ground, id, &base, solids)?;
                if let Some(why) = objection(field, piece, &base) {
                    return Err(CorrectionError::Place(why.into()));
                }
                self.pieces[no].base = base;
            }
            Change::Remove => self.pieces[no].fate = Some(fate(piece)),
        }
        Ok(())
    }
}

impl<W: Wargame> Deref for Battle<W> {
    type Target = W::Extra;

    fn deref(&self) -> &W::Extra {
        &self.extra
    }
}

impl<W: Wargame> DerefMut for Battle<W> {
    fn deref_mut(&mut self) -> &mut W::Extra {
        &mut self.extra
    }
}
