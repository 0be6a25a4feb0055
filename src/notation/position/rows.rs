//! From the marks on a board to its rows of cells, and from those to its stones.

use std::collections::BTreeSet;

use super::Setup;
use crate::error::Error;
use crate::game::{Board, Rules};
use crate::notation::context::{Context, quoting, unreadable};
use crate::notation::glyphs::{self, EMPTY_CELLS};

/// The character of a stone, or `None` for an empty cell. A user's own mark has become `b` or `r`.
pub(super) type Content = Option<char>;

pub(super) type Row = Vec<Content>;

/// What may stand between the cells of a row. We print brackets around the last move.
const GAPS: [char; 10] = [' ', '\t', ',', ';', '[', ']', '(', ')', '<', '>'];

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(GAPS).filter(|word| !word.is_empty())
}

/// What a word stands for, if it is one mark.
pub(super) fn one_cell(context: Context, word: &str) -> Option<Content> {
    if let Some(stone) = context.marks.and_then(|marks| marks.meaning(word)) {
        return Some(stone.map(|colour| colour.letter()));
    }
    match word.parse::<char>() {
        Ok(c) if EMPTY_CELLS.contains(&c) => Some(None),
        Ok(c) if context.marks.is_none() && glyphs::stone(c).is_some() => Some(Some(c)),
        // An array of floats writes 0 as `0.` or `-0.0`.
        _ => {
            let is_zero = word == "0" || word.contains('.') && word.parse() == Ok(0.0);
            (is_zero && context.has_digit_marks() && !context.is_own_mark("0")).then_some(None)
        }
    }
}

/// Reads a cell that has a field to itself, in a list or a table.
pub(super) fn field(context: Context, text: &str) -> Result<Content, Error> {
    let word = text.trim();
    match (one_cell(context, word), word) {
        (Some(content), _) => Ok(content),
        (None, "" | "none" | "null" | "empty") => Ok(None),
        (None, "black" | "red" | "white") if context.marks.is_none() => Ok(word.chars().next()),
        _ => Err(unknown(context, word)),
    }
}

/// Reads a row whose cells either all stand apart or are all written together.
pub(super) fn row(context: Context, text: &str) -> Result<Row, Error> {
    match words(text).collect::<Vec<_>>()[..] {
        [word] => run(context, word),
        ref apart => apart
            .iter()
            .map(|word| one_cell(context, word).ok_or_else(|| unknown(context, word)))
            .collect(),
    }
}

/// Reads cells that are written together. A digit that is no mark counts empty cells.
fn run(context: Context, word: &str) -> Result<Row, Error> {
    let digits_count = !context.has_digit_marks();
    if digits_count && word.as_bytes().windows(2).any(|two| two.iter().all(u8::is_ascii_digit)) {
        let error = quoting(word, "has two digits together");
        return Err(with_marks_advice(
            error.advising("write one digit for each run of empty cells"),
        ));
    }
    let mut row = Row::new();
    let mut rest = word;
    while let Some(c) = rest.chars().next() {
        let own = context.own_mark(|mark| rest.starts_with(mark));
        let (mark, after) = rest.split_at(own.map_or(c.len_utf8(), str::len));
        match (one_cell(context, mark), c.to_digit(10)) {
            (Some(content), _) => row.push(content),
            (None, Some(count @ 1..)) if digits_count => row.extend((0..count).map(|_| None)),
            _ => return Err(unknown(context, if is_prose(word) { word } else { mark })),
        }
        rest = after;
    }
    Ok(row)
}

fn is_prose(word: &str) -> bool {
    word.chars().filter(|&c| c.is_alphabetic() && glyphs::stone(c).is_none()).count() > 1
}

/// Refuses a word that is no mark.
fn unknown(context: Context, word: &str) -> Error {
    let usual = "use b for Black, r for Red and . for an empty cell";
    with_marks_advice(match (context.marks, word.parse::<char>()) {
        (Some(marks), _) => quoting(word, format!("is not among the marks {marks}")),
        _ if is_prose(word) => quoting(word, "is no part of a board")
            .advising("give the position alone, with no heading or other column"),
        _ if word.parse::<f64>().is_ok() => {
            quoting(word, "is a number, which could stand for either colour or none")
                .advising(usual)
        }
        (_, Ok(c)) => unreadable(format!("unknown character {c:?}")).advising(usual),
        _ => quoting(word, "is not one cell")
            .advising("put a space between all the cells of a row, or none"),
    })
}

pub(super) fn with_marks_advice(error: Error) -> Error {
    error.blaming("marks").advising("If the board has other marks, name them with {marks}")
}

/// The stones on a board that is given as its rows from the top, or as one row of all its cells.
pub(super) fn setup(context: Context, rows: &[Row]) -> Result<Setup, Error> {
    check_shape(context.rules, rows)?;
    let mut setup = Setup::default();
    for (cell, content) in context.board().reading_order().zip(rows.iter().flatten()) {
        if let Some(colour) = content.and_then(glyphs::stone) {
            setup.add(colour, cell)?;
        }
    }
    // The stones must use one pair of letters. In a mixture, x or o might mean an empty cell.
    let letters: BTreeSet<char> = rows.iter().flatten().flatten().copied().collect();
    if !["br", "bw", "xo", "●○"].iter().any(|pair| letters.iter().all(|&c| pair.contains(c))) {
        let letters = letters.iter().map(char::to_string).collect::<Vec<_>>().join(", ");
        let error = unreadable(format!("the stones are written {letters}, which is ambiguous"));
        return Err(with_marks_advice(error.advising("keep to b and r, or to X and O")));
    }
    Ok(Setup { x_and_o: letters.contains(&'x') || letters.contains(&'o'), ..setup })
}

pub(super) fn wrong_row_count(board: Board, count: usize) -> Error {
    unreadable(format!("there are {count} rows, but a {board} board has {}", board.size()))
}

fn check_shape(rules: &Rules, rows: &[Row]) -> Result<(), Error> {
    let board = rules.board;
    let size = usize::from(board.size());
    let cells: usize = rows.iter().map(Vec::len).sum();
    let error = match (rows.len(), rows.iter().position(|row| row.len() != size)) {
        (1, _) if cells == board.area() => return Ok(()),
        (1, None) => unreadable("this is one row of a board, and not a whole position")
            .advising("put all the rows on one line, with slashes between them"),
        (1, _) => unreadable(format!("a {board} board has {} cells, not {cells}", board.area())),
        (count, _) if count != size => wrong_row_count(board, count),
        (_, Some(row)) => unreadable(format!(
            "row {} from the top has {} cells, but a {board} board has {size}",
            row + 1,
            rows[row].len()
        )),
        (_, None) => return Ok(()),
    };
    let side = cells.isqrt();
    let is_square = side != size && side * side == cells && [1, side].contains(&rows.len());
    if !is_square || Board::new(side as u32).is_none() {
        return Err(error);
    }
    // Suggest that size only if these rules can have it.
    let resized = rules.to_builder().board(side as u32).build();
    Err(match resized {
        Ok(_) => error
            .blaming("board")
            .advising(&format!("for a board of that size, give {{board={side}}}")),
        Err(conflict) => error.noting(conflict.cause()),
    })
}
