//! The report on one graded game.

use serde::Serialize;

use super::fields::{Text, ValueFields};
use super::wording;
use crate::analysis::{Mark, Review, ReviewedPly, Tally};
use crate::game::{Colour, Move, Position, Record};

#[derive(Debug, Serialize)]
pub(super) struct GameReport {
    start: Text<Position>,
    text: String,
    winner: Option<&'static str>,
    turning_point: Option<usize>,
    black: TallyFields,
    red: TallyFields,
    moves: Vec<PlyFields>,
}

#[derive(Debug, Serialize)]
struct PlyFields {
    ply: usize,
    #[serde(rename = "move")]
    played: Text<Move>,
    to_move: &'static str,
    chooser: &'static str,
    before: ValueFields,
    after: ValueFields,
    mark: &'static str,
    better: Option<Text<Move>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<String>,
    position: Text<Position>,
}

#[derive(Debug, Serialize)]
pub(super) struct TallyFields {
    played: u64,
    best: u64,
    slower: u64,
    blunders: u64,
    kept: u64,
    kept_share: Option<f64>,
}

impl GameReport {
    pub(super) fn new(game: &Record, review: &Review) -> GameReport {
        let ply = |(graded, ply): (&ReviewedPly, usize)| PlyFields {
            ply,
            played: Text(graded.played.choice),
            to_move: graded.position.to_move().name(),
            chooser: graded.position.chooser().name(),
            before: ValueFields::new(&graded.position, graded.best.value),
            after: ValueFields::new(&graded.position, graded.played.value),
            mark: graded.mark.name(),
            better: (graded.mark != Mark::Best).then_some(Text(graded.best.choice)),
            cost: None,
            position: Text(graded.played.position),
        };
        GameReport {
            start: Text(game.start()),
            text: game.to_string(),
            winner: game.winner().map(Colour::name),
            turning_point: review.turning_point(),
            black: review.tally(Colour::Black).into(),
            red: review.tally(Colour::Red).into(),
            moves: review.plies.iter().zip(1..).map(ply).collect(),
        }
    }

    /// Says in words what each move that was not best gave up.
    pub(super) fn with_costs(mut self, review: &Review) -> GameReport {
        for (fields, graded) in self.moves.iter_mut().zip(&review.plies) {
            fields.cost = wording::cost(graded);
        }
        self
    }

    pub(super) fn values(&mut self) -> impl Iterator<Item = &mut ValueFields> {
        self.moves.iter_mut().flat_map(|ply| [&mut ply.before, &mut ply.after])
    }
}

impl From<Tally> for TallyFields {
    fn from(tally: Tally) -> TallyFields {
        let Tally { moves, best, slower, blunders, kept } = tally;
        TallyFields { played: moves, best, slower, blunders, kept, kept_share: tally.kept_share() }
    }
}
