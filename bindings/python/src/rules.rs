//! `teeko.Rules`, and the rule flags as keywords.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};
use teeko::Rules;
use teeko::api::{RulesReport, wording};
use teeko::error::Dialect;
use teeko::game::{Goals, RulesBuilder, RulesError};

use crate::errors::{Keywords, OrRaise, exception, wrong_type};
use crate::moves::{self, PyMove};
use crate::reading::{Given, Reading, comma_list};

const KEYWORDS: [&str; 7] = ["goals", "drops", "no_centre", "movement", "board", "scoring", "game"];

/// A rule set. Equal games compare equal, however they were spelled.
///
/// Give the command's rule flags as keywords, or a name such as "5x5_advanced", which `str` gives.
/// The keywords are goals, drops, no_centre, movement, board, scoring and game:
///
///     Rules(goals="line,hollow-diamond", no_centre=True)
#[pyclass(name = "Rules", module = "teeko", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyRules(pub Rules);

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(signature = (rules=None, **options))]
    fn new(rules: Given, options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        Ok(PyRules(Selection::new(rules, options)?.rules()?))
    }

    /// "teeko" or "dao".
    #[getter]
    fn game(&self) -> &'static str {
        self.0.game().name()
    }

    /// The number of cells along a side.
    #[getter]
    fn board(&self) -> u8 {
        self.0.board()
    }

    /// The winning shapes. None in Dao.
    #[getter]
    fn goals(&self) -> Option<String> {
        self.0.goals().map(|goals| goals.to_string())
    }

    /// Who chooses the cell of each drop. None in Dao.
    #[getter]
    fn drops(&self) -> Option<&'static str> {
        self.0.drops().map(|drops| drops.name())
    }

    /// Whether Black's first stone is barred from the centre.
    #[getter]
    fn no_centre(&self) -> bool {
        self.0.no_centre()
    }

    /// How stones move. None in Dao.
    #[getter]
    fn movement(&self) -> Option<&'static str> {
        self.0.movement().map(|movement| movement.name())
    }

    /// "none" or "tournament".
    #[getter]
    fn scoring(&self) -> &'static str {
        self.0.scoring().name()
    }

    /// The rule set in words, such as "Advanced Teeko".
    #[getter]
    fn title(&self) -> String {
        wording::title(&self.0)
    }

    /// How many actions there are, legal or not: 650 on 5×5.
    #[getter]
    fn action_count(&self) -> usize {
        self.0.action_count()
    }

    /// The number of a move. Cells count from 0 by rows from the top left; a drop is its cell,
    /// and a move is `cells * (from + 1) + to`.
    #[pyo3(signature = (r#move, *, notation=None, marks=None))]
    fn action(&self, r#move: &Bound<'_, PyAny>, notation: Given, marks: Given) -> PyResult<usize> {
        moves::action(&self.0, Reading::new(notation, marks)?.choice(&self.0, r#move)?)
    }

    /// The move that has this number.
    fn r#move(&self, action: &Bound<'_, PyAny>) -> PyResult<PyMove> {
        if !action.hasattr("__index__")? {
            return Err(wrong_type("action", "a whole number", action));
        }
        let found = action.extract().ok().and_then(|action| self.0.move_of_action(action));
        found.map(PyMove).ok_or_else(|| {
            let last = self.0.action_count() - 1;
            let message = format!("there is no action {action}: they run from 0 to {last}");
            exception("InputError", &message, Some("action"), &[])
        })
    }

    /// The object of `teeko rules --json`.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let json = crate::database::json(&RulesReport::new(&self.0))?;
        py.import("json")?.call_method1("loads", (json,))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    pub fn __repr__(&self) -> String {
        format!("Rules({})", keywords(&self.0).join(", "))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}

/// The keywords that select these rules, as Python source.
pub fn keywords(rules: &Rules) -> Vec<String> {
    let keyword = |flag: &str| match flag.split_once(' ') {
        Some((name, value)) => Keywords.option(name, Some(value)),
        None => Keywords.option(flag, None) + "True",
    };
    format!(" {}", rules.flags()).split(" --").skip(1).map(keyword).collect()
}

/// What a caller has said about the rules: a whole rule set, keywords, both or neither.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Selection {
    whole: Option<Rules>,
    options: RulesBuilder,
}

impl Selection {
    pub fn new(rules: Given, options: Option<&Bound<'_, PyDict>>) -> PyResult<Selection> {
        let mut builder = Rules::builder();
        for (name, value) in options.into_iter().flatten() {
            let name = name.to_string().replace("no_center", "no_centre");
            if !KEYWORDS.contains(&&*name) {
                return Err(PyTypeError::new_err(format!(
                    "unexpected keyword argument {name:?}, which is no rule either: those are {}",
                    KEYWORDS.join(", ")
                )));
            }
            if !value.is_none() {
                builder =
                    builder.option(&name.replace('_', "-"), &comma_list(&value)?).or_raise()?;
            }
        }
        Ok(Selection { whole: rules.map(whole).transpose()?, options: builder })
    }

    pub fn rules(&self) -> PyResult<Rules> {
        let Some(rules) = self.whole else { return self.options.build().or_raise() };
        let Err(RulesError::Contradiction { flag, .. }) = self.options.agrees_with(&rules) else {
            return Ok(rules);
        };
        let keyword = flag.replace('-', "_");
        let message = format!("{keyword}= contradicts the rules {rules}: leave it out");
        Err(exception("RulesError", &message, Some(&keyword), &[]))
    }

    /// Fails if anything that was said contradicts a database's rules.
    pub fn agree_with(&self, rules: &Rules) -> PyResult<()> {
        if let Some(whole) = self.whole.filter(|whole| whole != rules) {
            let message =
                format!("rules= is {whole}, but the database holds {rules}: leave it out");
            return Err(exception("RulesError", &message, Some("rules"), &[]));
        }
        self.options.agrees_with(rules).or_raise()
    }
}

pub fn whole(rules: &Bound<'_, PyAny>) -> PyResult<Rules> {
    if let Ok(rules) = rules.cast::<PyRules>() {
        return Ok(rules.get().0);
    }
    let name = rules.to_string();
    let keyword = if name.ends_with(".teeko") || rules.hasattr("__fspath__")? {
        "db"
    } else if !rules.is_instance_of::<PyString>() {
        return Err(wrong_type("rules", "a Rules or the name of one", rules));
    } else if name.parse::<Goals>().is_ok() {
        "goals"
    } else {
        return name.parse().or_raise();
    };
    let message = format!("rules= takes a name such as 5x5_advanced: give {name:?} as {keyword}=");
    Err(exception("RulesError", &message, Some("rules"), &[]))
}
