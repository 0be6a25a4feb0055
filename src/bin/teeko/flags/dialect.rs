//! Words the advice in the library's errors as flags and commands.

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
        let mut command = command_for("solve", rules);
        if let Some(file) = file {
            let is_its_store =
                |folder: &&Path| folder.is_dir() && Store::new(folder).path(rules) == file;
            command += &match file.parent().filter(is_its_store) {
                Some(folder) => format!(" --data-dir {}", quoted(folder)),
                None => format!(" --output {}", quoted(file)),
            };
        }
        Some(format!("`{command}`"))
    }
}

/// The command line that runs a subcommand under these rules: `teeko stats --board 4`.
pub fn command_for(subcommand: &str, rules: &Rules) -> String {
    format!("teeko {subcommand} {}", rules.flags()).trim_end().to_owned()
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
