//! Puts the native `teeko` command where a wheel keeps its scripts.
//!
//! Maturin packs a module or a program, but not both. Running the command through a Python entry
//! point instead would make it start slowly, and lose its allocator and its signal handlers.

use std::env::{self, var};
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    println!("cargo::rerun-if-env-changed=TEEKO_COMMAND");
    if env::var_os("CARGO_FEATURE_COMMAND").is_none() {
        return Ok(());
    }
    for source in ["Cargo.toml", "Cargo.lock", "src", "data/steele.tsv", "web/page"] {
        println!("cargo::rerun-if-changed=../../{source}");
    }
    let out = PathBuf::from(var("OUT_DIR")?);
    // Under pip, the backend has built the command already.
    let command = match env::var_os("TEEKO_COMMAND") {
        Some(built) => PathBuf::from(built),
        None => build_command(&out)?,
    };
    let scripts = out.join(format!("teeko-{}.data/scripts", var("CARGO_PKG_VERSION")?));
    fs::create_dir_all(&scripts)?;
    fs::copy(&command, scripts.join(command.file_name().ok_or("the command has no name")?))?;
    Ok(())
}

/// Builds the command for this build's target, and returns its path.
fn build_command(out: &Path) -> Fallible<PathBuf> {
    let mut cargo = Command::new(var("CARGO")?);
    cargo.args(["install", "--locked", "--no-track", "--force", "--path", "../..", "--root"]);
    cargo.arg(out);
    if var("TARGET")? != var("HOST")? {
        cargo.args(["--target", &var("TARGET")?]);
    }
    // The build that runs this script has locked its own folder.
    let folder = out.join("target");
    cargo.env("CARGO_TARGET_DIR", &folder).env("CARGO_BUILD_BUILD_DIR", &folder);
    if !cargo.status()?.success() {
        return Err("the teeko command did not build".into());
    }
    Ok(out.join(if var("CARGO_CFG_TARGET_OS")? == "windows" {
        "bin/teeko.exe"
    } else {
        "bin/teeko"
    }))
}
