//! `export`, and the other ways to name rules in bulk.

use serde_json::{Value as Json, json};

use crate::Sandbox;

#[test]
fn both_formats_list_the_same_rows_and_can_be_read_back() {
    let sandbox = Sandbox::new();
    let export = |more: &[&str]| {
        sandbox
            .run(&[&["export", "--scoring", "tournament", "--stones", "0-1"], more].concat())
            .ok()
    };
    let csv = export(&[]);
    let start = "...../...../...../...../..... b";
    assert!(csv.starts_with("position,to_move,outcome,winner,plies,points,weight\n"));
    assert!(csv.ends_with(&format!("{start},black,win,black,13,2,1\n")), "{csv}");
    let rows: Vec<Json> =
        export(&["--format", "jsonl"]).lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(rows.iter().map(|row| row["weight"].as_u64().unwrap()).sum::<u64>(), 26);
    let last = json!({"position": start, "to_move": "black", "outcome": "win", "winner": "black", "plies": 13, "points": 2, "weight": 1});
    assert_eq!(rows.last(), Some(&last));
    assert_eq!(sandbox.feed(&["query", "--batch"], csv).ok().lines().count(), rows.len());
}

#[test]
fn finished_games_are_listed_unless_a_filter_leaves_them_out() {
    let sandbox = Sandbox::new();
    let export =
        |more: &[&str]| sandbox.run(&[&["export", "--board", "4", "--stones", "7"], more].concat());
    assert!(export(&[]).ok().contains(",red,loss,black,0,"));
    assert!(!export(&["--plies", "1-"]).ok().contains(",0,"));
    let none = export(&["--phase", "move"]);
    assert!(none.err.contains("No position matches"));
    assert_eq!(none.ok(), "position,to_move,outcome,winner,plies,weight\n");
}

#[test]
fn each_name_in_the_results_can_be_typed_back() {
    let sandbox = Sandbox::new();
    for row in include_str!("../../data/results.tsv").lines().skip(1) {
        let name = row.split('\t').next().unwrap();
        assert_eq!(sandbox.run(&["rules", "--rules", name, "--json"]).json()["rules"], name);
    }
    sandbox.run(&["rules", "--rules", "dao", "--board", "4"]).fails(2, &["leave out --board"]);
    sandbox.run(&["rules", "--rules", "5x5_advnced"]).fails(2, &["advnced"]);
    sandbox.run(&["solve", "--rules", "dao", "--output", "file"]).ok();
    sandbox
        .run(&["query", "--rules", "neutreeko", "--db", "file"])
        .fails(2, &["--rules contradicts"]);
}

#[test]
fn verify_all_proves_what_solve_all_solves() {
    let sandbox = Sandbox::new();
    let proof = sandbox.run(&["verify", "--all", "--board", "4", "--json"]).json();
    assert_eq!((&proof["ok"], proof["variants"].as_array().unwrap().len()), (&json!(true), 16));
    assert!(!sandbox.run(&["verify", "--all", "--board", "4"]).ok().contains("agrees"));
    sandbox.run(&["verify", "--all", "--goals", "line"]).fails(2, &["leave out --all"]);
}
