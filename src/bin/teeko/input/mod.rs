//! Reads files and standard input.

mod decoder;
pub mod game_files;
mod keyboard;
mod lines;
mod position_lines;
mod table;

pub use keyboard::Keyboard;
pub use lines::Lines;
pub use position_lines::PositionLines;
pub use table::Splitter;
