//! Tells the forms of a position apart.

use super::numbered::NumberedPosition;
use super::signs::Signs;
use super::{Context, Marks, Setup, cell_list, glyphs, grid, lost, moves, row_list, side, words};
use crate::game::{ALL_STONES, Board, Colour, Notation, Position, Problem};

/// The stones, and the side to move if the text gives it.
type Reading = (Setup, Option<Colour>);

pub(super) fn parse(
    context: Context,
    text: &str,
    turn: Option<Colour>,
) -> Result<Position, Problem> {
    let (setup, stated) = read(context, text)?;
    let checked = Position::checked(context.rules, setup.black, setup.red, agreed(stated, turn)?);
    checked.map_err(|problem| {
        let other_side_began = match problem {
            Problem::UnevenDrops { black, red } => red == black + 1,
            Problem::WrongDropper { due } => due == Colour::Black && setup.noughts_and_crosses,
            _ => false,
        };
        match other_side_began {
            true => {
                let swapped = setup.noughts_and_crosses.then(|| "O,X".to_owned());
                problem.mended_by(
                    "If the other side moved first, name its mark first with",
                    "marks",
                    swapped,
                )
            }
            false => problem,
        }
    })
}

#[inline]
pub(super) fn read(context: Context, text: &str) -> Result<Reading, Problem> {
    let usual = context.marks.is_none_or(Marks::leave_canonical);
    usual
        .then(|| canonical(context.board(), text))
        .flatten()
        .map_or_else(|| any_form(context, text), Ok)
}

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

fn any_form(context: Context, text: &str) -> Result<Reading, Problem> {
    if text.len() > Position::MAX_TEXT {
        return Err(Problem::TooLong("a position", Position::MAX_TEXT, "bytes"));
    }
    lost::read_board(&context.tidy(text), |text| tidy_form(context, text))
}

fn tidy_form(context: Context, text: &str) -> Result<Reading, Problem> {
    let text = trimmed(unwrapped(text));
    let numbered = NumberedPosition::find(context, text);
    if let Some(position) = numbered.as_ref().filter(|_| context.notation() == Notation::Numbered) {
        return Ok((position.setup(context)?, Some(position.to_move)));
    }
    if let Some((side, board)) = side::gamesman_prefix(context, text) {
        // There X is always the first to move.
        let (setup, stated) = with_side_after(context, board, Some(side))?;
        return Ok((Setup { noughts_and_crosses: false, ..setup }, stated));
    }
    let (first, text) =
        side::stated_first(context, text).map_or((None, text), |(side, rest)| (Some(side), rest));
    with_side_after(context, text, first).map_err(|problem| match numbered {
        Some(position) if position.numbers.len() == ALL_STONES => {
            Problem::quoting(text, "is a side and eight numbers").maybe_in(Some(Notation::Numbered))
        }
        None if context.notation() == Notation::Numbered
            && NumberedPosition::lacks_its_side(text) =>
        {
            Problem::quoting(text, "has no side to move: put B or R before the numbers")
        }
        _ => problem,
    })
}

/// `first` is the side that was stated before `text`.
fn with_side_after(
    context: Context,
    text: &str,
    first: Option<Colour>,
) -> Result<Reading, Problem> {
    if let Some((last, text)) = side::stated_last(context, text) {
        return Ok((stones(context, text)?, agreed(first, Some(last))?));
    }
    let Some(letter) = side::letter_last(context, text) else {
        return Ok((stones(context, text)?, first));
    };
    if !letter.in_spaced_row {
        return Ok((stones(context, letter.before)?, agreed(first, Some(letter.colour))?));
    }
    // The letter is the side only if it cannot be a stone: a ninth, in a row that is already full.
    // On one line in a program's own marks, nobody has mistyped a row.
    let by_a_program = context.marks.is_some() && !text.contains('\n');
    stones(context, text).map(|setup| (setup, first)).or_else(|problem| {
        let before = letter.before.strip_suffix([' ', '\t', ',', ';']).unwrap_or(letter.before);
        match stones(context, before) {
            Ok(setup) if by_a_program || (setup.black | setup.red).len() == ALL_STONES => {
                Ok((setup, agreed(first, Some(letter.colour))?))
            }
            Ok(_) => {
                Err(problem.noted("if its last letter is the side to move, write that as a word"))
            }
            Err(_) => Err(problem),
        }
    })
}

/// Without a code fence around it, a course program's prompt after it or, of all that `teeko query` prints, only the board.
fn unwrapped(text: &str) -> &str {
    let whole = text.trim();
    if let Some(fenced) = whole.strip_prefix("'''").and_then(|rest| rest.strip_suffix("'''")) {
        return fenced.strip_prefix("text").unwrap_or(fenced);
    }
    if let Some((board, _)) =
        text.split_once("\nmove").filter(|(_, prompt)| prompt.contains("(e.g. "))
    {
        return board;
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

fn stones(context: Context, text: &str) -> Result<Setup, Problem> {
    let text = unlabelled(trimmed(text));
    let first_word = text.split([' ', ',', '-']).next().unwrap_or_default();
    let is_cell = |notation| moves::cell(context.board(), notation, first_word).is_ok();
    let begins_a_game = moves::is_name(first_word)
        && !first_word.starts_with('b')
        && context.longest_own_mark(|mark| first_word.starts_with(mark)).is_none()
        && (is_cell(Notation::Standard) || is_cell(Notation::Cs540));
    if text.is_empty() {
        Err(Problem::Unreadable("there is no board".to_owned()))
    } else if begins_a_game {
        Err(Problem::quoting(first_word, "begins a game, not a position").mended_by(
            "give it as",
            "moves",
            None,
        ))
    } else if cell_list::matches(context, text) {
        cell_list::parse(context, text).map_err(|problem| {
            let signs = Signs::of(context.board(), words::lines(text));
            match context.named {
                None if signs.fit_the_course() => problem.maybe_in(Some(Notation::Cs540)),
                None if signs.fit_numbered_cells() => problem.maybe_in(None),
                _ => problem,
            }
        })
    } else if let Some(list) = row_list::find(text) {
        row_list::parse(context, &list)
    } else {
        grid::parse(context, trimmed(&text.replace(['"', '\''], ""))).map_err(|problem| {
            // Digits were taken for runs of empty cells, but they may be stones.
            let has_digits =
                text.contains(|c: char| c.is_ascii_digit()) && !text.contains(['b', 'x']);
            match has_digits && context.marks.is_none() && problem.hint().is_none() {
                true => glyphs::with_marks_option(problem),
                false => problem,
            }
        })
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
