//! Games as a course program prints them while it plays: a board after every move, with its rows
//! labelled from 0.
//!
//! The moves are taken from the boards. The lines between them hold prompts, refused tries and
//! whatever the student printed, and lack the person's moves if the output was redirected.

use super::{Context, grid, words};
use crate::game::{Colour, InputError, Position, Problem, Record, Stones};

/// One board is a position, so a transcript has at least two.
pub(super) fn is_transcript(context: Context, text: &str) -> bool {
    text.contains("0:") && boards(context, text).nth(1).is_some()
}

/// Each board's rows, with the number of its first line.
fn boards<'t>(context: Context, text: &'t str) -> impl Iterator<Item = (String, usize)> + use<'t> {
    let size = usize::from(context.board().size());
    let mut lines = words::lines(text).zip(1..);
    std::iter::from_fn(move || {
        loop {
            let (line, number) = lines.next()?;
            // A prompt that nobody's typing has ended stands before the first row.
            let Some(first) = line.rfind("0:").map(|at| &line[at..]) else { continue };
            let labelled = |((line, _), row): ((&'t str, _), usize)| {
                Some(line.trim_start()).filter(|line| line.starts_with(&format!("{row}:")))
            };
            let rest: Vec<_> = lines.clone().zip(1..size).map_while(labelled).collect();
            if rest.len() == size - 1 {
                let footer = lines.clone().nth(size - 1).map(|(line, _)| line);
                let footer = footer.filter(|line| line.trim_start().starts_with("A B"));
                let rows: Vec<_> = [first].into_iter().chain(rest).chain(footer).collect();
                return Some((rows.join("\n"), number));
            }
        }
    })
}

/// A new game begins wherever the board is `start` again, and no move leads there.
pub(super) fn games<'a, 't>(
    context: Context<'a>,
    start: Position,
    text: &'t str,
) -> impl Iterator<Item = Result<Record, InputError>> + use<'a, 't> {
    let read = move |(rows, line): (String, usize)| {
        let setup = grid::parse(context, &context.tidy(&rows));
        (setup.map(|setup| (setup.black, setup.red)), line)
    };
    let mut boards = boards(context, text).map(read).peekable();
    std::iter::from_fn(move || {
        boards.peek()?;
        let mut game = Record::new(start);
        loop {
            let position = game.position();
            let leading_to =
                |board| position.moves().find(|&next| stones(&position.after(next)) == board);
            let begins_another = |board| {
                board == stones(&start) && board != stones(&position) && leading_to(board).is_none()
            };
            let in_this_game =
                |(board, _): &(Result<_, _>, _)| !board.clone().is_ok_and(begins_another);
            let Some((board, line)) = boards.next_if(in_this_game) else { return Some(Ok(game)) };
            let next = board.and_then(|board| match leading_to(board) {
                None if board != stones(&position) => Err(Problem::Unreadable(format!(
                    "no move of {}'s leads to this board from the last: \
                     keep one board for each move, and no others",
                    position.to_move()
                ))),
                next => Ok(next),
            });
            let ply = game.moves().len() + 1;
            let next = next.map_err(|problem| context.refuse_game(problem).at_ply(ply));
            if let Err(error) = next.and_then(|next| next.map_or(Ok(()), |next| game.play(next))) {
                while boards.next_if(|(board, _)| *board != Ok(stones(&start))).is_some() {}
                return Some(Err(error.at_line(Some(line))));
            }
        }
    })
}

/// Black's and Red's.
fn stones(position: &Position) -> (Stones, Stones) {
    match position.to_move() {
        Colour::Black => (position.mover(), position.other()),
        Colour::Red => (position.other(), position.mover()),
    }
}
