//! `sandtable backup` and `sandtable restore`.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;
use std::sync::LazyLock;
use std::thread;

use jiff::{SignedDuration, Timestamp};
use nix::sys::signal::Signal;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

use crate::harness::*;

const TITLE: &str = "Sandtable backup, format 1\n";

/// A database with a row in every table and no server, and its backup.
struct Club {
    database: Database,
    backup: Vec<u8>,
}

static CLUB: LazyLock<Club> = LazyLock::new(|| {
    let (database, receiver) = (Database::empty(), Receiver::start());
    let key = database.run(&["key", "create", "Zoë's \\. bot"]).succeeded();
    let server = Server::for_webhooks(&database);
    let create = |route, body| server.post(route).token(key.trim()).key(&fresh_key()).json(&body).send().expect(201);
    let settings = json!({"scenario": HOUTER, "metadata": {"note": "\n\\.\n\t\\N \u{0} é"}});
    let game = Game::from_reply(&server, create("/v1/games", settings)).joined();
    game.hosted("/webhooks", &json!({"url": receiver.url})).send().expect(201);
    let seq = game.step().unwrap();
    wait_for("the delivery", || {
        (game.get("/webhooks").token(game.host()).ok()["webhooks"][0]["delivered"] == seq).then_some(())
    });
    let tokens = json!({"keep": {game.host(): []}, "forget": []});
    server.post("/device").header("Origin", &server.url).json(&tokens).ok();
    let convention = Convention::from_reply(&server, &create("/v1/conventions", json!({"name": "Salute"})));
    let scenario = run(&["scenario", "export", HOUTER]).succeeded();
    let upload = server.post("/v1/scenarios").token(key.trim()).body("application/toml", scenario).send().expect(201);
    convention.roster("Ann\nBea").ok();
    convention.post("/rounds", &json!({"scenario": upload["id"], "draft": true})).send().expect(201);
    let gone = Game::from_reply(&server, create("/v1/games", json!({"scenario": HOUTER})));
    assert_eq!(gone.request("DELETE", "").token(gone.host()).send().status, 204);
    drop(server);
    database.sql("INSERT INTO outages VALUES ('2020-01-01', '2020-01-02')");
    database.sql("INSERT INTO feed_gaps SELECT id, 0, 1 FROM api_keys");
    Club { backup: back_up(&database), database }
});

fn path(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().into()
}

pub(crate) fn back_up(database: &Database) -> Vec<u8> {
    let output = sandtable(&["backup", "-"]).env("DATABASE_URL", &database.url).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

pub(crate) fn restore(database: &Database, backup: &[u8]) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, backup).unwrap();
    database.run(&["restore", file.path().to_str().unwrap()])
}

fn tables(database: &Database) -> Vec<String> {
    database.sql("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public' ORDER BY 1")
}

/// All that a backup should keep: each table's rows, and the next number of each counter. It leaves out the gap that a
/// restore adds to each feed.
fn contents(database: &Database) -> Vec<(String, Vec<String>)> {
    let rows = |table: String| {
        let kept = if table == "feed_gaps" { "resumes_at = 1" } else { "true" };
        let rows = database.sql(&format!("SELECT line::text FROM {table} line WHERE {kept} ORDER BY 1"));
        (table, rows)
    };
    let counters = database.sql("SELECT sequencename || ' ' || coalesce(last_value, 0) FROM pg_sequences ORDER BY 1");
    let ours = tables(database).into_iter().filter(|table| table != "_sqlx_migrations");
    ours.map(rows).chain([("counters".into(), counters)]).collect()
}

/// The club's backup, taken apart as `docs/compatibility.md` describes, changed, and given a true checksum.
fn rewritten(change: impl FnOnce(&mut Value, &mut String)) -> Vec<u8> {
    let body = zstd::decode_all(CLUB.backup.strip_prefix(TITLE.as_bytes()).unwrap()).unwrap();
    let body = String::from_utf8(body).unwrap();
    let (manifest, rows) = body.split_once('\n').unwrap();
    let (mut manifest, mut rows) = (manifest.parse().unwrap(), rows.to_owned());
    change(&mut manifest, &mut rows);
    let mut encoder = zstd::Encoder::new(Vec::from(TITLE), 1).unwrap();
    encoder.include_checksum(true).unwrap();
    write!(encoder, "{manifest}\n{rows}").unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_club_moves_from_the_embedded_database_to_an_outside_one_and_plays_on_with_its_old_links() {
    let (folder, receiver) = (TempDir::new().unwrap(), Receiver::start());
    let old = Server::start(&["--no-rate-limit", "--allow-private-webhooks"], &[]);
    let beside_it = |arguments: &[&str]| Ran::from(sandtable(arguments).arg("--data-dir").arg(old.data_dir()));
    let key = beside_it(&["key", "create", "bot"]).succeeded();
    let create = |server: &Server| {
        let settings = json!({"scenario": HOUTER, "clock": {"seconds": 3600, "on_timeout": "forfeit"}});
        server.post("/v1/games").token(key.trim()).key("first").json(&settings).send().expect(201)
    };
    let game = Game::from_reply(&old, create(&old)).joined().set_up();
    let hook = game.hosted("/webhooks", &json!({"url": receiver.url})).send().expect(201);
    old.post("/v1/scenarios")
        .body("application/toml", run(&["scenario", "export", HOUTER]).succeeded())
        .token(key.trim())
        .send()
        .expect(201);
    let unjoined = Game::create(&old, &json!({"scenario": "santiago"}));
    let convention = Convention::of(&old, 2);
    let round = convention.post("/rounds", &json!({"scenario": HOUTER})).send().expect(201);
    let table = convention.game(&round["tables"][0]);
    let cursor = old.get("/v1/feed?after=now").token(key.trim()).ok()["cursor"].take();
    let (seq, view, hall) = (game.seq(), game.view(CONFEDERATE), convention.view());

    let file = path(&folder, "club.backup");
    let said = beside_it(&["backup", &file]).succeeded();
    assert!(said.contains("3 games, 1 upload, 1 convention and 1 API key"), "{said}");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    beside_it(&["restore", &file]).failed(&["another Sandtable process"]);
    drop(old);
    // The move takes long enough to count as an outage.
    thread::sleep(std::time::Duration::from_secs(3));

    let database = Database::empty();
    let said = database.run(&["restore", &file]).succeeded();
    assert!(said.contains("3 games, 1 upload, 1 convention and 1 API key"), "{said}");
    database.run(&["webhook", "resume"]).succeeded();
    let new = Server::for_webhooks(&database);
    let (game, table) = (game.via(&new), table.via(&new));
    assert_eq!(game.get(&format!("?at={seq}")).token(game.token(CONFEDERATE)).ok(), view);
    assert_eq!(convention.via(&new).view(), hall);
    assert_eq!(create(&new)["host_token"], game.host(), "a repeat still gets the first reply");

    wait_for("the outage to be given back", || (game.seq() > seq).then_some(()));
    let deadline = |view: &Value| view["clock"]["deadline"].text().parse::<Timestamp>().unwrap();
    assert!(deadline(&game.public_view()).duration_since(deadline(&view)) >= SignedDuration::from_secs(3));

    let last = game.play_until(|view| view["turn"] == 2)["seq"].number();
    let verifier = standardwebhooks::Webhook::new(hook["secret"].text()).unwrap();
    for delivery in receiver.until_step(last) {
        verifier.verify(delivery.body.as_bytes(), &delivery.headers).unwrap();
    }
    let feed = new.get(&format!("/v1/feed?after={}", cursor.text())).token(key.trim()).ok();
    let followed = feed["steps"].list().iter().map(|step| step["seq"].number());
    assert_eq!(Vec::from_iter(followed), Vec::from_iter(seq + 1..=last));
    game.post("/concede").token(game.token(UNION)).ok();
    verify(&game.get("/record").ok().to_string()).succeeded();

    unjoined.via(&new).joined().step().unwrap();
    table.set_up();
    Game::on(&new).step().unwrap();
}

#[test]
fn every_row_and_counter_goes_to_the_embedded_database_and_back_through_pipes() {
    let original = contents(&CLUB.database);
    for (table, rows) in &original {
        assert!(!rows.is_empty(), "give the club a row in {table}, and see that a backup's TABLES has it");
    }
    let folder = TempDir::new().unwrap();
    let (first, second, data_dir) = (path(&folder, "first"), path(&folder, "second"), path(&folder, "data"));
    fs::write(&first, &CLUB.backup).unwrap();
    Ran::from(sandtable(&["restore", "-", "--data-dir", &data_dir]).stdin(File::open(first).unwrap())).succeeded();
    run(&["backup", &second, "--data-dir", &data_dir]).succeeded();

    let database = Database::empty();
    database.run(&["restore", &second]).succeeded();
    database.run(&["webhook", "resume"]).succeeded();
    assert_eq!(contents(&database), original);
}

#[test]
fn a_backup_is_of_one_moment_and_holds_up_no_game() {
    let database = Database::empty();
    let server = Server::on(&database, &["--no-rate-limit"]);
    let game = Game::on(&server);
    let (seq, views) = (game.seq(), game.views());
    // Scenarios come early in the file. One that fills the pipe holds the backup there for as long as nobody reads.
    let mut noise = vec![0; 1 << 20];
    ChaCha8Rng::seed_from_u64(1).fill_bytes(&mut noise);
    database.sql(&format!("INSERT INTO scenarios VALUES ('\\x00', 'noise', '{}')", hex::encode(noise)));
    let mut command = sandtable(&["backup", "-", "--database-timeout=5"]);
    command.env("DATABASE_URL", &database.url).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut process = command.spawn().unwrap();
    let (mut pipe, mut backup) = (process.stdout.take().unwrap(), vec![0; TITLE.len()]);
    pipe.read_exact(&mut backup).unwrap();

    assert!(game.clone().set_up().seq() > seq);
    let later = Game::on(&server);
    // The timeout is for the database, and a slow reader does not use it up.
    thread::sleep(std::time::Duration::from_secs(5));
    assert!(process.try_wait().unwrap().is_none());
    pipe.read_to_end(&mut backup).unwrap();
    assert!(process.wait().unwrap().success());

    let copy = Database::empty();
    restore(&copy, &backup).succeeded();
    let server = Server::on(&copy, &["--no-rate-limit"]);
    let game = game.via(&server);
    assert_eq!(game.views(), views);
    assert_eq!(game.step(), Some(seq + 1));
    later.via(&server).get("").refused(404);
}

#[test]
fn a_file_that_is_cut_short_damaged_or_foreign_is_refused_and_leaves_nothing_behind() {
    let (database, good) = (Database::empty(), &CLUB.backup[..]);
    let flipped = |index: usize| {
        let mut bytes = good.to_vec();
        bytes[index] ^= 0x10;
        bytes
    };
    let later_migration = json!({"version": 9999, "checksum": "00"});
    let cases: [(Vec<u8>, &str); _] = [
        (Vec::new(), "not a Sandtable backup"),
        (b"--\n-- PostgreSQL database dump\n--\n".into(), "not a Sandtable backup"),
        (good[TITLE.len()..].into(), "not a Sandtable backup"),
        (b"Sandtable backup, format 2\nanything".into(), "format 2, from a later release"),
        (good[..TITLE.len() - 1].into(), "cut short"),
        (good[..TITLE.len()].into(), "cut short"),
        (good[..good.len() / 2].into(), "cut short"),
        (good[..good.len() - 1].into(), "cut short"),
        (flipped(good.len() / 2), "damaged"),
        (flipped(good.len() - 1), "damaged"),
        ([good, b"and some more"].concat(), "damaged"),
        (rewritten(|_, rows| rows.push_str("a row of no table\n")), "damaged"),
        (rewritten(|_, rows| rows.truncate(rows.len() - "\\.\n".len())), "damaged"),
        (rewritten(|manifest, _| manifest["tables"][0]["name"] = json!("accounts")), "damaged"),
        (rewritten(|manifest, _| manifest["tables"][0]["columns"][0] = json!("a \"b\", c")), "does not exist"),
        (rewritten(|manifest, _| manifest["migrations"][0]["checksum"] = json!("00")), "does not know"),
        (rewritten(|manifest, _| manifest["migrations"].as_array_mut().unwrap().push(later_migration)), "later one"),
    ];
    for (file, complaint) in cases {
        restore(&database, &file).failed(&["cannot restore", complaint]);
        assert_eq!(tables(&database), [""; 0], "{complaint}");
    }
    restore(&database, &rewritten(|_, _| ())).succeeded();

    let folder = TempDir::new().unwrap();
    let data_dir = path(&folder, "data");
    run(&["restore", &path(&folder, "missing"), "--data-dir", &data_dir]).failed(&["cannot read", "missing"]);
    run(&["restore", &path(&folder, ""), "--data-dir", &data_dir]).failed(&["directory"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_database_that_holds_anything_is_refused_and_left_as_it_was() {
    let before = contents(&CLUB.database);
    restore(&CLUB.database, &CLUB.backup).failed(&["not empty", "1 game,", "1 API key"]);
    assert_eq!(contents(&CLUB.database), before);

    let other = Database::empty();
    other.sql("CREATE TABLE games (title text)");
    restore(&other, &CLUB.backup).failed(&["not empty", "\"games\" is not Sandtable's"]);
    assert_eq!(tables(&other), ["games"]);
}

#[test]
fn a_server_that_holds_nothing_is_restored_once_it_has_stopped() {
    let (database, backup) = (Database::empty(), &CLUB.backup);
    let mut server = Server::on(&database, &[]);
    restore(&database, backup).failed(&["a server is running"]);
    server.stop(Signal::SIGTERM);
    restore(&database, backup).succeeded();
    database.run(&["webhook", "resume"]).succeeded();
    assert_eq!(contents(&database), contents(&CLUB.database));
}

#[test]
fn a_backup_of_older_tables_is_made_without_migrating_them_and_is_migrated_as_it_is_restored() {
    use sha2::{Digest, Sha384};

    let (old, first) = (Database::empty(), include_str!("../migrations/0001_games.sql"));
    old.sql(first);
    old.sql(&format!(
        "CREATE TABLE _sqlx_migrations AS SELECT 1::bigint AS version, '\\x{}'::bytea AS checksum;
         INSERT INTO api_keys (id, name, hash) VALUES (gen_random_uuid(), 'from long ago', '')",
        hex::encode(Sha384::digest(first))
    ));
    let (before, new) = (tables(&old), Database::empty());
    restore(&new, &back_up(&old)).succeeded();
    assert_eq!(tables(&old), before);
    assert_eq!(tables(&new), tables(&CLUB.database));
    assert_eq!(new.sql("SELECT name || ' ' || feed_length FROM api_keys"), ["from long ago 0"]);
}

#[test]
fn a_backup_that_cannot_be_made_leaves_no_file_and_replaces_none() {
    let (folder, database) = (TempDir::new().unwrap(), Database::empty());
    let (kept, new) = (path(&folder, "kept"), path(&folder, "new"));
    fs::write(&kept, "last week's").unwrap();
    CLUB.database.run(&["backup", &kept]).failed(&["already exists"]);
    CLUB.database.run(&["backup", &path(&folder, "no/folder")]).failed(&["cannot write", "no/folder"]);
    run(&["backup", &new, "--data-dir", &path(&folder, "mistyped")]).failed(&["no database", "mistyped"]);
    database.run(&["backup", &new]).failed(&["nothing to back up"]);

    // A later release may have tables that this one would leave out.
    database.run(&["key", "list"]).succeeded();
    database.sql("INSERT INTO _sqlx_migrations VALUES (9999, 'later', now(), true, '', 0)");
    database.run(&["backup", &new]).failed(&["later release"]);

    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(kept).unwrap(), "last week's");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_fails_the_backup() {
    let full = File::options().write(true).open("/dev/full").unwrap();
    let ran = Ran::from(sandtable(&["backup", "-"]).env("DATABASE_URL", &CLUB.database.url).stdout(full));
    ran.failed(&["cannot write the backup", "No space"]);
}
