//! The server's memory for each idle socket, with its share of a game. The steps are those of the peer's harness.

use std::time::Duration;

use anyhow::{Result, bail};
use futures_util::future::try_join_all;
use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::Options;
use crate::api::Api;
use crate::server::Server;
use crate::socket::Socket;
use crate::spectator::next_seq;
use crate::stats::round;

const SOCKETS_A_GAME: usize = 4;
const GAMES_AT_ONCE: usize = 10;

pub(crate) async fn measure(options: &Options) -> Result<Value> {
    let server = Server::start(options).await?;
    sleep(Duration::from_secs(2)).await;
    let empty = server.rss_mb()?;

    let mut sockets = JoinSet::new();
    let games = options.sockets.div_ceil(SOCKETS_A_GAME);
    for made in (0..games).step_by(GAMES_AT_ONCE) {
        let tables = try_join_all((made..games).take(GAMES_AT_ONCE).map(|_| seat(&server.api))).await?;
        for mut socket in tables.into_iter().flatten() {
            // It has to be read from, to answer pings.
            sockets.spawn(async move { socket.receive().await });
        }
    }
    let seated = server.rss_mb()?;

    tokio::select! {
        Some(heard) = sockets.join_next() => bail!("an idle socket was sent {}", heard??),
        () = sleep(Duration::from_secs(options.settle)) => {}
    }
    let settled = server.rss_mb()?;
    Ok(json!({
        "sockets": sockets.len(),
        "rss_mb_empty": round(empty),
        "rss_mb_just_seated": round(seated),
        "rss_mb_settled": round(settled),
        "kb_per_socket": round((settled - empty) * 1024.0 / sockets.len() as f64),
    }))
}

/// The sockets of a new game's two players and two spectators, once each has its view.
async fn seat(api: &Api) -> Result<Vec<Socket>> {
    let game = api.create_and_join().await?;
    let [first, second] = game.seats.each_ref().map(|seat| Some(seat.token.as_str()));
    let tokens: [_; SOCKETS_A_GAME] = [first, second, None, None];
    try_join_all(tokens.map(async |token| {
        let mut socket = Socket::open(api.address, &game.id, token).await?;
        next_seq(&mut socket).await.map(|_| socket)
    }))
    .await
}
