import numpy as np
import pandas as pd
import pytest
from scipy import stats

import tfc_workbench as tfc

PROTOCOLS = ["paper", "new-images", "cold-images", "cold-users", "time", "no-tag", "given"]
LEAK = "seen the test rows"


class Popular:
    """The built-in model "popular", written again."""

    def fit(self, train):
        self.users = train.groupby("image", observed=False)["user"].nunique()

    def scores(self, user, tag):
        return self.users.to_numpy()


class SparsePopular(Popular):
    def scores(self, user, tag):
        return self.users[self.users > 0].rename(int)[::-1]


@pytest.fixture(scope="module")
def published(rows, tmp_path_factory):
    folder = tmp_path_factory.mktemp("split")
    part = (rows["image"] * 7 + rows["user"].str[1:].astype(int) // 4) % 5
    rows[part > 1][["user", "tag", "image"]].to_csv(folder / "train.csv", index=False)
    for index, name in enumerate(["val", "test"]):
        rows[part == index][["user", "image"]].to_csv(folder / f"{name}.csv", index=False)
    return tfc.Data(folder)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_own_models_and_variants_are_measured_as_built_in_ones_are(protocol, data, published):
    models = {"popular": "popular", "tfc": "tfc", "array": Popular(), "series": SparsePopular(), "again": {}}
    values = tfc.evaluate(published if protocol == "given" else data, models, protocol, repeats=2, topics=4).per_user
    assert values["tfc"].mean() > 0
    for own, built_in in [("array", "popular"), ("series", "popular"), ("again", "tfc")]:
        np.testing.assert_allclose(values[own], values[built_in])


def test_results_are_those_of_the_command_and_of_scipy(data, folder, command):
    results = tfc.evaluate(data, ["tfc", "ease"], repeats=3, seed=4)
    flags = ["--model", "tfc", "--model", "ease", "--protocol", "new-images", "--repeats", "3", "--set", "seed=4"]
    pd.testing.assert_frame_equal(results.metrics, command("evaluate", folder, *flags))
    np.testing.assert_allclose(results.summary["mean"], results.per_user.mean())
    expected = stats.ttest_rel(results.per_user["ease"], results.per_user["tfc"]).pvalue
    assert results.tests.loc["ease", "p_t_test"] == pytest.approx(expected)


def test_a_function_sees_only_training_rows_and_a_table_is_said_to_have_seen_all(data):
    seen = []
    table = {f"t{tag}": tag % 4 for tag in range(24)}

    def topics(train):
        seen.append(frozenset(train[["user", "tag", "image"]].itertuples(index=False)))
        return table

    fitted = tfc.evaluate(data, [{"clustering": topics}], repeats=3)
    everything = set(tfc.fit(data).cleaned.itertuples(index=False))
    assert len(set(seen)) == 3 and all(rows < everything for rows in seen)
    assert not any(LEAK in note for note in fitted.notes)
    for fixed in [
        tfc.evaluate(data, [{"clustering": table}], repeats=3),
        tfc.evaluate(data, "tfc", clustering=table, repeats=3),
    ]:
        assert sum(LEAK in note for note in fixed.notes) == 1
        np.testing.assert_allclose(fixed.per_user, fitted.per_user)
    assert not any(LEAK in note for note in tfc.evaluate(data, "ease", clustering=table, repeats=1).notes)


def test_an_exception_in_own_code_reaches_the_caller(data):
    class Broken(Popular):
        def scores(self, user, tag):
            return 1 / 0

    for model in [Broken(), {"clustering": lambda train: 1 / 0}]:
        with pytest.raises(ZeroDivisionError):
            tfc.evaluate(data, [model])


@pytest.mark.parametrize(
    ("scores", "message"),
    [([1.0], "returned 1 scores"), ([np.nan] * 100, "must be finite"), (pd.Series({"x": 1}), "indexed by image")],
)
def test_unusable_scores_are_refused(scores, message, data):
    class Wrong(Popular):
        def scores(self, user, tag):
            return scores

    with pytest.raises(ValueError, match=message):
        tfc.evaluate(data, [Wrong()])


def test_models_cannot_be_cleaned_differently(data):
    with pytest.raises(ValueError, match="cleaning must be the same"):
        tfc.evaluate(data, ["tfc", {"min_tag_uses": 5}])
