//! Changes of who plays a seat: the lobby, joining, re-issuing, naming, and handing it to the computer or a team-mate.

use sandtable_api::{Assignment, Event, Order, SeatId, Time, tidy_stored_name};

use super::answer::Answer;
use super::assignment::SeatAssignment;
use super::game::Umpire;
use super::seats::Seat;
use super::steps::about;
use super::{Outcome, Rejection, RejectionKind};

impl Outcome {
    /// Whoever joins takes over from the computer, if it has been standing in.
    pub(super) fn join(&mut self, seat: &Seat, name: &str) -> Result<(), Rejection> {
        let name = self.new_name(name)?;
        if seat.joined {
            let detail = format!("The {} seat is taken. Ask the host to re-issue its invite.", seat.id);
            return Err(Rejection::new(RejectionKind::SeatTaken, detail));
        }
        self.reports.announce(about(seat, "joined", format!("{name} takes the {} seat.", seat.id)));
        self.replace_seat(Seat { name: Some(name), joined: true, computer: None, ..seat.clone() });
        Ok(())
    }

    pub(super) fn reissue(&mut self, seat: &Seat) -> Result<(), Rejection> {
        self.game.ensure_playing()?;
        let text = format!("The host re-issues the invite to the {} seat. Its old link no longer works.", seat.id);
        self.reports.announce(about(seat, "reissued", text));
        self.replace_seat(Seat { joined: false, reissued: true, ..seat.clone() });
        // Or anyone with the code could take the seat first, and with it the other side's secrets.
        if self.game.ledger.lobby { self.set_lobby(false) } else { Ok(()) }
    }

    pub(super) fn relink(&mut self, seat: &Seat) -> Result<(), Rejection> {
        self.game.ensure_playing()?;
        let text = format!("{} is given a new link by the organiser. The old one no longer works.", seat.person());
        self.reports.announce(about(seat, "reissued", text));
        Ok(())
    }

    pub(super) fn announce_openings(&mut self, seat: &Seat, openings: &[u32]) -> Result<(), Rejection> {
        self.game.ensure_playing()?;
        for &number in openings {
            let text = format!(
                "The slip of {} has been opened again, {number} times in all. Whoever opens it can see that \
                 side's secrets.",
                seat.person()
            );
            self.reports.announce(about(seat, "slip_opened", text).count(number));
        }
        Ok(())
    }

    pub(super) fn join_as_umpire(&mut self, name: &str) -> Result<(), Rejection> {
        let name = self.new_name(name)?;
        self.reports.announce(Event::new("joined", format!("{name} is the umpire, and sees both sides' secrets.")));
        self.game.ledger.umpire = Some(Umpire { name: Some(name) });
        Ok(())
    }

    pub(super) fn reissue_umpire(&mut self) -> Result<(), Rejection> {
        self.game.ensure_playing()?;
        let text = "The host re-issues the umpire's invite. The old link no longer works.";
        self.reports.announce(Event::new("reissued", text));
        self.game.ledger.umpire = Some(Umpire::default());
        Ok(())
    }

    pub(super) fn set_lobby(&mut self, open: bool) -> Result<(), Rejection> {
        self.game.ensure_playing()?;
        let text = match open {
            true => "The host opens a lobby. Anyone with its code can take a free seat.",
            false => "The host closes the lobby.",
        };
        self.reports.announce(Event::new("lobby", text));
        self.game.ledger.lobby = open;
        Ok(())
    }

    pub(super) fn rename_game(&mut self, name: &str) -> Result<(), Rejection> {
        let name = self.new_name(name)?;
        self.reports.announce(Event::new("renamed", format!("The host names the game {name}.")));
        self.game.ledger.name = Some(name);
        Ok(())
    }

    pub(super) fn rename_seat(&mut self, seat: &Seat, name: &str) -> Result<(), Rejection> {
        let name = self.new_name(name)?;
        self.reports.announce(about(seat, "renamed", format!("The host names the {} seat's player {name}.", seat.id)));
        self.replace_seat(Seat { name: Some(name), ..seat.clone() });
        Ok(())
    }

    fn new_name(&self, name: &str) -> Result<String, Rejection> {
        self.game.ensure_playing()?;
        tidy_stored_name(name).map_err(|why| Rejection::field("/name", why))
    }

    pub(super) fn assign(&mut self, seat: &Seat, to: &Assignment, now: Time) -> Result<(), Rejection> {
        self.game.ensure_playing()?;
        let commands_before = self.game.ledger.seats.clone();
        let whom = match to {
            Assignment::Computer(level) => {
                let handed_over = seat.handed_over || seat.computer.is_none();
                self.call_in_loan(Seat { computer: Some(*level), handed_over, ..seat.clone() });
                format!("to the computer ({level})")
            }
            Assignment::ToSeat(own) if *own == seat.id => self.hand_back(seat)?,
            Assignment::ToSeat(other) => self.lend(seat, other)?,
            _ => return Err(Rejection::field("", "This release cannot make that assignment.")),
        };
        self.reports.announce(about(seat, "assigned", format!("The host hands the {} seat {whom}.", seat.id)));
        self.pass_on_orders(&commands_before, now);
        Ok(())
    }

    fn hand_back(&mut self, seat: &Seat) -> Result<String, Rejection> {
        if !seat.joined {
            let detail = format!("Nobody holds the {} seat. Re-issue its invite, for somebody to take it.", seat.id);
            return Err(Rejection::field("/to_seat", detail));
        }
        self.call_in_loan(Seat { computer: None, ..seat.clone() });
        Ok(format!("back to {}", seat.name.as_deref().unwrap_or("its player")))
    }

    fn lend(&mut self, seat: &Seat, to: &SeatId) -> Result<String, Rejection> {
        let refusal = |detail| Err(Rejection::field("/to_seat", detail));
        let mut heir = self.game.seat(to).map_err(|unknown| Rejection::field("/to_seat", unknown.detail))?.clone();
        if heir.side != seat.side {
            return refusal(format!("The {to} seat is on another side. Name a team-mate of the {} seat.", seat.id));
        }
        if let Some(idle) = [seat, &heir].into_iter().find(|each| each.is_idle()) {
            return refusal(format!("The {} seat has been handed to a team-mate. Hand it back first.", idle.id));
        }
        heir.assignment.take_on(&seat.assignment);
        self.replace_seat(Seat { assignment: SeatAssignment::default(), ..seat.clone() });
        let whom = format!("to {}", heir.name.as_deref().unwrap_or(to.as_str()));
        self.replace_seat(heir);
        Ok(whom)
    }

    /// Stores a seat, and gives it back anything that it had lent, wherever that has got to.
    fn call_in_loan(&mut self, mut seat: Seat) {
        if seat.is_idle() {
            for other in self.game.ledger.seats.iter_mut().filter(|other| other.side == seat.side) {
                other.assignment.give_up(&seat.own);
            }
            seat.assignment = seat.own.clone();
        }
        self.replace_seat(seat);
    }

    /// Saved orders follow their formations. A seat whose command has changed is asked again.
    fn pass_on_orders(&mut self, before: &[Seat], now: Time) {
        let changed = before.iter().zip(&self.game.ledger.seats).filter(|(old, new)| old.assignment != new.assignment);
        let changed: Vec<&Seat> = changed.map(|(seat, _)| seat).collect();
        let mut orders: Vec<Order> = Vec::new();
        for seat in &changed {
            let answer = self.game.ledger.answers.remove(&seat.id).unwrap_or_default();
            self.game.ledger.asked_again.extend(answer.ready.then(|| seat.side.clone()));
            orders.extend(answer.orders);
        }
        for seat in changed {
            let Ok(question) = self.game.open_question(&seat.id, None) else { continue };
            let orders = self.game.position.sift(&question.command, &orders, now);
            self.game.ledger.answers.insert(seat.id.clone(), Answer::new(orders, false));
        }
    }

    fn replace_seat(&mut self, changed: Seat) {
        if let Some(seat) = self.game.ledger.seats.iter_mut().find(|seat| seat.id == changed.id) {
            *seat = changed;
        }
    }
}
