//! The few HTTP requests that the load needs, over connections that are kept alive.

use std::net::SocketAddr;

use anyhow::{Result, ensure};
use reqwest::header::CONTENT_TYPE;
use reqwest::{Client, RequestBuilder};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::view::Side;

#[derive(Clone)]
pub(crate) struct Api {
    pub(crate) address: SocketAddr,
    client: Client,
}

#[derive(Deserialize)]
pub(crate) struct Created {
    pub(crate) id: String,
    pub(crate) seats: [Invitation; 2],
}

#[derive(Deserialize)]
pub(crate) struct Invitation {
    invite: String,
}

#[derive(Deserialize)]
pub(crate) struct Seat {
    pub(crate) token: String,
    pub(crate) side: Side,
}

/// A game with both of its seats taken.
pub(crate) struct Game {
    pub(crate) id: String,
    pub(crate) seats: [Seat; 2],
}

impl Api {
    pub(crate) fn new(address: SocketAddr) -> Result<Self> {
        // Reading the system's certificates would count as start-up time.
        Ok(Self { address, client: Client::builder().no_proxy().tls_certs_only([]).build()? })
    }

    pub(crate) async fn create(&self) -> Result<Created> {
        self.post("/v1/games", json!({"scenario": "houter-junction"})).await
    }

    pub(crate) async fn create_and_join(&self) -> Result<Game> {
        let Created { id, seats: [first, second] } = self.create().await?;
        let path = format!("/v1/games/{id}/join");
        let join = |seat: Invitation| self.post(&path, json!({"invite": seat.invite, "name": "Simulated"}));
        let seats = [join(first).await?, join(second).await?];
        Ok(Game { id, seats })
    }

    /// The last step that the server has of a game.
    pub(crate) async fn head(&self, game: &str) -> Result<u32> {
        #[derive(Deserialize)]
        struct View {
            seq: u32,
        }
        Ok(serde_json::from_str::<View>(&self.get(&format!("/v1/games/{game}")).await?)?.seq)
    }

    pub(crate) async fn get(&self, path: &str) -> Result<String> {
        send(self.client.get(self.url(path)), path).await
    }

    async fn post<T: DeserializeOwned>(&self, path: &str, body: Value) -> Result<T> {
        let request = self.client.post(self.url(path)).header(CONTENT_TYPE, "application/json").body(body.to_string());
        Ok(serde_json::from_str(&send(request, path).await?)?)
    }

    fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }
}

async fn send(request: RequestBuilder, path: &str) -> Result<String> {
    let response = request.send().await?;
    let (status, body) = (response.status(), response.text().await?);
    ensure!(status.is_success(), "{path} answered {status}: {body}");
    Ok(body)
}
