//! Computes a fitted model's ranked lists for the queries of a split.

use crate::collection::Dataset;
use crate::evaluation::Task;
use crate::recommenders::{QUERY_BATCH, Ranking, Recommender};
use crate::splits::{HeldOutQuery, Split};
use crate::{Error, Result};

/// Returns the ranking for each query, or `None` if the query names something missing from the training set.
/// Only one batch of rankings is in memory at a time.
pub fn rankings(
    model: &dyn Recommender,
    split: &Split,
    task: Task,
) -> impl Iterator<Item = Result<Option<Ranking>>> {
    split.queries.chunks(QUERY_BATCH).flat_map(move |queries| match task {
        Task::Images(_) => rank_images(model, &split.training, queries, task),
        Task::Tags => queries.iter().map(|query| rank_tags(model, &split.training, query)).collect(),
    })
}

fn rank_images(
    model: &dyn Recommender,
    training: &Dataset,
    queries: &[HeldOutQuery],
    task: Task,
) -> Vec<Result<Option<Ranking>>> {
    let user_and_tag = |query: &HeldOutQuery| Some((query.user?, Some(query.tag?)));
    let known: Vec<_> = queries.iter().filter_map(user_and_tag).collect();
    let mut rankings = Ranking::of_queries(model, training, &known, task.protocol().hide()).into_iter();
    queries.iter().map(|query| Ok(user_and_tag(query).and_then(|_| rankings.next()))).collect()
}

fn rank_tags(model: &dyn Recommender, training: &Dataset, query: &HeldOutQuery) -> Result<Option<Ranking>> {
    let Some(image) = query.image else { return Ok(None) };
    let scores = model.tag_scores(query.user, image);
    let scores = scores.ok_or_else(|| Error::Unusable("This model does not suggest tags.".into()))?;
    Ok(Some(Ranking::new(scores, vec![false; training.tags.len()], model.noise_floor())))
}
