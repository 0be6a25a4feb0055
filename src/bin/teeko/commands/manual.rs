//! `teeko completions` and `teeko man`, both made from the declared arguments.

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
If set to 1, solves with only the instructions that every processor of the architecture has.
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
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn completions(args: &Args, mut command: Command) -> Fallible {
    // The generator panics if it cannot write, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "teeko", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// One page, with a section for each command.
pub fn man(command: Command) -> Fallible {
    let mut page = Vec::new();
    let whole = Man::new(command.clone());
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    whole.render_options_section(&mut page)?;
    for subcommand in command.get_subcommands() {
        describe("teeko", subcommand, &mut page)?;
    }
    page.extend(CLOSING_SECTIONS.as_bytes());
    Ok(io::stdout().write_all(&page)?)
}

fn describe(parent: &str, command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let name = format!("{parent} {}", command.get_name());
    let escaped = |text: Option<&clap::builder::StyledStr>| {
        text.map(|text| text.to_string().replace('-', "\\-")).unwrap_or_default()
    };
    writeln!(page, ".SH \"{}\"\n{}.", name.to_uppercase(), escaped(command.get_about()))?;
    let mut options = Vec::new();
    Man::new(command.clone().disable_help_flag(true)).render_options_section(&mut options)?;
    for line in String::from_utf8_lossy(&options).lines().filter(|line| !line.starts_with(".SH")) {
        writeln!(page, "{line}")?;
    }
    writeln!(page, ".PP\n.nf\n{}\n.fi", escaped(command.get_after_help()))?;
    command.get_subcommands().try_for_each(|subcommand| describe(&name, subcommand, page))
}
