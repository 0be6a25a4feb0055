//! `teeko play`.

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use teeko::{Colour, Database, Level, Move, Movement, Player, Position, Record, Rules, Scoring};

use super::{query, review};
use crate::context::{Context, Opening, level_named};
use crate::failure::{Failure, Fallible};
use crate::keyboard::Keyboard;
use crate::output::{self, BAD, BOLD, styled};
use crate::{board, wording};

const EXAMPLES: &str = "\
Examples:
  teeko play --level easy
  teeko play --as red --goals advanced --seed 7
  teeko play --as both --drops alternate
  teeko play --match
  teeko play '...../.rb.r/..b../.bb../.r.r. r'";

const COMMANDS: &str = "  hint    the best move        moves   every move with its value
  undo    take back your move  draw    end a game that is repeating
  resign  give up this game    quit    stop here (also Ctrl-D)";

/// A game may be called a draw once a position has stood this often.
const REPETITIONS_FOR_A_DRAW: usize = 3;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    opening: Opening,
    /// Your colour, or both for two people
    #[arg(long = "as", value_name = "SIDE", ignore_case = true, default_value = "black")]
    people: People,
    /// How well the computer plays
    #[arg(long, ignore_case = true, default_value = "perfect", value_parser = level_parser())]
    level: Level,
    /// Makes the computer's choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play a scored match to twenty, changing colours after each game; implies tournament scoring
    #[arg(long = "match")]
    scored_match: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum People {
    Black,
    Red,
    Both,
}

fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.iter().map(|level| level.name()))
        .try_map(|name| level_named(&name).ok_or("no such level"))
}

fn help(rules: &Rules) -> String {
    let drop = if rules.drops().is_some() { "a drop such as c3 or " } else { "" };
    let step = match rules.movement() {
        Some(Movement::Knight) => "c4-b2",
        Some(_) => "c4-c3",
        None => "a1-a3",
    };
    format!("Type {drop}a move such as {step}, or:\n{COMMANDS}")
}

/// How one game ended.
enum Ending {
    Won { winner: Colour, points: u32 },
    Drawn,
    Quit,
}

struct Table<'a> {
    database: &'a Database,
    computer: Player,
    /// The colour that the computer has in this game.
    computer_side: Option<Colour>,
    keyboard: Keyboard,
}

pub fn run(mut context: Context, args: &Args) -> Fallible {
    if args.scored_match {
        context.builder().build()?;
        let scorable = context.builder().scoring(Scoring::Tournament).build().is_ok();
        if !scorable || *context.scoring.get_or_insert(Scoring::Tournament) == Scoring::None {
            return Err(Failure::usage(
                "a match needs points, which only Advanced Teeko on 5×5 has: \
                 leave out --match, or the flags that ask for other rules",
            ));
        }
    }
    let selection = context.select()?;
    let opening = args.opening.record(&selection.rules)?;
    if args.scored_match && opening.position().result().is_some() {
        return Err(Failure::usage(
            "that game is already over: start the match from another position",
        ));
    }
    let database = context.open(selection)?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let computer_side = match args.people {
        People::Black => Some(Colour::Red),
        People::Red => Some(Colour::Black),
        People::Both => None,
    };
    let mut table = Table {
        database: &database,
        computer: Player::new(args.level, seed),
        computer_side,
        keyboard: Keyboard::new()?,
    };
    let opponent = computer_side.map_or(String::new(), |side| {
        format!("\nThe computer is {side}, at level {} (--seed {seed}).", args.level.name())
    });
    output::paragraphs([
        wording::rules_line(database.rules()) + &opponent,
        help(database.rules()),
    ])?;

    let mut games = Vec::new();
    let played = match database.rules().scoring().match_points().filter(|_| args.scored_match) {
        Some(goal) => table.play_match(&opening, goal, &mut games),
        None => table.play(games.push_mut(opening)).map(drop),
    };
    // Printed even after a failure, so that no game is lost.
    let texts: Vec<_> =
        games.iter().map(Record::to_string).filter(|text| !text.is_empty()).collect();
    if !texts.is_empty() {
        let heading = review::heading(database.rules());
        output::line(format_args!("\n{heading}\n{}", texts.join("\n\n")))?;
    }
    played
}

impl Table<'_> {
    fn play_match(&mut self, opening: &Record, goal: u32, games: &mut Vec<Record>) -> Fallible {
        // Whoever is Black in the first game comes first.
        let names = match self.computer_side {
            Some(Colour::Red) => ["You", "Computer"],
            Some(Colour::Black) => ["Computer", "You"],
            None => ["Player 1", "Player 2"],
        };
        let mut score = [0, 0];
        while score.iter().all(|&points| points < goal) {
            let black = games.len() % 2;
            let heading = format!(
                "Game {}. Black: {}. Red: {}.",
                games.len() + 1,
                names[black],
                names[1 - black]
            );
            output::line(format_args!("\n{}", styled(BOLD, heading)))?;
            match self.play(games.push_mut(opening.clone()))? {
                Ending::Won { winner, points } => {
                    score[if winner == Colour::Black { black } else { 1 - black }] += points
                }
                Ending::Drawn => {}
                Ending::Quit => return Ok(()),
            }
            output::line(format_args!(
                "Score, to {goal}: {} {}, {} {}.",
                names[0], score[0], names[1], score[1]
            ))?;
            self.computer_side = self.computer_side.map(|side| !side);
        }
        let winner = usize::from(score[1] > score[0]);
        output::line(styled(
            BOLD,
            format!("{} won the match {}–{}.", names[winner], score[winner], score[1 - winner]),
        ))
    }

    fn play(&mut self, game: &mut Record) -> Fallible<Ending> {
        let mut repeating = false;
        loop {
            let position = game.position();
            repeating |= game.repetitions() >= REPETITIONS_FOR_A_DRAW;
            self.database.check_unchanged()?;
            if self.computer_side == Some(position.chooser())
                && let Some(rated) = self.computer.choose(self.database, &position)?
            {
                let (chooser, mover, choice) =
                    (position.chooser(), position.to_move(), rated.choice);
                match chooser == mover {
                    true => output::line(format_args!("{chooser} plays {choice}."))?,
                    false => {
                        output::line(format_args!("{chooser} puts {mover}'s stone on {choice}."))?
                    }
                }
                game.play(choice)?;
                continue;
            }
            let draw = if position.result().is_some() { board::stones } else { board::position };
            output::line(format_args!("\n{}\n", draw(&position, game.moves().last())))?;
            if let Some((value, winner)) =
                position.result().and_then(|value| Some((value, value.winner(position.to_move())?)))
            {
                output::line(styled(BOLD, wording::verdict(&position, value) + "."))?;
                return Ok(Ending::Won { winner, points: value.points().unwrap_or(0).into() });
            }
            if repeating {
                output::line(
                    "The same position has come up three times. Type draw to end the game, or play on.",
                )?;
            }
            if let Some(ending) = self.take_turn(game, std::mem::take(&mut repeating))? {
                return Ok(ending);
            }
        }
    }

    /// Asks until the game has changed or ended.
    fn take_turn(&mut self, game: &mut Record, repeating: bool) -> Fallible<Option<Ending>> {
        let position = game.position();
        let chooser = position.chooser();
        let prompt = wording::chooser(&position).unwrap_or_else(|| chooser.to_string()) + "> ";
        loop {
            let Some(line) = self.keyboard.read(&prompt)? else { return Ok(Some(Ending::Quit)) };
            let reply = match line.trim().to_lowercase().as_str() {
                "" => continue,
                "quit" | "q" | "exit" => return Ok(Some(Ending::Quit)),
                "help" | "?" => help(position.rules()),
                "hint" | "h" => self.hint(&position)?,
                "moves" => query::move_list(self.database, &position)?,
                "undo" | "u" if self.undo(game) => return Ok(None),
                "undo" | "u" => "There is no move of yours to take back.".to_owned(),
                "draw" | "yes" | "y" if repeating => {
                    return output::line(styled(BOLD, "Drawn by repetition.")).map(|()| Some(Ending::Drawn));
                }
                "draw" => "A game is drawn once a position has come up three times. To stop now, type quit.".to_owned(),
                "resign" => return self.resign(&position).map(Some),
                _ => match Move::parse(position.rules(), &line).and_then(|choice| game.play(choice)) {
                    Ok(()) => return Ok(None),
                    Err(error) => format!("{} {}. Type help for examples.", styled(BAD, "No:"), error.cause()),
                },
            };
            output::line(reply)?;
        }
    }

    fn hint(&self, position: &Position) -> Fallible<String> {
        let best = self.database.best_move(position)?;
        Ok(best.map_or(String::new(), |best| {
            format!("Hint: {}. {}.", best.choice, wording::verdict(position, best.value))
        }))
    }

    /// Goes back to the last position where a person chose, if there is one.
    fn undo(&self, game: &mut Record) -> bool {
        let mut earlier = game.clone();
        while earlier.undo().is_some() {
            if self.computer_side != Some(earlier.position().chooser()) {
                *game = earlier;
                return true;
            }
        }
        false
    }

    /// Resigning costs what the winner could force, and at least one point.
    fn resign(&self, position: &Position) -> Fallible<Ending> {
        let (winner, value) = (!position.chooser(), self.database.value(position)?);
        let forced = value.points().filter(|_| value.winner(position.to_move()) == Some(winner));
        output::line(styled(BOLD, format!("{} resigns. {winner} has won.", !winner)))?;
        Ok(Ending::Won { winner, points: forced.unwrap_or(1).into() })
    }
}
