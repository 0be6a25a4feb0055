//! Without signals. Windows lets no program cut a mapped file short, and the next solve removes
//! what Ctrl-C has left.

use std::fmt::Display;
use std::io::Write;

pub fn install() {}

pub fn name_mapped_file(_: &dyn Display) {}

pub fn defer_stops<T>(job: impl FnOnce() -> T) -> T {
    job()
}

pub fn catch_ctrl_c<T>(job: impl FnOnce() -> T) -> Option<T> {
    Some(job())
}

pub fn stop_requested() -> bool {
    false
}

pub fn exit_at_once(message: &str) -> ! {
    let _ = std::io::stderr().write_all(message.as_bytes());
    std::process::exit(1)
}
