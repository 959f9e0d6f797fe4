//! Exports splits for models that are run elsewhere, and scores the ranked lists that they return.

mod files;
mod lists;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use files::WriteSplit;
pub use lists::score;

use crate::files::RankedLists;
use crate::keyed::Keyed;
use crate::recommenders::Model;
use crate::splits::Protocol;
use crate::{Error, Result};

/// A model that is known only by its ranked lists.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct OutsideModel {
    /// The name that results show.
    pub name: String,
    /// The file that the lists were read from.
    pub file: String,
    /// The reader's flags that the file needs on the command line, such as the roles of its columns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[tsify(optional)]
    pub arguments: Vec<String>,
    /// The protocol of the splits that the lists were made for.
    pub protocol: Protocol,
    /// The [digest](RankedLists::digest) by which the lists are stored.
    pub digest: String,
    /// The lists. They are stored separately, and must be attached before a study is planned.
    #[serde(skip)]
    pub lists: Option<Keyed<RankedLists>>,
}

impl OutsideModel {
    /// A model with its lists attached.
    pub fn new(name: &str, file: &str, protocol: Protocol, lists: RankedLists) -> Self {
        let digest = RankedLists::digest(&lists.to_json());
        let lists = Some(Keyed::by_content(lists));
        Self { name: name.into(), file: file.into(), arguments: Vec::new(), protocol, digest, lists }
    }

    /// Returns the lists, or fails if they cannot be tested under these protocols and on `repeats` splits.
    pub(super) fn checked(&self, protocols: &[Protocol], repeats: u32) -> Result<Keyed<RankedLists>> {
        let Self { name, protocol, .. } = self;
        let refuse = |reason: String| Err(Error::Unusable(reason));
        let Some(lists) = &self.lists else {
            return refuse(format!("The lists of {name} are missing. Add {} again.", self.file));
        };
        let missing =
            (1..=repeats).find(|split| lists.lists.binary_search_by_key(split, |list| list.split).is_err());
        match missing {
            _ if name.trim().is_empty() || Model::named(name).is_ok() => {
                refuse(format!("An outside model needs a name of its own, but \"{name}\" is empty or taken."))
            }
            _ if protocols != [*protocol] => {
                refuse(format!("The lists of {name} are only for the protocol {protocol}."))
            }
            Some(1) => refuse(format!("{name} has no lists for split 1.")),
            Some(split) => refuse(format!(
                "{name} has no lists for split {split}. Set repeats to {}, unless its file was truncated.",
                split - 1
            )),
            None => Ok(lists.clone()),
        }
    }
}
