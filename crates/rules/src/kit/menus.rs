//! The menus of orders for the pieces and formations that a seat commands.

use sandtable_api::{Choice, Choices, Order, Pick, Subject};

use super::{Field, Piece, Wargame};
use crate::engine::Table;

impl<W: Wargame> Table<W> {
    /// Only pieces on the table are offered anything, and an empty menu is left out. A formation's menu is made from
    /// those of its pieces that the seat commands.
    pub fn menus<'a>(
        &'a self,
        for_piece: impl Fn(Piece<'a, W>) -> Vec<Choice>,
        for_formation: impl Fn(&Subject, &[Piece<'a, W>]) -> Vec<Choice>,
    ) -> Choices {
        let field = Field::of(self);
        let own: Vec<Piece<W>> = field.pieces().filter(|piece| self.commands(&piece.id)).collect();
        let mut choices = Choices::default();
        choices.pieces.extend(own.iter().map(|&piece| (piece.id.clone(), for_piece(piece))));
        for id in field.forces.formations.iter().map(|formation| &formation.id) {
            let members: Vec<Piece<W>> = own.iter().copied().filter(|piece| piece.formation == *id).collect();
            if !members.is_empty() {
                choices.formations.insert(id.clone(), for_formation(&id.into(), &members));
            }
        }
        choices.pieces.retain(|_, menu| !menu.is_empty());
        choices.formations.retain(|_, menu| !menu.is_empty());
        choices
    }

    /// A computer player's orders, less any for pieces that another seat commands.
    pub fn own_orders<'a>(&self, actions: impl IntoIterator<Item = (Piece<'a, W>, W::Action)>) -> Vec<Order> {
        let own = actions.into_iter().filter(|(piece, _)| self.commands(&piece.id));
        own.map(|(piece, action)| Order::new(&piece.id, &action)).collect()
    }
}

/// Pieces as the options of a choice's field.
pub fn picks<W: Wargame>(pieces: &[Piece<W>]) -> Vec<Pick> {
    pieces.iter().map(|piece| Pick::new(piece.id.as_str(), &piece.name)).collect()
}
