//! Lists from modes that are too large for the quickest exact solver, against those from a dense eigendecomposition.

use nalgebra::DMatrix;
use tfc_workbench::Error;
use tfc_workbench::collection::{Collection, Dataset, Hide};
use tfc_workbench::hosvd::{EXACT_LIMIT, Factor, Shortfall, Solver, changed_share};
use tfc_workbench::ids::UserId;
use tfc_workbench::linalg::{Matrix, Mode};
use tfc_workbench::pipeline::{Store, Tfc};
use tfc_workbench::random::Random;

use crate::linalg::sparse;
use crate::made::{long_tailed, pipeline, solver};
use crate::projector::eigenvectors;

/// The mean number of images that a top 10 shares with the dense solve's. Each user asks once, for one of their own
/// tags, and their own images are hidden.
fn overlap(model: &Tfc, dataset: &Dataset, ranks: [usize; 3]) -> f64 {
    let [users, topics, images] = Mode::ALL.map(|mode| {
        let vectors = eigenvectors(&model.tensor.unfolded(mode));
        let kept = vectors.columns(0, ranks[mode as usize]);
        kept * kept.transpose()
    });
    let mut random = Random::new(7, "queries");
    let mut ask = |user: usize| {
        let own = dataset.triplets_of(UserId::new(user));
        (UserId::new(user), Some(model.topics.of(own[random.below(own.len())].tag)))
    };
    let queries: Vec<_> = (0..dataset.users.len()).map(&mut ask).collect();
    let of_queries = |projector: &DMatrix<f64>, index: &dyn Fn(usize) -> usize| {
        Matrix::from_fn(projector.nrows(), queries.len(), |row, query| projector[(row, index(query))])
    };
    let topic_of = |query: usize| queries[query].1.unwrap().index();
    let mixed = model.tensor.contract(&of_queries(&users, &|user| user), &of_queries(&topics, &topic_of));
    let (found, expected) = (model.reconstruction().fibres(&queries), Matrix(images * mixed.0));
    let shared = |user: usize| {
        let hidden = dataset.hidden(UserId::new(user), None, Hide::Tagged);
        1.0 - changed_share(
            found.column(user),
            expected.column(user),
            &hidden,
            model.reconstruction().noise_floor(),
        )
    };
    10.0 * (0..queries.len()).map(shared).sum::<f64>() / queries.len() as f64
}

/// Fits with blocks of more than 300 counting as large. Returns whether the result is approximate, and its overlap.
fn fit(collection: &Collection, settings: &str) -> (bool, f64) {
    let store = Store::default();
    let pipeline = pipeline(&store, collection, settings);
    let ranks = pipeline.fit().unwrap().kept.map(|kept| kept.count);
    let model = pipeline.fit_starting_with(solver(300)).unwrap();
    (model.is_approximate(), overlap(&model, &pipeline.dataset, ranks))
}

#[test]
fn every_mode_shares_at_least_nine_and_a_half_of_its_top_ten() {
    let users = long_tailed(1, [700, 150, 200], 7000);
    let topics = long_tailed(2, [200, 600, 200], 9000);
    let images = long_tailed(3, [200, 150, 700], 12_000);
    let both = long_tailed(4, [500, 150, 600], 8000);
    let cases = [
        (&users, ""),
        (&users, "image_rank=100%"),
        (&users, "user_rank=60"),
        (&users, "user_rank=90% rank_basis=spectrum"),
        (&topics, "clustering=none"),
        (&topics, "clustering=none topic_rank=90%"),
        (&images, ""),
        (&images, "image_rank=95%"),
        (&both, ""),
    ];
    let results = cases.map(|(collection, settings)| fit(collection, settings));
    assert!(results.iter().all(|&(_, overlap)| overlap >= 9.5), "{results:?}");
    // Some filters must have been accepted and some replaced, or the test would cover only one path.
    assert!(results.iter().any(|result| result.0) && results.iter().any(|result| !result.0), "{results:?}");
}

#[test]
fn what_cannot_be_accurate_is_refused_with_settings_that_are_exact() {
    let (store, collection) = (Store::default(), long_tailed(5, [EXACT_LIMIT + 1000, 300, 2500], 90_000));
    let refusal = pipeline(&store, &collection, "image_rank=20 user_rank=40%").fit().unwrap_err();
    assert!(refusal.to_string().ends_with("user_rank=256, or user_rank=100%."), "{refusal}");
    let Error::Inaccurate { remedies, .. } = refusal else { panic!("{refusal}") };
    let (name, value) = &remedies[1][0];
    assert!(
        !pipeline(&store, &collection, &format!("image_rank=20 {name}={value}"))
            .fit()
            .unwrap()
            .is_approximate()
    );
}

#[test]
fn the_cheapest_solver_that_suffices_is_tried_next() {
    let next = |rank, size, query_cost, excess| {
        Solver::QUICKEST.improved(Shortfall { rank, size, query_cost, excess })
    };
    assert_eq!(next(200, 50_000, 1e8, 9.0).unwrap().filter.leading, 256);
    assert_eq!(next(3000, 5000, 1e8, 3.0), Some(Solver::EXACT));
    assert_eq!(next(3000, 50_000, 1e8, 1.2).unwrap().filter.degree, 320);
    assert_eq!(next(3000, 50_000, 1e8, 3.0).unwrap().filter.degree, 1280);
    assert_eq!(next(3000, 50_000, 1e8, 15.0), None);
    assert_eq!(next(3000, 50_000, 3e9, 1.2), None);
}

#[test]
fn a_filtered_spectrum_is_never_shorter_than_the_rank() {
    for seed in 0..30 {
        let rows = sparse(seed, 300, 250, 500 + 20 * seed as usize);
        let count = |limit| Factor::of_unfolding(&rows, solver(limit)).eigenvalues().len();
        assert!(count(50) >= count(usize::MAX), "seed {seed}");
    }
}

#[test]
fn a_rank_above_what_the_pattern_allows_is_exact() {
    // Most users have one tagging, of one of a few images, so they span few dimensions.
    let light = (0..900).map(|user| (format!("u{user}"), "t".to_owned(), format!("i{}", user % 50)));
    let heavy = (0..900).map(|image| ("heavy".to_owned(), "t".to_owned(), format!("i{image}")));
    let (store, collection) = (Store::default(), Collection::from_triplets(light.chain(heavy)));
    let tensor = pipeline(&store, &collection, "").tensor().unwrap();
    assert_eq!(Factor::of_unfolding(&tensor.unfolded(Mode::User), solver(300)).eigenvalues().len(), 51);
}
