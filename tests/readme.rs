//! Runs the README's walk-through just as it is printed, but for the server's address.

use crate::harness::*;

const README: &str = include_str!("../README.md");
const DEFAULT_URL: &str = "http://127.0.0.1:8080";

fn walk_through() -> String {
    let (_, section) = README.split_once("\n## A first game").unwrap();
    let section = section.split("\n## ").next().unwrap();
    section.split("```sh\n").skip(1).map(|block| block.split_once("```").unwrap().0).collect()
}

#[test]
fn the_walk_through_starts_the_train_and_hides_the_cargo() {
    let (server, script) = (Server::shared(), walk_through());
    assert!(script.contains(DEFAULT_URL));
    let script = script.replace(DEFAULT_URL, &server.url);
    let printed = Ran::from(without_settings("sh").args(["-euc", &script]).env("no_proxy", "127.0.0.1")).succeeded();

    let replies: Vec<Value> = serde_json::Deserializer::from_str(&printed).into_iter().map(Result::unwrap).collect();
    assert!(replies.iter().all(|reply| reply.get("code").is_none()), "something was refused: {printed}");
    let depot_of = |side| &replies.iter().find(|reply| reply["you"]["side"] == side).unwrap()["pieces"]["depot"];
    assert_eq!((depot_of(CONFEDERATE).get("cargo"), depot_of(UNION).get("cargo")), (Some(&json!(55)), None));
    let mut events = replies.last().unwrap()["steps"].list().iter().flat_map(|step| step["events"].list());
    assert!(events.any(|event| event["rule"] == "houter.train-start"), "{printed}");
}
