//! `teeko engine`: our player, for another program to play against.

use std::io::{self, Write};

use teeko::analysis::{Level, Player};
use teeko::notation::PositionStream;

use super::batch;
use crate::dialect::CommandLine;
use crate::failure::Fallible;
use crate::flags::{DoubtWarnings, GlobalFlags, ReadingFlags, one_of};
use crate::input::Lines;
use crate::output;
use crate::selection::Selection;

const EXAMPLES: &str = "\
It reads one position from each line of standard input, and answers with a move on standard output.

Examples:
  teeko engine --level easy --notation numbered
  echo ...../...../..b../...../..... | teeko engine
  teeko grade \"teeko engine --level medium\"";

/// The answer to a finished game or a refused line, so that the other program never waits in vain.
const NO_MOVE: &str = "-";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How well it plays
    #[arg(long, ignore_case = true, default_value = "perfect", value_parser = one_of(Level::ALL))]
    level: Level,
    /// Makes its choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let selection = Selection::new(flags)?;
    let reader = args.reading.reader()?;
    let rules = selection.rules;
    let database = selection.open()?;
    let mut player = Player::new(args.level, args.seed.unwrap_or_else(|| fastrand::u64(..)));
    let mut out = io::stdout().lock();
    let mut refused = 0;
    let mut warnings = DoubtWarnings::default();
    let stream = PositionStream::new(reader.clone(), rules, None);
    Lines::new(io::stdin()).for_entries(stream, |stream, entries| {
        for entry in entries {
            database.check_unchanged()?;
            let chosen = match stream.read(entry) {
                Ok((position, doubts)) => {
                    warnings.warn(doubts);
                    player.choose(&database, &position)?
                }
                Err(error) => {
                    refused += 1;
                    output::error(error.at_line(Some(entry.line)).explain(&CommandLine));
                    None
                }
            };
            let answer = chosen.map(|rated| reader.write_move(&rules, rated.choice));
            writeln!(out, "{}", answer.as_deref().unwrap_or(NO_MOVE))?;
            out.flush()?;
        }
        Ok(())
    })?;
    batch::end(refused)
}
