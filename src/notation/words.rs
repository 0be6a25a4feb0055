//! The smallest pieces of notation: tidy text and colours.

use super::Context;
use crate::game::Colour;

impl Context<'_> {
    /// Tidies text that may hold the user's marks.
    pub(super) fn tidy(self, text: &str) -> String {
        tidy_keeping(text, self.marks.map_or("", |marks| &marks.kept))
    }
}

/// Lower case, with the look-alikes that word processors and web pages bring made plain, and
/// without comments. Lines keep their numbers.
pub(super) fn tidy(text: &str) -> String {
    tidy_keeping(text, "")
}

/// As [`tidy`], but the `kept` characters neither change case nor start a comment.
pub(super) fn tidy_keeping(text: &str, kept: &str) -> String {
    let plain = |c: char| match c {
        // UTF-16 without a byte-order mark arrives with NULs, and with its dashes as these controls.
        '\0' => "".to_owned(),
        '\u{13}' | '\u{14}' => "-".to_owned(),
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{1a}' => "".to_owned(),
        '‘' | '’' | '`' => "'".to_owned(),
        '“' | '”' | '„' => "\"".to_owned(),
        '\u{2010}'..='\u{2015}' | '−' => "-".to_owned(),
        '…' => "...".to_owned(),
        '│' | '┃' | '║' => "|".to_owned(),
        _ if c.is_whitespace() => " ".to_owned(),
        _ => c.to_string(),
    };
    let mut tidied = String::with_capacity(text.len());
    for line in lines(text) {
        for c in line.chars().take_while(|&c| c != '#' || kept.contains(c)) {
            if c.is_ascii_uppercase() && kept.contains(c) {
                tidied.push(c);
            } else if c.is_ascii_graphic() && c != '`' || c == ' ' || c == '\t' {
                tidied.push(c.to_ascii_lowercase());
            } else {
                tidied += &plain(c);
            }
        }
        tidied.push('\n');
    }
    tidied.pop();
    tidied
}

/// Splits at LF, CRLF or CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split('\n').flat_map(|line| line.trim_end_matches(['\r', '\0']).split('\r'))
}

/// A colour by its name or letter, in tidy text.
pub(super) fn colour(word: &str) -> Option<Colour> {
    let is_among = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    let black = is_among(&["black", "b", "x"]).then_some(Colour::Black);
    black.or(is_among(&["red", "white", "r", "w", "o"]).then_some(Colour::Red))
}
