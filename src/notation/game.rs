//! Games: one move, one game, or a file of them.

use super::lost::{self, LOST};
use super::signposts::Signposts;
use super::words;
use crate::game::{Board, InputError, Move, Position, Problem, Record, Rules};

const SEPARATORS: [char; 11] = [' ', '\t', ',', ';', '"', '\'', '[', ']', '(', ')', '|'];

/// How chess writes a game's result, once its dashes are plain.
const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];

impl Move {
    /// Reads one drop or move: `c3`, `c4-b3`, `c4b3`, or with numbered cells `13` and `8-12`.
    /// Whether it is legal is for [`Position::play`] to say.
    pub fn parse(rules: &Rules, text: &str) -> Result<Move, InputError> {
        let text = plain_dashes(&words::tidy(text).replace(LOST, "-"));
        read_move(rules.board, text.trim()).map_err(|problem| problem.in_game(rules))
    }
}

impl Record {
    /// The longest text of one game that is read, in bytes.
    pub const MAX_TEXT: usize = 2_000_000;

    /// Plays the moves in `text` from `start`. It may have move numbers, the names of sides, commas,
    /// line breaks and `#` comments. A game may open with its own first position, written with slashes.
    pub fn parse(start: &Position, text: &str) -> Result<Record, InputError> {
        if text.len() > Record::MAX_TEXT {
            return Err(too_long(start.rules()));
        }
        let several = words::lines(text.trim_end()).nth(1).is_some();
        let mut reader = Reader::new(start);
        for (line, number) in words::lines(text).zip(1..) {
            reader.read_line(line, several.then_some(number))?;
        }
        reader.finish()
    }

    /// Reads a file of games with blank lines between them, as [`Record::parse`] reads one.
    pub fn parse_all(
        start: &Position,
        text: &str,
    ) -> impl Iterator<Item = Result<Record, InputError>> {
        let is_blank = |line: &str| {
            line.chars().all(|c| {
                c.is_whitespace()
                    || matches!(c, '\0' | '\u{feff}' | LOST)
                    || SEPARATORS.contains(&c)
            })
        };
        let mut lines = words::lines(text).zip(1..).peekable();
        let start = *start;
        let next_game = move || {
            lines.peek()?;
            let mut reader = Reader::new(&start);
            let mut game = lines.by_ref().take_while(|&(line, _)| !is_blank(line));
            let read = game.try_for_each(|(line, number)| reader.read_line(line, Some(number)));
            if read.is_err() {
                game.for_each(drop);
            }
            Some(read.and_then(|()| reader.finish()))
        };
        let is_nothing = move |game: &Result<Record, _>| {
            game.as_ref().is_ok_and(|game| *game == Record::new(start))
        };
        std::iter::from_fn(next_game).filter(move |game| !is_nothing(game))
    }
}

fn too_long(rules: &Rules) -> InputError {
    Problem::TooLong("a game", Record::MAX_TEXT, "bytes").in_game(rules)
}

struct Reader {
    record: Record,
    bytes: usize,
    line: Option<usize>,
    /// Whether the cells are numbered, once one has been seen.
    numbered: Option<bool>,
    signposts: Signposts,
}

impl Reader {
    fn new(start: &Position) -> Reader {
        let (record, signposts) = (Record::new(*start), Signposts::default());
        Reader { record, bytes: 0, line: None, numbered: None, signposts }
    }

    fn read_line(&mut self, line: &str, number: Option<usize>) -> Result<(), InputError> {
        self.bytes += line.len();
        let read = match self.bytes > Record::MAX_TEXT {
            true => Err(too_long(self.record.start().rules())),
            false => self.read_words(&words::tidy(line), number),
        };
        let blamed = |error: InputError| {
            if line.contains(LOST) { error.map_problem(lost::blame) } else { error }
        };
        read.map_err(|error| blamed(error).at_line(number))
    }

    fn read_words(&mut self, line: &str, number: Option<usize>) -> Result<(), InputError> {
        let line = plain_dashes(self.take_position(line)?);
        if let Some(pair) = coordinate_pair(self.record.start().rules().board, &line) {
            let reason =
                "could be a row and a column, or two numbered cells: name each cell instead";
            return Err(self.fault(Problem::quoting(pair, reason)));
        }
        let line = lost::set_apart(&line);
        let words: Vec<_> = line.split(SEPARATORS).filter(|word| !word.is_empty()).collect();
        let mut words = &words[..];
        while let Some(word) = lost::next_word(&mut words, !self.record.position().is_drop_phase())
        {
            if word.is_empty() || RESULTS.contains(&&*word) {
                continue;
            }
            self.line = number;
            let word = self.signposts.read(&word).map_err(|problem| self.fault(problem))?;
            let word = word.trim_end_matches(['!', '?']);
            if !word.is_empty() {
                self.play(word)?;
            }
        }
        Ok(())
    }

    /// Starts the game from the position that opens `line`, if one does, and gives what follows it.
    fn take_position<'a>(&mut self, line: &'a str) -> Result<&'a str, InputError> {
        let first_word = |text: &'a str| {
            let text = text.trim_start_matches(SEPARATORS);
            text.split_at(text.find(SEPARATORS).unwrap_or(text.len()))
        };
        let (board, rest) = first_word(line);
        if board.matches('/').count() < 2 || self.numbered.is_some() {
            return Ok(line);
        }
        let (side, after_side) = first_word(rest);
        let (given, side) = (self.record.start(), words::colour(side));
        let own = Position::parse_with_turn(given.rules(), board, side)?;
        if own != given && given != Position::start(given.rules()) {
            return Err(
                self.fault(Problem::quoting(board, "is a second starting position: give only one"))
            );
        }
        self.record = Record::new(own);
        Ok(if side.is_some() { after_side } else { rest })
    }

    fn play(&mut self, word: &str) -> Result<(), InputError> {
        let numbered = word.starts_with(|c: char| c.is_ascii_digit());
        let next = read_move(self.record.start().rules().board, word)
            .map_err(|problem| self.fault(problem))?;
        if *self.numbered.get_or_insert(numbered) != numbered {
            let reason =
                "mixes named and numbered cells: keep to one kind, and give move numbers their dot";
            return Err(self.fault(Problem::quoting(word, reason)));
        }
        let (position, plies) = (self.record.position(), self.record.moves().len());
        self.signposts.check(&position, plies).map_err(|problem| self.fault(problem))?;
        self.record.play(next)
    }

    fn finish(self) -> Result<Record, InputError> {
        // Among numbered cells, a last `8.` could as well be a drop and a full stop.
        if self.signposts.ends_with_a_number() && self.numbered != Some(false) {
            let reason = "the game ends with a move number: add its move, or take its dot away";
            return Err(self.fault(Problem::Unreadable(reason.to_owned())).at_line(self.line));
        }
        Ok(self.record)
    }

    fn fault(&self, problem: Problem) -> InputError {
        problem.in_game(self.record.start().rules()).at_ply(self.record.moves().len() + 1)
    }
}

/// Every dash and arrow as one hyphen, with no space around it.
fn plain_dashes(line: &str) -> String {
    let line = line.replace("->", "-").replace(['→', '>'], "-").replace("--", "-");
    let line = line.replace(" to ", "-");
    line.split('-').map(|piece| piece.trim_matches(' ')).collect::<Vec<_>>().join("-")
}

/// The first `(2, 3)` or `[2, 3]` in a line: two numbers small enough for a row and a column.
fn coordinate_pair(board: Board, line: &str) -> Option<&str> {
    let is_coordinate = |text: &str| text.parse().is_ok_and(|number: u8| number <= board.size());
    let mut groups = line.split(['(', '[']).skip(1).filter_map(|rest| rest.split_once([')', ']']));
    groups.find_map(|(group, _)| {
        let mut items = group.split(SEPARATORS).filter(|item| !item.is_empty());
        let is_pair = items.clone().count() == 2 && items.all(is_coordinate);
        is_pair.then_some(group)
    })
}

fn read_move(board: Board, word: &str) -> Result<Move, Problem> {
    let is_cell = |text: &str| {
        let digits = text.strip_prefix(|c: char| c.is_ascii_lowercase()).unwrap_or(text);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let second_letter = word.rfind(|c: char| c.is_ascii_lowercase()).filter(|&at| at > 0);
    let run_together = second_letter.filter(|_| word.starts_with(|c: char| c.is_ascii_lowercase()));
    match word.split_once(['-', ' ']).or(run_together.map(|at| word.split_at(at))) {
        None if is_cell(word) => Ok(Move::new(None, words::cell(board, word)?)),
        Some((from, to)) if is_cell(from) && is_cell(to) => {
            Ok(Move::new(Some(words::cell(board, from)?), words::cell(board, to)?))
        }
        _ => Err(Problem::quoting(word, "is not a drop or a move")),
    }
}
