//! How a battle off Santiago is told.

use sandtable_api::santiago::Zone;
use sandtable_api::{Event, Importance, Piece, PieceId, PieceNote, SideId};
use sandtable_rules::chronicle::{
    Block, Chronicler, Column, DataTable, History, Placing, Row, Sentence, Turn, alike, grouped,
};
use sandtable_rules::prose::{capitalised, counted, times};

pub(crate) struct Chronicle;

impl Chronicler for Chronicle {
    fn importance(&self, event: &Event) -> Option<Importance> {
        Some(match event.kind.as_str() {
            "cease_fire" | "countdown" => Importance::Cue,
            "shot" => Importance::Detail,
            "avoidance" | "helm" => Importance::Routine,
            "roll" if event.outcome == Some("moves".into()) => Importance::News,
            "aground" | "escape" | "struck" | "sunk" => Importance::Major,
            _ => return None,
        })
    }

    fn placing(&self, _: &Turn, event: &Event) -> Option<Placing> {
        match event.kind.as_str() {
            "shot" => Some(Placing::GatheredBySide),
            // The hits are told with the shots, so damage is told only for its effects, which are its brief.
            "damage" if event.importance.is_some() && event.brief.is_none() => Some(Placing::LeftOut),
            _ => None,
        }
    }

    fn sum_up(&self, battle: &History, events: &[&Event]) -> Option<Vec<Sentence>> {
        let side = battle.side_of(events[0]).filter(|_| events[0].kind == "shot")?;
        let by_target =
            grouped(events.iter().filter(|it| is_hit(it)).filter_map(|&it| Some((it.target.as_ref()?, it))));
        if by_target.is_empty() {
            return Some(vec![Sentence::new(format!("Every shot from {} misses.", battle.side_name(side)))]);
        }
        let sentence = |(target, hits): (&PieceId, Vec<&Event>)| {
            let deed = format!("{} {}", battle.name(target), times(hits.len() as u32));
            alike(battle, &hits, &format!("hits {deed}"), &format!("hit {deed}"))
        };
        Some(by_target.into_iter().map(sentence).collect())
    }

    fn losses(&self, battle: &History, side: &SideId) -> Option<Block<'static>> {
        let row = |ship: &Piece| {
            let hits = ship.facts.santiago.hits_taken.unwrap_or_default();
            let [hull, waterline, funnel] = [hits.hull, hits.waterline, hits.funnel].map(|count| count.to_string());
            let fate = match ship.status.as_ref().map_or("afloat", |status| status.as_str()) {
                "waiting" => "never came on",
                "left" => "left the table",
                "struck" => "struck its colours",
                other => other,
            };
            Row::new(Some(side), [ship.name.clone(), hull, waterline, funnel, capitalised(fate)])
        };
        let ships = battle.last.pieces.values().filter(|ship| ship.side.as_ref() == Some(side));
        let hits = ["Hull hits", "Of those, waterline", "Funnel hits"].map(Column::numbers);
        let columns = [Column::words("Ship")].into_iter().chain(hits).chain([Column::words("Fate")]).collect();
        Some(Block::Table(DataTable { columns, rows: ships.map(row).collect() }))
    }

    fn remark_on_dice(&self, battle: &History, side: &SideId) -> Option<String> {
        let shots: Vec<_> = battle.events().filter(|it| it.kind == "shot" && it.side.as_ref() == Some(side)).collect();
        let (all, hits) = (counted(shots.len() as u32, "shot"), shots.iter().filter(|shot| is_hit(shot)).count());
        (!shots.is_empty()).then(|| format!("Of {all}, {hits} hit, which depends on range and aim as well as dice."))
    }

    fn piece_notes(&self) -> Vec<PieceNote> {
        ["hull hits {/hits_taken/hull} (waterline {/hits_taken/waterline})", "pellets {/pellets}"]
            .map(PieceNote::new)
            .into()
    }
}

fn is_hit(shot: &Event) -> bool {
    shot.facts.santiago.zone != Some(Zone::Miss)
}
