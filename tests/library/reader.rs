//! Other notations and marks. The texts are written here, apart from the library's own writing.

use proptest::prelude::*;
use teeko::error::ErrorKind;
use teeko::game::{Cell, Colour, Record};
use teeko::notation::{Notation, Reader};
use teeko::{Error, Move, Position, Rules};

use crate::properties::{any_game, any_rules, near_notation};

const RULES: &Rules = &Rules::STANDARD;

fn marked(marks: &str) -> Reader {
    Reader::new(None, Some(marks.parse().unwrap()))
}

fn named(notation: &str) -> Reader {
    Reader::new(Some(notation.parse().unwrap()), None)
}

/// A game in one of the ways that programs log it, with the notation that it is in.
fn logged(game: &Record, style: usize) -> (&'static str, String) {
    let size = game.start().rules().board();
    let pair = |cell: Cell| (size - 1 - cell.rank(), cell.file());
    let name = |cell: Cell| format!("{}{}", char::from(b'A' + cell.file()), pair(cell).0);
    let index = |cell: Cell| pair(cell).0 * size + pair(cell).1;
    let each = |gap: &str, drop: &dyn Fn(Cell) -> String, step: &dyn Fn(Cell, Cell) -> String| {
        let text = |next: Move| next.from().map_or(drop(next.to()), |from| step(from, next.to()));
        game.moves().map(text).collect::<Vec<_>>().join(gap)
    };
    let pairs = |gap| {
        each(gap, &|to| format!("[{:?}]", pair(to)), &|from, to| {
            format!("{:?}", [pair(to), pair(from)])
        })
    };
    let from_0 = |gap, step: &dyn Fn(u8, u8) -> String| {
        each(gap, &|to| index(to).to_string(), &|from, to| step(index(from), index(to)))
    };
    let from_1 = |gap, hand: &str, dash: &str| {
        each(gap, &|to| format!("{hand}{}", index(to) + 1), &|from, to| {
            format!("{}{dash}{}", index(from) + 1, index(to) + 1)
        })
    };
    match style {
        0 => ("cs540", each(" ", &name, &|from, to| format!("{}-{}", name(from), name(to)))),
        1 => ("cs540", each("\r\n", &name, &|from, to| format!("{} {}", name(from), name(to)))),
        2 => ("cs540", pairs("\n")),
        3 => ("cs540", format!("[{}]", pairs(", ")).replace('(', "[").replace(')', "]")),
        4 => ("numbered", from_1("\n", "0 ", " ")),
        5 => ("numbered", from_1("\n", "", ",")),
        6 => ("numbered", from_1(" ", "0-", "-")),
        7 => {
            ("numbered-from-0", format!("[{}]", from_0(",", &|from, to| format!("[{from},{to}]"))))
        }
        8 => ("numbered-from-0", from_0(" ", &|from, to| format!("{from}-{to}"))),
        _ => {
            let items = from_0(",\n  ", &|from, to| format!("[\n    {from},\n    {to}\n  ]"));
            ("numbered-from-0", format!("[\n  {items}\n]"))
        }
    }
}

/// A board in one of the ways that programs print it.
fn printed(position: &Position, marks: [&str; 3], style: usize) -> String {
    let canonical = position.to_string();
    let rows: Vec<Vec<_>> = (canonical[..canonical.len() - 2].split('/'))
        .map(|row| row.chars().map(|c| marks["br.".find(c).unwrap()]).collect())
        .collect();
    let size = rows.len();
    let lines = |gap: &str, line: &dyn Fn(usize, &[&str]) -> String| {
        rows.iter().enumerate().map(|(at, row)| line(at, row)).collect::<Vec<_>>().join(gap)
    };
    let border = format!("{}+", "+---".repeat(size));
    match style {
        0 => lines("\n", &|_, row| row.join(" ")),
        1 => lines("\r\n", &|_, row| row.join(",")),
        2 => lines("/", &|_, row| row.concat()),
        3 => lines(" ", &|_, row| row.join(" ")),
        4 => format!("[{}]", lines(", ", &|_, row| format!("{row:?}"))),
        5 => format!(
            "array([{}], dtype=int8)",
            lines(",\n  ", &|_, row| format!("[{}]", row.join(", ")))
        ),
        6 => lines("\n", &|at, row| format!("{at}: {}", row.join(" "))),
        7 => lines("\n", &|at, row| format!("{0} {1} {0}", size - at, row.join(" "))),
        8 => lines("\n", &|at, row| format!("{}\t{}", size - at, row.join("\t"))),
        _ => lines("", &|_, row| format!("{border}\n| {} |\n", row.join(" | "))) + &border,
    }
}

fn any_marks() -> impl Strategy<Value = [&'static str; 3]> {
    prop::sample::select(vec![
        ["1", "-1", "0"],
        ["-1", "1", "0"],
        ["1", "2", "0"],
        ["0", "1", "."],
        ["O", "X", "_"],
        ["n", "b", "e"],
        ["r", "b", "."],
        ["a", "b", "-"],
        ["#", "@", "+"],
        ["X", "x", "o"],
        ["P1", "P2", "None"],
        ["⚫", "🔴", "⬜"],
    ])
}

fn option(error: Error) -> Option<&'static str> {
    error.option()
}

proptest! {
    #![proptest_config(crate::seeded(540, 3000))]

    #[test]
    fn a_logged_game_reads_in_its_notation_and_is_never_misread_in_silence(game in any_game(), style in 0..10_usize) {
        prop_assume!(game.moves().len() > 0);
        let (start, (notation, text)) = (game.start(), logged(&game, style));
        // Without its notation, this first drop is refused as a result.
        prop_assume!(text.split_whitespace().next() != Some("0-1"));
        let (reader, rules) = (named(notation), start.rules());
        prop_assert_eq!(reader.game(rules, None, None, &text), Ok(game.clone()), "{}", text);
        let twice = format!("{text}\n\n{text}");
        prop_assert_eq!(reader.games(&start, &twice).collect::<Vec<_>>(), [Ok(game.clone()), Ok(game)]);
        prop_assert!(reader.doubts(rules, None, &text).is_empty());
        let option = match Reader::default().game_from(&start, &text) {
            Ok(_) => Reader::default().doubts(rules, None, &text).first().map(|doubt| doubt.option()),
            Err(error) => option(error),
        };
        prop_assert_eq!(option, Some("notation"), "{}", text);
    }

    #[test]
    fn a_printed_board_reads_with_its_marks(game in any_game(), marks in any_marks(), style in 0..10_usize, side_style in 0..4) {
        let (position, reader) = (game.position(), marked(&marks.join(",")));
        let (board, side) = (printed(&position, marks, style), position.to_move());
        let mark = marks[usize::from(side == Colour::Red)];
        let (text, turn) = match side_style {
            0 => (board, Some(reader.side(mark).unwrap())),
            1 => (format!("{board}\n{side} to move"), None),
            2 => (format!("{board}\nplayer {mark}'s turn"), None),
            _ => (format!("turn: {mark}\n{board}"), None),
        };
        let read = reader.position(position.rules(), &text, turn).map_err(option);
        // If the first player's stones are `r`, the word "red" could mean either side.
        let is_unclear = marks[0] == "r" && side_style == 1;
        prop_assert_eq!(read, if is_unclear { Err(Some("marks")) } else { Ok(position) }, "{}", text);
    }

    #[test]
    fn a_course_programs_output_is_read_by_its_boards(game in any_game(), echoed in any::<bool>()) {
        prop_assume!(game.moves().len() > 0 && game.start().is_drop_phase());
        let (start, footer) = (game.start(), &"   A B C D E F G"[..2 + 2 * usize::from(game.start().rules().board())]);
        let prompt = if echoed { "Move (e.g. B3): Z9\n\nMove (e.g. B3): C2\n" } else { "Move (e.g. B3): " };
        let turn = |position| format!("{}\n{footer}\nb's turn\n{prompt}", printed(&position, ["b", "r", " "], 6));
        let text = format!("Hello\n{}Game over.\n", game.positions().map(turn).collect::<String>());
        prop_assert_eq!(Reader::default().game_from(&start, &text), Ok(game.clone()), "{}", text);
        prop_assert!(Reader::default().doubts(start.rules(), None, &text).is_empty());
        for first_shown in [0, 1] {
            let shown = game.positions().skip(first_shown).step_by(2).chain([game.position()]);
            prop_assert_eq!(Reader::default().game_from(&start, &shown.map(turn).collect::<String>()), Ok(game.clone()));
        }
        if game.moves().len() < 3 {
            return Ok(());
        }
        let skipping: String = game.positions().step_by(3).map(turn).collect();
        let games: Vec<_> = crate::READER.games(&start, &format!("{skipping}{text}{text}")).map(Result::ok).collect();
        prop_assert_eq!(games, [None, Some(game.clone()), Some(game)]);
    }

    #[test]
    fn the_protocol_reads_back(game in any_game(), notation in prop::sample::select(Notation::ALL), marks in prop::option::of(any_marks())) {
        let reader = Reader::new(Some(notation), marks.map(|marks| marks.join(",").parse().unwrap()));
        let (position, rules) = (game.position(), *game.start().rules());
        let line = reader.write_position(&position);
        prop_assert_eq!(reader.position(&rules, &line, None), Ok(position), "{}", line);
        for next in position.moves() {
            prop_assert_eq!(reader.one_move(&rules, &reader.write_move(&rules, next)), Ok(next));
        }
    }

    #[test]
    fn a_course_board_is_refused_once_its_spaces_are_collapsed(game in any_game(), footer in any::<bool>()) {
        let (position, rules) = (game.position(), *game.start().rules());
        // Rows that are full or empty have no spaces to lose.
        prop_assume!(position.to_string().split(['/', ' ']).any(|row| row.contains('.') && row.contains(['b', 'r'])));
        let columns = &"\n   A B C D E F G"[..3 + 2 * usize::from(rules.board())];
        let whole = printed(&position, ["b", "r", " "], 6) + if footer { columns } else { "" };
        let collapse = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        let collapsed = whole.lines().map(collapse).collect::<Vec<_>>().join("\n");
        let read = |text: &str| Reader::default().position(&rules, text, Some(position.to_move()));
        prop_assert_eq!(read(&whole), Ok(position), "{}", whole);
        let refusal = read(&collapsed).unwrap_err().to_string();
        prop_assert!(refusal.contains("spaces between the stones"), "{}: {}", collapsed, refusal);
    }

    #[test]
    fn no_text_makes_a_reader_panic(rules in any_rules(), notation in prop::sample::select(Notation::ALL), marks in prop::option::of(any_marks()), text in prop_oneof![near_notation(), ".*"]) {
        let reader = Reader::new(Some(notation), marks.map(|marks| marks.join(",").parse().unwrap()));
        let errors = [reader.position(&rules, &text, None).err(), reader.game(&rules, None, None, &text).err(), reader.one_move(&rules, &text).err()];
        prop_assert!(errors.iter().flatten().all(|error| !error.to_string().contains(char::is_control)));
        prop_assert!(reader.doubts(&rules, Some(&text), &text).iter().all(|doubt| doubt.option() == "marks"));
    }
}

#[test]
fn further_forms_in_a_notation_or_with_marks() {
    let floats = "[[ 0.  0.  0.  0.  0.]\n [-0. -1.  0.  0.  0.]\n [ 0.  0.  1.  0.  0.]\n [ 0.  0.  0.  0.  0.]\n [ 0.  0.  0.  0.  0.]]";
    for (reader, text) in [
        (marked("1,-1,0"), floats),
        (marked("1,-1"), &floats.replace(['[', ']'], "")),
        (marked("1,2"), "0,0,0,0,0,0,2,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,1"),
        (marked("'w', 'b', ' '"), "0:\n1:   b\n2:     w\n3:\n4:\n   A B C D E\nw's turn"),
        (
            Reader::default(),
            "0:\n1:   r\n2:     b\n3:\n4:\n   A B C D E\nb's turn\nMove (e.g. B3): ",
        ),
        (marked("O,X"), "5/1X3/2O2/5/5 O"),
        (marked("O,X"), "O: c3; X: b4"),
        (marked("1,2,0"), "...../.r.../..b../...../..... b"),
        (named("cs540"), "black: C2; red: B1"),
        (named("cs540"), "{'b': [(2, 2)], 'r': [(1, 1)]}"),
        (named("numbered"), "b, 0, 13, 0, 0, 7, 0, 0, 0"),
        (named("numbered-from-0"), "black: 12; red: 6"),
    ] {
        let read = reader.position(RULES, text, None).map(|position| position.to_string());
        assert_eq!(read.as_deref(), Ok("...../.r.../..b../...../..... b"), "{text}");
    }
    for (reader, text) in [
        (Reader::default(), "1) c3 b4\n2) c4"),
        (named("numbered"), "1) 13 7 2) 8"),
        (named("numbered"), "R 13 0 0 0 0 0 0 0\n0 7\n0 8"),
        (named("cs540"), "1. C2 B1 2. C1"),
        (named("cs540"), "b moved at C2\nr moved at B1\nb moved at C1"),
        (marked("O,X"), "O: c3 X: b4 O: c4"),
    ] {
        let read = reader.game(RULES, None, None, text).map(|game| game.position().to_string());
        assert_eq!(read.as_deref(), Ok("...../.rb../..b../...../..... r"), "{text}");
    }
}

#[test]
fn a_numbered_row_of_numbers_is_not_the_names_of_the_columns() {
    let rules = crate::rules("--board 4");
    let text = "4 0 0 1 0 4\n3 0 0 1 2 3\n2 0 1 2 0 2\n1 2 0 1 2 1";
    let read = marked("1,2,0").position(&rules, text, Some(Colour::Black));
    assert_eq!(read.unwrap().to_string(), "..b./..br/.br./r.br b");
}

#[test]
fn a_course_move_is_read_from_where_it_starts_or_where_it_lands() {
    let drops = "C2 B0 D2 B2 D1 C1 C3 E2\n";
    for step in ["[(1, 4), (1, 3)]", "(1, 3) -> (1, 4)", "(1,3) to (1,4)", "D1\nE1"] {
        let game = named("cs540").game(RULES, None, None, &format!("{drops}{step}")).unwrap();
        assert_eq!(game.moves().last().unwrap().to_string(), "d4-e4", "{step}");
    }
    let start = "...../..rb./.rbbr/..b../.r... b";
    let told = named("cs540").game(RULES, Some(start), None, "b moved from D1\n  to E1").unwrap();
    assert_eq!(told.moves().last().unwrap().to_string(), "d4-e4");
}

#[test]
fn a_doubt_is_raised_only_where_another_reading_is_possible() {
    let course_board = "0:\n1:   r\n2:     b\n3:\n4:\n   A B C D E";
    for (position, moves, values) in [
        (None, "C2 C1", &["cs540"][..]),
        (None, "1.C3 B2 # not A5", &["cs540"]),
        (None, "C2 C1\n\nC2 C5", &[]),
        (None, "1. c2 c1 1-0", &[]),
        (None, "...../.O.../..X../...../..... a1", &["O,X"]),
        (Some(course_board), "", &[]),
        (Some(course_board), "d5", &[]),
        (Some("5/1O3/2X2/5/5"), "A1", &["cs540", "O,X"]),
        (Some("5/5/2X2/5/5"), "", &[]),
        (Some("5/1R3/2B2/5/5"), "", &[]),
        (Some("1_------O-----X------------"), "", &[]),
        (Some("X: c3; O: b4"), "", &["O,X"]),
        (Some("Black: C3; Red: B4"), "", &["cs540"]),
    ] {
        let doubts = Reader::default().doubts(RULES, position, moves);
        let others: Vec<_> = doubts.iter().filter_map(|doubt| doubt.other_value()).collect();
        assert_eq!(others, values, "{position:?} {moves:?}");
    }
    assert!(named("standard").doubts(RULES, None, "C2 C1").is_empty());
}

#[test]
fn an_illegal_move_in_our_own_cells_names_no_other_notation() {
    let barred: Rules = Rules::builder().no_centre(true).build().unwrap();
    let refusal = |moves| Reader::default().game(&barred, None, None, moves).unwrap_err();
    assert!(!refusal("c3 b2").to_string().contains("cs540"));
    assert!(refusal("C3 B2").to_string().contains("cs540"));
}

#[test]
fn a_refusal_names_the_option_that_would_read_the_text() {
    let usual = Reader::default;
    for (reader, position, moves, words) in [
        (usual(), None, "C2 B0", "notation=cs540"),
        (usual(), None, "C2 C2", "notation=cs540"),
        (usual(), None, "0 13\n0 7", "notation=numbered;"),
        (usual(), Some("0:\n1:   r\n2:     b\n3:\n4:"), "d1", "notation=cs540"),
        (named("numbered"), None, "13 26", "cells run from 1 to 25"),
        (named("numbered"), None, "1. 13 7 2.", "ends with a move number"),
        (usual(), None, "[12, 0]", "notation=numbered-from-0"),
        (usual(), Some("R 8 13 17 18 7 10 22 24"), "", "notation=numbered."),
        (usual(), Some("black: C2; red: B0"), "", "notation=cs540"),
        (usual(), Some("5/5/2O2/5/5"), "", "marks=O,X"),
        (usual(), Some(&*"0 0 1 0 0\n".repeat(5)), "", "the cells are numbers"),
        (usual(), Some("5/5/2r2/5/5"), "", "the marks option"),
        (usual(), Some("00000/00000/00100/00000/00000"), "", "the marks option"),
        (
            named("cs540"),
            None,
            "c3 a5",
            "rows run from 0 to 4. If it is in another notation, give notation=standard",
        ),
        (named("cs540"), None, "C2 C2", "c3 is occupied; your C2 is our c3. A drop is written B3"),
        (named("cs540"), None, "[(2, 2)] [(1)]", "row 1 has no column"),
        (named("cs540"), None, "[(2, 2), (1, 1)]", "only after all eight are down"),
        (named("numbered"), None, "1 13\n2 7", "only after all eight are down"),
        (named("numbered"), Some("13 0 0 0 7 0 0 0"), "", "put B or R before"),
        (usual(), Some("0:\n1: b r\n2: b\n3:\n4:\n  A B C D E"), "", "spaces between the stones"),
        (named("numbered"), None, "13 0", "no cell follows it"),
        (named("numbered"), None, "13 7 8 10 17 22 19 24 18", "cannot be a drop"),
        (named("numbered"), Some("R 13 0 0"), "", "there are 3 numbers"),
        (
            marked("1,-1,0"),
            Some("00000/00200/00100/00000/00000"),
            "",
            "\"2\" is not among the marks 1,-1,0",
        ),
    ] {
        let error = reader.game(RULES, position, None, moves).unwrap_err().to_string();
        assert!(error.contains(words), "{position:?} {moves:?}: {error}");
    }
    assert_eq!(usual().game(RULES, None, None, "C2 C2").unwrap_err().kind(), ErrorKind::Illegal);
    for marks in ["", "b", "b,b", "a,b,c,d", ",r", "a b,c", "[,]"] {
        let error = marks.parse::<teeko::notation::Marks>().unwrap_err().to_string();
        assert!(error.contains("marks=1,-1,0"), "{marks}: {error}");
    }
}

#[test]
fn the_example_in_a_refusal_is_in_the_notation_given() {
    for (flags, &notation) in ["", "--board 4", "--game dao"]
        .into_iter()
        .flat_map(|flags| Notation::ALL.iter().map(move |notation| (flags, notation)))
    {
        let (reader, rules) = (Reader::new(Some(notation), None), crate::rules(flags));
        let example = |error: Error| error.to_string().rsplit('"').nth(1).unwrap().to_owned();
        let position = example(reader.position(&rules, "?", None).unwrap_err());
        reader.position(&rules, &position, None).unwrap();
        let moves = example(reader.game(&rules, None, None, "z").unwrap_err());
        reader.game(&rules, None, None, &moves).unwrap();
    }
}
