//! A value parser for clap that accepts any text, but lists some values in help and completions.
//!
//! The library checks the text, so that every front end accepts the same spellings.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};

#[derive(Clone)]
pub struct AnyText(Vec<&'static str>);

impl AnyText {
    pub fn suggesting(names: impl IntoIterator<Item = &'static str>) -> AnyText {
        AnyText(names.into_iter().collect())
    }
}

impl TypedValueParser for AnyText {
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
