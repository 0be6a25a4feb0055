//! `solve`, `verify`, `stats`, `rules`, `sample` and `db`, and what all commands have in common.

use std::fs;
use std::io::Read;

use serde_json::{Value as Json, json};

use crate::{Run, Sandbox, alter, assert_has, forge, names_in};

#[test]
fn verify_proves_steeles_results_and_reports_a_damaged_file_among_them() {
    let sandbox = Sandbox::new();
    sandbox.run(&["solve", "--all"]).ok();
    assert_eq!(names_in(&sandbox.path("data")).len(), 16);
    let text = sandbox.run(&["verify"]).ok().replace('\n', " ");
    assert_has(
        &text,
        &[
            "Standard Teeko is a draw under all eight drop variants.",
            "Advanced Teeko is a draw under six drop variants and a Black win under two (13 and 25 plies); \
         those two are draws when the centre is barred.",
        ],
    );

    alter(&sandbox.path("data/5x5_advanced_alternate.teeko"), |file| file[5_000_000] ^= 1);
    let run = sandbox.run(&["verify", "--json"]).fails(
        1,
        &[
            "5x5_advanced_alternate.teeko is damaged",
            "teeko solve --goals advanced --drops alternate",
        ],
    );
    let report: Json = serde_json::from_str(&run.out).unwrap();
    let variants = report["variants"].as_array().unwrap();
    assert_eq!(
        (&report["ok"], variants.len(), variants.iter().filter(|v| v["ok"] == true).count()),
        (&json!(false), 18, 17)
    );
    let win = json!({"rules": "5x5_advanced", "game": "teeko", "board": 5, "goals": "advanced", "drops": "standard",
        "no_centre": false, "movement": "king", "scoring": "none", "winner": "black", "plies": 13, "ok": true});
    assert!(
        win.as_object().unwrap().iter().all(|(field, value)| variants[8][field] == *value),
        "{}",
        variants[8]
    );
}

#[test]
fn verify_names_a_wrong_entry_with_both_values() {
    let sandbox = Sandbox::new();
    sandbox.run(&["solve", "--board", "4", "--output", "db"]).ok();
    assert_has(&sandbox.run(&["verify", "--db", "db"]).ok(), &["All 211,749 entries are proved"]);
    alter(&sandbox.path("db"), |file| {
        file[forge::HEADER + 211_748] = forge::code(file, b'W', 9);
        forge::reseal(file);
    });
    sandbox
        .run(&["verify", "--db", "db"])
        .fails(1, &["..../..../..../.... b  stored: Black wins in 9 plies; derived: draw"]);
    sandbox.run(&["solve", "--db", "db"]).ok();
    assert_eq!(sandbox.run(&["verify", "--db", "db", "--json"]).json()["ok"], true);
}

#[test]
fn stats_adds_the_reachable_positions_only_when_asked() {
    let sandbox = Sandbox::new();
    let mut stats = sandbox.run(&["stats", "--board", "4", "--reachable", "--json"]).json();
    let reachable = stats.as_object_mut().unwrap().remove("reachable").unwrap();
    assert_eq!(reachable, serde_json::json!({"positions": 2_400_087, "classes": 301_114}));
    assert_eq!(stats, sandbox.run(&["stats", "--board", "4", "--json"]).json());
    let text = sandbox.run(&["stats", "--board", "4", "--reachable"]).ok();
    assert_has(&text, &["2,400,087 positions, or 301,114"]);
}

#[test]
fn stats_counts_draws_the_openings_and_plays_out_a_match() {
    let sandbox = Sandbox::new();
    let stats = sandbox.run(&["stats", "--json"]).json();
    assert!(
        stats["histogram"]
            .as_array()
            .unwrap()
            .contains(&json!({"stones": 8, "outcome": "win", "plies": 1, "count": 3_440_836}))
    );
    assert_eq!(stats["openings"], sandbox.run(&["query", "--json"]).json()["moves"]);
    let longest =
        sandbox.run(&["query", "--json", stats["longest"][0]["position"].as_str().unwrap()]).json();
    assert_eq!([&longest["plies"], &stats["longest"][0]["plies"]], [39, 39]);
    assert_has(
        &sandbox.run(&["stats", "--scoring", "tournament"]).ok(),
        &["B13:2", "20–18", "Move phase"],
    );
    assert_has(&sandbox.run(&["stats", "--game", "dao"]).ok(), &["wins in 11 plies", "693,574"]);
}

#[test]
fn rules_are_explained_without_a_solve() {
    let sandbox = Sandbox::new();
    assert_has(
        &sandbox.run(&["rules", "--scoring", "tournament"]).ok(),
        &["58 goals", "3×3 square: 9 places, 2 points", "● · ●", "RB RB BR BR"],
    );
    assert_eq!(
        sandbox.run(&["rules", "--game", "dao", "--json"]).json()["start"],
        "r..b/.rb./.br./b..r b"
    );
    assert!(!sandbox.path("data").exists());
}

#[test]
fn a_drawn_goal_is_shown_with_its_empty_cells_and_has_one_file() {
    let sandbox = Sandbox::new();
    assert_has(
        &sandbox.run(&["rules", "--goals", "line,hollow-diamond"]).ok(),
        &["hollow diamond: 9 places", "● ○ ●"],
    );
    for goals in ["line,oxo/xxx", "..../xo../xx../xo..,LINE"] {
        let answer = sandbox.run(&["query", "--json", "--board", "4", "--goals", goals]).json();
        assert_eq!(answer["rules"], "4x4_line+a1b1b2c1-a2c2");
    }
    assert_eq!(
        sandbox.run(&["db", "list", "--json"]).json()["databases"][0]["goals"],
        "line,xxx/oxo"
    );
    sandbox.run(&["solve", "--board", "4", "--goals", "line,.x./x.x/.x."]).ok();
    let version = |name: &str| fs::read(sandbox.path("data").join(name)).unwrap()[8];
    assert_eq!(
        names_in(&sandbox.path("data")).iter().map(|name| version(name)).collect::<Vec<_>>(),
        [2, 1]
    );
    sandbox.run(&["query", "--goals", "xxx"]).fails(2, &["four stones", ".x./xox/.x."]);
}

#[test]
fn samples_are_repeatable_filtered_and_agree_with_query() {
    let sandbox = Sandbox::new();
    let args = [
        "sample",
        "--seed",
        "7",
        "-n",
        "20",
        "--outcome",
        "win",
        "--plies",
        "5",
        "--phase",
        "drop",
    ];
    let csv = sandbox.run(&args).ok();
    assert_eq!(
        csv.lines().next(),
        Some("position,to_move,chooser,outcome,winner,plies,best_moves")
    );
    let lines = sandbox.run(&[&args[..], &["--format", "jsonl"]].concat()).ok();
    assert_eq!((csv.lines().count(), lines.lines().count()), (21, 20));
    for (row, line) in csv.lines().skip(1).zip(lines.lines()) {
        let (row, object): (Vec<_>, Json) =
            (row.split(',').collect(), serde_json::from_str(line).unwrap());
        let answer = sandbox.run(&["query", row[0], "--json"]).json();
        assert_eq!((row[3], row[5], &answer["plies"]), ("win", "5", &json!(5)));
        assert_eq!(
            [&object["position"], &object["best_moves"][0]],
            [&answer["position"], &answer["moves"][0]["move"]]
        );
        assert!(row[0].matches('.').count() > 17);
    }
    sandbox.run(&["sample", "--outcome", "win", "--plies", "4"]).fails(2, &["no position"]);
    sandbox.run(&["sample", "--game", "dao", "--phase", "drop"]).fails(2, &["no position"]);
}

#[test]
fn databases_are_listed_replaced_and_removed() {
    let sandbox = Sandbox::new();
    for args in [
        &["solve", "--game", "dao"][..],
        &["solve", "--game", "dao", "--compact"],
        &["solve", "--board", "4"],
        &["solve", "--board", "4", "--goals", "line"],
    ] {
        sandbox.run(args).ok();
    }
    fs::write(sandbox.path("data/notes.teeko"), "mine").unwrap();
    alter(&sandbox.path("data/4x4_line.teeko"), |file| file.truncate(9000));
    assert_has(&sandbox.run(&["db", "list"]).ok(), &["4x4_standard", "damaged"]);
    assert_eq!(
        sandbox.run(&["db", "list", "--json", "--game", "dao"]).json()["databases"][0]["encoding"],
        "compact"
    );
    let elsewhere = ["db", "list", "--db", "data/dao.teeko", "--data-dir", "other", "--json"];
    assert!(sandbox.run(&elsewhere).json()["folder"].as_str().unwrap().ends_with("data"));
    sandbox.run(&["db", "remove"]).fails(2, &["which databases"]);
    sandbox.run(&["db", "remove", "dao", "../data/dao"]).fails(2, &["no database \"../data/dao\""]);
    assert_eq!(sandbox.run(&["db", "remove", "dao", "dao.teeko"]).ok().lines().count(), 1);
    sandbox.run(&["db", "remove", "--board", "4"]).ok();
    assert_eq!(names_in(&sandbox.path("data")), ["4x4_line.teeko", "notes.teeko"]);
    sandbox.run(&["db", "remove", "--all"]).ok();
    assert_eq!(names_in(&sandbox.path("data")), ["notes.teeko"]);
}

fn help(sandbox: &Sandbox, command: &str) -> String {
    let args: Vec<_> = command.split_whitespace().chain(["--help"]).collect();
    sandbox.run(&args).ok()
}

/// The commands that the help of `parent` lists, with a group such as `db` replaced by its members.
fn commands_under(sandbox: &Sandbox, parent: &str) -> Vec<String> {
    let help = help(sandbox, parent);
    let heading = if parent.is_empty() { "\nThe solution:\n" } else { "\nCommands:\n" };
    let Some((_, list)) = help.split_once(heading) else {
        return vec![parent.trim().to_owned()];
    };
    let lines = list.lines().take_while(|line| *line != "Options:");
    // A line that is indented further continues a description.
    lines
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !name.is_empty() && *name != "help")
        .flat_map(|name| commands_under(sandbox, &format!("{parent} {name}")))
        .collect()
}

#[test]
fn every_command_has_examples_a_completion_and_a_place_in_the_manual() {
    let sandbox = Sandbox::new();
    let manual = sandbox.run(&["man"]).ok();
    let completions = sandbox.run(&["completions", "bash"]).ok();
    assert_has(&completions, &["two-move-alternate"]);
    let commands = commands_under(&sandbox, "");
    assert_eq!(commands[..3], ["solve", "query", "verify"]);
    assert!(commands.iter().any(|command| command == "db remove"), "{commands:?}");
    for command in &commands {
        let help = help(&sandbox, command);
        let (_, examples) = help.split_once("\nExamples:\n").expect(command);
        assert_has(examples, &[&format!("teeko {command}")]);
        assert!(!examples.contains(" '"), "cmd.exe passes on single quotes: {examples}");
        assert_has(&manual, &[&format!(".SH \"TEEKO {}\"", command.to_uppercase())]);
        assert_has(&completions, &command.split(' ').collect::<Vec<_>>());
    }
}

#[test]
fn mistyped_words_get_suggestions() {
    let sandbox = Sandbox::new();
    sandbox.run(&["query", "--goals", "advnced"]).fails(2, &["did you mean advanced?"]);
    sandbox.run(&["query", "--drops", "alternat"]).fails(2, &["did you mean alternate?"]);
    sandbox.run(&["query", "--jsno"]).fails(2, &["--json"]);
    sandbox.run(&["play", "--level", "perfet"]).fails(2, &["similar value"]);
    sandbox.run(&["solve", "--all", "--game", "dao"]).fails(2, &["leave out --game"]);
}

#[test]
fn colour_is_for_terminals_and_no_color_turns_it_off() {
    let sandbox = Sandbox::new();
    let coloured = |variables: &[(&str, &str)]| {
        let run = Run::from(
            sandbox
                .command(&["query", "--game", "dao"])
                .envs(variables.iter().copied())
                .output()
                .unwrap(),
        );
        run.ok().contains('\x1b')
    };
    assert!(!coloured(&[]));
    assert!(coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    let sandbox = Sandbox::new();
    sandbox.run(&["solve", "--game", "dao"]).ok();
    let mut child =
        sandbox.command(&["sample", "--game", "dao", "--count", "1000000000"]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!((run.code, run.err.as_str()), (Some(0), ""));
    for args in [
        &["stats"][..],
        &["review", "a1-a3"],
        &["rules"],
        &["play"],
        &["man"],
        &["completions", "zsh"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::from(
            sandbox.command(args).args(["--game", "dao"]).stdout(writer).output().unwrap(),
        );
        assert_eq!((run.code, run.err.as_str()), (Some(0), ""), "{args:?}");
    }
}
