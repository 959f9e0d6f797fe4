//! Writes `topics.csv`, which `clustering=own` reads back.

use std::io::{self, Write};

use super::Topics;
use crate::collection::Dataset;
use crate::files::export::{Cell, write_csv};
use crate::ids::{TagId, TopicId};

impl Topics {
    /// Writes a row for each tag. `name` gives the cell for a topic.
    pub fn write_table(
        &self,
        out: impl Write,
        dataset: &Dataset,
        name: impl Fn(TopicId) -> Cell,
    ) -> io::Result<()> {
        let row = |(index, tag): (usize, &String)| {
            let measured = [self.tags.similarities[index], self.tags.silhouettes[index].value];
            [[tag.into(), name(self.of(TagId::new(index)))], measured.map(Cell::from)].concat()
        };
        write_csv(
            out,
            &["tag", "topic", "similarity", "silhouette"],
            dataset.tags.iter().enumerate().map(row),
        )
    }
}
