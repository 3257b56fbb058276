//! A convention, with its organiser's token.

use super::{CONFEDERATE, Game, HOUTER, Json, Request, Server, Socket, Value, json};

#[derive(Clone)]
pub(crate) struct Convention {
    pub(crate) id: String,
    pub(crate) organiser: String,
    server_url: String,
}

impl Convention {
    /// With players called "Player 1" and so on, whose ids are `p1` and so on.
    pub(crate) fn of(server: &Server, players: usize) -> Self {
        let convention = Self::from_reply(
            server,
            &server.post("/v1/conventions").json(&json!({"name": "Trial"})).send().expect(201),
        );
        convention
            .roster((1..=players).fold("Name".to_owned(), |file, number| format!("{file}\nPlayer {number}")))
            .ok();
        convention
    }

    pub(crate) fn from_reply(server: &Server, created: &Value) -> Self {
        let [id, organiser] = ["id", "organiser_token"].map(|field| created[field].text().into());
        Self { id, organiser, server_url: server.url.clone() }
    }

    /// The same convention through another node, or through the same one after a restart.
    pub(crate) fn via(&self, server: &Server) -> Self {
        Self { server_url: server.url.clone(), ..self.clone() }
    }

    /// With no token.
    pub(crate) fn request(&self, method: &str, route: &str) -> Request {
        Request::new(method, &format!("{}/v1/conventions/{}{route}", self.server_url, self.id))
    }

    pub(crate) fn organise(&self, method: &str, route: &str) -> Request {
        self.request(method, route).token(&*self.organiser)
    }

    pub(crate) fn post(&self, route: &str, body: &Value) -> Request {
        self.organise("POST", route).json(body)
    }

    pub(crate) fn roster(&self, file: impl Into<Vec<u8>>) -> Request {
        self.organise("PUT", "/roster").body("text/csv", file)
    }

    pub(crate) fn view(&self) -> Value {
        self.request("GET", "").ok()
    }

    pub(crate) fn invite(&self, player: &str) -> String {
        let roster = self.organise("GET", "/roster").ok();
        roster["players"].list().iter().find(|each| each["id"] == player).unwrap()["invite"].text().into()
    }

    pub(crate) fn join(&self, invite: &str) -> Request {
        self.request("POST", "/join").json(&json!({"invite": invite}))
    }

    pub(crate) fn token(&self, player: &str) -> String {
        self.join(&self.invite(player)).ok()["token"].text().into()
    }

    /// The game at one of a round's tables, with the organiser as its host.
    pub(crate) fn game(&self, table: &Value) -> Game {
        let seat = |player: &Value| (player["side"].text().into(), self.token(player["id"].text()));
        Game { tokens: table["players"].list().iter().map(seat).collect(), ..self.hosted_game(table) }
    }

    /// The same, without opening the players' slips.
    pub(crate) fn hosted_game(&self, table: &Value) -> Game {
        Game {
            id: table["game"].text().into(),
            created: json!({"host_token": self.organiser}),
            tokens: Default::default(),
            server_url: self.server_url.clone(),
        }
    }

    /// Starts a round of Houter Junction in which `p1` plays `p2`, `p3` plays `p4`, and so on. The first of each two
    /// is the Confederates.
    pub(crate) fn start_in_order(&self, tables: usize) -> Value {
        let table = |number: usize| {
            let [first, second] = [2 * number - 1, 2 * number].map(|id| format!("p{id}"));
            json!({"players": [{"id": first, "side": CONFEDERATE}, {"id": second}]})
        };
        let pairing = Vec::from_iter((1..=tables).map(table));
        self.post("/rounds", &json!({"scenario": HOUTER, "pairing": pairing})).send().expect(201)
    }

    pub(crate) fn points(&self, player: &Value) -> u64 {
        let standings = self.request("GET", "/standings").ok();
        standings["standings"].list().iter().find(|each| each["player"] == *player).unwrap()["points"].number()
    }

    /// Its socket, with the first view read.
    pub(crate) fn dashboard(&self) -> Socket {
        self.dashboard_with("")
    }

    pub(crate) fn dashboard_with(&self, query: &str) -> Socket {
        let mut socket = Socket::to(&self.server_url, &format!("/v1/conventions/{}/ws{query}", self.id));
        socket.send(&json!({"type": "hello"}));
        socket.until(&["view"]);
        socket
    }
}
