//! Turns a scenario's units into figures, in their default deployment.

use sandtable_api::sanjuan::Rank;
use sandtable_api::{Length, Point};

use super::file::{File, UNITS_PATH, UnitFile};
use crate::deploy::StartingGround;
use crate::forces::{Army, Forces, Kind, Profile, Unit, UnitNo};
use sandtable_rules::ground::{Base, Edge, Ground};
use sandtable_rules::prose::quoted;

const FILES_IN_A_RANK: usize = 4;
/// From centre to centre in an American unit's ranks.
const INTERVAL: Length = Length::hundredths(150);

/// Names every figure, and finds it a place in the default deployment. It fails with a path, and what is wrong there.
pub(super) fn muster(
    file: &File,
    ground: &Ground,
    starting_ground: &StartingGround,
) -> Result<Forces, (String, String)> {
    let mut forces = Forces::default();
    let mut taken: Vec<Base> = Vec::new();
    let mut place = |side, wanted: Base, unit: &str, path: &str| {
        let spot = starting_ground.spot(ground, side, wanted, &taken);
        taken.extend(spot);
        let fix = if side == Army::Spanish { "lengthen the trenches" } else { "raise `start_depth`, or move it" };
        spot.ok_or_else(|| (format!("{path}/at"), format!("{} has no room to start; {fix}", quoted(unit))))
    };
    for unit in &file.units {
        let (side, number) = (unit.side, UnitNo(forces.units.len()));
        let path = format!("{UNITS_PATH}/{}", number.0);
        forces.units.push(Unit { id: unit.id.as_str().into(), name: unit.name.clone(), side });
        for index in 0..unit.figures {
            let (rank, name) = unit.soldier(index);
            let kind = Kind::Soldier(rank);
            let wanted = if index < unit.in_blockhouse { file.blockhouse } else { unit.station(index) };
            let start = place(side, kind.base(side, wanted), &unit.id, &path)?;
            let id = format!("{}-{}", unit.id, index + 1).into();
            forces.figures.push(Profile { id, name, side, unit: number, kind, start });
        }
    }
    for ((kind, guns, key, stem), title) in file.guns().into_iter().zip(["Machine gun", "Gatling gun"]) {
        let (side, unit) = (Army::American, UnitNo(forces.units.len()));
        forces.units.push(Unit { id: format!("{stem}s").into(), name: guns.name.clone(), side });
        for (&at, number) in guns.at.iter().zip(1..) {
            let start = match kind {
                Kind::Gatling => ground.keep_on(kind.base(side, ground.on_edge(Edge::East, at))),
                _ => place(side, kind.base(side, at), stem, &format!("/setup/{key}"))?,
            };
            let (id, name) = (format!("{stem}-{number}").into(), format!("{title} {number}"));
            forces.figures.push(Profile { id, name, side, unit, kind, start });
        }
    }
    forces.figures.sort_by(|first, second| first.id.cmp(&second.id));
    Ok(forces)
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
