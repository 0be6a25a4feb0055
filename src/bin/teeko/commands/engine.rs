//! `teeko engine`: our player, on the line protocol.

use std::io::{self, Write};

use teeko::Error;
use teeko::analysis::{Level, Player};

use super::batch;
use super::play::level_parser;
use crate::failure::Fallible;
use crate::flags::{CommandLine, DoubtWarnings, GlobalFlags, ReadingFlags};
use crate::input::{Lines, PositionLines};
use crate::output;
use crate::selection::Selection;

const EXAMPLES: &str = "\
It reads a position a line on standard input, and answers each with a move on standard output.

Examples:
  teeko engine --level easy --notation numbered
  echo '...../...../..b../...../..... r' | teeko engine
  teeko grade 'teeko engine --level medium'";

/// Answers a finished game or a refused line, so that no referee is left waiting.
const NO_MOVE: &str = "-";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How well it plays
    #[arg(long, ignore_case = true, default_value = "perfect", value_parser = level_parser())]
    level: Level,
    /// Makes its choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let (selection, positions) = (Selection::new(flags)?, PositionLines::new(&args.reading, None)?);
    let (rules, database) = (selection.rules, selection.open()?);
    let mut player = Player::new(args.level, args.seed.unwrap_or_else(|| fastrand::u64(..)));
    let (mut input, mut out) = (Lines::new(io::stdin())?, io::stdout().lock());
    let (mut numbers, mut refused, mut warnings) = (1_u64.., 0, DoubtWarnings::default());
    while let Some(text) = input.next_lines()? {
        for (line, number) in text.split_terminator('\n').zip(&mut numbers) {
            database.check_unchanged()?;
            let chosen = match positions.read(&rules, line) {
                Ok(None) => continue,
                Ok(Some((position, doubts))) => {
                    warnings.warn(doubts);
                    player.choose(&database, &position)?
                }
                Err(error) => {
                    refused += 1;
                    let error = Error::from(error).explain(&CommandLine);
                    output::error(format_args!("line {number}: {error}"));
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
