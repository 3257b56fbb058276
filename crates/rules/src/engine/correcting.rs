//! An umpire's corrections to the table, and what they do to the decision in hand.

use std::collections::BTreeMap;

use sandtable_api::{Correction, Event, Move, Piece, PieceId, Point, Time, tidy_message};

use super::answer::Answer;
use super::clock::Timing;
use super::rules_state::{StepContext, to_change};
use super::seats::{Authority, Seat};
use super::steps::about;
use super::{Audience, Change, CorrectionError, Outcome, Rejection, Reports, Status};
use crate::ground::Base;
use crate::prose::{counted, one_of, quoted};

type Pieces = BTreeMap<PieceId, Piece>;

impl Outcome {
    pub(super) fn correct(&mut self, correction: &Correction, now: Time) -> Result<(), Rejection> {
        self.game.ensure_playing()?;
        let (id, pieces) = (&correction.piece, self.game.position.show(&Audience::AllSeeing).pieces);
        let (name, before) = find(&pieces, id)?;
        let change = read(correction, before)?;
        let reason = tidy_message(&correction.reason).map_err(|why| Rejection::field("/reason", why))?;
        let awaited = self.game.waiting_for();

        let (map, mut consequences) = (self.game.scenario.map(), Reports::default());
        let step = StepContext { dice: &mut self.game.ledger.dice, reports: &mut consequences, now };
        to_change(&mut self.game.position).correct(id, change, step).map_err(|objection| {
            let (moved, mend) = match correction.to {
                Some(_) => ("/to", "Choose a point"),
                None => ("/facing", "Choose another facing, or move it to a point"),
            };
            let (pointer, text) = match objection {
                CorrectionError::OverTheEdge => (
                    moved,
                    format!("would be over the edge of the {} by {} table. {mend} farther in.", map.width, map.height),
                ),
                CorrectionError::Overlaps(other) => {
                    (moved, format!("would overlap {}. {mend} clear of it.", pieces[&other].name))
                }
                CorrectionError::Place(text) => (moved, text),
                CorrectionError::Facing(text) => ("/facing", text),
                CorrectionError::Removal(text) => ("/remove", text),
            };
            Rejection::field(pointer, format!("{name} {text}"))
        })?;

        // The rules may have set it down a little way off, as on the middle of a track.
        let after = self.game.position.show(&Audience::AllSeeing).pieces.get(id).and_then(Base::of);
        if after == Some(before) {
            let pointer = if correction.to.is_some() { "/to" } else { "/facing" };
            return Err(Rejection::field(
                pointer,
                format!("{name} stands so already. Give it another place or facing."),
            ));
        }
        self.reports.announce(announcement(id, name, before, after, reason));
        self.reports.append(consequences);

        if let Status::Over(result) = self.game.position.status() {
            let result = result.clone();
            self.game.ledger.answers.clear();
            self.finish(result);
            return Ok(());
        }
        self.review_answers(now);
        if self.game.waiting_for().iter().any(|seat| !awaited.contains(seat)) {
            self.allow_the_full_time(now);
        }
        self.play_on_if_nobody_is_awaited(now);
        Ok(())
    }

    /// A correction can leave nobody to wait for. In a pause the game stays so, until it is resumed.
    pub(super) fn play_on_if_nobody_is_awaited(&mut self, now: Time) {
        if !self.game.is_paused() && matches!(self.game.position.status(), Status::Deciding(_)) {
            self.play_if_all_are_ready(now);
        }
    }

    /// Keeps the answers of those who are still asked, less any order that has become illegal.
    fn review_answers(&mut self, now: Time) {
        let asked = self.game.questions().into_iter().map(|question| (question.seat.clone(), question.command));
        let asked: Vec<(Seat, Authority)> = asked.collect();
        let mut answers = std::mem::take(&mut self.game.ledger.answers);
        for (seat, command) in asked {
            let Some(Answer { mut orders, ready, .. }) = answers.remove(&seat.id) else { continue };
            let given = orders.len();
            // One order can depend on another, as a ship's course does on that of the ship ahead.
            loop {
                let legal = self.game.position.sift(&command, &orders, now);
                if std::mem::replace(&mut orders, legal).len() == orders.len() {
                    break;
                }
            }
            let lost = (given - orders.len()) as u32;
            if lost > 0 {
                let again = if ready { ", and is asked again" } else { "" };
                let text = format!("{} loses {} to the correction{again}.", seat.title(), counted(lost, "order"));
                self.reports.tell_side(&seat.side, about(&seat, "orders_dropped", text).count(lost));
            }
            self.game.ledger.answers.insert(seat.id, Answer::new(orders, ready && lost == 0));
        }
    }

    /// For a seat that has only now been asked. An extension that leaves longer still is kept.
    fn allow_the_full_time(&mut self, now: Time) {
        let time_left = |timing: &Timing| timing.face().map(|face| (face.deadline, face.seconds_left));
        let before = self.game.ledger.timing.clone();
        self.time_new_decision(now);
        if time_left(&before) > time_left(&self.game.ledger.timing) {
            self.game.ledger.timing = before;
        }
    }
}

/// The name and base of a piece on the table.
fn find<'a>(pieces: &'a Pieces, id: &PieceId) -> Result<(&'a str, Base), Rejection> {
    const EXAMPLES: usize = 3;
    let fault = match pieces.get(id).map(|piece| (&piece.name, Base::of(piece))) {
        Some((name, Some(base))) => return Ok((name, base)),
        Some((name, None)) => format!("{name} is not on the table"),
        None => format!("There is no piece {}", quoted(id.as_str())),
    };
    let on_table = pieces.iter().filter(|(_, piece)| piece.centre().is_some());
    let examples = one_of(on_table.take(EXAMPLES).map(|(id, _)| quoted(id.as_str())));
    Err(Rejection::field("/piece", format!("{fault}. Name a piece on the table by its id, such as {examples}.")))
}

fn read(&Correction { to, facing, remove, .. }: &Correction, base: Base) -> Result<Change, Rejection> {
    match (remove, to.is_some() || facing.is_some()) {
        (true, false) => Ok(Change::Remove),
        (false, true) => Ok(Change::Place(base.at(to.unwrap_or(base.centre)).facing(facing.unwrap_or(base.facing)))),
        (true, true) => {
            let detail = "A piece cannot be both moved and removed. Give `remove` alone, or leave it out.";
            Err(Rejection::field("/remove", detail))
        }
        (false, false) => Err(Rejection::field("/to", "This would change nothing. Give `to`, `facing` or `remove`.")),
    }
}

/// `after` is absent for a piece that has been removed.
fn announcement(id: &PieceId, name: &str, before: Base, after: Option<Base>, reason: String) -> Event {
    let mut moves = Vec::new();
    let deed = match after {
        None => format!("removes {name}"),
        Some(after) if after.centre == before.centre => format!("turns {name} to face {}°", after.facing.as_degrees()),
        Some(Base { centre: centre @ Point { x, y }, facing, .. }) => {
            moves.push(Move { piece: id.clone(), path: vec![before.centre, centre] });
            let turn =
                if facing == before.facing { String::new() } else { format!(", facing {}°", facing.as_degrees()) };
            format!("moves {name} to {}, {}{turn}", x.as_inches(), y.as_inches())
        }
    };
    let stop = if reason.ends_with(['.', '!', '?', '…']) { "" } else { "." };
    let event = Event::new("correction", format!("The umpire {deed}. Reason: {reason}{stop}"));
    Event { said: Some(reason), ..event.piece(id).point(after.unwrap_or(before).centre).moves(moves) }
}
