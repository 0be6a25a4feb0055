//! What the commands say of a drawn position.

use serde_json::json;

use crate::{Sandbox, assert_has};

#[test]
fn the_query_and_the_hint_lead_with_the_most_testing_draw() {
    let sandbox = Sandbox::new();
    assert_has(
        &sandbox.run(&["query"]).ok(),
        &["Black:\n  c3  draw; 20 of 24 replies lose", "a1  draw; no reply loses"],
    );
    let first = sandbox.run(&["query", "--json"]).json()["moves"][0].take();
    assert_eq!(
        [&first["move"], &first["replies"], &first["losing_replies"]],
        [&json!("c3"), &json!(24), &json!(20)]
    );
    assert_has(&sandbox.feed(&["play"], "hint\nquit\n").ok(), &["Hint: c3", "20 of 24"]);
    let batch = sandbox.feed(&["query", "--batch"], "5/5/5/5/5\n").ok();
    assert_eq!(batch, "...../...../...../...../..... b\tdraw\t-\ta1\n");
}

#[test]
fn a_book_has_diagrams_and_the_json_of_a_strategy() {
    let sandbox = Sandbox::new();
    sandbox.run(&["strategy"]).fails(2, &["--as black"]);
    sandbox.run(&["strategy", "--as", "red", "--moves", "c3 a1"]).fails(2, &["Black wins", "--as"]);
    let book = sandbox.run(&["strategy", "--as", "red", "--json"]).json();
    assert_eq!(
        [book.get("winner"), book.get("plies"), book["entries"][0].get("plies")],
        [Some(&json!(null)); 3]
    );
    let text = sandbox.run(&["strategy", "--as", "red"]).ok();
    assert_eq!(text.matches("[R]").count(), 1 + book["entries"].as_array().unwrap().len());
    assert!(text.matches('!').count() > 1);
}
