//! A position as a picture.

use teeko::game::{Cell, Colour};
use teeko::{Position, wording};

/// The pixels from one cell's centre to the next, and from the left edge to the first centre.
const STEP: u32 = 44;

/// An SVG image of the board, with its coordinates, any winning stones ringed, and whose turn it is.
pub fn svg(position: &Position) -> String {
    let size = u32::from(position.rules().board());
    let width = (size + 1) * STEP;
    let height = width + STEP / 2;
    let text = |x: u32, y: u32, text: &str| format!(r#"<text x="{x}" y="{y}">{text}</text>"#);
    let winning = position.winning_cells();
    let mut cells = String::new();
    let side = 0..position.rules().board();
    for cell in
        side.clone().flat_map(|file| side.clone().filter_map(move |rank| Cell::new(file, rank)))
    {
        let x = (u32::from(cell.file()) + 1) * STEP;
        let y = (size - u32::from(cell.rank())) * STEP - 12;
        let (radius, fill) = match position.stone(cell) {
            Some(Colour::Black) => (17, "#2b2825"),
            Some(Colour::Red) => (17, "#d8433a"),
            None => (13, "#f5e4c1"),
        };
        let ring = if winning.contains(&cell) { r#"stroke="white" stroke-width="4""# } else { "" };
        cells += &format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" {ring}/>"#);
        if cell.rank() == 0 {
            cells += &text(x, y + 34, &char::from(b'a' + cell.file()).to_string());
        }
        if cell.file() == 0 {
            cells += &text(x - 31, y + 5, &(cell.rank() + 1).to_string());
        }
    }
    let caption = match position.result() {
        Some(result) => wording::value(result, position.to_move()),
        None => wording::chooser(position).unwrap_or(format!("{} to move", position.to_move())),
    };
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="12" text-anchor="middle" fill="#4a300f"><title>{position}</title><rect width="{width}" height="{height}" rx="12" fill="#e6c892"/>{cells}{}</svg>"##,
        text(width / 2, height - 14, &caption)
    )
}
