//! Stands between one node and PostgreSQL, and reads enough of their protocol to spoil the commit of a step.
//!
//! It listens in a private folder and not on a port, because the database behind it trusts whoever reaches it.

use std::collections::HashMap;
use std::io::{self, BufReader, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use std::{fs, thread};

use sqlx::postgres::PgConnectOptions;
use tempfile::TempDir;

use super::{Database, Server, wait_for};

const SOCKET: &str = ".s.PGSQL.5432";
const SET_ASIDE: &str = "aside";
/// Longer than a node waits before it sends a step again.
const COMMIT_DELAY: Duration = Duration::from_millis(500);

/// What is done to the next commit of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trick {
    /// The connection breaks, and the database never hears of it.
    LoseCommit,
    /// The connection breaks for the node, and the database is left waiting with its locks.
    AbandonCommit,
    /// The connection breaks for the node, and the database commits a little later.
    DelayCommit,
    /// The database commits, and the connection breaks.
    LoseReply,
    /// The database commits, and the node is left waiting.
    WithholdReply,
    /// The node is told that it has committed, and the database rolls back.
    ForgeReply,
}

pub(crate) struct Relay {
    pub(crate) url: String,
    folder: TempDir,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    armed: Mutex<Option<Trick>>,
    has_played: AtomicBool,
    silent_at: Mutex<Option<&'static str>>,
    /// The open connection that has sent `LISTEN`.
    listener: Mutex<Option<Arc<Line>>>,
    is_dropped: AtomicBool,
}

struct Line {
    node: UnixStream,
    database: UnixStream,
    /// What to do when the commit is answered.
    trick: Mutex<Option<Trick>>,
    /// Whether nothing more reaches the node.
    is_deaf: AtomicBool,
}

impl Relay {
    pub(crate) fn to(database: &Database) -> Self {
        let options: PgConnectOptions = database.url.parse().unwrap();
        let (user, name) = (options.get_username(), options.get_database().unwrap());
        let folder = TempDir::with_prefix_in("sandtable-test-", "/tmp").unwrap();
        fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700)).unwrap();
        let url = format!("postgres://{user}@localhost:5432/{name}?host={}&sslmode=disable", folder.path().display());
        let (door, shared) = (UnixListener::bind(folder.path().join(SOCKET)).unwrap(), Arc::<Shared>::default());
        let (target, theirs) = (options.get_socket().unwrap().join(SOCKET), Arc::clone(&shared));
        thread::spawn(move || accept(&door, &target, &theirs));
        Self { url, folder, shared }
    }

    /// A node that reaches the database this way.
    pub(crate) fn start_node(&self) -> Server {
        Server::start(&["--no-rate-limit", "--allow-private-webhooks"], &[("DATABASE_URL", &self.url)])
    }

    pub(crate) fn arm(&self, trick: Trick) {
        *lock(&self.shared.armed) = Some(trick);
    }

    /// A connection that runs SQL with these words stays open, and hears nothing more.
    pub(crate) fn fall_silent_at(&self, words: &'static str) {
        *lock(&self.shared.silent_at) = Some(words);
    }

    pub(crate) fn await_trick(&self) {
        wait_for("a commit to spoil", || self.shared.has_played.swap(false, Ordering::SeqCst).then_some(()));
    }

    /// The node's listening connection carries nothing while `meanwhile` runs, and then breaks.
    pub(crate) fn drop_listener<T>(&self, meanwhile: impl FnOnce() -> T) -> T {
        let line = wait_for("the node to listen", || lock(&self.shared.listener).take());
        line.is_deaf.store(true, Ordering::SeqCst);
        let outcome = meanwhile();
        line.close();
        outcome
    }

    pub(crate) fn await_listener(&self) {
        wait_for("the node to listen", || lock(&self.shared.listener).is_some().then_some(()));
    }

    /// New connections are refused, as they are by a machine whose PostgreSQL is down.
    pub(crate) fn refuse_connections(&self) {
        fs::rename(self.path(SOCKET), self.path(SET_ASIDE)).unwrap();
        drop(UnixListener::bind(self.path(SOCKET)).unwrap());
    }

    pub(crate) fn accept_connections(&self) {
        fs::rename(self.path(SET_ASIDE), self.path(SOCKET)).unwrap();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.shared.is_dropped.store(true, Ordering::SeqCst);
        // Wakes the thread that accepts, so that it ends.
        let _ = UnixStream::connect(self.path(SOCKET));
    }
}

fn accept(door: &UnixListener, target: &Path, shared: &Arc<Shared>) {
    for node in door.incoming().flatten().take_while(|_| !shared.is_dropped.load(Ordering::SeqCst)) {
        let Ok(database) = UnixStream::connect(target) else { continue };
        let line = Arc::new(Line { node, database, trick: Mutex::default(), is_deaf: AtomicBool::default() });
        for carry in [carry_requests, carry_replies] {
            let (line, shared) = (Arc::clone(&line), Arc::clone(shared));
            thread::spawn(move || {
                // However one direction ends, the connection is over.
                let _ = carry(&line, &shared);
                line.close();
                lock(&shared.listener).take_if(|listener| Arc::ptr_eq(listener, &line));
            });
        }
    }
}

fn carry_requests(line: &Arc<Line>, shared: &Shared) -> io::Result<()> {
    let (mut node, mut statements, mut has_step) = (BufReader::new(&line.node), Statements::default(), false);
    // The first message has no tag.
    send(&line.database, &[], &read_body(&mut node)?)?;
    loop {
        let (tag, mut body) = read_message(&mut node)?;
        let sql = statements.run_by(tag, &body).unwrap_or_default();
        has_step |= sql.contains("insert into steps");
        if lock(&shared.silent_at).is_some_and(|words| sql.contains(words)) {
            line.is_deaf.store(true, Ordering::SeqCst);
        }
        if sql.starts_with("listen") {
            *lock(&shared.listener) = Some(Arc::clone(line));
        }
        let ends_step = ["commit", "rollback"].contains(&sql.as_str()) && std::mem::take(&mut has_step);
        if let Some(trick) = lock(&shared.armed).take_if(|_| ends_step && sql == "commit") {
            *lock(&line.trick) = Some(trick);
        }
        let trick = lock(&line.trick).filter(|_| ends_step);
        match trick {
            Some(Trick::LoseCommit) => {
                shared.has_played.store(true, Ordering::SeqCst);
                return Ok(());
            }
            Some(Trick::AbandonCommit) => {
                line.node.shutdown(Shutdown::Write)?;
                let ended = (&line.database).read_to_end(&mut Vec::new());
                shared.has_played.store(true, Ordering::SeqCst);
                return ended.map(drop);
            }
            Some(Trick::DelayCommit) => {
                line.node.shutdown(Shutdown::Write)?;
                thread::sleep(COMMIT_DELAY);
                shared.has_played.store(true, Ordering::SeqCst);
                return send(&line.database, &[tag], &body);
            }
            Some(Trick::ForgeReply) => {
                assert_eq!(tag, b'Q', "only a commit that is a simple query can be changed");
                body = b"ROLLBACK\0".into();
            }
            _ => {}
        }
        send(&line.database, &[tag], &body)?;
    }
}

fn carry_replies(line: &Arc<Line>, shared: &Shared) -> io::Result<()> {
    let mut database = BufReader::new(&line.database);
    loop {
        let (tag, mut body) = read_message(&mut database)?;
        let ends_transaction = tag == b'C' && (body == b"COMMIT\0" || body == b"ROLLBACK\0");
        if let Some(trick) = lock(&line.trick).take_if(|trick| ends_transaction && *trick != Trick::DelayCommit) {
            shared.has_played.store(true, Ordering::SeqCst);
            match trick {
                Trick::WithholdReply => line.is_deaf.store(true, Ordering::SeqCst),
                Trick::ForgeReply => body = b"COMMIT\0".into(),
                _ => return Ok(()),
            }
        }
        if !line.is_deaf.load(Ordering::SeqCst) {
            send(&line.node, &[tag], &body)?;
        }
    }
}

impl Line {
    fn close(&self) {
        for stream in [&self.node, &self.database] {
            // It may be closed already.
            let _ = stream.shutdown(Shutdown::Both);
        }
    }
}

/// A connection's prepared statements, by name. Their text is sent only once.
#[derive(Default)]
struct Statements(HashMap<String, String>);

impl Statements {
    /// The SQL that a `Query` or a `Bind` runs, in lower case.
    fn run_by(&mut self, tag: u8, body: &[u8]) -> Option<String> {
        let mut strings = body.split(|&byte| byte == 0).map(|bytes| String::from_utf8_lossy(bytes).to_lowercase());
        match tag {
            b'Q' => strings.next(),
            b'B' => self.0.get(&strings.nth(1)?).cloned(),
            b'P' => {
                self.0.insert(strings.next()?, strings.next()?);
                None
            }
            _ => None,
        }
    }
}

fn read_message(from: &mut impl Read) -> io::Result<(u8, Vec<u8>)> {
    let mut tag = [0];
    from.read_exact(&mut tag)?;
    Ok((tag[0], read_body(from)?))
}

/// A length comes first, which counts its own four bytes.
fn read_body(from: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    from.read_exact(&mut length)?;
    let mut body = vec![0; u32::from_be_bytes(length) as usize - 4];
    from.read_exact(&mut body)?;
    Ok(body)
}

fn send(mut to: &UnixStream, tag: &[u8], body: &[u8]) -> io::Result<()> {
    let length = u32::try_from(body.len() + 4).unwrap().to_be_bytes();
    to.write_all(&[tag, &length, body].concat())
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap()
}
