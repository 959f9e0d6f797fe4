//! Reads features from a NumPy archive, which holds either a matrix and its row names or one vector per image.

use std::io::{self, Cursor, Read};

use half::f16;
use npyz::{Deserialize, NpyFile, Order};
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use crate::files::names::feature_names::FeatureNaming;
use crate::files::names::resolver::Names;
use crate::files::report::Notes;
use crate::files::table::headings;
use crate::files::{Role, limits};
use crate::{Error, Result};

pub const ADVICE: &str = "np.savez(\"features.npz\", image=np.array(names, dtype=str), features=matrix)";

struct Array {
    name: String,
    bytes: Vec<u8>,
    /// The shape without later axes of length 1, such as those of a batch or a pooling layer.
    shape: Vec<usize>,
    order: Order,
}

/// Tries each of the listed types, since NumPy saves whichever the program happened to use.
macro_rules! read_any {
    ($array:expr, $convert:expr, $($type:ty),+) => {
        None$(.or_else(|| $array.read_as::<$type, _>($convert)))+
    };
}

impl Array {
    /// Returns `None` if the values are of another type.
    fn read_as<T: Deserialize, Value>(&self, convert: impl Fn(T) -> Value) -> Option<Vec<Value>> {
        let values = NpyFile::new(&self.bytes[..]).ok()?.data::<T>().ok()?;
        values.map(|value| value.map(&convert)).collect::<io::Result<_>>().ok()
    }

    fn names(&self) -> Option<Vec<String>> {
        self.read_as(|name: String| name.trim().nfc().collect())
            .or_else(|| read_any!(self, |id| id.to_string(), i64, i32, i16, i8, u64, u32, u16, u8, f64, f32))
    }

    fn numbers(&self) -> Option<Vec<f32>> {
        self.read_as(|value: f32| value)
            .or_else(|| self.read_as(f16::to_f32))
            .or_else(|| self.read_as::<bool, _>(f32::from))
            .or_else(|| read_any!(self, |value| value as f32, f64, i64, i32, i16, i8, u64, u32, u16, u8))
    }
}

fn format_error(path: &str, reason: &str) -> Error {
    Error::file(path, format!("{reason} Save it with {ADVICE}."))
}

fn arrays(path: &str, bytes: &[u8]) -> Result<Vec<Array>> {
    let damaged = || format_error(path, "It is damaged or incomplete.");
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged())?;
    let mut arrays = Vec::new();
    let mut unpacked = 0_u64;
    for index in 0..zip.len() {
        let member = zip.by_index(index).map_err(|_| damaged())?;
        let name = String::from_utf8_lossy(member.name_raw());
        let Some(name) = name.strip_suffix(".npy").map(|name| name.nfc().collect::<String>()) else {
            continue;
        };
        let size = member.size();
        unpacked = unpacked.saturating_add(size);
        limits::TABLE_BYTES.check(path, unpacked)?;
        let mut bytes = Vec::new();
        member.take(size).read_to_end(&mut bytes).map_err(|_| damaged())?;
        let header = NpyFile::new(&bytes[..]).map_err(|_| damaged())?;
        let cells = header.shape().iter().fold(1, |cells: u64, &length| cells.saturating_mul(length));
        limits::CELLS.check(path, cells)?;
        let is_pickled = header.dtype().descr().contains("|O");
        if !is_pickled
            && header.dtype().num_bytes().is_some_and(|each| cells.saturating_mul(each as u64) > size)
        {
            return Err(format_error(
                path,
                &format!("It is damaged or incomplete: {name} is shorter than its shape."),
            ));
        }
        let dimensions =
            header.shape().iter().enumerate().filter(|&(axis, &length)| axis == 0 || length != 1);
        let (shape, order) = (dimensions.map(|(_, &length)| length as usize).collect(), header.order());
        arrays.push(Array { name, bytes, shape, order });
    }
    Ok(arrays)
}

/// Reads the feature vectors. `images` are the names from the tables and the pictures.
pub fn read(path: &str, bytes: &[u8], images: &Names, notes: &mut Notes) -> Result<Vec<(String, Vec<f32>)>> {
    let arrays = arrays(path, bytes)?;
    limits::FEATURE_ROWS.check(path, arrays.len() as u64)?;
    // The images may be added later, so vectors without any matrix count too.
    let are_vectors =
        arrays.len() > 1 && arrays.iter().all(|array| array.shape.len() == 1 && array.numbers().is_some());
    let is_named_by_images = (are_vectors
        || images.count_among(arrays.iter().map(|array| array.name.as_str())) > 0)
        && !arrays.iter().any(|array| FeatureNaming::of(&array.name).is_some());
    let rows = match is_named_by_images {
        true => arrays
            .iter()
            .map(|array| Ok((array.name.clone(), numbers(path, array)?)))
            .collect::<Result<_>>()?,
        false => matrix_rows(path, &arrays, images, notes)?,
    };
    for (index, (name, row)) in rows.iter().enumerate() {
        if let Some(value) = row.iter().find(|value| !value.is_finite()) {
            return Err(Error::file(path, format!("Row {index}, {name}: {value} is not a finite number.")));
        }
    }
    Ok(rows)
}

fn numbers(path: &str, array: &Array) -> Result<Vec<f32>> {
    let numbers = array.numbers().filter(|numbers| !numbers.is_empty());
    numbers
        .ok_or_else(|| format_error(path, &format!("Its array {} does not hold plain numbers.", array.name)))
}

fn matrix_rows(
    path: &str,
    arrays: &[Array],
    images: &Names,
    notes: &mut Notes,
) -> Result<Vec<(String, Vec<f32>)>> {
    let listed =
        || arrays.iter().map(|array| format!("{} {:?}", array.name, array.shape)).collect::<Vec<_>>();
    let invalid = |reason: &str| {
        format_error(
            path,
            &format!("{reason} Its arrays are {}.", listed()[..arrays.len().min(8)].join(", ")),
        )
    };
    let priority = |array: &Array| {
        (
            FeatureNaming::of(&array.name) == Some(FeatureNaming::Explicit),
            array.shape.len() == 2,
            FeatureNaming::of(&array.name).is_some(),
        )
    };
    let best = arrays.iter().map(priority).max().filter(|priority| priority.0 || priority.1);
    let [matrix] = arrays.iter().filter(|array| Some(priority(array)) == best).collect::<Vec<_>>()[..] else {
        return Err(invalid("It is unclear which array is the matrix of features."));
    };
    limits::FEATURE_ROWS.check(path, matrix.shape.first().map_or(0, |&rows| rows as u64))?;
    let lists = arrays.iter().filter(|array| array.shape.len() == 1 && array.name != matrix.name);
    let score = |(array, names): &(&Array, Vec<String>)| {
        let matches = images.count_among(names.iter().map(String::as_str));
        let is_image = headings::role_of(array.name.trim_end_matches('s')) == Some(Role::Image);
        (
            matrix.shape.first() == Some(&names.len()),
            matches > 0,
            is_image,
            !headings::is_row_index(&array.name),
            matches,
        )
    };
    let (key, names) = (lists.filter_map(|array| Some((array, array.names()?))).max_by_key(score))
        .ok_or_else(|| invalid("No array names the images as plain text or numbers."))?;
    let count = names.len();
    if matrix.shape.first() != Some(&count) || matrix.shape.len() > 2 {
        return Err(format_error(
            path,
            &format!("It has {count} images, but its features have the shape {:?}.", matrix.shape),
        ));
    }
    for unused in arrays.iter().filter(|array| array.name != matrix.name && array.name != key.name) {
        notes.inform("Arrays not used", format_args!("{} in {path}", unused.name));
    }
    let values = numbers(path, matrix)?;
    let width = values.len() / count;
    let (row_stride, column_stride) = if matrix.order == Order::C { (width, 1) } else { (1, count) };
    let row =
        |index: usize| (0..width).map(|column| values[index * row_stride + column * column_stride]).collect();
    Ok(names.into_iter().enumerate().map(|(index, name)| (name, row(index))).collect())
}
