//! Kills, full disks, missing folders and races.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::time::Instant;

use rustix::process::Signal;

use crate::{LOST_IN_TWO, Run, Sandbox, TEEKO, alter, assert_has, names_in, signal};

impl Sandbox {
    /// Runs under a limit of the shell's `ulimit`.
    pub fn limited(&self, limit: &str, args: &[&str]) -> Run {
        let script = format!("ulimit {limit} && exec \"$0\" \"$@\"");
        self.prepare("sh", &["-c", &script, TEEKO]).args(args).output().unwrap().into()
    }
}

#[test]
fn a_killed_solve_leaves_the_old_database_or_none_and_temporary_files_do_not_build_up() {
    let sandbox = Sandbox::new();
    let (folder, file) = (sandbox.path("data"), sandbox.path("data/5x5_standard.teeko"));
    let started = Instant::now();
    sandbox.run(&["solve"]).ok();
    let whole_solve = started.elapsed();
    let sound = fs::read(&file).unwrap();
    let mut kills_within_a_solve = 0;
    for moment in 0..30 {
        let had_database = moment % 2 == 0 && file.exists();
        if !had_database {
            let _ = fs::remove_file(&file);
        }
        let mut child = sandbox.command(&["solve"]).spawn().unwrap();
        // Every third kill waits for the temporary file, so that some land mid-solve on any machine.
        while moment % 3 == 0
            && !names_in(&folder).iter().any(|name| name.starts_with('.'))
            && child.try_wait().unwrap().is_none()
        {}
        std::thread::sleep(whole_solve * moment / 28);
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(fs::read(&file).map_or(!had_database, |bytes| bytes == sound), "moment {moment}");
        let left_behind = names_in(&folder).iter().filter(|name| name.starts_with('.')).count();
        assert!(left_behind <= 1, "{:?}", names_in(&folder));
        kills_within_a_solve += left_behind;
    }
    assert!(kills_within_a_solve > 0, "no kill landed within a solve");
    sandbox.run(&["solve"]).ok();
    assert_eq!(names_in(&folder), ["5x5_standard.teeko"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_solve_that_is_asked_to_stop_removes_its_file_and_dies_of_the_signal() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("data")).unwrap();
    let unfinished = || names_in(&sandbox.path("data")).iter().any(|name| name.starts_with('.'));
    for (stop, args) in [(Signal::INT, &["solve", "--board", "6"][..]), (Signal::TERM, &["verify"])]
    {
        // A shell that starts the tests in the background has them ignore SIGINT.
        let mut child =
            sandbox.prepare("env", &["--default-signal", TEEKO]).args(args).spawn().unwrap();
        crate::wait_while_running(&mut child, unfinished);
        signal(&child, stop);
        assert_eq!(child.wait().unwrap().signal(), Some(stop.as_raw()));
        assert!(!unfinished(), "{args:?}");
    }
}

#[test]
fn removing_abandoned_files_needs_no_exclusive_lock_and_spares_a_file_that_is_being_written() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("data")).unwrap();
    let partial =
        |name| fs::File::create(sandbox.path(&format!("data/.teeko-{name}.partial"))).unwrap();
    let (abandoned, written) = (partial("abandoned"), partial("written"));
    abandoned.lock_shared().unwrap();
    written.lock().unwrap();
    sandbox.run(&["db", "list"]).ok();
    assert_eq!(names_in(&sandbox.path("data")), [".teeko-written.partial"]);
}

#[test]
fn a_rebuild_keeps_the_mode_and_writes_through_links_even_if_they_dangle() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("far")).unwrap();
    for (link, target) in [("link", "far/next"), ("far/next", "db"), ("loop", "loop")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    sandbox.run(&["solve", "--game", "dao", "--output", "link"]).ok();
    fs::set_permissions(sandbox.path("far/db"), PermissionsExt::from_mode(0o640)).unwrap();
    sandbox.run(&["solve", "--board", "4", "--output", "link"]).ok();
    assert_eq!(sandbox.run(&["query", "--db", "far/db", "--json"]).json()["rules"], "4x4_standard");
    assert_eq!(sandbox.path("far/db").metadata().unwrap().mode() & 0o777, 0o640);
    assert!(sandbox.path("link").is_symlink() && sandbox.path("far/next").is_symlink());
    sandbox.run(&["solve", "--game", "dao", "--output", "loop"]).fails(1, &["links form a loop"]);
}

#[test]
fn a_file_name_is_escaped_at_a_terminal_and_quoted_in_a_suggested_command() {
    const NAME: &str = "a\x1b[2J\u{9b}$(b).teeko";
    let sandbox = Sandbox::new();
    let said = |args: &[&str]| {
        let run = Run::from(sandbox.command(args).env("CLICOLOR_FORCE", "1").output().unwrap());
        let text = run.out + &run.err;
        assert!(
            text.contains("$(b)") && !text.contains("\x1b[2J") && !text.contains('\u{9b}'),
            "{text:?}"
        );
        text
    };
    said(&["solve", "--game", "dao", "--output", NAME]);
    alter(&sandbox.path(NAME), |file| file.truncate(5000));
    assert_has(&said(&["query", "--db", NAME]), &["--output 'a", "$(b).teeko'`"]);
    said(&["db", "list", "--data-dir", "."]);
    said(&["query", "--game", "dao", "--data-dir", &format!("in-{NAME}")]);
    said(&["sample", "--count", NAME]);
    fs::write(sandbox.path(NAME), "a1-a3\n\nz9").unwrap();
    said(&["review", "--game", "dao", NAME, NAME]);
    said(&["db", "remove", NAME, "--data-dir", "."]);
}

#[test]
fn a_full_disk_is_a_clear_error_and_a_query_still_answers() {
    let sandbox = Sandbox::new();
    sandbox.run(&["solve", "--compact"]).ok();
    sandbox
        .limited("-f 4000", &["solve"])
        .fails(1, &["cannot write", "5x5_standard.teeko", "Make room"]);
    assert_has(&sandbox.run(&["db", "list"]).ok(), &["compact"]);
    let query = sandbox.limited("-f 4000", &["query", "--goals", "advanced"]);
    assert_has(&query.err, &["warning:", "from memory"]);
    assert_has(&query.ok(), &["Black wins in 13"]);
    assert_eq!(names_in(&sandbox.path("data")), ["5x5_standard.teeko"]);
    if let Ok(full) = fs::File::options().write(true).open("/dev/full") {
        Run::from(sandbox.command(&["rules"]).stdout(full).output().unwrap())
            .fails(1, &["cannot write the output"]);
    }
}

#[test]
fn a_read_only_folder_is_a_clear_error_and_a_query_still_answers() {
    const NOBODY: u32 = 65534;
    let sandbox = Sandbox::new();
    // The test runs a copy of the binary, since the user `nobody` may be unable to read the build
    // folder. `cp` makes the copy: if this process wrote it, another test's child could inherit the
    // open file, and a file that is open for writing cannot be run.
    assert!(sandbox.prepare("cp", &[TEEKO, "teeko"]).status().unwrap().success());
    fs::create_dir(sandbox.path("data")).unwrap();
    fs::set_permissions(sandbox.path("data"), PermissionsExt::from_mode(0o555)).unwrap();
    fs::set_permissions(sandbox.path(""), PermissionsExt::from_mode(0o755)).unwrap();
    let run = |args: &[&str]| {
        let mut command = sandbox.prepare(sandbox.path("teeko").to_str().unwrap(), args);
        // Root may write anywhere, so run as another user.
        if sandbox.path("").metadata().unwrap().uid() == 0 {
            command.uid(NOBODY);
        }
        Run::from(command.output().unwrap())
    };
    run(&["solve"])
        .fails(1, &["cannot write", "Permission denied", "a folder that can be written"]);
    let query = run(&["query", LOST_IN_TWO]);
    assert_has(&query.err, &["warning:"]);
    assert_has(&query.ok(), &["Black wins in 2"]);
}

#[test]
fn a_missing_folder_or_home_is_a_clear_error_and_a_query_still_answers() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&["solve", "--output", "no/such/db"])
        .fails(1, &["cannot write no/such/db", "Create the folder"]);
    fs::write(sandbox.path("file"), "").unwrap();
    sandbox.run(&["solve", "--data-dir", "file/data"]).fails(1, &["cannot write file/data"]);
    assert_has(&sandbox.run(&["query", "--data-dir", "file/data"]).ok(), &["Draw"]);
    let with_home = |home: &str, args: &[&str]| {
        let mut command = sandbox.command(args);
        Run::from(
            command
                .env_remove("TEEKO_DATA_DIR")
                .env_remove("XDG_CACHE_HOME")
                .env("HOME", sandbox.path(home))
                .output()
                .unwrap(),
        )
    };
    with_home("nowhere", &["solve"]).fails(1, &["no home folder", "--data-dir"]);
    let query = with_home("nowhere", &["query"]);
    assert_has(&query.err, &["warning:", "no home folder"]);
    assert_has(&query.ok(), &["Draw"]);
    with_home("", &["solve", "--game", "dao"]).ok();
    assert!(sandbox.path(".cache/teeko/dao.teeko").exists());
}

#[test]
fn eight_processes_that_need_one_missing_database_all_succeed() {
    let sandbox = Sandbox::new();
    let children: Vec<_> = (0..8)
        .map(|_| sandbox.command(&["query", LOST_IN_TWO, "--json"]).spawn().unwrap())
        .collect();
    for run in children.into_iter().map(|child| Run::from(child.wait_with_output().unwrap())) {
        assert!(!run.err.contains("warning"), "{run:?}");
        assert_eq!(run.json()["plies"], 2);
    }
    assert_eq!(names_in(&sandbox.path("data")), ["5x5_standard.teeko"]);
}

#[test]
fn output_replaces_only_our_own_databases() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("thesis.teeko"), "years of work").unwrap();
    std::os::unix::fs::symlink("thesis.teeko", sandbox.path("link")).unwrap();
    fs::write(sandbox.path("title"), "TEEKO").unwrap();
    for path in ["thesis.teeko", "link", "title", ".", "/dev/null"] {
        sandbox.run(&["solve", "--output", path]).fails(2, &["is not a teeko database"]);
    }
    assert_eq!(fs::read_to_string(sandbox.path("thesis.teeko")).unwrap(), "years of work");
    sandbox.run(&["solve", "--game", "dao", "--output", "db"]).ok();
    alter(&sandbox.path("db"), |file| file.truncate(5000));
    sandbox
        .run(&["query", "--db", "db"])
        .fails(1, &["db is damaged", "`teeko solve --game dao --output \"db\"`"]);
    sandbox.run(&["solve", "--game", "dao", "--output", "db"]).ok();
    let sound = fs::read(sandbox.path("db")).unwrap();
    alter(&sandbox.path("db"), |file| file.truncate(5000));
    sandbox.run(&["solve", "--game", "dao", "--db", "db"]).ok();
    assert_eq!(fs::read(sandbox.path("db")).unwrap(), sound);
}

#[test]
fn a_damaged_or_newer_stored_file_is_an_error_until_it_is_solved_again() {
    let sandbox = Sandbox::new();
    for (at, cause) in [
        (0, "Rebuild it with `teeko solve --game dao --data-dir"),
        (8, "format version 5, which is newer"),
    ] {
        sandbox.run(&["solve", "--game", "dao"]).ok();
        alter(&sandbox.path("data/dao.teeko"), |file| file[at] ^= 4);
        assert_eq!(
            sandbox.run(&["query", "--game", "dao"]).fails(1, &["dao.teeko", cause]).out,
            ""
        );
    }
}
