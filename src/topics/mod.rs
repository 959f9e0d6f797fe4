//! Step 2, tag clustering: groups tags into topics, and replaces each triplet's tag with its topic.
//!
//! The input is the users × tags × images tensor from step 1. There are two stages:
//!
//! 1. [`find_topics`] clusters the tags, by [`kmeans`] or by tripartite clustering (the paper's equations 3
//!    to 6). Both represent a tag by its term frequencies (tf), which are sums of the tensor's weights.
//! 2. [`topic_tensor`] builds the users × topics × images tensor that step 3 factorises (equation 7).
//!
//! A difference in the last bit can change the clusters, so this module uses only arithmetic that gives the
//! same result on every platform.

mod auto;
mod init;
pub mod kmeans;
mod labels;
mod map;
mod own;
mod partition;
mod silhouette;
mod spectral;
mod stability;
mod table;
mod tripartite;
mod weights;

use serde::{Deserialize, Serialize};

pub use init::{ClusteringOptions, Embedder};
pub use map::{TagPositions, map_tags};
pub use own::Assignment;
pub use partition::Partition;
pub use silhouette::{Silhouette, purity, silhouettes};
pub use spectral::Embedding;
pub use stability::{adjusted_rand, best_jaccard};
pub use weights::{Factors, Shares, topic_tensor};

use crate::Result;
use crate::collection::{Dataset, TagMove};
use crate::ids::{TagId, TopicId};
use crate::linalg::{Mode, Tensor};
use crate::parameters::{Clustering, OrAuto, Parameters, TopicParameters, TripartiteParameters};
use crate::top::largest;

/// The result of clustering.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Topics {
    /// The clusters of tags. Each cluster is a topic.
    pub tags: Partition,
    /// The clusters of users, from tripartite clustering only.
    pub users: Option<Partition>,
    /// The clusters of images, from tripartite clustering only.
    pub images: Option<Partition>,
    /// Whether `topics=auto` found no clear number of topics and fell back to the default.
    pub is_unclear: bool,
    /// Each topic's name in the user's own table. It is empty for any other clustering.
    pub given_names: Vec<String>,
}

impl Topics {
    fn of_tags(tags: Partition) -> Self {
        Self { tags, users: None, images: None, is_unclear: false, given_names: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.tags.count
    }

    /// Returns the purity of the image clusters, if there are such clusters and the images have classes.
    pub fn image_purity(&self, dataset: &Dataset) -> Option<f64> {
        purity(&self.images.as_ref()?.labels, dataset.class_numbers())
    }

    /// Returns a note for the user if `topics=auto` fell back to the default.
    pub fn note(&self) -> Option<String> {
        let count = self.count();
        self.is_unclear.then(|| {
            format!("The data shows no clear number of topics, so topics=auto uses the default of {count}.")
        })
    }

    /// Names each topic after its two best tags. A tag scores similarity² × √uses, so that it must be both
    /// close to the centroid and frequently used. The user's own topics keep their names, unless those are numbers.
    pub fn names(&self, dataset: &Dataset) -> Vec<String> {
        if self.given_names.iter().any(|name| name.parse::<f64>().is_err()) {
            return self.given_names.clone();
        }
        let mut members = vec![Vec::new(); self.count()];
        for (tag, (similarity, uses)) in self.tags.similarities.iter().zip(dataset.tag_uses()).enumerate() {
            let score = (similarity * similarity + 1e-9) * f64::from(uses).sqrt();
            members[self.tags.labels[tag] as usize].push((tag, score));
        }
        let leading = |members| {
            largest(members, 2)
                .iter()
                .map(|&(tag, _)| dataset.tags[tag].as_str())
                .collect::<Vec<_>>()
                .join(", ")
        };
        members.into_iter().map(leading).collect()
    }

    /// Returns the topic of a tag.
    pub fn of(&self, tag: TagId) -> TopicId {
        TopicId(self.tags.labels[tag.index()])
    }
}

/// Clusters the tags of a users × tags × images tensor, and then applies the `moves`. With `clustering=none`,
/// each tag is its own topic. [`Assignment::topics`] replaces this function under `clustering=own`.
pub fn find_topics(
    triplets: &Tensor,
    parameters: &TopicParameters,
    tripartite_parameters: &TripartiteParameters,
    seed: u64,
    moves: &[TagMove],
    embed: Embedder,
) -> Result<Topics> {
    if parameters.clustering == Clustering::None {
        return Ok(Topics::of_tags(Partition::singletons(triplets.shape()[1])));
    }
    let options =
        ClusteringOptions { init: parameters.init, max_iterations: parameters.max_iterations, seed };
    let links = triplets.links(Mode::Label, Mode::Image);
    let estimated = (parameters.topics == OrAuto::Auto).then(|| auto::choose_count(&links, seed));
    let requested =
        [parameters.topics, Parameters::default().topics.topics].into_iter().find_map(|count| match count {
            OrAuto::Given(count) => Some(count.among(links.height())),
            OrAuto::Auto => estimated.flatten(),
        });
    let count = requested.expect("the default is a number");
    let topics = match parameters.clustering {
        Clustering::Tripartite => {
            tripartite::cluster(triplets, count, tripartite_parameters, &options, moves, embed)?
        }
        _ if moves.is_empty() => Topics::of_tags(kmeans::cluster(&links, count, &options, embed)?),
        _ => {
            let found = kmeans::cluster(&links, count, &options, embed)?.labels;
            let (labels, count) = labels::compacted(&labels::moved(found, moves));
            Topics::of_tags(kmeans::iterate(&links.unit_rows(), labels, count, 0))
        }
    };
    Ok(Topics { is_unclear: estimated == Some(None), ..topics })
}
