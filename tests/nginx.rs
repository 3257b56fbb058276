//! Two nodes behind a real nginx, with the configuration that is shipped.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};

use nix::sys::signal::Signal;
use tempfile::TempDir;

use crate::harness::*;

const SITE: &str = include_str!("../deploy/nginx.conf");
/// What a system's own configuration would put around it, with every file in the test's folder.
const MAIN: &str = "daemon off; master_process off; pid pid; error_log stderr; events {}
    http {
        client_body_temp_path body; proxy_temp_path proxy;
        fastcgi_temp_path unused; uwsgi_temp_path unused; scgi_temp_path unused;
        access_log off; include site.conf;
    }";

struct Nginx {
    url: String,
    process: Child,
    _folder: TempDir,
}

impl Nginx {
    /// Only the three addresses are changed.
    fn before(nodes: &[Server; 2]) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let [first, second] = nodes.each_ref().map(|node| node.url.replace("http://", ""));
        let changes = [("listen 8080", format!("listen {address}")), ("node-1:8080", first), ("node-2:8080", second)];
        let site = changes.iter().fold(SITE.to_owned(), |site, (old, new)| {
            assert!(site.contains(old), "no {old} in the configuration");
            site.replace(old, new)
        });
        let folder = TempDir::with_prefix("sandtable-test-").unwrap();
        fs::write(folder.path().join("site.conf"), site).unwrap();
        fs::write(folder.path().join("main.conf"), MAIN).unwrap();

        let start = |program| Command::new(program).arg("-p").arg(folder.path()).args(["-c", "main.conf"]).spawn();
        let process = start("nginx").or_else(|_| start("/usr/sbin/nginx")).expect("this test needs nginx");
        let mut nginx = Self { url: format!("http://{address}"), process, _folder: folder };
        wait_for("nginx", || {
            assert_eq!(nginx.process.try_wait().unwrap(), None, "nginx did not start");
            TcpStream::connect(address).ok()
        });
        nginx
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

/// Follows the game as far as `seq`, and connects again if its node has died. Gives how often that was.
fn follow(socket: &mut Socket, game: &Game, token: &str, seq: u64) -> usize {
    let mut breaks = 0;
    while socket.view["seq"].number() < seq {
        if let Err(ending) = socket.try_until(&["step"]) {
            assert_eq!(ending, Ending::Broken);
            let mut resumed = Socket::resume(game, token, Some(socket.view["seq"].number()));
            resumed.steps.splice(..0, socket.steps.drain(..));
            (*socket, breaks) = (resumed, breaks + 1);
        }
    }
    breaks
}

#[test]
#[ignore = "needs nginx"]
fn a_game_is_played_through_nginx_and_outlives_a_node() {
    let database = Database::empty();
    let mut nodes = [(); 2].map(|()| Server::on(&database, &[]));
    let nginx = Nginx::before(&nodes);
    let creation = || Request::new("POST", &format!("{}/v1/games", nginx.url));
    let game = Game::created_at(&nginx.url, creation().json(&json!({"scenario": HOUTER})).send().expect(201)).joined();
    // One after the other, so each goes to a node of its own.
    let mut sockets = [CONFEDERATE, UNION].map(|seat| (seat, Socket::resume(&game, game.token(seat), Some(0))));
    for (seat, socket) in &mut sockets {
        assert_eq!(socket.order(&fresh_key(), &game.suggestion(seat))["type"], "ack");
    }
    let seq = game.step().unwrap();
    sockets.iter_mut().for_each(|(seat, socket)| assert_eq!(*socket.catch_up(seq), game.view(seat)));
    assert_eq!(creation().body("application/json", vec![b' '; 2 << 20]).refused(413)["code"], "too_large");
    assert_eq!(Request::new("GET", &format!("{}/metrics", nginx.url)).send().status, 404);
    assert!(nodes.iter().all(|node| node.log().contains(&game.id)), "both nodes have served it");

    nodes[0].stop(Signal::SIGKILL);
    (0..4).for_each(|_| assert!(game.step().is_some()));
    let last = game.post("/concede").token(game.token(UNION)).ok()["seq"].number();
    let mut breaks = 0;
    for (seat, socket) in &mut sockets {
        breaks += follow(socket, &game, game.token(seat), last);
        assert_eq!(Vec::from_iter(socket.steps.iter().map(|step| step["seq"].number())), Vec::from_iter(1..=last));
        assert_eq!(socket.view, game.view(seat));
    }
    assert_eq!(breaks, 1, "one socket was on each node");
    verify(&game.get("/record").send().body).succeeded();

    nodes[1].stop(Signal::SIGKILL);
    let reply = game.get("").send();
    assert_eq!((reply.problem(503)["code"].text(), reply.header("Retry-After")), ("unavailable", Some("1")));
}
