//! The scratch schema that the server is given.

use anyhow::{Context, Result, ensure};
use sqlx::{AssertSqlSafe, Connection, PgConnection};

pub(crate) const SCHEMA: &str = "sandtable_bench";

pub(crate) struct Database {
    url: String,
    pub(crate) connection: PgConnection,
}

impl Database {
    /// Makes the schema afresh, if commits there would be durable.
    pub(crate) async fn open(url: &str) -> Result<Self> {
        let mut database = Self { url: url.into(), connection: connect(url).await? };
        for setting in ["fsync", "synchronous_commit"] {
            let query = sqlx::query_scalar("select current_setting($1)").bind(setting);
            let value: String = query.fetch_one(&mut database.connection).await?;
            ensure!(value == "on", "{setting} must be on, and is {value}");
        }
        database.drop_schema().await?;
        database.execute(format!("create schema {SCHEMA}; set search_path = {SCHEMA}")).await?;
        Ok(database)
    }

    pub(crate) async fn execute(&mut self, sql: String) -> Result<()> {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut self.connection).await?;
        Ok(())
    }

    /// The id of a process of the cluster.
    pub(crate) async fn backend(&mut self) -> Result<u32> {
        let pid: i32 = sqlx::query_scalar("select pg_backend_pid()").fetch_one(&mut self.connection).await?;
        Ok(pid.try_into()?)
    }

    pub(crate) async fn close(mut self) -> Result<()> {
        // The old connection may have been left in the middle of a query.
        self.connection = connect(&self.url).await?;
        self.drop_schema().await
    }

    async fn drop_schema(&mut self) -> Result<()> {
        self.execute(format!("drop schema if exists {SCHEMA} cascade")).await
    }
}

async fn connect(url: &str) -> Result<PgConnection> {
    PgConnection::connect(url).await.context("cannot connect to the database")
}
