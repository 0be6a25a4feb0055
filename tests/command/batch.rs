//! `query --batch`.

use std::io::{BufRead, BufReader, Write};

use serde_json::Value as Json;

use crate::{LOST_IN_TWO, Sandbox, assert_has};

const BATCH: &[&str] = &["query", "--batch"];

#[test]
fn each_line_gets_its_answer_and_a_bad_one_does_not_stop_the_run() {
    let sandbox = Sandbox::new();
    let input =
        format!("# heading\n\n{LOST_IN_TWO}\nnot\tone\n5/5/5/5/5\nrrr../...../...../...../bbbb.");
    let out = sandbox.feed(BATCH, &*input).fails(2, &["1 line was refused"]).out;
    let rows: Vec<Vec<_>> = out.lines().map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows[0], [LOST_IN_TWO, "black", "2", "b1-a1"]);
    assert_eq!((&rows[1][..2], rows[1].len()), (&["not one", "error"][..], 3));
    assert_eq!(rows[2], ["...../...../...../...../..... b", "draw", "-", "a1"]);
    assert_eq!(rows[3], ["rrr../...../...../...../bbbb. r", "black", "0", "-"]);

    let out = sandbox.feed(&["query", "--batch", "--json"], input).fails(2, &[]).out;
    let objects: Vec<Json> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(objects[0], sandbox.run(&["query", LOST_IN_TWO, "--json"]).json());
    assert_eq!((objects.len(), &objects[1]["line"]), (4, &4.into()));
    let scored = sandbox.feed(&["query", "--batch", "--scoring", "tournament"], "5/5/5/5/5").ok();
    assert_eq!(scored, "...../...../...../...../..... b\tblack\t13\tc3\t2\n");
}

#[test]
fn files_are_read_however_they_were_saved() {
    let sandbox = Sandbox::new();
    let plain = format!("# positions\n{LOST_IN_TWO}\n\n·····/·····/··b··/·····/·····\n");
    let expected = sandbox.feed(BATCH, &*plain).ok();
    assert_eq!(expected.lines().count(), 2);
    let windows = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
    let spreadsheet: String = plain.lines().map(|line| format!("\"{line}\",, \n")).collect();
    for bytes in [
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        format!("# Zoë\n{}", plain.replace('·', ".")).chars().map(|latin| latin as u8).collect(),
        plain.replace('\n', "\r").into_bytes(),
        spreadsheet.into_bytes(),
    ] {
        assert_eq!(sandbox.feed(BATCH, bytes).ok(), expected);
    }
}

#[test]
fn a_long_file_keeps_its_order_and_its_line_numbers() {
    let sandbox = Sandbox::new();
    let sample = sandbox.run(&["sample", "--count", "30000", "--seed", "1"]).ok();
    let positions: Vec<_> =
        sample.lines().skip(1).map(|row| row.split(',').next().unwrap()).collect();
    let out = sandbox.feed(BATCH, positions.join("\r\n") + "\r\n?").fails(2, &[]).out;
    assert!(
        out.lines()
            .map(|line| line.split('\t').next().unwrap())
            .eq(positions.iter().copied().chain(["?"]))
    );
    assert_has(out.lines().last().unwrap(), &["line 30001:"]);
}

#[test]
fn a_line_is_answered_before_the_next_arrives() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(BATCH).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (line, start) in [
        ("?\n", "?\terror"),
        ("5/5/2b2/5/5\r\n", "...../...../..b.."),
        ("5/5/5/5/5\n", "...../...../....."),
    ] {
        input.write_all(line.as_bytes()).unwrap();
        assert!(output.next().unwrap().unwrap().starts_with(start));
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn an_endless_line_is_refused_once_and_the_next_is_answered() {
    let out = Sandbox::new()
        .feed(BATCH, format!("{}\n{LOST_IN_TWO}\n?\n", "b".repeat(3_000_000)))
        .fails(2, &["2 lines"])
        .out;
    let lines: Vec<_> = out.lines().collect();
    assert!(lines.len() == 3 && out.len() < 1000 && lines[1].starts_with(LOST_IN_TWO), "{out}");
    assert_has(&out, &["line 1: too long", "line 3: "]);
}

#[test]
fn a_refused_line_stays_text_in_a_spreadsheet() {
    let active = ["=1+1", "\"@SUM(A1)\"", "-2+cmd|x", "-A1", "-2^3", " +b", "\"oops"];
    let out =
        Sandbox::new().feed(BATCH, active.join("\n") + "\n-----/-wb\n\x1b[2J\n").fails(2, &[]).out;
    let mut reader =
        csv::ReaderBuilder::new().delimiter(b'\t').has_headers(false).from_reader(out.as_bytes());
    let rows: Vec<(String, String, String)> = reader.deserialize().map(Result::unwrap).collect();
    let expected = active
        .map(|line| format!("'{line}"))
        .into_iter()
        .chain(["-----/-wb", " [2J"].map(String::from));
    assert_eq!(rows.into_iter().map(|row| row.0).collect::<Vec<_>>(), expected.collect::<Vec<_>>());
}

#[test]
fn it_reads_what_sample_and_batch_write_however_that_is_saved() {
    let sandbox = Sandbox::new();
    let sample =
        |format| sandbox.run(&["sample", "-n", "40", "--seed", "2", "--format", format]).ok();
    let (csv, jsonl) = (sample("csv"), sample("jsonl"));
    let positions: Vec<_> = csv.lines().skip(1).map(|row| row.split(',').next().unwrap()).collect();
    let tsv = sandbox.feed(BATCH, positions.join("\n")).ok();
    let answers = sandbox.feed(&["query", "--batch", "--json"], positions.join("\n")).ok();
    let each = |text: &str, change: &dyn Fn(&str) -> String| -> String {
        text.lines().map(|line| change(line) + "\r\n").collect()
    };
    for text in [
        format!("sep=;\n{}", csv.replace(',', ";")),
        csv.replace(',', "\t").replace("...", "…"),
        each(&csv, &|row| format!("\"{}\"", row.replace(',', "\",\""))),
        each(&csv, &|row| format!("7,{row},,")),
        each(&jsonl, &|line| format!("\"{}\",", line.replace('"', "\"\""))),
        tsv.replace('\t', ","),
        tsv.clone(),
        answers,
        jsonl,
        csv,
    ] {
        assert_eq!(sandbox.feed(BATCH, &*text).ok(), tsv, "{text}");
        let wide =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        assert_eq!(sandbox.feed(BATCH, wide).ok(), tsv, "{text}");
    }
}

#[test]
fn a_row_with_no_one_position_is_refused() {
    let sandbox = Sandbox::new();
    let refusals = sandbox.feed(BATCH, "oops\n5/5/5/5/4\n").fails(2, &[]).out;
    let rows = format!(
        "{refusals}{LOST_IN_TWO},black\n{LOST_IN_TWO},5/5/5/5/5\n{{\"line\":1,\"error\":\"x\"}}\n5/5/2b2/5/5,b,0.5"
    );
    let out = sandbox.feed(BATCH, rows).fails(2, &["6 lines were refused"]).out;
    assert_has(&out, &["line 2: row 5 from", "line 5: ", "line 6: by the count"]);
}

#[test]
fn a_table_is_read_by_its_heading() {
    let sandbox = Sandbox::new();
    let expected = sandbox.feed(BATCH, LOST_IN_TWO).ok();
    let board = LOST_IN_TWO.trim_end_matches(" r");
    for table in [
        format!("to_move,position,winner\nred,{board},black"),
        format!("Winner;Position;Note;Side to move\r\nblack;{board};\"a;b\", 0,5;red\r\n"),
        format!("\"\"\tposition\tnext_position\tturn\n0\t{board}\t5/5/5/5/5\tr"),
        format!("position,winner\n{LOST_IN_TWO},black"),
        format!("Week 3,,\n\n#,position,winner,to_move\n1,{board},black,red"),
        format!("position,winner,to_move,\n{board},black,red,check this"),
        format!("note,position\n\"a hard\nposition, like\n5/5/5/5/5\",{LOST_IN_TWO}"),
        format!("{{\"id\": 3, \"position\": \"{board}\", \"turn\": \"red\"}}"),
        "turn,position\nred,\"black: c4, c3, b2, c2; red: b4, e4, b1, d1\"".to_owned(),
        format!("Red to move, {board}"),
        format!("Board,5x5\nwinner,board,turn\nblack,{board},red"),
        format!("id,position,to_move\n# 1,{board},black\n#2,{board},red"),
        format!("```csv\n\"position\", \"to_move\"\n\"{board}\", \"red\"\n```\n"),
        format!("# position,winner,to_move\n{board},black,red"),
        format!("{board},red,black"),
    ] {
        assert_eq!(sandbox.feed(BATCH, &*table).ok(), expected, "{table}");
    }
    let long =
        format!("to_move,position,winner\n{}", format!("red,{board},black\n").repeat(20_000));
    assert_eq!(sandbox.feed(BATCH, long).ok(), expected.repeat(20_000));
    for (table, cause) in [
        (format!("position,winner\n{board},black"), "a column named to_move"),
        (format!("position,to_move\n{board},blak"), "given as \"blak\". Write black or red"),
        (format!("red,{board},black"), "add a heading"),
        (format!("position,note,to_move\n{board},red,black,red"), "the row has 4 cells"),
        (format!("position,to_move,plies\n{LOST_IN_TWO},black,2"), "given twice"),
    ] {
        assert_has(&sandbox.feed(BATCH, table).fails(2, &[]).out, &[cause]);
    }
    let other_turn = sandbox.feed(&["query", "--batch", "--turn", "black"], format!("{board},red"));
    assert_has(&other_turn.fails(2, &[]).out, &["leave out --turn"]);
}

#[test]
fn a_table_that_cannot_be_read_by_its_heading_stops_the_run() {
    let sandbox = Sandbox::new();
    for (table, cause) in [
        (format!("Puzzle,Winner\n{LOST_IN_TWO},black"), "no column that is named position"),
        (format!("#,puzzle,winner\n1,{LOST_IN_TWO},black\n"), "line 1: this heading has no"),
        (
            format!("position,winner\n?,red\nwinner,board\nred,{LOST_IN_TWO}"),
            "line 3: this heading",
        ),
        (format!("position,note\n{LOST_IN_TWO},\"hard\n{LOST_IN_TWO},\"see 2\"\n"), "never closed"),
        (format!("position\tnote\n{LOST_IN_TWO}\t\"\n{LOST_IN_TWO}\t\"\n"), "never closed"),
        (format!("position,position\n{LOST_IN_TWO},5/5/5/5/5"), "two columns"),
        (format!("note,position\n\"open,{LOST_IN_TWO}\nok,{LOST_IN_TWO}"), "never closed"),
    ] {
        let out = sandbox.feed(BATCH, table).fails(2, &[cause]).out;
        assert!(out.lines().all(|line| line.contains("\terror\t")), "{out}");
    }
}

#[test]
fn bytes_that_are_not_utf8_are_refused_in_a_board_and_harmless_beside_it() {
    let sandbox = Sandbox::new();
    let windows_1252 = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<_>>();
    let table = format!("name,position\nZoë,{LOST_IN_TWO}\nBo,·····/·····/··b··/·····/·····");
    let out = sandbox.feed(BATCH, windows_1252(&table)).fails(2, &["1 line"]).out;
    assert_has(&out, &["\tblack\t2\t", "line 3: some of the text is not UTF-8"]);
}

#[test]
fn a_doubt_goes_into_the_json() {
    let sandbox = Sandbox::new();
    let board = "5/1O3/2X2/5/5";
    for run in [
        sandbox.feed(&["query", "--batch", "--json"], board),
        sandbox.run(&["query", board, "--json"]),
        sandbox.run(&["review", "--from", board, "a1", "--json"]),
    ] {
        assert_has(&run.err, &["warning"]);
        assert_eq!(run.json()["doubts"][0]["value"], "O,X");
    }
}
