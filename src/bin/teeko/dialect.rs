//! Words the advice in the library's errors as flags and commands.

use std::path::Path;

use teeko::database::Store;
use teeko::error::{Dialect, SolveAdvice};
use teeko::wording;

pub struct CommandLine;

impl Dialect for CommandLine {
    fn option(&self, name: &str, value: Option<&str>) -> String {
        value.map_or_else(|| format!("--{name}"), |value| format!("--{name} {value}"))
    }

    fn solve(&self, SolveAdvice { rules, options, file }: &SolveAdvice) -> String {
        let mut command = command_for("solve", options);
        if let Some(file) = file {
            let is_stored = |folder: &&Path| {
                folder.is_dir()
                    && rules.parse().is_ok_and(|rules| Store::new(folder).path(&rules) == *file)
            };
            command += &match file.parent().filter(is_stored) {
                Some(folder) => format!(" --data-dir {}", quoted(folder)),
                None => format!(" --output {}", quoted(file)),
            };
        }
        format!("`{command}`")
    }
}

/// The command line that runs a subcommand with these rule options: `teeko stats --board 4`.
pub fn command_for(subcommand: &str, options: &[(&str, Option<String>)]) -> String {
    format!("teeko {subcommand} {}", wording::flags(options)).trim_end().to_owned()
}

/// Quotes a path, so that a shell reads it as one word.
fn quoted(path: &Path) -> String {
    let path = path.display().to_string();
    // Double quotes work in every shell, but a Unix shell still expands these characters in them.
    #[cfg(unix)]
    if path.contains(['$', '`', '"', '\\', '!'])
        && let Ok(quoted) = shlex::try_quote(&path)
    {
        return quoted.into_owned();
    }
    format!("\"{path}\"")
}
