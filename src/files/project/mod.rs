//! The project file: a collection with its descriptors, thumbnails, report, settings and edits, in one zip.
//!
//! `tfc-project.json` is the manifest, `collection.json` has the names and rows, and `thumbnails/N` belongs to the
//! manifest's Nth path. `features.f32` has the collection's own features, if any, in row-major order. A change to any
//! of these needs a new [`VERSION`], and files of older versions must still open.

pub(super) mod descriptors;

use std::collections::HashSet;
use std::io::{self, BufWriter, Cursor, Seek, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{Fetcher, FileEntry, ReadReport, Source, limits};
use crate::collection::{Collection, Edit, Image, Picture, Row};
use crate::descriptors::Features;
use crate::descriptors::cedd::Cedd;
use crate::keyed::Keyed;
use crate::{Error, Result};
use descriptors::{descriptors_of, set_descriptors};

pub const VERSION: u32 = 2;
/// The project file that `tfc fit` writes beside its tables.
pub const FITTED_FILE: &str = "model.tfc";
/// The name of the member that marks a zip as a project file.
pub const PROJECT_MANIFEST: &str = "tfc-project.json";
const COLLECTION: &str = "collection.json";
const FEATURES: &str = "features.f32";

/// Thumbnail files, each with the path of its original picture.
pub type Thumbnails = Vec<(String, Vec<u8>)>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Project {
    pub name: String,
    /// The parameters, under the names that the URL and `--set` use.
    pub settings: Vec<(String, String)>,
    pub edits: Vec<Edit>,
    /// The rest of the page's URL: its view, model and selection.
    pub view: Vec<(String, String)>,
    pub report: ReadReport,
    /// The lab's finished experiments, each as a JSON record. Version 1 has none.
    #[serde(default)]
    pub experiments: Vec<String>,
    /// The external models, each as the JSON of its entry in a request and the JSON of its ranked lists.
    #[serde(default)]
    pub rankings: Vec<(String, String)>,
    /// The model that `tfc fit` fitted. If present, it is the project's default model.
    #[serde(default)]
    pub model: Option<String>,
    #[serde(skip)]
    pub collection: Collection,
}

#[derive(Serialize, Deserialize)]
struct Manifest<P> {
    version: u32,
    project: P,
    thumbnails: Vec<String>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// The user, tag, image, expert flag and time. It is a tuple because field names would take up most of the file.
type StoredRow = (u32, u32, u32, u8, Option<i64>);

#[derive(Serialize, Deserialize)]
struct StoredPicture {
    path: String,
    descriptor: Cedd,
}

#[derive(Serialize, Deserialize)]
struct StoredImage {
    name: String,
    title: Option<String>,
    class: Option<String>,
    picture: Option<StoredPicture>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    users: Vec<String>,
    tags: Vec<String>,
    images: Vec<StoredImage>,
    rows: Vec<StoredRow>,
    /// The image of each row of features. Version 1 has none.
    #[serde(default)]
    featured: Vec<String>,
    /// The album names. Version 1 has none.
    #[serde(default)]
    albums: Vec<String>,
    /// The (row index, album index) pair of each row that has an album.
    #[serde(default)]
    filed: Vec<(usize, u32)>,
}

impl From<Collection> for Stored {
    fn from(collection: Collection) -> Self {
        let descriptors = descriptors_of(&collection);
        let featured = collection.own.rows().map(|(name, _)| name.clone()).collect();
        let Collection { users, tags, images, albums, rows, .. } = collection;
        let filed =
            rows.iter().enumerate().filter_map(|(row_index, row)| Some((row_index, row.album?))).collect();
        let stored = |(Image { name, title, class, picture }, cedd): (Image, Option<Cedd>)| {
            let picture =
                picture.zip(cedd).map(|(Picture { path }, descriptor)| StoredPicture { path, descriptor });
            StoredImage { name, title, class, picture }
        };
        let images = images.into_iter().zip(descriptors).map(stored).collect();
        let rows =
            rows.iter().map(|row| (row.user, row.tag, row.image, row.expert.into(), row.time)).collect();
        Self { users, tags, images, rows, featured, albums, filed }
    }
}

impl Stored {
    /// Returns the collection, or `None` if it violates an invariant of [`Collection`].
    fn validate(self, features: &[f32]) -> Option<Collection> {
        fn are_distinct<'a>(mut names: impl Iterator<Item = &'a String>) -> bool {
            let mut seen = HashSet::new();
            names.all(|name| seen.insert(name))
        }
        let Self { users, tags, images, rows, featured, albums, filed } = self;
        let width = (features.len() / featured.len().max(1)).max(1);
        let has_rows_of_features = width * featured.len() == features.len() && are_distinct(featured.iter());
        let own = Features::new(featured.into_iter().zip(features.chunks(width)).collect()).ok()?;
        let row = |(user, tag, image, expert, time): StoredRow| {
            let is_in_range = (user as usize) < users.len()
                && (tag as usize) < tags.len()
                && (image as usize) < images.len();
            is_in_range.then_some(Row { user, tag, image, expert: expert != 0, time, album: None })
        };
        let mut rows: Vec<Row> = rows.into_iter().map(row).collect::<Option<_>>()?;
        for (row_index, album) in filed {
            rows.get_mut(row_index)?.album = Some(albums.get(album as usize).and(Some(album))?);
        }
        let descriptors: Vec<_> =
            images.iter().map(|image| Some(image.picture.as_ref()?.descriptor)).collect();
        let is_valid = has_rows_of_features
            && are_distinct(users.iter())
            && are_distinct(tags.iter())
            && are_distinct(albums.iter())
            && are_distinct(images.iter().map(|image| &image.name))
            && descriptors.iter().flatten().flat_map(|cedd| cedd.0).all(|level| level < 8);
        let image = |StoredImage { name, title, class, picture }| Image {
            name,
            title,
            class,
            picture: picture.map(|stored| Picture { path: stored.path }),
        };
        let images = images.into_iter().map(image).collect();
        let mut collection = Collection {
            users,
            tags,
            images,
            albums,
            rows,
            own: Keyed::by_content(own),
            ..Collection::default()
        };
        set_descriptors(&mut collection, &descriptors);
        is_valid.then_some(collection)
    }
}

fn damaged(file: &str, cause: impl std::fmt::Display) -> Error {
    Error::file(file, format!("The project file is damaged ({cause})."))
}

fn parse<T: DeserializeOwned>(file: &str, json: &[u8]) -> Result<T> {
    serde_json::from_slice(json).map_err(|error| damaged(file, error))
}

fn write_json(zip: &mut ZipWriter<impl Write + Seek>, name: &str, value: &impl Serialize) -> io::Result<()> {
    zip.start_file(name, SimpleFileOptions::default().compression_level(Some(3)))?;
    let mut out = BufWriter::new(zip);
    serde_json::to_writer(&mut out, value)?;
    out.flush()
}

impl Project {
    pub fn write(self, thumbnails: Thumbnails) -> io::Result<Vec<u8>> {
        let (paths, pictures): (Vec<String>, Vec<Vec<u8>>) = thumbnails.into_iter().unzip();
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        write_json(
            &mut zip,
            PROJECT_MANIFEST,
            &Manifest { version: VERSION, project: &self, thumbnails: paths },
        )?;
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        if !self.collection.own.is_empty() {
            zip.start_file(FEATURES, stored)?;
            self.collection.own.rows().try_for_each(|(_, row)| zip.write_all(bytemuck::cast_slice(row)))?;
        }
        write_json(&mut zip, COLLECTION, &Stored::from(self.collection))?;
        for (index, picture) in pictures.into_iter().enumerate() {
            zip.start_file(format!("thumbnails/{index}"), stored)?;
            zip.write_all(&picture)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    pub fn read<S: Source>(file: &str, source: &S) -> Result<(Self, Thumbnails)> {
        let mut members = Members::new(file, source);
        let Manifest { mut project, thumbnails, .. } = members.manifest()?;
        let stored: Stored = parse(file, &members.read(COLLECTION)?)?;
        limits::ROWS.check(file, stored.rows.len() as u64)?;
        let features = if stored.featured.is_empty() { Vec::new() } else { members.read(FEATURES)? };
        let collection = stored.validate(&bytemuck::pod_collect_to_vec(&features));
        project.collection =
            collection.ok_or_else(|| damaged(file, "its rows and names are inconsistent"))?;
        let thumbnail = |(index, path)| Ok((path, members.read(&format!("thumbnails/{index}"))?));
        Ok((project, thumbnails.into_iter().enumerate().map(thumbnail).collect::<Result<_>>()?))
    }

    /// Returns the entry of each thumbnail, with the path of its original picture.
    pub(super) fn thumbnail_entries<S: Source>(file: &str, source: &S) -> Result<Vec<FileEntry>> {
        let mut members = Members::new(file, source);
        let paths = members.manifest()?.thumbnails.into_iter().enumerate();
        paths
            .map(|(index, path)| Ok(FileEntry { path, ..members.entry(&format!("thumbnails/{index}"))? }))
            .collect()
    }
}

/// Reads a project file's members, within the limits.
struct Members<'a, S: Source> {
    file: &'a str,
    source: &'a S,
    fetcher: Fetcher<S>,
    unpacked: u64,
}

impl<'a, S: Source> Members<'a, S> {
    fn new(file: &'a str, source: &'a S) -> Self {
        Self { file, source, fetcher: Fetcher::default(), unpacked: 0 }
    }

    fn entry(&mut self, name: &str) -> Result<FileEntry> {
        let file = self.file;
        let archive = self.fetcher.archive(self.source, 0).map_err(|error| damaged(file, error))?;
        let index =
            archive.index_for_name(name).ok_or_else(|| damaged(file, format!("{name} is missing")))?;
        let size = archive.by_index_data(index).map_err(|error| damaged(file, error))?.size();
        // Only text is compressed, so any excess over the file's own size is text.
        self.unpacked = self.unpacked.saturating_add(size);
        limits::TABLE_BYTES.check(file, size.max(self.unpacked.saturating_sub(self.source.size())))?;
        Ok(FileEntry { path: name.into(), source: 0, member: Some(index), size })
    }

    fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        let entry = self.entry(name)?;
        self.fetcher.read_all(self.source, &entry).map_err(|error| damaged(self.file, error))
    }

    fn manifest(&mut self) -> Result<Manifest<Project>> {
        let file = self.file;
        let manifest = self.read(PROJECT_MANIFEST)?;
        let Versioned { version } = parse(file, &manifest)?;
        if version > VERSION {
            let reason = format!(
                "It was saved by a newer TFC Workbench, in format version {version}; this one reads up to version {VERSION}. Update to open it."
            );
            return Err(Error::file(file, reason));
        }
        parse(file, &manifest)
    }
}
