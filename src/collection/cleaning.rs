//! Cleans a collection into a dataset: normalises tags, merges duplicates, applies edits, and drops rare tags and
//! images. No row of a published split is dropped, because its results must be comparable with the published ones.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::dataset::Dropped;
use super::{
    CleaningReport, Collection, Dataset, Edit, Hide, Image, Mark, TagMove, Triplet, earliest, normalise_tag,
};
use crate::descriptors::Features;
use crate::ids::{ImageId, TagId, UserId};
use crate::keyed::Keyed;
use crate::parameters::{CleaningParameters, Experts, OrAuto, Parameters};
use crate::{Error, Result};

/// The inputs of cleaning other than the collection and its edits.
#[derive(Debug, Serialize, Deserialize)]
pub struct Cleaning {
    parameters: CleaningParameters,
    features: Keyed<Features>,
    /// Whether untagged images are kept regardless of `min_image_uses`.
    keeps_untagged: bool,
}

impl Cleaning {
    /// Returns the cleaning inputs for rankings that exclude the images given by `hide`.
    pub fn new(collection: &Collection, parameters: &Parameters, hide: Hide) -> Result<Self> {
        let features = collection.features(parameters.pictures.descriptor)?;
        Ok(Self { parameters: parameters.cleaning, features, keeps_untagged: hide == Hide::ByAnyone })
    }
}

/// Applies the edits to a collection and cleans it. It fails if no triplets remain.
pub fn clean(collection: &Collection, edits: &[Edit], cleaning: &Cleaning) -> Result<Dataset> {
    let Cleaning { parameters, features, keeps_untagged } = cleaning;
    let keeps_all = !collection.given.is_empty();
    let normalise = |tag: &String| match parameters.normalise_tags {
        true => normalise_tag(tag).or_else(|| keeps_all.then(|| tag.clone())),
        false => Some(tag.clone()),
    };
    let spellings: Vec<Option<String>> = collection.tags.iter().map(normalise).collect();
    let mut unfiltered = vocabulary(collection, edits, &spellings, normalise);
    unfiltered.tags_are_normalised = parameters.normalise_tags;
    unfiltered.features = features.clone();
    let mut report = CleaningReport { read: collection.rows.len(), ..unfiltered.report.clone() };

    let users: Vec<Option<UserId>> = collection.users.iter().map(|name| unfiltered.user(name)).collect();
    let images: Vec<Option<ImageId>> =
        collection.images.iter().map(|image| unfiltered.image(&image.name)).collect();
    let tags: Vec<Option<TagId>> = spellings
        .iter()
        .map(|tag| unfiltered.tags.binary_search(tag.as_ref()?).ok().map(TagId::new))
        .collect();
    let mut names: Vec<&String> = collection.albums.iter().collect();
    names.sort_unstable();
    let albums: Vec<u32> =
        collection.albums.iter().map(|name| names.partition_point(|other| *other < name) as u32).collect();
    let mut dropped_links = Vec::new();
    let mut typed_ids = Vec::new();
    let mut triplets = Vec::with_capacity(collection.rows.len());
    for row in &collection.rows {
        let (Some(user), Some(image)) = (users[row.user as usize], images[row.image as usize]) else {
            continue;
        };
        match tags[row.tag as usize] {
            _ if row.expert && parameters.experts == Experts::Exclude => report.experts_left_out += 1,
            None => report.empty_tags += 1,
            Some(tag) => {
                let album = row.album.map(|album| albums[album as usize]);
                typed_ids.extend(row.typed.then_some((user, tag, image)));
                triplets.push(Triplet { user, tag, image, expert: row.expert, time: row.time, album });
                continue;
            }
        }
        dropped_links.push((user, image));
    }
    triplets.sort_unstable_by_key(Triplet::ids);
    report.repeats = triplets.len();
    triplets.dedup_by(|duplicate, first| {
        let same = duplicate.ids() == first.ids();
        if same {
            (first.expert, first.time) =
                (first.expert || duplicate.expert, earliest(first.time, duplicate.time));
            first.album = first.album.max(duplicate.album);
        }
        same
    });
    report.repeats -= triplets.len();
    typed_ids.extend(apply_edits(&mut unfiltered, &mut triplets, edits, &mut report));
    typed_ids.sort_unstable();

    let exempt = |triplet: &Triplet| triplet.expert || typed_ids.binary_search(&triplet.ids()).is_ok();
    let counts = RowCounts::count(&unfiltered, &triplets);
    (report.min_tag_uses, report.min_image_uses) =
        if keeps_all { (1, 0) } else { counts.minimums(&triplets, parameters, exempt) };
    triplets.retain(|triplet| {
        match counts.of(triplet) {
            _ if exempt(triplet) => return true,
            (tag, _) if tag < report.min_tag_uses => report.rare_tags += 1,
            (_, image) if image < report.min_image_uses => report.rare_images += 1,
            _ => return true,
        }
        dropped_links.push((triplet.user, triplet.image));
        false
    });
    report.kept = triplets.len();
    if triplets.is_empty() {
        return Err(Error::Unusable(format!("No tagged images are left to model. {report}")));
    }

    let is_described = |image: &Image| features.of(&image.name).is_some();
    for (image, &rows) in unfiltered.images.iter().zip(&counts.images) {
        unfiltered.untagged.push(is_described(image) && rows == 0);
        unfiltered
            .catalogue
            .push(is_described(image) && (report.min_image_uses == 0 || (*keeps_untagged && rows == 0)));
    }
    unfiltered.report = report;
    let mut dataset = unfiltered.restricted(triplets);
    dataset.given = collection.given.clone();
    dropped_links.sort_unstable();
    dropped_links.dedup();
    dataset.also_tagged = (dropped_links.iter())
        .filter_map(|(user, image)| {
            dataset
                .user(&unfiltered.users[user.index()])
                .zip(dataset.image(&unfiltered.images[image.index()].name))
        })
        .collect();
    let tags = unfiltered.tags.into_iter().zip(counts.tags);
    let images = unfiltered.images.into_iter().zip(counts.images);
    dataset.dropped = Dropped {
        users: unfiltered.users.into_iter().filter(|user| dataset.user(user).is_none()).collect(),
        tags: tags.filter(|(tag, _)| dataset.tags.binary_search(tag).is_err()).collect(),
        images: images.filter(|(image, _)| dataset.image(&image.name).is_none()).collect(),
    };
    let pictures_left_out = dataset.dropped.images.iter().filter(|(image, _)| is_described(image)).count();
    dataset.report = CleaningReport { pictures_left_out, ..unfiltered.report };
    Ok(dataset)
}

/// Returns a dataset with all names sorted and no triplets.
fn vocabulary(
    collection: &Collection,
    edits: &[Edit],
    spellings: &[Option<String>],
    normalise: impl Fn(&String) -> Option<String>,
) -> Dataset {
    fn sorted(mut names: Vec<String>) -> Vec<String> {
        names.sort_unstable();
        names.dedup();
        names
    }
    let mut users = collection.users.clone();
    let mut tags = sorted(spellings.iter().flatten().cloned().collect());
    let merged_spellings = spellings.iter().flatten().count() - tags.len();
    for edit in edits {
        if let Edit::Add { user, tag, .. } = edit {
            users.push(user.clone());
            tags.extend(normalise(tag));
        }
    }
    let mut images = collection.images.clone();
    images.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    Dataset {
        users: sorted(users),
        tags: sorted(tags),
        images,
        catalogue: Vec::new(),
        untagged: Vec::new(),
        features: Keyed::default(),
        cedd: collection.cedd.clone(),
        triplets: Vec::new(),
        marks: Vec::new(),
        moves: Vec::new(),
        own_steps: collection.own_steps.clone(),
        given: Keyed::default(),
        report: CleaningReport { merged_spellings, ..CleaningReport::default() },
        also_tagged: Vec::new(),
        dropped: Dropped::default(),
        tags_are_normalised: false,
    }
}

/// Applies the edits, and returns the ids of the added triplets. These were added deliberately, so they are
/// never dropped as rare.
fn apply_edits(
    unfiltered: &mut Dataset,
    triplets: &mut Vec<Triplet>,
    edits: &[Edit],
    report: &mut CleaningReport,
) -> Vec<(UserId, TagId, ImageId)> {
    let mut edited = BTreeMap::new();
    for edit in edits {
        match edit {
            Edit::Add { user, tag, image } | Edit::Remove { user, tag, image } => {
                if let (Some(user), Some(tag), Some(image)) =
                    (unfiltered.user(user), unfiltered.tag(tag), unfiltered.image(image))
                {
                    edited.insert((user, tag, image), matches!(edit, Edit::Add { .. }));
                }
            }
            Edit::Mark { image, neighbour, positive } => {
                let pair = unfiltered.image(image).zip(unfiltered.image(neighbour));
                unfiltered.marks.extend(pair.map(|(image, neighbour)| Mark {
                    image,
                    neighbour,
                    positive: *positive,
                }));
            }
            Edit::Move { tag, beside } => {
                let pair = unfiltered.tag(tag).zip(unfiltered.tag(beside));
                unfiltered.moves.extend(pair.map(|(tag, beside)| TagMove { tag, beside }));
            }
        }
    }
    let latest = triplets.iter().filter_map(|triplet| triplet.time).max();
    for (&(user, tag, image), &present) in &edited {
        match triplets.binary_search_by_key(&(user, tag, image), Triplet::ids) {
            Err(index) if present => {
                triplets
                    .insert(index, Triplet { user, tag, image, expert: false, time: latest, album: None });
                report.added += 1;
            }
            Ok(index) if !present => {
                triplets.remove(index);
                report.removed += 1;
            }
            _ => {}
        }
    }
    edited.into_iter().filter_map(|(ids, present)| present.then_some(ids)).collect()
}

/// The number of rows of each tag and of each image.
struct RowCounts {
    tags: Vec<usize>,
    images: Vec<usize>,
}

impl RowCounts {
    fn count(unfiltered: &Dataset, triplets: &[Triplet]) -> Self {
        let mut counts =
            Self { tags: vec![0; unfiltered.tags.len()], images: vec![0; unfiltered.images.len()] };
        for triplet in triplets {
            counts.tags[triplet.tag.index()] += 1;
            counts.images[triplet.image.index()] += 1;
        }
        counts
    }

    fn of(&self, triplet: &Triplet) -> (usize, usize) {
        (self.tags[triplet.tag.index()], self.images[triplet.image.index()])
    }

    /// Returns the minimum numbers of rows per tag and per image. The paper's minimum of 2 suits large data sets, but
    /// would empty a class's collection.
    fn minimums(
        &self,
        triplets: &[Triplet],
        parameters: &CleaningParameters,
        exempt: impl Fn(&Triplet) -> bool,
    ) -> (usize, usize) {
        let dropped_at_two = triplets.iter().filter(|triplet| {
            let (tag, image) = self.of(triplet);
            let rare = |counts: usize, minimum: OrAuto<usize>| minimum == OrAuto::Auto && counts < 2;
            (rare(tag, parameters.min_tag_uses) || rare(image, parameters.min_image_uses)) && !exempt(triplet)
        });
        let is_large = triplets.len() >= 5000 && dropped_at_two.count() * 5 <= triplets.len();
        let (tag, image) = if is_large { (2, 2) } else { (1, 0) };
        let resolve =
            |minimum, automatic| if let OrAuto::Given(number) = minimum { number } else { automatic };
        (resolve(parameters.min_tag_uses, tag), resolve(parameters.min_image_uses, image))
    }
}
