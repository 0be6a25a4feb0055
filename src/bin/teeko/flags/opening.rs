//! The flags that say where to begin: a position, and moves from it.

use clap::builder::TypedValueParser;
use teeko::{Colour, InputError, Record, Rules};

use super::Suggesting;

#[derive(clap::Args)]
pub struct Opening {
    /// Rows from the top, then the side to move: '...../.rb.r/..b../.bb../.r.r. r'. Grids, lists of
    /// rows and lists of cells are read too [default: the start]
    pub position: Vec<String>,
    /// Play these moves from the position: 'c3 b2 d4'
    #[arg(long, value_name = "GAME")]
    moves: Option<String>,
    /// The side to move in the position: black or red
    #[arg(long, value_name = "SIDE", hide_possible_values = true, value_parser = side_parser())]
    pub turn: Option<Colour>,
}

impl Opening {
    pub fn record(&self, rules: &Rules) -> Result<Record, InputError> {
        let position = (!self.position.is_empty()).then(|| self.position.join(" "));
        Record::from_parts(
            rules,
            position.as_deref(),
            self.turn,
            self.moves.as_deref().unwrap_or_default(),
        )
    }
}

pub fn side_parser() -> impl TypedValueParser<Value = Colour> {
    Suggesting {
        names: vec!["black", "red"],
        parse: |text| text.parse().map_err(|error: InputError| error.cause()),
    }
}
