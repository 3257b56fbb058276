//! A database whose clock stands still until the test moves it. Nodes go by it, so no timer falls due by itself.
//!
//! A node's own reading runs on from the moment that was set, for the few seconds until it next asks the database.

use jiff::Timestamp;

use super::{Database, Server, wait_for};

pub(crate) struct StoppedClock {
    pub(crate) database: Database,
}

impl StoppedClock {
    pub(crate) fn new() -> Self {
        let database = Database::empty();
        // With `pg_catalog` named last, these hide PostgreSQL's own functions.
        database.sql(
            "CREATE SCHEMA stopped;
             CREATE TABLE stopped.clock AS SELECT date_trunc('second', now()) AS at;
             CREATE FUNCTION stopped.now() RETURNS timestamptz STABLE LANGUAGE sql AS 'SELECT at FROM stopped.clock';
             CREATE FUNCTION stopped.clock_timestamp() RETURNS timestamptz LANGUAGE sql AS 'SELECT stopped.now()';
             DO $$ BEGIN
                 EXECUTE format('ALTER DATABASE %I SET search_path = public, stopped, pg_catalog', current_database());
             END $$",
        );
        Self { database }
    }

    /// As if `server` had been running all the while, so that there is no outage.
    pub(crate) fn set(&self, moment: Timestamp, server: &Server) {
        self.database.sql(&format!("UPDATE stopped.clock SET at = '{moment}'; UPDATE pulse SET at = '{moment}'"));
        // This makes it read the clock.
        wait_for("the node to be ready", || (server.get("/readyz").send().status == 200).then_some(()));
    }

    pub(crate) fn set_while_down(&self, moment: Timestamp) {
        self.database.sql(&format!("UPDATE stopped.clock SET at = '{moment}'"));
    }
}
