//! `teeko stats`.

use std::collections::BTreeMap;

use teeko::analysis::{HistogramRow, Stats};
use teeko::api::{StatsReport, wording};
use teeko::game::{Colour, Outcome, Scoring};
use teeko::{Database, Position, Value};

use super::query;
use crate::failure::Fallible;
use crate::flags::GlobalFlags;
use crate::output;
use crate::selection::Selection;
use crate::text::style::{BOLD, styled};
use crate::text::{self, board, layout, numbers};

const EXAMPLES: &str = "\
Examples:
  teeko stats --goals advanced
  teeko stats --scoring tournament
  teeko stats --game dao --json";

const MOVE_PHASE: usize = 8;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let database = Selection::new(flags)?.open()?;
    let stats = database.stats()?;
    if args.json {
        return output::json(&StatsReport::new(&database, &stats)?);
    }
    let start = Position::start(database.rules());
    let verdict = wording::verdict(&start, database.value(&start)?);
    output::paragraphs([
        format!(
            "{}\n{}",
            text::rules_line(database.rules()),
            styled(BOLD, format!("From the start: {verdict}."))
        ),
        perfect_match(&database, &stats),
        openings(&database, &start)?,
        totals(&stats.histogram),
        distances(&stats.histogram),
        longest(&stats),
    ])
}

fn perfect_match(database: &Database, stats: &Stats) -> String {
    let sentence = |target| layout::wrap(&wording::perfect_match(target, stats.perfect_match), "");
    database.rules().scoring().match_points().map(sentence).unwrap_or_default()
}

fn openings(database: &Database, start: &Position) -> Fallible<String> {
    if !start.is_drop_phase() {
        return query::move_list(database, start);
    }
    let label = |value: Value| match value.winner(Colour::Black).zip(value.plies()) {
        None => "=".to_owned(),
        Some((winner, plies)) => {
            let points = value.points().map_or(String::new(), |points| format!(":{points}"));
            format!("{}{plies}{points}", if winner == Colour::Black { 'B' } else { 'R' })
        }
    };
    let moves = database.moves(start)?;
    let cell = |cell| {
        let opening = moves.iter().find(|rated| rated.choice.to() == cell);
        format!("{:^7}", opening.map_or("barred".to_owned(), |rated| label(rated.value)))
    };
    let key = match database.rules().scoring() != Scoring::None {
        true => "B13:2 is a Black win of 2 points in 13 plies",
        false => "B13 is a Black win in 13 plies",
    };
    let chooser = wording::chooser(start).map_or(String::new(), |chooser| format!("\n{chooser}."));
    Ok(format!(
        "The first drop ({key}; = is a draw):{chooser}\n{}",
        board::grid(database.rules().board(), 7, cell)
    ))
}

fn totals(histogram: &[HistogramRow]) -> String {
    let row = |name: String, belongs: &dyn Fn(usize) -> bool| {
        let rows = || histogram.iter().filter(|row| belongs(row.stones));
        let all = rows().map(|row| row.count).sum();
        let share = |outcome| {
            let count =
                rows().filter(|row| row.value.outcome() == outcome).map(|row| row.count).sum();
            format!("{} {:>6}", numbers::number(count), numbers::percent(count, all))
        };
        (all > 0).then(|| {
            vec![
                name,
                numbers::number(all),
                share(Outcome::Win),
                share(Outcome::Draw),
                share(Outcome::Loss),
            ]
        })
    };
    let tiers = (0..MOVE_PHASE).map(|tier| {
        row(numbers::counted(tier as u64, "stone", "stones"), &|stones| stones == tier)
    });
    let phases = [
        row("Drop phase".to_owned(), &|stones| stones < MOVE_PHASE),
        row("Move phase".to_owned(), &|stones| stones == MOVE_PHASE),
    ];
    let table = layout::table(
        &["", ">Placements", ">Wins", ">Draws", ">Losses"],
        tiers.chain(phases).flatten(),
    );
    format!("Outcomes for the side to move:\n{table}")
}

fn distances(histogram: &[HistogramRow]) -> String {
    const BAR: u64 = 30;
    let mut counts: BTreeMap<(u16, Outcome), [u64; 2]> = BTreeMap::new();
    let mut by_points: BTreeMap<u8, u64> = BTreeMap::new();
    for row in histogram {
        if let Some(plies) = row.value.plies() {
            counts.entry((plies, row.value.outcome())).or_default()
                [usize::from(row.stones == MOVE_PHASE)] += row.count;
        }
        if let Some(points) = row.value.points() {
            *by_points.entry(points).or_default() += row.count;
        }
    }
    let most = counts.values().map(|[drops, moves]| drops + moves).max().unwrap_or(1);
    let rows = counts.iter().map(|(&(plies, outcome), &[drops, moves])| {
        let bar = "█".repeat(((drops + moves) * BAR / most) as usize);
        vec![
            outcome.name().to_owned(),
            plies.to_string(),
            numbers::number(drops),
            numbers::number(moves),
            bar,
        ]
    });
    let table = layout::table(&["", ">Plies", ">Drop phase", ">Move phase", ""], rows);
    let mut text = format!("Decided placements by distance:\n{table}");
    if !by_points.is_empty() {
        let rows = by_points
            .iter()
            .rev()
            .map(|(points, &count)| vec![points.to_string(), numbers::number(count)]);
        text += &format!(
            "\n\nDecided placements by the winner's points:\n{}",
            layout::table(&[">Points", ">Placements"], rows)
        );
    }
    text
}

fn longest(stats: &Stats) -> String {
    let row = |(position, value): &(Position, Value)| {
        vec![position.to_string(), wording::verdict(position, *value)]
    };
    format!("Longest wins:\n{}", layout::table(&["", ""], stats.longest.iter().map(row)))
}
