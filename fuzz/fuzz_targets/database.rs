//! Edits a sound file and mends its checksums, so that the edits reach the decoder. Nothing may panic.

#![no_main]

#[allow(dead_code)]
#[path = "../../tests/support/forge.rs"]
mod forge;

use std::io::Write;

use libfuzzer_sys::fuzz_target;
use teeko::Database;
use teeko::Position;
use teeko::analysis::{Filter, Level, Player};
use teeko::database::Index;
use teeko::proof::Verifier;

const FILES: [&[u8]; 4] = [
    include_bytes!("../../tests/format-1/dense.teeko"),
    include_bytes!("../../tests/format-1/compact.teeko"),
    include_bytes!("../../tests/format-2/compact.teeko"),
    include_bytes!("../../tests/format-3/compact.teeko"),
];

fuzz_target!(|input: (u8, Vec<(u8, u32, u8)>)| {
    let (choice, edits) = input;
    let mut file = FILES[usize::from(choice) % FILES.len()].to_vec();
    for (region, offset, byte) in edits {
        let len = file.len();
        let regions = [
            0..64,
            64..400,
            2048..2140,
            len - 48..len,
            forge::HEADER..forge::HEADER + 64,
            forge::HEADER..len,
        ];
        let region = &regions[usize::from(region) % regions.len()];
        file[region.start + offset as usize % region.len()] = byte;
    }
    forge::reseal(&mut file);
    let mut on_disk = tempfile::NamedTempFile::new().unwrap();
    on_disk.write_all(&file).unwrap();
    let Ok(database) = Database::open(on_disk.path()) else { return };

    let index = Index::new(database.rules());
    let some = (0..index.slots()).step_by(9973).filter_map(|slot| index.unrank(slot));
    for position in some.chain([Position::start(database.rules())]) {
        let _ = database.main_line(&position);
        let _ = Player::new(Level::Perfect, 0).choose(&database, &position);
    }
    // The passes over a whole table are slow, so most runs leave them out.
    match choice / 3 {
        1 => drop(database.stats()),
        2 => drop(Verifier::new().verify(&database)),
        3 => drop(database.sample(&Filter::default(), 0).map(|samples| samples.take(10).count())),
        _ => {}
    }
});
