//! What becomes of those who have not answered.

use sandtable_api::{Assignment, Clock, Level, OnTimeout};

use super::*;

/// Turn 1, with a minute on the clock. The Union has two seats, each with a brigade on the table.
fn timed(on_timeout: OnTimeout) -> Sitting {
    let mut settings = seated(&[CONFEDERATE, UNION, UNION]);
    let (seats, mut brigades) = (settings.seats.as_mut().unwrap(), brigades(UNION).into_iter().map(|each| each.id));
    seats[2].commands.extend(brigades.next());
    seats[1].commands.extend(brigades);
    timed_with(&settings, on_timeout)
}

fn timed_with(settings: &Settings, on_timeout: OnTimeout) -> Sitting {
    let mut sitting = Sitting::on_turn_one(settings);
    sitting.step(Input::SetClock { clock: Some(Clock { seconds: 60, on_timeout, quiet_hours: None }) }).unwrap();
    sitting
}

fn start_the_train() -> Value {
    json!([{"type": "move", "piece": "train"}])
}

impl Sitting {
    fn run_out(&mut self, stand_ins: &[(&str, Value)]) {
        self.now = self.game.deadline().unwrap();
        let stand_ins = stand_ins.iter().map(|(seat, orders)| ((*seat).into(), read_orders(orders.clone()))).collect();
        self.step(Input::Timeout { deadline: self.now, stand_ins }).unwrap();
    }

    fn late_seats(&self) -> Vec<String> {
        self.told("")
            .iter()
            .filter(|event| event.kind == "late")
            .map(|event| event.seat.as_ref().unwrap().to_string())
            .collect()
    }

    fn train_has_moved(&self) -> bool {
        self.view("").pieces["train"].centre()
            != Sitting::on_turn_one(&Settings::default()).view("").pieces["train"].centre()
    }
}

#[test]
fn the_deadline_and_the_host_both_send_saved_orders() {
    let ways: [fn(&mut Sitting); 2] =
        [|sitting| sitting.run_out(&[]), |sitting| sitting.step(Input::Advance { seen: None }).unwrap()];
    for move_on in ways {
        let mut sitting = timed(OnTimeout::Hold);
        sitting.answer(CONFEDERATE, Some(start_the_train()), false).unwrap();
        sitting.send("union-1", json!([])).unwrap();
        move_on(&mut sitting);
        assert_eq!(sitting.late_seats(), [CONFEDERATE, "union-2"]);
        assert!(sitting.view("").turn == 2 && sitting.train_has_moved());
        assert_eq!(sitting.game.deadline(), Some(sitting.now.plus_millis(60_000)));
        sitting.verified();
    }
}

#[test]
fn a_timeout_does_not_tell_the_enemy_whether_orders_were_saved() {
    let told = |orders| {
        let mut sitting = timed(OnTimeout::Hold);
        sitting.answer(CONFEDERATE, Some(orders), false).unwrap();
        sitting.run_out(&[]);
        sitting.told("union-1").into_iter().filter(|event| event.kind == "late").collect::<Vec<_>>()
    };
    assert_eq!(told(start_the_train()), told(json!([])));
}

#[test]
fn the_computer_stands_in_for_one_prompt_and_only_for_the_late() {
    for is_late in [true, false] {
        let mut sitting = timed(OnTimeout::Computer);
        sitting.answer(CONFEDERATE, None, !is_late).unwrap();
        sitting.run_out(&[(CONFEDERATE, start_the_train())]);
        assert_eq!(sitting.train_has_moved(), is_late);
        assert_eq!(sitting.game.computer(&CONFEDERATE.into()), None);
        sitting.verified();
    }
}

#[test]
fn only_a_whole_side_that_is_late_forfeits() {
    let after = |ready: &[&str]| {
        let mut sitting = timed(OnTimeout::Forfeit);
        ready.iter().for_each(|seat| sitting.send(seat, json!([])).unwrap());
        sitting.run_out(&[]);
        let result = sitting.game.result().map(|result| (result.ending.to_string(), result.winner.clone()));
        assert_eq!(sitting.game.deadline().is_none(), result.is_some());
        sitting.verified();
        result
    };
    assert_eq!(after(&[CONFEDERATE, "union-2"]), None);
    assert_eq!(after(&[CONFEDERATE]), Some(("forfeit".into(), Some(CONFEDERATE.into()))));
    assert_eq!(after(&["union-1"]), Some(("forfeit".into(), Some(UNION.into()))));
    assert_eq!(after(&[]), Some(("forfeit".into(), None)));
}

#[test]
fn a_side_that_is_not_asked_or_is_the_computers_never_forfeits() {
    let clock = Some(Clock { seconds: 1, on_timeout: OnTimeout::Forfeit, quiet_hours: None });
    let mut deploying = Sitting::new();
    deploying.step(Input::SetClock { clock }).unwrap();
    deploying.run_out(&[]);
    assert_eq!(deploying.game.result().unwrap().winner, Some(UNION.into()));

    let mut sitting = timed(OnTimeout::Forfeit);
    sitting.step(Input::Assign { seat: CONFEDERATE.into(), to: Assignment::Computer(Level::Veteran) }).unwrap();
    sitting.send("union-1", json!([])).unwrap();
    sitting.run_out(&[]);
    assert_eq!((sitting.game.result(), sitting.view("").turn), (None, 2));
}

#[test]
fn a_side_does_not_forfeit_for_one_seat_when_another_was_not_asked() {
    let mut sitting = timed_with(&seated(&[CONFEDERATE, UNION, UNION]), OnTimeout::Forfeit);
    sitting.send(CONFEDERATE, json!([])).unwrap();
    assert_eq!(sitting.game.waiting_for(), ["union-1"], "the other seat's brigades have yet to arrive");
    sitting.run_out(&[]);
    assert_eq!((sitting.game.result(), sitting.late_seats()), (None, vec!["union-1".into()]));
}

#[test]
fn a_player_who_was_ready_does_not_forfeit_for_being_handed_a_team_mates_seat() {
    let mut sitting = timed(OnTimeout::Forfeit);
    [CONFEDERATE, "union-1"].iter().for_each(|seat| sitting.send(seat, json!([])).unwrap());
    sitting.step(Input::Assign { seat: "union-2".into(), to: Assignment::ToSeat("union-1".into()) }).unwrap();
    sitting.run_out(&[]);
    assert_eq!((sitting.game.result(), sitting.view("").turn), (None, 2));

    sitting.send(CONFEDERATE, json!([])).unwrap();
    sitting.run_out(&[]);
    assert_eq!(sitting.game.result().unwrap().winner, Some(CONFEDERATE.into()));
}

#[test]
fn the_host_cannot_skip_a_decision_that_they_have_not_seen() {
    let mut sitting = timed(OnTimeout::Hold);
    let advance = Input::Advance { seen: Some(sitting.game.seq()) };
    sitting.send(CONFEDERATE, json!([])).unwrap();
    sitting.step(advance.clone()).unwrap();
    assert_eq!((sitting.refusal(advance), sitting.view("").turn), (Some(RejectionKind::StalePrompt), 2));
}

#[test]
fn the_clock_does_not_run_out_early_or_in_a_pause() {
    let mut sitting = timed(OnTimeout::Hold);
    let deadline = sitting.game.deadline().unwrap();
    let timeout = Input::Timeout { deadline, stand_ins: [].into() };
    sitting.now = deadline.plus_millis(-1);
    assert_eq!(sitting.refusal(timeout.clone()), Some(RejectionKind::WrongTime));
    sitting.step(Input::Pause).unwrap();
    sitting.now = deadline;
    assert_eq!(sitting.refusal(timeout), Some(RejectionKind::WrongTime));
}

#[test]
fn time_can_be_called_on_a_paused_game() {
    let mut sitting = timed(OnTimeout::Hold);
    sitting.step(Input::Pause).unwrap();
    sitting.step(Input::CallTime).unwrap();
    assert_eq!(sitting.view("").status, sandtable_api::Status::Finished);
    assert_eq!(sitting.refusal(Input::CallTime), Some(RejectionKind::GameOver));
    assert_eq!(sitting.verified().result.ending, "called");
}
