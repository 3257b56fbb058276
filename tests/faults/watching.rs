//! A socket that follows a game to its end. It connects again only when it is closed or broken, as a page would.

use std::thread::sleep;
use std::time::Instant;

use super::Run;
use super::report::Broken;
use super::requests::RETRY_PAUSE;
use crate::harness::*;

const RECONNECT: u16 = 4408;

pub(super) struct Watched {
    pub(super) token: Option<String>,
    /// Over all its connections.
    pub(super) steps: Vec<Value>,
    /// What the patches had made by the end of each connection.
    pub(super) views: Vec<Value>,
}

pub(super) fn watch(run: &Run, game: &Game, first_node: usize, token: Option<&str>) -> Watched {
    let mut watched = Watched { token: token.map(String::from), steps: Vec::new(), views: Vec::new() };
    let mut connected_at = Instant::now();
    for node in first_node.. {
        let Some(mut socket) = run.cluster.url(node).and_then(|url| Socket::try_connect(&game.at(&url))) else {
            if connected_at.elapsed() > WAIT_LIMIT {
                run.report.find(Broken::Socket, format!("{}: no node would open a socket", game.id));
                break;
            }
            sleep(RETRY_PAUSE);
            continue;
        };
        let after = watched.steps.last().map_or(0, |step| step["seq"].number());
        let outcome = follow(&mut socket, token, after);
        watched.steps.append(&mut socket.steps);
        watched.views.extend(Some(socket.view).filter(Value::is_object));
        match outcome {
            Ok(()) => break,
            Err(Ending::Broken | Ending::Closed(RECONNECT)) => run.report.count("reconnections", 1),
            Err(ending) => {
                let last = socket.frames.last().map(|frame| String::from_iter(frame.chars().take(300)));
                run.report.find(Broken::Socket, format!("{}: {ending:?} after {last:?}", game.id));
                break;
            }
        }
        connected_at = Instant::now();
        sleep(RETRY_PAUSE);
    }
    watched
}

fn follow(socket: &mut Socket, token: Option<&str>, after: u64) -> Result<(), Ending> {
    socket.hello(token, Some(after))?;
    while socket.view["status"] != "finished" {
        socket.try_until(&["view", "step"])?;
    }
    Ok(())
}
