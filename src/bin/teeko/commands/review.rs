//! `teeko review`.

use std::io::{self, Write};

use serde_json::json;
use teeko::{Colour, InputError, Mark, Record, Review, ReviewedPly, Rules, Tally};

use crate::context::{self, Context, Opening};
use crate::failure::{Failure, Fallible};
use crate::json::{self, Text};
use crate::logs::{self, Log};
use crate::output::{self, BAD, BOLD, NOTABLE, styled};
use crate::wording;

const EXAMPLES: &str = "\
Examples:
  teeko review 'c3 a1 b3 a2 c2 e5 b2'
  teeko review games.txt --goals advanced
  teeko review - --json < games.txt";

const HEADING: &str = "# To grade, give this to: teeko review";

/// How many bad games are named on standard error. The JSON has them all.
const NAMED_REFUSALS: usize = 20;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The moves of a game, or files of games with blank lines between them; - is standard input
    #[arg(value_name = "GAME|FILE", required = true)]
    games: Vec<String>,
    /// The position that the games begin from [default: the start]
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    /// The side to move in that position: black or red
    #[arg(long, value_name = "SIDE", requires = "from", hide_possible_values = true,
          value_parser = context::side_parser())]
    turn: Option<Colour>,
    /// Show every ply of every game, not a line for each game
    #[arg(long)]
    full: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// The grades and results of all the games so far, Black's first.
#[derive(Default)]
struct Summary {
    games: u64,
    wins: [u64; 2],
    tallies: [Tally; 2],
}

const SIDES: [Colour; 2] = [Colour::Black, Colour::Red];

pub fn run(context: &Context, args: &Args) -> Fallible {
    let selection = context.select()?;
    let opening =
        Opening { position: args.from.iter().cloned().collect(), moves: None, turn: args.turn };
    let start = opening.record(&selection.rules)?.start();
    let logs = logs::read(&args.games, &start)?;
    warn_of_other_rules(&logs, &selection.rules);
    let mut games = logs
        .iter()
        .flat_map(|log| Record::parse_all(&start, &log.text).map(move |game| (log, game)));
    let first_two: Vec<_> = games.by_ref().take(2).collect();
    match &first_two[..] {
        [] => {
            return Err(Failure::usage(
                "there is no game to review. A game is written \"b2 c3 d2\"",
            ));
        }
        [(_, Err(error))] => return Err(error.clone().into()),
        _ => {}
    }
    let several = first_two.len() > 1;
    let database = context.open(selection)?;
    let name = |log: &Log, number: usize| match log.file.as_ref().filter(|_| logs.len() > 1) {
        Some(file) => format!("{number} ({file})"),
        None => number.to_string(),
    };

    // Each game is printed as it is graded, so that a long log needs little memory.
    let mut out = io::BufWriter::new(anstream::stdout());
    match args.json {
        true => write!(out, "{{\"rules\":{},\"games\":[", json!(Text(database.rules())))?,
        false => writeln!(out, "{}\n", wording::rules_line(database.rules()))?,
    }
    let (mut summary, mut refused) = (Summary::default(), Vec::new());
    for ((log, game), number) in first_two.into_iter().chain(games).zip(1..) {
        let Ok(game) = game.map_err(|error| refused.push((log, number, error))) else { continue };
        let review = database.review(&game)?;
        if args.json {
            let comma = if summary.games == 0 { "" } else { "," };
            write!(
                out,
                "{comma}{}",
                json::merged([
                    json!({"number": number, "file": log.file}),
                    json::review(&game, &review)
                ])
            )?;
        } else if !several {
            writeln!(out, "{}\n", in_full(&game, &review))?;
        } else if args.full {
            writeln!(
                out,
                "{}\n{}\n",
                styled(BOLD, format!("Game {}", name(log, number))),
                in_full(&game, &review)
            )?;
        } else {
            writeln!(
                out,
                "Game {}: {} {}",
                name(log, number),
                ending(&game),
                turning_point(&review)
            )?;
        }
        summary.add(&game, &review);
    }
    if args.json {
        let refusal = |(log, number, error): &(&Log, _, InputError)| {
            let (line, ply, error) = (error.line(), error.ply(), error.to_string());
            json!({"number": number, "file": log.file, "line": line, "ply": ply, "error": error})
        };
        let refusals: Vec<_> = refused.iter().map(refusal).collect();
        writeln!(out, "],\"refused\":{},\"summary\":{}}}", json!(refusals), summary.json())?;
    } else {
        writeln!(out, "{}", summary.text(several))?;
    }
    out.flush()?;
    let reason = |(log, number, error): &(&Log, _, _)| {
        format!("game {} was left out: {error}", name(log, *number))
    };
    let mut reasons: Vec<_> = refused.iter().take(NAMED_REFUSALS).map(reason).collect();
    if refused.len() > NAMED_REFUSALS {
        reasons.push(format!("and {} more", refused.len() - NAMED_REFUSALS));
    }
    if reasons.is_empty() { Ok(()) } else { Err(Failure::usage(reasons.join("\n"))) }
}

/// The comment that `play` prints above its games.
pub fn heading(rules: &Rules) -> String {
    format!("{HEADING} {}", rules.flags()).trim_end().to_owned()
}

/// A game that is graded under other rules than it was played under would be graded wrongly.
fn warn_of_other_rules(logs: &[Log], rules: &Rules) {
    let expected = heading(rules);
    let mut lines = logs.iter().flat_map(|log| log.text.lines()).map(str::trim);
    if let Some(other) = lines.find(|line| line.starts_with(HEADING) && *line != expected) {
        output::warning(format_args!("grading under {rules}, but the games say {other:?}"));
    }
}

fn in_full(game: &Record, review: &Review) -> String {
    let row = |(ply, number): (&ReviewedPly, usize)| {
        let (mover, chooser) = (ply.position.to_move(), ply.position.chooser());
        let mark = match ply.mark {
            Mark::Best => ply.mark.name().to_owned(),
            Mark::Blunder => styled(BAD, ply.mark.name()),
            _ => styled(NOTABLE, ply.mark.name()),
        };
        vec![
            number.to_string(),
            if chooser == mover { mover.to_string() } else { format!("{chooser}, for {mover}") },
            ply.played.choice.to_string(),
            wording::value(ply.best.value, mover),
            wording::value(ply.played.value, mover),
            mark,
            if ply.mark == Mark::Best { String::new() } else { ply.best.choice.to_string() },
        ]
    };
    let heading = [">Ply", "Side", "Move", "Before", "With this move", "Mark", "Better"];
    let table = output::table(&heading, review.plies.iter().zip(1..).map(row));
    format!("{table}\n\n{}\n{}", ending(game), turning_point(review))
}

fn ending(game: &Record) -> String {
    let (last, length) =
        (game.position(), wording::counted(game.moves().len() as u64, "ply", "plies"));
    match last.result() {
        Some(value) => format!("{} after {length}.", wording::verdict(&last, value)),
        None => format!("Nobody has won after {length}."),
    }
}

fn turning_point(review: &Review) -> String {
    let Some(number) = review.turning_point() else {
        return "No move changed the outcome.".to_owned();
    };
    let ply = &review.plies[number - 1];
    let (played, best) = (ply.played.choice, ply.best.choice);
    let winner = |value: teeko::Value| value.winner(ply.position.to_move());
    let [before, after] = [ply.best.value, ply.played.value]
        .map(|value| winner(value).map_or("draw".to_owned(), |side| format!("{side} win")));
    format!(
        "Turning point: ply {number}, {}'s {played}, made a {before} a {after}; {best} was better.",
        ply.position.chooser()
    )
}

impl Summary {
    fn add(&mut self, game: &Record, review: &Review) {
        self.games += 1;
        for (side, (wins, tally)) in
            SIDES.into_iter().zip(self.wins.iter_mut().zip(&mut self.tallies))
        {
            *wins += u64::from(json::winner(game) == Some(side));
            *tally += review.tally(side);
        }
    }

    fn json(&self) -> serde_json::Value {
        let side = |side: usize| {
            json::merged([json!({"wins": self.wins[side]}), json::tally(self.tallies[side])])
        };
        json!({"games": self.games, "black": side(0), "red": side(1)})
    }

    fn text(&self, several: bool) -> String {
        let row = |(side, tally): (Colour, Tally)| {
            let kept = if tally.moves == 0 {
                "-".to_owned()
            } else {
                wording::percent(tally.kept, tally.moves)
            };
            let counts =
                [tally.moves, tally.best, tally.slower, tally.blunders].map(wording::number);
            [side.to_string()].into_iter().chain(counts).chain([kept]).collect()
        };
        let heading = ["", ">Moves", ">Best", ">Slower", ">Blunders", ">Kept the value"];
        let table = output::table(&heading, SIDES.into_iter().zip(self.tallies).map(row));
        let ([black, red], games) = (self.wins, wording::counted(self.games, "game", "games"));
        match several {
            true => format!(
                "\n{games}: Black won {black}, Red {red}, nobody {}.\n{table}",
                self.games - black - red
            ),
            false => table,
        }
    }
}
