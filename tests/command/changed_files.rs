//! Databases that another program touches, overwrites or cuts short while they are read.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::time::UNIX_EPOCH;

use crate::{LOST_IN_TWO, Run, Sandbox, assert_has};

const FILE: &str = "data/5x5_standard.teeko";
const CAUSE: &str = "changed it while it was open";

#[test]
fn a_reader_keeps_working_while_its_file_is_touched_or_solved_again_but_not_if_it_is_cut_short() {
    let sandbox = Sandbox::new();
    sandbox.run(&["solve"]).ok();
    fs::hard_link(sandbox.path(FILE), sandbox.path("first")).unwrap();
    let mut reader = sandbox.command(&["query", "--batch"]).spawn().unwrap();
    let (mut input, mut output) =
        (reader.stdin.take().unwrap(), BufReader::new(reader.stdout.take().unwrap()).lines());
    let mut ask = |position: &str| {
        input.write_all(format!("{position}\n").as_bytes()).unwrap();
        output.next().map(Result::unwrap)
    };
    assert_has(&ask("5/5/5/5/5").unwrap(), &["draw"]);
    File::options().write(true).open(sandbox.path(FILE)).unwrap().set_modified(UNIX_EPOCH).unwrap();
    assert_has(&ask("5/5/2b2/5/5").unwrap(), &["draw"]);
    let mut solve = sandbox.command(&["solve", "--compact"]).spawn().unwrap();
    while solve.try_wait().unwrap().is_none() {
        assert_has(&ask("5/5/2b2/5/5").unwrap(), &["draw"]);
    }
    assert!(solve.wait().unwrap().success());
    assert_has(&ask(LOST_IN_TWO).unwrap(), &["black\t2"]);
    fs::write(sandbox.path("first"), "").unwrap();
    assert_eq!(ask(LOST_IN_TWO), None);
    Run::from(reader.wait_with_output().unwrap()).fails(1, &[CAUSE]);
}

#[test]
fn a_busy_command_whose_file_is_cut_short_or_overwritten_exits_with_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.run(&["solve", "--goals", "advanced", "--output", "other"]).ok();
    let other = fs::read(sandbox.path("other")).unwrap();
    for args in [&["query", "--batch"][..], &["sample", "--count", "1000000000"]] {
        for replacement in [&[][..], &other] {
            sandbox.run(&["solve"]).ok();
            let mut child = sandbox.command(args).spawn().unwrap();
            let (mut input, mut output) =
                (child.stdin.take().unwrap(), child.stdout.take().unwrap());
            let lines = format!("{LOST_IN_TWO}\n").repeat(2000);
            std::thread::scope(|scope| {
                scope.spawn(move || while input.write_all(lines.as_bytes()).is_ok() {});
                output.read_exact(&mut vec![0; 300_000]).unwrap();
                scope.spawn(move || io::copy(&mut output, &mut io::sink()));
                fs::write(sandbox.path(FILE), replacement).unwrap();
            });
            Run::from(child.wait_with_output().unwrap()).fails(1, &[FILE, CAUSE]);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_proof_whose_file_is_cut_short_exits_with_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.run(&["solve", "--all"]).ok();
    let mut child = sandbox.command(&["verify"]).spawn().unwrap();
    // `verify` maps this file once all solves are done, and proves it near the end of the run.
    let name = "5x5_advanced_three-move-standard.teeko";
    let maps = format!("/proc/{}/maps", child.id());
    crate::wait_while_running(&mut child, || fs::read_to_string(&maps).unwrap().contains(name));
    fs::write(sandbox.path("data").join(name), "").unwrap();
    Run::from(child.wait_with_output().unwrap()).fails(1, &["is damaged"]);
}

#[test]
fn a_game_is_printed_even_if_its_database_is_cut_short() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&["play", "--as", "both"]).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    child.stdin.as_ref().unwrap().write_all(b"c3\n").unwrap();
    output.find(|line| line == "Red>").unwrap();
    fs::write(sandbox.path(FILE), "").unwrap();
    child.stdin.as_ref().unwrap().write_all(b"hint\n").unwrap();
    assert_eq!(output.last().unwrap(), "c3");
    Run::from(child.wait_with_output().unwrap()).fails(1, &[CAUSE]);
}
