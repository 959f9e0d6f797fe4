//! Groups the votes for one of Soft TFC's scores by who cast them, and on which picture.

use super::Soft;
use crate::collection::Dataset;
use crate::hosvd::Contribution;
use crate::ids::ImageId;
use crate::recommenders::Query;
use crate::recommenders::breakdown::{Breakdown, ScorePart, Source, significant};

impl Soft {
    pub(super) fn breakdown(&self, data: &Dataset, query: Query, image: ImageId) -> Breakdown {
        let name = &data.users[query.0.index()];
        let [mut own_here, mut others_here] = [data.tags.len(), data.users.len()].map(|size| vec![0.0; size]);
        let [mut own_nearby, mut others_nearby] = [(); 2].map(|()| vec![0.0; data.images.len()]);
        for Contribution { indices: [voter, tag, source], value, .. } in self.contributions(query, image) {
            match (voter == query.0.index(), source == image.index()) {
                (true, true) => own_here[tag] += value,
                (true, false) => own_nearby[source] += value,
                (false, true) => others_here[voter] += value,
                (false, false) => others_nearby[source] += value,
            }
        }
        let part = |kind, title: &str, source, votes: Vec<f64>| {
            ScorePart::sum(kind, title, source, votes.into_iter().enumerate())
        };
        let parts = [
            part("own-here", &format!("{name}’s tags on this picture"), Source::tag, own_here),
            part("own-nearby", &format!("{name}’s tags on similar pictures"), Source::image, own_nearby),
            part("others-here", "Other users’ tags on this picture", Source::user, others_here),
            part("others-nearby", "Other users’ tags on similar pictures", Source::image, others_nearby),
        ];
        let mut summary =
            "Taggings vote for it, and those with a closer user, tag and picture count for more.".to_owned();
        let boost = significant(self.user_row(query.0).boosts[image.index()]);
        if boost != "1" {
            summary += &format!(
                " A boost multiplies each vote by {boost}, as the picture is close to {name}’s own."
            );
        }
        Breakdown::new(summary, parts.into_iter().filter(|part| part.value != 0.0))
    }
}
