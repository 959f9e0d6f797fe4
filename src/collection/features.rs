//! Selects the feature matrix that a model uses.

use std::collections::HashMap;

use super::Collection;
use crate::descriptors::Features;
use crate::descriptors::mobilenet::Embedding;
use crate::keyed::Keyed;
use crate::parameters::Descriptor;
use crate::{Error, Result};

impl Collection {
    /// Returns the descriptors that are available for this collection.
    pub fn descriptors(&self) -> Vec<Descriptor> {
        let of_pictures =
            [Descriptor::Cedd, Descriptor::MobileNet].into_iter().filter(|_| !self.cedd.is_empty());
        of_pictures.chain((!self.own.is_empty()).then_some(Descriptor::Own)).collect()
    }

    /// Resolves `auto` to the collection's own features if it has any, and otherwise to CEDD.
    pub fn resolve(&self, descriptor: Descriptor) -> Descriptor {
        match descriptor {
            Descriptor::Auto if self.own.is_empty() => Descriptor::Cedd,
            Descriptor::Auto => Descriptor::Own,
            named => named,
        }
    }

    /// Returns the features of a descriptor. For MobileNet it fails with [`Error::Undescribed`] until
    /// [`Self::set_embeddings`] has been called.
    pub fn features(&self, descriptor: Descriptor) -> Result<Keyed<Features>> {
        match self.resolve(descriptor) {
            Descriptor::MobileNet if !self.cedd.is_empty() => {
                self.derived.mobilenet.get().cloned().ok_or(Error::Undescribed)
            }
            Descriptor::Own if self.own.is_empty() => Err(Error::Unusable(
                "The descriptor own needs a features.csv or features.npz, and this collection has none."
                    .into(),
            )),
            Descriptor::Own => {
                Ok(self.derived.own.get_or_init(|| Keyed::by_content(self.own.centred())).clone())
            }
            _ => Ok(self.cedd.clone()),
        }
    }

    /// Stores MobileNet's embeddings, which are keyed by the pictures' paths.
    pub fn set_embeddings(&self, embeddings: Vec<(String, Embedding)>) -> Result<()> {
        let features = self.embedded(&embeddings)?;
        self.derived.mobilenet.get_or_init(|| Keyed::by_content(features.centred()));
        Ok(())
    }

    /// Converts MobileNet's embeddings, keyed by picture path, to uncentred features keyed by image name.
    pub fn embedded(&self, embeddings: &[(String, Embedding)]) -> Result<Features> {
        let by_path: HashMap<_, _> = embeddings.iter().map(|(path, embedding)| (path, embedding)).collect();
        let rows = self.images.iter().filter_map(|image| {
            let embedding = by_path.get(&image.picture.as_ref()?.path)?;
            Some((image.name.clone(), embedding.iter().map(|value| value.to_f32()).collect::<Vec<_>>()))
        });
        Features::new(rows.collect())
    }

    /// Iterates over the feature matrices that have been computed so far.
    pub fn known_features(&self) -> impl Iterator<Item = &Keyed<Features>> {
        [&self.cedd].into_iter().chain(self.derived.mobilenet.get()).chain(self.derived.own.get())
    }
}
