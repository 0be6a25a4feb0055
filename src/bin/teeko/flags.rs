//! The flags that several commands share: which rules, where their database is, where to begin,
//! and how text is read.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use teeko::game::{Colour, Drops, Game, Goals, Movement, Record, RulesBuilder, Scoring};
use teeko::notation::{Doubt, Notation, Reader};
use teeko::report::Doubted;
use teeko::{Error, Rules};

use crate::dialect::CommandLine;
use crate::failure::{Failure, Fallible};
use crate::output;

/// The rule flags are kept as text and parsed by the library, as for every other front end.
#[derive(clap::Args)]
#[command(next_help_heading = "Rules and databases", next_display_order = 100)]
pub struct GlobalFlags {
    /// The winning shapes: standard, advanced, or a comma-separated list of shapes and of drawings such
    /// as xxx/.x. (`teeko rules` lists the shapes)

    /// [default: standard]
    #[arg(long, global = true, value_name = "SHAPES", hide_possible_values = true,
          value_parser = AnyText::suggesting(Goals::names()))]
    goals: Option<String>,
    /// Who chooses the cell of each drop [default: standard]
    #[arg(long, global = true, value_name = "ORDER",
          value_parser = AnyText::suggesting(Drops::ALL))]
    drops: Option<String>,
    /// Forbid Black's first stone on the centre cell
    #[arg(long, global = true, alias = "no-center")]
    no_centre: bool,
    /// How stones move [default: king]
    #[arg(long, global = true,
          value_parser = AnyText::suggesting(Movement::ALL))]
    movement: Option<String>,
    /// The number of cells along each side of the board, from 4 to 7 [default: 5]
    #[arg(long, global = true, value_name = "SIZE")]
    board: Option<String>,
    /// Give points for a win by its shape. This implies --goals advanced [default: none]
    #[arg(long, global = true,
          value_parser = AnyText::suggesting(Scoring::ALL))]
    pub scoring: Option<String>,
    /// The game. Only teeko takes the other rule flags [default: teeko]
    #[arg(long, global = true, value_parser = AnyText::suggesting(Game::ALL))]
    game: Option<String>,
    /// A rule set by its name, such as 5x5_advanced_no-centre, in place of the flags above
    #[arg(long, global = true, value_name = "NAME")]
    pub rules: Option<String>,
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
    pub fn builder(&self) -> Fallible<RulesBuilder> {
        let mut options = self.rule_options();
        let Some(name) = &self.rules else {
            return Ok(options
                .try_fold(Rules::builder(), |builder, (name, text)| builder.option(name, text))?);
        };
        if let Some((flag, _)) = options.next() {
            return Err(Failure::usage(format!(
                "--rules names all the rules: leave out --{flag}, or leave out --rules"
            )));
        }
        let rules: Rules = name.parse().map_err(|error: Error| Failure::usage(format!(
            "{}. --rules takes a name such as 5x5_standard, 5x5_advanced_no-centre or dao, which \
             `teeko rules` shows for any rule flags", error.cause())))?;
        Ok(rules.to_builder())
    }

    /// The rule sets of `--all`: both goal sets under every order of drops.
    pub fn sixteen_variants(&self) -> Fallible<Vec<Rules>> {
        if self.goals.is_some() || self.drops.is_some() || self.rules.is_some() || self.db.is_some()
        {
            return Err(Failure::usage(
                "--all takes both goal sets under every order of drops: \
                 leave out --goals, --drops, --rules and --db, or leave out --all",
            ));
        }
        let builder = self.builder()?;
        // If the other flags are wrong even without `--all`, report that error instead.
        builder.build()?;
        let with_goals =
            |goals| Drops::ALL.iter().map(move |&drops| builder.goals(goals).drops(drops).build());
        let variants = [Goals::STANDARD, Goals::ADVANCED].into_iter().flat_map(with_goals);
        variants.collect::<Result<_, _>>().map_err(|_| {
            Failure::usage(
                "--all takes Steele's variants of Teeko, which have no scoring: \
             leave out --game and --scoring, or leave out --all",
            )
        })
    }

    /// Fails if the flags contradict `rules`.
    pub fn agree_with(&self, builder: RulesBuilder, rules: &Rules) -> Fallible {
        match (builder.agrees_with(rules), &self.rules) {
            (Err(_), Some(_)) => {
                Err(Failure::usage(format!("--rules contradicts the rules {rules}: leave it out")))
            }
            (agreement, _) => Ok(agreement?),
        }
    }

    /// Whether `--db` or any rule flag was given.
    pub fn names_rules(&self) -> bool {
        self.db.is_some() || self.rules.is_some() || self.rule_options().next().is_some()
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

#[derive(clap::Args)]
pub struct Opening {
    /// Rows from the top, then the side to move: '...../.rb.r/..b../.bb../.r.r. r'. Grids, lists of
    /// rows and lists of cells are read too [default: the start]
    pub position: Vec<String>,
    /// Play these moves from the position: 'c3 b2 d4'
    #[arg(long, value_name = "GAME")]
    moves: Option<String>,
    /// The side to move in the position: black or red
    #[arg(long, value_name = "SIDE", hide_possible_values = true, allow_negative_numbers = true,
          value_parser = side_parser())]
    turn: Option<String>,
    #[command(flatten)]
    pub reading: ReadingFlags,
}

impl Opening {
    pub fn turn(&self) -> Result<Option<Colour>, Error> {
        let reader = self.reading.reader()?;
        self.turn.as_ref().map(|turn| reader.side(turn)).transpose()
    }

    /// Reads the position and the moves, and warns of any doubt about them.
    pub fn record(&self, rules: &Rules, warnings: &mut DoubtWarnings) -> Result<Record, Error> {
        let position = (!self.position.is_empty()).then(|| self.position.join(" "));
        let reader = self.reading.reader()?;
        let moves = self.moves.as_deref().unwrap_or_default();
        let game = reader.game(rules, position.as_deref(), self.turn()?, moves)?;
        warnings.warn(reader.doubts(rules, position.as_deref(), moves));
        Ok(game)
    }
}

/// A side is kept as text, because it may be one of the marks that `--marks` names.
pub fn side_parser() -> impl TypedValueParser<Value = String> {
    AnyText::suggesting(["black", "red"])
}

#[derive(clap::Args)]
pub struct ReadingFlags {
    /// How cells are named. standard: a1 is bottom left. cs540: A0 is top left. The numbered ones
    /// count by rows from the top left [default: standard]
    #[arg(long, value_parser = AnyText::suggesting(Notation::ALL))]
    notation: Option<String>,
    /// What stands for what on a board, as 1,-1,0 or O,X. Black is whoever moves first
    #[arg(long, value_name = "BLACK,RED[,EMPTY]", allow_hyphen_values = true)]
    marks: Option<String>,
}

impl ReadingFlags {
    pub fn reader(&self) -> Result<Reader, Error> {
        let notation = self.notation.as_deref().map(str::parse).transpose()?;
        Ok(Reader::new(notation, self.marks.as_deref().map(str::parse).transpose()?))
    }
}

/// The doubts that the user has been warned of, so that each warning is printed once.
#[derive(Default)]
pub struct DoubtWarnings(BTreeSet<Doubt>);

impl DoubtWarnings {
    /// Adds the doubts to a report, for its JSON.
    pub fn attach<T>(self, report: T) -> Doubted<T> {
        Doubted { report, doubts: self.0.into_iter().collect() }
    }

    pub fn warn(&mut self, doubts: impl IntoIterator<Item = Doubt>) {
        for doubt in doubts.into_iter().filter(|&doubt| self.0.insert(doubt)) {
            output::warning(doubt.explain(&CommandLine));
        }
    }
}

/// A value parser that accepts any text, but lists some values in help and completions. The library
/// checks the text, so that every front end accepts the same spellings.
#[derive(Clone)]
pub struct AnyText(Vec<String>);

impl AnyText {
    pub fn suggesting(names: impl IntoIterator<Item = impl ToString>) -> AnyText {
        AnyText(names.into_iter().map(|name| name.to_string()).collect())
    }
}

impl TypedValueParser for AnyText {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

/// A value parser for one of the library's enums.
pub fn one_of<T>(values: &[T]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Display + FromStr<Err = Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.iter().map(T::to_string)).try_map(|name| name.parse::<T>())
}
