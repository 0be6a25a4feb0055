//! Generates the suite: the positions that a contestant is asked, and the skill that each one
//! tests.
//!
//! Stones are placed at random, and look-ups decide which skill a position tests. Unlike sampling,
//! this needs no pass over the table, which takes seconds on a large board. It also gives every
//! number of stones in the drop phase an equal chance.

use std::collections::HashSet;

use super::edges;
use super::question::{Question, Skill, win_skill};
use crate::analysis::Phase;
use crate::database::Database;
use crate::error::Error;
use crate::game::{Colour, Position, Value};
use crate::progress::Watch;

/// How many random placements to try in each phase, for each position wanted. A skill that is too
/// rare to be found this way gets fewer positions.
const TRIES_EACH: usize = 150;

/// Up to `count` questions, no two of them symmetric. The suite cycles through the skills, and each
/// skill alternates between the two phases. If the rules have too few positions of one kind, the
/// other kinds make up the count.
pub(super) fn generate(
    database: &Database,
    count: usize,
    seed: u64,
    watch: &Watch,
) -> Result<Vec<Question>, Error> {
    let mut random = fastrand::Rng::with_seed(seed);
    let drops = find_questions(database, Phase::Drop, count, &mut random, watch)?;
    let moves = find_questions(database, Phase::Move, count, &mut random, watch)?;
    // Interleaving the phases first means that a skill which is rare in one phase takes its
    // positions from the other phase, before other skills take its share.
    let mut by_skill: Vec<_> =
        drops.into_iter().zip(moves).map(|(drops, moves)| interleave([drops, moves])).collect();
    // Every second skill starts with the move phase. Consecutive questions then differ in phase, so
    // a contestant that times out in only one phase is still asked about the other.
    for questions in by_skill.iter_mut().step_by(2) {
        for pair in questions.chunks_mut(2) {
            pair.reverse();
        }
    }
    let mut suite = interleave(by_skill);
    suite.truncate(count);
    edges::add_temptations(database, &mut suite, &mut random)?;
    Ok(suite)
}

/// A question for each of the caller's positions.
pub(super) fn from_positions(
    database: &Database,
    positions: &[Position],
) -> Result<Vec<Question>, Error> {
    let refuse = |cause: String, mend| Err(Error::request(cause, mend).blaming("positions"));
    if positions.is_empty() {
        return refuse("the suite is empty".to_owned(), "give at least one position");
    }
    if let Some(finished) = positions.iter().find(|position| position.result().is_some()) {
        let cause = format!("the game is over in {finished}, so there is no move to ask for");
        return refuse(cause, "leave that position out");
    }
    positions.iter().map(|&position| Question::new(database, position)).collect()
}

/// Questions of one phase for a suite of `count`, in a list for each of [`Skill::ALL`].
fn find_questions(
    database: &Database,
    phase: Phase,
    count: usize,
    random: &mut fastrand::Rng,
    watch: &Watch,
) -> Result<[Vec<Question>; Skill::ALL.len()], Error> {
    // Find enough to fill each skill's share of both phases, in case the other phase has none.
    let enough = 2 * count.div_ceil(2 * Skill::ALL.len());
    let mut by_skill = Skill::ALL.map(|_| Vec::new());
    let mut seen = HashSet::new();
    for _ in 0..count.saturating_mul(TRIES_EACH) {
        watch.check()?;
        if by_skill.iter().all(|questions| questions.len() >= enough) {
            break;
        }
        let Some(position) = random_position(database, phase, random) else { continue };
        // Listing the moves takes many look-ups, and the value alone rules out most positions.
        let value = database.value(&position)?;
        let is_wanted_win =
            win_skill(&position, value).is_some_and(|win| Skill::ALL.contains(&win));
        if !is_wanted_win && value != Value::DRAW {
            continue;
        }
        let question = Question::new(database, position)?;
        if let Some(at) = Skill::ALL.iter().position(|&skill| skill == question.skill)
            && question.has_wrong_move()
            && by_skill[at].len() < count
            && seen.insert(position.symmetry_id())
        {
            by_skill[at].push(question);
        }
    }
    Ok(by_skill)
}

/// The first item of each list, then the second of each, and so on.
fn interleave<T>(lists: impl IntoIterator<Item = Vec<T>>) -> Vec<T> {
    let mut placed: Vec<_> =
        lists.into_iter().flat_map(|list| list.into_iter().enumerate()).collect();
    placed.sort_by_key(|&(place, _)| place);
    placed.into_iter().map(|(_, item)| item).collect()
}

/// Places stones at random. `None` if the result is not a legal position.
fn random_position(
    database: &Database,
    phase: Phase,
    random: &mut fastrand::Rng,
) -> Option<Position> {
    let rules = database.rules();
    let all = rules.all_stones();
    let count = if phase == Phase::Move { all } else { random.usize(..all) };
    let mut cells = random.choose_multiple(rules.board.cells(), count);
    random.shuffle(&mut cells);
    let (red, black) = cells.split_at(count / 2);
    let to_move =
        (phase == Phase::Move).then(|| if random.bool() { Colour::Black } else { Colour::Red });
    let black = black.iter().copied().collect();
    let red = red.iter().copied().collect();
    Position::checked(rules, black, red, to_move).ok()
}
