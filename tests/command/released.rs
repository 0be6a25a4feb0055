//! The JSON of release 1, which `tests/release-1` holds as that release printed it.

use std::fs;

use serde_json::Value as Json;

use crate::{Sandbox, alter, forge};

/// Every released field is still there with its value. Fields may be added, and errors reworded.
#[track_caller]
fn assert_keeps(now: &Json, released: &Json, place: &str) {
    match (now, released) {
        (Json::Object(now), Json::Object(released)) => {
            for (name, field) in released {
                let place = format!("{place}.{name}");
                let kept = now.get(name).unwrap_or_else(|| panic!("{place} is gone"));
                if !(name == "error" && field.is_string() && kept.is_string()) {
                    assert_keeps(kept, field, &place);
                }
            }
        }
        (Json::Array(now), Json::Array(released)) => {
            assert_eq!(now.len(), released.len(), "{place}");
            for (number, (now, released)) in now.iter().zip(released).enumerate() {
                assert_keeps(now, released, &format!("{place}[{number}]"));
            }
        }
        _ => assert_eq!(now, released, "{place}"),
    }
}

fn cases(lines: &str) -> Vec<Json> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The files that the cases name.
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
    sandbox
}

#[test]
fn every_command_keeps_its_json() {
    let (sandbox, cases) = (sandbox(), cases(include_str!("../release-1/commands.jsonl")));
    for case in &cases {
        let args: Vec<_> = case["args"].as_str().unwrap().split(' ').collect();
        let run = sandbox.feed(&args, case["input"].as_str().unwrap());
        assert_eq!(Json::from(run.code), case["code"], "{args:?}: {run:?}");
        assert_keeps(&self::cases(&run.out).into(), &case["output"], &args.join(" "));
    }
    assert_eq!(cases.len(), 19);
}

#[test]
#[cfg(feature = "serve")]
fn every_route_keeps_its_json() {
    let (sandbox, cases) = (Sandbox::new(), cases(include_str!("../release-1/routes.jsonl")));
    fs::create_dir(sandbox.path("data")).unwrap();
    let large = forge::hollow_compact_file(6, 313_302_062);
    fs::write(sandbox.path("data/6x6_standard.teeko"), large).unwrap();
    let server = crate::http::Server::start(&sandbox, &[]);
    for case in &cases {
        let url = case["url"].as_str().unwrap();
        let (status, body) = server.get(url, &[]);
        assert_eq!(status, case["status"], "{url}: {body}");
        assert_keeps(&body, &case["body"], url);
    }
    assert_eq!(cases.len(), 16);
}
