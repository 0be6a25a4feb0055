//! Files and standard input, however they were saved.

pub mod game_files;
mod keyboard;
mod lines;
mod position_lines;

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;
pub use keyboard::Keyboard;
pub use lines::Lines;
pub use position_lines::PositionLines;

use crate::failure::Failure;

const READ_BYTES: usize = 256 << 10;

/// UTF-8, or what a byte-order mark names. The notation makes sense of what else arrives.
fn decoded(bytes: impl Read) -> std::io::Result<impl Read> {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build_with_buffer(bytes, vec![0; READ_BYTES])
}

fn unreadable(name: &str, error: impl std::fmt::Display) -> Failure {
    Failure::Failed(format!("cannot read {name}: {error}"))
}
