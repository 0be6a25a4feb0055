//! The command line's outline. Each command declares its own flags beside its code.

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, ValueHint};
use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

use crate::commands::{
    db, engine, export, grade, manual, play, query, review, rules, sample, solve, stats, strategy,
    verify,
};
use crate::failure::{Failure, Fallible};
use crate::flags::GlobalFlags;
use crate::output;
use crate::text::{BOLD, styled};

const EXAMPLES: &str = "\
Examples:
  teeko verify                     Prove Steele's 16 results
  teeko query --moves \"c3 b2\"      The value of a position, and of every move
  teeko play --level easy          A game at the terminal
  teeko grade \"python3 player.py\"  How good your own program is
  teeko solve --movement knight    Try another rule";

/// The heading of each group in `--help`, with the group's first command.
const GROUPS: [(&str, &str); 4] = [
    ("The solution", "solve"),
    ("Study and play", "strategy"),
    ("Your own program", "grade"),
    ("Housekeeping", "db"),
];

/// Solves John Scarne's Teeko, proves the solution, and answers any position.
#[derive(Parser)]
#[command(name = "teeko", version, after_help = EXAMPLES)]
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
    /// Print every position with its value, up to symmetry
    Export(export::Args),
    /// Give the whole winning strategy, or a book that holds the draw
    Strategy(strategy::Args),
    /// Count wins, draws and losses; show the openings and the longest wins
    Stats(stats::Args),
    /// Grade the moves of a game, or of a file of games
    Review(review::Args),
    /// Play at the terminal
    Play(play::Args),
    /// Explain the rules in force, and list the variants
    Rules(rules::Args),
    /// Start the web explorer and the HTTP API
    #[cfg(feature = "serve")]
    Serve(crate::serve::Args),
    /// Grade Teeko programs against perfect play
    Grade(grade::Args),
    /// Be a player for another program: a position a line in, a move a line out
    Engine(engine::Args),
    /// Print random positions with their values and best moves
    Sample(sample::Args),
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
        let matches =
            command().try_get_matches_from(with_boards_escaped(std::env::args_os().collect()));
        matches.and_then(|matches| Cli::from_arg_matches(&matches)).map_err(|error| {
            // Clap would repeat an argument's escape sequences to the terminal.
            if error.use_stderr() && std::env::args_os().any(has_controls) {
                return Failure::usage(error.to_string().trim_start_matches("error: ").trim_end());
            }
            if !error.use_stderr() {
                let help: Vec<_> = error.render().ansi().to_string().lines().map(wrapped).collect();
                let _ = output::line(help.join("\n"));
                std::process::exit(0);
            }
            error.exit()
        })
    }
}

/// Fits a line of help to the terminal, with the rest under its last column. Clap can do this too,
/// but only by compiling a second crate of system calls.
fn wrapped(line: &str) -> String {
    const WIDEST: usize = 100;
    let terminal = console::Term::stdout().size_checked();
    let width = terminal.map_or(WIDEST, |(_, columns)| WIDEST.min(columns.into()));
    let last_column = line.rfind("  ").map_or(0, |gap| display_width(&line[..gap + 2]));
    let indent = " ".repeat(last_column.min(width / 2));
    textwrap::fill(
        line,
        Options::new(width).subsequent_indent(&indent).word_splitter(WordSplitter::NoHyphenation),
    )
}

/// Clap lists all commands under one heading, so the groups are written into its template.
pub fn command() -> clap::Command {
    let root = Cli::command();
    let mut groups = String::new();
    for command in root.get_subcommands() {
        let name = command.get_name();
        if let Some((heading, _)) = GROUPS.iter().find(|(_, first)| *first == name) {
            groups += &format!("\n{}\n", styled(BOLD.underline(), format!("{heading}:")));
        }
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        groups += &format!("  {}  {about}\n", styled(BOLD, format!("{name:<11}")));
    }
    let options = styled(BOLD.underline(), "Options:");
    root.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n{groups}\n{options}\n{{options}}{{after-help}}"
    ))
}

/// Puts a space before each board that begins with a dash, such as `-----/-wb-w/…`, so that clap
/// does not take the board for a flag. Clap's own setting for this would swallow mistyped flags too.
fn with_boards_escaped(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let end = arguments.iter().position(|argument| argument == "--").unwrap_or(arguments.len());
    for place in 1..end {
        if let Some(text) = arguments[place].to_str().filter(|text| looks_like_a_board(text))
            && expects_a_board(&arguments[1..place])
        {
            arguments[place] = format!(" {text}").into();
        }
    }
    arguments
}

fn looks_like_a_board(text: &str) -> bool {
    const FEWEST_CELLS: usize = 16;
    let is_long_flag = text.starts_with("--") && text.contains('=');
    let has_rows =
        text.contains(['/', ' ', '\n']) || text.chars().all(|c| "-bBrRwWxXoO".contains(c));
    text.starts_with('-') && text.len() >= FEWEST_CELLS && has_rows && !is_long_flag
}

/// Whether a board may follow these arguments: their command takes one, and no flag awaits a path.
fn expects_a_board(earlier: &[OsString]) -> bool {
    let root = Cli::command();
    let Some(subcommand) = earlier.iter().find_map(|word| root.find_subcommand(word)) else {
        return false;
    };
    let last_flag = earlier.last().and_then(|word| word.to_str()?.strip_prefix("--"));
    let awaits_path = root
        .get_arguments()
        .any(|flag| flag.get_long() == last_flag && flag.get_value_hint() == ValueHint::AnyPath);
    let takes_board =
        |argument: &clap::Arg| matches!(argument.get_id().as_str(), "position" | "from");
    !awaits_path && subcommand.get_arguments().any(takes_board)
}
