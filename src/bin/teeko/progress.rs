//! Progress bars on standard error, which show only on a terminal.

use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};
use teeko::progress::{Progress, Stage};

/// A progress bar, which is cleared from the screen when it is dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn named(job: impl ToString) -> Bar {
        Bar(ProgressBar::no_length().with_prefix(job.to_string()))
    }

    pub fn rename(&self, job: impl ToString) {
        self.0.set_prefix(job.to_string());
    }

    /// A callback for the library's `on_progress` methods.
    pub fn listener(&self) -> impl Fn(Progress) + Send + Sync + 'static + use<> {
        let bar = self.0.clone();
        let last_stage = Mutex::new(None);
        let hidden = bar.is_hidden();
        move |progress| {
            if hidden {
                return;
            }
            let previous =
                last_stage.lock().unwrap_or_else(PoisonError::into_inner).replace(progress.stage);
            if previous != Some(progress.stage) {
                bar.set_style(style(progress.stage));
                bar.set_length(progress.total.unwrap_or(u64::MAX));
                bar.tick();
            }
            bar.set_position(progress.done);
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

fn style(stage: Stage) -> ProgressStyle {
    let template = match stage {
        Stage::Moves => "{prefix} {spinner} move phase, ply {pos} ({elapsed})",
        Stage::Tabulating => "{prefix} table {bar:30} {percent}% ({elapsed})",
        Stage::Drops => "{prefix} drops {bar:30} {pos}/{len} ({elapsed})",
        Stage::Proving => "{prefix} proof {bar:30} {percent}% ({elapsed})",
        Stage::Asking => "{prefix} positions {bar:30} {pos}/{len} ({elapsed})",
        Stage::Playing => "{prefix} games {bar:30} {pos}/{len} ({elapsed})",
        Stage::Searching => "{prefix} {spinner} {human_pos} positions reached ({elapsed})",
        _ => "{prefix} {spinner} writing ({elapsed})",
    };
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}
