//! Standard output and standard error. Styles are dropped in pipes and under `NO_COLOR`.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use crate::failure::Fallible;
use crate::text::printable;
use crate::text::style::{BAD, NOTABLE, styled};

/// Prints paragraphs with blank lines between them, leaving out the empty ones.
pub fn paragraphs(paragraphs: impl IntoIterator<Item = String>) -> Fallible {
    let paragraphs: Vec<_> = paragraphs.into_iter().filter(|text| !text.is_empty()).collect();
    line(paragraphs.join("\n\n"))
}

pub fn line(text: impl Display) -> Fallible {
    Ok(anstream::stdout().write_all(format!("{text}\n").as_bytes())?)
}

/// Prints the report while serialising it, so a long report is never whole in memory.
pub fn json(report: &impl Serialize) -> Fallible {
    let mut out = io::BufWriter::with_capacity(64 << 10, io::stdout().lock());
    json_line(&mut out, report)?;
    Ok(out.flush()?)
}

pub fn json_line(out: &mut impl Write, report: &impl Serialize) -> Fallible {
    serde_json::to_writer(&mut *out, report)?;
    Ok(out.write_all(b"\n")?)
}

/// Prints rows of CSV.
pub fn csv(rows: impl IntoIterator<Item = Vec<String>>) -> Fallible {
    // Write to memory first, because the `csv` crate's error would hide a closed pipe.
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).map_err(io::Error::from)?;
    }
    writer.flush()?;
    Ok(io::stdout().write_all(writer.get_ref())?)
}

pub fn note(text: impl Display) {
    to_stderr("", &text);
}

pub fn warning(text: impl Display) {
    to_stderr(&styled(NOTABLE, "warning: "), &text);
}

pub fn error(text: impl Display) {
    to_stderr(&styled(BAD, "error: "), &text);
}

/// Ignores a failed write, since there is nowhere left to report it.
fn to_stderr(label: &str, text: &dyn Display) {
    let lines: Vec<_> = text.to_string().split('\n').map(printable).collect();
    let _ = anstream::stderr().write_all(format!("{label}{}\n", lines.join("\n")).as_bytes());
}
