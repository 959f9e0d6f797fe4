//! Reads a `Blob` in chunks, so that a zip is never entirely in memory. It works only in a worker.

use std::io::{self, Read, Seek, SeekFrom};

use js_sys::Uint8Array;
use web_sys::{Blob, FileReaderSync};

use crate::files::Source;

/// The minimum size of a read. Each read is a round trip to another process, so small reads are buffered.
const BUFFER_BYTES: usize = 256 * 1024;

pub struct BlobReader {
    blob: Blob,
    size: u64,
    position: u64,
    buffer_start: u64,
    buffer: Vec<u8>,
}

impl Source for Blob {
    type Reader = BlobReader;

    fn size(&self) -> u64 {
        Blob::size(self) as u64
    }

    fn open(&self) -> io::Result<BlobReader> {
        Ok(BlobReader {
            blob: self.clone(),
            size: Source::size(self),
            position: 0,
            buffer_start: 0,
            buffer: Vec::new(),
        })
    }
}

impl Read for BlobReader {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.size {
            return Ok(0);
        }
        if !(self.buffer_start..self.buffer_start + self.buffer.len() as u64).contains(&self.position) {
            let end = self.position + out.len().clamp(BUFFER_BYTES, 32 * BUFFER_BYTES) as u64;
            let chunk = (self.blob.slice_with_f64_and_f64(self.position as f64, end as f64))
                .and_then(|chunk| FileReaderSync::new()?.read_as_array_buffer(&chunk))
                .map_err(|_| io::Error::other("it was changed or moved after it was chosen"))?;
            (self.buffer_start, self.buffer) = (self.position, Uint8Array::new(&chunk).to_vec());
        }
        let count = (&self.buffer[(self.position - self.buffer_start) as usize..]).read(out)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for BlobReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
