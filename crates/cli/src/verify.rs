//! `sandtable verify`: checks a record, and gives the verdict as the exit status.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use sandtable_api::Record;
use sandtable_catalogue::CATALOGUE;
use sandtable_rules::VerifyError;

use crate::{USAGE_STATUS, output};

pub(crate) const STATUSES: &str = "Exit status:
  0  The commitment, dice and results hold
  1  They do not
  2  The file cannot be read
  3  The dice hold, but the game was played under other rules than this release has";
const OTHER_RULES_STATUS: u8 = 3;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A file from `GET /v1/games/{id}/record` or `simulate --records`
    record: PathBuf,
}

pub(crate) fn run(Arguments { record: path }: &Arguments) -> Result<ExitCode> {
    let file = match fs::read(path) {
        Ok(file) => file,
        Err(error) => {
            output::complain(format_args!("cannot read {path:?}: {error}; give the path of a game's record"));
            return Ok(ExitCode::from(USAGE_STATUS));
        }
    };
    let record: Record =
        serde_json::from_slice(file.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&file)).map_err(|error| {
            anyhow::anyhow!(
                "{path:?} is not a game's record: {error}; save one, in UTF-8, from GET /v1/games/{{id}}/record"
            )
        })?;
    let (verdict, status) = match sandtable_rules::verify(CATALOGUE, &record) {
        Ok(result) => {
            let (steps, result) = (record.steps.len(), result.text);
            (
                format!("Verified: the commitment, dice and results of all {steps} steps hold. {result}"),
                ExitCode::SUCCESS,
            )
        }
        Err(error @ VerifyError::Unsound(_)) => (format!("Not verified: {error}."), ExitCode::FAILURE),
        Err(error @ VerifyError::OtherRules(_)) => (format!("Partly verified: {error}."), OTHER_RULES_STATUS.into()),
    };
    output::print(output::one_line(verdict))?;
    Ok(status)
}
