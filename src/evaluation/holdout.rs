//! One split, as one model meets it: the rows to train on and the questions to answer.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::collection::{Dataset, Protocol, Split, Triplet};
use crate::ids::{ImageId, TagId, UserId};
use crate::pipeline::{Job, Keyed, Stage, Store};
use crate::random::Random;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Task {
    /// Rank images for a user and a tag.
    Images(Protocol),
    /// Rank tags for a user and an image. All of that user's tags on the image are hidden.
    Tags,
}

impl Task {
    pub fn protocol(self) -> Protocol {
        match self {
            Self::Images(protocol) => protocol,
            Self::Tags => Protocol::NewImages,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Images(Protocol::Paper) => "The paper's protocol",
            Self::Images(Protocol::NewImages) => "Images new to the user",
            Self::Tags => "Tag suggestion",
        }
    }
}

impl fmt::Display for Task {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Images(protocol) => protocol.fmt(out),
            Self::Tags => out.write_str("tags"),
        }
    }
}

/// A hidden triplet in the training data's ids. `None` is something that training lacks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Query {
    /// The user, in the ids of the dataset that the triplet was drawn from.
    pub asker: UserId,
    pub user: Option<UserId>,
    pub tag: Option<TagId>,
    pub image: Option<ImageId>,
    /// The tags of all the rows hidden with it.
    pub hidden_tags: Vec<Option<TagId>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Holdout {
    /// Keyed by its content, which holds no trace of a hidden row.
    pub training: Keyed<Dataset>,
    pub queries: Vec<Query>,
}

impl Holdout {
    /// Hides, in `dataset`, triplets that were drawn from `reference`.
    ///
    /// The two are one collection under different cleaning, so rows are matched by name. That lets
    /// cleaning parameters be compared on the same questions.
    pub fn new(dataset: &Dataset, reference: &Dataset, drawn: &[Triplet], protocol: Protocol) -> Self {
        let mut hidden = Vec::new();
        let mut questions = Vec::new();
        for triplet in drawn {
            let (user, tag) = (&reference.users[triplet.user.index()], &reference.tags[triplet.tag.index()]);
            let image = &reference.images[triplet.image.index()].name;
            let own = dataset.user(user).map_or(&[][..], |user| dataset.triplets_of(user));
            let place = dataset.image(image);
            let name = |row: &Triplet| &dataset.tags[row.tag.index()];
            // Only one of the two datasets need have normalised its tags.
            let same_tag = |row: &Triplet| {
                dataset.tag(tag) == Some(row.tag) || reference.tag(name(row)) == Some(triplet.tag)
            };
            let rows: Vec<&Triplet> = (own.iter())
                .filter(|row| Some(row.image) == place && (protocol == Protocol::NewImages || same_tag(row)))
                .collect();
            hidden.extend(rows.iter().map(|row| row.place()));
            let asked = rows.iter().find(|row| same_tag(row)).map_or(tag, |row| name(row));
            let tags: Vec<&String> = rows.iter().map(|row| name(row)).collect();
            questions.push((triplet.user, user, asked, image, tags));
        }
        hidden.sort_unstable();
        let shown = dataset.triplets.iter().filter(|row| hidden.binary_search(&row.place()).is_err());
        let training = dataset.restricted(shown.copied());
        let queries = (questions.into_iter())
            .map(|(asker, user, tag, image, tags)| Query {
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

/// Which split. It names no model, so every model meets the same one.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Draw {
    pub reference: Keyed<Dataset>,
    pub seed: u64,
    pub repeat: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct HoldOut {
    pub dataset: Keyed<Dataset>,
    pub draw: Draw,
    pub protocol: Protocol,
}

impl Job for HoldOut {
    type Output = Holdout;
    const STAGE: Stage = Stage::Evaluate;

    fn run(&self, _: &Store) -> Result<Holdout> {
        let Draw { reference, seed, repeat } = &self.draw;
        let mut random = Random::new(*seed, &format!("test split {repeat}"));
        let drawn = Split::draw(reference, self.protocol, &mut random).hidden;
        if drawn.is_empty() {
            return Err(crate::Error::Unusable(
                "No user has enough rows to hide one and keep another, so nothing can be tested.".into(),
            ));
        }
        Ok(Holdout::new(&self.dataset, reference, &drawn, self.protocol))
    }
}
