//! Starts, stops and kills `sandtable serve`.

use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::process::{Child, ExitStatus, Stdio};
use std::sync::LazyLock;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use super::command::BINARY;
use super::{Database, Request, free_address, sandtable, wait_for, without_settings};

const ANNOUNCEMENT: &str = "Sandtable is serving at ";

/// A static is never dropped, so a shell minds the shared server. It clears up when the tests end and its input closes.
const MINDER: &str = r#"folder=$1; shift; "$@" & read -r _; kill $!; wait; rm -rf "$folder""#;

pub(crate) struct Server {
    pub(crate) url: String,
    process: Child,
    folder: TempDir,
    flags: Vec<String>,
    variables: Vec<(String, String)>,
}

impl Server {
    /// The server for every test that needs nothing special. It has the embedded database and no rate limit.
    pub(crate) fn shared() -> &'static Self {
        static SHARED: LazyLock<Server> = LazyLock::new(|| {
            let folder = TempDir::with_prefix("sandtable-test-").unwrap();
            let mut minder = without_settings("sh");
            minder.args(["-c", MINDER, "sh"]).arg(folder.path()).args([BINARY, "serve", "--no-rate-limit"]);
            minder.stdin(Stdio::piped()).process_group(0);
            let process = spawn(&mut minder, &folder, &[]);
            Server { url: String::new(), process, folder, flags: Vec::new(), variables: Vec::new() }.announced()
        });
        &SHARED
    }

    /// With an embedded database of its own.
    pub(crate) fn embedded() -> Self {
        Self::start(&["--no-rate-limit"], &[])
    }

    pub(crate) fn on(database: &Database, flags: &[&str]) -> Self {
        Self::start(flags, &[("DATABASE_URL", &database.url)])
    }

    /// A server with a public URL prints only that, so its port is chosen here.
    pub(crate) fn public(database: &Database, public_url: &str, flags: &[&str]) -> Self {
        let address = free_address().to_string();
        let mut server = Self::on(database, &[&["--listen", &address, "--public-url", public_url], flags].concat());
        assert_eq!(server.url, public_url);
        server.url = format!("http://{address}");
        server
    }

    /// It may reach the test's own listeners.
    pub(crate) fn for_webhooks(database: &Database) -> Self {
        Self::on(database, &["--no-rate-limit", "--allow-private-webhooks"])
    }

    pub(crate) fn start(flags: &[&str], variables: &[(&str, &str)]) -> Self {
        let folder = TempDir::with_prefix("sandtable-test-").unwrap();
        let flags: Vec<String> = flags.iter().map(|&flag| flag.into()).collect();
        let variables: Vec<_> = variables.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let process = spawn(sandtable(&["serve"]).args(&flags), &folder, &variables);
        Self { url: String::new(), process, folder, flags, variables }.announced()
    }

    pub(crate) fn get(&self, path: &str) -> Request {
        self.request("GET", path)
    }

    pub(crate) fn post(&self, path: &str) -> Request {
        self.request("POST", path)
    }

    pub(crate) fn request(&self, method: &str, path: &str) -> Request {
        Request::new(method, &format!("{}{path}", self.url))
    }

    pub(crate) fn pid(&self) -> u32 {
        self.process.id()
    }

    pub(crate) fn data_dir(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    /// Standard output since the latest start.
    pub(crate) fn printed(&self) -> String {
        fs::read_to_string(self.folder.path().join("stdout")).unwrap()
    }

    /// Standard error since the latest start.
    pub(crate) fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("stderr")).unwrap()
    }

    /// The lines of the log that tell of a panic, or of any other fault in the server itself.
    pub(crate) fn internal_errors(&self) -> Vec<String> {
        let tells = |line: &&str| line.contains("panicked") || line.contains("internal error");
        self.log().lines().filter(tells).map(String::from).collect()
    }

    /// Runs `meanwhile` with the process stopped, so that it answers nothing.
    pub(crate) fn suspended<T>(&self, meanwhile: impl FnOnce() -> T) -> T {
        self.signal(Signal::SIGSTOP);
        let outcome = panic::catch_unwind(AssertUnwindSafe(meanwhile));
        self.signal(Signal::SIGCONT);
        outcome.unwrap_or_else(|panic| panic::resume_unwind(panic))
    }

    fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.pid().try_into().unwrap()), signal).unwrap();
    }

    pub(crate) fn stop(&mut self, signal: Signal) -> ExitStatus {
        self.signal(signal);
        wait_for("the server to stop", || self.process.try_wait().unwrap())
    }

    /// On another port.
    pub(crate) fn start_again(&mut self) {
        self.process = spawn(sandtable(&["serve"]).args(&self.flags), &self.folder, &self.variables);
        self.await_announcement();
    }

    pub(crate) fn crash_and_restart(&mut self) {
        self.stop(Signal::SIGKILL);
        self.start_again();
    }

    fn announced(mut self) -> Self {
        self.await_announcement();
        self
    }

    /// No deadline, because the first start may have PostgreSQL to download.
    fn await_announcement(&mut self) {
        self.url = loop {
            let printed = self.printed();
            if let Some((url, _)) = printed.split_once(ANNOUNCEMENT).and_then(|(_, rest)| rest.split_once('\n')) {
                break url.into();
            }
            let log = self.log();
            let has_failed = self.process.try_wait().unwrap().is_some() || log.lines().any(|l| l.starts_with("error:"));
            assert!(!has_failed, "the server did not start:\n{}", self.log());
            std::thread::sleep(std::time::Duration::from_millis(20));
        };
    }
}

fn spawn(command: &mut std::process::Command, folder: &TempDir, variables: &[(String, String)]) -> Child {
    let file = |name| File::create(folder.path().join(name)).unwrap();
    command.env("SANDTABLE_LISTEN", "127.0.0.1:0").env("SANDTABLE_DATA_DIR", folder.path().join("data"));
    command.envs(variables.iter().cloned()).stdout(file("stdout")).stderr(file("stderr")).spawn().unwrap()
}

impl Drop for Server {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The server's log:\n{}", self.log());
        }
        if self.process.stdin.take().is_some() {
            self.process.wait().unwrap();
        } else if self.process.try_wait().unwrap().is_none() {
            self.stop(Signal::SIGTERM);
        }
    }
}
