//! Splits and normalises `/`-separated paths, and classifies files by name.

use unicode_normalization::UnicodeNormalization;

const PICTURE_EXTENSIONS: &str =
    "jpg jpeg jpe jfif png apng webp gif bmp tif tiff heic heif hif avif jxl svg ico dng cr2 cr3 nef arw";
const SYSTEM_NAMES: &str =
    "__macosx thumbs.db ehthumbs.db desktop.ini icon\r $recycle.bin @eadir node_modules";

/// Returns whether `word` is in a space-separated list, ignoring ASCII case.
pub fn is_one_of(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn has_extension(path: &str, extensions: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| is_one_of(extension, extensions))
}

pub fn is_picture_name(path: &str) -> bool {
    has_extension(path, PICTURE_EXTENSIONS)
}

/// Returns whether the name is that of a hidden file, a lock file, a backup or a file manager's metadata.
pub fn is_system_name(name: &str) -> bool {
    let is_hidden = name.starts_with('.') && !matches!(name, "." | "..");
    is_hidden || name.starts_with("~$") || name.ends_with('~') || is_one_of(name, SYSTEM_NAMES)
}

pub fn is_system_path(path: &str) -> bool {
    path.split('/').any(is_system_name)
}

/// Normalises a path to non-empty components separated by `/`, in Unicode NFC like the cells of tables.
pub fn normalise(path: &str) -> String {
    let parts: Vec<&str> = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
    parts.join("/").nfc().collect()
}

/// Returns a key that is equal for names that differ only in case or Unicode form.
pub fn fold_case(name: &str) -> String {
    name.nfkc().flat_map(char::to_lowercase).collect()
}

/// Returns the length of the leading folders that all paths share, including the trailing `/`.
pub fn shared_folder_length<'a>(mut paths: impl Iterator<Item = &'a str>) -> usize {
    let mut shared = paths.next().map_or("", folder);
    for path in paths {
        while !shared.is_empty() && !is_inside(path, shared) {
            shared = folder(shared);
        }
    }
    if shared.is_empty() { 0 } else { shared.len() + 1 }
}

pub fn shared_folder<'a>(mut paths: impl Iterator<Item = &'a str> + Clone) -> &'a str {
    let length = shared_folder_length(paths.clone());
    paths.next().map_or("", |path| &path[..length])
}

pub fn is_inside(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

pub const TABLE_EXTENSIONS: &str = "csv tsv tab xlsx xlsm inter";
const DOCUMENT_EXTENSIONS: &str = "md rst html htm xml json yaml yml toml ini log bak py ipynb r sh js pdf rtf \
    doc docx pptx odt xmp aae mov mp4 m4v avi npy pkl";
const DOCUMENT_NAMES: &str = "readme license licence copying";

pub fn is_document(path: &str) -> bool {
    has_extension(path, DOCUMENT_EXTENSIONS) || is_one_of(stem(path), DOCUMENT_NAMES)
}
