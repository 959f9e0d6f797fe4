import pickle
import zipfile

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import tfc_workbench as tfc

SAME_PARAMETERS_FOR_ALL = pytest.mark.filterwarnings("ignore:.* has no effect on")


def assert_same_lists(first, second):
    queries = pd.DataFrame({"user": ["u0", "u1", "u2"], "tag": ["t0", "t5", None]})
    assert len(first.recommend_batch(queries)) > 10
    assert_frame_equal(first.recommend_batch(queries), second.recommend_batch(queries))


@pytest.mark.parametrize("name", tfc.models().index)
@SAME_PARAMETERS_FOR_ALL
def test_every_model_gives_the_lists_of_the_command(name, data, folder, command, tmp_path):
    queries = pd.DataFrame({"user": ["u0", "u1", "u2"], "tag": ["t0", None, "T6!"]})
    queries.to_csv(tmp_path / "queries.csv", index=False)
    expected = command("recommend", folder, "--queries", tmp_path / "queries.csv", "--model", name, "--set", "topics=5")
    found = tfc.fit(data, name, topics=5).recommend_batch(queries)
    assert len(found) > 0
    assert_frame_equal(found, expected, check_dtype=False)


def test_a_dataframe_is_read_the_same_however_pandas_holds_it(rows):
    plain = rows[["user", "tag", "image"]]
    expected = tfc.fit(plain, "ease")
    posts = plain.groupby(["user", "image"])["tag"].agg(list).rename("tags")
    for held in [
        plain.astype("category"),
        plain.astype(object),
        plain.convert_dtypes(),
        plain.astype({"image": float}),
        plain.astype({"image": np.uint64}),
        plain.set_index(["user", "image"]),
        plain.rename(columns={"user": "userId", "image": "item_id"})[::-1],
        posts.to_frame(),
        [plain[:700], plain[700:]],
    ]:
        assert_same_lists(tfc.fit(held, "ease"), expected)


def test_rows_with_a_missing_value_are_dropped_with_a_warning(rows):
    plain = rows[["user", "tag", "image"]]
    with pytest.warns(tfc.DataWarning, match="Rows dropped"):
        model = tfc.fit(plain.assign(image=plain["image"].mask(plain.index < 3)), "ease")
    assert_same_lists(model, tfc.fit(plain[3:], "ease"))


def test_features_can_be_a_dataframe_in_any_order(rows, features, data):
    assert_same_lists(tfc.fit(rows, features=pd.DataFrame(features)[::-1]), tfc.fit(data))


def test_the_steps_are_those_that_the_command_writes(data, folder, command, tmp_path):
    command("fit", folder, "--out", tmp_path, "--set", "topics=5")
    model = tfc.fit(data, topics=5)

    def written(name):
        return pd.read_csv(tmp_path / f"{name}.csv", dtype={"image": str})

    options = {"check_dtype": False, "check_categorical": False}
    assert_frame_equal(model.cleaned.astype(str), written("cleaned"), **options)
    assert_frame_equal(model.propagated.astype(dict.fromkeys(model.cleaned, str)), written("propagated"), **options)
    assert_frame_equal(
        model.topics.drop(columns="name").sort_values("tag", ignore_index=True), written("topics"), **options
    )
    cells = written("tensor")
    indices = model.users.get_indexer(cells["user"]), cells["topic"] - 1, model.images.get_indexer(cells["image"])
    assert model.tensor.nnz == len(cells)
    np.testing.assert_allclose(model.tensor.toarray()[indices], cells["weight"])


def test_scores_are_the_hosvd_of_the_tensor(data):
    model = tfc.fit(data, topics=5, user_rank=7, topic_rank=4, image_rank=9)
    rebuilt = tensor = model.tensor.toarray()
    for mode, kept in enumerate(model.singular_values.values()):
        vectors, values, _ = np.linalg.svd(np.moveaxis(tensor, mode, 0).reshape(tensor.shape[mode], -1), False)
        np.testing.assert_allclose(kept, values[: [7, 4, 9][mode]])
        leading = vectors[:, : len(kept)]
        rebuilt = np.moveaxis(np.tensordot(leading @ leading.T, rebuilt, (1, mode)), 0, mode)
    topic = model.topics.set_index("tag")["topic"]["t3"]
    np.testing.assert_allclose(model.score_matrix(tag="t3"), rebuilt[:, topic - 1], atol=1e-10)
    np.testing.assert_allclose(model.scores("u1", "t3"), model.score_matrix(["u1"], "t3").iloc[0])


@pytest.mark.parametrize("name", ["tfc", "soft", "ease", "folkrank"])
@pytest.mark.parametrize("tag", ["t1", None])
def test_the_parts_of_an_explanation_give_the_score(name, tag, data):
    model = tfc.fit(data, name)
    image, score = model.recommend("u1", tag).iloc[0]
    parts = model.explain("u1", tag, image)
    is_term = parts["role"] == "term"
    assert parts["value"][is_term].sum() * parts["value"][~is_term].prod() == pytest.approx(score, rel=1e-4)
    assert parts.attrs["summary"]


@pytest.mark.parametrize("name", ["tfc", "soft"])
def test_votes_add_up_to_the_score(name, data):
    model = tfc.fit(data, name)
    image, score = model.recommend("u1", "t1").iloc[0]
    assert model.votes("u1", "t1", image, count=3)["value"].sum() == pytest.approx(score)


def test_refit_changes_only_what_it_is_given(data):
    model = tfc.fit(data, topics=5, hide="none").refit(user_rank=3)
    assert (model.parameters["topics"], model.parameters["user_rank"]) == ("5", "3")
    assert_same_lists(model, tfc.fit(data, topics=5, user_rank=3, hide="none"))


def test_a_model_fed_its_own_steps_gives_the_same_lists(data, rows):
    model = tfc.fit(data, topics=5)
    assert_same_lists(tfc.fit(rows, propagation=model.neighbours, clustering=model.topics), model)
    assert_same_lists(model.refit(clustering=model.topics.set_index("tag")["topic"]), model)
    assert_same_lists(model.refit(clustering=lambda _: dict(model.topics[["tag", "topic"]].values)), model)


def test_a_parameter_or_step_that_has_no_effect_is_reported(data):
    model = tfc.fit(data, topics=5)
    with pytest.warns(tfc.DataWarning, match="clustering has no effect on ease"):
        tfc.fit(data, "ease", clustering=model.topics)
    with pytest.warns(tfc.DataWarning, match="topics has no effect"):
        model.refit(clustering=model.topics).refit(topics=3)
    results = tfc.evaluate(data, ["soft", {"model": "soft", "clustering": lambda train: model.topics}], repeats=1)
    assert any("clustering has no effect on soft" in note for note in results.notes)


def test_a_step_is_read_from_a_file_of_any_name(data, tmp_path):
    model, path = tfc.fit(data, topics=5), tmp_path / "mine.csv"
    model.topics[["tag", "topic"]].to_csv(path, sep=";", header=["Tag", "Group"], index=False)
    assert_same_lists(model.refit(clustering=str(path)), model)


def test_unknown_and_missing_tags_are_reported(data):
    with pytest.warns(tfc.DataWarning) as caught:
        tfc.fit(data, clustering={"t0": "even", "t1": "odd", "nonsense": "odd"})
    unknown, missing = (str(warning.message) for warning in caught)
    assert '(1): "nonsense"' in unknown
    assert "missing from your topics" in missing and "(22)" in missing


@pytest.mark.parametrize("name", ["tfc", "ease"])
@SAME_PARAMETERS_FOR_ALL
def test_a_saved_or_pickled_model_gives_the_same_lists(name, data, command, tmp_path):
    model = tfc.fit(data, name, hide="same-tag", clustering={f"t{tag}": tag % 3 for tag in range(24)}, user_rank=5)
    model.save(tmp_path / "model.tfc")
    assert [path.name for path in tmp_path.iterdir()] == ["model.tfc"]
    for opened in [tfc.fit(tmp_path / "model.tfc"), pickle.loads(pickle.dumps(model))]:
        assert_same_lists(opened, model)
    printed = command("recommend", tmp_path / "model.tfc", "--user", "u0", "--tag", "t0", "--hide", "same-tag")
    assert list(printed["image"]) == list(model.recommend("u0", "t0")["image"])


def test_saving_over_a_project_keeps_its_thumbnails(root, tmp_path):
    path = tmp_path / "toy.tfc"
    tfc.fit(root / "www/public/toy.zip").save(path)
    first = thumbnails_in(path)
    tfc.fit(path, topics=2).save(path)
    assert len(first) > 0 and thumbnails_in(path) == first


def thumbnails_in(path):
    with zipfile.ZipFile(path) as archive:
        return sorted(archive.read(name) for name in archive.namelist() if name.startswith("thumbnails/"))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda data: tfc.fit("no such folder"), FileNotFoundError, "no such folder"),
        (lambda data: tfc.fit(np.zeros((3, 3))), TypeError, "must be a DataFrame"),
        (lambda data: tfc.fit(data, "svd"), ValueError, "model must be one of tfc"),
        (lambda data: tfc.fit(data, topic=3), TypeError, 'no parameter named "topic"'),
        (lambda data: tfc.fit(data, topics=0), ValueError, "topics must be"),
        (lambda data: tfc.fit(data, topics={"t0": 1}), TypeError, "as clustering="),
        (lambda data: tfc.fit(data, hide="all"), ValueError, "hide"),
        (lambda data: tfc.fit(data, clustering="own"), ValueError, "no usable topics.csv"),
        (lambda data: tfc.fit(data, clustering={"x": 1}), ValueError, "None of the tags"),
        (lambda data: tfc.fit(pd.DataFrame({"user": [1]}), features=np.eye(2)), ValueError, "needs images="),
        (lambda data: tfc.fit(pd.DataFrame({"user": [1]}), features=np.eye(2), images=[1]), ValueError, "one row for"),
        (lambda data: tfc.fit(data, model=object()), TypeError, "to evaluate"),
        (lambda data: tfc.fit(data).recommend("u0", ["t0", "t1"]), TypeError, "recommend_batch"),
        (lambda data: tfc.fit(data).save("no folder/a.tfc"), FileNotFoundError, "no folder'"),
        (lambda data: tfc.fit(data).recommend("nobody"), KeyError, "nobody"),
        (lambda data: tfc.fit(data).recommend("u0", top=-1), ValueError, "top must be at least 1"),
        (lambda data: tfc.fit(data, "ease").topics, ValueError, "paper's models"),
    ],
)
def test_bad_input_raises_an_ordinary_exception(call, error, message, data):
    with pytest.raises(error, match=message):
        call(data)
