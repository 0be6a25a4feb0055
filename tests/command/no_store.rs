//! `--no-store`: the same answers, and nothing written.

use std::fs;

use crate::{Sandbox, alter, assert_has, names_in};

#[track_caller]
fn assert_empty(sandbox: &Sandbox) {
    assert_eq!(names_in(&sandbox.path(".")), [""; 0]);
}

#[test]
fn every_command_answers_as_from_a_file_and_leaves_nothing() {
    let stored = Sandbox::new();
    let sandbox = Sandbox::new();
    for (command, input) in [
        ("query --json", ""),
        ("query --batch", "4/1b2/4/4\n"),
        ("verify --json", ""),
        ("stats", ""),
        ("sample --seed 1", ""),
        ("strategy --goals xx/xx,xxx/.x.,xxx/x..,xx./.xx,line", ""),
        ("review -", "b2 c3 a1\n"),
        ("engine --seed 1", "4/1b2/4/4\n"),
        ("play --seed 1", "b2\nquit\n"),
    ] {
        let mut args: Vec<_> = command.split(' ').chain(["--board", "4"]).collect();
        let expected = stored.feed(&args, input).ok();
        args.push("--no-store");
        let run = sandbox.feed(&args, input);
        assert_has(&run.err, &["into memory"]);
        assert_eq!(run.ok(), expected, "{command}");
        assert_empty(&sandbox);
    }
}

#[test]
fn grading_leaves_nothing() {
    let sandbox = Sandbox::new();
    let engine = format!("\"{}\" engine --board 4 --no-store", crate::TEEKO);
    let args = ["grade", &engine, "--board=4", "--no-store", "--games=0", "--time=600", "--json"];
    assert_eq!(sandbox.run(&args).json()["programs"][0]["kept_share"], 1.0);
    assert_empty(&sandbox);
}

#[test]
fn solve_gives_the_values_and_names_no_file() {
    let sandbox = Sandbox::new();
    let one = sandbox.run(&["--no-store", "solve", "--goals", "advanced"]).ok();
    assert_has(&one, &["Black wins in 13"]);
    let all = sandbox.run(&["solve", "--all", "--board", "4", "--no-store"]).ok();
    assert_eq!(all.matches("4x4_").count(), 16, "{all}");
    assert!(!one.contains("File") && !all.contains("File"));
    assert_empty(&sandbox);
}

#[test]
fn a_stored_database_is_read_and_never_changed() {
    let sandbox = Sandbox::new();
    sandbox.run(&["solve", "--board", "4"]).ok();
    let file = sandbox.path("data/4x4_standard.teeko");
    for source in [["--board", "4"], ["--db", "data/4x4_standard.teeko"]] {
        let run = sandbox.run(&["query", "--no-store", source[0], source[1]]);
        assert_eq!((run.code, run.err.as_str()), (Some(0), ""));
    }

    alter(&file, |bytes| bytes[5000] ^= 1);
    let damaged = fs::read(&file).unwrap();
    sandbox.run(&["solve", "--board", "4", "--no-store"]).ok();
    sandbox.run(&["verify", "--board", "4", "--no-store"]).fails(1, &["checksum"]);
    assert!(fs::read(&file).unwrap() == damaged);
    assert_eq!(names_in(&sandbox.path("data")), ["4x4_standard.teeko"]);
}

#[test]
fn verify_proves_steeles_variants_in_order_whether_stored_or_not() {
    let sandbox = Sandbox::new();
    sandbox.run(&["solve", "--goals", "advanced"]).ok();
    let run = sandbox.run(&["verify", "--no-store", "--json"]);
    assert_has(&run.err, &["17 databases into memory"]);
    let report = run.json();
    assert_eq!(report["ok"], true);
    let variants = report["variants"].as_array().unwrap();
    let names: Vec<_> = variants.iter().map(|variant| variant["rules"].as_str().unwrap()).collect();
    let expected: Vec<_> =
        teeko::proof::steele::variants().iter().map(ToString::to_string).collect();
    assert_eq!(names, expected);
    assert_eq!(names_in(&sandbox.path("data")), ["5x5_advanced.teeko"]);
}

#[test]
fn a_flag_that_needs_a_file_is_refused() {
    let sandbox = Sandbox::new();
    for flag in ["--output=file", "--db=file", "--compact"] {
        let name = flag.trim_end_matches("=file");
        sandbox.run(&["--no-store", "solve", flag]).fails(2, &[name, "--no-store", "leave out"]);
    }
    #[cfg(feature = "serve")]
    sandbox.run(&["serve", "--port=0", "--no-store", "--max-disk=9"]).fails(2, &["--max-disk"]);
    assert_empty(&sandbox);
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_board_is_solved_only_by_solve_and_only_with_the_memory() {
    let sandbox = Sandbox::new();
    sandbox.run(&["query", "--board", "6", "--no-store"]).fails(1, &["no database"]);
    let run = sandbox.limited("-v 4000000", &["solve", "--board", "7", "--no-store"]);
    let run = run.fails(1, &["GB of memory.", "error: this needs"]);
    assert!(!run.err.contains("disk"), "{run:?}");
    assert_empty(&sandbox);
}

#[cfg(feature = "serve")]
#[test]
fn the_server_solves_requested_rules_into_memory() {
    let sandbox = Sandbox::new();
    let server = crate::http::Server::start(&sandbox, &["--no-store"]);
    assert_eq!(server.ok("/api/query", &[("board", "4")])["rules"], "4x4_standard");
    assert_empty(&sandbox);
}

#[test]
fn past_the_budget_only_a_solve_that_was_asked_for_is_stored() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("data")).unwrap();
    let full = std::fs::File::create(sandbox.path("data/5x5_advanced_knight.teeko")).unwrap();
    full.set_len(499_900_000).unwrap();
    for command in [&["query", "--board", "4"][..], &["verify", "--all", "--board", "4"]] {
        let run = sandbox.run(command);
        assert_eq!((run.code, run.err.matches("500 MB").count()), (Some(0), 1), "{run:?}");
    }
    assert_eq!(crate::names_in(&sandbox.path("data")), ["5x5_advanced_knight.teeko"]);
    sandbox.run(&["solve", "--board", "4"]).ok();
    assert_eq!(crate::names_in(&sandbox.path("data")).len(), 2);
}
