//! How each side's dice ran, and the proof that they were fixed before play.

use sandtable_api::{DiceProof, Event, SideId};
use sandtable_rules::chronicle::{Block, Column, DataTable, History, Row, grouped};
use sandtable_rules::prose::{capitalised, counted, spoken};

use super::odds::{self, Die, Trials};

/// In standard deviations. Fair dice pass the first about one time in 20, and the second about one time in 400.
const NOTICEABLE: f64 = 2.0;
const REMARKABLE: f64 = 3.0;

/// All that one side rolled, or that was rolled for none.
struct Hand<'a> {
    side: Option<&'a SideId>,
    title: String,
    dice: Vec<Die>,
    /// By what was rolled for.
    trials: Vec<(String, Trials)>,
}

pub(super) fn blocks<'a>(battle: &History) -> Vec<Block<'a>> {
    let mut blocks = vec![Block::Heading("How the dice ran".into())];
    let sides = battle.sides().into_iter().map(Some).chain([None]);
    let hands: Vec<Hand> = sides.map(|side| hand(battle, side)).filter(|hand| !hand.dice.is_empty()).collect();
    if hands.is_empty() {
        blocks.push(Block::Paragraph("No dice were rolled.".into()));
        return blocks;
    }
    let (of_sides, of_none): (Vec<&Hand>, Vec<&Hand>) = hands.iter().partition(|hand| hand.side.is_some());
    for hand in &of_sides {
        let remark = hand.side.and_then(|side| battle.chronicler.remark_on_dice(battle, side)).unwrap_or_default();
        blocks.push(Block::Headed(format!("{}.", hand.title), format!("{} {remark}", verdict(hand))));
    }
    if !of_sides.is_empty() {
        blocks.extend([Block::Subheading("Averages".into()), Block::Table(averages(&of_sides))]);
    }
    let unowned = of_none.first().map_or(String::new(), |hand| {
        format!(" The {} rolled for no one piece, such as for cards or events, count for no side.", dice(hand))
    });
    blocks.push(Block::Note(format!(
        "A roll counts for the side of the piece that it is about. High is not always good: some rolls are for harm \
         taken, and some for where a shot strays.{unowned}"
    )));
    if hands.iter().any(|hand| !hand.trials.is_empty()) {
        blocks.extend([Block::Subheading("Rolls with a number to beat".into()), Block::Table(successes(&hands))]);
        let note =
            "Expected is the sum of each roll's own chance, modifiers and all. An opposed roll succeeds if it wins.";
        blocks.push(Block::Note(note.into()));
    }
    blocks
}

fn hand<'a>(battle: &History<'a>, side: Option<&'a SideId>) -> Hand<'a> {
    let rolls: Vec<&Event> = battle.events().filter(|event| !event.dice.is_empty()).collect();
    let is_own = |roll: &'a Event| battle.side_of(roll) == side;
    let dice = rolls
        .iter()
        .filter(|roll| is_own(roll))
        .flat_map(|roll| roll.dice.iter().filter_map(|&face| Some(Die { sides: roll.sides?, face })));
    let tests = rolls
        .iter()
        .filter(|roll| is_own(roll))
        .filter_map(|roll| Some((purpose(roll), Trials::of_test(roll, battle.chronicler)?)));
    // The two rolls of a contest come one after the other.
    let is_opposed = |roll: &&Event| {
        roll.needs.is_none()
            && roll.target.is_some()
            && roll.outcome.as_ref().is_some_and(|outcome| matches!(outcome.as_str(), "won" | "lost" | "tied"))
    };
    let opposed: Vec<&Event> = rolls.iter().copied().filter(is_opposed).collect();
    let contests = opposed.as_chunks().0.iter().flat_map(|&[one, other]| [(one, other), (other, one)]);
    let contests = contests
        .filter(|(own, _)| is_own(own))
        .map(|(own, other)| (format!("{} (opposed)", purpose(own)), Trials::of_contest(own, other)));
    let trials = grouped(tests.chain(contests)).into_iter().map(|(what, all)| (what, all.into_iter().sum()));
    let title = side.map_or("No side".into(), |side| battle.side_title(side));
    Hand { side, title, dice: dice.collect(), trials: trials.collect() }
}

/// "Melee spirit", for a roll under `GAME.melee-spirit`.
fn purpose(roll: &Event) -> String {
    let name = roll.rule.as_ref().and_then(|rule| rule.as_str().split_once('.'));
    capitalised(&spoken(name.map_or("other", |(_, name)| name)))
}

fn dice(hand: &Hand) -> String {
    if hand.dice.len() == 1 { "1 die".into() } else { format!("{} dice", hand.dice.len()) }
}

fn verdict(hand: &Hand) -> String {
    let height = match odds::height(&hand.dice) {
        None => "too few to judge".into(),
        Some(height) if height.abs() < NOTICEABLE => "with an ordinary average".into(),
        Some(height) => format!("which ran {}. {}", if height > 0.0 { "high" } else { "low" }, rarity(height)),
    };
    let mut told = format!("{}, {height}.", dice(hand));
    let all: Trials = hand.trials.iter().map(|(_, trials)| *trials).sum();
    if all.tries > 0 {
        let judgement = match all.deviation() {
            None => "too few to judge".into(),
            Some(by) if by.abs() < NOTICEABLE => "within ordinary chance".into(),
            Some(by) if by.abs() < REMARKABLE => {
                format!("somewhat {} than the odds. {}", if by > 0.0 { "better" } else { "worse" }, rarity(by))
            }
            Some(by) => format!("truly {}. {}", if by > 0.0 { "lucky" } else { "unlucky" }, rarity(by)),
        };
        let (Trials { successes, expected, .. }, tries) = (all, counted(all.tries, "roll"));
        told += &format!(
            " Of {tries} with a number to beat, {successes} came off against {expected:.1} expected: {judgement}."
        );
    }
    told
}

fn rarity(deviation: f64) -> &'static str {
    match deviation.abs() < REMARKABLE {
        true => "Fair dice do that now and then, so make little of it",
        false => "Fair dice seldom stray so far",
    }
}

fn averages(hands: &[&Hand]) -> DataTable {
    let has_d6 = hands.iter().flat_map(|hand| &hand.dice).any(|die| die.sides == 6);
    let faces = if has_d6 { &[1, 2, 3, 4, 5, 6][..] } else { &[] };
    let mut rows = Vec::new();
    for hand in hands {
        let mut kinds = grouped(hand.dice.iter().map(|die| (die.sides, die.face)));
        kinds.sort_by_key(|(sides, _)| *sides);
        for (sides, rolled) in kinds {
            let average = f64::from(rolled.iter().sum::<u32>()) / rolled.len() as f64;
            let [average, fair] = [average, odds::fair_average(sides)].map(|each| format!("{each:.2}"));
            let count = |face: &u32| match sides {
                6 => rolled.iter().filter(|each| *each == face).count().to_string(),
                _ => String::new(),
            };
            let cells = [hand.title.clone(), format!("D{sides}"), rolled.len().to_string(), average, fair];
            rows.push(Row::new(hand.side, cells.into_iter().chain(faces.iter().map(count))));
        }
    }
    let columns =
        ["Side", "Die"].map(Column::words).into_iter().chain(["Rolled", "Average", "Expected"].map(Column::numbers));
    DataTable { columns: columns.chain(faces.iter().map(|face| Column::numbers(format!("{face}s")))).collect(), rows }
}

fn successes(hands: &[Hand]) -> DataTable {
    let rows = hands.iter().flat_map(|hand| {
        hand.trials.iter().map(|(what, Trials { tries, successes, expected, .. })| {
            let figures = [tries.to_string(), successes.to_string(), format!("{expected:.1}")];
            Row::new(hand.side, [hand.title.clone(), what.clone()].into_iter().chain(figures))
        })
    });
    let figures = ["Rolls", "Came off", "Expected"].map(Column::numbers);
    DataTable { columns: ["Side", "For"].map(Column::words).into_iter().chain(figures).collect(), rows: rows.collect() }
}

pub(super) fn proof<'a>(dice: &DiceProof, game_url: &str) -> Vec<Block<'a>> {
    let how = "Every die was fixed by a secret seed before play. The commitment, which is the seed's SHA-256, was shown \
               from the start, and the seed at the end. The command \"sandtable verify\" checks the record against both.";
    let mut blocks = vec![
        Block::Subheading("Checking the dice".into()),
        Block::Paragraph(how.into()),
        Block::Code("Commitment:", dice.commitment.clone()),
    ];
    blocks.extend(dice.seed.clone().map(|seed| Block::Code("Seed:", seed)));
    blocks.push(Block::Link { text: "The game's record", url: format!("{game_url}/record") });
    blocks
}
