//! `grade` blames a program only for its own faults, and names the right fault.

use serde_json::{Value as Json, json};

use crate::grade::{counts, engine, graded};
use crate::{Sandbox, assert_has};

fn kinds(report: &Json) -> Vec<&str> {
    let failures = report["failures"].as_array().unwrap();
    failures.iter().map(|failure| failure["kind"].as_str().unwrap()).collect()
}

/// A perfect player that runs `afterwards` after each move.
fn player(afterwards: &str) -> String {
    let engine = engine("");
    format!("while read p; do move=$(echo \"$p\" | {engine}); echo $move; {afterwards}; done")
}

#[test]
fn a_late_line_is_a_flood_and_never_the_next_answer() {
    let sandbox = Sandbox::new();
    let mut late_lines = vec![
        "sleep 0.1; echo took 0.1 s",
        "n=$((n + 1)); [ $n != 3 ] || { sleep 0.1; echo done; }",
        // Later than the grader waits after an answer.
        "[ -e ran ] || { touch ran; sleep 1.5; echo done; }",
    ];
    // Only on Linux is a late line caught even if it is a legal move in the next position.
    if cfg!(target_os = "linux") {
        late_lines.push("sleep 0.1; echo a1");
    }
    for afterwards in late_lines {
        let report = graded(&sandbox, &player(afterwards), &["--time", "60"]);
        assert_eq!(
            (kinds(&report), &report["blunders"]),
            (vec!["flood"], &json!(0)),
            "{afterwards}"
        );
    }
}

#[test]
fn a_later_illegal_move_is_not_taken_for_a_late_line() {
    let script =
        format!("read p; echo \"$p\" | {}; read p; echo a1-e5; read p; echo bye", engine(""));
    assert_eq!(kinds(&graded(&Sandbox::new(), &script, &["--time", "60"])), ["illegal"]);
}

#[test]
fn a_program_may_keep_working_between_its_moves() {
    let script = format!("sleep 1000 & {}", engine(""));
    let report = graded(&Sandbox::new(), &script, &["--time", "60"]);
    assert_eq!((kinds(&report), &report["kept"]), (vec![], &json!(6)));
}

#[test]
#[cfg(target_os = "linux")]
fn waiting_for_a_core_is_not_charged_but_computing_is() {
    use std::process::Command;

    let sandbox = Sandbox::new();
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let allowed = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap();
    let core = allowed.trim().split([',', '-']).next().unwrap();
    std::fs::write(sandbox.path("suite"), "...../...../...../...../..... b").unwrap();
    let grade = |seconds: &str| {
        // The work is done by a child of the program, which is itself asleep.
        let work = format!("import time\nwhile time.process_time() < {seconds}: pass\nprint('c3')");
        std::fs::write(sandbox.path("work.py"), work).unwrap();
        let player = format!("taskset -c {core} sh -c 'while read p; do python3 work.py; done'");
        let flags = ["--suite", "suite", "--games", "0", "--time", "1", "--json"];
        sandbox.run(&[&["grade", &player], &flags[..]].concat()).json()["programs"][0].take()
    };
    let spin = ["-c", core, "timeout", "60", "sh", "-c", "while :; do :; done"];
    let spinners = [(); 5].map(|()| Command::new("taskset").args(spin).spawn().unwrap());
    let crowded = grade("0.3");
    for mut spinner in spinners {
        crate::signal(&spinner, rustix::process::Signal::TERM);
        spinner.wait().unwrap();
    }
    assert_eq!(counts(&crowded), json!([1, 0, 0, 0]));
    assert!(crowded["slowest_seconds"].as_f64().unwrap() > 0.2, "{crowded}");
    assert_eq!(counts(&grade("1000")), json!([1, 0, 1, 0]));
}

#[test]
fn a_program_that_cannot_play_gets_one_message() {
    let sandbox = Sandbox::new();
    let report = graded(&sandbox, "echo no model file >&2; exit 2", &["--time", "60"]);
    assert_eq!((counts(&report), &report["given_up"]), (json!([1, 0, 0, 1]), &json!(true)));
    let text = sandbox.run(&["grade", "sh player.sh", "--time", "60"]).ok();
    assert!(text.ends_with("It could not be graded:\n  no model file\n"), "{text}");

    // The same exit code in answer to a position is an ordinary crash.
    let report = graded(&sandbox, "while read p; do exit 2; done", &["--time", "60"]);
    assert_eq!((counts(&report), &report["given_up"]), (json!([6, 0, 0, 6]), &json!(false)));
}

#[test]
fn a_python_crash_names_the_innermost_line_of_the_program() {
    let sandbox = Sandbox::new();
    let source = "import random\ndef choose():\n    return random.choice([])\ninput()\nchoose()";
    std::fs::write(sandbox.path("player.py"), source).unwrap();
    let report = graded(&sandbox, "python3 player.py", &["--time", "60"]);
    let example = report["failures"][0]["example"].as_str().unwrap();
    assert_has(example, &["player.py\", line 3, in choose", "IndexError"]);
}

#[test]
#[cfg(target_os = "linux")]
fn work_in_children_that_nobody_waits_for_times_out() {
    let sandbox = Sandbox::new();
    let source = "import os, signal, time
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
for _ in range(600):
    done, working = os.pipe()
    if os.fork() == 0:
        while time.process_time() < 0.1: pass
        os._exit(0)
    os.close(working)
    os.read(done, 1)
print('c3')";
    std::fs::write(sandbox.path("player.py"), source).unwrap();
    let flags = ["--positions", "1", "--games", "0", "--time", "0.5", "--json"];
    let report = sandbox.run(&[&["grade", "python3 player.py"], &flags[..]].concat()).json();
    assert_eq!(kinds(&report["programs"][0]), ["timeout"]);
}

#[test]
fn a_path_that_cannot_start_is_told_the_cause() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("my bots")).unwrap();
    for file in ["my bots/centre", "centre"] {
        std::fs::write(sandbox.path(file), "").unwrap();
    }
    sandbox.run(&["grade", "my bots/centre --fast"]).fails(2, &["the space in \"my bots/centre\""]);
    sandbox.run(&["grade", "centre"]).fails(2, &["\"./centre\""]);
}
