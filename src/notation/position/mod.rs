//! Reads a position: takes off what surrounds the stones, finds their form, and reads that form.

mod cell_list;
mod cells;
mod grid;
mod numbered;
mod row_list;
mod rows;
mod setup;
mod side;

pub(super) use numbered::is_numbered;
pub(super) use setup::Setup;
pub(super) use side::phrase_last;

use self::numbered::Numbered;
use super::clues::Clues;
use super::context::Context;
use super::glyphs::{self, LOST};
use super::marks::Marks;
use super::table::CellName;
use crate::error::Error;
use crate::game::{Board, Colour, Position};
use crate::notation::context::{quoting, unreadable};

pub(super) fn parse(context: Context, text: &str, turn: Option<Colour>) -> Result<Position, Error> {
    let setup = read(context, text)?;
    let to_move = setup::agreed(setup.to_move, turn)?;
    Position::checked(context.rules, setup.black, setup.red, to_move).map_err(|problem| {
        let (black, red) = (setup.black.len(), setup.red.len());
        let is_reds_turn_too_soon = black == red && to_move == Some(Colour::Red) && setup.x_and_o;
        let has_drops_left = context.rules.has_drops() && black < context.rules.stones_each();
        if !has_drops_left || red != black + 1 && !is_reds_turn_too_soon {
            return problem;
        }
        let marks = if setup.x_and_o { "{marks=O,X}" } else { "{marks}" };
        let mend = format!("If the other side moved first, name its mark first with {marks}");
        problem.blaming("marks").advising(&mend)
    })
}

#[inline]
pub(super) fn read(context: Context, text: &str) -> Result<Setup, Error> {
    if context.marks.is_none_or(Marks::leave_canonical)
        && let Some(setup) = canonical(context.board(), text)
    {
        return Ok(setup);
    }
    if text.len() > Position::MAX_TEXT {
        return Err(Error::request(
            format!("too long: a position may have at most {} bytes", Position::MAX_TEXT),
            "",
        ));
    }
    any_form(context, text).map_err(|problem| {
        let mut clues = Clues::default();
        clues.lost = text.contains(LOST);
        clues.advise(context, problem)
    })
}

/// A short cut for the form that we print, which [`any_form`] reads alike. It does not allocate,
/// because batch mode reads millions of positions a second.
fn canonical(board: Board, text: &str) -> Option<Setup> {
    let size = board.size();
    let (rows, side) = text.as_bytes().split_at_checked(board.area() + usize::from(size) - 1)?;
    let mut setup = Setup::default();
    let mut is_canonical = true;
    for (rank, row) in (0..size).rev().zip(rows.chunks(usize::from(size) + 1)) {
        let (cells, end) = row.split_at(usize::from(size));
        for (file, &mark) in (0..size).zip(cells) {
            let bit = board.cell(file, rank)?.bit();
            setup.black.0 |= u64::from(mark == b'b') << bit;
            setup.red.0 |= u64::from(mark == b'r') << bit;
            is_canonical &= (mark == b'b') | (mark == b'r') | (mark == b'.');
        }
        is_canonical &= matches!(end, [] | [b'/']);
    }
    setup.to_move = match side {
        b"" => None,
        b" b" => Some(Colour::Black),
        b" r" => Some(Colour::Red),
        _ => return None,
    };
    is_canonical.then_some(setup)
}

fn any_form(context: Context, written: &str) -> Result<Setup, Error> {
    let text = context.plain(written);
    let text = rows::without_lost_quotes(context, trimmed(unwrapped(&text)));
    if let Some(numbered) = Numbered::find(context, text) {
        return numbered.setup(context, text);
    }
    let split = side::split(context, text)?;
    let stones = unlabelled(trimmed(split.stones));
    let setup = if stones.is_empty() {
        return Err(unreadable("there is no board".to_owned()));
    } else if let Some(first_move) = first_move(context, stones) {
        let problem = quoting(first_move, "begins a game, not a position");
        return Err(problem.blaming("moves").advising("give it as {moves}"));
    } else if cell_list::matches(context, stones) {
        let mut clues = Clues::default();
        clues.note_capitals(&glyphs::plain(written));
        cell_list::parse(context, stones, clues)?
    } else if let Some(list) = row_list::find(stones) {
        row_list::parse(context, &list)?
    } else {
        let unquoted = stones.replace(['"', '\''], "");
        grid::parse(context, trimmed(&unquoted), split.last_letter_is_apart).map_err(|problem| {
            // The digits were read as counts of empty cells, but they may be stones.
            let has_digits = stones.contains(|c: char| c.is_ascii_digit());
            let lacks_marks = has_digits && !stones.contains(['b', 'x']) && context.marks.is_none();
            if lacks_marks && problem.option().is_none() {
                cells::with_marks_hint(problem)
            } else {
                problem
            }
        })?
    };
    let to_move = setup::agreed(split.to_move, setup.to_move)?;
    Ok(Setup { to_move, x_and_o: setup.x_and_o && !split.is_gamesman, ..setup })
}

/// The forms of a position that begin as a game does.
pub(super) enum LookAlike {
    CellList,
    Board,
}

/// Which of those forms a text has, if any.
pub(super) fn look_alike(context: Context, text: &str) -> Option<LookAlike> {
    let text = context.plain(text.get(..Position::MAX_TEXT).unwrap_or(text));
    let stones = unlabelled(trimmed(side::split(context, trimmed(unwrapped(&text))).ok()?.stones));
    if cell_list::matches(context, stones) {
        Some(LookAlike::CellList)
    } else {
        grid::is_board(context, stones).then_some(LookAlike::Board)
    }
}

/// The first word of a text, if it is a cell and cannot be a row such as `b4`.
fn first_move<'t>(context: Context, text: &'t str) -> Option<&'t str> {
    let word = text.split([' ', ',', '-']).next()?;
    let CellName::Lettered { column, row } = CellName::parse(word)? else { return None };
    let is_on_board = usize::from(column) < context.size() && row as usize <= context.size();
    let is_row = word.starts_with('b') || context.own_mark(|mark| word.starts_with(mark)).is_some();
    (is_on_board && !is_row).then_some(word)
}

/// Takes away a code fence, the prompt after a CS 540 board, or the rest of what `teeko query` prints.
fn unwrapped(text: &str) -> &str {
    let whole = text.trim();
    if let Some(fenced) = whole.strip_prefix("'''").and_then(|rest| rest.strip_suffix("'''")) {
        return fenced.strip_prefix("text").unwrap_or(fenced);
    }
    if let Some((board, prompt)) = text.split_once("\nmove")
        && prompt.contains("(e.g. ")
    {
        return board;
    }
    let is_our_output = whole.starts_with("rules: ") && whole.contains("\nposition: ");
    whole.split("\n\n").nth(1).filter(|_| is_our_output).unwrap_or(text)
}

/// Takes away a `position:` label, or the rest of a JSON object that holds the stones as `"board"`.
fn unlabelled(text: &str) -> &str {
    let opened = text.trim_start_matches(['{', '"', '\'', ' ', '\n']);
    let value = ["position", "board"].iter().find_map(|label| {
        opened.strip_prefix(label)?.trim_start_matches(['"', '\'', ' ']).strip_prefix(':')
    });
    value.map_or(text, |value| trimmed(value.trim_end_matches(['}', ',', '"', '\'', ' ', '\n'])))
}

/// Takes away blank lines around a text and, around a single line, a spreadsheet's empty cells.
fn trimmed(text: &str) -> &str {
    /// The delimiters in the smallest grid that a spreadsheet saves: three in each of four rows.
    const DELIMITERS_OF_A_GRID: usize = 12;
    let line = text.trim_matches([' ', '\t', '\n', ',', ';']);
    let is_delimited_grid = text.matches(['\t', ',', ';']).count() >= DELIMITERS_OF_A_GRID
        && text.trim().contains('\n');
    if line.contains('\n') || is_delimited_grid { text.trim_matches([' ', '\n']) } else { line }
}
