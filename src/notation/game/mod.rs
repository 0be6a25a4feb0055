//! Reads games: the `lexer` makes tokens of the text, and the `parser` plays them.

mod lexer;
mod move_numbers;
mod moves;
mod parser;
mod patterns;
mod transcript;

pub(super) use lexer::{Lexer, Token};
pub(super) use transcript::is_transcript;

use super::context::Context;
use super::glyphs;
use crate::error::Error;
use crate::game::{Move, Position, Record};
use crate::notation::context::{maybe_in, unreadable};

/// Reads the text of one game, in which blank lines mean nothing.
pub(super) fn parse(context: Context, start: Position, text: &str) -> Result<Record, Error> {
    if text.len() > Record::MAX_TEXT {
        return Err(context.refuse_game(lexer::too_long()));
    }
    let game = only_one(context, start, games(context, start, text, false));
    let is_one_line = glyphs::lines(text.trim_end()).nth(1).is_none();
    game.map_err(|error| if is_one_line { error.at_line(None) } else { error })
}

/// Reads each game of a text that has any moves or a position of its own.
pub(super) fn games<'a, 't>(
    context: Context<'a>,
    start: Position,
    text: &'t str,
    blank_lines_end_games: bool,
) -> impl Iterator<Item = Result<Record, Error>> + use<'a, 't> {
    let mut transcript =
        is_transcript(context, text).then(|| transcript::games(context, start, text));
    let mut lexer = Lexer::new(context, text, blank_lines_end_games);
    let next_game = move || match &mut transcript {
        Some(games) => games.next(),
        None => lexer.peek().is_some().then(|| parser::next_game(context, start, &mut lexer)),
    };
    std::iter::from_fn(next_game).filter(move |game| game.as_ref() != Ok(&Record::new(start)))
}

/// The only one of `games`, or a game without moves if there is none.
pub(super) fn only_one(
    context: Context,
    start: Position,
    mut games: impl Iterator<Item = Result<Record, Error>>,
) -> Result<Record, Error> {
    let game = games.next().unwrap_or(Ok(Record::new(start)))?;
    let Some(second) = games.next() else { return Ok(game) };
    let reason = "a result, a blank line or an empty board begins another game: give only one";
    let mut problem = unreadable(reason.to_owned());
    // In another notation, the result `1-0` may have been a move.
    if second.is_err_and(|error| error.option() == Some("notation")) {
        problem = maybe_in(problem, None);
    }

    Err(context.refuse_game(problem))
}

/// Reads a text that holds one drop or move.
pub(super) fn one_move(context: Context, text: &str) -> Result<Move, Error> {
    let context = Context { marks: None, ..context };
    let mut lexer = Lexer::new(context, text, false);
    moves::alone(context, text, &mut lexer)
        .map_err(|problem| context.refuse_game(lexer.clues.advise(context, problem)))
}
