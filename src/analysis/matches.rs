//! Games between two players, with draws by repetition, resignation and a running score.

use crate::database::Database;
use crate::error::Error;
use crate::game::{Colour, Move, Record, illegal};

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

/// One game between two players, or a series that ends when one reaches a target score. Player 0 is
/// Black in the first game, and the players change colours after each game.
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
    /// One game, which continues from `opening`.
    pub fn single(opening: Record) -> Match {
        let game = opening.clone();
        let mut single =
            Match { opening, target: None, earlier: Vec::new(), game, ending: None, score: [0; 2] };
        single.end_if_won();
        single
    }

    /// A series of games from `opening`, until a player reaches the [points that end a
    /// match](crate::game::Scoring::match_points).
    pub fn scored(opening: Record) -> Result<Match, Error> {
        let Some(target) = opening.start().rules().scoring().match_points() else {
            let cause = "a match needs points, and these rules have none";
            return Err(Error::request(cause, "use tournament scoring").blaming("scoring"));
        };
        if opening.position().result().is_some() {
            let mend = "start the match from another position";
            return Err(Error::request("that game is already over", mend));
        }
        Ok(Match { target: Some(target), ..Match::single(opening) })
    }

    /// The current game.
    pub const fn game(&self) -> &Record {
        &self.game
    }

    /// Every game so far, the current one last.
    pub fn games(&self) -> impl Iterator<Item = &Record> {
        self.earlier.iter().chain([&self.game])
    }

    /// How the current game ended, if it has.
    pub const fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Which player, 0 or 1, has a colour in the current game.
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
    pub fn play(&mut self, next: Move) -> Result<(), Error> {
        self.check_unfinished()?;
        self.game.play(next)?;
        self.end_if_won();
        Ok(())
    }

    /// Takes moves back to the latest earlier position whose chooser `wanted` accepts. Returns
    /// `false`, and changes nothing, if there is no such position or the game has ended.
    pub fn undo(&mut self, wanted: impl Fn(Colour) -> bool) -> bool {
        if self.ending.is_some() {
            return false;
        }
        let played = self.game.moves().len();
        let earlier = self.game.positions().take(played).enumerate();
        let last = earlier.filter(|(_, position)| wanted(position.chooser())).last();
        let Some((kept, _)) = last else { return false };
        for _ in kept..played {
            self.game.undo();
        }
        true
    }

    /// Whether the current position, or the one before it, has occurred three times.
    pub fn may_claim_draw(&self) -> bool {
        let is_recent = |ply: usize| ply + 1 >= self.game.moves().len();
        self.ending.is_none() && self.game.threefold_plies().any(is_recent)
    }

    /// Ends the game as a draw if a draw [may be claimed](Match::may_claim_draw). Returns whether
    /// the game was ended.
    pub fn claim_draw(&mut self) -> bool {
        let allowed = self.may_claim_draw();
        if allowed {
            self.ending = Some(Ending::Repetition);
        }
        allowed
    }

    /// The [chooser](crate::Position::chooser) resigns. The winner scores the points that perfect
    /// play would have won, and at least one.
    pub fn resign(&mut self, database: &Database) -> Result<(), Error> {
        self.check_unfinished()?;
        let position = self.game.position();
        let loser = position.chooser();
        let value = database.value(&position)?;
        let forced = value.points().filter(|_| value.winner(position.to_move()) == Some(!loser));
        self.end(Ending::Resigned(loser), !loser, forced.unwrap_or(1));
        Ok(())
    }

    /// Starts the next game, if the current game has ended and the match has not. Returns whether a
    /// game was started.
    pub fn next_game(&mut self) -> bool {
        if self.target.is_none() || self.winner().is_some() || self.ending.is_none() {
            return false;
        }
        self.ending = None;
        self.earlier.push(std::mem::replace(&mut self.game, self.opening.clone()));
        true
    }

    fn check_unfinished(&self) -> Result<(), Error> {
        match self.ending {
            Some(_) => Err(illegal("the game is already over", "")),
            None => Ok(()),
        }
    }

    fn end_if_won(&mut self) {
        if let Some((winner, result)) = self.game.winner().zip(self.game.position().result()) {
            self.end(Ending::Won(winner), winner, result.points().unwrap_or(0));
        }
    }

    fn end(&mut self, ending: Ending, winner: Colour, points: u8) {
        self.score[self.player(winner)] += u32::from(points);
        self.ending = Some(ending);
    }
}
