//! The message of each error: what went wrong, and the *mend*, which is what to do about it.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::Error;
use crate::game::{Board, InputError, MOST_DRAWINGS, Rules, RulesError};
use crate::notation::Doubt;
use crate::platform;

/// How a front end names what its user can change: as a flag, a keyword or a menu.
pub trait Dialect {
    /// How the user writes an option such as `board`, set to `value` if one is given.
    fn option(&self, name: &str, value: Option<&str>) -> String;

    /// The command or call that solves `rules` into `file`, or into the folder of databases if no
    /// file is given. `None` if the front end cannot solve.
    fn solve(&self, _rules: &Rules, _file: Option<&Path>) -> Option<String> {
        None
    }
}

/// The dialect that [`Display`](fmt::Display) uses, which belongs to no front end.
struct Plain;

impl Dialect for Plain {
    fn option(&self, name: &str, value: Option<&str>) -> String {
        value.map_or_else(|| format!("the {name} option"), |value| format!("{name}={value}"))
    }
}

/// An error in words. [`Display`](fmt::Display) joins the cause and the mend into one message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// What went wrong.
    pub cause: String,
    /// What to do about it.
    pub mend: String,
    /// The option at fault, such as `goals`, if one is.
    pub option: Option<&'static str>,
}

impl Explanation {
    /// An explanation that blames no option.
    pub fn new(cause: impl Into<String>, mend: impl Into<String>) -> Explanation {
        Explanation { cause: cause.into(), mend: mend.into(), option: None }
    }

    fn of_option(self, option: &'static str) -> Explanation {
        Explanation { option: Some(option), ..self }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_sentence = self.mend.starts_with(char::is_uppercase);
        write!(f, "{}{} {}", self.cause, if is_sentence { '.' } else { ':' }, self.mend)
    }
}

impl Error {
    /// The cause and the mend, with options named as `dialect` names them.
    pub fn explain(&self, dialect: &dyn Dialect) -> Explanation {
        let size = |bytes: &u64| platform::size_text(*bytes);
        match self {
            Error::Rules(error) => explain_rules(error, dialect),
            Error::Input(error) => explain_input(error, dialect),
            Error::OtherRules { position, database } => Explanation::new(
                format!(
                    "the position is played under {position}, but the database holds {database}"
                ),
                "open the database of the position's rules instead",
            ),
            Error::Missing { rules } => Explanation::new(
                format!("there is no database for {rules} yet"),
                match dialect.solve(rules, None) {
                    Some(solve) => format!("make it with {solve}"),
                    None => "solve it first".to_owned(),
                },
            ),
            Error::Damaged { path, rules, reason } => Explanation::new(
                format!("{} is damaged: {reason}", path.display()),
                match rules.map(|rules| (rules, dialect.solve(&rules, Some(path)))) {
                    Some((_, Some(solve))) => format!("Rebuild it with {solve}"),
                    Some((rules, None)) => format!("Rebuild it by solving {rules} again"),
                    None => "If it was a database, remove it and solve its rules again".to_owned(),
                },
            ),
            Error::NewerFormat { path, version } => Explanation::new(
                format!(
                    "{} has format version {version}, which is newer than this release can read",
                    path.display()
                ),
                "upgrade teeko, or solve its rules again",
            ),
            Error::WouldOverwrite { path } => Explanation::new(
                format!(
                    "{} exists and is not a teeko database, so it is left alone",
                    path.display()
                ),
                "choose another path, or remove it first",
            ),
            Error::Read { path, cause } => Explanation::new(
                format!("cannot read {}: {cause}", path.display()),
                "Check the path and its permissions",
            ),
            Error::Write { path, cause } => Explanation::new(
                format!("cannot write {}: {cause}", path.display()),
                how_to_write(path, cause),
            ),
            Error::NoHome => Explanation::new(
                "there is no home folder to keep databases in",
                format!("give {} or set TEEKO_DATA_DIR", dialect.option("data-dir", None)),
            )
            .of_option("data-dir"),
            Error::Memory { needed, available } => Explanation::new(
                match available.as_ref().map(size) {
                    Some(free) => {
                        format!("this needs {} of memory and {free} is available", size(needed))
                    }
                    None => {
                        format!("this needs {} of memory, which the system refused", size(needed))
                    }
                },
                "free some memory, or use a smaller board",
            ),
            Error::Disk { path, needed, available } => Explanation::new(
                format!(
                    "this needs {} of disk and {} has {} free",
                    size(needed),
                    path.display(),
                    size(available)
                ),
                "make room, or choose another folder",
            ),
            Error::Overflow { rules } => Explanation::new(
                format!(
                    "{rules} has wins too long for a database entry (the limit is 245 plies, and half that where a move can lose on the spot)"
                ),
                "use a smaller board or more goals",
            ),
            Error::Threads { reason } => Explanation::new(
                format!("cannot start threads: {reason}"),
                "Raise the limit on memory or processes",
            ),
            Error::Unproved { visited, slots } => Explanation::new(
                format!(
                    "the proof did not visit each slot exactly once ({visited} visits to {slots} slots), so it proves nothing"
                ),
                "This is a fault in teeko, not in the file: please report it",
            ),
            Error::Cancelled => Explanation::new("the work was cancelled", "start it again"),
            Error::Request { cause, mend, option } => {
                Explanation { option: *option, ..Explanation::new(cause, mend) }
            }
        }
    }
}

impl Doubt {
    /// How the text was read, and the two settings that settle it, named as `dialect` names them.
    pub fn explain(self, dialect: &dyn Dialect) -> Explanation {
        let named = |value| dialect.option(self.option(), Some(value));
        let mend = match self.values().map(|values| values.map(named)) {
            Some([other, same]) => format!("If so, give {other}; if not, {same} ends this warning"),
            None => "To be sure, write the side to move as its mark".to_owned(),
        };
        Explanation::new(self.cause(), mend).of_option(self.option())
    }
}

fn how_to_write(path: &Path, cause: &io::Error) -> &'static str {
    match cause.kind() {
        _ if platform::is_held_open(path, cause) => {
            "Another program has the file open, such as `teeko serve`, or the file is read-only. \
             It is unchanged: close that program, and try again"
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "Make room, or choose another folder"
        }
        ErrorKind::NotFound => "Create the folder, or choose another",
        _ => "Choose a folder that can be written",
    }
}

fn explain_rules(error: &RulesError, dialect: &dyn Dialect) -> Explanation {
    let named = |option: &str| dialect.option(option, None);
    match error {
        RulesError::Unknown { flag, given, suggestion, choices } => {
            let more = if *flag == "goals" { ", or draw one as xxx/.x." } else { "" };
            let guess = suggestion.map(|name| format!("did you mean {name}? Or "));
            Explanation::new(
                format!("{} has no value {given:?}", named(flag)),
                format!("{}choose from {}{more}", guess.unwrap_or_default(), choices.join(", ")),
            )
            .of_option(flag)
        }
        RulesError::BoardSize { size } => {
            let (least, most) = (Board::SMALLEST.size(), Board::LARGEST.size());
            Explanation::new(
                format!("a {size}×{size} board is not supported"),
                format!("{} runs from {least} to {most}", named("board")),
            )
            .of_option("board")
        }
        RulesError::ShapeTooLarge { shape, size } => Explanation::new(
            format!("{shape} does not fit on a {size}×{size} board"),
            format!("Use a smaller goal, such as xxx/.x., or raise {}", named("board")),
        )
        .of_option("goals"),
        RulesError::Drawing { given, reason } => Explanation::new(
            format!("the drawing {given:?} {reason}"),
            "Draw rows between slashes, with x for a stone, o for a cell that must be empty and a dot \
             for any cell, as in .x./xox/.x.",
        )
        .of_option("goals"),
        RulesError::TooManyDrawings { count } => Explanation::new(
            format!("{count} goals are drawn, but a rule set holds at most {MOST_DRAWINGS}"),
            "Draw fewer, or use names for the shapes that have one, as in line,tilted-square,xxx/.x.",
        )
        .of_option("goals"),
        RulesError::Marks { given, reason } => Explanation::new(
            format!("the marks {given:?} {reason}"),
            format!(
                "Give Black's mark, Red's mark and optionally the mark of an empty cell, as in {}",
                dialect.option("marks", Some("1,-1,0"))
            ),
        )
        .of_option("marks"),
        RulesError::Conflict { reason, options } => {
            let names: Vec<_> = options.iter().map(|option| named(option)).collect();
            let mend = format!("leave out {}", names.join(" or "));
            Explanation { option: options.first().copied(), ..Explanation::new(*reason, mend) }
        }
        RulesError::Contradiction { flag, rules } => Explanation::new(
            format!("{} contradicts the database, whose rules are {rules}", named(flag)),
            "leave it out",
        )
        .of_option(flag),
    }
}

fn explain_input(error: &InputError, dialect: &dyn Dialect) -> Explanation {
    let place = match (error.line(), error.ply()) {
        (Some(line), Some(ply)) => format!("line {line}, ply {ply}: "),
        (Some(line), None) => format!("line {line}: "),
        (None, Some(ply)) => format!("ply {ply}: "),
        (None, None) => String::new(),
    };
    let cause = place + &error.cause();
    let Some(hint) = error.hint() else { return Explanation::new(cause, error.example()) };
    let option = dialect.option(hint.option, hint.value.as_deref());
    Explanation::new(cause, format!("{} {option}. {}", hint.lead, error.example()))
        .of_option(hint.option)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explain(&Plain).fmt(f)
    }
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        explain_rules(self, &Plain).fmt(f)
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        explain_input(self, &Plain).fmt(f)
    }
}
