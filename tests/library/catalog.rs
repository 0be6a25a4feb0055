//! When a database is opened and when solved, and reading one without a map.

use std::fs;
use std::sync::mpsc;

use teeko::analysis::Filter;
use teeko::database::{Catalog, Store};
use teeko::error::ErrorKind;
use teeko::proof::Verifier;
use teeko::{Position, Rules};

use crate::{rules, solved, solver};

#[test]
fn a_small_database_is_solved_once_and_a_large_one_never() {
    let folder = tempfile::tempdir().unwrap();
    let (tell, told) = mpsc::channel();
    let catalog = Catalog::new(Some(Store::new(folder.path())), solver())
        .disk_budget(300_000)
        .on_solved(move |database, _| tell.send(database.path().is_some()).unwrap());
    for flags in ["--board 4", "--board 4", "--game dao"] {
        assert_eq!(*catalog.open(&rules(flags)).unwrap().rules(), rules(flags));
    }
    assert!(
        matches!(catalog.open(&rules("--board 6")), Err(ref error) if error.kind() == ErrorKind::Missing)
    );
    assert_eq!(told.try_iter().collect::<Vec<_>>(), [true, false]);
}

#[test]
fn an_unmapped_file_gives_the_same_answers_and_cutting_it_short_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let (store, mapped) = (Store::new(folder.path()), solved(""));
    let catalog = Catalog::new(Some(store.clone()), solver()).unmapped();
    let (database, unread) =
        (catalog.open(&Rules::STANDARD).unwrap(), catalog.open(&Rules::STANDARD).unwrap());
    let samples = [&database, &*mapped].map(|database| {
        database
            .sample(&Filter::default(), 3)
            .unwrap()
            .take(500)
            .map(Result::unwrap)
            .collect::<Vec<_>>()
    });
    assert_eq!(samples[0], samples[1]);
    assert_eq!(database.values(&samples[0]).unwrap(), mapped.values(&samples[0]).unwrap());
    assert_eq!(database.stats().unwrap(), mapped.stats().unwrap());
    assert!(Verifier::new().verify(&database).unwrap().holds());

    fs::write(store.path(&Rules::STANDARD), "").unwrap();
    let start = Position::start(&Rules::STANDARD);
    for error in [unread.value(&start).unwrap_err(), unread.stats().unwrap_err()] {
        assert!(error.to_string().contains("changed it while it was open"), "{error}");
    }
}

#[test]
fn a_preloaded_file_still_answers_once_it_is_cut_short() {
    let folder = tempfile::tempdir().unwrap();
    let (store, rules) = (Store::new(folder.path()), rules("--goals advanced"));
    let database = Catalog::new(Some(store.clone()), solver()).preloaded().open(&rules).unwrap();
    fs::write(store.path(&rules), "").unwrap();
    assert_eq!(database.value(&Position::start(&rules)).unwrap().to_string(), "win in 13");
    assert!(database.check_unchanged().is_err());
}
