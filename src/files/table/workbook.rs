//! Reads the worksheets of an .xlsx file.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, DataType, Dimensions, Reader, SheetType, SheetVisible, Xlsx};

use super::grid::Grid;
use crate::files::access::archive;
use crate::files::limits;
use crate::files::report::Notes;
use crate::{Error, Result};

/// Returns whether the bytes are a zip or a legacy Office file rather than text.
pub fn is_container(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

/// Returns the name and cells of each visible, non-empty sheet. `unpacked` accumulates the unpacked bytes across
/// files.
pub fn sheets(
    file: &str,
    bytes: &[u8],
    unpacked: &mut u64,
    notes: &mut Notes,
) -> Result<Vec<(String, Grid)>> {
    let invalid = || {
        let reason = "It is damaged, or its workbook format is not supported. Save it as .xlsx, without a password, \
                      or as CSV.";
        let damage = archive::damaged_file_error(file).filter(|_| bytes.starts_with(b"PK"));
        damage.unwrap_or_else(|| Error::file(file, reason))
    };
    *unpacked += unpacked_size(bytes).map_err(|_| invalid())?;
    limits::TABLE_BYTES.check(file, *unpacked)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|_| invalid())?;
    let mut sheets = Vec::new();
    for sheet in
        workbook.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet)
    {
        if sheet.visible != SheetVisible::Visible {
            notes.inform("Hidden sheets, which are not read", format_args!("{file}/{}", sheet.name));
            continue;
        }
        let mut merged =
            MergedRanges::new(workbook.merge_cells_by_sheet_name(&sheet.name).map_err(|_| invalid())?);
        // The sheet is read cell by cell, because one distant cell would make a dense range huge.
        let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(|_| invalid())?;
        let mut grid = Grid::default();
        let mut row = 0;
        let mut cells = Vec::<String>::new();
        loop {
            let cell = reader.next_cell().map_err(|_| invalid())?;
            if cell.as_ref().is_none_or(|cell| cell.get_position().0 != row) {
                merged.fill(row, &mut cells);
                grid.push(file, row.saturating_add(1), cells.iter().map(String::as_str))?;
                cells.clear();
            }
            let Some(cell) = cell else { break };
            let text = as_text(cell.get_value());
            let column = cell.get_position().1 as usize;
            row = cell.get_position().0;
            if !text.is_empty() {
                limits::COLUMNS.check(file, column as u64 + 1)?;
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = text;
            }
        }
        *unpacked += grid.bytes();
        limits::TABLE_BYTES.check(file, *unpacked)?;
        sheets.extend((grid.len() > 0).then_some((sheet.name, grid)));
    }
    Ok(sheets)
}

/// Copies the text of each merged range's first cell to all of its cells.
struct MergedRanges {
    /// The ranges that have not started yet, with the topmost last.
    pending: Vec<Dimensions>,
    open: Vec<(Dimensions, String)>,
}

impl MergedRanges {
    fn new(mut pending: Vec<Dimensions>) -> Self {
        pending.sort_by_key(|range| std::cmp::Reverse(range.start.0));
        Self { pending, open: Vec::new() }
    }

    /// Fills in the merged cells of a row. Rows must be passed from top to bottom.
    fn fill(&mut self, row: u32, cells: &mut Vec<String>) {
        while let Some(range) = self.pending.pop_if(|range| range.start.0 <= row && !cells.is_empty()) {
            let text = cells.get(range.start.1 as usize).filter(|_| range.start.0 == row);
            let fits = |text: &&String| !text.is_empty() && text.len() as u64 <= limits::NAME_BYTES.max;
            self.open.extend(text.filter(fits).map(|text| (range, text.clone())));
        }
        self.open.retain(|(range, _)| range.end.0 >= row);
        let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
        for (range, text) in &self.open {
            // A title across the table stays one cell, and a blank row stays blank.
            if filled > usize::from(range.start.0 == row) {
                let end = range.end.1.min(limits::COLUMNS.max as u32 - 1) as usize + 1;
                cells.resize(cells.len().max(end), String::new());
                for cell in
                    cells[..end].iter_mut().skip(range.start.1 as usize).filter(|cell| cell.is_empty())
                {
                    cell.clone_from(text);
                }
            }
        }
    }
}

/// Measures the unpacked size, stopping just beyond the limit, because the sizes that a zip declares may be false.
fn unpacked_size(bytes: &[u8]) -> io::Result<u64> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut size = 0;
    for index in 0..archive.len() {
        size += io::copy(
            &mut archive.by_index(index)?.take(limits::TABLE_BYTES.max + 1 - size),
            &mut io::sink(),
        )?;
    }
    Ok(size)
}

fn as_text(value: &DataRef) -> String {
    match value {
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::DateTime(date) if (0.0..3e6).contains(&date.as_f64()) => {
            let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
            let day = format!("{year:04}-{month:02}-{day:02}");
            let time = format!("{hour:02}:{minute:02}:{second:02}");
            match date.as_f64() {
                ..1.0 => time,
                serial if serial.fract() == 0.0 => day,
                _ => format!("{day} {time}"),
            }
        }
        // A workbook keeps 15 digits, so a longer id has lost its last digits.
        DataRef::Float(number) if *number >= 1e15 => format!("{number:E}").replace('E', "E+"),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        _ => value.as_string().unwrap_or_default(),
    }
}
