//! The fixed-size header of a database file. `docs/file-format.md` is its specification.

use super::header_rules::{self, DRAWING_BYTES};
use crate::game::{Outcome, Rules, Value};
use crate::legend::Legend;
use crate::platform;

pub(super) const MAGIC: [u8; 8] = *b"TEEKODB\n";
pub(super) const HEADER_BYTES: usize = 4096;
/// A block's entry in the directory: where it ends, and its checksum.
const DIRECTORY_ENTRY_BYTES: usize = 12;

/// The latest format version. A file is written in the earliest version that can hold it.
const VERSION: u32 = 3;

/// The version that added the header's list of drawings.
const DRAWINGS_VERSION: u32 = 2;

// The byte offset of each field.
const VERSION_AT: usize = 8;
const ENCODING_AT: usize = 12;
const RULES_AT: usize = 16;
const FILE_BYTES_AT: usize = 32;
const SLOTS_AT: usize = 40;
const DIRECTORY_AT: usize = 48;
const BLOCK_SLOTS_AT: usize = 56;
const LEGEND_LEN_AT: usize = 60;
const LEGEND_AT: usize = 64;
const DRAWINGS_LEN_AT: usize = 2048;
const DRAWINGS_AT: usize = 2052;
const CHECKSUM_AT: usize = HEADER_BYTES - 4;

/// How a database's entries are stored. Both give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// A byte for every slot: the fastest to write and to read.
    #[default]
    Dense,
    /// Losses only, compressed: about a tenth of the size. Wins are found by one ply of search.
    Compact,
}

impl Encoding {
    /// `"dense"` or `"compact"`.
    pub const fn name(self) -> &'static str {
        match self {
            Encoding::Dense => "dense",
            Encoding::Compact => "compact",
        }
    }
}

/// The slots in a block, which is the unit of checksums and of compression.
pub(super) const BLOCK_SLOTS: usize = 64 << 10;

#[derive(Clone, Debug)]
pub(super) struct Header {
    pub(super) encoding: Encoding,
    pub(super) rules: Rules,
    pub(super) legend: Legend,
    /// The offset at which the blocks end and their directory begins.
    pub(super) directory: u64,
}

/// Why a file's header was refused.
pub(super) enum HeaderFault {
    /// The format version is later than this release knows.
    Newer(u32),
    /// The rules, if they could be read, and what is wrong.
    Damaged(Option<Rules>, String),
}

fn directory_bytes(rules: &Rules) -> u64 {
    rules.slot_count().div_ceil(BLOCK_SLOTS as u64) * DIRECTORY_ENTRY_BYTES as u64
}

/// The length of a dense file. A compact one is far shorter.
pub(super) fn dense_bytes(rules: &Rules) -> u64 {
    HEADER_BYTES as u64 + rules.slot_count() + directory_bytes(rules)
}

impl Header {
    pub(super) fn file_bytes(&self) -> u64 {
        self.directory.saturating_add(directory_bytes(&self.rules))
    }

    pub(super) fn encode(&self) -> [u8; HEADER_BYTES] {
        let mut bytes = [0; HEADER_BYTES];
        let mut put = |at: usize, field: &[u8]| bytes[at..][..field.len()].copy_from_slice(field);
        let legend: Vec<_> = self.legend.entries().map(|(_, value)| encode_value(value)).collect();
        let (options, drawings) = header_rules::encode(&self.rules);
        let version_for_goals = if drawings.is_empty() { 1 } else { DRAWINGS_VERSION };
        let version = self.rules.description().format_version.max(version_for_goals);
        put(0, &MAGIC);
        put(VERSION_AT, &version.to_le_bytes());
        put(ENCODING_AT, &(self.encoding as u32).to_le_bytes());
        put(RULES_AT, &options);
        put(FILE_BYTES_AT, &self.file_bytes().to_le_bytes());
        put(SLOTS_AT, &self.rules.slot_count().to_le_bytes());
        put(DIRECTORY_AT, &self.directory.to_le_bytes());
        put(BLOCK_SLOTS_AT, &(BLOCK_SLOTS as u32).to_le_bytes());
        put(LEGEND_LEN_AT, &(legend.len() as u32).to_le_bytes());
        put(LEGEND_AT, legend.as_flattened());
        put(DRAWINGS_LEN_AT, &(drawings.len() as u32).to_le_bytes());
        put(DRAWINGS_AT, drawings.as_flattened());
        let checksum = platform::checksum(&bytes[..CHECKSUM_AT]);
        bytes[CHECKSUM_AT..].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }

    /// Decodes the header from the start of a file, and checks that the file has the length that
    /// the header gives.
    pub(super) fn decode(file: &[u8], file_bytes: u64) -> Result<Header, HeaderFault> {
        let damaged = |reason: &str| HeaderFault::Damaged(None, reason.to_owned());
        if file.is_empty() {
            return Err(damaged("it is empty"));
        }
        if !starts_like_a_database(file) {
            return Err(damaged("it does not begin as a teeko database does"));
        }
        // Check the version first, since a later format may lay out the rest differently.
        if let Some(version) =
            field(file, VERSION_AT).map(u32::from_le_bytes).filter(|&v| v > VERSION)
        {
            return Err(HeaderFault::Newer(version));
        }
        let bytes = file.get(..HEADER_BYTES).ok_or_else(|| damaged("it ends within its header"))?;
        if field(bytes, CHECKSUM_AT)
            != Some(platform::checksum(&bytes[..CHECKSUM_AT]).to_le_bytes())
        {
            return Err(damaged("its header fails its checksum"));
        }
        // Some fields only repeat or pad the others. Encoding the header again checks them all.
        let header = Header::decode_fields(bytes)
            .filter(|header| header.encode() == bytes)
            .filter(|h| h.encoding != Encoding::Dense || h.file_bytes() == dense_bytes(&h.rules))
            .ok_or_else(|| damaged("its header describes no valid database"))?;
        if file_bytes != header.file_bytes() {
            let reason =
                format!("it has {file_bytes} bytes where its header says {}", header.file_bytes());
            return Err(HeaderFault::Damaged(Some(header.rules), reason));
        }
        Ok(header)
    }

    fn decode_fields(bytes: &[u8]) -> Option<Header> {
        let number = |at| field(bytes, at).map(u32::from_le_bytes).map(|n| n as usize);
        let values = bytes[LEGEND_AT..].as_chunks().0.get(..number(LEGEND_LEN_AT)?)?;
        let drawings =
            bytes[DRAWINGS_AT..].as_chunks::<DRAWING_BYTES>().0.get(..number(DRAWINGS_LEN_AT)?)?;
        Some(Header {
            encoding: *[Encoding::Dense, Encoding::Compact].get(number(ENCODING_AT)?)?,
            rules: header_rules::decode(field(bytes, RULES_AT)?, drawings)?,
            legend: Legend::new(&values.iter().map(decode_value).collect::<Option<Vec<_>>>()?)?,
            directory: u64::from_le_bytes(field(bytes, DIRECTORY_AT)?),
        })
    }
}

pub(super) fn directory_entry(end: u64, stored: &[u8]) -> impl Iterator<Item = u8> + use<> {
    end.to_le_bytes().into_iter().chain(platform::checksum(stored).to_le_bytes())
}

/// Where a block ends, and its checksum.
pub(super) fn read_directory_entry(directory: &[u8], block: usize) -> Option<(u64, u32)> {
    let at = block * DIRECTORY_ENTRY_BYTES;
    Some((u64::from_le_bytes(field(directory, at)?), u32::from_le_bytes(field(directory, at + 8)?)))
}

/// Whether the bytes agree with [`MAGIC`] as far as they go.
fn starts_like_a_database(bytes: &[u8]) -> bool {
    bytes.iter().zip(MAGIC).all(|(&byte, magic)| byte == magic)
}

fn field<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

fn encode_value(value: Value) -> [u8; 4] {
    let outcome = match value.outcome() {
        Outcome::Loss => b'L',
        Outcome::Draw => b'D',
        Outcome::Win => b'W',
    };
    let [low, high] = value.plies().unwrap_or(0).to_le_bytes();
    [outcome, value.points().unwrap_or(0), low, high]
}

fn decode_value(&[outcome, points, low, high]: &[u8; 4]) -> Option<Value> {
    let points = (points != 0).then_some(points);
    let plies = u16::from_le_bytes([low, high]);
    match outcome {
        b'L' => Some(Value::loss(plies, points)),
        b'D' => Some(Value::DRAW),
        b'W' => Some(Value::win(plies, points)),
        _ => None,
    }
}
