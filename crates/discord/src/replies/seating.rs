//! Starting a game, and filling its seats.

use sandtable_chat::{Message, escape};
use sandtable_client::api::{Level, NewGame, SeatId, Status, tidy_name};
use twilight_model::application::interaction::Interaction;
use twilight_model::guild::Permissions;

use super::player::SeatedUser;
use crate::bot::App;
use crate::commands::NewGameOptions;
use crate::discord::UserId;
use crate::error::{Result, declined};
use crate::guilds::GuildId;
use crate::hosted_game::HostedGame;
use crate::invitations::InvitationStatus;
use crate::metadata::{GameSetup, Holder};

const NO_CHANNEL: &str = "Start a game in one of a server's channels.";

pub(super) fn set_up(
    app: &App,
    interaction: &Interaction,
    starter: UserId,
    NewGameOptions { scenario, name, clock }: NewGameOptions,
    key: String,
) -> Result<GameSetup, &'static str> {
    let channel = interaction.channel.as_ref().ok_or(NO_CHANNEL)?;
    let sending =
        if channel.kind.is_thread() { Permissions::SEND_MESSAGES_IN_THREADS } else { Permissions::SEND_MESSAGES };
    let needed = Permissions::VIEW_CHANNEL | sending | Permissions::EMBED_LINKS | Permissions::ATTACH_FILES;
    if interaction.app_permissions.is_some_and(|granted| !granted.contains(needed)) {
        return Err(
            "The bot cannot post a game here. It needs to view the channel, send messages, embed links and attach files.",
        );
    }
    let summary = app
        .scenarios
        .iter()
        .find(|each| each.id == scenario)
        .ok_or("There is no such scenario. Pick one from the list.")?;
    let seat =
        |side| (SeatId::from(format!("{side}")), summary.side_names.get(side).cloned().unwrap_or(format!("{side}")));
    Ok(GameSetup {
        channel: channel.id,
        starter,
        title: name.as_deref().unwrap_or(&summary.name).trim().into(),
        seats: summary.sides.iter().map(seat).collect(),
        key,
        request: NewGame { scenario, name, clock, chat: Some(false), ..NewGame::default() },
    })
}

/// The feed brings the new game to the bot, as it does any step. Only a post shows whether the channel takes posts:
/// an interaction's permissions do not say whether the bot is in a private thread.
pub(super) async fn create(app: &App, setup: &GameSetup, guild: Option<GuildId>) -> Result<Message> {
    let Some(guild) = guild else { return declined(NO_CHANNEL) };
    if !app.guilds.allowed(&app.discord).await?.contains(&guild) {
        tracing::info!(%guild, "a game is refused in a server that is not allowed");
        return declined(format!(
            "This bot does not start games in this server. Whoever runs it can allow that with `--guild {guild}`."
        ));
    }
    let request = NewGame { metadata: Some(setup.first_metadata()), ..setup.request.clone() };
    let create = async {
        let created = app.sandtable.create_keyed(&request, &setup.key).await?;
        tracing::info!(game = %created.id, channel = %setup.channel, "a game is set up");
        Ok(())
    };
    Ok(Message::new(match app.invitations.after(&setup.key, create).await? {
        InvitationStatus::Posted => "The table is set. Take a side with the buttons in the channel.".into(),
        InvitationStatus::Refused(refusal) => {
            format!("The bot cannot post here, so no game was started. {}", refusal.cause)
        }
        InvitationStatus::Delayed => "The game's buttons could not be posted yet. The bot will keep trying.".into(),
    }))
}

/// The first of the user's names that Sandtable will take.
pub(super) fn name_of(interaction: &Interaction) -> String {
    let (nickname, user) = (interaction.member.as_ref().and_then(|member| member.nick.as_ref()), interaction.author());
    let names = [nickname, user.and_then(|user| user.global_name.as_ref()), user.map(|user| &user.name)];
    names.into_iter().flatten().find_map(|name| tidy_name(name).ok()).unwrap_or_else(|| "A player".into())
}

pub(super) async fn claim(hosted: &HostedGame, seat: &SeatId, user: UserId, name: String) -> Result<()> {
    if hosted.state().stage.status == Status::Finished {
        return declined("That game is over.");
    }
    let side = |seat: &SeatId| escape(hosted.setup.side_name(seat));
    let claim = hosted.try_save_progress(|progress| match (progress.seat_of(user), progress.holders.get(seat)) {
        (Some(own), _) if own == seat => Ok(()),
        (Some(own), _) => declined(format!("You already play {}, and nobody may play both sides.", side(own))),
        (_, Some(Holder::Person { name, .. })) => declined(format!("Too late: {} plays {}.", escape(name), side(seat))),
        (_, Some(Holder::Computer(_))) => declined(format!("Too late: the computer plays {}.", side(seat))),
        (None, None) => {
            progress.holders.insert(seat.clone(), Holder::Person { user, name });
            Ok(())
        }
    });
    claim.await
}

pub(super) async fn brief(player: &SeatedUser<'_>) -> Result<Message> {
    let briefings = player.game.scenario().await?.briefing;
    let briefing = player.view.seats.get(&player.seat).and_then(|seat| briefings.get(&seat.side));
    let side = escape(player.hosted.setup.side_name(&player.seat));
    let message = Message::new(format!("You play {side}. {}", player.task()));
    Ok(player.with_buttons(message.card("Your briefing", escape(briefing.map_or("", |briefing| briefing.trim())))))
}

pub(super) async fn call_computer(app: &App, hosted: &HostedGame, level: Level) -> Result<Message> {
    let given = hosted.try_save_progress(|progress| {
        let Some((seat, _)) = hosted.setup.seats.iter().find(|(seat, _)| !progress.holders.contains_key(seat)) else {
            return declined("Every side is taken.");
        };
        progress.holders.insert(seat.clone(), Holder::Computer(level));
        Ok(seat)
    });
    let seat = given.await?;
    hosted.seat(app, seat).await?;
    Ok(Message::new(format!("The computer plays {}.", escape(hosted.setup.side_name(seat)))))
}
