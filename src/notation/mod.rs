//! Reads positions and games as people and programs write them.
//!
//! A [`Reader`] has a [`Notation`], which says how cells are named, and [`Marks`], which say what
//! stands for a stone on a board. Each text is read once, in that notation. If the text could also
//! be in another notation, [`Reader::doubts`] says so.

// `glyphs` makes characters plain. Then `game` turns a game into tokens and plays the tokens, and
// `position` finds the form of a position and reads that form. Both look up cells in `table`.
mod clues;
mod context;
mod doubt;
mod example;
mod game;
mod glyphs;
mod marks;
mod pasted;
mod position;
mod reader;
mod table;
mod writing;

pub use doubt::Doubt;
pub use marks::Marks;
pub use reader::Reader;
pub use table::Notation;
