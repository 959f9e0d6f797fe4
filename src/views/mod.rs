//! The data behind each of the page's views. The page sends a typed [`Question`] and draws the [`Answer`],
//! without computing anything itself.
//!
//! Answers must be fast. Any long computation is a job, which the [session](crate::session) hands to another
//! worker.

mod affinities;
mod axes;
mod catalogue;
mod cause;
mod context;
mod cube;
mod data;
mod default_query;
mod explain;
mod failures;
mod feedback;
mod gallery;
mod image;
mod interests;
mod lab;
mod map;
mod neighbours;
mod patterns;
mod recommend;
mod records;
mod search;
mod seriation;
mod sheets;
mod shown;
mod sparsity;
mod stability;
mod steps;
mod tag;
mod tensor;
mod topics;
mod upload;
mod why;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use catalogue::Catalogue;
pub use context::{Context, LabState};

use crate::Result;
use crate::pipeline::JobKind;

pub const JOBS: &[JobKind] = &[
    JobKind::of::<upload::TryPicture>(),
    JobKind::of::<neighbours::CountSameClass>(),
    JobKind::of::<seriation::Seriate>(),
    JobKind::of::<patterns::FindPatterns>(),
    JobKind::of::<gallery::MapImages>(),
];

/// The details of a question that takes no arguments.
#[derive(Debug, Deserialize, Tsify)]
pub struct NoDetails {}

/// Declares the questions. Each line has the form `Name(details type) -> answer type = function`.
macro_rules! questions {
    ($($name:ident($details:ty) -> $answer:ty = $function:path;)+) => {
        #[derive(Debug, Deserialize, Tsify)]
        #[serde(tag = "kind", content = "details", rename_all = "camelCase")]
        pub enum Question { $($name($details),)+ }

        #[derive(Debug, Serialize, Tsify)]
        #[serde(tag = "kind", content = "value", rename_all = "camelCase")]
        pub enum Answer { $($name(Box<$answer>),)+ }

        impl Question {
            pub(crate) fn answer(&self, context: &Context) -> Result<Answer> {
                Ok(match self { $(Self::$name(details) => Answer::$name(Box::new($function(context, details)?)),)+ })
            }
        }
    };
}

questions! {
    Values(catalogue::ValuesQuestion) -> catalogue::Values = catalogue::values;
    Data(NoDetails) -> data::DataSummary = data::overview;
    Triplets(NoDetails) -> data::TripletsView = data::triplets;
    Gallery(NoDetails) -> gallery::Gallery = gallery::gallery;
    Filter(gallery::ImageFilter) -> gallery::FilteredImages = gallery::filter;
    ImageMap(NoDetails) -> gallery::ImageMap = gallery::map;
    TopicNames(NoDetails) -> gallery::TopicNames = gallery::topic_names;
    Image(image::ImageQuestion) -> image::ImageDetails = image::image;
    Sparsity(recommend::Query) -> sparsity::Sparsity = sparsity::sparsity;
    Search(search::SearchQuestion) -> search::Matches = search::search;
    Find(search::NameQuestion) -> search::FoundName = search::find;
    Spelling(search::SpellingQuestion) -> search::SpellingCheck = search::spelling;
    StudentNames(search::StudentsQuestion) -> Vec<String> = search::student_names;
    Spreading(NoDetails) -> steps::SpreadingSummary = steps::spreading;
    Clustering(NoDetails) -> steps::ClusteringSummary = steps::clustering;
    Feedback(feedback::FeedbackQuestion) -> feedback::FeedbackView = feedback::feedback;
    Neighbours(neighbours::NeighboursQuestion) -> neighbours::NeighboursView = neighbours::neighbours;
    Agreement(neighbours::AgreementQuestion) -> neighbours::ClassAgreement = neighbours::agreement;
    Stability(NoDetails) -> stability::Stability = stability::stability;
    Topics(NoDetails) -> topics::TopicsView = topics::topics;
    Map(NoDetails) -> map::TagMap = map::map;
    TopicsTable(NoDetails) -> lab::Exported = topics::table;
    Curve(NoDetails) -> topics::Curve = topics::curve;
    Tag(tag::TagQuestion) -> tag::TagView = tag::tag;
    TopicTags(topics::TopicQuestion) -> topics::TopicTags = topics::topic_tags;
    Cube(cube::CubeQuestion) -> cube::Cube = cube::cube;
    Patterns(patterns::PatternsQuestion) -> patterns::Patterns = patterns::patterns;
    Spectra(NoDetails) -> tensor::Spectra = tensor::spectra;
    Slice(recommend::Query) -> tensor::SliceView = tensor::slice;
    Unfoldings(NoDetails) -> tensor::SmallTensor = tensor::unfoldings;
    Sheets(recommend::Query) -> sheets::Sheets = sheets::sheets;
    Profile(recommend::Query) -> recommend::Profile = recommend::profile;
    Recommend(recommend::ListQuestion) -> recommend::List = recommend::list;
    Why(why::WhyQuestion) -> why::Why = why::why;
    Explain(explain::ExplainQuestion) -> explain::Explanation = explain::explain;
    ImageAffinities(affinities::AffinityQuestion) -> affinities::ImageAffinities = affinities::of_image;
    TagAffinities(affinities::AffinityQuestion) -> affinities::NamedAffinities = affinities::of_tag;
    UserAffinities(affinities::AffinityQuestion) -> affinities::NamedAffinities = affinities::of_user;
    Suggest(recommend::SuggestQuestion) -> recommend::Suggestions = recommend::suggest;
    TryPicture(upload::TryQuestion) -> upload::TriedPicture = upload::try_picture;
    Gauge(NoDetails) -> crate::evaluation::Gauge = lab::gauge;
    Experiments(NoDetails) -> lab::LabOffer = lab::offer;
    Axes(axes::AxesQuestion) -> axes::Axes = axes::axes;
    Origin(lab::OriginQuestion) -> lab::Origin = lab::origin;
    Lab(lab::LabQuestion) -> lab::LabView = lab::study;
    Export(lab::ExportQuestion) -> lab::Exported = lab::export;
    Chart(lab::ChartQuestion) -> lab::Exported = lab::chart;
    Split(lab::SplitQuestion) -> lab::SplitView = lab::split;
    Failures(failures::FailuresQuestion) -> failures::Failures = failures::failures;
    Record(lab::LabQuestion) -> lab::Exported = records::record;
    Recorded(records::RecordQuestion) -> lab::LabView = records::recorded;
    Rerun(records::RecordQuestion) -> records::Rerun = records::rerun;
}
