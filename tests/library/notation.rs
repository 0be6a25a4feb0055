//! Positions and games as people write them.

use teeko::api::{Request, Service};
use teeko::database::Catalog;
use teeko::error::ErrorKind;
use teeko::game::{Colour, Record};
use teeko::notation::Reader;
use teeko::{Position, Rules, Solver};

const MEANT: &str = "...../.rb.r/..b../.bb../.r.r. r";
const OPENING: &str = "...../.r.../..b../...../..... b";

fn read(text: &str) -> Result<String, String> {
    Position::parse(&Rules::STANDARD, text)
        .map(|p| p.to_string())
        .map_err(|error| error.to_string())
}

fn play(text: &str) -> Result<String, String> {
    let game = Reader::default().game_from(&Position::start(&Rules::STANDARD), text);
    game.map(|game| game.position().to_string()).map_err(|error| error.to_string())
}

#[test]
fn forms_of_a_position() {
    for text in [
        "\u{feff}\"...../.rb.r/..b../.bb../.r.r. r\",,\r\n",
        "“...../.rb.r/..b../.bb../.r.r.\u{a0}r”",
        "...../.rb.r/..b../.bb../.r.r.\tr\t",
        "\"...../.rb.r/..b../.bb../.r.r.\";\"r\"",
        "...../.rb.r/..b../.bb../.r.r. r  # a comment",
        "…../.rb.r/..b../.bb../.r.r. (Red to move)",
        "Red to move: ..... .rb.r ..b.. .bb.. .r.r.",
        "_____|_OX_O|__X__|_XX__|_O_O_ turn=O",
        "5 1rb1r 2b2 1bb2 1r1r1 r",
        ".....\n.rb.r\n..b..\n.bb..\n.r.r.\nr",
        ".....\r.rb.r\r..b..\r.bb..\r.r.r. r",
        "Red's turn\n. . . . .\n. r b . r\n. . b . .\n. b b . .\n. r . r .",
        ". . . . .\n. r b . r\n. . b . .\n. b b . .\n. r . r . r",
        "  a b c d e\n5 . . . . . 5\n4 . ○ ● . ○ 4\n3 . . ● . . 3\n2 . ● ● . . 2\n1 . ○ . ○ . 1\n  a b c d e\nwhite",
        "  5  ·  ·  ·  ·  ·\n  4  ·  R  B  ·  R\n  3  ·  ·  B  ·  ·\n  2  ·  B [B](·) ·\n  1  ·  R  ·  R  ·\n     a  b  c  d  e\n  Red to move",
        "+---+---+---+---+---+\n|   |   |   |   |   |\n+---+---+---+---+---+\n|   | r | b |   | r |\n|   |   | b |   |   |\n|   | b | b |   |   |\n|   | r |   | r |   |\n+---+---+---+---+---+\nred",
        "5 |.....|\n4 |.rb.r|\n3 |..b..|\n2 |.bb..|\n1 |.r.r.|\n   abcde\nred to play",
        ",,,,\n,r,b,,r\n,,b,,\n,b,b,,\n,r,,r,\nred",
        "\t\t\t\t\n\tr\tb\t\tr\n\t\tb\t\t\n\tb\tb\t\t\n\tr\t\tr\t\nRed to move",
        "0:           \n1:   r b   r \n2:     b     \n3:   b b     \n4:   r   r   \n   A B C D E\nr",
        "board = [\n  [None, None, None, None, None],\n  ['', 'r', 'b', '', 'r'],\n  ['.', '.', 'b', '.', '.'],\n  [' ', 'b', 'b', ' ', ' '],\n  [' ', 'r', ' ', 'r', ' '],\n] red",
        "[\"     \", \" rb r\", \"  b  \", \" bb  \", \" r r \"] r",
        "\"[\"\".....\"\", \"\".rb.r\"\", \"\"..b..\"\", \"\".bb..\"\", \"\".r.r.\"\"]\",r",
        "Red: B4, E4, B1, D1\nBlack: C4, C3, B2, C2\nRed to move",
        "| |a|b|c|d|e|\n|-|-|-|-|-|-|\n|5| | | | | |\n|4| |r|b| |r|\n|3| | |b| | |\n|2| |b|b| | |\n|1| |r| |r| |\nred",
        "|   | a | b | c | d | e |\n|:-:|:-:|:-:|:-:|:-:|:-:|\n| 5 | . | . | . | . | . |\n| 4 | . | r | b | . | r |\n| 3 | . | . | b | . | . |\n| 2 | . | b | b | . | . |\n| 1 | . | r | . | r | . |\nred",
        "```text\n*****\n*rb*r\n**b**\n*bb**\n*r*r*\nred\n```",
        "`...../.rb.r/..b../.bb../.r.r. r`",
        "Position: ...../.rb.r/..b../.bb../.r.r. r",
        "{\"board\": [\".....\", \".rb.r\", \"..b..\", \".bb..\", \".r.r.\"], \"turn\": \"r\"}",
        "char[][] board = {{' ',' ',' ',' ',' '}, {' ','r','b',' ','r'}, {' ',' ','b',' ',' '}, {' ','b','b',' ',' '}, {' ','r',' ','r',' '}}; red",
        "np.array(['.....', '.rb.r', '..b..', '.bb..', '.r.r.']) r",
        "X = c4 c3 b2 c2; O = b4 e4 b1 d1 o",
        "r ...../.rb.r/..b../.bb../.r.r.",
        "R:.....\n.rb.r\n..b..\n.bb..\n.r.r.",
        "W:......WB.W..B...BB...W.W.",
        "{\"black\": [\"c4\", \"c3\", \"b2\", \"c2\"], \"red\": [\"b4\", \"e4\", \"b1\", \"d1\"], \"to_move\": \"red\"}",
    ] {
        assert_eq!(read(text).as_deref(), Ok(MEANT), "{text:?}");
    }
    for text in [
        "1_------O-----X------------",
        "5/1r3/2b2/5/5",
        "black c3 red b4",
        ",,,,\n,r,,,\n,,b,,\n,,,,\n,,,,\n",
    ] {
        assert_eq!(read(text).as_deref(), Ok(OPENING), "{text:?}");
    }
}

#[test]
fn a_stone_in_the_last_cell_is_not_the_side_to_move() {
    for text in [
        "b . . . .\n. . . . .\n. . . . .\n. . . . .\n. . . . r",
        "b . . . . / . . . . . / . . . . . / . . . . . / . . . . r",
        "b,,,,\n,,,,\n,,,,\n,,,,\n,,,,r",
        "0: b\n1:\n2:\n3:\n4:         r",
        "b4/5/5/5/4r",
        "b4 5 5 5 4r",
    ] {
        assert_eq!(read(text).as_deref(), Ok("b..../...../...../...../....r b"), "{text:?}");
    }
}

#[test]
fn what_is_wrong_or_ambiguous_in_a_position_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", "no board"),
        ("Black:", "no board"),
        ("Black = b, Red = r\n.....\n.r...\n..b..\n.....\n.....", "no part of a board"),
        ("black: 13; red: 7", "notation=numbered"),
        ("..../.rb./..b./....", "give board=4"),
        ("...../.rb../..x../...../.....", "ambiguous"),
        ("...../.0X../..X../...../.....", "is a number"),
        ("12b12", "two digits"),
        ("c3 b4", "give it as the moves option"),
        ("position", "no heading or other column"),
        ("...../.rb.r/..b../.bb../.r.r. r,red,red,loss,black,2", "follows the board"),
        ("...../.rb.r/..b../.bb../.r.r. r b4-a4", "\"r b4-a4\" follows the board"),
        ("..... .rb... ..b. ..... .....", "row 2 from the top has 6 cells"),
        ("1 . . . . .\n2 . r . . .\n3 . . b . .\n4 . . . . .\n5 . . . . .", "which is the top"),
        (". . . . .\n. . b . .\n. . . . .\n. . . . .\n. . . . . r", "write that as a word"),
        ("[[0,0,0,0,0],[0,1,2,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0]]", "either colour"),
        ("[['b', ' '", "do not pair up"),
        ("|b| | | |\n| | | | | |\n| | | | | |\n| | | | | |\n| | | | | |", "count of bars"),
        ("W:.W.W...B.........W...B.B.", "game=neutreeko"),
        ("black: c3; red: c3", "listed twice"),
        ("black: f3", "columns run from a to e"),
        ("2_------OX-O--X---XX---O-O- black", "given twice"),
    ] {
        let error = read(text).unwrap_err();
        assert!(
            error.contains(cause) && error.contains("A position is written"),
            "{text:?}: {error}"
        );
    }
    assert!(Reader::default().position(&Rules::STANDARD, MEANT, Some(Colour::Black)).is_err());
}

#[test]
fn the_examples_in_refusals_are_accepted() {
    for flags in [
        "--board 4",
        "",
        "--board 6",
        "--board 7 --no-centre",
        "--movement knight",
        "--game dao",
        "--game neutreeko",
    ] {
        let rules = crate::rules(flags);
        let example =
            |error: teeko::Error| error.to_string().rsplit('"').nth(1).unwrap().to_owned();
        Position::parse(&rules, &example(Position::parse(&rules, "?").unwrap_err())).unwrap();
        let start = Position::start(&rules);
        Reader::default()
            .game_from(&start, &example(Reader::default().game_from(&start, "z").unwrap_err()))
            .unwrap();
    }
}

#[test]
fn forms_of_a_game() {
    for text in [
        "1.c3 1...b4 2.c4 e4?? 3.b2 b1!? 4.d2 d1 5.d2—c2.",
        "1. c3 b4\n2. c4 e4  # a comment\n\n3. b2 b1\n4. d2 d1\n5. d2 - c2\n6.",
        "\u{feff}\"c3\";\"b4\";c4\te4;b2;b1;d2;d1;d2->c2;;",
        "['c3', 'b4', 'c4', 'e4', 'b2', 'b1', 'd2', 'd1', 'd2→c2']",
        "1. c3 2. b4 3. c4 4. e4 5. b2 6. b1 7. d2 8. d1 9. d2 to c2 1-0",
        "Black: c3\nRed: b4\nBlack: c4\nRed: e4\nb:b2\nr:b1\nblack d2\nred d1\nBlack: d2-c2 *",
        "Black Red\nc3 b4\nc4 e4\nb2 b1\nd2 d1\nd2-c2",
        "Black,Red\nc3,b4\nc4,e4\nb2,b1\nd2,d1\nd2-c2,",
        "Club night\n\n1. c3 b4\n2. c4 e4\n3. b2 b1\n4. d2 d1\n5. d2-c2 Red resigns",
        "5/1rb2/2b2/5/5 r 1. e4 b2 2. b1 d2 3. d1 d2-c2",
        "5/1rb2/2b2/5/5 r 2... e4 3. b2 b1 4. d2 d1 5. d2-c2",
        "No.;Red;Black;Note\n1;b4;c3;\n2;e4;c4;not a1\n3;b1;b2;\n4;d1;d2;\n5;;d2−c2;",
        "...../.r.../..b../...../..... b c4 e4 b2 b1 d2 d1 D2C2",
    ] {
        assert_eq!(play(text).as_deref(), Ok(MEANT), "{text:?}");
    }
}

#[test]
fn what_is_wrong_or_ambiguous_in_a_game_is_refused_at_its_ply() {
    let drops = "c3 b4 c4 e4 b2 b1 d2 d1";
    for (text, cause) in [
        ("1 c3 b4 2 c4".to_owned(), "A move number needs its dot"),
        ("13 7 8".to_owned(), "ply 1: \"13\" is a number, and nothing says how cells are numbered"),
        ("1. c3 b2 2. d4 a1 (a2) 3. c4 e1".to_owned(), "ply 5: some moves stand in brackets"),
        ("1. c3 b2 2. d4 a1 a2 3. c4 e1".to_owned(), "ply 5: move number 2 does not fit"),
        ("2. c4 e4".to_owned(), "begins with move number 2"),
        ("3C 1A".to_owned(), "its letter first"),
        ("b1-c1 c2-c3".to_owned(), "game=neutreeko"),
        ("c3 a1 b3 a2 d3 a4 e3 0-1".to_owned(), "the result contradicts the board"),
        ("c3 a1 b3 a2 d3 a4 e3 draw".to_owned(), "the result contradicts the board"),
        ("1. c3 b4\n2. c4 e4\n1. a1".to_owned(), "line 3, ply 5: move number 1 follows 2"),
        ("(2,3) (1,4)".to_owned(), "for a row and a column"),
        ("[[0, 3], [1, 4]]".to_owned(), "for a row and a column"),
        ("1. c3 2. c4 e4 3. b2 b1".to_owned(), "does not fit the moves"),
        ("1. c3 b4 2. c4 3. b2 b1".to_owned(), "does not fit the moves"),
        ("1... c3".to_owned(), "ply 1: this is written as Red's move"),
        ("Black: c3 Black: b4".to_owned(), "ply 2: this is written as Black's move"),
        ("black: c4 c3 b2; red: b4 e4".to_owned(), "ply 2: name the side of every move"),
        ("Red Black\nb4 c3".to_owned(), "written as Red's move"),
        ("Black:\nRed: e4".to_owned(), "Black's move is missing"),
        ("1. c3 b4 1. 2. c4".to_owned(), "move number 1 has no move"),
        ("c3 hello".to_owned(), "ply 2: \"hello\" is not a drop or a move"),
        (format!("{drops} a1"), "ply 9: all eight stones are on the board"),
        (format!("{drops} b4-a4"), "ply 9: Black, to move, has no stone on b4"),
        (format!("{drops} c3-e3"), "ply 9: c3 cannot move to e3"),
    ] {
        let error = play(&text).unwrap_err();
        assert!(error.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn a_file_of_games_goes_on_after_a_bad_one() {
    let text = "# log\r\n\r\nc3 b2\r\nd4\r\n,,\r\nc3\r\nc3\r\na1\r\n \r\n\r\na1\r\n";
    let games: Vec<_> = crate::READER
        .games(&Position::start(&Rules::STANDARD), text)
        .map(|game| game.map(|game| game.to_string()).map_err(|error| (error.line(), error.ply())))
        .collect();
    assert_eq!(games, [Ok("c3 b2 d4".to_owned()), Err((Some(7), Some(2))), Ok("a1".to_owned())]);
}

#[test]
fn input_past_the_limits_is_refused() {
    let start = Position::parse(&Rules::STANDARD, "b.b.b/b..../...../....r/r.r.r b").unwrap();
    let shuffle = "a4-a3 e2-e3 a3-a4 e3-e2 ";
    assert_eq!(
        Reader::default()
            .game_from(&start, &shuffle.repeat(Record::MAX_PLIES / 4))
            .unwrap()
            .repetitions(),
        25_001
    );
    for error in [
        Reader::default()
            .game_from(&start, &shuffle.repeat(Record::MAX_PLIES / 4 + 1))
            .unwrap_err(),
        Reader::default().game_from(&start, &" ".repeat(Record::MAX_TEXT + 1)).unwrap_err(),
        Position::parse(&Rules::STANDARD, &".".repeat(Position::MAX_TEXT + 1)).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::Request);
    }
}

#[test]
fn text_that_was_not_utf8_is_harmless_only_in_a_comment() {
    let lost = |text: &str| text.replace(|c: char| !c.is_ascii(), "\u{fffd}");
    let wide = |text: &str| text.chars().flat_map(|c| [c, '\0']).collect::<String>();
    assert_eq!(read(&lost(&format!("{MEANT} # Zoë"))).as_deref(), Ok(MEANT));
    assert_eq!(play(&lost("Zoë and Bo\nc3 b4 # très bien")).as_deref(), Ok(OPENING));
    for refusal in [
        read(&lost("·····/·rb·r/··b··/·bb··/·r·r· r")),
        read(&lost("...../.rb.r/..b../.bb../.r.r.\u{a0}r")),
        read(&wide(MEANT)),
        play(&lost("c3 b4 c4 e4 b2 b1 d2 d1 d2–c2")),
        play(&wide("c3 b4")),
    ] {
        let refusal = refusal.unwrap_err();
        assert!(refusal.contains("save the file as UTF-8"), "{refusal}");
    }
}

/// Each game of a file, or why it was refused.
fn games_in(text: &str) -> Vec<String> {
    let start = Position::start(&Rules::STANDARD);
    let games = crate::READER.games(&start, text);
    games.map(|game| game.map_or_else(|error| error.to_string(), |game| game.to_string())).collect()
}

#[test]
fn forms_of_a_file_of_games() {
    for text in [
        "Game 1\nc3 b2 d4\n\nGame 2: Ann against Bo\nc3 a1",
        "1. c3 b2\n\n2. d4\n\n1. c3 a1",
        "Played on 5x5\nc3 b2 d4\n\n1-0\nGame #2\nc3 a1\nResult: 0-1",
        "Moves\nc3 b2 d4\nc3 a1",
        "id,start,moves\n#1,14:00,c3 b2 d4\n#2,14:30,c3 a1",
        "Game,Move,Black,Red\n1,1.0,c3,b2\n1,2.0,d4,\n2,1.0,c3,a1",
        "Black,Red,Note\nc3,b2,\n,,hmm\nd4,,\nBlack,Red,Note\nc3,a1,",
        "c3 b2 d4 Black wins\nc3 a1 DRAW",
        "id,black,red,moves,result\n1,Ann,Bo,c3 b2 d4,1-0\n2,Cy,Di,c3 a1,0-1",
        "Round 2;;\r\n\r\nNote;Game\r\n\"a1 was\r\nbetter\";\"1. c3 b2\r\n2. d4\"\r\n;c3, a1\r\n",
        "| # | Moves |\n|---|---|\n| 1 | c3 b2 d4 |\n| 2 | c3 a1 |",
        "Move,Black,Red\n1,c3,b2\n2,d4,\n\nMove,Black,Red\n1,c3,a1",
        "game_id,black,red,result\n1,c3,b2,1-0\n1,d4,,1-0\n2,c3,a1,0-1",
        "Black,Red,Result\nc3,b2,\nd4,,Black\n\nc3,a1,",
        "Ann v Bo, Tuesday\n1. c3, b2\n2. d4\n\nClub night,,\n1.,c3,a1",
        "Player,Move\nBlack,c3\nRed,b2\nBlack,d4\n\nBlack,c3\nRed,a1",
        "Game,Black,Red,Note\n1,,,Ann and Bo\n1,c3,b2\n,d4,\n,,,\n2,c3,a1",
        "> Game,Black,Red\n> 1,c3,b2\n> 1,d4,\n> 2,c3,a1",
        "Ann v Bo, May 12, 2026\nBlack: c3, Red: b2\nBlack: d4\n\n[\"c3 a1\"]",
        "id,moves\n#1,c3 b2 d4\n#2 (again),c3 a1",
        "> # Two games\n> c3 b2 d4\n>\n> c3 a1",
        "id,moves,end\n#A1,c3 b2 d4,5/3b1/2b2/1r3/5\n#N/A,c3 a1,",
        "Rules: Standard Teeko, 5×5, standard drops (5x5_standard)\n[[c3, b2], [d4]]\n\nc3 a1",
    ] {
        assert_eq!(games_in(text), ["c3 b2 d4", "c3 a1"], "{text}");
    }
}

#[test]
fn a_file_that_is_not_one_of_games_gets_one_true_cause() {
    let empty = "0:\n1:\n2:\n3:\n4:\n   A B C D E\n";
    let output = format!("{empty}{}", empty.replace("2:", "2:     b"));
    for (text, cause) in [
        (format!("c3 b2 d4\n\n{output}"), "separate files"),
        (format!("{output}\nc3 a1\n"), "separate files"),
        (format!("{output}\nBlack: c3\nRed: a1\nBlack: b3\n"), "separate files"),
        (format!("{output}Game 2: c3 a1 b3 (nice) a2\n"), "separate files"),
        ("Game #1: c3 a1\nd4 b2".to_owned(), "\"game\" is not a drop"),
        ("Moves\nc3 b2\nd4 a1".to_owned(), "one game, or a game each"),
        ("Move,White,Black\n1,c3,a1".to_owned(), "as in chess"),
        ("moves,result\nc3 a1 b3 a2 d3 a4 e3,Red".to_owned(), "contradicts the board"),
        ("board,moves\nblack: c3; red: b4,c3".to_owned(), "c3 is occupied"),
        (format!("{MEANT}\n{OPENING}\n"), "these are positions"),
        (".....\n.r...\n..b..\n.....\n.....\n\n".repeat(3), "these are positions"),
        ("Black (Ann),Red (Bo),Better\nc3,b2,b3\nd4,a1,".to_owned(), "is a heading with no column"),
        ("Red move\tBlack move\nb3\tc3".to_owned(), "is a heading with no column"),
        ("Played;Best\nc3;\na1;b3".to_owned(), "is a heading with no column"),
        ("ply,player,move\n1,black,c3\n2,red,b2".to_owned(), "is a heading with no column"),
        ("[[c3, b2, d4], [a1, b1, c1]]".to_owned(), "a second list"),
        ("['c3 b2 d4', 'a1 b1']".to_owned(), "a second list"),
        ("[[[c3, b2], [d4, a1]], [[b3, a2]]]".to_owned(), "a second list"),
        ("game,black,red\n1,c3,b2\n2,b3,a2\n1,d4,a1".to_owned(), "has ended above"),
        ("game,black,red\n1,c3,b2\n\n1,d4,a1".to_owned(), "has ended above"),
        ("game,move\n1,c3\n1,b2".to_owned(), "is a heading with no column"),
        (format!("start,black,red\n{OPENING},c3,a1"), "c3 is occupied"),
        ("moves,from\nc4 a1,............b...r........".to_owned(), "name that column start"),
        ("Rules: 5x5_advanced\nc3 b2".to_owned(), "under 5x5_advanced"),
        ("[c3, b2, d4]\n[a1, b1, c1]".to_owned(), "a second list"),
        ("Black,Red,Result\nc3,b2,\nd4,a1,1-0\na2,b3,".to_owned(), "moves follow the row"),
        ("Black,Red,Result\nc3,a1\nb3,a2\nd3,a4\ne3,,0-1".to_owned(), "contradicts the board"),
        (format!("fen,moves\n{OPENING},c4 c2"), "name that column start"),
        ("Rules: Advanced Teeko (5x5_advanced)\nc3 b2".to_owned(), "under 5x5_advanced"),
        (
            "To grade, give this to: teeko review –goals advanced\nc3".to_owned(),
            "under 5x5_advanced",
        ),
        ("moves,moves\nc3,b2".to_owned(), "two columns are named moves"),
        ("note,moves\n\"open,c3\nok,b2".to_owned(), "never closed"),
    ] {
        let games = games_in(&text);
        assert!(matches!(&games[..], [only] if only.contains(cause)), "{text}: {games:?}");
    }
}

#[test]
fn a_new_id_ends_a_game_whose_numbers_go_on() {
    let games = games_in("#,game_id,black,red\n1,1,c3,b2\n2,2,b3,a2");
    assert!(games[0] == "c3 b2" && games[1].contains("begins with move number 2"), "{games:?}");
}

#[test]
fn another_size_of_board_is_advised_only_if_the_game_has_it() {
    let refusal = |flags| Position::parse(&crate::rules(flags), "6/6/6/6/6/6").unwrap_err();
    assert!(refusal("").to_string().contains("board=6"));
    assert!(!refusal("--game neutreeko").to_string().contains("board=6"));
}

#[test]
fn colour_codes_and_a_label_in_the_corner_are_no_part_of_a_text() {
    let grid = "0 . . . . .\n1 . r . . .\n2 . . b . .\n3 . . . . .\n4 . . . . .";
    for corner in ["\\", "/", "y\\x", "r/c", "row", "+", "."] {
        for names in ["0 1 2 3 4", "A B C D E"] {
            assert_eq!(
                read(&format!("{corner} {names}\n{grid}")).as_deref(),
                Ok(OPENING),
                "{corner}"
            );
        }
    }
    let coloured =
        |text: &str| text.replace('r', "\x1b[1;31mr\x1b[0m").replace('b', "\x1b[38;5;4mb\x1b[m");
    assert_eq!(read(&format!("\x1b[2J\x1b[H{}", coloured(grid))).as_deref(), Ok(OPENING));
    assert_eq!(play(&coloured("c3 b4")).as_deref(), Ok(OPENING));
}

#[test]
fn a_result_ends_a_game() {
    let start = Position::start(&Rules::STANDARD);
    let games = |notation: &str, text: &str| -> Vec<String> {
        let reader = Reader::new(notation.parse().ok(), None);
        let games = reader.games(&start, text);
        games.map(|game| game.map_or("refused".to_owned(), |game| game.to_string())).collect()
    };
    for result in ["1-0", "0–1", "1 - 0", "1/2-1/2", "½-½", "*", "(1-0)"] {
        for gap in ["\n", " ", ",\r\n"] {
            let text = format!("1. c3 b2 {result}{gap}1. d4 a1{gap}{result}");
            assert_eq!(games("", &text), ["c3 b2", "d4 a1"], "{text}");
            assert!(play(&text).unwrap_err().contains("begins another game"), "{text}");
        }
    }
    for (notation, text) in [
        ("", "result,moves\n1-0,c3 b2\n0-1,d4 a1"),
        ("", "sep=;\nc3;b2;1-0\nd4;a1;0-1"),
        ("", "* c3\n* b2\n\n- d4\n- a1"),
        ("cs540", "C2 B3 0-1\nD1 A4 1-0"),
        ("numbered", "13 17 1-0\n9 21 *"),
        ("numbered-from-0", "12 16 0-1\n8 20 1-0"),
    ] {
        assert_eq!(games(notation, text), ["c3 b2", "d4 a1"], "{text}");
    }
    assert_eq!(games("", "c3 c3 b2 1-0\nd4 a1 0-1"), ["refused", "d4 a1"]);
    assert_eq!(games("numbered", "0-13 0-1 0-2"), ["c3 a5 b5"]);
    let step = "0 24 10 23 12 21 14 19 0-1";
    assert_eq!(games("numbered-from-0", step), ["a5 e1 a3 d1 c3 b1 e3 e2 a5-b5"]);
}

#[test]
fn a_pasted_text_is_read_as_the_position_or_the_game_that_it_is() {
    let service = Service::new(Catalog::new(None, Solver::new()), 1);
    let pasted = |text: &str| {
        let request = Request::parse("read", [("text", text)], &Rules::STANDARD).unwrap();
        let reply = serde_json::to_value(service.answer(&request).unwrap()).unwrap();
        (reply["position"].as_str().unwrap().to_owned(), reply["moves"].as_array().unwrap().len())
    };
    for text in [
        "5 1r3 2b2 5 5",
        "5 . . . . .\n4 . r . . .\n3 . . b . .\n2 . . . . .\n1 . . . . .",
        "0 1 2 3 4\n. . . . .\n. r . . .\n. . b . .\n. . . . .\n. . . . .",
        "black: c3; red: b4; black to move",
        "5/1r3/2b2/5/5\nBlack to move",
    ] {
        assert_eq!(pasted(text), (OPENING.to_owned(), 0), "{text}");
    }
    for text in [
        "b4 b3",
        "Black: c3\nRed: b2",
        "1. Black: c3 Red: b4",
        "black c3 red b4 *",
        "5/5/2b2/5/5 r a1 a2",
    ] {
        assert_eq!(pasted(text).1, 2, "{text}");
    }
}

#[test]
fn the_grid_readers_examples_are_one_position() {
    let rules = crate::rules("--board 4");
    for text in [
        "4/1b2/2r1/4",
        "4 1b2 2r1 4",
        "4 . . . .\n3 . b . .\n2 . . r .\n1 . . . .\n  a b c d",
        "0:\n1:   b\n2:     r\n3:\n   a b c d",
        "+---+---+---+---+\n|   |   |   |   |\n|   | b |   |   |\n|   |   | r |   |\n|   |   |   |   |",
        ",,,\n,b,,\n,,r,\n,,,",
    ] {
        assert_eq!(Position::parse(&rules, text).unwrap().to_string(), "..../.b../..r./.... b");
    }
}

#[test]
fn a_board_with_uneven_rows_is_not_taken_for_one_of_another_size() {
    let refusal = read("....../..../...../...../.....").unwrap_err();
    assert!(refusal.contains("has 6 cells") && !refusal.contains("of that size"), "{refusal}");
}

#[test]
fn a_result_ends_a_game_that_is_too_long() {
    let padding = format!("# {}\n", "x".repeat(Record::MAX_TEXT / 2)).repeat(3);
    let text = format!("c3\n{padding}b2 1-0\nd4 a1 0-1");
    let start = Position::start(&Rules::STANDARD);
    let games =
        crate::READER.games(&start, &text).map(|game| game.ok().map(|game| game.to_string()));
    assert_eq!(games.collect::<Vec<_>>(), [None, Some("d4 a1".to_owned())]);
}
