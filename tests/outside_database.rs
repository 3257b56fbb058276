//! A database that someone else runs: its roles, its pooler, its connections, and its being read-only.

use std::thread;

use crate::backups::{back_up, restore};
use crate::harness::*;

/// The same database, as a new role with these attributes. It has every privilege on the tables that there are.
fn as_new_role(database: &Database, attributes: &str) -> (String, Database) {
    let role = format!("role_{}", uuid::Uuid::new_v4().simple());
    database.sql(&format!(
        "CREATE ROLE {role} LOGIN {attributes}; GRANT ALL ON SCHEMA public TO {role};
         GRANT ALL ON ALL TABLES IN SCHEMA public TO {role}; GRANT ALL ON ALL SEQUENCES IN SCHEMA public TO {role}"
    ));
    let url = format!("{}&user={role}", database.url);
    (role, Database::at(url))
}

#[test]
fn every_table_has_row_level_security_and_no_policy() {
    let (started, restored) = (Database::empty(), Database::empty());
    started.create_key();
    restore(&restored, &back_up(&started)).succeeded();
    for database in [started, restored] {
        let open =
            database.sql("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public' AND NOT rowsecurity");
        assert_eq!(open, [""; 0], "each needs `alter table NAME enable row level security` in its migration");
        assert_eq!(database.sql("SELECT policyname::text FROM pg_policies"), [""; 0]);
    }
}

#[test]
fn a_role_that_cannot_see_the_rows_is_refused_and_makes_no_backup() {
    let (database, folder) = (Database::empty(), tempfile::tempdir().unwrap());
    let (_, owner) = as_new_role(&database, "");
    owner.create_key();
    let (_, stranger) = as_new_role(&database, "");
    assert_eq!(stranger.sql("SELECT name FROM api_keys"), [""; 0]);

    let (file, backup) = (folder.path().join("club.backup"), back_up(&owner));
    let refusal = ["row-level security", "the role that owns"];
    stranger.run(&["backup", file.to_str().unwrap()]).failed(&refusal);
    stranger.run(&["key", "list"]).failed(&refusal);
    stranger.run(&["serve", "--listen", "127.0.0.1:0"]).failed(&refusal);
    restore(&stranger, &backup).failed(&refusal);
    // A policy that shows some rows makes no partial backup either.
    database.sql(
        "CREATE POLICY open ON _sqlx_migrations USING (true); CREATE POLICY some_keys ON api_keys USING (name = '')",
    );
    stranger.run(&["backup", file.to_str().unwrap()]).failed(&refusal);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    let (_, trusted) = as_new_role(&database, "BYPASSRLS");
    assert!(restore(&Database::empty(), &back_up(&trusted)).succeeded().contains("1 API key"));
    Game::on(&Server::on(&trusted, &[])).step().unwrap();
}

#[test]
fn a_server_whose_role_loses_the_tables_does_not_say_that_its_games_are_gone() {
    let database = Database::empty();
    let (role, owner) = as_new_role(&database, "");
    let server = Server::on(&owner, &["--no-rate-limit"]);
    let game = Game::on(&server);
    for table in database.sql("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'") {
        database.sql(&format!("ALTER TABLE {table} OWNER TO CURRENT_USER; GRANT ALL ON {table} TO {role}"));
    }
    game.get("").refused(503);
    server.get("/readyz").refused(503);
    assert!(server.log().contains("the role that owns"));
}

#[test]
fn a_read_only_database_is_not_ready_until_it_takes_writes_again() {
    let database = Database::empty();
    let name = database.sql("SELECT current_database()::text").remove(0);
    let server = Server::on(&database, &["--no-rate-limit"]);
    let game = Game::on(&server);
    let set_read_only = |is_on: bool| {
        Database::shared().sql(&format!("ALTER DATABASE {name} SET default_transaction_read_only = {is_on}"));
    };
    set_read_only(true);
    database.set_reachable(false);
    database.set_reachable(true);
    wait_for("the game to be shown", || (game.get("").send().status == 200).then_some(()));
    wait_for("the reason", || server.get("/readyz").refused(503)["detail"].text().contains("read-only").then_some(()));
    server.get("/healthz").ok();

    set_read_only(false);
    wait_for("the server to be ready", || (server.get("/readyz").send().status == 200).then_some(()));
}

#[test]
fn a_node_holds_no_more_connections_than_it_is_allowed() {
    let database = Database::empty();
    let variables = [("DATABASE_URL", database.url.as_str()), ("SANDTABLE_DATABASE_CONNECTIONS", "4")];
    let server = Server::start(&["--no-rate-limit"], &variables);
    thread::scope(|scope| (0..8).for_each(|_| drop(scope.spawn(|| Game::on(&server).step().unwrap()))));
    Convention::of(&server, 4).post("/rounds", &json!({"scenario": HOUTER})).send().expect(201);
    let held = database.sql(
        "SELECT application_name FROM pg_stat_activity
         WHERE datname = current_database() AND application_name LIKE 'sandtable%'",
    );
    assert!((3..=4).contains(&held.len()), "{held:?}");
    database.run(&["serve", "--database-connections", "3"]).failed(&["from 4"]);
}

#[test]
#[ignore = "needs PgBouncer"]
fn pgbouncer_in_session_mode_carries_nodes_commands_and_backups() {
    let postgres = TcpPostgres::start(&[]);
    let pooler = postgres.pgbouncer("pool_mode = session");
    let pooled = &pooler.database;
    let source = Database::empty();
    source.create_key();
    restore(pooled, &back_up(&source)).succeeded();

    let [first, second] = [(); 2].map(|()| Server::on(pooled, &["--no-rate-limit", "--database-connections=8"]));
    let game = Game::on(&first);
    let seq = game.via(&second).step().unwrap();
    assert_eq!(game.seq(), seq);
    second.get("/readyz").ok();
    pooled.create_key();
    assert!(restore(&Database::empty(), &back_up(pooled)).succeeded().contains("1 game, 0 uploads"));
    assert_eq!(advisory_locks(&postgres), [""; 0]);
    assert_eq!([first.internal_errors(), second.internal_errors()].concat(), [""; 0]);
}

#[test]
#[ignore = "needs PgBouncer"]
fn pgbouncer_in_transaction_mode_is_refused_and_keeps_no_lock() {
    let postgres = TcpPostgres::start(&[]);
    for settings in
        ["pool_mode = transaction", "pool_mode = transaction\nserver_round_robin = 1", "pool_mode = statement"]
    {
        let pooler = postgres.pgbouncer(&format!("{settings}\nignore_startup_parameters = extra_float_digits"));
        let pooled = &pooler.database;
        // Fills the pool, so that the pooler has sessions to choose from.
        thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(|| pooled.sql("SELECT pg_sleep(0.3)::text")))));
        for command in [&["key", "list"][..], &["backup", "-"], &["serve", "--listen", "127.0.0.1:0"]] {
            pooled.run(command).failed(&["transaction mode", "use session mode"]);
        }
        assert_eq!(advisory_locks(&postgres), [""; 0]);
        postgres.database().create_key();
    }
}

fn advisory_locks(postgres: &TcpPostgres) -> Vec<String> {
    postgres.database().sql("SELECT pid::text FROM pg_locks WHERE locktype = 'advisory'")
}
