//! The reader accounts for every word. A valid text is changed by one word, cell or line. The reader
//! must then refuse it, or give the meaning that is worked out here from the words that it has.

use proptest::prelude::*;
use proptest::sample::Index;
use teeko::game::{Colour, Record};
use teeko::notation::PositionStream;
use teeko::{Position, Rules};

use crate::READER;
use crate::properties::any_game;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// One cell of a board: `b`, `r` or `.`.
    Square(char),
    RowEnd,
    /// A cell's name, or a move.
    Move,
    Side(Colour),
    MoveNumber(usize),
    /// A whole position, or a board without its side.
    Board,
    Heading,
    /// A border, a coordinate, a bracket or a cell of a column that is not used.
    Frame,
    /// It runs to the end of its line.
    Comment,
    /// A word that means nothing.
    Stray,
}

type Word = (Kind, String);

#[derive(Clone, Debug)]
struct Text {
    lines: Vec<Vec<Word>>,
    gap: &'static str,
}

fn word(kind: Kind, text: impl ToString) -> Word {
    (kind, text.to_string())
}

fn letter(side: Colour) -> char {
    if side == Colour::Black { 'b' } else { 'r' }
}

impl Text {
    fn written(&self) -> String {
        let line = |words: &Vec<Word>| {
            words.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join(self.gap) + "\n"
        };
        self.lines.iter().map(line).collect()
    }

    /// The lines without their comments.
    fn read_lines(&self) -> impl Iterator<Item = &[Word]> {
        self.lines.iter().map(|line| line.split(|word| word.0 == Kind::Comment).next().unwrap())
    }

    fn changed(mut self, (kind, line, place, source): (u8, Index, Index, Index)) -> Text {
        let strays = ["hello", "z9", "%", "?x"].map(|text| word(Kind::Stray, text));
        let comment = word(Kind::Comment, "# a1 b");
        let mut words = [self.lines.concat(), strays.to_vec()].concat();
        // Among delimited cells, a comment has its own line.
        words.extend(Some(comment.clone()).filter(|_| matches!(self.gap, "" | " ")));
        let other_lines = [vec![], vec![strays[0].clone()], vec![comment]];
        let lines = [&self.lines[..], &other_lines].concat();
        let (row, line) = (line.index(self.lines.len()), &mut self.lines);
        let column = place.index(line[row].len());
        match kind {
            0 => drop(line.remove(row)),
            1 => line.insert(row, lines[row].clone()),
            2 => line.insert(place.index(line.len() + 1), source.get(&lines).clone()),
            3 => drop(line[row].remove(column)),
            4 => line[row].insert(column, lines[row][column].clone()),
            _ => line[row].insert(place.index(lines[row].len() + 1), source.get(&words).clone()),
        }
        self
    }
}

const POSITION_FORMS: usize = 7;

fn position_text(position: &Position, form: usize) -> Text {
    let canonical = position.to_string();
    let rows: Vec<_> = canonical[..canonical.len() - 2].split('/').collect();
    let size = rows.len();
    let frame = |text: &str| word(Kind::Frame, text);
    let squares = |row: &str, write: fn(char) -> String| -> Vec<Word> {
        row.chars().map(|c| word(Kind::Square(c), write(c))).collect()
    };
    let side = word(Kind::Side(position.to_move()), format!(" {} to move", position.to_move()));
    let each = |line: &dyn Fn(usize, &str) -> Vec<Word>| -> Vec<Vec<Word>> {
        (1..=size).rev().zip(&rows).map(|(rank, row)| line(rank, row)).collect()
    };
    let (mut lines, gap) = match form {
        0 => {
            let rows = each(&|_, row| squares(row, String::from));
            let line = [rows.join(&word(Kind::RowEnd, "/")), vec![side]].concat();
            return Text { lines: vec![line], gap: "" };
        }
        1 => (each(&|_, row| squares(row, String::from)), " "),
        2 => (each(&|_, row| squares(row, String::from)), ","),
        3 => {
            let labelled = |rank: usize, row: &str| {
                [vec![frame(&rank.to_string())], squares(row, |c| c.to_uppercase().to_string())]
                    .concat()
            };
            ([each(&labelled), vec![vec![frame(&"  a b c d e f g"[..2 * size + 1])]]].concat(), " ")
        }
        4 => {
            let border = vec![frame(&format!("+{}", "---+".repeat(size)))];
            let boxed = |_, row: &str| {
                [vec![frame("|")], squares(row, |c| format!(" {c} |").replace('.', " "))].concat()
            };
            (each(&boxed).into_iter().flat_map(|row| [row, border.clone()]).collect(), "")
        }
        5 => {
            let list = |_, row: &str| {
                [vec![frame("[")], squares(row, |c| format!("'{c}',")), vec![frame("],")]].concat()
            };
            ([vec![vec![frame("[")]], each(&list), vec![vec![frame("]")]]].concat(), " ")
        }
        _ => {
            let list = |colour: Colour| {
                let stones = (1..=size).rev().zip(&rows).flat_map(|(rank, row)| {
                    let files = ('a'..).zip(row.chars()).filter(move |&(_, c)| c == letter(colour));
                    files.map(move |(file, _)| word(Kind::Move, format!("{file}{rank}")))
                });
                [word(Kind::Side(colour), format!("{colour}:"))].into_iter().chain(stones).collect()
            };
            (vec![list(Colour::Black), list(Colour::Red)], " ")
        }
    };
    lines.push(vec![side]);
    Text { lines, gap }
}

/// What is wrong with reading `text` as `read`, if anything is.
fn check_position(text: &Text, read: &Position) -> Result<(), &'static str> {
    let size = usize::from(read.rules().board());
    let (mut listed, mut list) = (vec![vec!['.'; size]; size], None);
    let mut rows: Vec<Vec<char>> = Vec::new();
    for row in text.read_lines().flat_map(|line| line.split(|word| word.0 == Kind::RowEnd)) {
        // A short word before the names of the columns is a label in the corner.
        if matches!(row, [_, (Kind::Frame, names)] if names.starts_with("  a b")) {
            continue;
        }
        rows.push(Vec::new());
        for (place, (kind, text)) in row.iter().enumerate() {
            match *kind {
                // A dot after `Red to move` is a full stop.
                Kind::Square('.')
                    if place == row.len() - 1 && matches!(row, [.., (Kind::Side(_), _), _]) => {}
                Kind::Square(c) => rows.last_mut().unwrap().push(c),
                Kind::Side(side) if text.ends_with(':') => list = Some(letter(side)),
                Kind::Side(side) if side != read.to_move() => return Err("the side is wrong"),
                Kind::Move => {
                    let [file, rank] = text.as_bytes()[..] else { unreachable!() };
                    listed[size - usize::from(rank - b'0')][usize::from(file - b'a')] =
                        list.ok_or("a cell has no side")?;
                }
                Kind::Stray => return Err("a word was passed over"),
                _ => {}
            }
        }
    }
    // A blank cell that has strayed into a border is more of that border.
    rows.retain(|row| !row.is_empty() && row != &['.']);
    let rows = if list.is_some() { listed } else { rows };
    let rows: Vec<String> = rows.iter().map(String::from_iter).collect();
    // A letter after the last cell may name the side to move.
    let (meant, canonical) = (rows.join("/"), read.to_string());
    let is_meant = [
        &canonical[..canonical.len() - 2],
        &canonical.replace(' ', ""),
        &canonical.replace(' ', "/"),
    ]
    .contains(&meant.as_str());
    if is_meant { Ok(()) } else { Err("the stones are wrong") }
}

const GAME_FORMS: usize = 7;

fn game_text(game: &Record, form: usize) -> Text {
    let moves: Vec<_> = game.moves().map(|next| word(Kind::Move, next)).collect();
    let number = |number, text: &str| word(Kind::MoveNumber(number), format!("{number}{text}"));
    let pairs = |end| -> Vec<Vec<Word>> {
        moves.chunks(2).zip(1..).map(|(pair, n)| [&[number(n, end)], pair].concat()).collect()
    };
    let heading = |names: &[&str]| names.iter().map(|name| word(Kind::Heading, name)).collect();
    let (lines, gap) = match form {
        0 => (vec![moves], " "),
        1 => (moves.chunks(1).map(<[_]>::to_vec).collect(), " "),
        2 => (vec![pairs(".").concat()], " "),
        3 => (pairs(")"), " "),
        4 => {
            let sides = game.positions().map(|position| position.to_move());
            let line = |(side, next)| vec![word(Kind::Side(side), format!("{side}:")), next];
            (sides.zip(moves).map(line).collect(), " ")
        }
        5 => ([vec![heading(&["Game", "7"])], pairs(".")].concat(), " "),
        _ => ([vec![heading(&["Move", "Black", "Red"])], pairs("")].concat(), ","),
    };
    Text { lines, gap }
}

fn check_game(text: &Text, read: &Record) -> Result<(), &'static str> {
    let mut moves = Vec::new();
    let mut positions = read.positions().peekable();
    let names = |line: &[Word], name| line.iter().any(|word| word.1 == name);
    let heading = text.read_lines().find(|line| names(line, "Black") && names(line, "Red"));
    for line in text.read_lines() {
        let is_title = moves.is_empty() && line.iter().all(|word| word.0 != Kind::Move);
        for (place, (kind, word)) in line.iter().enumerate() {
            let ply = moves.len();
            let next = line[place + 1..].iter().find(|word| word.0 == Kind::Move);
            let column = heading.map(|heading| heading.get(place).map_or("", |name| &name.1));
            match *kind {
                // A score sheet's other columns are passed over.
                _ if !matches!(column, None | Some("Move" | "Black" | "Red")) => {}
                Kind::Move => {
                    moves.push(word.clone());
                    positions.next();
                }
                _ if is_title => {}
                Kind::Side(side) if positions.peek().is_none_or(|at| at.to_move() != side) => {
                    return Err("a move went to the wrong side");
                }
                // A number counts pairs of moves, or single moves.
                Kind::MoveNumber(n) if next.is_some() && n != ply / 2 + 1 && n != ply + 1 => {
                    return Err("a move has the wrong number");
                }
                Kind::Stray => return Err("a word was passed over"),
                _ => {}
            }
        }
    }
    if moves.join(" ") == read.to_string() { Ok(()) } else { Err("the moves are wrong") }
}

fn table_text(game: &Record, columns: &[&str], gap: &'static str) -> Text {
    let row = |position: Position| {
        let side = position.to_move();
        let cell = |name: &&str| match *name {
            "position" => word(Kind::Board, position.to_string().split(' ').next().unwrap()),
            "to_move" => word(Kind::Side(side), side),
            "winner" => word(Kind::Side(!side), !side),
            _ => word(Kind::Frame, "\"a, b\""),
        };
        columns.iter().map(cell).collect()
    };
    let heading = columns.iter().map(|name| word(Kind::Heading, name)).collect();
    let rows: Vec<_> = game.positions().map(row).collect();
    Text { lines: [&[heading], &rows[rows.len().saturating_sub(3)..]].concat(), gap }
}

/// The position or the refusal on each line, and whether the stream was read to its end.
fn read_table(rules: Rules, text: &str) -> (Vec<(usize, Option<Position>)>, bool) {
    let (mut stream, mut entries) = (PositionStream::new(READER.clone(), rules, None), Vec::new());
    let is_whole = stream.entries(text, &mut entries).and_then(|()| stream.finish()).is_ok();
    let answers =
        entries.iter().map(|entry| (entry.line, stream.read(entry).ok().map(|read| read.0)));
    (answers.collect(), is_whole)
}

fn check_table(text: &Text, rules: Rules) -> Result<(), &'static str> {
    let (answers, is_whole) = read_table(rules, &text.written());
    let has_board = |line: &[Word]| line.iter().any(|word| word.0 == Kind::Board);
    let column = |line: &[Word], name: &str| line.iter().position(|word| word.1 == name);
    let uncommented =
        text.lines.iter().filter(|line| line.first().is_some_and(|word| word.0 != Kind::Comment));
    let mut above_rows = uncommented.take_while(|line| !has_board(line));
    let heading = above_rows.find(|line| column(line, "position").is_some());
    for (line, number) in text.lines.iter().zip(1..).filter(|(line, _)| has_board(line)) {
        let read = match answers.iter().find(|answer| answer.0 == number) {
            Some(&(_, Some(read))) => read,
            None if is_whole && line[0].0 != Kind::Comment => return Err("a row was passed over"),
            _ => continue,
        };
        // Without a heading, the cell after the board gives the side.
        let first_board = line.iter().position(|word| word.0 == Kind::Board);
        let (board, side) = match heading {
            Some(heading) => (column(heading, "position"), column(heading, "to_move")),
            None => (first_board, first_board.map(|place| place + 1)),
        };
        let cell = |place: Option<usize>| line.get(place?);
        let turn = match cell(side) {
            Some(&(Kind::Side(side), _)) => Some(side),
            _ => None,
        };
        if cell(board).and_then(|board| READER.position(&rules, &board.1, turn).ok()) != Some(read)
        {
            return Err("a row was not read by its heading");
        }
    }
    let is_extra = |&(number, read): &(usize, Option<_>)| {
        read.is_some() && !has_board(&text.lines[number - 1])
    };
    if answers.iter().any(is_extra) { Err("a line with no board was answered") } else { Ok(()) }
}

fn any_change() -> impl Strategy<Value = (u8, Index, Index, Index)> {
    (0..7_u8, any::<Index>(), any::<Index>(), any::<Index>())
}

proptest! {
    #![proptest_config(crate::seeded(1937, 10_000))]

    #[test]
    fn a_changed_position_is_refused_or_read_as_it_stands(game in any_game(), form in 0..POSITION_FORMS, change in any_change()) {
        let (position, rules) = (game.position(), *game.start().rules());
        let valid = position_text(&position, form);
        prop_assert_eq!(Position::parse(&rules, &valid.written()), Ok(position), "\n{}", valid.written());
        let text = valid.changed(change);
        if let Ok(read) = Position::parse(&rules, &text.written()) {
            prop_assert_eq!(check_position(&text, &read), Ok(()), "read as {}:\n{}", read, text.written());
        }
    }

    #[test]
    fn a_changed_game_is_refused_or_read_as_it_stands(game in any_game(), form in 0..GAME_FORMS, change in any_change()) {
        prop_assume!(game.moves().len() > 1);
        let (start, valid) = (game.start(), game_text(&game, form));
        prop_assert_eq!(READER.game_from(&start, &valid.written()), Ok(game), "\n{}", valid.written());
        let text = valid.changed(change);
        if let Ok(read) = READER.game_from(&start, &text.written()) {
            prop_assert_eq!(check_game(&text, &read), Ok(()), "read as {}:\n{}", read, text.written());
        }
    }
}

proptest! {
    // Making a CSV reader is slow in a test build, so there are fewer cases.
    #![proptest_config(crate::seeded(1998, 3000))]

    #[test]
    fn a_changed_table_is_refused_or_read_as_it_stands(game in any_game(), columns in Just(["position", "to_move", "winner", "note"]).prop_shuffle(), gap in prop::sample::select(vec![",", ";", "\t"]), change in any_change()) {
        let (rules, valid) = (*game.start().rules(), table_text(&game, &columns, gap));
        let (answers, is_whole) = read_table(rules, &valid.written());
        prop_assert!(is_whole && answers.last() == Some(&(valid.lines.len(), Some(game.position()))));
        let text = valid.changed(change);
        prop_assert_eq!(check_table(&text, rules), Ok(()), "\n{}", text.written());
    }
}
