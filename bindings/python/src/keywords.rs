//! The library's options spelled as Python keywords, for error messages and `repr`.

use teeko::Rules;
use teeko::error::{Dialect, SolveAdvice};

pub struct Keywords;

impl Dialect for Keywords {
    fn option(&self, name: &str, value: Option<&str>) -> String {
        let keyword = keyword_of(name);
        match value {
            None => format!("{keyword}="),
            Some(number) if number.parse::<u8>().is_ok() => format!("{keyword}={number}"),
            Some(text) => format!("{keyword}={text:?}"),
        }
    }

    fn solve(&self, advice: &SolveAdvice) -> String {
        let mut arguments = rule_keywords(&advice.options);
        if let Some(file) = &advice.file {
            // A JSON string is also a Python string literal.
            let quoted = serde_json::Value::from(file.to_string_lossy());
            arguments.push(format!("output={quoted}"));
        }
        format!("teeko.solve({})", arguments.join(", "))
    }
}

/// The keyword for one of the library's options: `no_centre` for `no-centre`.
pub fn keyword_of(option: &str) -> String {
    // `as` is a reserved word in Python.
    if option == "as" { "side".to_owned() } else { option.replace('-', "_") }
}

/// The Python expression for a rule set, such as `Rules(board=7, no_centre=True)`.
pub fn rules_repr(rules: &Rules) -> String {
    format!("Rules({})", rule_keywords(&rules.options()).join(", "))
}

fn rule_keywords(options: &[(&str, Option<String>)]) -> Vec<String> {
    let keywords = options.iter().map(|(name, value)| match value {
        Some(value) => Keywords.option(name, Some(value)),
        None => format!("{}=True", keyword_of(name)),
    });
    keywords.collect()
}
