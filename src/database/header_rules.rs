//! Encodes a rule set as the fields of a file's header, and decodes it again.

use crate::game::{
    Board, Drawing, Drops, Game, Goals, Movement, Pattern, Rules, Scoring, Shape, Stones,
};

/// A drawing's stones and its empty cells, each a set of 64 bits.
pub(super) const DRAWING_BYTES: usize = 16;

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

/// The seven option bytes, and the drawings of the shapes that have no bit.
pub(super) fn encode(rules: &Rules) -> ([u8; 7], Vec<[u8; DRAWING_BYTES]>) {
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

pub(super) fn decode(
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
