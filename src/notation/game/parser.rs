//! The parser: plays the tokens of one game, and checks each move against the rules.

use super::lexer::{Lexer, Token};
use super::move_numbers::MoveNumbers;
use super::moves;
use crate::error::Error;
use crate::game::{Colour, Move, Position, Record};
use crate::notation::context::{Context, quoting, unreadable};
use crate::notation::table::CellName;
use crate::notation::{Notation, position};

/// Reads the lexer's next game, up to a blank line or a result. After an error it skips the rest
/// of the game, so that the next one can be read.
pub(super) fn next_game(
    context: Context,
    start: Position,
    lexer: &mut Lexer,
) -> Result<Record, Error> {
    let mut parser = Parser {
        context,
        record: Record::new(start),
        move_numbers: MoveNumbers::default(),
        first_cell: None,
    };
    let read = parser.read_to_end(lexer);
    let line = lexer.line;
    if read.is_err() {
        lexer.find(|token| match token {
            Token::Result(Some(numbers)) => moves::like_a_result(context, *numbers).is_none(),
            token => matches!(token, Token::Result(None) | Token::BlankLine),
        });
    }
    let clues = lexer.take_clues();
    read.and_then(|()| parser.finish())
        .map_err(|error| context.refuse_game(clues.advise(context, error)).at_line(Some(line)))
}

struct Parser<'a> {
    context: Context<'a>,
    record: Record,
    move_numbers: MoveNumbers,
    first_cell: Option<CellName>,
}

impl Parser<'_> {
    fn read_to_end(&mut self, lexer: &mut Lexer) -> Result<(), Error> {
        while let Some(token) = lexer.next() {
            let next = match token {
                Token::BlankLine | Token::Result(None) => break,
                Token::Result(Some(numbers)) => match self.move_like_a_result(numbers) {
                    Some(next) => Ok(Some(next)),
                    None => break,
                },
                Token::Cell(first) => self.read_move(first, lexer).map(Some),
                Token::Position(board, side) => {
                    self.start_from(&board, side)?;
                    continue;
                }
                Token::MoveNumber(number) => self.move_numbers.number(number).map(|()| None),
                Token::Side(side) => self.move_numbers.side(side).map(|()| None),
                Token::Ellipsis => {
                    self.move_numbers.ellipsis();
                    continue;
                }
                Token::Lost => continue,
                Token::Dash => Err(quoting("-", "is not a drop or a move")),
                Token::Unreadable(problem) => Err(problem),
            };
            if let Some(next) = next.map_err(|problem| self.refuse(problem))? {
                self.play(next)?;
            }
        }
        Ok(())
    }

    /// `1-0` and `0-1` are results unless the notation has such a move for this phase of the game.
    fn move_like_a_result(&self, numbers: [CellName; 2]) -> Option<Move> {
        let position = self.record.position();
        let next = moves::like_a_result(self.context, numbers)?;
        let fits_phase = next.from().is_none() == position.is_drop_phase();
        (fits_phase && position.result().is_none()).then_some(next)
    }

    fn read_move(&mut self, first: CellName, lexer: &mut Lexer) -> Result<Move, Error> {
        let next =
            moves::read(self.context, first, lexer, !self.record.position().is_drop_phase())?;
        let is_other_kind = self.first_cell.get_or_insert(first).is_number() != first.is_number();
        if is_other_kind && self.context.table().has_two_kinds_of_cell() {
            let reason =
                "mixes named and numbered cells: keep to one kind, and give move numbers their dot";
            return Err(quoting(&first.to_string(), reason));
        }
        Ok(next)
    }

    fn start_from(&mut self, board: &str, side: Option<Colour>) -> Result<(), Error> {
        let own = position::parse(self.context, board, side)?;
        let given = self.record.start();
        let has_moves = self.record.moves().len() > 0;
        if has_moves || own != given && given != Position::start(given.rules()) {
            let reason =
                "is a second starting position: give only one, or a blank line between games";
            return Err(self.refuse(quoting(board, reason)));
        }
        self.record = Record::new(own);
        Ok(())
    }

    fn play(&mut self, next: Move) -> Result<(), Error> {
        self.move_numbers.check(&self.record).map_err(|problem| self.refuse(problem))?;
        let notation = self.context.notation();
        self.record.play(next).map_err(|error| {
            if notation == Notation::Standard {
                return error;
            }
            // The cause names cells in the standard notation, as all output does.
            let written = notation.write_move(self.context.board(), next);
            let note = format!("your {written} is our {next}");
            error.noting(&note)
        })
    }

    fn finish(self) -> Result<Record, Error> {
        // Among numbered cells, a last `8.` could as well be a drop and a full stop.
        if self.move_numbers.awaits_a_move() && self.first_cell.is_none_or(CellName::is_number) {
            let reason = "the game ends with a move number: add its move, or take its dot away";
            return Err(self.refuse(unreadable(reason.to_owned())));
        }
        Ok(self.record)
    }

    fn refuse(&self, problem: Error) -> Error {
        problem.at_ply(self.record.moves().len() + 1)
    }
}
