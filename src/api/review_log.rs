//! The report on any number of games, graded one at a time so that a long log needs little memory.

use std::cell::Cell;

use serde::ser::{Error as _, SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};

use super::fields::Text;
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
    /// The file that they came from, if they did.
    pub file: Option<String>,
    /// The games.
    pub text: String,
}

impl GameLog {
    /// A log from a file, or from none.
    pub fn new(file: Option<String>, text: String) -> GameLog {
        GameLog { file, text }
    }
}

/// A game of a [`GameLog`], or what became of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoggedGame<'a, T> {
    /// Its place among all the games, from 1.
    pub number: usize,
    /// The file that it came from.
    pub file: Option<&'a str>,
    /// The game with its grades, or why it was refused.
    pub game: T,
}

/// The results and grades of some games.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// The games graded.
    pub games: u64,
    /// The games left out.
    pub refused: u64,
    /// Black's wins and Red's.
    pub wins: [u64; 2],
    /// Black's grades and Red's.
    pub tallies: [Tally; 2],
}

/// Reviews logs. Serialising it grades each game as it is written: the object of `review --json`.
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

    /// Reads the logs in a notation and with marks of the user's.
    #[must_use]
    pub fn read_by(self, reader: Reader) -> LogReview<'a> {
        LogReview { reader, ..self }
    }

    /// Grades each game that can be read, and sums them up afresh.
    pub fn graded(&self) -> impl Iterator<Item = Result<LoggedGame<'a, (Record, Review)>, Error>> {
        self.summary.take();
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
        refused.take(self.summary().refused as usize)
    }

    /// The sum of the games graded so far.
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
        let (review, mut summary) = (self.database.review(game)?, self.summary.get());
        self.database.check_unchanged()?;
        summary.games += 1;
        for (at, side) in [Colour::Black, Colour::Red].into_iter().enumerate() {
            summary.wins[at] += u64::from(game.winner() == Some(side));
            summary.tallies[at] += review.tally(side);
        }
        self.summary.set(summary);
        Ok(review)
    }
}

#[derive(Serialize)]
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
    error: Text<Explanation>,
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

/// A list whose items are made as they are written.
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
        fields.serialize_entry("rules", &Text(self.database.rules()))?;

        let games = self.graded().map(|graded| {
            let LoggedGame { number, file, game: (game, review) } =
                graded.map_err(|error| error.explain(self.dialect))?;
            Ok(Numbered { number, file, fields: GameReport::new(&game, &review) })
        });
        fields.serialize_entry("games", &Streamed(Some(games).into()))?;

        let refused = self.refused().map(|LoggedGame { number, file, game: error }| {
            let (line, ply) = (error.line(), error.ply());
            let error = Text(Error::from(error).explain(self.dialect));
            Ok(Numbered { number, file, fields: RefusalFields { line, ply, error } })
        });
        fields.serialize_entry("refused", &Streamed(Some(refused).into()))?;

        let Summary { games, wins, tallies, .. } = self.summary();
        let [black, red] =
            [0, 1].map(|at| SideFields { wins: wins[at], tally: tallies[at].into() });
        fields.serialize_entry("summary", &SummaryFields { games, black, red })?;
        fields.end()
    }
}
