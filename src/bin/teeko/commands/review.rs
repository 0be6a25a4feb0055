//! `teeko review`.

use std::io::{self, Write};

use teeko::analysis::{Mark, Review, ReviewedPly, Tally};
use teeko::error::ErrorKind;
use teeko::game::Colour;
use teeko::notation::{SAVED_HEADING, saved_rules};
use teeko::report::{GameLog, LogReview, Numbered, Summary};
use teeko::{Rules, wording};

use crate::dialect::CommandLine;
use crate::failure::{Failure, Fallible};
use crate::flags::{DoubtWarnings, GlobalFlags, ReadingFlags, side_parser};
use crate::input::game_files;
use crate::output;
use crate::selection::Selection;
use crate::text::{self, BAD, BOLD, NOTABLE, printable, styled};

const EXAMPLES: &str = "\
Examples:
  teeko review \"c3 a1 b3 a2 c2 e5 b2\"
  teeko review games.txt --goals advanced
  teeko review \"C2 C1 B2 D2\" --notation cs540
  teeko review - --json < games.txt";

/// How many bad games are named on standard error. The JSON has them all.
const NAMED_REFUSALS: usize = 20;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The moves of a game, or files of games that each end in a blank line or a result such as 1-0; - is standard input
    #[arg(value_name = "GAME|FILE", required = true)]
    games: Vec<String>,
    /// The position that the games begin from [default: the start]
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    /// The side to move in that position: black or red
    #[arg(long, value_name = "SIDE", requires = "from", hide_possible_values = true,
          allow_negative_numbers = true, value_parser = side_parser())]
    turn: Option<String>,
    #[command(flatten)]
    reading: ReadingFlags,
    /// Show every ply of every game, not a line for each game
    #[arg(long)]
    full: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let reader = args.reading.reader()?;
    let logs = game_files::read(&args.games)?;
    let selection = select_rules(flags, &logs)?;
    let rules = selection.rules;
    let from = args.from.as_deref();
    let turn = args.turn.as_ref().map(|turn| reader.side(turn)).transpose()?;
    let start = reader.game(&rules, from, turn, "")?.start();
    logs.iter().try_for_each(|log| reader.check_row_names(&start, from, &log.text))?;
    let games = logs.iter().flat_map(|log| reader.games(&start, &log.text));
    let several = match &games.map(Result::err).take(2).collect::<Vec<_>>()[..] {
        [] => {
            return Err(Failure::usage(
                "there is no game to review. A game is written \"b2 c3 d2\"",
            ));
        }
        // Some errors refuse the options, and would be the same for every game.
        [Some(error), rest @ ..] if rest.is_empty() || error.kind() == ErrorKind::Rules => {
            return Err(game_files::explain_refusal(&args.games, error.clone()));
        }
        first_two => first_two.len() > 1,
    };
    let mut warnings = DoubtWarnings::default();
    warnings.warn(logs.iter().flat_map(|log| reader.doubts(&rules, from, &log.text)));
    let database = selection.open()?;
    let review = LogReview::new(&database, start, &logs, &reader, &CommandLine);
    let name = |number: usize, file: Option<&str>| match file.filter(|_| logs.len() > 1) {
        Some(file) => format!("{number} ({})", printable(file)),
        None => number.to_string(),
    };

    if args.json {
        output::json(&warnings.attach(&review))?;
    } else {
        let mut out = io::BufWriter::new(anstream::stdout());
        writeln!(out, "{}\n", text::rules_line(database.rules()))?;
        for graded in review.graded() {
            let Numbered { number, file, game: grades } = graded?;
            let title = format!("Game {}", name(number, file));
            match (several, args.full) {
                (false, _) => writeln!(out, "{}\n", in_full(&grades))?,
                (true, true) => writeln!(out, "{}\n{}\n", styled(BOLD, title), in_full(&grades))?,
                (true, false) => writeln!(
                    out,
                    "{title}: {} {}",
                    wording::ending(&grades),
                    wording::turning_point(&grades)
                )?,
            }
        }
        writeln!(out, "{}", sum_up(&review.summary(), several))?;
        out.flush()?;
    }

    let reasons = review.refused().take(NAMED_REFUSALS).map(|Numbered { number, file, game }| {
        format!("game {} was left out: {}", name(number, file), game.explain(&CommandLine))
    });
    let unnamed = review.summary().refused.saturating_sub(NAMED_REFUSALS as u64);
    let reasons: Vec<_> =
        reasons.chain((unnamed > 0).then(|| format!("and {unnamed} more"))).collect();
    if reasons.is_empty() { Ok(()) } else { Err(Failure::usage(reasons.join("\n"))) }
}

/// The rules in the heading of saved games, which the flags must not contradict, or else the flags'.
fn select_rules<'a>(flags: &'a GlobalFlags, logs: &[GameLog]) -> Fallible<Selection<'a>> {
    let headings = logs.iter().map(|log| saved_rules(&log.text).transpose());
    let headings = headings.collect::<Result<Vec<_>, _>>()?;
    let Some(&saved) = headings.iter().flatten().next() else { return Selection::new(flags) };
    let builder = flags.builder()?;
    builder.agrees_with(&saved).map_err(|error| {
        let flag = if flags.rules.is_some() { "rules" } else { error.option().unwrap_or_default() };
        Failure::usage(format!(
            "--{flag} contradicts the heading of the games, which says that they were played \
             under {saved}: leave it out"
        ))
    })?;
    if headings.contains(&None) && builder.build() != Ok(saved) && flags.db.is_none() {
        return Err(Failure::usage(format!(
            "some of the files were saved under {saved}, and others name no rules: review them \
             apart, or give `{}` for all",
            wording::flags(&saved.options())
        )));
    }
    Selection::with_builder(flags, saved.to_builder())
}

/// The comment above the games that `play` prints and `grade` saves.
pub fn heading(rules: &Rules) -> String {
    format!("{SAVED_HEADING} {}", wording::flags(&rules.options())).trim_end().to_owned()
}

fn in_full(review: &Review) -> String {
    let row = |ply: &ReviewedPly| {
        let mover = ply.position.to_move();
        let chooser = ply.position.chooser();
        let mark = match ply.mark {
            Mark::Best => ply.mark.name().to_owned(),
            Mark::Blunder => styled(BAD, ply.mark.name()),
            _ => styled(NOTABLE, wording::cost(ply).unwrap_or_default()),
        };
        vec![
            ply.number.to_string(),
            if chooser == mover { mover.to_string() } else { format!("{chooser}, for {mover}") },
            ply.played.choice.to_string(),
            wording::value(ply.best.value, mover),
            wording::value(ply.played.value, mover),
            mark,
            if ply.mark == Mark::Best { String::new() } else { ply.best.choice.to_string() },
        ]
    };
    let heading = [">Ply", "Side", "Move", "Before", "With this move", "Mark", "Better"];
    let table = text::table(&heading, review.plies.iter().map(row));
    format!("{table}\n\n{}\n{}", wording::ending(review), wording::turning_point(review))
}

fn sum_up(summary: &Summary, several: bool) -> String {
    let row = |(side, tally): (Colour, Tally)| {
        let kept = if tally.played == 0 {
            "-".to_owned()
        } else {
            text::percent(tally.kept, tally.played)
        };
        let counts = [tally.played, tally.best, tally.slower, tally.blunders].map(text::number);
        [side.to_string()].into_iter().chain(counts).chain([kept]).collect()
    };
    let heading = ["", ">Moves", ">Best", ">Weaker", ">Blunders", ">Kept the value"];
    let table = text::table(
        &heading,
        [(Colour::Black, summary.black.tally), (Colour::Red, summary.red.tally)].map(row),
    );
    if !several {
        return table;
    }
    let [black, red] = [summary.black.wins, summary.red.wins];
    let games = text::counted(summary.games, "game", "games");
    let nobody = summary.games - black - red;
    format!("\n{games}: Black won {black}, Red {red}, nobody {nobody}.\n{table}")
}
