//! What a restored server does about the world outside: webhooks' receivers, and bots' cursors.

use std::path::Path;

use crate::backups::{back_up, restore};
use crate::harness::discord::Discord;
use crate::harness::*;

#[test]
fn a_restore_posts_to_no_webhook_until_the_command_that_it_prints_is_run() {
    let (database, receiver, folder) = (Database::empty(), Receiver::start(), tempfile::tempdir().unwrap());
    let old = Server::for_webhooks(&database);
    let game = Game::on(&old);
    game.hosted("/webhooks", &json!({"url": receiver.url})).send().expect(201);
    drop(old);
    let (file, data_dir) = (folder.path().join("club.backup"), folder.path().join("Ann's trial $run"));
    std::fs::write(&file, back_up(&database)).unwrap();
    let data_dir = data_dir.to_str().unwrap();
    let said = run(&["restore", file.to_str().unwrap(), "--data-dir", data_dir]).succeeded();

    let trial = Server::start(&["--no-rate-limit", "--allow-private-webhooks", "--data-dir", data_dir], &[]);
    let (game, later) = (game.via(&trial), Receiver::start());
    let first = game.step().unwrap();
    // A webhook that is registered afterwards is not paused, and shows that deliveries have had their chance.
    game.hosted("/webhooks", &json!({"url": later.url})).send().expect(201);
    let last = game.step().unwrap();
    later.until_step(last);
    assert_eq!(receiver.deliveries().len(), 0);
    let status = || game.get("/webhooks").token(game.host()).ok()["webhooks"][0]["status"].take();
    assert_eq!(status(), "paused");
    assert!(said.contains("Paused 1 webhook,") && trial.log().contains("sandtable webhook resume"), "{said}");

    let mut shell = without_settings("/bin/sh");
    shell.env("PATH", Path::new(env!("CARGO_BIN_EXE_sandtable")).parent().unwrap());
    assert_eq!(Ran::from(shell.args(["-c", said.lines().last().unwrap()])).succeeded(), "Resumed 1 webhook.\n");
    assert_eq!(Vec::from_iter(receiver.until_step(last).iter().map(Delivery::seq)), Vec::from_iter(first..=last));
    assert_eq!(status(), "active");

    let (copy, secret) = (Database::empty(), "hunter2");
    let url = copy.url.replace("@localhost", &format!(":{secret}@localhost"));
    let said = run(&["restore", file.to_str().unwrap(), "--database-url", &url]).succeeded();
    assert!(said.ends_with("sandtable webhook resume --database-url URL\n") && !said.contains(secret), "{said}");
}

/// A server, and a game of the key's on it.
struct Club {
    server: Server,
    database: Database,
    game: Game,
    key: String,
}

impl Club {
    fn start() -> Self {
        let database = Database::empty();
        let (server, key) = (Server::on(&database, &["--no-rate-limit"]), database.create_key());
        let created = server.post("/v1/games").token(&*key).json(&json!({"scenario": HOUTER})).send().expect(201);
        Self { game: Game::from_reply(&server, created).joined(), server, database, key }
    }

    fn restored(&self, backup: &[u8]) -> Self {
        let database = Database::empty();
        restore(&database, backup).succeeded();
        let server = Server::on(&database, &["--no-rate-limit"]);
        Self { game: self.game.via(&server), server, database, key: self.key.clone() }
    }

    fn play(&self, steps: usize) {
        let chat = || self.game.post("/chat").token(self.game.token(UNION)).json(&json!({"text": "Hm", "to": "all"}));
        (0..steps).for_each(|_| drop(chat().ok()));
    }

    fn feed(&self, after: &str) -> Request {
        self.server.get(&format!("/v1/feed?wait=0&after={after}")).token(&*self.key)
    }

    fn cursor(&self) -> String {
        self.feed("now").ok()["cursor"].text().into()
    }

    fn steps_after(&self, cursor: &str) -> Vec<u64> {
        self.feed(cursor).ok()["steps"].list().iter().map(|step| step["seq"].number()).collect()
    }

    #[track_caller]
    fn assert_refuses(&self, cursor: &str) {
        let problem = self.feed(cursor).refused(422);
        assert_eq!(problem["code"], "invalid_query");
        assert!(problem["detail"].text().contains("restored"), "{problem}");
    }
}

#[test]
fn a_cursor_from_after_the_backup_is_refused_however_far_the_feed_has_grown() {
    let original = Club::start();
    let (before, seq) = (original.cursor(), original.game.seq());
    // This step is in the backup, and has yet to be read from the feed.
    original.play(1);
    let backup = back_up(&original.database);
    original.play(2);
    let after = original.cursor();

    let first = original.restored(&backup);
    first.feed(&after).refused(422);
    first.play(5);
    first.assert_refuses(&after);
    assert_eq!(first.steps_after(&before), Vec::from_iter(seq + 1..=seq + 6));
    assert_eq!(first.steps_after(""), Vec::from_iter(1..=seq + 6));
    let of_first = first.cursor();
    first.play(1);
    assert_eq!(first.steps_after(&of_first), [seq + 7]);

    // The same backup again: the first copy's steps are lost as well.
    let second = original.restored(&backup);
    second.play(9);
    second.assert_refuses(&after);
    second.assert_refuses(&of_first);

    // A backup of the first copy keeps that copy's cursors, and still refuses the original's.
    let third = first.restored(&back_up(&first.database));
    third.play(1);
    third.assert_refuses(&after);
    assert_eq!(third.steps_after(&of_first), [seq + 7, seq + 8]);
    assert_eq!(third.steps_after(&before), Vec::from_iter(seq + 1..=seq + 8));
}

#[test]
fn the_discord_bot_stops_and_says_why_when_its_cursor_is_refused() {
    let (Club { server, database, game, key }, discord) = (Club::start(), Discord::start());
    let copy = Database::empty();
    restore(&copy, &back_up(&database)).succeeded();
    game.step().unwrap();
    let mut bot = Bot::start(&mut Bot::command(&server, &discord, &key), &discord);
    let address = server.url.replace("http://", "");
    drop(server);
    let _restored = Server::on(&copy, &["--listen", &address]);
    assert_eq!(wait_for("the bot to stop", || bot.status()), 1);
    assert!(bot.log().contains("restored from a backup; start the bot again"));
}
