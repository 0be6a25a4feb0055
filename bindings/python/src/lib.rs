//! `teeko._native`, which passes Python's calls to the library and returns the answers. It holds no
//! game logic. The rest of the package is the Python in `../teeko`.

mod arrays;
#[cfg(target_os = "linux")]
mod confinement;
mod database;
mod errors;
mod files;
mod grading;
mod input;
mod jobs;
mod keywords;
mod logs;
mod moves;
mod picture;
mod position;
mod rule_arguments;
mod rules;
mod samples;

#[pyo3::pymodule]
mod _native {
    #[cfg(target_os = "linux")]
    #[pymodule_export]
    use crate::confinement::{adopt_orphans, check_confinement, confine, isolate};
    #[pymodule_export]
    use crate::database::PyDatabase;
    #[pymodule_export]
    use crate::files::{open, solve, solve_into_memory, verify};
    #[pymodule_export]
    use crate::moves::PyMove;
    #[pymodule_export]
    use crate::position::PyPosition;
    #[pymodule_export]
    use crate::rules::PyRules;
    #[pymodule_export]
    use crate::samples::Listing;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MOST_POSITIONS: usize = teeko::grading::Grader::MAX_POSITIONS;
    #[pymodule_export]
    const MOST_GAMES: usize = teeko::grading::Grader::MAX_GAMES_EACH;

    /// How many cores this process may use, within any quota of its container.
    #[pyo3::pyfunction]
    fn cores() -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }
}
