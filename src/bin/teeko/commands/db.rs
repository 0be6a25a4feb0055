//! `teeko db list` and `teeko db remove`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use teeko::{Database, Error, Store};

use crate::context::Context;
use crate::failure::{Failure, Fallible};
use crate::output::{self, BAD, styled};
use crate::{json, wording};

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
        /// Names as `teeko db list` gives them
        #[arg(value_name = "NAME")]
        names: Vec<String>,
        /// Remove every database in the folder
        #[arg(long, conflicts_with = "names")]
        all: bool,
    },
}

pub fn run(context: &Context, args: &Args) -> Fallible {
    match &args.action {
        Action::List { json } => list(context, *json),
        Action::Remove { names, all } => remove(context, names, *all),
    }
}

fn name(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn size(file: &Path) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

/// The file that `--db` or the rule flags pick out.
fn selected(context: &Context, store: &Store) -> Fallible<PathBuf> {
    let rules = context.select()?.rules;
    Ok(context.db.clone().unwrap_or_else(|| store.path(&rules)))
}

fn list(context: &Context, as_json: bool) -> Fallible {
    let store = context.store()?;
    let mut files =
        if context.names_rules() { vec![selected(context, &store)?] } else { store.files()? };
    files.retain(|file| file.exists());
    if as_json {
        let entry = |file: &PathBuf| {
            let place =
                json!({"name": name(file), "path": file.to_string_lossy(), "bytes": size(file)});
            match Database::open(file) {
                Ok(database) => json::merged([
                    place,
                    json!({"encoding": database.encoding().name()}),
                    json::rule_fields(database.rules()),
                ]),
                Err(error) => json::merged([place, json!({"error": error.to_string()})]),
            }
        };
        let databases: Vec<_> = files.iter().map(entry).collect();
        return output::json(
            &json!({"folder": store.folder().to_string_lossy(), "databases": databases}),
        );
    }
    let row = |file: &PathBuf| {
        let (encoding, contents) = match Database::open(file) {
            Ok(database) => {
                (database.encoding().name().to_owned(), wording::rules(database.rules()))
            }
            Err(Error::Damaged { reason, .. }) => (styled(BAD, "damaged"), reason),
            Err(error) => (styled(BAD, "unreadable"), error.to_string()),
        };
        vec![name(file), wording::bytes(size(file)), encoding, contents]
    };
    let table = output::table(&["Name", ">Size", "Encoding", "Rules"], files.iter().map(row));
    let count = wording::counted(files.len() as u64, "database", "databases");
    let total = wording::bytes(files.iter().map(|file| size(file)).sum());
    let footer = format!("{count}, {total}, in {}", store.folder().display());
    output::paragraphs([if files.is_empty() { String::new() } else { table }, footer])
}

fn remove(context: &Context, names: &[String], all: bool) -> Fallible {
    let store = context.store()?;
    let stored = store.files()?;
    let not_stored = |name: &str| {
        let folder = store.folder().display();
        Failure::usage(format!(
            "there is no database {name:?} in {folder}: `teeko db list` gives the names"
        ))
    };
    let named = |wanted: &String| {
        let file = stored.iter().find(|file| {
            name(file) == *wanted || file.file_name().is_some_and(|name| name == &**wanted)
        });
        file.cloned().ok_or_else(|| not_stored(wanted))
    };
    // Every name is checked before anything is removed.
    let doomed = match (all, names.is_empty(), context.names_rules()) {
        (true, _, false) => stored.iter().filter(|file| is_ours(file)).cloned().collect(),
        (false, false, false) => names.iter().map(named).collect::<Fallible<Vec<_>>>()?,
        (false, true, true) => vec![selected(context, &store)?],
        _ => {
            return Err(Failure::usage(
                "say which databases to remove in one way: by name, by rule flags or with --all",
            ));
        }
    };
    store.tidy();
    let mut report = Vec::new();
    for file in doomed {
        let freed = wording::bytes(size(&file));
        if context.db.is_some() {
            fs::remove_file(&file).map_err(|error| {
                Failure::Failed(format!("cannot remove {}: {error}", file.display()))
            })?;
        } else if !store.remove(&file)? && names.is_empty() {
            return Err(not_stored(&name(&file)));
        }
        report.push(format!("Removed {} ({freed})", file.display()));
    }
    output::line(if report.is_empty() {
        "There was nothing to remove.".to_owned()
    } else {
        report.join("\n")
    })
}

/// A database under any name, or a damaged one under a rule set's name.
fn is_ours(file: &Path) -> bool {
    let name = name(file);
    name == "dao"
        || matches!(name.as_bytes(), [b'4'..=b'7', b'x', b'4'..=b'7', b'_', ..])
        || Database::open(file).is_ok()
}
