//! A whole game, and the part of it that one audience knows.

use sandtable_rules::engine::Shared;

use crate::*;

sides!(Army {
    Confederate: "confederate", "the Confederates";
    Union: "union", "the Union";
});

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub(crate) field: Shared<Field>,
    pub(crate) secrets: Secrets,
}

/// Everything that one side keeps from the other.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Secrets {
    /// By holder. One that has left, or been captured or destroyed, keeps the count that it had then.
    pub(crate) cargo: BTreeMap<PieceId, u32>,
    pub(crate) rounds: BTreeMap<PieceId, Rounds>,
    /// The rounds in each ammunition wagon.
    pub(crate) stock: BTreeMap<PieceId, u32>,
    /// Guns that fire only at a charger.
    pub(crate) saving_rounds: BTreeSet<PieceId>,
    /// Moves that go on next turn.
    pub(crate) marches: BTreeMap<PieceId, March>,
    /// The Union brigades still to come, in order.
    pub(crate) arrivals: Vec<Arrival>,
    /// The line that the train is to take at a junction.
    pub(crate) branch: Option<usize>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct March {
    pub(crate) waypoints: Vec<Point>,
    /// The way to face on arrival.
    pub(crate) facing: Option<Facing>,
}

impl March {
    /// The move that carries it on.
    pub(crate) fn resumed(&self) -> Heading {
        Heading { via: self.waypoints.clone(), to: None, shape: None, facing: self.facing }
    }
}

pub struct Seen {
    pub(crate) field: Shared<Field>,
    /// Only the secrets that this audience may know.
    pub(crate) known: Secrets,
    /// The Confederate score.
    pub(crate) delivered: Option<u32>,
}

impl State {
    pub(crate) fn delivered(&self) -> u32 {
        let gone = self.field.units.values().filter(|unit| unit.presence == Presence::Left);
        gone.filter_map(|unit| self.secrets.cargo.get(&unit.id)).sum()
    }

    pub(crate) fn seen_by(&self, audience: Audience<Army>) -> Seen {
        let Self { field, secrets } = self;
        let is_own = |id: &PieceId| audience != Audience::Public && audience.knows(field.units[id].side);
        let is_in_the_open = |id: &PieceId| match (field.units.get(id), field.fixtures.get(id)) {
            (Some(unit), _) => matches!(unit.presence, Presence::Captured | Presence::Destroyed),
            (_, fixture) => {
                fixture.is_some_and(|each| each.captured || each.destroyed || each.kind == FixtureKind::DroppedCargo)
            }
        };
        let confederate = audience.knows(Army::Confederate);
        let known = Secrets {
            cargo: those(&secrets.cargo, |id| confederate || is_in_the_open(id)),
            rounds: those(&secrets.rounds, is_own),
            stock: those(&secrets.stock, is_own),
            saving_rounds: secrets.saving_rounds.iter().filter(|id| is_own(id)).cloned().collect(),
            marches: those(&secrets.marches, is_own),
            arrivals: if audience.knows(Army::Union) { secrets.arrivals.clone() } else { Vec::new() },
            branch: secrets.branch.filter(|_| confederate),
        };
        Seen { field: field.clone(), known, delivered: confederate.then(|| self.delivered()) }
    }
}

fn those<T: Clone>(secrets: &BTreeMap<PieceId, T>, is_known: impl Fn(&PieceId) -> bool) -> BTreeMap<PieceId, T> {
    secrets.iter().filter(|(id, _)| is_known(id)).map(|(id, secret)| (id.clone(), secret.clone())).collect()
}
