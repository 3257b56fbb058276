//! A game's `web/` folder is whole, and draws every piece.

use std::collections::BTreeSet;
use std::fs;

use resvg::usvg::roxmltree::Document;
use sandtable_api::{GameId, View, You};
use sandtable_bots::{Matchup, Simulation};
use sandtable_render::Painter;

use crate::Suite;

pub fn the_module_lists_every_file_of_its_art_and_controls(suite: &Suite) {
    let on_disk = fs::read_dir(format!("{}/web", suite.folder)).unwrap();
    let on_disk = on_disk.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let needed = ["controls.js", "looks.json", "symbols.svg"].map(String::from);
    for name in on_disk.filter(|name| !name.starts_with('.')).chain(needed) {
        assert!(suite.module().web_file(&name).is_some(), "`game_module!` must list web/{name}");
    }
}

pub fn every_piece_has_a_look_whose_symbols_exist(suite: &Suite) {
    for scenario in suite.scenarios() {
        let steps = Simulation::new(&Matchup::of(scenario), 1).unwrap();
        let views: Vec<View> = steps.map(|step| step.unwrap().game.view(GameId::default(), &You::Spectator)).collect();
        let painter = Painter::new(scenario);
        let missing = painter.missing_art(views.iter().step_by(3).flat_map(|view| view.pieces.values()));
        assert!(missing.is_empty(), "{}: {missing:#?}", scenario.id());

        let svg = painter.svg(views.last().unwrap());
        let document = Document::parse(&svg).unwrap();
        let ids: Vec<&str> = document.descendants().filter_map(|node| node.attribute("id")).collect();
        let mut seen = BTreeSet::new();
        let twice: Vec<_> = ids.iter().filter(|id| !seen.insert(**id)).collect();
        assert!(twice.is_empty(), "{twice:?} must be renamed: the shared art or the map has the same id");
        for symbol in document.descendants().filter_map(|node| node.attribute("href")?.strip_prefix('#')) {
            assert!(ids.contains(&symbol), "{} has no symbol {symbol}", scenario.id());
        }
    }
}
