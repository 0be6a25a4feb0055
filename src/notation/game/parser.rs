//! The parser: plays the tokens of each game, and checks each move against the rules and against
//! all else that the text says, such as move numbers and the result.

use std::collections::VecDeque;

use super::lexer::{Brackets, Line, Score, Token, has_moves, tokens_of};
use super::numbering::Numbering;
use super::saved;
use crate::error::Error;
use crate::game::{Colour, Game, Move, Position, Record, Rules};
use crate::notation::Notation;
use crate::notation::cells::{CellName, Numbers};
use crate::notation::context::{Context, quoting, too_long, unreadable};
use crate::notation::doubt::Clues;
use crate::notation::table;

/// Reads games from lines, each of which comes with its number.
pub(super) struct Parser<'a, L> {
    context: Context<'a>,
    start: Position,
    lines: L,
    /// False for the text of a single game, in which a blank line means nothing.
    blank_lines_end_games: bool,
    /// The tokens that have been lexed and not yet taken, with the numbers of their lines.
    tokens: VecDeque<(Token, usize)>,
    /// The line of the last token taken.
    line: usize,
    /// Why the games under the last heading of saved games cannot be read here.
    heading_fault: Option<Error>,
    /// The last title, which may turn out to be the heading of a table.
    title: String,
    so_far: SoFar,
}

/// What the lines of the current game have shown.
#[derive(Default)]
struct SoFar {
    bytes: usize,
    brackets: Brackets,
    clues: Clues,
    has_cells: bool,
}

/// Moves are counted only in so many nested lists, so that a text of brackets is read quickly.
const DEEPEST_LIST: usize = 8;

/// The brackets around the moves of a game so far.
#[derive(Default)]
struct Nesting {
    /// How deep the moves stand, and how deep the pairs of numbers that a list may nest among them.
    depths: [Option<usize>; 2],
    /// The moves in each list that is open, from the outermost.
    counts: Vec<usize>,
}

impl Nesting {
    /// Checks the brackets around the next move.
    fn check(&mut self, brackets: Brackets, may_be_nested: bool) -> Result<(), Error> {
        let depth = brackets.depth;
        if *self.depths[usize::from(may_be_nested)].get_or_insert(depth) != depth {
            return Err(unreadable("some moves stand in brackets and others do not")
                .advising("put a move that was not played after #, or remove it"));
        }
        // A game may have a list for each pair of moves. A longer list is a whole game.
        if self.counts.iter().skip(brackets.kept_open).any(|&count| count > 2) {
            return Err(unreadable("a second list of moves follows the first")
                .advising("put a blank line between games, or all of one game in one list"));
        }
        self.counts.truncate(brackets.kept_open);
        self.counts.resize(brackets.lists().min(DEEPEST_LIST), 0);
        self.counts.iter_mut().for_each(|count| *count += 1);
        Ok(())
    }
}

impl<T: AsRef<str>, L: Iterator<Item = (T, usize)>> Iterator for Parser<'_, L> {
    type Item = (Result<Record, Error>, Clues);

    fn next(&mut self) -> Option<Self::Item> {
        while self.take_if(|token| *token == Token::BlankLine).is_some() {}
        self.peek(0)?;
        let game = self.read_game().map_err(|error| error.at_line(Some(self.line)));
        if game.is_err() {
            self.skip_game();
        }
        let clues = self.so_far.clues;
        // If the next game has begun, what its first line has shown is kept.
        if self.tokens.iter().all(|(token, _)| *token == Token::BlankLine) {
            self.so_far = SoFar::default();
        }
        self.so_far.bytes = 0;
        Some((
            game.map_err(|error| self.context.refuse_game(clues.advise(self.context, error))),
            clues,
        ))
    }
}

impl<'a, T: AsRef<str>, L: Iterator<Item = (T, usize)>> Parser<'a, L> {
    pub(super) fn new(
        context: Context<'a>,
        start: Position,
        lines: L,
        blank_lines_end_games: bool,
    ) -> Self {
        let (tokens, so_far) = Default::default();
        Parser {
            context,
            start,
            lines,
            blank_lines_end_games,
            tokens,
            line: 0,
            heading_fault: None,
            title: String::new(),
            so_far,
        }
    }

    /// The token that follows `skipped` others.
    fn peek(&mut self, skipped: usize) -> Option<&Token> {
        while self.tokens.len() <= skipped {
            let (text, number) = self.lines.next()?;
            self.lex(text.as_ref(), number);
        }
        Some(&self.tokens[skipped].0)
    }

    fn lex(&mut self, text: &str, number: usize) {
        if let Some(checked) = saved::check_heading(self.context, text) {
            self.heading_fault = checked.err();
        }
        let so_far = &mut self.so_far;
        let mut line = Line::read(self.context, text, so_far.brackets);
        if line.tokens == [Token::BlankLine] {
            let follows_blank =
                self.tokens.back().is_some_and(|(last, _)| *last == Token::BlankLine);
            if !self.blank_lines_end_games || follows_blank {
                return;
            }
        } else if so_far.bytes + text.len() > Record::MAX_TEXT {
            line.tokens.insert(0, Token::Unreadable(too_long("a game", Record::MAX_TEXT)));
        }
        if let [Token::Title(_)] = line.tokens[..] {
            text.clone_into(&mut self.title);
        } else if let Err(error) = check_title(self.context, &self.title, text) {
            line.tokens.insert(0, Token::Unreadable(error));
        }
        // `19 18` on a line of its own is `19-18`, and must not pass for two drops.
        if self.context.settings().zero_means_undropped
            && so_far.has_cells
            && line.count_if_only_numbers() == 2
        {
            line.tokens.insert(1, Token::Dash);
        }
        so_far.bytes += text.len();
        so_far.brackets = line.brackets;
        so_far.clues = so_far.clues | line.clues;
        so_far.has_cells =
            line.tokens.iter().fold(so_far.has_cells, |has_cells, token| match token {
                Token::BlankLine => false,
                token => has_cells || matches!(token, Token::Cell(..)),
            });
        self.tokens.extend(line.tokens.into_iter().map(|token| (token, number)));
    }

    fn take_if(&mut self, wanted: impl Fn(&Token) -> bool) -> Option<Token> {
        self.peek(0).filter(|token| wanted(token))?;
        let (token, line) = self.tokens.pop_front()?;
        if token != Token::BlankLine {
            self.line = line;
        }
        Some(token)
    }

    fn take_cell(&mut self) -> Option<CellName> {
        match self.take_if(|token| matches!(token, Token::Cell(..)))? {
            Token::Cell(name, _) => Some(name),
            _ => None,
        }
    }

    /// After an error, goes to the end of the game, so that the next one can be read.
    fn skip_game(&mut self) {
        while let Some(token) = self.take_if(|_| true) {
            match token {
                Token::BlankLine if !matches!(self.peek(0), Some(Token::MoveNumber(2..))) => break,
                Token::Result(score) if self.as_move(score).is_none() => break,
                _ => {}
            }
        }
    }

    fn read_game(&mut self) -> Result<Record, Error> {
        let mut title = None;
        while let Some(token) =
            self.take_if(|token| matches!(token, Token::Title(_) | Token::BlankLine))
        {
            if let Token::Title(error) = token {
                title = Some(error);
            }
        }
        if let Some(error) = title.filter(|_| self.peek(0).is_none()) {
            return Err(error.at_ply(1));
        }
        if let Some(fault) = self.heading_fault.clone() {
            self.line = self.tokens.front().map_or(self.line, |&(_, line)| line);
            return Err(fault);
        }
        let mut game = Record::new(self.start);
        let mut numbering = Numbering::default();
        let read = self.read_moves(&mut game, &mut numbering);
        read.map_err(|error| error.at_ply(game.moves().len() + 1))?;
        Ok(game)
    }

    /// Reads up to the game's end, and leaves a result that it refuses for [`Parser::skip_game`].
    fn read_moves(&mut self, game: &mut Record, numbering: &mut Numbering) -> Result<(), Error> {
        let mut nesting = Nesting::default();
        let mut has_position = false;
        while let Some(token) = self.peek(0).cloned() {
            let position = game.position();
            let next = match token {
                // A game goes on after a blank line if its move numbers do, or if its result follows.
                Token::BlankLine => match self.peek(1).cloned() {
                    Some(Token::MoveNumber(next)) if Some(next) == numbering.next_number() => None,
                    Some(Token::Result(score)) if self.as_move(score).is_none() => None,
                    _ => break,
                },
                Token::Result(score) => {
                    let fits_phase =
                        |next: &Move| next.from().is_none() == position.is_drop_phase();
                    let next = self
                        .as_move(score)
                        .filter(|next| fits_phase(next) && position.result().is_none());
                    if next.is_none() {
                        return self.read_result(game, has_position);
                    }
                    next
                }
                _ => None,
            };
            self.take_if(|_| true);
            match (token, next) {
                (_, Some(next)) => self.play(game, numbering, next)?,
                (Token::Cell(first, brackets), _) => {
                    nesting.check(brackets, first.is_number() && !position.is_drop_phase())?;
                    let next = self.read_move(first, !position.is_drop_phase())?;
                    self.play(game, numbering, next)?;
                }
                (Token::Position(setup), _) => {
                    let own = setup.position(self.context)?;
                    let contradicts =
                        own != self.start && self.start != Position::start(self.context.rules);
                    if has_position || game.moves().len() > 0 || contradicts {
                        let error = quoting(&own.to_string(), "is a second starting position");
                        return Err(error.advising("give only one, or a blank line between games"));
                    }
                    has_position = true;
                    *game = Record::new(own);
                }
                (Token::MoveNumber(number), _) => numbering.number(number, game)?,
                (Token::Side(side), _) => numbering.side(side, game)?,
                (Token::Ellipsis, _) => numbering.ellipsis(),
                (Token::Dash, _) => {
                    return Err(unreadable("a dash or an arrow has no cell before it"));
                }
                (Token::Title(error), _) => {
                    return Err(error.advising("if it is a title, put a blank line before it"));
                }
                (Token::Unreadable(error), _) => return Err(error),
                (Token::BlankLine | Token::Result(_), _) => {}
            }
        }
        // Among numbered cells, a last `8.` could as well be a drop and a full stop.
        if numbering.awaits_a_move() && !self.so_far.clues.lettered {
            return Err(unreadable("the game ends with a move number")
                .advising("add its move, or take its dot away"));
        }
        if game.moves().len() == 0 && !has_position {
            return Err(unreadable("the game has no moves"));
        }
        Ok(())
    }

    /// Takes the result that ends a game, and any other on its line, such as `1-0 (Black wins)`.
    fn read_result(&mut self, game: &Record, has_position: bool) -> Result<(), Error> {
        let line = self.tokens[0].1;
        while let Some(&(Token::Result(score), _)) =
            self.tokens.front().filter(|token| token.1 == line)
        {
            self.line = line;
            let agrees = match score {
                Score::Figures(side) | Score::Words(side) => game.winner() != Some(!side),
                Score::Draw => game.winner().is_none(),
                Score::Unknown => true,
            };
            if let Some(winner) = game.winner().filter(|_| !agrees) {
                let cause = format!("the result contradicts the board, on which {winner} has won");
                return Err(unreadable(cause)
                    .advising("correct the moves or the result, where 1-0 is a win for Black"));
            }
            if game.moves().len() == 0 && !has_position {
                return Err(
                    unreadable("a result has no moves before it").advising("put it after its game")
                );
            }
            self.tokens.pop_front();
        }
        Ok(())
    }

    /// Where cells are numbers, `1-0` or `0-1` may be a move and not a result. This is that move.
    fn as_move(&self, score: Score) -> Option<Move> {
        let Score::Figures(winner) = score else { return None };
        let [from, to] =
            if winner == Colour::Black { [1, 0] } else { [0, 1] }.map(CellName::Number);
        let cell =
            |name| self.context.notation().cell(self.context.board(), name, &mut || None).ok();
        Some(Move::new(if self.is_in_hand(from) { None } else { Some(cell(from)?) }, cell(to)?))
    }

    fn is_in_hand(&self, name: CellName) -> bool {
        self.context.settings().zero_means_undropped && name == CellName::Number(0)
    }

    /// Reads the move that begins with the cell `first`. `stones_move` says whether the drops are over.
    fn read_move(&mut self, first: CellName, stones_move: bool) -> Result<Move, Error> {
        let context = self.context;
        let settings = context.settings();
        let cell = |parser: &mut Self, name| {
            context.notation().cell(context.board(), name, &mut || parser.take_cell())
        };
        let first_cell = if self.is_in_hand(first) { None } else { Some(cell(self, first)?) };
        let has_dash = self.take_if(|token| *token == Token::Dash).is_some();
        let is_joined =
            has_dash || first_cell.is_none() || stones_move && settings.dash_is_optional;
        let second = if is_joined { self.take_cell() } else { None };
        let second = second.map(|name| cell(self, name)).transpose()?;
        if second.is_none()
            && is_joined
            && let Some((Token::Unreadable(error), _)) = self.tokens.front()
        {
            return Err(error.clone());
        }
        let is_pair = first.is_number() && settings.numbers == Numbers::RowAndColumn;
        match (first_cell, second) {
            (None, None) => Err(unreadable("0 stands for a stone in hand, and no cell follows it")),
            (_, None) if has_dash => Err(quoting(&format!("{first}-"), "lacks its second cell")),
            (Some(to), None) => Ok(Move::new(None, to)),
            // Two pairs with no arrow between them are written `[(to), (from)]`.
            (Some(to), from) if is_pair && !has_dash => Ok(Move::new(from, to)),
            (from, Some(to)) => Ok(Move::new(from, to)),
        }
    }

    fn play(&self, game: &mut Record, numbering: &mut Numbering, next: Move) -> Result<(), Error> {
        numbering.check(game)?;
        let Err(mut error) = game.play(next) else { return Ok(()) };
        let notation = self.context.notation();
        if notation != Notation::Standard {
            // The cause names cells in the standard notation, as all output does.
            let written = notation.write_move(self.context.board(), next);
            error = error.noting(&format!("your {written} is our {next}"));
        }
        let opens = |game: &&Game| Position::start(&Rules::of(**game)).play(next).is_ok();
        let is_first_move =
            game.moves().len() == 0 && game.start() == Position::start(self.context.rules);
        match Game::ALL.iter().rev().find(opens).filter(|_| is_first_move && next.from().is_some())
        {
            Some(other) => Err(error
                .blaming("game")
                .advising(&format!("If this is {}, give {{game={other}}}", other.title()))),
            None => Err(error),
        }
    }

    /// Reads a text that holds one move and nothing else, such as a player's answer.
    pub(super) fn one_move(mut self, text: &str) -> Result<Move, Error> {
        let not_one_move = || quoting(text.trim(), "is not one drop or move");
        let next = match self.take_if(|_| true) {
            Some(Token::Cell(first, _)) => self.read_move(first, true),
            Some(Token::Result(score)) => self.as_move(score).ok_or_else(not_one_move),
            Some(Token::Unreadable(error) | Token::Title(error)) => Err(error),
            _ => Err(not_one_move()),
        };
        let next = next.and_then(|next| match self.take_cell() {
            None => Ok(next),
            // No second move can follow here, so `d2 c2` is a move in every notation.
            Some(name) if next.from().is_none() && !text.contains(',') => {
                let to = self.context.notation().cell(self.context.board(), name, &mut || None)?;
                Ok(Move::new(Some(next.to()), to))
            }
            Some(_) => Err(not_one_move()),
        });
        let next = next
            .and_then(|next| if self.peek(0).is_none() { Ok(next) } else { Err(not_one_move()) });
        next.map_err(|error| {
            self.context.refuse_game(self.so_far.clues.advise(self.context, error))
        })
    }
}

/// Refuses a `line` that has moves in several cells under a `title` that has a cell for each. The
/// title is then a heading with unknown names, and a column may hold moves that were not played.
fn check_title(context: Context, title: &str, line: &str) -> Result<(), Error> {
    let is_row = |cells: Vec<String>| {
        // `1. c3, b4` and `Black: c3, Red: b4` are lines of a game, whatever commas its title has.
        !matches!(
            tokens_of(context, &cells[0])[..],
            [Token::MoveNumber(_) | Token::Side(_), Token::Cell(..), ..]
        ) && cells.iter().filter(|cell| has_moves(context, cell)).count() > 1
    };
    // `Black: Ann, Red: Bo` names the players, and no columns.
    if title.contains(':') || !table::cells_under(title, line).is_some_and(is_row) {
        return Ok(());
    }
    let cause = "is a heading with no column named moves, and no two named black and red";
    Err(quoting(title.trim(), cause).advising(
        "rename the columns, or put # before it if all that is below was played in order",
    ))
}
