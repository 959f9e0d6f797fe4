//! Fits a model that the lab's planner does not know to each split, and collects its ranked lists.

use super::{CustomModel, Data, FitError, TrainingSet, Variant};
use crate::collection::{Dataset, Hide};
use crate::evaluation::{MAX_TOP, StudyRequest, TestSplit};
use crate::files::{RankedList, RankedLists};
use crate::ids::TagId;
use crate::recommenders::{QUERY_BATCH, Query, Ranking, Recommender};
use crate::splits::Scenario;
use crate::threads::parallel_map;
use crate::{Error, Result};

/// The number of queries whose rankings are in memory at a time.
const QUERIES_AT_ONCE: usize = 8 * QUERY_BATCH;

pub(super) enum OwnModel<'a> {
    Custom(Box<dyn CustomModel + 'a>),
    Variant(Variant<'a>),
}

enum Fitted<'a> {
    Custom(&'a dyn CustomModel),
    BuiltIn(std::sync::Arc<dyn Recommender>),
}

impl Fitted<'_> {
    fn rank(
        &self,
        training: &Dataset,
        queries: &[Query],
        hide: Hide,
    ) -> std::result::Result<Vec<Ranking>, FitError> {
        match self {
            Self::Custom(model) => {
                let rank = |&(user, tag): &Query| {
                    let scores = checked(model.scores(user.index(), tag.map(TagId::index)), training)?;
                    Ok(Ranking::new(scores, training.hidden(user, tag, hide), None))
                };
                queries.iter().map(rank).collect()
            }
            Self::BuiltIn(model) => {
                let rank = |batch| Ranking::of_queries(&**model, training, batch, hide);
                Ok(parallel_map(queries.chunks(QUERY_BATCH), rank).into_iter().flatten().collect())
            }
        }
    }
}

impl OwnModel<'_> {
    /// Returns the lists for every split of the request, in the form that an outside model's have.
    pub(super) fn ranked_lists(
        &mut self,
        name: &str,
        data: &Data,
        request: &StudyRequest,
    ) -> Result<RankedLists> {
        let failure = |reason: FitError| Error::Unusable(format!("{name}: {reason}"));
        data.store.monitor.begin("Testing your model", request.split_count() as usize);
        let mut all = RankedLists::default();
        for number in 1..=request.split_count() {
            data.store.next_round();
            let TestSplit { reference, split, scenario, id } =
                TestSplit::new(&data.store, &data.collection, &data.edits, request, number)?;
            let (training, Scenario { hide, .. }) = (&*split.training, scenario);
            let fitted = match self {
                Self::Custom(model) => {
                    model.fit(&TrainingSet { dataset: training }).map_err(failure)?;
                    Fitted::Custom(&**model)
                }
                Self::Variant(variant) => {
                    match variant.fit((data, &request.settings), training, scenario, &mut all.warnings) {
                        Err(Error::Unusable(reason)) => return Err(failure(reason.into())),
                        fitted => Fitted::BuiltIn(fitted?),
                    }
                }
            };
            all.id = all.id.or(id);
            let first_image = all.images.len();
            all.images.extend(training.images.iter().map(|image| image.name.clone()));
            for batch in Vec::from_iter(split.by_list()).chunks(QUERIES_AT_ONCE) {
                let asked: Vec<Query> = batch.iter().filter_map(|held_out| held_out[0].asked()).collect();
                let mut rankings = fitted.rank(training, &asked, hide).map_err(failure)?.into_iter();
                for held_out in batch {
                    let query = &held_out[0];
                    let ranking = match query.asked() {
                        Some(_) => rankings.next(),
                        None => query.is_new_user().then(|| Ranking::for_new_user(training, hide)),
                    };
                    // The extra images put the held-out ones beyond the measured length if their tie reaches there.
                    let (top, ties) = ranking
                        .map(|ranking| leading(&ranking, MAX_TOP + held_out.len()))
                        .unwrap_or_default();
                    all.lists.push(RankedList {
                        split: number,
                        user: reference.users[query.drawn.0.index()].clone(),
                        tag: query.drawn.1.map_or(String::new(), |tag| reference.tags[tag.index()].clone()),
                        images: top.iter().map(|&image| (first_image + image) as u32).collect(),
                        ties,
                    });
                }
            }
            data.store.monitor.advance()?;
        }
        Ok(all)
    }
}

/// Returns the indices of the best images, and the positions of those that tie with the one before.
fn leading(ranking: &Ranking, count: usize) -> (Vec<usize>, Vec<u32>) {
    let top = ranking.top(count);
    let is_tied =
        |&rank: &usize| ranking.scores[top[rank - 1]] - ranking.scores[top[rank]] <= ranking.tolerance;
    let ties = (1..top.len()).filter(is_tied).map(|rank| rank as u32).collect();
    (top, ties)
}

fn checked(scores: Vec<f64>, training: &Dataset) -> std::result::Result<Vec<f64>, FitError> {
    let (found, expected) = (scores.len(), training.images.len());
    if found != expected {
        return Err(format!("It returned {found} scores, but the training set has {expected} images.").into());
    }
    match scores.iter().find(|score| !score.is_finite()) {
        Some(score) => Err(format!("It returned the score {score}, but scores must be finite.").into()),
        None => Ok(scores),
    }
}
