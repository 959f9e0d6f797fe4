//! The groups of images, either albums or classes, that are added to FolkRank's graph.

use std::collections::{BTreeMap, BTreeSet};

use crate::collection::Dataset;
use crate::ids::UserId;
use crate::linalg::Sparse;

/// The groups that have at least two images. A group of one has no other image to pass its tags to.
pub struct Groups {
    /// Group × image, with a 1 for each member.
    pub members: Sparse,
    /// The owner of each album, or `None` for a class.
    pub owners: Vec<Option<UserId>>,
}

impl Groups {
    /// Each membership is a tuple of the owner, the group's number and the image.
    fn new(dataset: &Dataset, memberships: impl Iterator<Item = (Option<UserId>, u32, usize)>) -> Self {
        let mut groups = BTreeMap::<_, BTreeSet<usize>>::new();
        for (owner, number, image) in memberships {
            groups.entry((owner, number)).or_default().insert(image);
        }
        let mut kept = Self::none(dataset);
        for ((owner, _), images) in groups.into_iter().filter(|(_, images)| images.len() > 1) {
            kept.members.push_row(images.into_iter().map(|image| (image, 1.0)));
            kept.owners.push(owner);
        }
        kept
    }

    pub fn none(dataset: &Dataset) -> Self {
        Self { members: Sparse::with_capacity(dataset.images.len(), 0), owners: Vec::new() }
    }

    /// Uses the albums or, if there are none, the classes. Albums of different users are distinct even if
    /// they have the same name.
    pub fn of(dataset: &Dataset) -> Self {
        let memberships =
            dataset.triplets.iter().filter_map(|row| Some((Some(row.user), row.album?, row.image.index())));
        let albums = Self::new(dataset, memberships);
        if !albums.owners.is_empty() {
            return albums;
        }
        let classes = dataset.class_numbers().into_iter().enumerate();
        Self::new(dataset, classes.filter_map(|(image, class)| Some((None, class?, image))))
    }

    /// Names a group by its owner, or by its class.
    pub fn description(&self, dataset: &Dataset, group: usize) -> String {
        let member = &dataset.images[self.members.row_parts(group).0[0] as usize];
        match self.owners[group] {
            Some(owner) => format!("{}’s album", dataset.users[owner.index()]),
            None => format!("class {}", member.class.as_deref().unwrap_or_default()),
        }
    }

    pub fn note(&self) -> String {
        match self.owners.first() {
            None => "No album or class has more than one image, so this model is the same as plain FolkRank."
                .into(),
            Some(None) => {
                format!("There are no albums, so the groups are the classes ({}).", self.owners.len())
            }
            Some(_) => format!("The groups are the users' albums ({}).", self.owners.len()),
        }
    }
}
