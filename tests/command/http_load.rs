//! `serve` under costly requests, slow clients and files that change.

use std::fs;
use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;

use crate::http::Server;
use crate::{Sandbox, assert_has, endless_game};

/// Sends a request, and leaves its answer unread.
fn send(server: &Server, url: &str) -> TcpStream {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    stream.write_all(format!("GET {url} HTTP/1.1\r\nHost: localhost\r\n\r\n").as_bytes()).unwrap();
    stream
}

fn status(stream: &mut TcpStream) -> String {
    let mut start = [0; 12];
    stream.read_exact(&mut start).unwrap();
    String::from_utf8_lossy(&start[9..]).into_owned()
}

fn is_unanswered(stream: &TcpStream) -> bool {
    stream.set_nonblocking(true).unwrap();
    stream.peek(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
}

fn long_review() -> String {
    format!("/api/review?moves={}", endless_game(6500).replace(' ', "+"))
}

#[test]
fn a_query_and_a_solve_overtake_costly_requests() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    server.ok("/api/query", &[]);
    for (costly, unsolved_goals) in [(long_review(), "line"), ("/api/puzzle".into(), "diamond")] {
        let waiting: Vec<_> = (0..250).map(|_| send(&server, &costly)).collect();
        server.ok("/api/query", &[]);
        server.ok("/api/query", &[("board", "4"), ("goals", unsolved_goals)]);
        assert!(waiting.iter().any(is_unanswered));
    }
}

#[test]
fn past_256_waiting_requests_the_rest_get_503() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    // Each request must solve a table of its own, so the queue fills far faster than it empties.
    let goals = ["line", "square2", "square3", "square4", "square5", "diamond"];
    let url = |number: usize| {
        let chosen = (0..6).filter(|bit| (number % 63 + 1) >> bit & 1 == 1).map(|bit| goals[bit]);
        let drops = teeko::game::Drops::ALL[number / 63];
        format!("/api/query?goals={}&drops={drops}", chosen.collect::<Vec<_>>().join(","))
    };
    let mut streams: Vec<_> = (0..400).map(|number| send(&server, &url(number))).collect();
    assert_eq!(status(&mut streams[0]), "200");
    let mut answered = streams.iter_mut().filter(|stream| !is_unanswered(stream));
    assert!(answered.any(|stream| status(stream) == "503"));
    drop(streams);
    server.ok("/api/rules", &[]);
}

#[test]
fn a_client_that_stalls_is_hung_up_on() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &["--timeout", "1"]);
    let mut unfinished = TcpStream::connect(&server.address).unwrap();
    unfinished.write_all(b"GET / HTTP/1.1\r\n").unwrap();
    let mut idle = send(&server, "/api/rules");
    // This client never reads, so its writes fail only once the server has closed the connection.
    let mut never_reading = send(&server, "/");
    while never_reading.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").is_ok() {}
    let mut answers = String::new();
    unfinished.read_to_string(&mut answers).and(idle.read_to_string(&mut answers)).unwrap();
    assert_has(&answers, &["200 OK"]);
}

#[test]
fn the_server_lives_through_its_file_being_overwritten_again_and_again() {
    let sandbox = Sandbox::new();
    let (server, file) = (Server::start(&sandbox, &[]), sandbox.path("data/5x5_standard.teeko"));
    let (stats, sound) = (server.ok("/api/stats", &[]), fs::read(&file).unwrap());
    std::thread::scope(|scope| {
        let copier = scope.spawn(|| (0..40).for_each(|_| fs::write(&file, &sound).unwrap()));
        while !copier.is_finished() {
            let (status, body) = server.get("/api/stats", &[]);
            assert!(status == 500 || body == stats, "{body}");
        }
    });
    assert_eq!(server.ok("/api/stats", &[]), stats);
}

#[cfg(target_os = "linux")]
#[test]
fn requests_that_wait_for_their_turn_hold_no_databases() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &["--max-disk", "0"]);
    std::thread::scope(|scope| {
        for goals in ["advanced", "standard", "line", "square2"] {
            for (drops, barred) in teeko::game::Drops::ALL.iter().flat_map(|d| [(d, "0"), (d, "1")])
            {
                let rules = [("goals", goals), ("drops", drops.name()), ("no-centre", barred)];
                let server = &server;
                scope.spawn(move || server.ok("/api/stats", &rules));
            }
        }
    });
    let status = format!("/proc/{}/status", server.child.as_ref().unwrap().id());
    let status = std::fs::read_to_string(status).unwrap();
    let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    // Holding all 64 databases at once would take 830 MB.
    assert!(peak.parse::<u64>().unwrap() < 600_000, "{peak} KB");
}
