//! Turns a request into a socket.

use std::net::{IpAddr, SocketAddr};

use axum::body::Body;
use axum::extract::{ConnectInfo, FromRequest, Request};
use axum::response::Response;
use hyper::upgrade::OnUpgrade;
use tungstenite::handshake::server::create_response_with_body;

use super::socket::Socket;
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::limit::SocketPermit;
use crate::request_id::RequestContext;

/// A request for a socket, which has yet to be accepted.
pub(crate) struct Upgrade {
    pub(super) address: IpAddr,
    app: App,
    permit: SocketPermit,
    response: Response,
    connection: OnUpgrade,
}

impl FromRequest<App> for Upgrade {
    type Rejection = Error;

    async fn from_request(mut request: Request, app: &App) -> Result<Self> {
        let response = create_response_with_body(&request, Body::empty)
            .map_err(|why| Error::new(Code::BadUpgrade, format!("{why}. Open this route with a WebSocket client.")))?;
        let peer = request.extensions().get::<ConnectInfo<SocketAddr>>();
        let address = peer.ok_or_else(|| Error::internal("a request has no address"))?.ip();
        let permit = app.limiter.connections.admit_socket(address)?;
        Ok(Self { address, app: App::clone(app), permit, response, connection: hyper::upgrade::on(&mut request) })
    }
}

impl Upgrade {
    /// Returns the reply that opens the socket. A clean stop waits for `serve`.
    pub(super) fn accept<F>(self, serve: impl FnOnce(App, Socket) -> F + Send + 'static) -> Response
    where
        F: Future<Output = ()> + Send,
    {
        let Self { app, permit, response, connection, .. } = self;
        let tasks = app.tasks.clone();
        let serving = async move {
            // It fails if the client has gone.
            if let Ok(connection) = connection.await {
                let socket = Socket::new(connection, permit, &app.stopping).await;
                serve(app, socket).await;
            }
        };
        tasks.spawn(RequestContext::current().scope(serving));
        response
    }
}
