//! Gives a dataset the users and images that occur only in the held-out pairs of a published split.

use super::{Dataset, Image};
use crate::ids::{ImageId, UserId};

impl Dataset {
    /// Returns whether the collection knows a user who has no training rows, because they occur only in its
    /// held-out pairs or because cleaning dropped their rows.
    pub fn is_user_without_rows(&self, name: &str) -> bool {
        let mut names = self.dropped.users.iter().chain(self.given.pairs().map(|(user, _)| user));
        self.user(name).is_none() && names.any(|user| user == name)
    }

    /// Returns a copy in which the users and images of the held-out pairs have ids too. They get no rows.
    pub fn with_held_out_names(&self) -> Self {
        let mut all = Self { marks: Vec::new(), also_tagged: Vec::new(), ..self.clone() };
        for (user, name) in self.given.pairs() {
            let dropped = self.dropped.images.binary_search_by(|(image, _)| image.name.cmp(name));
            let bare = |_| Image { name: name.clone(), ..Image::default() };
            all.users.push(user.clone());
            all.images.push(dropped.map_or_else(bare, |index| self.dropped.images[index].0.clone()));
        }
        all.users.sort_unstable();
        all.users.dedup();
        // The sort is stable, so an image that the dataset has keeps its class and its picture.
        all.images.sort_by(|a, b| a.name.cmp(&b.name));
        all.images.dedup_by(|a, b| a.name == b.name);
        let former: Vec<_> = all.images.iter().map(|image| self.image(&image.name)).collect();
        [all.catalogue, all.untagged] = [&self.catalogue, &self.untagged].map(|flags| {
            former.iter().map(|image| image.is_some_and(|image| flags[image.index()])).collect()
        });
        let users: Vec<UserId> = self.users.iter().filter_map(|name| all.user(name)).collect();
        let images: Vec<ImageId> = self.images.iter().filter_map(|image| all.image(&image.name)).collect();
        for triplet in &mut all.triplets {
            (triplet.user, triplet.image) = (users[triplet.user.index()], images[triplet.image.index()]);
        }
        all
    }
}
