//! Builds the training data and the queries from a holdout sample.

use serde::{Deserialize, Serialize};

use super::{HoldoutSample, RemovedRows};
use crate::collection::{Dataset, Triplet};
use crate::ids::{ImageId, TagId, UserId};
use crate::keyed::Keyed;

/// A held-out triplet, in the ids of the training data. An id is `None` if it does not occur in the training data.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HeldOutQuery {
    /// The triplet in the ids of the dataset that it was sampled from. Its tag is `None` if the query has none.
    pub drawn: (UserId, Option<TagId>, ImageId),
    pub user: Option<UserId>,
    pub tag: Option<TagId>,
    pub image: Option<ImageId>,
    /// The tags of all rows that were held out together with it.
    pub hidden_tags: Vec<Option<TagId>>,
}

impl HeldOutQuery {
    /// Returns the user and the tag that a model is given, unless the training data lacks one of them.
    pub fn asked(&self) -> Option<(UserId, Option<TagId>)> {
        self.user.filter(|_| self.tag.is_some() == self.drawn.1.is_some()).map(|user| (user, self.tag))
    }

    /// Returns whether the query is answered with the most popular images, whatever the model.
    pub fn is_new_user(&self) -> bool {
        self.user.is_none() && self.drawn.1.is_none()
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Split {
    /// The training data, keyed by its content, which has no information from held-out rows. Its images are the
    /// candidates: those that have rows, and the rest of the [catalogue](Dataset::catalogue).
    pub training: Keyed<Dataset>,
    pub queries: Vec<HeldOutQuery>,
}

impl Split {
    /// Removes from `dataset` the rows that were sampled from `reference`.
    ///
    /// The two datasets are the same collection with different cleaning parameters, so rows are matched by name. This
    /// allows cleaning parameters to be compared on the same queries.
    pub fn new(dataset: &Dataset, reference: &Dataset, sample: &HoldoutSample) -> Self {
        let mut removed = Vec::new();
        let mut named = Vec::new();
        for triplet in &sample.targets {
            let user = &reference.users[triplet.user.index()];
            let tag = &reference.tags[triplet.tag.index()];
            let image = &reference.images[triplet.image.index()].name;
            let user_rows = dataset.user(user).map_or(&[][..], |user| dataset.triplets_of(user));
            let image_id = dataset.image(image);
            let name = |row: &Triplet| &dataset.tags[row.tag.index()];
            // The tags may be normalised in only one of the two datasets.
            let same_tag = |row: &Triplet| {
                dataset.tag(tag) == Some(row.tag) || reference.tag(name(row)) == Some(triplet.tag)
            };
            let rows: Vec<&Triplet> = (user_rows.iter())
                .filter(|row| {
                    Some(row.image) == image_id && (sample.removed != RemovedRows::Triplets || same_tag(row))
                })
                .collect();
            removed.extend(rows.iter().map(|row| row.ids()));
            let query_tag = rows.iter().find(|row| same_tag(row)).map_or(tag, |row| name(row));
            let tags: Vec<&String> = rows.iter().map(|row| name(row)).collect();
            named.push(((triplet.user, Some(triplet.tag), triplet.image), user, query_tag, image, tags));
        }
        removed.sort_unstable();
        let training = remove_rows(dataset, reference, &sample.removed, &removed);
        let queries = (named.into_iter())
            .map(|(drawn, user, tag, image, tags)| HeldOutQuery {
                drawn,
                user: training.user(user),
                tag: training.tag(tag),
                image: training.image(image),
                hidden_tags: tags.into_iter().map(|tag| training.tag(tag)).collect(),
            })
            .collect();
        Self { training: Keyed::by_content(training), queries }
    }

    /// Does the same as [`Split::new`] for queries without a tag. Only images with training rows are candidates, as in
    /// published splits.
    pub fn without_tags(dataset: &Dataset, reference: &Dataset, sample: &HoldoutSample) -> Self {
        let mut dataset = dataset.clone();
        dataset.catalogue.fill(false);
        let mut split = Self::new(&dataset, reference, sample);
        for query in &mut split.queries {
            (query.drawn.1, query.tag) = (None, None);
        }
        split
    }

    /// Groups the queries that one ranked list answers.
    pub fn by_list(&self) -> impl Iterator<Item = &[HeldOutQuery]> + Clone {
        self.queries.chunk_by(|a, b| a.drawn.0 == b.drawn.0 && a.drawn.1.is_none())
    }

    /// Iterates over the first query of each list, which has the list's user and tag.
    pub fn lists(&self) -> impl Iterator<Item = &HeldOutQuery> + Clone {
        self.by_list().map(|queries| &queries[0])
    }
}

/// Returns the dataset without the held-out rows. `posts` are the sorted ids, in `dataset`, of the rows that are
/// removed with the targets.
fn remove_rows(
    dataset: &Dataset,
    reference: &Dataset,
    removed: &RemovedRows,
    posts: &[(UserId, TagId, ImageId)],
) -> Dataset {
    let users: Vec<_> = dataset.users.iter().map(|name| reference.user(name)).collect();
    let images: Vec<_> = dataset.images.iter().map(|image| reference.image(&image.name)).collect();
    let is_among = |image: usize, list: &[ImageId]| images[image].is_some_and(|image| list.contains(&image));
    let rows = dataset.triplets.iter().copied();
    match removed {
        RemovedRows::Triplets | RemovedRows::Posts => {
            dataset.restricted(rows.filter(|row| posts.binary_search(&row.ids()).is_err()))
        }
        RemovedRows::After(cutoff) => {
            dataset.restricted(rows.filter(|row| row.time.is_some_and(|time| time <= *cutoff)))
        }
        RemovedRows::Users(given) => dataset.restricted(rows.filter(|row| {
            let kept = users[row.user.index()].and_then(|user| given.get(&user));
            kept.is_none_or(|kept| is_among(row.image.index(), kept))
        })),
        RemovedRows::Images(cold) => {
            let mut marked = dataset.clone();
            for (index, image) in images.iter().enumerate() {
                marked.untagged[index] = image.is_some_and(|image| cold.binary_search(&image).is_ok());
                marked.catalogue[index] |= marked.untagged[index];
            }
            marked.restricted(rows.filter(|row| !marked.untagged[row.image.index()]))
        }
    }
}
