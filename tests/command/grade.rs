//! `grade`, on real programs, good and bad.

use rustix::process::{Pid, Signal, test_kill_process};
use serde_json::{Value as Json, json};

use crate::{Sandbox, TEEKO, assert_has, signal};

/// The flags for a quick grading.
const SHORT: [&str; 4] = ["--positions", "6", "--games", "1"];

pub fn engine(flags: &str) -> String {
    format!("'{TEEKO}' engine {flags}")
}

/// Grades a shell script as a player, and gives its report.
pub fn graded(sandbox: &Sandbox, script: &str, flags: &[&str]) -> Json {
    std::fs::write(sandbox.path("player.sh"), script).unwrap();
    let args = [&["grade", "sh player.sh", "--json"], &SHORT[..], flags].concat();
    sandbox.run(&args).json()["programs"][0].take()
}

pub fn counts(report: &Json) -> Json {
    ["asked", "illegal", "timeouts", "crashes"].iter().map(|name| report[name].clone()).collect()
}

/// The processes whose ids a script wrote into the file `pids`.
fn started(sandbox: &Sandbox) -> Vec<Pid> {
    let pids = std::fs::read_to_string(sandbox.path("pids")).unwrap_or_default();
    pids.lines().map(|pid| Pid::from_raw(pid.parse().unwrap()).unwrap()).collect()
}

#[test]
fn our_engine_is_perfect_in_every_notation_and_under_other_rules() {
    let sandbox = Sandbox::new();
    let other_flags = ["", "--marks 1,-1,0", "--drops alternate", "--game dao"];
    for (notation, other) in teeko::notation::Notation::ALL.iter().zip(other_flags.iter().cycle()) {
        let flags = format!("--notation {notation} {other}");
        let command = engine(&flags);
        let args = ["grade", &command, "--json", "--time", "60"]
            .into_iter()
            .chain(flags.split_whitespace());
        let report = &sandbox.run(&args.collect::<Vec<_>>()).json()["programs"][0];
        assert_eq!(counts(report), json!([200, 0, 0, 0]), "{flags}");
        assert_eq!((&report["kept_share"], &report["blunders"]), (&json!(1.0), &json!(0)));
        assert_eq!((&report["program"], &report["failures"]), (&json!(command), &json!([])));
    }
}

#[test]
fn a_program_that_seems_to_write_another_notation_is_pointed_out() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&[
        "grade",
        &engine("--notation cs540"),
        "--time",
        "60",
        "--positions",
        "24",
        "--games",
        "0",
    ]);
    assert_has(&run.err, &["warning: ", "--notation cs540"]);
}

#[test]
fn each_kind_of_failure_is_counted_with_an_example() {
    let sandbox = Sandbox::new();
    for (script, kind, expected, example) in [
        ("while read p; do echo a1-e5; done", "illegal", [6, 6, 0, 0], "it wrote \"a1-e5\""),
        (
            "while read p; do printf 'hm\\033[2J\\n'; done",
            "nonsense",
            [6, 6, 0, 0],
            "\"hm\\u{1b}[2J\"",
        ),
        ("while read p; do printf 'a1\\nb1\\n'; done", "flood", [6, 6, 0, 0], "more than one move"),
        ("yes", "flood", [6, 6, 0, 0], "\"y\\ny\\n"),
        ("yes ''", "flood", [6, 6, 0, 0], "more than one move"),
        ("cat /dev/zero", "flood", [6, 6, 0, 0], "\\0\\0"),
        ("read p; echo oops >&2; exit 3", "crash", [6, 0, 0, 6], "(exit status: 3): oops"),
        ("sleep 1000 & kill -KILL $$", "crash", [6, 0, 0, 6], "signal: 9"),
    ] {
        let report = graded(&sandbox, script, &["--time", "60"]);
        assert_eq!(
            (counts(&report), &report["kept_share"]),
            (json!(expected), &json!(0.0)),
            "{script}"
        );
        let failure = &report["failures"][0];
        assert_eq!((&failure["kind"], &failure["in_games"]), (&json!(kind), &json!(4)), "{script}");
        assert_has(failure["example"].as_str().unwrap(), &[example]);
        assert_eq!(report["games"][0]["result"], "forfeited");
        assert_eq!(report["remark"].as_str(), script.contains("oops").then_some("oops"));
    }
    for script in ["printf c3; sleep 1000", "yes >&2"] {
        let report = graded(&sandbox, script, &["--time", "0.05"]);
        assert_eq!((counts(&report), &report["given_up"]), (json!([5, 0, 5, 0]), &json!(true)));
    }
}

#[test]
fn a_program_is_started_afresh_after_a_failure_and_may_be_untidy() {
    let sandbox = Sandbox::new();
    let script = format!(
        "[ -e ran ] || {{ touch ran; echo z9; sleep 1000; }}
         head -c 300000 /dev/zero >&2
         {} | while read move; do printf '\\r\\n %s \\r\\n' $move; done",
        engine("")
    );
    let report = graded(&sandbox, &script, &["--time", "60"]);
    assert_eq!((counts(&report), &report["kept"]), (json!([6, 1, 0, 0]), &json!(5)));
}

#[test]
fn a_remark_after_each_move_is_a_flood_and_examples_are_in_the_programs_notation() {
    let sandbox = Sandbox::new();
    let script = format!("{} | while read move; do echo $move; echo debug; done", engine(""));
    let report = graded(&sandbox, &script, &["--time", "60"]);
    assert!(
        report["failures"].as_array().unwrap().iter().any(|failure| failure["kind"] == "flood")
    );

    let flags = ["--time", "60", "--notation", "numbered"];
    let report = graded(&sandbox, "while read p; do echo 1 25; done", &flags);
    assert_has(
        report["failures"][0]["example"].as_str().unwrap(),
        &["sent \"", "wrote \"1 25\", which is a5-e1"],
    );
    let weak = engine("--level beginner --seed 1 --notation numbered");
    assert_has(
        &sandbox.run(&[&["grade", &weak], &flags[..]].concat()).ok(),
        &["In your notation it was sent \""],
    );
}

#[test]
fn children_inherited_from_a_shell_are_not_killed() {
    let sandbox = Sandbox::new();
    let script =
        format!("mkfifo pipe; cat pipe & exec '{TEEKO}' grade true --positions 1 --csv >pipe");
    assert_has(
        &crate::Run::from(sandbox.prepare("sh", &["-c", &script]).output().unwrap()).ok(),
        &["\ntrue,"],
    );
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_is_left_behind() {
    let sandbox = Sandbox::new();
    let spawning = "trap '' TERM INT HUP; echo $$ >>pids
        sleep 1000 & echo $! >>pids
        setsid sleep 1000 & echo $! >>pids\n";
    graded(&sandbox, &format!("{spawning} echo oops; wait"), &["--time", "60"]);
    graded(&sandbox, &format!("{spawning} {}; wait", engine("")), &["--time", "60"]);

    let before = started(&sandbox).len();
    std::fs::write(sandbox.path("player.sh"), format!("{spawning} wait")).unwrap();
    let mut child = sandbox.command(&["grade", "sh player.sh", "--time", "1000"]).spawn().unwrap();
    crate::wait_while_running(&mut child, || started(&sandbox).len() >= before + 3);
    signal(&child, Signal::INT);
    assert_eq!(child.wait().unwrap().code(), None);
    let alive: Vec<_> =
        started(&sandbox).into_iter().filter(|&pid| test_kill_process(pid).is_ok()).collect();
    assert_eq!((before, alive), (33, vec![]));
}

#[test]
fn the_text_draws_mistakes_and_gives_each_program_a_row() {
    let sandbox = Sandbox::new();
    let (weak, perfect) = (engine("--level beginner --seed 1"), engine(""));
    let text =
        sandbox.run(&["grade", &weak, &perfect, "sh -c 'echo why >&2'", "--time", "60"]).ok();
    assert_has(
        &text,
        &["win in 7", "Random play", "to stop a threat, it played", "right ", "[", "slowest move"],
    );
    assert_has(
        &text,
        &["Against perfect play: 3 drawn as Black; 3 drawn as Red.", "212 crashes", "): why"],
    );
    let rows: Vec<_> =
        text.lines().skip_while(|line| !line.contains("Program")).skip(1).take(3).collect();
    assert_has(&text, &["100.0% ± 1.9% of positions"]);
    assert_has(rows[1], &[&perfect, "100.0%", "± 1.9%", "6–0–0", "0–6–0"]);
    assert_has(rows[2], &["0.0%", "0–0–6"]);
}

#[test]
fn csv_has_a_row_for_each_program_and_keeps_names_as_text() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(TEEKO, sandbox.path("=teeko")).unwrap();
    let path = format!("{}:{}", sandbox.path("").display(), std::env::var("PATH").unwrap());
    let mut command =
        sandbox.command(&["grade", "=teeko engine", "true a,b", "--csv", "--time", "60"]);
    let out = crate::Run::from(command.env("PATH", path).output().unwrap()).ok();
    let rows: Vec<std::collections::HashMap<String, String>> =
        csv::Reader::from_reader(out.as_bytes()).deserialize().map(Result::unwrap).collect();
    let fields = |row: usize| {
        ["program", "kept_share", "win_in_5", "crashes", "perfect_drawn"]
            .map(|name| &*rows[row][name])
    };
    assert_eq!(fields(0), ["'=teeko engine", "1.0000", "1.0000", "0", "6"]);
    assert_eq!(rows[0]["kept_margin"], "0.0188");
    assert_eq!(fields(1), ["true a,b", "0.0000", "0.0000", "200", "0"]);
}

#[test]
fn saved_games_are_reviewed_and_replace_nothing_else() {
    let sandbox = Sandbox::new();
    let command = engine("--board 4 --level easy");
    let save = |file| {
        sandbox.run(&["grade", &command, "--board", "4", "--time", "60", "--json", "--save", file])
    };
    save("games").ok();
    let report = save("games").json();
    let review = sandbox.run(&["review", "games", "--board", "4", "--json"]);
    assert_eq!(review.err, "");
    let texts = |games: &Json| {
        games.as_array().unwrap().iter().map(|game| game["text"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(texts(&review.json()["games"]), texts(&report["programs"][0]["games"]));

    let games = std::fs::read_to_string(sandbox.path("games")).unwrap();
    let noted = [
        format!("{games}# Look at the last game again\n"),
        format!("{} # too slow\n", games.trim_end()),
        format!("{}??\n", games.trim_end()),
        games.replacen("\n\n", "\nWeek 3\n", 1),
        games.replacen("\n\n", " (week 3)\n\n", 1),
        games.replacen(" play: ", " play: sadly ", 1),
    ];
    for text in noted {
        std::fs::write(sandbox.path("noted"), &text).unwrap();
        save("noted").fails(2, &["left alone"]);
        assert_eq!(std::fs::read_to_string(sandbox.path("noted")).unwrap(), text);
    }
    std::fs::write(sandbox.path("player.py"), "mine").unwrap();
    save("player.py").fails(2, &["left alone"]);
    assert_eq!(std::fs::read(sandbox.path("player.py")).unwrap(), b"mine");
    save("no/such/folder").fails(1, &["cannot write"]);
}

#[test]
fn a_command_that_cannot_be_started_is_named_and_the_rest_are_graded() {
    let sandbox = Sandbox::new();
    sandbox.run(&["grade", "python3 'player.py"]).fails(2, &["quotes do not pair up"]);
    sandbox.run(&["grade", "true", "--time", "0"]).fails(2, &["seconds above 0"]);
    assert!(!sandbox.path("data").exists());
    assert_eq!(
        sandbox.run(&["grade", "no-such-player", "--json"]).fails(2, &["cannot start"]).out,
        ""
    );
    std::fs::write(sandbox.path("player.py"), "").unwrap();
    let run = sandbox.run(&[&["grade", "player.py", "true", "--json"], &SHORT[..]].concat());
    let report: Json = serde_json::from_str(&run.fails(2, &["\"python3 player.py\""]).out).unwrap();
    assert_eq!(report["programs"][0]["program"], "true");
}
