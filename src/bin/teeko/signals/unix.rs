//! Catches the signals that would kill the process in the middle of its work, so that the process
//! can clean up or report an error first.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::fmt::Display;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32};

use nix::libc;
use nix::sys::signal::{self, SaFlags, SigAction, SigHandler, SigSet, Signal};

use crate::text::printable;

const STOP_SIGNALS: [Signal; 4] =
    [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGQUIT];

/// The number of the stop signal that was caught, or 0.
static CAUGHT: AtomicI32 = AtomicI32::new(0);

/// The message for `SIGBUS`. It is formatted in advance, since a signal handler must not allocate.
static BUS_ERROR_MESSAGE: OnceLock<String> = OnceLock::new();

/// Installs the handlers that stay for the life of the process.
pub fn install() {
    // With this signal caught, a write past the limit on file size returns an error.
    set_handler(Signal::SIGXFSZ, do_nothing);
    // Reading a mapped file raises this signal if another program has truncated the file.
    set_handler(Signal::SIGBUS, report_bus_error);
}

/// Sets the name that the error gives if a mapped file is truncated.
pub fn name_mapped_file(name: &dyn Display) {
    let _ = BUS_ERROR_MESSAGE.set(format!(
        "error: {} is damaged: another program changed it while it was open, or its disk failed. \
         Run this command again when nothing else is writing the file\n",
        printable(name)
    ));
}

/// Runs a job that must clean up before the process dies.
///
/// While the job runs, Ctrl-C and the other stop signals only set [`stop_requested`], which the job
/// must poll. When the job returns, the signal is raised again and has its usual effect.
pub fn with_graceful_stop<T>(job: impl FnOnce() -> T) -> T {
    let (result, caught) = catch_during(&STOP_SIGNALS, job);
    if let Some(caught) = caught {
        let _ = signal::raise(caught);
    }
    result
}

/// Runs a job that waits for input, and lets Ctrl-C end the wait. Returns `None` after Ctrl-C.
pub fn catch_ctrl_c<T>(job: impl FnOnce() -> T) -> Option<T> {
    let (result, caught) = catch_during(&[Signal::SIGINT], job);
    caught.is_none().then_some(result)
}

pub fn stop_requested() -> bool {
    CAUGHT.load(SeqCst) != 0
}

/// Prints the message and exits with code 1. It does not allocate, lock or unwind, so a signal
/// handler or the allocator can call it.
pub fn exit_at_once(message: &str) -> ! {
    static EXITING: AtomicBool = AtomicBool::new(false);
    // Any later thread spins here until the first thread exits, so the message is printed once.
    while EXITING.swap(true, SeqCst) {
        std::hint::spin_loop();
    }
    // This is a bare `write` to the descriptor, which does not take the lock of `Stderr`.
    let _ = nix::unistd::write(std::io::stderr(), message.as_bytes());
    // SAFETY: `_exit` is async-signal-safe, and runs no more of the program's code.
    unsafe { libc::_exit(1) }
}

extern "C" fn do_nothing(_: c_int) {}

extern "C" fn record_signal(number: c_int) {
    CAUGHT.store(number, SeqCst);
}

extern "C" fn report_bus_error(_: c_int) {
    let fallback = "error: a database was cut short while it was open\n";
    exit_at_once(BUS_ERROR_MESSAGE.get().map_or(fallback, String::as_str))
}

/// Runs the job with the signals caught. Returns its result, and the last signal that arrived.
fn catch_during<T>(signals: &[Signal], job: impl FnOnce() -> T) -> (T, Option<Signal>) {
    let mut previous_actions = Vec::new();
    for &signal in signals {
        // A signal that `nohup` or a shell has set to be ignored must stay ignored.
        if !is_ignored(signal)
            && let Some(previous) = set_handler(signal, record_signal)
        {
            previous_actions.push((signal, previous));
        }
    }
    let result = job();
    for (signal, previous) in previous_actions {
        // SAFETY: this restores the action that was in force before the job.
        let _ = unsafe { signal::sigaction(signal, &previous) };
    }
    (result, Signal::try_from(CAUGHT.swap(0, SeqCst)).ok())
}

/// Returns the previous action. Without `SA_RESTART`, the signal also interrupts a blocked read.
fn set_handler(signal: Signal, handler: extern "C" fn(c_int)) -> Option<SigAction> {
    let action = SigAction::new(SigHandler::Handler(handler), SaFlags::empty(), SigSet::empty());
    // SAFETY: the handler is one of the three above, which use only atomics, `write` and `_exit`.
    unsafe { signal::sigaction(signal, &action) }.ok()
}

/// Calls `libc`, because `nix` cannot read a signal's action without replacing it.
fn is_ignored(signal: Signal) -> bool {
    // SAFETY: all zeros is a valid `sigaction`. Given no new action, the call only fills `current`.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal as c_int, std::ptr::null(), &mut current);
        current.sa_sigaction == libc::SIG_IGN
    }
}
