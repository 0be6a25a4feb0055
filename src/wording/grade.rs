//! A program's grade as text.

use super::{counted, list, value};
use crate::game::Colour;
use crate::grading::{GameResult, Grade, LapseKind, Lapses, Mistake, Opponent, Skill};

/// A grade as paragraphs: the suite by skill, the margin of error, the games, the slowest move, and
/// each kind of lapse with its example.
pub fn grade(grade: &Grade) -> String {
    if let [only] = &grade.lapses[..]
        && grade.given_up
        && (grade.asked, only.in_suite, only.in_games) == (1, 1, 0)
    {
        return format!("It could not be graded:\n  {}", only.example);
    }
    let mut lines = Vec::from_iter(margin(grade));
    lines.extend(Opponent::ALL.iter().filter_map(|&opponent| games_against(grade, opponent)));
    if !grade.slowest.is_zero() {
        lines.push(format!("Its slowest move took {:.3} s.", grade.slowest.as_secs_f64()));
    }
    if grade.given_up {
        let cause = match grade.lapses.iter().find(|lapses| lapses.kind == LapseKind::Timeout) {
            Some(timeouts) => format!("after {} timeouts", timeouts.in_suite + timeouts.in_games),
            None => "because it could not play on".to_owned(),
        };
        lines.push(format!(
            "Grading stopped {cause}. The positions that were left count as not kept."
        ));
    }
    let mut paragraphs = vec![suite(grade), lines.join("\n")];
    paragraphs.extend(grade.lapses.iter().map(lapses));
    paragraphs.retain(|text| !text.is_empty());
    paragraphs.join("\n\n")
}

/// A sentence on a move that threw away a win or a draw, and on a move that would have kept it.
pub fn mistake(Mistake { position, skill, played, right }: &Mistake) -> String {
    let after_played = value(played.value, position.to_move());
    let after_right = value(right.value, position.to_move());
    let aim = if *skill == Skill::Other { String::new() } else { format!(" to {skill},") };
    format!(
        "As {},{aim} it played {} ({after_played}); {} was right ({after_right}).",
        position.chooser(),
        played.choice,
        right.choice
    )
}

/// A table with a row for each skill. It is empty if the suite was.
fn suite(grade: &Grade) -> String {
    let Some((share, at_random)) = grade.kept_share().zip(grade.random_share()) else {
        return String::new();
    };
    let row = |name: &dyn std::fmt::Display, kept: usize, positions: usize, shares: [f64; 2]| {
        let [share, at_random] = shares.map(|share| format!("{:.1}%", 100.0 * share));
        let count = format!("{kept} of {positions}");
        format!("\n  {name:<13}  {count:>14}  {share:>6}  {at_random:>11}")
    };
    let rows: String = (grade.skills.iter())
        .map(|s| row(&s.skill, s.kept, s.positions, [s.kept_share, s.random_share]))
        .collect();
    let all = row(&"all", grade.kept(), grade.positions(), [share, at_random]);
    format!("  {:<13}  Kept the value   Share  Random play{rows}{all}", "Skill")
}

/// `None` if the suite was empty.
fn margin(grade: &Grade) -> Option<String> {
    let margin = 100.0 * grade.kept_margin()?;
    let share = 100.0 * grade.kept_share()?;
    Some(format!("It kept the value in {share:.1}% ± {margin:.1}% of positions (95% confidence)."))
}

/// `Against random play: 2 won as Black; 1 won and 1 lost as Red.` `None` if no game was played.
fn games_against(grade: &Grade, opponent: Opponent) -> Option<String> {
    let mut by_colour = Vec::new();
    for colour in [Colour::Black, Colour::Red] {
        let games =
            grade.games.iter().filter(|game| game.opponent == opponent && game.colour == colour);
        let mut results = Vec::new();
        for &result in GameResult::ALL {
            let count = games.clone().filter(|game| game.result == result).count();
            if count > 0 {
                results.push(format!("{count} {}", result.name()));
            }
        }
        if !results.is_empty() {
            by_colour.push(format!("{} as {colour}", list(&results, "and")));
        }
    }
    (!by_colour.is_empty())
        .then(|| format!("Against {} play: {}.", opponent.name(), by_colour.join("; ")))
}

fn lapses(Lapses { kind, in_suite, in_games, example, position }: &Lapses) -> String {
    let (one, many) = match kind {
        LapseKind::Illegal => ("illegal move", "illegal moves"),
        LapseKind::Nonsense => ("answer that was no move", "answers that were no move"),
        LapseKind::Timeout => ("timeout", "timeouts"),
        LapseKind::Crash => ("crash", "crashes"),
        LapseKind::Flood => ("flood of output", "floods of output"),
    };
    let count = counted((in_suite + in_games) as u64, one, many);
    let in_games =
        if *in_games > 0 { format!(", {in_games} of them in games") } else { String::new() };
    format!("{count}{in_games}. The first, at {position}:\n  {example}")
}
