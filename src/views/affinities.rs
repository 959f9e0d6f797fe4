//! Soft TFC's three affinities: the graded neighbours of a picture, of a tag and of a user.
//!
//! These questions are answered for Soft TFC under the inquiry's settings, whichever model the inquiry names. A
//! picture, tag or user has an affinity of 1 to itself, and is not among its own neighbours.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use super::recommend::Query;
use super::shown::ShownImage;
use crate::Result;
use crate::collection::{Dataset, Hide, Triplet};
use crate::ids::{ImageId, TagId};
use crate::keyed::Keyed;
use crate::recommenders::{Algorithm, Soft};
use crate::splits::Scenario;
use crate::top::largest;

/// The number of pictures that illustrate what two tags or two users share.
const EXAMPLES: usize = 4;

#[derive(Debug, Deserialize, Tsify)]
pub struct AffinityQuestion {
    /// The picture, tag or user. The default is the most tagged picture, the most used tag, or the default query's
    /// user.
    pub name: Option<String>,
    /// The largest number of neighbours to return.
    pub top: usize,
    /// Which images the list excludes. With `by-anyone`, the affinities are those that rank untagged pictures.
    #[tsify(optional)]
    pub hide: Option<Hide>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct ImageAffinities {
    pub image: ShownImage,
    /// The value of `image_blur`.
    pub dial: f64,
    /// The pictures whose taggings also count for this one, largest affinity first.
    pub neighbours: Vec<ImageNeighbour>,
    /// The number of such pictures, including those that are not returned.
    pub count: usize,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ImageNeighbour {
    pub image: ShownImage,
    /// The sum of the next two fields.
    pub affinity: f64,
    /// The part that comes from sharing users and tags.
    pub by_tagging: f64,
    /// The part that comes from the pictures' looks and classes.
    pub by_look: f64,
}

/// The neighbours of a tag or of a user.
#[derive(Debug, Serialize, Tsify)]
pub struct NamedAffinities {
    pub name: String,
    /// The value of `tag_blur` or of `user_blur`.
    pub dial: f64,
    /// The affinity to every tag or user that is not a neighbour.
    pub floor: f64,
    /// Those whose affinity is above the floor, largest first.
    pub neighbours: Vec<NamedNeighbour>,
    /// The number of neighbours, including those that are not returned.
    pub count: usize,
}

#[derive(Debug, Serialize, Tsify)]
pub struct NamedNeighbour {
    pub name: String,
    pub affinity: f64,
    /// The number of pictures that both tags are on, or that both users tagged. Two users can be neighbours
    /// without sharing any, if their pictures are neighbours.
    pub shared: usize,
    /// A few of those pictures.
    pub examples: Vec<ShownImage>,
}

/// Fits Soft TFC for lists that leave out `hide`, and returns it with its dataset.
pub fn fit_soft(context: &Context, hide: Hide) -> Result<(Soft, Keyed<Dataset>)> {
    let pipeline = context.pipeline_for_lists(Algorithm::Soft.model(), hide)?;
    Ok((Soft::fit(&pipeline, Scenario::of_lists(hide))?, pipeline.dataset))
}

/// Returns the index that the most triplets have.
fn most_used(data: &Dataset, length: usize, index_of: fn(&Triplet) -> usize) -> usize {
    let mut uses = vec![0.0; length];
    for triplet in &data.triplets {
        uses[index_of(triplet)] += 1.0;
    }
    largest(uses.into_iter().enumerate(), 1)[0].0
}

pub fn of_image(context: &Context, question: &AffinityQuestion) -> Result<ImageAffinities> {
    let (soft, data) = fit_soft(context, question.hide.unwrap_or(Hide::Tagged))?;
    let image = match &question.name {
        Some(name) => data.find_image(name)?,
        None => ImageId::new(most_used(&data, data.images.len(), |triplet| triplet.image.index())),
    };
    let [by_tagging, by_look] = soft.image_parts(image);
    let others: Vec<_> = soft.image_row(image).filter(|&(other, _)| other != image.index()).collect();
    let neighbour = |(other, affinity): (usize, f64)| ImageNeighbour {
        image: ShownImage::of(&data, other),
        affinity,
        by_tagging: by_tagging[other],
        by_look: by_look[other],
    };
    Ok(ImageAffinities {
        image: ShownImage::of(&data, image.index()),
        dial: soft.dials.image_blur,
        count: others.len(),
        neighbours: largest(others, question.top).into_iter().map(neighbour).collect(),
    })
}

/// One row of the affinity of tags or of users.
struct Row<'a> {
    names: &'a [String],
    index_of: fn(&Triplet) -> usize,
    subject: usize,
    affinities: Vec<f64>,
    dial: f64,
    floor: f64,
}

impl Row<'_> {
    fn shown(self, data: &Dataset, top: usize) -> NamedAffinities {
        let Self { names, index_of, subject, affinities, dial, floor } = self;
        let is_neighbour = |&(other, affinity): &(usize, f64)| other != subject && affinity > floor;
        let others: Vec<_> = affinities.into_iter().enumerate().filter(is_neighbour).collect();
        let count = others.len();
        let nearest = largest(others, top);

        let mut is_own = vec![false; data.images.len()];
        for triplet in data.triplets.iter().filter(|triplet| index_of(triplet) == subject) {
            is_own[triplet.image.index()] = true;
        }
        let mut shared: Vec<Option<Vec<usize>>> = vec![None; names.len()];
        for &(other, _) in &nearest {
            shared[other] = Some(Vec::new());
        }
        for triplet in data.triplets.iter().filter(|triplet| is_own[triplet.image.index()]) {
            if let Some(images) = &mut shared[index_of(triplet)] {
                images.push(triplet.image.index());
            }
        }
        let neighbour = |(other, affinity): (usize, f64)| {
            let mut images = shared[other].take().unwrap_or_default();
            images.sort_unstable();
            let counts: Vec<_> =
                images.chunk_by(|a, b| a == b).map(|rows| (rows[0], rows.len() as f64)).collect();
            NamedNeighbour {
                name: names[other].clone(),
                affinity,
                shared: counts.len(),
                examples: largest(counts, EXAMPLES)
                    .iter()
                    .map(|&(image, _)| ShownImage::of(data, image))
                    .collect(),
            }
        };
        let neighbours = nearest.into_iter().map(neighbour).collect();
        NamedAffinities { name: names[subject].clone(), dial, floor, neighbours, count }
    }
}

pub fn of_tag(context: &Context, question: &AffinityQuestion) -> Result<NamedAffinities> {
    let (soft, data) = fit_soft(context, question.hide.unwrap_or(Hide::Tagged))?;
    let index_of = |triplet: &Triplet| triplet.tag.index();
    let tag = match &question.name {
        Some(name) => data.find_tag(name)?,
        None => TagId::new(most_used(&data, data.tags.len(), index_of)),
    };
    let (affinities, dial, floor) = (soft.tag_row(tag), soft.dials.tag_blur, soft.tag_floor());
    let row = Row { names: &data.tags, index_of, subject: tag.index(), affinities, dial, floor };
    Ok(row.shown(&data, question.top))
}

pub fn of_user(context: &Context, question: &AffinityQuestion) -> Result<NamedAffinities> {
    let (soft, data) = fit_soft(context, question.hide.unwrap_or(Hide::Tagged))?;
    let (user, _) = Query { user: question.name.clone(), tag: None }.resolve(&context.pipeline()?)?;
    let index_of = |triplet: &Triplet| triplet.user.index();
    let (affinities, dial, floor) = (soft.user_row(user).users, soft.dials.user_blur, soft.user_floor(user));
    let row = Row { names: &data.users, index_of, subject: user.index(), affinities, dial, floor };
    Ok(row.shown(&data, question.top))
}
