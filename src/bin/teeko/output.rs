//! Standard output and standard error, with progress bars that show only on a terminal. Styles are
//! dropped in pipes and under `NO_COLOR`.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use teeko::progress::{Stage, Watch};

use crate::failure::Fallible;
use crate::signals;
use crate::text::{BAD, NOTABLE, printable, styled};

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

/// A progress bar, which is cleared from the screen when it is dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn named(job: impl ToString) -> Bar {
        Bar(ProgressBar::no_length().with_prefix(job.to_string()))
    }

    pub fn rename(&self, job: impl ToString) {
        self.0.set_prefix(job.to_string());
    }

    /// A watch that moves this bar. Inside [`signals::with_graceful_stop`], Ctrl-C cancels its job.
    pub fn watch(&self) -> Watch {
        let bar = self.0.clone();
        let last_stage = Mutex::new(None);
        let hidden = bar.is_hidden();
        Watch::new().cancel_when(signals::stop_requested).on_progress(move |progress| {
            if hidden {
                return;
            }
            let previous =
                last_stage.lock().unwrap_or_else(PoisonError::into_inner).replace(progress.stage);
            if previous != Some(progress.stage) {
                bar.set_style(bar_style(progress.stage));
                bar.set_length(progress.total.unwrap_or(u64::MAX));
                bar.tick();
            }
            bar.set_position(progress.done);
        })
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

fn bar_style(stage: Stage) -> ProgressStyle {
    let template = match stage {
        Stage::Moves => "{prefix} {spinner} move phase, ply {pos} ({elapsed})",
        Stage::Tabulating => "{prefix} table {bar:30} {percent}% ({elapsed})",
        Stage::Drops => "{prefix} drops {bar:30} {pos}/{len} ({elapsed})",
        Stage::Proving => "{prefix} proof {bar:30} {percent}% ({elapsed})",
        Stage::Asking => "{prefix} positions {bar:30} {pos}/{len} ({elapsed})",
        Stage::Playing => "{prefix} games {bar:30} {pos}/{len} ({elapsed})",
        Stage::Listing => "{prefix} {bar:30} {percent}% ({elapsed})",
        Stage::Searching => "{prefix} {spinner} {human_pos} positions reached ({elapsed})",
        _ => "{prefix} {spinner} writing ({elapsed})",
    };
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}
