//! Explains why a recommendation list is empty, and finds a change of settings that fills it.

use std::fmt;

use serde::Serialize;
use tsify::Tsify;

use super::{Query, Ranking, Recommender};
use crate::collection::{Dataset, Hide};
use crate::linalg::Mode;
use crate::parameters::{Rank, RankParameters, Setting};
use crate::pipeline::Tfc;

/// A user or topic counts as removed by truncation if its diagonal entry in the projector is below this.
const MIN_PROJECTION: f64 = 1e-9;

/// The reason why a list is empty. Its `Display` text is a sentence for the user.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum EmptyCause {
    AllTagged,
    NoneUntagged,
    TopicCut,
    UserCut,
    ImagesCut,
    OnlyOwn,
    NoEvidence,
}

impl fmt::Display for EmptyCause {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::AllTagged => "The user has already tagged every picture that remains after cleaning.",
            Self::NoneUntagged => "The collection has no untagged pictures.",
            Self::TopicCut => {
                "The topic rank (topic_rank) is too low to keep this tag's topic, which is one of the weakest."
            }
            Self::UserCut => {
                "The user rank (user_rank) is too low to keep any pattern that involves this user."
            }
            Self::ImagesCut => "The image rank (image_rank) is too low to keep the pictures that match.",
            Self::OnlyOwn => "Nothing links this query to a picture that the user has not already tagged.",
            Self::NoEvidence => {
                "Neither this user's tags nor those of similar users give any available picture a positive score."
            }
        })
    }
}

/// A change of settings that has been verified to give a non-empty list.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Remedy {
    /// An instruction for the user, such as "Raise the topic rank to 100%".
    pub label: String,
    /// The new values. Each sets a parameter, sets `hide`, or clears `tag`.
    pub settings: Vec<Setting>,
}

impl EmptyCause {
    /// Diagnoses a query whose list is empty.
    pub fn of(model: &dyn Recommender, dataset: &Dataset, query: Query, hide: Hide) -> Self {
        let hidden = dataset.hidden(query.0, query.1, hide);
        if hide == Hide::ByAnyone && !hidden.contains(&false) {
            return Self::NoneUntagged;
        }
        let Some(tfc) = model.as_tfc().filter(|_| hidden.contains(&false)) else { return Self::AllTagged };
        let is_truncated = |mode: Mode, index: usize| {
            tfc.reconstruction().projector(mode).row(Some(index))[index] < MIN_PROJECTION
        };
        if query.1.is_some_and(|tag| is_truncated(Mode::Label, tfc.topics.of(tag).index())) {
            return Self::TopicCut;
        }
        if is_truncated(Mode::User, query.0.index()) {
            return Self::UserCut;
        }
        let full_image_rank = tfc.at(RankParameters { image_rank: Rank::Percent(100.0), ..tfc.ranks });
        let has_results =
            |model: &Tfc, hide: Hide| !Ranking::of_query(model, dataset, query, hide).is_empty();
        if has_results(&full_image_rank, hide) {
            Self::ImagesCut
        } else if hide != Hide::ByAnyone && has_results(&full_image_rank, Hide::None) {
            Self::OnlyOwn
        } else {
            Self::NoEvidence
        }
    }
}

/// A single change to the ranks or to the query.
#[derive(Clone, Copy)]
enum Change {
    FullRank(Mode),
    LowerUserRank(usize),
    ShowOwn,
    ShowTagged,
    NoTag,
}

impl Remedy {
    /// Tries a few changes, from the smallest to the largest, and returns the first that fills the list.
    pub fn of(
        model: &dyn Recommender,
        dataset: &Dataset,
        query: Query,
        hide: Hide,
        cause: EmptyCause,
    ) -> Option<Self> {
        use Change::*;
        if cause == EmptyCause::NoneUntagged {
            return Some(Self::from(&[ShowTagged][..]));
        }
        let show = if hide == Hide::ByAnyone { ShowTagged } else { ShowOwn };
        let Some(tfc) = model.as_tfc() else { return Some(Self::from(&[ShowOwn][..])) };
        let required: &[Change] = match cause {
            EmptyCause::TopicCut => &[FullRank(Mode::Label)],
            EmptyCause::UserCut => &[FullRank(Mode::User)],
            EmptyCause::ImagesCut => &[FullRank(Mode::Image)],
            EmptyCause::AllTagged | EmptyCause::NoneUntagged => &[show],
            EmptyCause::OnlyOwn | EmptyCause::NoEvidence => &[],
        };
        // A lower user rank makes users more similar, so each one's scores draw more on the others' tags.
        let user_rank = tfc.kept[0].count;
        let lower_ranks = [user_rank / 2, user_rank / 8]
            .into_iter()
            .filter(|&count| count > 0 && cause != EmptyCause::UserCut);
        let mut optional: Vec<Vec<Change>> = vec![vec![], vec![FullRank(Mode::Image)]];
        optional.extend(lower_ranks.map(|count| vec![LowerUserRank(count)]));
        optional.extend([vec![NoTag], vec![show], vec![FullRank(Mode::Image), show]]);
        let fills_list = |changes: &Vec<Change>| {
            let mut ranks = tfc.ranks;
            let mut query = query;
            let mut hide = hide;
            for change in changes {
                match *change {
                    FullRank(Mode::User) => ranks.user_rank = Rank::Percent(100.0),
                    FullRank(Mode::Label) => ranks.topic_rank = Rank::Percent(100.0),
                    FullRank(Mode::Image) => ranks.image_rank = Rank::Percent(100.0),
                    LowerUserRank(count) => ranks.user_rank = Rank::Count(count),
                    ShowOwn => hide = Hide::None,
                    ShowTagged => hide = Hide::Tagged,
                    NoTag => query.1 = None,
                }
            }
            !changes.is_empty() && !Ranking::of_query(&tfc.at(ranks), dataset, query, hide).is_empty()
        };
        optional
            .iter()
            .map(|extra| [required, extra].concat())
            .find(fills_list)
            .map(|changes| Self::from(&changes[..]))
    }
}

impl From<&[Change]> for Remedy {
    fn from(changes: &[Change]) -> Self {
        let describe = |change: &Change| -> (String, Setting) {
            let (phrase, name, value) = match *change {
                Change::FullRank(mode) => {
                    let noun = ["user", "topic", "image"][mode as usize];
                    (format!("raise the {noun} rank to 100%"), format!("{noun}_rank"), "100%".into())
                }
                Change::LowerUserRank(count) => {
                    (format!("lower the user rank to {count}"), "user_rank".into(), count.to_string())
                }
                Change::ShowOwn => ("list the user's own pictures too".into(), "hide".into(), "none".into()),
                Change::ShowTagged => ("list tagged pictures too".into(), "hide".into(), "tagged".into()),
                Change::NoTag => ("search without a tag".into(), "tag".into(), String::new()),
            };
            (phrase, (name, value))
        };
        let (phrases, settings): (Vec<String>, _) = changes.iter().map(describe).unzip();
        let mut label = phrases.join(" and ");
        label[..1].make_ascii_uppercase();
        Self { label, settings }
    }
}
