//! Reads files and zip members from disk, from memory or from a browser's `Blob`.

use std::io::{self, Cursor, Read, Seek};

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use zip::ZipArchive;

/// One file that the user chose.
pub trait Source {
    type Reader: Read + Seek;

    fn size(&self) -> u64;
    fn open(&self) -> io::Result<Self::Reader>;
}

impl<'a> Source for &'a [u8] {
    type Reader = Cursor<&'a [u8]>;

    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn open(&self) -> io::Result<Self::Reader> {
        Ok(Cursor::new(self))
    }
}

/// A chosen file, or a member of a chosen zip.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct FileEntry {
    pub path: String,
    /// The index of its source among the chosen files.
    pub source: usize,
    pub member: Option<usize>,
    pub size: u64,
}

/// Reads entries. It keeps the last zip open, because reading a zip's directory costs more than reading a member.
pub struct Fetcher<S: Source> {
    archive: Option<(usize, ZipArchive<S::Reader>)>,
}

impl<S: Source> Default for Fetcher<S> {
    fn default() -> Self {
        Self { archive: None }
    }
}

impl<S: Source> Fetcher<S> {
    pub fn archive(&mut self, source: &S, source_index: usize) -> io::Result<&mut ZipArchive<S::Reader>> {
        let archive = match self.archive.take() {
            Some((open, archive)) if open == source_index => archive,
            _ => ZipArchive::new(source.open()?)?,
        };
        Ok(&mut self.archive.insert((source_index, archive)).1)
    }

    /// Reads at most `length` bytes from the start of the entry.
    pub fn read_prefix(&mut self, source: &S, entry: &FileEntry, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(length.min(entry.size) as usize);
        match entry.member {
            None => source.open()?.take(length).read_to_end(&mut bytes)?,
            Some(member) => {
                self.archive(source, entry.source)?.by_index(member)?.take(length).read_to_end(&mut bytes)?
            }
        };
        Ok(bytes)
    }

    /// Reads the whole entry, but no more than its declared size. The caller must check that size against its limit.
    pub fn read_all(&mut self, source: &S, entry: &FileEntry) -> io::Result<Vec<u8>> {
        let bytes = self.read_prefix(source, entry, entry.size + 1)?;
        if bytes.len() as u64 == entry.size {
            Ok(bytes)
        } else {
            Err(io::Error::other("its size differs from its declared size"))
        }
    }
}
