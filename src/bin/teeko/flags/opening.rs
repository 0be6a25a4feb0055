//! The flags that say where to begin: a position, and moves from it.

use clap::builder::TypedValueParser;
use teeko::game::{Colour, Record};
use teeko::{Error, Rules};

use super::{AnyText, DoubtWarnings, ReadingFlags};

#[derive(clap::Args)]
pub struct Opening {
    /// Rows from the top, then the side to move: '...../.rb.r/..b../.bb../.r.r. r'. Grids, lists of
    /// rows and lists of cells are read too [default: the start]
    pub position: Vec<String>,
    /// Play these moves from the position: 'c3 b2 d4'
    #[arg(long, value_name = "GAME")]
    moves: Option<String>,
    /// The side to move in the position: black or red
    #[arg(long, value_name = "SIDE", hide_possible_values = true, allow_negative_numbers = true,
          value_parser = side_parser())]
    turn: Option<String>,
    #[command(flatten)]
    pub reading: ReadingFlags,
}

impl Opening {
    pub fn turn(&self) -> Result<Option<Colour>, Error> {
        let reader = self.reading.reader()?;
        Ok(self.turn.as_ref().map(|turn| reader.side(turn)).transpose()?)
    }

    /// Reads the position and the moves, and warns of any doubt about them.
    pub fn record(&self, rules: &Rules, warnings: &mut DoubtWarnings) -> Result<Record, Error> {
        let position = (!self.position.is_empty()).then(|| self.position.join(" "));
        let reader = self.reading.reader()?;
        let moves = self.moves.as_deref().unwrap_or_default();
        let game = reader.game(rules, position.as_deref(), self.turn()?, moves)?;
        warnings.warn(reader.doubts(rules, position.as_deref(), moves));
        Ok(game)
    }
}

/// A side is kept as text, because it may be one of the marks that `--marks` names.
pub fn side_parser() -> impl TypedValueParser<Value = String> {
    AnyText::suggesting(["black", "red"])
}
