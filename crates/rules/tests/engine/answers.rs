//! Saving, sending and undoing an answer, and conceding.

use sandtable_api::{Input, Settings, Status};
use sandtable_rules::RejectionKind;
use serde_json::json;

use super::{CONFEDERATE, Sitting, UNION, brigades, hold, seated};

fn turn_one() -> Sitting {
    Sitting::on_turn_one(&Settings::default())
}

fn undo(seat: &str) -> Input {
    Input::Undo { seat: seat.into() }
}

fn concede(seat: &str) -> Input {
    Input::Concede { seat: seat.into() }
}

#[test]
fn saved_orders_are_the_sides_secret_and_leave_the_prompt_open() {
    let (mut sitting, orders) = (turn_one(), json!([hold(&brigades(CONFEDERATE)[0])]));
    sitting.answer(CONFEDERATE, Some(orders.clone()), false).unwrap();
    assert_eq!(json!(sitting.view(CONFEDERATE).orders), orders);
    assert_eq!(sitting.told(CONFEDERATE)[0].text, "The confederate seat saves 1 order.");
    assert_eq!(sitting.game.waiting_for(), [CONFEDERATE, UNION]);
    for other in [UNION, ""] {
        assert_eq!((sitting.view(other).orders, sitting.told(other)), (vec![], vec![]));
    }
}

#[test]
fn an_answer_with_no_orders_sends_the_saved_ones_and_an_empty_list_clears_them() {
    let (mut sitting, orders) = (turn_one(), json!([hold(&brigades(CONFEDERATE)[0])]));
    sitting.answer(CONFEDERATE, Some(orders.clone()), false).unwrap();
    sitting.answer(CONFEDERATE, None, true).unwrap();
    assert_eq!(json!(sitting.view(CONFEDERATE).orders), orders);
    sitting.step(undo(CONFEDERATE)).unwrap();
    sitting.answer(CONFEDERATE, Some(json!([])), false).unwrap();
    assert_eq!(sitting.view(CONFEDERATE).orders, []);
}

#[test]
fn an_answer_can_be_undone_until_the_last_seat_is_ready() {
    let (mut sitting, orders) = (turn_one(), json!([hold(&brigades(CONFEDERATE)[0])]));
    let prompt = sitting.view(CONFEDERATE).prompt;
    assert_eq!(sitting.step(undo(CONFEDERATE)).unwrap_err().kind, RejectionKind::NothingToUndo);
    sitting.send(CONFEDERATE, orders.clone()).unwrap();
    let view = sitting.view(CONFEDERATE);
    assert_eq!((view.prompt, view.answered), (None, prompt.clone().map(|prompt| prompt.id)));
    assert_eq!(sitting.send(CONFEDERATE, json!([])).unwrap_err().kind, RejectionKind::AlreadyAnswered);

    sitting.step(undo(CONFEDERATE)).unwrap();
    let view = sitting.view(CONFEDERATE);
    assert_eq!((view.prompt, json!(view.orders)), (prompt, orders));

    sitting.send(UNION, json!([])).unwrap();
    sitting.answer(CONFEDERATE, None, true).unwrap();
    assert_eq!((sitting.view("").turn, sitting.view(CONFEDERATE).orders), (2, vec![]));
    assert_eq!(sitting.step(undo(CONFEDERATE)).unwrap_err().kind, RejectionKind::NothingToUndo);
}

#[test]
fn orders_for_last_turns_prompt_are_refused_and_told_the_present_one() {
    let mut sitting = turn_one();
    let stale = sitting.game.prompt(&UNION.into()).unwrap().id;
    sitting.pass_until(|view| view.turn == 2);
    let late = Input::Orders { seat: UNION.into(), prompt: stale.clone(), orders: Some(vec![]), ready: true };
    let rejection = sitting.step(late).unwrap_err();
    assert_eq!(rejection.kind, RejectionKind::StalePrompt);
    assert!(rejection.detail.contains(sitting.game.prompt(&UNION.into()).unwrap().id.as_str()), "{rejection}");
    assert_eq!(sitting.game.check(&UNION.into(), &stale, None, Default::default()).unwrap_err(), rejection);
}

#[test]
fn a_seat_that_is_not_asked_has_no_prompt_and_no_choices() {
    let mut sitting = Sitting::new();
    let rejection = sitting.send(UNION, json!([])).unwrap_err();
    assert_eq!(rejection.kind, RejectionKind::NoPrompt);
    assert!(rejection.detail.contains("waiting for confederate"), "{rejection}");
    assert_eq!(sitting.game.choices(&UNION.into(), Default::default()), Default::default());
}

#[test]
fn a_game_takes_no_time_up_without_a_period_and_no_second_creation() {
    let mut sitting = turn_one();
    assert_eq!(sitting.step(Input::TimeUp).unwrap_err().kind, RejectionKind::WrongTime);
    let again = Input::Create { settings: Settings::default() };
    assert_eq!(sitting.step(again).unwrap_err().kind, RejectionKind::InvalidField);
}

#[test]
fn conceding_gives_the_game_to_the_enemy_and_shows_every_secret() {
    let mut sitting = Sitting::new();
    assert_eq!((sitting.record(), sitting.view("").pieces["depot"].facts.houter.cargo), (None, None));
    sitting.step(concede(UNION)).unwrap();
    let view = sitting.view("");
    assert_eq!((view.status, view.phase.as_str(), view.waiting_for), (Status::Finished, "over", vec![]));
    assert_eq!(view.result.unwrap().winner, Some(CONFEDERATE.into()));
    assert_eq!(view.dice.seed, Some("07".repeat(32)));
    assert_eq!(view.pieces["depot"].facts.houter.cargo, Some(55));
}

#[test]
fn only_a_sides_first_seat_may_concede() {
    let mut sitting = Sitting::try_new(&seated(&[CONFEDERATE, UNION, UNION])).unwrap();
    assert_eq!(sitting.step(concede("union-2")).unwrap_err().kind, RejectionKind::NotFirstSeat);
    sitting.step(concede("union-1")).unwrap();
}

#[test]
fn a_finished_game_takes_nothing_more() {
    let mut sitting = Sitting::new();
    let prompt = sitting.game.prompt(&CONFEDERATE.into()).unwrap().id;
    sitting.step(concede(UNION)).unwrap();
    let seat = || CONFEDERATE.into();
    for input in [
        Input::Orders { seat: seat(), prompt, orders: None, ready: true },
        Input::Join { seat: seat(), name: "Grey".into() },
        Input::Reissue { seat: seat() },
        undo(CONFEDERATE),
        concede(CONFEDERATE),
    ] {
        assert_eq!(sitting.step(input).unwrap_err().kind, RejectionKind::GameOver);
    }
}
