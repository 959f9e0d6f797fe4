//! Collects the held-out pairs of a published split, and reports where other data repeats its test pairs.

use std::collections::{BTreeMap, BTreeSet};

use crate::collection::{Collection, GivenSplit, Pair};
use crate::files::limits::grouped;
use crate::files::report::Notes;
use crate::files::sources::rows::Mention;

#[derive(Default)]
pub struct HeldOut {
    /// The pairs, with the images spelled as in their tables.
    pub validation: Vec<Pair>,
    pub test: Vec<Pair>,
    /// The name and the pairs of each table of taggings that is left out.
    pub left_out: Vec<(String, Vec<Pair>)>,
    /// The index of the mention of each spelling.
    mentions: BTreeMap<String, usize>,
}

fn borrowed((user, image): &Pair) -> (&str, &str) {
    (user, image)
}

/// Describes how many of the `test` pairs are among `others`, if any are.
fn overlap<'a>(test: &'a [Pair], others: impl Iterator<Item = (&'a str, &'a str)>) -> Option<String> {
    let test: BTreeSet<_> = test.iter().map(borrowed).collect();
    let shared = others.filter(|pair| test.contains(pair)).collect::<BTreeSet<_>>().len();
    (shared > 0).then(|| format!("{} of the {}", grouped(shared as u64), grouped(test.len() as u64)))
}

impl HeldOut {
    /// Returns a mention of each held-out image. They will be numbered from `start`.
    pub fn mentions(&mut self, start: usize) -> Vec<Mention> {
        let spellings: BTreeSet<&String> =
            self.validation.iter().chain(&self.test).map(|(_, image)| image).collect();
        self.mentions = spellings.into_iter().cloned().zip(start..).collect();
        self.mentions
            .keys()
            .map(|spelling| Mention { spelling: spelling.clone(), ..Mention::default() })
            .collect()
    }

    /// Returns the split, with its images named as in the collection.
    pub fn into_split(
        self,
        collection: &Collection,
        image_of_mention: &[Option<usize>],
        notes: &mut Notes,
    ) -> GivenSplit {
        for (table, pairs) in &self.left_out {
            if let Some(share) = overlap(&self.test, pairs.iter().map(borrowed)) {
                notes.warn(
                    "Tables that hold test pairs, and are not trained on",
                    format_args!("{table} has {share}"),
                );
            }
        }
        let Collection { users, images, rows, .. } = collection;
        let named = |(user, spelling): Pair| match image_of_mention[self.mentions[&spelling]] {
            Some(image) => (user, images[image].name.clone()),
            None => (user, spelling),
        };
        let [validation, test] =
            [self.validation, self.test].map(|pairs| Vec::from_iter(pairs.into_iter().map(named)));
        if test.is_empty() {
            return GivenSplit::default();
        }
        if let Some(share) = overlap(&test, validation.iter().map(borrowed)) {
            notes.warn("Test pairs that are also validation pairs, and are not used for tuning", share);
        }
        let training = rows
            .iter()
            .map(|row| (users[row.user as usize].as_str(), images[row.image as usize].name.as_str()));
        if let Some(share) = overlap(&test, training) {
            notes.warn("Test pairs that are also in the training set, and count as misses", share);
        }
        let split = GivenSplit::new(validation, test);
        let [validation, test] = [split.validation(), split.test()].map(|pairs| grouped(pairs.len() as u64));
        notes.inform(
            "A published split, for the protocol given",
            format_args!("{validation} validation pairs and {test} test pairs are held out"),
        );
        split
    }
}
