//! Signal handling. On systems other than Unix, the default behaviour is left unchanged.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
mod target;

pub use target::{
    catch_ctrl_c, exit_at_once, install, name_mapped_file, stop_requested, with_graceful_stop,
};
