//! The server under test.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

use crate::api::Api;
use crate::database::SCHEMA;
use crate::{Options, proc};

/// A child process that is sent `SIGKILL` when this is dropped.
pub(crate) struct Process(pub(crate) Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Either fails only if it has gone already.
        let _ = (self.0.kill(), self.0.wait());
    }
}

pub(crate) struct Server {
    process: Process,
    pub(crate) api: Api,
}

impl Server {
    /// Returns once it is ready.
    pub(crate) async fn start(options: &Options) -> Result<Self> {
        let driver = std::env::current_exe()?;
        let binary = options.sandtable.clone().unwrap_or(driver.with_file_name("sandtable"));
        let log = driver.with_extension("log");
        let child = Command::new(&binary)
            // All of the load comes from one address, far above the rate limit.
            .args(["serve", "--listen", "127.0.0.1:0", "--no-rate-limit"])
            .env("SANDTABLE_DATABASE_URL", &options.database_url)
            .env("PGOPTIONS", format!("-c search_path={SCHEMA}"))
            .stdout(Stdio::piped())
            .stderr(File::create(&log)?)
            .spawn();
        let mut process = Process(child.with_context(|| format!("cannot run {}", binary.display()))?);

        let mut greeting = String::new();
        BufReader::new(process.0.stdout.as_mut().context("no pipe from the server")?).read_line(&mut greeting)?;
        let (_, address) = greeting.trim_end().split_once("http://").with_context(|| {
            format!("the server did not start: {}", std::fs::read_to_string(&log).unwrap_or_default())
        })?;
        let api = Api::new(address.parse()?)?;
        api.get("/readyz").await?;
        Ok(Self { process, api })
    }

    pub(crate) fn pid(&self) -> u32 {
        self.process.0.id()
    }

    pub(crate) fn rss_mb(&self) -> Result<f64> {
        Ok(proc::rss_kb(self.pid())? / 1024.0)
    }
}
