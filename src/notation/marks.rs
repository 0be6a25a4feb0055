//! The characters that stand for cells, and rows of them.

use super::{Setup, words};
use crate::game::{Board, Colour, Problem};

/// A cell as it was written: the character of its stone, or `None` if it is empty.
pub(super) type Glyph = Option<char>;

pub(super) fn is_empty_mark(c: char) -> bool {
    matches!(c, '.' | '-' | '_' | '*' | '·' | '∙' | '⋅' | '•')
}

pub(super) fn is_mark(c: char) -> bool {
    is_empty_mark(c) || stone(c).is_some()
}

fn stone(c: char) -> Option<Colour> {
    match c {
        '●' => Some(Colour::Black),
        '○' => Some(Colour::Red),
        _ => words::colour(c.encode_utf8(&mut [0; 4])),
    }
}

pub(super) fn mark(c: char) -> Result<Glyph, Problem> {
    match c {
        _ if is_empty_mark(c) => Ok(None),
        _ if stone(c).is_some() => Ok(Some(c)),
        _ => Err(Problem::Unreadable(format!(
            "unknown character {c:?}: use b for Black, r for Red and . for an empty cell"
        ))),
    }
}

/// One cell that has a field to itself, in a list or a table.
pub(super) fn field(text: &str) -> Result<Glyph, Problem> {
    let mut chars = text.trim().chars();
    match (text.trim(), chars.next(), chars.next()) {
        ("" | "none" | "null" | "empty", ..) => Ok(None),
        (word @ ("black" | "red" | "white"), ..) => Ok(word.chars().next()),
        (word, ..) if word.parse::<f64>().is_ok() => {
            Err(Problem::quoting(word, "could stand for either colour or none: use b, r and a dot"))
        }
        (_, Some(c), None) => mark(c),
        (word, ..) => Err(Problem::quoting(word, "is not one cell: use b, r or a dot")),
    }
}

/// Cells written one after another. A digit is a run of empty cells. Spaces mean nothing, and nor
/// do the brackets that a printed board puts around its last move.
pub(super) fn run(text: &str) -> Result<Vec<Glyph>, Problem> {
    let is_foreign = |word: &&str| word.chars().filter(|&c| !is_mark(c)).count() > 2;
    if let Some(word) = text.split(|c: char| !c.is_ascii_alphabetic()).find(is_foreign) {
        let reason =
            "is no part of a board: give the position alone, with no heading or other column";
        return Err(Problem::quoting(word, reason));
    }
    if text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit)) {
        return Err(Problem::quoting(
            text,
            "has two digits together: write one digit for each run of empty cells",
        ));
    }
    let mut marks = Vec::new();
    for c in text.chars().filter(|c| !" \t,;[]()<>".contains(*c)) {
        match c.to_digit(10) {
            Some(empty @ 1..) => marks.extend((0..empty).map(|_| None)),
            _ => marks.push(mark(c)?),
        }
    }
    Ok(marks)
}

/// The stones of a board written as its rows from the top, or as one row of all its cells.
pub(super) fn setup(board: Board, rows: &[Vec<Glyph>]) -> Result<Setup, Problem> {
    check_shape(board, rows)?;
    let mut setup = Setup::default();
    let mut used = Vec::new();
    for (cell, &mark) in board.reading_order().zip(rows.iter().flatten()) {
        if let Some((c, colour)) = mark.and_then(|c| Some((c, stone(c)?))) {
            *setup.side(colour) = setup.side(colour).with(cell);
            used.push(c);
        }
    }
    // Beside b and r, an x or an o could as well be an empty cell.
    if !["br", "bw", "xo", "●○"].iter().any(|pair| used.iter().all(|&c| pair.contains(c))) {
        used.sort_unstable();
        used.dedup();
        let letters = used.iter().map(char::to_string).collect::<Vec<_>>().join(", ");
        return Err(Problem::Unreadable(format!(
            "the stones are written {letters}, which is ambiguous: keep to b and r, or to X and O"
        )));
    }
    Ok(setup)
}

fn check_shape(board: Board, rows: &[Vec<Glyph>]) -> Result<(), Problem> {
    let size = usize::from(board.size());
    let cells: usize = rows.iter().map(Vec::len).sum();
    let fitting =
        (4..=7).find(|side| side * side == cells && (rows.len() == 1 || rows.len() == *side));
    let reason = match (rows.len(), rows.iter().position(|row| row.len() != size)) {
        (1, _) if cells == board.area() => return Ok(()),
        (1, _) => {
            format!("a {board} board has {} cells, not {cells}", board.area())
        }
        (count, _) if count != size => {
            format!("there are {count} rows, but a {board} board has {size}")
        }
        (_, Some(row)) => {
            let (number, cells) = (row + 1, rows[row].len());
            format!("row {number} from the top has {cells} cells, but a {board} board has {size}")
        }
        (_, None) => return Ok(()),
    };
    let problem = Problem::Unreadable(reason);
    Err(match fitting {
        Some(side) => {
            problem.mended_by("for a board of that size, give", "board", Some(side.to_string()))
        }
        None => problem,
    })
}
