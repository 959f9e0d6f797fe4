//! The evaluation protocols, and the scenario that each one defines.

use serde::{Deserialize, Serialize};

use super::cold::time_cutoff;
use crate::collection::{Dataset, Hide};
use crate::parameters::choices;

/// The unit of data that is removed from the training set.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum HoldoutUnit {
    /// Only the target triplet. The user's other tags on its image remain.
    Triplet,
    /// All of the user's rows for that image.
    Post,
    /// Every row of a fifth of the images that have a descriptor.
    Image,
    /// The rows of a fifth of the users, except for those of `given` images each.
    User { given: usize },
    /// The latest fifth of the rows.
    Later,
    /// All of each user's rows for a fifth of their images.
    FifthOfPosts,
    /// The test pairs of a published split, which are not among the rows.
    Given,
}

impl HoldoutUnit {
    /// Returns a message if the dataset lacks the features, times or test pairs that this holdout requires.
    pub fn unmet_requirement(self, dataset: &Dataset) -> Option<&'static str> {
        match self {
            Self::Image if !dataset.has_descriptors() => {
                Some("The protocol cold-images needs pictures or features, and the data has none.")
            }
            Self::Later if dataset.triplets.iter().all(|triplet| triplet.time.is_none()) => Some(
                "The protocol time needs a time column, and the data has none that could be read. The report on \
                 the data says why any column was left out.",
            ),
            Self::Given if dataset.given.test().is_empty() => Some(
                "The protocol given needs a published split: a table of taggings called train, and beside it a table \
                 of users and images called test. The protocol no-tag draws a split of the same kind.",
            ),
            _ => None,
        }
    }

    /// Returns what a reader of the results must know about how this data is split.
    pub fn caveats(self, dataset: &Dataset) -> Vec<String> {
        if self == Self::Given {
            return super::given::caveats(dataset);
        }
        if self != Self::Later {
            return Vec::new();
        }
        let times = || dataset.triplets.iter().filter_map(|triplet| triplet.time);
        let cutoff = time_cutoff(dataset);
        let (all, timed, late) =
            (dataset.triplets.len(), times().count(), times().filter(|&time| time > cutoff).count());
        let untimed = (timed < all).then(|| {
            format!(
                "{} of {all} rows have no usable time, and are excluded from the protocol time.",
                all - timed
            )
        });
        let tied = (10 * late < timed).then(|| {
            format!("So many rows share one time that the protocol time holds out only {late} of {timed}.")
        });
        untimed.into_iter().chain(tied).collect()
    }

    /// Explains why sampling gave no queries although the dataset meets the requirements.
    pub fn why_no_queries(self) -> String {
        match self {
            Self::Later => {
                "No user has both a tagging before the cutoff time and a new image after it, so nothing can be tested.".into()
            }
            Self::User { given } => {
                format!("No user has more than {given} images, so nothing can be tested.")
            }
            _ => "No user has enough rows to hold out one and train on another, so nothing can be tested.".into(),
        }
    }
}

/// The task that a model is tested on. Models that tune themselves optimise for the same task.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Scenario {
    pub held_out: HoldoutUnit,
    pub hide: Hide,
    /// Whether a query names a tag. If not, one list must find all of a user's held-out images.
    pub has_tag: bool,
}

impl Scenario {
    /// Returns the scenario that tests rankings which exclude the images given by `hide`.
    pub fn of_lists(hide: Hide) -> Self {
        Self::of_queries(hide, true)
    }

    /// Returns the scenario that tests such rankings for queries with a tag, or for queries without one.
    pub fn of_queries(hide: Hide, has_tag: bool) -> Self {
        let (held_out, hide) = match hide {
            Hide::ByAnyone => (HoldoutUnit::Image, hide),
            _ if !has_tag => (HoldoutUnit::FifthOfPosts, Hide::Tagged),
            Hide::SameTag => (HoldoutUnit::Triplet, hide),
            Hide::Tagged | Hide::None => (HoldoutUnit::Post, Hide::Tagged),
        };
        Self { held_out, hide, has_tag }
    }

    /// Returns whether only untagged pictures are ranked.
    pub fn is_cold(self) -> bool {
        self.held_out == HoldoutUnit::Image
    }

    /// Returns the scenario for validation. A temporal split gives only one small fold, so posts are held out
    /// instead. A published split's test pairs are never used.
    pub fn for_validation(self) -> Self {
        match self.held_out {
            HoldoutUnit::Later | HoldoutUnit::Given => Self::of_queries(self.hide, self.has_tag),
            _ => self,
        }
    }
}

choices! {
    /// An evaluation protocol: which rows are held out for testing, and which images are ranked.
    Protocol {
        /// Holds out one triplet per user, as the paper does. The user's other tags on that image remain in the
        /// training data, so this protocol rewards recalling images that the user has already seen.
        Paper = "paper",
        /// Holds out all of a user's tags on one image, and ranks only the images that the user has not tagged.
        NewImages = "new-images",
        /// Holds out every row of a fifth of the images, and ranks only those (item cold start). It requires
        /// pictures or features.
        ColdImages = "cold-images",
        /// Holds out the rows of a fifth of the users, except for a few images each (user cold start). The
        /// parameter `given` sets how many images remain.
        ColdUsers = "cold-users",
        /// Trains on the earliest four fifths of the rows, and predicts each user's next new image. It requires
        /// a time column.
        Time = "time",
        /// Holds out a fifth of each user's images, and asks for one list for each user, with no tag.
        NoTag = "no-tag",
        /// Uses the split that the data was published with: trains on `train`, tunes on `val`, and asks for each
        /// user's images in `test`, with no tag. There is only one such split, whatever the number of repeats.
        Given = "given",
    }
}

impl Protocol {
    /// Every protocol.
    pub const ALL: [Self; 7] = [
        Self::Paper,
        Self::NewImages,
        Self::ColdImages,
        Self::ColdUsers,
        Self::Time,
        Self::NoTag,
        Self::Given,
    ];
    /// The protocols that run by default.
    pub const USUAL: [Self; 2] = [Self::Paper, Self::NewImages];

    /// The name that is shown to users.
    pub fn title(self) -> &'static str {
        match self {
            Self::Paper => "The paper's protocol",
            Self::NewImages => "Images new to the user",
            Self::ColdImages => "Untagged pictures",
            Self::ColdUsers => "New users",
            Self::Time => "Later taggings",
            Self::NoTag => "No tag",
            Self::Given => "The published split",
        }
    }

    /// A short description for users.
    pub fn about(self) -> &'static str {
        match self {
            Self::Paper => {
                "Holds out one tag and leaves the user's other tags on that picture, so it rewards recalling what they \
                 have seen."
            }
            Self::NewImages => "Holds out all of a user's tags on one picture.",
            Self::ColdImages => {
                "Holds out every tag of a fifth of the pictures, and ranks only those. They keep their classes."
            }
            Self::ColdUsers => "Holds out all but a few pictures of a fifth of the users.",
            Self::Time => {
                "Holds out the latest fifth of the taggings, and predicts each user's next picture."
            }
            Self::NoTag => "Holds out a fifth of each user's pictures, and asks for them with no tag.",
            Self::Given => {
                "Trains on the table train, and asks for each user's pictures in test, with no tag."
            }
        }
    }

    /// The images that its lists leave out.
    pub fn hide(self) -> Hide {
        match self {
            Self::Paper => Hide::SameTag,
            Self::ColdImages => Hide::ByAnyone,
            Self::NewImages | Self::ColdUsers | Self::Time | Self::NoTag | Self::Given => Hide::Tagged,
        }
    }

    /// Whether its queries name a tag. If not, one list must find all of a user's held-out images.
    pub fn has_tag(self) -> bool {
        !matches!(self, Self::NoTag | Self::Given)
    }

    /// Returns how many splits it has if `repeats` are asked for.
    pub fn split_count(self, repeats: u32) -> u32 {
        if self == Self::Given { 1 } else { repeats }
    }

    /// Returns the protocol's scenario. `given` is the number of images that each cold user keeps.
    #[doc(hidden)]
    pub fn scenario(self, given: usize) -> Scenario {
        let usual = Scenario::of_queries(self.hide(), self.has_tag());
        match self {
            Self::ColdUsers => Scenario { held_out: HoldoutUnit::User { given }, ..usual },
            Self::Time => Scenario { held_out: HoldoutUnit::Later, ..usual },
            Self::Given => Scenario { held_out: HoldoutUnit::Given, ..usual },
            _ => usual,
        }
    }
}
