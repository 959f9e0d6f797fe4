//! Computes a fitted model's ranked lists for the queries of a split.

use crate::collection::Dataset;
use crate::evaluation::Task;
use crate::recommenders::{QUERY_BATCH, Ranking, Recommender};
use crate::splits::{HeldOutQuery, Split};
use crate::threads::parallel_map;
use crate::{Error, Result};

const PARALLEL_BATCHES: usize = if cfg!(target_arch = "wasm32") { 1 } else { 8 };

/// Returns the ranking for each of the split's lists, or `None` if its query cannot be answered from the training
/// set. Only a few batches of rankings are in memory at a time.
pub fn rankings(
    model: &dyn Recommender,
    split: &Split,
    task: Task,
) -> impl Iterator<Item = Result<Option<Ranking>>> {
    let lists: Vec<&HeldOutQuery> = split.lists().collect();
    let rank = move |queries: &[&HeldOutQuery]| match task {
        Task::Images(_) => rank_images(model, &split.training, queries, task),
        Task::Tags => queries.iter().map(|query| rank_tags(model, &split.training, query)).collect(),
    };
    let step = PARALLEL_BATCHES * QUERY_BATCH;
    (0..lists.len()).step_by(step).flat_map(move |start| {
        parallel_map(lists[start..].chunks(QUERY_BATCH).take(PARALLEL_BATCHES), rank).into_iter().flatten()
    })
}

fn rank_images(
    model: &dyn Recommender,
    training: &Dataset,
    queries: &[&HeldOutQuery],
    task: Task,
) -> Vec<Result<Option<Ranking>>> {
    let hide = task.protocol().hide();
    let known: Vec<_> = queries.iter().filter_map(|query| query.asked()).collect();
    let mut rankings = Ranking::of_queries(model, training, &known, hide).into_iter();
    let ranking = |query: &HeldOutQuery| match query.asked() {
        Some(_) => rankings.next(),
        None => query.is_new_user().then(|| Ranking::for_new_user(training, hide)),
    };
    queries.iter().copied().map(ranking).map(Ok).collect()
}

fn rank_tags(model: &dyn Recommender, training: &Dataset, query: &HeldOutQuery) -> Result<Option<Ranking>> {
    let Some(image) = query.image else { return Ok(None) };
    let scores = model.tag_scores(query.user, image);
    let scores = scores.ok_or_else(|| Error::Unusable("This model does not suggest tags.".into()))?;
    Ok(Some(Ranking::new(scores, vec![false; training.tags.len()], model.noise_floor())))
}
