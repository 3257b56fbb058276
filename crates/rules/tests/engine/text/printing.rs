//! Orders printed as text.

use sandtable_api::{Order, Time};
use serde_json::{Value, json};

use super::Desk;

#[test]
fn the_longest_path_that_any_game_allows_fits_in_an_order() {
    let path = vec![json!({"x": -9999.99, "y": -9999.99}); 64];
    let (desk, order) = (Desk::in_houter(), json!({"type": "move", "piece": "4-va", "path": path, "to": "ford"}));
    let line = desk.language.print(&serde_json::from_value(order.clone()).unwrap()).unwrap();
    assert_eq!(desk.read(&line), json!([order]));
}

#[test]
fn a_check_prints_orders_tidily_and_only_if_all_can_be_read_back() {
    let Desk { game, seat, .. } = Desk::in_houter();
    let printed = |orders: Value| {
        let orders: Vec<Order> = serde_json::from_value(orders).unwrap();
        game.check(&seat, &game.prompt(&seat).unwrap().id, Some(&orders), Time::default()).unwrap().text
    };
    let untidy = json!({"type": "move", "formation": "pruitt", "to": [30.004, 12], "shape": "line", "facing": null});
    let illegal = json!({"type": "load", "piece": "8-ga", "onto": "train"});
    assert_eq!(printed(json!([untidy, illegal])).unwrap(), "pruitt move to (30, 12) in line\n8-ga load train");
    assert_eq!(printed(json!([])).unwrap(), "");
    assert_eq!(printed(json!([untidy, {"type": "fly", "piece": "8-ga"}])), None);
    assert_eq!(printed(json!([{"type": "hold", "piece": "nobody"}])), None);
}
