//! `sandtable key`: makes, lists and revokes API keys, whether or not a server is running.

use anyhow::Result;
use sandtable_server::{ApiKey, Store};

use crate::{database, output};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    database: database::Arguments,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make a key and print it. It cannot be shown again
    Create {
        /// Who or what it is for
        name: String,
    },
    /// List each key's id, creation time, state and name, separated by tabs
    List,
    /// Stop a key from working. Its games go on, but their hosts' webhooks stop, and its conventions start no more
    Revoke {
        /// The key's name, or its id from `key list`
        name_or_id: String,
    },
}

#[tokio::main(flavor = "current_thread")]
pub(crate) async fn run(Arguments { command, database }: Arguments) -> Result<()> {
    database.with_store(async |store| carry_out(command, store).await).await
}

async fn carry_out(command: Command, store: &Store) -> Result<()> {
    match command {
        Command::Create { name } => output::print(store.create_key(&name).await?),
        Command::List => store.list_keys().await?.iter().map(line).try_for_each(output::print),
        Command::Revoke { name_or_id } => {
            store.revoke_key(&name_or_id).await?;
            output::print(format_args!("Revoked {name_or_id:?}."))
        }
    }
}

fn line(ApiKey { id, name, created, revoked }: &ApiKey) -> String {
    let state = if revoked.is_some() { "revoked" } else { "active" };
    format!("{id}\t{created}\t{state}\t{name}")
}
