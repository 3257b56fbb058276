//! How a game's socket begins: the hello, the steps that were missed, and the view.

use std::net::IpAddr;
use std::sync::Arc;

use axum::response::Response;
use sandtable_api::{Seq, ServerFrame, Step, You};

use super::hello::hello;
use super::session::{Session, Subscriber};
use super::socket::{Socket, encode};
use super::{SocketResult, Upgrade};
use crate::access::Caller;
use crate::app::App;
use crate::error::Error;
use crate::games::{LoadedGame, Snapshot};
use crate::limit::Account;

const MISSED_STEPS_AT_ONCE: u32 = 100;

/// `caller` comes from the request's header. A token in the hello overrides it.
pub(crate) fn serve(upgrade: Upgrade, loaded: Arc<LoadedGame>, caller: Caller) -> Response {
    let address = upgrade.address;
    upgrade.accept(move |app, mut socket| async move {
        match handshake(&mut socket, &app, &loaded, caller, address).await {
            Ok(subscriber) => Session::start(socket, app, loaded, subscriber),
            Err(end) => socket.close(end).await,
        }
    })
}

async fn handshake(
    socket: &mut Socket,
    app: &App,
    loaded: &LoadedGame,
    caller: Caller,
    address: IpAddr,
) -> SocketResult<Subscriber> {
    let (token, after) = hello(socket).await?;
    let pointers = loaded.follow_pointers();
    // Read the game before the token, so that a step which voids the token is one that this socket will see.
    let shown = app.games.latest(loaded).await?;
    let caller = app.admit(token.as_deref().or(caller.token()), address).await?;
    let you = caller.role(&loaded.row, &shown.game)?;
    let account = Account::of(&caller, address);
    socket.permit.charge_to(account)?;
    let cursor = loaded.cursor(&you, shown.game.seq());
    if let Some(after) = after {
        send_missed(socket, app, loaded, &shown, &you, after).await?;
    }
    let id = loaded.row.id;
    let view = loaded.pool.run(move || encode(&ServerFrame::View { view: Box::new(shown.game.view(id, &you)) }));
    socket.buffer(&view.await?).await?;
    socket.flush().await?;
    Ok(Subscriber { caller, account, cursor, pointers })
}

async fn send_missed(
    socket: &mut Socket,
    app: &App,
    loaded: &LoadedGame,
    shown: &Snapshot,
    you: &You,
    mut after: Seq,
) -> SocketResult {
    let last = shown.game.seq();
    if after > last {
        return Err(Error::field("/after", format!("There is no step {after}. The last is {last}.")).into());
    }
    while after < last {
        for Step { seq, at, events } in app.games.page(loaded, shown, you, after, MISSED_STEPS_AT_ONCE).await?.steps {
            socket.buffer(&encode(&ServerFrame::Step { seq, at, events, patch: None })?).await?;
            after = seq;
        }
    }
    Ok(())
}
