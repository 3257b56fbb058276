//! Small pieces of SVG text.

use geo::{Coord, LineString};
use sandtable_api::Point;

pub(crate) const NAMESPACE: &str = r#"xmlns="http://www.w3.org/2000/svg""#;

/// Text that stays text. What XML cannot hold at all is left out.
pub(crate) fn escaped(text: &str) -> String {
    let holdable = text.chars().filter(|letter| !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}'));
    let entity = |letter| match letter {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", u32::from(letter)),
        _ => letter.to_string(),
    };
    holdable.map(entity).collect()
}

pub(crate) fn coord(point: Point) -> Coord {
    Coord { x: point.x.as_inches(), y: point.y.as_inches() }
}

/// The `d` of a path along a line.
pub(crate) fn trace(line: &LineString) -> String {
    let points: Vec<String> = line.coords().map(|Coord { x, y }| format!("{x:.2} {y:.2}")).collect();
    format!("M{}{}", points.join(" "), if line.is_closed() { "Z" } else { "" })
}

/// What lies between an SVG file's `<defs>` tags.
pub(crate) fn definitions(file: &str) -> &str {
    file.split_once("<defs>").and_then(|(_, rest)| rest.split_once("</defs>")).map_or("", |(inside, _)| inside)
}
