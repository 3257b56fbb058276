//! Starts and kills `sandtable discord`, always aimed at the double.

use std::fs::{self, File};
use std::process::{Child, Command};

use tempfile::TempDir;

use super::discord::{BOT_TOKEN, Discord};
use super::{Server, sandtable, wait_for};

const ANNOUNCEMENT: &str = "The bot takes interactions at ";

/// Dropping it is a `kill -9`.
pub(crate) struct Bot {
    process: Child,
    folder: TempDir,
}

impl Bot {
    pub(crate) fn command(server: &Server, discord: &Discord, api_key: &str) -> Command {
        Self::command_at("127.0.0.1:0", server, discord, api_key)
    }

    pub(crate) fn command_at(listen: &str, server: &Server, discord: &Discord, api_key: &str) -> Command {
        let mut command =
            sandtable(&["discord", "--listen", listen, "--server", &server.url, "--discord-url", &discord.url]);
        command.env("SANDTABLE_API_KEY", api_key).env("SANDTABLE_DISCORD_TOKEN", BOT_TOKEN).env("NO_PROXY", "*");
        command
    }

    /// Gives it the double's interactions. It logs all that it can, so that a token would show.
    pub(crate) fn start(command: &mut Command, discord: &Discord) -> Self {
        let folder = TempDir::with_prefix("sandtable-test-").unwrap();
        let file = |name| File::create(folder.path().join(name)).unwrap();
        let process =
            command.env("SANDTABLE_LOG", "trace").stdout(file("stdout")).stderr(file("stderr")).spawn().unwrap();
        let mut bot = Self { process, folder };
        let endpoint = wait_for("the bot to start", || {
            assert_eq!(bot.status(), None, "the bot did not start");
            Some(bot.read("stdout").split_once(ANNOUNCEMENT)?.1.split_once('\n')?.0.to_owned())
        });
        discord.set_endpoint(&endpoint);
        bot
    }

    pub(crate) fn log(&self) -> String {
        self.read("stderr")
    }

    /// Its exit status, if it has stopped by itself.
    pub(crate) fn status(&mut self) -> Option<i32> {
        self.process.try_wait().unwrap()?.code()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let log = self.log();
            let lines = log.lines().filter(|line| !line.contains("TRACE") && !line.contains("DEBUG"));
            eprintln!("The bot's log:\n{}", lines.collect::<Vec<_>>().join("\n"));
        }
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
