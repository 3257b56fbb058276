//! How faulty text is refused.

use sandtable_api::Time;
use sandtable_rules::{Rejection, RejectionKind};

use super::Desk;

fn refusal(desk: &Desk, text: &str) -> Rejection {
    let prompt = desk.game.prompt(&desk.seat).unwrap().id;
    desk.game.read_text(&desk.seat, &prompt, text, Time::default()).unwrap_err()
}

#[track_caller]
fn assert_told(desk: &Desk, cases: &[(&str, &str)]) {
    let untold = cases.iter().filter_map(|(text, hint)| {
        let errors = desk.errors(text);
        let is_told = matches!(&errors[..], [only] if only.detail.contains(hint));
        (!is_told).then(|| format!("{hint}\n{errors:#?}"))
    });
    let untold: Vec<String> = untold.collect();
    assert!(untold.is_empty(), "{}", untold.join("\n"));
}

#[test]
fn a_slip_is_quoted_back_with_the_nearest_word() {
    assert_told(
        &Desk::in_houter(),
        &[
            ("4-vx load train", r#""4-vx" is not a piece or formation. Did you mean "4-va"?"#),
            ("4th Virgina load train", r#""4th Virgina" is not a piece or formation. Did you mean "4th Virginia"?"#),
            ("move trian", r#""trian" is not a piece or formation. Did you mean "train"?"#),
            ("Mississippi dig", r#"Did you mean "13th Mississippi"?"#),
            ("4-va lod train", r#""lod" is not an order. Did you mean "load"?"#),
            ("4-va load trian", r#""trian" is not part of the order `load`. Did you mean "train"?"#),
            (
                "4-va move to frod in column",
                r#""frod" is not a piece, a place or a point such as 30,12. Did you mean "ford"?"#,
            ),
            ("4-va move to the Stone Brige", r#""Stone Brige" is not a piece, a place or a point such as 30,12. Did"#),
            ("4-va move to ford in colum", r#"Did you mean "column"?"#),
            ("4-va move to ford facng 90", r#""facng" is not part of the order `move`. Did you mean "facing"?"#),
            ("4-va move facing nroth", r#"Did you mean "north"?"#),
            ("train move branch sout", r#""sout" is not a line. Did you mean "south"?"#),
        ],
    );
    assert_told(&Desk::at("last-stand-hill"), &[("l standing ordr fire", r#"Did you mean "standing order"?"#)]);
    assert_told(&Desk::at("san-juan-hill"), &[("talavera 9 hold", r#""talavera 9" is not a piece or formation."#)]);
}

#[test]
fn any_other_mistake_is_told_what_would_work() {
    assert_told(
        &Desk::in_houter(),
        &[
            ("4-va", "An order is missing. The orders are `deploy`, `enter`,"),
            ("4-va fly", r#""fly" is not an order. The nearest is "#),
            ("move to ford", "A piece or formation is missing. Begin with"),
            ("?", "A piece or formation is missing."),
            ("👍", "A piece or formation is missing."),
            ("4-va load", "A piece is missing. Write `load PIECE [from PIECE]`."),
            ("4-va move north", "? Write `move [via POINT…] [to WHERE]"),
            ("4-va dig deep", r#""deep" is not part of the order `dig`. Write `dig`."#),
            ("4-va move to 30", r#""30" is not a piece, a place or a point such as 30,12. Write `move"#),
            ("4-va move to 99999,1", r#""99999" is not"#),
            ("4-va move to ford to bridge", r#""to bridge" gives `to` a second time."#),
            ("lyle resupply canister 1.5", r#""1.5" is not a whole number from 0 up."#),
            ("lyle resupply canister -1", r#""-1" is not a whole number from 0 up."#),
            ("2-ky hold", "is not on your side"),
        ],
    );
}

#[test]
fn the_nearest_subject_is_one_that_the_seat_commands() {
    let detail = &Desk::in_houter().errors("2nd Kentuky hold")[0].detail;
    assert!(!detail.contains("Kentucky"), "{detail}");
}

#[test]
fn every_faulty_line_is_reported_in_order_whoever_refuses_it() {
    let desk = Desk::in_houter();
    let text = "4-va repair\n\n27-va dgi; train move\n8-ga hold\r\n8-ga dig";
    let rejection = refusal(&desk, text);
    let expected = [
        (r#"Line 1, "4-va repair": "#, Some("houter.repair-rails")),
        (r#"Line 3, "27-va dgi": "dgi" is not an order. Did you mean "dig"?"#, None),
        (r#"Line 5, "8-ga dig": The piece "8-ga" already has an order, on line 4; give it only one."#, None),
    ];
    assert_eq!((rejection.kind, rejection.errors.len()), (RejectionKind::IllegalOrders, expected.len()));
    for (error, (start, rule)) in rejection.errors.iter().zip(expected) {
        assert!(error.detail.starts_with(start), "{error:?}");
        assert_eq!((error.pointer.as_str(), &error.rule), ("/text", &rule.map(Into::into)));
    }
    assert_eq!(desk.errors(text), rejection.errors);
}

#[test]
fn long_text_is_refused_unread_and_is_not_echoed() {
    let desk = Desk::in_houter();
    for (text, kind, hint) in [
        (" ".repeat(100_001), RejectionKind::InvalidField, "at most 100000 characters"),
        ("x;".repeat(501), RejectionKind::InvalidField, "There are 501 orders. Send at most 500."),
        ("é".repeat(2_001), RejectionKind::IllegalOrders, "at most 2000 characters"),
    ] {
        let rejection = refusal(&desk, &text);
        assert_eq!((rejection.kind, rejection.errors[0].pointer.as_str()), (kind, "/text"));
        assert!(rejection.detail.contains(hint) && rejection.detail.len() < 400, "{rejection:?}");
    }
    assert_eq!(desk.errors(&" ".repeat(100_000)), []);
}

#[test]
fn only_the_first_twenty_mistakes_are_searched_for_a_nearest_word() {
    let errors = Desk::in_houter().errors(&"4-va lod train\n".repeat(500));
    assert_eq!((errors.len(), errors.iter().filter(|error| error.detail.contains("Did you mean")).count()), (500, 20));
    assert!(errors[499].detail.starts_with(r#"Line 500, "4-va lod train": "lod" is not an order. The orders are"#));
}
