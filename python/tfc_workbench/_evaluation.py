"""Comparing models on held-out data."""

import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, runtime_checkable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from . import _native
from ._data import Data, Source, as_data
from ._model import TRIPLET
from ._native_types import Entry, File, Indices, OfTraining, Values
from ._progress import progress_bar
from ._tables import name_of, named_columns, split_parameters, step_file

TEST = ["difference", "low", "high", "p_t_test", "p_wilcoxon", "p_holm", "users"]


@runtime_checkable
class Recommender(Protocol):
    """A model of your own. It needs only these two methods, and need not inherit from this class."""

    def fit(self, train: pd.DataFrame, /) -> Any:
        """Fit the model to one split's training rows, and discard all that it learnt from an earlier split.

        ``train`` has the categorical columns ``user``, ``tag`` and ``image``, and ``time`` if the data has times. The
        categories of ``image`` are the candidates, some of which may have no rows.
        """

    def scores(self, user: str, tag: str | None, /) -> ArrayLike | pd.Series:
        """Return a finite score for each candidate. Higher is better. ``tag`` is None if the protocol gives no tag.

        An array follows the order of the categories of ``train["image"]``. A Series is indexed by image, and the
        images that it omits come last. The images that the protocol hides are left out afterwards.
        """


Candidate = str | Mapping[str, Any] | Recommender


@dataclass(frozen=True, repr=False, eq=False)
class Results:
    """What ``evaluate`` measured.

    Attributes
    ----------
    summary : DataFrame
        Each model's ``mean`` over users, with the ``low`` and ``high`` ends of its 95% confidence interval.
    per_user : DataFrame
        Each user's mean over the splits, with a column for each model. It is empty for coverage and Gini.
    tests : DataFrame
        Each model minus the baseline, paired by user: the ``difference`` with its interval, the p-values of the t-test
        and of Wilcoxon's test, and the t-test's after Holm's correction. The baseline is the first row of ``summary``.
    metrics : DataFrame
        Every metric at several list lengths, as ``tfc evaluate`` prints them.
    description : str
        The metric, the protocol and the baseline, in words.
    notes : list of str
        Caveats that should be reported with the figures, such as that a step has seen the test rows.
    """

    summary: pd.DataFrame
    per_user: pd.DataFrame
    tests: pd.DataFrame
    metrics: pd.DataFrame
    description: str
    notes: list[str]

    def __repr__(self) -> str:
        table = self.summary.join(self.tests[["difference", "p_holm"]]).to_string(na_rep="", float_format="%.3g")
        return "\n".join([self.description, table, *self.notes])


def _training_rows(names: list[list[str]], indices: list[Indices], times: Values) -> pd.DataFrame:
    rows = named_columns(TRIPLET, names, indices)
    return rows if np.isnan(times).all() else rows.assign(time=times)


def _step(parameter: str, step: object) -> File | OfTraining:
    if callable(step):
        return lambda *training: step_file(parameter, step(_training_rows(*training)))
    return step_file(parameter, step)


def _fit_model(model: Recommender, names: list[list[str]], *rows: Any) -> Callable[[int, int | None], Values]:
    model.fit(_training_rows(names, *rows))
    users, tags, images = names[0], names[1], pd.Index(names[2])

    def scores(user: int, tag: int | None) -> Values:
        found = model.scores(users[user], None if tag is None else tags[tag])
        if isinstance(found, pd.Series) and not found.index.equals(images):
            named = found if pd.api.types.is_string_dtype(found.index) else found.rename(name_of)
            if not named.empty and not named.index.isin(images).any():
                raise ValueError(f"A Series of scores must be indexed by image, and {named.index[0]!r} is not one.")
            lowest = np.min(named.to_numpy(np.float64), initial=0.0)
            found = named.astype(np.float64).reindex(images, fill_value=2 * lowest - 1)
        return np.asarray(found, np.float64).ravel()

    return scores


def _entry(name: str | None, model: Candidate, functions: dict[str, Any]) -> Entry:
    if isinstance(model, str) and name in (None, model) and not functions:
        return model
    if isinstance(model, str | Mapping):
        own = {"model": model} if isinstance(model, str) else dict(model)
        built_in = own.pop("model", "tfc")
        settings, steps = split_parameters(functions | own)
        if name in (None, built_in):
            changed = ", ".join(f"{parameter}={value}" for parameter, value in settings)
            name = f"{built_in} ({changed})"
        return str(name), built_in, settings, [(parameter, _step(parameter, step)) for parameter, step in steps.items()]
    if isinstance(model, type) or not isinstance(model, Recommender):
        raise TypeError(
            f"A model must be a name, a dict of parameters, or an instance with the methods fit and scores, not {model!r}."
        )
    return name or type(model).__name__, partial(_fit_model, model)


def evaluate(
    data: Data | Source,
    models: Candidate | Sequence[Candidate] | Mapping[str, Candidate],
    protocol: str = "new-images",
    *,
    repeats: int = 10,
    metric: str = "recall",
    top: int = 10,
    features: ArrayLike | pd.DataFrame | None = None,
    images: ArrayLike | None = None,
    progress: bool = True,
    **parameters: Any,
) -> Results:
    """Fit and test models on the same splits, which are those of ``tfc evaluate``.

    Parameters
    ----------
    data : Data, DataFrame, path, or list of them
        The taggings, as ``Data`` takes them.
    models : list, or dict by the names to report
        A model is the name of a built-in one, a dict of arguments for ``fit`` such as ``{"model": "tfc", "topics": 10}``,
        or your own ``Recommender``. The baseline of the tests is the first that is given by name alone, or else the
        first of all. A step that is a function is called on each split's training rows. A step that is a table is the
        same on every split, so it has seen the test rows if it was made from all the data.
    protocol : {"new-images", "paper", "cold-images", "cold-users", "time", "no-tag", "given"}, default="new-images"
        Which rows are held out, and which images are ranked.
    repeats : int, default=10
        The number of splits. The protocol "given" has one.
    metric : str, default="recall"
        The metric of ``summary``, ``per_user`` and ``tests``, such as "ndcg" or "coverage".
    top : int, default=10
        The length of list at which the metric is measured, from 1 to 100.
    features, images, progress : optional
        As for ``fit``.
    **parameters
        The parameters of cleaning, the ``seed`` of the splits, and any parameters that all built-in models share.
    """
    opened = as_data(data, features, images, progress)
    functions = {name: value for name, value in parameters.items() if callable(value)}
    settings, steps = split_parameters({name: parameters[name] for name in parameters if name not in functions})
    for parameter, step in steps.items():
        opened = Data._wrapping(opened._native.with_step(parameter, step_file(parameter, step)))
    if isinstance(models, Mapping):
        entries = [_entry(name, model, functions) for name, model in models.items()]
    else:
        listed = models if isinstance(models, Sequence) and not isinstance(models, str) else [models]
        entries = [_entry(None, model, functions) for model in listed]

    def run() -> Any:
        with progress_bar(progress) as report:
            return _native.evaluate(opened._native, entries, (protocol, repeats, metric, top), settings, report)

    rows, notes, text = opened._described(run, progress)
    tests = {name: [*test[0], *test[1], test[2]] for name, _, _, test in rows if test}
    summary = {name: estimate for name, estimate, _, _ in rows}
    return Results(
        summary=pd.DataFrame.from_dict(summary, "index", columns=["mean", "low", "high"]).rename_axis("model"),
        per_user=pd.DataFrame({name: values for name, _, values, _ in rows}).rename_axis("user"),
        tests=pd.DataFrame.from_dict(tests, "index", columns=TEST).rename_axis("model"),
        metrics=pd.read_csv(io.StringIO(text), dtype={"model": str}),
        description=f"{metric}@{top} under the protocol {protocol}. Differences are from {rows[0][0]}.",
        notes=notes,
    )
