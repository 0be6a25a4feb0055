//! The report on one reviewed game, with a mark for each move.

use serde::Serialize;

use super::fields::{AsText, ValueFields};
use super::wording;
use crate::analysis::{Mark, Review, ReviewedPly, Tally};
use crate::game::{Colour, Move, Position, Record};

#[derive(Debug, Serialize)]
pub(super) struct GameReport {
    start: AsText<Position>,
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
    played: AsText<Move>,
    to_move: &'static str,
    chooser: &'static str,
    before: ValueFields,
    after: ValueFields,
    mark: &'static str,
    better: Option<AsText<Move>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<String>,
    position: AsText<Position>,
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
        let ply = |(reviewed, ply): (&ReviewedPly, usize)| PlyFields {
            ply,
            played: AsText(reviewed.played.choice),
            to_move: reviewed.position.to_move().name(),
            chooser: reviewed.position.chooser().name(),
            before: ValueFields::new(&reviewed.position, reviewed.best.value),
            after: ValueFields::new(&reviewed.position, reviewed.played.value),
            mark: reviewed.mark.name(),
            better: (reviewed.mark != Mark::Best).then_some(AsText(reviewed.best.choice)),
            cost: None,
            position: AsText(reviewed.played.position),
        };
        GameReport {
            start: AsText(game.start()),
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
        for (fields, reviewed) in self.moves.iter_mut().zip(&review.plies) {
            fields.cost = wording::cost(reviewed);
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
