//! `serve`, over real HTTP on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value as Json, json};

use crate::{LOST_IN_TWO, Run, Sandbox, alter, assert_has, names_in};

pub struct Server {
    pub child: Option<Child>,
    pub address: String,
}

impl Server {
    pub fn start(sandbox: &Sandbox, args: &[&str]) -> Server {
        let mut child = sandbox.command(&["serve", "--port", "0"]).args(args).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Server { child: Some(child), address: line.split('/').nth(2).unwrap().to_owned() }
    }

    pub fn get(&self, route: &str, parameters: &[(&str, &str)]) -> (u16, Json) {
        let request = ureq::get(format!("http://{}{route}", self.address))
            .query_pairs(parameters.iter().copied());
        let mut response =
            request.config().http_status_as_error(false).proxy(None).build().call().unwrap();
        (
            response.status().as_u16(),
            serde_json::from_reader(response.body_mut().as_reader()).unwrap(),
        )
    }

    #[track_caller]
    pub fn ok(&self, route: &str, parameters: &[(&str, &str)]) -> Json {
        let (status, body) = self.get(route, parameters);
        assert_eq!(status, 200, "{body}");
        body
    }

    #[track_caller]
    fn refuses(&self, route: &str, parameters: &[(&str, &str)], expected: u16, cause: &str) {
        let (status, body) = self.get(route, parameters);
        assert_eq!(status, expected, "{body}");
        assert_has(body["error"].as_str().unwrap(), &[cause]);
    }

    /// The whole response to a request that no client library would send as it is.
    fn raw(&self, request_line: &str, headers: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream
            .write_all(
                format!("{request_line} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n\r\n")
                    .as_bytes(),
            )
            .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    #[cfg(unix)]
    fn interrupt(mut self) -> Run {
        let child = self.child.take().unwrap();
        crate::signal(&child, rustix::process::Signal::INT);
        child.wait_with_output().unwrap().into()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(mut child) = self.child.take() {
            let _ = (child.kill(), child.wait());
        }
    }
}

#[test]
fn a_query_is_exactly_the_commands_object() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    for parameters in [
        &[("position", LOST_IN_TWO)][..],
        &[("moves", "c3 b2"), ("goals", "advanced"), ("drops", "alternate")],
        &[("position", "5/1rb1r/2b2/1bb2/1r1r1"), ("turn", "red"), ("scoring", "tournament")],
        &[("game", "dao"), ("moves", "a1-a3")],
        &[("board", "4"), ("movement", "knight"), ("goals", "line,diamond")],
        &[("no-centre", "true")],
        &[("board", "4"), ("goals", "hollow-diamond,oxo/xxx")],
    ] {
        let flag = |&(name, value): &(&str, &str)| match name {
            "position" => value.to_owned(),
            "no-centre" => format!("--{name}"),
            _ => format!("--{name}={value}"),
        };
        let expected = Run::from(
            sandbox
                .command(&["query", "--json"])
                .args(parameters.iter().map(flag))
                .output()
                .unwrap(),
        );
        assert_eq!(server.ok("/api/query", parameters), expected.json());
    }
}

#[test]
fn the_pages_routes_answer() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &["--goals", "advanced"]);
    let analysis = server.ok("/api/analysis", &[]);
    assert_eq!(
        (&analysis["verdict"], &analysis["main_line"][0]),
        (&json!("Black wins in 13 plies (7 Black turns)"), &json!("c3"))
    );
    assert_eq!(server.ok("/api/review", &[("moves", "a1")])["moves"][0]["better"], "c3");
    assert_eq!(
        server.ok("/api/read", &[("text", "1. 13 7"), ("notation", "numbered")]),
        json!({"position": "...../...../...../...../..... b", "moves": ["c3", "b4"]})
    );
    assert_eq!(
        server.ok("/api/read", &[("text", "2_------OX-O--X---XX---O-O-")])["position"],
        LOST_IN_TWO
    );
    assert_eq!(server.ok("/api/move", &[("level", "perfect")])["choice"]["move"], "c3");
    let puzzle = server.ok("/api/puzzle", &[("plies", "7"), ("seed", "1")]);
    assert_eq!(
        server.ok("/api/query", &[("position", puzzle["position"].as_str().unwrap())])["plies"],
        7
    );
    assert_eq!(server.ok("/api/rules", &[("goals", "standard")])["shapes"][0]["count"], 28);
    assert_eq!(
        server.ok("/api/stats", &[]),
        sandbox.run(&["stats", "--json", "--goals", "advanced"]).json()
    );
    let proof = server.ok("/api/proof", &[]);
    assert_eq!((&proof["ok"], &proof["steele"]["plies"]), (&json!(true), &json!(13)));
    let results = server.ok("/api/results", &[]);
    assert_eq!(
        results["variants"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|variant| variant["agrees"] == true)
            .count(),
        18
    );
}

#[test]
fn the_rules_route_describes_each_game_for_the_page() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    let rules = server.ok("/api/rules", &[("game", "neutreeko")]);
    assert_eq!(
        rules["games"],
        json!([
            {"game": "teeko", "title": "Teeko", "stones_each": 4, "takes_options": true},
            {"game": "dao", "title": "Dao", "stones_each": 4, "takes_options": false},
            {"game": "neutreeko", "title": "Neutreeko", "stones_each": 3, "takes_options": false},
        ])
    );
    assert_has(rules["guide"]["aim"].as_str().unwrap(), &["three stones"]);
    assert_eq!(rules["shapes"][0]["count"], 48);
    for (parameter, words) in [
        (("game", "neutreeko"), "slide a stone"),
        (("game", "dao"), "in a corner"),
        (("movement", "knight"), "drop them on the board, and then to move a stone as a chess"),
        (("drops", "alternate"), "The choosers are Red, Black"),
    ] {
        let rules = server.ok("/api/rules", &[parameter]);
        assert_has(rules["guide"]["turns"].as_str().unwrap(), &[words]);
    }
}

#[test]
fn the_routes_answer_for_neutreeko() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    let game = ("game", "neutreeko");
    let longest_win = ("position", "br.b./..r../.b.../...../r.... b");
    assert_eq!(server.ok("/api/query", &[game])["outcome"], "draw");
    let analysis = server.ok("/api/analysis", &[game, longest_win]);
    assert_eq!(analysis["verdict"], "Black wins in 51 plies (26 Black turns)");
    assert_eq!(analysis["main_line"].as_array().unwrap().len(), 51);
    let review = server.ok("/api/review", &[game, ("moves", "b1-b4")]);
    assert_eq!(review["moves"][0]["mark"], "blunder");
    assert_eq!(review["moves"][0]["after"]["plies"], 22);
    let choice = &server.ok("/api/move", &[game, ("level", "perfect")])["choice"]["move"];
    assert!(choice == "b1-c1" || choice == "d1-c1", "{choice}");
    assert_eq!(
        server.ok("/api/read", &[game, ("text", "1. b1-c1")]),
        json!({"position": ".r.r./..b../...../..r../.b.b. b", "moves": ["b1-c1"]})
    );
    assert_eq!(server.ok("/api/puzzle", &[game, ("plies", "7"), ("seed", "1")])["plies"], 7);
    assert_eq!(server.ok("/api/stats", &[game])["longest"][0]["plies"], 51);
    let proof = server.ok("/api/proof", &[game]);
    assert_eq!(proof["ok"], true);
    assert_eq!(proof["outcome"], "draw");
    for (parameter, cause) in [
        (("position", "br.b./..r../.b.../...../r...b b"), "4 black"),
        (("moves", "c3"), "cannot be a drop"),
        (("moves", "b1-b2"), "as far as it can"),
        (("board", "6"), "Neutreeko is played on 5×5"),
    ] {
        server.refuses("/api/query", &[game, parameter], 400, cause);
    }
}

#[test]
fn bad_input_gets_400_with_its_cause_and_starts_no_solve() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    for (parameters, cause) in [
        (&[("position", "<script>")][..], "\"script\" is no part of a board"),
        (&[("moves", "c3 c3")], "ply 2: c3 is occupied"),
        (&[("goals", "advnced")], "did you mean advanced?"),
        (&[("board", "6")], "teeko solve --board 6"),
        (&[("board", "9")], "from 4 to 7"),
        (&[("goals", "line"), ("goals", "diamond")], "given twice"),
        (&[("no-centre", "true"), ("no-center", "false")], "given twice"),
        (&[("postion", "")], "It takes position"),
        (&[("db", "some.teeko")], "no parameter \"db\""),
        (&[("data-dir", "elsewhere")], "no parameter \"data-dir\""),
    ] {
        server.refuses("/api/query", parameters, 400, cause);
    }
    let (_, refusal) = server.get("/api/query", &[("game", "dao"), ("drops", "alternate")]);
    let error = "Dao has no drops: leave out the drops parameter";
    let (cause, words) = ("Dao has no drops", "Dao has no drops: leave out the drops");
    assert_eq!(refusal, json!({"error": error, "cause": cause, "option": "drops", "words": words}));
    server.refuses("/api/read", &[("text", "c9")], 400, "rows run from 1 to 5");
    server.refuses("/api/read", &[("text", "c3 b2\n\nd4 a1")], 400, "give only one");
    server.refuses("/api/move", &[("level", "god")], 400, "beginner");
    server.refuses("/Cargo.toml", &[], 404, "no such route");
    assert!(!sandbox.path("data").exists());
}

#[test]
fn a_damaged_database_gets_500_and_the_server_lives_on() {
    let sandbox = Sandbox::new();
    let (server, file) = (Server::start(&sandbox, &[]), sandbox.path("data/dao.teeko"));
    let damages: [fn(&mut Vec<u8>); 2] =
        [|file| file.truncate(100), |file| file[4096..].iter_mut().for_each(|byte| *byte ^= 1)];
    for damage in damages {
        server.ok("/api/query", &[("game", "dao")]);
        alter(&file, damage);
        server.refuses("/api/query", &[("game", "dao")], 500, "dao.teeko is damaged");
        server.ok("/api/query", &[("board", "4")]);
        sandbox.run(&["solve", "--game", "dao"]).ok();
    }
    server.ok("/api/query", &[("game", "dao")]);
}

#[test]
fn foreign_hosts_and_oversized_requests_are_refused() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    assert!(server.address.starts_with("127.0.0.1:"));
    for host in ["localhost", "LOCALHOST:80", "[::1]:8335", &server.address] {
        assert_has(
            &server.raw("GET /", &format!("Host: {host}")),
            &["200 OK", "content-security-policy: default-src 'none'", "<title>"],
        );
    }
    for host in [
        "teeko.example",
        "localhost.teeko.example",
        "127.0.0.1.teeko.example",
        "teeko.example@localhost",
    ] {
        assert_has(
            &server.raw("GET /api/rules", &format!("Host: {host}")),
            &["403 Forbidden", "\"error\""],
        );
    }
    assert_has(
        &server.raw(&format!("GET /api/query?moves={}", "a".repeat(40_000)), "Host: localhost"),
        &[" 414 "],
    );
    assert_has(
        &server.raw("GET /", &format!("Host: localhost\r\nPadding: {}", "a".repeat(70_000))),
        &[" 431 "],
    );
    assert_has(
        &server.raw("GET /api/query", "Host: localhost\r\nContent-Length: 1000000000"),
        &[" 413 "],
    );
    assert_has(&server.raw("POST /api/query", "Host: localhost"), &[" 405 ", "allow: GET,HEAD"]);
    let head = server.raw("HEAD /api/rules", "Host: localhost");
    assert!(head.starts_with("HTTP/1.1 200") && head.ends_with("\r\n\r\n"), "{head}");
}

#[test]
fn a_public_host_is_served_beside_the_local_ones() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &["--public-host", "Teeko.example"]);
    for (host, status) in
        [("teeko.example:443", " 200 "), ("localhost", " 200 "), ("other.example", " 403 ")]
    {
        assert_has(&server.raw("GET /", &format!("Host: {host}")), &[status]);
    }
    sandbox
        .run(&["serve", "--public-host", "https://teeko.example/"])
        .fails(2, &["the name alone"]);
}

#[cfg(unix)] // Windows sends Ctrl-C to a whole console, and so to the tests too.
#[test]
fn simultaneous_requests_solve_once_and_ctrl_c_ends_it_cleanly() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    std::thread::scope(|scope| {
        for _ in 0..16 {
            scope.spawn(|| {
                assert_eq!(server.ok("/api/query", &[("goals", "advanced")])["plies"], 13)
            });
        }
    });
    let mut unfinished = TcpStream::connect(&server.address).unwrap();
    unfinished.write_all(b"GET / HTTP/1.1\r\n").unwrap();
    let run = server.interrupt();
    assert_eq!((run.code, run.err.lines().count()), (Some(0), 1), "{run:?}");
    assert_eq!(names_in(&sandbox.path("data")), ["5x5_advanced.teeko"]);
}

#[test]
fn past_its_disk_budget_it_solves_into_memory() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &["--max-disk", "20"]);
    for goals in ["line", "square2", "diamond"] {
        assert_eq!(server.ok("/api/query", &[("goals", goals)])["rules"], format!("5x5_{goals}"));
    }
    assert_eq!(names_in(&sandbox.path("data")), ["5x5_line.teeko"]);
    let port = server.address.rsplit(':').next().unwrap();
    sandbox.run(&["serve", "--port", port]).fails(1, &["cannot listen", "another --port"]);
}

#[test]
fn any_rule_parameter_sets_the_servers_own_rules_aside() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &["--no-centre"]);
    assert_eq!(server.ok("/api/rules", &[])["no_centre"], true);
    assert_eq!(server.ok("/api/rules", &[("no-centre", "false")])["no_centre"], false);
}

#[cfg(unix)] // Windows may refuse to replace the file.
#[test]
fn a_file_solved_again_under_other_rules_is_not_served() {
    let sandbox = Sandbox::new();
    sandbox.run(&["solve", "--game", "dao", "--output", "mine"]).ok();
    let server = Server::start(&sandbox, &["--db", "mine"]);
    sandbox.run(&["solve", "--board", "4", "--output", "mine"]).ok();
    server.refuses("/api/stats", &[], 500, "it holds the rules 4x4_standard");
}
