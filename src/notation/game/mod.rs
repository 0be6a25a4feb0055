//! Reads games. The form of a text is decided once, and all of it is then read in that form.

mod lexer;
mod numbering;
mod parser;
mod saved;
mod tables;
mod transcript;

pub use saved::{SAVED_HEADING, saved_rules};

use self::lexer::{Token, tokens_of};
use self::parser::Parser;
use super::context::{Context, too_long, unreadable};
use super::doubt::Clues;
use super::{glyphs, position};
use crate::error::Error;
use crate::game::{Move, Position, Record};

/// Each game or its refusal, with the clues in its text.
type Games<'a> = Box<dyn Iterator<Item = (Result<Record, Error>, Clues)> + 'a>;

fn refused<'a>(error: Error) -> Games<'a> {
    Box::new([(Err(error), Clues::default())].into_iter())
}

/// Reads a program's output, a table of games, a score sheet, or plain games.
pub(super) fn games<'a>(
    context: Context<'a>,
    start: Position,
    text: &'a str,
    blank_lines_end_games: bool,
) -> Games<'a> {
    if transcript::is_transcript(context, text) {
        return match transcript::check_alone(context, text) {
            Ok(()) => Box::new(
                transcript::games(context, start, text).map(|game| (game, Clues::default())),
            ),
            Err(error) => refused(error),
        };
    }
    match tables::games(context, start, text) {
        Ok(Some(games)) => games,
        Ok(None) => Box::new(Parser::new(
            context,
            start,
            glyphs::lines(text).zip(1..),
            blank_lines_end_games,
        )),
        Err(error) => refused(error),
    }
}

/// The only one of `games`, if there is one.
pub(super) fn only_one(
    context: Context,
    mut games: impl Iterator<Item = (Result<Record, Error>, Clues)>,
) -> (Result<Option<Record>, Error>, Clues) {
    match (games.next(), games.next()) {
        (None, _) => (Ok(None), Clues::default()),
        (Some((Ok(_), clues)), Some(_)) => {
            let error =
                unreadable("a result, a blank line, a row or an empty board begins another game");
            (Err(context.refuse_game(error.advising("give only one"))), clues)
        }
        (Some((game, clues)), _) => (game.map(Some), clues),
    }
}

/// Reads the text of one game, in which blank lines mean nothing.
pub(super) fn one_game(context: Context, start: Position, text: &str) -> Result<Record, Error> {
    if text.len() > Record::MAX_TEXT {
        return Err(too_long("a game", Record::MAX_TEXT));
    }
    let (game, _) = only_one(context, games(context, start, text, false));
    let is_one_line = glyphs::lines(text.trim_end()).nth(1).is_none();
    let game = game.map_err(|error| if is_one_line { error.at_line(None) } else { error })?;
    Ok(game.unwrap_or(Record::new(start)))
}

/// Reads a text that holds one drop or move.
pub(super) fn one_move(context: Context, text: &str) -> Result<Move, Error> {
    let context = Context { marks: None, ..context };
    Parser::new(context, Position::start(context.rules), glyphs::lines(text).zip(1..), false)
        .one_move(text)
}

/// Whether a text has boards, and no line of moves.
pub(super) fn has_only_boards(context: Context, text: &str) -> bool {
    let mut rows = 0;
    for text in glyphs::lines(text).filter(|line| line.len() <= Position::MAX_TEXT) {
        let tokens = tokens_of(context, text);
        let plain = context.plain(text);
        if position::is_row(context, &plain) {
            rows += usize::from(tokens != [Token::BlankLine]);
        } else if tokens.iter().any(|token| matches!(token, Token::Cell(name, _) if !name.is_number() || context.settings().rows.is_none())) {
            return false;
        } else if position::read(context, &plain).is_ok() {
            rows += context.size();
        }
    }
    rows >= context.size() && !transcript::is_transcript(context, text)
}

/// Whether a text that is neither a game nor a position was more likely meant as a game.
pub(super) fn looks_like_moves(context: Context, text: &str) -> bool {
    let words = glyphs::words(text).take(context.board().area()).count();
    let has_game_signs = |line| {
        let tokens = tokens_of(context, line);
        // A list of one side's cells is part of a position, and so is a row of numbers.
        let is_list = matches!(tokens[..], [Token::Side(_), Token::Cell(..), Token::Cell(..), ..]);
        let is_move = |token: &Token| match token {
            Token::Cell(name, _) => {
                !name.is_number()
                    || words < context.board().area()
                        && !tokens.iter().any(|token| matches!(token, Token::Unreadable(_)))
            }
            _ => false,
        };
        !is_list && tokens.iter().any(is_move)
    };
    transcript::is_transcript(context, text) || glyphs::lines(text).any(has_game_signs)
}
