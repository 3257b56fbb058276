//! A PostgreSQL on a loopback port, with passwords, and a real PgBouncer in front of it.

use std::fs;
use std::net::{SocketAddr, TcpStream};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use super::{Database, Ran, Server, free_address, fresh_key, wait_for};

const SUPERUSER: &str = "sandtable";

pub(crate) struct TcpPostgres {
    pub(crate) address: SocketAddr,
    /// The superuser's.
    pub(crate) password: String,
    _process: Daemon,
    folder: TempDir,
}

pub(crate) struct PgBouncer {
    pub(crate) database: Database,
    _process: Daemon,
}

struct Daemon(Child, Signal);

/// One of PostgreSQL's own programs, from the installation that the shared server runs.
pub(crate) fn postgres_program(name: &str) -> PathBuf {
    Path::new(&Database::shared().sql("SELECT setting FROM pg_config WHERE name = 'BINDIR'")[0]).join(name)
}

impl TcpPostgres {
    /// The files go in its data directory, where `postgresql.auto.conf` and `pg_hba.conf` may be among them.
    pub(crate) fn start(files: &[(&str, &str)]) -> Self {
        let (folder, password) = (TempDir::with_prefix_in("sandtable-test-", "/tmp").unwrap(), fresh_key());
        hand_over(folder.path(), 0o700);
        write_private(&folder.path().join("password"), &password);
        let mut initdb = unprivileged(postgres_program("initdb"), folder.path());
        initdb.args(["-D", "data", "-U", SUPERUSER, "-E", "UTF8", "--locale=C", "--no-sync"]);
        Ran::from(initdb.args(["--auth=scram-sha-256", "--pwfile=password"])).succeeded();
        for (name, text) in files {
            write_private(&folder.path().join("data").join(name), text);
        }

        let address = free_address();
        let mut postgres = unprivileged(postgres_program("postgres"), folder.path());
        postgres.args(["-D", "data", "-F", "-h", "127.0.0.1", "-k", "", "-p", &address.port().to_string()]);
        let is_ready =
            || fs::read_to_string(folder.path().join("data/postmaster.pid")).is_ok_and(|file| file.contains("\nready"));
        Self { address, password, _process: Daemon::start(&mut postgres, Signal::SIGINT, is_ready), folder }
    }

    pub(crate) fn database(&self) -> Database {
        self.database_at(self.address)
    }

    /// It has PgBouncer's defaults, but for these lines.
    pub(crate) fn pgbouncer(&self, settings: &str) -> PgBouncer {
        let (address, folder) = (free_address(), self.folder.path());
        let configuration = format!(
            "[databases]\n* = host=127.0.0.1 port={}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {}\n\
             unix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users\n{settings}\n",
            self.address.port(),
            address.port()
        );
        write_private(&folder.join("pgbouncer.ini"), &configuration);
        write_private(&folder.join("users"), &format!("\"{SUPERUSER}\" \"{}\"\n", self.password));
        let program = Some("/usr/sbin/pgbouncer").filter(|debian| Path::new(debian).exists()).unwrap_or("pgbouncer");
        let mut pgbouncer = unprivileged(program.into(), folder);
        let is_ready = || TcpStream::connect(address).is_ok();
        let _process = Daemon::start(pgbouncer.arg("pgbouncer.ini"), Signal::SIGKILL, is_ready);
        PgBouncer { database: self.database_at(address), _process }
    }

    fn database_at(&self, address: SocketAddr) -> Database {
        Database::at(format!("postgres://{SUPERUSER}:{}@{address}/postgres", self.password))
    }
}

impl Daemon {
    fn start(command: &mut Command, stop_with: Signal, is_ready: impl Fn() -> bool) -> Self {
        let process = command.stderr(Stdio::null()).spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let mut daemon = Self(process, stop_with);
        wait_for("it to start", || {
            assert_eq!(daemon.0.try_wait().unwrap(), None, "{command:?} did not start");
            is_ready().then_some(())
        });
        daemon
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        if self.0.try_wait().unwrap().is_none() {
            kill(Pid::from_raw(self.0.id().try_into().unwrap()), self.1).unwrap();
            self.0.wait().unwrap();
        }
    }
}

/// Neither program runs as root, so they run as whoever runs the shared server's PostgreSQL.
fn account() -> (u32, u32) {
    let cluster = fs::metadata(Server::shared().data_dir().join("postgres/cluster")).unwrap();
    (cluster.uid(), cluster.gid())
}

fn unprivileged(program: PathBuf, folder: &Path) -> Command {
    let ((uid, gid), mut command) = (account(), Command::new(program));
    command.uid(uid).gid(gid).current_dir(folder).env("LC_ALL", "C");
    command
}

fn write_private(path: &Path, text: &str) {
    fs::write(path, text).unwrap();
    hand_over(path, 0o600);
}

fn hand_over(path: &Path, mode: u32) {
    let (uid, gid) = account();
    fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    chown(path, Some(uid), Some(gid)).unwrap();
}
