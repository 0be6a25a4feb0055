//! Games: one, or a file of them.

use super::lost::LOST;
use super::moves::SEPARATORS;
use super::scribe::{Scribe, too_long};
use super::signs::Signs;
use super::{Context, transcript, words};
use crate::game::{InputError, InputErrorKind, Notation, Position, Problem, Record};

/// A line, with its number if the text has several.
type Line<'a> = (&'a str, Option<usize>);

pub(super) fn parse(context: Context, start: &Position, text: &str) -> Result<Record, InputError> {
    if text.len() > Record::MAX_TEXT {
        return Err(context.refuse_game(too_long()));
    }
    if transcript::is_transcript(context, text) {
        return only_one(context, transcript::games(context, *start, text))
            .unwrap_or(Ok(Record::new(*start)));
    }
    let several = words::lines(text.trim_end()).nth(1).is_some();
    let lines = words::lines(text).zip(1..).map(|(line, number)| (line, several.then_some(number)));
    parse_lines(context, start, lines)
}

/// The one game of a file. `None` if it has none.
pub(super) fn only_one(
    context: Context,
    mut games: impl Iterator<Item = Result<Record, InputError>>,
) -> Option<Result<Record, InputError>> {
    let reason = "a blank line or an empty board begins another game: give only one";
    Some(games.next()?.and_then(|game| match games.next() {
        Some(_) => Err(context.refuse_game(Problem::Unreadable(reason.to_owned()))),
        None => Ok(game),
    }))
}

pub(super) fn parse_all<'a, 't>(
    context: Context<'a>,
    start: &Position,
    text: &'t str,
) -> impl Iterator<Item = Result<Record, InputError>> + use<'a, 't> {
    let has_ink = |(line, _): &Line| {
        !line.chars().all(|c| {
            c.is_whitespace() || matches!(c, '\0' | '\u{feff}' | LOST) || SEPARATORS.contains(&c)
        })
    };
    // In a list that is spread over lines, a bracket alone parts no games.
    let in_game = move |line: &Line| {
        has_ink(line) || context.notation() != Notation::Standard && is_in_list(line.0)
    };
    let (mut lines, start) = (words::lines(text).zip((1..).map(Some)).peekable(), *start);
    let mut printed =
        transcript::is_transcript(context, text).then(|| transcript::games(context, start, text));
    let next_game = move || {
        if let Some(games) = &mut printed {
            return games.next();
        }
        lines.peek()?;
        let game = parse_lines(context, &start, lines.clone().take_while(in_game));
        lines.by_ref().take_while(in_game).for_each(drop);
        Some(game)
    };
    let is_nothing =
        move |game: &Result<Record, _>| game.as_ref().is_ok_and(|game| *game == Record::new(start));
    std::iter::from_fn(next_game).filter(move |game| !is_nothing(game))
}

fn is_in_list(line: &str) -> bool {
    line.contains(['[', ']']) && (line.starts_with([' ', '\t']) || line.contains(','))
}

fn parse_lines<'a>(
    context: Context,
    start: &Position,
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Record, InputError> {
    let read = |context: Context| {
        let mut scribe = Scribe::new(context, start);
        lines.clone().try_for_each(|(line, number)| scribe.read_line(line, number))?;
        scribe.finish()
    };
    read(context).map_err(|error| {
        let text = lines.clone().map(|(line, _)| line);
        with_notation_option(context, error, text, |other| read(other).is_ok())
    })
}

/// Points to the notation that `reads` some refused moves, or to one that they look like.
pub(super) fn with_notation_option<'a>(
    context: Context,
    error: InputError,
    lines: impl Iterator<Item = &'a str>,
    reads: impl Fn(Context) -> bool,
) -> InputError {
    if error.hint().is_some() || error.kind() == InputErrorKind::TooLong {
        return error;
    }
    let signs = Signs::of(context.board(), lines);
    // Small numbers make a game in several notations, so these go by the likeliest first.
    let likeliest = match signs.pairs || signs.names {
        true => [Notation::Cs540, Notation::Standard, Notation::NumberedFrom0, Notation::Numbered],
        false => [Notation::Numbered, Notation::NumberedFrom0, Notation::Cs540, Notation::Standard],
    };
    // Cells written as ours are, in a move that the rules forbid, fit another notation by chance.
    let looks_standard = context.named.is_none() && signs.names && !signs.fit_the_course();
    if looks_standard && error.kind() == InputErrorKind::Illegal {
        return error;
    }
    let fitting =
        likeliest.into_iter().find(|&other| reads(Context { named: Some(other), ..context }));
    let value = match (fitting, context.named) {
        (Some(other), _) => Some(other),
        (None, None) if signs.fit_the_course() => Some(Notation::Cs540),
        (None, None) if signs.fit_numbered_cells() => None,
        (None, _) => return error,
    };
    error.map_problem(|problem| problem.maybe_in(value))
}
