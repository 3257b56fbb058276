//! Pictures of simulated games, read back as XML and as pixels.

use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::Document;
use sandtable_api::{GameId, View, You};
use sandtable_bots::{Matchup, Simulation};
use sandtable_catalogue::CATALOGUE;
use sandtable_rules::Scenario;
use serde_json::json;

use crate::looks::Looks;
use crate::{Painter, pieces, png};

fn views(scenario: &Scenario, you: You) -> impl Iterator<Item = View> {
    let matchup = Matchup::of(scenario);
    Simulation::new(&matchup, 1).unwrap().map(move |step| step.unwrap().game.view(GameId::default(), &you))
}

fn houter(side: &str) -> (Scenario, View) {
    let scenario = CATALOGUE.built_in("houter-junction").unwrap();
    let opening = views(&scenario, You::Player { seat: side.into(), side: side.into() }).next().unwrap();
    (scenario, opening)
}

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    document.descendants().filter(|node| node.has_tag_name("text")).map(|node| node.text().unwrap().into()).collect()
}

#[test]
fn a_regiment_shows_each_figure_that_stands_and_those_fallen_from_a_stand_that_is_left() {
    let (scenario, view) = houter("confederate");
    let mut regiment = view.pieces["8-ga"].clone();
    (regiment.figures, regiment.facts.houter.stands) = (Some(9), Some(3));
    let drawn = pieces::draw(&Looks::of(scenario.module()), &regiment, 1.0).unwrap();
    assert_eq!(["<rect", "#rebel", "#fallen"].map(|part| drawn.matches(part).count()), [3, 9, 3]);
}

#[test]
fn cargo_is_labelled_only_for_a_viewer_who_knows_it() {
    for (side, label) in [("confederate", "depot: 55"), ("union", "depot")] {
        let (scenario, view) = houter(side);
        assert!(texts(&Painter::new(&scenario).svg(&view)).contains(&label.into()), "{side}");
    }
}

#[test]
fn a_name_stays_text() {
    let (scenario, mut view) = houter("union");
    view.name = Some("</text><script>&'\"\u{ffff}".into());
    view.pieces.insert("<g>".into(), serde_json::from_value(json!(view.pieces["train"])).unwrap());
    let texts = texts(&Painter::new(&scenario).svg(&view));
    assert!(texts[0] == "</text><script>&'\"" && texts.contains(&"<g>".into()), "{texts:?}");
}

#[test]
fn a_png_has_its_text_drawn_with_no_font_from_the_machine() {
    let (scenario, view) = houter("union");
    let pixels = Pixmap::decode_png(&png(&Painter::new(&scenario).svg(&view)).unwrap()).unwrap();
    assert_eq!((pixels.width(), pixels.height()), (1400, 1014));
    let heading = (0..40).flat_map(|y| (0..400).map(move |x| (x, y)));
    let lettering = heading.filter(|&(x, y)| pixels.pixel(x, y).unwrap().red() > 200).count();
    assert!(lettering > 1000, "only {lettering} pixels of the heading are lit");
}
