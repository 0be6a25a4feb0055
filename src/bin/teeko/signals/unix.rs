//! Turns the signals that would kill the process in mid-work into orderly ends.

#![allow(unsafe_code)]

use std::fmt::Display;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};

use libc::{SIGBUS, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ, c_int, sigaction};

use crate::text::printable;

/// The signal that has asked for a stop, or 0.
static CAUGHT: AtomicI32 = AtomicI32::new(0);

/// Worded beforehand, since a handler may not allocate.
static CUT_SHORT: OnceLock<String> = OnceLock::new();

pub fn install() {
    extern "C" fn carry_on(_: c_int) {}
    extern "C" fn on_bus_error(_: c_int) {
        exit_at_once(
            CUT_SHORT
                .get()
                .map_or("error: a database was cut short while it was open\n", String::as_str),
        )
    }
    // Caught, a file-size limit fails the write with an error.
    replace(SIGXFSZ, Some(&calling(carry_on)));
    // Raised by a read from a mapped file that another program has cut short.
    replace(SIGBUS, Some(&calling(on_bus_error)));
}

/// Says what to blame if a mapped file is cut short.
pub fn name_mapped_file(name: &dyn Display) {
    let _ = CUT_SHORT.set(format!(
        "error: {} is damaged: another program changed it while it was open, or its disk failed. \
         Run this again once the file is whole\n",
        printable(name)
    ));
}

/// Runs a job that watches [`stop_requested`] and tidies up. A signal then has its usual effect.
pub fn defer_stops<T>(job: impl FnOnce() -> T) -> T {
    let (done, caught) = catching(&[SIGINT, SIGTERM, SIGHUP, SIGQUIT], job);
    if let Some(signal) = caught {
        // SAFETY: raising a signal touches no memory.
        unsafe { libc::raise(signal) };
    }
    done
}

/// Runs a job whose wait for input Ctrl-C interrupts. `None` if it did.
pub fn catch_ctrl_c<T>(job: impl FnOnce() -> T) -> Option<T> {
    let (done, caught) = catching(&[SIGINT], job);
    caught.is_none().then_some(done)
}

pub fn stop_requested() -> bool {
    CAUGHT.load(SeqCst) != 0
}

/// Exits with 1, with no allocation, lock or unwinding, so it can be called from anywhere.
pub fn exit_at_once(message: &str) -> ! {
    static EXITING: AtomicBool = AtomicBool::new(false);
    // Another thread that gets here waits for the first, so the message is written once.
    while EXITING.swap(true, SeqCst) {
        std::hint::spin_loop();
    }
    // SAFETY: the pointer and length are those of a live string, and both calls are allowed in a
    // signal handler.
    unsafe {
        libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
        libc::_exit(1)
    }
}

fn catching<T>(signals: &[c_int], job: impl FnOnce() -> T) -> (T, Option<c_int>) {
    extern "C" fn note(signal: c_int) {
        CAUGHT.store(signal, SeqCst);
    }
    // What `nohup` or a shell has set to be ignored stays ignored.
    let heeded =
        signals.iter().filter(|&&signal| replace(signal, None).sa_sigaction != libc::SIG_IGN);
    let earlier: Vec<_> =
        heeded.map(|&signal| (signal, replace(signal, Some(&calling(note))))).collect();
    let done = job();
    for (signal, action) in earlier {
        replace(signal, Some(&action));
    }
    (done, Some(CAUGHT.swap(0, SeqCst)).filter(|&signal| signal != 0))
}

fn blank() -> sigaction {
    // SAFETY: all zeros is a valid `sigaction`: the default action, with no flags and an empty mask.
    unsafe { std::mem::zeroed() }
}

fn calling(handler: extern "C" fn(c_int)) -> sigaction {
    sigaction { sa_sigaction: handler as usize, ..blank() }
}

/// Gives the action that a signal had, and sets another if one is given.
fn replace(signal: c_int, action: Option<&sigaction>) -> sigaction {
    let mut earlier = blank();
    // SAFETY: both pointers are valid or null. An action is one that the system gave, or calls one
    // of the handlers above, which use only atomics and calls that a handler may make.
    unsafe {
        libc::sigaction(signal, action.map_or(std::ptr::null(), std::ptr::from_ref), &mut earlier)
    };
    earlier
}
