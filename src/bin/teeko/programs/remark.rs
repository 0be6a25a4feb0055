//! Picks what a report quotes from a program's standard error.

/// How much of standard error is quoted in a report.
const MAX_CHARS: usize = 300;

const PYTHON_TRACEBACK: &str = "Traceback (most recent call last):";

/// The last two lines that are not indented. Most languages indent the frames of a stack trace, and
/// print the error's message either last or just before a closing note.
pub fn last_lines(stderr: &str) -> Option<String> {
    let is_message = |line: &&str| !line.trim().is_empty() && !line.starts_with([' ', '\t']);
    let messages: Vec<_> = stderr.trim().lines().filter(is_message).collect();
    let mut last = messages[messages.len().saturating_sub(2)..].to_vec();
    last.dedup();
    if let Some(heading) = last.first_mut().filter(|line| **line == PYTHON_TRACEBACK) {
        *heading = innermost_own_frame(stderr).unwrap_or(PYTHON_TRACEBACK);
    }
    (!last.is_empty()).then(|| last.join(" | ").chars().take(MAX_CHARS).collect())
}

/// The last frame of a Python traceback that is neither in Python's library nor in a package.
fn innermost_own_frame(stderr: &str) -> Option<&str> {
    let (_, traceback) = stderr.rsplit_once(PYTHON_TRACEBACK)?;
    let is_library = |frame: &str| {
        ["/lib/python", "/lib64/python", "\\Lib\\", "\"<"].iter().any(|part| frame.contains(part))
    };
    let mut frames = traceback.lines().filter(|line| line.starts_with("  File \""));
    frames.rfind(|frame| !is_library(frame)).map(str::trim)
}
