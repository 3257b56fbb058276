//! Two nodes, each with a relay between it and a PostgreSQL that they have to themselves.

use std::sync::{Mutex, MutexGuard};

use nix::sys::signal::Signal;

use super::report::{Broken, Report};
use crate::harness::*;

pub(super) const NODES: [usize; 2] = [0, 1];

pub(super) struct Cluster {
    /// None while a node is down, since its port may then be anyone's.
    urls: Mutex<[Option<String>; 2]>,
    nodes: Mutex<[Server; 2]>,
    pub(super) relays: [Relay; 2],
    postgres: Mutex<OwnPostgres>,
}

impl Cluster {
    pub(super) fn start() -> Self {
        let postgres = OwnPostgres::start();
        let relays = NODES.map(|_| Relay::to(&postgres.database()));
        let nodes = relays.each_ref().map(Relay::start_node);
        let urls = nodes.each_ref().map(|node| Some(node.url.clone()));
        Self { urls: urls.into(), nodes: nodes.into(), relays, postgres: postgres.into() }
    }

    /// Any number names a node, so counting up goes from one to the other.
    pub(super) fn url(&self, node: usize) -> Option<String> {
        self.urls.lock().unwrap()[node % NODES.len()].clone()
    }

    pub(super) fn postgres(&self) -> MutexGuard<'_, OwnPostgres> {
        self.postgres.lock().unwrap()
    }

    pub(super) fn kill(&self, node: usize, report: &Report) {
        self.urls.lock().unwrap()[node] = None;
        self.nodes.lock().unwrap()[node].stop(Signal::SIGKILL);
        self.check_log(node, report);
    }

    pub(super) fn revive(&self, node: usize) {
        let server = &mut self.nodes.lock().unwrap()[node];
        server.start_again();
        self.urls.lock().unwrap()[node] = Some(server.url.clone());
    }

    pub(super) fn check_log(&self, node: usize, report: &Report) {
        for line in self.nodes.lock().unwrap()[node].internal_errors() {
            report.find(Broken::Reply, format!("node {node} logged: {line}"));
        }
    }
}
