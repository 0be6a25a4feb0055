//! Games as a student's program for the course CS 540 prints them while it plays: a board after each
//! turn, with rows such as `0:   b   r` and then the column names `A B C D E`.
//!
//! The moves are worked out from the boards. The lines between the boards are not read: they hold
//! prompts, refused moves and whatever else the student printed, and often lack the person's moves.

use std::iter::Peekable;

use super::lexer::{Token, tokens_of};
use crate::error::Error;
use crate::game::{Colour, Move, Position, Record, Stones};
use crate::notation::context::{Context, unreadable};
use crate::notation::{glyphs, position};

type BlackAndRed = (Stones, Stones);

/// A printed board, with the number of its first line.
type Printed = (Result<BlackAndRed, Error>, usize);

/// One board is a position, so a transcript has at least two.
pub(super) fn is_transcript(context: Context, text: &str) -> bool {
    text.contains(':')
        && boards(context, text).filter(|(board, _)| *board != Err(incomplete())).nth(1).is_some()
}

fn incomplete() -> Error {
    unreadable("the board above this line lacks a row, or has one too many")
}

/// Fails if games are written among the program's output, where they would be passed over.
pub(super) fn check_alone(context: Context, text: &str) -> Result<(), Error> {
    // A program may echo the one or two cells that were typed at its prompt.
    const MOST_ECHOED: usize = 2;
    let mut cells_in_a_row = 0;
    let mut follows_blank_line = true;
    for (line, number) in glyphs::lines(text).zip(1..) {
        let tokens = tokens_of(context, line);
        let is_cell = |token: &&Token| matches!(token, Token::Cell(name, _) if !name.is_number() || context.settings().rows.is_none());
        let is_word = |token: &&Token| matches!(token, Token::Unreadable(_) | Token::Side(_));
        let (cells, words) =
            (tokens.iter().filter(is_cell).count(), tokens.iter().filter(is_word).count());
        // A line of a game is mostly moves. What a program says about a move is mostly words.
        let unreadable_words =
            tokens.iter().filter(|token| matches!(token, Token::Unreadable(_))).count();
        let cells = if cells > unreadable_words { cells } else { 0 };
        cells_in_a_row = if cells == 0 { 0 } else { cells_in_a_row + cells };
        if cells_in_a_row > MOST_ECHOED || cells > 0 && words == 0 && follows_blank_line {
            let error = unreadable("this line is a game, but the text also has a program's boards");
            return Err(error
                .advising("put the games and the program's output in separate files")
                .at_line(Some(number)));
        }
        follows_blank_line = tokens == [Token::BlankLine]
            || follows_blank_line
                && matches!(tokens[..], [] | [Token::Title(_)])
                && !line.trim_end().ends_with([':', '?']);
    }
    Ok(())
}

fn boards<'a, 't>(
    context: Context<'a>,
    text: &'t str,
) -> impl Iterator<Item = Printed> + use<'a, 't> {
    let is_footer = |line: &str| line.trim_start().starts_with("A B C D");
    let mut lines = glyphs::lines(text).zip(1..);
    std::iter::from_fn(move || {
        loop {
            let (line, number) = lines.next()?;
            let line = glyphs::plain(line);
            if is_footer(&line) {
                return Some((Err(incomplete()), number));
            }
            // A prompt may stand before row 0 on its line, since a log lacks the Enter that was typed.
            let Some(first_row) = line.rfind("0:") else { continue };
            let mut rows = vec![line[first_row..].to_owned()];
            let mut following = lines.clone().map(|(line, _)| glyphs::plain(line));
            for (row, line) in (1..context.size()).zip(&mut following) {
                if line.trim_start().starts_with(&format!("{row}:")) {
                    rows.push(line.trim_start().to_owned());
                }
            }
            if rows.len() == context.size() {
                rows.extend(following.next().filter(|line| is_footer(line)));
                lines.nth(rows.len() - 2);
                let setup = position::read(context, &rows.join("\n"));
                return Some((setup.map(|setup| (setup.black, setup.red)), number));
            }
        }
    })
}

pub(super) fn games<'a, 't>(
    context: Context<'a>,
    start: Position,
    text: &'t str,
) -> impl Iterator<Item = Result<Record, Error>> + use<'a, 't> {
    let mut boards = boards(context, text).peekable();
    std::iter::from_fn(move || {
        boards.peek()?;
        let game = next_game(context, start, &mut boards);
        if game.is_err() {
            // Skip to the next game, whose first board is at most two plies from the start.
            let is_opening = |board: &BlackAndRed| moves_to(&start, *board).is_some();
            while boards.next_if(|(board, _)| !board.as_ref().is_ok_and(is_opening)).is_some() {}
        }
        Some(game)
    })
}

fn next_game(
    context: Context,
    start: Position,
    boards: &mut Peekable<impl Iterator<Item = Printed>>,
) -> Result<Record, Error> {
    let mut game = Record::new(start);
    while let Some((board, line)) = boards.next_if(|(board, _)| !begins_another(&game, board)) {
        play_up_to(context, &mut game, board).map_err(|error| error.at_line(Some(line)))?;
    }
    Ok(game)
}

fn play_up_to(
    context: Context,
    game: &mut Record,
    board: Result<BlackAndRed, Error>,
) -> Result<(), Error> {
    let position = game.position();
    let refuse = |problem| context.refuse_game(problem).at_ply(game.moves().len() + 1);
    let Some(moves) = moves_to(&position, board.map_err(refuse)?) else {
        return Err(refuse(unreadable(format!(
            "no move of {}'s, alone or with a reply, leads to this board from the last: \
             print a board at least every second turn, and none that is not part of the game",
            position.to_move()
        ))));
    };
    moves.into_iter().try_for_each(|next| game.play(next))
}

/// Whether a board begins a new game. This game must be unable to reach the board. And the board
/// must be the start or, once this game is over, at most two plies from the start.
fn begins_another(game: &Record, board: &Result<BlackAndRed, Error>) -> bool {
    let Ok(board) = *board else { return false };
    let is_over = game.position().result().is_some();
    let is_opening =
        board == sides(&game.start()) || is_over && moves_to(&game.start(), board).is_some();
    is_opening && moves_to(&game.position(), board).is_none()
}

/// The moves that lead to `board`. There are two if a program shows only its own turns.
fn moves_to(position: &Position, board: BlackAndRed) -> Option<Vec<Move>> {
    if sides(position) == board {
        return Some(Vec::new());
    }
    position.moves().find_map(|first| {
        let child = position.after(first);
        if sides(&child) == board {
            return Some(vec![first]);
        }
        let reply = child.moves().find(|&reply| sides(&child.after(reply)) == board)?;
        Some(vec![first, reply])
    })
}

fn sides(position: &Position) -> BlackAndRed {
    match position.to_move() {
        Colour::Black => (position.mover(), position.other()),
        Colour::Red => (position.other(), position.mover()),
    }
}
