//! Whether a game is over.

use super::{Form, Rules, Shape, Stones, Value};

/// One side's stones, with the ways in which they form a goal.
pub(crate) struct Side {
    pub(crate) stones: Stones,
    forms: Vec<Form>,
}

impl Side {
    #[inline(always)]
    pub(crate) fn new(rules: &Rules, stones: Stones) -> Side {
        Side { stones, forms: rules.forms(stones) }
    }

    pub(crate) fn may_hold_goal(&self) -> bool {
        !self.forms.is_empty()
    }

    /// The goal that it holds while the other side's stones stand on `enemy`.
    #[inline(always)]
    pub(super) fn goal(&self, enemy: Stones) -> Option<&Form> {
        self.forms.iter().find(|form| !form.empty.overlaps(enemy))
    }
}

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
    pub(crate) fn of(rules: &Rules, mover: &Side, other: &Side) -> Status {
        let (movers_goal, others_goal) = (mover.goal(other.stones), other.goal(mover.stones));
        let (mover, other) = (mover.stones, other.stones);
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
