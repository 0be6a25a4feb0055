//! Reads options from text, such as `board` and `6x6`.

use std::str::FromStr;

use super::{Drops, Game, Movement, Notation, RulesBuilder, RulesError, Scoring};

impl RulesBuilder {
    /// The names that [`RulesBuilder::option`] takes.
    pub(crate) const OPTIONS: &[&str] =
        &["goals", "drops", "no-centre", "movement", "board", "scoring", "game"];

    /// Sets an option from its name and its text, such as `board` and `6`.
    pub fn option(self, name: &str, text: &str) -> Result<Self, RulesError> {
        Ok(match name {
            "goals" => self.goals(text.parse()?),
            "drops" => self.drops(text.parse()?),
            "no-centre" => self.no_centre(switch("no-centre", text)?),
            "movement" => self.movement(text.parse()?),
            "board" => self.board(board_size(text)?),
            "scoring" => self.scoring(text.parse()?),
            "game" => self.game(text.parse()?),
            _ => return Err(RulesError::unknown("rules", name, RulesBuilder::OPTIONS)),
        })
    }
}

/// Implements `FromStr` for options that `named_option!` declared. Letter case is ignored, and an
/// underscore or a space may stand for a dash.
macro_rules! parse_by_name {
    ($($option:ident),+) => {$(
        impl FromStr for $option {
            type Err = RulesError;

            fn from_str(text: &str) -> Result<$option, RulesError> {
                let name = text.trim().replace(['_', ' '], "-");
                match $option::ALL.iter().find(|value| value.name().eq_ignore_ascii_case(&name)) {
                    Some(&value) => Ok(value),
                    None => Err(RulesError::unknown($option::OPTION, text, $option::NAMES)),
                }
            }
        }
    )+};
}

parse_by_name!(Game, Drops, Movement, Scoring, Notation);

/// Reads `6`, or `6x6`.
fn board_size(text: &str) -> Result<u32, RulesError> {
    let square = text.split_once(['x', 'X', '×']).filter(|(width, height)| width == height);
    let side = square.map_or(text, |(side, _)| side).trim();
    side.parse().map_err(|_| RulesError::unknown("board", text, &["4", "5", "6", "7"]))
}

/// Reads the value of an on/off option. An empty value means on.
pub(crate) fn switch(option: &'static str, text: &str) -> Result<bool, RulesError> {
    match text.to_ascii_lowercase().as_str() {
        "" | "true" | "1" | "on" | "yes" => Ok(true),
        "false" | "0" | "off" | "no" => Ok(false),
        _ => Err(RulesError::unknown(option, text, &["true", "false"])),
    }
}
