//! Lists the members of a zip, and reports damaged archives.

use super::fetcher::{Fetcher, FileEntry, Source};
use crate::Error;
use crate::files::report::Notes;
use crate::files::text::paths::is_document;
use crate::files::text::{encoding, paths};
use crate::files::{ReadOptions, Stop, limits};

/// A zip sets this bit for a name that is in UTF-8.
const UTF8_FLAG: u16 = 1 << 11;

/// Returns the error for a damaged file, if its extension marks it as a zip, a workbook or a project file.
pub fn damaged_file_error(file: &str) -> Option<Error> {
    let kinds = [("zip", "zip"), ("xlsx xlsm", "workbook"), ("tfc", "project file")];
    let (_, kind) = kinds.iter().find(|(extensions, _)| paths::has_extension(file, extensions))?;
    Some(Error::file(file, format!("The {kind} is damaged or incomplete. Get a new copy of it.")))
}

/// Lists the files in a zip, as if it were unpacked into `folder`.
pub fn members<S: Source>(
    fetcher: &mut Fetcher<S>,
    source: &S,
    zip: &FileEntry,
    folder: &str,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Vec<FileEntry>, Stop> {
    let damaged =
        || damaged_file_error(&zip.path).unwrap_or_else(|| Error::file(&zip.path, "It is damaged."));
    let archive = fetcher.archive(source, zip.source).map_err(|_| damaged())?;
    if archive.offset() > 0 {
        // The directory that was found belongs to a workbook or zip nested in this one.
        return Err(damaged().into());
    }
    limits::FILES.check(&zip.path, archive.len() as u64)?;
    // If one name is not UTF-8, the others are assumed to be in the same encoding unless they have the UTF-8 flag.
    let is_not_utf8 = |name: &[u8]| {
        let lossy = String::from_utf8_lossy(name);
        str::from_utf8(name).is_err() && !is_document(&lossy) && !paths::is_system_path(&lossy)
    };
    let has_other_encoding = options.for_table(&zip.path, |choice| choice.encoding.as_ref()).is_some()
        || (0..archive.len()).any(|index| {
            archive
                .by_index_data(index)
                .is_ok_and(|member| member.is_file() && is_not_utf8(member.name_raw()))
        });
    let mut entries = Vec::new();
    let mut unpacked = 0_u64;
    for index in 0..archive.len() {
        let member = archive.by_index_data(index).map_err(|_| damaged())?;
        if member.encrypted() {
            return Err(
                Error::file(&zip.path, "The zip has a password. Unpack it and open the folder.").into()
            );
        }
        unpacked = unpacked.saturating_add(member.size());
        limits::unpacked_bytes(zip.size).check(&zip.path, unpacked)?;
        let mut name = paths::normalise(&String::from_utf8_lossy(member.name_raw()));
        if !member.is_file() || paths::is_system_path(&name) {
            continue;
        }
        if has_other_encoding
            && !name.is_ascii()
            && member.flags().as_u16() & UTF8_FLAG == 0
            && !is_document(&name)
        {
            let encoding = options.encoding(&zip.path);
            name = paths::normalise(&encoding::decode_name(&zip.path, member.name_raw(), encoding)?);
            notes.inform(&format!("Names in a zip read as {}", encoding.unwrap_or_default()), &name);
        }
        let path = paths::normalise(&format!("{folder}/{name}"));
        entries.push(FileEntry { path, source: zip.source, member: Some(index), size: member.size() });
    }
    Ok(entries)
}
