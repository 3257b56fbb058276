//! Finds the headings, the columns and the first player, where the organiser has not chosen them.

use std::collections::BTreeSet;

use sandtable_api::{OrderError, RosterLayout};

use super::words::{Heading, after_bullet, headings, is_figure, is_title, may_be_title};
use super::{Row, row_fault};

/// The first row that heads a name. A later one is a player's answers, such as "Player" under "Attending as".
pub(super) fn header(rows: &[Row], first_row: Option<u32>) -> Option<&Row> {
    let above = || rows.iter().take_while(|row| first_row.is_none_or(|first| row.number < first));
    let named =
        above().filter(|row| headings(row).any(|(_, heading)| !matches!(heading, Heading::Club | Heading::Team)));
    let of_clubs = || above().next().filter(|row| headings(row).any(|(_, heading)| heading == Heading::Club));
    named.min_by_key(|row| is_title(row)).or_else(of_clubs)
}

pub(super) fn find_columns(header: Option<&Row>, body: &[Row], layout: &mut RosterLayout) -> Result<(), OrderError> {
    let none = Row::default();
    let top = header.unwrap_or(&none);
    let cells = body.iter().flat_map(|row| &row.cells);
    let worded: BTreeSet<u32> =
        cells.filter(|(at, cell)| !is_figure(cell) && *cell != top.cell(**at)).map(|(at, _)| *at).collect();
    let unclear = |why: &str| {
        let remedy = "Choose the columns, or head them “Name” and “Club”, or “First name” and “Last name”.";
        row_fault(header.unwrap_or(&body[0]).number, format!("{why}. {remedy}"))
    };
    // A "Player" column of numbers is no rival to "Name".
    let only = |kinds: &[Heading]| {
        let mut found = headings(top).filter(|(at, kind)| kinds.contains(kind) && worded.contains(at));
        match (found.next(), found.next()) {
            (Some((one, _)), Some((other, _))) => {
                Err(unclear(&format!("has both “{}” and “{}”", top.cell(one), top.cell(other))))
            }
            (one, _) => Ok(one.map(|(column, _)| column)),
        }
    };
    let club = only(&[Heading::Club])?.map_or_else(|| only(&[Heading::Team]), |club| Ok(Some(club)))?;
    let unknown: Vec<u32> = worded.iter().copied().filter(|at| Heading::of(top.cell(*at)).is_none()).collect();
    let whole = only(&[Heading::Name, Heading::Names])?;
    let (name, last_name) = match (whole, only(&[Heading::First])?, only(&[Heading::Last])?, &unknown[..]) {
        (_, Some(first), Some(last), _) | (Some(last), Some(first), ..) | (Some(first), _, Some(last), _) => {
            (first, Some(last))
        }
        // Beside a heading such as "Players", a second column of a list could be either a last name or a club.
        (Some(_), .., [_, ..]) if top.width == 1 => return Err(unclear("has one heading for several columns")),
        (Some(whole), ..) => (whole, None),
        (_, Some(half), _, []) | (_, _, Some(half), []) => (half, None),
        (_, None, None, _) => match (only(&[Heading::Role])?, &unknown[..]) {
            (Some(column), _) => (column, None),
            (None, &[column]) if top.cells.len() <= 1 && club.is_none() => (column, None),
            _ => return Err(unclear("has no heading that says which column is the name")),
        },
        _ => return Err(unclear("has a heading for only half of the name")),
    };
    (layout.name, layout.last_name, layout.club) = (Some(name), last_name, layout.club.or(club));
    Ok(())
}

/// `above` ends with the headings, if there are any. No player may be passed over as a title, nor a title be enrolled.
pub(super) fn doubt_first_row(above: &[Row], body: &[Row], layout: &RosterLayout) -> Option<OrderError> {
    let remedy = "Choose the first player's row, or put headings in row 1 and delete any title.";
    let Some((header, titles)) = above.split_last() else {
        let is_dated = |row: &Row| row.cell(layout.name).split(' ').any(|word| word.len() >= 4 && is_figure(word));
        let is_bare = |row: &Row| after_bullet(row.cell(layout.name)).is_none();
        let gap = body.windows(2).position(|pair| pair[0].number + 1 < pair[1].number);
        let is_set_apart = gap.is_some_and(|at| {
            let rest = &body[at + 1..];
            at < 3 && rest.len() > at + 1 && (rest[rest.len() - 1].number - rest[0].number) as usize == rest.len() - 1
        });
        let (first, rest) = body.split_first()?;
        let alone = |is: &dyn Fn(&Row) -> bool| is(first) && rest.len() > 1 && !rest.iter().any(is);
        let is_unlike = is_set_apart || alone(&is_dated) || alone(&is_bare);
        return is_unlike.then(|| row_fault(first.number, format!("could be a title or a player. {remedy}")));
    };
    // Sorting a sheet can carry its headings down among the players.
    let name = |row: &Row| row.cell(layout.name).to_lowercase();
    let doubtful: Vec<&Row> = titles.iter().filter(|row| !row.is_prose && !may_be_title(&name(row))).collect();
    let adjoins =
        |row: &Row| above.iter().filter(|each| each.number > row.number).count() as u32 == header.number - row.number;
    let is_sorted = !body.is_empty() && above.iter().chain(body).map(name).is_sorted();
    // With no other heading that is sure, "Player" may be somebody's answer.
    let is_sure = name(header).contains("name") || layout.club.is_some() || layout.last_name.is_some();
    let is_player = doubtful.len() > header.cells.len().min(3)
        || doubtful
            .iter()
            .any(|row| if adjoins(row) { is_sorted || row.cells.len() > 1 } else { !is_sure && row.cells.len() > 1 });
    let rest = format!("could be a player, but is above the headings in row {}. {remedy}", header.number);
    is_player.then(|| row_fault(doubtful[0].number, rest))
}
