//! The size limits, which are checked before memory is allocated. `docs/data.md` repeats these numbers.

use crate::{Error, Result};

/// A maximum count, with the unit that error messages use.
#[derive(Debug, Clone, Copy)]
pub struct Limit {
    pub most: u64,
    unit: &'static str,
}

pub const ROWS: Limit = Limit { most: 5_000_000, unit: "rows" };
pub const CELLS: Limit = Limit { most: 40_000_000, unit: "cells in a table" };
pub const COLUMNS: Limit = Limit { most: 16_384, unit: "columns" };
pub const TABLE_BYTES: Limit = Limit { most: 300_000_000, unit: "bytes of unpacked tables" };
pub const NAME_BYTES: Limit = Limit { most: 2_000, unit: "bytes in a name or tag" };
pub const FILES: Limit = Limit { most: 200_000, unit: "files" };
pub const PICTURES: Limit = Limit { most: 50_000, unit: "pictures" };
pub const PICTURE_BYTES: Limit = Limit { most: 320_000_000, unit: "bytes in a picture file" };
pub const PIXELS: Limit = Limit { most: 120_000_000, unit: "pixels in a picture" };
pub const DECODED_BYTES: Limit = Limit { most: 500_000_000, unit: "bytes in a decoded picture" };

/// Returns the limit on a zip's unpacked size. Photographs hardly compress, so a zip of them stays far below a ratio
/// of 20.
pub fn unpacked_bytes(zip_size: u64) -> Limit {
    Limit { most: zip_size.saturating_mul(20).max(4_000_000_000), unit: "bytes unpacked from this zip" }
}

impl Limit {
    pub fn reason(self) -> String {
        format!("It is past the limit of {} {}.", grouped(self.most), self.unit)
    }

    pub fn check(self, file: &str, count: u64) -> Result<()> {
        if count > self.most { Err(Error::TooLarge(format!("{file}: {}", self.reason()))) } else { Ok(()) }
    }
}

/// Formats a number with thousands separators.
pub(crate) fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
