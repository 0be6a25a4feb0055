//! Positions that are written as lists: of each side's cells, of numbered cells, or of rows.

use super::Setup;
use super::rows::{self, Row};
use crate::error::Error;
use crate::game::Colour;
use crate::names::spelled;
use crate::notation::cells::CellName;
use crate::notation::context::{Context, quoting, unreadable};
use crate::notation::glyphs::{self, is_number};

/// The words of lists of cells. A label keeps its colon, and `=` counts as one.
fn listed_words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let spaced = text.replace([':', '='], " : ").replace(['{', '}'], " ");
    for word in glyphs::words(spaced.trim_end().trim_end_matches('.')) {
        match words.last_mut() {
            Some(label) if word == ":" => label.push(':'),
            _ => words.push(word.to_owned()),
        }
    }
    words
}

/// The side that a word labels: `black`, or with a colon `b:`.
fn label(context: Context, word: &str) -> Option<Colour> {
    let is_name =
        word.len() > 1 && word.starts_with(char::is_alphabetic) && !context.is_own_mark(word);
    context
        .colour(word.strip_suffix(':').or(is_name.then_some(word))?)
        .filter(|_| !word.starts_with(|c: char| c.is_ascii_digit()))
}

fn is_filler(word: &str) -> bool {
    matches!(word, "and" | "none" | "-" | "/")
}

/// Whether `text` opens as `black: c4 c3; red: b4` does: with a side, and a cell or another side.
pub(super) fn has_cell_lists(context: Context, text: &str) -> bool {
    let words = listed_words(text);
    let mut words = words.iter().filter(|word| !is_filler(word));
    words.next().is_some_and(|first| label(context, first).is_some())
        && words
            .next()
            .is_some_and(|next| CellName::parse(next).is_some() || label(context, next).is_some())
}

/// `written` is the text before it was put in lower case.
pub(super) fn of_cells(context: Context, text: &str, written: &str) -> Result<Setup, Error> {
    let words = listed_words(text);
    let mut setup = Setup::default();
    setup.listed.note_capitals(&glyphs::plain(written));
    for name in words.iter().filter_map(|word| CellName::parse(word)) {
        setup.listed.note_cell(context, name);
    }
    let mut side = Colour::Black;
    let mut words = words.iter().filter(|word| !is_filler(word));
    while let Some(word) = words.next() {
        if let Some(labelled) = label(context, word) {
            setup.x_and_o |= context.marks.is_none() && matches!(word.as_str(), "x:" | "o:");
            side = labelled;
            continue;
        }
        let name = CellName::parse(word).ok_or_else(|| quoting(word, "is not a cell"))?;
        let cell =
            context.notation().cell(context.board(), name, &mut || CellName::parse(words.next()?));
        cell.and_then(|cell| setup.add(side, cell))
            .map_err(|error| setup.listed.advise(context, error))?;
    }
    Ok(setup)
}

/// The side and the numbers of a text that has nothing else.
fn side_and_numbers(context: Context, text: &str) -> Option<(Option<Colour>, Vec<CellName>)> {
    let mut words = glyphs::words(text).peekable();
    let side = match words.next_if(|word| !is_number(word.trim_start_matches('-'))) {
        Some(side) => Some(context.colour(side)?),
        None => None,
    };
    let numbers = words.map(|word| CellName::parse(word).filter(|name| name.is_number()));
    Some((side, numbers.collect::<Option<_>>()?))
}

/// Whether a text is a side and a number for each stone.
pub(in crate::notation) fn is_numbered(context: Context, text: &str) -> bool {
    side_and_numbers(context, text).is_some_and(|(side, numbers)| {
        side.is_some() && numbers.len() == context.rules.all_stones()
    })
}

/// Reads `R 8 13 17 18 7 10 22 24`: the side to move, Black's four cells and Red's four, with 0 for a
/// stone in hand. `None` unless the text has this form, or is in the numbered notation and nearly
/// has it.
pub(super) fn numbered(context: Context, text: &str) -> Option<Result<Setup, Error>> {
    let (to_move, numbers) = side_and_numbers(context, text)?;
    let each = context.rules.stones_each();
    let error = match (context.settings().zero_means_undropped, to_move, numbers.len() == 2 * each)
    {
        (false, Some(_), true) => {
            quoting(text, format!("is a side and {} numbers", spelled(2 * each)))
                .blaming("notation")
                .advising("If it is in another notation, give {notation=numbered}")
        }
        (false, ..) | (true, None, false) => return None,
        (true, None, true) => {
            quoting(text, "has no side to move").advising("put B or R before the numbers")
        }
        (true, Some(_), false) => {
            let cells = spelled(each);
            unreadable(format!("there are {} numbers after the side to move", numbers.len()))
                .advising(&format!(
                    "give Black's {cells} cells and Red's {cells}, with 0 for a stone in hand"
                ))
        }
        (true, Some(_), true) => {
            let mut setup = Setup { to_move, ..Setup::default() };
            let mut on_board =
                numbers.iter().enumerate().filter(|&(_, &name)| name != CellName::Number(0));
            let added = on_board.try_for_each(|(place, &name)| {
                let colour = if place < each { Colour::Black } else { Colour::Red };
                setup.add(colour, context.notation().cell(context.board(), name, &mut || None)?)
            });
            return Some(added.map(|()| setup));
        }
    };
    Some(Err(error))
}

/// If `text` is a list as Python, NumPy, JSON or C writes it, that list without any `board =` or
/// `array(…)` around it.
pub(super) fn row_list(text: &str) -> Option<String> {
    let text = text.trim_end_matches(['.', ';']);
    let text = match text.split_once('=') {
        Some((name, value)) if !name.contains(['(', ',', '\n']) => value.trim(),
        _ => text.trim_matches(['"', '\'']),
    };
    let (function, arguments) = text.split_at(text.find(['[', '(', '{'])?);
    if function.is_empty() {
        return Some(text.replace('{', "[").replace('}', "]"));
    }
    let is_name = function.starts_with(char::is_alphabetic)
        && function.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c));
    let arguments = arguments.strip_prefix('(')?.strip_suffix(')').filter(|_| is_name)?;
    // NumPy adds the type of the cells after the list.
    Some(arguments.split("dtype=").next()?.to_owned())
}

pub(super) fn of_rows(context: Context, list: &str) -> Result<Setup, Error> {
    let lists = innermost_lists(list)?;
    let row_of_text = |text: &&str| -> Result<Row, Error> {
        text.chars().map(|c| rows::field(context, c.encode_utf8(&mut [0; 4]))).collect()
    };
    let row_of_items =
        |items: &Vec<&str>| items.iter().map(|item| rows::field(context, item)).collect();
    let is_row = |item: &&str| {
        item.chars().count() >= 4 && !context.is_own_mark(item) && row_of_text(item).is_ok()
    };
    let rows: Result<Vec<_>, _> = match &lists[..] {
        [texts] if texts.iter().any(is_row) => texts.iter().map(row_of_text).collect(),
        _ => lists.iter().map(row_of_items).collect(),
    };
    rows::setup(context, &rows?)
}

/// The items of each list that holds no other list.
fn innermost_lists(mut text: &str) -> Result<Vec<Vec<&str>>, Error> {
    let unbalanced = |what| unreadable(format!("the list's {what} do not pair up"));
    let outside = |item| quoting(item, "stands outside the rows");
    let mut lists = Vec::new();
    let mut open_list: Option<Vec<&str>> = None;
    let mut depth = 0_usize;
    while let Some(first) = text.chars().next() {
        let rest = &text[first.len_utf8()..];
        let (item, after) = match first {
            '[' | '(' => {
                if let Some(stray) = open_list.replace(Vec::new()).and_then(|mut list| list.pop()) {
                    return Err(outside(stray));
                }
                depth += 1;
                (None, rest)
            }
            ']' | ')' => {
                depth = depth.checked_sub(1).ok_or_else(|| unbalanced("brackets"))?;
                lists.extend(open_list.take());
                (None, rest)
            }
            '"' | '\'' => {
                let (quoted, after) = rest.split_once(first).ok_or_else(|| unbalanced("quotes"))?;
                (Some(quoted), after)
            }
            ',' | ';' | ' ' | '\t' | '\n' => (None, rest),
            _ => {
                let (item, after) =
                    text.split_at(text.find(|c| "[](),; \t\n".contains(c)).unwrap_or(text.len()));
                (Some(item), after)
            }
        };
        if let Some(item) = item {
            open_list.as_mut().ok_or_else(|| outside(item))?.push(item);
        }
        text = after;
    }
    if depth == 0 { Ok(lists) } else { Err(unbalanced("brackets")) }
}
