//! Pictures that nobody has tagged.

use std::collections::BTreeSet;

use tfc_workbench::collection::{Collection, Hide, Image};
use tfc_workbench::ids::UserId;
use tfc_workbench::pipeline::{Keyed, Pipeline, Store};
use tfc_workbench::recommenders::{EmptyCause, recommend};

use crate::made::{described, parameters, pipeline, written};

/// Builds a collection with cats and cars on opposite sides of the unit circle. The untagged image "new"
/// looks like a cat, and the image "rare" has only a rare tag.
fn cats_and_cars(has_classes: bool) -> Collection {
    let mut collection = written(
        "u1,cat,a u2,cat,a u1,pet,b u2,pet,b u2,cat,b u3,car,c u4,car,c u3,car,d u4,car,d u4,odd,rare",
    );
    for image in collection.images.iter_mut().filter(|_| has_classes) {
        image.class = Some(if image.name.as_str() < "c" { "cats" } else { "cars" }.into());
    }
    collection.images.push(Image { name: "new".into(), ..Image::default() });
    let mut points =
        [0.0_f32, 0.2, 3.0, 3.2, 3.4, 0.6].into_iter().map(|angle| vec![angle.cos(), angle.sin()]);
    described(collection, || points.next().unwrap())
}

#[test]
fn an_untagged_picture_receives_its_neighbours_tags_whether_or_not_the_data_has_classes() {
    for has_classes in [true, false] {
        let store = Store::default();
        let pipeline =
            pipeline(&store, &cats_and_cars(has_classes), "neighbours=2 image_clusters=3 image_rank=100%");
        let data = &pipeline.dataset;
        let new = data.image("new").unwrap();
        let copies = pipeline.propagated().unwrap();
        let on_new_image = copies.entries().filter(|(index, _)| index[2] == new.index());
        let tags: BTreeSet<&str> = on_new_image.map(|(index, _)| data.tags[index[1]].as_str()).collect();
        assert_eq!(tags, ["cat", "pet"].into());
        let list = recommend(&pipeline.fit().unwrap(), data, (UserId(0), data.tag("cat")), Hide::Tagged, 1);
        assert_eq!(list[0].image, new);
    }
}

#[test]
fn cleaning_keeps_untagged_pictures_for_a_list_that_asks_for_them() {
    let store = Store::default();
    let collection = Keyed::by_content(cats_and_cars(true));
    let settings = parameters("min_tag_uses=2 min_image_uses=2");
    let default_pipeline = Pipeline::new(&store, &collection, &[], settings).unwrap();
    assert_eq!(default_pipeline.dataset.image("new"), None);
    let cause = EmptyCause::of(
        &default_pipeline.fit().unwrap(),
        &default_pipeline.dataset,
        (UserId(0), None),
        Hide::ByAnyone,
    );
    assert_eq!(cause, EmptyCause::NoneUntagged);
    for settings in [settings, parameters("min_tag_uses=2 min_image_uses=0")] {
        let data = Pipeline::for_lists(&store, &collection, &[], settings, Hide::ByAnyone).unwrap().dataset;
        let hidden = data.hidden(UserId(0), None, Hide::ByAnyone);
        let listed = data.images.iter().zip(hidden).filter(|(_, hidden)| !hidden);
        assert_eq!(listed.map(|(image, _)| image.name.as_str()).collect::<Vec<_>>(), ["new"]);
    }
}

#[test]
fn own_features_are_centred_on_the_collection_and_of_unit_length() {
    let mut rows = [[1.0, 5.0], [7.0, 13.0], [4.0, 9.0]].into_iter();
    let collection = described(written("u,t,a u,t,b u,t,c"), || rows.next().unwrap().into());
    let store = Store::default();
    let features = pipeline(&store, &collection, "").dataset.features.clone();
    assert_eq!(
        ["a", "b", "c"].map(|name| features.of(name).unwrap()),
        [[-0.6, -0.8], [0.6, 0.8], [0.0, 0.0]]
    );
    assert_eq!(features.with("d", &[4.0, 11.0]).unwrap().of("d").unwrap(), [0.0, 1.0]);
    let without_features =
        Pipeline::new(&store, &Keyed::by_content(written("u,t,a")), &[], parameters("descriptor=own"));
    assert!(without_features.err().unwrap().to_string().contains("features.csv"));
}
