//! Attributes each recommended picture to the step of the model that put it in the list.

use serde::Serialize;
use tsify::Tsify;

use crate::collection::{Dataset, Hide};
use crate::pipeline::Tfc;
use crate::recommenders::{Query, Ranking};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    /// The user gave the picture the query's tag.
    Given,
    /// The user gave it another tag of the query's topic, so step 2 put it in the list.
    Topic,
    /// Step 1 copied one of the user's tags to it, and it would be listed without step 3.
    Copied,
    /// Step 1 copied one of the user's tags to it, but it is listed only because of step 3.
    Lifted,
    /// Its cell of the tensor is empty, so its whole score comes from step 3.
    Filled,
}

/// What step 3 does to one list.
#[derive(Debug, Serialize, Tsify)]
pub struct Step3Effect {
    /// The number of listed images that would not be listed without step 3.
    pub added: usize,
}

/// Returns each image's score in the tensor before factorisation.
pub fn stored_scores(tfc: &Tfc, (user, tag): Query) -> Vec<f64> {
    let topic = tag.map(|tag| tfc.topics.of(tag).0);
    let mut stored = vec![0.0; tfc.tensor.cells().width()];
    let fibres = tfc.tensor.fibres_of(user.index());
    for fibre in fibres.filter(|&fibre| topic.is_none_or(|topic| topic == tfc.tensor.fibres()[fibre][1])) {
        for (image, weight) in tfc.tensor.cells().row(fibre) {
            stored[image] += weight;
        }
    }
    stored
}

/// Returns the cause for each image in `listed`, and the effect of step 3 on them.
pub fn causes(
    tfc: &Tfc,
    data: &Dataset,
    (user, tag): Query,
    hide: Hide,
    listed: &[usize],
) -> (Vec<Cause>, Step3Effect) {
    let is_query_topic = |topic: usize| tag.is_none_or(|tag| tfc.topics.of(tag).index() == topic);
    let stored = stored_scores(tfc, (user, tag));
    let unfactorised = Ranking::new(stored, data.hidden(user, tag, hide), Some(0.0));
    let listed_without_step_3 = unfactorised.top(listed.len());
    let cause = |&image: &usize| {
        let mut own = data.triplets_of(user).iter().filter(|row| row.image.index() == image);
        if own.clone().any(|row| tag.is_none_or(|tag| tag == row.tag)) {
            Cause::Given
        } else if own.any(|row| is_query_topic(tfc.topics.of(row.tag).index())) {
            Cause::Topic
        } else if listed_without_step_3.contains(&image) {
            Cause::Copied
        } else if unfactorised.scores[image] > 0.0 {
            Cause::Lifted
        } else {
            Cause::Filled
        }
    };
    let added = listed.iter().filter(|image| !listed_without_step_3.contains(image)).count();
    (listed.iter().map(cause).collect(), Step3Effect { added })
}
