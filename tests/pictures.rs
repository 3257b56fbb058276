//! The table as SVG and PNG.

use crate::harness::*;

#[test]
fn a_picture_shows_what_its_viewer_could_see_at_that_step() {
    let game = Game::new().set_up();
    let svg = |route: &str, seat| game.get(route).token(game.token(seat)).send();
    let (owners, enemys) = (svg("/board.svg", CONFEDERATE), svg("/board.svg", UNION));
    assert_eq!(owners.header("Content-Type"), Some("image/svg+xml"));
    assert!(owners.body.contains(">depot: 55<") && enemys.body.contains(">depot<") && !enemys.body.contains(": 55"));
    assert!(enemys.body.contains("Turn 1 of 16") && svg("/board.svg?at=1", UNION).body.contains("Setting up"));
    svg("/board.svg?at=99", UNION).problem(404);
}

#[test]
fn a_png_tells_the_enemy_no_more_than_a_spectator() {
    let game = Game::new();
    let [owners, enemys, public] = [Some(game.token(CONFEDERATE)), Some(game.token(UNION)), None]
        .map(|token| game.get("/board.png").token(token).send());
    assert!(public.header("Content-Type") == Some("image/png") && public.body.contains("PNG\r\n"));
    assert!(enemys.body == public.body && owners.body != public.body);
}
