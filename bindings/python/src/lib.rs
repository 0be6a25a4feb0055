//! `teeko._native`: carries Python's requests to the library and its answers back. No game logic.

mod arrays;
mod database;
mod errors;
mod files;
mod grading;
mod jobs;
mod moves;
mod position;
mod reading;
mod rules;
mod samples;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::database::PyDatabase;
    #[pymodule_export]
    use crate::files::{open, solve, verify};
    #[pymodule_export]
    use crate::moves::PyMove;
    #[pymodule_export]
    use crate::position::PyPosition;
    #[pymodule_export]
    use crate::rules::PyRules;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
