//! Mends, spelled as flags and commands.

use std::path::Path;

use teeko::Rules;
use teeko::database::Store;
use teeko::error::Dialect;

pub struct CommandLine;

impl Dialect for CommandLine {
    fn option(&self, name: &str, value: Option<&str>) -> String {
        value.map_or_else(|| format!("--{name}"), |value| format!("--{name} {value}"))
    }

    fn solve(&self, rules: &Rules, file: Option<&Path>) -> Option<String> {
        let place = file.map(|file| {
            let holds_it =
                |folder: &&Path| folder.is_dir() && Store::new(folder).path(rules) == file;
            match file.parent().filter(holds_it) {
                Some(folder) => format!(" --data-dir {}", quoted(folder)),
                None => format!(" --output {}", quoted(file)),
            }
        });
        let solve = format!("teeko solve {}", rules.flags());
        Some(format!("`{}{}`", solve.trim_end(), place.unwrap_or_default()))
    }
}

/// A path that stays one word of text when the command is pasted into a shell.
fn quoted(path: &Path) -> String {
    let path = path.display().to_string();
    // Double quotes suit every shell, but a Unix one still acts on these inside them.
    let is_active = cfg!(unix) && path.contains(['$', '`', '"', '\\', '!']);
    shlex::try_quote(&path)
        .ok()
        .filter(|_| is_active)
        .map_or_else(|| format!("\"{path}\""), String::from)
}
