//! Matches the user's own steps to a dataset, and reports what does not match.

use super::stages::{AssignTopics, JoinNeighbours};
use super::{Keyed, Pipeline};
use crate::files::limits::grouped;
use crate::linalg::Sparse;
use crate::parameters::{Clustering, Propagation};
use crate::topics::Assignment;
use crate::{Error, Result};

const EXAMPLES: usize = 5;

fn examples<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let quoted: Vec<_> = names.into_iter().take(EXAMPLES + 1).map(|name| format!("{name:?}")).collect();
    if quoted.len() > EXAMPLES { quoted[..EXAMPLES].join(", ") + " and others" } else { quoted.join(", ") }
}

/// Returns the text followed by the number of names and the first few, or `None` if there are none.
fn listed(text: &str, names: Vec<&String>) -> Option<String> {
    (!names.is_empty()).then(|| format!("{text} ({}): {}.", grouped(names.len() as u64), examples(names)))
}

fn missing(setting: &str, file: &str, columns: &str) -> Error {
    Error::Unusable(format!(
        "This collection has no usable {file}, which is needed with {setting}. Add one with the columns {columns}."
    ))
}

impl Pipeline<'_> {
    pub(super) fn own_links(&self) -> Result<Keyed<Sparse>> {
        let lack = || missing("propagation=own", "neighbours.csv", "image, neighbour and similarity");
        let neighbours = self.dataset.own_steps.neighbours.clone().ok_or_else(lack)?;
        if !neighbours.images.iter().any(|name| self.dataset.has_image_named(name)) {
            let names = examples(&neighbours.images);
            return Err(Error::Unusable(format!(
                "None of the images among your neighbours is in the data: {names}."
            )));
        }
        self.store.now(JoinNeighbours { dataset: self.dataset.clone(), neighbours })
    }

    pub(super) fn assignment(&self) -> Result<Keyed<Assignment>> {
        let lack = || missing("clustering=own", "topics.csv", "tag and topic");
        let topics = self.dataset.own_steps.topics.clone().ok_or_else(lack)?;
        let assignment = self.store.now(AssignTopics { dataset: self.dataset.clone(), topics })?;
        if assignment.is_empty() {
            let names = examples(&assignment.unknown);
            return Err(Error::Unusable(format!("None of the tags in your topics is in the data: {names}.")));
        }
        Ok(assignment)
    }

    /// A sentence that names the images among the user's own neighbours that the dataset lacks.
    pub fn neighbour_note(&self) -> Option<String> {
        let neighbours =
            self.dataset.own_steps.neighbours.as_ref().filter(|_| self.propagation() == Propagation::Own)?;
        listed(
            "Some images among your neighbours are ignored, because the data lacks them or cleaning dropped them",
            neighbours.images.iter().filter(|name| self.dataset.image(name).is_none()).collect(),
        )
    }

    /// Sentences that name the tags on which the user's own topics and the dataset disagree.
    pub fn topic_notes(&self) -> Vec<String> {
        let is_own = self.parameters.topics.clustering == Clustering::Own;
        let Some(Ok(assignment)) = is_own.then(|| self.assignment()) else { return Vec::new() };
        let Assignment { labels, unknown, conflicting, .. } = &*assignment;
        let missing = self.dataset.tags.iter().zip(labels).filter(|(_, label)| label.is_none());
        // A typing mistake matters more than a rare tag, so it is named first.
        let mut unknown = Vec::from_iter(unknown);
        unknown.sort_by_cached_key(|tag| self.dataset.has_dropped_tag(tag));
        let notes = [
            listed(
                "Some tags in your topics are ignored, because the data lacks them or cleaning dropped them",
                unknown,
            ),
            listed(
                "Some tags are missing from your topics, so each joins the topic with the nearest centroid",
                missing.map(|(tag, _)| tag).collect(),
            ),
            listed(
                "Some tags in your topics are ignored, because another spelling of them is in a different topic",
                conflicting.iter().collect(),
            ),
        ];
        notes.into_iter().flatten().collect()
    }
}
