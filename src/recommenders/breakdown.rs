//! The form in which every model explains a score: a few named parts, each with the data behind it.

use crate::collection::Dataset;
use crate::files::limits::grouped;
use crate::ids::{ImageId, TagId, UserId};
use crate::top::largest;

/// The largest number of sources that a part names.
const MAX_SOURCES: usize = 4;
/// The number of terms of a long sum that get a part of their own.
const LEADING_TERMS: usize = 3;
/// A term below this fraction of the largest is too small for a part of its own.
const MINOR_TERM: f64 = 0.01;

/// One score, split into named parts.
///
/// ```text
/// score = (the sum of the parts) × (the multiplier, or 1 if there is none)
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Breakdown {
    /// A sentence or two on how the model reaches this score.
    pub summary: String,
    /// The terms of the sum.
    pub parts: Vec<ScorePart>,
    /// The factor by which the model multiplies the sum.
    pub multiplier: Option<ScorePart>,
    /// For a graph model, the paths that carry the most weight from the query to the image, strongest first.
    pub paths: Vec<GraphPath>,
    /// For a reranker, every image's score without its correction.
    pub base_scores: Option<Vec<f64>>,
    /// Says in which respect the parts or their sources are approximate, if they are.
    pub caveat: Option<String>,
}

/// A term or a factor of a score.
#[derive(Debug, Clone, PartialEq)]
pub struct ScorePart {
    /// A short identifier for programs, such as `similar-users`. Several parts can be of one kind.
    pub kind: &'static str,
    /// The name that is shown to users.
    pub name: String,
    pub value: f64,
    /// The pictures, tags or users that matter most to the part, in descending order.
    pub sources: Vec<Source>,
}

/// Something in the data that a part comes from, or that a path leads through.
#[derive(Debug, Clone, PartialEq)]
pub enum Source {
    User(UserId),
    Tag(TagId),
    Image(ImageId),
    /// An album or a class, by its description.
    Group(String),
}

/// A path from the query's user or tag to the image.
#[derive(Debug, Clone, PartialEq)]
pub struct GraphPath {
    /// The nodes in order, including both ends.
    pub nodes: Vec<Source>,
    /// The path's share of all the weight that reaches the image from the query.
    pub share: f64,
}

impl Breakdown {
    pub(super) fn new(summary: impl Into<String>, parts: impl IntoIterator<Item = ScorePart>) -> Self {
        Self { summary: summary.into(), parts: parts.into_iter().collect(), ..Self::default() }
    }

    /// Returns the score that the parts give. It equals the model's, up to rounding and its solver's tolerance.
    pub fn total(&self) -> f64 {
        let sum: f64 = self.parts.iter().map(|part| part.value).sum();
        sum * self.multiplier.as_ref().map_or(1.0, |multiplier| multiplier.value)
    }
}

impl ScorePart {
    pub(super) fn new(kind: &'static str, name: impl Into<String>, value: f64) -> Self {
        Self { kind, name: name.into(), value, sources: Vec::new() }
    }

    /// A constant that keeps a product from being 0.
    pub(super) fn minimum(value: f64) -> Self {
        Self::new("constant", "The minimum that every picture gets", value)
    }

    /// Sets the sources to the indices that have the largest positive weights.
    pub(super) fn with_sources(
        mut self,
        source: fn(usize) -> Source,
        weights: impl IntoIterator<Item = (usize, f64)>,
    ) -> Self {
        self.set_sources(largest(weights, MAX_SOURCES).into_iter().map(|(index, _)| source(index)));
        self
    }

    /// Sets the sources to the first few of these.
    pub(super) fn set_sources(&mut self, sources: impl Iterator<Item = Source>) {
        self.sources = sources.take(MAX_SOURCES).collect();
    }

    /// Sums the terms, each of which comes from the source at its index. The sources are those of the sum's sign.
    pub(super) fn sum(
        kind: &'static str,
        name: impl Into<String>,
        source: fn(usize) -> Source,
        terms: impl IntoIterator<Item = (usize, f64)>,
    ) -> Self {
        let terms = Vec::from_iter(terms);
        let value = terms.iter().fold(0.0, |sum, (_, term)| sum + term);
        let signed = terms.into_iter().map(|(index, term)| (index, term * value.signum()));
        Self::new(kind, name, value).with_sources(source, signed)
    }
}

impl Source {
    pub(super) fn user(index: usize) -> Self {
        Self::User(UserId::new(index))
    }

    pub(super) fn tag(index: usize) -> Self {
        Self::Tag(TagId::new(index))
    }

    pub(super) fn image(index: usize) -> Self {
        Self::Image(ImageId::new(index))
    }

    /// Returns its name in the dataset that the model was fitted to.
    pub fn name<'a>(&'a self, data: &'a Dataset) -> &'a str {
        match self {
            Self::User(user) => &data.users[user.index()],
            Self::Tag(tag) => &data.tags[tag.index()],
            Self::Image(image) => &data.images[image.index()].name,
            Self::Group(description) => description,
        }
    }
}

/// Splits a long sum. Each of the largest terms by absolute value becomes a part by `single`, and `rest` makes one
/// part of the others, if there are at least two. Terms that are 0 are left out.
pub(super) fn leading_parts(
    terms: impl IntoIterator<Item = (usize, f64)>,
    single: impl Fn(usize, f64) -> ScorePart,
    rest: impl FnOnce(Vec<(usize, f64)>) -> ScorePart,
) -> Vec<ScorePart> {
    let mut terms = Vec::from_iter(terms.into_iter().filter(|&(_, value)| value != 0.0));
    terms.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let count =
        terms.partition_point(|term| term.1.abs() >= MINOR_TERM * terms[0].1.abs()).min(LEADING_TERMS);
    let others = (terms.len() > count + 1).then(|| rest(terms.split_off(count)));
    terms.into_iter().map(|(index, value)| single(index, value)).chain(others).collect()
}

/// Writes a number of users as the subject of a sentence.
pub(super) fn users_phrase(count: usize) -> String {
    match count {
        0 => "Nobody".into(),
        1 => "1 user".into(),
        _ => format!("{} users", grouped(count as u64)),
    }
}

/// Returns a part that names the users who gave the tag to the image. Its value is their number.
pub(super) fn tag_count_part(data: &Dataset, tag: TagId, image: ImageId) -> ScorePart {
    let rows = data.triplets.iter().filter(|row| row.image == image && row.tag == tag);
    let name = format!("{} tagged it “{}”", users_phrase(rows.clone().count()), data.tags[tag.index()]);
    ScorePart::sum("query-tag", name, Source::user, rows.map(|row| (row.user.index(), 1.0)))
}

/// Writes a number with three significant digits.
pub(super) fn significant(value: f64) -> String {
    let rounded: f64 = format!("{value:.2e}").parse().unwrap_or(value);
    rounded.to_string().replace('-', "−")
}
