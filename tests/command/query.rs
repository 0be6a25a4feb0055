//! `query` for one position.

use serde_json::{Value as Json, json};

use crate::{LOST_IN_TWO, Sandbox, assert_has};

#[test]
fn a_missing_database_is_solved_once_with_one_line_on_standard_error() {
    let sandbox = Sandbox::new();
    let first = sandbox.run(&["query", "--goals", "advanced"]);
    assert_eq!(first.err.lines().count(), 1, "{first:?}");
    assert_has(
        &first.ok(),
        &["Black wins in 13 plies (7 Black turns)", "Advanced Teeko", "Main line:\n  c3 "],
    );
    assert_eq!(sandbox.run(&["query", "--goals", "Tournament"]).err, "");
}

#[test]
fn the_json_has_the_promised_fields() {
    let sandbox = Sandbox::new();
    let mut answer = sandbox.run(&["query", "--json", "--goals", "advanced"]).json();
    let moves = answer.as_object_mut().unwrap().remove("moves").unwrap();
    let start = json!({"rules": "5x5_advanced", "position": "...../...../...../...../..... b",
        "to_move": "black", "chooser": "black", "outcome": "win", "winner": "black", "plies": 13});
    assert_eq!(answer, start);
    assert_eq!(
        moves[0],
        json!({"move": "c3", "outcome": "win", "winner": "black", "plies": 13, "position": "...../...../..b../...../..... r",
            "replies": null, "losing_replies": null})
    );
    assert_eq!(
        moves[1],
        json!({"move": "b3", "outcome": "draw", "winner": null, "plies": null, "position": "...../...../.b.../...../..... r",
            "replies": 24, "losing_replies": 22})
    );

    let scored = sandbox.run(&["query", "--json", "--scoring", "tournament"]).json();
    assert_eq!(
        (&scored["points"], scored["moves"][1].get("points")),
        (&json!(2), Some(&Json::Null))
    );
    let over = sandbox.run(&["query", "--json", "--moves", "a1 a5 b1 b5 c1 c5 d1"]).json();
    assert_eq!(
        [&over["outcome"], &over["plies"], &over["moves"]],
        [&json!("loss"), &json!(0), &json!([])]
    );
}

#[test]
fn the_text_says_who_wins_and_who_chooses() {
    let sandbox = Sandbox::new();
    assert_has(
        &sandbox.run(&["query", LOST_IN_TWO]).ok(),
        &["Red to move", "Black wins in 2 plies (1 Black turn)"],
    );
    let text = sandbox.run(&["query", "--drops", "alternate"]).ok();
    assert_has(&text, &["Red chooses where Black's stone goes", "best first for Red"]);
    let blocked =
        sandbox.run(&["query", "--movement", "knight", "b...b/..r../.r.r./..r../b...b", "b"]).ok();
    assert_has(&blocked, &["Red has won: Black has no legal move"]);
}

#[test]
fn every_listed_input_form_holds() {
    let sandbox = Sandbox::new();
    let mut causes = [
        "--notation",
        "side to move must be given",
        "4 rows",
        "6 cells",
        "5 black stones",
        "Black drops first",
        "it is Red's drop",
        "Black, to move, already holds a goal",
        "unknown character 'q'",
        "ply 2: c3 is occupied",
        "rows run from 1 to 5",
        "ply 3: stones move only after all eight are down",
        "ply 8: the game ended at ply 7",
    ]
    .into_iter();
    for line in include_str!("../../data/expected/input-forms.jsonl").lines() {
        let form: Json = serde_json::from_str(line).unwrap();
        let args = form["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap());
        let run = sandbox.run(&["query", "--json"].into_iter().chain(args).collect::<Vec<_>>());
        match form.get("position") {
            Some(meant) => assert_eq!(run.json()["position"], *meant, "{line}"),
            None => assert_eq!(run.fails(2, &[causes.next().unwrap(), "is written"]).out, ""),
        }
    }
    assert_eq!(causes.next(), None);
}

#[test]
fn the_printed_board_reads_back() {
    let sandbox = Sandbox::new();
    for args in [
        &["--moves", "c3 b4 c4 e4 b2 b1 d2 d1 d2-c2"][..],
        &["--moves", "c3 b4 c4 e4 b2 b1 d2 d1 d2-c2 b1-a1 c4-b3"],
        &["--moves", "a5"],
    ] {
        let text = sandbox.run(&[&["query"], args].concat()).ok();
        let board = text.split("\n\n").nth(1).unwrap();
        assert_eq!(
            sandbox.run(&["query", board, "--json"]).json(),
            sandbox.run(&[&["query", "--json"], args].concat()).json()
        );
    }
}

#[test]
fn a_named_file_gives_the_rules_and_flags_may_not_contradict_it() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&["solve", "--board", "4", "--goals", "line", "--compact", "--output", "mine"])
        .ok();
    assert_eq!(
        sandbox.run(&["query", "--db", "mine", "--board", "4", "--json"]).json()["rules"],
        "4x4_line"
    );
    sandbox
        .run(&["query", "--db", "mine", "--goals", "standard"])
        .fails(2, &["goals contradicts", "leave out --goals", "4x4_line"]);
    sandbox.run(&["query", "--db", "nothing"]).fails(1, &["cannot read nothing"]);
    assert!(!sandbox.path("data").exists());
}

#[test]
fn neither_a_large_board_nor_bad_input_starts_a_solve() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&["query", "--board", "6", "--goals", "advanced"])
        .fails(1, &["`teeko solve --board 6 --goals advanced`"]);
    sandbox.run(&["solve", "--board", "8"]).fails(2, &["4 to 7"]);
    sandbox.run(&["query", "nonsense"]).fails(2, &["is no part of a board"]);
    assert!(!sandbox.path("data").exists());
}

#[test]
fn all_that_it_prints_can_be_pasted_back() {
    let sandbox = Sandbox::new();
    let printed = sandbox.run(&["query", LOST_IN_TWO]).ok();
    assert_eq!(sandbox.run(&["query", &printed, "--json"]).json()["position"], LOST_IN_TWO);
}

#[test]
fn turn_without_a_position_applies_to_the_start() {
    let sandbox = Sandbox::new();
    sandbox.run(&["query", "--turn", "red"]).fails(2, &["it is Black's drop"]);
    let dao = sandbox.run(&["query", "--game", "dao", "--turn", "red", "--json"]).json();
    assert_eq!(dao["position"], "r..b/.rb./.br./b..r r");
}

#[test]
fn a_file_given_as_a_position_points_to_batch_mode() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("positions.txt"), LOST_IN_TWO).unwrap();
    for args in [&["query", "positions.txt"][..], &["query", "--batch", "positions.txt"]] {
        sandbox.run(args).fails(2, &["--batch < FILE"]);
    }
}

#[test]
fn a_board_may_begin_with_a_dash_and_a_path_is_never_taken_for_one() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("-some/folder")).unwrap();
    let file = sandbox.path("-some/folder/file.teeko");
    sandbox.run(&["solve", "--board", "4", &format!("-o{}", file.display())]).ok();
    assert!(file.is_file());
    let board = "-o--/-x--/----/---- x";
    let answer = sandbox.run(&["query", "--json", "--board", "4", board]).json();
    assert_eq!(answer["position"], ".r../.b../..../.... b");

    std::fs::write(sandbox.path("-some/folder/games.txt"), "b2").unwrap();
    sandbox.run(&["review", "--board", "4", "--", "-some/folder/games.txt"]).ok();
    sandbox.run(&["query", "--data-dir", "-some/folder/elsewhere"]).fails(2, &[]);
    assert_eq!(crate::names_in(&sandbox.path(".")), ["-some", "data"]);
}
