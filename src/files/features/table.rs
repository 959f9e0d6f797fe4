//! Reads features from a table with an image column and either numeric columns or one column of lists.

use crate::Error;
use crate::files::names::feature_names::FeatureNaming;
use crate::files::names::resolver::Names;
use crate::files::table::{GridRow, Table, TableLayout, vectors};
use crate::files::text::{cells, lists};
use crate::files::{ReadOptions, ReadReport, Role, Stop, limits};

fn assigned<'a>(table: &Table, options: &'a ReadOptions) -> Option<&'a [Role]> {
    options.for_table(&table.name, |choice| choice.columns.as_deref())
}

fn detect(table: &Table, options: &ReadOptions) -> TableLayout {
    vectors::detect(&table.name, &table.head, options.for_table(&table.name, |choice| choice.header_line))
}

/// Returns how certain it is that the table holds features, based on the user's answer or else on its name and cells.
pub fn naming(table: &Table, options: &ReadOptions) -> Option<FeatureNaming> {
    if let Some(roles) = assigned(table, options) {
        return roles.contains(&Role::Feature).then_some(FeatureNaming::Explicit);
    }
    let naming = FeatureNaming::of(&table.name)?;
    let is_mostly_numbers = |row: &GridRow| {
        2 * row.cells().skip(1).filter(|cell| vectors::is_value(cell)).count() >= row.extent().max(2) - 1
    };
    let has_numbers = 3 * table.head.rows().filter(is_mostly_numbers).count() >= table.head.len().max(1);
    let layout = detect(table, options);
    let has_rows = !layout.data(&table.head).is_empty();
    (has_rows
        && ((naming == FeatureNaming::Explicit && has_numbers) || vectors::has_vectors(&layout, &table.head)))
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
    let outcome = match assigned(table, options) {
        Some(roles) => {
            layout.assign(roles);
            Ok(())
        }
        None => vectors::choose_key(&mut layout, &grid, images),
    };
    let ask = |reason: String| Stop::Ask(layout.question(file, &table.head, reason));
    outcome.map_err(ask)?;
    let [key] = layout.columns(Role::Image).collect::<Vec<_>>()[..] else {
        return Err(ask("Exactly one column must name the image.".into()));
    };
    if !layout.has(Role::Feature) {
        return Err(ask("No column of features was found.".into()));
    } else if options.reviews(file) || (options.ask_doubts && layout.doubt.is_some()) {
        return Err(ask(layout.doubt.clone().unwrap_or_default()));
    }

    let rows = layout.records(&grid).into_iter();
    limits::FEATURE_ROWS.check(file, rows.len() as u64)?;
    let rows: Vec<_> =
        rows.map(|row| Ok((row, vector(file, &layout, key, row)?))).collect::<Result<_, Error>>()?;
    let mut lengths: Vec<usize> = rows.iter().map(|(_, vector)| vector.len()).collect();
    // The header's length is included, which breaks the tie in a table of two rows.
    lengths.extend(Some(layout.columns(Role::Feature).count()).filter(|&count| count > 1));
    lengths.sort_unstable();
    let median_length = lengths.get(lengths.len() / 2).copied().unwrap_or(0);
    if let Some((row, vector)) = rows.iter().find(|(_, vector)| vector.len() != median_length) {
        let problem = format!("it has {} values, and the others have {median_length}.", vector.len());
        return Err(Error::file(file, format!("Line {}, {}: {problem}", row.line, row.cell(key))).into());
    }
    report.add_doubts(file, layout.doubt.as_slice());
    report.add_unused(file, &layout);
    report.add_table(table, &layout, rows.len(), 0);
    Ok(rows.into_iter().map(|(row, vector)| (row.cell(key).to_owned(), vector)).collect())
}

/// Parses a row's vector. Cells beyond the last column count as values, so that overlong rows are detected.
fn vector(file: &str, layout: &TableLayout, key: usize, row: GridRow) -> Result<Vec<f32>, Error> {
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
            let problem = match cell.contains("...") {
                true => "is a list that was truncated when it was printed. Save it with .tolist()",
                false => "is not a finite number, or a list of them",
            };
            let shown: String = cell.chars().take(40).collect();
            let reason =
                format!("Line {}, {name}: \"{shown}\" in column {} {problem}.", row.line, column + 1);
            return Err(Error::file(file, reason));
        }
    }
    Ok(vector)
}
