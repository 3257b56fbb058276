//! The umpire's place, and names that the host changes.

use sandtable_api::SeatId;

use super::*;

#[test]
fn an_umpire_exists_only_if_declared_and_sees_both_sides_secrets() {
    let join = Input::Join { seat: SeatId::umpire(), name: "Uma".into() };
    for input in [join.clone(), Input::Reissue { seat: SeatId::umpire() }] {
        assert_eq!(Sitting::new().refusal(input), Some(RejectionKind::UnknownSeat));
    }
    let mut sitting = Sitting::on_turn_one(&Settings { umpire: true, ..Settings::default() });
    sitting.step(join).unwrap();
    let orders = json!([hold(&brigades(UNION)[0])]);
    sitting.answer(UNION, Some(orders.clone()), false).unwrap();

    let (umpires, unions) = (json!(sitting.view("umpire")), json!(sitting.view(UNION)));
    assert_eq!((&unions["umpire"], &unions["umpire_name"]), (&json!(true), &json!("Uma")));
    assert_eq!((&umpires["pieces"]["depot"]["cargo"], &umpires["orders"]), (&json!(55), &orders));
    assert_eq!(umpires["orders_by"], json!([UNION]));
    assert!(unions["pieces"]["depot"]["cargo"].is_null() && umpires["dice"]["seed"].is_null());
    sitting.verified();
}

#[test]
fn the_host_renames_the_game_and_a_player() {
    let mut sitting = Sitting::new();
    sitting.step(Input::Rename { seat: None, name: " Club night ".into() }).unwrap();
    sitting.step(Input::Rename { seat: Some(UNION.into()), name: "Bea".into() }).unwrap();
    assert_eq!(sitting.refusal(Input::Rename { seat: None, name: String::new() }), Some(RejectionKind::InvalidField));
    let view = sitting.view("");
    assert_eq!((view.name.as_deref(), view.seats[UNION].name.as_deref()), (Some("Club night"), Some("Bea")));
}

#[test]
fn a_game_with_no_options_refuses_any() {
    let settings =
        Settings { options: [("fog".into(), sandtable_api::OptionValue::Flag(true))].into(), ..Settings::default() };
    let error = &Sitting::try_new(&settings).err().unwrap().errors[0];
    assert_eq!((&*error.pointer, &*error.detail), ("/options", "This scenario has no options; leave them out."));
}
