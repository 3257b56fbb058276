//! `sandtable simulate`: plays a series between computer players, and says how it came out.

use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fmt, fs, io};

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sandtable_api::{Record, SideId};
use sandtable_bots::{Matchup, Player, RecordSink, Series, Spread, Summary};
use sandtable_catalogue::CATALOGUE;
use serde::Serialize;

use crate::{output, scenario};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The id of a built-in scenario, or a scenario file
    scenario: PathBuf,
    /// How many games to play
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Who plays a side: random, recruit or veteran, as in union=veteran [default: recruit]
    #[arg(long = "player", value_name = "SIDE=LEVEL", value_parser = player)]
    players: Vec<(SideId, Player)>,
    /// The two players change sides for every second game
    #[arg(long)]
    alternate: bool,
    /// Write each game's record to a .json file in this folder
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    summary: Summary,
    seconds: f64,
}

fn player(text: &str) -> Result<(SideId, Player), String> {
    let (side, level) = text.split_once('=').ok_or("give a side and a level, such as union=random")?;
    Ok((side.into(), Player::parse(CATALOGUE, level)?))
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    let Arguments { scenario, games, seed, players, alternate, records, json } = arguments;
    let scenario = scenario::find(&scenario)?;
    let matchup = Matchup { players: players.into_iter().collect(), ..Matchup::of(&scenario) };
    let series = Series { matchup, games, seed, alternates: alternate };
    let keep = records.as_deref().map(|folder| record_keeper(folder, &series)).transpose()?;

    // It draws nothing unless standard error is a terminal.
    let progress = ProgressBar::new(games.into())
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?)
        .with_finish(ProgressFinish::AndClear);
    let started = Instant::now();
    let summary = series.play(move || progress.inc(1), keep.as_ref().map(|keep| keep as RecordSink))?;
    let report = Report { summary, seconds: started.elapsed().as_secs_f64() };
    if json { output::print(serde_json::to_string(&report)?) } else { output::print(report) }
}

fn record_keeper(folder: &Path, series: &Series) -> Result<impl Fn(u32, &Record) -> io::Result<()>> {
    fs::create_dir_all(folder)
        .map_err(|error| anyhow!("cannot use {folder:?}: {error}; give --records a folder that you can write to"))?;
    // Padded, so that the files list in order.
    let width = series.games.to_string().len();
    Ok(move |number, record: &Record| {
        let path = folder.join(format!("{}-seed-{}-game-{number:0width$}.json", record.scenario.id, series.seed));
        fs::write(&path, serde_json::to_vec(record)?).map_err(|error| io::Error::other(format!("{path:?}: {error}")))
    })
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { games, wins, draws, intervals, player_wins, player_intervals, turns, endings, scores, .. } =
            &self.summary;
        let share = |count: u32| format!("{count:>8}{:>7.1}%", 100.0 * f64::from(count) / f64::from(*games));
        writeln!(f, "{:<26}{games:>8}{:>25}", "simulated games", "95% interval")?;
        let of_sides = wins.iter().map(|(side, count)| (side.as_str(), count, intervals[side]));
        let of_players = player_wins.iter().map(|(player, count)| (player.as_str(), count, player_intervals[player]));
        for (winner, count, [low, high]) in of_sides.chain(of_players) {
            writeln!(
                f,
                "{:<26}{}{:>8.1} to {:.1}%",
                format!("{winner} wins"),
                share(*count),
                100.0 * low,
                100.0 * high
            )?;
        }
        writeln!(f, "{:<26}{}\n", "draws", share(*draws))?;
        for (ending, count) in endings {
            writeln!(f, "{:<26}{}", format!("ended: {}", ending.as_str().replace('_', " ")), share(*count))?;
        }
        writeln!(f, "\n{:>34}{:>8}{:>6}{:>8}{:>6}{:>6}", "mean", "least", "10%", "median", "90%", "most")?;
        let scores = scores.iter().map(|(side, spread)| (format!("{side} score"), spread));
        for (name, Spread { mean, least, low, median, high, most }) in
            [("turns".into(), turns)].into_iter().chain(scores)
        {
            writeln!(f, "{name:<26}{mean:>8.1}{least:>8}{low:>6}{median:>8}{high:>6}{most:>6}")?;
        }
        write!(f, "\n{:<26}{:>8.1}", "seconds", self.seconds)
    }
}
