//! Step 2: tags are clustered into topics, and triplets are weighted anew by equation 7.
//!
//! Clustering magnifies a last-bit difference into other topics, so all of this is portable arithmetic.

mod auto;
pub mod kmeans;
mod labels;
mod layout;
mod partition;
mod silhouette;
mod spectral;
mod start;
mod tripartite;
mod weights;

use serde::{Deserialize, Serialize};

pub use layout::{TagPlaces, map_tags};
pub use partition::Partition;
pub use silhouette::{Silhouette, purity, silhouettes};
pub use spectral::Embedding;
pub use start::ClusteringOptions;
pub use weights::{Factors, Shares, weigh};

use crate::collection::Dataset;
use crate::ids::{TagId, TopicId};
use crate::linalg::{Mode, Tensor};
use crate::parameters::{Clustering, OrAuto, TopicParameters, TripartiteParameters};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Topics {
    pub tags: Partition,
    /// Tripartite clustering's other two partitions.
    pub users: Option<Partition>,
    pub images: Option<Partition>,
}

impl Topics {
    pub fn count(&self) -> usize {
        self.tags.count
    }

    /// The purity of tripartite clustering's image clusters, where the images have classes.
    pub fn image_purity(&self, dataset: &Dataset) -> Option<f64> {
        purity(&self.images.as_ref()?.labels, dataset.class_numbers())
    }

    pub fn of(&self, tag: TagId) -> TopicId {
        TopicId(self.tags.labels[tag.index()])
    }
}

/// Clusters the tags of a user × tag × image tensor.
pub fn find_topics(
    triplets: &Tensor,
    parameters: &TopicParameters,
    three_way: &TripartiteParameters,
    seed: u64,
) -> Topics {
    let tags_alone = |tags| Topics { tags, users: None, images: None };
    if parameters.clustering == Clustering::None {
        return tags_alone(Partition::singletons(triplets.shape()[1]));
    }
    let options =
        ClusteringOptions { init: parameters.init, max_iterations: parameters.max_iterations, seed };
    let links = triplets.links(Mode::Label, Mode::Image);
    let count = match parameters.topics {
        OrAuto::Auto => auto::choose_count(&links, seed),
        OrAuto::Given(count) => count.among(links.height()),
    };
    match parameters.clustering {
        Clustering::Tripartite => tripartite::cluster(triplets, count, three_way, &options),
        _ => tags_alone(kmeans::cluster(&links, count, &options)),
    }
}
