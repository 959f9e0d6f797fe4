//! The size limits, which are checked before memory is allocated. `docs/data.md` repeats these numbers.

use crate::{Error, Result};

/// A maximum count, with the unit that error messages use.
#[derive(Debug, Clone, Copy)]
pub struct Limit {
    pub max: u64,
    unit: &'static str,
}

pub const ROWS: Limit = Limit { max: 5_000_000, unit: "rows" };
pub const CELLS: Limit = Limit { max: 40_000_000, unit: "cells in a table" };
pub const COLUMNS: Limit = Limit { max: 16_384, unit: "columns" };
pub const TABLE_BYTES: Limit = Limit { max: 300_000_000, unit: "bytes of unpacked tables" };
pub const NAME_BYTES: Limit = Limit { max: 2_000, unit: "bytes in a name or tag" };
pub const FILES: Limit = Limit { max: 200_000, unit: "files" };
pub const PICTURES: Limit = Limit { max: 50_000, unit: "pictures" };
/// Exact neighbours compare every pair of rows, so the time grows with the square of their number.
pub const FEATURE_ROWS: Limit = Limit { max: 100_000, unit: "rows of features" };
pub const PICTURE_BYTES: Limit = Limit { max: 320_000_000, unit: "bytes in a picture file" };
pub const PIXELS: Limit = Limit { max: 120_000_000, unit: "pixels in a picture" };
pub const DECODED_BYTES: Limit = Limit { max: 500_000_000, unit: "bytes in a decoded picture" };

/// Returns the limit on a zip's unpacked size. Photographs hardly compress, so a zip of them stays far below a ratio
/// of 20.
pub fn unpacked_bytes(zip_size: u64) -> Limit {
    Limit { max: zip_size.saturating_mul(20).max(4_000_000_000), unit: "bytes unpacked from this zip" }
}

impl Limit {
    pub fn reason(self) -> String {
        format!("It exceeds the limit of {} {}.", grouped(self.max), self.unit)
    }

    pub fn check(self, file: &str, count: u64) -> Result<()> {
        if count > self.max { Err(Error::TooLarge(format!("{file}: {}", self.reason()))) } else { Ok(()) }
    }
}

/// Formats a number with thousands separators.
pub(crate) fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
