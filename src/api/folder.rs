//! The report on the files in a folder of databases.

use std::path::PathBuf;

use serde::Serialize;

use super::fields::{AsText, RuleFields};
use crate::database::{Database, Store};
use crate::error::{Dialect, Explanation};

/// The object of `db list --json`.
#[derive(Clone, Debug, Serialize)]
pub struct FolderReport {
    folder: String,
    databases: Vec<FileFields>,
}

#[derive(Clone, Debug, Serialize)]
struct FileFields {
    name: String,
    path: String,
    bytes: u64,
    #[serde(flatten)]
    contents: Contents,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum Contents {
    Database {
        encoding: &'static str,
        #[serde(flatten)]
        rules: RuleFields,
    },
    Unreadable {
        error: AsText<Explanation>,
    },
}

impl FolderReport {
    /// Opens each of `files` to see what it holds.
    pub fn new(store: &Store, files: &[PathBuf], dialect: &dyn Dialect) -> FolderReport {
        let describe = |file: &PathBuf| FileFields {
            name: file.file_stem().unwrap_or_default().display().to_string(),
            path: file.display().to_string(),
            bytes: file.metadata().map_or(0, |metadata| metadata.len()),
            contents: match Database::open(file) {
                Ok(database) => Contents::Database {
                    encoding: database.encoding().name(),
                    rules: RuleFields::new(database.rules()),
                },
                Err(error) => Contents::Unreadable { error: AsText(error.explain(dialect)) },
            },
        };
        FolderReport {
            folder: store.folder().display().to_string(),
            databases: files.iter().map(describe).collect(),
        }
    }
}
