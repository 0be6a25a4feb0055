//! The command line's outline. Each command declares its own flags beside its code.

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{
    db, engine, grade, manual, play, query, review, rules, sample, solve, stats, strategy, verify,
};
use crate::failure::{Failure, Fallible};
use crate::flags::GlobalFlags;

const EXAMPLES: &str = "\
Examples:
  teeko verify                     Prove Steele's 16 results
  teeko query --moves 'c3 b2'      The value of a position, and of every move
  teeko play --level easy          A game at the terminal
  teeko grade 'python3 player.py'  How good your own program is
  teeko solve --movement knight    Try another rule";

/// Solves John Scarne's Teeko, proves the solution, and answers any position.
#[derive(Parser)]
#[command(name = "teeko", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    #[command(flatten)]
    pub flags: GlobalFlags,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve a rule set afresh and write its database
    Solve(solve::Args),
    /// Give the value of a position and of every move
    Query(query::Args),
    /// Prove every entry of a database, or of Steele's 16 variants
    Verify(verify::Args),
    /// Give the whole winning strategy from a won position
    Strategy(strategy::Args),
    /// Count wins, draws and losses; show the openings and the longest wins
    Stats(stats::Args),
    /// Grade the moves of a game, or of a file of games
    Review(review::Args),
    /// Explain the rules in force, and list the variants
    Rules(rules::Args),
    /// Play at the terminal
    Play(play::Args),
    /// Be a player for another program: a position a line in, a move a line out
    Engine(engine::Args),
    /// Grade Teeko programs against perfect play
    Grade(grade::Args),
    /// Print random positions with their values and best moves
    Sample(sample::Args),
    /// Start the web explorer and the HTTP API
    #[cfg(feature = "serve")]
    Serve(crate::serve::Args),
    /// List or remove the stored databases
    Db(db::Args),
    /// Print a completion script for a shell
    Completions(manual::Args),
    /// Print the manual page
    #[command(after_help = "Examples:\n  teeko man > teeko.1\n  teeko man | man -l -")]
    Man,
}

impl Cli {
    /// Reads the process's arguments, or exits with help or a usage error.
    pub fn read() -> Fallible<Cli> {
        let has_controls =
            |argument: OsString| argument.to_string_lossy().contains(char::is_control);
        Cli::try_parse_from(std::env::args_os().map(shield_board)).map_err(|error| {
            // Clap would repeat an argument's escape sequences to the terminal.
            if error.use_stderr() && std::env::args_os().any(has_controls) {
                return Failure::usage(error.to_string().trim_start_matches("error: ").trim_end());
            }
            error.exit()
        })
    }
}

pub fn command() -> clap::Command {
    Cli::command()
}

/// Puts a space before a board that begins with a dash, such as `-----/-wb-w/…`, so that it is
/// not taken for a flag while mistyped flags still get their suggestions.
fn shield_board(argument: OsString) -> OsString {
    let is_board = |text: &&str| {
        let is_flag = text.starts_with("--") && text.contains('=');
        let only_marks = text.chars().all(|c| "-bBrRwWxXoO".contains(c));
        text.starts_with('-')
            && text.len() >= 16
            && !is_flag
            && (only_marks || text.contains(['/', ' ', '\n']))
    };
    argument
        .to_str()
        .filter(is_board)
        .map_or_else(|| argument.clone(), |text| format!(" {text}").into())
}
