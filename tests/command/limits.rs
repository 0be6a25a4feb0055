//! Too little memory.

use std::fs;
use std::process::Stdio;

use crate::{LOST_IN_TWO, Run, Sandbox, TEEKO, assert_has, endless_game, forge, names_in};

#[test]
fn a_large_solve_states_its_needs_and_is_refused_at_once_without_the_memory() {
    let sandbox = Sandbox::new();
    sandbox
        .limited("-v 4000000", &["solve", "--board", "7"])
        .fails(1, &["needs up to", "GB of memory and 4.4 GB of disk", "error: this needs"]);
    assert_eq!(names_in(&sandbox.path("data")), [""; 0]);
}

#[test]
fn a_search_for_reachable_positions_is_refused_before_anything_else_without_the_memory() {
    let sandbox = Sandbox::new();
    let run = sandbox.limited("-v 2000000", &["stats", "--reachable", "--board", "7"]);
    run.fails(1, &["error: this needs", "GB of memory"]);
}

#[test]
#[ignore = "needs a mount namespace; .ci/run runs it"]
fn a_control_groups_limit_is_shared_with_the_other_processes_in_that_group() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("groups/all/job")).unwrap();
    let mount = format!("1 1 0:1 / {} rw - cgroup2 cgroup2 rw\n", sandbox.path("groups").display());
    for (name, text) in [
        ("cgroup", "0::/all/job\n"),
        ("mountinfo", &mount),
        ("groups/cgroup.controllers", "memory\n"),
        ("groups/all/memory.max", "8000000000\n"),
        (
            "groups/all/memory.stat",
            "anon 7800000000\nfile 150000000\nshmem 100000000\nanon_thp 0\n",
        ),
        ("groups/all/job/memory.max", "max\n"),
        ("groups/all/job/memory.stat", "anon 0\n"),
    ] {
        fs::write(sandbox.path(name), text).unwrap();
    }
    // Only this one process sees the mock group, and no real limit is touched.
    let script = "for file in cgroup mountinfo; do mount --bind $file /proc/$$/$file; done; exec \"$0\" solve --board 6";
    let run = sandbox
        .prepare("unshare", &["--map-root-user", "--mount", "sh", "-ec", script, TEEKO])
        .output();
    Run::from(run.unwrap()).fails(1, &["100.0 MB is available"]);
}

#[test]
fn a_small_file_that_claims_a_huge_table_is_given_no_memory() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("db"), forge::hollow_compact_file(7, 4_433_261_006)).unwrap();
    assert_has(&sandbox.run(&["rules", "--db", "db"]).ok(), &["7x7_standard"]);
    for command in ["verify", "stats", "sample"] {
        sandbox.limited("-d 200000", &[command, "--db", "db"]).fails(1, &["does not unpack"]);
    }
}

#[test]
fn the_longest_game_is_reviewed_in_under_a_hundred_megabytes() {
    let sandbox = Sandbox::new();
    sandbox.run(&["solve"]).ok();
    fs::write(sandbox.path("game"), endless_game(100_000)).unwrap();
    let out = sandbox.limited("-d 85000", &["review", "game", "--json"]).ok();
    assert_has(&out[out.len() - 1000..], &["\"ply\":100000,", "\"played\":50000,"]);
}

#[test]
fn under_any_limit_a_command_answers_or_exits_with_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.run(&["solve"]).ok();
    fs::write(sandbox.path("lines"), format!("{LOST_IN_TWO}\n").repeat(20_000)).unwrap();
    let mut causes = String::new();
    for args in ["query --batch --json", "sample", "stats", "solve --board 4"] {
        for kilobytes in [1500, 3500, 5500, 12_000] {
            let script = format!("ulimit -d {kilobytes} && exec \"$0\" {args} < lines");
            let run = sandbox.prepare("sh", &["-c", &script, TEEKO]).stdout(Stdio::null()).output();
            let run = Run::from(run.unwrap());
            if run.code != Some(0) {
                causes += &run.fails(1, &["error: "]).err;
            }
        }
    }
    assert_has(&causes, &["cannot start threads", "the system refused more memory"]);
}
