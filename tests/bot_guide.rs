//! Runs the commands in the guide for bot authors just as they are printed, but for the server's address.

use std::path::Path;

use crate::harness::*;

const GUIDE: &str = include_str!("../docs/bots.md");

#[test]
fn the_guide_regains_a_token_reads_the_feed_and_gives_orders_as_text() {
    // The examples have tests of their own.
    let (guide, _) = GUIDE.split_once("\n## The Rust client").unwrap();
    let script: String = guide.split("```sh\n").skip(1).map(|block| block.split_once("```").unwrap().0).collect();
    let script = script.replace("http://127.0.0.1:8080", &Server::shared().url);
    let binaries = Path::new(env!("CARGO_BIN_EXE_sandtable")).parent().unwrap().display();
    let mut shell = without_settings("timeout");
    shell.args([&WAIT_LIMIT.as_secs().to_string(), "sh", "-euc", &format!("PATH='{binaries}':$PATH\n{script}")]);
    let printed =
        Ran::from(shell.env("no_proxy", "127.0.0.1").env("DATABASE_URL", &Database::shared().url)).succeeded();

    let replies: Vec<Value> = serde_json::Deserializer::from_str(&printed).into_iter().map(Result::unwrap).collect();
    assert!(replies.iter().all(|reply| reply.get("code").is_none()), "something was refused: {printed}");
    let [list, missed, notes, deployed, feed, checked, ordered] = &replies[..] else { panic!("{printed}") };
    assert_eq!((list["games"].list().len(), &missed["steps"][0]["seq"], &notes["told"]), (1, &json!(1), &json!(1)));
    assert!(feed["steps"].list().iter().any(|step| step["seq"] == deployed["seq"]), "{printed}");
    assert!(!checked["text"].text().is_empty() && ordered["seq"].number() > deployed["seq"].number());
}
