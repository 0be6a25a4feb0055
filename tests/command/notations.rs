//! `--notation` and `--marks`, on each command that reads.

use serde_json::Value as Json;

use crate::{Sandbox, assert_has};

/// With its database solved, so that standard error holds only what is tested.
fn solved() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&["solve"]).ok();
    sandbox
}

#[test]
fn every_listed_notation_holds() {
    let sandbox = solved();
    for line in include_str!("../../data/expected/notations.jsonl").lines() {
        let form: Json = serde_json::from_str(line).unwrap();
        let args = form["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap());
        let run = sandbox.run(&["query", "--json"].into_iter().chain(args).collect::<Vec<_>>());
        let flag = form["names"].as_str();
        assert_has(&run.err, flag.as_slice());
        let lines = usize::from(flag.is_some() || form.get("refused").is_some());
        assert_eq!(run.err.lines().count(), lines, "{line}: {run:?}");
        match form.get("position") {
            Some(meant) => assert_eq!(run.json()["position"], *meant, "{line}"),
            None => assert_eq!(run.fails(2, &[]).out, ""),
        }
    }
}

#[test]
fn a_course_game_is_reviewed_in_its_notation_and_doubted_once_without() {
    let sandbox = solved();
    for name in ["a", "b"] {
        std::fs::write(sandbox.path(name), "C2 C1\r\n\r\nC2 B1\r\n").unwrap();
    }
    let unsaid = sandbox.run(&["review", "a", "b", "--json"]);
    assert_eq!(unsaid.err.matches("--notation cs540").count(), 1, "{unsaid:?}");
    assert_eq!(unsaid.json()["games"][0]["text"], "c2 c1");
    let said = sandbox.run(&["review", "a", "b", "--json", "--notation", "cs540"]);
    assert_eq!(said.err, "");
    let game = &said.json()["games"][0];
    assert_eq!((&game["text"], &game["red"]["blunders"]), (&"c3 c4".into(), &0.into()));
}

#[test]
fn strategy_play_and_review_take_both_flags() {
    let sandbox = solved();
    let won = sandbox.run(&[
        "strategy",
        "--json",
        "--notation",
        "numbered",
        "R 13 0 0 0 0 0 0 0",
        "--moves",
        "0 21",
    ]);
    assert_eq!(won.json()["position"], "...../...../..b../...../r.... b");

    let play = [
        "play",
        "--as",
        "both",
        "--notation",
        "cs540",
        "--marks",
        "-1,1",
        "0 0 0 0 0/0 0 0 0 0/0 0 -1 0 0/0 0 0 0 0/0 0 0 0 0",
    ];
    let played = sandbox.feed(&play, "B0\n[(1, 1)]\n").ok();
    assert_has(&played, &["C2 (shown as c3)", "...../...../..b../...../..... r b5 b4"]);
    let saved = &played[played.find('#').unwrap()..];
    let misread = sandbox.feed(&["review", "-", "--notation", "cs540"], saved);
    assert_has(&misread.err, &["leave out --notation"]);

    let from = ["--from", "...../.XO.X/..O../.OO../.X.X.", "--turn", "X", "--marks", "O,X"];
    let review = sandbox.run(&[&["review", "--json", "b4-a4"], &from[..]].concat()).json();
    assert_eq!(review["games"][0]["start"], crate::LOST_IN_TWO);
}

#[test]
fn batch_doubts_once_and_reads_marks_that_look_like_comments() {
    let sandbox = solved();
    let run = sandbox.feed(&["query", "--batch"], "5/1O3/2X2/5/5\n".repeat(1000));
    assert_eq!(run.err.matches("--marks O,X").count(), 1, "{}", run.err);
    let hashes = sandbox.feed(&["query", "--batch", "--marks", "#,o"], "#4/5/5/5/5\n").ok();
    assert!(hashes.starts_with("b..../...../"), "{hashes}");
}

#[test]
fn a_wrong_notation_or_marks_is_refused_before_anything_is_solved() {
    let sandbox = Sandbox::new();
    for command in [&["query"][..], &["query", "--batch"], &["engine"], &["review", "c3"]] {
        sandbox.run(&[command, &["--notation", "cs54"]].concat()).fails(2, &["did you mean cs540"]);
        sandbox.run(&[command, &["--marks", "x,x"]].concat()).fails(2, &["--marks 1,-1,0"]);
    }
    assert!(!sandbox.path("data").exists());
}
