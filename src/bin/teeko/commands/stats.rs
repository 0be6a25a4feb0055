//! `teeko stats`: the counts of wins, draws and losses, the openings and the longest wins.

use std::collections::BTreeMap;

use teeko::analysis::{HistogramRow, RatedPosition, Reachable, ReachableSearch, Stats};
use teeko::game::{Colour, Outcome, Scoring};
use teeko::report::StatsReport;
use teeko::{Database, Error, Position, Rules, Value, wording};

use super::query;
use crate::failure::Fallible;
use crate::flags::GlobalFlags;
use crate::output::Bar;
use crate::selection::Selection;
use crate::text::{self, BOLD, styled};
use crate::{board, output, signals};

const EXAMPLES: &str = "\
Examples:
  teeko stats --goals advanced
  teeko stats --scoring tournament
  teeko stats --reachable
  teeko stats --game dao --json";

/// The length of the histogram's longest bar.
const BAR_WIDTH: u64 = 30;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also count the positions that can arise in play from the start
    #[arg(long)]
    reachable: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let selection = Selection::new(flags)?;
    // The search is prepared first, so that a lack of memory is reported before any long work.
    let search = args.reachable.then(|| ReachableSearch::new(&selection.rules)).transpose()?;
    let database = selection.open()?;
    let stats = database.stats()?;
    let reachable = search.map(|search| run_search(search, database.rules())).transpose()?;
    if args.json {
        return output::json(&StatsReport { stats, reachable });
    }
    let all_stones = 2 * database.rules().stones_each();
    let start = stats.start_value.position;
    let verdict = wording::verdict(&start, stats.start_value.value);
    let verdict = styled(BOLD, format!("From the start: {verdict}."));
    output::paragraphs([
        format!("{}\n{verdict}", text::rules_line(database.rules())),
        perfect_match(&database, &stats),
        openings(&database, &start)?,
        totals(&stats.histogram, all_stones),
        reachable.map(reachable_sentence).unwrap_or_default(),
        by_distance(&stats.histogram, all_stones),
        by_points(&stats.histogram),
        longest(&stats),
    ])
}

/// Runs the search with a progress bar, which Ctrl-C clears before the process ends.
fn run_search(search: ReachableSearch, rules: &Rules) -> Result<Reachable, Error> {
    signals::with_graceful_stop(|| {
        let bar = Bar::named(rules);
        search.watch(bar.watch()).count()
    })
}

fn reachable_sentence(reachable: Reachable) -> String {
    let sentence = format!(
        "Reachable from the start: {} positions, or {} up to rotation and reflection. Each has its \
         colours and its side to move, and finished games are included.",
        text::number(reachable.positions),
        text::number(reachable.classes)
    );
    text::wrap(&sentence, "")
}

/// How a match between perfect players ends. Empty if the rules have no scoring.
fn perfect_match(database: &Database, stats: &Stats) -> String {
    let Some(target) = database.rules().scoring().match_points() else { return String::new() };
    text::wrap(&wording::perfect_match(target, stats.perfect_match), "")
}

/// The value of each first move: on a board if it is a drop, and otherwise in a list.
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
    let key = if database.rules().scoring() == Scoring::None {
        "B13 is a Black win in 13 plies"
    } else {
        "B13:2 is a Black win of 2 points in 13 plies"
    };
    let chooser = wording::chooser(start).map_or(String::new(), |chooser| format!("\n{chooser}."));
    Ok(format!(
        "The first drop ({key}; = is a draw):{chooser}\n{}",
        board::grid(database.rules().board(), 7, cell)
    ))
}

/// The wins, draws and losses for each number of stones, and for each phase.
fn totals(histogram: &[HistogramRow], all_stones: usize) -> String {
    let mut groups: Vec<_> = (0..all_stones)
        .map(|stones| (text::counted(stones as u64, "stone", "stones"), stones..=stones))
        .collect();
    groups.push(("Drop phase".to_owned(), 0..=all_stones - 1));
    groups.push(("Move phase".to_owned(), all_stones..=all_stones));

    let mut rows = Vec::new();
    for (name, stones) in groups {
        let group = || histogram.iter().filter(|row| stones.contains(&row.stones));
        let total = group().map(|row| row.count).sum();
        if total == 0 {
            continue;
        }
        let mut cells = vec![name, text::number(total)];
        for outcome in [Outcome::Win, Outcome::Draw, Outcome::Loss] {
            let count =
                group().filter(|row| row.value.outcome() == outcome).map(|row| row.count).sum();
            cells.push(format!("{} {:>6}", text::number(count), text::percent(count, total)));
        }
        rows.push(cells);
    }
    let table = text::table(&["", ">Placements", ">Wins", ">Draws", ">Losses"], rows);
    format!("Outcomes for the side to move:\n{table}")
}

fn by_distance(histogram: &[HistogramRow], all_stones: usize) -> String {
    let mut counts: BTreeMap<(u16, Outcome), [u64; 2]> = BTreeMap::new();
    for row in histogram {
        let Some(plies) = row.value.plies() else { continue };
        let [drops, moves] = counts.entry((plies, row.value.outcome())).or_default();
        let phase = if row.stones == all_stones { moves } else { drops };
        *phase += row.count;
    }
    let largest = counts.values().map(|[drops, moves]| drops + moves).max().unwrap_or(1);
    let has_drops = histogram.iter().any(|row| row.stones < all_stones);
    let rows = counts.into_iter().map(|((plies, outcome), [drops, moves])| {
        let mut cells = vec![outcome.name().to_owned(), plies.to_string()];
        if has_drops {
            cells.push(text::number(drops));
        }
        cells.push(text::number(moves));
        cells.push("█".repeat(((drops + moves) * BAR_WIDTH / largest) as usize));
        cells
    });
    let table = if has_drops {
        text::table(&["", ">Plies", ">Drop phase", ">Move phase", ""], rows)
    } else {
        text::table(&["", ">Plies", ">Placements", ""], rows)
    };
    format!("Decided placements by distance:\n{table}")
}

/// Empty if the rules have no scoring.
fn by_points(histogram: &[HistogramRow]) -> String {
    let mut counts: BTreeMap<u8, u64> = BTreeMap::new();
    for row in histogram {
        if let Some(points) = row.value.points() {
            *counts.entry(points).or_default() += row.count;
        }
    }
    if counts.is_empty() {
        return String::new();
    }
    let row = |(points, count): (u8, u64)| vec![points.to_string(), text::number(count)];
    let table = text::table(&[">Points", ">Placements"], counts.into_iter().rev().map(row));
    format!("Decided placements by the winner's points:\n{table}")
}

fn longest(stats: &Stats) -> String {
    let row = |RatedPosition { position, value, .. }: &RatedPosition| {
        vec![position.to_string(), wording::verdict(position, *value)]
    };
    format!("Longest wins:\n{}", text::table(&["", ""], stats.longest.iter().map(row)))
}
