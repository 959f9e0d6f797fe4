//! Grid search for the four hyperparameters of EASE times tag evidence.

use super::{Hyperparameters, ItemModel, Predictors, TagSpace};
use crate::collection::Hide;
use crate::recommenders::QUERY_BATCH;
use crate::recommenders::links::{Links, dense_row};
use crate::recommenders::validation::{Fold, Gains, ValidationQuery};
use crate::splits::Scenario;
use crate::threads::parallel_map;

// The first value in each grid is the default.
const RIDGES: [f64; 3] = [200.0, 30.0, 1000.0];
const FLOORS: [f64; 3] = [0.02, 0.004, 0.1];
const BONUSES: [f64; 4] = [3.0, 0.0, 0.3, 15.0];
const POWERS: [f64; 3] = [0.7, 0.4, 1.2];

pub(super) const DEFAULTS: Hyperparameters =
    Hyperparameters { ridge: RIDGES[0], floor: FLOORS[0], bonus: BONUSES[0], power: POWERS[0] };

/// All users' EASE scores are computed once and cached if users × images is at most this.
const MAX_CACHED_SCORES: usize = 1_000_000;

/// A validation fold, with an item model fitted to its training data for each ridge penalty.
pub struct EaseFold<'a> {
    pub fold: &'a Fold,
    pub links: Links,
    pub tags: TagSpace,
    items: Vec<ItemModel>,
}

impl<'a> EaseFold<'a> {
    pub fn new(fold: &'a Fold) -> Self {
        let links = Links::new(&fold.training.tensor());
        Self {
            fold,
            tags: TagSpace::new(&links),
            items: ItemModel::fit(&links, &RIDGES, 1.0, Predictors::Head),
            links,
        }
    }

    /// Returns the model for the fold's training data, with hyperparameters that [`grid_search`] returned.
    pub fn into_model(self, hyperparameters: Hyperparameters) -> super::Ease {
        let mut models = self.items.into_iter().zip(RIDGES);
        let (items, _) =
            models.find(|pair| pair.1 == hyperparameters.ridge).expect("the ridge is in the grid");
        super::Ease {
            links: self.links,
            tags: self.tags,
            items,
            hyperparameters,
            query_count: 0,
            tag_weight: None,
        }
    }

    /// Returns EASE's scores, indexed by user, ridge penalty and image.
    fn ease_scores(&self, users: impl Iterator<Item = usize>) -> Vec<Vec<Vec<f64>>> {
        let sets: Vec<&[u32]> = users.map(|user| self.links.user_images.row_parts(user).0).collect();
        let mut ease_scores = vec![Vec::new(); sets.len()];
        for model in &self.items {
            ease_scores
                .iter_mut()
                .zip(model.scores(&sets))
                .for_each(|(of_user, scores)| of_user.push(scores));
        }
        ease_scores
    }

    /// Returns the target's rank under each candidate in the grid. `raised` holds the tag evidence at each
    /// power.
    fn ranks(
        &self,
        query: &ValidationQuery,
        hide: Hide,
        grid: &[Hyperparameters],
        ease_scores: &[Vec<f64>],
        raised: &[Vec<f64>],
    ) -> Vec<usize> {
        let target = query.target.index();
        let hidden = self.fold.hidden(query, hide);
        let own = dense_row(&self.links.user_images, query.user.index());
        let mut ranks = Vec::with_capacity(grid.len());
        for (items, candidates) in ease_scores.iter().zip(grid.chunks(grid.len() / RIDGES.len())) {
            // An image that is below the target in every term ranks below it under any hyperparameters.
            let may_outrank = |image: usize| {
                let ahead_by_tag = raised[0][image] >= raised[0][target] * (1.0 - 1e-9);
                let ahead_by_items = items[image] > items[target] + 1e-12;
                let ahead_as_own = (own[image] > 0.0) & (own[target] == 0.0);
                (image != target) & !hidden[image] & (ahead_by_tag | ahead_by_items | ahead_as_own)
            };
            // This filter is branchless, because the branch would be unpredictable.
            let (mut competitors, mut count) = (vec![0; hidden.len()], 0);
            for image in 0..hidden.len() {
                competitors[count] = image;
                count += usize::from(may_outrank(image));
            }
            let select =
                |values: &[f64]| competitors[..count].iter().map(|&image| values[image]).collect::<Vec<_>>();
            let (other_items, other_own) = (select(items), select(&own));
            let other_raised: Vec<Vec<f64>> = raised.iter().map(|values| select(values)).collect();
            ranks.extend(candidates.iter().zip((0..POWERS.len()).cycle()).map(|(candidate, power)| {
                let score =
                    |items: f64, own: f64, raised: f64| candidate.user_factor(items, own > 0.0) * raised;
                let target_score = score(items[target], own[target], raised[power][target]) * (1.0 - 1e-9);
                let others = other_items.iter().zip(&other_own).zip(&other_raised[power]);
                1 + others
                    .filter(|((items, own), raised)| score(**items, **own, **raised) >= target_score)
                    .count()
            }));
        }
        ranks
    }

    fn gains(&self, hide: Hide, grid: &[Hyperparameters]) -> Gains {
        let [users, _, images] = self.fold.training.shape();
        let cached = (users * images <= MAX_CACHED_SCORES).then(|| self.ease_scores(0..users));
        let ranks = parallel_map(self.fold.queries.chunks(QUERY_BATCH), |batch| {
            let users = batch.iter().map(|query| query.user.index());
            let uncached = self.ease_scores(users.filter(|_| cached.is_none()));
            let by_tag = batch.chunk_by(|a, b| a.tag == b.tag);
            let tags: Vec<_> = by_tag.clone().map(|queries| Some(queries[0].tag)).collect();
            let mut ranks = Vec::new();
            for (queries, evidence) in by_tag.zip(self.tags.evidence(&self.links, &tags)) {
                let raised = evidence.raised(POWERS);
                for query in queries {
                    let ease_scores = cached
                        .as_ref()
                        .map_or_else(|| &uncached[ranks.len()], |all| &all[query.user.index()]);
                    ranks.push(self.ranks(query, hide, grid, ease_scores, &raised));
                }
            }
            ranks
        });
        let mut gains = Gains::new(grid.len());
        for (query, ranks) in self.fold.queries.iter().zip(ranks.iter().flatten()) {
            gains.record(query.weight, ranks);
        }
        gains
    }
}

/// Lists the candidates, with the ridge varying slowest and the power fastest.
fn grid(scenario: Scenario) -> Vec<Hyperparameters> {
    // The bonus has no effect when the user's own images are hidden.
    let bonuses = if scenario.hide != Hide::Tagged { &BONUSES[..] } else { &BONUSES[..1] };
    let mut grid = Vec::new();
    for ridge in RIDGES {
        for floor in FLOORS {
            for &bonus in bonuses {
                grid.extend(POWERS.map(|power| Hyperparameters { ridge, floor, bonus, power }));
            }
        }
    }
    grid
}

pub fn grid_search(ease_folds: &[EaseFold], scenario: Scenario) -> Hyperparameters {
    let grid = grid(scenario);
    let per_fold = parallel_map(ease_folds, |ease_fold| ease_fold.gains(scenario.hide, &grid));
    grid[Gains::best(&per_fold)]
}
