//! `review`.

use std::fs;

use serde_json::{Value as Json, json};

use crate::{Sandbox, assert_has, endless_game};

const GAME: &str = "c3 b4 c4 e4 b2 b1 d2 d1 d2-c2 b4-a4 c4-b3";

#[test]
fn one_game_is_graded_ply_by_ply() {
    let sandbox = Sandbox::new();
    let game = &sandbox.run(&["review", GAME, "--json"]).json()["games"][0];
    let blunder = json!({"ply": 8, "move": "d1", "to_move": "red", "chooser": "red",
        "before": {"outcome": "draw", "winner": null, "plies": null},
        "after": {"outcome": "loss", "winner": "black", "plies": 4},
        "mark": "blunder", "better": "c2", "position": "...../.rb.r/..b../.b.b./.r.r. b"});
    assert_eq!(game["moves"][7], blunder);
    assert_eq!(
        [&game["turning_point"], &game["winner"], &game["black"]["kept_share"]],
        [&json!(8), &json!("black"), &json!(0.5)]
    );
    assert_has(
        &sandbox.run(&["review", GAME]).ok(),
        &["Turning point: ply 8", "Black has won with a 2×2 square", "50.0%"],
    );
}

#[test]
fn a_file_of_games_is_summed_up_and_a_bad_game_is_named() {
    let sandbox = Sandbox::new();
    let log =
        format!("\u{feff}{}\r\n\r\nc3 c3\r\n\r\n{GAME}\r\n\r\nc3\r\n", GAME.replace(' ', "\r\n"));
    fs::write(
        sandbox.path("c3"),
        log.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    )
    .unwrap();
    let run = sandbox
        .run(&["review", "c3", "--json"])
        .fails(2, &["game 2 was left out: line 13, ply 2: c3 is occupied"]);
    let report: Json = serde_json::from_str(&run.out).unwrap();
    assert_eq!(
        (&report["summary"]["games"], &report["refused"][0]["line"]),
        (&json!(3), &json!(13))
    );
    assert_eq!(
        (&report["summary"]["black"]["played"], &report["summary"]["black"]["wins"]),
        (&json!(13), &json!(2))
    );
    assert_has(
        &sandbox.feed(&["review", "-"], log).out,
        &["3 games: Black won 2, Red 0, nobody 1"],
    );
}

#[test]
fn no_game_and_no_file_are_explained() {
    let sandbox = Sandbox::new();
    sandbox.run(&["review", "games.txt"]).fails(2, &["no file has the name \"games.txt\""]);
    sandbox.feed(&["review", "-"], "\n# nothing\n").fails(2, &["no game"]);
    #[cfg(unix)]
    sandbox.run(&["review", "/dev/zero"]).fails(2, &["the limit is 64.0 MB"]);
}

#[test]
fn several_files_are_reviewed_together() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("one.txt"), GAME).unwrap();
    fs::write(sandbox.path("two.txt"), "c3\n\nc3 c3").unwrap();
    let run = sandbox.run(&["review", "one.txt", "two.txt"]);
    let run = run.fails(2, &["game 3 (two.txt) was left out: line 3, ply 2"]);
    assert_has(&run.out, &["Game 1 (one.txt)", "2 games: Black won 1"]);
    sandbox.run(&["review", "one.txt", "three.txt"]).fails(2, &["name \"three.txt\""]);
}

#[test]
fn a_file_that_holds_no_games_gets_a_short_answer() {
    let sandbox = Sandbox::new();
    sandbox.feed(&["review", "-"], "TEEKODB\n\x01\0\0\0").fails(2, &["is not text"]);
    let run =
        sandbox.feed(&["review", "-"], "c3 prose\n\n".repeat(500)).fails(2, &["and 480 more"]);
    assert_eq!(run.err.matches("was left out").count(), 20);
}

#[test]
fn saved_games_are_graded_under_the_rules_in_their_heading() {
    let sandbox = Sandbox::new();
    let played = sandbox.feed(&["play", "--as", "both", "--board", "4"], "b2\nquit\n").ok();
    let game = &played[played.find("# To grade").unwrap()..];
    for flags in [&[][..], &["--board", "4"]] {
        let run = sandbox.feed(&[&["review", "-", "--json"], flags].concat(), game);
        assert_eq!(run.json()["rules"], "4x4_standard");
    }
    sandbox
        .feed(&["review", "-", "--board", "5"], game)
        .fails(2, &["--board contradicts", "4x4_standard"]);
    let mixed = format!("{game}\n{}", game.replace("--board 4", "--goals line"));
    sandbox.feed(&["review", "-"], mixed).fails(2, &["game 2 was left out", "5x5_line"]);
}

#[test]
fn the_first_threefold_repetition_is_remarked_on() {
    let sandbox = Sandbox::new();
    let ply = |plies| {
        let report = sandbox.run(&["review", &endless_game(plies), "--json"]).json();
        report["games"][0]["repetition_ply"].clone()
    };
    assert_eq!([ply(4), ply(16)], [Json::Null, json!(8)]);
    assert_has(&sandbox.run(&["review", &endless_game(16)]).ok(), &["At ply 8", "third time"]);
}

#[test]
fn a_weaker_move_is_told_by_what_it_gives_up() {
    let from = "...../r.b.r/..b../.bb../.rr.. b";
    let text = Sandbox::new().run(&["review", "--from", from, "b2-b3 a4-a5"]).ok();
    assert_has(&text, &["takes longer  c4-b3", "loses sooner  a4-b4"]);
}
