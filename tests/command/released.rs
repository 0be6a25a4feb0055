//! The commands, flags and routes that the docs show. The folders `tests/release-*` hold what
//! earlier releases printed for them.
//!
//! A case is one line of JSON. Its optional `varies` names the fields that hold wording, a time or
//! a seeded choice, so that only their types are compared.

use std::fs;
use std::mem::discriminant;
use std::os::unix::fs::symlink;

use serde_json::{Value as Json, json};

use crate::{Sandbox, TEEKO, alter, forge};

/// The lists that a later release may extend at their end: choices of a rule, and CSV columns.
const GROWING_LISTS: &[&str] = &[
    ".options.game",
    ".options.drops",
    ".options.movement",
    ".options.scoring",
    ".levels",
    ".named_shapes",
    ".heading",
];

/// Every released field is still there with its value. Fields may be added, and errors reworded.
#[track_caller]
fn assert_keeps(now: &Json, released: &Json, varies: &[Json], place: &str) {
    match (now, released) {
        (Json::Object(now), Json::Object(released)) => {
            for (name, field) in released {
                let place = format!("{place}.{name}");
                let kept = now.get(name).unwrap_or_else(|| panic!("{place} is gone"));
                if name == "error" || varies.contains(&json!(name)) {
                    assert_keeps_type(kept, field, &place);
                } else {
                    assert_keeps(kept, field, varies, &place);
                }
            }
        }
        (Json::Array(now), Json::Array(released)) => {
            let may_grow = GROWING_LISTS.iter().any(|list| place.ends_with(list));
            if !may_grow || now.len() < released.len() {
                assert_eq!(now.len(), released.len(), "{place}");
            }
            let (now, released) = (in_text_order(now), in_text_order(released));
            for (number, (now, released)) in now.iter().zip(&released).enumerate() {
                assert_keeps(now, released, varies, &format!("{place}[{number}]"));
            }
        }
        _ => assert_eq!(now, released, "{place}"),
    }
}

/// A list, with any drawing moves in the order of their text, as the earlier releases had them.
fn in_text_order(list: &[Json]) -> Vec<Json> {
    let mut list = list.to_vec();
    for draws in list.chunk_by_mut(|a, b| a["outcome"] == "draw" && b["outcome"] == "draw") {
        draws.sort_by_key(|rated| rated["move"].to_string());
    }
    list
}

/// Every released field is still there with its type. A released list has one item as its example.
#[track_caller]
fn assert_keeps_type(now: &Json, released: &Json, place: &str) {
    match (now, released) {
        (Json::Object(now), Json::Object(released)) => {
            for (name, field) in released {
                let place = format!("{place}.{name}");
                let kept = now.get(name).unwrap_or_else(|| panic!("{place} is gone"));
                // A draw has no winner or plies, and another seed may choose a draw.
                let is_draw = kept.is_null() || field.is_null();
                if !(is_draw && (name == "winner" || name == "plies")) {
                    assert_keeps_type(kept, field, &place);
                }
            }
        }
        (Json::Array(now), Json::Array(released)) => {
            assert!(!now.is_empty(), "{place} is empty");
            for item in now {
                assert_keeps_type(item, &released[0], place);
            }
        }
        _ => assert_eq!(discriminant(now), discriminant(released), "{place} is {now}"),
    }
}

fn json_lines(text: &str) -> Vec<Json> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A CSV table as its heading and an object for each row, in which numbers are JSON's numbers.
fn csv_as_json(text: &str) -> Json {
    let mut table = csv::Reader::from_reader(text.as_bytes());
    let heading: Vec<String> = table.headers().unwrap().deserialize(None).unwrap();
    let mut rows = Vec::new();
    for row in table.records().map(Result::unwrap) {
        let fields = row.iter().map(|field| field.parse().unwrap_or_else(|_| json!(field)));
        rows.push(Json::Object(heading.iter().cloned().zip(fields).collect()));
    }
    json!({"heading": heading, "rows": rows})
}

fn varying_fields(case: &Json) -> &[Json] {
    case["varies"].as_array().map_or(&[], Vec::as_slice)
}

/// A sandbox with the files that the cases name.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("games.txt"), "b2 a1 c3\n\nb2 b2\n\na1 a4 b1 b4 c1 c4 d1\n").unwrap();
    sandbox.run(&["solve", "--board", "4", "--data-dir", "listed"]).ok();
    fs::write(sandbox.path("listed/dao.teeko"), "TEEKODB\n").unwrap();
    fs::copy(sandbox.path("listed/4x4_standard.teeko"), sandbox.path("wrong")).unwrap();
    alter(&sandbox.path("wrong"), |file| {
        file[forge::HEADER + 211_748] = forge::code(file, b'W', 9);
        forge::reseal(file);
    });
    fs::write(sandbox.path("player.sh"), include_str!("../release-2/player.sh")).unwrap();
    symlink(TEEKO, sandbox.path("teeko")).unwrap();
    sandbox
}

#[test]
fn released_commands_keep_their_output() {
    let sandbox = sandbox();
    let releases = [
        json_lines(include_str!("../release-1/commands.jsonl")),
        json_lines(include_str!("../release-2/commands.jsonl")),
    ];
    for case in releases.iter().flatten() {
        let line = case["args"].as_str().unwrap();
        let args = shlex::split(line).unwrap();
        let args: Vec<_> = args.iter().map(String::as_str).collect();
        let run = sandbox.feed(&args, case["input"].as_str().unwrap());
        assert_eq!(Json::from(run.code), case["code"], "{line}: {run:?}");
        // A command that prints only prose has no output to keep.
        let Some(released) = case.get("output") else { continue };
        let output = match case["format"].as_str() {
            Some("text") => run.out.lines().collect(),
            Some("csv") => csv_as_json(&run.out),
            _ => json_lines(&run.out).into(),
        };
        assert_keeps(&output, released, varying_fields(case), line);
    }
}

/// A line of `flags.txt` is `command: --switch --flag=value|value`. The command `*` stands for all.
#[test]
fn released_flags_are_accepted() {
    let sandbox = Sandbox::new();
    let lines = include_str!("../release-2/flags.txt").lines();
    let mut commands = lines.map(|line| line.split_once(':').unwrap());
    let (_, shared_flags) = commands.next().unwrap();
    for (command, own_flags) in commands {
        if command == "serve" && !cfg!(feature = "serve") {
            continue;
        }
        // `--help` stops the command from running, but only after the flags before it are parsed.
        let parse = |flag: &[&str]| {
            let words: Vec<_> = command.split(' ').collect();
            sandbox.run(&[&words, flag, &["--help"]].concat())
        };
        parse(&["--no-such-flag"]).fails(2, &["--no-such-flag"]);
        for flag in shared_flags.split_whitespace().chain(own_flags.split_whitespace()) {
            if let Some((name, values)) = flag.split_once('=') {
                for value in values.split('|') {
                    parse(&[name, value]).ok();
                }
            } else {
                parse(&[flag]).ok();
            }
        }
    }
    for flag in ["-h", "-V", "--version", "help"] {
        sandbox.run(&[flag]).ok();
    }
}

#[test]
#[cfg(feature = "serve")]
fn released_routes_keep_their_json() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("data")).unwrap();
    let large = forge::hollow_compact_file(6, 313_302_062);
    fs::write(sandbox.path("data/6x6_standard.teeko"), large).unwrap();
    let server = crate::http::Server::start(&sandbox, &[]);
    let releases = [
        json_lines(include_str!("../release-1/routes.jsonl")),
        json_lines(include_str!("../release-2/routes.jsonl")),
    ];
    for case in releases.iter().flatten() {
        let url = case["url"].as_str().unwrap();
        let (status, body) = server.get(url, &[]);
        assert_eq!(status, case["status"], "{url}: {body}");
        assert_keeps(&body, &case["body"], varying_fields(case), url);
    }
}
