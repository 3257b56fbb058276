//! Holds `docs/text-orders.md` to the parser.

use sandtable_api::Time;

use super::Desk;

const PAGE: &str = include_str!("../../../../../docs/text-orders.md");

#[test]
fn the_opening_example_reads_and_the_mistake_is_as_quoted() {
    let desk = Desk::in_houter();
    assert_eq!(desk.read(PAGE.split("```").nth(1).unwrap()).as_array().unwrap().len(), 3);
    let prompt = desk.game.prompt(&desk.seat).unwrap().id;
    let refusal = desk.game.read_text(&desk.seat, &prompt, "train move\n4-va lod train", Time::default()).unwrap_err();
    assert!(PAGE.contains(&format!("\n> {}\n", refusal.errors[0].detail)), "{refusal:?}");
}
