//! Keeps the tables of a project file with its pictures, although another project may have pictures of the same names.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use crate::files::names::path_index::{PathIndex, PathMatch};
use crate::files::sources::placement::PlacedPicture;
use crate::files::sources::rows::Mention;

/// Some of the pictures, with the index of each among all.
struct Subset {
    index: PathIndex,
    members: Vec<usize>,
}

/// For each table, the pictures that share an origin with it, unless all pictures do.
pub struct Companions(Vec<Option<Rc<Subset>>>);

impl Companions {
    /// `tables` has the index of each table's source, and `origins` the origins of each source.
    pub fn new(
        tables: &[Option<usize>],
        origins: &[BTreeSet<u64>],
        pictures: &[PlacedPicture],
        all: &PathIndex,
    ) -> Self {
        let subset = |own: &BTreeSet<u64>| {
            let is_shared =
                |&index: &usize| pictures[index].file.is_some_and(|file| !origins[file].is_disjoint(own));
            let members: Vec<usize> = (0..pictures.len()).filter(is_shared).collect();
            (members.len() < pictures.len()).then(|| {
                let mut index =
                    PathIndex::new(members.iter().map(|&member| all.paths[member].clone()).collect());
                index.originals = members.iter().map(|&member| all.originals[member]).collect();
                Rc::new(Subset { index, members })
            })
        };
        let mut subsets = HashMap::new();
        let of_table = |file: &Option<usize>| {
            let own = &origins[(*file)?];
            subsets.entry(own).or_insert_with(|| subset(own)).clone()
        };
        Self(tables.iter().map(of_table).collect())
    }

    /// Finds a mention's picture. One that came with its table is preferred, unless another matches better.
    pub fn find(&self, mention: &Mention, all: &PathIndex) -> PathMatch {
        let found = all.find(&mention.spelling, &mention.folder);
        let Some(subset) = &self.0[mention.table] else { return found };
        match (subset.index.find(&mention.spelling, &mention.folder), found) {
            (PathMatch::One(_, own), better @ PathMatch::One(_, other)) if other > own => better,
            (PathMatch::One(index, quality), _) => PathMatch::One(subset.members[index], quality),
            (_, found) => found,
        }
    }
}
