//! Grades as text: a report on each program, and a table that compares programs.

use teeko::analysis::RatedMove;
use teeko::api::wording;
use teeko::grading::{GameResult, Mistake, Opponent};
use teeko::notation::Reader;

use super::graded::Graded;
use crate::failure::Fallible;
use crate::output;
use crate::text::style::{BOLD, styled};
use crate::text::{board, layout, numbers, printable};

/// How many blunders are shown with boards, the simplest first.
const MISTAKES_SHOWN: usize = 3;

pub fn print_program(Graded { command, grade, remark }: &Graded, reader: &Reader) -> Fallible {
    let mut paragraphs =
        vec![format!("\n{}", styled(BOLD, printable(command))), wording::grade(grade)];
    // The example of a crash may have quoted the same lines already.
    if let Some(remark) = remark
        && !grade.lapses.iter().any(|lapses| lapses.example.detail.contains(remark))
    {
        paragraphs.push(format!("Its last lines on standard error:\n  {}", printable(remark)));
    }
    if !grade.mistakes.is_empty() {
        let count = numbers::counted(grade.mistakes.len() as u64, "blunder", "blunders");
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
    let mut text =
        format!("{}\nPosition: {position}", layout::wrap(&wording::mistake(mistake), ""));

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
    let boards = layout::side_by_side(&[before, after("played", played), after("right", right)]);
    format!("{text}\n{boards}")
}

pub fn print_comparison(programs: &[Graded]) -> Fallible {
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
    let table = layout::table(&heading, programs.iter().map(comparison_row));
    let key = "Random and Perfect are games won–drawn–lost. The other counts are of the suite's positions.\n\
        Where two programs' margins overlap, the difference may be chance: more positions narrow them.";
    output::line(format_args!("\n{table}\n{key}"))
}

fn comparison_row(program: &Graded) -> Vec<String> {
    let Graded { command, grade, .. } = program;
    let kept = numbers::percent(grade.kept() as u64, grade.positions() as u64);
    let margin =
        grade.kept_margin().map_or("-".to_owned(), |margin| format!("± {:.1}%", 100.0 * margin));
    let mut row = vec![printable(command), kept, margin];
    row.extend(program.failures().map(|(_, count)| count.to_string()));
    for opponent in [Opponent::Random, Opponent::Perfect] {
        let count = |result| grade.count_games(opponent, result);
        let lost = count(GameResult::Lost) + count(GameResult::Forfeited);
        row.push(format!("{}–{}–{lost}", count(GameResult::Won), count(GameResult::Drawn)));
    }
    row.push(program.slowest_seconds().map_or("-".to_owned(), |seconds| seconds + " s"));
    row.push(if grade.given_up { "stopped early" } else { "" }.to_owned());
    row
}
