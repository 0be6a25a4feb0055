//! Decides from the stones alone whether a game is over, or the position is illegal.

use super::{GoalMatch, Rules, Stones, Value};

/// One side's stones, with the goals that they match. A caller can build this once and test it
/// against many sets of the other side.
pub(crate) struct Side {
    pub(crate) stones: Stones,
    pub(crate) matches: Vec<GoalMatch>,
}

impl Side {
    #[inline(always)]
    pub(crate) fn new(rules: &Rules, stones: Stones) -> Side {
        Side { stones, matches: rules.goal_matches(stones) }
    }

    pub(crate) fn may_hold_goal(&self) -> bool {
        !self.matches.is_empty()
    }

    /// The goal that this side holds when the other side's stones stand on `enemy`.
    #[inline(always)]
    pub(super) fn goal(&self, enemy: Stones) -> Option<&GoalMatch> {
        self.matches.iter().find(|goal| !goal.empty.overlaps(enemy))
    }
}

/// What the stones say about the game, without generating any move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// Nobody has won. The mover may still turn out to be blocked.
    Open,
    /// The game has ended, with this value for the side to move.
    Over(Value),
    /// Illegal: the side to move has a winning shape, so the game ended earlier.
    MoverHolds,
    /// Illegal: both sides have won, and no single move can have caused that.
    TwoWinners,
}

impl Status {
    #[inline]
    pub(crate) fn of(rules: &Rules, mover: &Side, other: &Side) -> Status {
        let movers_goal = mover.goal(other.stones);
        let others_goal = other.goal(mover.stones);
        let (mover, other) = (mover.stones, other.stones);
        // The opponent moved last, and can have completed the mover's goal only by vacating a cell
        // that the goal needs empty.
        if movers_goal.is_some_and(|goal| goal.empty.is_empty()) {
            return Status::MoverHolds;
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
