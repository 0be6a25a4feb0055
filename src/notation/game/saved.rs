//! The lines that name the rules above the games that `teeko` prints or saves:
//! `# To grade, give this to: teeko review --goals advanced`, or `Rules: Advanced… (5x5_advanced)`.

use crate::error::{Error, ErrorKind};
use crate::game::Rules;
use crate::notation::Notation;
use crate::notation::context::Context;
use crate::notation::glyphs::{self, SEPARATORS};

/// The heading, up to the flags that name the rules.
pub const SAVED_HEADING: &str = "# To grade, give this to: teeko review";

/// The rules that the first heading of saved games in `text` names, if there is one.
pub fn saved_rules(text: &str) -> Option<Result<Rules, Error>> {
    glyphs::lines(text).find_map(rules_in)
}

fn rules_in(line: &str) -> Option<Result<Rules, Error>> {
    if let Some((_, title)) = line.split_once("Rules: ") {
        return glyphs::words(title).last()?.parse().ok().map(Ok);
    }
    // A spreadsheet may have split the line at its commas, so only the end of the heading is sought.
    let (_, flags) = line.split_once("give this to: teeko review")?;
    // A word processor turns `--` into one dash.
    let flags = glyphs::plain(flags).replace('"', "").replace([';', '\t'], ",");
    let options = flags.trim_end_matches(SEPARATORS).split(" -");
    let mut options = options.map(|flag| flag.trim_matches(['-', ' '])).filter(|f| !f.is_empty());
    let builder = options.try_fold(Rules::builder(), |builder, flag| {
        let (name, value) = flag.split_once(' ').unwrap_or((flag, ""));
        builder.option(name, value.trim())
    });
    Some(builder.and_then(|builder| builder.build()))
}

/// If the line is a heading of saved games, checks that they can be read in this context.
pub(super) fn check_heading(context: Context, line: &str) -> Option<Result<(), Error>> {
    let refuse = |cause: String, mend| Error::new(ErrorKind::Rules, cause, mend);
    Some(rules_in(line)?.and_then(|saved| {
        if saved != *context.rules {
            let cause = format!(
                "the heading says that this was played under {saved}, not {}",
                context.rules
            );
            return Err(refuse(
                cause,
                "choose those rules, and give its games apart from any others",
            ));
        }
        if context.notation() != Notation::Standard {
            let cause = "teeko wrote this game, in the standard notation".to_owned();
            return Err(refuse(cause, "leave out {notation}").blaming("notation"));
        }
        Ok(())
    }))
}
