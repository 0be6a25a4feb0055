//! Grades as text and as CSV.

use std::io;

use teeko::Rules;
use teeko::analysis::RatedMove;
use teeko::api::wording;
use teeko::grading::{GameResult, Grade, LapseKind, Mistake, Opponent};
use teeko::notation::Reader;

use super::Graded;
use crate::failure::Fallible;
use crate::output;
use crate::text::style::{BOLD, styled};
use crate::text::{self, board, layout, numbers, printable};

/// How many of the simplest failing positions are drawn.
const DRAWN: usize = 3;

/// One program's report. The first comes under a `heading` of the rules and the seed.
pub fn in_full(
    Graded { command, grade, remark }: &Graded,
    reader: &Reader,
    heading: Option<(&Rules, u64)>,
) -> Fallible {
    let heading =
        heading.map(|(rules, seed)| format!("{}, seed {seed}\n", text::rules_line(rules)));
    let title = format!("{}\n{}", heading.unwrap_or_default(), styled(BOLD, printable(command)));
    let is_told =
        |words: &str| grade.lapses.iter().any(|lapses| lapses.example.detail.contains(words));
    let remark = (remark.iter().filter(|words| !is_told(words)))
        .map(|words| format!("Its last words on standard error:\n  {}", printable(words)));
    let count = numbers::counted(grade.mistakes.len() as u64, "blunder", "blunders");
    let lead = (!grade.mistakes.is_empty()).then(|| format!("{count} in the suite. The simplest:"));
    let mistakes = grade.mistakes.iter().take(DRAWN).map(|mistake| drawn(mistake, reader));
    output::paragraphs(
        [title, wording::grade(grade)].into_iter().chain(remark).chain(lead).chain(mistakes),
    )
}

fn drawn(mistake: &Mistake, reader: &Reader) -> String {
    let after = |caption: &str, rated: &RatedMove| {
        format!(
            "     {caption} {}\n{}",
            rated.choice,
            board::stones(&rated.position, Some(rated.choice))
        )
    };
    let before = format!("     before\n{}", board::stones(&mistake.position, None));
    let boards = layout::side_by_side(&[
        before,
        after("played", &mistake.played),
        after("right", &mistake.right),
    ]);
    let Mistake { position, played, right, .. } = mistake;
    let line = reader.write_position(position);
    let [wrote, meant] =
        [played, right].map(|rated| reader.write_move(position.rules(), rated.choice));
    let theirs = match (&line, &wrote) == (&position.to_string(), &played.choice.to_string()) {
        true => String::new(),
        false => {
            format!("\nIn your notation it was sent {line:?} and played {wrote}, not {meant}.")
        }
    };
    format!(
        "{}\nPosition: {position}{theirs}\n{boards}",
        layout::wrap(&wording::mistake(mistake), "")
    )
}

pub fn side_by_side(programs: &[Graded]) -> Fallible {
    let row = |Graded { command, grade, .. }: &Graded| {
        let against = |opponent| {
            let count = |result| grade.count_games(opponent, result);
            let lost = count(GameResult::Lost) + count(GameResult::Forfeited);
            format!("{}–{}–{lost}", count(GameResult::Won), count(GameResult::Drawn))
        };
        let kept = numbers::percent(grade.kept() as u64, grade.positions() as u64);
        ([printable(command), kept].into_iter())
            .chain(counts(grade).map(|(_, count)| count.to_string()))
            .chain([Opponent::Random, Opponent::Perfect].map(against))
            .chain([slowest(grade).map_or("-".to_owned(), |seconds| seconds + " s")])
            .chain([if grade.given_up { "given up on" } else { "" }.to_owned()])
            .collect()
    };
    let heading = [
        "Program",
        ">Kept",
        ">Blunders",
        ">Illegal",
        ">Timeouts",
        ">Crashes",
        ">Random",
        ">Perfect",
        ">Slowest",
        "",
    ];
    let key = "The counts are of the suite. Against random and perfect play: won–drawn–lost.";
    output::line(format_args!("\n{}\n{key}", layout::table(&heading, programs.iter().map(row))))
}

/// In seconds. `None` if it never moved.
fn slowest(grade: &Grade) -> Option<String> {
    (!grade.slowest.is_zero()).then(|| format!("{:.3}", grade.slowest.as_secs_f64()))
}

fn counts(grade: &Grade) -> [(&'static str, usize); 4] {
    [
        ("blunders", grade.mistakes.len()),
        ("illegal", grade.bad_answers()),
        ("timeouts", grade.lapses_in_suite(LapseKind::Timeout)),
        ("crashes", grade.lapses_in_suite(LapseKind::Crash)),
    ]
}

pub fn csv_row(program: &Graded, with_heading: bool) -> Fallible {
    let (names, fields): (Vec<_>, Vec<_>) = columns(program).into_iter().unzip();
    let mut csv = csv::Writer::from_writer(Vec::new());
    let mut rows = with_heading.then_some(names).into_iter().chain([fields]);
    rows.try_for_each(|row| csv.write_record(row)).map_err(io::Error::from)?;
    csv.flush()?;
    Ok(io::Write::write_all(&mut io::stdout(), csv.get_ref())?)
}

/// Each with its name. Every program has the same, since all are set one suite.
fn columns(Graded { command, grade, remark }: &Graded) -> Vec<(String, String)> {
    let share =
        |kept: usize, positions: usize| format!("{:.4}", kept as f64 / positions.max(1) as f64);
    let mut columns = vec![
        ("program".to_owned(), text::spreadsheet_field(command)),
        ("kept_share".to_owned(), share(grade.kept(), grade.positions())),
    ];
    let parts = [LapseKind::Nonsense, LapseKind::Flood].map(|kind| grade.lapses_in_suite(kind));
    let counts = [("asked", grade.asked), ("kept", grade.kept())].into_iter().chain(counts(grade));
    let counts = counts.chain(["nonsense", "floods"].into_iter().zip(parts));
    columns.extend(counts.map(|(name, count)| (name.to_owned(), count.to_string())));
    columns.extend(grade.skills.iter().map(|score| {
        (score.skill.to_string().replace(' ', "_"), share(score.kept, score.positions))
    }));
    for &opponent in Opponent::ALL {
        columns.extend(GameResult::ALL.iter().map(|&result| {
            (
                format!("{}_{}", opponent.name(), result.name()),
                grade.count_games(opponent, result).to_string(),
            )
        }));
    }
    columns.push(("slowest_seconds".to_owned(), slowest(grade).unwrap_or_default()));
    columns.push(("given_up".to_owned(), grade.given_up.to_string()));
    columns.push((
        "remark".to_owned(),
        text::spreadsheet_field(remark.as_deref().unwrap_or_default()),
    ));
    columns
}
