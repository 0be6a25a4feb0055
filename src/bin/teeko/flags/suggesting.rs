//! A value parser that accepts more than the names that help and completions offer.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};

#[derive(Clone)]
pub struct Suggesting<T> {
    pub names: Vec<&'static str>,
    pub parse: fn(&str) -> Result<T, String>,
}

impl Suggesting<String> {
    pub fn text(names: impl IntoIterator<Item = &'static str>) -> Suggesting<String> {
        Suggesting { names: names.into_iter().collect(), parse: |text| Ok(text.to_owned()) }
    }
}

impl<T: Clone + Send + Sync + 'static> TypedValueParser for Suggesting<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        self.parse.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().map(PossibleValue::new)))
    }
}
