//! The public calls that read text, in a user's notation and marks or in the usual ones.

use super::context::Context;
use super::doubt::{self, Doubt};
use super::marks::Marks;
use super::{game, pasted, position, writing};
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

    fn context<'a>(&'a self, rules: &'a Rules) -> Context<'a> {
        Context { rules, named: self.notation, marks: self.marks.as_ref() }
    }

    /// A side by its name, its letter or its mark, alone or in a phrase such as `Red to move`.
    pub fn side(&self, text: &str) -> Result<Colour, Error> {
        let context = self.context(&Rules::STANDARD);
        let plain = context.plain(text);
        let phrase =
            position::phrase_last(context, &plain).filter(|(_, before)| before.trim().is_empty());
        context
            .colour(plain.trim())
            .or(phrase.map(|(side, _)| side))
            .ok_or_else(|| context.refuse_position(quoting(text, "is no colour: use black or red")))
    }

    /// A position. If the text gives the side to move and so does `turn`, they must agree.
    pub fn position(
        &self,
        rules: &Rules,
        text: &str,
        turn: Option<Colour>,
    ) -> Result<Position, Error> {
        let context = self.context(rules);
        position::parse(context, text, turn).map_err(|problem| context.refuse_position(problem))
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
                .map_err(|problem| self.context(rules).refuse_position(problem))?,
        };
        self.game_from(&start, moves)
    }

    /// Plays `moves` from `start`. The text may have move numbers, the names of sides, commas, line
    /// breaks and `#` comments, and may open with its own first position, written with slashes.
    pub fn game_from(&self, start: &Position, moves: &str) -> Result<Record, Error> {
        game::parse(self.context(start.rules()), *start, moves)
    }

    /// A file of games from `start`. A blank line or a result, such as `1-0`, ends each game.
    pub fn games<'a>(
        &'a self,
        start: &'a Position,
        text: &'a str,
    ) -> impl Iterator<Item = Result<Record, Error>> {
        game::games(self.context(start.rules()), *start, text, true)
    }

    /// The warnings about a position and about a game, or a file of games, from it. There are none
    /// unless the texts could as well be in a notation or marks that were not named.
    pub fn doubts(&self, rules: &Rules, position: Option<&str>, moves: &str) -> Vec<Doubt> {
        // A canonical position raises no doubt, and batch mode asks about millions of them. Its side
        // may be given in a word. That word is doubtful only with marks, as "red" is with `r,b`.
        let text = position.unwrap_or_default();
        let without_word = text.strip_suffix(" black").or(text.strip_suffix(" red"));
        let text = without_word.filter(|_| self.marks.is_none()).unwrap_or(text);
        // Unlike `all`, a fold has no early exit, and so no branch to mispredict.
        let is_canonical = |byte| b".br/ ".iter().fold(false, |found, &own| found | (byte == own));
        if moves.is_empty() && text.bytes().fold(true, |all, byte| all & is_canonical(byte)) {
            return Vec::new();
        }
        doubt::find(self.context(rules), position, moves)
    }

    /// A position on one line, as the player protocol sends it. [`Reader::position`] reads it back.
    pub fn write_position(&self, position: &Position) -> String {
        writing::position(self.context(position.rules()), position)
    }

    /// A move as the player protocol sends it. [`Reader::one_move`] reads it back.
    pub fn write_move(&self, rules: &Rules, played: Move) -> String {
        self.notation.unwrap_or_default().write_move(rules.board, played)
    }

    /// Reads a position or one game, whichever the text looks like.
    pub(crate) fn pasted(
        &self,
        rules: &Rules,
        text: &str,
        turn: Option<Colour>,
    ) -> Result<(Record, Vec<Doubt>), Error> {
        let context = self.context(rules);
        if !pasted::is_game(context, text) {
            let position = self.position(rules, text, turn)?;
            return Ok((Record::new(position), self.doubts(rules, Some(text), "")));
        }
        let start = Position::start(rules);
        let game = game::only_one(context, start, self.games(&start, text))?;
        Ok((game, self.doubts(rules, None, text)))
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
