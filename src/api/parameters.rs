//! A request's parameters, as names and texts.

use std::str::FromStr;

use crate::error::Error;
use crate::game::{Colour, Record, Rules, RulesBuilder, switch};
use crate::notation::{Doubt, Reader};

/// More than any route takes, and few enough to compare in pairs.
const MOST_PARAMETERS: usize = 32;

/// Those that have not been taken yet.
pub(super) struct Parameters {
    given: Vec<(String, String)>,
    /// The names that the route has asked for.
    known: Vec<&'static str>,
    /// About the game that was taken.
    doubts: Vec<Doubt>,
}

impl Parameters {
    pub(super) fn new(pairs: impl Iterator<Item = (String, String)>) -> Result<Parameters, Error> {
        let mut given: Vec<(String, String)> = Vec::new();
        for (mut name, text) in pairs {
            if matches!(name.as_str(), "no-center" | "no_centre") {
                "no-centre".clone_into(&mut name);
            }
            if given.iter().any(|(earlier, _)| *earlier == name) {
                let cause = format!("the parameter {name:?} is given twice");
                return Err(Error::request(None, cause, "give it once"));
            }
            if given.len() == MOST_PARAMETERS {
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

    /// A form sends its blank fields too, which count as left out.
    pub(super) fn take(&mut self, name: &'static str) -> Option<String> {
        self.take_even_if_blank(name).filter(|text| !text.is_empty())
    }

    pub(super) fn take_switch(&mut self, name: &'static str) -> Result<bool, Error> {
        Ok(self.take_even_if_blank(name).map_or(Ok(false), |text| switch(name, &text))?)
    }

    pub(super) fn take_number<T: FromStr>(
        &mut self,
        name: &'static str,
    ) -> Result<Option<T>, Error> {
        let refused = |_| {
            let cause = format!("{name} is no whole number, or a huge one");
            Error::request(Some(name), cause, "give one such as 5")
        };
        self.take(name).map(|text| text.parse().map_err(refused)).transpose()
    }

    /// The notation and the marks, and the side to move as they name it.
    fn take_reader(&mut self) -> Result<(Reader, Option<Colour>), Error> {
        let notation = self.take("notation").map(|text| text.parse()).transpose()?;
        let reader =
            Reader::new(notation, self.take("marks").map(|text| text.parse()).transpose()?);
        let turn = self.take("turn").map(|text| reader.side(&text)).transpose()?;
        Ok((reader, turn))
    }

    pub(super) fn take_game(&mut self, rules: &Rules) -> Result<Record, Error> {
        let (position, moves) = (self.take("position"), self.take("moves").unwrap_or_default());
        let (reader, turn) = self.take_reader()?;
        let game = reader.game(rules, position.as_deref(), turn, &moves)?;
        self.doubts = reader.doubts(rules, position.as_deref(), &moves);
        Ok(game)
    }

    /// A position or a game, whichever the text is.
    pub(super) fn take_pasted(&mut self, rules: &Rules) -> Result<Record, Error> {
        let (text, (reader, turn)) = (self.take("text").unwrap_or_default(), self.take_reader()?);
        let game;
        (game, self.doubts) = reader.pasted(rules, &text, turn)?;
        Ok(game)
    }

    /// `None` if no rule option is given.
    pub(super) fn take_rules(&mut self) -> Result<Option<Rules>, Error> {
        let mut builder = Rules::builder();
        for &name in RulesBuilder::OPTIONS {
            let text =
                if name == "no-centre" { self.take_even_if_blank(name) } else { self.take(name) };
            builder = text.map_or(Ok(builder), |text| builder.option(name, &text))?;
        }
        // They are listed last, after the route's own.
        self.known.clear();
        Ok((builder != Rules::builder()).then(|| builder.build()).transpose()?)
    }

    /// A mistyped name must not pass for a default. Gives the doubts about how the game was read.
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
