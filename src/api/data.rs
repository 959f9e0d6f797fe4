//! The input of every model.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::Result;
use crate::collection::{Collection, Edit};
use crate::descriptors::mobilenet::Network;
use crate::files::{self, FileEntry, ReadOptions, Stop};
use crate::keyed::Keyed;
use crate::parameters::{Parameters, Params, Setting};
use crate::pipeline::Store;

/// A collection of taggings, with any pictures, classes and features of its images.
///
/// It also caches the steps of the models that are fitted to it, so a second [`fit`](crate::fit) with other
/// parameters repeats only the steps that they affect. Cloning it is cheap, and the clones share that cache.
#[derive(Clone)]
pub struct Data {
    pub(super) collection: Keyed<Collection>,
    pub(super) store: Arc<Store>,
    /// The edits and the parameters that a project file holds.
    pub(super) edits: Arc<[Edit]>,
    saved_settings: Arc<[Setting]>,
    files: Arc<[(String, PathBuf)]>,
    pictures: Arc<[FileEntry]>,
    report: Arc<str>,
}

impl Data {
    /// Makes a collection from (user, tag, image) names. It has no pictures, so step 1 of TFC is skipped.
    pub fn from_triplets<S: AsRef<str>>(triplets: impl IntoIterator<Item = (S, S, S)>) -> Self {
        Self::new(Collection::from_triplets(triplets))
    }

    /// Reads a table of tags, a folder or a zip of tables and pictures, or a project file.
    ///
    /// A table is CSV or a spreadsheet with the columns `user`, `tag` and `image`, and optionally `class` and `time`.
    /// Common synonyms of those headings are recognised. Write dates as `2024-12-31`, because ambiguous ones are left
    /// out. Pictures are matched to images by their file names. `docs/data.md` in the repository has all the formats.
    ///
    /// The parameters and edits in a project file apply to every model that is fitted to it. [`Params`] override them.
    ///
    /// # Errors
    ///
    /// Fails if a file cannot be read or is ambiguous. The message names the file and the cause.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let files = files::files_at(&[path.as_ref().into()])?;
        let describe = |pictures: &[_]| files::describe_all(&files, pictures, || ());
        let mut project =
            files::read_files(&files, &ReadOptions::default(), describe).map_err(Stop::into_error)?;
        Parameters::drop_unknown(&mut project.saved.settings);
        Ok(Self {
            edits: project.edits().into(),
            saved_settings: project.saved.settings.into(),
            files: files.into(),
            pictures: project.pictures.into(),
            report: project.report.to_string().into(),
            ..Self::new(project.collection)
        })
    }

    fn new(collection: Collection) -> Self {
        Self {
            collection: Keyed::by_content(collection),
            store: Arc::default(),
            edits: Arc::default(),
            saved_settings: Arc::default(),
            files: Arc::default(),
            pictures: Arc::default(),
            report: Arc::default(),
        }
    }

    /// Says what [`Data::open`] read, how it understood each table, and what it left out.
    pub fn report(&self) -> &str {
        &self.report
    }

    /// Runs MobileNet over the pictures, which [`Descriptor::MobileNet`](crate::options::Descriptor::MobileNet) needs.
    ///
    /// `weights` is the content of `model.safetensors` from `timm/mobilenetv3_small_100.lamb_in1k` on Hugging Face.
    ///
    /// # Errors
    ///
    /// Fails if the weights are damaged, or a picture can no longer be read.
    pub fn run_mobilenet(&self, weights: &[u8]) -> Result<()> {
        let network = Network::new(weights)?;
        self.collection.set_embeddings(files::embed_all(&network, &self.files, &self.pictures, || ())?)
    }

    /// The saved parameters followed by `params`, which therefore take precedence.
    pub(super) fn settings(&self, params: &Params) -> Vec<Setting> {
        [&self.saved_settings, params.settings()].concat()
    }
}

impl fmt::Debug for Data {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Collection { rows, users, tags, images, .. } = &*self.collection;
        let counts =
            [("rows", rows.len()), ("users", users.len()), ("tags", tags.len()), ("images", images.len())];
        let mut fields = out.debug_struct("Data");
        for (name, count) in counts {
            fields.field(name, &count);
        }
        fields.finish()
    }
}
