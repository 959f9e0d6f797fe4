//! The queries in one slice of a comparison, with one model's misses first.

use std::cmp::Reverse;
use std::slice;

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
    /// The number of those for which its list has no held-out item.
    pub missed: usize,
    pub queries: Vec<ShownQuery>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ShownQuery {
    pub split: usize,
    pub user: String,
    /// The query's tag, or `None` if it has none, as in tag suggestion.
    pub tag: Option<String>,
    /// Whether the models suggest tags for the image.
    pub is_suggestion: bool,
    /// The held-out images in the slice, the highest ranked first. A query without a tag can have several.
    pub images: Vec<ShownImage>,
    pub answers: Vec<ShownAnswer>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct ShownAnswer {
    pub model: usize,
    /// The rank of each held-out image, if the model listed it.
    pub ranks: Vec<Option<usize>>,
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
        let best_rank = |list: &[QueryRow], is_chosen: bool| {
            let answers = list.iter().flat_map(|row| &row.answers);
            let ranks = answers
                .filter(|answer| (answer.model == *model) == is_chosen)
                .filter_map(|answer| answer.rank);
            ranks.min().unwrap_or(usize::MAX)
        };
        let is_missed = |list: &[QueryRow]| Some(best_rank(list, true)) > request.experiment.top();
        let mut rows = queries.rows(filter)?;
        rows.retain(|row| row.answers.iter().any(|answer| answer.model == *model));
        let list_of = |row: &QueryRow| (row.task, row.split, row.key.user);
        let mut lists: Vec<_> =
            rows.chunk_by_mut(|a, b| a.key.tag.is_none() && list_of(a) == list_of(b)).collect();
        // A miss is most instructive when another model ranks the held-out item highly.
        lists.sort_by_cached_key(|list| {
            (
                !is_missed(list),
                is_missed(list).then(|| best_rank(list, false)),
                Reverse(best_rank(list, true)),
            )
        });
        for list in lists.iter_mut().take(*limit) {
            list.sort_by_key(|row| {
                [true, false].map(|is_chosen| best_rank(slice::from_ref(row), is_chosen)).into_iter().min()
            });
        }
        let shown = |list: &[QueryRow]| {
            let QueryRow { task, split, key, answers } = &list[0];
            let shown_item = |&item: &u32| match task {
                Task::Tags => ShownImage::from(&Image {
                    name: queries.item_name(*task, item).into(),
                    ..Image::default()
                }),
                Task::Images(_) => ShownImage::of(data, item as usize),
            };
            let shown_answer = |&Answer { model, head, .. }: &Answer| ShownAnswer {
                model,
                ranks: list
                    .iter()
                    .map(|row| row.answers.iter().find(|own| own.model == model)?.rank)
                    .collect(),
                listed: head.iter().take(SHOWN).map(shown_item).collect(),
            };
            ShownQuery {
                split: *split,
                user: data.users[key.user.index()].clone(),
                tag: key.tag.filter(|_| *task != Task::Tags).map(|tag| data.tags[tag.index()].clone()),
                is_suggestion: *task == Task::Tags,
                images: list.iter().map(|row| ShownImage::of(data, row.key.image.index())).collect(),
                answers: answers.iter().map(shown_answer).collect(),
            }
        };
        Ok(Failures {
            models: queries.models.iter().map(|(_, title)| title.clone()).collect(),
            total: lists.len(),
            missed: lists.iter().filter(|list| is_missed(list)).count(),
            queries: lists.iter().take(*limit).map(|list| shown(list)).collect(),
        })
    })
}
