//! The library's errors as the exceptions and warnings that `teeko._errors` defines.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;
use serde::Serialize;
use teeko::Error;
use teeko::error::ErrorKind;

use crate::keywords::{Keywords, keyword_of};

/// An exception of the named class. `keyword` is the argument at fault.
pub fn exception(class: &str, message: &str, keyword: Option<&str>) -> PyErr {
    exception_at(class, message, keyword, &[])
}

/// The same, with attributes that locate the fault: `index`, or `line` and `ply`.
pub fn exception_at(
    class: &str,
    message: &str,
    keyword: Option<&str>,
    location: &[(&str, Option<usize>)],
) -> PyErr {
    let build = |py: Python<'_>| {
        let module = py.import("teeko._errors")?;
        let arguments = (module.getattr(class)?, message, keyword);
        let location = location.into_py_dict(py)?;
        module.call_method("new_error", arguments, Some(&location)).map(PyErr::from_value)
    };
    Python::attach(build).unwrap_or_else(|failure| failure)
}

/// Gives a warning of the named class, which points at the line that called the package.
pub fn warn(class: &str, message: &str) -> PyResult<()> {
    Python::attach(|py| {
        let module = py.import("teeko._errors")?;
        module.call_method1("warn", (module.getattr(class)?, message))?;
        Ok(())
    })
}

pub fn wrong_type(keyword: &str, expected: &str, given: &Bound<'_, PyAny>) -> PyErr {
    let name = given.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("{keyword} must be {expected}, not {name}"))
}

/// Turns the error of a library call into a Python exception.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;

    /// The same, for a call whose input came from the argument `keyword`.
    fn or_raise_for(self, keyword: &str) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| to_exception(&error, None))
    }

    fn or_raise_for(self, keyword: &str) -> PyResult<T> {
        self.map_err(|error| to_exception(&error, Some(keyword)))
    }
}

/// Picks the class, and the keyword at fault. That keyword is `argument`, or the option that the
/// error itself names, or neither, according to the kind of error.
fn to_exception(error: &Error, argument: Option<&str>) -> PyErr {
    let explanation = error.explain(&Keywords);
    let option = error.option().map(keyword_of);
    let option = option.as_deref();
    let (class, keyword) = match error.kind() {
        ErrorKind::Rules | ErrorKind::Overflow => ("RulesError", option),
        kind if kind.is_refusal() => ("InputError", argument.or(option)),
        ErrorKind::Missing => ("MissingDatabaseError", None),
        ErrorKind::NotFound => ("MissingDatabaseError", argument),
        ErrorKind::Memory => ("OutOfMemoryError", None),
        ErrorKind::Threads | ErrorKind::Internal => ("TeekoError", None),
        _ => ("DatabaseError", option.or(argument)),
    };
    // The explanation already names its own option.
    let message = match keyword {
        Some(name) if keyword != option => format!("{name}: {explanation}"),
        _ => explanation,
    };
    exception_at(class, &message, keyword, &[("line", error.line()), ("ply", error.ply())])
}

/// A report as the JSON that the command prints.
pub fn to_json(report: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(report)
        .map_err(|error| exception("DatabaseError", &error.to_string(), None))
}
