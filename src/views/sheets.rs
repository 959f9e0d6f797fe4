//! Every cell of a very small collection at each step, for drawing its tensor as a stack of sheets.

use serde::Serialize;
use tsify::Tsify;

use super::Context;
use super::cause::stored_scores;
use super::data::ShownTriplet;
use super::recommend::Query;
use super::shown::ShownImage;
use crate::collection::Hide;
use crate::ids::UserId;
use crate::linalg::{Mode, Spectrum};
use crate::parameters::Clustering;
use crate::recommenders::Ranking;
use crate::{Error, Result};

/// The largest numbers of users, tags and images that can be drawn.
const MAX_SHAPE: [usize; 3] = [8, 10, 12];

#[derive(Debug, Serialize, Tsify)]
pub struct Sheets {
    /// The query's user and tag.
    pub user: String,
    pub tag: Option<String>,
    pub users: Vec<String>,
    pub tags: Vec<SheetTag>,
    pub images: Vec<ShownImage>,
    /// The triplets after step 1.
    pub triplets: Vec<ShownTriplet>,
    /// The users × images sums over topics of the tensor, and of its reconstruction.
    pub before: Vec<Vec<f64>>,
    pub after: Vec<Vec<f64>>,
    /// For each kept singular vector of the users, the rows of `before` combined by its entries.
    pub patterns: Vec<Vec<f64>>,
    /// The query's recommendations, best first.
    pub listed: Vec<Earned>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct SheetTag {
    pub name: String,
    pub topic: usize,
    /// It is absent if the tags are not clustered.
    pub silhouette: Option<f64>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Earned {
    pub image: ShownImage,
    pub score: f64,
    /// The first step, from 1 to 3, after which the query's cell for this image is not empty.
    pub step: u8,
}

pub fn sheets(context: &Context, query: &Query) -> Result<Sheets> {
    let pipeline = context.pipeline()?;
    let data = &pipeline.dataset;
    if data.shape().iter().zip(MAX_SHAPE).any(|(&size, most)| size > most) {
        let [users, tags, images] = MAX_SHAPE;
        return Err(Error::Unusable(format!(
            "This figure draws every cell, so it needs at most {users} users, {tags} tags and {images} pictures."
        )));
    }
    let tfc = pipeline.fit()?;
    let propagated = pipeline.propagated()?;
    let (user, tag) = query.resolve(&pipeline)?;
    let users = || (0..data.users.len()).map(UserId::new);
    let before: Vec<Vec<f64>> = users().map(|user| stored_scores(&tfc, (user, None))).collect();

    let vectors =
        Spectrum::sketch(&tfc.tensor.unfolded(Mode::User), data.users.len()).coordinates.transposed();
    let pattern = |vector: &[f64]| {
        let combined = |image: usize| vector.iter().zip(&before).map(|(entry, row)| entry * row[image]).sum();
        let row: Vec<f64> = (0..data.images.len()).map(combined).collect();
        // The sign of a singular vector is arbitrary.
        let sign = row.iter().sum::<f64>().signum();
        row.into_iter().map(|value| sign * value).collect()
    };

    let ranking = Ranking::of_query(&tfc, data, (user, tag), Hide::Tagged);
    let stored = stored_scores(&tfc, (user, tag));
    let earned = |image: usize| {
        let is_copy = tag.is_none_or(|tag| propagated.get([user.index(), tag.index(), image]) > 0.0);
        let step = match stored[image] > 0.0 {
            true if is_copy => 1,
            true => 2,
            false => 3,
        };
        Earned { image: ShownImage::of(data, image), score: ranking.scores[image], step }
    };

    let partition = &tfc.topics.tags;
    let is_clustered = pipeline.parameters.topics.clustering != Clustering::None;
    let sheet_tag = |(index, name): (usize, &String)| SheetTag {
        name: name.clone(),
        topic: partition.labels[index] as usize,
        silhouette: is_clustered.then(|| partition.silhouettes[index].value),
    };
    Ok(Sheets {
        user: data.users[user.index()].clone(),
        tag: tag.map(|tag| data.tags[tag.index()].clone()),
        users: data.users.clone(),
        tags: data.tags.iter().enumerate().map(sheet_tag).collect(),
        images: (0..data.images.len()).map(|image| ShownImage::of(data, image)).collect(),
        triplets: propagated
            .entries()
            .map(|(index, _)| ShownTriplet::of(&pipeline, index))
            .collect::<Result<_>>()?,
        after: users().map(|user| tfc.reconstruction().image_scores(user, None)).collect(),
        patterns: vectors.columns().take(tfc.kept[0].count).map(pattern).collect(),
        listed: ranking.top(data.images.len()).into_iter().map(earned).collect(),
        before,
    })
}
