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
use super::line::{Heard, Line};
use super::{Ends, Upgrade};
use crate::app::App;
use crate::conventions::{Hall, Overview, view_patch};
use crate::error::{Code, Error};
use crate::limit::Account;

/// Sockets share an overview that is no older than this, so a step shows within twice this time.
const LOOK_INTERVAL: Duration = Duration::from_millis(125);

pub(crate) fn serve_dashboard(upgrade: Upgrade, hall: Arc<Hall>, wants_patches: bool) -> Response {
    let address = upgrade.address;
    upgrade.grant(move |app, mut line| async move {
        let Err(end) = follow(&mut line, &app, &hall, address, wants_patches).await;
        line.close(end).await;
    })
}

async fn follow(line: &mut Line, app: &App, hall: &Hall, address: IpAddr, wants_patches: bool) -> Ends<Infallible> {
    let (token, _) = hello(line).await?;
    let caller = app.admit(token.as_deref(), address).await?;
    caller.attendee(&hall.row)?;
    line.place.charge_to(Account::of(&caller, address))?;
    let mut shown = app.conventions.latest(hall).await?;
    line.send(&ConventionFrame::View { view: shown.view.clone() }).await?;

    let mut looks = tokio::time::interval(LOOK_INTERVAL);
    looks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            _ = looks.tick() => {
                let next = app.conventions.no_older_than(hall, Instant::now() - LOOK_INTERVAL).await?;
                let frames = match table_frames(&shown, &next) {
                    Some(frames) => frames,
                    None if wants_patches => {
                        vec![ConventionFrame::Patch { patch: view_patch(&shown.view, &next.view)? }]
                    }
                    None => vec![ConventionFrame::View { view: next.view.clone() }],
                };
                for frame in frames {
                    line.send(&frame).await?;
                }
                shown = next;
            }
            heard = line.listen() => match heard? {
                Heard::PingDue => {
                    line.ping().await?;
                    // A page cannot see pings. Left in silence, it would connect again and be sent the whole view.
                    if wants_patches {
                        line.send(&ConventionFrame::Patch { patch: json!({}) }).await?;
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
