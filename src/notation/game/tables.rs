//! Games in a table: a game in each row, or a score sheet with a pair of moves in each row.

use std::collections::HashSet;

use super::lexer::{Token, has_moves, is_like_a_move, tokens_of};
use super::parser::Parser;
use super::{Games, only_one, refused, saved};
use crate::error::Error;
use crate::game::{Position, Record};
use crate::notation::context::{Context, unreadable};
use crate::notation::doubt::Clues;
use crate::notation::glyphs;
use crate::notation::position::{self, Setup};
use crate::notation::table::{Row, Table, column_name};

const GAME_COLUMNS: &[&str] = &["moves", "game"];
const GAME_NUMBER_COLUMNS: &[&str] =
    &["game", "gameid", "gameno", "gameno.", "gamenum", "gamenumber", "match", "matchid"];
const START_COLUMNS: &[&str] = &["start", "position", "board"];
const SIDE_COLUMNS: [&[&str]; 2] = [&["black"], &["red", "white"]];
const NUMBER_COLUMNS: &[&str] = &["move", "moveno", "movenumber", "no", "no.", "number", "turn"];

fn is_heading(names: &[String]) -> bool {
    let has = |wanted: &[&str]| names.iter().any(|name| wanted.contains(&name.as_str()));
    // A table with a row for each ply would be taken for many games of one ply.
    let has_games = has(&["moves"]) || has(&["game"]) && !has(&["move"]);
    (has_games || SIDE_COLUMNS.into_iter().all(has)) && !has(&["ply"])
}

/// The result in a table's cell, as a game's text writes it. Any other text is a remark.
fn result_in(context: Context, cell: &str) -> Option<String> {
    let is_result = |text: &String| matches!(tokens_of(context, text)[..], [Token::Result(_)]);
    [cell.replace(':', "-"), format!("{cell} wins")].into_iter().find(is_result)
}

/// `None` if the text has no heading.
pub(super) fn games<'a>(
    context: Context<'a>,
    start: Position,
    text: &str,
) -> Result<Option<Games<'a>>, Error> {
    let is_data = |line: &str| {
        glyphs::is_board(line)
            || glyphs::words(line).any(is_like_a_move) && has_moves(context, line)
    };
    let plain_lines =
        || glyphs::lines(text).map(glyphs::without_quote_sign).collect::<Vec<_>>().join("\n");
    let rewritten = (text.contains('\r') || text.starts_with('>')).then(plain_lines);
    let text = rewritten.as_deref().unwrap_or(text);
    let Some((mut table, rows)) = Table::find(text, 1, is_heading, is_data) else {
        return Ok(None);
    };
    let above = &text[..text.len() - rows.len()];
    above
        .lines()
        .filter_map(|line| saved::check_heading(context, line))
        .try_for_each(|checked| checked)?;

    // Beside the columns of a score sheet, `game` numbers the games. Beside players' names, it has moves.
    let black = table.column(SIDE_COLUMNS[0])?.map(|black| table.first_cell(rows, black));
    let is_sheet =
        table.column(&["moves"])?.is_none() && black.is_some_and(|cell| has_moves(context, &cell));
    let Some(moves) = table.column(GAME_COLUMNS)?.filter(|_| !is_sheet) else {
        let lines = score_sheet(context, &mut table, rows)?;
        return Ok(Some(Box::new(Parser::new(context, start, lines.into_iter(), true))));
    };
    let paragraph = || rows.trim_start().lines().take_while(|line| !line.trim().is_empty());
    if table.has_one_column()
        && paragraph().filter(|line| has_moves(context, line)).nth(1).is_some()
        && only_one(context, Parser::new(context, start, paragraph().zip(1..), true)).0.is_ok()
    {
        let cause =
            format!("the lines under {:?} could be one game, or a game each", table.name(moves));
        return Err(unreadable(cause)
            .advising("remove that line if they are one, or else put a blank line after each"));
    }
    game_in_each_row(context, start, &mut table, rows, moves).map(Some)
}

fn game_in_each_row<'a>(
    context: Context<'a>,
    start: Position,
    table: &mut Table,
    rows: &str,
    moves: usize,
) -> Result<Games<'a>, Error> {
    let (position, turn) = (table.column(START_COLUMNS)?, table.column(&["tomove", "sidetomove"])?);
    let result = table.column(&["result"])?;
    let start_of = |row: &Row| {
        let cell = row.optional_cell(position);
        let setup = position::read(context, cell);
        // A column with such a name may also hold a time, or the number of a table.
        if setup.is_err() && !cell.contains(char::is_alphabetic) && !glyphs::is_board(cell) {
            return Ok(start);
        }
        let own = setup?
            .with_side(position::named_side(context, row.optional_cell(turn))?)?
            .position(context)?;
        if own != start && start != Position::start(context.rules) {
            return Err(
                unreadable("the row has a second starting position").advising("give only one")
            );
        }
        Ok(own)
    };
    let text_of = |row: &Row| {
        let result = result_in(context, row.optional_cell(result));
        let moves = row.cell(moves, |cell| has_moves(context, cell))?;
        Ok(format!("{moves}\n{}", result.unwrap_or_default()))
    };
    let boards_in = |row: &Row| {
        let has_all_cells =
            |cell: &str| cell.split([' ', ':']).any(|run| run.len() == context.board().area());
        let cells = row
            .cells()
            .filter(|cell| position.is_none() && (glyphs::is_board(cell) || has_all_cells(cell)));
        cells.filter_map(|cell| position::read(context, cell).ok()).collect::<Vec<_>>()
    };
    let mut texts = Vec::new();
    let read = table.read(rows, |row| {
        if !row.is_blank() {
            let text = start_of(row).and_then(|start| Ok((start, text_of(row)?)));
            texts.push((text, boards_in(row), row.line));
        }
        Ok(())
    });
    let end = read.and_then(|()| table.finish()).err().into_iter().flat_map(refused);
    let games = texts.into_iter().map(move |(text, boards, line)| {
        let (game, clues) = match text {
            Ok((start, text)) => {
                only_one(context, Parser::new(context, start, text.lines().zip(1..), false))
            }
            Err(error) => (Err(error), Clues::default()),
        };
        let game = game.and_then(|game| game.ok_or_else(|| unreadable("the row has no moves")));
        let game = game.and_then(|game| check_boards(&game, &boards).map(|()| game));
        (game.map_err(|error| error.at_line(Some(line))), clues)
    });
    Ok(Box::new(games.chain(end)))
}

/// A row may show its game's last position. A board that the game never reaches is likely its start.
fn check_boards(game: &Record, boards: &[Setup]) -> Result<(), Error> {
    let shows = |board: &Setup, at: Position| {
        Position::checked(at.rules(), board.black, board.red, Some(at.to_move())) == Ok(at)
    };
    if boards.iter().all(|board| game.positions().any(|at| shows(board, at))) {
        return Ok(());
    }
    Err(unreadable("the row has a board that is not in its game")
        .advising("if the game begins there, name that column start, and otherwise remove it"))
}

/// The rows of a score sheet as lines such as `1. black: c3 red: a1`, each with its line's number.
fn score_sheet(
    context: Context,
    table: &mut Table,
    rows: &str,
) -> Result<Vec<(String, usize)>, Error> {
    let sides =
        [("black", table.column(SIDE_COLUMNS[0])?), ("red", table.column(SIDE_COLUMNS[1])?)];
    if table.column(&["white"])?.is_some_and(|white| Some(white) < sides[0].1) {
        let cause = "White's column comes first, as in chess, but here Black moves first";
        return Err(
            unreadable(cause).advising("name the first player's column Black, and the other Red")
        );
    }
    // A first column that has no name, or only `#`, holds the move numbers too.
    let numbers =
        table.column(NUMBER_COLUMNS)?.or(column_name(table.name(0)).is_empty().then_some(0));
    let (games, starts) = (table.column(GAME_NUMBER_COLUMNS)?, table.column(&["start"])?);
    let results = table.column(&["result", "winner"])?;
    let (mut lines, mut ended, mut id) = (Vec::new(), HashSet::new(), String::new());
    // The result of the game that is being read. It waits for the game's last row, since a sheet may
    // repeat it in every row.
    let mut result = None;
    let mut has_begun = false;
    table.read(rows, |row| {
        let refuse = |cause, mend| Err(unreadable(cause).advising(mend).at_line(Some(row.line)));
        let own_id = row.optional_cell(games);
        let is_new_id = !own_id.is_empty() && own_id != id;
        if row.follows_break || row.is_blank() || is_new_id {
            // After a result, even an unknown one, no move number can make the game go on.
            let unknown = (has_begun && is_new_id).then(|| ("*".to_owned(), row.line));
            lines.extend(result.take().or(unknown));
            lines.push((String::new(), row.line));
            ended.extend((has_begun && !id.is_empty()).then(|| id.clone()));
            own_id.clone_into(&mut id);
            has_begun = false;
        }
        if ended.contains(own_id) {
            return refuse(
                "this row's game has ended above",
                "keep each game's rows together, with no blank row among them",
            );
        }
        let start = row.optional_cell(starts);
        if !has_begun && glyphs::is_board(start) {
            lines.push((start.to_owned(), row.line));
        }
        let number = row.optional_cell(numbers).trim_end_matches(".0").trim_end_matches(['.', ')']);
        let mut line = format!("{number}{}", if glyphs::is_number(number) { "." } else { "" });
        for (side, column) in sides {
            let cell = row.cell(column.unwrap_or_default(), |cell| has_moves(context, cell));
            let cell = cell.map_err(|error| error.at_line(Some(row.line)))?;
            line += &if has_moves(context, cell) {
                format!(" {side}: {cell}")
            } else {
                format!(" {cell}")
            };
        }
        if !line.trim().is_empty() {
            if result.is_some() && games.is_none() {
                return refuse(
                    "moves follow the row that has the result",
                    "put the result in a game's last row, and a blank row after it",
                );
            }
            has_begun = true;
            lines.push((line, row.line));
        }
        if let Some(text) = result_in(context, row.optional_cell(results)) {
            result = Some((text, row.line));
        }
        Ok(())
    })?;
    lines.extend(result);
    table.finish().map(|()| lines)
}
