//! Reads a rule set from the argument `rules` and from keywords such as `goals`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use teeko::Rules;
use teeko::game::{Goals, RulesBuilder};

use crate::errors::{OrRaise, exception, wrong_type};
use crate::input::{OptionalArg, comma_list};
use crate::rules::PyRules;

const KEYWORDS: [&str; 7] = ["goals", "drops", "no_centre", "movement", "board", "scoring", "game"];

/// What a caller has given: a whole rule set, keywords, both or neither.
#[derive(Default, PartialEq)]
pub struct RuleArguments {
    rules: Option<Rules>,
    options: RulesBuilder,
}

impl RuleArguments {
    pub fn new(rules: OptionalArg, keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut options = Rules::builder();
        for (name, value) in keywords.into_iter().flatten() {
            let name = name.to_string().replace("no_center", "no_centre");
            if !KEYWORDS.contains(&name.as_str()) {
                return Err(PyTypeError::new_err(format!(
                    "unexpected keyword argument {name:?}. The keywords for rules are {}",
                    KEYWORDS.join(", ")
                )));
            }
            if !value.is_none() {
                let text = comma_list(&value)?;
                options = options.option(&name.replace('_', "-"), &text).or_raise()?;
            }
        }
        Ok(RuleArguments { rules: rules.map(read_rules).transpose()?, options })
    }

    pub fn is_empty(&self) -> bool {
        *self == RuleArguments::default()
    }

    /// The rule set that was asked for. Keywords beside a whole rule set must agree with it.
    pub fn rules(&self) -> PyResult<Rules> {
        let Some(rules) = self.rules else { return self.options.build().or_raise() };
        self.options.agrees_with(&rules).map(|()| rules).or_raise()
    }

    /// Fails if any argument contradicts the rules in a database's header.
    pub fn check_against(&self, stored: &Rules) -> PyResult<()> {
        if let Some(given) = self.rules.filter(|given| given != stored) {
            let message =
                format!("rules= is {given}, but the database holds {stored}: leave out rules=");
            return Err(exception("RulesError", &message, Some("rules")));
        }
        self.options.agrees_with(stored).or_raise()
    }
}

/// Reads the argument `rules`, which is a `Rules` or its name.
pub fn read_rules(given: &Bound<'_, PyAny>) -> PyResult<Rules> {
    if let Ok(rules) = given.cast::<PyRules>() {
        return Ok(rules.get().0);
    }
    let name = given.to_string();
    let belongs_in = |keyword| {
        let message =
            format!("rules= takes a name such as 5x5_advanced: give {name:?} as {keyword}=");
        exception("RulesError", &message, Some("rules"))
    };
    if name.ends_with(".teeko") || given.hasattr("__fspath__")? {
        Err(belongs_in("db"))
    } else if !given.is_instance_of::<PyString>() {
        Err(wrong_type("rules", "a Rules or the name of one", given))
    } else if name.parse::<Goals>().is_ok() {
        Err(belongs_in("goals"))
    } else {
        name.parse().or_raise()
    }
}
