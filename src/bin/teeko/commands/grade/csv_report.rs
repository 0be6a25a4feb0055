//! Grades as CSV, with a row for each program.

use teeko::grading::{GameResult, LapseKind, Opponent};

use super::graded::Graded;
use crate::failure::Fallible;
use crate::output;
use crate::text::spreadsheet_field;

pub fn print_row(program: &Graded, with_heading: bool) -> Fallible {
    let (names, fields) = columns(program).into_iter().unzip();
    if with_heading { output::csv([names, fields]) } else { output::csv([fields]) }
}

/// The name and value of each column. All programs are asked the same suite, so they all get the
/// same columns.
fn columns(program: &Graded) -> Vec<(String, String)> {
    let Graded { command, grade, remark } = program;
    let share = |kept: usize, total: usize| format!("{:.4}", kept as f64 / total.max(1) as f64);
    let mut columns = Vec::new();
    let mut add = |name: &str, value: String| columns.push((name.to_owned(), value));
    add("program", spreadsheet_field(command));
    add("kept_share", share(grade.kept(), grade.positions()));
    add("asked", grade.asked.to_string());
    add("kept", grade.kept().to_string());
    for (name, count) in program.failures() {
        add(name, count.to_string());
    }
    add("nonsense", grade.lapses_in_suite(LapseKind::Nonsense).to_string());
    add("floods", grade.lapses_in_suite(LapseKind::Flood).to_string());
    for score in &grade.skills {
        add(&score.skill.to_string().replace(' ', "_"), share(score.kept, score.positions));
    }
    for &opponent in Opponent::ALL {
        for &result in GameResult::ALL {
            let name = format!("{}_{}", opponent.name(), result.name());
            add(&name, grade.count_games(opponent, result).to_string());
        }
    }
    add("slowest_seconds", program.slowest_seconds().unwrap_or_default());
    add("given_up", grade.given_up.to_string());
    add("remark", spreadsheet_field(remark.as_deref().unwrap_or_default()));
    add("kept_margin", grade.kept_margin().map_or(String::new(), |margin| format!("{margin:.4}")));
    columns
}
