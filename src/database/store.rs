//! The folder of databases, one file for each rule set.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Access, Database, missing, staging};
use crate::error::{Error, ErrorKind};
use crate::game::Rules;
use crate::platform;
use crate::platform::{cannot_read, cannot_write};

const EXTENSION: &str = "teeko";

/// A folder of databases, each named after its rules. The first solve creates the folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Store {
    folder: PathBuf,
}

impl Store {
    /// The store in a folder.
    pub fn new(folder: impl Into<PathBuf>) -> Store {
        Store { folder: folder.into() }
    }

    /// The store that the command uses: `TEEKO_DATA_DIR`, or else `teeko` in the user's cache
    /// folder.
    pub fn from_env() -> Result<Store, Error> {
        if let Some(folder) = std::env::var_os("TEEKO_DATA_DIR").filter(|folder| !folder.is_empty())
        {
            return Ok(Store::new(folder));
        }
        Ok(Store::new(platform::cache_folder().ok_or_else(no_home)?.join("teeko")))
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Where the database of a rule set is, or would be.
    pub fn path(&self, rules: &Rules) -> PathBuf {
        self.folder.join(format!("{rules}.{EXTENSION}"))
    }

    pub(super) fn create(&self) -> Result<(), Error> {
        fs::create_dir_all(&self.folder).map_err(cannot_write(&self.folder))
    }

    /// Opens the database of a rule set, or gives [`ErrorKind::Missing`].
    pub(super) fn open(&self, rules: &Rules, access: Access) -> Result<Database, Error> {
        let path = self.path(rules);
        match Database::open_for(rules, &path, access) {
            // A folder that cannot be entered also counts as missing. The solve that follows
            // reports the real cause.
            Err(_) if !path.exists() => Err(missing(rules)),
            opened => opened,
        }
    }

    /// The database files in the folder, damaged or not, sorted by name.
    pub fn files(&self) -> Result<Vec<PathBuf>, Error> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(cannot_read(&self.folder))?,
        };
        let paths = entries.map(|entry| Ok(entry.map_err(cannot_read(&self.folder))?.path()));
        let mut paths = paths.collect::<Result<Vec<_>, Error>>()?;
        paths.retain(|path| path.extension().is_some_and(|end| end == EXTENSION) && path.is_file());
        paths.sort();
        Ok(paths)
    }

    /// The rule sets that have a file in the folder, damaged or not.
    pub(super) fn rule_sets(&self) -> Result<Vec<Rules>, Error> {
        let named = |file: PathBuf| {
            file.file_stem()?.to_str()?.parse().ok().filter(|rules| self.path(rules) == file)
        };
        Ok(self.files()?.into_iter().filter_map(named).collect())
    }

    /// Deletes the temporary files that killed solves left in the folder. Every solve does this
    /// too.
    pub fn tidy(&self) {
        staging::remove_abandoned(&self.folder);
    }

    /// Deletes one of [`Store::files`] and returns `true`. For any other path, does nothing and
    /// returns `false`.
    pub fn remove(&self, file: &Path) -> Result<bool, Error> {
        if !self.files()?.iter().any(|listed| listed == file) {
            return Ok(false);
        }
        fs::remove_file(file).map_err(cannot_write(file))?;
        Ok(true)
    }
}

pub(super) fn no_home() -> Error {
    let cause = "there is no home folder to keep databases in";
    Error::new(ErrorKind::Write, cause, "give {data-dir} or set TEEKO_DATA_DIR").blaming("data-dir")
}
