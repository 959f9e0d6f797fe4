//! The tuned model: the three steps, blended with what the rivals know.
//!
//! Fitting sees only its own data. On validation folds carved from that, it
//!
//! 1. tunes the strongest rival, EASE times tag evidence, whose score it then corrects;
//! 2. reads the other `signals` for each question, and fits a first `blend` of them;
//! 3. chooses the `steps` and ranks whose tensor best explains what that blend gets wrong;
//! 4. fits the blend anew, with the tensor's signal.
//!
//! The signals are then read from all the data.

mod blend;
mod lessons;
mod looks;
mod signals;
mod sources;
mod spelling;
mod steps;
mod tucker;

use serde::{Deserialize, Serialize};

use self::blend::Blend;
use self::lessons::{Lesson, lessons};
use self::signals::{RIVAL, TENSOR, TagReading};
use self::sources::Sources;
use self::steps::{Judge, Steps};
use self::tucker::Tucker;
use super::Recommender;
use super::ease::{self, Ease, Trial};
use super::fitting::Method;
use super::validation::{Fold, Validation};
use crate::Result;
use crate::collection::{Dataset, Protocol};
use crate::ids::{TagId, UserId};
use crate::parameters::{Parameters, Part};
use crate::pipeline::{Keyed, Pipeline, Store};
use crate::random::Random;
use crate::threads::side_by_side;

/// With fewer validation questions than this in a fold, the model is the rival.
const FEWEST_QUESTIONS: usize = 10;
const FIRST_EPOCHS: usize = 2;
const EPOCHS: usize = 8;
/// What the steps tried may keep of each other's stages.
const CACHE_BYTES: usize = 64 << 20;

#[derive(Serialize, Deserialize)]
pub struct Tuned {
    sources: Sources,
    tensor: Option<(Steps, Tucker)>,
    blend: Option<Blend>,
}

/// Chooses the steps on the first fold, writes their signal into every lesson, and fits them to all the data.
fn add_tensor(
    dataset: &Keyed<Dataset>,
    folds: Vec<Fold>,
    lessons: &mut [Lesson],
    &(Validation { seed, .. }, without): &(Validation, Part),
) -> Result<(Steps, Tucker)> {
    let store = Store::immediate(CACHE_BYTES);
    let first_blend = Blend::fit(lessons, FIRST_EPOCHS, &mut Random::new(seed, "first blend"));
    let may_propagate = dataset.has_pictures() && ![Part::Pictures, Part::Classes].contains(&without);
    let sizes: Vec<usize> = folds.iter().map(|fold| fold.questions.len()).collect();
    let trainings: Vec<_> = folds.into_iter().map(|fold| Keyed::by_content(fold.training)).collect();
    let judge = Judge::new(&lessons[..sizes[0]], &first_blend);
    let (steps, first) = judge.choose(&trainings[0], may_propagate, seed, &store)?;

    let refit = |data| Ok(steps.fit(data, &store)?.cut(first.ranks()));
    let refitted = side_by_side(trainings[1..].iter().chain([dataset]), refit);
    let mut others = refitted.into_iter().collect::<Result<Vec<Tucker>>>()?;
    let whole = others.pop().expect("all the data came last");
    let of_folds = [&first].into_iter().chain(&others).zip(sizes);
    for (lesson, tucker) in
        lessons.iter_mut().zip(of_folds.flat_map(|(tucker, size)| std::iter::repeat_n(tucker, size)))
    {
        let direction = tucker.direction(lesson.question.user, lesson.question.tag);
        lesson
            .signals
            .iter_mut()
            .zip(&lesson.images)
            .for_each(|(row, &image)| row[TENSOR] = direction.signal(image));
    }
    Ok((steps, whole))
}

impl Method for Tuned {
    type Inputs = (Validation, Part);

    fn groups(_: &Parameters) -> &'static [&'static str] {
        &["chance"]
    }

    fn inputs(pipeline: &Pipeline, protocol: Protocol) -> Result<Self::Inputs> {
        Ok((Validation::new(pipeline, protocol), pipeline.parameters.tuned.tuned_without))
    }

    fn fit(dataset: &Keyed<Dataset>, inputs: &Self::Inputs) -> Result<Self> {
        let &(validation, without) = inputs;
        let folds = validation.folds(dataset);
        let trials = side_by_side(&folds, Trial::new);
        let constants = ease::choose(&trials, validation.protocol);

        let mut random = Random::new(validation.seed, "blend");
        let mut taught = Vec::new();
        for trial in trials {
            let fold = trial.fold;
            let sources = Sources::new(&fold.training, trial.into_model(constants), without);
            taught.extend(lessons(fold, &sources, validation.protocol, &mut random));
        }
        let learns = taught.len() >= FEWEST_QUESTIONS * folds.len().max(1);
        let tensor =
            (learns && without != Part::Tensor).then(|| add_tensor(dataset, folds, &mut taught, inputs));
        Ok(Self {
            tensor: tensor.transpose()?,
            blend: learns.then(|| Blend::fit(&taught, EPOCHS, &mut random)),
            sources: Sources::new(dataset, Ease::new(dataset, constants, taught.len()), without),
        })
    }
}

impl Recommender for Tuned {
    /// The log of the rival's score, corrected. The blend learns from queries with a tag, so it corrects no other.
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        let (Some(tag), Some(blend)) = (tag, &self.blend) else {
            return self.sources.rival.scores(user, tag);
        };
        let asked = TagReading::new(&self.sources, tag);
        let reading = asked.read_user(user);
        let direction = self.tensor.as_ref().map(|(_, tucker)| tucker.direction(user, tag));
        let score = |image: usize| {
            let mut signals = reading.signals(image);
            signals[TENSOR] = direction.as_ref().map_or(0.0, |direction| direction.signal(image));
            f64::from(signals[RIVAL] + blend.correction(&signals))
        };
        (0..self.sources.rival.links.user_images.width()).map(score).collect()
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = self.sources.rival.notes();
        if let Some((steps, tucker)) = &self.tensor {
            let ([users, topics, images], count) = (tucker.ranks(), tucker.topics());
            notes.push(format!("For the three steps it chose {steps}, {count} topics, and ranks {users}, {topics} and {images}."));
        }
        if self.blend.is_none() {
            notes.push(
                "There are too few triplets to learn a blend from, so this is EASE times tag evidence."
                    .into(),
            );
        } else if self.sources.without != Part::Nothing {
            notes.push(format!("One part is left out: {}.", self.sources.without));
        }
        notes
    }
}
