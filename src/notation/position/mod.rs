//! Reads a position: takes off what surrounds the stones, finds their form, and reads that form.

mod grid;
mod lists;
mod rows;
mod side;

pub(super) use grid::is_row;
pub(super) use lists::is_numbered;
use serde_json::{Map, Value as Json};
pub(super) use side::named_side;

use super::cells::CellName;
use super::context::{Context, check_decoded, quoting, too_long, unreadable};
use super::doubt::Clues;
use super::marks::Marks;
use super::{glyphs, table};
use crate::error::Error;
use crate::game::{Board, Cell, Colour, Game, Position, Rules, Stones, illegal};

/// What a position's text says, before it is checked against the rules.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Setup {
    pub(super) black: Stones,
    pub(super) red: Stones,
    to_move: Option<Colour>,
    /// The stones were written X and O, and nothing said which of them moves first.
    x_and_o: bool,
    /// The board's rows were labelled from 0 at the top.
    pub(super) rows_from_zero: bool,
    /// The clues in the names of the cells, if the stones were given as lists of cells.
    listed: Clues,
}

impl Setup {
    fn add(&mut self, colour: Colour, cell: Cell) -> Result<(), Error> {
        if (self.black | self.red).has(cell) {
            return Err(illegal(format!("{cell} is listed twice"), "give each cell once"));
        }
        let side = if colour == Colour::Black { &mut self.black } else { &mut self.red };
        *side = side.with(cell);
        Ok(())
    }

    /// Adds a further statement of the side to move, which must agree with any other.
    pub(super) fn with_side(self, side: Option<Colour>) -> Result<Setup, Error> {
        if let Some((one, other)) = self.to_move.zip(side).filter(|(one, other)| one != other) {
            let cause = format!("the side to move is given twice, as {one} and as {other}");
            return Err(unreadable(cause).advising("give it once"));
        }
        Ok(Setup { to_move: self.to_move.or(side), ..self })
    }

    pub(super) fn clues(&self) -> Clues {
        let mut clues = self.listed;
        clues.as_many_x_as_o = self.x_and_o && self.black.len() == self.red.len();
        clues
    }

    pub(super) fn position(&self, context: Context) -> Result<Position, Error> {
        let Context { rules, .. } = context;
        Position::checked(rules, self.black, self.red, self.to_move).map_err(|error| {
            let (black, red) = (self.black.len(), self.red.len());
            let fits = |other: &&Game| {
                let other = Rules::of(**other);
                other.board == rules.board
                    && other.stones_each() < rules.stones_each()
                    && Position::checked(&other, self.black, self.red, self.to_move).is_ok()
            };
            if let Some(other) = Game::ALL.iter().find(fits).filter(|_| !self.x_and_o) {
                return error
                    .advising(&format!("If this is {}, give {{game={other}}}", other.title()));
            }
            let is_red_too_soon = black == red && self.to_move == Some(Colour::Red) && self.x_and_o;
            let has_drops_left = rules.has_drops() && black < rules.stones_each();
            if !has_drops_left || red != black + 1 && !is_red_too_soon {
                return error;
            }
            let marks = if self.x_and_o { "{marks=O,X}" } else { "{marks}" };
            let mend = format!("If the other side moved first, name its mark first with {marks}");
            error.blaming("marks").advising(&mend)
        })
    }
}

#[inline]
pub(super) fn read(context: Context, text: &str) -> Result<Setup, Error> {
    if context.marks.is_none_or(Marks::leave_canonical)
        && let Some(setup) = canonical(context.board(), text)
    {
        return Ok(setup);
    }
    if text.len() > Position::MAX_TEXT {
        return Err(too_long("a position", Position::MAX_TEXT));
    }
    let text = unquoted(text);
    from_json(context, &text).unwrap_or_else(|| any_form(context, &text))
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

/// A spreadsheet saves a cell that has quotes in it between quotes, and doubles those within.
fn unquoted(text: &str) -> String {
    let is_quoted = text.starts_with('"') && text.contains("\"\"");
    match text.get(1..).filter(|_| is_quoted).and_then(|rest| rest.rsplit_once('"')) {
        Some((cell, after)) => {
            cell.replace("\"\"", "\"") + after.trim_end_matches(glyphs::DELIMITERS)
        }
        None => text.to_owned(),
    }
}

/// Reads a JSON object as a row of a table, whose heading is the object's keys. `None` unless the
/// text is an object with a field for the position.
fn from_json(context: Context, text: &str) -> Option<Result<Setup, Error>> {
    let text = Some(text.trim().trim_end_matches(glyphs::DELIMITERS))
        .filter(|text| text.starts_with('{'))?;
    // Python prints a dictionary with single quotes.
    let parse = |text: &str| serde_json::from_str::<Map<String, Json>>(text).ok();
    let object = parse(text).or_else(|| parse(&text.replace('\'', "\"")))?;
    let field = |names: &[&str]| {
        let named = |name| object.iter().find(|(key, _)| table::column_name(key) == name);
        let (_, value) = names.iter().copied().find_map(named)?;
        Some(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    };
    let setup = any_form(context, &field(table::POSITION_COLUMNS)?);
    let side = field(table::SIDE_COLUMNS).map_or(Ok(None), |side| named_side(context, &side));
    Some(setup.and_then(|setup| setup.with_side(side?)))
}

fn any_form(context: Context, written: &str) -> Result<Setup, Error> {
    let plain = context.plain(written);
    let text = trimmed(unwrapped(&plain));
    check_decoded(text)?;
    context.check_colours(text)?;
    if let Some(setup) = lists::numbered(context, text) {
        return setup;
    }
    side::around(context, text, |stones| {
        let stones = trimmed(stones);
        if stones.is_empty() {
            Err(unreadable("there is no board"))
        } else if let Some(first_move) = first_move(context, stones) {
            let error = quoting(first_move, "begins a game, not a position");
            Err(error.blaming("moves").advising("give it as {moves}"))
        } else if lists::has_cell_lists(context, stones) {
            lists::of_cells(context, stones, written)
        } else if let Some(list) = lists::row_list(stones) {
            lists::of_rows(context, &list)
        } else {
            grid::read(context, trimmed(&stones.replace(['"', '\''], "")))
        }
    })
}

/// The first word of a text, if it is a cell and cannot be a row such as `b4`.
fn first_move<'t>(context: Context, text: &'t str) -> Option<&'t str> {
    let word = text.split([' ', ',', '-']).next()?;
    let CellName::Lettered { column, row } = CellName::parse(word)? else { return None };
    let is_on_board = usize::from(column) < context.size() && row as usize <= context.size();
    let is_row = word.starts_with('b') || context.own_mark(|mark| word.starts_with(mark)).is_some();
    (is_on_board && !is_row).then_some(word)
}

/// Takes away a code fence, a label such as `position:`, the prompt after a CS 540 board, or the rest
/// of what `teeko query` prints.
fn unwrapped(text: &str) -> &str {
    let whole = text.trim();
    if let Some(fenced) = whole.strip_prefix("'''").and_then(|rest| rest.strip_suffix("'''")) {
        return fenced.strip_prefix("text").unwrap_or(fenced);
    }
    if let Some(labelled) = whole.strip_prefix("position:").or(whole.strip_prefix("board:")) {
        return labelled;
    }
    if let Some((board, prompt)) = text.split_once("\nmove")
        && prompt.contains("(e.g. ")
        && !prompt.trim_end().contains('\n')
    {
        return board;
    }
    let is_our_output = whole.starts_with("rules: ") && whole.contains("\nposition: ");
    whole.split("\n\n").nth(1).filter(|_| is_our_output).unwrap_or(text)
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
