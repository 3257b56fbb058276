//! Reading a list of orders: whom each is for, and how faults are reported.

use sandtable_api::{Formation, PieceId, Settings, Time};
use sandtable_rules::{Game, RejectionKind};
use serde_json::{Value, json};

use super::{CONFEDERATE, Sitting, UNION, brigades, hold, read_orders};

/// A Confederate brigade that begins with two regiments of infantry.
fn infantry(sitting: &Sitting) -> Formation {
    let pieces = sitting.view("").pieces;
    let is_infantry = |id: &&PieceId| pieces[*id].kind == "infantry";
    let mut brigades = brigades(CONFEDERATE).into_iter();
    brigades.find(|brigade| brigade.pieces.iter().take_while(is_infantry).count() >= 2).unwrap()
}

#[test]
fn a_pieces_own_order_overrides_its_formations_wherever_it_comes_in_the_list() {
    for own_order_comes_first in [true, false] {
        let mut sitting = Sitting::on_turn_one(&Settings::default());
        let (brigade, before) = (infantry(&sitting), sitting.view("").pieces);
        let [stays, goes] = [&brigade.pieces[0], &brigade.pieces[1]];
        let mut orders = [
            json!({"type": "move", "formation": brigade.id, "to": {"x": 36, "y": 2}}),
            json!({"type": "hold", "piece": stays}),
        ];
        orders.rotate_left(own_order_comes_first.into());
        sitting.send(CONFEDERATE, json!(orders)).unwrap();
        sitting.send(UNION, json!([])).unwrap();
        let after = sitting.view("").pieces;
        assert_eq!(after[stays].centre(), before[stays].centre());
        assert_ne!(after[goes].centre(), before[goes].centre());
    }
}

#[test]
fn every_faulty_order_is_reported_and_none_is_taken() {
    let mut sitting = Sitting::on_turn_one(&Settings::default());
    let (brigade, enemy) = (infantry(&sitting), &brigades(UNION)[0]);
    let orders = json!([
        hold(&brigade),
        hold(&brigade),
        hold(enemy),
        {"type": "hold", "piece": "nobody"},
        {"type": "fly", "piece": brigade.pieces[0]},
        {"type": "repair", "piece": brigade.pieces[1]},
    ]);
    let rejection = sitting.send(CONFEDERATE, orders.clone()).unwrap_err();
    assert_eq!((rejection.kind, rejection.errors.len()), (RejectionKind::IllegalOrders, 5));
    let expected = [
        ("/orders/1/formation", "already has an order, at /orders/0"),
        ("/orders/2/formation", "is not on your side"),
        ("/orders/3/piece", "Name one of your own"),
        ("/orders/4/type", "`hold`"),
        ("/orders/5", "train"),
    ];
    for (error, (pointer, hint)) in rejection.errors.iter().zip(expected) {
        assert!(error.pointer.starts_with(pointer) && error.detail.contains(hint), "{error:?}");
    }
    assert_eq!([rejection.errors[0].clashes_with, rejection.errors[1].clashes_with], [Some(0), None]);
    assert_eq!(rejection.errors[4].rule, Some("houter.repair-rails".into()));
    assert_eq!(sitting.view(CONFEDERATE).orders, []);

    let (game, seat, orders) = (&sitting.game, &CONFEDERATE.into(), read_orders(orders));
    let checked = game.check(seat, &game.prompt(seat).unwrap().id, Some(&orders), Time::default()).unwrap();
    assert_eq!(checked.errors, rejection.errors);
    assert_eq!(game.faults(seat, &orders, Time::default()), Ok(rejection.errors));
}

#[test]
fn a_piece_takes_one_order_of_each_aspect() {
    let mut sitting = Sitting::new();
    let mut pieces = sitting.view("").pieces.into_iter();
    let (gun, _) = pieces.find(|(_, piece)| piece.kind == "gun" && piece.side == Some(CONFEDERATE.into())).unwrap();
    let rounds = json!({"type": "ammunition", "piece": gun, "canister": 1});
    assert!(sitting.send(CONFEDERATE, json!([rounds, rounds])).is_err());
    sitting.send(CONFEDERATE, json!([rounds, {"type": "deploy", "piece": gun, "facing": 77}])).unwrap();
    let gun = &sitting.view(CONFEDERATE).pieces[&gun];
    assert_eq!((gun.facing.unwrap().as_degrees(), gun.facts.houter.rounds.unwrap().canister), (77, 1));
}

#[test]
fn orders_are_saved_in_one_spelling_with_no_nulls() {
    let mut sitting = Sitting::on_turn_one(&Settings::default());
    let piece = &infantry(&sitting).pieces[0];
    let order = json!({"type": "move", "piece": piece, "formation": null, "to": [30.004, 12], "shape": null});
    sitting.answer(CONFEDERATE, Some(json!([order])), false).unwrap();
    let tidy = json!([{"type": "move", "piece": piece, "to": {"x": 30.0, "y": 12.0}}]);
    assert_eq!(json!(sitting.view(CONFEDERATE).orders), tidy);
}

#[test]
fn too_many_orders_are_refused_unread() {
    let rejection = Sitting::new().send(CONFEDERATE, json!(vec![Value::Null; Game::MAX_ORDERS + 1])).unwrap_err();
    assert_eq!(rejection.detail, "There are 501 orders. Send at most 500.");
}

#[test]
fn a_formation_named_as_a_piece_is_told_which_field_to_use() {
    let mut sitting = Sitting::on_turn_one(&Settings::default());
    let orders = json!([{"type": "hold", "piece": infantry(&sitting).id}]);
    let detail = sitting.send(CONFEDERATE, orders).unwrap_err().detail;
    assert!(detail.contains("is a formation, not a piece"), "{detail}");
}
