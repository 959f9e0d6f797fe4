//! Reads and writes the members of a project file's zip.

use std::io::{self, BufWriter, Cursor, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::files::{Fetcher, FileEntry, Source, limits};
use crate::{Error, Result};

pub struct MemberWriter(ZipWriter<Cursor<Vec<u8>>>);

impl MemberWriter {
    pub fn new() -> Self {
        Self(ZipWriter::new(Cursor::new(Vec::new())))
    }

    pub fn json(&mut self, name: &str, value: &impl Serialize) -> io::Result<()> {
        self.0.start_file(name, SimpleFileOptions::default().compression_level(Some(3)))?;
        let mut out = BufWriter::new(&mut self.0);
        serde_json::to_writer(&mut out, value)?;
        out.flush()
    }

    /// Writes an uncompressed member.
    pub fn bytes<'a>(&mut self, name: &str, parts: impl IntoIterator<Item = &'a [u8]>) -> io::Result<()> {
        self.0
            .start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
        parts.into_iter().try_for_each(|part| self.0.write_all(part))
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        Ok(self.0.finish()?.into_inner())
    }
}

/// Reads a project file's members, within the limits.
pub struct MemberReader<'a, S: Source> {
    pub file: &'a str,
    source: &'a S,
    fetcher: Fetcher<S>,
    unpacked: u64,
}

pub fn damaged(file: &str, cause: impl std::fmt::Display) -> Error {
    Error::file(file, format!("The project file is damaged: {cause}. Get a new copy of it."))
}

impl<'a, S: Source> MemberReader<'a, S> {
    pub fn new(file: &'a str, source: &'a S) -> Self {
        Self { file, source, fetcher: Fetcher::default(), unpacked: 0 }
    }

    pub fn entry(&mut self, name: &str) -> Result<FileEntry> {
        let file = self.file;
        let archive = self.fetcher.archive(self.source, 0).map_err(|_| damaged(file, "it is incomplete"))?;
        let missing = || damaged(file, format_args!("{name} is missing"));
        let index = archive.index_for_name(name).ok_or_else(missing)?;
        let size = archive.by_index_data(index).map_err(|_| missing())?.size();
        // Only text is compressed, so any excess over the file's own size is text.
        self.unpacked = self.unpacked.saturating_add(size);
        limits::TABLE_BYTES.check(file, size.max(self.unpacked.saturating_sub(self.source.size())))?;
        Ok(FileEntry { path: name.into(), source: 0, member: Some(index), size })
    }

    pub fn bytes(&mut self, name: &str) -> Result<Vec<u8>> {
        let entry = self.entry(name)?;
        self.fetcher.read_all(self.source, &entry).map_err(|_| self.unreadable(name))
    }

    pub fn floats(&mut self, name: &str) -> Result<Vec<f32>> {
        Ok(bytemuck::pod_collect_to_vec(&self.bytes(name)?))
    }

    pub fn json<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        serde_json::from_slice(&self.bytes(name)?).map_err(|_| self.unreadable(name))
    }

    fn unreadable(&self, name: &str) -> Error {
        damaged(self.file, format_args!("{name} can't be read"))
    }
}
