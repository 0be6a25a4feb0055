//! The flags that every command takes: which rules, and where their database is.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValue, TypedValueParser};
use teeko::{
    Colour, Database, Drops, Error, Game, Goals, Level, Movement, Position, Record, Rules,
    RulesBuilder, RulesError, Scoring, Solver, Store,
};

use crate::failure::Fallible;
use crate::output;

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Rules and databases", next_display_order = 100)]
pub struct Context {
    /// The winning shapes: standard, advanced, or a comma list of line, square2 to square7 and
    /// diamond [default: standard]
    #[arg(long, global = true, value_name = "SHAPES", hide_possible_values = true,
          value_parser = Named::<Goals>::among(["standard", "advanced", "line", "square2", "diamond"]))]
    pub goals: Option<Goals>,
    /// Who chooses the cell of each drop [default: standard]
    #[arg(long, global = true, value_name = "ORDER",
          value_parser = Named::<Drops>::among(Drops::ALL.iter().map(|drops| drops.name())))]
    pub drops: Option<Drops>,
    /// Bar Black's first stone from the centre
    #[arg(long, global = true, alias = "no-center")]
    pub no_centre: bool,
    /// How stones move [default: king]
    #[arg(long, global = true,
          value_parser = Named::<Movement>::among(Movement::ALL.iter().map(|movement| movement.name())))]
    pub movement: Option<Movement>,
    /// Cells along a side, from 4 to 7 [default: 5]
    #[arg(long, global = true, value_name = "SIZE", value_parser = board_size)]
    pub board: Option<u32>,
    /// Score wins by their shape, which implies advanced goals [default: none]
    #[arg(long, global = true,
          value_parser = Named::<Scoring>::among(Scoring::ALL.iter().map(|scoring| scoring.name())))]
    pub scoring: Option<Scoring>,
    /// The game [default: teeko]
    #[arg(long, global = true, value_parser = Named::<Game>::among(Game::ALL.iter().map(|game| game.name())))]
    pub game: Option<Game>,
    /// Use this database file, and the rules that its header names
    #[arg(long, global = true, value_name = "FILE")]
    pub db: Option<PathBuf>,
    /// The folder of databases [default: TEEKO_DATA_DIR, else the user's cache folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
}

/// A rule set, and its database if `--db` named one.
pub struct Selection {
    pub rules: Rules,
    pub file: Option<Database>,
}

impl Context {
    pub fn builder(&self) -> RulesBuilder {
        let mut builder = Rules::builder();
        builder = self.goals.map_or(builder, |goals| builder.goals(goals));
        builder = self.drops.map_or(builder, |drops| builder.drops(drops));
        builder = self.movement.map_or(builder, |movement| builder.movement(movement));
        builder = self.board.map_or(builder, |size| builder.board(size));
        builder = self.scoring.map_or(builder, |scoring| builder.scoring(scoring));
        builder = self.game.map_or(builder, |game| builder.game(game));
        if self.no_centre { builder.no_centre(true) } else { builder }
    }

    /// Whether any flag picks out one rule set.
    pub fn names_rules(&self) -> bool {
        self.db.is_some() || self.builder() != Rules::builder()
    }

    /// Settles the rules, and solves nothing: bad input should be refused first.
    pub fn select(&self) -> Fallible<Selection> {
        let Some(path) = &self.db else {
            return Ok(Selection { rules: self.builder().build()?, file: None });
        };
        let database = Database::open(path)?;
        self.builder().agrees_with(database.rules())?;
        Ok(Selection { rules: *database.rules(), file: Some(database) })
    }

    pub fn store(&self) -> Result<Store, Error> {
        self.data_dir.as_ref().map_or_else(Store::from_env, |folder| Ok(Store::new(folder)))
    }

    /// The selected database. A small one that is missing is solved, in memory if it cannot be stored.
    pub fn open(&self, Selection { rules, file }: Selection) -> Fallible<Database> {
        match file.map_or_else(|| self.open_stored(&rules), Ok) {
            Err(error @ (Error::NoHome | Error::Write { .. } | Error::Disk { .. }))
                if !rules.is_large() =>
            {
                output::warning(format_args!("{error}. Answering from memory this time"));
                Ok(solver().solve(&rules)?)
            }
            opened => Ok(opened?),
        }
    }

    /// The stored database of a rule set, solved first if it is small and missing.
    pub fn open_stored(&self, rules: &Rules) -> Result<Database, Error> {
        let store = self.store()?;
        match store.open(rules) {
            Err(Error::Missing { .. }) if !rules.is_large() => {
                let database = solver().open_or_solve(&store, rules)?;
                output::note(format_args!("Solved {rules} into {}", store.path(rules).display()));
                Ok(database)
            }
            opened => opened,
        }
    }
}

/// A solver that keeps to the portable vector path if `TEEKO_PORTABLE` is set.
pub fn solver() -> Solver {
    Solver::new().portable(
        std::env::var_os("TEEKO_PORTABLE").is_some_and(|set| !set.is_empty() && set != "0"),
    )
}

/// Reads `6`, or `6x6`.
pub fn board_size(text: &str) -> Result<u32, String> {
    let side =
        text.split_once(['x', 'X', '×']).filter(|(a, b)| a == b).map_or(text, |(side, _)| side);
    side.trim().parse().map_err(|_| "the board's size is a number from 4 to 7".to_owned())
}

/// Where to begin: a position, and moves from it.
#[derive(clap::Args, Default)]
pub struct Opening {
    /// Rows from the top, then the side to move: '...../.rb.r/..b../.bb../.r.r. r'. Grids, lists of
    /// rows and lists of cells are read too [default: the start]
    pub position: Vec<String>,
    /// Play these moves from the position: 'c3 b2 d4'
    #[arg(long, value_name = "GAME")]
    pub moves: Option<String>,
    /// The side to move in the position: black or red
    #[arg(long, value_name = "SIDE", hide_possible_values = true, value_parser = side_parser())]
    pub turn: Option<Colour>,
}

impl Opening {
    pub fn record(&self, rules: &Rules) -> Result<Record, Error> {
        let start = match (&self.position[..], self.turn) {
            ([], None) => Position::start(rules),
            ([], turn) => {
                let text = Position::start(rules).to_string();
                let stones = text.split(' ').next().unwrap_or_default();
                Position::parse_with_turn(rules, stones, turn)?
            }
            (words, turn) => Position::parse_with_turn(rules, &words.join(" "), turn)?,
        };
        Ok(Record::parse(&start, self.moves.as_deref().unwrap_or_default())?)
    }
}

pub fn colour(text: &str) -> Result<Colour, String> {
    text.parse().map_err(|error: teeko::InputError| error.cause())
}

pub fn side_parser() -> impl TypedValueParser<Value = Colour> {
    Named { names: vec!["black", "red"], parse: colour }
}

pub fn level_named(name: &str) -> Option<Level> {
    Level::ALL.iter().copied().find(|level| level.name().eq_ignore_ascii_case(name))
}

/// Parses as the library does, and tells help and completions the usual names.
#[derive(Clone)]
struct Named<T> {
    names: Vec<&'static str>,
    parse: fn(&str) -> Result<T, String>,
}

impl<T: FromStr<Err = RulesError>> Named<T> {
    fn among(names: impl IntoIterator<Item = &'static str>) -> Named<T> {
        let parse = |text: &str| text.parse().map_err(|error: RulesError| error.to_string());
        Named { names: names.into_iter().collect(), parse }
    }
}

impl<T: Clone + Send + Sync + 'static> TypedValueParser for Named<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        self.parse.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().map(PossibleValue::new)))
    }
}
