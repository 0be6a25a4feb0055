//! The result of grading one program, and the figures that several reports show.

use teeko::grading::{Grade, LapseKind};

pub struct Graded<'a> {
    pub command: &'a str,
    pub grade: Grade,
    /// The last lines that the program wrote to standard error.
    pub remark: Option<String>,
}

impl Graded<'_> {
    /// The name and count of each kind of failure in the suite.
    pub fn failures(&self) -> [(&'static str, usize); 4] {
        [
            ("blunders", self.grade.mistakes.len()),
            ("illegal", self.grade.bad_answers()),
            ("timeouts", self.grade.lapses_in_suite(LapseKind::Timeout)),
            ("crashes", self.grade.lapses_in_suite(LapseKind::Crash)),
        ]
    }

    /// The time of the slowest move. `None` if the program never moved.
    pub fn slowest_seconds(&self) -> Option<String> {
        let slowest = self.grade.slowest;
        (!slowest.is_zero()).then(|| format!("{:.3}", slowest.as_secs_f64()))
    }
}
