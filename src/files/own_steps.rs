//! Reads the tables of the user's own steps: `topics.csv` and `neighbours.csv`.

use unicode_normalization::UnicodeNormalization;

use super::names::resolver::Names;
use super::table::{GridRow, Table, headings};
use super::text::cells;
use super::text::paths::{self, is_one_of};
use super::{Role, Stop};
use crate::collection::{Image, Membership, OwnNeighbours, OwnStep, OwnTopics};
use crate::{Error, Result};

/// The heading of a note whose examples are a file's name, a colon, and the reason.
pub const UNUSABLE_STEP: &str = "Tables of topics or neighbours that cannot be used";

const TOPIC: &str = "topic topicid topicname cluster clusterid clusterlabel";
const NEIGHBOUR: &str = "neighbour neighbor neighbourid neighborid";
const SIMILARITY: &str = "similarity sim cosine weight score";
const TOPIC_FILES: &str = "topics clusters";
const NEIGHBOUR_FILES: &str = "neighbours neighbors";

fn is_named(path: &str, names: &str) -> bool {
    paths::stem(path).split(|c: char| !c.is_alphabetic()).any(|word| is_one_of(word, names))
}

/// Returns whether a file's name suggests that it holds one of the steps.
pub fn is_named_as_step(path: &str) -> bool {
    is_named(path, TOPIC_FILES) || is_named(path, NEIGHBOUR_FILES)
}

/// Returns one spelling for each number, such as the 1.0 that pandas writes, and nothing for a missing value.
fn topic_label(cell: &str) -> String {
    if ["NA", "NaN", "nan", "<NA>", "N/A", "n/a"].contains(&cell) || cells::is_error(cell) {
        return String::new();
    }
    cells::whole_number(&String::from_iter(cell.nfkc())).map_or(cell.into(), |number| number.to_string())
}

#[derive(Clone, Copy)]
enum Columns {
    Topics { tag: usize, topic: usize, measured: Option<[usize; 2]> },
    Neighbours { image: usize, neighbour: usize, similarity: Option<usize> },
}

/// The columns of a table that holds one of the steps.
#[derive(Clone, Copy)]
pub struct StepLayout {
    columns: Columns,
    /// The line number of the header, or 0 if there is none.
    header_line: u32,
    /// The number of cells in the header, or in the first row if there is none.
    width: usize,
    has_distances: bool,
}

impl StepLayout {
    /// Recognises a step by its headings, or else by the file's name and its number of columns.
    pub fn detect(table: &Table) -> Option<Self> {
        Self::detect_named(table, &table.name)
    }

    fn detect_named(table: &Table, name: &str) -> Option<Self> {
        // A title or a note above the table fills only the first column.
        let header = table.head.rows().find(|row| row.extent() > 1)?;
        let keys: Vec<String> = header.cells().map(headings::key).collect();
        let named = |names| keys.iter().position(|key| is_one_of(key, names));
        let with_role = |role| header.cells().position(|heading| headings::role_of(heading) == Some(role));
        // A column such as "name" can describe a topic, so only a clear user column makes this a table of taggings.
        let is_user =
            |heading| headings::role_of(heading) == Some(Role::User) && !headings::is_ambiguous_user(heading);
        if header.cells().any(is_user) {
            return None;
        }
        let (tag, image) = (with_role(Role::Tag), with_role(Role::Image));
        // pandas and R write an index column that has no heading. That of a Series holds the tags.
        let has_index = header.cell(0).is_empty();
        let first = usize::from(has_index && header.extent() > 2);
        let width = header.extent() - first;
        let measured = named("similarity").zip(named("silhouette")).map(<[usize; 2]>::from);
        let is_neighbours = tag.is_none() && is_named(name, NEIGHBOUR_FILES);
        let (columns, has_header) = match (tag.zip(named(TOPIC)), image.zip(named(NEIGHBOUR))) {
            (Some((tag, topic)), _) if image.is_none() => (Columns::Topics { tag, topic, measured }, true),
            (_, Some((image, neighbour))) if tag.is_none() => {
                let only_other = (width == 3)
                    .then(|| (first..first + 3).find(|other| ![image, neighbour].contains(other)));
                let similarity = named(SIMILARITY).or(only_other.flatten());
                (Columns::Neighbours { image, neighbour, similarity }, true)
            }
            _ if is_neighbours && width == 3 => (
                Columns::Neighbours { image: first, neighbour: first + 1, similarity: Some(first + 2) },
                cells::number(header.cell(first + 2)).is_none(),
            ),
            _ if image.is_none() && width == 2 && is_named(name, TOPIC_FILES) => {
                let is_reversed = named(TOPIC) == Some(first) || tag == Some(first + 1);
                let (tag_column, topic) = if is_reversed { (first + 1, first) } else { (first, first + 1) };
                let has_header = has_index || tag.or(named(TOPIC)).is_some();
                (Columns::Topics { tag: tag_column, topic, measured: None }, has_header)
            }
            _ => return None,
        };
        let has_distances = named(SIMILARITY).is_none() && header.cells().any(headings::is_distance);
        Some(Self {
            columns,
            header_line: if has_header { header.line } else { 0 },
            width: header.width,
            has_distances,
        })
    }

    /// Reads the step. The inner error says why the table's content is unusable.
    pub fn read(self, table: &Table) -> std::result::Result<Result<OwnStep>, Stop> {
        let grid = table.grid()?;
        let rows = grid.rows().filter(|row| row.line > self.header_line);
        if let Some(row) = rows.clone().find(|row| !table.is_sheet() && row.extent() > self.width) {
            let reason = format!(
                "Line {} has {} cells, but the table has {} columns. Put a name with a comma in quotes.",
                row.line,
                row.extent(),
                self.width
            );
            return Ok(Err(Error::Unusable(reason)));
        }
        Ok(match self.columns {
            Columns::Topics { tag, topic, measured } => {
                let membership = |row: GridRow| Membership {
                    tag: row.cell(tag).into(),
                    topic: topic_label(row.cell(topic)),
                    measured: measured.and_then(|columns| {
                        let [similarity, silhouette] = columns.map(|column| cells::number(row.cell(column)));
                        Some([similarity?, silhouette?]).filter(|values| values.iter().all(|value| value.is_finite()))
                    }),
                };
                OwnTopics::from_rows(rows.map(membership).collect()).map(OwnStep::from)
            }
            Columns::Neighbours { .. } if self.has_distances => Err(Error::Unusable(
                "It has distances, but step 1 needs a column of similarities from 0 to 1, such as 1 − cosine distance."
                    .into(),
            )),
            Columns::Neighbours { similarity: None, .. } => {
                Err(Error::Unusable("It needs a column called similarity, with values from 0 to 1.".into()))
            }
            Columns::Neighbours { image, neighbour, similarity: Some(similarity) } => {
                let links = rows.map(|row| {
                    (row.cell(image), row.cell(neighbour), cells::number(row.cell(similarity)).unwrap_or(f64::NAN))
                });
                OwnNeighbours::new(links).map(OwnStep::from)
            }
        })
    }
}

/// Reads a file that should hold the step that replaces `parameter`, whatever its name is.
pub fn read_step(parameter: &str, path: &str, bytes: &[u8]) -> Result<OwnStep> {
    let table = Table::read_first(path, bytes)?;
    let advice = "It needs the columns tag and topic, or the columns image, neighbour and similarity.";
    let name = if parameter == "clustering" { "topics" } else { "neighbours" };
    let layout = StepLayout::detect_named(&table, name).ok_or_else(|| Error::file(path, advice))?;
    layout.read(&table).map_err(Stop::into_error)?.map_err(|reason| Error::file(path, reason))
}

/// Gives the images of a table of neighbours the names that the collection has for them.
pub fn match_images(step: &mut OwnStep, images: &[Image]) {
    let OwnStep::Neighbours(neighbours) = step else { return };
    let found = Names::of_images(images).find_all(neighbours.images.iter().map(String::as_str));
    for (name, image) in neighbours.images.iter_mut().zip(found) {
        image.inspect(|&image| name.clone_from(&images[image].name));
    }
}
