//! Games that were saved by earlier releases.

use super::*;

#[test]
fn each_fate_in_formats_1_and_2_becomes_a_fate_or_a_plight() {
    let words = ["waiting", "scuttled", "sunk", "aground", "struck", "escaped", "left"].map(|word| (json!(word), word));
    let others = [(json!("in_action"), IN_ACTION), (json!({"sinking": {"moves": 2}}), "sinking")];
    for ((fate, status), format) in words.into_iter().chain(others).zip([1, 2].into_iter().cycle()) {
        let mut play = duel().start();
        let ships = [("colon", json!("in_action")), ("brooklyn", fate)].map(|(id, fate)| {
            json!({"base": Base::of(&play.piece(id)), "speed": 1, "fate": fate, "holes": [], "judged": 0,
                "bridge_moves": 0, "turret_moves": 0, "loaded_at": null,
                "hits": {"hull": 2, "waterline": 0, "funnel": 0}})
        });
        let mut saved: Value = serde_json::from_slice(&play.game.save()).unwrap();
        saved["format"] = json!(format);
        saved["state"]["battle"] =
            json!({"gunnery": "salvo", "turn": 1, "side": "spanish", "phase": "move", "ships": ships});
        play.game = Game::load(play.game.scenario(), saved.to_string().as_bytes()).unwrap();
        assert_eq!((play.status("brooklyn").as_str(), play.speeds("brooklyn")), (status, (9.0, 54.0)));
        let is_on_table = [IN_ACTION, "sinking", "aground", "struck"].contains(&status);
        assert_eq!(play.piece("brooklyn").centre().is_some(), is_on_table, "{status}");
    }
}
