//! `sandtable game`, `upload` and `convention`: list and delete what is stored, whether or not a server is running.

use anyhow::{Result, bail};
use sandtable_server::{Item, Kind, Selection, Store};

use crate::{database, output};

#[derive(clap::Args)]
pub(crate) struct Arguments<C: clap::Subcommand> {
    #[command(subcommand)]
    command: C,
    #[command(flatten)]
    database: database::Arguments,
}

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List each one's id, time of last use, bytes, API key and description, separated by tabs
    List(Filter),
    /// Delete those that are named or, with --yes, all that match. It cannot be undone
    #[command(arg_required_else_help = true)]
    Delete {
        #[command(flatten)]
        filter: Filter,
        /// Delete all that match. Without it they are only counted
        #[arg(long, requires = "Filter")]
        yes: bool,
    },
}

#[derive(clap::Subcommand)]
pub(crate) enum GameCommand {
    #[command(flatten)]
    Shared(Command),
    /// Replace a game's host link, and print the new one. The old one stops working
    ReissueHost {
        /// The game's id, which follows /games/ in its link
        id: String,
        /// What the link begins with
        #[arg(long, value_name = "URL", env = "SANDTABLE_PUBLIC_URL", default_value = "http://127.0.0.1:8080")]
        public_url: String,
    },
}

#[derive(clap::Args)]
pub(crate) struct Filter {
    /// Only these
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Only those that were last used at least this many days ago
    #[arg(long, value_name = "DAYS", value_parser = days)]
    older_than: Option<u32>,
    /// Only those made with this API key, by its name or id
    #[arg(long, value_name = "KEY", conflicts_with = "keyless")]
    key: Option<String>,
    /// Only those made with no API key
    #[arg(long)]
    keyless: bool,
    /// Only those with no unfinished game
    #[arg(long)]
    finished: bool,
}

fn days(text: &str) -> Result<u32, &'static str> {
    text.parse().map_err(|_| "give a whole number of days, such as 90")
}

#[tokio::main(flavor = "current_thread")]
pub(crate) async fn run(kind: Kind, Arguments { command, database }: Arguments<Command>) -> Result<()> {
    database.ensure_exists()?;
    database.with_store(async |store| carry_out(kind, command, store).await).await
}

#[tokio::main(flavor = "current_thread")]
pub(crate) async fn run_for_games(Arguments { command, database }: Arguments<GameCommand>) -> Result<()> {
    database.ensure_exists()?;
    let work = async |store: &Store| match command {
        GameCommand::Shared(command) => carry_out(Kind::Game, command, store).await,
        GameCommand::ReissueHost { id, public_url } => output::print(store.replace_host_link(&id, &public_url).await?),
    };
    database.with_store(work).await
}

async fn carry_out(kind: Kind, command: Command, store: &Store) -> Result<()> {
    match command {
        Command::List(filter) => find(kind, filter, store).await?.iter().map(line).try_for_each(output::print),
        Command::Delete { filter, yes } => {
            let is_sure = yes || !filter.ids.is_empty();
            let items = find(kind, filter, store).await?;
            let megabytes = items.iter().map(|item| item.bytes).sum::<u64>() as f64 / 1e6;
            let plural = if items.len() == 1 { "" } else { "s" };
            let what = format!("{} {}{plural} ({megabytes:.1} MB)", items.len(), kind.name());
            if !is_sure && !items.is_empty() {
                bail!("this would delete {what}; see them with `list` in place of `delete`, or add --yes");
            }
            store.delete_items(kind, &items).await?;
            output::print(format_args!("Deleted {what}."))
        }
    }
}

/// It fails if an id is not found, so that a mistyped one is never taken for done.
async fn find(kind: Kind, filter: Filter, store: &Store) -> Result<Vec<Item>> {
    let Filter { ids, older_than, key, keyless, finished } = filter;
    let selection = Selection { ids, idle_days: older_than, key, keyless, finished };
    let items = store.inventory(kind, &selection).await?;
    if let Some(id) = selection.ids.iter().find(|id| items.iter().all(|item| item.id != **id)) {
        let tables = if matches!(kind, Kind::Game) { ", and a convention's tables go only with it" } else { "" };
        bail!("no {kind} {id:?} matches; `sandtable {kind} list` shows them{tables}", kind = kind.name());
    }
    Ok(items)
}

fn line(Item { id, last_used, bytes, key, description }: &Item) -> String {
    format!("{id}\t{last_used}\t{bytes}\t{}\t{}", key.as_deref().unwrap_or("-"), output::one_line(description))
}
