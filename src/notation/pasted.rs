//! A game from whatever a user gives: its parts, or one text that may be a position or a game.

use crate::game::{Colour, InputError, Position, Problem, Record, Rules};

impl Record {
    /// Plays `moves` from `position`, or from the start if there is none. `turn` is the side to
    /// move before the moves.
    pub fn from_parts(
        rules: &Rules,
        position: Option<&str>,
        turn: Option<Colour>,
        moves: &str,
    ) -> Result<Record, InputError> {
        let start = Position::start(rules);
        let start = match (position, turn) {
            (Some(text), _) => Position::parse_with_turn(rules, text, turn)?,
            (None, None) => start,
            (None, turn) => Position::checked(rules, start.mover(), start.other(), turn)
                .map_err(|problem| problem.in_position(rules))?,
        };
        Record::parse(&start, moves)
    }

    /// Reads a position, or else one game. A text that is neither is refused as what it is more like.
    pub(crate) fn from_pasted(
        rules: &Rules,
        text: &str,
        turn: Option<Colour>,
    ) -> Result<Record, InputError> {
        let as_game = |as_position| {
            let start = Position::start(rules);
            let mut games = Record::parse_all(&start, text);
            match games.next() {
                Some(Ok(_)) if games.next().is_some() => {
                    let reason = "a blank line separates games: give one game, with none in it";
                    Err(Problem::Unreadable(reason.to_owned()).in_game(rules))
                }
                Some(Ok(game)) => Ok(game),
                Some(Err(error)) if error.ply() > Some(1) || mentions_a_move(text) => Err(error),
                _ => Err(as_position),
            }
        };
        Position::parse_with_turn(rules, text, turn).map(Record::new).or_else(as_game)
    }
}

fn mentions_a_move(text: &str) -> bool {
    let is_move = |word: &str| match word.as_bytes() {
        [file, rank] | [file, rank, b'-', ..] => {
            file.is_ascii_alphabetic() && rank.is_ascii_digit()
        }
        _ => false,
    };
    !text.contains(':') && text.split([' ', ',', '\n', '\r']).any(is_move)
}
