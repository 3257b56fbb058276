//! The bot's settings, its endpoint, its seats, and channels that fail. A whole game is in `discord_game`.

use std::sync::Barrier;
use std::thread;
use std::time::{Duration, Instant};

use crate::harness::discord::{CLUB, Channel, Message, Restriction, User};
use crate::harness::*;

/// The invitation to a new game.
fn start(guild: &Guild, user: &User, channel: &Channel, scenario: &str, name: &str) -> Message {
    guild.say(user, channel, "new", json!({"scenario": scenario, "name": name}));
    channel.await_message(name)
}

#[track_caller]
fn assert_says(reply: &Message, words: &str) {
    assert!(reply.text().contains(words), "no {words:?} in {reply}");
}

#[test]
fn the_bot_checks_its_settings_and_discords_signature() {
    let guild = Guild::new();
    let with =
        |variable, value| Ran::from(Bot::command(&guild.server, &guild.discord, &guild.key).env(variable, value));
    with("SANDTABLE_API_KEY", "").failed(&["set SANDTABLE_API_KEY", "key create"]);
    with("SANDTABLE_DISCORD_TOKEN", " ").failed(&["set SANDTABLE_DISCORD_TOKEN", "developer portal"]);
    let complaint = with("SANDTABLE_API_KEY", "st_key_wrong").failed(&["check SANDTABLE_API_KEY", "does not accept"]);
    assert!(!complaint.contains("st_key_wrong"));
    guild.discord.assert_no_breaches();
    let complaint = with("SANDTABLE_DISCORD_TOKEN", "wrong.token").failed(&["check SANDTABLE_DISCORD_TOKEN"]);
    assert!(!complaint.contains("wrong.token"));
    assert_eq!(guild.discord.take_breaches().len(), 1, "a refused token is not tried again");

    guild.discord.rate_limit_the_bot(0.25);
    let mut bot = guild.bot();
    let scenarios = &guild.discord.commands()[0]["options"][0]["options"][0]["choices"];
    assert_eq!(scenarios.list().len(), guild.server.get("/v1/scenarios").ok()["scenarios"].list().len());
    let ping = json!({"type": 1});
    assert_eq!(guild.discord.signed(&ping, &ping).ok(), json!({"type": 1}));
    assert_eq!(guild.discord.signed(&ping, &json!({"type": 2})).send().status, 401);
    assert_eq!(guild.discord.unsigned(&ping).send().status, 401);
    let garbled =
        guild.discord.unsigned(&ping).header("X-Signature-Ed25519", "zz").header("X-Signature-Timestamp", "1");
    assert_eq!(garbled.send().status, 401);
    guild.discord.assert_no_breaches();

    // A step ends the long poll, and the next is refused.
    let game = guild.server.post("/v1/games").token(&*guild.key).json(&json!({"scenario": HOUTER})).send().expect(201);
    run(&["key", "revoke", "bot", "--database-url", &guild.database.url]).succeeded();
    Game::from_reply(&guild.server, game).joined();
    assert_eq!(wait_for("the bot to stop", || bot.status()), 1);
    assert!(bot.log().contains("error: check SANDTABLE_API_KEY"));
}

#[test]
fn a_seat_goes_to_one_person_and_a_person_gets_one_seat() {
    let guild = Guild::new();
    let (channel, _bot) = (guild.discord.channel(), guild.bot());
    let users = ["Ann", "Bea", "Cal", "Dee"].map(|name| guild.discord.user(name));
    let race = |presses: Vec<(&User, &str)>, invitation: &Message| {
        let start = Barrier::new(presses.len());
        let press = |(user, label)| {
            start.wait();
            guild.press(user, invitation, label).content.starts_with("You play")
        };
        thread::scope(|scope| {
            let runners: Vec<_> = presses.into_iter().map(|each| scope.spawn(move || press(each))).collect();
            runners.into_iter().map(|runner| runner.join().unwrap()).collect::<Vec<bool>>()
        })
    };
    let joined = || guild.newest_game().events(None).iter().filter(|event| event["type"] == "joined").count();

    let clockless = json!({"scenario": HOUTER, "late": "forfeit"});
    assert_says(&guild.say(&users[0], &channel, "new", clockless), "Give `hours` too");
    let first = start(&guild, &users[0], &channel, HOUTER, "First");
    let seated = race(users.iter().map(|user| (user, "Union")).collect(), &first);
    assert_eq!((seated.iter().filter(|won| **won).count(), joined()), (1, 1));
    let [winner, loser] = [true, false].map(|won| &users[seated.iter().position(|each| *each == won).unwrap()]);
    assert_says(&guild.press(winner, &first, "Confederates"), "nobody may play both sides");
    assert_says(&guild.press(loser, &first, "computer"), "You have no side");
    assert_says(&guild.say(loser, &channel, "map", json!({})), "You are not playing");

    guild.press(loser, &first, "Confederates");
    let question = guild.say(winner, &channel, "concede", json!({}));
    assert_says(&guild.press(loser, &question, "Concede"), "another player's");
    assert_says(&guild.press(winner, &first, "computer"), "Every side is taken");
    assert_eq!(guild.newest_game().public_view()["status"], "playing");

    let second = start(&guild, winner, &channel, HOUTER, "Second");
    let seated = race(vec![(winner, "Union"), (winner, "Confederates")], &second);
    assert_eq!((seated.iter().filter(|won| **won).count(), joined()), (1, 1));
    let which = guild.say(winner, &channel, "orders", json!({"text": "hold"}));
    assert_says(&which, "several games");
    assert_eq!(guild.discord.press(winner, &which, "First").input()["value"], "hold");
    let which = guild.say(winner, &channel, "concede", json!({}));
    assert_says(&guild.press(winner, &which, "Second"), "Give up **Second**");
    guild.discord.assert_no_breaches();
}

#[test]
fn a_stalled_or_deleted_channel_holds_up_no_other_and_a_post_is_not_repeated() {
    let guild = Guild::new();
    let ([slow, doomed, sound], bot) = ([(); 3].map(|()| guild.discord.channel()), guild.bot());
    let (ann, bea) = (guild.discord.user("Ann"), guild.discord.user("Bea"));
    slow.stall(true);
    guild.discord.command(&ann, &slow, "sandtable new", &json!({"scenario": HOUTER}));
    wait_for("the first game", || guild.games().pop());
    let invitation = start(&guild, &bea, &doomed, HOUTER, "Doomed");
    doomed.delete();
    guild.press(&bea, &invitation, "Union");
    wait_for("a 404", || doomed.refusals().pop());
    guild.press(&bea, &invitation, "recruit");
    assert_says(&guild.say(&bea, &sound, "concede", json!({})), "Doomed");
    assert_says(&guild.say(&bea, &sound, "orders", json!({"text": ""})), "no game in this channel");

    let invitation = start(&guild, &ann, &sound, HOUTER, "Sound");
    guild.press(&ann, &invitation, "Union");
    guild.press(&ann, &invitation, "veteran");
    assert_says(&guild.press(&guild.discord.user("Cal"), &invitation, "Confederates"), "the computer plays");
    assert_eq!(sound.await_message("your orders, please").pings, [&*ann.id]);
    let game = guild.newest_game();
    assert_eq!(game.public_view()["seats"][CONFEDERATE]["computer"], "veteran");
    assert!(slow.messages().is_empty());
    slow.stall(false);
    slow.await_message("sets up a game");

    // As if the bot had been killed after each post, and before noting it.
    let (posted, metadata) = (sound.messages().len(), || game.get("/metadata").token(game.host()).ok());
    wait_for("the call to be noted", || (metadata()["discord_progress"]["called"] != 0).then_some(()));
    drop(bot);
    let mut forgetful = metadata();
    forgetful["discord_progress"] = json!({"holders": forgetful["discord_progress"]["holders"]});
    game.request("PUT", "/metadata").token(game.host()).json(&forgetful).ok();
    let bot = guild.bot();
    wait_for("the call to be noted again", || metadata()["discord_progress"]["called"].as_u64().filter(|seq| *seq > 0));
    assert_eq!(sound.messages().len(), posted);

    // Much later, only its notes can keep it from repeating itself.
    drop(bot);
    guild.discord.forget_nonces();
    let _bot = guild.bot();

    // The reply is deferred in time although the server cannot answer, and comes when it can.
    guild.database.set_reachable(false);
    let asked = guild.discord.command(&ann, &sound, "sandtable concede", &json!({}));
    guild.database.set_reachable(true);
    guild.press(&ann, &asked.reply(), "Concede");
    assert_says(&sound.await_message("is over"), "The Union conceded");
    assert_eq!(sound.messages().len(), posted + 2, "only the last digest and the ending are new");
    assert_eq!(doomed.refusals(), [404]);
    guild.discord.assert_no_breaches();
}

#[test]
fn a_game_whose_name_is_blocked_can_still_be_played() {
    let guild = Guild::new();
    let (channel, ann, _bot) = (guild.discord.channel(), guild.discord.user("Ann"), guild.bot());
    channel.restrict(Restriction::Blocks("Rebel"));
    guild.say(&ann, &channel, "new", json!({"scenario": HOUTER, "name": "Rebel yell"}));
    let invitation = channel.await_message("A game is waiting");
    guild.press(&ann, &invitation, "Confederates");
    guild.press(&ann, &invitation, "recruit");
    let call = wait_for("a call", || channel.messages().into_iter().find(|message| message.pings == [&*ann.id]));
    assert_says(&guild.press(&ann, &guild.press(&ann, &call, "Suggest"), "Send these"), "Rebel yell, setting up");
    guild.press(&ann, &guild.say(&ann, &channel, "concede", json!({})), "Concede");
    assert_eq!(channel.await_message("A game is over").pings, [&*ann.id]);
    guild.discord.assert_no_breaches();
}

#[test]
fn no_game_is_started_where_the_bot_cannot_post_and_the_player_is_told_why() {
    let guild = Guild::new();
    let (channel, ann, _bot) = (guild.discord.channel(), guild.discord.user("Ann"), guild.bot());
    let new = || guild.say(&ann, &channel, "new", json!({"scenario": HOUTER}));
    for (restriction, words) in [
        (Restriction::PrivateThread, "mention the bot to add it"),
        (Restriction::LockedThread, "locked"),
        (Restriction::CannotSend, "send messages"),
        (Restriction::Blocks("game"), "AutoMod"),
    ] {
        channel.restrict(restriction);
        assert_says(&new(), words);
        assert!(guild.games().is_empty() && channel.messages().is_empty(), "{restriction:?}");
    }
    channel.restrict(Restriction::None);
    assert_says(&new(), "The table is set");
    assert_eq!((guild.games().len(), channel.messages().len()), (1, 1));
    guild.discord.assert_no_breaches();
}

#[test]
fn a_refused_map_or_card_holds_up_no_ping_and_a_closed_channel_loses_no_post() {
    let guild = Guild::new();
    let (channel, ann, _bot) = (guild.discord.channel(), guild.discord.user("Ann"), guild.bot());
    let invitation = start(&guild, &ann, &channel, HOUTER, "Club night");
    guild.press(&ann, &invitation, "Confederates");
    guild.press(&guild.discord.user("Bea"), &invitation, "Union");
    let game = guild.newest_game();
    let advance = || game.hosted("/advance", &json!({})).ok();
    let await_call = |turn: u32| channel.await_message(&format!("turn {turn}: your orders, please"));
    let digest_of = |turn: u32| channel.await_message(&format!("Club night: turn {turn}"));
    advance();
    advance();
    await_call(1);

    let cards = [(Restriction::CannotAttach, 1), (Restriction::UploadsLimited, 1), (Restriction::CannotEmbed, 0)];
    for (turn, (restriction, cards)) in (1..).zip(cards) {
        channel.restrict(restriction);
        advance();
        assert_eq!(await_call(turn + 1).pings.len(), 2);
        assert_eq!((digest_of(turn).embeds.len(), digest_of(turn).attachments.len()), (cards, 0));
    }

    let refused = channel.refusals().len();
    channel.restrict(Restriction::LockedThread);
    advance();
    wait_for("a refusal", || channel.refusals().get(refused).copied());
    channel.restrict(Restriction::None);
    await_call(5);
    assert_eq!(digest_of(4).attachments.len(), 1);
    guild.discord.assert_no_breaches();
}

#[test]
fn a_stranger_who_adds_the_bot_to_a_server_cannot_start_a_game() {
    let guild = Guild::new();
    let (ann, bot) = (guild.discord.user("Ann"), guild.bot());
    let other = guild.discord.add_to_another_server();
    let channels = [CLUB, &other].map(|server| guild.discord.channel_in(server));
    let new = |channel| guild.say(&ann, channel, "new", json!({"scenario": HOUTER}));
    let started = || channels.each_ref().map(|channel| new(channel).content.contains("The table is set"));
    assert_eq!(started(), [true, false]);
    assert_says(&new(&channels[1]), &format!("--guild {other}"));

    // It cannot tell which of two is the club's.
    drop(bot);
    let bot = guild.bot();
    assert_eq!(started(), [false, false]);
    assert!(bot.log().contains("--guild") && bot.log().contains(CLUB));
    assert_eq!(guild.games().len(), 1);

    drop(bot);
    for (named, allowed) in [(CLUB.into(), [true, false]), (format!("{CLUB},{other}"), [true, true])] {
        let _bot = guild.bot_with(&["--guild", &named]);
        assert_eq!(started(), allowed);
    }
    guild.discord.assert_no_breaches();
}

/// A busy machine may make any one response late. A bot that waited for the server would make every one late.
#[test]
fn each_kind_of_interaction_gets_its_response_within_three_seconds_though_the_server_is_silent() {
    let guild = Guild::new();
    let (discord, _bot) = (&guild.discord, guild.bot());
    let (channel, ann) = (discord.channel(), discord.user("Ann"));
    let invitation = start(&guild, &ann, &channel, HOUTER, "Club night");
    guild.press(&ann, &invitation, "Confederates");
    let command = |name: &str, options| discord.command(&ann, &channel, &format!("sandtable {name}"), &options);
    let interactions: [&dyn Fn(); 4] = [
        &|| _ = command("map", json!({})),
        &|| _ = discord.submit(&command("orders", json!({})), "hold"),
        &|| _ = discord.press(&ann, &invitation, "recruit"),
        &|| _ = command("new", json!({"scenario": HOUTER})),
    ];
    guild.server.suspended(|| {
        for interact in interactions {
            wait_for("a response in time", || {
                let sent = Instant::now();
                interact();
                (sent.elapsed() < Duration::from_secs(3)).then_some(())
            });
        }
    });
    discord.assert_no_breaches();
}

#[test]
fn each_of_the_other_games_takes_its_suggested_orders() {
    let guild = Guild::new();
    let _bot = guild.bot();
    for scenario in ["san-juan-hill", "santiago", "last-stand-hill", "belmont-island"] {
        let (channel, ann) = (guild.discord.channel(), guild.discord.user("Ann"));
        let invitation = start(&guild, &ann, &channel, scenario, "Club night");
        guild.press(&ann, &invitation, "Play");
        if invitation.buttons().len() > 1 {
            guild.press(&ann, &invitation, "recruit");
        }
        let call = channel.await_message("your orders, please");
        assert_says(&guild.press(&ann, &call, "What can I order"), "` · ");
        if scenario == "santiago" {
            assert_says(&guild.press(&ann, &call, "My map"), "pellets ");
        }
        assert_says(&guild.press(&ann, &guild.press(&ann, &call, "Suggest"), "Send these"), "Your orders are in");
        channel.transcript().iter().for_each(|message| println!("{message}"));
    }
    guild.discord.assert_no_breaches();
}
