//! Reads games. The form of a text is decided once, and all of it is then read in that form.

mod lexer;
mod numbering;
mod parser;
mod saved;
mod transcript;

pub use saved::{SAVED_HEADING, saved_rules};

use self::lexer::{Line, Token, is_like_a_move};
use self::parser::Parser;
use super::context::{Context, too_long, unreadable};
use super::doubt::Clues;
use super::table::Table;
use super::{glyphs, position};
use crate::error::Error;
use crate::game::{Move, Position, Record};

const GAME_COLUMNS: &[&str] = &["moves", "game"];
const SIDE_COLUMNS: [&[&str]; 2] = [&["black"], &["red", "white"]];
const NUMBER_COLUMNS: &[&str] = &["move", "moveno", "movenumber", "no", "no.", "number", "turn"];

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
    match table_games(context, start, text) {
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

/// `None` if the text has no heading.
fn table_games<'a>(
    context: Context<'a>,
    start: Position,
    text: &str,
) -> Result<Option<Games<'a>>, Error> {
    let has = |names: &[String], wanted: &[&str]| {
        names.iter().any(|name| wanted.contains(&name.as_str()))
    };
    let is_known = |names: &[String]| {
        has(names, GAME_COLUMNS) || SIDE_COLUMNS.iter().all(|side| has(names, side))
    };
    let has_moves = |text: &str| {
        let line = Line::read(context, text, 0);
        line.tokens.iter().any(|token| matches!(token, Token::Cell(..) | Token::Position(_)))
    };
    let is_data = |line: &str| {
        glyphs::is_board(line) || has_moves(line) && glyphs::words(line).any(is_like_a_move)
    };
    let with_plain_ends =
        text.contains('\r').then(|| glyphs::lines(text).collect::<Vec<_>>().join("\n"));
    let text = with_plain_ends.as_deref().unwrap_or(text);
    let Some((mut table, rows)) = Table::find(text, 1, is_known, is_data) else { return Ok(None) };
    let above = &text[..text.len() - rows.len()];
    above
        .lines()
        .filter_map(|line| saved::check_heading(context, line))
        .try_for_each(|checked| checked)?;

    let Some(moves) = table.column(GAME_COLUMNS)? else {
        let lines = score_sheet(&mut table, rows, has_moves)?;
        return Ok(Some(Box::new(Parser::new(context, start, lines.into_iter(), true))));
    };
    let (position, result) = (table.column(&["start", "position"])?, table.column(&["result"])?);
    let mut texts = Vec::new();
    let read = table.read(rows, |row| {
        let other = |column: Option<usize>| {
            column.and_then(|column| row.cells().nth(column)).unwrap_or_default()
        };
        let is_result =
            |cell: &&str| matches!(Line::read(context, cell, 0).tokens[..], [Token::Result(_)]);
        let position =
            Some(other(position)).filter(|cell| glyphs::is_board(cell)).unwrap_or_default();
        let result = Some(other(result)).filter(is_result).unwrap_or_default();
        if !row.is_blank() {
            texts.push((
                row.cell(moves, has_moves).map(|moves| format!("{position}\n{moves} {result}")),
                row.line,
            ));
        }
        Ok(())
    });
    let end = read.and_then(|()| table.finish()).err().into_iter().flat_map(refused);
    let games = texts.into_iter().map(move |(text, line)| {
        let (game, clues) = match text {
            Ok(text) => {
                only_one(context, Parser::new(context, start, text.lines().zip(1..), false))
            }
            Err(error) => (Err(error), Clues::default()),
        };
        let game = game.and_then(|game| game.ok_or_else(|| unreadable("the row has no moves")));
        (game.map_err(|error| error.at_line(Some(line))), clues)
    });
    Ok(Some(Box::new(games.chain(end))))
}

/// The rows of a score sheet as lines such as `1. black: c3 red: a1`, each with its line's number.
fn score_sheet(
    table: &mut Table,
    rows: &str,
    has_moves: impl Fn(&str) -> bool,
) -> Result<Vec<(String, usize)>, Error> {
    let sides =
        [("black", table.column(SIDE_COLUMNS[0])?), ("red", table.column(SIDE_COLUMNS[1])?)];
    // A first column that has no name, or only `#`, holds the numbers too.
    let numbers = table.column(NUMBER_COLUMNS)?.or(table.name(0).is_empty().then_some(0));
    let mut lines = Vec::new();
    table.read(rows, |row| {
        if row.follows_blank_line {
            lines.push((String::new(), row.line - 1));
        }
        let number = numbers.and_then(|column| row.cells().nth(column)).unwrap_or_default();
        let number = number.trim_end_matches(['.', ')']);
        let mut line = format!("{number}{}", if glyphs::is_number(number) { "." } else { "" });
        for (side, column) in sides {
            let cell = row
                .cell(column.unwrap_or_default(), &has_moves)
                .map_err(|error| error.at_line(Some(row.line)))?;
            line += &if has_moves(cell) { format!(" {side}: {cell}") } else { format!(" {cell}") };
        }
        lines.push((line, row.line));
        Ok(())
    })?;
    table.finish().map(|()| lines)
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
        let tokens = Line::read(context, text, 0).tokens;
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
        let tokens = Line::read(context, line, 0).tokens;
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
