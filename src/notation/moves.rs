//! Cells and moves, in each notation.

use super::{Context, numbered};
use crate::game::{Board, Cell, Move, Notation, Problem};

pub(super) const SEPARATORS: [char; 11] = [' ', '\t', ',', ';', '"', '\'', '[', ']', '(', ')', '|'];

/// How chess writes a game's result, once its dashes are plain.
pub(super) const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A letter and a number, such as `c3`, whether or not a board has that cell.
pub(super) fn is_name(word: &str) -> bool {
    word.strip_prefix(|c: char| c.is_ascii_alphabetic()).is_some_and(is_number)
}

/// Every dash and arrow as one hyphen, with no space around it.
pub(super) fn plain_dashes(line: &str) -> String {
    let line = line.replace("->", "-").replace(['→', '>'], "-").replace("--", "-");
    let line = line.replace(" to ", "-");
    line.split('-').map(|piece| piece.trim_matches(' ')).collect::<Vec<_>>().join("-")
}

/// A cell by its name, `c3`, or its number by rows from the top left, `13`.
pub(super) fn cell(board: Board, notation: Notation, word: &str) -> Result<Cell, Problem> {
    let size = board.size();
    let off_board = |range: String| Problem::quoting(word, format!("is off the board: {range}"));
    if is_number(word) && notation != Notation::Cs540 {
        let (first, number) = (notation.first_number(), word.parse().unwrap_or(usize::MAX));
        let found = number.checked_sub(first).and_then(|place| board.reading_order().nth(place));
        let last = first + board.area() - 1;
        return found.ok_or_else(|| off_board(format!("cells run from {first} to {last}")));
    }
    if !is_name(word) || notation.numbers_cells() {
        let reason = match notation {
            Notation::Standard => "is not a cell".to_owned(),
            _ => format!("is not a cell in the {notation} notation"),
        };
        return Err(Problem::quoting(word, reason));
    }
    let file = word.as_bytes()[0].to_ascii_lowercase() - b'a';
    let row = word[1..].parse().unwrap_or(u8::MAX);
    let (rank, first_row) = match notation {
        Notation::Cs540 => ((size - 1).checked_sub(row), 0),
        _ => (row.checked_sub(1), 1),
    };
    rank.and_then(|rank| board.cell(file, rank)).ok_or_else(|| match file < size {
        true => off_board(format!("rows run from {first_row} to {}", first_row + size - 1)),
        false => off_board(format!("columns run from a to {}", char::from(b'a' + size - 1))),
    })
}

/// The one or two cells of a drop or a move that is written as one word.
pub(super) fn split(word: &str) -> Option<(Option<&str>, &str)> {
    let is_cell = |text: &str| is_number(text) || is_name(text);
    let second_letter = word.rfind(|c: char| c.is_ascii_alphabetic()).filter(|&at| at > 0);
    let run_together =
        second_letter.filter(|_| word.starts_with(|c: char| c.is_ascii_alphabetic()));
    match word.split_once(['-', ' ']).or(run_together.map(|at| word.split_at(at))) {
        None => is_cell(word).then_some((None, word)),
        Some((from, to)) => (is_cell(from) && is_cell(to)).then_some((Some(from), to)),
    }
}

/// Puts words together into moves. In the standard notation a word is a move. The others may spread
/// one over several, as `19 18`, `0 13` or `[(1, 4), (1, 3)]`. Brackets need no reading: once the
/// stones are down, two cells running are a move, and a drop that was written by mistake is then
/// refused, since no stone stands on its cell.
pub(super) struct Speller {
    board: Board,
    notation: Notation,
    /// A row that waits for its column.
    row: Option<u8>,
    half: Option<Half>,
}

/// The first part of a move.
#[derive(Clone, Copy)]
enum Half {
    InHand,
    From(Cell),
    To(Cell),
}

impl Speller {
    pub(super) fn new(context: Context) -> Speller {
        Speller { board: context.board(), notation: context.notation(), row: None, half: None }
    }

    /// Takes the next word, and gives the move if that completes one.
    pub(super) fn push(&mut self, word: &str, stones_move: bool) -> Result<Option<Move>, Problem> {
        // An arrow between two pairs points to where the stone lands.
        if let ("-", Some(Half::From(cell) | Half::To(cell))) = (word, self.half) {
            self.half = Some(Half::From(cell));
            return Ok(None);
        }
        let (from, to) =
            split(word).ok_or_else(|| Problem::quoting(word, "is not a drop or a move"))?;
        let is_in_hand = |text| self.notation == Notation::Numbered && numbered::is_in_hand(text);
        if let Some(from) = from {
            let named = |text| cell(self.board, self.notation, text);
            let from = (!is_in_hand(from)).then(|| named(from)).transpose()?;
            let whole = Move::new(from, named(to)?);
            return self
                .finish()?
                .map_or(Ok(Some(whole)), |half| Err(Problem::DropDuringMoves(half.to())));
        }
        if is_in_hand(to) && self.half.is_none() {
            self.half = Some(Half::InHand);
            return Ok(None);
        }
        let is_pair = self.row.is_some();
        let Some(cell) = self.cell(to)? else { return Ok(None) };
        Ok(match self.half.take() {
            Some(Half::From(from)) => Some(Move::new(Some(from), cell)),
            Some(Half::To(to)) => Some(Move::new(Some(cell), to)),
            None if stones_move && self.notation != Notation::Standard => {
                self.half = Some(if is_pair { Half::To(cell) } else { Half::From(cell) });
                None
            }
            Some(Half::InHand) | None => Some(Move::new(None, cell)),
        })
    }

    /// Takes the next word, and gives the cell if that completes one.
    pub(super) fn cell(&mut self, word: &str) -> Result<Option<Cell>, Problem> {
        if self.notation != Notation::Cs540 || !is_number(word) {
            self.check_no_row_waits()?;
            return cell(self.board, self.notation, word).map(Some);
        }
        let last = self.board.size() - 1;
        let index = word.parse().ok().filter(|&index| index <= last).ok_or_else(|| {
            Problem::quoting(
                word,
                format!("is off the board: rows and columns run from 0 to {last}"),
            )
        })?;
        let Some(row) = self.row.take() else {
            self.row = Some(index);
            return Ok(None);
        };
        Ok(self.board.cell(index, last - row))
    }

    /// Ends the words. A cell that is left over is a drop.
    pub(super) fn finish(&mut self) -> Result<Option<Move>, Problem> {
        self.check_no_row_waits()?;
        match self.half.take() {
            None => Ok(None),
            Some(Half::From(cell) | Half::To(cell)) => Ok(Some(Move::new(None, cell))),
            Some(Half::InHand) => Err(Problem::Unreadable(
                "0 stands for a stone in hand, and no cell follows it".to_owned(),
            )),
        }
    }

    fn check_no_row_waits(&self) -> Result<(), Problem> {
        self.row.map_or(Ok(()), |row| {
            Err(Problem::Unreadable(format!(
                "row {row} has no column: write a pair, and give move numbers their dot"
            )))
        })
    }
}

/// One drop or move, from tidy text.
pub(super) fn alone(context: Context, text: &str) -> Result<Move, Problem> {
    let (text, mut speller) = (plain_dashes(text), Speller::new(context));
    let text = text.trim();
    let words: Vec<_> = match context.notation() {
        Notation::Standard => vec![text],
        _ => text.split(SEPARATORS).filter(|word| !word.is_empty()).collect(),
    };
    let mut moves = Vec::new();
    for word in words {
        moves.extend(speller.push(word, true)?);
    }
    moves.extend(speller.finish()?);
    match moves[..] {
        [only] => Ok(only),
        _ => Err(Problem::quoting(text, "is not one drop or move")),
    }
}
