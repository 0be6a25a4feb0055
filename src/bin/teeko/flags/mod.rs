//! The flags that every command takes: which rules, and where their database is.

mod any_text;
mod dialect;
mod opening;
mod reading;

use std::path::PathBuf;

use any_text::AnyText;
pub use dialect::{CommandLine, command_for};
pub use opening::{Opening, side_parser};
pub use reading::{DoubtWarnings, ReadingFlags};
use teeko::Rules;
use teeko::game::{Drops, Game, Movement, RulesBuilder, RulesError, Scoring};

/// The rule flags are kept as text and parsed by the library, as for every other front end.
#[derive(clap::Args)]
#[command(next_help_heading = "Rules and databases", next_display_order = 100)]
pub struct GlobalFlags {
    /// The winning shapes: standard, advanced, or a comma-separated list of line, square2 to
    /// square7, diamond, hollow-diamond, hollow-square3, tilted-square and drawings such as xxx/.x.
    /// [default: standard]
    #[arg(long, global = true, value_name = "SHAPES", hide_possible_values = true,
          value_parser = AnyText::suggesting(["standard", "advanced", "line", "square2", "diamond", "hollow-diamond", "hollow-square3", "tilted-square"]))]
    pub goals: Option<String>,
    /// Who chooses the cell of each drop [default: standard]
    #[arg(long, global = true, value_name = "ORDER",
          value_parser = AnyText::suggesting(Drops::ALL.iter().map(|drops| drops.name())))]
    pub drops: Option<String>,
    /// Forbid Black's first stone on the centre cell
    #[arg(long, global = true, alias = "no-center")]
    no_centre: bool,
    /// How stones move [default: king]
    #[arg(long, global = true,
          value_parser = AnyText::suggesting(Movement::ALL.iter().map(|movement| movement.name())))]
    movement: Option<String>,
    /// The number of cells along each side of the board, from 4 to 7 [default: 5]
    #[arg(long, global = true, value_name = "SIZE")]
    board: Option<String>,
    /// Give points for a win by its shape. This implies --goals advanced [default: none]
    #[arg(long, global = true,
          value_parser = AnyText::suggesting(Scoring::ALL.iter().map(|scoring| scoring.name())))]
    pub scoring: Option<String>,
    /// The game. Only teeko takes the other rule flags [default: teeko]
    #[arg(long, global = true, value_parser = AnyText::suggesting(Game::ALL.iter().map(|game| game.name())))]
    game: Option<String>,
    /// Use this database file, and the rules that it was solved for
    #[arg(long, global = true, value_name = "FILE")]
    pub db: Option<PathBuf>,
    /// The folder of databases [default: TEEKO_DATA_DIR, else the user's cache folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Solve into memory and write no file. A database that is already stored is still read
    #[arg(long, global = true)]
    pub no_store: bool,
}

impl GlobalFlags {
    pub fn builder(&self) -> Result<RulesBuilder, RulesError> {
        self.rule_options()
            .try_fold(Rules::builder(), |builder, (name, text)| builder.option(name, text))
    }

    /// Whether `--db` or any rule flag was given.
    pub fn names_rules(&self) -> bool {
        self.db.is_some() || self.rule_options().next().is_some()
    }

    /// The name and text of each rule flag that was given.
    fn rule_options(&self) -> impl Iterator<Item = (&str, &str)> {
        let options = [
            ("goals", self.goals.as_deref()),
            ("drops", self.drops.as_deref()),
            ("no-centre", self.no_centre.then_some("true")),
            ("movement", self.movement.as_deref()),
            ("board", self.board.as_deref()),
            ("scoring", self.scoring.as_deref()),
            ("game", self.game.as_deref()),
        ];
        options.into_iter().filter_map(|(name, text)| Some((name, text?)))
    }
}
