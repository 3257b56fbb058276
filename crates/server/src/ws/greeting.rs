//! How a game's socket begins: the hello, the steps that were missed, and the view.

use std::net::IpAddr;
use std::sync::Arc;

use axum::response::Response;
use sandtable_api::{Seq, ServerFrame, Step, You};

use super::hello::hello;
use super::line::{Line, encode};
use super::session::{Follower, Session};
use super::{Ends, Upgrade};
use crate::access::Caller;
use crate::app::App;
use crate::error::Error;
use crate::games::{Slot, Snapshot};
use crate::limit::Account;

const MISSED_STEPS_AT_ONCE: u32 = 100;

/// `caller` is by the request's header. A token in the hello takes its place.
pub(crate) fn serve(upgrade: Upgrade, slot: Arc<Slot>, caller: Caller) -> Response {
    let address = upgrade.address;
    upgrade.grant(move |app, mut line| async move {
        match greet(&mut line, &app, &slot, caller, address).await {
            Ok(follower) => Session::start(line, app, slot, follower),
            Err(end) => line.close(end).await,
        }
    })
}

async fn greet(line: &mut Line, app: &App, slot: &Slot, caller: Caller, address: IpAddr) -> Ends<Follower> {
    let (token, after) = hello(line).await?;
    let fingers = slot.follow_fingers();
    // The game first: then a token that is still good can only be voided by a step that this socket will see.
    let shown = app.games.latest(slot).await?;
    let caller = app.admit(token.as_deref().or(caller.token()), address).await?;
    let you = caller.role(&slot.row, &shown.game)?;
    let account = Account::of(&caller, address);
    line.place.charge_to(account)?;
    let bookmark = slot.bookmark(&you, shown.game.seq());
    if let Some(after) = after {
        send_missed(line, app, slot, &shown, &you, after).await?;
    }
    let id = slot.row.id;
    let view = slot.lane.run(move || encode(&ServerFrame::View { view: Box::new(shown.game.view(id, &you)) }));
    line.gather(&view.await?).await?;
    line.flush().await?;
    Ok(Follower { caller, account, bookmark, fingers })
}

async fn send_missed(line: &mut Line, app: &App, slot: &Slot, shown: &Snapshot, you: &You, mut after: Seq) -> Ends {
    let last = shown.game.seq();
    if after > last {
        return Err(Error::field("/after", format!("There is no step {after}. The last is {last}.")).into());
    }
    while after < last {
        for Step { seq, at, events } in app.games.page(slot, shown, you, after, MISSED_STEPS_AT_ONCE).await?.steps {
            line.gather(&encode(&ServerFrame::Step { seq, at, events, patch: None })?).await?;
            after = seq;
        }
    }
    Ok(())
}
