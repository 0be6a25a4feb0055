//! A request's parameters, which are named as the command's flags.

use std::str::FromStr;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Query};
use axum::http::request::Parts;
use teeko::{Colour, Record, Rules};

use super::refusal::Refusal;
use super::shelf::Shelf;
use crate::context::{self, Context, Opening};

pub struct Parameters {
    pub rules: Rules,
    /// Those that are not rules, until the route takes them.
    others: Vec<(String, String)>,
    /// The names that the route has asked for.
    known: Vec<&'static str>,
}

impl FromRequestParts<Arc<Shelf>> for Parameters {
    type Rejection = Refusal;

    async fn from_request_parts(
        parts: &mut Parts,
        shelf: &Arc<Shelf>,
    ) -> Result<Parameters, Refusal> {
        let Query(mut pairs) = Query::<Vec<(String, String)>>::try_from_uri(&parts.uri)
            .map_err(|rejection| Refusal::bad_input(rejection.body_text()))?;
        // More than any route takes, and few enough to compare in pairs.
        if pairs.len() > 32 {
            return Err(Refusal::bad_input("there are too many parameters"));
        }
        for (name, _) in &mut pairs {
            if matches!(name.as_str(), "no-center" | "no_centre") {
                "no-centre".clone_into(name);
            }
        }
        if let Some((_, (name, _))) = pairs
            .iter()
            .enumerate()
            .find(|(at, (name, _))| pairs[..*at].iter().any(|(earlier, _)| earlier == name))
        {
            return Err(Refusal::bad_input(format!(
                "the parameter {name:?} is given twice: give it once"
            )));
        }
        let (mut flags, mut others) = (Context::default(), Vec::new());
        let mentions_centre = pairs.iter().any(|(name, _)| name == "no-centre");
        for (name, value) in pairs {
            match name.as_str() {
                "no-centre" => flags.no_centre = switch(&name, &value)?,
                // A form sends its blank fields too.
                "goals" | "drops" | "movement" | "scoring" | "game" | "board"
                    if value.is_empty() => {}
                "goals" => flags.goals = Some(value.parse()?),
                "drops" => flags.drops = Some(value.parse()?),
                "movement" => flags.movement = Some(value.parse()?),
                "scoring" => flags.scoring = Some(value.parse()?),
                "game" => flags.game = Some(value.parse()?),
                "board" => {
                    flags.board = Some(context::board_size(&value).map_err(Refusal::bad_input)?)
                }
                _ => others.push((name, value)),
            }
        }
        let names_rules = mentions_centre || flags.names_rules();
        let rules = if names_rules { flags.builder().build()? } else { shelf.default_rules() };
        Ok(Parameters { rules, others, known: Vec::new() })
    }
}

fn switch(name: &str, value: &str) -> Result<bool, Refusal> {
    match value.to_ascii_lowercase().as_str() {
        "" | "true" | "1" | "on" | "yes" => Ok(true),
        "false" | "0" | "off" | "no" => Ok(false),
        _ => Err(Refusal::bad_input(format!("{name} is true or false"))),
    }
}

impl Parameters {
    pub fn take(&mut self, wanted: &'static str) -> Option<String> {
        self.known.push(wanted);
        let at = self.others.iter().position(|(name, _)| name == wanted)?;
        Some(self.others.swap_remove(at).1).filter(|value| !value.is_empty())
    }

    pub fn take_number<T: FromStr>(&mut self, name: &'static str) -> Result<Option<T>, Refusal> {
        let parse = |text: String| {
            text.parse().map_err(|_| {
                Refusal::bad_input(format!(
                    "{name} is a whole number, such as 5, and not a huge one"
                ))
            })
        };
        self.take(name).map(parse).transpose()
    }

    pub fn take_turn(&mut self) -> Result<Option<Colour>, Refusal> {
        self.take("turn").map(|text| context::colour(&text)).transpose().map_err(Refusal::bad_input)
    }

    /// The game that `position`, `turn` and `moves` give.
    pub fn take_game(&mut self) -> Result<Record, Refusal> {
        let position = self.take("position").into_iter().collect();
        Ok(Opening { position, moves: self.take("moves"), turn: self.take_turn()? }
            .record(&self.rules)?)
    }

    /// The rules, once the route has taken all that it knows. A mistyped name must not pass for a default.
    pub fn finish(self) -> Result<Rules, Refusal> {
        match self.others.first() {
            None => Ok(self.rules),
            Some((name, _)) => Err(Refusal::bad_input(format!(
                "this route has no parameter {name:?}. It takes {}goals, drops, no-centre, \
                 movement, board, scoring and game",
                self.known.iter().flat_map(|known| [known, ", "]).collect::<String>()
            ))),
        }
    }
}
