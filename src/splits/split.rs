//! The rows to train on, the candidates, and the queries to answer.

use serde::{Deserialize, Serialize};

use super::HeldOut;
use crate::collection::{Dataset, Triplet};
use crate::ids::{ImageId, TagId, UserId};
use crate::keyed::Keyed;

/// A hidden triplet in the training data's ids. `None` is something that training lacks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HeldOutQuery {
    /// The user, in the ids of the dataset that the triplet was drawn from.
    pub asker: UserId,
    pub user: Option<UserId>,
    pub tag: Option<TagId>,
    pub image: Option<ImageId>,
    /// The tags of all the rows hidden with it.
    pub hidden_tags: Vec<Option<TagId>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Split {
    /// Keyed by its content, which holds no trace of a hidden row. Its images are the candidates: those of
    /// its rows, and the rest of the [catalogue](Dataset::catalogue).
    pub training: Keyed<Dataset>,
    pub queries: Vec<HeldOutQuery>,
}

impl Split {
    /// Hides, in `dataset`, triplets that were drawn from `reference`.
    ///
    /// The two are one collection under different cleaning, so rows are matched by name. That lets
    /// cleaning parameters be compared on the same named.
    pub fn new(dataset: &Dataset, reference: &Dataset, drawn: &[Triplet], held_out: HeldOut) -> Self {
        let mut hidden = Vec::new();
        let mut named = Vec::new();
        for triplet in drawn {
            let user = &reference.users[triplet.user.index()];
            let tag = &reference.tags[triplet.tag.index()];
            let image = &reference.images[triplet.image.index()].name;
            let own = dataset.user(user).map_or(&[][..], |user| dataset.triplets_of(user));
            let place = dataset.image(image);
            let name = |row: &Triplet| &dataset.tags[row.tag.index()];
            // Only one of the two datasets need have normalised its tags.
            let same_tag = |row: &Triplet| {
                dataset.tag(tag) == Some(row.tag) || reference.tag(name(row)) == Some(triplet.tag)
            };
            let rows: Vec<&Triplet> = (own.iter())
                .filter(|row| Some(row.image) == place && (held_out == HeldOut::Post || same_tag(row)))
                .collect();
            hidden.extend(rows.iter().map(|row| row.place()));
            let asked = rows.iter().find(|row| same_tag(row)).map_or(tag, |row| name(row));
            let tags: Vec<&String> = rows.iter().map(|row| name(row)).collect();
            named.push((triplet.user, user, asked, image, tags));
        }
        hidden.sort_unstable();
        let shown = dataset.triplets.iter().filter(|row| hidden.binary_search(&row.place()).is_err());
        let training = dataset.restricted(shown.copied());
        let queries = (named.into_iter())
            .map(|(asker, user, tag, image, tags)| HeldOutQuery {
                asker,
                user: training.user(user),
                tag: training.tag(tag),
                image: training.image(image),
                hidden_tags: tags.into_iter().map(|tag| training.tag(tag)).collect(),
            })
            .collect();
        Self { training: Keyed::by_content(training), queries }
    }
}
