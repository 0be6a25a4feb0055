//! The example of the right form that ends the message of a refusal.

use super::Notation;
use crate::game::{Movement, Position, Rules};
use crate::notation::Reader;

pub(super) fn position(rules: &Rules, notation: Notation) -> String {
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

pub(super) fn game(rules: &Rules, notation: Notation) -> String {
    let translated = |moves: &str| {
        let read = moves.split(' ').filter_map(|text| Reader::default().one_move(rules, text).ok());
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
