//! `teeko query`.

use std::path::Path;

use teeko::game::Record;
use teeko::notation::PositionStream;
use teeko::report::QueryReport;
use teeko::{Database, Position, wording};

use super::batch;
use crate::failure::{Failure, Fallible};
use crate::flags::{DoubtWarnings, GlobalFlags, Opening};
use crate::selection::Selection;
use crate::text::{self, BOLD, styled};
use crate::{board, output};

const EXAMPLES: &str = "\
Examples:
  teeko query --goals advanced
  teeko query \"...../.rb.r/..b../.bb../.r.r. r\"
  teeko query --moves \"c3 b2 d4\" --json
  teeko query --batch < positions.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    opening: Opening,
    /// Print JSON, one object to a line
    #[arg(long)]
    json: bool,
    /// Answer each line of standard input: position, winner, plies and best move, tab-separated
    #[arg(long, conflicts_with = "moves")]
    batch: bool,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let selection = Selection::new(flags)?;
    let use_standard_input = || {
        Failure::usage(
            "a file of positions is read from standard input: teeko query --batch < FILE",
        )
    };
    if args.batch && !args.opening.position.is_empty() {
        return Err(use_standard_input());
    }
    if args.batch {
        let stream = PositionStream::new(
            args.opening.reading.reader()?,
            selection.rules,
            args.opening.turn()?,
        );
        return batch::run(&selection.open()?, stream, args.json);
    }
    let mut warnings = DoubtWarnings::default();
    let game = match args.opening.record(&selection.rules, &mut warnings) {
        Err(_) if names_a_file(&args.opening.position) => return Err(use_standard_input()),
        game => game?,
    };
    let database = selection.open()?;
    if args.json {
        output::json(&warnings.attach(QueryReport::new(&database, &game.position())?))
    } else {
        print(&database, &game)
    }
}

fn names_a_file(arguments: &[String]) -> bool {
    matches!(arguments, [name] if name == "-" || Path::new(name).is_file())
}

fn print(database: &Database, game: &Record) -> Fallible {
    let position = game.position();
    let verdict = styled(BOLD, wording::verdict(&position, database.value(&position)?) + ".");
    let chooser =
        wording::chooser(&position).map_or(String::new(), |chooser| format!("\n{chooser}."));
    let line = text::moves(database.main_line(&position)?.iter().map(|rated| rated.choice));
    output::paragraphs([
        format!("{}\nPosition: {position}", text::rules_line(database.rules())),
        board::position(&position, game.moves().last()),
        verdict + &chooser,
        if line.is_empty() { line } else { format!("Main line:\n{}", text::wrap(&line, "  ")) },
        move_list(database, &position)?,
    ])
}

/// Every move with its value, best first. Empty in a finished game.
pub fn move_list(database: &Database, position: &Position) -> Fallible<String> {
    let moves = database.moves(position)?;
    if moves.is_empty() {
        return Ok(String::new());
    }
    let rows = moves.iter().map(|rated| vec![rated.choice.to_string(), wording::rated_move(rated)]);
    Ok(format!("Moves, best first for {}:\n{}", position.chooser(), text::table(&["", ""], rows)))
}
