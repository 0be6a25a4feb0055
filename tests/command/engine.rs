//! `engine`.

use std::io::{BufRead, BufReader, Write};

use crate::{Sandbox, assert_has};

/// Black wins with c4-b3, and in no other way at once.
const WON_IN_ONE: &str = "...../r.b.r/..b../.bb../.rr.. b";

#[test]
fn it_answers_in_the_notation_given() {
    let sandbox = Sandbox::new();
    for (notation, position, answer) in [
        ("standard", WON_IN_ONE, "c4-b3\n"),
        ("cs540", WON_IN_ONE, "C1-B2\n"),
        ("numbered", "B 8 13 17 18 6 10 22 23", "8 12\n"),
        ("numbered-from-0", WON_IN_ONE, "7-11\n"),
    ] {
        assert_eq!(sandbox.feed(&["engine", "--notation", notation], position).ok(), answer);
    }
    let advanced = ["engine", "--notation", "numbered", "--goals", "advanced"];
    assert_eq!(sandbox.feed(&advanced, "B 0 0 0 0 0 0 0 0\r\n").ok(), "0 13\n");
}

#[test]
fn a_seed_repeats_its_moves_and_a_level_changes_them() {
    let sandbox = Sandbox::new();
    let positions = sandbox.run(&["sample", "--count", "50", "--seed", "1"]).ok();
    let moves =
        |level| sandbox.feed(&["engine", "--seed", "7", "--level", level], &*positions).ok();
    assert_eq!((moves("easy").lines().count(), moves("easy")), (50, moves("easy")));
    assert_ne!(moves("beginner"), moves("perfect"));
}

#[test]
fn each_line_is_answered_before_the_next_even_if_it_has_no_move() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&["engine"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, answer) in
        [("oops", "-"), ("rrr../...../...../...../bbbb.", "-"), (WON_IN_ONE, "c4-b3")]
    {
        writeln!(input, "{line}").unwrap();
        assert_eq!(output.next().unwrap().unwrap(), answer);
    }
    drop(input);
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert_has(&String::from_utf8(ended.stderr).unwrap(), &["line 1: ", "1 line was refused"]);
}
