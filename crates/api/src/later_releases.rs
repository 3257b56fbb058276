//! Another program must go on reading the replies of a server that is newer than these types.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{
    Answer, Assignment, Clock, Field, Map, OnTimeout, OptionValue, Point, Status, Takes, Terrain, You, houter,
};

fn read<T: DeserializeOwned>(json: Value) -> T {
    serde_json::from_value(json).unwrap()
}

#[test]
fn new_fields_are_passed_over_even_in_types_that_requests_share() {
    let map: Map = read(json!({
        "width": 48, "height": 36, "season": "winter",
        "terrain": [{"kind": "hill", "height": 2, "points": [{"x": 1, "y": 2, "z": 3}]}],
        "places": [{"id": "mill", "name": "The mill", "x": 4, "y": 5, "worth": 1}],
    }));
    assert_eq!((map.terrain[0].kind, map.terrain[0].points[0]), (Terrain::Hill, Point::at(1, 2)));
    assert_eq!(map.places[0].point(), Point::at(4, 5));

    let quiet_hours = json!({"from": "22:00", "to": "08:00", "zone": "UTC", "weekends": true});
    let clock: Clock = read(json!({"seconds": 60, "on_timeout": "hold", "bank": 5, "quiet_hours": quiet_hours}));
    assert_eq!((clock.seconds, clock.on_timeout), (60, OnTimeout::Hold));

    let order = json!({"type": "charge", "piece": "4-va", "target": "7-wi", "cheer": true});
    let answer: Answer = read(json!({"prompt": "p1", "orders": [order], "confidence": 0.9}));
    let (_, action) = answer.orders.unwrap()[0].read::<houter::Action>().unwrap();
    assert_eq!(action, houter::Action::Charge { target: "7-wi".into() });
}

#[test]
fn new_words_are_read_as_unknown() {
    assert_eq!(read::<Terrain>(json!("swamp")), Terrain::Unknown);
    assert_eq!(read::<Status>(json!("abandoned")), Status::Unknown);
    assert_eq!(read::<houter::Shape>(json!("square")), houter::Shape::Unknown);
    assert_eq!(read::<You>(json!({"role": "coach", "side": "union"})), You::Unknown);
    let field: Field = read(json!({"name": "cards", "text": "Which", "takes": "some_of", "most": 2}));
    assert_eq!(field.takes, Takes::Unknown);
    assert_eq!(read::<OptionValue>(json!(3)), OptionValue::Unknown(json!(3)));
    assert_eq!(read::<Assignment>(json!({"to_umpire": true})), Assignment::Unknown(json!({"to_umpire": true})));
    assert_eq!(read::<Assignment>(json!({"to_seat": "union"})), Assignment::ToSeat("union".into()));
}
