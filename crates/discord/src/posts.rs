//! The words of what the bot posts in a channel, for all to read.

use sandtable_chat::{Message, escape, limits, timestamp};
use sandtable_client::api::{Clock, Event, Level, OnTimeout, ScenarioSummary, SeatId, Word};
use twilight_model::channel::message::component::ButtonStyle::{Primary, Secondary};

use crate::action::{Action, ActionKind};
use crate::hosted_game::{GameState, HostedGame};
use crate::metadata::Holder;

/// Well under what Discord allows, so that a turn and its map fit on a screen or two.
const DIGEST_LENGTH: usize = limits::CONTENT;

pub(crate) fn invitation(hosted: &HostedGame, scenario: &ScenarioSummary, watch_url: &str) -> Message {
    let (setup, action) = (&hosted.setup, |kind| Action::public(hosted.id(), kind));
    let is_solo = setup.seats.len() == 1;
    let mut lines = vec![escape(&scenario.blurb)];
    lines.extend(setup.request.clock.as_ref().map(clock));
    lines.extend((!is_solo).then(|| "Take a side. Then wait for an opponent, or call in the computer.".into()));
    lines.push(format!("[Watch in a browser]({watch_url})"));

    let mut message = Message::new(format!("<@{}> sets up a game of {}.", setup.starter, escape(&scenario.name)))
        .card(escape(&setup.title), lines.join("\n\n"));
    for (seat, side) in &setup.seats {
        message = message.button(&format!("Play {side}"), Primary, &action(ActionKind::Sit(seat.clone())));
    }
    for level in [Level::Recruit, Level::Veteran].into_iter().filter(|_| !is_solo) {
        message = message.button(
            &format!("Call in the computer: {level}"),
            Secondary,
            &action(ActionKind::CallComputer(level)),
        );
    }
    message
}

fn clock(clock: &Clock) -> String {
    let allowed = match clock.seconds / 3600 {
        1 => "1 hour".into(),
        hours => format!("{hours} hours"),
    };
    let penalty = match clock.on_timeout {
        OnTimeout::Computer => "has their orders given by the computer",
        OnTimeout::Forfeit => "loses the game",
        _ => "gives no orders",
    };
    format!("Each decision is allowed {allowed}. A player who is late {penalty}.")
}

pub(crate) fn welcome(hosted: &HostedGame, state: &GameState, seat: &SeatId) -> Message {
    let who = match state.progress.holders.get(seat) {
        Some(Holder::Person { name, .. }) => escape(name),
        Some(Holder::Computer(level)) => format!("The computer ({level})"),
        None => "Nobody".into(),
    };
    Message::new(format!("**{}**: {who} plays {}.", escape(&hosted.setup.title), escape(hosted.setup.side_name(seat))))
}

/// `events` took the game from the turn `first` to the turn `now`.
pub(crate) fn digest(hosted: &HostedGame, first: u32, now: u32, mut events: Vec<Event>) -> Message {
    // The ending has a post of its own.
    let has_ended = events.extract_if(.., |event| event.kind == "result").count() > 0;
    events.retain(is_news);
    let last = if has_ended { now } else { now.saturating_sub(1) };
    let turns = if last > first.max(1) { format!("turns {} to {last}", first.max(1)) } else { turn(last) };
    let title = format!("{}: {turns}", escape(&hosted.setup.title));
    Message::default().card(title, sandtable_chat::digest(&events, DIGEST_LENGTH))
}

/// The computer's taking a seat has a post of its own.
pub(crate) fn is_news(event: &Event) -> bool {
    event.kind != "assigned"
}

/// Nothing, if no person is awaited.
pub(crate) fn call(
    hosted: &HostedGame,
    GameState { stage, progress, .. }: &GameState,
    phase: &Word,
) -> Option<Message> {
    let awaited: Vec<_> = stage.waiting_for.iter().filter_map(|seat| progress.holders.get(seat)?.user()).collect();
    let due = stage.deadline.map(|deadline| format!(" They are due {}.", timestamp(deadline))).unwrap_or_default();
    // A turn may have several decisions, in phases such as `spanish_fire`.
    let tells = |kind: &&str| stage.turn > 0 && *kind != "orders" && !progress.holders.contains_key(*kind);
    let kind = phase.as_str().rsplit('_').next().filter(tells);
    let kind = kind.map(|kind| format!(" ({})", escape(kind))).unwrap_or_default();
    let words = format!("**{}**, {}{kind}: your orders, please.{due}", escape(&hosted.setup.title), turn(stage.turn));
    let action = |kind| Action::public(hosted.id(), kind);
    (!awaited.is_empty()).then(|| {
        Message::pinging(&awaited, &words)
            .button("My map", Primary, &action(ActionKind::Show))
            .button("What can I order?", Secondary, &action(ActionKind::Choices(None)))
            .button("Write orders", Secondary, &action(ActionKind::Write(None)))
            .button("Suggest orders", Secondary, &action(ActionKind::Suggest))
    })
}

pub(crate) fn ending(hosted: &HostedGame, GameState { stage, progress, .. }: &GameState, public_url: &str) -> Message {
    let players: Vec<_> = progress.holders.values().filter_map(Holder::user).collect();
    let result = stage.result.as_ref().map(|result| escape(&result.text)).unwrap_or_default();
    let report = format!("[Read the battle report]({public_url}/v1/games/{}/report.html)", hosted.id());
    Message::pinging(&players, &format!("**{}** is over.", escape(&hosted.setup.title)))
        .card("The result", format!("{result}\n\n{report}"))
}

pub(crate) fn turn(number: u32) -> String {
    match number {
        0 => "setting up".into(),
        _ => format!("turn {number}"),
    }
}
