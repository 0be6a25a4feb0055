//! Standard output and standard error. Styles are dropped in pipes and under `NO_COLOR`.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::failure::Fallible;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

pub fn styled(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Prints paragraphs with blank lines between them, leaving out the empty ones.
pub fn paragraphs(paragraphs: impl IntoIterator<Item = String>) -> Fallible {
    let paragraphs: Vec<_> = paragraphs.into_iter().filter(|text| !text.is_empty()).collect();
    line(paragraphs.join("\n\n"))
}

pub fn line(text: impl Display) -> Fallible {
    Ok(anstream::stdout().write_all(format!("{text}\n").as_bytes())?)
}

pub fn json(value: &impl Serialize) -> Fallible {
    let mut text = Vec::new();
    json_line(&mut text, value)?;
    Ok(io::stdout().write_all(&text)?)
}

pub fn json_line(mut out: impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut out, value)?;
    out.write_all(b"\n")
}

/// A line on standard error. If even that is closed there is nobody left to tell.
pub fn note(text: impl Display) {
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn warning(text: impl Display) {
    note(format_args!("{} {text}", styled(NOTABLE, "warning:")));
}

pub fn error(text: impl Display) {
    note(format_args!("{} {text}", styled(BAD, "error:")));
}

/// Lines up rows of cells under a heading. A heading that starts with `>` aligns its column right.
pub fn table(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let width = |cell: &str| {
        anstream::adapter::strip_str(cell).map(|text| text.chars().count()).sum::<usize>()
    };
    let titles = heading.iter().map(|title| styled(BOLD, title.trim_start_matches('>'))).collect();
    let untitled = heading.iter().all(|title| title.trim_start_matches('>').is_empty());
    let rows: Vec<Vec<String>> = (!untitled).then_some(titles).into_iter().chain(rows).collect();
    let widest =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| width(cell)).max();
    let widths: Vec<_> = (0..heading.len()).map(|column| widest(column).unwrap_or(0)).collect();
    let lay_out = |row: &Vec<String>| {
        let pad = |((cell, title), widest): ((&String, &&str), &usize)| {
            let gap = " ".repeat(widest - width(cell));
            if title.starts_with('>') { format!("{gap}{cell}") } else { format!("{cell}{gap}") }
        };
        let cells: Vec<_> = row.iter().zip(heading).zip(&widths).map(pad).collect();
        format!("  {}", cells.join("  ").trim_end())
    };
    rows.iter().map(lay_out).collect::<Vec<_>>().join("\n")
}

/// Joins words into lines that fit a terminal.
pub fn wrap(text: &str, indent: &str) -> String {
    const WIDTH: usize = 88;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("{indent}{word}")),
        }
    }
    lines.join("\n")
}
