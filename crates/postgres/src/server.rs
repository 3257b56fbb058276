//! Starts and stops the PostgreSQL server of an existing cluster.

use std::fs::{self, File};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use nix::sys::signal::Signal;
use nix::unistd::Pid;
use tokio::time::timeout;

use crate::Error;
use crate::account::Account;
use crate::address::{self, Address, PORT};
use crate::binaries::Binaries;
use crate::home::Home;
use crate::lock::{self, POLL_INTERVAL};
use crate::process::{Job, Process};

/// How long a server may take to shut down, be it ours or one left by a killed process.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(60);
/// The server works in the cluster's folder, so this puts the socket there however long that folder's path is.
const SOCKET_FOLDER: &str = ".";

const PID_FILE: &str = "postmaster.pid";
const PID_LINE: usize = 0;
const SOCKET_FOLDER_LINE: usize = 4;
const STATUS_LINE: usize = 7;

#[derive(Debug)]
pub(crate) struct Server {
    process: Process,
    home: Home,
}

/// All that it takes to start the cluster's server.
#[derive(Debug)]
pub(crate) struct Launcher {
    pub(crate) home: Home,
    pub(crate) binaries: Binaries,
    pub(crate) account: Account,
    pub(crate) timeout: Option<Duration>,
}

impl Launcher {
    pub(crate) async fn start(&self, address: &Address) -> Result<Server, Error> {
        let (home, account, began) = (&self.home, self.account, Instant::now());
        let cluster = home.cluster();
        let open_folder = wait_for_previous_server(home, address, self.timeout.unwrap_or(SHUTDOWN_TIMEOUT)).await?;
        account.take_over(&cluster).map_err(Error::at(&cluster))?;
        // On the command line, these overrule any edit to postgresql.conf.
        let arguments = [
            "--listen_addresses=",
            &format!("--port={PORT}"),
            &format!("--unix_socket_directories={SOCKET_FOLDER}"),
            "--unix_socket_permissions=0700",
            "--fsync=on",
        ];
        let (log, earlier_log) = (home.open_log()?, home.log_length());
        let job = Job { program: self.binaries.postgres(), arguments: &arguments, folder: &cluster, open_folder, log };
        let mut process = Process::spawn(job, account)?;
        while timeout(POLL_INTERVAL, process.wait()).await.is_err() {
            if ready_pid(home, address).await.is_some_and(|pid| Some(pid) == process.pid()) {
                return Ok(Server { process, home: home.clone() });
            }
            if let Some(waited) = self.timeout.filter(|timeout| began.elapsed() >= *timeout) {
                return Err(Error::NotReady { waited, log: home.log() });
            }
        }
        Err(home.failure("start", earlier_log))
    }
}

impl Server {
    pub(crate) async fn wait(&mut self) -> Result<ExitStatus, Error> {
        self.process.wait().await
    }

    pub(crate) async fn stop(mut self) -> Result<(), Error> {
        self.process.signal(Signal::SIGINT)?;
        let reason = match timeout(SHUTDOWN_TIMEOUT, self.process.wait()).await.ok().transpose()? {
            Some(status) if status.success() => return Ok(()),
            Some(status) => format!("it ended with {status}, and will recover at the next start"),
            None => {
                self.process.signal(Signal::SIGQUIT)?;
                "it took too long and was told to quit, and will recover at the next start".to_owned()
            }
        };
        Err(Error::Failed { action: "stop cleanly", reason, log: self.home.log() })
    }
}

/// The cluster's server, if it is accepting connections.
pub(crate) async fn ready_pid(home: &Home, address: &Address) -> Option<Pid> {
    // The socket comes first: until a new server listens, the file may be a crashed one's.
    let ready = address.answers().await && pid_file_line(home, STATUS_LINE)? == "ready";
    ready.then(|| pid_file_line(home, PID_LINE)?.parse().ok().map(Pid::from_raw))?
}

/// Waits for every process of an earlier server to go, and returns the cluster's folder, locked.
/// Each server inherits that lock, so it is free exactly when the last one has gone.
async fn wait_for_previous_server(home: &Home, address: &Address, max_wait: Duration) -> Result<File, Error> {
    let cluster = home.cluster();
    let folder = File::open(&cluster).map_err(Error::at(&cluster))?;
    if !lock::wait_for(&folder, max_wait).await.map_err(Error::at(&cluster))? {
        return Err(Error::StillRunning { path: cluster });
    }
    // After a power cut, the pid in PostgreSQL's lock files may be some other process's, and it would refuse to start.
    // A server started by hand does not hold our lock, but it either names another socket folder or answers on ours.
    if pid_file_line(home, SOCKET_FOLDER_LINE).as_deref() == Some(SOCKET_FOLDER) && !address.answers().await {
        for stale in [address::socket_in(&cluster).with_added_extension("lock"), cluster.join(PID_FILE)] {
            // PostgreSQL reports any that is still in its way.
            let _ = fs::remove_file(stale);
        }
    }
    Ok(folder)
}

fn pid_file_line(home: &Home, index: usize) -> Option<String> {
    let file = fs::read(home.cluster().join(PID_FILE)).ok()?;
    String::from_utf8_lossy(&file).lines().nth(index).map(|line| line.trim().to_owned())
}
