//! Who is in a convention: rosters sent and sent again, latecomers, drop-outs and lost links.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use sandtable_api::{NewPlayer, PlayerChange, PlayerId, RosterRow, Time};

use crate::convention::{Entrant, StoredRound, push_bounded};
use crate::error::Result;
use crate::roster::{Entry, MAX_PLAYERS, checked_club, checked_name, file_fault, match_key};
use crate::{Convention, ConventionError};

const MAX_FORMER_NAMES: usize = 8;

impl Convention {
    /// Those whom it matches keep their ids and links.
    pub fn set_roster(&mut self, rows: &[RosterRow], now: Time) -> Result<()> {
        let entries: Vec<_> = rows.iter().map(|row| Entry { name: row.name.clone(), club: row.club.clone() }).collect();
        let matches = self.match_roster(&entries)?;
        let mut earlier: Vec<Option<Entrant>> = std::mem::take(&mut self.players).into_iter().map(Some).collect();
        for (entry, found) in entries.iter().zip(matches) {
            let known = found.and_then(|index| earlier[index].take());
            let corrected = known.as_ref().and_then(|known| known.correction_of(entry));
            self.enrol(corrected.unwrap_or_else(|| entry.clone()), known);
        }
        self.players.extend(earlier.into_iter().flatten().map(|left_out| Entrant { listed: false, ..left_out }));
        self.forget_the_oldest_unlisted();
        let plural = if entries.len() == 1 { "" } else { "s" };
        self.note("player", format!("The roster has {} player{plural}.", entries.len()), now);
        Ok(())
    }

    /// The names of those who are playing, and whom a roster would drop.
    pub fn dropped_by(&self, rows: &[RosterRow]) -> Result<Vec<String>> {
        let mut after = self.clone();
        after.set_roster(rows, Time::default())?;
        let kept: HashSet<_> = after.players.iter().filter(|player| player.listed).map(|player| &player.id).collect();
        let dropped = self.players.iter().filter(|player| player.is_active() && !kept.contains(&player.id));
        Ok(dropped.map(|player| player.name.clone()).collect())
    }

    /// For each entry, the index of the player whom it is: by name and club, or else by name alone. At each of the two,
    /// present names come before former ones.
    fn match_roster(&self, entries: &[Entry]) -> Result<Vec<Option<usize>>> {
        let (mut matches, mut matched) = (vec![None; entries.len()], HashSet::new());
        for (by_club, by_former_name) in [(true, false), (true, true), (false, false), (false, true)] {
            let key =
                |name, club: &Option<String>| (match_key(name), club.as_deref().filter(|_| by_club).map(match_key));
            let mut namesakes: BTreeMap<_, (Vec<usize>, BTreeSet<usize>)> = BTreeMap::new();
            for (index, entry) in entries.iter().enumerate().filter(|(index, _)| matches[*index].is_none()) {
                namesakes.entry(key(&entry.name, &entry.club)).or_default().0.push(index);
            }
            for (index, player) in self.players.iter().enumerate().filter(|(index, _)| !matched.contains(index)) {
                let former = player.former_names.iter().filter(|_| by_former_name).map(|(name, club)| key(name, club));
                for key in former.chain([key(&player.name, &player.club)]) {
                    namesakes.entry(key).or_default().1.insert(index);
                }
            }
            for (new, old) in namesakes.into_values() {
                let old: Vec<usize> = old.into_iter().filter(|player| !matched.contains(player)).collect();
                match (new.as_slice(), old.as_slice()) {
                    ([], _) | (_, []) => {}
                    (&[entry], &[player]) => {
                        matches[entry] = Some(player);
                        matched.insert(player);
                    }
                    (&[entry, ..], _) => return Err(ambiguous(&entries[entry])),
                }
            }
        }
        Ok(matches)
    }

    fn enrol(&mut self, Entry { name, club }: Entry, known: Option<Entrant>) -> PlayerId {
        let entrant = match known {
            Some(known) => Entrant { name, club, listed: true, ..known },
            None => {
                self.enrolled += 1;
                let id = format!("p{}", self.enrolled).into();
                let (former_names, openings) = Default::default();
                Entrant {
                    id,
                    name,
                    club,
                    listed: true,
                    dropped: false,
                    joined: false,
                    issue: 0,
                    former_names,
                    openings,
                }
            }
        };
        let id = entrant.id.clone();
        self.players.push(entrant);
        id
    }

    /// Keeps one roster's worth of those who are not shown, so that sending rosters cannot grow a convention for ever.
    fn forget_the_oldest_unlisted(&mut self) {
        let shown: HashSet<PlayerId> = self.entrants().map(|player| player.id.clone()).collect();
        let mut hidden = 0;
        self.players.retain(|player| {
            hidden += usize::from(!shown.contains(&player.id));
            shown.contains(&player.id) || hidden <= MAX_PLAYERS
        });
    }

    pub fn add_player(&mut self, new: &NewPlayer, now: Time) -> Result<PlayerId> {
        let entry = Entry::new(&new.name, new.club.as_deref()).map_err(mistyped)?;
        if self.players.iter().filter(|player| player.listed).count() >= MAX_PLAYERS {
            return Err(ConventionError::field("", format!("A convention has at most {MAX_PLAYERS} players.")));
        }
        let known = self.players.iter().position(|player| !player.listed && player.is(&entry));
        let known = known.map(|index| Entrant { dropped: false, ..self.players.remove(index) });
        self.ensure_distinct(&entry, None)?;
        self.note("player", format!("{} joins the convention.", entry.name), now);
        Ok(self.enrol(entry, known))
    }

    pub fn change_player(&mut self, id: &PlayerId, change: &PlayerChange, now: Time) -> Result<()> {
        let old = self.entrant(id)?.clone();
        // What is not changed is not checked again, since release 0.1.0 stored blank names.
        let entry = Entry {
            name: change.name.as_deref().map_or(Ok(old.name.clone()), checked_name).map_err(mistyped)?,
            club: checked_club(change.club.as_deref().or(old.club.as_deref())).map_err(mistyped)?,
        };
        self.ensure_distinct(&entry, Some(id))?;
        // One whom a roster left out, and who was never paired, would otherwise be a twin when a roster is matched.
        self.players.retain(|player| player.id == *id || !player.is(&entry));
        if entry.name != old.name {
            self.note("player", format!("{} is renamed {}.", old.name, entry.name), now);
        }
        if let Some(dropped) = change.dropped.filter(|dropped| *dropped == old.is_active()) {
            self.note("player", format!("{} {}.", entry.name, if dropped { "drops out" } else { "comes back" }), now);
        }
        let player = self.entrant_mut(id)?;
        let former = (old.name, old.club);
        if (&entry.name, &entry.club) != (&former.0, &former.1) && !player.former_names.contains(&former) {
            push_bounded(&mut player.former_names, former, MAX_FORMER_NAMES);
        }
        (player.name, player.club) = (entry.name, entry.club);
        player.dropped = change.dropped.unwrap_or(old.dropped);
        player.listed |= change.dropped == Some(false);
        Ok(())
    }

    pub fn reissue(&mut self, id: &PlayerId, now: Time) -> Result<()> {
        let player = self.entrant_mut(id)?;
        (player.issue, player.joined) = (player.issue + 1, false);
        let text = format!("{} is given a new link.", player.name);
        self.note("player", text, now);
        Ok(())
    }

    /// Each player whose link works, with the number of times that it has been replaced.
    pub fn links(&self) -> BTreeMap<PlayerId, u32> {
        self.entrants().map(|player| (player.id.clone(), player.issue)).collect()
    }

    /// Those who are on the roster, or have a place in some round.
    pub(crate) fn entrants(&self) -> impl Iterator<Item = &Entrant> {
        let paired: HashSet<&PlayerId> = self.rounds.iter().flat_map(StoredRound::players).collect();
        self.players.iter().filter(move |player| player.listed || paired.contains(&player.id))
    }

    pub(crate) fn entrant(&self, id: &PlayerId) -> Result<&Entrant> {
        let is_shown = |player: &&Entrant| {
            player.listed || self.rounds.iter().flat_map(StoredRound::players).any(|each| each == id)
        };
        self.players.iter().find(|player| player.id == *id).filter(is_shown).ok_or_else(unknown_player)
    }

    pub(crate) fn entrant_mut(&mut self, id: &PlayerId) -> Result<&mut Entrant> {
        self.entrant(id)?;
        self.players.iter_mut().find(|player| player.id == *id).ok_or_else(unknown_player)
    }

    fn ensure_distinct(&self, entry: &Entry, but_for: Option<&PlayerId>) -> Result<()> {
        match self.entrants().find(|player| Some(&player.id) != but_for && player.is(entry)) {
            None => Ok(()),
            Some(twin) => Err(ConventionError::field(
                "/name",
                format!("{} is a player already. If this is somebody else, add an initial or a club.", twin.name),
            )),
        }
    }
}

impl Entrant {
    /// Whether it is their name, or has been, however it is spelt.
    pub(crate) fn was_called(&self, name: &str) -> bool {
        let key = match_key(name);
        self.former_names.iter().map(|(former, _)| former).chain([&self.name]).any(|each| match_key(each) == key)
    }

    /// Their present name and club, if the roster's entry for them is one that the organiser has since corrected.
    fn correction_of(&self, entry: &Entry) -> Option<Entry> {
        let is_outdated = match_key(&entry.name) != match_key(&self.name)
            || self.former_names.iter().any(|(name, club)| (name, club) == (&entry.name, &entry.club));
        is_outdated.then(|| Entry { name: self.name.clone(), club: self.club.clone() })
    }

    fn is(&self, entry: &Entry) -> bool {
        match_key(&self.name) == match_key(&entry.name)
            && self.club.as_deref().map(match_key) == entry.club.as_deref().map(match_key)
    }
}

fn mistyped((field, detail): (&str, String)) -> ConventionError {
    ConventionError::field(format!("/{field}"), detail)
}

fn ambiguous(entry: &Entry) -> ConventionError {
    let detail = format!(
        "More than one player is or was called {}, and their clubs are not as before, so it is unclear whose link is \
         whose. Change the clubs player by player first.",
        entry.name
    );
    ConventionError::Roster(vec![file_fault(detail)])
}

fn unknown_player() -> ConventionError {
    ConventionError::UnknownPlayer("There is no such player. The convention lists their ids.".into())
}
