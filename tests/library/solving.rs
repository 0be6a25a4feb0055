//! What must hold of any solve.

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::{Arc, Mutex};

use teeko::analysis::Filter;
use teeko::database::{Encoding, Index, Store};
use teeko::error::ErrorKind;
use teeko::game::Cell;
use teeko::progress::{Stage, Watch};
use teeko::proof::Verifier;
use teeko::{Database, Position, Rules, Solver};

use crate::{position, rules, solved, solver};

#[test]
fn the_file_is_the_same_for_any_threads_and_vector_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("db");
    for (flags, encoding) in [
        ("--drops alternate", Encoding::Dense),
        ("--scoring tournament", Encoding::Dense),
        ("--game dao", Encoding::Dense),
        ("--game neutreeko", Encoding::Dense),
        ("--board 4", Encoding::Compact),
    ] {
        let files = [(1, false), (2, true), (5, false)].map(|(threads, portable)| {
            let solver = Solver::new()
                .encoding(encoding)
                .portable(portable)
                .threads(NonZeroUsize::new(threads).unwrap());
            solver.solve_to(&rules(flags), &path).unwrap();
            fs::read(&path).unwrap()
        });
        assert!(files.iter().all(|file| *file == files[0]), "{flags}");
    }
}

#[test]
fn sharing_a_move_phase_changes_no_byte() {
    let folder = tempfile::tempdir().unwrap();
    let (store, alone) = (Store::new(folder.path()), folder.path().join("alone"));
    let rule_sets =
        ["--board 4", "--board 4 --drops alternate", "--board 4 --goals line", "--board 4"]
            .map(rules);
    solver().solve_into(&store, &rule_sets).unwrap();
    for rules in &rule_sets {
        solver().solve_to(rules, &alone).unwrap();
        assert!(fs::read(&alone).unwrap() == fs::read(store.path(rules)).unwrap(), "{rules}");
    }
}

#[test]
fn values_are_the_same_under_all_eight_symmetries() {
    for flags in [
        "--goals advanced --drops alternate",
        "--movement knight",
        "--game dao",
        "--game neutreeko",
    ] {
        let database = solved(flags);
        let last = database.rules().board() - 1;
        for position in
            database.sample(&Filter::default(), 1).unwrap().take(5000).map(Result::unwrap)
        {
            let cells = (0..=last)
                .flat_map(|file| (0..=last).map(move |rank| Cell::new(file, rank).unwrap()));
            let mut stones: Vec<_> =
                cells.filter_map(|cell| Some((cell, position.stone(cell)?))).collect();
            for turn in 0..8 {
                for (cell, _) in &mut stones {
                    let (file, rank) = (cell.file(), cell.rank());
                    *cell = if turn == 4 {
                        Cell::new(rank, file)
                    } else {
                        Cell::new(rank, last - file)
                    }
                    .unwrap();
                }
                let image =
                    Position::new(database.rules(), stones.clone(), Some(position.to_move()))
                        .unwrap();
                assert_eq!(database.value(&image).unwrap(), database.value(&position).unwrap());
            }
        }
    }
}

#[test]
fn many_values_at_once_are_those_of_each_position_in_order() {
    for encoding in [Encoding::Dense, Encoding::Compact] {
        let database = solver().encoding(encoding).solve(&rules("--board 4")).unwrap();
        let samples = database.sample(&Filter::default(), 2).unwrap();
        let positions: Vec<_> = samples.take(1000).map(Result::unwrap).collect();
        let each: Vec<_> = positions.iter().map(|p| database.value(p).unwrap()).collect();
        for count in [0, 1, 255, 256, 257, 1000] {
            assert_eq!(database.values(&positions[..count]).unwrap(), each[..count]);
        }
    }
}

#[test]
fn the_compact_standard_table_is_under_a_megabyte_with_the_same_answers() {
    let folder = tempfile::tempdir().unwrap();
    for flags in ["", "--scoring tournament --drops two-move-standard --no-centre"] {
        let compact = solver()
            .encoding(Encoding::Compact)
            .solve_to(&rules(flags), folder.path().join("db"))
            .unwrap();
        assert!(compact.bytes <= 1_000_000 || !flags.is_empty(), "{} bytes", compact.bytes);
        let (compact, dense) = (compact.database, solved(flags));
        let index = Index::new(dense.rules());
        let slots = (0..index.slots()).step_by(2003).chain(index.slots() - 2000..index.slots());
        for position in slots.filter_map(|slot| index.unrank(slot)) {
            assert_eq!(compact.moves(&position).unwrap(), dense.moves(&position).unwrap());
            assert_eq!(compact.value(&position).unwrap(), dense.value(&position).unwrap());
        }
        assert_eq!(compact.stats().unwrap(), dense.stats().unwrap());
    }
}

#[test]
fn the_proof_visits_every_slot_of_related_rule_sets() {
    let scored = ["", " --drops alternate", " --drops one-move-standard --no-centre"]
        .map(|more| format!("--scoring tournament{more}"));
    let others = [
        "--movement knight --goals line,diamond --no-centre",
        "--movement orthogonal --drops three-move-standard",
    ];
    let databases: Vec<_> = scored.iter().map(String::as_str).chain(others).map(solved).collect();
    let mut verifier = Verifier::new();
    for database in &databases {
        let proof = verifier.verify(database).unwrap();
        assert!(proof.holds(), "{database:?}: {:?}", proof.faults);
        assert_eq!(proof.entries, Index::new(database.rules()).slots() as u64);
    }
}

#[test]
fn progress_goes_through_the_stages_in_order() {
    let stages = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&stages);
    let folder = tempfile::tempdir().unwrap();
    let solver = solver()
        .watch(Watch::new().on_progress(move |progress| seen.lock().unwrap().push(progress.stage)));
    solver.solve_to(&rules("--board 4"), folder.path().join("db")).unwrap();
    stages.lock().unwrap().dedup();
    assert_eq!(
        *stages.lock().unwrap(),
        [Stage::Moves, Stage::Tabulating, Stage::Drops, Stage::Writing]
    );
}

#[test]
fn a_solve_cancelled_at_any_stage_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("db");
    fs::write(&path, "").unwrap();
    for stage in [Stage::Moves, Stage::Tabulating, Stage::Drops, Stage::Writing] {
        let reached = Arc::new(Mutex::new(false));
        let noted = Arc::clone(&reached);
        let solver = solver().watch(
            Watch::new()
                .on_progress(move |progress| *noted.lock().unwrap() |= progress.stage == stage)
                .cancel_when(move || *reached.lock().unwrap()),
        );
        assert!(
            matches!(solver.solve_to(&rules("--board 4"), &path), Err(ref error) if error.kind() == ErrorKind::Cancelled)
        );
        assert_eq!(
            (fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()),
            (vec![], 1)
        );
    }
}

#[test]
fn a_proof_can_be_cancelled() {
    let database = solved("--board 4");
    let proof =
        teeko::proof::Verifier::new().watch(Watch::new().cancel_when(|| true)).verify(&database);
    assert!(matches!(proof, Err(ref error) if error.kind() == ErrorKind::Cancelled));
}

#[test]
fn a_position_of_other_rules_is_an_error() {
    let small = position(&solved("--board 4"), "..../..../..../....");
    assert!(
        matches!(solved("").value(&small), Err(ref error) if error.kind() == ErrorKind::Request)
    );
    assert!(
        matches!(solved("").moves(&small), Err(ref error) if error.kind() == ErrorKind::Request)
    );
    let mixed = [Position::start(&Rules::STANDARD), small];
    assert!(
        matches!(solved("").values(&mixed), Err(ref error) if error.kind() == ErrorKind::Request)
    );
    assert_eq!(Index::new(&Rules::STANDARD).rank(&small), None);
}

#[test]
fn a_store_opens_only_the_rules_that_a_name_promises() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path().join("new"));
    assert!(!store.folder().exists());

    solver().open_or_solve(&store, &Rules::DAO).unwrap();
    fs::rename(store.path(&Rules::DAO), store.path(&Rules::STANDARD)).unwrap();
    let error = solver().open_or_solve(&store, &Rules::STANDARD).unwrap_err().to_string();
    assert!(
        error.contains("it holds the rules dao") && error.contains("a solve of 5x5_standard"),
        "{error}"
    );
}

#[test]
fn files_of_every_format_version_open_and_are_proved_and_dense_ones_are_made_again_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        (
            "1/dense",
            "--board 4 --goals line,square3,diamond --drops two-move-standard --movement knight",
            Encoding::Dense,
        ),
        ("1/compact", "--game dao", Encoding::Compact),
        (
            "2/dense",
            "--board 4 --goals line,hollow-diamond,tilted-square,xxx/oxo \
             --drops one-move-alternate --movement orthogonal",
            Encoding::Dense,
        ),
        (
            "2/compact",
            "--board 4 --goals line,hollow-square3,tilted-square,xxx/oxo --movement knight",
            Encoding::Compact,
        ),
        ("3/dense", "--game neutreeko", Encoding::Dense),
        ("3/compact", "--game neutreeko", Encoding::Compact),
    ];
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    let format_folders = (1..).map_while(|n| tests.join(format!("format-{n}")).read_dir().ok());
    assert_eq!(format_folders.flatten().count(), files.len(), "a released file is not listed");
    for (name, flags, encoding) in files {
        let path = tests.join(format!("format-{name}.teeko"));
        let database = Database::open(&path).unwrap();
        assert_eq!((*database.rules(), database.encoding()), (rules(flags), encoding));
        assert!(Verifier::new().verify(&database).unwrap().holds());
        assert_eq!(database.stats().unwrap(), solved(flags).stats().unwrap());
        if encoding == Encoding::Dense {
            solver().solve_to(&rules(flags), folder.path().join("db")).unwrap();
            assert!(fs::read(folder.path().join("db")).unwrap() == fs::read(path).unwrap());
        }
    }
}
