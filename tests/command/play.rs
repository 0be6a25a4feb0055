//! `play`, driven through a pipe.

use std::io::{BufRead, BufReader, Write};

use crate::{Sandbox, assert_has};

/// The record of the games, which `play` prints last for `review` to read.
fn record(out: &str) -> &str {
    &out[out.find("# To grade").unwrap()..]
}

#[test]
fn two_people_play_with_undo_and_hints_and_review_reads_the_game() {
    let sandbox = Sandbox::new();
    let out = sandbox
        .feed(&["play", "--as", "both"], "undo\na1\na1\ne5\nundo\na5\nb1\nb5\nc1\nc5\nhint\nD1\n")
        .ok();
    assert_has(
        &out,
        &[
            "no move of yours",
            "a1 is occupied",
            "Hint: d1",
            "<B><B><B><B>",
            "[R]",
            "Black has won with a line",
        ],
    );
    assert!(out.ends_with("\na1 a5 b1 b5 c1 c5 d1\n"), "{out}");
    assert_eq!(
        sandbox.feed(&["review", "-", "--json"], record(&out)).json()["games"][0]["winner"],
        "black"
    );
}

#[test]
fn a_game_from_a_position_is_recorded_with_it() {
    let sandbox = Sandbox::new();
    let out = sandbox.feed(&["play", "--as", "red", crate::LOST_IN_TWO], "b4-a4\n").ok();
    assert_has(&out, &["Black has won", &format!("\n{} b4-a4 ", crate::LOST_IN_TWO)]);
    assert_eq!(
        sandbox.feed(&["review", "-", "--json"], record(&out)).json()["games"][0]["start"],
        crate::LOST_IN_TWO
    );
}

#[test]
fn a_seed_repeats_the_computers_choices() {
    let sandbox = Sandbox::new();
    let game = |seed| {
        record(&sandbox.feed(&["play", "--level", "beginner", "--seed", seed], "a1\ne5\nc3\n").ok())
            .to_owned()
    };
    assert_eq!(game("1"), game("1"));
    assert_ne!(game("1"), game("2"));
}

#[test]
fn with_alternate_drops_each_side_places_the_others_stones() {
    let out = Sandbox::new().feed(&["play", "--drops", "alternate"], "").ok();
    assert_has(&out, &["Red puts Black's stone on", "Black chooses where Red's stone goes>"]);
}

#[test]
fn a_repeating_game_may_be_ended() {
    let shuffle = "a4-a3\ne2-e3\na3-a4\ne3-e2\n";
    let out = Sandbox::new()
        .feed(
            &["play", "--as", "both", "b.b.b/b..../...../....r/r.r.r b"],
            format!("draw\n{shuffle}{shuffle}draw\n"),
        )
        .ok();
    assert_has(
        &out,
        &["A game is drawn once", "has come up three times. Type draw", "Drawn by repetition"],
    );
}

#[test]
fn resigning_gives_the_game_and_its_points_away() {
    let out = Sandbox::new().feed(&["play", "--match"], "resign\nresign\n").ok();
    assert_has(
        &out,
        &["Black resigns. Red has won.", "You 0, Computer 1.", "Red resigns", "You 0, Computer 3."],
    );
}

#[test]
fn following_the_hints_wins_a_match_twenty_to_eighteen() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&["play", "--match"]).spawn().unwrap();
    let (mut input, mut out, mut asked) = (child.stdin.take().unwrap(), String::new(), false);
    for line in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap) {
        if let Some(hint) = line.strip_prefix("Hint: ") {
            writeln!(input, "{}", hint.split('.').next().unwrap()).unwrap();
        } else if ["Black>", "Red>"].contains(&line.as_str()) {
            asked = !asked;
            write!(input, "{}", if asked { "hint\n" } else { "" }).unwrap();
        }
        out += &(line + "\n");
    }
    assert!(child.wait().unwrap().success());
    assert_has(&out, &["You won the match 20–18"]);
    let summary = &sandbox
        .feed(&["review", "-", "--json", "--scoring", "tournament"], record(&out))
        .json()["summary"];
    assert_eq!(
        [&summary["games"], &summary["black"]["best"], &summary["red"]["best"]],
        [19, 19 * 7, 19 * 6]
    );
}

#[test]
fn a_match_on_a_file_without_points_blames_no_flag() {
    let sandbox = Sandbox::new();
    sandbox.run(&["solve", "--board", "4", "--output", "plain"]).ok();
    sandbox.run(&["play", "--match", "--db", "plain"]).fails(2, &["these rules have none"]);
}
