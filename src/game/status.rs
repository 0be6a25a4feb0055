//! Whether a game is over.

use super::{Rules, Shape, Stones, Value};

/// What the placing of the stones alone says about the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// Nobody has won. The mover may still turn out to be blocked.
    Open,
    Over(Value),
    MoverHolds(Shape),
    TwoWinners,
}

impl Status {
    #[inline]
    pub(crate) fn of(rules: &Rules, mover: Stones, other: Stones) -> Status {
        let (movers_goal, others_goal) =
            (rules.held_goal(mover, other), rules.held_goal(other, mover));
        // The last move can have completed the mover's goal only by leaving a cell empty.
        if let Some(goal) = movers_goal.filter(|goal| goal.empty.is_empty()) {
            return Status::MoverHolds(goal.shape);
        }
        let mover_enclosed = rules.enclosed_corner(mover, other).is_some();
        if others_goal.is_some() || rules.enclosed_corner(other, mover).is_some() {
            let points = others_goal.and_then(|goal| rules.scoring.points(goal.shape));
            return if mover_enclosed {
                Status::TwoWinners
            } else {
                Status::Over(Value::loss(0, points))
            };
        }
        if mover_enclosed || movers_goal.is_some() {
            Status::Over(Value::win(0, None))
        } else {
            Status::Open
        }
    }
}
