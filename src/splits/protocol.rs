//! The evaluation protocols, and the scenario that each one defines.

use serde::{Deserialize, Serialize};

use super::cold::cut_in_time;
use crate::collection::{Dataset, Hide};
use crate::parameters::choices;

/// The unit of data that is removed from the training set.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum HeldOut {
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
}

impl HeldOut {
    /// Returns a message if the dataset lacks the features or times that this holdout requires.
    pub fn lack(self, dataset: &Dataset) -> Option<&'static str> {
        match self {
            Self::Image if !dataset.has_descriptors() => {
                Some("The protocol cold-images needs pictures or features, and the data has none.")
            }
            Self::Later if dataset.triplets.iter().all(|triplet| triplet.time.is_none()) => Some(
                "The protocol time needs a time column, and the data has none that could be read. If the \
                     report on the data says that day and month can't be told apart, give their order with \
                     --date-order.",
            ),
            _ => None,
        }
    }

    /// Returns what a reader of the results must know about how this data is split.
    pub fn caveats(self, dataset: &Dataset) -> Vec<String> {
        if self != Self::Later {
            return Vec::new();
        }
        let times = || dataset.triplets.iter().filter_map(|triplet| triplet.time);
        let cut = cut_in_time(dataset);
        let (all, timed, late) =
            (dataset.triplets.len(), times().count(), times().filter(|&time| time > cut).count());
        let untimed = (timed < all).then(|| {
            format!(
                "{} of {all} rows have no usable time, and take no part in the protocol time.",
                all - timed
            )
        });
        let tied = (10 * late < timed).then(|| {
            format!("So many rows share one time that the protocol time holds out only {late} of {timed}.")
        });
        untimed.into_iter().chain(tied).collect()
    }

    /// Explains why sampling gave no queries although the dataset meets the requirements.
    pub fn obstacle(self) -> String {
        match self {
            Self::Later => {
                "No user tagged early and then tagged a new image late, so nothing can be tested.".into()
            }
            Self::User { given } => {
                format!("No user has more than {given} images, so nothing can be tested.")
            }
            _ => "No user has enough rows to hide one and keep another, so nothing can be tested.".into(),
        }
    }
}

/// The task that a model is tested on. Models that tune themselves optimise for the same task.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Scenario {
    pub held_out: HeldOut,
    pub hide: Hide,
}

impl Scenario {
    /// Returns the scenario that tests rankings which exclude the images given by `hide`.
    pub fn of_lists(hide: Hide) -> Self {
        match hide {
            Hide::SameTag => Self { held_out: HeldOut::Triplet, hide },
            Hide::ByAnyone => Self { held_out: HeldOut::Image, hide },
            Hide::Tagged | Hide::None => Self { held_out: HeldOut::Post, hide: Hide::Tagged },
        }
    }

    /// Returns whether only untagged pictures are ranked.
    pub fn is_cold(self) -> bool {
        self.held_out == HeldOut::Image
    }

    /// Returns the scenario for validation. A temporal split gives only one small fold, so posts are held out
    /// instead.
    pub fn for_validation(self) -> Self {
        if self.held_out == HeldOut::Later { Self::of_lists(self.hide) } else { self }
    }
}

choices! {
    Protocol {
        Paper = "paper",
        NewImages = "new-images",
        ColdImages = "cold-images",
        ColdUsers = "cold-users",
        Time = "time",
    }
}

impl Protocol {
    pub const ALL: [Self; 5] = [Self::Paper, Self::NewImages, Self::ColdImages, Self::ColdUsers, Self::Time];
    /// The protocols that run by default.
    pub const USUAL: [Self; 2] = [Self::Paper, Self::NewImages];

    pub fn title(self) -> &'static str {
        match self {
            Self::Paper => "The paper's protocol",
            Self::NewImages => "Images new to the user",
            Self::ColdImages => "Untagged pictures",
            Self::ColdUsers => "New users",
            Self::Time => "Later taggings",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Paper => {
                "Hides one tag and leaves the user's other tags on that picture, so it rewards recalling what they \
                 have seen."
            }
            Self::NewImages => "Hides all of a user's tags on one picture.",
            Self::ColdImages => {
                "Hides every tag of a fifth of the pictures, and ranks only those. They keep their classes."
            }
            Self::ColdUsers => "Hides all but a few pictures of a fifth of the users.",
            Self::Time => "Hides the latest fifth of the taggings, and asks for each user's next picture.",
        }
    }

    pub fn hide(self) -> Hide {
        match self {
            Self::Paper => Hide::SameTag,
            Self::ColdImages => Hide::ByAnyone,
            Self::NewImages | Self::ColdUsers | Self::Time => Hide::Tagged,
        }
    }

    /// Returns the protocol's scenario. `given` is the number of images that each cold user keeps.
    pub fn scenario(self, given: usize) -> Scenario {
        let hide = self.hide();
        match self {
            Self::ColdUsers => Scenario { held_out: HeldOut::User { given }, hide },
            Self::Time => Scenario { held_out: HeldOut::Later, hide },
            _ => Scenario::of_lists(hide),
        }
    }
}
