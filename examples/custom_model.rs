//! Tests a model of your own against two built-in ones: `cargo run --example custom_model -- dist/sample.zip`

use tfc_workbench::{Algorithm, CustomModel, Data, Evaluation, FitError, Protocol, Tagging, TrainingSet};

/// Every tagging with the query's tag votes for its image, weighted by how many images its user shares with the asker.
#[derive(Default)]
struct SharedImages {
    taggings: Vec<Tagging>,
    /// The distinct images of each user, sorted.
    images_of: Vec<Vec<usize>>,
    image_count: usize,
}

impl CustomModel for SharedImages {
    fn fit(&mut self, training: &TrainingSet) -> Result<(), FitError> {
        let mut images_of = vec![Vec::new(); training.users().len()];
        for tagging in training.taggings() {
            images_of[tagging.user].push(tagging.image);
        }
        for images in &mut images_of {
            images.sort_unstable();
            images.dedup();
        }
        *self =
            Self { taggings: training.taggings().collect(), images_of, image_count: training.images().len() };
        Ok(())
    }

    fn scores(&self, user: usize, tag: Option<usize>) -> Vec<f64> {
        let is_shared = |image: &&usize| self.images_of[user].binary_search(image).is_ok();
        let shared: Vec<usize> =
            self.images_of.iter().map(|images| images.iter().filter(is_shared).count()).collect();
        let mut scores = vec![0.0; self.image_count];
        for tagging in self.taggings.iter().filter(|tagging| tag.is_none_or(|tag| tag == tagging.tag)) {
            scores[tagging.image] += 1.0 + shared[tagging.user] as f64;
        }
        scores
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let data = Data::open(std::env::args().nth(1).ok_or("Give the path of the data.")?)?;
    let results = Evaluation::new(Protocol::NewImages)
        .repeats(3)
        .model(Algorithm::Tfc)
        .model(Algorithm::TagPopular)
        .custom("shared images", SharedImages::default())
        .run(&data)?;
    println!("{results}");
    Ok(())
}
