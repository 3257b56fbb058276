//! Twin games have the same dice and differ only in one side's secret. Nobody else may be able to tell them apart.

use crate::harness::*;

/// One of the twins, and every byte that it has sent to anyone but the owner of the secret.
struct Twin {
    game: Game,
    enemy: &'static str,
    /// The enemy's, the host's and a spectator's.
    sockets: Vec<(Option<String>, Socket)>,
    /// For a public webhook, and one for the enemy's seat.
    receivers: [Receiver; 2],
    heard: Vec<String>,
}

/// Plays `script` with each of two secrets, and compares what was heard.
fn assert_secret_is_kept<S>(owner: &str, secrets: [S; 2], script: impl Fn(&mut Twin, S)) {
    let enemy = if owner == UNION { CONFEDERATE } else { UNION };
    let database = Database::empty();
    let server = Server::for_webhooks(&database);
    let mut twins = twin_games(&server, &database).map(|game| Twin::new(game.joined(), enemy));
    twins.iter_mut().zip(secrets).for_each(|(twin, secret)| script(twin, secret));
    twins.iter_mut().for_each(Twin::hear_the_rest);

    let [first, second] = &twins;
    assert_eq!(first.heard.len(), second.heard.len());
    for (one, other) in first.heard.iter().zip(&second.heard) {
        assert_eq!(one, other, "the twins can be told apart");
    }
    let owners_view = |twin: &Twin| twin.without_id_and_times(&twin.game.view(owner).to_string());
    assert_ne!(owners_view(first), owners_view(second), "the twins do not differ at all");
}

/// No route chooses a game's dice, so the second is a copy of the first's rows, with a spare game's credentials.
fn twin_games(server: &Server, database: &Database) -> [Game; 2] {
    let [original, mut copy] = [(); 2].map(|()| Game::create(server, &json!({"scenario": HOUTER})));
    let (from, spare, to) = (&original.id, &copy.id, uuid::Uuid::new_v4());
    let copies = [("games", "id"), ("heads", "game_id"), ("steps", "game_id")].map(|(table, id)| {
        format!(
            "create temporary table copy as select * from {table} where {id} = '{from}';
             update copy set {id} = '{to}';
             insert into {table} overriding user value select * from copy;
             drop table copy;"
        )
    });
    let credentials = format!("update credentials set game_id = '{to}' where game_id = '{spare}'");
    database.sql(&(copies.concat() + &credentials));
    copy.id = to.to_string();
    [original, copy]
}

impl Twin {
    fn new(game: Game, enemy: &'static str) -> Self {
        let strangers = [Some(game.token(enemy)), Some(game.host()), None];
        let sockets = strangers.map(|token| (token.map(String::from), Socket::open(&game, token))).into();
        let receivers = ["public", "seat"].map(|audience| {
            let receiver = Receiver::start();
            let webhook = json!({"url": receiver.url, "audience": audience});
            game.post("/webhooks").token(game.token(enemy)).json(&webhook).send().expect(201);
            receiver
        });
        Self { game, enemy, sockets, receivers, heard: Vec::new() }
    }

    /// Every webhook's deliveries, and the enemy's PNG, which is too slow to draw at each step.
    fn hear_the_rest(&mut self) {
        let last = self.game.seq();
        let mut heard = vec![self.game.get("/board.png").token(self.game.token(self.enemy)).send().body];
        for receiver in &self.receivers {
            let deliveries = receiver.until_step(last);
            let bodies = deliveries.iter().map(|delivery| delivery.body.replace(r#""timestamp":"#, r#""at":"#));
            heard.extend(bodies.map(|body| self.without_id_and_times(&body)));
        }
        self.heard.extend(heard);
    }

    fn order(&mut self, seat: &str, orders: Value) {
        self.send(seat, &self.game.answer(seat, orders));
    }

    /// Takes a step, after which everyone else tries every way there is of finding something out.
    fn send(&mut self, seat: &str, body: &Value) {
        let reply = self.game.orders(seat, body).send();
        let seq = reply.expect(200)["seq"].number();
        let mut heard: Vec<String> = (seat == self.enemy).then_some(reply.body).into_iter().collect();
        for (token, socket) in &mut self.sockets {
            socket.catch_up(seq);
            heard.append(&mut socket.frames);
            heard.append(&mut Socket::resume(&self.game, token.as_deref(), Some(seq - 1)).frames);
            for request in probes(&self.game, &socket.view) {
                let reply = request.token(token.as_deref()).send();
                heard.push(format!("{} {}", reply.status, reply.body));
            }
        }
        let heard: Vec<String> = heard.iter().map(|text| self.without_id_and_times(text)).collect();
        self.heard.extend(heard);
    }

    /// The menu entry of that type for the first of a seat's pieces or formations to have one.
    fn choice(&self, seat: &str, menu: &str, kind: &str) -> Value {
        let choices = self.game.get("/choices").token(self.game.token(seat)).ok();
        let mut entries = choices[menu].entries().values().flat_map(Json::list);
        entries.find(|choice| choice["type"] == kind).unwrap_or_else(|| panic!("no {kind} in {choices}")).clone()
    }

    fn without_id_and_times(&self, text: &str) -> String {
        [r#""at":"2"#, r#""request_id":""#].iter().fold(text.replace(&self.game.id, ""), |text, field| {
            let mut parts = text.split(field);
            let start = parts.next().into_iter();
            start.chain(parts.map(|part| part.split_once('"').unwrap().1)).collect()
        })
    }
}

/// Every read, and orders that pry. None changes the game.
fn probes(game: &Game, view: &Value) -> Vec<Request> {
    let earlier = format!("?at={}", view["seq"].number() - 1);
    let reads = [
        "",
        &earlier,
        "/map",
        "/board.svg",
        "/events",
        "/choices",
        "/suggestion",
        "/suggestion?level=random",
        "/record",
    ];
    let pieces = view["pieces"].entries();
    let own = pieces.iter().find(|(_, piece)| piece["side"] == view["you"]["side"]).map(|(id, _)| id);
    let pry = |id| [json!({"type": "fire", "piece": own, "target": id}), json!({"type": "hold", "piece": id})];
    let prompt = view["prompt"]["id"].as_str().unwrap_or("none");
    let prying = json!({"prompt": prompt, "orders": pieces.keys().flat_map(pry).collect::<Vec<_>>()});
    let misspelt: String = pieces.keys().map(|id| format!("2-ky fire {id}; 4-va load {id}x\n")).collect();
    let typed = json!({"prompt": prompt, "text": misspelt});
    let writes = [("/orders/check", &prying), ("/orders", &prying), ("/orders/check", &typed)];
    let writes = writes.map(|(route, body)| game.post(route).json(body));
    let guns = pieces.iter().filter(|(_, piece)| piece["kind"] == "gun");
    let sights = guns.map(|(id, _)| game.get(&format!("/sight?piece={id}&x=30&y=44&facing=90")));
    reads.into_iter().map(|route| game.get(route)).chain(sights).chain(writes).collect()
}

#[test]
fn which_vehicle_is_loaded() {
    assert_secret_is_kept(CONFEDERATE, [0, 1], |twin, vehicle| {
        twin.order(CONFEDERATE, json!([]));
        twin.order(UNION, json!([]));
        let load = twin.choice(CONFEDERATE, "pieces", "load");
        let onto = load["fields"].list().iter().find(|field| field["name"] == "onto").unwrap();
        let mut order = load["example"].clone();
        order["onto"] = json!(onto["options"][vehicle]["value"].text());
        twin.order(CONFEDERATE, json!([order]));
        twin.order(UNION, json!([]));
        // The train leaves, loaded in one twin and empty in the other.
        twin.order(CONFEDERATE, json!([{"type": "move", "piece": "train"}]));
        twin.order(UNION, json!([]));
    });
}

#[test]
fn how_a_guns_rounds_are_split() {
    // 2D6 gives every gun at least two rounds.
    assert_secret_is_kept(CONFEDERATE, [0, 2], |twin, canister| {
        let mut order = twin.choice(CONFEDERATE, "pieces", "ammunition")["example"].take();
        order["canister"] = json!(canister);
        twin.order(CONFEDERATE, json!([order]));
        twin.order(UNION, json!([]));
    });
}

#[test]
fn the_order_in_which_later_brigades_enter() {
    assert_secret_is_kept(UNION, [[0, 1, 2], [0, 2, 1]], |twin, queue| {
        twin.order(CONFEDERATE, json!([]));
        let choices = twin.game.get("/choices").token(twin.game.token(UNION)).ok();
        let brigades: Vec<&String> = choices["formations"].entries().keys().collect();
        twin.order(UNION, json!(queue.map(|place| json!({"type": "enter", "formation": brigades[place], "at": "a"}))));
        // The second of the three stays unknown until turn 2 begins.
        twin.order(CONFEDERATE, json!([]));
    });
}

#[test]
fn orders_that_are_saved_or_not_yet_played() {
    let secrets = [json!([]), json!([{"type": "move", "piece": "train"}])];
    assert_secret_is_kept(CONFEDERATE, secrets, |twin, orders| {
        twin.order(CONFEDERATE, json!([]));
        twin.order(UNION, json!([]));
        let prompt = twin.game.view(CONFEDERATE)["prompt"]["id"].take();
        twin.send(CONFEDERATE, &json!({"prompt": prompt, "orders": orders, "ready": false}));
        twin.send(CONFEDERATE, &json!({"prompt": prompt}));
    });
}

#[test]
#[should_panic(expected = "the twins can be told apart")]
fn but_a_move_that_is_carried_out_is_noticed() {
    assert_secret_is_kept(CONFEDERATE, [json!([]), json!([{"type": "move", "piece": "train"}])], |twin, orders| {
        twin.game = twin.game.clone().set_up();
        twin.game.orders(CONFEDERATE, &twin.game.answer(CONFEDERATE, orders)).ok();
        twin.order(UNION, json!([]));
    });
}
