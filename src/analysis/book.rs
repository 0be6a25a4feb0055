//! A book for the drops that never loses: one side's drawing move against every drawing reply.

use std::collections::{HashSet, VecDeque};

use serde::{Serialize, Serializer};

use super::{RatedMove, Strategy};
use crate::database::Database;
use crate::error::Error;
use crate::game::{Colour, Move, Position, Rules, Value};

/// How one side holds a drawn position up to the last drop. It serialises as a [`Strategy`] with no
/// winner and no plies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Book {
    /// The position that the book starts from.
    pub position: Position,
    /// The side whose book it is.
    pub side: Colour,
    /// The drawn positions in which that side chooses a drop, one for each symmetry class, from the
    /// fewest stones up. A position that the opponent has lost is not listed.
    pub entries: Vec<BookEntry>,
}

/// A position of a [`Book`], and the choice there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookEntry {
    /// The position.
    pub position: Position,
    /// A drop that keeps the draw.
    pub choice: Move,
    /// Whether every other drop loses.
    pub is_only_move: bool,
}

impl Serialize for Book {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json {
            rules: Rules,
            position: Position,
            winner: (),
            plies: (),
            entries: Vec<Entry>,
        }
        #[derive(Serialize)]
        struct Entry {
            position: Position,
            r#move: Move,
            plies: (),
        }
        let entry =
            |&BookEntry { position, choice, .. }| Entry { position, r#move: choice, plies: () };
        let (position, entries) = (self.position, self.entries.iter().map(entry).collect());
        Json { rules: *position.rules(), position, winner: (), plies: (), entries }
            .serialize(serializer)
    }
}

impl Database {
    /// A book by which `side` holds the draw. Each entry plays the drop that adds the fewest entries,
    /// and of those the first of [`Database::moves`]. Fails unless the position is drawn with drops
    /// still to come, or if the book needs more than [`Strategy::MAX_ENTRIES`].
    pub fn book(&self, position: &Position, side: Colour) -> Result<Book, Error> {
        if let Some(winner) = self.value(position)?.winner(position.to_move()) {
            let cause = format!("{winner} wins this position, so there is no draw to hold");
            return Err(Error::request(cause, "leave out {as} to see how").blaming("as"));
        }
        if !position.is_drop_phase() {
            let cause = "a book is for the drops, and this position has none left";
            return Err(Error::request(cause, "query the position for its drawing moves"));
        }
        let mut known = HashSet::new();
        let mut queue = VecDeque::new();
        let mut entries = Vec::new();
        let mut added = self.drawn_turns(position, side)?;
        loop {
            queue.extend(added.into_iter().filter(|turn| known.insert(turn.symmetry_id())));
            if known.len() > Strategy::MAX_ENTRIES {
                let cause = format!(
                    "this book has more than {} entries, which is the limit",
                    Strategy::MAX_ENTRIES
                );
                return Err(Error::request(cause, "start from a position with more stones"));
            }
            let Some(turn) = queue.pop_front() else { break };
            let drawing = drawing_moves(self.moves(&turn)?);
            let mut options = Vec::new();
            for rated in &drawing {
                let mut turns = self.drawn_turns(&rated.position, side)?;
                let mut seen = HashSet::new();
                turns.retain(|turn| {
                    !known.contains(&turn.symmetry_id()) && seen.insert(turn.symmetry_id())
                });
                options.push((rated.choice, turns));
            }
            let fewest = options.into_iter().min_by_key(|(_, turns)| turns.len());
            let choice;
            (choice, added) = fewest.ok_or_else(|| self.inconsistent())?;
            entries.push(BookEntry { position: turn, choice, is_only_move: drawing.len() == 1 });
        }
        entries.sort_by_key(|entry| entry.position.stone_count());
        self.check_unchanged()?;
        Ok(Book { position: *position, side, entries })
    }

    /// The positions in which `side` next chooses a drop, after every reply that keeps the draw.
    fn drawn_turns(&self, position: &Position, side: Colour) -> Result<Vec<Position>, Error> {
        let mut turns = Vec::new();
        if position.is_drop_phase() && position.chooser() == side {
            turns.push(*position);
        } else if position.is_drop_phase() {
            for reply in drawing_moves(self.moves_by_value(position)?) {
                turns.extend(self.drawn_turns(&reply.position, side)?);
            }
        }
        Ok(turns)
    }
}

fn drawing_moves(mut moves: Vec<RatedMove>) -> Vec<RatedMove> {
    moves.retain(|rated| rated.value == Value::DRAW);
    moves
}
