//! Accepts connections, and limits their number and their idle time.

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
use crate::limit::{ConnectionPermit, Limit};
use crate::request_id::RequestId;

const MAX_HEADER_BYTES: usize = 64 * 1024;
/// Each holds a file descriptor while its error is sent. Further connections are closed with no reply.
const MAX_PENDING_REJECTIONS: usize = 64;
const REJECTION_TIMEOUT: Duration = Duration::from_secs(1);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

/// What all connections share.
struct Acceptor {
    app: App,
    routes: TowerToHyperService<Router>,
    proxies: TrustedProxies,
    http: http1::Builder,
}

/// Returns when the server is stopping. Its connections are among the app's tasks, and end after their present request.
pub(crate) async fn accept(listener: TcpListener, routes: Router, app: App, proxies: TrustedProxies) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(app.limiter.timeouts.headers).max_header_size(MAX_HEADER_BYTES);
    let acceptor =
        Arc::new(Acceptor { app: App::clone(&app), routes: TowerToHyperService::new(routes), proxies, http });
    let rejections = Arc::new(Semaphore::new(MAX_PENDING_REJECTIONS));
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
        match app.limiter.connections.admit_connection(Some(peer.ip()).filter(|peer| !acceptor.proxies.include(*peer)))
        {
            Ok(permit) => drop(app.tasks.spawn(serve(Arc::clone(&acceptor), stream, peer, permit))),
            Err(error) => {
                let Ok(rejection) = Arc::clone(&rejections).try_acquire_owned() else { continue };
                tokio::spawn(async move {
                    reject(stream, error).await;
                    drop(rejection);
                });
            }
        }
    }
}

async fn serve(acceptor: Arc<Acceptor>, stream: TcpStream, peer: SocketAddr, _permit: ConnectionPermit) {
    if let Err(cause) = stream.set_nodelay(true) {
        tracing::debug!(%cause, "cannot set TCP_NODELAY");
    }
    let (timeouts, has_asked) = (acceptor.app.limiter.timeouts, AtomicBool::new(false));
    let service = service_fn(|mut request: Request<Incoming>| {
        has_asked.store(true, Ordering::Relaxed);
        let client = SocketAddr::new(acceptor.proxies.client(peer.ip(), request.headers()), peer.port());
        request.extensions_mut().insert(ConnectInfo(client));
        acceptor.routes.call(request)
    });
    let mut connection = acceptor.http.serve_connection(TokioIo::new(stream), service).with_upgrades();
    let (mut stopping, mut is_stopping) = (pin!(acceptor.app.stopping.cancelled()), false);
    let mut watchdog = pin!(sleep(timeouts.reading));
    let ended = loop {
        tokio::select! {
            biased;
            ended = &mut connection => break ended,
            () = &mut stopping, if !is_stopping => {
                is_stopping = true;
                std::pin::Pin::new(&mut connection).graceful_shutdown();
            }
            () = &mut watchdog => match has_asked.swap(false, Ordering::Relaxed) {
                true => watchdog.as_mut().reset(Instant::now() + timeouts.reading),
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
        // An idle connection is closed with no reply, which the client could mistake for that of its next request.
        let detail = format!("Send a request's headers within {} s.", timeouts.headers.as_secs());
        reject(parts.io.into_inner(), Limit::HeaderTime.refuse(Error::new(Code::TooSlow, detail))).await;
    }
}

/// Refuses a connection on which there is no request to answer.
async fn reject(mut stream: TcpStream, error: Error) {
    let (request_id, status) = (RequestId::new(), error.code.status());
    tracing::info!(%request_id, status = status.as_u16(), code = error.code.name(), "turned a connection away");
    let problem = request_id.scope(async { error.into_problem() }).await;
    let Ok(body) = serde_json::to_string(&problem) else { return };
    let wait = problem.retry_after.map(|seconds| format!("retry-after: {seconds}\r\n")).unwrap_or_default();
    let reply = format!(
        "HTTP/1.1 {status}\r\ncontent-type: {PROBLEM_JSON}\r\ncontent-length: {}\r\nconnection: close\r\n\
         access-control-allow-origin: *\r\nx-request-id: {request_id}\r\n{wait}\r\n{body}",
        body.len(),
    );
    if let Ok(Ok(())) = timeout(REJECTION_TIMEOUT, stream.write_all(reply.as_bytes())).await {
        linger(stream).await;
    }
}

/// Dropping a connection with input unread would reset it, and the client might never see the refusal.
async fn linger(mut stream: TcpStream) {
    let _ = stream.shutdown().await;
    let _ = timeout(REJECTION_TIMEOUT, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
}
