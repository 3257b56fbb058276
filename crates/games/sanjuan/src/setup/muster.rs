//! Turns a scenario's units into figures, in their default deployment.

use sandtable_rules::ground::Edge;

use super::{File, UNITS_PATH, UnitFile};
use crate::deploy::StartingGround;
use crate::units::{BATTERY, BATTERY_FORMATION, BATTERY_NAME, Troops};
use crate::*;

const FILES_IN_A_RANK: usize = 4;
/// From centre to centre in an American unit's ranks.
const INTERVAL: Length = Length::hundredths(150);

/// Names every figure, and finds it a place in the default deployment. It fails with a path, and what is wrong there.
pub(crate) fn muster(file: &File, ground: &Ground) -> Result<kit::Setup<SanJuan>, (String, String)> {
    let mut params = Params::new(file, ground);
    let mut room = StartingGround::new(ground, &params, Vec::new());
    let mut place = |side, wanted: Base, unit: &str, path: String| {
        let fix = if side == Army::Spanish { "lengthen the trenches" } else { "raise `start_depth`, or move it" };
        room.take(side, wanted).ok_or_else(|| (path + "/at", format!("{} has no room to start; {fix}", quoted(unit))))
    };
    let recruit = |formation: &Formation, side: Army, traits: Troops, id: String, name, centre| {
        let unit = traits.kind.unit_type(side, &params);
        let Stance { width, depth, .. } = *unit.stance(None);
        let (start, formation) = (Base { centre, facing: side.facing(), width, depth }, formation.id.clone());
        Profile { id: id.into(), name, side, formation, unit, traits, start, start_shape: None }
    };
    let (mut formations, mut figures) = (Vec::new(), Vec::new());
    for (unit, entry) in file.units.iter().enumerate() {
        formations.push(Formation { divisible: entry.figures > 1, ..formation(&entry.id, &entry.name, entry.side) });
        for index in 0..entry.figures {
            let (id, (rank, name)) = (format!("{}-{}", entry.id, index + 1), entry.soldier(index));
            let wanted = if index < entry.in_blockhouse { file.blockhouse } else { entry.station(index) };
            let traits = Troops { kind: Kind::Soldier, rank: Some(rank), unit };
            let soldier = recruit(&formations[unit], entry.side, traits, id, name, wanted);
            let start = place(entry.side, soldier.start, &entry.id, format!("{UNITS_PATH}/{unit}"))?;
            figures.push(Profile { start, ..soldier });
        }
    }
    for ((kind, guns, key, stem), title) in file.guns().into_iter().zip(["Machine gun", "Gatling gun"]) {
        let (side, unit) = (Army::American, formations.len());
        formations.push(formation(&format!("{stem}s"), &guns.name, side));
        for (&at, number) in guns.at.iter().zip(1..) {
            let (id, name) = (format!("{stem}-{number}"), format!("{title} {number}"));
            let gun = recruit(&formations[unit], side, Troops { kind, rank: None, unit }, id, name, at);
            let start = match kind {
                Kind::Gatling => ground.keep_on(gun.start.at(ground.on_edge(Edge::East, at))),
                _ => place(side, gun.start, stem, format!("/setup/{key}"))?,
            };
            figures.push(Profile { start, ..gun });
        }
    }
    figures.sort_by(|first, second| first.id.cmp(&second.id));
    params.members = vec![Vec::new(); formations.len()];
    for (no, figure) in figures.iter().enumerate() {
        params.members[figure.traits.unit].push(no);
        formations[figure.traits.unit].pieces.push(figure.id.clone());
    }
    let battery = formation(BATTERY_FORMATION, BATTERY_NAME, Army::Spanish);
    formations.push(Formation { pieces: vec![BATTERY.into()], ..battery });
    Ok(kit::Setup { forces: kit::Forces::new(formations, figures), params })
}

fn formation(id: &str, name: &str, side: Army) -> Formation {
    Formation { id: id.into(), name: name.into(), side: side.id(), pieces: Vec::new(), divisible: false }
}

impl UnitFile {
    fn soldier(&self, index: usize) -> (Rank, String) {
        match &self.officer {
            Some(officer) if index == 0 => (Rank::Officer, officer.clone()),
            officer if self.flag && index == usize::from(officer.is_some()) => {
                (Rank::FlagBearer, format!("{} flag bearer", self.name))
            }
            _ => (Rank::Private, format!("{} no. {}", self.name, index + 1)),
        }
    }

    /// Americans form ranks of four with the middle of the first on `at`. The Spanish line the trench about it.
    fn station(&self, index: usize) -> Point {
        if self.side == Army::Spanish {
            return self.at;
        }
        // Fire falls on the nearest, so the officer and flag take the rear rank.
        let place = self.figures - 1 - index;
        let (rank, file) = ((place / FILES_IN_A_RANK) as i32, (place % FILES_IN_A_RANK) as i32);
        let frontage = INTERVAL * (FILES_IN_A_RANK as i32 - 1);
        Point { x: self.at.x + INTERVAL * rank, y: self.at.y + INTERVAL * file - frontage / 2 }
    }
}
