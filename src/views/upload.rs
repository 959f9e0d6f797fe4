//! Predicts the tags and recommendations that a new picture would get if it were added without tags or a class.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use super::shown::{NamedValue, ShownImage, largest_named};
use crate::collection::{Dataset, Hide};
use crate::ids::{ImageId, TagId, UserId};
use crate::linalg::Sparse;
use crate::parameters::Parameters;
use crate::pipeline::{Job, Keyed, Pipeline, Stage, Store};
use crate::recommenders::{Configuration, Family, Model, QUERY_BATCH, Query, Ranking};
use crate::splits::Scenario;
use crate::top::{largest, top_n};
use crate::{Error, Result};

const SHOWN_TAGS: usize = 10;
const SHOWN_SOURCES: usize = 8;
const SHOWN_USERS: usize = 8;
/// The maximum number of users to query, because each needs a full ranking. Users whose tags are propagated to the
/// picture come first.
const MAX_QUERIES: usize = 500;

#[derive(Debug, Deserialize, Tsify)]
pub struct TryQuestion {
    /// The picture's feature vector under the current descriptor, before centring.
    pub descriptor: Vec<f32>,
    /// The length of a list.
    pub top: usize,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TriedPicture {
    /// The tags that step 1 propagates to the picture, each with its total weight.
    pub tags: Vec<NamedValue>,
    pub sources: Vec<SourceImage>,
    pub source_count: usize,
    /// The title of the model that made the rankings.
    pub title: String,
    /// The queries for which the picture ranks highest.
    pub best_ranks: Vec<QueryRank>,
    /// The number of users who were queried. `shown_to` counts those whose list contains the picture.
    pub queried: usize,
    pub shown_to: usize,
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct SourceImage {
    pub image: ShownImage,
    pub similarity: f64,
    pub tags: Vec<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct QueryRank {
    pub user: String,
    pub tag: Option<String>,
    pub rank: usize,
}

/// Refits step 1 and the model with the picture added.
#[derive(Debug, Serialize, Deserialize)]
pub struct TryPicture {
    dataset: Keyed<Dataset>,
    descriptor: Vec<f32>,
    steps: Parameters,
    model: (String, Parameters),
}

#[derive(Serialize, Deserialize)]
pub struct Prediction {
    /// The images that propagate tags to the picture, with their similarity to it.
    sources: Vec<(usize, f64)>,
    /// The weights of the propagated triplets, as a user × tag matrix.
    copies: Sparse,
    /// The picture's rank for each query, or `None` if it is excluded.
    ranks: Vec<(Query, Option<usize>)>,
    notes: Vec<String>,
}

/// Builds one query per user, with the highest-weighted tag propagated from that user, or else from all users.
fn queries(copies: &Sparse) -> Vec<Query> {
    let totals = copies.column_sums();
    let top_tag = |tags: Vec<(usize, f64)>| largest(tags, 1).first().map(|&(tag, _)| TagId::new(tag));
    let overall = top_tag(totals.iter().copied().enumerate().collect());
    let user_tag =
        |user: usize| top_tag(copies.row(user).map(|(tag, weight)| (tag, weight * totals[tag])).collect());
    let users = top_n(copies.row_sums().into_iter().enumerate().collect(), MAX_QUERIES, 0.0);
    users.into_iter().map(|(user, _)| (UserId::new(user), user_tag(user).or(overall))).collect()
}

/// Returns the image's rank. Ties are ranked pessimistically, so it comes after all images with an equal score.
fn rank_of(image: ImageId, Ranking { scores, left_out, tolerance }: &Ranking) -> Option<usize> {
    let threshold = scores[image.index()] - tolerance;
    let ahead = scores.iter().zip(left_out).filter(|&(&score, &left_out)| !left_out && score >= threshold);
    (!left_out[image.index()]).then(|| ahead.count())
}

impl Job for TryPicture {
    type Output = Prediction;
    const STAGE: Stage = Stage::Draw;

    fn run(&self, store: &Store) -> Result<Prediction> {
        let (dataset, image) = self.dataset.with_picture(&self.descriptor)?;
        let new_index = image.index();
        let steps = Pipeline { store, dataset: Keyed::by_content(dataset), parameters: self.steps };
        let data = &steps.dataset;
        let links = steps.links()?;
        let sources =
            links.iter().flat_map(|links| (0..new_index).map(move |from| (from, links.get(from, new_index))));
        let propagated = steps.propagated()?;
        let copied = propagated.entries().filter(|(indices, _)| indices[2] == new_index);
        let copied: Vec<_> = copied.map(|([user, tag, _], weight)| (user, tag, weight)).collect();
        let copies = Sparse::from_entries(data.users.len(), data.tags.len(), copied.iter().copied());

        let model = Model::named(&self.model.0)?;
        let pipeline = steps.with(|parameters| *parameters = self.model.1);
        let fitted = (model.fit)(&pipeline, Scenario::of_lists(Hide::Tagged))?;
        let mut ranks = Vec::new();
        for batch in queries(&copies).chunks(QUERY_BATCH) {
            let rankings = Ranking::of_queries(&*fitted, data, batch, Hide::Tagged);
            ranks.extend(batch.iter().copied().zip(rankings.iter().map(|ranking| rank_of(image, ranking))));
        }
        let notes = Vec::from_iter(model.cold_start_warning(&pipeline, Hide::ByAnyone));
        Ok(Prediction { sources: largest(sources, usize::MAX), copies, ranks, notes })
    }
}

pub fn try_picture(context: &Context, question: &TryQuestion) -> Result<TriedPicture> {
    let Context { model, settings, .. } = *context;
    let steps =
        context.pipeline_for(if model.family == Family::Published { model } else { Model::named("tfc")? })?;
    let data = &steps.dataset;
    if !data.has_descriptors() {
        return Err(Error::Unusable(
            "This collection has no pictures to compare the new picture with.".into(),
        ));
    }
    let prediction = context.store.get(TryPicture {
        dataset: data.clone(),
        descriptor: question.descriptor.clone(),
        steps: steps.parameters,
        model: (model.name.into(), model.parameters(settings)?),
    })?;
    let totals = prediction.copies.column_sums();
    let source = |&(image, similarity): &(usize, f64)| {
        let mut counts = BTreeMap::new();
        for triplet in data.triplets.iter().filter(|triplet| triplet.image.index() == image) {
            *counts.entry(triplet.tag.index()).or_insert(0.0) += 1.0;
        }
        let tags = largest_named(&data.tags, counts, 3).into_iter().map(|tag| tag.name).collect();
        SourceImage { image: ShownImage::of(data, image), similarity, tags }
    };
    let mut ranked: Vec<(usize, Query)> =
        prediction.ranks.iter().filter_map(|&(query, rank)| Some((rank?, query))).collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    let query_rank = |&(rank, (user, tag)): &(usize, Query)| QueryRank {
        user: data.users[user.index()].clone(),
        tag: tag.map(|tag| data.tags[tag.index()].clone()),
        rank,
    };
    Ok(TriedPicture {
        tags: largest_named(&data.tags, totals.into_iter().enumerate(), SHOWN_TAGS),
        sources: prediction.sources.iter().take(SHOWN_SOURCES).map(source).collect(),
        source_count: prediction.sources.len(),
        title: Configuration { model, settings, dataset: Some(data) }.title()?,
        best_ranks: ranked.iter().take(SHOWN_USERS).map(query_rank).collect(),
        queried: prediction.ranks.len(),
        shown_to: ranked.partition_point(|&(rank, _)| rank <= question.top),
        notes: prediction.notes.clone(),
    })
}
