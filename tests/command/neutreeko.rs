//! Every command under `--game neutreeko`, whose three stones a side are on the board from the start.

use crate::{Run, Sandbox, TEEKO, assert_has};

const START: &str = ".r.r./..b../...../..r../.b.b. b";

/// After b1-c1.
const SECOND: &str = ".r.r./..b../...../..r../..bb. r";

fn feed(sandbox: &Sandbox, args: &[&str], input: &str) -> Run {
    sandbox.feed(&[args, &["--game", "neutreeko"]].concat(), input)
}

fn run(sandbox: &Sandbox, args: &[&str]) -> Run {
    feed(sandbox, args, "")
}

#[test]
fn dense_and_compact_files_are_solved_proved_listed_and_removed() {
    let sandbox = Sandbox::new();
    for (solve, encoding) in [(&["solve"][..], "dense"), (&["solve", "--compact"], "compact")] {
        assert_has(&run(&sandbox, solve).ok(), &["Neutreeko", "Draw", encoding]);
        assert_has(&run(&sandbox, &["verify"]).ok(), &["All 491,260 entries are proved"]);
        assert_has(&sandbox.run(&["db", "list"]).ok(), &["neutreeko", encoding]);
        let answer = sandbox.run(&["query", "--db", "data/neutreeko.teeko", "--json"]).json();
        assert_eq!(answer["position"], START);
        assert_eq!(answer["outcome"], "draw");
        sandbox.run(&["db", "remove", "neutreeko"]).ok();
        assert!(!sandbox.path("data/neutreeko.teeko").exists());
    }
}

#[test]
fn rules_and_stats_describe_the_game_without_a_drop_phase() {
    let sandbox = Sandbox::new();
    assert_has(&run(&sandbox, &["rules"]).ok(), &["b1 d1 c4", "line of three: 48 places"]);
    let stats = run(&sandbox, &["stats"]).ok();
    assert_has(&stats, &["2,473,028", "104,660", "890,392", "wins in 51 plies"]);
    assert!(!stats.to_lowercase().contains("drop"), "{stats}");
}

#[test]
fn samples_are_answered_alike_in_a_batch() {
    let sandbox = Sandbox::new();
    let samples = run(&sandbox, &["sample", "--plies", "51", "--count", "3", "--seed", "1"]).ok();
    let positions: Vec<_> = samples.lines().skip(1).map(|row| &row[..START.len()]).collect();
    let answers = feed(&sandbox, &["query", "--batch", "--json"], &positions.join("\n")).ok();
    let plies = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["plies"].take();
    assert_eq!(answers.lines().map(plies).collect::<Vec<_>>(), [51, 51, 51]);
    run(&sandbox, &["sample", "--phase", "drop"]).fails(2, &["no position of neutreeko"]);
}

#[test]
fn a_blunder_is_reviewed_and_its_punishment_is_taught_and_played() {
    let sandbox = Sandbox::new();
    let review = run(&sandbox, &["review", "b1-a1"]).ok();
    assert_has(&review, &["blunder", "Red wins in 6 plies", "b1-c1 was better"]);
    let strategy = run(&sandbox, &["strategy", "--moves", "b1-a1"]).ok();
    assert_has(&strategy, &["Red wins in 5 plies", "play b5-b1"]);
    assert_has(&feed(&sandbox, &["play"], "c4-a4\n").ok(), &["Red plays", "Red has won"]);
}

#[test]
fn positions_and_moves_are_read_in_other_notations() {
    let sandbox = Sandbox::new();
    for args in [
        &["--notation", "numbered", "R 8 23 24 2 4 18"][..],
        &["--notation", "numbered", "--moves", "22 23"],
        &["--notation", "numbered-from-0", "--moves", "21 22"],
        &["--notation", "cs540", "--moves", "B4-C4"],
        &["--notation", "cs540", "--moves", "[(4, 2), (4, 1)]"],
        &["black: c4 c1 d1; red: b5 d5 c2; red to move"],
    ] {
        let answer = run(&sandbox, &[&["query", "--json"], args].concat()).json();
        assert_eq!(answer["position"], SECOND, "{args:?}");
    }
}

#[test]
fn the_engine_keeps_every_value_when_it_is_graded() {
    let sandbox = Sandbox::new();
    for notation in ["standard", "numbered", "cs540"] {
        let engine = format!("\"{TEEKO}\" engine --game neutreeko --notation {notation}");
        let grade =
            run(&sandbox, &["grade", &engine, "--notation", notation, "--time", "600"]).ok();
        assert_has(&grade, &["200 of 200"]);
    }
}

#[test]
fn refusals_name_their_cause() {
    let sandbox = Sandbox::new();
    for (args, cause) in [
        (&[".r.r./..b../...../..r../.b.bb b"][..], "3 stones a side, not 4 black and 3 red"),
        (&[".r.r./..b../...../..r../.b... r"], "3 stones a side, not 2 black and 3 red"),
        (&[".r.r./...../...../..r../.bbb. b"], "already holds a goal"),
        (&["--moves", "c3"], "cannot be a drop"),
        (&["--moves", "b1-b2"], "as far as it can"),
        (&["--board", "6"], "played on 5×5: leave out --board"),
        (&["--goals", "standard"], "its own goals: leave out --goals"),
        (&["--drops", "alternate"], "no drops: leave out --drops"),
        (&["--no-centre"], "no drops: leave out --no-centre"),
        (&["--movement", "king"], "always slide: leave out --movement"),
        (&["--scoring", "tournament"], "no points: leave out --scoring"),
    ] {
        run(&sandbox, &[&["query"], args].concat()).fails(2, &[cause]);
    }
}
