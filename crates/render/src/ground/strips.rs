//! Roads, rails, rivers and works: each is a few strokes along one line, laid over each other.

use geo::{Coord, Densify, Euclidean, Length, LineString};
use sandtable_api::Terrain;

use crate::markup::trace;

/// A colour, a share of the strip's width, and any other attributes.
type Stroke = (&'static str, f64, &'static str);

const SQUARE: &str = r#"stroke-linecap="butt""#;

fn strokes(kind: Terrain) -> &'static [Stroke] {
    match kind {
        Terrain::Road => &[
            ("#8d7c4c", 1.0, r#"stroke-opacity=".55""#),
            ("#cdb583", 0.88, ""),
            ("#b79d6b", 0.52, ""),
            ("#d2bb8b", 0.36, ""),
            ("#a9a765", 0.05, r#"stroke-dasharray="1.3 .5 .4 .9""#),
        ],
        Terrain::Track => &[
            ("#6f6657", 1.1, SQUARE),
            ("#a39a88", 1.0, SQUARE),
            ("#54391f", 0.84, r#"stroke-linecap="butt" stroke-dasharray=".14 .2""#),
            ("#2f2f31", 0.58, SQUARE),
            ("#a39a88", 0.42, SQUARE),
            ("#54391f", 0.42, r#"stroke-linecap="butt" stroke-dasharray=".14 .2""#),
        ],
        Terrain::River => &[
            ("#4f7038", 1.35, r#"stroke-opacity=".5""#),
            ("#b6a675", 1.12, ""),
            ("#6fa6b4", 0.96, ""),
            ("#5592ab", 0.68, ""),
            ("#4a86a3", 0.36, ""),
            ("#d7eef2", 0.03, r#"stroke-dasharray=".9 1.7 .3 2.3" stroke-opacity=".7""#),
        ],
        Terrain::Ford => &[
            ("#cdb583", 1.0, r#"stroke-linecap="butt" stroke-opacity=".55""#),
            ("#dfe6d5", 0.85, r#"stroke-linecap="butt" stroke-dasharray=".08 .34" stroke-opacity=".6""#),
        ],
        Terrain::Bridge => &[
            ("#3d362e", 1.3, SQUARE),
            ("#b9b3a6", 1.22, r#"stroke-linecap="butt" stroke-dasharray=".44 .06""#),
            ("#3d362e", 0.96, SQUARE),
            ("#c2b394", 0.9, SQUARE),
        ],
        Terrain::Trench => &[
            ("#8a6d42", 1.25, ""),
            ("#cfb784", 1.05, r#"stroke-linecap="butt" stroke-dasharray=".5 .07""#),
            ("#3f2e1c", 0.74, ""),
            ("#5d452a", 0.56, ""),
        ],
        Terrain::Wire => {
            &[("#6b5f38", 1.3, r#"stroke-opacity=".22""#), ("#4a2f17", 0.5, r#"stroke-dasharray=".001 1.6""#)]
        }
        Terrain::Breastwork => &[
            ("#7c6238", 2.0, ""),
            ("#33230f", 1.2, r#"stroke-dasharray=".001 .52""#),
            ("#b98e52", 0.96, r#"stroke-dasharray=".001 .52""#),
            ("#6b4c26", 0.5, r#"stroke-dasharray=".001 .52""#),
        ],
        Terrain::Ravine => &[
            ("#8d7f4c", 1.35, r#"stroke-opacity=".5""#),
            ("#86703f", 1.0, ""),
            ("#695531", 0.62, ""),
            ("#4e4126", 0.25, ""),
        ],
        Terrain::Obstacle => {
            &[("#6d5d38", 1.3, ""), ("#5b9597", 0.8, ""), ("#a9d2cc", 0.1, r#"stroke-dasharray=".5 1.1""#)]
        }
        Terrain::Woods | Terrain::Jungle => &[("#2f5228", 1.1, ""), ("#4d7a38", 0.8, r#"stroke-dasharray=".001 .7""#)],
        _ => &[("#9a8c58", 1.0, r#"stroke-opacity=".7""#)],
    }
}

/// Each strip is its line and its width.
pub(super) fn draw(kind: Terrain, strips: &[(LineString, f64)]) -> String {
    let lay = |(colour, share, rest): &Stroke| {
        let path = |(line, width): &(LineString, f64)| {
            format!(r#"<path d="{}" stroke-width="{:.3}"/>"#, trace(line), width * share)
        };
        format!(r#"<g stroke="{colour}" {rest}>{}</g>"#, strips.iter().map(path).collect::<String>())
    };
    let mut laid: String = strokes(kind).iter().map(lay).collect();
    if kind == Terrain::Wire {
        laid.extend(strips.iter().map(|(line, width)| coils(line, *width)));
    }
    format!(r#"<g fill="none" stroke-linecap="round" stroke-linejoin="round">{laid}</g>"#)
}

fn coils(line: &LineString, width: f64) -> String {
    const MOST: f64 = 400.0;
    let radius = width * 0.55;
    let centres = Euclidean.densify(line, radius.max(Euclidean.length(line) / MOST) * 1.3);
    let coil = |centre: &Coord| format!("M{:.2} {:.2}a{radius} {radius} 0 1 0 .01 0", centre.x, centre.y - radius);
    format!(r##"<path d="{}" stroke="#34312d" stroke-width=".05"/>"##, centres.coords().map(coil).collect::<String>())
}
