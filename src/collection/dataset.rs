//! The cleaned data that every model is fitted to.

use serde::{Deserialize, Serialize};

use super::{CleaningReport, GivenSplit, Image, OwnSteps, normalise_tag};
use crate::Result;
use crate::descriptors::{Descriptors, Features};
use crate::ids::{ImageId, TagId, UserId};
use crate::keyed::Keyed;
use crate::linalg::Tensor;
use crate::parameters::choices;

choices! {
    /// The images that are excluded from a user's recommendations.
    Hide {
        /// Exclude every image that the user has tagged, so that all recommendations are new to them.
        Tagged = "tagged",
        /// Exclude only the images that the user gave the query's tag, as the paper does. Images that they gave other
        /// tags can be recommended.
        SameTag = "same-tag",
        /// Exclude nothing, so that the user's own images can be recommended.
        None = "none",
        /// Exclude every image that anyone has tagged, so that only [untagged](Dataset::untagged) images are ranked.
        /// This is the cold-start setting.
        ByAnyone = "by-anyone",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Triplet {
    pub user: UserId,
    pub tag: TagId,
    pub image: ImageId,
    pub expert: bool,
    pub time: Option<i64>,
    /// The index of its album among the collection's sorted album names.
    pub album: Option<u32>,
}

impl Triplet {
    /// Returns the (user, tag, image) ids, by which triplets are sorted.
    pub fn ids(&self) -> (UserId, TagId, ImageId) {
        (self.user, self.tag, self.image)
    }
}

/// A manual relevance judgement of a neighbour in an image's feedback rounds.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub image: ImageId,
    pub neighbour: ImageId,
    pub positive: bool,
}

/// A manual move of a tag to the topic of another tag.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct TagMove {
    pub tag: TagId,
    pub beside: TagId,
}

/// The users, tags and images that cleaning removed. Tags and images have their original number of rows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Dropped {
    pub users: Vec<String>,
    pub tags: Vec<(String, usize)>,
    pub images: Vec<(Image, usize)>,
}

/// A cleaned collection. Users, tags and images are sorted by the bytes of their names, so results do not depend on
/// the order of the input rows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dataset {
    pub users: Vec<String>,
    pub tags: Vec<String>,
    pub images: Vec<Image>,
    /// For each image, whether it is a candidate for recommendation even if it has no rows.
    pub catalogue: Vec<bool>,
    /// For each image, whether it has a descriptor and had no rows even before rare rows were dropped. In a split
    /// that holds out images, this is true only for the held-out images.
    pub untagged: Vec<bool>,
    /// The feature matrix of the chosen descriptor. It is shared and never copied.
    pub features: Keyed<Features>,
    /// The CEDD features, which the tuned model can use in addition to another descriptor.
    pub cedd: Keyed<Features>,
    /// The distinct triplets, sorted by user, tag and image.
    pub triplets: Vec<Triplet>,
    /// The manual relevance judgements. Later marks override earlier ones.
    pub marks: Vec<Mark>,
    /// The manual changes to step 2's topics, in order.
    pub moves: Vec<TagMove>,
    pub own_steps: OwnSteps,
    /// The held-out pairs of a published split. The training set of its test split has only the validation pairs.
    pub given: Keyed<GivenSplit>,
    pub report: CleaningReport,
    /// The (user, image) pairs of rows that cleaning dropped. These images still do not count as new to the user.
    pub(super) also_tagged: Vec<(UserId, ImageId)>,
    pub(super) dropped: Dropped,
    pub(super) tags_are_normalised: bool,
}

impl Dataset {
    /// Returns the numbers of users, tags and images.
    pub fn shape(&self) -> [usize; 3] {
        [self.users.len(), self.tags.len(), self.images.len()]
    }

    pub fn user(&self, name: &str) -> Option<UserId> {
        self.users.binary_search_by(|user| user.as_str().cmp(name)).ok().map(UserId::new)
    }

    /// Looks up a tag, after normalising it in the same way as the dataset's tags.
    pub fn tag(&self, typed: &str) -> Option<TagId> {
        // A published split keeps the tags that normalising would drop.
        let name =
            self.tags_are_normalised.then(|| normalise_tag(typed)).flatten().unwrap_or_else(|| typed.into());
        self.tags.binary_search(&name).ok().map(TagId::new)
    }

    pub fn image(&self, name: &str) -> Option<ImageId> {
        self.images.binary_search_by(|image| image.name.as_str().cmp(name)).ok().map(ImageId::new)
    }

    pub fn has_descriptors(&self) -> bool {
        self.images.iter().any(|image| self.features.of(&image.name).is_some())
    }

    pub fn descriptors(&self) -> Descriptors {
        self.described_by(&self.features)
    }

    pub fn described_by(&self, features: &Keyed<Features>) -> Descriptors {
        Descriptors::new(features, self.images.iter().map(|image| image.name.as_str()))
    }

    /// Returns the number of triplets of each tag.
    pub fn tag_uses(&self) -> Vec<u32> {
        let mut uses = vec![0; self.tags.len()];
        for triplet in &self.triplets {
            uses[triplet.tag.index()] += 1;
        }
        uses
    }

    /// Returns, for each image, whether it occurs in a triplet.
    pub fn has_rows(&self) -> Vec<bool> {
        let mut has_rows = vec![false; self.images.len()];
        for triplet in &self.triplets {
            has_rows[triplet.image.index()] = true;
        }
        has_rows
    }

    pub fn has_classes(&self) -> bool {
        self.images.iter().any(|image| image.class.is_some())
    }

    /// Returns each image's class, as an index into the sorted class names.
    pub fn class_numbers(&self) -> Vec<Option<u32>> {
        let mut names: Vec<&String> = self.images.iter().filter_map(|image| image.class.as_ref()).collect();
        names.sort_unstable();
        names.dedup();
        let number =
            |image: &Image| names.binary_search(&image.class.as_ref()?).ok().map(|index| index as u32);
        self.images.iter().map(number).collect()
    }

    pub fn triplets_of(&self, user: UserId) -> &[Triplet] {
        let start = self.triplets.partition_point(|triplet| triplet.user < user);
        &self.triplets[start..self.triplets.partition_point(|triplet| triplet.user <= user)]
    }

    pub fn contains(&self, user: UserId, tag: TagId, image: ImageId) -> bool {
        self.triplets.binary_search_by_key(&(user, tag, image), Triplet::ids).is_ok()
    }

    /// Iterates over the triplets, grouped by (user, tag).
    pub fn fibres(&self) -> impl Iterator<Item = &[Triplet]> {
        self.triplets.chunk_by(|a, b| (a.user, a.tag) == (b.user, b.tag))
    }

    /// Returns the binary user × tag × image tensor, with a 1 for each triplet.
    pub fn tensor(&self) -> Tensor {
        let mut tensor = Tensor::with_capacity(self.shape(), self.triplets.len());
        for fibre in self.fibres() {
            let ones = fibre.iter().map(|triplet| (triplet.image.index(), 1.0));
            tensor.push_fibre(fibre[0].user.index(), fibre[0].tag.index(), ones);
        }
        tensor
    }

    /// Returns, for each image, whether it is excluded from the ranking for this query.
    pub fn hidden(&self, user: UserId, tag: Option<TagId>, hide: Hide) -> Vec<bool> {
        if hide == Hide::ByAnyone {
            return self.untagged.iter().map(|is_untagged| !is_untagged).collect();
        }
        let mut hidden = vec![false; self.images.len()];
        for triplet in self.triplets_of(user) {
            hidden[triplet.image.index()] |=
                hide == Hide::Tagged || (hide == Hide::SameTag && Some(triplet.tag) == tag);
        }
        if hide == Hide::Tagged {
            let from = self.also_tagged.partition_point(|link| link.0 < user);
            let dropped = self.also_tagged[from..].iter().take_while(|link| link.0 == user);
            for link in dropped {
                hidden[link.1.index()] = true;
            }
        }
        hidden
    }

    /// Returns a copy with one extra image that has no rows and no class, and the id of that image.
    pub fn with_picture(&self, descriptor: &[f32]) -> Result<(Self, ImageId)> {
        // The new name is unique and sorts last, so that no existing id changes.
        let name =
            self.images.iter().map(|image| &image.name).chain(self.features.rows().map(|row| row.0)).max();
        let name = format!("{}+", name.map_or("", String::as_str));
        let mut extended =
            Self { features: Keyed::by_content(self.features.with(&name, descriptor)?), ..self.clone() };
        extended.images.push(Image { name, ..Image::default() });
        extended.catalogue.push(true);
        extended.untagged.push(true);
        Ok((extended, ImageId::new(self.images.len())))
    }

    /// Returns a reindexed dataset of these triplets and the catalogue. It retains no information from other rows.
    pub fn restricted(&self, triplets: impl IntoIterator<Item = Triplet>) -> Self {
        let mut triplets: Vec<Triplet> = triplets.into_iter().collect();
        let mut used = self.shape().map(|count| vec![false; count]);
        used[2].clone_from(&self.catalogue);
        for triplet in &triplets {
            used[0][triplet.user.index()] = true;
            used[1][triplet.tag.index()] = true;
            used[2][triplet.image.index()] = true;
        }
        let (users, user_indices) = kept(&self.users, &used[0]);
        let (tags, tag_indices) = kept(&self.tags, &used[1]);
        let (images, image_indices) = kept(&self.images, &used[2]);
        let reindex = |image: ImageId| ImageId(image_indices[image.index()]);
        for triplet in &mut triplets {
            triplet.user = UserId(user_indices[triplet.user.index()]);
            triplet.tag = TagId(tag_indices[triplet.tag.index()]);
            triplet.image = reindex(triplet.image);
        }
        let marks = (self.marks.iter())
            .filter(|mark| used[2][mark.image.index()] && used[2][mark.neighbour.index()])
            .map(|mark| Mark { image: reindex(mark.image), neighbour: reindex(mark.neighbour), ..*mark })
            .collect();
        let kept_tag = |tag: TagId| used[1][tag.index()].then(|| TagId(tag_indices[tag.index()]));
        let moves = (self.moves.iter())
            .filter_map(|moved| Some(TagMove { tag: kept_tag(moved.tag)?, beside: kept_tag(moved.beside)? }))
            .collect();
        Self {
            users,
            tags,
            images,
            triplets,
            marks,
            moves,
            own_steps: self.own_steps.clone(),
            catalogue: kept(&self.catalogue, &used[2]).0,
            untagged: kept(&self.untagged, &used[2]).0,
            features: self.features.clone(),
            cedd: self.cedd.clone(),
            given: Keyed::default(),
            report: CleaningReport::default(),
            also_tagged: Vec::new(),
            dropped: Dropped::default(),
            ..*self
        }
    }
}

/// Returns the items that are in use, and the new index of each item.
fn kept<T: Clone>(items: &[T], used: &[bool]) -> (Vec<T>, Vec<u32>) {
    let mut kept = Vec::new();
    let mut indices = Vec::with_capacity(items.len());
    for (item, &used) in items.iter().zip(used) {
        indices.push(kept.len() as u32);
        kept.extend(used.then(|| item.clone()));
    }
    (kept, indices)
}
