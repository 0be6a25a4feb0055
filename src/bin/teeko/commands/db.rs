//! `teeko db list` and `teeko db remove`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use teeko::database::Store;
use teeko::error::ErrorKind;
use teeko::report::FileReport;
use teeko::{Database, Rules, wording};

use crate::dialect::CommandLine;
use crate::failure::{Failure, Fallible};
use crate::flags::GlobalFlags;
use crate::output;
use crate::selection::{self, Selection};
use crate::text::{self, BAD, printable, styled};

const LIST_EXAMPLES: &str = "\
Examples:
  teeko db list
  teeko db list --json";

const REMOVE_EXAMPLES: &str = "\
Examples:
  teeko db remove 5x5_advanced dao
  teeko db remove --board 6
  teeko db remove --all";

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  teeko db list\n  teeko db remove --all")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the stored databases, or the one that the rule flags select
    #[command(after_help = LIST_EXAMPLES)]
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Remove stored databases, by name or by rule flags
    #[command(after_help = REMOVE_EXAMPLES)]
    Remove {
        /// The names of the databases, as `teeko db list` shows them
        #[arg(value_name = "NAME")]
        names: Vec<String>,
        /// Remove every database in the folder
        #[arg(long, conflicts_with = "names")]
        all: bool,
    },
}

/// The object of `db list --json`.
#[derive(Serialize)]
struct Folder {
    folder: String,
    databases: Vec<FileReport>,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    match &args.action {
        Action::List { json } => list(flags, *json),
        Action::Remove { names, all } => remove(flags, names, *all),
    }
}

fn name(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn size(file: &Path) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

/// The file that `--db` or the rule flags select.
fn selected(flags: &GlobalFlags, store: &Store) -> Fallible<PathBuf> {
    let rules = Selection::new(flags)?.rules;
    Ok(flags.db.clone().unwrap_or_else(|| store.path(&rules)))
}

fn list(flags: &GlobalFlags, as_json: bool) -> Fallible {
    let store = selection::store(flags)?;
    // Remove the temporary files of killed solves, which take up disk but would not be listed.
    store.tidy();
    let mut files =
        if flags.names_rules() { vec![selected(flags, &store)?] } else { store.files()? };
    files.retain(|file| file.exists());
    let own_file = flags.db.as_ref().and_then(|file| std::path::absolute(file).ok());
    let folder = own_file.as_deref().and_then(Path::parent).unwrap_or(store.folder()).display();
    if as_json {
        let databases: Vec<_> =
            files.iter().map(|file| FileReport::new(file, &CommandLine)).collect();
        return output::json(&Folder { folder: folder.to_string(), databases });
    }
    let row = |file: &PathBuf| {
        let (encoding, contents) = match Database::open(file) {
            Ok(database) => {
                (database.encoding().name().to_owned(), wording::title(database.rules()))
            }
            Err(error) if error.kind() == ErrorKind::Damaged => {
                (styled(BAD, "damaged"), printable(error.cause()))
            }
            Err(error) => (styled(BAD, "unreadable"), printable(error.explain(&CommandLine))),
        };
        vec![printable(name(file)), text::bytes(size(file)), encoding, contents]
    };
    let table = text::table(&["Name", ">Size", "Encoding", "Rules"], files.iter().map(row));
    let count = text::counted(files.len() as u64, "database", "databases");
    let total = text::bytes(files.iter().map(|file| size(file)).sum());
    let footer = format!("{count}, {total}, in {}", printable(folder));
    output::paragraphs([if files.is_empty() { String::new() } else { table }, footer])
}

fn remove(flags: &GlobalFlags, names: &[String], all: bool) -> Fallible {
    let store = selection::store(flags)?;
    // Every name is checked here, before any file is removed.
    let files = match (all, !names.is_empty(), flags.names_rules()) {
        (true, false, false) => {
            store.files()?.into_iter().filter(|file| is_database(file)).collect()
        }
        (false, true, false) => find_named(&store, names)?,
        (false, false, true) => vec![selected(flags, &store)?],
        _ => {
            return Err(Failure::usage(
                "say which databases to remove, with only one of these: names, rule flags or --all",
            ));
        }
    };
    store.tidy();
    if files.is_empty() {
        return output::line("There was nothing to remove.");
    }
    let mut report = Vec::new();
    for file in files {
        let freed = text::bytes(size(&file));
        if flags.db.is_some() {
            fs::remove_file(&file).map_err(|error| {
                let mend = "Close any program that has it open, and check its permissions";
                Failure::Failed(format!("cannot remove {}: {error}. {mend}", file.display()))
            })?;
        } else if !store.remove(&file)? {
            return Err(not_stored(&store, &name(&file)));
        }
        report.push(format!("Removed {} ({freed})", printable(file.display())));
    }
    output::line(report.join("\n"))
}

/// The stored files with these names, each of which may be given with or without its extension.
fn find_named(store: &Store, names: &[String]) -> Fallible<Vec<PathBuf>> {
    let stored = store.files()?;
    let find = |wanted: &String| {
        let matches =
            |file: &&PathBuf| name(file) == *wanted || file.file_name() == Some(wanted.as_ref());
        stored.iter().find(matches).cloned().ok_or_else(|| not_stored(store, wanted))
    };
    let files: BTreeSet<_> = names.iter().map(find).collect::<Fallible<_>>()?;
    Ok(files.into_iter().collect())
}

fn not_stored(store: &Store, name: &str) -> Failure {
    let folder = store.folder().display();
    Failure::usage(format!(
        "there is no database {name:?} in {folder}: `teeko db list` gives the names"
    ))
}

/// Whether the file opens as a database, or is named after a rule set and so is a damaged database.
fn is_database(file: &Path) -> bool {
    name(file).parse::<Rules>().is_ok() || Database::open(file).is_ok()
}
