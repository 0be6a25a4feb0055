//! Damaged and forged files: an error or the right answer, and never a passed proof.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, UNIX_EPOCH};

use teeko::analysis::Filter;
use teeko::database::{Encoding, Index};
use teeko::error::ErrorKind;
use teeko::proof::{Proof, Verifier};
use teeko::{Database, Error, Position, Value};
use tempfile::TempDir;

use crate::forge::{self, HEADER};
use crate::{position, rules, solved, solver};

struct Original {
    folder: TempDir,
    sound: Vec<u8>,
}

impl Original {
    fn new(flags: &str, encoding: Encoding) -> Original {
        let mut original = Original { folder: tempfile::tempdir().unwrap(), sound: Vec::new() };
        solver().encoding(encoding).solve_to(&rules(flags), original.path()).unwrap();
        original.sound = fs::read(original.path()).unwrap();
        original
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join("copy.teeko")
    }

    fn open(&self, change: impl FnOnce(&mut Vec<u8>)) -> Result<Database, Error> {
        let mut file = self.sound.clone();
        change(&mut file);
        // Write a new file each time, because an earlier one may still be mapped.
        fs::remove_file(self.path()).unwrap();
        fs::write(self.path(), file).unwrap();
        Database::open(self.path())
    }

    fn forged(&self, change: impl FnOnce(&mut Vec<u8>)) -> Result<Database, Error> {
        self.open(|file| {
            change(file);
            forge::reseal(file);
        })
    }
}

fn prove(database: &Database) -> Proof {
    Verifier::new().verify(database).unwrap()
}

fn is_proved(database: &Database) -> bool {
    Verifier::new().verify(database).is_ok_and(|proof| proof.holds())
}

/// An offset in the header, in the directory or anywhere in the file, each about as often.
fn some_offset(random: &mut fastrand::Rng, len: usize) -> usize {
    let regions = [0..64, 0..HEADER, len - 48..len, 0..len, HEADER..len];
    let region = random.choice(regions).unwrap();
    random.usize(region)
}

#[test]
fn truncations_and_bit_flips_never_give_a_wrong_answer_or_a_proof() {
    let truth = solved("--board 4");
    let probes = truth.sample(&Filter::default(), 4).unwrap().take(40).map(Result::unwrap);
    let probes: Vec<_> = probes.chain([Position::start(truth.rules())]).collect();
    let values = truth.values(&probes).unwrap();
    let mut random = fastrand::Rng::with_seed(1998);
    for encoding in [Encoding::Dense, Encoding::Compact] {
        let original = Original::new("--board 4", encoding);
        let mut opened = 0;
        for case in 0..2000 {
            let (at, bit) = (some_offset(&mut random, original.sound.len()), random.u8(..8));
            let damage = |file: &mut Vec<u8>| {
                if case % 4 == 0 { file.truncate(at) } else { file[at] ^= 1 << bit }
            };
            let Ok(database) = original.open(damage) else { continue };
            opened += 1;
            if let Ok(answers) = database.values(&probes) {
                assert_eq!(answers, values, "{encoding:?}, case {case}");
            }
            for (position, right) in probes.iter().zip(&values) {
                match database.value(position) {
                    Ok(value) => assert_eq!(value, *right, "{encoding:?}, case {case}"),
                    Err(error) => {
                        assert!(error.to_string().contains("copy.teeko"), "{error}")
                    }
                }
            }
            assert!(!is_proved(&database), "{encoding:?}, case {case}");
        }
        assert!(opened > 500, "the damage must get past the header too");
    }
}

#[test]
fn forged_files_reach_the_decoder_without_a_panic_or_a_false_proof() {
    let truth = solved("--board 4").stats().unwrap();
    let mut random = fastrand::Rng::with_seed(90);
    for encoding in [Encoding::Dense, Encoding::Compact] {
        let original = Original::new("--board 4", encoding);
        for _ in 0..150 {
            let (at, byte) = (some_offset(&mut random, original.sound.len()), random.u8(..));
            let Ok(database) = original.forged(|file| file[at] = byte) else { continue };
            let start = Position::start(database.rules());
            let _ = (database.moves(&start), database.main_line(&start));
            let _ = database.sample(&Filter::default(), 0).map(|samples| samples.take(20).count());
            if is_proved(&database) && *database.rules() == rules("--board 4") {
                assert_eq!(database.stats().unwrap(), truth);
            }
        }
    }
}

#[test]
fn the_proof_names_an_entry_with_a_wrong_outcome_or_distance() {
    let original = Original::new("", Encoding::Dense);
    let lost_in_two = position(&solved(""), "...../.rb.r/..b../.bb../.r.r. r");
    let slot = Index::new(lost_in_two.rules()).rank(&lost_in_two).unwrap();
    for (outcome, plies, stored) in
        [(b'D', 0, "draw"), (b'W', 3, "win in 3"), (b'L', 4, "loss in 4")]
    {
        let database = original
            .forged(|file| file[HEADER + slot] = forge::code(file, outcome, plies))
            .unwrap();
        let proof = prove(&database);
        let fault = proof.faults.iter().find(|fault| fault.slot == slot).unwrap();
        assert_eq!(
            [fault.stored, fault.derived].map(|value| value.unwrap().to_string()),
            [stored, "loss in 2"]
        );
        assert_eq!(solved("").value(&fault.position.unwrap()).ok(), fault.derived);
    }
}

#[test]
fn the_proof_catches_any_slot_even_after_proving_the_sound_file() {
    for flags in ["--board 4 --drops alternate", "--game dao", "--game neutreeko"] {
        let (original, sound) = (Original::new(flags, Encoding::Dense), solved(flags));
        let slots = Index::new(sound.rules()).slots();
        // The first row holds a goal, so its slots are no positions. The last slot is the start.
        let chosen = (0..slots).step_by(slots / 40).chain([slots - 20, slots - 2, slots - 1]);
        let forge =
            |slot| original.forged(|file| file[HEADER + slot] = file[HEADER + slot] % 9 + 1);
        let forged: Vec<_> = chosen.map(|slot| (slot, forge(slot).unwrap())).collect();
        let mut verifier = Verifier::new();
        assert!(verifier.verify(&sound).unwrap().holds());
        for &(slot, ref database) in &forged {
            let proof = verifier.verify(database).unwrap();
            assert!(proof.faults.iter().any(|fault| fault.slot == slot), "{flags}: slot {slot}");
        }
    }
}

#[test]
fn the_proof_catches_sound_entries_under_the_wrong_rules() {
    const DROPS: usize = 19;
    const NO_CENTRE: usize = 20;
    let (original, sound) =
        (Original::new("--goals advanced", Encoding::Dense), solved("--goals advanced"));
    let forged = [DROPS, NO_CENTRE].map(|at| original.forged(|file| file[at] = 1).unwrap());
    let mut verifier = Verifier::new();
    assert!(verifier.verify(&sound).unwrap().holds());
    assert!(!verifier.verify(&forged[0]).unwrap().holds());
    assert_eq!(verifier.verify(&forged[1]).unwrap().faults[0].derived, Some(Value::DRAW));
}

#[test]
fn the_proof_catches_a_loss_added_to_or_missing_from_a_compact_file() {
    // Dao's table has two blocks. Its second is replaced, and the lengths are mended to match.
    let original = Original::new("--game dao", Encoding::Compact);
    let directory = original.sound.len() - 24;
    let start = u64::from_le_bytes(*original.sound[directory..].first_chunk().unwrap()) as usize;
    let codes = zstd::bulk::decompress(&original.sound[start..directory], 1 << 16).unwrap();
    let lost_in = |plies| forge::code(&original.sound, b'L', plies);
    for (from, to) in
        [(lost_in(2), lost_in(2)), (lost_in(2), 0), (lost_in(2), lost_in(4)), (0, lost_in(6))]
    {
        let mut codes = codes.clone();
        *codes.iter_mut().find(|code| **code == from).unwrap() = to;
        let database = original.forged(|file| {
            file.splice(start..directory, zstd::bulk::compress(&codes, 1).unwrap());
            let (len, end) = (file.len(), file.len() as u64 - 24);
            for (at, number) in [(32, len as u64), (48, end), (len - 12, end)] {
                file[at..at + 8].copy_from_slice(&number.to_le_bytes());
            }
        });
        assert_eq!(prove(&database.unwrap()).holds(), from == to, "{from} to {to}");
    }
}

#[test]
fn empty_foreign_and_newer_files_are_refused_as_such() {
    let original = Original::new("--game dao", Encoding::Dense);
    let refusal = |change: &dyn Fn(&mut Vec<u8>)| original.open(change).unwrap_err();
    assert!(refusal(&Vec::clear).to_string().contains("it is empty"));
    assert!(
        refusal(&|file| *file = b"name,score\n".repeat(900))
            .to_string()
            .contains("does not begin as a teeko database")
    );
    assert!(refusal(&|file| file.push(0)).to_string().contains("a solve of dao"));
    assert!(
        matches!(refusal(&|file| file[8] = 4), ref error if error.kind() == ErrorKind::NewerFormat)
    );
    assert!(
        matches!(Database::open(original.folder.path()), Err(ref error) if error.kind() == ErrorKind::Read)
    );
}

#[test]
fn a_header_that_claims_huge_sizes_is_refused() {
    for encoding in [Encoding::Dense, Encoding::Compact] {
        let original = Original::new("--board 4", encoding);
        for (at, huge) in
            [32, 40, 48, 56].into_iter().flat_map(|at| [(at, 1 << 40), (at, u64::MAX)])
        {
            let opened =
                original.forged(|file| file[at..at + 8].copy_from_slice(&u64::to_le_bytes(huge)));
            assert!(
                matches!(opened, Err(ref error) if error.kind() == ErrorKind::Damaged),
                "{at}: {opened:?}"
            );
        }
        assert!(
            matches!(original.forged(|file| file[17] = 7), Err(ref error) if error.kind() == ErrorKind::Damaged)
        );
    }
}

#[test]
fn a_file_changed_in_place_is_noticed_and_a_touched_one_is_not() {
    let changes: [fn(&mut Vec<u8>); 4] = [
        Vec::clear,
        |file| file[HEADER + 5] ^= 1,
        |file| *file.last_mut().unwrap() ^= 1,
        |file| {
            file[HEADER + 5] ^= 1;
            forge::reseal(file);
        },
    ];
    for encoding in [Encoding::Dense, Encoding::Compact] {
        let original = Original::new("--game dao", encoding);
        let write = |bytes: &[u8], time| {
            fs::write(original.path(), bytes).unwrap();
            let file = fs::File::options().write(true).open(original.path()).unwrap();
            file.set_modified(UNIX_EPOCH + Duration::from_secs(time)).unwrap();
        };
        for change in changes {
            let (database, mut changed) = (original.open(|_| ()).unwrap(), original.sound.clone());
            write(&original.sound, 1);
            database.check_unchanged().unwrap();
            change(&mut changed);
            write(&changed, 2);
            let error = database.check_unchanged().unwrap_err();
            assert!(error.to_string().contains("changed it while it was open"), "{error}");
        }
    }
}
