//! A game, with the tokens of everyone at it.

use std::collections::BTreeMap;

use super::{Json, Request, Server, Value, json, wait_for};

pub(crate) const HOUTER: &str = "houter-junction";
pub(crate) const CONFEDERATE: &str = "confederate";
pub(crate) const UNION: &str = "union";

#[derive(Clone)]
pub(crate) struct Game {
    pub(crate) id: String,
    /// The reply to `POST /v1/games`.
    pub(crate) created: Value,
    /// By seat.
    pub(crate) tokens: BTreeMap<String, String>,
    pub(super) server_url: String,
}

impl Game {
    /// Houter Junction on the shared server, with both seats taken.
    pub(crate) fn new() -> Self {
        Self::on(Server::shared())
    }

    pub(crate) fn on(server: &Server) -> Self {
        Self::create(server, &json!({"scenario": HOUTER})).joined()
    }

    /// Nobody joins.
    pub(crate) fn create(server: &Server, settings: &Value) -> Self {
        Self::from_reply(server, server.post("/v1/games").json(settings).send().expect(201))
    }

    pub(crate) fn from_reply(server: &Server, created: Value) -> Self {
        Self::created_at(&server.url, created)
    }

    pub(crate) fn created_at(server_url: &str, created: Value) -> Self {
        let claimed = |seat: &Value| Some((seat["id"].text().into(), seat["token"].as_str()?.into()));
        let tokens = created["seats"].list().iter().filter_map(claimed).collect();
        Self { id: created["id"].text().into(), created, tokens, server_url: server_url.into() }
    }

    pub(crate) fn joined(mut self) -> Self {
        for seat in self.created["seats"].list().iter().filter(|seat| seat.get("invite").is_some()) {
            let joined = self.join(seat["invite"].text(), &format!("Player {}", self.tokens.len() + 1)).ok();
            assert_eq!((&joined["seat"], &joined["side"]), (&seat["id"], &seat["side"]));
            self.tokens.insert(seat["id"].text().into(), joined["token"].text().into());
        }
        self
    }

    /// The same game through another node, or through the same one after a restart.
    pub(crate) fn via(&self, server: &Server) -> Self {
        self.at(&server.url)
    }

    pub(crate) fn at(&self, server_url: &str) -> Self {
        Self { server_url: server_url.into(), ..self.clone() }
    }

    pub(crate) fn host(&self) -> &str {
        self.created["host_token"].text()
    }

    pub(crate) fn token(&self, seat: &str) -> &str {
        &self.tokens[seat]
    }

    pub(crate) fn invite(&self, seat: &str) -> &str {
        self.created["seats"].list().iter().find(|each| each["id"] == seat).unwrap()["invite"].text()
    }

    /// A spectator, the host and every seat.
    pub(crate) fn viewers(&self) -> Vec<Option<&str>> {
        [None, Some(self.host())].into_iter().chain(self.tokens.values().map(|token| Some(token.as_str()))).collect()
    }

    pub(crate) fn request(&self, method: &str, route: &str) -> Request {
        Request::new(method, &format!("{}/v1/games/{}{route}", self.server_url, self.id))
    }

    pub(crate) fn get(&self, route: &str) -> Request {
        self.request("GET", route)
    }

    pub(crate) fn post(&self, route: &str) -> Request {
        self.request("POST", route)
    }

    /// A `POST` by the host.
    pub(crate) fn hosted(&self, route: &str, body: &Value) -> Request {
        self.post(route).token(self.host()).json(body)
    }

    pub(crate) fn join(&self, invite: &str, name: &str) -> Request {
        self.post("/join").json(&json!({"invite": invite, "name": name}))
    }

    pub(crate) fn orders(&self, seat: &str, body: &Value) -> Request {
        self.post("/orders").token(self.token(seat)).json(body)
    }

    pub(crate) fn view(&self, seat: &str) -> Value {
        self.get("").token(self.token(seat)).ok()
    }

    pub(crate) fn public_view(&self) -> Value {
        self.get("").ok()
    }

    /// One for each of the `viewers`.
    pub(crate) fn views(&self) -> Vec<Value> {
        self.viewers().into_iter().map(|viewer| self.get("").token(viewer).ok()).collect()
    }

    pub(crate) fn seq(&self) -> u64 {
        self.public_view()["seq"].number()
    }

    pub(crate) fn waiting(&self) -> Vec<String> {
        self.public_view()["waiting_for"].list().iter().map(|seat| seat.text().into()).collect()
    }

    pub(crate) fn suggestion(&self, seat: &str) -> Value {
        self.get("/suggestion").token(self.token(seat)).ok()
    }

    /// A body that answers the seat's present prompt.
    pub(crate) fn answer(&self, seat: &str, orders: Value) -> Value {
        json!({"prompt": self.view(seat)["prompt"]["id"], "orders": orders})
    }

    /// The first seat that is awaited follows the computer's advice. Gives that step's `seq`, or nothing at the end.
    pub(crate) fn step(&self) -> Option<u64> {
        let seat = self.waiting().into_iter().next()?;
        Some(self.orders(&seat, &self.suggestion(&seat)).ok()["seq"].number())
    }

    /// Follows the computer's advice, and waits for its own seats, until the game is over or the view is `enough`.
    pub(crate) fn play_until(&self, enough: impl Fn(&Value) -> bool) -> Value {
        loop {
            let view = wait_for("the computer's seats", || {
                let view = self.public_view();
                view["waiting_for"].list().iter().all(|seat| self.tokens.contains_key(seat.text())).then_some(view)
            });
            if view["status"] == "finished" || enough(&view) {
                return view;
            }
            let seat = view["waiting_for"][0].text();
            self.orders(seat, &self.suggestion(seat)).ok();
        }
    }

    pub(crate) fn play_out(&self) -> Value {
        self.play_until(|_| false)
    }

    /// Takes the default deployment and entry, which leaves every seat marking orders for turn 1.
    pub(crate) fn set_up(self) -> Self {
        while self.public_view()["turn"] == 0 {
            let seat = &self.waiting()[0];
            self.orders(seat, &self.answer(seat, json!([]))).ok();
        }
        self
    }

    pub(crate) fn history<'a>(&self, token: impl Into<Option<&'a str>>) -> Vec<Value> {
        let (token, mut steps) = (token.into(), Vec::new());
        loop {
            let page = self.get(&format!("/events?after={}", steps.len())).token(token).ok();
            steps.extend_from_slice(page["steps"].list());
            if page["more"] == false {
                return steps;
            }
        }
    }

    pub(crate) fn events<'a>(&self, token: impl Into<Option<&'a str>>) -> Vec<Value> {
        self.history(token).iter().flat_map(|step| step["events"].list().to_vec()).collect()
    }
}
