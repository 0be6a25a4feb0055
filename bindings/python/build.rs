//! Builds the native `teeko` command, and puts it where a wheel keeps its scripts.
//!
//! Maturin packs a module or a program, but not both. Running the command through a Python entry
//! point instead would make it start slowly, and lose its allocator and its signal handlers.

use std::env::{self, var};
use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_COMMAND").is_none() {
        return Ok(());
    }
    for source in ["Cargo.toml", "Cargo.lock", "src", "data/steele.tsv", "web/page"] {
        println!("cargo::rerun-if-changed=../../{source}");
    }
    let out = PathBuf::from(var("OUT_DIR")?);
    let mut cargo = Command::new(var("CARGO")?);
    cargo.args(["install", "--locked", "--no-track", "--force", "--path", "../..", "--root"]);
    cargo.arg(&out);
    if var("TARGET")? != var("HOST")? {
        cargo.args(["--target", &var("TARGET")?]);
    }
    // `cargo install` builds in the release folder, which an outer release build has locked.
    if var("PROFILE")? == "release" {
        let folder = out.join("target");
        cargo.env("CARGO_TARGET_DIR", &folder).env("CARGO_BUILD_BUILD_DIR", &folder);
    }
    if !cargo.status()?.success() {
        return Err("the teeko command did not build".into());
    }
    let scripts = out.join(format!("teeko-{}.data/scripts", var("CARGO_PKG_VERSION")?));
    fs::create_dir_all(&scripts)?;
    for program in fs::read_dir(out.join("bin"))? {
        let program = program?;
        fs::rename(program.path(), scripts.join(program.file_name()))?;
    }
    Ok(())
}
