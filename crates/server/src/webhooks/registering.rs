//! Who may have a webhook, what it may ask for, and how it is shown to them.

use sandtable_api::{CreatedWebhook, NewWebhook, SeatId, Webhook, WebhookAudience, WebhookFormat, WebhookStatus, You};
use sandtable_rules::Game;

use super::address;
use crate::access::Caller;
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::games::LoadedGame;
use crate::limit::Purpose;
use crate::retry::{Retry, RetryKey};
use crate::secrets::SecretDeriver;
use crate::store::{Committed, Hook, ListedHook, MAX_CONFLICTS};

/// For the host, and again for each seat.
const MAX_WEBHOOKS: usize = 5;

/// The seat whose webhooks a caller manages, or nothing for the host's.
pub(crate) fn owner(caller: &Caller, you: &You) -> Result<Option<SeatId>> {
    match you {
        You::Host => Ok(None),
        You::Umpire => Ok(Some(SeatId::umpire())),
        You::Player { seat, .. } => Ok(Some(seat.clone())),
        _ => Err(caller.lacks("a seat's token, the game's host token, or the API key that created it")),
    }
}

pub(crate) async fn register(
    app: &App,
    loaded: &LoadedGame,
    caller: &Caller,
    settings: NewWebhook,
    key: Option<&RetryKey>,
) -> Result<CreatedWebhook> {
    let game = loaded.row.id;
    let retry = key.map(|key| key.for_request(&[game.0.as_bytes(), b"webhooks"], &settings)).transpose()?;
    let created =
        |deriver: SecretDeriver| CreatedWebhook { id: deriver.webhook_id(), secret: deriver.webhook_secret() };
    let url = address::parse(&settings.url).map_err(|why| Error::field("/url", why))?;
    let verdict = app.http_sender.precheck(&url).await;
    let settings = NewWebhook { url: url.to_string(), ..settings };
    for _ in 0..MAX_CONFLICTS {
        // The token is read after the head, so a seat that is being re-issued cannot leave a webhook behind.
        let latest = app.games.latest(loaded).await?;
        let you = Caller::identify(&app.store, caller.token()).await?.role(&loaded.row, &latest.game)?;
        let others = app.store.webhooks(game).await?;
        if let Some(retry) = &retry
            && let Some((first, ..)) = app.store.receipt(&retry.id).await?
        {
            return retry.repeat(&first).map(created);
        }
        let seat = owner(caller, &you)?;
        verdict.as_ref().map_err(|refusal| Error::field("/url", refusal.to_string()))?;
        check_audience(&settings, caller, &you)?;
        check_mentions(&settings, &latest.game)?;
        check_room(&settings, &seat, &others)?;
        if latest.game.result().is_some() {
            return Err(Error::new(Code::GameOver, "The game is over, and has no more steps to send."));
        }
        app.games.ensure_room(loaded, &latest, Purpose::Extra).await?;

        let (deriver, receipt) = Retry::begin(retry.as_ref());
        let CreatedWebhook { id, secret } = created(deriver.clone());
        let receiver = url.origin().ascii_serialization();
        let hook = Hook { id, game, seat, settings: settings.clone(), receiver, secret };
        if app.store.add_webhook(&hook, latest.game.seq(), others.len(), loaded.row.owner, receipt.as_ref()).await?
            == Committed::Yes
        {
            return Ok(created(deriver));
        }
    }
    Err(Error::contention())
}

fn check_audience(settings: &NewWebhook, caller: &Caller, you: &You) -> Result<()> {
    match (settings.audience, settings.format) {
        (WebhookAudience::Public, _) => Ok(()),
        (_, WebhookFormat::Discord) => {
            Err(Error::field("/audience", "A Discord channel is never sent a secret. Leave `audience` out."))
        }
        _ => caller.as_player(you).map(drop),
    }
}

fn check_mentions(settings: &NewWebhook, game: &Game) -> Result<()> {
    let is_user_id = |user: &str| user.parse::<i64>().is_ok_and(|id| id > 0 && id.to_string() == user);
    for (seat, user) in &settings.mentions {
        let detail = match () {
            () if settings.format != WebhookFormat::Discord => "Only the format `discord` takes `mentions`.".into(),
            () if game.seats().all(|(each, _)| each != seat) => "Name each seat by its id in the view.".into(),
            () if !is_user_id(user) => format!("The {seat} seat needs a Discord user's id, which is a long number."),
            () => continue,
        };
        return Err(Error::field("/mentions", detail));
    }
    Ok(())
}

fn check_room(settings: &NewWebhook, seat: &Option<SeatId>, others: &[ListedHook]) -> Result<()> {
    if others.iter().filter(|other| other.seat == *seat).count() >= MAX_WEBHOOKS {
        return Err(Error::field("/url", format!("You have {MAX_WEBHOOKS} webhooks in this game. Remove one first.")));
    }
    let is_twin = |other: &ListedHook| channel_of(&other.settings.url) == channel_of(&settings.url) && !other.disabled;
    if settings.format == WebhookFormat::Discord && others.iter().any(is_twin) {
        return Err(Error::field("/url", "That channel follows this game already."));
    }
    Ok(())
}

/// A webhook's id and token, and any thread. Discord takes them under several hosts and versions.
fn channel_of(url: &str) -> Option<Vec<String>> {
    let url = address::parse(url).ok()?;
    let thread = url.query_pairs().filter(|(name, _)| name == "thread_id").map(|(_, id)| id.into());
    Some(url.path_segments()?.rev().filter(|part| !part.is_empty()).take(2).map(Into::into).chain(thread).collect())
}

pub(crate) fn show(hook: ListedHook) -> Webhook {
    let ListedHook { id, settings, delivered, retry_at, last_error, disabled, paused, .. } = hook;
    let NewWebhook { url, format, audience, mentions } = settings;
    let url = if format == WebhookFormat::Discord { without_token(&url).into() } else { url };
    let status = match retry_at {
        _ if disabled => WebhookStatus::Disabled,
        _ if paused => WebhookStatus::Paused,
        Some(_) => WebhookStatus::Retrying,
        None => WebhookStatus::Active,
    };
    Webhook { id, url, format, audience, mentions, status, delivered, retry_at, last_error }
}

fn without_token(url: &str) -> &str {
    let path = url.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
    path.rsplit_once('/').map_or(path, |(start, _)| start)
}
