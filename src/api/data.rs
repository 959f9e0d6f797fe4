//! The input of every model.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::collection::{Collection, Edit, Hide, OwnStep};
use crate::descriptors::mobilenet::{Embedding, Network};
use crate::files::project::{FITTED_FILE, Project, SavedState};
use crate::files::{self, FileEntry, Input, ReadOptions, ReadReport, Stop};
use crate::keyed::Keyed;
use crate::parameters::{Descriptor, Parameters, Params, Setting};
use crate::pipeline::{Monitor, Store};
use crate::recommenders::Algorithm;
use crate::{Error, Result};

/// A collection of taggings, with any pictures, classes and features of its images.
///
/// It also caches the steps of the models that are fitted to it, so a second [`fit`](crate::fit) with other
/// parameters repeats only the steps that they affect. Cloning it is cheap, and the clones share that cache.
#[derive(Clone)]
pub struct Data {
    pub(super) collection: Keyed<Collection>,
    pub(super) store: Store,
    /// The edits that a project file holds.
    pub(super) edits: Arc<[Edit]>,
    /// The parameters that a project file holds, followed by those that select the user's own steps.
    base_settings: Vec<Setting>,
    origin: Arc<Origin>,
}

/// The files that the data was read from, and what they held besides the collection.
#[derive(Default)]
struct Origin {
    files: Vec<(String, Input)>,
    pictures: Vec<FileEntry>,
    saved: SavedState,
    report: ReadReport,
    report_text: String,
    embeddings: OnceLock<Vec<(String, Embedding)>>,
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
        Self::read(Input::at(path.as_ref())?, &ReadOptions::default(), &Arc::default())
    }

    pub(crate) fn read(
        files: Vec<(String, Input)>,
        options: &ReadOptions,
        monitor: &Arc<Monitor>,
    ) -> Result<Self> {
        monitor.begin("Reading", 0);
        let describe = |pictures: &[_]| {
            monitor.begin("Describing pictures", pictures.len());
            files::describe_all(&files, pictures, || monitor.advance())
        };
        let project = files::read_files(&files, options, describe).map_err(Stop::into_error)?;
        let edits = project.edits().into();
        let Project { collection, report, mut saved, pictures } = project;
        Parameters::drop_unknown(&mut saved.settings);
        let (base_settings, report_text) = (saved.settings.clone(), report.to_string());
        let origin = Origin { files, pictures, saved, report, report_text, embeddings: OnceLock::new() };
        Ok(Self { edits, base_settings, origin: origin.into(), ..Self::new(collection) })
    }

    fn new(collection: Collection) -> Self {
        Self {
            collection: Keyed::by_content(collection),
            store: Store::default(),
            edits: Arc::default(),
            base_settings: Vec::new(),
            origin: Arc::default(),
        }
    }

    /// Returns the data with your own result for step 1 or 2, which models then use unless [`Params`] say otherwise.
    ///
    /// ```
    /// use tfc_workbench::{Algorithm, Data, OwnTopics, Params, fit};
    ///
    /// let data = Data::from_triplets([("u1", "plane", "jet"), ("u2", "aircraft", "glider"), ("u2", "car", "taxi")]);
    /// let topics = OwnTopics::new([("plane", "air"), ("aircraft", "air"), ("car", "road")])?;
    /// let model = fit(&data.with_step(topics), Algorithm::Tfc, &Params::new())?;
    /// assert_eq!(model.topics()?[0].name, "air");
    /// # Ok::<(), tfc_workbench::Error>(())
    /// ```
    pub fn with_step(&self, step: impl Into<OwnStep>) -> Self {
        let (mut data, mut collection, mut step) =
            (self.clone(), Collection::clone(&self.collection), step.into());
        data.base_settings.push((step.parameter().into(), "own".into()));
        files::match_images(&mut step, &collection.images);
        collection.own_steps.set(step);
        Self { collection: Keyed::by_content(collection), ..data }
    }

    /// Returns the same data, whose work reports to a monitor.
    #[doc(hidden)]
    pub fn with_monitor(&self, monitor: &Arc<Monitor>) -> Self {
        Self { store: self.store.with_monitor(monitor), ..self.clone() }
    }

    /// Says what [`Data::open`] read, how it understood each table, and what it left out.
    pub fn report(&self) -> &str {
        &self.origin.report_text
    }

    /// The parts of the [report](Data::report) that say that data was lost or may have been misread.
    pub fn warnings(&self) -> Vec<String> {
        self.origin.report.notes().filter(|note| note.warning).map(ToString::to_string).collect()
    }

    /// The model that was saved, if the data is from [`FittedModel::save`](crate::FittedModel::save) or `tfc fit`.
    pub fn saved_model(&self) -> Option<Algorithm> {
        self.origin.saved.model.as_ref()?.parse().ok()
    }

    /// The images that the [saved model](Data::saved_model) leaves out of its lists.
    pub fn saved_hide(&self) -> Option<Hide> {
        self.saved_model()?;
        self.origin.saved.view.iter().find(|(key, _)| key == "hide")?.1.parse().ok()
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
        let (Origin { files, pictures, embeddings, .. }, monitor) = (&*self.origin, &self.store.monitor);
        if embeddings.get().is_none() {
            monitor.begin("Describing pictures by MobileNet", pictures.len());
            _ = embeddings.set(files::embed_all(&network, files, pictures, || monitor.advance())?);
        }
        self.collection.set_embeddings(embeddings.get().cloned().unwrap_or_default())
    }

    /// Returns a project file that reopens as this model. It keeps the work that any project among the files held.
    pub(super) fn project_file(
        &self,
        algorithm: Algorithm,
        params: &Params,
        hide: Hide,
        has_pictures: bool,
    ) -> Result<Vec<u8>> {
        let Origin { files, pictures, saved, report, embeddings, .. } = &*self.origin;
        let settings = self.settings(params);
        let uses_network =
            algorithm.model().parameters(&settings)?.pictures.descriptor == Descriptor::MobileNet;
        let project = Project {
            collection: Collection::clone(&self.collection),
            report: report.clone(),
            saved: SavedState { settings, ..saved.clone() },
            pictures: Vec::new(),
        };
        let mut project = project
            .with_model(algorithm.name(), embeddings.get().filter(|_| uses_network).map(Vec::as_slice))?;
        project.saved.view.extend((hide != Hide::Tagged).then(|| ("hide".into(), hide.to_string())));
        let thumbnails =
            if has_pictures { files::thumbnails(files, pictures, &self.collection) } else { Vec::new() };
        project.into_file().write(&thumbnails).map_err(|error| Error::file(FITTED_FILE, error))
    }

    /// The saved parameters followed by `params`, which therefore take precedence.
    pub(super) fn settings(&self, params: &Params) -> Vec<Setting> {
        [&self.base_settings, params.settings()].concat()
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
