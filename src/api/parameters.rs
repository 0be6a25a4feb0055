//! Turns a request's parameters, which arrive as pairs of strings, into typed values.

use std::str::FromStr;

use crate::error::Error;
use crate::game::{Colour, Record, Rules, RulesBuilder, switch};
use crate::notation::{Doubt, Reader};

/// More than any route takes. The limit keeps the quadratic search for repeated names cheap.
const MAX_PARAMETERS: usize = 32;

/// A route takes each parameter that it knows, and [`Parameters::finish`] refuses any that is left.
pub(super) struct Parameters {
    /// The names and values that have not been taken yet.
    given: Vec<(String, String)>,
    /// The names that the route has asked for.
    known: Vec<&'static str>,
    /// Warnings that the game which was taken could also be read in another notation.
    doubts: Vec<Doubt>,
}

impl Parameters {
    pub(super) fn new(pairs: impl Iterator<Item = (String, String)>) -> Result<Parameters, Error> {
        let mut given: Vec<(String, String)> = Vec::new();
        for (mut name, text) in pairs {
            if matches!(name.as_str(), "no-center" | "no_centre") {
                name = "no-centre".to_owned();
            }
            if given.iter().any(|(earlier, _)| *earlier == name) {
                let cause = format!("the parameter {name:?} is given twice");
                return Err(Error::request(None, cause, "give it once"));
            }
            if given.len() == MAX_PARAMETERS {
                return Err(Error::request(None, "there are too many parameters", "give fewer"));
            }
            given.push((name, text));
        }
        Ok(Parameters { given, known: Vec::new(), doubts: Vec::new() })
    }

    fn take_even_if_blank(&mut self, wanted: &'static str) -> Option<String> {
        self.known.push(wanted);
        let at = self.given.iter().position(|(name, _)| name == wanted)?;
        Some(self.given.remove(at).1)
    }

    /// A blank value counts as left out, because an HTML form sends its blank fields too.
    pub(super) fn take(&mut self, name: &'static str) -> Option<String> {
        self.take_even_if_blank(name).filter(|text| !text.is_empty())
    }

    pub(super) fn take_switch(&mut self, name: &'static str) -> Result<bool, Error> {
        let Some(text) = self.take_even_if_blank(name) else { return Ok(false) };
        Ok(switch(name, &text)?)
    }

    pub(super) fn take_number<T: FromStr>(
        &mut self,
        name: &'static str,
    ) -> Result<Option<T>, Error> {
        let refused = |_| {
            let cause = format!("{name} is not a whole number, or is too large");
            Error::request(Some(name), cause, "give a number such as 5")
        };
        self.take(name).map(|text| text.parse().map_err(refused)).transpose()
    }

    /// The parameter `seed`, or a random seed if it is left out.
    pub(super) fn take_seed(&mut self) -> Result<u64, Error> {
        Ok(self.take_number("seed")?.unwrap_or_else(|| fastrand::u64(..)))
    }

    /// A reader for `notation` and `marks`, and the side that `turn` names, perhaps by its mark.
    fn take_reader(&mut self) -> Result<(Reader, Option<Colour>), Error> {
        let notation = self.take("notation").map(|text| text.parse()).transpose()?;
        let marks = self.take("marks").map(|text| text.parse()).transpose()?;
        let reader = Reader::new(notation, marks);
        let turn = self.take("turn").map(|text| reader.side(&text)).transpose()?;
        Ok((reader, turn))
    }

    pub(super) fn take_game(&mut self, rules: &Rules) -> Result<Record, Error> {
        let position = self.take("position");
        let moves = self.take("moves").unwrap_or_default();
        let (reader, turn) = self.take_reader()?;
        let game = reader.game(rules, position.as_deref(), turn, &moves)?;
        self.doubts = reader.doubts(rules, position.as_deref(), &moves);
        Ok(game)
    }

    /// Reads the parameter `text`, which may be a position or a game.
    pub(super) fn take_pasted(&mut self, rules: &Rules) -> Result<Record, Error> {
        let text = self.take("text").unwrap_or_default();
        let (reader, turn) = self.take_reader()?;
        let (game, doubts) = reader.pasted(rules, &text, turn)?;
        self.doubts = doubts;
        Ok(game)
    }

    /// `None` if no rule option is given.
    pub(super) fn take_rules(&mut self) -> Result<Option<Rules>, Error> {
        let mut builder = Rules::builder();
        for &name in RulesBuilder::OPTIONS {
            let text =
                if name == "no-centre" { self.take_even_if_blank(name) } else { self.take(name) };
            if let Some(text) = text {
                builder = builder.option(name, &text)?;
            }
        }
        // `finish` lists the rule options itself, after the route's own parameters.
        self.known.clear();
        if builder == Rules::builder() {
            return Ok(None);
        }
        Ok(Some(builder.build()?))
    }

    /// Refuses any parameter that was not taken, so that a mistyped name is never silently ignored.
    /// Returns the doubts about how the game was read.
    pub(super) fn finish(self) -> Result<Vec<Doubt>, Error> {
        let Some((name, _)) = self.given.first() else { return Ok(self.doubts) };
        let known = [&self.known, RulesBuilder::OPTIONS].concat().join(", ");
        Err(Error::request(
            None,
            format!("this route has no parameter {name:?}"),
            format!("It takes {known}"),
        ))
    }
}
