//! The lexer: from the text of games to tokens, a line at a time.
//!
//! `1. c3 red: b4 2. d2-c2 1-0` becomes `MoveNumber Cell Side Cell MoveNumber Cell Dash Cell Result`.
//!
//! A *lost* character is U+FFFD, which stands for a byte that was not UTF-8.

use std::collections::VecDeque;

use super::patterns::{
    coordinate_pair, is_blank, is_board, is_lost_ellipsis, split_result, split_word, without_bullet,
};
use crate::error::Error;
use crate::game::{Colour, Record};
use crate::notation::clues::Clues;
use crate::notation::context::{Context, quoting};
use crate::notation::glyphs::{self, LOST, Lines, SEPARATORS, is_gap, is_number};
use crate::notation::position;
use crate::notation::table::{CellName, Numbers};

#[derive(Clone, PartialEq)]
pub(in crate::notation) enum Token {
    Cell(CellName),
    /// Any dash or arrow, or the word `to`.
    Dash,
    /// A character lost in decoding, which was a dash or a space.
    Lost,
    /// `12.` or `12)`.
    MoveNumber(u32),
    /// The dots of `1... b4`, which stand where Black's move would.
    Ellipsis,
    /// `black` or `b:`.
    Side(Colour),
    /// `1-0` and `0-1`, with their two numbers, or `½-½` and `*`.
    Result(Option<[CellName; 2]>),
    /// The text of the position that a game starts from, and the side to move if that follows it.
    Position(String, Option<Colour>),
    BlankLine,
    Unreadable(Error),
}

pub(in crate::notation) struct Lexer<'a, 't> {
    context: Context<'a>,
    lines: Lines<'t>,
    /// False for the text of a single game, in which a blank line means nothing.
    blank_lines_end_games: bool,
    lines_read: usize,
    /// The tokens of the last line read that have not been taken yet.
    tokens: VecDeque<Token>,
    game: GameSoFar,
    /// The line of the last token taken, counted from 1.
    pub(super) line: usize,
    /// The clues in every line read so far.
    pub(in crate::notation) clues: Clues,
}

#[derive(Default)]
struct GameSoFar {
    bytes: usize,
    open_brackets: usize,
    has_cells: bool,
    last_move_number: Option<u32>,
}

impl Iterator for Lexer<'_, '_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        if *self.peek()? != Token::BlankLine {
            self.line = self.lines_read;
        }
        self.tokens.pop_front()
    }
}

impl<'a, 't> Lexer<'a, 't> {
    pub(in crate::notation) fn new(
        context: Context<'a>,
        text: &'t str,
        blank_lines_end_games: bool,
    ) -> Self {
        Lexer {
            context,
            lines: glyphs::lines(text),
            blank_lines_end_games,
            lines_read: 0,
            tokens: VecDeque::new(),
            game: GameSoFar::default(),
            line: 0,
            clues: Clues::default(),
        }
    }

    pub(super) fn peek(&mut self) -> Option<&Token> {
        while self.tokens.is_empty() {
            let line = self.lines.next()?;
            self.lines_read += 1;
            self.read_line(line);
        }
        self.tokens.front()
    }

    /// The clues of the game that has just ended. The next game keeps them if it shares a line.
    pub(super) fn take_clues(&mut self) -> Clues {
        if self.tokens.is_empty() { std::mem::take(&mut self.clues) } else { self.clues }
    }

    fn read_line(&mut self, line: &str) {
        self.game.bytes += line.len();
        let line = glyphs::plain(line);
        if is_blank(self.context, &line) {
            if self.blank_lines_end_games {
                self.push(Token::BlankLine);
            }
            return;
        }
        if self.game.bytes > Record::MAX_TEXT {
            self.push(Token::Unreadable(too_long()));
            // The lines that follow are still read, to find where the next game begins.
            if line.len() > Record::MAX_TEXT {
                return;
            }
        }
        self.clues.lost |= line.contains(LOST);
        // A mark such as `#` counts only on a board.
        // `#` starts a comment, unless it stands for a stone and the line begins with a board.
        let hash_is_mark = self.context.kept().contains('#') && is_board(split_word(&line).0);
        let cased = glyphs::without_comment(&line, hash_is_mark);
        let line = glyphs::lower_case(cased, self.context.kept());
        let moves = self.read_position(&line);
        // Lowering the case keeps the length, so this is the text of the moves as it was typed.
        self.clues.note_capitals(&cased[line.len() - moves.len()..]);
        self.read_moves(moves);
    }

    /// Reads the position that opens `line`, if one does, and returns the rest of the line.
    fn read_position<'l>(&mut self, line: &'l str) -> &'l str {
        if self.context.table().zero_means_undropped && position::is_numbered(self.context, line) {
            self.push(Token::Position(line.to_owned(), None));
            return "";
        }
        let (board, after_board) = split_word(line);
        if !is_board(board) {
            return line;
        }
        let count = |mark| board.matches(mark).count();
        self.clues.as_many_x_as_o |= count('x') > 0 && count('x') == count('o');
        let (word, after_word) = split_word(after_board);
        let side = self.context.colour(word.trim_matches(LOST));
        self.push(Token::Position(board.to_owned(), side));
        if side.is_some() { after_word } else { after_board }
    }

    fn read_moves(&mut self, line: &str) {
        let table = self.context.table();
        if let Some(pair) = coordinate_pair(self.context, line) {
            self.clues.pairs = true;
            if table.has_two_kinds_of_cell() {
                let reason = "could be a row and a column, or two numbered cells";
                self.push(Token::Unreadable(quoting(pair, reason)));
            }
        }
        // Between a comma and a bracket, a lost character was a space.
        let mut line = without_bullet(line).replace(",\u{fffd}(", ",(").replace(",\u{fffd}[", ",[");
        for phrase in table.narration {
            line = line.replace(phrase, ": ");
        }
        let follows_cells = self.game.has_cells;
        let has_lettered_cells =
            line.as_bytes().windows(2).any(|two| matches!(two, [b'a'..=b'z', b'0'..=b'9']));
        let mut rest = &*line;
        while !rest.is_empty() {
            rest = self.read_token(rest, has_lettered_cells);
        }
        self.add_implied_dash(&line, follows_cells);
    }

    /// Gives a dash to a line of numbers that is one stone's move, so that it cannot pass for two
    /// drops.
    fn add_implied_dash(&mut self, line: &str, follows_cells: bool) {
        if !self.tokens.iter().all(|token| matches!(token, Token::Cell(CellName::Number(_)))) {
            return;
        }
        let table = self.context.table();
        let brackets = line.matches(['[', '(']).count();
        match self.tokens.len() {
            // `19 18` on a line of its own is `19-18`.
            2 if table.zero_means_undropped && follows_cells => self.tokens.insert(1, Token::Dash),
            // `[(1, 2), (0, 2)]` gives the row and column of the destination first.
            4 if table.numbers == Numbers::RowAndColumn && brackets == 3 => {
                self.tokens.rotate_left(2);
                self.tokens.insert(2, Token::Dash);
            }
            _ => {}
        }
    }

    /// Reads one word or sign from the front of `text`, and returns the rest.
    fn read_token<'l>(&mut self, text: &'l str, has_lettered_cells: bool) -> &'l str {
        let is_dash = |c| matches!(c, '-' | '>' | LOST);
        let after_dash = self.tokens.back() == Some(&Token::Dash);
        if let Some((numbers, rest)) = split_result(text).filter(|_| !after_dash) {
            self.push(Token::Result(numbers));
            return rest;
        }
        let is_label = |mark: &str| text.strip_prefix(mark).is_some_and(|r| r.starts_with(':'));
        if let Some(mark) = self.context.own_mark(is_label)
            && let Some(side) = self.context.colour(mark)
        {
            self.push(Token::Side(side));
            return &text[mark.len() + 1..];
        }
        if let Some(rest) = text.strip_prefix(SEPARATORS) {
            let open = self.game.open_brackets + usize::from(text.starts_with('('));
            self.game.open_brackets = open.saturating_sub(usize::from(text.starts_with(')')));
            return rest;
        }
        if text.starts_with(is_dash) {
            let rest = text.trim_start_matches(is_dash);
            let is_lost = !text[..text.len() - rest.len()].contains(['-', '>']);
            self.push(if is_lost { Token::Lost } else { Token::Dash });
            return rest;
        }

        let (word, rest) =
            text.split_at(text.find(|c| is_gap(c) || is_dash(c)).unwrap_or(text.len()));
        let digits = word.split('.').next().unwrap_or(word);
        match digits.parse() {
            Ok(number) if is_number(digits) && !after_dash => {
                self.read_number(number, word, rest, has_lettered_cells)
            }
            _ => self.read_word(word),
        }
        rest
    }

    /// Reads a word that begins with `number`, which is a move number or a numbered cell. `rest`
    /// is the text after the word.
    fn read_number(&mut self, number: u32, word: &str, rest: &str, has_lettered_cells: bool) {
        let is_bracketed = rest.starts_with(')') && self.game.open_brackets == 0;
        let could_be_a_cell = self.context.table().has_two_kinds_of_cell() && !has_lettered_cells;
        if let Some((_, after_dot)) = word.split_once('.') {
            // `12.` or `12.c3`
            self.push(Token::MoveNumber(number));
            self.read_word(after_dot);
        } else if is_bracketed && !could_be_a_cell {
            // `12) c3`
            self.push(Token::MoveNumber(number));
        } else if is_lost_ellipsis(rest, self.game.last_move_number == Some(number)) {
            // `12… c3`, with the ellipsis lost
            self.push(Token::MoveNumber(number));
            self.push(Token::Ellipsis);
        } else {
            self.clues.bracketed_number |= is_bracketed && self.tokens.is_empty();
            self.read_word(word);
        }
    }

    /// Reads a word that has no move number before it.
    fn read_word(&mut self, word: &str) {
        if word.starts_with("..") {
            self.push(Token::Ellipsis);
        }
        let mut word = word.trim_matches('.');
        let (label, after_label) = word.split_once(':').unwrap_or((word, ""));
        // A single letter or a number names a side only with its colon.
        let is_label = label != word || label.len() > 1 && label.starts_with(char::is_alphabetic);
        if let Some(side) = self.context.colour(label).filter(|_| is_label) {
            self.push(Token::Side(side));
            word = after_label;
        }
        let word = word.trim_end_matches(['!', '?']);
        // `d2c2` splits into `d2` and `c2`. A single cell leaves `from` empty.
        let (from, to) = word.split_at(word.rfind(char::is_alphabetic).unwrap_or(0));
        match (CellName::parse(from), CellName::parse(to)) {
            _ if word.is_empty() => {}
            _ if word == "to" => self.push(Token::Dash),
            (None, Some(only)) if from.is_empty() => self.push(Token::Cell(only)),
            (Some(from @ CellName::Lettered { .. }), Some(to)) => {
                for token in [Token::Cell(from), Token::Dash, Token::Cell(to)] {
                    self.push(token);
                }
            }
            _ => self.push(Token::Unreadable(quoting(word, "is not a drop or a move"))),
        }
    }

    fn push(&mut self, token: Token) {
        match token {
            Token::Cell(name) => {
                self.game.has_cells = true;
                self.clues.note_cell(self.context, name);
            }
            Token::Dash => self.clues.dashes = true,
            Token::MoveNumber(number) => self.game.last_move_number = Some(number),
            Token::BlankLine | Token::Result(_) => self.game = GameSoFar::default(),
            _ => {}
        }
        // Dashes and lost characters that stand together make one token.
        match (self.tokens.back_mut(), token) {
            (Some(Token::Dash), Token::Dash | Token::Lost) => {}
            (Some(last @ Token::Lost), token @ (Token::Dash | Token::Lost)) => *last = token,
            (_, token) => self.tokens.push_back(token),
        }
    }
}

pub(super) fn too_long() -> Error {
    Error::request(format!("too long: a game may have at most {} bytes", Record::MAX_TEXT), "")
}
