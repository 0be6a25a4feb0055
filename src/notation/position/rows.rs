//! From rows of cells to the stones on a board.
//!
//! A *lost* character is U+FFFD, which stands for a byte that was not UTF-8.

use super::cells::{Content, Row, with_marks_hint};
use super::setup::Setup;
use crate::error::Error;
use crate::game::Board;
use crate::notation::context::{Context, unreadable};
use crate::notation::glyphs::{self, LOST};

/// The empty cells in an ellipsis, which is what a word processor makes of three dots.
const ELLIPSIS_CELLS: usize = 3;

/// Reads a board that is given as its rows from the top, or as one row of all its cells.
pub(super) fn setup(context: Context, mut rows: Vec<Row>) -> Result<Setup, Error> {
    let board = context.board();
    if rows.iter().flatten().any(|&content| content == Content::Lost) {
        fill_lost_cells(context, &mut rows)?;
    }
    check_shape(board, &rows)?;
    let mut setup = Setup::default();
    let mut letters = Vec::new();
    for (cell, &content) in board.reading_order().zip(rows.iter().flatten()) {
        if let Content::Stone(letter) = content
            && let Some(colour) = glyphs::stone(letter)
        {
            setup.add(colour, cell)?;
            letters.push(letter);
        }
    }
    // The stones must use one pair of letters. In a mixture, x or o might mean an empty cell.
    if !["br", "bw", "xo", "●○"].iter().any(|pair| letters.iter().all(|&c| pair.contains(c))) {
        letters.sort();
        letters.dedup();
        let letters = letters.iter().map(char::to_string).collect::<Vec<_>>().join(", ");
        return Err(with_marks_hint(unreadable(format!(
            "the stones are written {letters}, which is ambiguous: keep to b and r, or to X and O"
        ))));
    }
    Ok(Setup { x_and_o: letters.iter().any(|c| matches!(c, 'x' | 'o')), ..setup })
}

/// As [`setup`], where the last stone stands apart and so may be the letter of the side to move.
/// If the row is full without the letter, the letter is taken as the side when the tests below
/// make that likely, and refused otherwise.
pub(super) fn setup_with_last_letter(
    context: Context,
    mut rows: Vec<Row>,
    is_one_line: bool,
) -> Result<Setup, Error> {
    let length = row_length(context, &rows);
    // Lost characters may be single cells or spaces.
    let is_full =
        |cells: &[Content]| [cells.len(), cells.len() - count_lost(cells)].contains(&length);
    let Some(row) = rows.last_mut().filter(|row| !is_full(row)) else {
        return setup(context, rows);
    };
    // A lost character before the letter is a cell if the row needs it, and otherwise a space.
    let (cells, letter, follows_lost_space) = match row[..] {
        [ref cells @ .., Content::Stone(letter)] if cells.len() == length => (cells, letter, false),
        [ref cells @ .., Content::Lost, Content::Stone(letter)]
        | [ref cells @ .., Content::Lost, Content::Stone(letter), Content::Lost] => {
            (cells, letter, true)
        }
        [ref cells @ .., Content::Stone(letter)] => (cells, letter, false),
        _ => return setup(context, rows),
    };
    if !is_full(cells) && cells.len() + (ELLIPSIS_CELLS - 1) * count_lost(cells) != length {
        return setup(context, rows);
    }
    row.truncate(cells.len());
    let setup = Setup { to_move: glyphs::stone(letter), ..setup(context, rows)? };
    // A person may have typed one cell too many. That is unlikely if the letter would be one stone
    // too many, or if a program wrote the board on one line in its own marks.
    let is_by_a_program = is_one_line && context.marks.is_some();
    if follows_lost_space
        || is_by_a_program
        || (setup.black | setup.red).len() == context.rules.all_stones()
    {
        return Ok(setup);
    }
    let reason = "the last row has one cell too many: \
                  if its last letter is the side to move, write that as a word";
    Err(unreadable(reason.to_owned()))
}

fn row_length(context: Context, rows: &[Row]) -> usize {
    if rows.len() == 1 { context.board().area() } else { context.size() }
}

/// Takes away the lost quotes around a position whose rows are between slashes. They are quotes,
/// and not empty cells, if the first row is not full with them.
pub(super) fn without_lost_quotes<'t>(context: Context, text: &'t str) -> &'t str {
    let Some((row, _)) = text.split_once('/') else { return text };
    let length = row.chars().count();
    let is_full = [length, length + (ELLIPSIS_CELLS - 1) * row.matches(LOST).count()]
        .contains(&context.size());
    let quoted = text.strip_prefix(LOST).and_then(|rest| rest.strip_suffix(LOST));
    quoted.filter(|_| length > 1 && !is_full && !row.contains([' ', ','])).unwrap_or(text)
}

fn count_lost(cells: &[Content]) -> usize {
    cells.iter().filter(|&&content| content == Content::Lost).count()
}

/// Replaces the lost characters of each row with as many empty cells as the row lacks. With `?` for
/// a lost character, `?b???` and `?b.` are read, but `.?...` is refused: its `?` may be a stone.
fn fill_lost_cells(context: Context, rows: &mut [Row]) -> Result<(), Error> {
    let length = row_length(context, rows);
    let has_empty_mark = rows.iter().flatten().any(|&content| content == Content::Empty);
    let stone_marks_get_lost =
        context.marks.is_some_and(|marks| marks.each().take(2).any(|mark| !mark.is_ascii()));
    for (number, row) in rows.iter_mut().enumerate() {
        let lacking = length.saturating_sub(row.len() - count_lost(row));
        let cells_each = if lacking > count_lost(row) { ELLIPSIS_CELLS } else { 1 };
        let divides_exactly = count_lost(row) * cells_each == lacking;
        let lost_runs = row.chunk_by(|a, b| a == b).filter(|run| run[0] == Content::Lost).count();
        if lacking > 0 && lost_runs > 0 {
            // Where empty cells have a mark of their own, a lost cell was most likely a stone. Only
            // an ellipsis is safe there, since no stone takes three cells.
            let may_be_a_stone =
                stone_marks_get_lost || has_empty_mark && !(divides_exactly && cells_each > 1);
            // Otherwise any one stray byte would be read as a whole empty board.
            let is_far_too_short =
                length > context.size() && lacking > ELLIPSIS_CELLS * count_lost(row);
            if may_be_a_stone || is_far_too_short || !divides_exactly && lost_runs > 1 {
                let reason =
                    format!("row {} from the top has a cell that cannot be read", number + 1);
                return Err(unreadable(reason));
            }
        }
        let mut unfilled = lacking;
        let mut filled = Row::new();
        for &content in row.iter() {
            if content == Content::Lost {
                let cells = if divides_exactly { cells_each } else { unfilled };
                filled.extend((0..cells).map(|_| Content::Empty));
                unfilled -= cells;
            } else {
                filled.push(content);
            }
        }
        *row = filled;
    }
    Ok(())
}

fn check_shape(board: Board, rows: &[Row]) -> Result<(), Error> {
    let size = usize::from(board.size());
    let cells: usize = rows.iter().map(Vec::len).sum();
    let reason = match (rows.len(), rows.iter().position(|row| row.len() != size)) {
        (1, _) if cells == board.area() => return Ok(()),
        (1, _) => format!("a {board} board has {} cells, not {cells}", board.area()),
        (count, _) if count != size => {
            format!("there are {count} rows, but a {board} board has {size}")
        }
        (_, Some(row)) => {
            let cells = rows[row].len();
            format!(
                "row {} from the top has {cells} cells, but a {board} board has {size}",
                row + 1
            )
        }
        (_, None) => return Ok(()),
    };
    let problem = unreadable(reason);
    let side = cells.isqrt();
    let is_another_board = side != size
        && side * side == cells
        && (rows.len() == 1 || rows.len() == side)
        && (Board::SMALLEST.size().into()..=Board::LARGEST.size().into()).contains(&side);
    if is_another_board {
        return Err(problem
            .blaming("board")
            .advising(&format!("for a board of that size, give {{board={side}}}")));
    }
    Err(problem)
}
