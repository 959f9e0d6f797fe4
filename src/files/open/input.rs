//! A file that is either on disk or in memory.

use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::files_at;
use crate::Result;
use crate::files::Source;

#[derive(Debug, Clone)]
pub enum Input {
    Disk(PathBuf),
    Memory(Arc<[u8]>),
}

impl Input {
    /// Lists the files at or below a path, with their names.
    pub fn at(path: &Path) -> Result<Vec<(String, Self)>> {
        Ok(files_at(&[path.into()])?.into_iter().map(|(name, path)| (name, Self::Disk(path))).collect())
    }
}

pub trait ReadSeek: Read + Seek {}
impl<T: Read + Seek> ReadSeek for T {}

impl Source for Input {
    type Reader = Box<dyn ReadSeek>;

    fn size(&self) -> u64 {
        match self {
            Self::Disk(path) => path.size(),
            Self::Memory(bytes) => bytes.len() as u64,
        }
    }

    fn open(&self) -> io::Result<Self::Reader> {
        Ok(match self {
            Self::Disk(path) => Box::new(Source::open(path)?),
            Self::Memory(bytes) => Box::new(Cursor::new(bytes.clone())),
        })
    }
}
