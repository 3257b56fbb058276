//! The forces of a scenario file: how they are written, checked and set out.

use std::collections::BTreeSet;

use sandtable_api::{Facing, Formation, FormationId, PieceId, Point};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{Forces, Profile, UnitType, Wargame};
use crate::engine::{Mistakes, Side, Starter};
use crate::ground::{Base, Ground};
use crate::prose::quoted;

const PATH: &str = "/setup/formations";
const MAX_PIECES: usize = 200;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FormationEntry<S, P> {
    pub id: FormationId,
    pub name: String,
    pub side: S,
    pub pieces: Vec<P>,
}

/// What a game makes of one piece's entry in a file.
pub struct Recruit<W: Wargame> {
    pub id: PieceId,
    pub name: String,
    pub unit: UnitType,
    pub traits: W::Traits,
    pub at: Point,
    pub facing: Facing,
    pub shape: Option<&'static str>,
}

impl<W: Wargame> Forces<W> {
    /// The pieces are numbered in the order of their ids.
    pub fn muster<P>(entries: &[FormationEntry<W::Side, P>], recruit: impl Fn(&P) -> Recruit<W>) -> Self {
        let (mut formations, mut profiles) = (Vec::new(), Vec::new());
        for entry in entries {
            let own: Vec<_> = entry.pieces.iter().map(|piece| recruit(piece).joining(entry)).collect();
            let (id, name, pieces) = (entry.id.clone(), entry.name.clone(), own.iter().map(|each| each.id.clone()));
            formations.push(Formation { id, name, side: entry.side.id(), pieces: pieces.collect(), divisible: false });
            profiles.extend(own);
        }
        profiles.sort_by(|one, other| one.id.cmp(&other.id));
        Self::new(formations, profiles)
    }
}

impl<W: Wargame> Recruit<W> {
    fn joining<P>(self, formation: &FormationEntry<W::Side, P>) -> Profile<W> {
        let Self { id, name, unit, traits, at, facing, shape } = self;
        let stance = unit.stance(shape);
        let (start, start_shape) =
            (Base { centre: at, facing, width: stance.width, depth: stance.depth }, stance.shape);
        Profile { id, name, side: formation.side, formation: formation.id.clone(), unit, traits, start, start_shape }
    }
}

/// Each piece of `[[setup.formations]]`, with its path in the file and its formation.
pub fn piece_entries<S, P>(
    entries: &[FormationEntry<S, P>],
) -> impl Iterator<Item = (String, &FormationEntry<S, P>, &P)> {
    entries.iter().enumerate().flat_map(|(outer, formation)| {
        let pieces = formation.pieces.iter().enumerate();
        pieces.map(move |(inner, piece)| (format!("{PATH}/{outer}/pieces/{inner}"), formation, piece))
    })
}

/// Checks the size, ids and places of `[[setup.formations]]`. Gives false if there are too many pieces to check.
pub fn check_forces<W: Wargame, P>(
    entries: &[FormationEntry<W::Side, P>],
    recruit: impl Fn(&P) -> Recruit<W>,
    can_stand: impl Fn(&Profile<W>, Point) -> bool,
    ground: &Ground,
    mistakes: &mut Mistakes,
) -> bool {
    if piece_entries(entries).count().max(entries.len()) > MAX_PIECES {
        mistakes.add(PATH, format!("a scenario has at most {MAX_PIECES} pieces, and as many formations; remove some"));
        return false;
    }
    let muster = |(path, formation, piece)| (path, recruit(piece).joining(formation));
    let pieces: Vec<(String, Profile<W>)> = piece_entries(entries).map(muster).collect();

    let formation_ids = entries.iter().enumerate().map(|(index, each)| (format!("{PATH}/{index}"), each.id.as_str()));
    let piece_ids = pieces.iter().map(|(path, piece)| (path.clone(), piece.id.as_str()));
    check_ids(formation_ids.chain(piece_ids), ground, mistakes);
    for (index, empty) in entries.iter().enumerate().filter(|(_, formation)| formation.pieces.is_empty()) {
        let id = quoted(empty.id.as_str());
        mistakes.add(format!("{PATH}/{index}/pieces"), format!("the formation {id} needs a piece"));
    }
    for side in W::Side::ALL {
        if !pieces.iter().any(|(_, piece)| piece.side == *side && piece.is_unit()) {
            mistakes.add(PATH, format!("{} need at least one unit that fights", side.name()));
        }
    }

    let objection = |index: usize, base: &Base| {
        let (_, own) = &pieces[index];
        if !can_stand(own, base.centre) {
            return Some("stands on ground that it cannot enter".into());
        }
        let touched = pieces[..index].iter().find(|(_, other)| other.side != own.side && base.touches(&other.start));
        touched.map(|(_, enemy)| format!("touches its enemy {}", quoted(enemy.id.as_str())))
    };
    let starters = pieces.iter().map(|(path, piece)| Starter {
        path: format!("{path}/at"),
        id: piece.id.as_str(),
        base: piece.start,
    });
    ground.check_starts(&starters.collect::<Vec<_>>(), objection, mistakes);
    true
}

/// An order may name a piece, a formation or a place alike, so no two may share an id. Each has the path of its entry.
pub fn check_ids<'a>(ids: impl IntoIterator<Item = (String, &'a str)>, ground: &'a Ground, mistakes: &mut Mistakes) {
    let mut taken: BTreeSet<&str> = ground.map().places.iter().map(|place| place.id.as_str()).collect();
    for (entry, id) in ids {
        let path = format!("{entry}/id");
        mistakes.plain_id(&path, id);
        if !taken.insert(id) {
            let id = quoted(id);
            mistakes.add(path, format!("the id {id} is used twice; give each piece, formation and place its own"));
        }
    }
}
