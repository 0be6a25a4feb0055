//! Counts, shares and sizes.

use bytesize::ByteSize;
use indicatif::HumanCount;

pub fn number(number: u64) -> String {
    HumanCount(number).to_string()
}

/// A count with its noun: `1 game`, `1,024 games`.
pub fn counted(count: impl Into<u64>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{} {}", number(count), if count == 1 { one } else { many })
}

pub fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

pub fn bytes(bytes: u64) -> String {
    ByteSize(bytes).display().si().to_string()
}
