//! `teeko play`: a game or a match at the terminal, against the computer or another person.

use std::ops::ControlFlow;

use clap::ValueEnum;
use teeko::analysis::{Ending, Level, Match, Player};
use teeko::game::{Colour, Movement, Record, RulesBuilder, Scoring};
use teeko::notation::Reader;
use teeko::{Database, Error, Position, Rules, wording};

use super::{query, review};
use crate::dialect::CommandLine;
use crate::failure::{Failure, Fallible};
use crate::flags::{DoubtWarnings, GlobalFlags, Opening, one_of};
use crate::input::Keyboard;
use crate::selection::Selection;
use crate::text::{self, BAD, BOLD, styled};
use crate::{board, output};

const EXAMPLES: &str = "\
Examples:
  teeko play --level easy
  teeko play --as red --goals advanced --seed 7
  teeko play --as both --drops alternate
  teeko play --match
  teeko play \"...../.rb.r/..b../.bb../.r.r. r\"";

const COMMANDS: &str = "  hint    the best move        moves   every move with its value
  undo    take back your move  draw    end a game that is repeating
  resign  give up this game    quit    stop here (also Ctrl-D)";

const NO_DRAW_YET: &str =
    "A game is drawn once a position has come up three times. To stop now, type quit.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    opening: Opening,
    /// The colour that you play; choose both for a game between two people
    #[arg(long = "as", value_name = "SIDE", ignore_case = true, default_value = "black")]
    human: HumanSide,
    /// How well the computer plays
    #[arg(long, ignore_case = true, default_value = "perfect", value_parser = one_of(Level::ALL))]
    level: Level,
    /// The random seed; the same seed makes the computer choose the same moves
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play a match to 20 points, changing colours after each game. This implies --scoring
    /// tournament
    #[arg(long = "match")]
    scored_match: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum HumanSide {
    Black,
    Red,
    Both,
}

fn help(rules: &Rules, reader: &Reader) -> String {
    // Moves are shown in the standard notation, whichever notation the user types them in.
    let example = |standard: &str| match Reader::default()
        .one_move(rules, standard)
        .map(|example| reader.write_move(rules, example))
    {
        Ok(typed) if typed != standard => format!("{typed} (shown as {standard})"),
        _ => standard.to_owned(),
    };
    let drop = rules.drops().map(|_| format!("a drop such as {} or ", example("c3")));
    let step = match rules.movement() {
        Some(Movement::Knight) => "c4-b2".to_owned(),
        Some(_) => "c4-c3".to_owned(),
        None => Position::start(rules).moves().take(1).map(|first| first.to_string()).collect(),
    };
    format!("Type {}a move such as {}, or:\n{COMMANDS}", drop.unwrap_or_default(), example(&step))
}

/// A match at the terminal.
struct Session<'a> {
    database: &'a Database,
    contest: Match,
    computer: Player,
    /// The computer's index among the match's two players. `None` if two people play.
    computer_player: Option<usize>,
    keyboard: Keyboard,
    reader: Reader,
    warnings: DoubtWarnings,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let builder = if args.scored_match { builder_for_match(flags)? } else { flags.builder()? };
    let selection = Selection::with_builder(flags, builder)?;
    let rules = selection.rules;
    let mut warnings = DoubtWarnings::default();
    let opening = args.opening.record(&rules, &mut warnings)?;
    let reader = args.opening.reading.reader()?;
    let contest = if args.scored_match { Match::scored(opening)? } else { Match::single(opening) };
    let database = selection.open_unmapped()?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let computer_side = match args.human {
        HumanSide::Black => Some(Colour::Red),
        HumanSide::Red => Some(Colour::Black),
        HumanSide::Both => None,
    };
    let opponent = computer_side.map_or(String::new(), |side| {
        format!("\nThe computer is {side}, at level {} (--seed {seed}).", args.level.name())
    });
    output::paragraphs([text::rules_line(&rules) + &opponent, help(&rules, &reader)])?;

    let mut session = Session {
        database: &database,
        computer: Player::new(args.level, seed),
        computer_player: computer_side.map(|side| contest.player(side)),
        contest,
        keyboard: Keyboard::new()?,
        reader,
        warnings,
    };
    let played = match rules.scoring().match_points().filter(|_| args.scored_match) {
        Some(target) => session.play_match(target),
        None => session.play_game(),
    };
    // Print the moves even after a failure, so that the user can still review the games.
    let games: Vec<_> =
        session.contest.games().map(Record::to_string).filter(|text| !text.is_empty()).collect();
    if !games.is_empty() {
        output::line(format_args!("\n{}\n{}", review::heading(&rules), games.join("\n\n")))?;
    }
    played
}

/// The rule flags, with tournament scoring unless `--scoring` or `--db` decides the scoring.
fn builder_for_match(flags: &GlobalFlags) -> Fallible<RulesBuilder> {
    let mut builder = flags.builder()?;
    if flags.db.is_some() {
        return Ok(builder);
    }
    // If the flags are wrong even without a match, report that error instead.
    builder.build()?;
    if flags.scoring.is_none() {
        builder = builder.scoring(Scoring::Tournament);
    }
    if builder.build().is_ok_and(|rules| rules.scoring() != Scoring::None) {
        return Ok(builder);
    }
    Err(Failure::usage(
        "a match needs points, which only Advanced Teeko on 5×5 has: \
         leave out --match, or leave out the flags that select other rules",
    ))
}

impl Session<'_> {
    fn play_match(&mut self, target: u32) -> Fallible {
        let names = match self.computer_player {
            Some(0) => ["Computer", "You"],
            Some(_) => ["You", "Computer"],
            None => ["Player 1", "Player 2"],
        };
        for number in 1.. {
            let [black, red] =
                [Colour::Black, Colour::Red].map(|side| names[self.contest.player(side)]);
            let heading = styled(BOLD, format!("Game {number}. Black: {black}. Red: {red}."));
            output::line(format_args!("\n{heading}"))?;
            self.play_game()?;
            if self.contest.ending().is_some() {
                let score = self.contest.score();
                output::line(format_args!(
                    "Score, to {target}: {} {}, {} {}.",
                    names[0], score[0], names[1], score[1]
                ))?;
            }
            if !self.contest.next_game() {
                break;
            }
        }
        let Some(winner) = self.contest.winner() else { return Ok(()) };
        let [won, lost] = [winner, 1 - winner].map(|player| self.contest.score()[player]);
        output::line(styled(BOLD, format!("{} won the match {won}–{lost}.", names[winner])))
    }

    /// Plays until the game ends or the person quits.
    fn play_game(&mut self) -> Fallible {
        let ending = loop {
            self.database.check_unchanged()?;
            let position = self.contest.game().position();
            let last = self.contest.game().moves().last();
            if let Some(value) = position.result() {
                output::line(format_args!("\n{}\n", board::stones(&position, last)))?;
                break wording::verdict(&position, value) + ".";
            }
            match self.contest.ending() {
                Some(Ending::Resigned(side)) => {
                    break format!("{side} resigns. {} has won.", !side);
                }
                Some(_) => break "Drawn by repetition.".to_owned(),
                None if self.is_computer(position.chooser()) => self.computer_turn(&position)?,
                None => {
                    output::line(format_args!("\n{}\n", board::position(&position, last)))?;
                    if self.human_turn(&position)?.is_break() {
                        return Ok(());
                    }
                }
            }
        };
        output::line(styled(BOLD, ending))
    }

    fn is_computer(&self, side: Colour) -> bool {
        self.computer_player == Some(self.contest.player(side))
    }

    fn computer_turn(&mut self, position: &Position) -> Fallible {
        let Some(rated) = self.computer.choose(self.database, position)? else { return Ok(()) };
        let choice = rated.choice;
        self.contest.play(choice)?;
        // Under some drop rules, one side chooses the cell for the other side's stone.
        let chooser = position.chooser();
        let mover = position.to_move();
        if chooser == mover {
            output::line(format_args!("{chooser} plays {choice}."))
        } else {
            output::line(format_args!("{chooser} puts {mover}'s stone on {choice}."))
        }
    }

    /// Prompts until a line changes or ends the game. Returns `Break` if the person quits.
    fn human_turn(&mut self, position: &Position) -> Fallible<ControlFlow<()>> {
        if self.contest.may_claim_draw() {
            output::line(
                "The same position has come up three times. Type draw to end the game, or play on.",
            )?;
        }
        let prompt =
            wording::chooser(position).unwrap_or_else(|| position.chooser().to_string()) + "> ";
        let computer_side =
            [Colour::Black, Colour::Red].into_iter().find(|&side| self.is_computer(side));
        loop {
            let Some(line) = self.keyboard.read(&prompt)? else {
                return Ok(ControlFlow::Break(()));
            };
            let reply = match line.trim().to_lowercase().as_str() {
                "" => continue,
                "quit" | "q" | "exit" => return Ok(ControlFlow::Break(())),
                "help" | "?" => help(position.rules(), &self.reader),
                "hint" | "h" => self.hint(position)?,
                "moves" => query::move_list(self.database, position)?,
                "undo" | "u" if self.contest.undo(|side| Some(side) != computer_side) => break,
                "undo" | "u" => "There is no move of yours to take back.".to_owned(),
                "draw" | "yes" | "y" if self.contest.claim_draw() => break,
                "draw" => NO_DRAW_YET.to_owned(),
                "resign" => {
                    self.contest.resign(self.database)?;
                    break;
                }
                _ => match self.play_typed_move(position.rules(), &line) {
                    Ok(()) => break,
                    Err(error) => {
                        format!("{} {}", styled(BAD, "No:"), error.explain(&CommandLine))
                    }
                },
            };
            output::line(reply)?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn play_typed_move(&mut self, rules: &Rules, line: &str) -> Result<(), Error> {
        self.contest.play(self.reader.one_move(rules, line)?)?;
        self.warnings.warn(self.reader.doubts(rules, None, line));
        Ok(())
    }

    fn hint(&self, position: &Position) -> Fallible<String> {
        let best = self.database.best_move(position)?;
        Ok(best.map_or(String::new(), |best| match best.replies {
            Some(_) => format!("Hint: {}. It is a {}.", best.choice, wording::rated_move(&best)),
            None => format!("Hint: {}. {}.", best.choice, wording::verdict(position, best.value)),
        }))
    }
}
