//! Reads features from a table with an image column and either numeric columns or one column of lists.

use crate::Error;
use crate::files::names::feature_names::Naming;
use crate::files::names::resolver::Names;
use crate::files::table::{GridRow, Layout, Table, vectors};
use crate::files::text::{cells, lists};
use crate::files::{ReadOptions, ReadReport, Role, Stop};

fn assigned<'a>(table: &Table, options: &'a ReadOptions) -> Option<&'a [Role]> {
    options.about(&table.name, |choice| choice.columns.as_deref())
}

fn detect(table: &Table, options: &ReadOptions) -> Layout {
    vectors::detect(&table.name, &table.head, options.about(&table.name, |choice| choice.header_line))
}

/// Returns how certain it is that the table holds features, based on the user's answer or else on its name and cells.
pub fn naming(table: &Table, options: &ReadOptions) -> Option<Naming> {
    if let Some(roles) = assigned(table, options) {
        return roles.contains(&Role::Feature).then_some(Naming::Plain);
    }
    let naming = Naming::of(&table.name)?;
    let is_mostly_numbers = |row: &GridRow| {
        2 * row.cells().skip(1).filter(|cell| vectors::is_value(cell)).count() >= row.extent().max(2) - 1
    };
    let has_numbers = 3 * table.head.rows().filter(is_mostly_numbers).count() >= table.head.len().max(1);
    let layout = detect(table, options);
    let has_rows = !layout.data(&table.head).is_empty();
    (has_rows && ((naming == Naming::Plain && has_numbers) || vectors::has_vectors(&layout, &table.head)))
        .then_some(naming)
}

/// Reads the feature vectors. `images` are the names from the other tables and the pictures.
pub fn read(
    table: &Table,
    images: &Names,
    options: &ReadOptions,
    report: &mut ReadReport,
) -> Result<Vec<(String, Vec<f32>)>, Stop> {
    let file = &table.name;
    let grid = table.grid()?;
    let mut layout = detect(table, options);
    let verdict = match assigned(table, options) {
        Some(roles) => {
            layout.assign(roles);
            Ok(())
        }
        None => vectors::choose_key(&mut layout, &grid, images),
    };
    let ask = |reason: String| Stop::Ask(layout.question(file, &table.head, reason));
    verdict.map_err(ask)?;
    let [key] = layout.columns(Role::Image).collect::<Vec<_>>()[..] else {
        return Err(ask("Exactly one column must name the image.".into()));
    };
    if !layout.has(Role::Feature) {
        return Err(ask("No column is known to hold features.".into()));
    } else if options.reviews(file) || (options.ask_doubts && layout.doubt.is_some()) {
        return Err(ask(layout.doubt.clone().unwrap_or_default()));
    }

    let rows = layout.records(&grid).into_iter();
    let rows: Vec<_> =
        rows.map(|row| Ok((row, vector(file, &layout, key, row)?))).collect::<Result<_, Error>>()?;
    let mut lengths: Vec<usize> = rows.iter().map(|(_, vector)| vector.len()).collect();
    // The header's length is included, which breaks the tie in a table of two rows.
    lengths.extend(Some(layout.columns(Role::Feature).count()).filter(|&count| count > 1));
    lengths.sort_unstable();
    let usual = lengths.get(lengths.len() / 2).copied().unwrap_or(0);
    if let Some((row, vector)) = rows.iter().find(|(_, vector)| vector.len() != usual) {
        let fault = format!("it has {} values, and the others have {usual}.", vector.len());
        return Err(Error::file(file, format!("Line {}, {}: {fault}", row.line, row.cell(key))).into());
    }
    report.add_doubts(file, layout.doubt.as_slice());
    report.add_unused(file, &layout);
    report.tables.retain(|earlier| earlier.file != *file || earlier.digest != Some(table.digest));
    report.add_table(table, &layout, rows.len(), 0);
    Ok(rows.into_iter().map(|(row, vector)| (row.cell(key).to_owned(), vector)).collect())
}

/// Parses a row's vector. Cells beyond the last column count as values, so that overlong rows are detected.
fn vector(file: &str, layout: &Layout, key: usize, row: GridRow) -> Result<Vec<f32>, Error> {
    let name = row.cell(key);
    if name.is_empty() {
        return Err(Error::file(file, format!("Line {} names no image.", row.line)));
    }
    let mut vector = Vec::with_capacity(row.width);
    for column in
        (0..row.extent()).filter(|&column| layout.roles.get(column).is_none_or(|role| *role == Role::Feature))
    {
        let cell = row.cell(column);
        let start = vector.len();
        match cells::feature(cell) {
            Some(value) => vector.push(value),
            None => vector.extend(lists::numbers(cell).unwrap_or(vec![f32::NAN])),
        }
        if !vector[start..].iter().all(|value| value.is_finite()) {
            let fault = match cell.contains("...") {
                true => "is a list that was cut short when it was printed. Save it with .tolist()",
                false => "is not a finite number, or a list of them",
            };
            let shown: String = cell.chars().take(40).collect();
            let reason = format!("Line {}, {name}: \"{shown}\" in column {} {fault}.", row.line, column + 1);
            return Err(Error::file(file, reason));
        }
    }
    Ok(vector)
}
