//! `play` at a real terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Stdio};

use rustix::pty::{self, OpenptFlags};

use crate::{Run, Sandbox, assert_has};

struct Terminal {
    screen: File,
    game: Child,
}

impl Terminal {
    /// Starts a game for two people, with its output on the terminal or in a pipe.
    fn start(sandbox: &Sandbox, piped: bool) -> Terminal {
        let screen = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&screen).and_then(|()| pty::unlockpt(&screen)).unwrap();
        let name = pty::ptsname(&screen, Vec::new()).unwrap().into_string().unwrap();
        let open = || File::options().read(true).write(true).open(&name).unwrap();
        let mut command = sandbox.command(&["play", "--as", "both", "--board", "4"]);
        command.env("TERM", "xterm").stdin(open()).stdout(if piped {
            Stdio::piped()
        } else {
            open().into()
        });
        Terminal { screen: screen.into(), game: command.spawn().unwrap() }
    }

    fn press(&mut self, keys: &[u8]) {
        self.screen.write_all(keys).unwrap();
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        let (mut shown, mut byte) = (Vec::new(), [0]);
        while !shown.ends_with(text.as_bytes()) {
            assert!(
                self.screen.read_exact(&mut byte).is_ok(),
                "{}",
                String::from_utf8_lossy(&shown)
            );
            shown.extend(byte);
        }
    }
}

#[test]
fn lines_that_arrive_together_are_all_played_and_a_stray_byte_ends_nothing() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, false);
    terminal.wait_for("Black> ");
    terminal.press(b"\xff");
    terminal.wait_for("not UTF-8");
    terminal.wait_for("Black> ");
    terminal.press(b"c3\rb2\r\x1b[200~d4\ra1\x1b[201~\rquit\r");
    terminal.wait_for("\nc3 b2 d4 a1\r\n");
    assert!(terminal.game.wait().unwrap().success());
}

#[test]
fn a_log_of_the_game_has_no_escape_codes() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, true);
    terminal.press(b"c3\n\xe9\nb2\nquit\n");
    let log = Run::from(terminal.game.wait_with_output().unwrap()).ok();
    assert_has(&log, &["No:", "\nc3 b2\n"]);
    assert!(!log.contains('\x1b'), "{log:?}");
}
