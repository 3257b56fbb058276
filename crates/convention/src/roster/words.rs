//! The words by which headings, titles and totals are told from players.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Row, match_key};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heading {
    Name,
    /// Such as "Players", which is as often a title.
    Names,
    /// Such as "Member", which beside a name is a tick box.
    Role,
    First,
    Last,
    Club,
    /// The club, unless another column is.
    Team,
}

/// In lower case, with no spaces or punctuation.
const HEADINGS: [(Heading, &str); 7] = [
    (Heading::Name, "name fullname nameofplayer firstandlastname player entrant participant attendee competitor gamer"),
    (Heading::Names, "names fullnames players entrants participants attendees competitors members students pupils"),
    (Heading::Role, "member student pupil"),
    (
        Heading::First,
        "first firstname firstnames forename forenames given givenname givennames christianname namefirst fname",
    ),
    (Heading::Last, "last lastname surname familyname secondname namelast lname"),
    (
        Heading::Club,
        "club clubs clubname nameofclub homeclub gamingclub wargamesclub wargamingclub society societyname \
        clubteam teamclub clubsociety cluborteam cluborsociety affiliation clubaffiliation",
    ),
    (Heading::Team, "team teamname group school organisation organization"),
];
/// A heading may begin with one, as in "Player's name".
const OWNERS: &str = "your player entrant participant attendee competitor gamer member student pupil";
const TITLE_WORDS: &str = "players entrants participants attendees competitors members students pupils names entries \
    roster register registration registrations tournament convention championship championships signup signups wargames \
    export exported open cup club night list sheet round event venue date organiser organizer details info";

impl Heading {
    pub(super) fn of(cell: &str) -> Option<Self> {
        static BY_KEY: LazyLock<HashMap<&str, Heading>> = LazyLock::new(|| {
            HEADINGS.iter().flat_map(|(heading, keys)| keys.split(' ').map(|key| (key, *heading))).collect()
        });
        let spelt = |text: &str| {
            let key: String = words(text).collect();
            let unowned = OWNERS.split(' ').find_map(|owner| key.strip_prefix(owner));
            let mut keys =
                [Some(&*key), unowned, unowned.and_then(|rest| rest.strip_prefix('s'))].into_iter().flatten();
            keys.find_map(|key| BY_KEY.get(key).copied())
        };
        // The length spares most cells of a large file a closer look.
        let cell = Some(cell).filter(|cell| (4..200).contains(&cell.len()))?;
        // "Name (first)" is read whole, and "Club (if any)" without its note.
        spelt(cell).or_else(|| spelt(cell.strip_suffix(')')?.rsplit_once('(')?.0))
    }
}

pub(super) fn headings(row: &Row) -> impl Iterator<Item = (u32, Heading)> {
    row.cells.iter().filter_map(|(column, cell)| Some((*column, Heading::of(cell)?)))
}

/// Such as "Players", or "Spring Open, players", which are headings only if no better ones follow.
pub(super) fn is_title(row: &Row) -> bool {
    headings(row).all(|(_, heading)| heading == Heading::Names)
        && (row.is_prose || row.cells.values().filter(|cell| !is_figure(cell)).count() == 1)
}

pub(super) fn may_be_title(cell: &str) -> bool {
    cell.is_empty()
        || cell.contains(|letter: char| letter.is_ascii_digit() || ":#".contains(letter))
        || words(cell).any(|word| lists(TITLE_WORDS, &word))
}

/// Such as "Total", "Total players: 23" or "23 players".
pub(super) fn is_total(text: &str) -> bool {
    lists(
        "total totals grandtotal subtotal totalplayers players",
        &words(text).filter(|word| !is_figure(word)).collect::<String>(),
    )
}

/// A number, a date, an amount or a tick box.
pub(super) fn is_figure(text: &str) -> bool {
    text.chars().all(|letter| letter.is_ascii_digit() || " .,:/#()-?£$€%•*".contains(letter))
        || ["true", "false"].iter().any(|tick| text.eq_ignore_ascii_case(tick))
}

/// A figure, a heading, or the error that a formula left behind.
pub(super) fn is_no_name(text: &str) -> bool {
    let is_error = text == "#N/A" || (text.starts_with('#') && text.ends_with(['!', '?']));
    let is_heading = matches!(Heading::of(text), Some(Heading::Name | Heading::Club));
    is_error || is_heading || is_figure(text) || text.ends_with(':') || text.starts_with("# ")
}

/// What follows a list's mark, such as "•", "-" or "3.".
pub(super) fn after_bullet(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(|letter: char| letter.is_ascii_digit() || " .:()#-–*•◦▪·●".contains(letter));
    line[..line.len() - rest.len()].ends_with(|letter: char| !letter.is_ascii_digit()).then_some(rest)
}

/// Beside "Surname", "Name" may be either the first name or all of it. So it may beside "First name".
pub(super) fn full_name(first: &str, last: &str) -> String {
    let spaced = |text: &str| format!(" {} ", match_key(text).replace([',', '.'], " "));
    let holds = |whole: &str, part: &str| whole.len() > part.len() && spaced(whole).contains(&spaced(part));
    match (first, last) {
        (whole, part) | (part, whole) if part.is_empty() || holds(whole, part) => whole.into(),
        _ => format!("{first} {last}"),
    }
}

fn lists(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}
