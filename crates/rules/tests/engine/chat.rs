//! Who hears what is said.

use super::*;

fn table(chat: bool) -> Sitting {
    Sitting::try_new(&Settings { chat: Some(chat), umpire: true, ..seated(&[CONFEDERATE, UNION, UNION]) }).unwrap()
}

fn whisper(text: &str) -> Input {
    Input::SideChat { seat: "union-1".into(), text: Some(text.into()) }
}

fn hearers(sitting: &Sitting) -> Vec<&'static str> {
    let everyone = ["union-1", "union-2", "umpire", CONFEDERATE, "spectator"];
    everyone.into_iter().filter(|seat| !sitting.told(seat).is_empty()).collect()
}

#[test]
fn side_chat_is_for_the_side_and_the_umpire_even_after_the_end() {
    let mut sitting = table(true);
    sitting.step(whisper(" Make for the ford ")).unwrap();
    assert_eq!(hearers(&sitting), ["union-1", "union-2", "umpire"]);
    assert_eq!(sitting.told("union-2")[0].said.as_deref(), Some("Make for the ford"));

    let whispered = sitting.last_reports.clone();
    sitting.step(Input::Concede { seat: CONFEDERATE.into() }).unwrap();
    sitting.last_reports = whispered;
    assert_eq!(hearers(&sitting), ["union-1", "union-2", "umpire"]);
    assert!(!json!(sitting.verified()).to_string().contains("Make for"));
}

#[test]
fn table_chat_is_for_everyone_and_is_in_the_record() {
    let mut sitting = table(true);
    sitting.step(Input::Chat { from: sitting.viewer(CONFEDERATE), text: "Good luck".into() }).unwrap();
    assert_eq!(hearers(&sitting).len(), 5);
    assert_eq!(sitting.verified().steps[1].events[0].text, "The confederate seat says: Good luck");
}

#[test]
fn with_chat_off_only_those_in_charge_can_speak() {
    let mut sitting = table(false);
    let say = |from| Input::Chat { from, text: "Five minutes".into() };
    assert_eq!(sitting.refusal(whisper("Psst")), Some(RejectionKind::ChatOff));
    assert_eq!(sitting.refusal(say(sitting.viewer(CONFEDERATE))), Some(RejectionKind::ChatOff));
    for input in [say(You::Host), say(You::Umpire), Input::Announce { text: "Lunch".into() }] {
        assert_eq!(sitting.refusal(input), None);
    }
}

#[test]
fn a_message_is_one_line_of_up_to_500_characters() {
    let mut sitting = table(true);
    for bad in ["", "  ", "two\nlines", "\u{202e}backwards", &"é".repeat(501)] {
        assert_eq!(sitting.step(whisper(bad)).unwrap_err().errors[0].pointer, "/text");
    }
    assert_eq!(sitting.refusal(whisper(&"é".repeat(500))), None);
}
