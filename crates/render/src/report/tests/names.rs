//! No name changes what a report says of its bearer.

use sandtable_catalogue::CATALOGUE;

use super::Finished;

/// All that the story and the losses say, however it is cut into paragraphs.
fn account(id: &str, toml: &str) -> String {
    let read = Finished::simulation_of(CATALOGUE.load(id.into(), toml).unwrap(), 1).read();
    read.paragraphs.into_iter().skip_while(|text| text != "The battle").collect::<Vec<_>>().join(" ")
}

fn toml_of(id: &str) -> &'static str {
    CATALOGUE.0.iter().flat_map(|game| game.scenarios).find(|(each, _)| *each == id).unwrap().1
}

#[test]
fn a_full_stop_in_a_summits_name_does_not_end_the_sentence() {
    let account = account("san-juan-hill", &toml_of("san-juan-hill").replace("Kettle Hill", "Mt. Kettle"));
    assert!(account.contains("reach the trenches on Mt. Kettle. "), "{account}");
    assert!(!account.contains("need a clear line"), "{account}");
}

#[test]
fn punctuation_articles_and_digits_in_every_name_change_nothing_else() {
    const TAIL: &str = " St. It: 1, but (the overwhelmed); and no. 2";
    for id in CATALOGUE.built_in_ids() {
        let mut parts = toml_of(id).split("name = \"");
        let head = parts.next().unwrap().to_string();
        let renamed = parts.fold(head, |toml, part| toml + "name = \"" + &part.replacen('"', &format!("{TAIL}\""), 1));
        let awkward = account(id, &renamed);
        assert!(awkward.contains(TAIL), "{id}");
        assert_eq!(awkward.replace(TAIL, ""), account(id, toml_of(id)), "{id}");
    }
}
