//! `tfc recommend` prints the top images for one or more queries.

use std::collections::BTreeMap;
use std::path::PathBuf;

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
    /// A table with the columns user,tag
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
        let (fitted, _) = stage("Fitting", || (model.fit)(&pipeline, Scenario::of_lists(self.hide())))?;
        for note in fitted.notes().into_iter().chain(model.cold_start_warning(&pipeline, self.hide())) {
            message!("{note}");
        }

        let data = &pipeline.dataset;
        let mut known = Vec::new();
        let mut unknown = Vec::new();
        for typed in &queries {
            match data.query(&typed.0, &typed.1) {
                Ok(query) => known.push((typed, query)),
                Err(error) if self.queries.is_none() => return Err(error),
                Err(error) => unknown.push(error),
            }
        }
        if let Some(first) = unknown.first() {
            message!("{} of {} queries had an unknown user or tag. {first}", unknown.len(), queries.len());
        }
        let (typed, known): (Vec<_>, Vec<Query>) = known.into_iter().unzip();
        let rank = |batch: &[Query]| Ranking::of_queries(&*fitted, data, batch, self.hide());
        let bar = counter("Ranking", known.len());
        let rankings = known.par_chunks(QUERY_BATCH).flat_map_iter(rank).inspect(|_| bar.inc(1));
        let lists: Vec<Vec<Ranked>> = rankings.map(|ranking| ranking.images(self.top as usize)).collect();
        bar.finish_and_clear();
        let empty: Vec<Query> =
            known.iter().zip(&lists).filter(|(_, list)| list.is_empty()).map(|(query, _)| *query).collect();
        self.explain_empty(&*fitted, data, &empty, queries.len());

        let rows = typed.iter().zip(&lists).flat_map(|((user, tag), list)| {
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

    /// Reports the number of empty lists for each cause. For a single query, it also suggests a remedy.
    fn explain_empty(&self, model: &dyn Recommender, data: &Dataset, empty: &[Query], total: usize) {
        let causes: Vec<EmptyCause> =
            empty.par_iter().map(|&query| EmptyCause::of(model, data, query, self.hide())).collect();
        if let ([query], [cause], 1) = (empty, &causes[..], total) {
            message!("The list is empty. {cause}");
            if let Some(Remedy { label, settings }) = Remedy::of(model, data, *query, self.hide(), *cause) {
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
