//! Grades as text and as CSV: a report on each program, and rows that compare programs.

use teeko::analysis::RatedMove;
use teeko::grading::{GameResult, Grade, LapseKind, Mistake, Opponent};
use teeko::notation::Reader;
use teeko::report::ProgramReport;
use teeko::wording;

use crate::failure::Fallible;
use crate::text::{self, BOLD, printable, spreadsheet_field, styled};
use crate::{board, output};

/// How many blunders are shown with boards, the simplest first.
const MISTAKES_SHOWN: usize = 3;

pub fn print_program(
    ProgramReport { program: command, grade, remark }: &ProgramReport,
    reader: &Reader,
) -> Fallible {
    let mut paragraphs =
        vec![format!("\n{}", styled(BOLD, printable(command))), wording::grade(grade)];
    // The example of a crash may have quoted the same lines already.
    if let Some(remark) = remark
        && !grade.lapses.iter().any(|lapses| lapses.example.contains(remark))
    {
        paragraphs.push(format!("Its last lines on standard error:\n  {}", printable(remark)));
    }
    if !grade.mistakes.is_empty() {
        let count = text::counted(grade.mistakes.len() as u64, "blunder", "blunders");
        paragraphs.push(format!("{count} in the suite. The simplest:"));
    }
    for mistake in grade.mistakes.iter().take(MISTAKES_SHOWN) {
        paragraphs.push(explain(mistake, reader));
    }
    output::paragraphs(paragraphs)
}

/// A blunder in words, above boards of the position, the move played and the right move.
fn explain(mistake: &Mistake, reader: &Reader) -> String {
    let Mistake { position, played, right, .. } = mistake;
    let mut text = format!("{}\nPosition: {position}", text::wrap(&wording::mistake(mistake), ""));

    let sent = reader.write_position(position);
    let wrote = reader.write_move(position.rules(), played.choice);
    if sent != position.to_string() || wrote != played.choice.to_string() {
        let better = reader.write_move(position.rules(), right.choice);
        text +=
            &format!("\nIn your notation it was sent {sent:?} and played {wrote}, not {better}.");
    }

    let before = format!("     before\n{}", board::stones(position, None));
    let after = |caption: &str, rated: &RatedMove| {
        let stones = board::stones(&rated.position, Some(rated.choice));
        format!("     {caption} {}\n{stones}", rated.choice)
    };
    let boards = text::side_by_side(&[before, after("played", played), after("right", right)]);
    format!("{text}\n{boards}")
}

pub fn print_comparison(programs: &[ProgramReport]) -> Fallible {
    let heading = [
        "Program",
        ">Kept",
        ">Margin",
        ">Blunders",
        ">Illegal",
        ">Timeouts",
        ">Crashes",
        ">Random",
        ">Perfect",
        ">Slowest",
        "",
    ];
    let table = text::table(&heading, programs.iter().map(comparison_row));
    let key = "Random and Perfect are games won–drawn–lost. The other counts are of the suite's positions.\n\
        Where two programs' margins overlap, the difference may be chance: more positions narrow them.";
    output::line(format_args!("\n{table}\n{key}"))
}

fn comparison_row(program: &ProgramReport) -> Vec<String> {
    let ProgramReport { program: command, grade, .. } = program;
    let kept = text::percent(grade.kept() as u64, grade.positions() as u64);
    let margin =
        grade.kept_margin().map_or("-".to_owned(), |margin| format!("± {:.1}%", 100.0 * margin));
    let mut row = vec![printable(command), kept, margin];
    row.extend(failures(grade).map(|(_, count)| count.to_string()));
    for opponent in [Opponent::Random, Opponent::Perfect] {
        let count = |result| grade.count_games(opponent, result);
        let lost = count(GameResult::Lost) + count(GameResult::Forfeited);
        row.push(format!("{}–{}–{lost}", count(GameResult::Won), count(GameResult::Drawn)));
    }
    row.push(slowest_seconds(grade).map_or("-".to_owned(), |seconds| seconds + " s"));
    row.push(if grade.given_up { "stopped early" } else { "" }.to_owned());
    row
}

pub fn print_row(program: &ProgramReport, with_heading: bool) -> Fallible {
    let (names, fields) = columns(program).into_iter().unzip();
    if with_heading { output::csv([names, fields]) } else { output::csv([fields]) }
}

/// The name and value of each column. All programs are asked the same suite, so they all get the
/// same columns.
fn columns(program: &ProgramReport) -> Vec<(String, String)> {
    let ProgramReport { program: command, grade, remark } = program;
    let share = |share: Option<f64>| share.map_or(String::new(), |share| format!("{share:.4}"));
    let mut columns = Vec::new();
    let mut add = |name: &str, value: String| columns.push((name.to_owned(), value));
    add("program", spreadsheet_field(command));
    add("kept_share", share(grade.kept_share()));
    add("asked", grade.asked.to_string());
    add("kept", grade.kept().to_string());
    for (name, count) in failures(grade) {
        add(name, count.to_string());
    }
    for score in &grade.skills {
        add(&score.skill.to_string().replace(' ', "_"), share(Some(score.kept_share)));
    }
    for &opponent in Opponent::ALL {
        for &result in GameResult::ALL {
            let name = format!("{}_{}", opponent.name(), result.name());
            add(&name, grade.count_games(opponent, result).to_string());
        }
    }
    add("slowest_seconds", slowest_seconds(grade).unwrap_or_default());
    add("given_up", grade.given_up.to_string());
    add("remark", spreadsheet_field(remark.as_deref().unwrap_or_default()));
    add("kept_margin", share(grade.kept_margin()));
    columns
}

/// The name and count of each kind of failure in the suite.
fn failures(grade: &Grade) -> [(&'static str, usize); 4] {
    [
        ("blunders", grade.mistakes.len()),
        ("illegal", grade.bad_answers()),
        ("timeouts", grade.lapses_in_suite(LapseKind::Timeout)),
        ("crashes", grade.lapses_in_suite(LapseKind::Crash)),
    ]
}

/// The time of the slowest move. `None` if the program never moved.
fn slowest_seconds(grade: &Grade) -> Option<String> {
    let slowest = grade.slowest;
    (!slowest.is_zero()).then(|| format!("{:.3}", slowest.as_secs_f64()))
}
