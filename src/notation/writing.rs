//! Writes in a user's notation and marks: positions for the player protocol, and examples for
//! refusals.

use super::Notation;
use super::context::Context;
use super::marks::Marks;
use crate::game::{Colour, Movement, Position, Rules};
use crate::notation::Reader;

pub(super) fn position(context: Context, position: &Position) -> String {
    match context.marks {
        _ if context.settings().zero_means_undropped => numbered_position(context, position),
        Some(marks) => marked_position(position, marks),
        None => position.to_string(),
    }
}

fn numbered_position(context: Context, position: &Position) -> String {
    let board = context.board();
    let side = position.to_move();
    let mut words = vec![match context.marks {
        Some(marks) if marks.contradict_colours() => marks.of(Some(side)).to_owned(),
        // The side's letter could be the other side's mark, and its mark could be a number.
        Some(marks) if !marks.leave_canonical() => side.name().to_owned(),
        _ => side.letter().to_ascii_uppercase().to_string(),
    }];
    for colour in [Colour::Black, Colour::Red] {
        let cells = board.reading_order().filter(|&cell| position.stone(cell) == Some(colour));
        let numbers = cells.map(|cell| context.notation().write_cell(board, cell));
        words.extend(
            numbers.chain(std::iter::repeat("0".to_owned())).take(context.rules.stones_each()),
        );
    }
    words.join(" ")
}

/// Writes the rows between slashes, and then the mark of the side to move. Marks that are longer
/// than one character have commas between them.
fn marked_position(position: &Position, marks: &Marks) -> String {
    let board = position.rules().board;
    let gap = if marks.each().all(|mark| mark.chars().count() == 1) { "" } else { "," };
    let cells: Vec<_> = board.reading_order().map(|cell| marks.of(position.stone(cell))).collect();
    let rows: Vec<_> = cells.chunks(board.size().into()).map(|row| row.join(gap)).collect();
    format!("{} {}", rows.join("/"), marks.of(Some(position.to_move())))
}

/// A position for a refusal to show as an example.
pub(super) fn example_position(rules: &Rules, notation: Notation) -> String {
    let start = Position::start(rules);
    if !start.is_drop_phase() {
        return start.to_string();
    }
    if notation == Notation::Numbered {
        return "R 6 7 0 0 10 0 0 0".to_owned();
    }
    let size = usize::from(rules.board());
    let rows = ["", "", "", ".rb", "..b", "", ""].map(|row| format!("{row:.<size$}"));
    format!("{} r", rows[(rows.len() - size) / 2..][..size].join("/"))
}

/// A sentence that shows how to write a game.
pub(super) fn example_game(rules: &Rules, notation: Notation) -> String {
    let translated = |moves: &str| {
        let moves = moves.split(' ');
        let read = moves.filter_map(|text| Reader::default().one_move(rules, text).ok());
        let written: Vec<_> = read.map(|next| notation.write_move(rules.board, next)).collect();
        written.join(if notation == Notation::Numbered { ", " } else { " " })
    };
    if let Some(words) = &rules.description().fixed {
        return format!("A game is written \"{}\"", translated(words.example_game));
    }
    let step = if rules.movement == Movement::Knight { "d2-b3" } else { "d2-d3" };
    let [drop, step, game] = ["b2", step, "b2 c3 d2"].map(translated);
    format!("A drop is written {drop}, a move {step}, a game \"{game}\"")
}
