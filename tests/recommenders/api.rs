//! The public API, used as another crate would use it.

use tfc_workbench::options::{OrAuto, Rank};
use tfc_workbench::{
    Algorithm, CustomModel, Data, Error, Evaluation, FitError, Hide, Metric, NameKind, Params, Protocol,
    TrainingSet, fit,
};

fn rows() -> Vec<(String, String, String)> {
    let mut random = tfc_workbench::random::Random::new(3, "api");
    let row = |_| {
        let user = random.below(40);
        let (tag, image) = (user % 4 * 3 + random.below(5), user % 4 * 30 + random.below(60));
        (format!("u{user}"), format!("t{tag}"), format!("i{image}"))
    };
    (0..1200).map(row).collect()
}

#[test]
fn every_algorithm_lists_the_best_of_its_own_scores() {
    let data = Data::from_triplets(rows());
    for &algorithm in Algorithm::ALL {
        assert_eq!(algorithm.name().parse(), Ok(algorithm));
        let model = fit(&data, algorithm, &Params::new()).unwrap().hiding(Hide::None).unwrap();
        let (list, scores) =
            (model.recommend("u1", Some("T3"), 5).unwrap(), model.scores("u1", Some("t3")).unwrap());
        let best = scores.iter().copied().fold(f64::MIN, f64::max);
        let index = model.images().iter().position(|image| *image == list[0].image).unwrap();
        assert!((scores[index] - best).abs() <= 1e-8 * best.abs(), "{algorithm}");
        assert!((list[0].score - best).abs() <= 1e-8 * best.abs(), "{algorithm}");
    }
}

#[test]
fn typed_parameters_give_the_command_lines_lists() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("tags.csv");
    let lines: String = rows().iter().map(|(user, tag, image)| format!("{user},{tag},{image}\n")).collect();
    std::fs::write(&table, format!("user,tag,image\n{lines}")).unwrap();
    let params = Params::new()
        .topics(5)
        .user_rank(Rank::Percent(25.0))
        .image_rank(40)
        .min_tag_uses(OrAuto::Auto)
        .damping(0.5);
    let model = fit(&Data::open(&table).unwrap(), Algorithm::Tfc, &params).unwrap();
    let list = model.recommend("u7", Some("t10"), 10).unwrap();

    let flags =
        "--user u7 --tag t10 --set topics=5 --set user_rank=25% --set image_rank=40 --set damping=0.5";
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tfc"));
    let printed = command.arg("recommend").arg(&table).args(flags.split(' ')).output().unwrap().stdout;
    let printed = String::from_utf8(printed).unwrap();
    let images: Vec<&str> = printed.lines().skip(1).map(|line| line.split(',').nth(3).unwrap()).collect();
    assert_eq!(images.len(), 10);
    assert_eq!(list.iter().map(|item| item.image.as_str()).collect::<Vec<_>>(), images);

    let explanation = model.explain("u7", Some("t10"), images[0], 4).unwrap();
    let total = explanation.votes.iter().map(|vote| vote.value).sum::<f64>() + explanation.remainder;
    assert_eq!(explanation.votes.len(), 4);
    assert!((total - list[0].score).abs() < 1e-12 && (explanation.score - total).abs() < 1e-12);
    assert_eq!(
        model.topics().unwrap().iter().map(|topic| topic.tags.len()).sum::<usize>(),
        model.tags().len()
    );
}

#[test]
fn a_parameter_that_overrides_a_preset_is_noted() {
    let params = Params::new().clustering(tfc_workbench::options::Clustering::KMeans);
    let model = fit(&Data::from_triplets(rows()), Algorithm::Tf, &params).unwrap();
    assert_eq!(model.notes(), ["The model is TF but with clustering=kmeans."]);
}

#[test]
fn errors_carry_the_bad_value() {
    let data = Data::from_triplets(rows());
    let error = fit(&data, Algorithm::Tfc, &Params::new().damping(2.0)).unwrap_err();
    assert!(
        matches!(&error, Error::BadValue { name, value, .. } if name == "damping" && value == "2"),
        "{error}"
    );
    let model = fit(&data, Algorithm::Popular, &Params::new()).unwrap();
    assert_eq!(
        model.recommend("nobody", None, 1),
        Err(Error::Unknown { kind: NameKind::User, name: "nobody".into() })
    );
    assert!(matches!(model.topics(), Err(Error::Unusable(_))));
    assert!(fit(&Data::from_triplets::<&str>([]), Algorithm::Tfc, &Params::new()).is_err());
}

/// Counts each image's distinct users, as the built-in `popular` does. Its scores have many ties.
struct Popular(Vec<f64>, fn(Vec<f64>) -> Vec<f64>);

impl CustomModel for Popular {
    fn fit(&mut self, training: &TrainingSet) -> Result<(), FitError> {
        let pairs: std::collections::BTreeSet<_> =
            training.taggings().map(|row| (row.user, row.image)).collect();
        self.0 = vec![0.0; training.images().len()];
        pairs.into_iter().for_each(|(_, image)| self.0[image] += 1.0);
        Ok(())
    }

    fn scores(&self, _: usize, _: Option<usize>) -> Vec<f64> {
        self.1(self.0.clone())
    }
}

#[test]
fn a_custom_copy_of_a_built_in_model_has_the_same_results() {
    let data = Data::from_triplets(rows());
    for protocol in [Protocol::Paper, Protocol::NewImages, Protocol::ColdUsers, Protocol::NoTag] {
        for (metric, top) in [(Metric::Recall, 100), (Metric::Ndcg, 30), (Metric::Gini, 10)] {
            let evaluation =
                Evaluation::new(protocol).repeats(2).metric(metric, top).model(Algorithm::Popular);
            let results = evaluation.custom("copy", Popular(Vec::new(), |scores| scores)).run(&data).unwrap();
            let [built_in, copy] = &results.models[..] else { panic!("{results}") };
            assert!(copy.name == "copy" && copy.estimate.mean > 0.0, "{results}");
            assert_eq!(
                (copy.estimate, &copy.per_user),
                (built_in.estimate, &built_in.per_user),
                "{protocol} {metric}"
            );
            assert_eq!(copy.test.map(|test| test.difference.mean), metric.is_per_user().then_some(0.0));
        }
    }
}

#[test]
fn a_custom_models_bad_scores_are_named() {
    let run = |spoil| {
        let evaluation =
            Evaluation::new(Protocol::Paper).repeats(1).custom("mine", Popular(Vec::new(), spoil));
        evaluation.run(&Data::from_triplets(rows())).unwrap_err().to_string()
    };
    assert!(run(|_| vec![1.0]).starts_with("mine: It returned 1 scores, but the training set has"));
    assert_eq!(
        run(|scores| vec![f64::NAN; scores.len()]),
        "mine: It returned the score NaN, but scores must be finite."
    );
}
