//! Positions that tempt a contestant to step off one edge of the board and onto the opposite edge.
//!
//! A program that forgets to check an index makes such a *wrapped step*, as from `a4` to `e4`. It
//! only chooses the step when the step is good, which is rare in random positions. So every suite
//! gets some positions in which a wrapped step would win or save the game.

use super::question::{Question, Skill};
use crate::database::Database;
use crate::error::Error;
use crate::game::{Board, Cell, Colour, Motion, Move, Movement, Outcome, Position, Rules, Stones};

/// How many random positions to try for each temptation. Some rules have none of some kinds.
const TRIES: usize = 2000;

/// The four edges, each as the (file, rank) direction that leads off it. The left and top edges are
/// first, because Python accepts an index of -1.
const EDGES: [(i8, i8); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// What a wrapped step would achieve.
#[derive(Clone, Copy, PartialEq)]
enum Gain {
    /// It completes a goal, and no legal move wins as soon.
    Win,
    /// It stops the opponent from winning at once.
    Save,
}

impl Gain {
    /// The skills of the positions to use. With a quick legal win, a faulty program might play that.
    fn skills(self) -> &'static [Skill] {
        match self {
            Gain::Win => &[Skill::WinIn(7), Skill::HoldDraw, Skill::StopThreat],
            Gain::Save => &[Skill::StopThreat],
        }
    }
}

/// One way to leave the board, and what that would achieve.
struct Temptation {
    gain: Gain,
    edge: (i8, i8),
    offset: (i8, i8),
}

/// Replaces some of the suite's questions with temptations. Each takes the place of a move-phase
/// question of its own skill, so the suite keeps its balance.
pub(super) fn add_temptations(
    database: &Database,
    suite: &mut [Question],
    random: &mut fastrand::Rng,
) -> Result<(), Error> {
    let rules = database.rules();
    let Motion::Steps(movement) = rules.motion() else { return Ok(()) };
    let places = rules.winning_places().into_iter().flat_map(|(_, places)| places);
    let goals: Vec<_> = places.map(Stones::from_iter).collect();
    let mut replaceable: Vec<_> =
        (0..suite.len()).filter(|&at| !suite[at].position.is_drop_phase()).collect();
    for temptation in temptations(movement) {
        let skills = temptation.gain.skills();
        if !replaceable.iter().any(|&at| skills.contains(&suite[at].skill)) {
            continue;
        }
        let steps = temptation.steps_into_goals(rules.board, &goals);
        for _ in 0..TRIES {
            let Some(&(step, goal)) = random.choice(&steps) else { break };
            let Some(question) = temptation.question(database, step, goal, random)? else {
                continue;
            };
            let id = question.position.symmetry_id();
            if let Some(place) =
                replaceable.iter().position(|&at| suite[at].skill == question.skill)
                && suite.iter().all(|known| known.position.symmetry_id() != id)
            {
                suite[replaceable.remove(place)] = question;
                break;
            }
        }
    }
    Ok(())
}

/// A win by each step over each edge, and a save over each edge. A small suite has room only for
/// the first few, so the shortest step over each edge comes before the others.
fn temptations(movement: Movement) -> Vec<Temptation> {
    let Some(centre) = Board::LARGEST.centre() else { return Vec::new() };
    let offset_to =
        |to: Cell| (to.file() as i8 - centre.file() as i8, to.rank() as i8 - centre.rank() as i8);
    let mut offsets: Vec<_> = movement.steps(Board::LARGEST, centre).map(offset_to).collect();
    offsets.sort_by_key(|(files, ranks)| files.abs() + ranks.abs());
    let mut wins = Vec::new();
    let mut saves = Vec::new();
    let mut further_wins = Vec::new();
    for edge in EDGES {
        let mut outward = offsets.iter().filter(|offset| offset.0 * edge.0 + offset.1 * edge.1 > 0);
        if let Some(&offset) = outward.next() {
            wins.push(Temptation { gain: Gain::Win, edge, offset });
            saves.push(Temptation { gain: Gain::Save, edge, offset });
        }
        further_wins.extend(outward.map(|&offset| Temptation { gain: Gain::Win, edge, offset }));
    }
    wins.into_iter().chain(saves).chain(further_wins).collect()
}

impl Temptation {
    /// Each wrapped step of this kind, with each goal that it lands in.
    fn steps_into_goals(&self, board: Board, goals: &[Stones]) -> Vec<(Move, Stones)> {
        let size = board.size() as i8;
        let wrapped = (self.offset.0 - size * self.edge.0, self.offset.1 - size * self.edge.1);
        let mut steps = Vec::new();
        for from in board.cells() {
            let Some(to) = board.shift(from, wrapped) else { continue };
            let entered = goals.iter().filter(|goal| goal.has(to) && !goal.has(from));
            steps.extend(entered.map(|&goal| (Move::new(Some(from), to), goal)));
        }
        steps
    }

    /// Builds a random position around the step. `None` if that position is no temptation.
    fn question(
        &self,
        database: &Database,
        step: Move,
        goal: Stones,
        random: &mut fastrand::Rng,
    ) -> Result<Option<Question>, Error> {
        let Some(position) = self.random_position(database.rules(), step, goal, random) else {
            return Ok(None);
        };
        if position.play(step).is_ok() {
            return Ok(None);
        }
        let question = Question::new(database, position)?;
        if !self.gain.skills().contains(&question.skill) || !question.has_wrong_move() {
            return Ok(None);
        }
        // Both values are for the opponent, who would move next.
        let after = position.after(step);
        let gains = match self.gain {
            Gain::Win => after.result().is_some_and(|value| value.outcome() == Outcome::Loss),
            Gain::Save => database.value(&after)?.outcome() != Outcome::Win,
        };
        Ok(gains.then_some(question))
    }

    /// One side holds all of the goal but the step's target. The remaining stones are random.
    fn random_position(
        &self,
        rules: &Rules,
        step: Move,
        goal: Stones,
        random: &mut fastrand::Rng,
    ) -> Option<Position> {
        let stepper = Stones::from_iter(step.from());
        let rest_of_goal = goal.without(step.to());
        let (mut mover, mut other) = match self.gain {
            Gain::Win => (stepper | rest_of_goal, Stones::NONE),
            Gain::Save => (stepper, rest_of_goal),
        };
        let mut free: Vec<_> = (rules.board.cells() - goal - stepper).collect();
        random.shuffle(&mut free);
        for side in [&mut mover, &mut other] {
            while side.len() < rules.stones_each() {
                *side = side.with(free.pop()?);
            }
        }
        let position = if random.bool() {
            Position::checked(rules, mover, other, Some(Colour::Black))
        } else {
            Position::checked(rules, other, mover, Some(Colour::Red))
        };
        position.ok()
    }
}
