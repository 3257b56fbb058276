//! A page's maps as inline SVG. The ground, the symbols and each distinct model are defined once for all of them.

use std::collections::{BTreeMap, BTreeSet};

use geo::{BoundingRect, Coord, Intersects, LineString, MultiPoint, Rect, Simplify};
use sandtable_api::{Event, Piece, PieceId, View};
use sandtable_rules::chronicle::{MapFigure, distinct, grouped};

use crate::ground::Cloth;
use crate::labels::{self, MOST_NAMES};
use crate::markup::{coord, escaped, trace};
use crate::projection::Projection;
use crate::{Painter, ground, pieces, window};

/// In the pixels of the labels.
const WIDTH: f64 = 1000.0;
/// The least that a map shows, as a share of the width that is in play.
const CLOSEST: f64 = 0.55;
const MARGIN: f64 = 1.3;

pub(super) struct Atlas<'a> {
    painter: &'a Painter<'a>,
    /// The number of each model, by its markup.
    models: BTreeMap<String, usize>,
}

impl<'a> Atlas<'a> {
    pub(super) fn new(painter: &'a Painter<'a>) -> Self {
        Self { painter, models: BTreeMap::new() }
    }

    /// What the maps drawn so far refer to. It takes no room, but is not hidden, which would void its gradients.
    pub(super) fn definitions(&self) -> String {
        let looks = &self.painter.looks;
        // As a pattern it is built once. Through `<use>`, a browser would copy every tree into every map.
        let (ground, size) = (ground::draw(self.painter.map, looks.cloth), self.size());
        let models: String =
            self.models.iter().map(|(model, number)| format!(r#"<g id="model-{number}">{model}</g>"#)).collect();
        format!(
            r#"<svg class="definitions" aria-hidden="true"><defs>{}<pattern id="the-ground" patternUnits="userSpaceOnUse" {size}>{ground}</pattern>{models}</defs></svg>"#,
            looks.symbols
        )
    }

    pub(super) fn draw(&mut self, map: &MapFigure) -> String {
        let (looks, shown) = (&self.painter.looks, self.frame(map));
        let scale = WIDTH / shown.width();
        let projection = Projection::new(looks, shown, Coord::zero(), scale);
        let drawn: String =
            looks.bottom_up(map.view).into_iter().filter_map(|piece| self.piece(piece, projection.magnified)).collect();
        let (Coord { x, y }, height, size) = (shown.min(), shown.height() * scale, self.size());
        format!(
            r##"<svg viewBox="0 0 {WIDTH} {height:.0}" role="img" aria-label="{}"><g transform="scale({scale:.4}) translate({:.2} {:.2})"><rect {size} fill="url(#the-ground)"/>{}{drawn}</g>{}</svg>"##,
            escaped(&map.caption),
            -x,
            -y,
            self.trails(map, scale),
            labels::write(self.painter, &projection, map.view, &self.named(map, shown)),
        )
    }

    /// The whole table's, as attributes.
    fn size(&self) -> String {
        format!(r#"width="{}" height="{}""#, self.painter.map.width.as_inches(), self.painter.map.height.as_inches())
    }

    fn piece(&mut self, piece: &Piece, magnified: f64) -> Option<String> {
        let (placing, next) = (pieces::placing(piece, magnified)?, self.models.len());
        let number = self.models.entry(pieces::model(&self.painter.looks, piece)).or_insert(next);
        Some(format!(r##"<use href="#model-{number}" transform="{placing}"/>"##))
    }

    /// The part of the table in which something happened.
    fn frame(&self, map: &MapFigure) -> Rect {
        let in_play = window::in_play(self.painter.map, map.view);
        let mut spots: Vec<_> = actors(map).into_iter().filter_map(|id| map.view.pieces.get(id)?.centre()).collect();
        spots.extend(map.events.iter().filter(|event| event.piece.is_some()).filter_map(|event| event.point));
        // With no fighting, the moves are the action.
        if !map.events.iter().any(|event| event.kind == "roll" && event.target.is_some()) {
            spots.extend(map.events.iter().flat_map(|event| &event.moves).filter_map(|way| way.path.last()));
        }
        spots.extend(self.laden(map.view).filter_map(|id| map.view.pieces[id].centre()));
        let action = MultiPoint::from_iter(spots.into_iter().map(coord)).bounding_rect();
        let Some(action) = action.filter(|_| map.view.turn > 1) else { return in_play };
        let shape = in_play.width() / in_play.height();
        let width = (MARGIN * action.width().max(action.height() * shape)).max(CLOSEST * in_play.width());
        window::within(window::whole(self.painter.map), action.center(), width, width / shape)
    }

    /// The pieces whose labels show a count above 0, which is what the game is fought over.
    fn laden<'v>(&self, view: &'v View) -> impl Iterator<Item = &'v PieceId> {
        view.pieces.iter().filter(|(_, piece)| self.painter.looks.labels.count_on(piece) > Some(0)).map(|(id, _)| id)
    }

    /// The ways that pieces came, in their sides' colours.
    fn trails(&self, map: &MapFigure, scale: f64) -> String {
        let trails = map.events.iter().flat_map(|event| &event.moves).filter_map(|each| {
            let line: LineString = each.path.iter().copied().map(coord).collect();
            Some((&self.painter.looks.livery(map.view.pieces.get(&each.piece)?).colour, line.simplify(2.0 / scale)))
        });
        let path = |(colour, lines): (&String, Vec<LineString>)| {
            // Blue would be lost on the sea.
            let colour = if self.painter.looks.cloth == Cloth::Sea { "#fff" } else { colour };
            let (way, width) = (lines.iter().map(trace).collect::<String>(), 2.5 / scale);
            let dashes = format!("{:.2} {:.2}", width * 2.5, width * 2.0);
            format!(
                r#"<path class="trail" d="{way}" stroke="{colour}" stroke-width="{width:.2}" stroke-dasharray="{dashes}"/>"#
            )
        };
        grouped(trails).into_iter().map(path).collect()
    }

    /// The view with only the pieces to label. In a crowd, they are the laden and those that the story is about.
    fn named(&self, map: &MapFigure, shown: Rect) -> View {
        const MOST_IN_A_CROWD: usize = 14;
        let mut view = map.view.clone();
        view.pieces.retain(|_, piece| piece.centre().is_some_and(|centre| shown.intersects(&coord(centre))));
        if view.pieces.len() > MOST_NAMES && !self.painter.looks.labels.by_formation {
            let leaders = self.painter.scenario.formations.iter().filter_map(|formation| formation.pieces.first());
            let chosen = distinct(self.laden(map.view).chain(actors(map)).chain(leaders)).into_iter();
            let chosen: BTreeSet<_> = chosen.filter(|id| view.pieces.contains_key(*id)).take(MOST_IN_A_CROWD).collect();
            view.pieces.retain(|id, _| chosen.contains(id));
        }
        view
    }
}

/// The pieces that did or suffered something, with those that only rolled dice last.
fn actors<'a>(map: &MapFigure<'a>) -> Vec<&'a PieceId> {
    let mut events: Vec<&Event> =
        map.events.iter().copied().filter(|it| it.kind != "roll" || it.target.is_some()).collect();
    events.sort_by_key(|event| event.kind == "roll");
    distinct(events.into_iter().flat_map(|event| event.piece.iter().chain(&event.target)))
}
