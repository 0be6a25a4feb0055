//! Reads positions and games as people and programs write them.
//!
//! A [`Reader`] has a [`Notation`], which says how cells are named, and [`Marks`], which say what
//! stands for a stone on a board. It accounts for every word: apart from the few things that
//! `docs/notation.md` lists, such as comments, what it cannot read is refused. If the text could also
//! be in another notation, [`Reader::doubts`] says so.

mod cells;
mod context;
mod doubt;
mod game;
mod glyphs;
mod marks;
mod position;
mod reader;
mod stream;
mod table;
mod writing;

pub use cells::Notation;
pub use doubt::Doubt;
#[doc(hidden)]
pub use game::{SAVED_HEADING, saved_rules};
pub use marks::Marks;
pub use reader::Reader;
#[doc(hidden)]
pub use stream::{Entry, PositionStream};
