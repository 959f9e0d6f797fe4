//! `tfc recommend` prints the top images for one or more queries.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;
use tfc_workbench::Result;
use tfc_workbench::collection::{Dataset, Hide};
use tfc_workbench::files::export::Cell;
use tfc_workbench::parameters::Setting;
use tfc_workbench::pipeline::Store;
use tfc_workbench::recommenders::{EmptyCause, QUERY_BATCH, Query, Ranked, Ranking, Recommender, Remedy};
use tfc_workbench::splits::Scenario;

use crate::model::{ModelArgs, Prepared};
use crate::open::read_queries;
use crate::output::{counter, print_csv, stage};

#[derive(clap::Args)]
pub struct RecommendArgs {
    #[command(flatten)]
    model: ModelArgs,
    /// The user to recommend to
    #[arg(long, required_unless_present = "queries", allow_hyphen_values = true)]
    user: Option<String>,
    /// The tag that the user asks for
    #[arg(long, requires = "user", allow_hyphen_values = true)]
    tag: Option<String>,
    /// A table with the columns user,tag. With an empty tag, a user whom the data lacks gets the most popular images
    #[arg(long, value_name = "FILE", conflicts_with_all = ["user", "tag"])]
    queries: Option<PathBuf>,
    /// How many images to list for each query
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    top: u32,
    /// Which of the user's own images to leave out: tagged, same-tag or none
    #[arg(long, default_value_t = Hide::Tagged)]
    hide: Hide,
    /// The candidate images. With untagged, only images that have a descriptor and no rows are ranked
    #[arg(long, default_value = "all", value_parser = ["all", "untagged"])]
    among: String,
}

impl RecommendArgs {
    fn hide(&self) -> Hide {
        if self.among == "untagged" { Hide::ByAnyone } else { self.hide }
    }

    pub fn run(&self) -> Result<()> {
        let queries = match &self.queries {
            Some(path) => read_queries(path)?,
            None => vec![(self.user.clone().unwrap_or_default(), self.tag.clone().unwrap_or_default())],
        };
        let store = Store::default();
        let Prepared { model, pipeline, .. } = self.model.prepare(&store, self.hide())?;
        let data = &pipeline.dataset;
        // The queries that the model answers, by whether they have a tag, with their positions among all queries.
        let mut known = BTreeMap::<bool, Vec<(usize, Query)>>::new();
        let (mut new_users, mut unknown) = (Vec::new(), Vec::new());
        for (index, (user, tag)) in queries.iter().enumerate() {
            let is_acceptable = || {
                if self.queries.is_some() { !user.trim().is_empty() } else { data.is_user_without_rows(user) }
            };
            match data.query(user, tag) {
                Ok(query) => known.entry(query.1.is_some()).or_default().push((index, query)),
                Err(_) if tag.trim().is_empty() && is_acceptable() => new_users.push(index),
                Err(error) if self.queries.is_none() => return Err(error),
                Err(error) => unknown.push(error),
            }
        }
        let mut lists = vec![Vec::new(); queries.len()];
        let mut notes = Vec::from_iter(model.cold_start_warning(&pipeline, self.hide()));
        let mut empty = Vec::new();
        for (has_tag, group) in known {
            let (fitted, _) =
                stage("Fitting", || (model.fit)(&pipeline, Scenario::of_queries(self.hide(), has_tag)))?;
            let of_steps = fitted.as_tfc().map_or(Vec::new(), |_| pipeline.notes());
            let found = of_steps.into_iter().chain(fitted.notes());
            notes.extend(Vec::from_iter(found.filter(|note| !notes.contains(note))));
            let (indices, group): (Vec<usize>, Vec<Query>) = group.into_iter().unzip();
            for ((index, query), list) in
                indices.into_iter().zip(&group).zip(self.rank(&*fitted, data, &group))
            {
                empty.extend(list.is_empty().then(|| (fitted.clone(), *query)));
                lists[index] = list;
            }
        }
        for note in notes {
            message!("{note}");
        }
        if let Some(first) = unknown.first() {
            message!("{} of {} queries had an unknown user or tag. {first}", unknown.len(), queries.len());
        }
        if let Some(&first) = new_users.first() {
            match (&queries[first].0, queries.len()) {
                (user, 1) => {
                    message!("The user \"{user}\" has no training rows, and gets the most popular images.")
                }
                (user, total) => message!(
                    "{} of {total} queries are of users who have no training rows, such as \"{user}\". They get the most \
                     popular images.",
                    new_users.len()
                ),
            }
            let popular = Ranking::for_new_user(data, self.hide()).images(self.top as usize);
            for index in new_users {
                lists[index].clone_from(&popular);
            }
        }
        self.explain_empty(data, &empty, queries.len());

        let rows = queries.iter().zip(&lists).flat_map(|((user, tag), list)| {
            list.iter().zip(1u32..).map(move |(Ranked { image, score }, rank)| -> Vec<Cell> {
                vec![
                    user.into(),
                    tag.into(),
                    rank.into(),
                    (&data.images[image.index()].name).into(),
                    (*score).into(),
                ]
            })
        });
        print_csv(&["user", "tag", "rank", "image", "score"], rows)
    }

    fn rank(&self, model: &dyn Recommender, data: &Dataset, queries: &[Query]) -> Vec<Vec<Ranked>> {
        let rank = |batch: &[Query]| Ranking::of_queries(model, data, batch, self.hide());
        let bar = counter("Ranking", queries.len());
        let rankings = queries.par_chunks(QUERY_BATCH).flat_map_iter(rank).inspect(|_| bar.inc(1));
        let lists = rankings.map(|ranking| ranking.images(self.top as usize)).collect();
        bar.finish_and_clear();
        lists
    }

    /// Reports the number of empty lists for each cause. For a single query, it also suggests a remedy.
    fn explain_empty(&self, data: &Dataset, empty: &[(Arc<dyn Recommender>, Query)], total: usize) {
        let causes: Vec<EmptyCause> = empty
            .par_iter()
            .map(|(model, query)| EmptyCause::of(&**model, data, *query, self.hide()))
            .collect();
        if let ([(model, query)], [cause], 1) = (empty, &causes[..], total) {
            message!("The list is empty. {cause}");
            if let Some(Remedy { label, settings }) = Remedy::of(&**model, data, *query, self.hide(), *cause)
            {
                let flag = |(name, value): &Setting| match name.as_str() {
                    "hide" if self.among == "untagged" => format!("--among all --hide {value}"),
                    "hide" => format!("--hide {value}"),
                    "tag" => "no --tag".into(),
                    _ => format!("--set {name}={value}"),
                };
                message!("{label} to fill it: {}", settings.iter().map(flag).collect::<Vec<_>>().join(", "));
            }
            return;
        }
        let mut counts = BTreeMap::<EmptyCause, usize>::new();
        for cause in causes {
            *counts.entry(cause).or_default() += 1;
        }
        for (cause, count) in counts {
            message!("{count} of {total} lists are empty. {cause}");
        }
    }
}
