//! A collection as it was read, before any cleaning.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{GivenSplit, Interner, OwnSteps, normalise_tag};
use crate::descriptors::Features;
use crate::keyed::Keyed;
use crate::{Error, Result};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// The file's path among the opened files. The page looks up thumbnails by this path.
    pub path: String,
}

/// An item that can be tagged. It may have no picture and no rows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Image {
    /// The name that all outputs use. It is unique within the collection.
    pub name: String,
    /// A display title, if a side table provides one.
    pub title: Option<String>,
    pub class: Option<String>,
    pub picture: Option<Picture>,
}

impl Image {
    /// Returns the display name: the title, or else the name without its file extension.
    pub fn caption(&self) -> &str {
        let file_stem =
            self.picture.as_ref().and_then(|_| self.name.rsplit_once('.')).filter(|(stem, extension)| {
                !stem.is_empty()
                    && (3..=4).contains(&extension.len())
                    && extension.starts_with(char::is_alphabetic)
            });
        self.title.as_deref().or(file_stem.map(|(stem, _)| stem)).unwrap_or(&self.name)
    }
}

/// One tagging, as indices into the collection's users, tags and images.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Row {
    pub user: u32,
    pub tag: u32,
    pub image: u32,
    pub expert: bool,
    /// Whether a student handed it in. Such a row is never dropped for being rare. The fingerprint ignores this.
    pub typed: bool,
    /// The time in seconds since 1970, if the table provides it.
    pub time: Option<i64>,
    /// The index of the album in which the user put the image.
    pub album: Option<u32>,
}

/// Returns the time of a tagging that was recorded twice: the earlier of those that are known.
pub fn earliest(first: Option<i64>, second: Option<i64>) -> Option<i64> {
    first.into_iter().chain(second).min()
}

/// Centred features. They are computed from the collection on demand, so they are not part of its cache key.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Derived {
    pub(super) mobilenet: OnceLock<Keyed<Features>>,
    pub(super) own: OnceLock<Keyed<Features>>,
}

/// The data as it was read. Names are unique and unsorted. Rows may be duplicated, and tags keep their original
/// spelling.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Collection {
    pub users: Vec<String>,
    pub tags: Vec<String>,
    pub images: Vec<Image>,
    pub albums: Vec<String>,
    pub rows: Vec<Row>,
    /// The CEDD features of the images that have a picture.
    pub cedd: Keyed<Features>,
    /// The features that were read from `features.csv` or `features.npz`.
    pub own: Keyed<Features>,
    /// The held-out pairs, if the collection is a published split.
    pub given: Keyed<GivenSplit>,
    /// Like the parameters that select them, these are not part of the fingerprint.
    pub own_steps: OwnSteps,
    #[serde(skip)]
    pub derived: Derived,
}

impl Collection {
    /// Returns a hash of the content that is independent of the order of the rows and of the pictures' paths.
    ///
    /// Links contain the fingerprint, so it must not change between versions.
    pub fn fingerprint(&self) -> String {
        let chain = |seed: u64, part: &[u8]| xxh3_64_with_seed(part, seed);
        let hashes = |names: &[String]| names.iter().map(|name| xxh3_64(name.as_bytes())).collect::<Vec<_>>();
        let users = hashes(&self.users);
        let tags = hashes(&self.tags);
        let image = |Image { name, title, class, .. }: &Image| {
            let [title, class] = [title, class].map(|text| text.as_deref().unwrap_or_default().as_bytes());
            let descriptor = bytemuck::cast_slice(self.cedd.of(name).unwrap_or_default());
            let own = self.own.of(name).map(bytemuck::cast_slice);
            [name.as_bytes(), title, class, descriptor].into_iter().chain(own).fold(0, chain)
        };
        let images: Vec<u64> = self.images.iter().map(image).collect();
        let rows = self.rows.iter().map(|row| {
            let user = users[row.user as usize];
            let tag = tags[row.tag as usize];
            let time = row.time.unwrap_or(i64::MIN).cast_unsigned();
            let parts = [user, tag, images[row.image as usize], row.expert.into(), time];
            let album = row.album.map(|album| self.albums[album as usize].as_bytes());
            album.into_iter().fold(xxh3_64(parts.map(u64::to_le_bytes).as_flattened()), chain)
        });
        let held_out =
            [self.given.validation(), self.given.test()].into_iter().zip(1..).flat_map(|(pairs, part)| {
                pairs.iter().map(move |(user, image)| {
                    [user, image].map(String::as_bytes).into_iter().fold(part, chain)
                })
            });
        format!("{:016x}", rows.chain(images.iter().copied()).chain(held_out).fold(0, u64::wrapping_add))
    }

    /// Builds a collection without pictures or classes from (user, tag, image) names.
    pub fn from_triplets<S: AsRef<str>>(triplets: impl IntoIterator<Item = (S, S, S)>) -> Self {
        let [mut users, mut tags, mut images] = [(); 3].map(|()| Interner::default());
        let rows = triplets
            .into_iter()
            .map(|(user, tag, image)| Row {
                user: users.intern(user.as_ref()),
                tag: tags.intern(tag.as_ref()),
                image: images.intern(image.as_ref()),
                expert: false,
                typed: false,
                time: None,
                album: None,
            })
            .collect();
        let images = images.names.into_iter().map(|name| Image { name, ..Image::default() }).collect();
        Self { users: users.names, tags: tags.names, images, rows, ..Self::default() }
    }

    /// Returns an error if cleaning would drop every tag.
    pub fn check_tags(&self) -> Result<()> {
        if !self.rows.is_empty() && self.tags.iter().all(|tag| normalise_tag(tag).is_none()) {
            let reason = "Every tag is only punctuation or a stop word, so nothing is left to model.";
            return Err(Error::Unusable(reason.into()));
        }
        Ok(())
    }
}
