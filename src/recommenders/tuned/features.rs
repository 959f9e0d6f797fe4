//! The reranker's features for a query and an image.
//!
//! [`TagFeatures`] holds the work that depends only on the tag, and [`QueryFeatures`] the work that also
//! depends on the user. One image's features then cost only a pass over its visual neighbours,
//! so training on a sample of the images is cheap. A *list* is the set of images that one user gave one tag.

use super::examples::{FeatureSource, floored_log, named_features, soft_scores};
use super::feature_store::{FeatureStore, OwnTagStatistics};
use super::visual_index::ImageSet;
use crate::ids::{TagId, UserId};
use crate::parameters::Part;
use crate::recommenders::ease::Evidence;
use crate::recommenders::links::{dense_row, weighted_row_sum};

named_features! {
    // Soft TFC's score.
    soft_score,
    // The query's tag on the image.
    tag_evidence, has_tag, tag_count, related_tag_count, similar_spelling_count,
    // Popularity.
    tagger_count, row_count,
    // Item-item similarity, by EASE, to the user's images and to the user's list.
    ease_from_user, ease_from_list,
    // The user's relation to the image.
    user_has_tagged, user_tag_count,
    // The user's other tags on the image.
    own_lists_shared, own_lists_overlap, own_lists_disjoint, own_tags_similarity,
    // Visual similarity and classes.
    tag_visual_neighbours, user_visual_neighbours, list_visual_neighbours, tag_visual_cosine, user_visual_cosine,
    tag_class_lift, user_class_lift, list_class_lift,
    // Properties of the query.
    list_length, user_image_count, tag_uses, user_tags_per_image,
}

struct TagFeatures<'a> {
    store: &'a FeatureStore,
    tag: Option<TagId>,
    evidence: Evidence,
    /// The tag evidence raised to the base model's power.
    raised: Vec<f64>,
    /// The weighted count of similarly spelled tags on each image.
    spelled: Vec<f64>,
    image_set: ImageSet<'a>,
}

pub struct QueryFeatures<'a> {
    tag_features: &'a TagFeatures<'a>,
    soft_scores: Vec<f64>,
    /// The number of tags that the user gave each image.
    own: Vec<f64>,
    /// EASE's scores for all of the user's images, and for the user's list for the tag.
    ease_scores: [Vec<f64>; 2],
    own_tag_statistics: Vec<OwnTagStatistics>,
    /// The user's images and the user's list, prepared for visual comparison.
    image_sets: [ImageSet<'a>; 2],
    /// The features that are the same for every image. They let the reranker weight the others by the kind of
    /// query.
    sizes: [f32; 4],
}

/// Calls `visit` with each query's index and features, and collects the results. The queries share their
/// passes over the matrices.
pub fn map_features<R>(
    store: &FeatureStore,
    queries: &[(UserId, TagId)],
    mut visit: impl FnMut(usize, &QueryFeatures) -> R,
) -> Vec<R> {
    let visible_tag = |tag: TagId| (store.without != Part::ExactTag).then_some(tag);
    let own_sets = |&(user, tag): &(UserId, TagId)| {
        let list =
            store.list_of(user.index(), visible_tag(tag)).map(|list| store.lists.cells().row_parts(list).0);
        [store.base_model.links.user_images.row_parts(user.index()).0, list.unwrap_or_default()]
    };
    let mut ease_scores = store.ease_scores(queries.iter().flat_map(own_sets)).into_iter();
    let mut soft_scores = soft_scores(store.soft.as_ref(), queries, store.image_uses.len()).into_iter();
    let by_tag = queries.chunk_by(|a, b| a.1 == b.1);
    let tags: Vec<Option<TagId>> = by_tag.clone().map(|group| visible_tag(group[0].1)).collect();
    let mut results = Vec::new();
    for (group, tag_features) in by_tag.zip(TagFeatures::of_all(store, &tags)) {
        for &(user, _) in group {
            let ease_scores = [(); 2].map(|()| ease_scores.next().expect("each query has two sets"));
            let soft_scores = soft_scores.next().expect("each query has scores");
            results.push(visit(results.len(), &tag_features.for_user(user, ease_scores, soft_scores)));
        }
    }
    results
}

impl<'a> TagFeatures<'a> {
    fn of_all(store: &'a FeatureStore, tags: &[Option<TagId>]) -> impl Iterator<Item = Self> {
        let links = &store.base_model.links;
        let spelled = store
            .counts
            .times_each(&tags.iter().map(|&tag| store.spelling.similarities(tag)).collect::<Vec<_>>());
        let parts = store.base_model.tags.evidence(links, tags).into_iter().zip(spelled);
        tags.iter().zip(parts).map(move |(&tag, (evidence, spelled))| {
            let [raised] = evidence.raised([store.base_model.hyperparameters.power]);
            Self {
                image_set: store.visual.image_set(&evidence.counts),
                store,
                tag,
                evidence,
                raised,
                spelled,
            }
        })
    }

    fn for_user(&self, user: UserId, ease_scores: [Vec<f64>; 2], soft_scores: Vec<f64>) -> QueryFeatures<'_> {
        let store = self.store;
        let user = user.index();
        let links = &store.base_model.links;
        let cells = store.lists.cells();
        let images = links.user_images.row_parts(user).0;
        let own = dense_row(&links.user_images, user);
        let own_list = store.list_of(user, self.tag);
        let list = own_list.map(|list| cells.row_parts(list).0).unwrap_or_default();
        let listed = weighted_row_sum(cells, own_list.map(|list| (list, 1.0)).into_iter());

        let tags_per_image = own.iter().sum::<f64>() / images.len().max(1) as f64;
        let sizes =
            [list.len() as f64, images.len() as f64, self.evidence.counts.iter().sum(), tags_per_image];
        QueryFeatures {
            tag_features: self,
            soft_scores,
            ease_scores,
            own_tag_statistics: store.own_tag_statistics(user, &listed, &self.evidence.cosines),
            image_sets: [&own, &listed].map(|set| store.visual.image_set(set)),
            sizes: sizes.map(|size| floored_log(size, 1.0)),
            own,
        }
    }
}

impl FeatureSource<FEATURES> for QueryFeatures<'_> {
    fn base_score(&self, image: usize) -> f64 {
        let hyperparameters = self.tag_features.store.base_model.hyperparameters;
        hyperparameters.user_factor(self.ease_scores[0][image], self.own[image] > 0.0)
            * self.tag_features.raised[image]
    }

    /// Most features are logarithms, so a weighted sum of them corresponds to a product of factors.
    fn features(&self, image: usize) -> [f32; FEATURES] {
        let tag_features = self.tag_features;
        let store = self.tag_features.store;
        let count = tag_features.evidence.counts[image];
        let own = self.own[image];
        let floor = store.base_model.hyperparameters.floor;
        let statistics = self.own_tag_statistics[image];
        let (tag_set, [user_set, list_set]) = (&tag_features.image_set, &self.image_sets);
        Into::into(Named {
            base_score: floored_log(self.base_score(image), 0.0),
            soft_score: floored_log(self.soft_scores[image], 1e-5),
            tag_evidence: floored_log(tag_features.evidence.of(image), 0.0),
            has_tag: count.min(1.0) as f32,
            tag_count: floored_log(count, 1.0),
            related_tag_count: floored_log(tag_features.evidence.related[image], 0.01),
            similar_spelling_count: floored_log(tag_features.spelled[image], 0.03),
            tagger_count: floored_log(store.popularity[image], 1.0),
            row_count: floored_log(store.image_uses[image], 1.0),
            ease_from_user: floored_log(self.ease_scores[0][image], floor),
            ease_from_list: floored_log(self.ease_scores[1][image], floor / 2.0),
            user_has_tagged: own.min(1.0) as f32,
            user_tag_count: floored_log(own, 1.0),
            own_lists_shared: floored_log(statistics.shared / own.max(1.0), 0.03),
            own_lists_overlap: floored_log(statistics.overlap, 0.03),
            own_lists_disjoint: (statistics.disjoint / own.max(1.0)) as f32,
            own_tags_similarity: floored_log(statistics.tag_similarity / own.max(1.0), 0.02),
            tag_visual_neighbours: floored_log(tag_set.neighbour_weight(image), 0.001),
            user_visual_neighbours: floored_log(user_set.neighbour_weight(image), 0.001),
            list_visual_neighbours: floored_log(list_set.neighbour_weight(image), 0.001),
            tag_visual_cosine: 3.0 * tag_set.mean_cosine(image) as f32,
            user_visual_cosine: 3.0 * user_set.mean_cosine(image) as f32,
            tag_class_lift: floored_log(tag_set.class_lift(image), 0.1),
            user_class_lift: floored_log(user_set.class_lift(image), 0.1),
            list_class_lift: floored_log(list_set.class_lift(image), 0.1),
            list_length: self.sizes[0],
            user_image_count: self.sizes[1],
            tag_uses: self.sizes[2],
            user_tags_per_image: self.sizes[3],
        })
    }
}
