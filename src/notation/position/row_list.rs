//! A board as a list of rows, as Python, NumPy, JSON or C writes it.

use super::cells::{self, Content, Row};
use super::rows;
use super::setup::Setup;
use crate::error::Error;
use crate::notation::context::{Context, quoting, unreadable};
use crate::notation::glyphs::LOST;

/// If `text` is a list, that list without any `board =`, `array(…)` or CSV quoting around it.
pub(super) fn find(text: &str) -> Option<String> {
    if let Some((before, braced)) = text.split_once('{')
        && braced.trim_start().starts_with('{')
        && (before.trim().is_empty() || before.trim_end().ends_with('='))
    {
        return Some(format!("[{}", braced.replace('{', "[").replace('}', "]")));
    }
    let (before, list) = text.split_at(text.find(['[', '('])?);
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "._ ".contains(c));
    let is_call =
        before.ends_with(|c: char| c.is_ascii_alphabetic()) && before.split('=').all(is_name);
    let arguments = list.trim_end_matches(['.', ';']).strip_suffix(')');
    if let Some(arguments) = arguments.filter(|arguments| is_call && arguments.starts_with("([")) {
        return Some(arguments[1..=arguments.rfind(']')?].to_owned());
    }
    match before.trim() {
        "" => Some(list.to_owned()),
        "'" => Some(list.trim_end_matches('\'').to_owned()),
        "\"" => Some(list.trim_end_matches('"').replace("\"\"", "\"")),
        "\u{fffd}" if list.starts_with('[') && list.trim_end_matches(LOST).ends_with(']') => {
            Some(list.to_owned())
        }
        code => {
            let code = code.replace(LOST, "");
            let is_assignment = code.ends_with('=') || code.ends_with("array");
            (is_assignment && code.split('=').all(is_name)).then(|| list.to_owned())
        }
    }
}

pub(super) fn parse(context: Context, list: &str) -> Result<Setup, Error> {
    let list = with_lost_quotes(context, list);
    let lists = innermost_lists(&list)?;
    let is_row = |item: &&str| {
        (item.chars().count() >= 4 || item.contains(LOST) && item.contains('.'))
            && item.chars().all(|c| c == ' ' || cells::character(context, c).is_some())
            && !context.is_own_mark(item)
    };
    let row_of_text = |text: &&str| -> Result<Row, Error> {
        let cell = |c| if c == ' ' { Ok(Content::Empty) } else { cells::mark(context, c) };
        text.chars().map(cell).collect()
    };
    let row_of_items = |items: &Vec<&str>| -> Result<Row, Error> {
        let mut row = Row::new();
        for item in items {
            // Lost characters beside other marks were spaces.
            let mut words: Vec<_> = item.split(LOST).filter(|word| !word.is_empty()).collect();
            if words.is_empty() {
                words.push(item);
            }
            for word in words {
                row.push(cells::field(context, word)?);
            }
        }
        Ok(row)
    };
    let rows: Result<_, _> = match &lists[..] {
        [texts] if texts.iter().any(is_row) => texts.iter().map(row_of_text).collect(),
        _ => lists.iter().map(row_of_items).collect(),
    };
    rows::setup(context, rows?)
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
            // Outside the rows, and before a quote or a bracket, a lost character was a space.
            LOST if open_list.is_none() || rest.starts_with(['"', '\'', '[', '(']) => (None, rest),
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

/// Puts the quotes back if a lost character stands at both ends of every item.
fn with_lost_quotes(context: Context, list: &str) -> String {
    let item = |piece: &'_ str| piece.trim_matches(['[', ']', '(', ')', ',', '\n', ' ']).to_owned();
    let quoted = |item: &str| {
        let inside = item.strip_prefix(LOST)?.strip_suffix(LOST)?;
        let is_cell_or_row = [0, 1, context.size()].contains(&inside.chars().count());
        is_cell_or_row.then(|| format!("'{inside}'"))
    };
    let restored =
        list.split_inclusive(['[', ']', '(', ')', ',', '\n']).map(|piece| match item(piece) {
            item if item.is_empty() => Some(piece.to_owned()),
            item => Some(piece.replacen(&item, &quoted(&item)?, 1)),
        });
    restored.collect::<Option<_>>().unwrap_or_else(|| list.to_owned())
}
