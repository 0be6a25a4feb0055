//! Finds the words that say whose turn it is, before or after a board.
//!
//! A *lost* character is U+FFFD, which stands for a byte that was not UTF-8.

use super::cells::{self, Content, is_one_cell};
use super::grid::DELIMITERS;
use super::setup::agreed;
use crate::error::Error;
use crate::game::Colour;
use crate::notation::context::Context;
use crate::notation::glyphs::LOST;

/// The words that go with a colour in "Red to move", "turn: black" or "Black's turn".
const PHRASE_WORDS: [&str; 11] =
    ["to", "move", "moves", "play", "plays", "player", "drop", "turn", "side", "next", "s"];

const BETWEEN_WORDS: [char; 8] = [' ', ':', '=', '\'', '"', '_', '\t', LOST];

/// A position's text, split into its stones and its side to move.
pub(super) struct Split<'t> {
    pub(super) stones: &'t str,
    pub(super) to_move: Option<Colour>,
    /// `stones` ends in a letter that stands apart as a cell does. Only the length of its row can
    /// tell whether the letter is a stone or the side to move.
    pub(super) last_letter_is_apart: bool,
    /// The text is a GamesmanUni string, in which X always moves first.
    pub(super) is_gamesman: bool,
}

pub(super) fn split<'t>(context: Context, text: &'t str) -> Result<Split<'t>, Error> {
    let gamesman = gamesman_prefix(context, text);
    let (first, text) = match gamesman.or_else(|| phrase_first(context, text)) {
        Some((side, rest)) => (Some(side), rest),
        None => (None, text),
    };
    let mut last_letter_is_apart = false;
    let (last, stones) = match (phrase_last(context, text), letter_last(context, text)) {
        (Some((side, before)), _) | (None, Letter::Side(side, before)) => (Some(side), before),
        (None, letter) => {
            last_letter_is_apart = matches!(letter, Letter::SideOrStone);
            (None, text)
        }
    };
    let is_gamesman = gamesman.is_some();
    Ok(Split { stones, to_move: agreed(first, last)?, last_letter_is_apart, is_gamesman })
}

/// The side to move in a GamesmanUni string, and its board.
fn gamesman_prefix<'t>(context: Context, text: &'t str) -> Option<(Colour, &'t str)> {
    // With slashes, a leading digit counts empty cells.
    if text.contains(['/', '\n']) || context.has_digit_marks() {
        return None;
    }
    match text.trim_start_matches([' ', '\t', '"', '\'', '{', LOST]).split_once('_')? {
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

/// The side that a phrase at the start of `text` names, and the text after the phrase.
fn phrase_first<'t>(context: Context, text: &'t str) -> Option<(Colour, &'t str)> {
    let text = text.strip_prefix(LOST).unwrap_or(text);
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
    let after =
        after.strip_prefix(".\n").unwrap_or(after).trim_start_matches([':', '"', '\'', ',', ';']);
    Some((phrase.colour.filter(|_| phrase.has_other_words)?, after))
}

/// The side that a phrase or a whole word at the end of `text` names, and the text before it.
pub(in crate::notation) fn phrase_last<'t>(
    context: Context,
    text: &'t str,
) -> Option<(Colour, &'t str)> {
    let mut rest =
        text.trim_end_matches([' ', '\t', '\n', '.', ',', ';', ')', '}', '"', '\'', LOST]);
    let mut before = rest;
    let mut phrase = Phrase::default();
    // True of `red` and `b to move`, but not of a lone `b`.
    let mut cannot_be_a_stone = false;
    loop {
        let letters = rest.len() - rest.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
        let mark = context.own_mark(|mark| rest.ends_with(mark)).map_or(0, str::len);
        let (start, word) = rest.split_at(rest.len() - letters.max(mark));
        if !phrase.add(context, word) {
            break;
        }
        cannot_be_a_stone |=
            phrase.has_other_words || word.len() > 1 && !is_one_cell(context, word);
        before = start;
        rest = start.trim_end_matches(BETWEEN_WORDS);
    }
    let before = before.trim_end_matches('(');
    Some((
        phrase.colour.filter(|_| cannot_be_a_stone)?,
        before.strip_suffix(LOST).unwrap_or(before),
    ))
}

/// What a colour's letter or mark means when it stands alone at the end of a text.
enum Letter<'t> {
    None,
    /// The side to move, with the text before it.
    Side(Colour, &'t str),
    SideOrStone,
}

const GAPS: [char; 6] = [' ', '\t', ',', ';', '"', '\''];

fn letter_last<'t>(context: Context, text: &'t str) -> Letter<'t> {
    let text = text.trim_end_matches([' ', '\n', '"', '\'']);
    // A closing quote may have been lost.
    let text = text.strip_suffix(LOST).unwrap_or(text);
    let before = text.trim_end_matches(|c| !GAPS.contains(&c) && c != '\n' && c != LOST);
    let letter = &text[before.len()..];
    match context.colour(letter) {
        Some(_) if before.is_empty() => Letter::None,
        Some(_) if is_one_cell(context, letter) && a_cell_can_follow(context, before) => {
            Letter::SideOrStone
        }
        Some(side) => {
            // Take away one gap. Any gap before that one may be an empty cell.
            let gap = before.chars().next_back().map_or(0, char::len_utf8);
            Letter::Side(side, &before[..before.len() - gap])
        }
        None => Letter::None,
    }
}

/// Whether a letter after `text` could be the next cell of its row, rather than the side to move.
fn a_cell_can_follow(context: Context, text: &str) -> bool {
    let mut lines = text.rsplit('\n');
    let line = lines.next().unwrap_or_default();
    let row = line.trim_end_matches(GAPS);
    let gap = &line[row.len()..];
    let last_word = row.rsplit(|c| GAPS.contains(&c) || "/|".contains(c)).next().unwrap_or(row);
    let after_lost = ends_in_lost_cell_or_gap(context, line);
    let Some(line_above) = lines.next() else {
        // On one line, a cell can follow `. b . `, but not `.b... `.
        return after_lost || is_one_cell(context, last_word);
    };
    let is_used = |&delimiter: &char| line_above.contains(delimiter) || row.contains(delimiter);
    match DELIMITERS.into_iter().find(is_used) {
        // A cell can follow `. | b | ` only if the grid has no wall on its right.
        Some('|') => row.ends_with('|') && !line_above.trim_end().ends_with(['|', '+', '┤']),
        // A cell can follow `,b,,,`, but not `,b,,,. ` or `,,,, `, where a space sets the side apart.
        Some(delimiter) => {
            let after_blank_fields = line.trim_start_matches(' ').trim_start_matches(delimiter);
            let is_blank_row_and_space = [" ", "\u{fffd}"].contains(&after_blank_fields);
            let is_row = line.matches(delimiter).count() >= context.size() - 1;
            let is_same_gap =
                gap.contains(delimiter) && !gap.replace(delimiter, "").contains(DELIMITERS);
            let after_cell = is_same_gap && cells::field(context, last_word).is_ok();
            is_row && !is_blank_row_and_space && (after_lost || after_cell)
        }
        // A cell can follow `. b . ` and a row's label alone, such as `4: `.
        None => {
            let is_label =
                matches!(row.trim_start().as_bytes(), [b'0'..=b'9'] | [b'0'..=b'9', b':']);
            let after_cell =
                (is_label || is_one_cell(context, last_word)) && !gap.contains(DELIMITERS);
            (after_lost || after_cell) && !is_past_last_column(context, line)
        }
    }
}

/// Whether a line ends in a lost character that may be part of its row. After a list's `]` or after
/// a word, the character was a space before the side to move.
fn ends_in_lost_cell_or_gap(context: Context, line: &str) -> bool {
    let is_in_row =
        |c: char| c != ']' && (!c.is_alphabetic() || cells::character(context, c).is_some());
    line.strip_suffix(LOST).is_some_and(|row| row.chars().last().is_none_or(is_in_row))
}

/// Whether a row that has spaces for empty cells, such as `4:   b   r   `, already has all its
/// cells. After the label, each cell takes two columns.
fn is_past_last_column(context: Context, line: &str) -> bool {
    let is_stone =
        |word: &str| word.chars().count() == 1 && cells::field(context, word) != Ok(Content::Empty);
    line.split_once(':').is_some_and(|(_, cells)| {
        cells.split_whitespace().all(is_stone) && cells.chars().count() > 2 * context.size()
    })
}
