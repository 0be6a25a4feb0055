//! `teeko completions` and `teeko man`, both generated from the definitions of the arguments.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::failure::Fallible;

const EXAMPLES: &str = "\
Examples:
  teeko completions bash > ~/.local/share/bash-completion/completions/teeko
  teeko completions zsh > ~/.zfunc/_teeko
  teeko completions fish > ~/.config/fish/completions/teeko.fish";

const CLOSING_SECTIONS: &str = "\
.SH ENVIRONMENT
.TP
TEEKO_DATA_DIR
The folder of databases, unless \\-\\-data\\-dir names one.
.TP
TEEKO_PORTABLE
If set to 1, the solver uses no optional processor instructions, such as AVX2.
.TP
NO_COLOR
If set, turns colours off.
.SH \"EXIT STATUS\"
0 when done; 1 for a failed proof, a damaged or unreadable file, or too little memory or disk;
2 for bad usage or bad input.
";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that the script is for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn completions(args: &Args, mut command: Command) -> Fallible {
    // Generate into memory, because `generate` panics if a write fails, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "teeko", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// Prints one manual page, with a section for each command.
pub fn man(command: Command) -> Fallible {
    let mut page = Vec::new();
    let man = Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    for subcommand in command.get_subcommands() {
        write_section("teeko", subcommand, &mut page)?;
    }
    page.extend(CLOSING_SECTIONS.as_bytes());
    Ok(io::stdout().write_all(&page)?)
}

fn write_section(parent: &str, command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let name = format!("{parent} {}", command.get_name());
    let escaped = |text: Option<&clap::builder::StyledStr>| {
        text.map(|text| text.to_string().replace('-', "\\-")).unwrap_or_default()
    };
    writeln!(page, ".SH \"{}\"\n{}.", name.to_uppercase(), escaped(command.get_about()))?;
    let mut options = Vec::new();
    Man::new(command.clone().disable_help_flag(true)).render_options_section(&mut options)?;
    // Leave out the OPTIONS heading, so that the options stay in this command's section.
    for line in String::from_utf8_lossy(&options).lines().filter(|line| !line.starts_with(".SH")) {
        writeln!(page, "{line}")?;
    }
    writeln!(page, ".PP\n.nf\n{}\n.fi", escaped(command.get_after_help()))?;
    command.get_subcommands().try_for_each(|subcommand| write_section(&name, subcommand, page))
}
