//! A position as a picture.

use super::wording;
use crate::game::{Cell, Colour, Position};

/// The pixels from one cell to the next, and from the edge to the first.
const STEP: u32 = 44;

/// An SVG image of the board, with its coordinates, any winning stones ringed, and whose turn it is.
pub fn svg(position: &Position) -> String {
    let size = u32::from(position.rules().board());
    let (width, height) = ((size + 1) * STEP, (size + 1) * STEP + STEP / 2);
    let text = |x: u32, y: u32, text: &str| format!(r#"<text x="{x}" y="{y}">{text}</text>"#);
    let winning = position.winning_cells();
    let draw = |cell: Cell| {
        let (x, y) =
            ((u32::from(cell.file()) + 1) * STEP, (size - u32::from(cell.rank())) * STEP - 12);
        let (radius, fill) = match position.stone(cell) {
            Some(Colour::Black) => (17, "#2b2825"),
            Some(Colour::Red) => (17, "#d8433a"),
            None => (13, "#f5e4c1"),
        };
        let ring = if winning.contains(&cell) { r#"stroke="white" stroke-width="4""# } else { "" };
        let name = cell.to_string();
        let file = (cell.rank() == 0).then(|| text(x, y + 34, &name[..1]));
        let rank = (cell.file() == 0).then(|| text(x - 31, y + 5, &name[1..]));
        let circle = format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" {ring}/>"#);
        [Some(circle), file, rank].into_iter().flatten()
    };
    let cells: String = position.rules().board.reading_order().flat_map(draw).collect();
    let caption = match position.result() {
        Some(result) => wording::value(result, position.to_move()),
        None => wording::chooser(position).unwrap_or(format!("{} to move", position.to_move())),
    };
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="12" text-anchor="middle" fill="#4a300f"><title>{position}</title><rect width="{width}" height="{height}" rx="12" fill="#e6c892"/>{cells}{}</svg>"##,
        text(width / 2, height - 14, &caption)
    )
}
