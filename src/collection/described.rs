//! Which of a collection's descriptors a model gets.

use std::collections::HashMap;

use super::Collection;
use crate::descriptors::Features;
use crate::descriptors::mobilenet::Embedding;
use crate::keyed::Keyed;
use crate::parameters::Descriptor;
use crate::{Error, Result};

impl Collection {
    /// Those that it has something to give for.
    pub fn descriptors(&self) -> Vec<Descriptor> {
        let of_pictures =
            [Descriptor::Cedd, Descriptor::MobileNet].into_iter().filter(|_| !self.cedd.is_empty());
        of_pictures.chain((!self.own.is_empty()).then_some(Descriptor::Own)).collect()
    }

    /// What `auto` stands for here.
    pub fn resolve(&self, descriptor: Descriptor) -> Descriptor {
        match descriptor {
            Descriptor::Auto if self.own.is_empty() => Descriptor::Cedd,
            Descriptor::Auto => Descriptor::Own,
            named => named,
        }
    }

    /// [`Error::Undescribed`] if they are MobileNet's, until [`Self::set_embeddings`].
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

    /// Takes MobileNet's output, by the pictures' paths.
    pub fn set_embeddings(&self, embeddings: Vec<(String, Embedding)>) -> Result<()> {
        let features = self.embedded(&embeddings)?;
        self.derived.mobilenet.get_or_init(|| Keyed::by_content(features.centred()));
        Ok(())
    }

    /// Converts MobileNet's output, by the pictures' paths, to uncentred features by the images' names.
    pub fn embedded(&self, embeddings: &[(String, Embedding)]) -> Result<Features> {
        let by_path: HashMap<_, _> = embeddings.iter().map(|(path, embedding)| (path, embedding)).collect();
        let rows = self.images.iter().filter_map(|image| {
            let embedding = by_path.get(&image.picture.as_ref()?.path)?;
            Some((image.name.clone(), embedding.iter().map(|value| value.to_f32()).collect::<Vec<_>>()))
        });
        Features::new(rows.collect())
    }

    /// All that a dataset can refer to so far.
    pub fn known_features(&self) -> impl Iterator<Item = &Keyed<Features>> {
        [&self.cedd].into_iter().chain(self.derived.mobilenet.get()).chain(self.derived.own.get())
    }
}
