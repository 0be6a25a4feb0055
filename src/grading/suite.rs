//! The positions that a contestant is set, and the skill that each tests.
//!
//! They are random placements, sorted by look-ups. That needs no pass over the table, which takes
//! seconds on a large board, and it gives every count of stones in the drop phase an equal chance.

use std::collections::HashSet;
use std::fmt;

use crate::analysis::{Phase, RatedMove};
use crate::database::Database;
use crate::error::Error;
use crate::game::{ALL_STONES, Colour, Position, Value};
use crate::progress::Watch;

/// The placements tried in each phase for each position wanted. A rarer skill falls short.
const TRIES_EACH: usize = 150;

/// What a position tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Skill {
    /// Keep a win that takes this many plies.
    WinIn(u16),
    /// Keep a draw where most moves let the opponent win at once, and any other keeps it.
    StopThreat,
    /// Keep a draw that a quarter of the moves or fewer keep.
    HoldDraw,
}

impl Skill {
    /// The skills that are set, the simplest first.
    pub(super) const ALL: [Skill; 6] = [
        Skill::WinIn(1),
        Skill::StopThreat,
        Skill::WinIn(3),
        Skill::WinIn(5),
        Skill::WinIn(7),
        Skill::HoldDraw,
    ];
}

/// `win in 3`, `stop a threat` or `hold a draw`.
impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Skill::WinIn(plies) => f.pad(&format!("win in {plies}")),
            Skill::StopThreat => f.pad("stop a threat"),
            Skill::HoldDraw => f.pad("hold a draw"),
        }
    }
}

pub(super) struct Question {
    pub(super) position: Position,
    pub(super) skill: Skill,
    /// The best first. Some keep the value and some do not.
    pub(super) moves: Vec<RatedMove>,
}

impl Question {
    pub(super) fn is_right(&self, rated: &RatedMove) -> bool {
        self.moves.first().is_some_and(|best| rated.value.keeps(best.value))
    }

    /// The chance that a random move is right.
    pub(super) fn chance(&self) -> f64 {
        self.moves.iter().filter(|rated| self.is_right(rated)).count() as f64
            / self.moves.len() as f64
    }
}

/// Up to `count` questions, no two alike by symmetry. They go round the skills and the two phases in
/// turn, so where rules have none of one kind, the others make up the count.
pub(super) fn draw(
    database: &Database,
    count: usize,
    seed: u64,
    watch: &Watch,
) -> Result<Vec<Question>, Error> {
    let mut random = fastrand::Rng::with_seed(seed);
    let kinds =
        Skill::ALL.into_iter().flat_map(|skill| [(skill, Phase::Drop), (skill, Phase::Move)]);
    let mut piles: Vec<_> = kinds.map(|kind| (kind, Vec::new())).collect();
    let (share, mut seen) = (count.div_ceil(piles.len()), HashSet::new());
    for phase in [Phase::Drop, Phase::Move] {
        for _ in 0..count.saturating_mul(TRIES_EACH) {
            watch.check()?;
            let is_short =
                |(kind, pile): &((_, _), Vec<_>), wanted| kind.1 == phase && pile.len() < wanted;
            // A phase that is complete keeps enough to stand in for the other.
            if !piles.iter().any(|pile| is_short(pile, 2 * share)) {
                break;
            }
            let Some(position) = placement(database, phase, &mut random) else { continue };
            let Some(question) = examine(database, position)? else { continue };
            let pile =
                piles.iter_mut().find(|pile| pile.0.0 == question.skill && is_short(pile, count));
            if let Some((_, pile)) = pile.filter(|_| seen.insert(position.symmetry_id())) {
                pile.push(question);
            }
        }
    }
    // A skill's share is made up from its other phase before it is from other skills.
    let by_skill = piles
        .chunks_mut(2)
        .map(|phases| in_turn(phases.iter_mut().map(|(_, pile)| std::mem::take(pile)).collect()));
    let mut by_skill: Vec<_> = by_skill.collect();
    // So the phases alternate too, and a contestant that fails in one is still asked the other.
    by_skill.iter_mut().step_by(2).flat_map(|pile| pile.chunks_mut(2)).for_each(<[_]>::reverse);
    Ok(in_turn(by_skill).into_iter().take(count).collect())
}

/// The first of each pile, then the second of each, and so on.
fn in_turn<T>(piles: Vec<Vec<T>>) -> Vec<T> {
    let mut placed: Vec<_> =
        piles.into_iter().flat_map(|pile| pile.into_iter().enumerate()).collect();
    placed.sort_by_key(|&(place, _)| place);
    placed.into_iter().map(|(_, item)| item).collect()
}

/// `None` if the rules refuse it.
fn placement(database: &Database, phase: Phase, random: &mut fastrand::Rng) -> Option<Position> {
    let rules = database.rules();
    let count = if phase == Phase::Move { ALL_STONES } else { random.usize(..ALL_STONES) };
    let mut cells = random.choose_multiple(rules.board.cells(), count);
    random.shuffle(&mut cells);
    let (red, black) = cells.split_at(count / 2);
    let to_move =
        (phase == Phase::Move).then(|| if random.bool() { Colour::Black } else { Colour::Red });
    Position::checked(
        rules,
        black.iter().copied().collect(),
        red.iter().copied().collect(),
        to_move,
    )
    .ok()
}

/// `None` if the position tests none of the skills.
fn examine(database: &Database, position: Position) -> Result<Option<Question>, Error> {
    let (value, chooser) = (database.value(&position)?, position.chooser());
    // Placing the opponent's stone takes a ply, after which the chooser wins with its own.
    let lead = u16::from(chooser != position.to_move());
    let win = (value.plies().filter(|_| value.winner(position.to_move()) == Some(chooser)))
        .map(|plies| Skill::WinIn(plies.saturating_sub(lead)))
        .filter(|skill| Skill::ALL.contains(skill));
    if win.is_none() && value != Value::DRAW {
        return Ok(None);
    }
    let moves = database.moves(&position)?;
    let count = |is: &dyn Fn(Value) -> bool| moves.iter().filter(|rated| is(rated.value)).count();
    let right = count(&|after| after.keeps(value));
    let fatal = count(&|after| matches!(after.plies(), Some(1 | 2)));
    let skill = match win {
        _ if right == moves.len() => None,
        Some(win) => Some(win),
        None if right < fatal && right + fatal == moves.len() => Some(Skill::StopThreat),
        None => (4 * right <= moves.len()).then_some(Skill::HoldDraw),
    };
    Ok(skill.map(|skill| Question { position, skill, moves }))
}
