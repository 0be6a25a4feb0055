//! A value parser that accepts any text, for the library to read, and offers some names in help and
//! completions.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};

#[derive(Clone)]
pub struct Suggesting(Vec<&'static str>);

impl Suggesting {
    pub fn text(names: impl IntoIterator<Item = &'static str>) -> Suggesting {
        Suggesting(names.into_iter().collect())
    }
}

impl TypedValueParser for Suggesting {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}
