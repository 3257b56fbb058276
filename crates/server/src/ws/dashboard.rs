//! A convention's socket: the whole view, and then each table as it moves, and each other change.

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::response::Response;
use sandtable_api::ConventionFrame;
use serde_json::json;
use tokio::time::{Instant, MissedTickBehavior};

use super::hello::hello;
use super::socket::{Received, Socket};
use super::{SocketResult, Upgrade};
use crate::app::App;
use crate::conventions::{LoadedConvention, Overview, view_patch};
use crate::error::{Code, Error};
use crate::limit::Account;

/// Sockets share an overview that is no older than this, so a step shows within twice this time.
const REFRESH_INTERVAL: Duration = Duration::from_millis(125);

pub(crate) fn serve_dashboard(upgrade: Upgrade, loaded: Arc<LoadedConvention>, wants_patches: bool) -> Response {
    let address = upgrade.address;
    upgrade.accept(move |app, mut socket| async move {
        let Err(end) = follow(&mut socket, &app, &loaded, address, wants_patches).await;
        socket.close(end).await;
    })
}

async fn follow(
    socket: &mut Socket,
    app: &App,
    loaded: &LoadedConvention,
    address: IpAddr,
    wants_patches: bool,
) -> SocketResult<Infallible> {
    let (token, _) = hello(socket).await?;
    let caller = app.admit(token.as_deref(), address).await?;
    caller.attendee(&loaded.row)?;
    socket.permit.charge_to(Account::of(&caller, address))?;
    let mut shown = app.conventions.latest(loaded).await?;
    socket.send(&ConventionFrame::View { view: shown.view.clone() }).await?;

    let mut refreshes = tokio::time::interval(REFRESH_INTERVAL);
    refreshes.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            _ = refreshes.tick() => {
                let next = app.conventions.no_older_than(loaded, Instant::now() - REFRESH_INTERVAL).await?;
                let frames = match table_frames(&shown, &next) {
                    Some(frames) => frames,
                    None if wants_patches => {
                        vec![ConventionFrame::Patch { patch: view_patch(&shown.view, &next.view)? }]
                    }
                    None => vec![ConventionFrame::View { view: next.view.clone() }],
                };
                for frame in frames {
                    socket.send(&frame).await?;
                }
                shown = next;
            }
            received = socket.receive() => match received? {
                Received::PingDue => {
                    socket.ping().await?;
                    // A page cannot see pings. Left in silence, it would connect again and be sent the whole view.
                    if wants_patches {
                        socket.send(&ConventionFrame::Patch { patch: json!({}) }).await?;
                    }
                }
                _ => return Err(Error::new(Code::UnexpectedFrame, "This socket takes nothing but its hello.").into()),
            },
        }
    }
}

/// A frame for each table that has moved, or nothing if more than that has changed.
fn table_frames(before: &Overview, after: &Overview) -> Option<Vec<ConventionFrame>> {
    if before.version != after.version && before.view != after.view {
        return None;
    }
    let mut frames = Vec::new();
    for (old, new) in before.view.rounds.iter().zip(&after.view.rounds) {
        for (was, is) in old.tables.iter().zip(&new.tables) {
            if was.result != is.result {
                return None;
            }
            let play = is.play.as_ref().filter(|_| was.play != is.play).cloned();
            frames.extend(play.map(|play| ConventionFrame::Table { round: new.round, number: is.number, play }));
        }
    }
    Some(frames)
}
