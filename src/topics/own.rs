//! Step 2 with a clustering that the user supplies, in whole or by moving single tags.

use serde::{Deserialize, Serialize};

use super::labels::{cluster_sums, compacted, cosines, moved};
use super::{Partition, Topics, kmeans, silhouettes, tripartite};
use crate::collection::{Dataset, Interner, OwnTopics, TagMove};
use crate::ids::TagId;
use crate::linalg::{Mode, Tensor};

/// A table of topics, matched to the tags of a dataset.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    /// The index in `names` of each tag's topic, or `None` if the table lacks the tag.
    pub labels: Vec<Option<u32>>,
    names: Vec<String>,
    /// Each tag's similarity and silhouette, if the table has them all.
    measured: Option<Vec<[f64; 2]>>,
    /// The table's tags that the dataset lacks.
    pub unknown: Vec<String>,
    /// The table's tags that are another spelling of a tag in a different topic. They are ignored.
    pub conflicting: Vec<String>,
}

impl Assignment {
    pub fn new(topics: &OwnTopics, dataset: &Dataset) -> Self {
        let mut rows = vec![None; dataset.tags.len()];
        let (mut unknown, mut conflicting) = (Vec::new(), Vec::new());
        // A row that spells its tag as cleaning does takes precedence over other spellings.
        let (exact, others): (Vec<_>, Vec<_>) =
            topics.rows().iter().partition(|row| dataset.tags.binary_search(&row.tag).is_ok());
        for row in exact.into_iter().chain(others) {
            match dataset
                .tags
                .binary_search(&row.tag)
                .ok()
                .or_else(|| dataset.tag(&row.tag).map(TagId::index))
            {
                Some(tag) if rows[tag].get_or_insert(row).topic == row.topic => {}
                Some(_) => conflicting.push(row.tag.clone()),
                None => unknown.push(row.tag.clone()),
            }
        }
        let mut names = Interner::default();
        let labels = rows.iter().map(|&row| Some(names.intern(&row?.topic))).collect();
        let measured = rows.iter().map(|&row| row?.measured).collect();
        Self { labels, names: names.names, measured, unknown, conflicting }
    }

    /// Whether none of the dataset's tags has a topic.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// Measures the topics as k-means measures its own. A tag without a topic joins that of the nearest centroid.
    ///
    /// Tripartite clustering's similarities depend on its clusters of users and images, which a table of topics lacks.
    /// So the table's own are used if its silhouettes prove it to be that method's unchanged result for this tensor
    /// and this `alpha`.
    pub fn topics(&self, triplets: &Tensor, moves: &[TagMove], alpha: f64) -> Topics {
        let vectors = triplets.links(Mode::Label, Mode::Image).unit_rows();
        let count = self.names.len();
        let given: Vec<u32> = self.labels.iter().map(|label| label.unwrap_or(0)).collect();
        let assigned = vectors.filtered(|tag, _| self.labels[tag].is_some());
        let similarities = cosines(&vectors, &cluster_sums(&assigned, &given, count));
        let nearest =
            |values: &[f64]| (0..count).min_by(|&a, &b| values[b].total_cmp(&values[a])).unwrap_or(0) as u32;
        let complete = |(label, values): (&Option<u32>, &[f64])| label.unwrap_or_else(|| nearest(values));
        let labels = moved(self.labels.iter().zip(similarities.columns()).map(complete).collect(), moves);
        let (initial, count) = compacted(&labels);
        let mut tags = kmeans::iterate(&vectors, initial, count, 0);
        self.restore_tripartite(&mut tags, triplets, alpha);

        let mut given_names = vec![String::new(); count];
        for (&label, &given) in tags.labels.iter().zip(&labels) {
            given_names[label as usize].clone_from(&self.names[given as usize]);
        }
        Topics { given_names, ..Topics::of_tags(tags) }
    }

    fn restore_tripartite(&self, tags: &mut Partition, triplets: &Tensor, alpha: f64) {
        let Some(measured) = &self.measured else { return };
        let found = silhouettes(&tripartite::tag_vectors(triplets, alpha), &tags.labels, tags.count);
        let is_unchanged = found.iter().zip(measured).all(|(own, given)| (own.value - given[1]).abs() < 1e-8);
        if is_unchanged && found.iter().any(|silhouette| silhouette.value != 0.0) {
            tags.similarities = measured.iter().map(|given| given[0].clamp(0.0, 1.0)).collect();
            tags.silhouettes = found;
        }
    }
}
