//! Splits EASE's score into the weights of the user's pictures, times the tag evidence.

use super::Ease;
use crate::collection::Dataset;
use crate::ids::{ImageId, TagId};
use crate::recommenders::Query;
use crate::recommenders::breakdown::{
    Breakdown, ScorePart, Source, leading_parts, significant, tag_count_part,
};

impl Ease {
    pub(super) fn breakdown(&self, data: &Dataset, (user, tag): Query, image: ImageId) -> Breakdown {
        let name = &data.users[user.index()];
        let own = self.links.user_images.row_parts(user.index()).0;
        let weights = self.items.weights(image.index());
        let terms = own.iter().map(|&other| (other as usize, weights[other as usize]));
        let sum: f64 = terms.clone().map(|(_, weight)| weight).sum();
        let mut parts = leading_parts(
            terms,
            |other, weight| {
                let title = format!("The vote of {}", data.images[other].caption());
                ScorePart::sum("own-picture", title, Source::image, [(other, weight)])
            },
            |rest| {
                let title = format!("The votes of {} more pictures", rest.len());
                ScorePart::sum("other-pictures", title, Source::image, rest)
            },
        );
        if sum < 0.0 {
            parts.push(ScorePart::new("constant", "Votes that sum to less than 0 count as 0", -sum));
        }
        let is_approximate = self.items.is_approximate();
        if is_approximate {
            let error = self.items.scores(&[own])[0][image.index()] - sum.max(0.0);
            parts.extend((error != 0.0).then(|| ScorePart::new("constant", "Approximation error", error)));
        }
        parts.push(ScorePart::minimum(self.hyperparameters.floor));
        if own.contains(&image.0) && self.hyperparameters.bonus > 0.0 {
            let title = format!("{name} has already tagged it");
            parts.push(ScorePart::new("own", title, self.hyperparameters.bonus));
        }
        let summary = format!(
            "Each of {name}’s pictures votes with a learnt weight, which is high if the two pictures share users and tags.{}",
            if tag.is_some() { " The sum is multiplied by how well the tag fits." } else { "" }
        );
        let caveat =
            "With this many pictures, the weights are found by an iterative solver and are approximate.";
        Breakdown {
            multiplier: Some(self.evidence_factor(data, tag, image)),
            caveat: is_approximate.then(|| caveat.into()),
            ..Breakdown::new(summary, parts)
        }
    }

    /// Its sources are the image's tags that are most related to the query's.
    fn evidence_factor(&self, data: &Dataset, tag: Option<TagId>, image: ImageId) -> ScorePart {
        let evidence = self.tags.evidence(&self.links, &[tag]).remove(0);
        let value = libm::pow(evidence.of(image.index()), self.hyperparameters.power);
        let Some(tag) = tag else {
            return ScorePart::new("constant", "With no tag, all pictures get the same factor", value);
        };
        let related = self.tags.related_terms(&evidence, image.index()).filter(|term| term.0 != tag.index());
        let mut factor =
            ScorePart { value, ..tag_count_part(data, tag, image) }.with_sources(Source::tag, related);
        if !factor.sources.is_empty() {
            factor.name += if evidence.counts[image.index()] > 0.0 { ", and" } else { ", but" };
            factor.name += " it has related tags";
        }
        let working = [evidence.of(image.index()), self.hyperparameters.power].map(significant);
        factor.name += &format!(" (tag evidence of {}, to the power {})", working[0], working[1]);
        factor
    }
}
