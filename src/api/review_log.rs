//! The reports of `review --json`, on a log of games or on one game.
//!
//! A log's games are graded one at a time as they are written, so a long log needs little memory.

use std::cell::Cell;

use serde::ser::{Error as _, SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};

use super::fields::AsText;
use super::review::{GameReport, TallyFields};
use crate::analysis::{Review, Tally};
use crate::database::Database;
use crate::error::{Dialect, Error, Explanation};
use crate::game::{Colour, InputError, Position, Record};
use crate::notation::Reader;

/// The text of some games, with blank lines between them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameLog {
    /// The name of the file that the games came from, if any.
    pub file: Option<String>,
    /// The games.
    pub text: String,
}

impl GameLog {
    /// A log with the name of its file, if it came from one.
    pub fn new(file: Option<String>, text: String) -> GameLog {
        GameLog { file, text }
    }
}

/// A graded or refused game of a [`GameLog`], and where it was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoggedGame<'a, T> {
    /// The game's number among the games of all the logs, from 1.
    pub number: usize,
    /// The file that the game came from.
    pub file: Option<&'a str>,
    /// The game with its grades, or why it was refused.
    pub game: T,
}

/// The results and grades of some games.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// How many games were graded.
    pub games: u64,
    /// How many games could not be read.
    pub refused: u64,
    /// Black's wins and Red's.
    pub wins: [u64; 2],
    /// Black's grades and Red's.
    pub tallies: [Tally; 2],
}

/// The review of some logs. It serialises to the object of `review --json`, and grades each game
/// as that game is written.
pub struct LogReview<'a> {
    database: &'a Database,
    start: Position,
    logs: &'a [GameLog],
    reader: Reader,
    dialect: &'a dyn Dialect,
    summary: Cell<Summary>,
}

impl<'a> LogReview<'a> {
    /// Games that name no position of their own begin from `start`.
    pub fn new(
        database: &'a Database,
        start: Position,
        logs: &'a [GameLog],
        dialect: &'a dyn Dialect,
    ) -> LogReview<'a> {
        LogReview {
            database,
            start,
            logs,
            reader: Reader::default(),
            dialect,
            summary: Cell::default(),
        }
    }

    /// Reads the logs with `reader`, which has the user's notation and marks.
    #[must_use]
    pub fn read_by(self, reader: Reader) -> LogReview<'a> {
        LogReview { reader, ..self }
    }

    /// Grades each game that can be read. The [summary](LogReview::summary) starts again from zero.
    pub fn graded(&self) -> impl Iterator<Item = Result<LoggedGame<'a, (Record, Review)>, Error>> {
        self.summary.set(Summary::default());
        self.read().filter_map(|LoggedGame { number, file, game }| {
            let Ok(game) = game else {
                self.summary.update(|sum| Summary { refused: sum.refused + 1, ..sum });
                return None;
            };
            Some(self.grade(&game).map(|review| LoggedGame { number, file, game: (game, review) }))
        })
    }

    /// The games that [`LogReview::graded`] has left out.
    pub fn refused(&self) -> impl Iterator<Item = LoggedGame<'a, InputError>> {
        let refused = self.read().filter_map(|LoggedGame { number, file, game }| {
            Some(LoggedGame { number, file, game: game.err()? })
        });
        // Stop at the last refused game, so that a log with none is not read a second time.
        refused.take(self.summary().refused as usize)
    }

    /// The totals of the games graded so far.
    pub fn summary(&self) -> Summary {
        self.summary.get()
    }

    fn read(&self) -> impl Iterator<Item = LoggedGame<'a, Result<Record, InputError>>> {
        let games = self.logs.iter().flat_map(|log| {
            self.reader.games(&self.start, &log.text).map(|game| (log.file.as_deref(), game))
        });
        games.zip(1..).map(|((file, game), number)| LoggedGame { number, file, game })
    }

    fn grade(&self, game: &Record) -> Result<Review, Error> {
        let review = self.database.review(game)?;
        self.database.check_unchanged()?;
        let mut summary = self.summary.get();
        summary.games += 1;
        for (at, side) in [Colour::Black, Colour::Red].into_iter().enumerate() {
            summary.wins[at] += u64::from(game.winner() == Some(side));
            summary.tallies[at] += review.tally(side);
        }
        self.summary.set(summary);
        Ok(review)
    }
}

/// The review of one game. It serialises as the one entry of `games` that `review --json` gives
/// for that game.
#[derive(Debug, Serialize)]
pub struct ReviewReport(Numbered<'static, GameReport>);

impl ReviewReport {
    /// Grades each move of `game`.
    pub fn new(database: &Database, game: &Record) -> Result<ReviewReport, Error> {
        let review = database.review(game)?;
        database.check_unchanged()?;
        Ok(ReviewReport(Numbered { number: 1, file: None, fields: GameReport::new(game, &review) }))
    }
}

#[derive(Debug, Serialize)]
struct Numbered<'a, T> {
    number: usize,
    file: Option<&'a str>,
    #[serde(flatten)]
    fields: T,
}

#[derive(Serialize)]
struct RefusalFields {
    line: Option<usize>,
    ply: Option<usize>,
    error: AsText<Explanation>,
}

#[derive(Serialize)]
struct SummaryFields {
    games: u64,
    black: SideFields,
    red: SideFields,
}

#[derive(Serialize)]
struct SideFields {
    wins: u64,
    #[serde(flatten)]
    tally: TallyFields,
}

/// A list whose items are made as they are written. The `Cell` lets `serialize`, which has only
/// `&self`, consume the iterator.
struct Streamed<I>(Cell<Option<I>>);

impl<T: Serialize, I: Iterator<Item = Result<T, Explanation>>> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        for item in self.0.take().into_iter().flatten() {
            list.serialize_element(&item.map_err(S::Error::custom)?)?;
        }
        list.end()
    }
}

impl Serialize for LogReview<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("rules", &AsText(self.database.rules()))?;

        let games = self.graded().map(|graded| {
            let LoggedGame { number, file, game: (game, review) } =
                graded.map_err(|error| error.explain(self.dialect))?;
            Ok(Numbered { number, file, fields: GameReport::new(&game, &review) })
        });
        fields.serialize_entry("games", &Streamed(Some(games).into()))?;

        let refused = self.refused().map(|LoggedGame { number, file, game: error }| {
            let fields = RefusalFields {
                line: error.line(),
                ply: error.ply(),
                error: AsText(Error::from(error).explain(self.dialect)),
            };
            Ok(Numbered { number, file, fields })
        });
        fields.serialize_entry("refused", &Streamed(Some(refused).into()))?;

        let Summary { games, wins, tallies, .. } = self.summary();
        let [black, red] =
            [0, 1].map(|at| SideFields { wins: wins[at], tally: tallies[at].into() });
        fields.serialize_entry("summary", &SummaryFields { games, black, red })?;
        fields.end()
    }
}
