//! A position of a suite, with its moves and the skill that it tests.

use std::fmt;

use crate::analysis::RatedMove;
use crate::database::Database;
use crate::error::Error;
use crate::game::{Position, Value};
use crate::names::serialize_as_text;

/// What a position tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Skill {
    /// Keep a win that takes this many plies.
    WinIn(u16),
    /// Keep a draw in which most moves let the opponent win at once, and all other moves draw.
    StopThreat,
    /// Keep a draw in which at most a quarter of the moves draw.
    HoldDraw,
    /// None of these. Only [a suite that the caller gives](super::Grader::suite) has such positions.
    Other,
}

impl Skill {
    /// The skills that a generated suite tests, the simplest first.
    pub(super) const ALL: [Skill; 6] = [
        Skill::WinIn(1),
        Skill::StopThreat,
        Skill::WinIn(3),
        Skill::WinIn(5),
        Skill::WinIn(7),
        Skill::HoldDraw,
    ];

    /// A key that sorts skills from the simplest to the hardest, with [`Skill::Other`] last.
    pub(super) fn difficulty(self) -> u32 {
        match self {
            Skill::WinIn(plies) => 2 * u32::from(plies),
            Skill::StopThreat => 3,
            Skill::HoldDraw => u32::MAX - 1,
            Skill::Other => u32::MAX,
        }
    }
}

/// `win in 3`, `stop a threat`, `hold a draw` or `other`.
impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Skill::WinIn(plies) => f.pad(&format!("win in {plies}")),
            Skill::StopThreat => f.pad("stop a threat"),
            Skill::HoldDraw => f.pad("hold a draw"),
            Skill::Other => f.pad("other"),
        }
    }
}

serialize_as_text!(Skill);

pub(super) struct Question {
    pub(super) position: Position,
    pub(super) skill: Skill,
    /// Every legal move, the best first.
    pub(super) moves: Vec<RatedMove>,
}

impl Question {
    pub(super) fn new(database: &Database, position: Position) -> Result<Question, Error> {
        let value = database.value(&position)?;
        let moves = database.moves_by_value(&position)?;
        let count =
            |is: &dyn Fn(Value) -> bool| moves.iter().filter(|rated| is(rated.value)).count();
        let right = count(&|after| after.keeps(value));
        let fatal = count(&|after| matches!(after.plies(), Some(1 | 2)));
        let skill = match win_skill(&position, value) {
            Some(win) => win,
            None if value != Value::DRAW => Skill::Other,
            None if right < fatal && right + fatal == moves.len() => Skill::StopThreat,
            None if 4 * right <= moves.len() => Skill::HoldDraw,
            None => Skill::Other,
        };
        Ok(Question { position, skill, moves })
    }

    pub(super) fn has_wrong_move(&self) -> bool {
        self.moves.last().is_some_and(|worst| !self.is_right(worst))
    }

    pub(super) fn is_right(&self, rated: &RatedMove) -> bool {
        self.moves.first().is_some_and(|best| rated.value.keeps(best.value))
    }

    /// The chance that a random move is right.
    pub(super) fn chance(&self) -> f64 {
        self.moves.iter().filter(|rated| self.is_right(rated)).count() as f64
            / self.moves.len() as f64
    }
}

/// The skill that a position tests if its chooser wins.
pub(super) fn win_skill(position: &Position, value: Value) -> Option<Skill> {
    let chooser = position.chooser();
    // A chooser who places the opponent's stone wins one ply later, with its own stone. That extra
    // ply is not counted in the skill.
    let extra_ply = u16::from(chooser != position.to_move());
    let plies = value.plies().filter(|_| value.winner(position.to_move()) == Some(chooser))?;
    Some(Skill::WinIn(plies.saturating_sub(extra_ply)))
}
