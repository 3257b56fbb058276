//! Checks a record: the commitment, then every die, then the whole game played again.

use sandtable_api::{Event, GameResult, Input, Record, RecordedStep, Seq};

use super::dice::Dice;
use super::{Audience, Catalogue, Game, Outcome, Scenario, ScenarioError, Seed};

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum VerifyError {
    /// The commitment, the dice or the results do not hold.
    #[error("{0}")]
    Unsound(String),
    /// The commitment and dice hold, but this release cannot play the game again.
    #[error("the dice hold, but {0}")]
    OtherRules(String),
}

/// Gives the result in the rules' own words, since those of the record are not proved.
pub fn verify(catalogue: Catalogue, record: &Record) -> Result<GameResult, VerifyError> {
    let seed = committed_seed(record).map_err(VerifyError::Unsound)?;
    check_dice(record, &seed).map_err(VerifyError::Unsound)?;
    let scenario = scenario_of(catalogue, record)?;
    replay(record, &scenario, seed).map_err(VerifyError::Unsound)
}

fn committed_seed(record: &Record) -> Result<Seed, String> {
    let seed = record.dice.seed.as_deref().and_then(Seed::from_hex).ok_or("the seed is not 64 hex digits")?;
    if !seed.commitment().eq_ignore_ascii_case(&record.dice.commitment) {
        return Err("the seed is not the one that was committed to".into());
    }
    Ok(seed)
}

fn check_dice(record: &Record, seed: &Seed) -> Result<(), String> {
    let mut dice = Dice::new(seed.clone());
    for step in &record.steps {
        for roll in step.events.iter().filter(|event| event.kind == "roll") {
            let (Some(rule), Some(sides @ 1..)) = (&roll.rule, roll.sides) else {
                return Err(format!("step {} has a roll with no rule or no sides", step.seq));
            };
            let due = dice.roll(rule.as_str(), roll.dice.len(), sides);
            if due != roll.dice {
                return Err(format!(
                    "step {} shows {:?} for {rule:?}, but the seed gives {due:?}",
                    step.seq,
                    roll.dice,
                    rule = rule.as_str()
                ));
            }
        }
    }
    Ok(())
}

fn scenario_of(catalogue: Catalogue, record: &Record) -> Result<Scenario, VerifyError> {
    if let Some(step) = record.steps.iter().find(|step| step.input == Input::Unknown) {
        return Err(VerifyError::OtherRules(format!("step {} is of a kind that this release does not have", step.seq)));
    }
    if record.format > Record::FORMAT {
        return Err(VerifyError::OtherRules(format!(
            "the record is in format {}, from a later release",
            record.format
        )));
    }
    let unplayable = |error: ScenarioError| match error {
        ScenarioError::Mistakes(_) => VerifyError::Unsound(format!("its scenario cannot be played: {error}")),
        _ => VerifyError::OtherRules(error.to_string()),
    };
    // The version comes first, since other rules may have other scenario files.
    let module = catalogue.module_for_file(&record.scenario.toml).map_err(unplayable)?;
    let own = module.version;
    match record.steps.iter().find(|step| step.rules != own) {
        Some(step) => Err(VerifyError::OtherRules(format!(
            "step {} was played under version {} of the rules, and this release has version {own}",
            step.seq, step.rules
        ))),
        // A record may come from anywhere, so its scenario is checked like any other file.
        None => module.check(record.scenario.id.clone(), &record.scenario.toml).map_err(unplayable),
    }
}

fn replay(record: &Record, scenario: &Scenario, seed: Seed) -> Result<GameResult, String> {
    let Some((first @ RecordedStep { input: Input::Create { settings }, .. }, later)) = record.steps.split_first()
    else {
        return Err("the record does not begin with the game's creation".into());
    };
    let refused = |seq: Seq, why| format!("step {seq} would be refused: {why}");
    let mut game =
        compare(Game::create(scenario, settings, seed, first.at).map_err(|why| refused(first.seq, why))?, first)?;
    for step in later {
        game = compare(game.step(&step.input, step.at).map_err(|why| refused(step.seq, why))?, step)?;
    }
    match game.result() {
        Some(result) if GameResult { text: record.result.text.clone(), ..result.clone() } == record.result => {
            Ok(result.clone())
        }
        Some(result) => Err(format!("the result should be {:?}", result.text)),
        None => Err("the steps stop before the game is over".into()),
    }
}

fn compare(Outcome { game, reports }: Outcome, recorded: &RecordedStep) -> Result<Game, String> {
    if recorded.seq != game.seq() {
        return Err(format!("step {} is numbered {}", game.seq(), recorded.seq));
    }
    let due = reports.told_to(&Audience::AllSeeing);
    if let Some((event, _)) = due.iter().zip(&recorded.events).find(|(due, shown)| !agree(due, shown)) {
        return Err(format!("step {} differs from the rules, which give {:?}", recorded.seq, event.text));
    }
    if due.len() != recorded.events.len() {
        return Err(format!(
            "step {} has {} events, and the rules give {}",
            recorded.seq,
            recorded.events.len(),
            due.len()
        ));
    }
    Ok(game)
}

/// Whether two events tell of the same thing. Any release may change wording and importance, so they are not compared.
fn agree(due: &Event, shown: &Event) -> bool {
    let mut due =
        Event { text: shown.text.clone(), brief: shown.brief.clone(), importance: shown.importance, ..due.clone() };
    // Release 0.1 gave no event an importance or a `compare`, and only a roll an outcome.
    if shown.importance.is_none() {
        due.compare.take_if(|_| shown.compare.is_none());
        due.outcome.take_if(|_| shown.outcome.is_none() && shown.dice.is_empty());
    }
    due == *shown
}
