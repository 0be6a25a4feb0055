//! Without process groups, only the program itself is killed.

use std::process::{Child, Command};

pub fn set_apart(_: &mut Command) {}

pub fn kill(child: &mut Child) {
    let _ = child.kill();
    let _ = child.wait();
}
