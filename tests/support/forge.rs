//! Alters database files and mends their checksums, by the offsets of `docs/file-format.md`.

pub const HEADER: usize = 4096;

fn number(file: &[u8], at: usize) -> Option<usize> {
    Some(u64::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize)
}

/// Recomputes every checksum that can still be found.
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

/// The code of a value: `b'W'`, `b'D'` or `b'L'`, in so many plies.
pub fn code(file: &[u8], outcome: u8, plies: u8) -> u8 {
    1 + file[64..].chunks(4).position(|entry| entry == [outcome, 0, plies, 0]).unwrap() as u8
}
