//! Takes down the text of one game, a line at a time.

use super::lost::{self, LOST};
use super::moves::{self, RESULTS, SEPARATORS, Speller};
use super::numbered::NumberedPosition;
use super::signposts::Signposts;
use super::signs::{Signs, coordinate_pair};
use super::{Context, position, words};
use crate::game::{ALL_STONES, InputError, Move, Notation, Position, Problem, Record};

pub(super) fn too_long() -> Problem {
    Problem::TooLong("a game", Record::MAX_TEXT, "bytes")
}

pub(super) struct Scribe<'a> {
    context: Context<'a>,
    record: Record,
    bytes: usize,
    line: Option<usize>,
    /// Whether the cells are numbered, once one has been seen.
    numbered: Option<bool>,
    /// The round brackets that are open.
    depth: usize,
    signposts: Signposts,
    speller: Speller,
}

impl<'a> Scribe<'a> {
    pub(super) fn new(context: Context<'a>, start: &Position) -> Scribe<'a> {
        Scribe {
            context,
            record: Record::new(*start),
            bytes: 0,
            line: None,
            numbered: None,
            depth: 0,
            signposts: Signposts::default(),
            speller: Speller::new(context),
        }
    }

    pub(super) fn read_line(
        &mut self,
        line: &str,
        number: Option<usize>,
    ) -> Result<(), InputError> {
        self.bytes += line.len();
        // A mark such as `#` counts only on a board.
        let has_board = line.split_whitespace().next().is_some_and(is_board);
        let tidy = || if has_board { self.context.tidy(line) } else { words::tidy(line) };
        let read = match self.bytes > Record::MAX_TEXT {
            true => Err(self.context.refuse_game(too_long())),
            false => self.read_words(&tidy(), number),
        };
        let blamed = |error: InputError| {
            if line.contains(LOST) { error.map_problem(lost::blame) } else { error }
        };
        read.map_err(|error| blamed(error).at_line(number))
    }

    fn read_words(&mut self, line: &str, number: Option<usize>) -> Result<(), InputError> {
        let line = moves::plain_dashes(self.take_position(line)?);
        let is_standard = self.context.notation() == Notation::Standard;
        if let Some(pair) = coordinate_pair(self.context.board(), &line).filter(|_| is_standard) {
            let reason = "could be a row and a column, or two numbered cells";
            return Err(self.fault(Problem::quoting(pair, reason)));
        }
        let line = lost::set_apart(&self.dot_move_numbers(self.without_narration(line)));
        let words: Vec<_> = line.split(SEPARATORS).filter(|word| !word.is_empty()).collect();
        let (is_one_move, mut words) = (self.is_one_move(&line, &words), &words[..]);
        while let Some(word) = lost::next_word(&mut words, !self.record.position().is_drop_phase())
        {
            if word.is_empty() || self.is_result(&word) {
                continue;
            }
            self.line = number;
            let word = self.signposts.read(self.context, &word);
            let word = word.map_err(|problem| self.fault(problem))?.trim_end_matches(['!', '?']);
            if !word.is_empty() {
                self.read_word(word, is_one_move)?;
            }
        }
        Ok(())
    }

    /// Turns a course program's `b moved from B2` and `to B1` into `b: b2` and `b1`.
    fn without_narration(&self, line: String) -> String {
        if self.context.notation() != Notation::Cs540 {
            return line;
        }
        let line = line.replace(" moved at ", ": ").replace(" moved from ", ": ");
        line.trim_start_matches(['-', ' ']).trim_start_matches("to ").to_owned()
    }

    /// Whether a line has the form of one stone's move, which must not pass for two drops. Two
    /// numbers may be a whole game, so they count only after other lines.
    fn is_one_move(&self, line: &str, words: &[&str]) -> bool {
        let are_numbers =
            |count| words.len() == count && words.iter().all(|word| moves::is_number(word));
        match self.context.notation() {
            Notation::Numbered => are_numbers(2) && self.numbered.is_some(),
            Notation::Cs540 => are_numbers(4) && line.matches(['[', '(']).count() == 3,
            _ => false,
        }
    }

    /// Where the cells are numbers, `0-1` is a move until the game is over.
    fn is_result(&self, word: &str) -> bool {
        let could_be_a_move = self.context.notation().numbers_cells()
            && moves::split(word).is_some()
            && self.record.position().result().is_none();
        RESULTS.contains(&word) && !could_be_a_move
    }

    /// Turns `1)` into `1.`, unless a bracket is open or the number could be a cell.
    fn dot_move_numbers(&mut self, line: String) -> String {
        if !line.contains(['(', ')']) {
            return line;
        }
        let numbers_are_cells = self.context.notation() == Notation::Standard
            && !Signs::of(self.context.board(), [&*line].into_iter()).names;
        let mut dotted = String::with_capacity(line.len());
        for c in line.chars() {
            let after_number = || dotted.rsplit(SEPARATORS).next().is_some_and(moves::is_number);
            let is_dot = c == ')' && self.depth == 0 && !numbers_are_cells && after_number();
            self.depth = (self.depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
            dotted.push(if is_dot { '.' } else { c });
        }
        dotted
    }

    /// Starts the game from the position that opens `line`, if one does, and gives what follows it.
    fn take_position<'l>(&mut self, line: &'l str) -> Result<&'l str, InputError> {
        if self.numbered.is_some() {
            return Ok(line);
        }
        let first_word = |text: &'l str| {
            let text = text.trim_start_matches(SEPARATORS);
            text.split_at(text.find(SEPARATORS).unwrap_or(text.len()))
        };
        let is_numbered = self.context.notation() == Notation::Numbered
            && NumberedPosition::find(self.context, line)
                .is_some_and(|position| position.numbers.len() == ALL_STONES);
        let ((word, rest), context) = (first_word(line), self.context);
        let (side, after_side) = first_word(rest);
        let (board, side, rest) = match context.colour(side) {
            _ if is_numbered => (line, None, ""),
            _ if !is_board(word) => return Ok(line),
            Some(side) => (word, Some(side), after_side),
            None => (word, None, rest),
        };
        let own = position::parse(context, board, side);
        let (own, given) = (own.map_err(|p| context.refuse_position(p))?, self.record.start());
        if own != given && given != Position::start(given.rules()) {
            return Err(
                self.fault(Problem::quoting(board, "is a second starting position: give only one"))
            );
        }
        self.record = Record::new(own);
        Ok(rest)
    }

    fn read_word(&mut self, word: &str, is_one_move: bool) -> Result<(), InputError> {
        let numbered = word.starts_with(|c: char| c.is_ascii_digit());
        let next = self.speller.push(word, is_one_move || !self.record.position().is_drop_phase());
        let next = next.map_err(|problem| self.fault(problem))?;
        if *self.numbered.get_or_insert(numbered) != numbered
            && self.context.notation() == Notation::Standard
        {
            let reason =
                "mixes named and numbered cells: keep to one kind, and give move numbers their dot";
            return Err(self.fault(Problem::quoting(word, reason)));
        }
        next.map_or(Ok(()), |next| self.play(next))
    }

    fn play(&mut self, next: Move) -> Result<(), InputError> {
        let (position, plies) = (self.record.position(), self.record.moves().len());
        self.signposts.check(&position, plies).map_err(|problem| self.fault(problem))?;
        let (notation, board) = (self.context.notation(), self.context.board());
        self.record.play(next).map_err(|error| match notation {
            Notation::Standard => error,
            // The cause names cells as all output does.
            _ => error.in_notation(notation).map_problem(|problem| {
                problem.noted(format!("your {} is our {next}", notation.write_move(board, next)))
            }),
        })
    }

    pub(super) fn finish(mut self) -> Result<Record, InputError> {
        let line = self.line;
        let last = self.speller.finish().map_err(|problem| self.fault(problem));
        let played = last.and_then(|last| last.map_or(Ok(()), |last| self.play(last)));
        played.map_err(|error| error.at_line(line))?;
        // Among numbered cells, a last `8.` could as well be a drop and a full stop.
        if self.signposts.ends_with_a_number() && self.numbered != Some(false) {
            let reason = "the game ends with a move number: add its move, or take its dot away";
            return Err(self.fault(Problem::Unreadable(reason.to_owned())).at_line(line));
        }
        Ok(self.record)
    }

    fn fault(&self, problem: Problem) -> InputError {
        self.context.refuse_game(problem).at_ply(self.record.moves().len() + 1)
    }
}

fn is_board(word: &str) -> bool {
    word.matches('/').count() >= 2
}
