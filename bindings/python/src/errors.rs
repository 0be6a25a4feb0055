//! The library's errors as Python's exceptions, with mends spelled as keywords.

use std::io::ErrorKind;
use std::path::Path;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;
use teeko::error::Dialect;
use teeko::{Error, Rules};

use crate::rules;

pub struct Keywords;

impl Dialect for Keywords {
    fn option(&self, name: &str, value: Option<&str>) -> String {
        let literal = value.map_or(String::new(), |text| match text.parse::<u8>() {
            Ok(number) => number.to_string(),
            Err(_) => format!("{text:?}"),
        });
        format!("{}={literal}", name.replace('-', "_"))
    }

    fn solve(&self, rules: &Rules, file: Option<&Path>) -> Option<String> {
        let quoted = |file: &Path| serde_json::Value::from(file.to_string_lossy());
        let mut keywords = rules::keywords(rules);
        keywords.extend(file.map(|file| format!("output={}", quoted(file))));
        Some(format!("teeko.solve({})", keywords.join(", ")))
    }
}

/// An exception of `teeko._errors`, with some of its attributes set.
pub fn exception(
    class: &str,
    message: &str,
    keyword: Option<&str>,
    places: &[(&str, Option<usize>)],
) -> PyErr {
    let build = |py: Python<'_>| {
        let (module, places) = (py.import("teeko._errors")?, places.into_py_dict(py)?);
        let arguments = (module.getattr(class)?, message, keyword);
        module.call_method("refusal", arguments, Some(&places)).map(PyErr::from_value)
    };
    Python::attach(build).unwrap_or_else(|failure| failure)
}

/// Warns with a class of `teeko._errors`, as if from the line that called the package.
pub fn warn(class: &str, message: &str) -> PyResult<()> {
    Python::attach(|py| {
        let module = py.import("teeko._errors")?;
        module.call_method1("warn", (module.getattr(class)?, message)).map(drop)
    })
}

pub fn wrong_type(keyword: &str, wanted: &str, given: &Bound<'_, PyAny>) -> PyErr {
    let name = given.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("{keyword} must be {wanted}, not {name}"))
}

pub trait OrRaise<T>: Sized {
    /// Blames `keyword`, unless the error is about another or about none.
    fn or_blame(self, keyword: Option<&str>) -> PyResult<T>;

    fn or_raise(self) -> PyResult<T> {
        self.or_blame(None)
    }
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    fn or_blame(self, keyword: Option<&str>) -> PyResult<T> {
        self.map_err(|error| convert(&error.into(), keyword))
    }
}

fn convert(error: &Error, blamed: Option<&str>) -> PyErr {
    let explanation = error.explain(&Keywords);
    let named = explanation.option.map(|option| option.replace('-', "_"));
    let (class, keyword) = match error {
        Error::Rules(_) => ("RulesError", named.as_deref()),
        Error::Input(_) | Error::OtherRules { .. } | Error::Request { .. } => {
            ("InputError", blamed.or(named.as_deref()))
        }
        Error::Missing { .. } => ("MissingDatabaseError", None),
        Error::Read { cause, .. } if cause.kind() == ErrorKind::NotFound => {
            ("MissingDatabaseError", blamed)
        }
        Error::Memory { .. } => ("OutOfMemoryError", None),
        Error::Overflow { .. } => ("RulesError", None),
        Error::Threads { .. } | Error::Unproved { .. } => ("TeekoError", None),
        _ => ("DatabaseError", named.as_deref().or(blamed)),
    };
    let places = match error {
        Error::Input(input) => vec![("line", input.line()), ("ply", input.ply())],
        _ => Vec::new(),
    };
    let message = match keyword.filter(|&keyword| named.as_deref() != Some(keyword)) {
        Some(keyword) => format!("{keyword}: {explanation}"),
        None => explanation.to_string(),
    };
    exception(class, &message, keyword, &places)
}
