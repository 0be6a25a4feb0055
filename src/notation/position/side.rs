//! Finds the words that say whose turn it is, before or after a board.

use super::{Setup, lists, rows};
use crate::error::Error;
use crate::game::Colour;
use crate::notation::context::{Context, check_decoded, unreadable};
use crate::notation::glyphs::{self, DELIMITERS};

/// The words that go with a colour in "Red to move", "turn: black" or "Black's turn".
const PHRASE_WORDS: [&str; 11] =
    ["to", "move", "moves", "play", "plays", "player", "drop", "turn", "side", "next", "s"];

const BETWEEN_WORDS: [char; 7] = [' ', ':', '=', '\'', '"', '_', '\t'];

/// What may stand between a board's last cell and the side to move.
const GAPS: [char; 8] = [' ', '\t', '\n', ',', ';', '|', '"', '\''];

/// The side that a whole text names: by its name, its letter or its mark, alone or in a phrase.
pub(in crate::notation) fn named_side(
    context: Context,
    text: &str,
) -> Result<Option<Colour>, Error> {
    if let Some(side) = context.marks.is_none().then(|| context.colour(text)).flatten() {
        return Ok(Some(side));
    }
    let plain = context.plain(text);
    check_decoded(&plain)?;
    context.check_colours(&plain)?;
    let phrase = phrase_last(context, &plain).filter(|(_, before)| before.trim().is_empty());
    Ok(context.colour(plain.trim()).or(phrase.map(|(side, _)| side)))
}

/// Takes the side to move off either end of `text`, and gives the rest to `read_stones`.
pub(super) fn around(
    context: Context,
    text: &str,
    read_stones: impl Fn(&str) -> Result<Setup, Error>,
) -> Result<Setup, Error> {
    let gamesman = gamesman_prefix(context, text);
    let (first, text) = match gamesman.or_else(|| phrase_first(context, text)) {
        Some((side, rest)) => (Some(side), rest),
        None => (None, text),
    };
    let setup = match phrase_last(context, text) {
        Some((side, before)) => read_stones(before)?.with_side(Some(side)),
        None => before_last_word(context, text, read_stones),
    }?;
    // In a GamesmanUni string, X always moves first.
    Setup { x_and_o: setup.x_and_o && gamesman.is_none(), ..setup }.with_side(first)
}

/// The side to move in a GamesmanUni string, and its board.
fn gamesman_prefix<'t>(context: Context, text: &'t str) -> Option<(Colour, &'t str)> {
    // With slashes, a leading digit counts empty cells.
    if text.contains(['/', '\n']) || context.has_digit_marks() {
        return None;
    }
    match text.trim_start_matches(GAPS).split_once('_')? {
        ("1", board) => Some((Colour::Black, board)),
        ("2", board) => Some((Colour::Red, board)),
        _ => None,
    }
}

/// The words of a phrase that have been read so far.
#[derive(Default)]
struct Phrase {
    colour: Option<Colour>,
    has_other_words: bool,
}

impl Phrase {
    /// Adds a word if it can belong to the phrase, and says whether it did.
    fn add(&mut self, context: Context, word: &str) -> bool {
        match context.colour(word) {
            Some(colour) if self.colour.is_none() => self.colour = Some(colour),
            None if PHRASE_WORDS.contains(&word) && !context.is_own_mark(word) => {
                self.has_other_words = true;
            }
            _ => return false,
        }
        true
    }
}

/// The side that a phrase such as `Red to move` or `W:` names at the start of `text`, and the text
/// after the phrase.
fn phrase_first<'t>(context: Context, text: &'t str) -> Option<(Colour, &'t str)> {
    let mut rest = text.trim_start_matches([' ', '\t', '\n', '"', '\'', '{']);
    let mut after = rest;
    let mut phrase = Phrase::default();
    loop {
        let letters = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_alphabetic()).len();
        let mark = context.own_mark(|mark| rest.starts_with(mark)).map_or(0, str::len);
        let (word, end) = rest.split_at(letters.max(mark));
        if !phrase.add(context, word) {
            break;
        }
        after = end;
        rest = end.trim_start_matches(BETWEEN_WORDS);
    }
    // A row's label, such as `0:`, may look like a mark.
    let is_label = after.starts_with(':')
        && text.starts_with(char::is_alphabetic)
        && !lists::has_cell_lists(context, text);
    let is_before_board =
        after.starts_with(' ') && glyphs::words(after).next().is_some_and(glyphs::is_board);
    let after =
        after.strip_prefix(".\n").unwrap_or(after).trim_start_matches([':', '"', '\'', ',', ';']);
    Some((phrase.colour.filter(|_| phrase.has_other_words || is_label || is_before_board)?, after))
}

/// The side that a phrase of several words names at the end of `text`, and the text before it.
fn phrase_last<'t>(context: Context, text: &'t str) -> Option<(Colour, &'t str)> {
    const CLOSERS: [char; 9] = [' ', '\t', '\n', ',', ';', ')', '}', '"', '\''];
    let text = text.trim_end_matches(CLOSERS);
    let mut rest = text.strip_suffix('.').unwrap_or(text).trim_end_matches(CLOSERS);
    let mut before = rest;
    let mut phrase = Phrase::default();
    loop {
        let letters = rest.len() - rest.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
        let mark = context.own_mark(|mark| rest.ends_with(mark)).map_or(0, str::len);
        let (start, word) = rest.split_at(rest.len() - letters.max(mark));
        if !phrase.add(context, word) {
            break;
        }
        before = start;
        rest = start.trim_end_matches(BETWEEN_WORDS);
    }
    Some((phrase.colour.filter(|_| phrase.has_other_words)?, before.trim_end_matches('(')))
}

/// Reads a text whose last word may be the side to move. A word such as `r` may also be the last
/// stone, and is taken for that if the board is whole with it.
fn before_last_word(
    context: Context,
    text: &str,
    read_stones: impl Fn(&str) -> Result<Setup, Error>,
) -> Result<Setup, Error> {
    let Some((before, word)) = text.trim_end_matches(GAPS).rsplit_once(GAPS) else {
        return read_stones(text);
    };
    let name = word.trim_matches(['(', ')', '.']);
    let Some(side) = context.colour(if name.len() > 2 { name } else { word }) else {
        return read_stones(text);
    };
    let with_side = read_stones(before).and_then(|setup| setup.with_side(Some(side)));

    let line = text[..before.len() + 1].rsplit('\n').next().unwrap_or_default();
    let row = line.trim_end_matches(GAPS);
    let has_delimiter = line[row.len()..].contains(DELIMITERS);
    let last_cell = row.rsplit(|c| GAPS.contains(&c) || c == '/').next().unwrap_or(row);
    let is_cell = |word| match has_delimiter {
        true => rows::field(context, word).is_ok(),
        false => rows::one_cell(context, word).is_some(),
    };
    let is_row_label = last_cell == row.trim_start_matches(GAPS) && last_cell.len() <= 2;
    let follows_as_a_cell = has_delimiter == row.contains(DELIMITERS) && is_cell(last_cell);
    if !(is_row_label || is_cell(word) && follows_as_a_cell) {
        return with_side;
    }
    let whole = read_stones(text);
    match with_side {
        _ if whole.is_ok() => whole,
        alone_on_its_line if line.trim().is_empty() => alone_on_its_line,
        // A person may have typed one cell too many. That is unlikely if the word would be one
        // stone too many, or if a program wrote the board on one line in its own marks.
        Ok(setup)
            if (setup.black | setup.red).len() == context.rules.all_stones()
                || context.marks.is_some() && !text.contains('\n') =>
        {
            Ok(setup)
        }
        Ok(_) if !is_row_label => Err(unreadable("the last row has one cell too many")
            .advising("if its last letter is the side to move, write that as a word")),
        _ => whole,
    }
}
