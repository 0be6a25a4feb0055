//! What differs between operating systems: open files, commands, and the processes that a graded
//! program starts.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::MAIN_SEPARATOR;

use crate::{Sandbox, TEEKO, names_in};

const QUICK_GRADE: [&str; 5] = ["--board=4", "--positions=1", "--games=0", "--time=600", "--json"];

/// Copies the program into the sandbox, and returns its relative path as this system writes it.
fn relative_copy(sandbox: &Sandbox) -> String {
    let name = format!("teeko{}", std::env::consts::EXE_SUFFIX);
    // On Unix, a file that a thread has just written may be too busy to run.
    #[cfg(unix)]
    std::os::unix::fs::symlink(TEEKO, sandbox.path(&name)).unwrap();
    #[cfg(windows)]
    fs::copy(TEEKO, sandbox.path(&name)).unwrap();
    format!(".{MAIN_SEPARATOR}{name}")
}

#[test]
fn a_database_that_is_being_read_is_replaced_or_removed_or_else_kept_whole() {
    for change in [&["solve", "--board=4", "--compact"][..], &["db", "remove", "--board=4"]] {
        let sandbox = Sandbox::new();
        let file = sandbox.path("data/4x4_standard.teeko");
        sandbox.run(&["solve", "--board=4"]).ok();
        sandbox.run(&["solve", "--board=4"]).ok();
        let old = fs::read(&file).unwrap();
        let mut engine = sandbox.command(&["engine", "--board=4"]).spawn().unwrap();
        let mut input = engine.stdin.take().unwrap();
        let mut output = BufReader::new(engine.stdout.take().unwrap()).lines();
        let mut answer = || {
            writeln!(input, "rrr./..../..../bbb.").unwrap();
            output.next().unwrap().unwrap()
        };
        assert_eq!(answer(), "d1");

        let run = sandbox.run(change);
        assert_eq!(answer(), "d1");
        let was_refused = cfg!(windows) && run.code != Some(0);
        if was_refused {
            run.fails(1, &["Another program has the file open"]);
            assert_eq!(fs::read(&file).unwrap(), old);
            assert_eq!(names_in(&sandbox.path("data")), ["4x4_standard.teeko"]);
        } else {
            run.ok();
        }
        drop(input);
        assert!(engine.wait().unwrap().success());
        if was_refused {
            sandbox.run(change).ok();
        }
        assert_ne!(fs::read(&file).ok(), Some(old));
    }
}

#[test]
fn a_graded_command_is_split_as_this_system_would_split_it() {
    let sandbox = Sandbox::new();
    let folder = format!("my{MAIN_SEPARATOR}own data");
    let engine = format!("{} engine --board 4 --data-dir \"{folder}\"", relative_copy(&sandbox));
    let report = sandbox.run(&[&["grade", &engine], &QUICK_GRADE[..]].concat()).json();
    assert_eq!(report["programs"][0]["kept_share"], 1.0);
    assert_eq!(names_in(&sandbox.path(&folder)), ["4x4_standard.teeko"]);
}

/// A shell starts a server, whose greeting is no move. The report quotes the greeting, and so gives
/// the server's address.
#[cfg(feature = "serve")]
#[test]
fn what_a_graded_program_started_ends_with_it() {
    let sandbox = Sandbox::new();
    let serve = format!("{} serve --board 4 --port 0", relative_copy(&sandbox));
    let shell =
        if cfg!(windows) { format!("cmd /c {serve}") } else { format!("sh -c '{serve}; true'") };
    let report = sandbox.run(&[&["grade", &shell], &QUICK_GRADE[..]].concat()).ok();
    let address = report.split("http://").nth(1).unwrap().split('/').next().unwrap();
    let is_gone = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        std::net::TcpStream::connect(address).is_err()
    };
    assert!((0..500).any(is_gone), "the server at {address} is still running");
}

#[test]
fn the_commands_in_the_docs_have_no_single_quotes_which_cmd_would_pass_on() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for page in docs.chain([root.join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap_or_default();
        for block in text.split("```").filter(|block| block.starts_with("sh")) {
            assert!(!block.contains(" '"), "{}: {block}", page.display());
        }
    }
}
