//! The double of Discord refuses what Discord documents that it refuses, so that passing it means something.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread;

use crate::harness::discord::{BOT_TOKEN, Channel, Discord};
use crate::harness::*;

fn quiet(mut message: Value) -> Value {
    message["allowed_mentions"] = json!({"parse": []});
    message
}

fn as_bot(discord: &Discord, channel: &Channel) -> Request {
    let request = discord.request("POST", &format!("{}/api/v10/channels/{}/messages", discord.url, channel.id));
    request.header("Authorization", &format!("Bot {BOT_TOKEN}")).header("User-Agent", "DiscordBot (test, 1)")
}

#[track_caller]
fn assert_breach(discord: &Discord, request: Request, status: u16, words: &str) {
    request.send().expect(status);
    let breaches = discord.take_breaches();
    assert!(matches!(&breaches[..], [breach] if breach.contains(words)), "no {words:?} in {breaches:?}");
}

fn buttons(ids: &[&str]) -> Value {
    let button = |id| json!({"type": 2, "style": 1, "label": "Go", "custom_id": id});
    json!({"type": 1, "components": ids.iter().map(button).collect::<Vec<_>>()})
}

#[test]
fn the_double_refuses_what_is_too_big_or_may_ping_anyone() {
    let discord = Discord::start();
    let channel = discord.channel();
    let embed = |letters| json!({"description": "a".repeat(letters)});
    for (message, words) in [
        (json!({"content": "Hello"}), "allowed_mentions is not set"),
        (quiet(json!({"content": " "})), "empty"),
        (quiet(json!({"content": "a".repeat(2001)})), "content: 2001"),
        (quiet(json!({"content": "a", "nonce": "n".repeat(26)})), "nonce: 26"),
        (quiet(json!({"embeds": [embed(4097)]})), "description: 4097"),
        (quiet(json!({"embeds": [embed(4096), embed(1905)]})), "all embeds: 6001"),
        (quiet(json!({"embeds": vec![embed(1); 11]})), "embeds: 11"),
        (quiet(json!({"embeds": [{"image": {"url": "attachment://map.png"}}]})), "not attached"),
        (quiet(json!({"components": [buttons(&["a", "b", "c", "d", "e", "f"])]})), "in a row: 6"),
        (quiet(json!({"components": [buttons(&[&"a".repeat(101)])]})), "custom_id: 101"),
        (quiet(json!({"components": [buttons(&["a", "a"])]})), "used twice"),
    ] {
        assert_breach(&discord, as_bot(&discord, &channel).json(&message), 400, words);
    }
    assert!(channel.messages().is_empty());

    let fullest =
        json!({"content": "a".repeat(2000), "embeds": [embed(4096), embed(1904)], "nonce": "1", "enforce_nonce": true});
    for _ in 0..2 {
        as_bot(&discord, &channel).json(&quiet(fullest.clone())).ok();
    }
    assert_eq!(channel.messages().len(), 1);
    discord.assert_no_breaches();
}

#[test]
fn the_double_works_out_who_is_pinged() {
    let discord = Discord::start();
    let channel = discord.channel();
    for (allowed, pinged) in [
        (json!({"parse": []}), &[][..]),
        (json!({"users": ["2", "9"]}), &["2"]),
        (json!({"parse": ["everyone", "users", "roles"]}), &["everyone", "1", "2", "&3"]),
    ] {
        let message = json!({"content": r"\@everyone <@1> <@!2> <@&3>", "allowed_mentions": allowed});
        as_bot(&discord, &channel).json(&message).ok();
        assert_eq!(channel.messages().pop().unwrap().pings, pinged);
    }
}

#[test]
fn the_double_holds_a_webhook_to_its_rules() {
    let discord = Discord::start();
    let channel = discord.channel();
    let (url, hello) = (channel.webhook_url(), quiet(json!({"content": "Hello"})));
    let post = || discord.request("POST", &format!("{url}?wait=true"));
    let with_file = |name: &str, bytes: &[u8]| {
        let part = "--cut\r\nContent-Disposition: form-data; name=";
        let head = format!("{part}\"payload_json\"\r\n\r\n{hello}\r\n{part}\"files[0]\"; filename=\"{name}\"\r\n\r\n");
        post().body("multipart/form-data; boundary=cut", [head.as_bytes(), bytes, b"\r\n--cut--\r\n"].concat())
    };

    with_file("map.png", b"\x89PNG\r\n\x1a\n").ok();
    assert_eq!(channel.await_message("Hello").attachments[0].bytes.len(), 8);
    assert_breach(&discord, with_file("map.png", b"<svg/>"), 400, "false PNG");
    assert_breach(&discord, with_file("map.svg", b"<svg/>"), 400, "SVG");
    assert_breach(&discord, discord.request("POST", &url).json(&hello), 400, "wait=true");
    assert_breach(&discord, post().json(&quiet(json!({"components": [buttons(&["a"])]}))), 400, "buttons");

    channel.rate_limit_next_post(600.5);
    assert_eq!(post().json(&hello).send().expect(429)["retry_after"], 600.5);
    discord.assert_no_breaches();
    assert_breach(&discord, post().json(&hello), 429, "before retry_after");

    channel.delete_webhooks();
    post().json(&hello).send().expect(404);
    discord.assert_no_breaches();
    assert_breach(&discord, post().json(&hello), 404, "again after a 404");
    assert_eq!(channel.refusals(), [429, 429, 404, 404]);
}

#[test]
fn the_double_notices_a_response_that_is_not_private() {
    let discord = Discord::start();
    let (channel, listener) = (discord.channel(), TcpListener::bind("127.0.0.1:0").unwrap());
    discord.set_endpoint(&format!("http://{}", listener.local_addr().unwrap()));
    as_bot(&discord, &channel).json(&quiet(json!({"components": [buttons(&["a"])]}))).ok();
    let bot = thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        assert!(stream.read(&mut [0; 8192]).unwrap() > 0);
        let body = json!({"type": 4, "data": quiet(json!({"content": "For all"}))}).to_string();
        write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        stream
    });

    let reply = discord.press(&discord.user("Ann"), &channel.messages()[0], "Go").reply();
    bot.join().unwrap();
    assert_eq!((reply.private_to, channel.messages().len()), (None, 2));
}
