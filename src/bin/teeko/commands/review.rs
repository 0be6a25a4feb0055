//! `teeko review`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use serde_json::json;
use teeko::{Colour, InputError, Mark, Position, Record, Review, ReviewedPly, Tally};

use crate::context::{self, Context, Opening};
use crate::failure::{Failure, Outcome};
use crate::input::Source;
use crate::json::{self, Text};
use crate::output::{self, BAD, BOLD, NOTABLE, styled};
use crate::wording;

const EXAMPLES: &str = "\
Examples:
  teeko review 'c3 a1 b3 a2 c2 e5 b2'
  teeko review games.txt --goals advanced
  teeko review - --json < games.txt";

const MAX_FILE_BYTES: usize = 64_000_000;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The moves of a game, or a file of games with blank lines between them; - is standard input
    #[arg(value_name = "GAME|FILE", required = true)]
    games: Vec<String>,
    /// The position that the games begin from [default: the start]
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    /// The side to move in that position: black or red
    #[arg(long, value_name = "SIDE", value_parser = context::colour, requires = "from")]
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

pub fn run(context: &Context, args: &Args) -> Outcome {
    let selection = context.select()?;
    let opening =
        Opening { position: args.from.iter().cloned().collect(), moves: None, turn: args.turn };
    let start = opening.record(&selection.rules)?.start();
    let text = read_games(&args.games.join(" "), &start)?;
    let mut games = Record::parse_all(&start, &text);
    let first_two: Vec<_> = games.by_ref().take(2).collect();
    match &first_two[..] {
        [] => {
            return Err(Failure::usage(
                "there is no game to review. A game is written \"b2 c3 d2\"",
            ));
        }
        [Err(error)] => return Err(error.clone().into()),
        _ => {}
    }
    let several = first_two.len() > 1;
    let database = context.open(selection)?;

    // Each game is printed as it is graded, so that a long log needs little memory.
    let mut out = io::BufWriter::new(anstream::stdout());
    match args.json {
        true => write!(out, "{{\"rules\":{},\"games\":[", json!(Text(database.rules())))?,
        false => writeln!(out, "{}\n", wording::rules_line(database.rules()))?,
    }
    let (mut summary, mut refused) = (Summary::default(), Vec::<(usize, InputError)>::new());
    for (game, number) in first_two.into_iter().chain(games).zip(1..) {
        let Ok(game) = game.map_err(|error| refused.push((number, error))) else { continue };
        let review = database.review(&game)?;
        if args.json {
            let comma = if summary.games == 0 { "" } else { "," };
            write!(
                out,
                "{comma}{}",
                json::merged([json!({"number": number}), json::review(&game, &review)])
            )?;
        } else if !several {
            writeln!(out, "{}\n", in_full(&game, &review))?;
        } else if args.full {
            writeln!(
                out,
                "{}\n{}\n",
                styled(BOLD, format!("Game {number}")),
                in_full(&game, &review)
            )?;
        } else {
            writeln!(out, "Game {number}: {} {}", ending(&game), turning_point(&review))?;
        }
        summary.add(&game, &review);
    }
    if args.json {
        let refusal = |(number, error): &(_, InputError)| json!({"number": number, "line": error.line(), "ply": error.ply(), "error": error.to_string()});
        let refusals: Vec<_> = refused.iter().map(refusal).collect();
        writeln!(out, "],\"refused\":{},\"summary\":{}}}", json!(refusals), summary.json())?;
    } else {
        writeln!(out, "{}", summary.text(several))?;
    }
    out.flush()?;
    let reasons: Vec<_> = refused
        .iter()
        .map(|(number, error)| format!("game {number} was left out: {error}"))
        .collect();
    if reasons.is_empty() { Ok(()) } else { Err(Failure::usage(reasons.join("\n"))) }
}

/// The text of the file that `argument` names, or else the argument itself.
fn read_games(argument: &str, start: &Position) -> Outcome<String> {
    let path = Path::new(argument);
    let unreadable = |name: &str, error| Failure::Failed(format!("cannot read {name}: {error}"));
    let (name, reader): (_, Box<dyn Read>) = if argument == "-" {
        ("standard input", Box::new(io::stdin()))
    } else if path.exists() {
        (argument, Box::new(File::open(path).map_err(|error| unreadable(argument, error))?))
    } else {
        let could_be_a_name =
            !argument.contains(char::is_whitespace) && argument.contains(['.', '/']);
        return match Record::parse(start, argument) {
            Err(error) if could_be_a_name => Err(Failure::usage(format!(
                "no file has that name, and it is no game either: {error}"
            ))),
            _ => Ok(argument.to_owned()),
        };
    };
    let text =
        Source::new(reader).read_all(MAX_FILE_BYTES).map_err(|error| unreadable(name, error))?;
    let limit = wording::bytes(MAX_FILE_BYTES as u64);
    text.ok_or_else(|| {
        Failure::usage(format!("{name} is too long: the limit is {limit}, so review it in parts"))
    })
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
