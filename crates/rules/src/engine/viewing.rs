//! A game as one viewer sees it: whole, or only as far as it differs from an earlier step.

use std::sync::Arc;

use sandtable_api::{self as api, GameId, View, You};

use super::game::{Ledger, waiting_for};
use super::seats::Seat;
use super::{Game, RulesView};

impl Game {
    pub fn view(&self, id: GameId, you: &You) -> View {
        self.view_with(self.position.show(&self.audience(you)), id, you)
    }

    /// The views of an earlier step of this game and of this one, less the pieces that are the same in both. The merge
    /// patch between them is that between the whole views.
    pub fn views_since(&self, before: &Self, id: GameId, you: &You) -> (View, View) {
        let (old_audience, audience) = (before.audience(you), self.audience(you));
        let [old, new] = if !self.charges().eq(before.charges()) {
            [before.position.show(&old_audience), self.position.show(&audience)]
        } else if Arc::ptr_eq(&self.position, &before.position) && audience == old_audience {
            let rules_view = self.position.show_no_pieces(&audience);
            [rules_view.clone(), rules_view]
        } else {
            self.position.show_since(&*before.position, &old_audience, &audience)
        };
        let (mut old, mut new) = (before.view_with(old, id, you), self.view_with(new, id, you));
        old.pieces.retain(|id, piece| {
            let is_same = new.pieces.get(id) == Some(piece);
            if is_same {
                new.pieces.remove(id);
            }
            !is_same
        });
        (old, new)
    }

    /// All that decides which seat a piece is shown with.
    fn charges(&self) -> impl Iterator<Item = impl PartialEq> {
        self.ledger.seats.iter().map(|seat| (&seat.id, &seat.assignment))
    }

    fn view_with(&self, mut rules_view: RulesView, id: GameId, you: &You) -> View {
        let Ledger { seq, name, options, seats, umpire, answers, result, .. } = &self.ledger;
        let audience = self.audience(you);
        for (id, piece) in &mut rules_view.pieces {
            let leads =
                |seat: &&Seat| Some(&seat.side) == piece.side.as_ref() && seat.assignment.covers(id, &piece.formation);
            piece.seat = seats.iter().find(leads).map(|seat| seat.id.clone());
        }
        let questions = self.questions();
        let yours = questions.iter().find(|each| matches!(you, You::Player { seat, .. } if *seat == each.seat.id));
        let known_seats = seats.iter().filter(|seat| audience.knows(seat.side.clone()));
        let known_answers = known_seats.filter_map(|seat| answers.get_key_value(&seat.id));
        let (orders_by, orders) = known_answers
            .flat_map(|(seat, answer)| answer.orders.iter().map(move |order| (seat.clone(), order.clone())))
            .unzip();
        View {
            id,
            seq: *seq,
            scenario: self.scenario.id().clone(),
            name: name.clone(),
            options: options.0.clone(),
            status: self.status(),
            turn: rules_view.turn,
            last_turn: rules_view.last_turn,
            phase: if result.is_some() { "over" } else { rules_view.phase }.into(),
            you: you.clone(),
            umpire: umpire.is_some(),
            umpire_name: umpire.as_ref().and_then(|umpire| umpire.name.clone()),
            advice: self.gives_advice(),
            chat: self.ledger.chat,
            lobby: self.ledger.lobby,
            clock: self.ledger.timing.face(),
            convention: self.ledger.convention,
            seats: seats.iter().map(|seat| (seat.id.clone(), show_seat(seat))).collect(),
            waiting_for: waiting_for(&questions),
            prompt: yours.filter(|question| !question.answered).map(|question| question.prompt.clone()),
            answered: yours.filter(|question| question.answered).map(|question| question.prompt.id.clone()),
            orders,
            orders_by,
            pieces: rules_view.pieces,
            score: rules_view.score,
            dice: self.dice_proof(),
            ruling: self.ledger.ruling.clone(),
            result: result.clone(),
        }
    }
}

fn show_seat(seat: &Seat) -> api::Seat {
    let Seat { side, name, joined, computer, assignment, .. } = seat;
    api::Seat {
        side: side.clone(),
        name: name.clone(),
        joined: *joined || computer.is_some(),
        computer: *computer,
        stand_in: seat.has_stand_in(),
        commands: assignment.formations(),
        first: assignment.first,
    }
}
