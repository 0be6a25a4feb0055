//! Reports go to Python as the JSON that the command prints.

use pyo3::prelude::*;
use serde::Serialize;

use crate::errors::exception;

pub fn to_json(report: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(report)
        .map_err(|error| exception("DatabaseError", &error.to_string(), None))
}
