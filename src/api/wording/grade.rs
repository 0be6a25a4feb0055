//! What grading found.

use super::{counted, list, value};
use crate::game::Colour;
use crate::grading::{GameResult, Grade, Grader, LapseKind, Lapses, Mistake, Opponent};

/// A grade as paragraphs: the suite by skill, the games, the slowest move, and each kind of lapse
/// with its example.
pub fn grade(grade: &Grade) -> String {
    let slowest = (!grade.slowest.is_zero())
        .then(|| format!("Its slowest move took {:.3} s.", grade.slowest.as_secs_f64()));
    let given_up = grade.given_up.then(|| {
        format!(
            "After {} timeouts running it was asked no more. What it was not asked counts as not kept.",
            Grader::MAX_SILENCES
        )
    });
    let games = Opponent::ALL.iter().filter_map(|&opponent| games_against(grade, opponent));
    let paragraphs =
        [suite(grade), games.chain(slowest).chain(given_up).collect::<Vec<_>>().join("\n")];
    let paragraphs = paragraphs.into_iter().chain(grade.lapses.iter().map(lapses));
    paragraphs.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// A sentence on a move that lost the value, and on a right one.
pub fn mistake(Mistake { position, skill, played, right }: &Mistake) -> String {
    let [after_played, after_right] =
        [played, right].map(|rated| value(rated.value, position.to_move()));
    format!(
        "As {}, to {skill}, it played {} ({after_played}); {} was right ({after_right}).",
        position.chooser(),
        played.choice,
        right.choice
    )
}

fn suite(grade: &Grade) -> String {
    let row = |name: &dyn std::fmt::Display, kept: usize, positions: usize, at_random: f64| {
        let percent = |part: f64| format!("{:.1}%", 100.0 * part / positions as f64);
        let count = format!("{kept} of {positions}");
        format!(
            "\n  {name:<13}  {count:>14}  {:>6}  {:>11}",
            percent(kept as f64),
            percent(at_random)
        )
    };
    let rows: String = (grade.skills.iter())
        .map(|score| row(&score.skill, score.kept, score.positions, score.kept_at_random))
        .collect();
    if rows.is_empty() {
        return rows;
    }
    let all = row(&"all", grade.kept(), grade.positions(), grade.kept_at_random());
    format!("  {:<13}  Kept the value   Share  Random play{rows}{all}", "Skill")
}

fn games_against(grade: &Grade, opponent: Opponent) -> Option<String> {
    let as_colour = |colour: Colour| {
        let games =
            grade.games.iter().filter(|game| (game.opponent, game.colour) == (opponent, colour));
        let told = |&result: &GameResult| {
            let count = games.clone().filter(|game| game.result == result).count();
            (count > 0).then(|| format!("{count} {}", result.name()))
        };
        let results: Vec<_> = GameResult::ALL.iter().filter_map(told).collect();
        (!results.is_empty()).then(|| format!("{} as {colour}", list(&results, "and")))
    };
    let colours: Vec<_> = [Colour::Black, Colour::Red].into_iter().filter_map(as_colour).collect();
    (!colours.is_empty())
        .then(|| format!("Against {} play: {}.", opponent.name(), colours.join("; ")))
}

fn lapses(Lapses { in_suite, in_games, example, position }: &Lapses) -> String {
    let (one, many) = match example.kind {
        LapseKind::Illegal => ("illegal move", "illegal moves"),
        LapseKind::Nonsense => ("answer that was no move", "answers that were no move"),
        LapseKind::Timeout => ("timeout", "timeouts"),
        LapseKind::Crash => ("crash", "crashes"),
        LapseKind::Flood => ("flood of output", "floods of output"),
    };
    let count = counted((in_suite + in_games) as u64, one, many);
    let in_games =
        if *in_games > 0 { format!(", {in_games} of them in games") } else { String::new() };
    format!("{count}{in_games}. The first, at {position}:\n  {}", example.detail)
}
