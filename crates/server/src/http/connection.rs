//! Accepts connections, and bounds how many there are and how long each may dawdle.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, timeout};

use super::TrustedProxies;
use crate::app::App;
use crate::error::{Code, Error, PROBLEM_JSON};
use crate::limit::{ConnectionPlace, Limit};
use crate::request_id::RequestId;

const MOST_HEADER_BYTES: usize = 64 * 1024;
/// Each holds a file while it is told why. Any more are just closed.
const MOST_BEING_TURNED_AWAY: usize = 64;
const FAREWELL_PATIENCE: Duration = Duration::from_secs(1);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

/// What all connections share.
struct Door {
    app: App,
    routes: TowerToHyperService<Router>,
    proxies: TrustedProxies,
    http: http1::Builder,
}

/// Returns when the server is stopping. Its connections are among the app's tasks, and end after their present request.
pub(crate) async fn accept(listener: TcpListener, routes: Router, app: App, proxies: TrustedProxies) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(app.limiter.patience.headers).max_header_size(MOST_HEADER_BYTES);
    let door = Arc::new(Door { app: App::clone(&app), routes: TowerToHyperService::new(routes), proxies, http });
    let farewells = Arc::new(Semaphore::new(MOST_BEING_TURNED_AWAY));
    while let Some(accepted) = app.stopping.run_until_cancelled(listener.accept()).await {
        let (stream, peer) = match accepted {
            Ok(accepted) => accepted,
            Err(cause) if matches!(cause.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset) => continue,
            Err(cause) => {
                tracing::warn!(%cause, "cannot accept a connection");
                sleep(PAUSE_AFTER_FAILURE).await;
                continue;
            }
        };
        match app.limiter.seat_connection(Some(peer.ip()).filter(|peer| !door.proxies.include(*peer))) {
            Ok(place) => drop(app.tasks.spawn(serve(Arc::clone(&door), stream, peer, place))),
            Err(error) => {
                let Ok(farewell) = Arc::clone(&farewells).try_acquire_owned() else { continue };
                tokio::spawn(async move {
                    turn_away(stream, error).await;
                    drop(farewell);
                });
            }
        }
    }
}

async fn serve(door: Arc<Door>, stream: TcpStream, peer: SocketAddr, _place: ConnectionPlace) {
    if let Err(cause) = stream.set_nodelay(true) {
        tracing::debug!(%cause, "cannot set TCP_NODELAY");
    }
    let (patience, has_asked) = (door.app.limiter.patience, AtomicBool::new(false));
    let service = service_fn(|mut request: Request<Incoming>| {
        has_asked.store(true, Ordering::Relaxed);
        let client = SocketAddr::new(door.proxies.client(peer.ip(), request.headers()), peer.port());
        request.extensions_mut().insert(ConnectInfo(client));
        door.routes.call(request)
    });
    let mut connection = door.http.serve_connection(TokioIo::new(stream), service).with_upgrades();
    let (mut stopping, mut is_stopping) = (pin!(door.app.stopping.cancelled()), false);
    let mut watchdog = pin!(sleep(patience.reading));
    let ended = loop {
        tokio::select! {
            biased;
            ended = &mut connection => break ended,
            () = &mut stopping, if !is_stopping => {
                is_stopping = true;
                std::pin::Pin::new(&mut connection).graceful_shutdown();
            }
            () = &mut watchdog => match has_asked.swap(false, Ordering::Relaxed) {
                true => watchdog.as_mut().reset(Instant::now() + patience.reading),
                false => return Limit::ReadingTime.count_refusal(),
            },
        }
    };
    let (Err(cause), Some(parts)) = (ended, connection.into_parts()) else { return };
    if cause.is_parse_too_large() {
        // hyper has sent its own 431.
        Limit::HeaderSize.count_refusal();
        linger(parts.io.into_inner()).await;
    } else if cause.is_timeout() && !parts.read_buf.is_empty() {
        // An idle connection is closed in silence, or its next request could take this for the reply.
        let detail = format!("Send a request's headers within {} s.", patience.headers.as_secs());
        turn_away(parts.io.into_inner(), Limit::HeaderTime.refuse(Error::new(Code::TooSlow, detail))).await;
    }
}

/// Refuses a connection on which there is no request to answer.
async fn turn_away(mut stream: TcpStream, error: Error) {
    let (request_id, status) = (RequestId::new(), error.code.status());
    tracing::info!(%request_id, status = status.as_u16(), code = error.code.name(), "turned a connection away");
    let problem = request_id.cover(async { error.into_problem() }).await;
    let Ok(body) = serde_json::to_string(&problem) else { return };
    let wait = problem.retry_after.map(|seconds| format!("retry-after: {seconds}\r\n")).unwrap_or_default();
    let reply = format!(
        "HTTP/1.1 {status}\r\ncontent-type: {PROBLEM_JSON}\r\ncontent-length: {}\r\nconnection: close\r\n\
         access-control-allow-origin: *\r\nx-request-id: {request_id}\r\n{wait}\r\n{body}",
        body.len(),
    );
    if let Ok(Ok(())) = timeout(FAREWELL_PATIENCE, stream.write_all(reply.as_bytes())).await {
        linger(stream).await;
    }
}

/// Dropping a connection with input unread would reset it, and the client might never see the refusal.
async fn linger(mut stream: TcpStream) {
    let _ = stream.shutdown().await;
    let _ = timeout(FAREWELL_PATIENCE, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
}
