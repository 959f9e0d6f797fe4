//! Fitting a model, and asking it for lists, scores and explanations.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::Data;
use crate::collection::{Dataset, Hide};
use crate::keyed::Keyed;
use crate::parameters::Params;
use crate::pipeline::{Pipeline, Tfc};
use crate::recommenders::{Algorithm, Configuration, QUERY_BATCH, Query, Ranked, Ranking, Recommender};
use crate::splits::Scenario;
use crate::{Error, Result};

/// Cleans the data and fits a model to it.
///
/// The paper's models are presets of [`Params::propagation`] and [`Params::clustering`]. Setting either overrides
/// the preset, and the model's [notes](FittedModel::notes) then say so.
///
/// ```
/// use tfc_workbench::options::{Clustering, Rank};
/// use tfc_workbench::{Algorithm, Data, Params, fit};
///
/// let data = Data::from_triplets([("u1", "plane", "jet"), ("u2", "plane", "glider"), ("u2", "car", "taxi")]);
/// let params = Params::new().clustering(Clustering::Tripartite).topics(2).user_rank(Rank::Percent(50.0));
/// let model = fit(&data, Algorithm::Tfc, &params)?;
/// assert_eq!(model.topics()?.len(), 2);
/// # Ok::<(), tfc_workbench::Error>(())
/// ```
///
/// # Errors
///
/// Fails if a parameter is out of its range, if cleaning leaves no rows, or if the model would be too large.
pub fn fit(data: &Data, algorithm: Algorithm, params: &Params) -> Result<FittedModel> {
    FittedModel::new(data, algorithm, params, Hide::Tagged)
}

/// A model that has been fitted by [`fit`]. Users, tags and images are given and returned by name.
///
/// A tag in a query is cleaned as the data's tags were, so "Hip-Hop" finds "hiphop". A user or an image with no exact
/// match is looked up without regard to case. Every method that takes a name fails with [`Error::Unknown`] if the data
/// does not have it, or with [`Error::Unusable`] if cleaning dropped it.
#[derive(Clone)]
pub struct FittedModel {
    data: Data,
    algorithm: Algorithm,
    params: Params,
    hide: Hide,
    pub(super) dataset: Keyed<Dataset>,
    pub(super) recommender: Arc<dyn Recommender>,
    /// The model for queries without a tag. If it tunes itself, it is fitted at the first such query.
    without_tag: OnceLock<Arc<dyn Recommender>>,
    notes: Vec<String>,
}

/// An image in a list of recommendations.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Recommendation {
    /// The image's name.
    pub image: String,
    /// Its index in [`FittedModel::images`].
    pub index: usize,
    /// Its score. Scores can be compared only within one query.
    pub score: f64,
}

impl FittedModel {
    pub(crate) fn new(data: &Data, algorithm: Algorithm, params: &Params, hide: Hide) -> Result<Self> {
        let model = algorithm.model();
        let settings = data.settings(params);
        let parameters = model.parameters(&settings)?;
        data.store.next_round();
        let pipeline = Pipeline::for_lists(&data.store, &data.collection, &data.edits, parameters, hide)?;
        let recommender = (model.fit)(&pipeline, Scenario::of_lists(hide))?;
        let mut notes = if recommender.as_tfc().is_some() { pipeline.notes() } else { Vec::new() };
        notes.extend(recommender.notes().into_iter().chain(model.cold_start_warning(&pipeline, hide)));
        let title = Configuration { model, settings: &settings, dataset: Some(&pipeline.dataset) }.title()?;
        notes.extend((title != model.title).then(|| format!("The model is {title}.")));
        let dataset = pipeline.dataset;
        let without_tag =
            if recommender.tunes_itself() { OnceLock::new() } else { recommender.clone().into() };
        Ok(Self {
            data: data.clone(),
            algorithm,
            params: params.clone(),
            hide,
            dataset,
            recommender,
            without_tag,
            notes,
        })
    }

    pub(super) fn pipeline(&self) -> Result<Pipeline<'_>> {
        let parameters = self.algorithm.model().parameters(&self.data.settings(&self.params))?;
        Ok(Pipeline { store: &self.data.store, dataset: self.dataset.clone(), parameters })
    }

    pub(super) fn recommender_for(&self, has_tag: bool) -> Result<&dyn Recommender> {
        if has_tag {
            return Ok(&*self.recommender);
        }
        if let Some(fitted) = self.without_tag.get() {
            return Ok(&**fitted);
        }
        let fitted = (self.algorithm.model().fit)(&self.pipeline()?, Scenario::of_queries(self.hide, false))?;
        Ok(&**self.without_tag.get_or_init(|| fitted))
    }

    /// Returns the `top` best images for a user who searches for a tag, or for no tag, best first.
    ///
    /// Images that the user has already tagged are left out, unless [`FittedModel::hiding`] says otherwise. The
    /// paper's models list only images with a positive score, so a list can be short or empty. A model that tunes
    /// itself is tuned again at the first query without a tag. For such a query, a user who is in the data but not
    /// among the [users with rows](FittedModel::users) gets the [most popular](FittedModel::most_popular) images.
    pub fn recommend(&self, user: &str, tag: Option<&str>, top: usize) -> Result<Vec<Recommendation>> {
        Ok(self.recommend_batch(&[(user, tag)], top)?.swap_remove(0))
    }

    /// Returns a list for each (user, tag) query. It uses all cores, and is several times quicker than a loop.
    pub fn recommend_batch(
        &self,
        queries: &[(&str, Option<&str>)],
        top: usize,
    ) -> Result<Vec<Vec<Recommendation>>> {
        let mut lists = vec![Vec::new(); queries.len()];
        let mut known = Vec::new();
        for (index, &(user, tag)) in queries.iter().enumerate() {
            match self.query(user, tag) {
                Err(_) if tag.is_none() && self.dataset.is_user_without_rows(user) => {
                    lists[index] = self.most_popular(top)
                }
                query => known.push((index, query?)),
            }
        }
        self.answer(&known, &mut lists, |recommender, batch| {
            let rankings = Ranking::of_queries(recommender, &self.dataset, batch, self.hide);
            rankings.iter().map(|ranking| self.list(ranking, top)).collect()
        })?;
        Ok(lists)
    }

    /// Returns the `top` images that the most users have tagged. This is the list for a user whom the data lacks.
    pub fn most_popular(&self, top: usize) -> Vec<Recommendation> {
        self.list(&Ranking::for_new_user(&self.dataset, self.hide), top)
    }

    fn list(&self, ranking: &Ranking, top: usize) -> Vec<Recommendation> {
        let named = |Ranked { image, score }| Recommendation {
            image: self.dataset.images[image.index()].name.clone(),
            index: image.index(),
            score,
        };
        ranking.images(top).into_iter().map(named).collect()
    }

    /// Returns a score for each of the [images](FittedModel::images), including the user's own. Higher is better.
    pub fn scores(&self, user: &str, tag: Option<&str>) -> Result<Vec<f64>> {
        let (user, tag) = self.query(user, tag)?;
        Ok(self.recommender_for(tag.is_some())?.scores(user, tag))
    }

    /// Returns the [scores](FittedModel::scores) for each (user, tag) query. It uses all cores.
    pub fn scores_batch(&self, queries: &[(&str, Option<&str>)]) -> Result<Vec<Vec<f64>>> {
        let known = queries.iter().map(|&(user, tag)| self.query(user, tag)).enumerate();
        let known = known.map(|(index, query)| Ok((index, query?))).collect::<Result<Vec<_>>>()?;
        let mut rows = vec![Vec::new(); queries.len()];
        self.answer(&known, &mut rows, |recommender, batch| recommender.batch_scores(batch))?;
        Ok(rows)
    }

    /// Answers the queries in parallel batches, and puts each answer at the index that comes with its query.
    fn answer<T: Send>(
        &self,
        queries: &[(usize, Query)],
        answers: &mut [T],
        answer_batch: impl Fn(&dyn Recommender, &[Query]) -> Vec<T> + Sync,
    ) -> Result<()> {
        for has_tag in [true, false] {
            let (indices, group): (Vec<usize>, Vec<Query>) =
                queries.iter().copied().filter(|(_, query)| query.1.is_some() == has_tag).unzip();
            if group.is_empty() {
                continue;
            }
            let recommender = self.recommender_for(has_tag)?;
            let found: Vec<T> = group
                .par_chunks(QUERY_BATCH)
                .flat_map_iter(|batch| answer_batch(recommender, batch))
                .collect();
            for (index, answer) in indices.into_iter().zip(found) {
                answers[index] = answer;
            }
        }
        Ok(())
    }

    /// Writes a project file with the data, its thumbnails and the parameters. The web app, `tfc` and [`Data::open`]
    /// open it, and fit the model again.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        std::fs::write(&path, self.project_file(true)?)
            .map_err(|error| Error::file(path.as_ref().display(), error))
    }

    pub(crate) fn project_file(&self, has_pictures: bool) -> Result<Vec<u8>> {
        self.data.project_file(self.algorithm, &self.params, self.hide, has_pictures)
    }

    /// Returns the name and value of each parameter that can affect this model.
    pub fn parameters(&self) -> Result<Vec<(String, String)>> {
        let settings = self.data.settings(&self.params);
        let configuration = Configuration {
            model: self.algorithm.model(),
            settings: &settings,
            dataset: Some(&self.dataset),
        };
        let read = configuration.reads()?;
        Ok(configuration.values()?.into_iter().filter(|(name, _)| read.contains(&name.as_str())).collect())
    }

    /// Returns those of the [notes](FittedModel::notes) that say where your own steps do not match the data.
    pub fn step_warnings(&self) -> Result<Vec<String>> {
        let (pipeline, is_used) = (self.pipeline()?, self.recommender.as_tfc().is_some());
        Ok(pipeline.neighbour_note().into_iter().chain(pipeline.topic_notes()).filter(|_| is_used).collect())
    }

    /// Returns the same model for lists that leave out other images. A model that tunes itself is tuned again.
    pub fn hiding(&self, hide: Hide) -> Result<Self> {
        Self::new(&self.data, self.algorithm, &self.params, hide)
    }

    /// The users that cleaning kept, sorted by name.
    pub fn users(&self) -> &[String] {
        &self.dataset.users
    }

    /// The tags that cleaning kept, as it spells them, sorted by name.
    pub fn tags(&self) -> &[String] {
        &self.dataset.tags
    }

    /// The images that cleaning kept, sorted by name. [`FittedModel::scores`] has this order.
    pub fn images(&self) -> Vec<&str> {
        self.dataset.images.iter().map(|image| image.name.as_str()).collect()
    }

    /// Sentences about the fit, such as the hyperparameters that it chose or that step 3 is approximate.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(super) fn query(&self, user: &str, tag: Option<&str>) -> Result<Query> {
        self.dataset.query(user, tag.unwrap_or_default())
    }

    pub(super) fn tfc(&self, needed: &str) -> Result<&Tfc> {
        let refusal = || Error::Unusable(format!("This needs {needed}, and {} is not one.", self.algorithm));
        self.recommender.as_tfc().ok_or_else(refusal)
    }
}

impl fmt::Debug for FittedModel {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        (out.debug_struct("FittedModel").field("algorithm", &self.algorithm).field("params", &self.params))
            .finish_non_exhaustive()
    }
}
