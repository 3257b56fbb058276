//! Every way of saving one roster, crossed with every other, gives the same players.

use csv::{QuoteStyle, WriterBuilder};
use unicode_normalization::UnicodeNormalization;

use super::players;

const PLAYERS: [[&str; 3]; 5] = [
    ["Zoë", "O’Neill", "Leeds, North"],
    ["José María", "de la Peña", ""],
    ["Ann", "Player", "Dice; Tape"],
    ["\"Mad\" Jack", "McRAE", "York"],
    ["Bob", "Ray, Jr.", "York"],
];
const CLEAN: [&str; 5] = [
    "Zoë O’Neill @ Leeds, North",
    "José María de la Peña",
    "Ann Player @ Dice; Tape",
    "\"Mad\" Jack McRAE @ York",
    "Bob Ray, Jr. @ York",
];

type Grid = Vec<Vec<String>>;

fn row(cells: &[&str]) -> Vec<String> {
    cells.iter().map(|&cell| cell.into()).collect()
}

/// Each of these is done to the sheet or not.
const HABITS: [fn(&mut Grid); 7] = [
    |grid| grid[0].iter_mut().for_each(|heading| *heading = heading.to_uppercase()),
    |grid| {
        for (at, cells) in grid.iter_mut().enumerate() {
            cells.insert(0, if at == 0 { "No.".into() } else { at.to_string() });
            cells.push(if at == 0 { "Army name" } else { "Paid, in cash\nLate, perhaps" }.into());
        }
    },
    |grid| grid.insert(3, grid[0].clone()),
    |grid| grid.iter_mut().flatten().for_each(|cell| *cell = format!(" {}\u{a0}", cell.replace(' ', "  "))),
    |grid| grid.iter_mut().for_each(|cells| *cells = [row(&[""]), cells.clone(), row(&["", ""])].concat()),
    |grid| [1, 4, grid.len()].into_iter().for_each(|at| grid.insert(at, row(&["", " "]))),
    |grid| {
        drop(grid.splice(..0, [row(&["Spring Clash, Leeds; players"]), row(&["Players"]), row(&["Date:", "4 May"])]))
    },
];

fn sheet(names_apart: bool, habits: usize) -> Grid {
    let mut grid = vec![row(if names_apart { &["Surname", "Club name", "first_name"] } else { &["Name", "Club"] })];
    for [first, last, club] in PLAYERS {
        grid.push(if names_apart { row(&[last, club, first]) } else { row(&[&format!("{first} {last}"), club]) });
    }
    HABITS.iter().enumerate().filter(|(bit, _)| habits >> bit & 1 == 1).for_each(|(_, habit)| habit(&mut grid));
    grid
}

fn written(grid: &Grid, separator: u8, quotes: QuoteStyle) -> String {
    let mut writer = WriterBuilder::new().delimiter(separator).quote_style(quotes).flexible(true).from_writer(vec![]);
    grid.iter().for_each(|cells| writer.write_record(cells).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn encoded(text: &str) -> Vec<Vec<u8>> {
    let mut files = vec![encoding_rs::WINDOWS_1252.encode(text).0.into(), text.nfd().collect::<String>().into()];
    for text in [text.to_owned(), format!("\u{feff}{text}")] {
        files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        files.push(text.into());
    }
    files
}

#[test]
fn every_way_of_saving_a_sheet_gives_the_same_players() {
    for (names_apart, habits) in (0..1 << HABITS.len()).flat_map(|habits| [(false, habits), (true, habits)]) {
        let grid = sheet(names_apart, habits);
        for separator in *b",;\t" {
            for (quotes, line_end) in
                [(QuoteStyle::Necessary, "\r\n"), (QuoteStyle::Always, "\n"), (QuoteStyle::Necessary, "\r")]
            {
                let text = written(&grid, separator, quotes).replace('\n', line_end);
                encoded(&text).into_iter().for_each(|file| assert_eq!(players(file), CLEAN, "{text:?}"));
            }
        }
    }
}

#[test]
fn every_way_of_pasting_a_list_gives_the_same_players() {
    let names = ["Zoë O’Neill", "\"Mad\" Jack", "Ann Player", "Bob Ray, Jr."];
    for title in ["", "Players\n", "Spring Clash\nNAME\n"] {
        for mark in ["", "N. ", "N.", "N) ", "(N) ", "N - ", "N ", "N\t", "N.\t", "- ", "-", "* ", "• ", "•\t", " \t"]
        {
            for line_end in ["\n", "\r\n", "\r", " \n\n", ",\n"] {
                // A list whose lines all end in commas has columns, so no name in it can have a comma.
                let names = &names[..if line_end == ",\n" { 3 } else { 4 }];
                let line = |(at, name): (usize, &&str)| mark.replace('N', &(at + 1).to_string()) + name + line_end;
                let text = title.to_owned() + &names.iter().enumerate().map(line).collect::<String>();
                encoded(&text).into_iter().for_each(|file| assert_eq!(players(file), names, "{text:?}"));
            }
        }
    }
}

#[test]
fn utf16_with_no_mark_is_read_in_any_script_under_its_heading() {
    let names = ["Анна Иванова", "Борис Петров", "李一"];
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(
            players(Vec::from_iter(format!("Name\n{}", names.join("\n")).encode_utf16().flat_map(order))),
            names
        );
    }
}
