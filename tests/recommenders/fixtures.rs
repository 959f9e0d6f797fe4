//! Small synthetic collections, and helpers for fitting and querying models.

use std::sync::Arc;

use tfc_workbench::collection::{Collection, Dataset, Hide, Image, Picture};
use tfc_workbench::descriptors::cedd::Cedd;
use tfc_workbench::ids::{TagId, UserId};
use tfc_workbench::parameters::Parameters;
use tfc_workbench::pipeline::{Keyed, Pipeline, Store};
use tfc_workbench::random::Random;
use tfc_workbench::recommenders::{Model, Recommender, recommend, top};
use tfc_workbench::splits::{Protocol, Sampling, Split, draw};

/// Parses comma-separated rows of the form "user tag image".
pub fn rows(text: &str) -> Collection {
    Collection::from_triplets(text.split(',').map(|row| {
        let names: Vec<&str> = row.split_whitespace().collect();
        (names[0], names[1], names[2])
    }))
}

/// Gives each image a class, and a CEDD descriptor that is similar to the others in that class.
pub fn with_pictures(mut collection: Collection, class_of: impl Fn(usize) -> usize) -> Collection {
    let mut random = Random::new(5, "pictures");
    let mut described = Vec::new();
    for image in &mut collection.images {
        let class = class_of(image.name[1..].parse().unwrap());
        let bins = std::array::from_fn(|bin| (usize::from(bin % 12 == class) * 5 + random.below(3)) as u8);
        image.picture = Some(Picture { path: image.name.clone() });
        described.push((image.name.clone(), Cedd(bins)));
        image.class = Some(class.to_string());
    }
    Collection { cedd: Keyed::by_content(Cedd::features(described)), ..collection }
}

/// Generates 60 users in 4 groups. Each group mostly tags its own quarter of the 80 images, and each image
/// draws its tags from a small set.
pub fn communities() -> Collection {
    let mut random = Random::new(4, "communities");
    let triplets = (0..60 * 14).map(|row| {
        let user = row % 60;
        let group = if random.fraction() < 0.9 { user % 4 } else { random.below(4) };
        let image = group + 4 * random.below(20);
        let tag = image / 16 * 3 + random.below(4);
        (format!("u{user}"), format!("t{tag}"), format!("i{image}"))
    });
    with_pictures(Collection::from_triplets(triplets), |image| image % 4)
}

pub fn cleaned(collection: Collection) -> Keyed<Dataset> {
    let (store, collection) = (Store::default(), Keyed::by_content(collection));
    Pipeline::new(&store, &collection, &[], Parameters::default()).unwrap().dataset
}

/// The same, but it keeps the images that have few or no tags.
pub fn with_every_image(collection: Collection) -> Keyed<Dataset> {
    let parameters = Parameters::new([("min_image_uses", "0")]).unwrap();
    Pipeline::new(&Store::default(), &Keyed::by_content(collection), &[], parameters).unwrap().dataset
}

/// Returns [`communities`] with one more picture, `i999`, which has no tags.
pub fn with_untagged_picture() -> Collection {
    let mut collection = communities();
    collection.images.push(Image { name: "i999".into(), ..collection.images[0].clone() });
    // Cleaning drops an untagged image that has no descriptor.
    with_pictures(collection, |image| image % 4)
}

pub struct Fitted {
    pub dataset: Keyed<Dataset>,
    pub model: Arc<dyn Recommender>,
}

impl Fitted {
    /// Fits a model. `request` is the model's name followed by any `name=value` settings, separated by
    /// spaces.
    pub fn tuned_for(request: &str, dataset: &Keyed<Dataset>, protocol: Protocol) -> Self {
        let mut words = request.split(' ');
        let model = Model::named(words.next().unwrap()).unwrap();
        let pairs = words.map(|word| word.split_once('=').unwrap());
        let settings: Vec<_> = pairs.map(|(name, value)| (name.into(), value.into())).collect();
        let (store, parameters) = (&Store::default(), model.parameters(&settings).unwrap());
        let pipeline = Pipeline { store, dataset: dataset.clone(), parameters };
        Self { dataset: dataset.clone(), model: (model.fit)(&pipeline, protocol.scenario(2)).unwrap() }
    }

    pub fn new(request: &str, dataset: &Keyed<Dataset>) -> Self {
        Self::tuned_for(request, dataset, Protocol::NewImages)
    }

    pub fn query(&self, user: &str, tag: Option<&str>) -> (UserId, Option<TagId>) {
        (self.dataset.user(user).unwrap(), tag.map(|tag| self.dataset.tag(tag).unwrap()))
    }

    /// Returns the names of the top images, separated by spaces.
    pub fn list(&self, user: &str, tag: Option<&str>, hide: Hide, count: usize) -> String {
        let ranked = recommend(&*self.model, &self.dataset, self.query(user, tag), hide, count);
        let names = ranked.iter().map(|entry| self.dataset.images[entry.image.index()].name.as_str());
        names.collect::<Vec<_>>().join(" ")
    }

    /// Returns the top tags for an image, separated by spaces.
    pub fn suggestions(&self, user: Option<&str>, image: &str, count: usize) -> String {
        let user = user.map(|user| self.dataset.user(user).unwrap());
        let scores = self.model.tag_scores(user, self.dataset.image(image).unwrap()).unwrap();
        let best = top(&scores, &vec![false; scores.len()], count);
        best.into_iter().map(|tag| self.dataset.tags[tag].as_str()).collect::<Vec<_>>().join(" ")
    }

    /// Returns the scores for a sample of users, each with and without a tag.
    pub fn sample_scores(&self) -> Vec<Vec<f64>> {
        let [users, tags, _] = self.dataset.shape();
        let scores_of =
            |user| [None, Some(TagId::new(user % tags))].map(|tag| self.model.scores(UserId::new(user), tag));
        (0..users).step_by(users.div_ceil(8)).flat_map(scores_of).collect()
    }
}

/// Returns the mean reciprocal rank of the held-out images over three splits. Ties count against the model.
pub fn mean_reciprocal_rank(request: &str, dataset: &Dataset, protocol: Protocol) -> f64 {
    let (mut sum, mut count) = (0.0, 0);
    for seed in 0..3 {
        let held_out = protocol.scenario(2).held_out;
        let drawn = draw(dataset, held_out, Sampling::LeaveOneOut, &mut Random::new(seed, "test"));
        let split = Split::new(dataset, dataset, &drawn);
        let fitted = Fitted::tuned_for(request, &split.training, protocol);
        count += split.queries.len();
        for query in split.queries {
            let (Some(_), Some(image)) = (query.tag, query.image) else { continue };
            let scores = fitted.model.scores(query.user.unwrap(), query.tag);
            let hidden = fitted.dataset.hidden(query.user.unwrap(), query.tag, protocol.hide());
            let ahead = scores
                .iter()
                .zip(hidden)
                .filter(|(score, hidden)| !hidden && **score >= scores[image.index()]);
            sum += 1.0 / ahead.count() as f64;
        }
    }
    sum / count as f64
}
