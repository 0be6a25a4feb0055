//! Games as a CS 540 program prints them while it plays: boards whose rows are labelled from 0.
//!
//! The moves are worked out from the boards. The lines between the boards are not read: they hold
//! prompts, refused moves and whatever else the student printed, and often lack the person's moves.

use std::iter::Peekable;

use crate::game::{Colour, InputError, Move, Position, Problem, Record, Stones};
use crate::notation::context::Context;
use crate::notation::{glyphs, position};

/// Black's stones and Red's.
type Sides = (Stones, Stones);

/// A printed board, with the number of its first line.
type Printed = (Result<Sides, Problem>, usize);

/// One board is a position, so a transcript has at least two.
pub(in crate::notation) fn is_transcript(context: Context, text: &str) -> bool {
    text.contains(':') && boards(context, text).nth(1).is_some()
}

fn boards<'a, 't>(
    context: Context<'a>,
    text: &'t str,
) -> impl Iterator<Item = Printed> + use<'a, 't> {
    let mut lines = glyphs::lines(text).zip(1..);
    std::iter::from_fn(move || {
        loop {
            let (line, number) = lines.find(|(line, _)| line.contains(':'))?;
            let line = glyphs::plain(line);
            // If nobody's typing was echoed, a prompt stands before the first row on its line.
            let Some(first_row) = line.rfind("0:") else { continue };
            let mut rows = vec![line[first_row..].to_owned()];
            let mut following = lines.clone().map(|(line, _)| glyphs::plain(line));
            for (row, line) in (1..context.size()).zip(&mut following) {
                if line.trim_start().starts_with(&format!("{row}:")) {
                    rows.push(line.trim_start().to_owned());
                }
            }
            if rows.len() == context.size() {
                rows.extend(following.next().filter(|line| line.trim_start().starts_with("A B")));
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
) -> impl Iterator<Item = Result<Record, InputError>> + use<'a, 't> {
    let mut boards = boards(context, text).peekable();
    std::iter::from_fn(move || {
        boards.peek()?;
        let game = next_game(context, start, &mut boards);
        if game.is_err() {
            while boards.next_if(|(board, _)| *board != Ok(sides(&start))).is_some() {}
        }
        Some(game)
    })
}

fn next_game(
    context: Context,
    start: Position,
    boards: &mut Peekable<impl Iterator<Item = Printed>>,
) -> Result<Record, InputError> {
    let mut game = Record::new(start);
    while let Some((board, line)) = boards.next_if(|(board, _)| !begins_another(&game, board)) {
        let position = game.position();
        let unreachable = || {
            Problem::Unreadable(format!(
                "no move of {}'s, alone or with a reply, leads to this board from the last: \
                 keep at least every second board, and no others",
                position.to_move()
            ))
        };
        let moves = board.and_then(|board| moves_to(&position, board).ok_or_else(unreachable));
        let moves =
            moves.map_err(|problem| context.refuse_game(problem).at_ply(game.moves().len() + 1));
        let played = moves.and_then(|moves| moves.into_iter().try_for_each(|next| game.play(next)));
        played.map_err(|error| error.at_line(Some(line)))?;
    }
    Ok(game)
}

/// A board that no move leads to begins another game if it is the start. After a finished game it
/// may also be a move or two from the start.
fn begins_another(game: &Record, board: &Result<Sides, Problem>) -> bool {
    let Ok(board) = *board else { return false };
    let is_over = game.position().result().is_some();
    let is_opening =
        board == sides(&game.start()) || is_over && moves_to(&game.start(), board).is_some();
    is_opening && moves_to(&game.position(), board).is_none()
}

/// The moves that lead to `board`. There are two if a program shows only its own turns.
fn moves_to(position: &Position, board: Sides) -> Option<Vec<Move>> {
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

fn sides(position: &Position) -> Sides {
    match position.to_move() {
        Colour::Black => (position.mover(), position.other()),
        Colour::Red => (position.other(), position.mover()),
    }
}
