//! The public calls that read text, in a user's notation and marks or in the usual ones.

use super::context::{Context, unreadable};
use super::doubt::{Clues, Doubt};
use super::marks::Marks;
use super::{game, position, writing};
use crate::error::Error;
use crate::game::{Colour, Move, Position, Record, Rules};
use crate::notation::Notation;
use crate::notation::context::quoting;

/// Reads positions, moves and games in a [`Notation`] and with [`Marks`]. The default reader
/// takes the standard notation and the usual marks.
///
/// ```
/// use teeko::notation::{Notation, Reader};
/// use teeko::Rules;
///
/// let course = Reader::new(Some(Notation::Cs540), None);
/// assert_eq!(course.game(&Rules::STANDARD, None, None, "C2 C1")?.to_string(), "c3 c4");
/// assert_eq!(Reader::default().doubts(&Rules::STANDARD, None, "C2 C1")[0].other_value(), Some("cs540"));
/// # Ok::<(), teeko::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reader {
    notation: Option<Notation>,
    marks: Option<Marks>,
}

impl Reader {
    /// Without a notation or marks, text is read in the usual way and may raise [doubts](Reader::doubts).
    pub const fn new(notation: Option<Notation>, marks: Option<Marks>) -> Reader {
        Reader { notation, marks }
    }

    pub(super) fn context<'a>(&'a self, rules: &'a Rules) -> Context<'a> {
        Context { rules, named: self.notation, marks: self.marks.as_ref() }
    }

    /// A side by its name, its letter or its mark, alone or in a phrase such as `Red to move`.
    pub fn side(&self, text: &str) -> Result<Colour, Error> {
        let side = position::named_side(self.context(&Rules::STANDARD), text)?;
        side.ok_or_else(|| quoting(text, "is no colour").advising("use black or red"))
    }

    /// A position. If the text gives the side to move and so does `turn`, they must agree.
    pub fn position(
        &self,
        rules: &Rules,
        text: &str,
        turn: Option<Colour>,
    ) -> Result<Position, Error> {
        let context = self.context(rules);
        let setup = position::read(context, text).and_then(|setup| setup.with_side(turn));
        setup
            .and_then(|setup| setup.position(context))
            .map_err(|error| context.refuse_position(error))
    }

    /// One drop or move. Whether it is legal is for [`Position::play`] to say.
    pub fn one_move(&self, rules: &Rules, text: &str) -> Result<Move, Error> {
        game::one_move(self.context(rules), text)
    }

    /// Plays `moves` from `position`, or from the start if there is none. `turn` is the side to
    /// move before the moves.
    pub fn game(
        &self,
        rules: &Rules,
        position: Option<&str>,
        turn: Option<Colour>,
        moves: &str,
    ) -> Result<Record, Error> {
        let start = Position::start(rules);
        let start = match (position, turn) {
            (Some(text), _) => self.position(rules, text, turn)?,
            (None, None) => start,
            (None, turn) => Position::checked(rules, start.mover(), start.other(), turn)
                .map_err(|error| self.context(rules).refuse_position(error))?,
        };
        self.check_row_names(&start, position, moves)?;
        self.game_from(&start, moves)
    }

    /// Refuses `moves` after a `position` whose rows are labelled from 0, unless the notation says
    /// whether the moves count their rows in that way too.
    #[doc(hidden)]
    pub fn check_row_names(
        &self,
        start: &Position,
        position: Option<&str>,
        moves: &str,
    ) -> Result<(), Error> {
        let context = self.context(start.rules());
        let counts_from_zero =
            |text| position::read(context, text).is_ok_and(|setup| setup.rows_from_zero);
        if self.notation.is_some() || moves.is_empty() || !position.is_some_and(counts_from_zero) {
            return Ok(());
        }
        let clues = clues_of_games(context, *start, moves);
        if !clues.lettered || clues.top_row {
            return Ok(());
        }
        let cause = "the board's rows are labelled from 0 at the top, so it is unclear how the moves count them";
        let mend = "If A0 is the top left cell, give {notation=cs540}; if a1 is the bottom left, {notation=standard}";
        Err(unreadable(cause).blaming("notation").advising(mend))
    }

    /// Plays `moves` from `start`. The text may have move numbers, the names of sides, commas, line
    /// breaks and `#` comments, and may open with its own first position, written with slashes.
    pub fn game_from(&self, start: &Position, moves: &str) -> Result<Record, Error> {
        game::one_game(self.context(start.rules()), *start, moves)
    }

    /// A file of games from `start`: a table, a program's output, or plain games, each of which ends
    /// at a blank line or a result such as `1-0`.
    pub fn games<'a>(
        &'a self,
        start: &'a Position,
        text: &'a str,
    ) -> impl Iterator<Item = Result<Record, Error>> {
        let context = self.context(start.rules());
        let boards = game::has_only_boards(context, text).then(|| {
            let mend =
                "query them instead, with each position on one line and slashes between its rows";
            Err(unreadable("these are positions, with no moves to make a game").advising(mend))
        });
        let games = boards.is_none().then(|| game::games(context, *start, text, true));
        boards.into_iter().chain(games.into_iter().flatten().map(|(game, _)| game))
    }

    /// The warnings about a position and about a game, or a file of games, from it. There are none
    /// unless the texts could as well be in a notation or marks that were not named.
    pub fn doubts(&self, rules: &Rules, position: Option<&str>, moves: &str) -> Vec<Doubt> {
        let context = self.context(rules);
        let setup =
            position.and_then(|text| position::read(context, text).ok()).unwrap_or_default();
        // Reading a long log again is slow, and needless without a capital or an X.
        let may_be_doubtful = moves.contains(|c: char| c.is_ascii_uppercase() || c == 'x');
        let start = setup.position(context).unwrap_or(Position::start(rules));
        let in_games =
            if may_be_doubtful { clues_of_games(context, start, moves) } else { Clues::default() };
        (setup.clues() | in_games).doubts(context)
    }

    /// A position on one line, as the player protocol sends it. [`Reader::position`] reads it back.
    pub fn write_position(&self, position: &Position) -> String {
        writing::position(self.context(position.rules()), position)
    }

    /// A move as the player protocol sends it. [`Reader::one_move`] reads it back.
    pub fn write_move(&self, rules: &Rules, played: Move) -> String {
        self.notation.unwrap_or_default().write_move(rules.board, played)
    }

    /// Reads a text as one game if it is one, and otherwise as a position.
    pub(crate) fn pasted(
        &self,
        rules: &Rules,
        text: &str,
        turn: Option<Colour>,
    ) -> Result<(Record, Vec<Doubt>), Error> {
        let context = self.context(rules);
        let (game, clues) =
            game::only_one(context, game::games(context, Position::start(rules), text, true));
        match (game, self.position(rules, text, turn)) {
            (Ok(Some(game)), _) if game.moves().len() > 0 => Ok((game, clues.doubts(context))),
            (_, Ok(position)) => Ok((Record::new(position), self.doubts(rules, Some(text), ""))),
            (Err(error), _) if game::looks_like_moves(context, text) => Err(error),
            (_, Err(error)) => Err(error),
        }
    }
}

impl Position {
    /// The longest text that [`Position::parse`] reads, in bytes.
    pub const MAX_TEXT: usize = 16_384;

    /// Reads a position in the canonical notation, `...../.rb.r/..b../.bb../.r.r. r`, or as a
    /// pasted grid, a list of rows, lists of cells or a GamesmanUni string.
    pub fn parse(rules: &Rules, text: &str) -> Result<Position, Error> {
        Reader::default().position(rules, text, None)
    }
}

impl Record {
    /// The longest text of one game that is read, in bytes.
    pub const MAX_TEXT: usize = 2_000_000;
}

fn clues_of_games(context: Context, start: Position, text: &str) -> Clues {
    game::games(context, start, text, true).fold(Clues::default(), |all, (_, clues)| all | clues)
}
