//! What the process does about signals. Elsewhere than on Unix, the system's defaults stand.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
mod target;

pub use target::{
    catch_ctrl_c, defer_stops, exit_at_once, install, name_mapped_file, stop_requested,
};
