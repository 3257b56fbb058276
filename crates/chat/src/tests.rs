use sandtable_api::{Event, Importance, Time};

use super::*;

#[test]
fn plain_prose_is_left_alone() {
    let prose = "24th Michigan fires at 3rd Arkansas from 8\": 5+1−3 = 3 (no hits). It stands north-west of no. 7!";
    assert_eq!(escape(prose), prose);
}

#[test]
fn markdown_links_and_timestamps_are_escaped() {
    for (text, escaped) in [
        (r"*a* _b_ ~~c~~ ||d|| `e` \", r"\*a\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("[rules](https://example.org)", r"\[rules\](https\://example.org)"),
        ("<t:0:R> <#1> :smile:", r"\<t\:0\:R> \<#1> \:smile:"),
        ("# a\n  > b\n- c\n-# d\n12. e\nf - g", "\\# a\n  \\> b\n\\- c\n\\-# d\n12\\. e\nf - g"),
    ] {
        assert_eq!(escape(text), escaped);
    }
}

#[test]
fn mentions_are_broken() {
    let escaped = escape("@everyone @here <@12> <@!12> <@&34>");
    for mention in ["@everyone", "@here", "<@1", "<@!", "<@&"] {
        assert!(!escaped.contains(mention), "{escaped}");
    }
}

#[test]
fn clipping_keeps_escapes_and_characters_whole() {
    assert_eq!(clip("abc", 3), "abc");
    assert_eq!(clip("abcd", 3), "ab…");
    assert_eq!(clip(r"a\*b", 3), "a…");
    assert_eq!(clip(r"a\\bc", 4), r"a\\…");
    assert_eq!(clip("a🚂🚂", 4), "a🚂…");
    assert_eq!(clip("a🚂🚂", 3), "a…");
    assert_eq!(clip("a", 0), "");
}

#[test]
fn a_timestamp_is_in_seconds() {
    assert_eq!(timestamp(Time::from_millis(1_618_953_630_999)), "<t:1618953630:R>");
}

fn a_turn() -> Vec<Event> {
    let roll = |outcome: &str, text| Event { outcome: Some(outcome.into()), ..Event::new("roll", text) };
    vec![
        Event::new("ready", "*Ann* is ready."),
        Event::new("move", "20th Massachusetts runs 9\" south-west, ending at the crossroads."),
        roll("miss", "24th Michigan fires at 3rd Arkansas from 8\": 5+1−3−1−2 = 0. No hits."),
        roll("hit", "Crane's Section fires at 12th New Jersey: 4+4 = 8. 2 hits."),
        Event::new("of_a_later_game", "*Ann* burns a bridge."),
        Event::new("captured", "24th Michigan captures Wagon 2."),
        Event::new("turn", "Turn 7 of 16."),
    ]
}

#[test]
fn a_digest_that_fits_lacks_only_the_chatter() {
    let whole = digest(&a_turn(), limits::CONTENT);
    let lines: Vec<&str> = whole.lines().collect();
    assert_eq!(lines.len(), 6);
    assert_eq!(lines[3..], [r"\*Ann\* burns a bridge.", "24th Michigan captures Wagon 2.", "**Turn 7 of 16.**"]);
    assert_eq!(digest(&a_turn(), length(&whole)), whole);
    assert_eq!(digest(&a_turn()[..1], limits::CONTENT), "");
}

#[test]
fn a_long_digest_loses_misses_and_then_moves_and_says_so() {
    let shorter = digest(&a_turn(), 250);
    assert!(shorter.starts_with("20th") && !shorter.contains("No hits"), "{shorter}");
    assert!(shorter.ends_with("\n-# 1 lesser event is left out."), "{shorter}");
    assert!(digest(&a_turn(), 200).starts_with("Crane's"));
    assert_eq!(
        digest(&a_turn(), 90),
        "24th Michigan captures Wagon 2.\n**Turn 7 of 16.**\n-# 4 lesser events are left out."
    );
}

#[test]
fn an_events_own_importance_outranks_its_type() {
    let mut events = a_turn();
    (events[1].importance, events[5].importance) = (Some(Importance::Headline), Some(Importance::Cue));
    let whole = digest(&events, limits::CONTENT);
    assert!(whole.starts_with("**20th") && !whole.contains("captures"), "{whole}");
}

#[test]
fn a_digest_fits_any_room_and_never_ends_a_line_inside_an_escape() {
    let mut events = a_turn();
    events.insert(0, Event::new("result", "🚂*_".repeat(40)));
    for most in 0..700 {
        let digest = digest(&events, most);
        assert!(length(&digest) <= most, "{most}: {digest}");
        assert!(!digest.contains(r"\…") && digest.matches("**").count().is_multiple_of(2), "{most}: {digest}");
        assert!(most < 50 || digest.starts_with("**🚂"), "{most}: {digest}");
    }
}
