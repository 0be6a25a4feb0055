//! `teeko._native`, which passes Python's calls to the library and returns the answers. It holds no
//! game logic. The rest of the package is the Python in `../teeko`.

mod arrays;
mod classes;
mod clock;
mod database;
mod errors;
mod files;
mod grading;
mod input;
mod jobs;
mod json;
mod keywords;
mod logs;
mod moves;
mod position;
mod rule_arguments;
mod rules;
mod samples;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::classes::{PyMove, PyPosition, PyRules};
    #[pymodule_export]
    use crate::database::PyDatabase;
    #[pymodule_export]
    use crate::files::{open, solve, solve_into_memory, verify};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
