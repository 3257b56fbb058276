//! Deadlines: when they fall, and what pauses, extensions, outages and quiet hours do to them.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sandtable_api::{Assignment, Clock, Level, OnTimeout, QuietHours, Status};

use super::*;

const MINUTE: u32 = 60;
const HOUR: u32 = 60 * MINUTE;

fn utc(text: &str) -> Time {
    serde_json::from_value(json!(format!("{text}:00Z"))).unwrap()
}

fn clock(seconds: u32) -> Clock {
    Clock { seconds, on_timeout: OnTimeout::Hold, quiet_hours: None }
}

fn resting(seconds: u32, [from, to, zone]: [&str; 3]) -> Clock {
    Clock { quiet_hours: Some(QuietHours { from: from.into(), to: to.into(), zone: zone.into() }), ..clock(seconds) }
}

impl Sitting {
    fn at(&mut self, time: &str, input: Input) -> &mut Self {
        self.now = utc(time);
        self.step(input).unwrap();
        self
    }

    fn with_clock(time: &str, clock: Clock) -> Self {
        let mut sitting = Self::new();
        sitting.at(time, Input::SetClock { clock: Some(clock) });
        sitting
    }

    #[track_caller]
    fn is_due(&self, time: &str) {
        assert_eq!(self.game.deadline(), Some(utc(time)));
    }
}

#[test]
fn a_clock_waits_until_somebody_answers_for_every_seat() {
    let seats = seated(&[CONFEDERATE, UNION, UNION, UNION]);
    let mut sitting = Sitting::try_new(&Settings { clock: Some(clock(HOUR)), ..seats }).unwrap();
    let join = |seat: &str| Input::Join { seat: seat.into(), name: "Ann".into() };
    sitting.at("2026-01-01T10:00", join(CONFEDERATE)).at("2026-01-01T10:10", join("union-1"));
    sitting.at("2026-01-01T10:20", Input::Assign { seat: "union-2".into(), to: Assignment::Computer(Level::Recruit) });
    assert_eq!(sitting.game.deadline(), None);
    assert_eq!(sitting.refusal(Input::Extend { seconds: 1 }), Some(RejectionKind::NoClock));

    sitting.at("2026-01-01T10:30", Input::Assign { seat: "union-3".into(), to: Assignment::ToSeat("union-1".into()) });
    sitting.is_due("2026-01-01T11:30");
    assert_eq!(sitting.view(CONFEDERATE).prompt.unwrap().deadline, sitting.view("").clock.unwrap().deadline);
    sitting
        .at("2026-01-01T10:40", Input::Reissue { seat: CONFEDERATE.into() })
        .at("2026-01-01T10:50", join(CONFEDERATE));
    sitting.is_due("2026-01-01T11:30");
}

#[test]
fn each_prompt_has_the_full_time_and_an_extension_is_for_one_only() {
    let mut sitting = Sitting::with_clock("2026-01-01T10:00", clock(HOUR));
    sitting.at("2026-01-01T10:30", Input::Extend { seconds: 15 * MINUTE }).is_due("2026-01-01T11:15");
    assert_eq!(sitting.told("")[0].text, "The host adds 15 minutes to the clock.");
    sitting.answer(CONFEDERATE, None, false).unwrap();
    sitting.is_due("2026-01-01T11:15");
    sitting.send(CONFEDERATE, json!([])).unwrap();
    sitting.is_due("2026-01-01T11:30");
    assert_eq!(sitting.at("2026-01-01T10:40", Input::SetClock { clock: None }).view("").clock, None);
    assert_eq!(sitting.game.deadline(), None);
}

#[test]
fn a_pause_stops_the_clock_and_refuses_orders() {
    let mut sitting = Sitting::with_clock("2026-01-01T10:00", clock(HOUR));
    assert_eq!(sitting.refusal(Input::Resume), Some(RejectionKind::NotPaused));
    let view = sitting.at("2026-01-01T10:20", Input::Pause).view(CONFEDERATE);
    let face = view.clock.unwrap();
    assert_eq!((view.status, face.deadline, face.seconds_left), (Status::Paused, None, Some(40 * MINUTE)));

    let orders =
        Input::Orders { seat: CONFEDERATE.into(), prompt: view.prompt.unwrap().id, orders: None, ready: false };
    for input in [orders, Input::Undo { seat: UNION.into() }, Input::Advance { seen: None }, Input::Pause] {
        assert_eq!(sitting.refusal(input), Some(RejectionKind::GamePaused));
    }
    sitting.at("2026-01-08T19:00", Input::Resume).is_due("2026-01-08T19:40");
    assert_eq!(sitting.view("").status, Status::Playing);
}

#[test]
fn quiet_hours_follow_a_change_of_daylight_saving_time() {
    let night = ["22:00", "08:00", "Europe/London"];
    for (start, due) in [
        // An hour runs before 22:00, and the other from 08:00, on nights of ten, nine and eleven hours.
        ("2026-03-27T21:00", "2026-03-28T09:00"),
        ("2026-03-28T21:00", "2026-03-29T08:00"),
        ("2026-10-24T20:00", "2026-10-25T09:00"),
        // Begun in the night, before and after the clocks go forward.
        ("2026-03-29T00:30", "2026-03-29T09:00"),
        ("2026-03-29T03:00", "2026-03-29T09:00"),
        // Ending just as the night begins.
        ("2026-03-28T20:00", "2026-03-28T22:00"),
    ] {
        Sitting::with_clock(start, resting(2 * HOUR, night)).is_due(due);
    }
    // Three waking days of 14 hours in New York, which changes on 8 March: noon to noon, an hour sooner in UTC.
    Sitting::with_clock("2026-03-06T17:00", resting(42 * HOUR, ["22:00", "08:00", "America/New_York"]))
        .is_due("2026-03-09T16:00");
    // With the quiet hours by day, the night on which the clocks go back has an hour more in which to play.
    Sitting::with_clock("2026-10-24T16:00", resting(17 * HOUR, ["09:00", "17:00", "Europe/London"]))
        .is_due("2026-10-25T09:00");
}

#[test]
fn quiet_hours_that_begin_in_a_skipped_or_repeated_hour_come_once() {
    let early = ["01:30", "06:00", "Europe/London"];
    Sitting::with_clock("2026-03-29T01:00", resting(HOUR, early)).is_due("2026-03-29T05:30");
    Sitting::with_clock("2026-10-25T00:00", resting(HOUR, early)).is_due("2026-10-25T06:30");
}

#[test]
fn time_is_given_back_only_where_the_clock_would_have_run() {
    let set = || Sitting::with_clock("2026-01-01T21:00", resting(2 * HOUR, ["22:00", "08:00", "UTC"]));
    set().at("2026-01-02T03:00", Input::Outage { since: utc("2026-01-01T23:00") }).is_due("2026-01-02T09:00");
    set().at("2026-01-02T12:00", Input::Outage { since: utc("2026-01-01T21:30") }).is_due("2026-01-02T13:30");
    set().at("2026-01-01T21:15", Input::Pause).at("2026-01-02T21:30", Input::Resume).is_due("2026-01-03T09:15");
}

#[test]
fn extensions_pauses_and_outages_in_any_order_leave_the_time_that_was_not_used() {
    for seed in 0..50 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut sitting = Sitting::with_clock("2026-01-01T10:00", clock(HOUR));
        let (mut left, mut paused) = (i64::from(HOUR) * 1000, false);
        for _ in 0..30 {
            let (since, gap) = (sitting.now, random.random_range(0..60_000));
            sitting.now = since.plus_millis(gap);
            let input = match random.random_range(0..3) {
                0 => Input::Extend { seconds: 90 },
                1 if !paused => Input::Outage { since },
                _ if paused => Input::Resume,
                _ => Input::Pause,
            };
            left -= if paused || matches!(input, Input::Outage { .. }) { 0 } else { gap };
            left += if matches!(input, Input::Extend { .. }) { 90_000 } else { 0 };
            paused ^= matches!(input, Input::Pause | Input::Resume);
            sitting.step(input).unwrap();
            sitting.game = Game::load(&houter(), &sitting.game.save()).unwrap();
            assert_eq!(sitting.game.deadline(), (!paused).then(|| sitting.now.plus_millis(left)), "seed {seed}");
        }
        sitting.verified();
    }
}

#[test]
fn a_clock_that_cannot_run_is_refused_at_the_field_at_fault() {
    for (clock, field) in [
        (clock(0), "/seconds"),
        (clock(90 * 24 * HOUR + 1), "/seconds"),
        (resting(1, ["10pm", "08:00", "UTC"]), "/quiet_hours/from"),
        (resting(1, ["22:00", "24:30", "UTC"]), "/quiet_hours/to"),
        (resting(1, ["22:00", "22:00", "UTC"]), "/quiet_hours/to"),
        (resting(1, ["22:00", "21:01", "UTC"]), "/quiet_hours/to"),
        (resting(1, ["22:00", "08:00", "Europe/Narnia"]), "/quiet_hours/zone"),
        (resting(1, ["22:00", "08:00", "Etc/Unknown"]), "/quiet_hours/zone"),
    ] {
        let created = Sitting::try_new(&Settings { clock: Some(clock.clone()), ..Settings::default() });
        assert_eq!(created.err().unwrap().errors[0].pointer, format!("/clock{field}"));
        assert_eq!(Sitting::new().step(Input::SetClock { clock: Some(clock) }).unwrap_err().errors[0].pointer, field);
    }
    // The longest clock, at an hour a day.
    Sitting::with_clock("2026-01-01T21:00", resting(90 * 24 * HOUR, ["22:00", "21:00", "UTC"]))
        .is_due("2031-11-30T22:00");
}

#[test]
fn a_reminder_leaves_a_quarter_of_the_time_or_six_hours_and_wakes_nobody() {
    for (clock, reminder) in [
        (clock(HOUR), "2026-01-01T19:45"),
        (clock(72 * HOUR), "2026-01-04T13:00"),
        (resting(4 * HOUR, ["22:30", "08:00", "UTC"]), "2026-01-01T22:00"),
    ] {
        assert_eq!(Sitting::with_clock("2026-01-01T19:00", clock).game.reminder_at(), Some(utc(reminder)));
    }
}
