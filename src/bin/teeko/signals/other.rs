//! The functions of `unix.rs`, for systems without signals.
//!
//! Little is lost: Windows lets no program truncate a mapped file, and the next solve removes any
//! temporary file that Ctrl-C has left behind.

use std::fmt::Display;
use std::io::Write;

pub fn install() {}

pub fn name_mapped_file(_: &dyn Display) {}

pub fn with_graceful_stop<T>(job: impl FnOnce() -> T) -> T {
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
