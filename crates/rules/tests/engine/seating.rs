//! Handing a seat to the computer or a team-mate, and back.

use sandtable_api::{Assignment, Input, Level};
use sandtable_rules::Rejection;
use serde_json::json;

use super::{CONFEDERATE, Sitting, UNION, brigades, hold, seated};

const SEATS: [&str; 3] = ["confederate-1", "confederate-2", "confederate-3"];

fn three_confederates() -> Sitting {
    let mut sitting = Sitting::on_turn_one(&seated(&[CONFEDERATE, CONFEDERATE, CONFEDERATE, UNION]));
    for seat in SEATS {
        sitting.step(Input::Join { seat: seat.into(), name: "Grey".into() }).unwrap();
    }
    sitting
}

fn hand(sitting: &mut Sitting, seat: &str, to: &str) -> Result<(), Rejection> {
    sitting.step(Input::Assign { seat: seat.into(), to: Assignment::ToSeat(to.into()) })
}

fn give_to_computer(sitting: &mut Sitting, seat: &str) {
    sitting.step(Input::Assign { seat: seat.into(), to: Assignment::Computer(Level::Recruit) }).unwrap();
}

#[test]
fn a_seat_goes_to_the_computer_and_back_and_everyone_is_told() {
    let mut sitting = three_confederates();
    give_to_computer(&mut sitting, SEATS[1]);
    assert_eq!(sitting.view("").seats[SEATS[1]].computer, Some(Level::Recruit));
    assert_eq!(sitting.told(UNION)[0].text, "The host hands the confederate-2 seat to the computer (recruit).");
    hand(&mut sitting, SEATS[1], SEATS[1]).unwrap();
    assert_eq!(sitting.game.computer(&SEATS[1].into()), None);
    assert_eq!(sitting.told("")[0].text, "The host hands the confederate-2 seat back to Grey.");
}

#[test]
fn a_latecomer_takes_over_from_the_computer() {
    let mut sitting = Sitting::new();
    give_to_computer(&mut sitting, UNION);
    assert!(hand(&mut sitting, UNION, UNION).unwrap_err().detail.contains("Re-issue its invite"));
    sitting.step(Input::Join { seat: UNION.into(), name: "Blue".into() }).unwrap();
    assert_eq!(sitting.game.computer(&UNION.into()), None);
}

#[test]
fn saved_orders_follow_their_formations_to_a_team_mate_and_back() {
    let (mut sitting, all) = (three_confederates(), brigades(CONFEDERATE));
    sitting.answer(SEATS[0], Some(json!([hold(&all[0])])), false).unwrap();
    sitting.send(SEATS[1], json!([hold(&all[1])])).unwrap();
    let both = json!([hold(&all[0]), hold(&all[1])]);

    hand(&mut sitting, SEATS[0], SEATS[1]).unwrap();
    assert_eq!(sitting.game.waiting_for(), [SEATS[1], SEATS[2], UNION]);
    assert_eq!(json!(sitting.view(SEATS[1]).orders), both);
    assert!(sitting.step(Input::Concede { seat: SEATS[0].into() }).unwrap_err().detail.contains("(confederate-2)"));

    hand(&mut sitting, SEATS[0], SEATS[0]).unwrap();
    assert_eq!(json!(sitting.view(SEATS[0]).orders), both);
    for seat in SEATS {
        sitting.answer(seat, None, true).unwrap();
    }
    assert_eq!(sitting.game.waiting_for(), [UNION]);
}

#[test]
fn a_command_that_was_passed_on_twice_comes_home_in_either_order() {
    for returning in [[0, 1], [1, 0]] {
        let mut sitting = three_confederates();
        let seats = sitting.view("").seats;
        hand(&mut sitting, SEATS[0], SEATS[1]).unwrap();
        hand(&mut sitting, SEATS[1], SEATS[2]).unwrap();
        assert_eq!(sitting.game.waiting_for(), [SEATS[2], UNION]);
        for seat in returning.map(|number| SEATS[number]) {
            hand(&mut sitting, seat, seat).unwrap();
        }
        assert_eq!(sitting.view("").seats, seats);
        sitting.step(Input::Concede { seat: SEATS[0].into() }).unwrap();
    }
}

#[test]
fn a_seat_is_handed_only_to_a_team_mate_who_is_playing() {
    let mut sitting = three_confederates();
    hand(&mut sitting, SEATS[2], SEATS[0]).unwrap();
    for (to, hint) in [(UNION, "on another side"), ("prussia", "There is no seat"), (SEATS[2], "Hand it back first")] {
        let rejection = hand(&mut sitting, SEATS[1], to).unwrap_err();
        assert!(rejection.detail.contains(hint) && rejection.errors[0].pointer == "/to_seat", "{rejection}");
    }
}

#[test]
fn a_seat_cannot_be_both_claimed_and_the_computers() {
    let mut settings = seated(&[CONFEDERATE, UNION]);
    let union = &mut settings.seats.as_mut().unwrap()[1];
    (union.claim, union.computer) = (true, Some(Level::Random));
    assert_eq!(Sitting::try_new(&settings).err().unwrap().errors[0].pointer, "/seats/1/computer");
}
