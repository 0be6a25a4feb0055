//! The `teeko` command. It reads arguments and input, calls the library, and prints or serves the
//! results. All game logic is in the library.

mod allocator;
mod args;
mod board;
mod commands;
mod dialect;
mod failure;
mod flags;
mod input;
mod output;
mod programs;
mod selection;
#[cfg(feature = "serve")]
mod serve;
#[cfg_attr(unix, path = "signals/unix.rs")]
#[cfg_attr(not(unix), path = "signals/other.rs")]
mod signals;
mod text;

use std::process::ExitCode;

use args::{Cli, Command};
use failure::{Failure, Fallible};

fn main() -> ExitCode {
    signals::install();
    let (code, message) = match Cli::read().and_then(run) {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Failed(message)) => (1, message),
        Err(Failure::Usage(message)) => (2, message),
    };
    output::error(message);
    ExitCode::from(code)
}

fn run(Cli { flags, command }: Cli) -> Fallible {
    match command {
        Command::Solve(args) => commands::solve::run(&flags, &args),
        Command::Query(args) => commands::query::run(&flags, &args),
        Command::Verify(args) => commands::verify::run(&flags, &args),
        Command::Export(args) => commands::export::run(&flags, &args),
        Command::Strategy(args) => commands::strategy::run(&flags, &args),
        Command::Stats(args) => commands::stats::run(&flags, &args),
        Command::Review(args) => commands::review::run(&flags, &args),
        Command::Rules(args) => commands::rules::run(&flags, &args),
        Command::Play(args) => commands::play::run(&flags, &args),
        Command::Engine(args) => commands::engine::run(&flags, &args),
        Command::Grade(args) => commands::grade::run(&flags, &args),
        Command::Sample(args) => commands::sample::run(&flags, &args),
        #[cfg(feature = "serve")]
        Command::Serve(args) => serve::run(&flags, &args),
        Command::Db(args) => commands::db::run(&flags, &args),
        Command::Completions(args) => commands::manual::completions(&args, args::command()),
        Command::Man => commands::manual::man(args::command()),
    }
}
