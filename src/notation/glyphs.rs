//! The characters that stand for cells, and rows of them: the usual ones, or the user's [`Marks`].

use super::{Context, Marks, Setup, words};
use crate::game::{Board, Colour, Problem};

/// A cell as it was written: the character of its stone, or `None` if it is empty. A user's own
/// mark has become `b` or `r`.
pub(super) type Glyph = Option<char>;

/// Spaces mean nothing in a row, and nor do the brackets that a printed board puts around its last move.
const PADDING: [char; 10] = [' ', '\t', ',', ';', '[', ']', '(', ')', '<', '>'];

fn is_empty_mark(c: char) -> bool {
    matches!(c, '.' | '-' | '_' | '*' | '·' | '∙' | '⋅' | '•')
}

fn stone(c: char) -> Option<Colour> {
    match c {
        '●' => Some(Colour::Black),
        '○' => Some(Colour::Red),
        _ => words::colour(c.encode_utf8(&mut [0; 4])),
    }
}

impl Context<'_> {
    /// The cell that a whole word stands for, if it is one of the user's marks.
    pub(super) fn own_mark(self, word: &str) -> Option<Glyph> {
        Some(self.marks?.meaning(word)?.map(Colour::letter))
    }

    /// A side by the user's mark for it, or else by its usual name or letter.
    pub(super) fn colour(self, word: &str) -> Option<Colour> {
        let marked = self.marks.and_then(|marks| marks.meaning(word));
        marked.unwrap_or_else(|| words::colour(word))
    }

    pub(super) fn is_one_cell(self, word: &str) -> bool {
        word.parse().is_ok_and(|c| self.known(c).is_some()) || self.own_mark(word).is_some()
    }

    /// The cell that one character stands for.
    pub(super) fn known(self, c: char) -> Option<Glyph> {
        let usual = match self.marks {
            _ if is_empty_mark(c) => Some(None),
            None => stone(c).map(|_| Some(c)),
            Some(marks) => (c == '0' && marks.have_digits()).then_some(None),
        };
        self.own_mark(c.encode_utf8(&mut [0; 4])).or(usual)
    }

    pub(super) fn mark(self, c: char) -> Result<Glyph, Problem> {
        self.known(c).ok_or_else(|| {
            let cause = "use b for Black, r for Red and . for an empty cell";
            let usual = Problem::Unreadable(format!("unknown character {c:?}: {cause}"));
            self.unknown(c.encode_utf8(&mut [0; 4]), usual)
        })
    }

    /// Refuses what is no mark: for the `usual` cause, unless the user has named the marks.
    fn unknown(self, word: &str, usual: Problem) -> Problem {
        match self.marks {
            Some(marks) => Problem::quoting(word, format!("is not among the marks {marks}"))
                .mended_by("Name Black's, Red's and the empty cell's with", "marks", None),
            None => with_marks_option(usual),
        }
    }

    /// One cell that has a field to itself, in a list or a table.
    pub(super) fn field(self, text: &str) -> Result<Glyph, Problem> {
        let word = text.trim();
        if let Some(glyph) = self.own_mark(word) {
            return Ok(glyph);
        }
        let refused = |reason| Err(self.unknown(word, Problem::quoting(word, reason)));
        match (word, word.parse::<f64>(), word.parse::<char>()) {
            ("" | "none" | "null" | "empty", ..) => Ok(None),
            ("black" | "red" | "white", ..) if self.marks.is_none() => Ok(word.chars().next()),
            (_, Ok(0.0), _) if self.known('0') == Some(None) => Ok(None),
            (_, Ok(_), _) => refused("could stand for either colour or none: use b, r and a dot"),
            (.., Ok(c)) => self.mark(c),
            _ => refused("is not one cell: use b, r or a dot"),
        }
    }

    /// Cells written one after another. A digit that is no mark is a run of empty cells.
    pub(super) fn run(self, text: &str) -> Result<Vec<Glyph>, Problem> {
        let digits_are_runs = !self.marks.is_some_and(Marks::have_digits);
        let is_foreign =
            |word: &&str| word.chars().filter(|&c| self.known(c).is_none()).count() > 2;
        let foreign = text.split(|c: char| !c.is_ascii_alphabetic()).find(is_foreign);
        if let Some(word) = foreign.filter(|_| self.marks.is_none()) {
            let reason =
                "is no part of a board: give the position alone, with no heading or other column";
            return Err(self.unknown(word, Problem::quoting(word, reason)));
        }
        let two_digits = text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit));
        if digits_are_runs && two_digits {
            let reason = "has two digits together: write one digit for each run of empty cells";
            return Err(self.unknown(text, Problem::quoting(text, reason)));
        }
        let mut glyphs = Vec::new();
        for mut word in text.split(PADDING) {
            // Only a number has a dot within one cell.
            let decimal = word.contains('.').then(|| self.field(word).ok()).flatten();
            if let Some(glyph) = decimal {
                glyphs.push(glyph);
                continue;
            }
            while let Some(c) = word.chars().next() {
                let own = self.longest_own_mark(|mark| word.starts_with(mark));
                match (own, c.to_digit(10)) {
                    (Some(mark), _) => glyphs.extend(self.own_mark(mark)),
                    (None, Some(empty @ 1..)) if digits_are_runs => {
                        glyphs.extend((0..empty).map(|_| None));
                    }
                    _ => glyphs.push(self.mark(c)?),
                }
                word = &word[own.map_or(c.len_utf8(), str::len)..];
            }
        }
        Ok(glyphs)
    }
}

impl<'a> Context<'a> {
    pub(super) fn longest_own_mark(self, fits: impl Fn(&str) -> bool) -> Option<&'a str> {
        let marks = self.marks?.each().map(|(mark, _)| mark);
        marks.filter(|mark| fits(mark)).max_by_key(|mark| mark.len())
    }
}

pub(super) fn with_marks_option(problem: Problem) -> Problem {
    problem.mended_by("If the board has other marks, name them with", "marks", None)
}

/// The stones of a board written as its rows from the top, or as one row of all its cells.
pub(super) fn setup(board: Board, rows: &[Vec<Glyph>]) -> Result<Setup, Problem> {
    check_shape(board, rows)?;
    let mut setup = Setup::default();
    let mut used = Vec::new();
    for (cell, &mark) in board.reading_order().zip(rows.iter().flatten()) {
        if let Some((c, colour)) = mark.and_then(|c| Some((c, stone(c)?))) {
            setup.add(colour, cell)?;
            used.push(c);
        }
    }
    // Beside b and r, an x or an o could as well be an empty cell.
    if !["br", "bw", "xo", "●○"].iter().any(|pair| used.iter().all(|&c| pair.contains(c))) {
        used.sort_unstable();
        used.dedup();
        let letters = used.iter().map(char::to_string).collect::<Vec<_>>().join(", ");
        return Err(with_marks_option(Problem::Unreadable(format!(
            "the stones are written {letters}, which is ambiguous: keep to b and r, or to X and O"
        ))));
    }
    Ok(Setup { noughts_and_crosses: used.iter().any(|c| matches!(c, 'x' | 'o')), ..setup })
}

fn check_shape(board: Board, rows: &[Vec<Glyph>]) -> Result<(), Problem> {
    let size = usize::from(board.size());
    let cells: usize = rows.iter().map(Vec::len).sum();
    let fitting =
        (4..=7).find(|side| side * side == cells && (rows.len() == 1 || rows.len() == *side));
    let reason = match (rows.len(), rows.iter().position(|row| row.len() != size)) {
        (1, _) if cells == board.area() => return Ok(()),
        (1, _) => {
            format!("a {board} board has {} cells, not {cells}", board.area())
        }
        (count, _) if count != size => {
            format!("there are {count} rows, but a {board} board has {size}")
        }
        (_, Some(row)) => {
            let (number, cells) = (row + 1, rows[row].len());
            format!("row {number} from the top has {cells} cells, but a {board} board has {size}")
        }
        (_, None) => return Ok(()),
    };
    let problem = Problem::Unreadable(reason);
    Err(match fitting {
        Some(side) => {
            problem.mended_by("for a board of that size, give", "board", Some(side.to_string()))
        }
        None => problem,
    })
}
