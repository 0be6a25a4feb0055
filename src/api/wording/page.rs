//! Error messages for the page, which name its menus and buttons and not flags or parameters.

use super::{list, shape};
use crate::error::{Dialect, Error};
use crate::game::{MOST_DRAWINGS, RulesError, Shape};

/// Names options as the page's controls do.
#[derive(Clone, Copy, Debug)]
pub struct Menus;

impl Dialect for Menus {
    fn option(&self, name: &str, value: Option<&str>) -> String {
        match (name, value) {
            ("board", Some(size @ ("4" | "5"))) => format!("the size {size}×{size} under Rules"),
            ("board", Some(size)) => {
                format!("the size {size}×{size} under Rules, on a server that has solved it")
            }
            ("marks", None) => "the three boxes for marks".to_owned(),
            ("marks", Some(marks)) => format!("the marks {}", marks.replace(',', ", ")),
            ("notation", Some("cs540")) => "the notation “CS 540”".to_owned(),
            ("notation", Some("numbered")) => "the notation “Cells numbered from 1”".to_owned(),
            ("notation", Some("numbered-from-0")) => {
                "the notation “Cells numbered from 0”".to_owned()
            }
            ("no-centre", _) => "the barred centre".to_owned(),
            (_, Some(value)) => format!("the {name} “{value}”"),
            (_, None) => format!("the {name}"),
        }
    }
}

/// An error's whole message. Advice to type something is replaced by what to do on the page.
pub(in crate::api) fn refusal(error: &Error) -> String {
    match error {
        Error::Missing { rules } => format!(
            "{0}×{0} is too large to solve here. Choose a board of up to 5×5",
            rules.board()
        ),
        Error::Rules(RulesError::Unknown { flag, given, suggestion, .. }) => {
            let guess = suggestion.map(|name| format!(". Did you mean “{name}”?"));
            let option = Menus.option(flag, None);
            format!("“{given}” is not a choice for {option}{}", guess.unwrap_or_default())
        }
        Error::Rules(RulesError::Conflict { reason, options }) => {
            let names: Vec<_> = options.iter().map(|name| Menus.option(name, None)).collect();
            format!("{reason}. Change {}", list(&names, "or"))
        }
        Error::Rules(RulesError::ShapeTooLarge { shape: goal, size }) => {
            let name =
                if let Shape::Drawn(_) = goal { "drawn goal".to_owned() } else { shape(*goal) };
            format!(
                "the {name} does not fit on {size}×{size}. Leave it out, or choose a larger board"
            )
        }
        Error::Rules(RulesError::Drawing { reason, .. }) => format!("a drawn goal {reason}"),
        Error::Rules(RulesError::TooManyDrawings { count }) => {
            format!("at most {MOST_DRAWINGS} goals can be drawn, not {count}. Leave some out")
        }
        _ => error.explain(&Menus).to_string(),
    }
}
