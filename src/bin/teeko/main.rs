//! The `teeko` command: arguments, text and HTTP around the library. No game logic.

mod args;
mod board;
mod commands;
mod context;
mod failure;
mod input;
mod json;
mod keyboard;
mod logs;
mod output;
mod progress;
mod rulebook;
#[cfg(feature = "serve")]
mod serve;
mod steele;
mod wording;

use std::process::ExitCode;

use args::{Cli, Command};
use failure::Fallible;

fn main() -> ExitCode {
    // Caught, a file-size limit fails the write with an error instead of killing the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    run(Cli::read()).map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}

fn run(Cli { context, command }: Cli) -> Fallible {
    match command {
        Command::Solve(args) => commands::solve::run(&context, &args),
        Command::Query(args) => commands::query::run(&context, &args),
        Command::Verify(args) => commands::verify::run(&context, &args),
        Command::Stats(args) => commands::stats::run(&context, &args),
        Command::Review(args) => commands::review::run(&context, &args),
        Command::Rules(args) => commands::rules::run(&context, &args),
        Command::Play(args) => commands::play::run(context, &args),
        Command::Sample(args) => commands::sample::run(&context, &args),
        #[cfg(feature = "serve")]
        Command::Serve(args) => serve::run(&context, &args),
        Command::Db(args) => commands::db::run(&context, &args),
        Command::Completions(args) => commands::manual::completions(&args, args::command()),
        Command::Man => commands::manual::man(args::command()),
    }
}
