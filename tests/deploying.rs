//! The recipe of `docs/deploying.md`: the systemd units, behind nginx with a self-signed certificate.

use std::fs;
use std::net::{IpAddr, SocketAddr};
use std::path::Path;
use std::process::Command;

use futures_util::{SinkExt, StreamExt};
use nix::sys::signal::Signal;
use reqwest::redirect::Policy;
use reqwest::{Certificate, Client, Method, RequestBuilder, Response, Upgraded};
use tokio_tungstenite::WebSocketStream;
use tungstenite::Message;
use tungstenite::handshake::client::generate_key;
use tungstenite::protocol::Role;

use crate::harness::discord::Discord;
use crate::harness::*;

const UNIT: &str = include_str!("../deploy/sandtable.service");
const BOT_UNIT: &str = include_str!("../deploy/sandtable-discord.service");
const SITE: &str = include_str!("../deploy/nginx-tls.conf");
const PUBLIC_URL: &str = "https://games.example.org";
const INSTALLED: &str = "/usr/local/bin/sandtable";

/// A server with the unit's settings, behind the site. Only addresses and the certificate's folder are changed.
struct Club {
    server: Server,
    url: String,
    plain_url: String,
    /// Where the site looks for the bot.
    bot_address: SocketAddr,
    certificate: Certificate,
    _nginx: Nginx,
}

impl Club {
    fn start(flags: &[&str]) -> Self {
        let [inner, secure, plain, bot_address] = [(); 4].map(|()| free_address());
        let mut server = Server::start(&[flags, &["--listen", &inner.to_string()]].concat(), &settings_of(UNIT));
        // It announces its public address, which no test may call.
        server.url = format!("http://{inner}");

        let folder = tempfile::tempdir().unwrap();
        let certificate = self_signed(folder.path());
        let changes = [
            (setting_of(UNIT, "SANDTABLE_LISTEN"), inner.to_string()),
            (setting_of(BOT_UNIT, "SANDTABLE_DISCORD_LISTEN"), bot_address.to_string()),
            ("listen 443", format!("listen {secure}")),
            ("listen 80;", format!("listen {plain};")),
            ("listen [::]", "# listen [::]".into()),
            ("/etc/letsencrypt/live/games.example.org", folder.path().display().to_string()),
        ];
        let _nginx = Nginx::start(SITE, &changes, secure);
        let (url, plain_url) = (format!("https://{secure}"), format!("http://{plain}"));
        Self { server, url, plain_url, bot_address, certificate, _nginx }
    }

    fn owners_key(&self) -> String {
        self.server.printed().split_once(&format!("{PUBLIC_URL}/new#key=")).unwrap().1.lines().next().unwrap().into()
    }

    /// Trusts the club's certificate alone. `from` is a loopback address other than the proxy's.
    fn caller(&self, from: &str) -> Client {
        let client = Client::builder().no_proxy().redirect(Policy::none()).http1_only();
        client
            .tls_certs_only([self.certificate.clone()])
            .local_address(from.parse::<IpAddr>().unwrap())
            .build()
            .unwrap()
    }

    fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.caller("127.0.0.2").request(method, format!("{}{path}", self.url))
    }

    async fn upgrade(&self, game: &str, from: &str, claiming: &str) -> Response {
        let request = self.caller(from).get(format!("{}{game}/ws", self.url)).header("X-Forwarded-For", claiming);
        let request = request.header("Connection", "upgrade").header("Upgrade", "websocket");
        let request = request.header("Sec-WebSocket-Version", "13").header("Sec-WebSocket-Key", generate_key());
        request.send().await.unwrap()
    }
}

fn settings_of(unit: &str) -> Vec<(&str, &str)> {
    unit.lines().filter_map(|line| line.strip_prefix("Environment=")?.split_once('=')).collect()
}

fn setting_of<'a>(unit: &'a str, name: &str) -> &'a str {
    settings_of(unit).into_iter().find(|(each, _)| *each == name).unwrap().1
}

fn self_signed(folder: &Path) -> Certificate {
    let arguments = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=sandtable \
        -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE -keyout privkey.pem -out fullchain.pem";
    Ran::from(Command::new("openssl").args(arguments.split(' ')).current_dir(folder)).succeeded();
    Certificate::from_pem(&fs::read(folder.join("fullchain.pem")).unwrap()).unwrap()
}

async fn expect(status: u16, reply: Response) -> Value {
    let (found, body) = (reply.status(), reply.text().await.unwrap());
    assert_eq!(found, status, "{body}");
    serde_json::from_str(&body).unwrap()
}

async fn next_frame(socket: &mut WebSocketStream<Upgraded>) -> Message {
    loop {
        match socket.next().await.unwrap().unwrap() {
            Message::Ping(_) => {}
            frame => return frame,
        }
    }
}

async fn next_json(socket: &mut WebSocketStream<Upgraded>) -> Value {
    serde_json::from_slice(&next_frame(socket).await.into_data()).unwrap()
}

async fn visit(club: &mut Club) {
    let settings = json!({"scenario": HOUTER, "seats": [{"side": CONFEDERATE}, {"side": UNION, "claim": true}]});
    let post = |path: &str, body: &Value| {
        club.request(Method::POST, path).header("Content-Type", "application/json").body(body.to_string())
    };
    expect(401, post("/v1/games", &settings).send().await.unwrap()).await;
    let reply = post("/v1/games", &settings).bearer_auth(club.owners_key()).send().await.unwrap();
    assert!(reply.headers().contains_key("Strict-Transport-Security"));
    let created = expect(201, reply).await;
    assert!(created["seats"][0]["url"].text().starts_with(PUBLIC_URL), "{created}");
    let (game, token) = (format!("/v1/games/{}", created["id"].text()), created["seats"][1]["token"].text());

    let upgraded = club.upgrade(&game, "127.0.0.2", "127.0.0.7").await.upgrade().await.unwrap();
    let mut socket = WebSocketStream::from_raw_socket(upgraded, Role::Client, None).await;
    socket.send(json!({"type": "hello", "token": token}).to_string().into()).await.unwrap();
    assert_eq!(next_json(&mut socket).await["view"]["you"]["side"], UNION);
    let chat = post(&format!("{game}/chat"), &json!({"text": "Good luck", "to": "all"})).bearer_auth(token);
    let seq = expect(200, chat.send().await.unwrap()).await["seq"].number();
    assert_eq!(next_json(&mut socket).await["seq"], seq);

    // Each address may have one socket. It is the caller's that counts: not the proxy's, nor the one that is claimed.
    let refusal = expect(429, club.upgrade(&game, "127.0.0.2", "127.0.0.8").await).await;
    assert_eq!(refusal["code"], "too_many_connections");
    assert_eq!(club.upgrade(&game, "127.0.0.3", "127.0.0.2").await.status(), 101);

    assert_eq!(club.request(Method::GET, "/metrics").send().await.unwrap().status(), 404);
    let moved = club.caller("127.0.0.2").get(format!("{}/new", club.plain_url)).send().await.unwrap();
    assert_eq!(moved.status(), 308);
    assert_eq!(moved.headers()["Location"], format!("{PUBLIC_URL}/new"));

    assert!(club.server.stop(Signal::SIGTERM).success());
    assert!(matches!(next_frame(&mut socket).await, Message::Close(Some(close)) if u16::from(close.code) == 4408));
    assert_eq!(expect(503, club.request(Method::GET, &game).send().await.unwrap()).await["code"], "unavailable");
}

#[tokio::test]
#[ignore = "needs nginx and openssl"]
async fn a_club_is_served_over_tls() {
    let mut club = Club::start(&["--max-sockets-per-address", "1"]);
    tokio::time::timeout(WAIT_LIMIT, visit(&mut club)).await.unwrap();
}

#[test]
#[ignore = "needs nginx and openssl"]
fn the_bot_is_reached_over_tls() {
    assert_eq!(setting_of(BOT_UNIT, "SANDTABLE_URL"), format!("http://{}", setting_of(UNIT, "SANDTABLE_LISTEN")));
    let (club, discord) = (Club::start(&[]), Discord::start());
    let mut command = Bot::command_at(&club.bot_address.to_string(), &club.server, &discord, &club.owners_key());
    let _bot = Bot::start(command.envs(settings_of(BOT_UNIT)), &discord);
    let client = reqwest::blocking::Client::builder().no_proxy().tls_certs_only([club.certificate.clone()]);
    discord.set_endpoint_through(
        client.timeout(WAIT_LIMIT).build().unwrap(),
        &format!("{}/discord/interactions", club.url),
    );

    let ping = json!({"type": 1});
    assert_eq!(discord.signed(&ping, &ping).ok(), ping);
    assert_eq!(discord.unsigned(&ping).send().status, 401);
    let (channel, ann) = (discord.channel(), discord.user("Ann"));
    discord.command(&ann, &channel, "sandtable new", &json!({"scenario": HOUTER})).reply();
    let invitation = channel.await_message(&format!("({PUBLIC_URL}/games/"));
    assert!(discord.press(&ann, &invitation, "Union").reply().content.starts_with("You play"));
    discord.assert_no_breaches();
}

#[test]
#[ignore = "needs systemd-analyze"]
fn systemd_accepts_the_units() {
    let folder = tempfile::tempdir().unwrap();
    let units = [("sandtable.service", UNIT), ("sandtable-discord.service", BOT_UNIT)].map(|(name, text)| {
        // The program that a unit names must exist.
        assert!(text.contains(INSTALLED));
        let unit = folder.path().join(name);
        fs::write(&unit, text.replace(INSTALLED, env!("CARGO_BIN_EXE_sandtable"))).unwrap();
        unit
    });
    let ran = Ran::from(Command::new("systemd-analyze").args(["verify", "--recursive-errors=no"]).args(units));
    // A setting that is misspelt is only warned of.
    assert_eq!((ran.status, ran.stderr.as_str()), (Some(0), ""));
}
