//! Hills, fields, woods, towns, buildings and coasts. Each keeps the outline that the rules use.

use geo::{Area as _, BoundingRect, Buffer, Coord, LineString, Polygon};
use sandtable_api::{Feature, Terrain};

use super::{Cloth, Scatter};
use crate::markup::trace;

pub(super) struct Area<'a> {
    feature: &'a Feature,
    shape: Polygon,
}

impl<'a> Area<'a> {
    pub(super) fn new(feature: &'a Feature, outline: LineString) -> Self {
        Self { feature, shape: Polygon::new(outline, Vec::new()) }
    }

    pub(super) fn ground(&self, cloth: Cloth) -> String {
        match self.feature.kind {
            Terrain::Hill => self.contours(cloth, &[0.0, 1.3]),
            Terrain::Summit => self.contours(cloth, &[0.0]),
            Terrain::Woods => self.flat("#587a3d", "#648543", 0.5),
            Terrain::Jungle => self.flat("#3a6332", "#3a6332", 0.5),
            Terrain::Town => self.flat("#b7a673", "#a3a066", 0.7),
            Terrain::Broken if self.is_orchard() => self.flat("#8aa055", "#8aa055", 0.2) + &self.fence(),
            Terrain::Broken => self.crop() + &self.fence(),
            Terrain::Building => self.roof(),
            Terrain::Land => self.coast(),
            Terrain::River | Terrain::Ford => self.flat("#5592ab", "#b6a675", 0.3),
            _ => self.flat("#a8975f", "#8d7c4c", 0.2),
        }
    }

    /// What stands on it, to be drawn over any roads.
    pub(super) fn models(&self, scatter: &mut Scatter) -> String {
        match self.feature.kind {
            Terrain::Woods => scatter.fill(&self.shape, 1.1, &["oak", "elm", "oak", "pine"]),
            Terrain::Jungle => scatter.fill(&self.shape, 1.6, &["palm", "oak", "pine", "palm", "elm"]),
            Terrain::Broken if self.is_orchard() => scatter.rows(&self.shape, 1.5, "fruit-tree"),
            Terrain::Town => scatter.border(&self.shape, 2.1, &["cottage", "house", "fruit-tree", "cottage", "shed"]),
            Terrain::Land => {
                let spacing = scatter.table.width() / 125.0;
                let inland = self.shape.buffer(-spacing * 0.7);
                inland.iter().map(|part| scatter.fill(part, spacing, &["oak", "palm", "pine"])).collect()
            }
            _ => String::new(),
        }
    }

    fn is_orchard(&self) -> bool {
        self.feature.name.as_ref().is_some_and(|name| name.to_lowercase().contains("orchard"))
    }

    fn size(&self) -> f64 {
        self.shape.unsigned_area().sqrt()
    }

    fn outline(&self) -> String {
        trace(self.shape.exterior())
    }

    /// The outline moved inward, with its corners rounded.
    fn inset(&self, by: f64, radius: f64) -> String {
        self.shape.buffer(-by - radius).buffer(radius).iter().map(|part| trace(part.exterior())).collect()
    }

    fn flat(&self, fill: &str, edge: &str, width: f64) -> String {
        format!(
            r#"<path d="{}" fill="{fill}" stroke="{edge}" stroke-width="{width}" stroke-linejoin="round"/>"#,
            self.outline()
        )
    }

    /// Steps, as a model hill is cut, lit from the north-west.
    fn contours(&self, cloth: Cloth, insets: &[f64]) -> String {
        let [_, light, _] = cloth.colours();
        let step = |inset: &f64| {
            let outline = self.inset(*inset, self.size() / 8.0);
            format!(
                r##"<g fill="none" stroke-linejoin="round"><path d="{outline}" transform="translate(.16 .22)" stroke="#2c3318" stroke-width=".9" stroke-opacity=".14"/><path d="{outline}" transform="translate(.12 .17)" stroke="#3d3a1c" stroke-width=".4" stroke-opacity=".4"/><path d="{outline}" fill="{light}" fill-opacity=".55" stroke="#e2dca4" stroke-width=".14" stroke-opacity=".8"/></g>"##
            )
        };
        insets.iter().map(step).collect()
    }

    fn crop(&self) -> String {
        let is_wheat = self.feature.name.as_ref().is_some_and(|name| name.to_lowercase().contains("wheat"));
        format!(r#"<path d="{}" fill="url(#{})"/>"#, self.outline(), if is_wheat { "wheat" } else { "corn" })
    }

    fn fence(&self) -> String {
        let outline = self.outline();
        format!(
            r##"<g fill="none" stroke="#5b4026"><path d="{outline}" stroke-width=".09"/><path d="{outline}" stroke-width=".24" stroke-dasharray=".12 .7"/></g>"##
        )
    }

    /// The ridge runs the longer way, and one slope is in shade.
    fn roof(&self) -> String {
        let outline = self.outline();
        let Some(bounds) = self.shape.bounding_rect() else { return String::new() };
        let (Coord { x, y }, width, height) = (bounds.center(), bounds.width(), bounds.height());
        let (is_long, corner) = (width >= height, bounds.max());
        let (from, tiles) = if is_long {
            (Coord { x: bounds.min().x, y }, "tiles")
        } else {
            (Coord { x, y: bounds.min().y }, "tiles-turned")
        };
        let is_square_built = self.shape.unsigned_area() > 0.95 * width * height;
        let shade = match is_square_built {
            true => format!(
                r##"<path d="M{} {}H{}V{}H{}Z" fill="#1d0e06" opacity=".28"/>"##,
                from.x, from.y, corner.x, corner.y, from.x
            ),
            false => String::new(),
        };
        format!(
            r##"<path d="{outline}" transform="translate(.22 .28)" opacity=".28"/><path d="{outline}" fill="url(#{tiles})" stroke="#241a11" stroke-width=".06"/>{shade}"##
        )
    }

    fn coast(&self) -> String {
        let unit = self.size() / 80.0;
        let shore = self.outline();
        let band = |colour: &str, width: f64, opacity: f64| {
            format!(
                r#"<path d="{shore}" fill="none" stroke="{colour}" stroke-width="{:.2}" stroke-opacity="{opacity}"/>"#,
                width * unit
            )
        };
        let height = |(inset, colour): (f64, &str)| {
            format!(r#"<path d="{}" fill="{colour}"/>"#, self.inset(inset * unit, 2.0 * unit))
        };
        let water = [band("#58a9b8", 9.0, 0.3), band("#74c2c4", 4.5, 0.45), band("#f2fbf7", 0.7, 0.7)].concat();
        let land: String = [(0.9, "#6f9448"), (7.0, "#5d843e"), (13.0, "#74843f"), (19.0, "#8c8a50")]
            .into_iter()
            .map(height)
            .collect();
        format!(r##"<g stroke-linejoin="round">{water}<path d="{shore}" fill="#e0cf9a"/>{land}</g>"##)
    }
}
