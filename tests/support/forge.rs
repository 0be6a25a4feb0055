//! Alters database files and mends their checksums, by the offsets of `docs/file-format.md`.

pub const HEADER: usize = 4096;

fn number(file: &[u8], at: usize) -> Option<usize> {
    Some(u64::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize)
}

/// Recomputes the checksums of the header and of each block that the directory still locates.
pub fn reseal(file: &mut [u8]) {
    let (mut entry, mut start) = (number(file, 48).unwrap_or(usize::MAX), HEADER);
    while let Some(end) = number(file, entry).filter(|_| entry + 12 <= file.len()) {
        if let Some(checksum) =
            file.get(start..end).filter(|block| block.len() < 1 << 20).map(crc32fast::hash)
        {
            file[entry + 8..][..4].copy_from_slice(&checksum.to_le_bytes());
        }
        (entry, start) = (entry + 12, end);
    }
    if let Some((fields, checksum)) =
        file.get_mut(..HEADER).map(|header| header.split_at_mut(HEADER - 4))
    {
        checksum.copy_from_slice(&crc32fast::hash(fields).to_le_bytes());
    }
}

/// The byte that stands for a value in the file's legend. `outcome` is `b'W'`, `b'D'` or `b'L'`.
pub fn code(file: &[u8], outcome: u8, plies: u8) -> u8 {
    1 + file[64..].chunks(4).position(|entry| entry == [outcome, 0, plies, 0]).unwrap() as u8
}

/// A compact file of the standard goals whose header, lengths and checksums all agree, and whose
/// blocks are empty.
#[allow(dead_code, reason = "not every user of this file needs it")]
pub fn hollow_compact_file(board: u8, slots: u64) -> Vec<u8> {
    let mut file = include_bytes!("../format-1/compact.teeko")[..HEADER].to_vec();
    for _ in 0..slots.div_ceil(1 << 16) {
        file.extend((HEADER as u64).to_le_bytes().into_iter().chain([0; 4]));
    }
    file[16..19].copy_from_slice(&[0, board, 3]);
    for (at, number) in [(32, file.len() as u64), (40, slots), (48, HEADER as u64)] {
        file[at..at + 8].copy_from_slice(&number.to_le_bytes());
    }
    reseal(&mut file);
    file
}
