//! A game told to a Discord channel through the channel's webhook, against the double.

use jiff::SignedDuration;

use crate::harness::discord::{Channel, Discord, Message, Restriction};
use crate::harness::*;

const ANN: &str = "100000000000000001";

fn follow(game: &Game, channel: &Channel) -> String {
    let url = channel.webhook_url();
    game.hosted("/webhooks", &json!({"url": url, "format": "discord", "mentions": {CONFEDERATE: ANN}}))
        .send()
        .expect(201);
    caught_up(game);
    url
}

fn hook(game: &Game) -> Value {
    game.get("/webhooks").token(game.host()).ok()["webhooks"][0].clone()
}

/// The cursor starts at the head, so only a later step shows that the greeting has gone.
fn caught_up(game: &Game) {
    game.request("PATCH", "/seats/confederate").token(game.host()).json(&json!({"name": "Ann"})).ok();
    await_cursor(game);
}

fn await_cursor(game: &Game) {
    wait_for("the channel to catch up", || (hook(game)["delivered"] == game.seq()).then_some(()));
}

fn titles(messages: &[Message]) -> Vec<&str> {
    messages.iter().flat_map(|message| &message.embeds).map(|embed| embed["title"].text()).collect()
}

#[test]
fn a_channel_gets_a_digest_and_a_map_a_turn_one_call_a_decision_and_no_secret() {
    let (database, discord) = (Database::empty(), Discord::start());
    let (server, channel) = (Server::for_webhooks(&database), discord.channel());
    let seats = json!([{"side": CONFEDERATE, "claim": true}, {"side": UNION, "claim": true, "name": "@everyone <@7>"}]);
    let game = Game::create(&server, &json!({"scenario": HOUTER, "name": "*Club* night", "seats": seats}));
    follow(&game, &channel);
    while game.public_view()["turn"] != 3 {
        game.step();
        caught_up(&game);
    }

    let messages = channel.messages();
    let parts = ["", ": setting up", ": turn 1", ": turn 2"].map(|part| format!(r"\*Club\* night{part}"));
    assert_eq!(titles(&messages), parts);
    // The Confederates deploy, the Union plans its entry, and both mark orders for each turn.
    let pings: Vec<&[String]> = messages.iter().map(|message| &message.pings[..]).collect();
    assert_eq!(pings, [&[ANN][..], &[], &[ANN], &[ANN], &[ANN]]);
    for message in &messages {
        assert!(message.content.contains(game.created["watch_url"].text()), "{message:?}");
        assert_eq!(message.attachments.len(), message.embeds.len());
    }
    let last_map = &messages[4].attachments[0].bytes;
    assert!(game.get("/board.png").send().body == String::from_utf8_lossy(last_map));

    let said = messages.iter().map(Message::text).collect::<String>().replace('\\', "");
    let public = game.events(None);
    let secrets: Vec<Value> =
        game.events(game.token(CONFEDERATE)).into_iter().filter(|event| !public.contains(event)).collect();
    assert!(secrets.iter().any(|event| event["rule"] == "houter.loading"));
    assert!(secrets.iter().all(|event| !said.contains(event["text"].text())), "{said}");
    assert!(public.iter().any(|event| event["type"] == "move" && said.contains(event["text"].text())), "{said}");

    game.post("/concede").token(game.token(UNION)).ok();
    let end = channel.await_message("the end");
    assert!(end.pings.is_empty() && end.text().contains("conceded the game"), "{end:?}");
    discord.assert_no_breaches();
}

#[test]
fn only_those_still_deciding_are_reminded_once_before_the_deadline() {
    let (clock, discord) = (StoppedClock::new(), Discord::start());
    let (server, channel) = (Server::for_webhooks(&clock.database), discord.channel());
    let game = Game::on(&server).set_up();
    follow(&game, &channel);
    game.orders(UNION, &game.answer(UNION, json!([]))).ok();
    game.request("PUT", "/clock").token(game.host()).json(&json!({"seconds": 4 * 3600, "on_timeout": "hold"})).ok();
    await_cursor(&game);
    let deadline = game.public_view()["clock"]["deadline"].time();
    clock.set(deadline - SignedDuration::from_mins(65), &server);
    caught_up(&game);
    assert_eq!(channel.messages().len(), 1, "more than a quarter of the time is left");

    clock.set(deadline - SignedDuration::from_mins(60), &server);
    let reminder = channel.await_message("time is running out");
    assert!(
        reminder.pings == [ANN] && reminder.content.contains(&format!("<t:{}:", deadline.as_second())),
        "{reminder:?}"
    );
    assert!(!reminder.content.contains("Player 2"), "{reminder:?}");
    game.hosted("/pause", &json!({})).ok();
    game.hosted("/resume", &json!({})).ok();
    caught_up(&game);
    assert_eq!(channel.messages().iter().filter(|message| message.content.contains("running out")).count(), 1);
    discord.assert_no_breaches();
}

#[test]
fn a_player_who_is_asked_again_is_called_again_and_the_computer_never() {
    let (database, discord) = (Database::empty(), Discord::start());
    let (server, channel) = (Server::for_webhooks(&database), discord.channel());
    let seats = [UNION, CONFEDERATE].map(|side| json!({"side": side, "claim": true}));
    let game = Game::create(&server, &json!({"scenario": HOUTER, "seats": seats})).set_up();
    follow(&game, &channel);
    let calls_after = |request: Request| {
        let before = channel.messages().len();
        request.ok();
        await_cursor(&game);
        Vec::from_iter(channel.messages().split_off(before).into_iter().map(|message| message.pings))
    };
    assert!(calls_after(game.orders(CONFEDERATE, &game.answer(CONFEDERATE, json!([])))).is_empty());
    assert!(calls_after(game.post("/undo").token(game.token(CONFEDERATE))).is_empty());

    // In a pause, so that the computer does not answer.
    let assign = |to: Value| game.hosted("/seats/confederate/assign", &to);
    for request in [
        game.hosted("/pause", &json!({})),
        assign(json!({"computer": "random"})),
        assign(json!({"to_seat": CONFEDERATE})),
    ] {
        assert!(calls_after(request).is_empty());
    }
    assert_eq!(calls_after(game.hosted("/resume", &json!({}))), [[ANN]]);
    discord.assert_no_breaches();
}

#[test]
fn a_429_is_waited_out_and_a_deleted_webhook_is_not_called_again() {
    let (database, discord) = (Database::empty(), Discord::start());
    let (server, channel) = (Server::for_webhooks(&database), discord.channel());
    let game = Game::on(&server);
    let url = follow(&game, &channel);
    game.hosted("/webhooks", &json!({"url": url.replace("/api/", "/api/v10/"), "format": "discord"})).refused(422);
    assert_eq!(hook(&game)["url"], url.rsplit_once('/').unwrap().0);

    channel.rate_limit_next_post(3.5);
    game.step();
    caught_up(&game);
    assert_eq!((channel.refusals(), channel.messages().len()), (vec![429], 2));

    channel.delete_webhooks();
    game.step();
    let gone = wait_for("the 404", || Some(hook(&game)).filter(|hook| hook["status"] == "disabled"));
    assert!(gone["last_error"]["text"].text().contains("Discord has no such webhook"), "{gone}");
    game.step();
    assert!(database.sql("SELECT id::text FROM webhooks WHERE due_at IS NOT NULL").is_empty());
    assert_eq!(channel.refusals(), [429, 404]);
    assert!(!server.log().contains(url.rsplit_once('/').unwrap().1));
    discord.assert_no_breaches();
}

fn await_error(game: &Game, words: &str) -> Value {
    let has_them = |hook: &Value| hook["last_error"]["text"].as_str().is_some_and(|text| text.contains(words));
    wait_for(words, || Some(hook(game)).filter(has_them))
}

#[test]
fn a_refused_map_or_name_holds_up_no_ping_and_its_real_cause_is_given() {
    let (database, discord) = (Database::empty(), Discord::start());
    let (server, channel) = (Server::for_webhooks(&database), discord.channel());
    let game = Game::create(&server, &json!({"scenario": HOUTER, "name": "Rebel yell"})).joined().set_up();
    let next_turn = || {
        game.hosted("/advance", &json!({})).ok();
        await_cursor(&game);
        channel.messages().pop().unwrap()
    };
    channel.restrict(Restriction::UploadsLimited);
    follow(&game, &channel);
    let digest = next_turn();
    assert!(digest.pings == [ANN] && digest.text().contains("turn 1") && digest.attachments.is_empty(), "{digest}");
    await_error(&game, "limited file uploads in this server. It was posted without its map.");

    channel.restrict(Restriction::Blocks("Rebel"));
    let notice = next_turn();
    assert!(notice.pings == [ANN] && notice.content.contains("A game is waiting"), "{notice}");
    assert!(!await_error(&game, "AutoMod").to_string().contains("forum"));

    channel.restrict(Restriction::Blocks("game"));
    assert_eq!(next_turn().id, notice.id, "not even the notice is taken");
    channel.restrict(Restriction::None);
    let digest = next_turn();
    assert!(digest.pings == [ANN] && digest.text().contains("turn 4") && digest.attachments.len() == 1, "{digest}");
    discord.assert_no_breaches();
}

#[test]
fn only_a_forum_is_called_one_and_a_locked_thread_is_waited_for() {
    let (database, discord) = (Database::empty(), Discord::start());
    let server = Server::for_webhooks(&database);
    let register = |restriction, query: &str| {
        let (game, channel) = (Game::on(&server), discord.channel());
        channel.restrict(restriction);
        game.hosted("/webhooks", &json!({"url": channel.webhook_url() + query, "format": "discord"}))
            .send()
            .expect(201);
        (game, channel)
    };
    let (game, _) = register(Restriction::Blocks("Houter"), "");
    let blocked = await_error(&game, "200000");
    assert!(blocked["status"] != "disabled" && !blocked.to_string().contains("forum"), "{blocked}");

    let (game, forum) = register(Restriction::Forum, "");
    assert_eq!(await_error(&game, "is a forum. Add ?thread_id=")["status"], "disabled");
    assert_eq!(forum.refusals(), [400]);
    register(Restriction::Forum, "?thread_id=7").1.await_message("a digest and a map");

    let (game, thread) = register(Restriction::LockedThread, "?thread_id=7");
    await_error(&game, "locked");
    thread.restrict(Restriction::None);
    assert_eq!(thread.await_message("a digest and a map").attachments.len(), 1);
    discord.assert_no_breaches();
}
