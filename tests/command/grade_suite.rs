//! `grade --suite`, which asks the positions in a file.

use serde_json::json;

use crate::{LOST_IN_TWO, Sandbox, TEEKO};

const WON_IN_ONE: &str = "...../.rb.r/..b../.bb../.r.r.";

#[test]
fn the_file_is_read_as_batch_mode_reads_it() {
    let sandbox = Sandbox::new();
    let lost = LOST_IN_TWO.replace(' ', ";");
    let table =
        format!("\u{feff}position;to_move\r\n# week 3\r\n{lost}\r\n;\r\n{WON_IN_ONE};black");
    std::fs::write(sandbox.path("suite.csv"), &table).unwrap();
    let engine = format!("\"{TEEKO}\" engine");
    for file in ["suite.csv", "-"] {
        let args = ["grade", &engine, "--suite", file, "--games", "0", "--time", "60", "--json"];
        let report = &sandbox.feed(&args, table.as_str()).json()["programs"][0];
        let skills = report["skills"].as_array().unwrap().iter().map(|score| &score["skill"]);
        assert_eq!(json!(skills.collect::<Vec<_>>()), json!(["win in 1", "other"]));
        assert_eq!((&report["positions"], &report["kept"]), (&json!(2), &json!(2)));
    }
}

#[test]
fn a_bad_suite_is_refused_before_anything_is_started() {
    let sandbox = Sandbox::new();
    let grade = |flags: &[&str]| sandbox.run(&[&["grade", "no-such-player"], flags].concat());
    for (text, cause) in [
        (format!("{LOST_IN_TWO}\n\nbb/rr"), "suite, line 3: "),
        ("# finished\nbbbb./rrr../...../...../..... r".to_owned(), "line 2: the game is over"),
        (format!("{LOST_IN_TWO}\n").repeat(10_001), "line 10001: a suite has at most 10,000"),
        ("position,to_move\n# none yet\n".to_owned(), "the suite is empty"),
        (String::new(), "the suite is empty"),
    ] {
        std::fs::write(sandbox.path("suite"), text).unwrap();
        grade(&["--suite", "suite"]).fails(2, &[cause]);
    }
    grade(&["--suite", "missing"]).fails(1, &["cannot read missing"]);
    grade(&["--suite", "suite", "--positions", "5"]).fails(2, &["cannot be used with"]);
    assert!(!sandbox.path("data").exists());
}
