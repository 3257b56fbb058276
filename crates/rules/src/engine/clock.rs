//! The clock: setting, pausing and extending it, and giving back time for which nobody could play.
//!
//! No event and no refusal depends on when a deadline falls, so a record verifies whatever becomes of a time zone.

use sandtable_api::{Clock, ClockFace, Event, OnTimeout, Time};
use serde::{Deserialize, Serialize};

use super::quiet_hours::WakingHours;
use super::rules_state::to_change;
use super::seats::Seat;
use super::{Game, Outcome, Rejection, RejectionKind, Status};
use crate::prose::lasting;

const MAX_DAYS: u32 = 90;
/// A reminder comes when a quarter of the time is left, or this much if that is less.
const LONGEST_NOTICE_SECONDS: u32 = 6 * 60 * 60;
const MAX_SECONDS: u32 = MAX_DAYS * 24 * 60 * 60;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Timing {
    pub(super) clock: Option<Clock>,
    /// Every seat has been taken, or the host has set the clock.
    started: bool,
    /// While the game is paused, this is as it was when the pause began.
    deadline: Option<Time>,
    /// When the present decision was put, moved on by any pause or outage since.
    asked_at: Time,
    paused_at: Option<Time>,
}

impl Timing {
    pub(super) fn new(clock: Option<Clock>, now: Time) -> Result<Self, Rejection> {
        clock.iter().try_for_each(|clock| check(clock, "/clock"))?;
        Ok(Self { clock, started: false, deadline: None, asked_at: now, paused_at: None })
    }

    pub(super) fn face(&self) -> Option<ClockFace> {
        let Clock { seconds, on_timeout, quiet_hours } = self.clock.clone()?;
        let left = self.paused_at.zip(self.deadline).map(|(paused_at, due)| self.hours().between(paused_at, due));
        let seconds_left = left.map(|millis| whole_seconds(millis + 999));
        Some(ClockFace { seconds, on_timeout, quiet_hours, deadline: self.running_deadline(), seconds_left })
    }

    fn running_deadline(&self) -> Option<Time> {
        self.deadline.filter(|_| self.paused_at.is_none())
    }

    /// A zone that a later release has dropped leaves the clock running all day.
    fn hours(&self) -> WakingHours {
        WakingHours::around(self.clock.as_ref().and_then(|clock| clock.quiet_hours.as_ref())).unwrap_or_default()
    }

    /// The time on a clock that stands still in a pause.
    fn reading(&self, now: Time) -> Time {
        self.paused_at.unwrap_or(now)
    }
}

impl Game {
    pub fn is_paused(&self) -> bool {
        self.ledger.timing.paused_at.is_some()
    }

    /// When the clock runs out, if it is running.
    pub fn deadline(&self) -> Option<Time> {
        self.ledger.timing.running_deadline()
    }

    /// When those who are awaited should be told that time is short. It never falls in quiet hours.
    pub fn reminder_at(&self) -> Option<Time> {
        let timing = &self.ledger.timing;
        let notice = (millis(timing.clock.as_ref()?.seconds) / 4).min(millis(LONGEST_NOTICE_SECONDS));
        let (hours, start) = (timing.hours(), timing.asked_at);
        Some(hours.after(start, (hours.between(start, self.deadline()?) - notice).max(0)))
    }

    pub fn on_timeout(&self) -> Option<OnTimeout> {
        self.ledger.timing.clock.as_ref().map(|clock| clock.on_timeout)
    }

    /// When a live period closes, if one is running. The game then needs [`sandtable_api::Input::TimeUp`].
    pub fn period_closes_at(&self) -> Option<Time> {
        match *self.position.status() {
            Status::Live { closes_at, .. } if self.is_running() => Some(closes_at),
            _ => None,
        }
    }

    /// Since when the game has been waiting for the present decision, not counting pauses, or outages while a
    /// clock ran.
    pub fn waiting_since(&self) -> Option<Time> {
        self.is_running().then_some(self.ledger.timing.asked_at)
    }

    fn is_running(&self) -> bool {
        self.result().is_none() && !self.is_paused()
    }

    pub(super) fn ensure_running(&self) -> Result<(), Rejection> {
        self.ensure_playing()?;
        self.ensure_no_ruling()?;
        let detail = "The game is paused. Wait for the host to resume it.";
        if self.is_paused() { Err(Rejection::new(RejectionKind::GamePaused, detail)) } else { Ok(()) }
    }
}

impl Outcome {
    pub(super) fn set_clock(&mut self, clock: Option<&Clock>, now: Time) -> Result<(), Rejection> {
        self.game.ensure_playing()?;
        let text = match clock {
            Some(clock) => check(clock, "").map(|()| format!("The host sets the clock: {}", describe(clock)))?,
            None => "The host takes the clock away.".into(),
        };
        self.reports.announce(Event::new("clock", text));
        (self.timing().clock, self.timing().started) = (clock.cloned(), true);
        self.wind_clock(now);
        Ok(())
    }

    pub(super) fn start_clock_if_all_are_seated(&mut self, now: Time) {
        let Timing { clock, started, .. } = &self.game.ledger.timing;
        if let Some(clock) = clock
            && !started
            && self.game.result().is_none()
            && self.game.ledger.seats.iter().all(Seat::is_taken)
        {
            let text = format!("Every seat is taken, and the clock starts: {}", describe(clock));
            self.reports.announce(Event::new("clock", text));
            self.timing().started = true;
            self.wind_clock(now);
        }
    }

    pub(super) fn time_new_decision(&mut self, now: Time) {
        self.timing().asked_at = self.timing().reading(now);
        self.wind_clock(now);
    }

    /// Allows the full time. A live period keeps time for itself.
    fn wind_clock(&mut self, now: Time) {
        let is_timed = matches!(self.game.position.status(), Status::Deciding(_));
        let timing = self.timing();
        let clock = timing.clock.as_ref().filter(|_| timing.started && is_timed);
        timing.deadline = clock.map(|clock| timing.hours().after(timing.reading(now), millis(clock.seconds)));
    }

    pub(super) fn stop_clock(&mut self) {
        (self.timing().deadline, self.timing().paused_at) = (None, None);
    }

    /// Pauses the game, unless it is paused already.
    pub(super) fn hold_clock(&mut self, now: Time) {
        self.timing().paused_at.get_or_insert(now);
    }

    pub(super) fn pause(&mut self, now: Time) -> Result<(), Rejection> {
        self.game.ensure_playing()?;
        if self.timing().paused_at.replace(now).is_some() {
            return Err(Rejection::new(RejectionKind::GamePaused, "The game is paused already."));
        }
        self.reports.announce(Event::new("paused", "The host pauses the game."));
        Ok(())
    }

    pub(super) fn resume(&mut self, now: Time) -> Result<(), Rejection> {
        self.game.ensure_playing()?;
        self.game.ensure_no_ruling()?;
        let not_paused = || Rejection::new(RejectionKind::NotPaused, "The game is not paused.");
        let paused_at = self.timing().paused_at.take().ok_or_else(not_paused)?;
        self.reports.announce(Event::new("resumed", "The host resumes the game."));
        self.give_back(paused_at, now);
        Ok(())
    }

    pub(super) fn extend(&mut self, seconds: u32, now: Time) -> Result<(), Rejection> {
        self.game.ensure_playing()?;
        check_seconds(seconds, "")?;
        let timing = self.timing();
        let no_clock = || Rejection::new(RejectionKind::NoClock, "No clock is running. Set one, which starts it.");
        let (hours, reading) = (timing.hours(), timing.reading(now));
        let left = hours.between(reading, timing.deadline.ok_or_else(no_clock)?) + millis(seconds);
        // Twice the longest clock, so that any one extension counts in full.
        timing.deadline = Some(hours.after(reading, left.min(2 * millis(MAX_SECONDS))));
        self.reports.announce(Event::new("extended", format!("The host adds {} to the clock.", lasting(seconds))));
        Ok(())
    }

    pub(super) fn excuse_outage(&mut self, since: Time, now: Time) -> Result<(), Rejection> {
        self.game.ensure_running()?;
        let length = lasting(whole_seconds(now.as_millis() - since.as_millis()));
        self.reports
            .announce(Event::new("outage", format!("The server was down for {length}. That time is given back.")));
        self.give_back(since, now);
        Ok(())
    }

    /// Leaves everyone with as much time at `end` as they had at `start`.
    fn give_back(&mut self, start: Time, end: Time) {
        let lost = (end.as_millis() - start.as_millis()).max(0);
        let timing = self.timing();
        let hours = timing.hours();
        timing.deadline = timing.deadline.map(|deadline| hours.after(end, hours.between(start, deadline)));
        timing.asked_at = timing.asked_at.plus_millis(lost);
        to_change(&mut self.game.position).postpone(lost);
    }

    fn timing(&mut self) -> &mut Timing {
        &mut self.game.ledger.timing
    }
}

/// `pointer` is where the clock is in the request.
fn check(clock: &Clock, pointer: &str) -> Result<(), Rejection> {
    check_seconds(clock.seconds, pointer)?;
    let refusal = |(field, detail)| Rejection::field(format!("{pointer}/quiet_hours/{field}"), detail);
    WakingHours::around(clock.quiet_hours.as_ref()).map(drop).map_err(refusal)
}

fn check_seconds(seconds: u32, pointer: &str) -> Result<(), Rejection> {
    if (1..=MAX_SECONDS).contains(&seconds) {
        return Ok(());
    }
    let detail = format!("A clock takes from 1 second to {MAX_DAYS} days, which is {MAX_SECONDS} seconds.");
    Err(Rejection::field(format!("{pointer}/seconds"), detail))
}

fn describe(Clock { seconds, on_timeout, quiet_hours }: &Clock) -> String {
    let penalty = match on_timeout {
        OnTimeout::Computer => "the computer answers for anyone who is late",
        OnTimeout::Forfeit => "a side that has not answered at all forfeits the game",
        _ => "saved orders are sent as they are",
    };
    let quiet =
        quiet_hours.as_ref().map(|quiet| format!(" It rests from {} to {}, {}.", quiet.from, quiet.to, quiet.zone));
    format!("{} for each decision, and then {penalty}.{}", lasting(*seconds), quiet.unwrap_or_default())
}

fn millis(seconds: u32) -> i64 {
    i64::from(seconds) * 1000
}

fn whole_seconds(millis: i64) -> u32 {
    u32::try_from(millis.max(0) / 1000).unwrap_or(u32::MAX)
}
