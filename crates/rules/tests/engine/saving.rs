//! Saved games.

use sandtable_api::Settings;
use sandtable_rules::{Game, LoadError};
use serde_json::{Value, json};

use super::{CONFEDERATE, Sitting, UNION, brigades, hold, houter};

fn load_changed(game: &Game, change: impl FnOnce(&mut Value)) -> Result<Game, LoadError> {
    let mut saved = serde_json::from_slice(&game.save()).unwrap();
    change(&mut saved);
    Game::load(&houter(), saved.to_string().as_bytes())
}

#[test]
fn a_loaded_game_keeps_the_answers_already_given() {
    let mut sitting = Sitting::on_turn_one(&Settings::default());
    sitting.send(CONFEDERATE, json!([hold(&brigades(CONFEDERATE)[0])])).unwrap();
    let before = sitting.view(CONFEDERATE);
    sitting.game = Game::load(&houter(), &sitting.game.save()).unwrap();
    assert_eq!(sitting.view(CONFEDERATE), before);
}

#[test]
fn a_saved_order_that_is_no_longer_legal_is_dropped() {
    let mut sitting = Sitting::on_turn_one(&Settings::default());
    sitting.send(CONFEDERATE, json!([])).unwrap();
    let retired = json!([{"type": "parley", "piece": "train"}]);
    sitting.game =
        load_changed(&sitting.game, |saved| saved["ledger"]["answers"][CONFEDERATE]["orders"] = retired).unwrap();
    sitting.send(UNION, json!([])).unwrap();
    assert_eq!(sitting.view("").turn, 2);
}

#[test]
fn a_newer_format_is_recognised_whatever_its_layout() {
    let newer = Game::FORMAT + 1;
    let loaded = load_changed(&Sitting::new().game, |saved| *saved = json!({"format": newer, "parts": []}));
    assert!(matches!(loaded, Err(LoadError::NewerFormat(format)) if format == newer));
}

#[test]
fn a_damaged_game_is_refused_without_quoting_its_secrets() {
    let game = Sitting::new().game;
    let cut_short = Game::load(&houter(), &game.save()[..100]);
    let misplaced = load_changed(&game, |saved| saved["ledger"]["seq"] = saved["ledger"]["dice"]["seed"].clone());
    for loaded in [cut_short, misplaced] {
        let message = loaded.err().unwrap().to_string();
        assert!(message.starts_with("the saved game is damaged") && !message.contains("0707"), "{message}");
    }
}
