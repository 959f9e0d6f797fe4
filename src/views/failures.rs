//! The queries in one slice of a comparison, with one model's misses first.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use super::lab::with_study;
use super::shown::ShownImage;
use crate::Result;
use crate::collection::Image;
use crate::evaluation::{Answer, QueryFilter, QueryRow, StudyRequest, Task};

/// The number of items that are shown from each list.
const SHOWN: usize = 5;

#[derive(Debug, Deserialize, Tsify)]
pub struct FailuresQuestion {
    pub request: StudyRequest,
    pub filter: QueryFilter,
    /// The index of the model whose misses come first.
    pub model: usize,
    pub limit: usize,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Failures {
    pub models: Vec<String>,
    /// The number of queries in the slice that the model was asked.
    pub total: usize,
    /// The number of those that it missed.
    pub missed: usize,
    pub queries: Vec<ShownQuery>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct ShownQuery {
    pub split: usize,
    pub user: String,
    /// The query's tag, or `None` for tag suggestion.
    pub tag: Option<String>,
    pub image: ShownImage,
    pub answers: Vec<ShownAnswer>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct ShownAnswer {
    pub model: usize,
    pub rank: Option<usize>,
    /// The head of the list. A suggested tag is shown as an image without a picture.
    pub listed: Vec<ShownImage>,
}

pub fn failures(
    context: &Context,
    FailuresQuestion { request, filter, model, limit }: &FailuresQuestion,
) -> Result<Failures> {
    with_study(context, request, context.edits, |study| {
        let queries = study.queries()?;
        let data = &queries.reference;
        // The chosen model's rank, or else the best rank among the other models.
        let best_rank = |row: &QueryRow, is_chosen: bool| {
            let answers = row.answers.iter().filter(|answer| (answer.model == *model) == is_chosen);
            answers.filter_map(|answer| answer.rank).min().unwrap_or(usize::MAX)
        };
        let is_missed = |row: &QueryRow| Some(best_rank(row, true)) > request.experiment.top();
        let mut rows = queries.rows(filter)?;
        rows.retain(|row| row.answers.iter().any(|answer| answer.model == *model));
        // A miss is most instructive when another model ranks the held-out item highly.
        rows.sort_by_cached_key(|row| {
            (!is_missed(row), is_missed(row).then(|| best_rank(row, false)), Reverse(best_rank(row, true)))
        });
        let shown = |QueryRow { task, split, key, answers }: &QueryRow| {
            let shown_item = |&item: &u32| match task {
                Task::Tags => ShownImage::from(&Image {
                    name: queries.item_name(*task, item).into(),
                    ..Image::default()
                }),
                Task::Images(_) => ShownImage::of(data, item as usize),
            };
            let shown_answer = |&Answer { model, rank, head }: &Answer| ShownAnswer {
                model,
                rank,
                listed: head.iter().take(SHOWN).map(shown_item).collect(),
            };
            ShownQuery {
                split: *split,
                user: data.users[key.user.index()].clone(),
                tag: (*task != Task::Tags).then(|| data.tags[key.tag.index()].clone()),
                image: ShownImage::of(data, key.image.index()),
                answers: answers.iter().map(shown_answer).collect(),
            }
        };
        Ok(Failures {
            models: queries.models.iter().map(|(_, title)| title.clone()).collect(),
            total: rows.len(),
            missed: rows.iter().filter(|row| is_missed(row)).count(),
            queries: rows.iter().take(*limit).map(shown).collect(),
        })
    })
}
