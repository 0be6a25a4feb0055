//! The fixed-size header of a database file. `docs/file-format.md` is its specification.

use std::path::Path;

use crate::error::{Error, ErrorKind};
use crate::game::{
    Board, Drawing, Drops, Game, Goals, Movement, Outcome, Pattern, Rules, Scoring, Shape, Stones,
    Value,
};
use crate::legend::Legend;
use crate::names::named_enum;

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

/// A drawing's stones and its empty cells, each a set of 64 bits.
const DRAWING_BYTES: usize = 16;

/// The shapes that have a bit in the goals byte. Any other is listed as its drawings.
const SHAPES_BY_BIT: [Shape; 8] = [
    Shape::Line,
    Shape::Square(2),
    Shape::Square(3),
    Shape::Square(4),
    Shape::Square(5),
    Shape::Square(6),
    Shape::Square(7),
    Shape::Diamond,
];

const _: () = assert!(Board::LARGEST.size() <= 7, "the goals byte has no bit for a larger square");

named_enum! {
    /// How a database's entries are stored. Both give the same answers.
    #[derive(Default)]
    #[non_exhaustive]
    Encoding {
        /// A byte for every slot: the fastest to write and to read.
        #[default]
        Dense = "dense",
        /// Losses only, compressed: about a tenth of the size. Wins are found by one ply of search.
        Compact = "compact",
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
        let (options, drawings) = encode_rules(&self.rules);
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
        let checksum = crc32fast::hash(&bytes[..CHECKSUM_AT]);
        bytes[CHECKSUM_AT..].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }

    /// Decodes the header from the start of a file, and checks that the file has the length that
    /// the header gives.
    pub(super) fn decode(path: &Path, file: &[u8], file_bytes: u64) -> Result<Header, Error> {
        let damaged = |reason: &str| super::damaged(path, None, reason);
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
            let cause = format!(
                "{} has format version {version}, which is newer than this release can read",
                path.display()
            );
            let mend = "upgrade teeko, or solve its rules again";
            return Err(Error::new(ErrorKind::NewerFormat, cause, mend));
        }
        let bytes = file.get(..HEADER_BYTES).ok_or_else(|| damaged("it ends within its header"))?;
        if field(bytes, CHECKSUM_AT) != Some(crc32fast::hash(&bytes[..CHECKSUM_AT]).to_le_bytes()) {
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
            return Err(super::damaged(path, Some(&header.rules), &reason));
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
            rules: decode_rules(field(bytes, RULES_AT)?, drawings)?,
            legend: Legend::new(&values.iter().map(decode_value).collect::<Option<Vec<_>>>()?)?,
            directory: u64::from_le_bytes(field(bytes, DIRECTORY_AT)?),
        })
    }
}

pub(super) fn directory_entry(end: u64, stored: &[u8]) -> impl Iterator<Item = u8> + use<> {
    end.to_le_bytes().into_iter().chain(crc32fast::hash(stored).to_le_bytes())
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

/// The seven option bytes, and the drawings of the shapes that have no bit.
fn encode_rules(rules: &Rules) -> ([u8; 7], Vec<[u8; DRAWING_BYTES]>) {
    let mut goals = 0;
    let mut drawings = Vec::new();
    for shape in rules.goals.shapes(rules.board) {
        match SHAPES_BY_BIT.iter().position(|&listed| listed == shape) {
            Some(bit) => goals |= 1 << bit,
            None => drawings.extend(rules.drawings_of(shape).map(encode_drawing)),
        }
    }
    let options = [
        rules.game as u8,
        rules.board.size(),
        goals,
        rules.drops as u8,
        u8::from(rules.no_centre),
        rules.movement as u8,
        rules.scoring as u8,
    ];
    (options, drawings)
}

fn decode_rules(
    [game, board, goals, drops, no_centre, movement, scoring]: [u8; 7],
    drawings: &[[u8; DRAWING_BYTES]],
) -> Option<Rules> {
    let plain = Rules::of(*Game::ALL.get(usize::from(game))?);
    if plain.are_fixed() {
        return Some(plain);
    }
    let mut shapes = Vec::new();
    for (bit, shape) in SHAPES_BY_BIT.into_iter().enumerate() {
        if goals >> bit & 1 == 1 {
            shapes.push(shape);
        }
    }
    for drawing in drawings {
        shapes.push(decode_drawing(drawing)?);
    }
    if shapes.is_empty() {
        return None;
    }
    let builder = Rules::builder()
        .game(plain.game)
        .board(board.into())
        .goals(Goals::new(&shapes, false).ok()?)
        .drops(*Drops::ALL.get(usize::from(drops))?)
        .no_centre(no_centre != 0)
        .movement(*Movement::ALL.get(usize::from(movement))?)
        .scoring(*Scoring::ALL.get(usize::from(scoring))?);
    builder.build().ok()
}

fn encode_drawing(drawing: Drawing) -> [u8; DRAWING_BYTES] {
    let Pattern { stones, empty } = drawing.pattern();
    (u128::from(empty.0) << 64 | u128::from(stones.0)).to_le_bytes()
}

fn decode_drawing(&bytes: &[u8; DRAWING_BYTES]) -> Option<Shape> {
    let both = u128::from_le_bytes(bytes);
    Drawing::new(Pattern { stones: Stones(both as u64), empty: Stones((both >> 64) as u64) })
        .map(Shape::Drawn)
}
