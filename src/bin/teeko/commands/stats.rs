//! `teeko stats`.

use std::collections::BTreeMap;

use teeko::{Colour, Database, HistogramRow, Outcome, Position, Stats, Value};

use super::query;
use crate::context::Context;
use crate::failure::Fallible;
use crate::output::{self, BOLD, styled};
use crate::{board, json, wording};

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

pub fn run(context: &Context, args: &Args) -> Fallible {
    let database = context.open(context.select()?)?;
    let stats = database.stats()?;
    if args.json {
        return output::json(&json::stats(&database, &stats)?);
    }
    let start = Position::start(database.rules());
    let verdict = wording::verdict(&start, database.value(&start)?);
    output::paragraphs([
        format!(
            "{}\n{}",
            wording::rules_line(database.rules()),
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
    let Some(goal) = database.rules().scoring().match_points() else { return String::new() };
    let ending = match stats.perfect_match {
        None => "no game is won, so nobody scores and the match never ends".to_owned(),
        Some(result) => {
            let (first, second) = (result.first_player, result.second_player);
            let winner = if first > second { "first" } else { "second" };
            let (high, low, games) = (first.max(second), first.min(second), result.games);
            format!(
                "whoever moves {winner} in the first game wins {high}–{low}, after {games} games"
            )
        }
    };
    output::wrap(
        &format!(
            "In a match to {goal} with perfect play and the first move alternating, {ending}."
        ),
        "",
    )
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
    let key = match json::is_scored(database.rules()) {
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
            format!("{} {:>6}", wording::number(count), wording::percent(count, all))
        };
        (all > 0).then(|| {
            vec![
                name,
                wording::number(all),
                share(Outcome::Win),
                share(Outcome::Draw),
                share(Outcome::Loss),
            ]
        })
    };
    let tiers = (0..MOVE_PHASE).map(|tier| {
        row(wording::counted(tier as u64, "stone", "stones"), &|stones| stones == tier)
    });
    let phases = [
        row("Drop phase".to_owned(), &|stones| stones < MOVE_PHASE),
        row("Move phase".to_owned(), &|stones| stones == MOVE_PHASE),
    ];
    let table = output::table(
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
            wording::number(drops),
            wording::number(moves),
            bar,
        ]
    });
    let table = output::table(&["", ">Plies", ">Drop phase", ">Move phase", ""], rows);
    let mut text = format!("Decided placements by distance:\n{table}");
    if !by_points.is_empty() {
        let rows = by_points
            .iter()
            .rev()
            .map(|(points, &count)| vec![points.to_string(), wording::number(count)]);
        text += &format!(
            "\n\nDecided placements by the winner's points:\n{}",
            output::table(&[">Points", ">Placements"], rows)
        );
    }
    text
}

fn longest(stats: &Stats) -> String {
    let row = |(position, value): &(Position, Value)| {
        vec![position.to_string(), wording::verdict(position, *value)]
    };
    format!("Longest wins:\n{}", output::table(&["", ""], stats.longest.iter().map(row)))
}
