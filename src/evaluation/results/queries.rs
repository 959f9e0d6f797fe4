//! A comparison query by query: the held-out item, its rank under each model, and the head of each list.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use tsify::Tsify;

use super::aggregate::Results;
use super::slices::{Dimension, Slices};
use crate::collection::Dataset;
use crate::evaluation::metrics::HEAD_LENGTH;
use crate::evaluation::{Entry, Panel, QueryKey, Table, Task};
use crate::keyed::Keyed;
use crate::{Error, Result};

/// Selects queries. The default selects them all.
#[derive(Debug, Default, Deserialize, Tsify)]
pub struct QueryFilter {
    /// The index of a protocol among those of the comparison.
    pub task: Option<usize>,
    /// A dimension and the label of one of its slices.
    pub slice: Option<(Dimension, String)>,
}

/// The results of a comparison for each query.
#[derive(Clone)]
pub struct Queries {
    /// The dataset that the splits were drawn from, whose ids the rows use.
    pub reference: Keyed<Dataset>,
    /// The name and the title of each model.
    pub models: Vec<(String, String)>,
    /// For each task, the results of each model.
    pub(in crate::evaluation) tasks: Vec<(Task, Vec<Rc<Results>>)>,
    pub(in crate::evaluation) slices: Vec<Keyed<Slices>>,
}

/// One held-out triplet of one split. Without a tag, all of a user's rows share their lists.
pub struct QueryRow<'a> {
    /// What was ranked.
    pub task: Task,
    /// The number of the split, from 1.
    pub split: usize,
    /// The held-out triplet.
    pub key: QueryKey,
    /// The answers of the models that were asked this query. Models that differ in `given` are asked different ones.
    pub answers: Vec<Answer<'a>>,
}

/// One model's answer to a query.
pub struct Answer<'a> {
    /// The index of the model in [`Queries::models`].
    pub model: usize,
    /// The rank of the held-out item, from 1, if the model listed it.
    pub rank: Option<usize>,
    /// The first items of the list.
    pub head: &'a [u32],
}

impl Queries {
    /// The results of each model under the task with this index.
    pub fn results(&self, task: usize) -> &[Rc<Results>] {
        &self.tasks[task].1
    }

    /// Finds the slice that the filter names.
    fn slice(&self, filter: &QueryFilter) -> Result<Option<(&Slices, usize)>> {
        let Some((dimension, label)) = &filter.slice else { return Ok(None) };
        let slices = self.slices.iter().find(|slices| slices.dimension == *dimension);
        let slices = slices
            .ok_or_else(|| Error::Unusable(format!("These queries can't be sliced by {dimension}.")))?;
        let index = slices.labels.iter().position(|own| own == label || own.replace('–', "-") == *label);
        let expected = format!("one of {}", slices.labels.join(", "));
        let error =
            || Error::BadValue { name: format!("A slice of {dimension}"), value: label.clone(), expected };
        Ok(Some((slices, index.ok_or_else(error)?)))
    }

    /// The selected queries of the splits that every model has finished.
    pub fn rows(&self, filter: &QueryFilter) -> Result<Vec<QueryRow<'_>>> {
        let slice = self.slice(filter)?;
        let mut rows = Vec::new();
        let tasks =
            self.tasks.iter().enumerate().filter(|(index, _)| filter.task.is_none_or(|task| task == *index));
        for (_, (task, all)) in tasks {
            for repeat in 0..all[0].repeats.len() {
                let tested = all.iter().enumerate().filter(|(_, results)| results.refusal.is_none());
                let outcomes: Option<Vec<_>> = tested
                    .map(|(model, results)| Some((model, results.repeats[repeat].as_deref()?)))
                    .collect();
                let mut answers: BTreeMap<QueryKey, Vec<Answer>> = BTreeMap::new();
                for (model, outcome) in outcomes.into_iter().flatten() {
                    for query in &outcome.queries {
                        for &(key, rank) in &query.held_out {
                            answers.entry(key).or_default().push(Answer { model, rank, head: &query.head });
                        }
                    }
                }
                answers.retain(|&key, _| slice.is_none_or(|(slices, index)| slices.of(key) == Some(index)));
                let row = |(key, answers)| QueryRow { task: *task, split: repeat + 1, key, answers };
                rows.extend(answers.into_iter().map(row));
            }
        }
        Ok(rows)
    }

    /// The name of an item in the lists of this task.
    pub fn item_name(&self, task: Task, item: u32) -> &str {
        let data = &self.reference;
        if task == Task::Tags { &data.tags[item as usize] } else { &data.images[item as usize].name }
    }

    /// A table with a row for each held-out image and model.
    pub fn panel(&self, filter: &QueryFilter, notes: &[String]) -> Result<Panel> {
        let data = &self.reference;
        let first = ["protocol", "split", "user", "tag", "image"].map(String::from).into_iter();
        let dimensions = self.slices.iter().map(|slices| slices.dimension.to_string());
        let lists = (1..=HEAD_LENGTH).map(|rank| format!("listed_{rank}"));
        let mut table =
            Table::new(first.chain(dimensions).chain(["model".into(), "rank".into()]).chain(lists));
        for QueryRow { task, split, key, answers } in self.rows(filter)? {
            let mut start = vec![Entry::text(task), Entry::Number(split as f64)];
            start.extend([
                Entry::text(&data.users[key.user.index()]),
                key.tag.map_or(Entry::Blank, |tag| Entry::text(&data.tags[tag.index()])),
                Entry::text(&data.images[key.image.index()].name),
            ]);
            start.extend(self.slices.iter().map(|slices| {
                slices.of(key).and_then(|index| slices.labels.get(index)).map_or(Entry::Blank, Entry::text)
            }));
            for Answer { model, rank, head } in answers {
                let mut row = start.clone();
                row.extend([
                    Entry::text(&self.models[model].0),
                    rank.map_or(Entry::Blank, |rank| Entry::Number(rank as f64)),
                ]);
                row.extend((0..HEAD_LENGTH).map(|index| {
                    head.get(index).map_or(Entry::Blank, |&item| Entry::text(self.item_name(task, item)))
                }));
                table.rows.push(row);
            }
        }
        table.notes = notes.to_vec();
        let caption = "The held-out image has no rank if the model does not list it.".into();
        Ok(Panel { name: "queries".into(), title: "Every query".into(), caption, table, ..Panel::default() })
    }
}
