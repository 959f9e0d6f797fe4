//! A collection as it was read, before any cleaning.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// A picture's CEDD: 6 textures × 24 colours, each from 0 to 7.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Descriptor(#[serde(with = "serde_bytes")] pub [u8; Descriptor::LENGTH]);

impl Descriptor {
    pub const LENGTH: usize = 144;
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// Where the file stood among those that were opened. The page finds its thumbnail by this.
    pub path: String,
    pub descriptor: Descriptor,
}

/// A thing that can be tagged. It need have neither a picture nor any rows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Image {
    /// Unique in its collection, and the name in every output.
    pub name: String,
    /// What the page calls it, where a side table gives more than the name.
    pub title: Option<String>,
    pub class: Option<String>,
    pub picture: Option<Picture>,
}

impl Image {
    /// What the page calls it: its title, or its file's name without the ending.
    pub fn caption(&self) -> &str {
        let file_stem =
            self.picture.as_ref().and_then(|_| self.name.rsplit_once('.')).filter(|(stem, ending)| {
                !stem.is_empty() && (3..=4).contains(&ending.len()) && ending.starts_with(char::is_alphabetic)
            });
        self.title.as_deref().or(file_stem.map(|(stem, _)| stem)).unwrap_or(&self.name)
    }
}

/// One tagging, by positions in the collection's lists.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub user: u32,
    pub tag: u32,
    pub image: u32,
    pub expert: bool,
    /// Seconds since 1970, where the table says when.
    pub time: Option<i64>,
}

/// Names stand once each, in any order. Rows may repeat, and tags are spelled as they were written.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Collection {
    pub users: Vec<String>,
    pub tags: Vec<String>,
    pub images: Vec<Image>,
    pub rows: Vec<Row>,
}

impl Collection {
    /// Names the content, whatever the order of the rows and wherever the pictures' files stood.
    ///
    /// Links hold it, so it must not change between versions.
    pub fn fingerprint(&self) -> String {
        let chain = |seed: u64, part: &[u8]| xxh3_64_with_seed(part, seed);
        let hashes = |names: &[String]| names.iter().map(|name| xxh3_64(name.as_bytes())).collect::<Vec<_>>();
        let (users, tags) = (hashes(&self.users), hashes(&self.tags));
        let image = |Image { name, title, class, picture }: &Image| {
            let [title, class] = [title, class].map(|text| text.as_deref().unwrap_or_default().as_bytes());
            let looks = picture.as_ref().map_or(&[][..], |picture| &picture.descriptor.0);
            [name.as_bytes(), title, class, looks].into_iter().fold(0, chain)
        };
        let images: Vec<u64> = self.images.iter().map(image).collect();
        let rows = self.rows.iter().map(|row| {
            let (user, tag) = (users[row.user as usize], tags[row.tag as usize]);
            let time = row.time.unwrap_or(i64::MIN).cast_unsigned();
            let parts = [user, tag, images[row.image as usize], row.expert.into(), time];
            xxh3_64(parts.map(u64::to_le_bytes).as_flattened())
        });
        format!("{:016x}", rows.chain(images.iter().copied()).fold(0, u64::wrapping_add))
    }

    /// A collection without pictures or classes, from (user, tag, image) names.
    pub fn from_triplets<S: AsRef<str>>(triplets: impl IntoIterator<Item = (S, S, S)>) -> Self {
        let mut seen = [(); 3].map(|()| std::collections::HashMap::<String, u32>::new());
        let mut names = [(); 3].map(|()| Vec::new());
        let mut position = |kind: usize, name: &str| {
            *seen[kind].entry(name.to_owned()).or_insert_with(|| {
                names[kind].push(name.to_owned());
                names[kind].len() as u32 - 1
            })
        };
        let rows = triplets
            .into_iter()
            .map(|(user, tag, image)| Row {
                user: position(0, user.as_ref()),
                tag: position(1, tag.as_ref()),
                image: position(2, image.as_ref()),
                expert: false,
                time: None,
            })
            .collect();
        let [users, tags, images] = names;
        let images = images.into_iter().map(|name| Image { name, ..Image::default() }).collect();
        Self { users, tags, images, rows }
    }
}
