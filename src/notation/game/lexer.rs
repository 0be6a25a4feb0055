//! The lexer: from one line of a game to its tokens.
//!
//! `1. c3 red: b4 2. d2-c2 1-0` becomes `MoveNumber Cell Side Cell MoveNumber Cell Dash Cell Result`.
//! Every word becomes a token, if only `Unreadable`.

use crate::error::Error;
use crate::game::{Colour, Record};
use crate::notation::cells::{CellName, Numbers};
use crate::notation::context::{Context, check_decoded, quoting, too_long};
use crate::notation::doubt::Clues;
use crate::notation::glyphs::{self, SEPARATORS, is_number};
use crate::notation::position::{self, Setup};

#[derive(Clone, PartialEq)]
pub(super) enum Token {
    Cell(CellName, Brackets),
    /// Any dash or arrow, or the word `to`.
    Dash,
    /// `12.` or `12)`.
    MoveNumber(u32),
    /// The dots of `1... b4`, which stand where Black's move would.
    Ellipsis,
    /// `black` or `b:`.
    Side(Colour),
    Result(Score),
    /// The position that a game starts from.
    Position(Setup),
    /// A line of words, such as `Game 1`, with the error for it where no title may stand.
    Title(Error),
    BlankLine,
    Unreadable(Error),
}

/// The brackets up to some point of a game.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Brackets {
    /// How many are open there.
    pub(super) depth: usize,
    /// Within a list, a quoted text counts as a list of its own.
    in_quotes: bool,
    /// How many lists have stayed open since the last cell.
    pub(super) kept_open: usize,
}

impl Brackets {
    pub(super) fn lists(self) -> usize {
        self.depth + usize::from(self.in_quotes)
    }

    fn note(&mut self, sign: char) {
        match sign {
            '(' | '[' => self.depth += 1,
            ')' | ']' => self.depth = self.depth.saturating_sub(1),
            '"' | '\'' => self.in_quotes = !self.in_quotes && self.depth > 0,
            _ => {}
        }
        self.kept_open = self.kept_open.min(self.lists());
    }
}

/// The result that a text gives for a game.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Score {
    /// `1-0` or `0-1`. Where cells are numbers, these may be moves instead.
    Figures(Colour),
    /// `Black wins` or `Red resigns`.
    Words(Colour),
    Draw,
    /// `*`.
    Unknown,
}

/// The tokens of one line.
pub(super) struct Line<'a> {
    context: Context<'a>,
    pub(super) tokens: Vec<Token>,
    pub(super) clues: Clues,
    /// These include the brackets of earlier lines.
    pub(super) brackets: Brackets,
}

/// The tokens of a line that stands alone.
pub(super) fn tokens_of(context: Context, line: &str) -> Vec<Token> {
    Line::read(context, line, Brackets::default()).tokens
}

pub(super) fn has_moves(context: Context, text: &str) -> bool {
    let tokens = tokens_of(context, text);
    tokens.iter().any(|token| matches!(token, Token::Cell(..) | Token::Position(_)))
}

impl<'a> Line<'a> {
    pub(super) fn read(context: Context<'a>, written: &str, brackets: Brackets) -> Line<'a> {
        let empty = || Line { context, tokens: Vec::new(), clues: Clues::default(), brackets };
        let only = |token| Line { tokens: vec![token], ..empty() };
        if written.len() > Record::MAX_TEXT {
            return only(Token::Unreadable(too_long("a game", Record::MAX_TEXT)));
        }
        let plain = glyphs::plain(written);
        let plain = glyphs::without_quote_sign(&plain);
        if is_blank(context, plain) {
            return only(Token::BlankLine);
        }
        // `#` starts a comment, unless it stands for a stone and the line begins with a board.
        let hash_is_mark = context.kept().contains('#') && glyphs::is_board(split_word(plain).0);
        let cased = glyphs::without_comment(plain, hash_is_mark);
        let text = glyphs::lower_case(cased, context.kept());
        let mut line = empty();
        let moves = line.read_position(&text);
        // Lowering the case keeps the length, so this is the text of the moves as it was typed.
        line.clues.note_capitals(&cased[text.len() - moves.len()..]);
        line.read_moves(moves);

        let unreadable = line.tokens.iter().find_map(|token| match token {
            Token::Unreadable(error) => Some(error.clone()),
            _ => None,
        });
        // `Black Red` stands above two columns of moves.
        let names_columns = line.tokens == [Colour::Black, Colour::Red].map(Token::Side);
        let unreadable =
            unreadable.or_else(|| names_columns.then(|| quoting(&text, "has no moves")));
        // In `Game #1: c3`, the moves were not meant as a comment.
        let comment = plain[cased.len()..].strip_prefix('#').unwrap_or_default();
        let hides_moves =
            comment.starts_with(char::is_numeric) && glyphs::words(comment).any(is_like_a_move);
        match (unreadable, check_decoded(&text).and_then(|()| context.check_colours(&text))) {
            (Some(error), checked) if is_title(context, &text) && !hides_moves => {
                only(Token::Title(checked.err().unwrap_or(error)))
            }
            (_, Err(error)) => only(Token::Unreadable(error)),
            _ => line,
        }
    }

    /// Reads the position that opens `text`, if one does, and returns the rest.
    fn read_position<'t>(&mut self, text: &'t str) -> &'t str {
        let context = self.context;
        let (board, after_board) = split_word(text);
        let (setup, rest) =
            if context.settings().zero_means_undropped && position::is_numbered(context, text) {
                (position::read(context, text), "")
            } else if glyphs::is_board(board) {
                let (word, after_word) = split_word(after_board);
                let side = context.colour(word);
                let setup = position::read(context, board).and_then(|setup| setup.with_side(side));
                (setup, if side.is_some() { after_word } else { after_board })
            } else {
                return text;
            };
        self.clues = setup.as_ref().map(Setup::clues).unwrap_or_default();
        self.tokens.push(setup.map_or_else(Token::Unreadable, Token::Position));
        rest
    }

    fn read_moves(&mut self, text: &str) {
        let settings = self.context.settings();
        let mut text = without_bullet(text).to_owned();
        for phrase in settings.narration {
            text = text.replace(phrase, ": ");
        }
        let mut rest = text.as_str();
        while !rest.is_empty() {
            rest = self.read_token(rest);
        }
        // `[(1, 2), (0, 2)]` gives the row and column of the destination first.
        let is_two_pairs =
            self.count_if_only_numbers() == 4 && text.matches(['[', '(']).count() == 3;
        if is_two_pairs && settings.numbers == Numbers::RowAndColumn {
            self.tokens.rotate_left(2);
            self.tokens.insert(2, Token::Dash);
        }
    }

    /// The number of tokens if they are all numbers, and otherwise 0.
    pub(super) fn count_if_only_numbers(&self) -> usize {
        let is_number = |token: &Token| matches!(token, Token::Cell(CellName::Number(_), _));
        if self.tokens.iter().all(is_number) { self.tokens.len() } else { 0 }
    }

    /// Reads one word or sign from the front of `text`, and returns the rest.
    fn read_token<'t>(&mut self, text: &'t str) -> &'t str {
        const DASHES: [char; 2] = ['-', '>'];
        let after_dash = self.tokens.last() == Some(&Token::Dash);
        if let Some((score, rest)) = split_result(self.context, text).filter(|_| !after_dash) {
            self.tokens.push(Token::Result(score));
            return rest;
        }
        let is_label = |mark: &str| text.strip_prefix(mark).is_some_and(|r| r.starts_with(':'));
        if let Some(mark) = self.context.own_mark(is_label)
            && let Some(side) = self.context.colour(mark)
        {
            self.tokens.push(Token::Side(side));
            return &text[mark.len() + 1..];
        }
        if let Some(sign) = text.chars().next().filter(|c| SEPARATORS.contains(c)) {
            self.brackets.note(sign);
            return &text[1..];
        }
        if text.starts_with(DASHES) {
            self.tokens.push(Token::Dash);
            return text.trim_start_matches(DASHES);
        }

        let end = text.find(|c| SEPARATORS.contains(&c) || DASHES.contains(&c));
        let (word, rest) = text.split_at(end.unwrap_or(text.len()));
        let (digits, after_digits) = word.split_at(word.find('.').unwrap_or(word.len()));
        match digits.parse().ok().filter(|_| is_number(digits) && !after_dash) {
            // `12.`, `12.c3` or `12...`
            Some(number) if !after_digits.is_empty() => {
                self.tokens.push(Token::MoveNumber(number));
                self.read_word(
                    after_digits
                        .strip_prefix('.')
                        .filter(|word| !word.starts_with('.'))
                        .unwrap_or(after_digits),
                );
            }
            // `12)`
            Some(number) if rest.starts_with(')') && self.brackets.depth == 0 => {
                self.tokens.push(Token::MoveNumber(number))
            }
            _ => self.read_word(word),
        }
        rest
    }

    /// Reads a word that has no move number before it.
    fn read_word(&mut self, mut word: &str) {
        if word.starts_with("..") {
            self.tokens.push(Token::Ellipsis);
            word = word.trim_start_matches('.');
        }
        let (label, after_label) = word.split_once(':').unwrap_or((word, ""));
        // A single letter or a number names a side only with its colon.
        let is_label = label != word || label.len() > 1 && label.starts_with(char::is_alphabetic);
        if let Some(side) = self.context.colour(label).filter(|_| is_label) {
            self.tokens.push(Token::Side(side));
            word = after_label;
        }
        // `d2c2` splits into `d2` and `c2`. A single cell leaves `from` empty.
        let cells = word.trim_end_matches(['!', '?', '.']);
        let (from, to) = cells.split_at(cells.rfind(char::is_alphabetic).unwrap_or(0));
        match (CellName::parse(from), CellName::parse(to)) {
            _ if word.is_empty() => {}
            _ if word == "to" => self.tokens.push(Token::Dash),
            (None, Some(only)) if from.is_empty() => self.push_cell(only),
            (Some(from @ CellName::Lettered { .. }), Some(to)) => {
                self.push_cell(from);
                self.tokens.push(Token::Dash);
                self.push_cell(to);
            }
            _ => {
                let mend = match word.as_bytes() {
                    [b'0'..=b'9', b'a'..=b'g', ..] => "write each cell with its letter first",
                    _ => "correct it, or put a title or a remark after #",
                };
                let error = quoting(word, "is not a drop or a move").advising(mend);
                self.tokens.push(Token::Unreadable(error));
            }
        }
    }

    fn push_cell(&mut self, name: CellName) {
        self.clues.note_cell(self.context, name);
        self.tokens.push(Token::Cell(name, self.brackets));
        self.brackets.kept_open = self.brackets.lists();
    }
}

/// Whether a plain line is blank, or a rule such as `-----`.
fn is_blank(context: Context, line: &str) -> bool {
    // A list that is spread over many lines has lines with a bracket alone, which end no game.
    let is_in_list = context.settings().dash_is_optional
        && line.contains(['[', ']'])
        && (line.starts_with([' ', '\t']) || line.contains(','));
    let content = line.trim_matches(SEPARATORS);
    let is_rule = content.len() >= 3 && content.chars().all(|c| c == '-' || c == '=');
    content.is_empty() && !is_in_list || is_rule
}

/// Whether a word could be a mistyped cell or move: it has letters and digits, in runs of at most two.
pub(super) fn is_like_a_move(word: &str) -> bool {
    let is_short_runs = |is_in_run: fn(char) -> bool| {
        word.split(|c| !is_in_run(c))
            .map(str::len)
            .max()
            .is_some_and(|longest| (1..=2).contains(&longest))
    };
    let is_size = matches!(word.as_bytes(), [one, b'x', other] if one == other);
    !is_size && is_short_runs(|c| c.is_ascii_alphabetic()) && is_short_runs(|c| c.is_ascii_digit())
}

/// A title has a word of three letters, and nothing that could be part of a game.
fn is_title(context: Context, text: &str) -> bool {
    let words: Vec<_> = text
        .split(|c| SEPARATORS.contains(&c) || c == ':')
        .filter(|word| !word.is_empty())
        .collect();
    let has_word = text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() >= 3);
    let has_moves = words.iter().any(|word| is_like_a_move(word) || glyphs::is_board(word))
        || words.windows(2).any(|two| two.iter().all(|word| is_number(word) && word.len() <= 2));
    // Columns of moves under `Red Black` would be read the wrong way round.
    let sides = words.iter().rev().take(2).map(|word| context.colour(word));
    let is_json = text.contains("\":");
    has_word && !has_moves && !is_json && !sides.eq([Some(Colour::Black), Some(Colour::Red)])
}

/// The first word of a text, and the text after it.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(SEPARATORS);
    text.split_at(text.find(SEPARATORS).unwrap_or(text.len()))
}

/// A line without the `-`, `*` or `>` that makes it an item of a list, or a quotation.
fn without_bullet(line: &str) -> &str {
    let item = line.trim_start().trim_start_matches(['-', '*', '>', '•']);
    let is_bullet = !item.trim_matches(SEPARATORS).is_empty()
        && !item.starts_with(|c: char| c.is_ascii_digit());
    if is_bullet { item } else { line }
}

/// The result that opens `text`, and the text after it.
fn split_result<'t>(context: Context, text: &'t str) -> Option<(Score, &'t str)> {
    let text = text.strip_prefix("result:").map_or(text, str::trim_start);
    let after_figures = |black: &str, red: &str| {
        let after_dash = text.strip_prefix(black)?.trim_start().strip_prefix('-')?;
        after_dash.trim_start().strip_prefix(red)
    };
    let in_words = || {
        let (side, rest) = text.split_once(' ')?;
        let side = context.colour(side)?;
        let won = ["wins", "won"].iter().find_map(|verb| rest.strip_prefix(verb));
        let resigned = rest.strip_prefix("resigns").map(|rest| (Score::Words(!side), rest));
        won.map(|rest| (Score::Words(side), rest)).or(resigned)
    };
    let results = [
        (Score::Figures(Colour::Black), after_figures("1", "0")),
        (Score::Figures(Colour::Red), after_figures("0", "1")),
        (Score::Draw, after_figures("1/2", "1/2").or(after_figures("½", "½"))),
        (Score::Draw, text.strip_prefix("drawn").or(text.strip_prefix("draw"))),
        (Score::Unknown, text.strip_prefix('*')),
    ];
    let (score, rest) =
        results.into_iter().find_map(|(score, rest)| Some((score, rest?))).or_else(in_words)?;
    let rest = rest.trim_start_matches(['.', '!']);
    (rest.is_empty() || rest.starts_with(SEPARATORS)).then_some((score, rest))
}
