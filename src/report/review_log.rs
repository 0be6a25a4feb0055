//! The JSON of `review`, on logs of games.
//!
//! A log's games are graded one at a time as they are written, so a long log needs little memory.

use std::cell::Cell;

use serde::ser::{Error as _, SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};

use crate::analysis::{Review, Tally};
use crate::database::Database;
use crate::error::{Dialect, Error};
use crate::game::{Colour, Position, Record};
use crate::notation::Reader;

/// The text of some games, with the name of their file if they came from one.
#[derive(Clone, Debug)]
pub struct GameLog {
    pub file: Option<String>,
    pub text: String,
}

impl GameLog {
    /// The most text in all the logs of one review.
    pub const MAX_BYTES: usize = 64_000_000;
}

/// A graded or refused game, with its number among the games of all the logs, from 1.
#[derive(Clone, Debug, Serialize)]
pub struct Numbered<'a, T> {
    pub number: usize,
    pub file: Option<&'a str>,
    #[serde(flatten)]
    pub game: T,
}

/// The results and grades of some games.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Summary {
    pub games: u64,
    #[serde(skip)]
    pub refused: u64,
    pub black: SideSummary,
    pub red: SideSummary,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct SideSummary {
    pub wins: u64,
    #[serde(flatten)]
    pub tally: Tally,
}

/// The review of some logs. It serialises to the object of `review --json`, and grades each game
/// as that game is written.
pub struct LogReview<'a> {
    database: &'a Database,
    start: Position,
    logs: &'a [GameLog],
    reader: &'a Reader,
    dialect: &'a dyn Dialect,
    summary: Cell<Summary>,
}

impl<'a> LogReview<'a> {
    /// Games that name no position of their own begin from `start`.
    pub fn new(
        database: &'a Database,
        start: Position,
        logs: &'a [GameLog],
        reader: &'a Reader,
        dialect: &'a dyn Dialect,
    ) -> LogReview<'a> {
        LogReview { database, start, logs, reader, dialect, summary: Cell::default() }
    }

    /// Grades each game that can be read. The [summary](LogReview::summary) starts again from zero.
    pub fn graded(&self) -> impl Iterator<Item = Result<Numbered<'a, Review>, Error>> {
        self.summary.set(Summary::default());
        self.read().filter_map(|Numbered { number, file, game }| {
            let Ok(game) = game else {
                self.summary.update(|sum| Summary { refused: sum.refused + 1, ..sum });
                return None;
            };
            Some(self.grade(&game).map(|game| Numbered { number, file, game }))
        })
    }

    /// The games that [`LogReview::graded`] has left out.
    pub fn refused(&self) -> impl Iterator<Item = Numbered<'a, Error>> {
        let refused = self.read().filter_map(|Numbered { number, file, game }| {
            Some(Numbered { number, file, game: game.err()? })
        });
        // Stop at the last refused game, so that a log with none is not read a second time.
        refused.take(self.summary().refused as usize)
    }

    /// The totals of the games graded so far.
    pub fn summary(&self) -> Summary {
        self.summary.get()
    }

    fn read(&self) -> impl Iterator<Item = Numbered<'a, Result<Record, Error>>> {
        let games = self.logs.iter().flat_map(|log| {
            self.reader.games(&self.start, &log.text).map(|game| (log.file.as_deref(), game))
        });
        games.zip(1..).map(|((file, game), number)| Numbered { number, file, game })
    }

    fn grade(&self, game: &Record) -> Result<Review, Error> {
        let review = self.database.review(game)?;
        self.database.check_unchanged()?;
        let mut summary = self.summary.get();
        summary.games += 1;
        summary.black.wins += u64::from(review.winner == Some(Colour::Black));
        summary.red.wins += u64::from(review.winner == Some(Colour::Red));
        summary.black.tally += review.black;
        summary.red.tally += review.red;
        self.summary.set(summary);
        Ok(review)
    }
}

#[derive(Serialize)]
struct Refusal {
    line: Option<usize>,
    ply: Option<usize>,
    error: String,
}

/// A list whose items are made as they are written. The `Cell` lets `serialize`, which has only
/// `&self`, consume the iterator.
struct Streamed<I>(Cell<Option<I>>);

impl<T: Serialize, I: Iterator<Item = Result<T, String>>> Serialize for Streamed<I> {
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
        self.serialize_with(serializer, |game| game)
    }
}

impl<'a> LogReview<'a> {
    /// Serialises the review with what `form` makes of each graded game.
    pub fn serialize_with<S: Serializer, T: Serialize>(
        &self,
        serializer: S,
        form: impl Fn(Numbered<'a, Review>) -> T,
    ) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("rules", self.database.rules())?;
        let games = self
            .graded()
            .map(|graded| graded.map(&form).map_err(|error| error.explain(self.dialect)));
        fields.serialize_entry("games", &Streamed(Some(games).into()))?;
        let refused = self.refused().map(|Numbered { number, file, game }| {
            let error = game.explain(self.dialect);
            Ok(Numbered {
                number,
                file,
                game: Refusal { line: game.line(), ply: game.ply(), error },
            })
        });
        fields.serialize_entry("refused", &Streamed(Some(refused).into()))?;
        fields.serialize_entry("summary", &self.summary())?;
        fields.end()
    }
}
