//! Games as two players play them out: with draws by repetition, resignation and a score.

use crate::database::Database;
use crate::error::Error;
use crate::game::{Colour, InputError, Move, Problem, Record};

/// A game may be called a draw once a position has stood this often.
const REPETITIONS_FOR_A_DRAW: usize = 3;

/// How a game of a [`Match`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// This side won on the board.
    Won(Colour),
    /// This side resigned.
    Resigned(Colour),
    /// A player claimed a draw by repetition.
    Repetition,
}

/// One game, or games to a score, between two players. Player 0 is Black in the first game, and
/// the colours change after each.
#[derive(Clone, Debug)]
pub struct Match {
    opening: Record,
    /// The points that win the match. `None` for a single game.
    target: Option<u32>,
    earlier: Vec<Record>,
    game: Record,
    ending: Option<Ending>,
    score: [u32; 2],
}

impl Match {
    /// One game, which goes on from `opening`.
    pub fn single(opening: Record) -> Match {
        let game = opening.clone();
        let mut single =
            Match { opening, target: None, earlier: Vec::new(), game, ending: None, score: [0; 2] };
        single.notice_a_win();
        single
    }

    /// Games from `opening` until a player has the points that its rules set.
    pub fn scored(opening: Record) -> Result<Match, Error> {
        let Some(target) = opening.start().rules().scoring().match_points() else {
            let cause = "a match needs points, and these rules have none";
            return Err(Error::request(Some("scoring"), cause, "use tournament scoring"));
        };
        if opening.position().result().is_some() {
            let mend = "start the match from another position";
            return Err(Error::request(None, "that game is already over", mend));
        }
        Ok(Match { target: Some(target), ..Match::single(opening) })
    }

    /// The game on the board.
    pub const fn game(&self) -> &Record {
        &self.game
    }

    /// Every game so far, the one on the board last.
    pub fn games(&self) -> impl Iterator<Item = &Record> {
        self.earlier.iter().chain([&self.game])
    }

    /// How the game on the board ended, if it has.
    pub const fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Which player, 0 or 1, has a colour in the game on the board.
    pub fn player(&self, colour: Colour) -> usize {
        (self.earlier.len() + usize::from(colour == Colour::Red)) % 2
    }

    /// Each player's points.
    pub const fn score(&self) -> [u32; 2] {
        self.score
    }

    /// The player who has won a scored match.
    pub fn winner(&self) -> Option<usize> {
        self.target.and_then(|target| self.score.iter().position(|&points| points >= target))
    }

    /// Plays a move, or says why it is illegal.
    pub fn play(&mut self, next: Move) -> Result<(), InputError> {
        self.check_unfinished()?;
        self.game.play(next)?;
        self.notice_a_win();
        Ok(())
    }

    /// Takes an unfinished game back to the last position where `wanted` accepts the chooser. Says
    /// whether there was one.
    pub fn undo(&mut self, wanted: impl Fn(Colour) -> bool) -> bool {
        let played = self.game.moves().len();
        let earlier = self.game.positions().take(played).enumerate();
        let last = earlier.filter(|(_, position)| wanted(position.chooser())).last();
        let Some((kept, _)) = last.filter(|_| self.ending.is_none()) else { return false };
        (kept..played).all(|_| self.game.undo().is_some())
    }

    /// Whether this position has come up three times, or the one that the opponent just left.
    pub fn may_claim_draw(&self) -> bool {
        let last_two = self.game.positions().skip(self.game.moves().len().saturating_sub(1));
        let times = |recent| self.game.positions().filter(|position| *position == recent).count();
        self.ending.is_none() && last_two.map(times).any(|times| times >= REPETITIONS_FOR_A_DRAW)
    }

    /// Ends the game as a draw if that [may be claimed](Match::may_claim_draw), and says whether it did.
    pub fn claim_draw(&mut self) -> bool {
        let allowed = self.may_claim_draw();
        self.ending = self.ending.or(allowed.then_some(Ending::Repetition));
        allowed
    }

    /// The chooser gives up. That costs what the winner could force, and at least one point.
    pub fn resign(&mut self, database: &Database) -> Result<(), Error> {
        self.check_unfinished()?;
        let position = self.game.position();
        let (loser, value) = (position.chooser(), database.value(&position)?);
        let forced = value.points().filter(|_| value.winner(position.to_move()) == Some(!loser));
        self.end(Ending::Resigned(loser), !loser, forced.unwrap_or(1));
        Ok(())
    }

    /// Sets up the next game, if this one has ended and the match has not. Says whether it did.
    pub fn next_game(&mut self) -> bool {
        let goes_on =
            self.target.is_some() && self.winner().is_none() && self.ending.take().is_some();
        if goes_on {
            self.earlier.push(std::mem::replace(&mut self.game, self.opening.clone()));
        }
        goes_on
    }

    fn check_unfinished(&self) -> Result<(), InputError> {
        self.ending.map_or(Ok(()), |_| Err(Problem::GameOver.in_game(self.opening.start().rules())))
    }

    fn notice_a_win(&mut self) {
        if let Some((winner, result)) = self.game.winner().zip(self.game.position().result()) {
            self.end(Ending::Won(winner), winner, result.points().unwrap_or(0));
        }
    }

    fn end(&mut self, ending: Ending, winner: Colour, points: u8) {
        self.score[self.player(winner)] += u32::from(points);
        self.ending = Some(ending);
    }
}
