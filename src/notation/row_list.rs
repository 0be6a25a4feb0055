//! A board as a list of rows, as Python, NumPy, JSON or C writes it.

use super::glyphs::{self, Glyph};
use super::{Context, Setup};
use crate::game::Problem;

/// The list in `text`, if that is what it is, without any `board =`, `array(…)` or CSV quoting around it.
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
        code => {
            let is_assignment = code.ends_with('=') || code.ends_with("array");
            (is_assignment && code.split('=').all(is_name)).then(|| list.to_owned())
        }
    }
}

pub(super) fn parse(context: Context, list: &str) -> Result<Setup, Problem> {
    let groups = innermost_lists(list)?;
    let is_row = |item: &&str| {
        item.chars().count() >= 4
            && item.chars().all(|c| c == ' ' || context.known(c).is_some())
            && context.own_mark(item).is_none()
    };
    let row_of_text = |text: &str| -> Result<Vec<Glyph>, Problem> {
        text.chars().map(|c| if c == ' ' { Ok(None) } else { context.mark(c) }).collect()
    };
    let rows: Result<Vec<_>, _> = match &groups[..] {
        [texts] if texts.iter().any(is_row) => texts.iter().copied().map(row_of_text).collect(),
        rows => {
            rows.iter().map(|row| row.iter().map(|item| context.field(item)).collect()).collect()
        }
    };
    glyphs::setup(context.board(), &rows?)
}

/// The items of each list that holds no other.
fn innermost_lists(mut text: &str) -> Result<Vec<Vec<&str>>, Problem> {
    let unbalanced = |what| Problem::Unreadable(format!("the list's {what} do not pair up"));
    let (mut lists, mut items, mut depth) = (Vec::new(), None::<Vec<&str>>, 0_usize);
    while let Some(first) = text.chars().next() {
        let mut rest = &text[first.len_utf8()..];
        let mut item = None;
        match first {
            '[' | '(' => {
                if let Some(stray) = items.replace(Vec::new()).and_then(|mut items| items.pop()) {
                    return Err(Problem::quoting(stray, "stands outside the rows"));
                }
                depth += 1;
            }
            ']' | ')' => {
                depth = depth.checked_sub(1).ok_or_else(|| unbalanced("brackets"))?;
                lists.extend(items.take());
            }
            '"' | '\'' => {
                let (quoted, after) = rest.split_once(first).ok_or_else(|| unbalanced("quotes"))?;
                (item, rest) = (Some(quoted), after);
            }
            ',' | ';' | ' ' | '\t' | '\n' => {}
            _ => {
                let end = text.find(|c| "[](),; \t\n".contains(c)).unwrap_or(text.len());
                (item, rest) = (Some(&text[..end]), &text[end..]);
            }
        }
        if let Some(item) = item {
            items
                .as_mut()
                .ok_or_else(|| Problem::quoting(item, "stands outside the rows"))?
                .push(item);
        }
        text = rest;
    }
    if depth == 0 { Ok(lists) } else { Err(unbalanced("brackets")) }
}
