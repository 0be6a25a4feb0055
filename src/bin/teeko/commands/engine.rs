//! `teeko engine`: our player, for another program to play against.

use std::io::{self, Write};

use teeko::analysis::{Level, Player};

use super::batch;
use crate::dialect::CommandLine;
use crate::failure::Fallible;
use crate::flags::{DoubtWarnings, GlobalFlags, ReadingFlags, one_of};
use crate::input::{Lines, PositionLines, Splitter};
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
    let mut positions = PositionLines::new(&args.reading, None)?;
    let rules = selection.rules;
    let database = selection.open()?;
    let mut player = Player::new(args.level, args.seed.unwrap_or_else(|| fastrand::u64(..)));
    let mut input = Lines::new(io::stdin());
    let mut out = io::stdout().lock();
    let mut numbers = 1_u64..;
    let mut refused = 0;
    let mut warnings = DoubtWarnings::default();
    let mut splitter = Splitter::default();
    while let Some(text) = input.next_lines()? {
        for (line, number) in text.split_terminator('\n').zip(&mut numbers) {
            database.check_unchanged()?;
            if let Some(heading) = positions.heading_on(line, &mut splitter) {
                positions.heading = Some(heading);
                continue;
            }
            let chosen = match positions.read(&rules, line, &mut splitter) {
                Ok(None) => continue,
                Ok(Some((position, doubts))) => {
                    warnings.warn(doubts);
                    player.choose(&database, &position)?
                }
                Err(error) => {
                    refused += 1;
                    output::error(format_args!("line {number}: {}", error.explain(&CommandLine)));
                    None
                }
            };
            let answer = chosen.map(|rated| positions.reader.write_move(&rules, rated.choice));
            writeln!(out, "{}", answer.as_deref().unwrap_or(NO_MOVE))?;
            out.flush()?;
        }
    }
    batch::end(refused)
}
