//! Tells the forms of a position apart.

use super::{Setup, cell_list, grid, lost, row_list, side, words};
use crate::game::{ALL_STONES, Board, Colour, InputError, Position, Problem, Rules};

impl Position {
    /// The longest text that [`Position::parse`] reads, in bytes.
    pub const MAX_TEXT: usize = 16_384;

    /// Reads a position in the canonical notation, `...../.rb.r/..b../.bb../.r.r. r`, or as a
    /// pasted grid, a list of rows, lists of cells or a GamesmanUni string.
    pub fn parse(rules: &Rules, text: &str) -> Result<Position, InputError> {
        Position::parse_with_turn(rules, text, None)
    }

    /// As [`Position::parse`], with the side to move given apart. If the text gives it too, they
    /// must agree.
    pub fn parse_with_turn(
        rules: &Rules,
        text: &str,
        turn: Option<Colour>,
    ) -> Result<Position, InputError> {
        let read = || {
            let (setup, stated) =
                canonical(rules.board, text).map_or_else(|| any_form(rules.board, text), Ok)?;
            Position::checked(rules, setup.black, setup.red, agreed(stated, turn)?)
        };
        read().map_err(|problem| problem.in_position(rules))
    }
}

type Reading = (Setup, Option<Colour>);

/// The canonical notation alone, without allocating: batch mode reads millions a second.
fn canonical(board: Board, text: &str) -> Option<Reading> {
    let size = board.size();
    let (rows, side) = text.as_bytes().split_at_checked(board.area() + usize::from(size) - 1)?;
    let (mut setup, mut sound) = (Setup::default(), true);
    for (rank, row) in (0..size).rev().zip(rows.chunks(usize::from(size) + 1)) {
        let (cells, end) = row.split_at(usize::from(size));
        for (file, &mark) in (0..size).zip(cells) {
            let bit = board.cell(file, rank)?.bit();
            setup.black.0 |= u64::from(mark == b'b') << bit;
            setup.red.0 |= u64::from(mark == b'r') << bit;
            sound &= (mark == b'b') | (mark == b'r') | (mark == b'.');
        }
        sound &= matches!(end, [] | [b'/']);
    }
    let stated = match side {
        b"" => None,
        b" b" => Some(Colour::Black),
        b" r" => Some(Colour::Red),
        _ => return None,
    };
    sound.then_some((setup, stated))
}

fn any_form(board: Board, text: &str) -> Result<Reading, Problem> {
    if text.len() > Position::MAX_TEXT {
        return Err(Problem::TooLong("a position", Position::MAX_TEXT, "bytes"));
    }
    lost::read_board(&words::tidy(text), |text| tidy_form(board, text))
}

fn tidy_form(board: Board, text: &str) -> Result<Reading, Problem> {
    let text = trimmed(unwrapped(text));
    let (first, text) =
        side::stated_first(text).map_or((None, text), |(side, rest)| (Some(side), rest));
    if let Some((last, text)) = side::stated_last(text) {
        return Ok((stones(board, text)?, agreed(first, Some(last))?));
    }
    let Some(letter) = side::letter_last(text) else { return Ok((stones(board, text)?, first)) };
    if !letter.in_spaced_row {
        return Ok((stones(board, letter.before)?, agreed(first, Some(letter.colour))?));
    }
    // The letter is the side only if it cannot be a stone: a ninth, in a row that is already full.
    stones(board, text).map(|setup| (setup, first)).or_else(|problem| {
        let before = letter.before.strip_suffix([' ', '\t', ',', ';']).unwrap_or(letter.before);
        match stones(board, before) {
            Ok(setup) if (setup.black | setup.red).len() == ALL_STONES => {
                Ok((setup, agreed(first, Some(letter.colour))?))
            }
            Ok(_) => Err(Problem::Unreadable(format!(
                "{problem}; if its last letter is the side to move, write that as a word"
            ))),
            Err(_) => Err(problem),
        }
    })
}

/// Without a code fence around it or, of all that `teeko query` prints, only the board.
fn unwrapped(text: &str) -> &str {
    let whole = text.trim();
    if let Some(fenced) = whole.strip_prefix("'''").and_then(|rest| rest.strip_suffix("'''")) {
        return fenced.strip_prefix("text").unwrap_or(fenced);
    }
    let printed = whole.starts_with("rules: ") && whole.contains("\nposition: ");
    whole.split("\n\n").nth(1).filter(|_| printed).unwrap_or(text)
}

/// Without a `position:` before it, or the rest of a JSON object that holds it as `"board"`.
fn unlabelled(text: &str) -> &str {
    let opened = text.trim_start_matches(['{', '"', '\'', ' ', '\n']);
    let value = ["position", "board"].iter().find_map(|label| {
        opened.strip_prefix(label)?.trim_start_matches(['"', '\'', ' ']).strip_prefix(':')
    });
    value.map_or(text, |value| trimmed(value.trim_end_matches(['}', ',', '"', '\'', ' ', '\n'])))
}

/// Without blank lines around it or, on a single line, a spreadsheet's empty cells.
fn trimmed(text: &str) -> &str {
    let line = text.trim_matches([' ', '\t', '\n', ',', ';']);
    if line.contains('\n')
        || text.matches(['\t', ',', ';']).count() >= 12 && text.trim().contains('\n')
    {
        text.trim_matches([' ', '\n'])
    } else {
        line
    }
}

fn stones(board: Board, text: &str) -> Result<Setup, Problem> {
    let text = unlabelled(trimmed(text));
    let first_word = text.split([' ', ',', '-']).next().unwrap_or_default();
    if text.is_empty() {
        Err(Problem::Unreadable("there is no board".to_owned()))
    } else if !first_word.starts_with(|c: char| c == 'b' || c.is_ascii_digit())
        && words::cell(board, first_word).is_ok()
    {
        Err(Problem::quoting(first_word, "begins a game, not a position").mended_by(
            "give it as",
            "moves",
            None,
        ))
    } else if cell_list::matches(text) {
        cell_list::parse(board, text)
    } else if let Some(list) = row_list::find(text) {
        row_list::parse(board, &list)
    } else {
        grid::parse(board, trimmed(&text.replace(['"', '\''], "")))
    }
}

fn agreed(one: Option<Colour>, other: Option<Colour>) -> Result<Option<Colour>, Problem> {
    match (one, other) {
        (Some(one), Some(other)) if one != other => Err(Problem::Unreadable(format!(
            "the side to move is given twice, as {one} and as {other}: give it once"
        ))),
        _ => Ok(one.or(other)),
    }
}
