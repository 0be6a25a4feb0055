//! Moves with their values, and the main line.

use std::cmp::{Ordering, Reverse};

use serde::{Serialize, Serializer};

use crate::database::Database;
use crate::error::Error;
use crate::game::{Colour, Evaluation, Move, Position, Value};

/// A legal move, with its value and the position that it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RatedMove {
    /// The move.
    pub choice: Move,
    /// The value for the side whose stone is played. The plies include this move.
    pub value: Value,
    /// The position that it leads to.
    pub position: Position,
    /// The opponent's replies, if the move draws and the opponent chooses next. A
    /// [review](Database::review) counts them only for the better move that it names.
    pub replies: Option<Replies>,
}

/// How testing a drawing move is for the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replies {
    /// The legal replies.
    pub all: u8,
    /// The replies that lose. The others keep the draw.
    pub losing: u8,
}

impl RatedMove {
    fn new(from: &Position, choice: Move, value: Value) -> RatedMove {
        RatedMove { choice, value, position: from.after(choice), replies: None }
    }

    pub(super) fn losing_replies(&self) -> Option<u8> {
        self.replies.map(|replies| replies.losing)
    }
}

impl Serialize for RatedMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json {
            r#move: Move,
            #[serde(flatten)]
            value: Evaluation,
            position: Position,
            replies: Option<u8>,
            losing_replies: Option<u8>,
        }
        let RatedMove { choice, value, position, replies } = *self;
        let (replies, losing_replies) =
            replies.map(|replies| (replies.all, replies.losing)).unzip();
        let value = Evaluation::new(value, !position.to_move(), position.rules());
        Json { r#move: choice, value, position, replies, losing_replies }.serialize(serializer)
    }
}

/// A position with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RatedPosition {
    /// The position.
    pub position: Position,
    /// The value for the side to move.
    pub value: Value,
}

impl Serialize for RatedPosition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json {
            position: Position,
            to_move: Colour,
            chooser: Colour,
            #[serde(flatten)]
            value: Evaluation,
        }
        let RatedPosition { position, value } = *self;
        let value = position.evaluation(value);
        Json { position, to_move: position.to_move(), chooser: position.chooser(), value }
            .serialize(serializer)
    }
}

/// Compares the values of two moves as the position's chooser sees them.
pub(super) fn for_chooser(position: &Position) -> impl Fn(Value, Value) -> Ordering + use<> {
    let own_stone = position.chooser() == position.to_move();
    move |a, b| if own_stone { a.cmp(&b) } else { b.cmp(&a) }
}

impl Database {
    pub(crate) fn rate(&self, position: &Position) -> Result<RatedPosition, Error> {
        Ok(RatedPosition { position: *position, value: self.value(position)? })
    }

    /// Every legal move, best first for the [chooser](Position::chooser). Of drawing moves, those
    /// with the most losing [replies](RatedMove::replies) come first. Ties are sorted by their text.
    pub fn moves(&self, position: &Position) -> Result<Vec<RatedMove>, Error> {
        let mut moves = self.moves_by_value(position)?;
        for rated in &mut moves {
            if rated.value == Value::DRAW && rated.position.chooser() != position.chooser() {
                let mut replies = Replies { all: 0, losing: 0 };
                // The chooser of a drawn position has no winning move, so any other move loses.
                self.each_move(&rated.position, |_, value| {
                    replies.all += 1;
                    replies.losing += u8::from(value != Value::DRAW);
                })?;
                rated.replies = Some(replies);
            }
        }
        for equals in moves.chunk_by_mut(|a, b| a.value == b.value) {
            equals.sort_by_key(|rated| Reverse(rated.losing_replies()));
        }
        Ok(moves)
    }

    /// As [`Database::moves`], but without counting replies, which takes most of its time in a drawn
    /// position. Moves of equal value are sorted by their text.
    pub fn moves_by_value(&self, position: &Position) -> Result<Vec<RatedMove>, Error> {
        let mut moves = Vec::with_capacity(32);
        self.each_move(position, |choice, value| {
            moves.push(RatedMove::new(position, choice, value))
        })?;
        let compare = for_chooser(position);
        moves.sort_by(|a, b| compare(b.value, a.value));
        Ok(moves)
    }

    /// The first of [`Database::moves`]. `None` in a finished game.
    pub fn best_move(&self, position: &Position) -> Result<Option<RatedMove>, Error> {
        match self.best_move_by_value(position)? {
            Some(best) if best.value == Value::DRAW => Ok(self.moves(position)?.first().copied()),
            best => Ok(best),
        }
    }

    /// The first of [`Database::moves_by_value`], without listing the rest.
    pub fn best_move_by_value(&self, position: &Position) -> Result<Option<RatedMove>, Error> {
        let best = self.first_best(position)?;
        Ok(best.map(|(choice, value)| RatedMove::new(position, choice, value)))
    }

    /// Best play by both sides to the end of a decided game. Empty in a draw.
    pub fn main_line(&self, position: &Position) -> Result<Vec<RatedMove>, Error> {
        let mut position = *position;
        let plies = self.value(&position)?.plies().unwrap_or(0);
        let mut line = Vec::new();
        for left in (1..=plies).rev() {
            let best = self.best_move(&position)?.filter(|best| best.value.plies() == Some(left));
            let best = best.ok_or_else(|| self.inconsistent())?;
            position = best.position;
            line.push(best);
        }
        Ok(line)
    }
}
