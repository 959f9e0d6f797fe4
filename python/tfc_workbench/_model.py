"""Fitting a model, and asking it for lists, scores, explanations and the results of its steps."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from . import _native
from ._data import Data, Source, as_data, warn
from ._native_types import Coordinates, Query
from ._progress import progress_bar
from ._tables import PathLike, existing, name_of, named_columns, split_parameters, step_file

if TYPE_CHECKING:
    from scipy.sparse import coo_array

TRIPLET = ["user", "tag", "image"]
VOTE = ["user", "topic", "tag", "image", "weight", "user_affinity", "topic_affinity", "image_affinity", "value"]


def fit(
    data: Data | Source,
    model: str | None = None,
    *,
    features: ArrayLike | pd.DataFrame | None = None,
    images: ArrayLike | None = None,
    hide: str | None = None,
    progress: bool = True,
    **parameters: Any,
) -> "Model":
    """Clean the data and fit a model to it.

    Parameters
    ----------
    data : Data, DataFrame, path, or list of them
        The taggings, as ``Data`` takes them.
    model : str, optional
        One of the names in ``models()``. The default is "tfc", or the model that a project file was saved from.
    features, images : optional
        The images' descriptors, as ``Data`` takes them.
    hide : {"tagged", "same-tag", "none", "by-anyone"}, default="tagged"
        The images that lists leave out: all that the user has tagged, those that they gave the query's tag, none, or
        all that anyone has tagged.
    progress : bool, default=True
        Whether to show a progress bar if the work takes more than a second.
    **parameters
        Any of ``parameters()``, such as ``topics=20`` or ``user_rank="50%"``. Two of them also take a step of your
        own. ``propagation`` takes a DataFrame with the columns image, neighbour and similarity. ``clustering`` takes
        a DataFrame with the columns tag and topic, or a Series or dict from tags to topics. Either takes the path of
        such a table, or a function that returns one when it is called with the cleaned rows.

    Raises
    ------
    TypeError
        If a parameter does not exist.
    ValueError
        If a value is out of its range, or if the data is unusable. The message names the cause.
    """
    return Model(as_data(data, features, images, progress), model, hide, parameters, progress)._checked(parameters)


def _query(user: object, tag: object) -> Query:
    if pd.api.types.is_list_like(user) or pd.api.types.is_list_like(tag):
        raise TypeError("A query has one user and at most one tag. Use recommend_batch for several queries.")
    return name_of(user), None if pd.isna(tag) or tag == "" else name_of(tag)


def _at_least_one(name: str, count: int) -> int:
    if count < 1:
        raise ValueError(f"{name} must be at least 1, not {count}.")
    return count


def _unpickle(project_file: bytes) -> "Model":
    return fit(Data._wrapping(_native.Data([("model.tfc", project_file)], "{}", None)), progress=False)


class Model:
    """A model that ``fit`` has fitted.

    Users, tags and images are given and returned by name. A method raises ``KeyError`` for a name that the data lacks,
    and ``ValueError`` for one that cleaning dropped. Only the paper's models have the results of the three steps.

    Attributes
    ----------
    name : str
        The model's name.
    users, tags, images : Index
        The names that cleaning kept, in the order of the axes of every array.
    """

    def __init__(
        self, data: Data, name: str | None, hide: str | None, parameters: dict[str, Any], progress: bool
    ) -> None:
        if not isinstance(name, str | None):
            raise TypeError("model must be the name of a built-in model. Pass a model of your own to evaluate.")
        self.name: str = name or data._native.saved_model or "tfc"
        self._hide: str = hide or data._native.saved_hide or "tagged"
        self._data, self._parameters = data, parameters
        settings, steps = split_parameters(parameters)
        native = data._native

        def fitted(model: str, settings: list[tuple[str, str]]) -> _native.Model:
            with progress_bar(progress) as report:
                return _native.Model(native, model, settings, self._hide, report)

        for parameter, step in steps.items():
            if callable(step):
                counted = data._described(lambda: fitted("popular", settings), progress)
                step = step(named_columns(TRIPLET, counted.names, counted.cleaned()[1]))
                # A refit calls the function again only if it is given again.
                self._parameters = {**self._parameters, parameter: step}
            native = native.with_step(parameter, step_file(parameter, step))
        self._native = Data._wrapping(native)._described(lambda: fitted(self.name, settings), progress)
        self.users, self.tags, self.images = (pd.Index(n, name=axis) for n, axis in zip(self._native.names, TRIPLET))
        warn(self._native.step_warnings)

    def _checked(self, given: dict[str, Any]) -> "Model":
        """Warn of parameters that the model ignores, because a comparison with them would mislead."""
        unused = [name for name, value in given.items() if value is not None and name not in self.parameters]
        warn(f"{name} has no effect on {self.name} with these settings." for name in unused)
        return self

    def refit(
        self, model: str | None = None, *, hide: str | None = None, progress: bool = True, **parameters: Any
    ) -> "Model":
        """Return a new model with some arguments of ``fit`` changed. Only the steps that they affect are repeated."""
        refitted = Model(self._data, model or self.name, hide or self._hide, self._parameters | parameters, progress)
        return refitted._checked(parameters)

    def recommend(self, user: object, tag: object = None, top: int = 10) -> pd.DataFrame:
        """Return the ``image`` and ``score`` of the best images for a user and a tag, or for no tag, best first.

        The paper's models list only images with a positive score, so a list can be short or empty.
        """
        _, images, scores = self._native.recommend([_query(user, tag)], _at_least_one("top", top))
        return pd.DataFrame({"image": self.images[images], "score": scores})

    def recommend_batch(self, queries: pd.DataFrame, top: int = 10) -> pd.DataFrame:
        """Return the ``user``, ``tag``, ``rank``, ``image`` and ``score`` of the lists for many queries, using all cores.

        ``queries`` has a column ``user``, and optionally a column ``tag``, which can have missing values.
        """
        asked = queries[["user"]].assign(tag=queries.get("tag"))
        pairs = list(map(_query, asked["user"].tolist(), asked["tag"].tolist()))
        lengths, images, scores = self._native.recommend(pairs, _at_least_one("top", top))
        rows = np.repeat(np.arange(len(asked)), lengths)
        ranks = np.arange(len(rows)) - np.searchsorted(rows, rows) + 1
        return asked.iloc[rows].reset_index(drop=True).assign(rank=ranks, image=self.images[images], score=scores)

    def scores(self, user: object, tag: object = None) -> pd.Series:
        """Return the score of every image for one query, including the user's own images. Higher is better."""
        return pd.Series(self._native.scores([_query(user, tag)]), self.images, name="score")

    def score_matrix(self, users: Iterable[object] | None = None, tag: object = None) -> pd.DataFrame:
        """Return the users × images matrix of scores for one tag, or for no tag. The default is all users."""
        listed = self.users if users is None else users if pd.api.types.is_list_like(users) else [users]
        queries = [_query(user, tag) for user in listed]
        scores = self._native.scores(queries).reshape(len(queries), len(self.images))
        return pd.DataFrame(scores, pd.Index([user for user, _ in queries], name="user"), self.images, copy=False)

    def explain(self, user: object, tag: object, image: object) -> pd.DataFrame:
        """Split a score of any model into a few named parts, with the images, tags or users behind each.

        The score is the sum of the values whose ``role`` is "term", times that of the "multiplier" if there is one.
        The table's ``attrs`` hold a ``summary`` in words, and a ``caveat`` if the account is approximate.
        """
        parts, summary, caveat = self._native.score_parts(_query(user, tag), name_of(image))
        table = pd.DataFrame(parts, columns=["role", "part", "value", "sources", "kind"])
        table.attrs.update(summary=summary, caveat=caveat)
        return table

    def votes(self, user: object, tag: object, image: object, count: int = 10) -> pd.DataFrame:
        """Split a score of Soft TFC, or of one of the paper's models, into the votes of the tensor's entries.

        A vote's ``value`` is the product of its ``weight`` and its three affinities. The ``count`` largest votes come
        first, and the last row has the sum of the rest, so the values add up to the score.
        """
        _, votes, remainder = self._native.votes(_query(user, tag), name_of(image), _at_least_one("count", count))
        rows = [*votes, (*[None] * (len(VOTE) - 1), remainder)]
        table = pd.DataFrame(rows, columns=VOTE, index=[*range(1, len(votes) + 1), "rest"])
        return table.astype({"topic": "Int64"}).dropna(axis="columns", how="all")

    def _table(self, headings: list[str], axes: list[pd.Index], array: Coordinates, value: str) -> pd.DataFrame:
        return named_columns(headings, axes, array[1]).assign(**{value: array[2]})

    @property
    def cleaned(self) -> pd.DataFrame:
        """The ``user``, ``tag`` and ``image`` of each tagging that cleaning kept."""
        return named_columns(TRIPLET, [self.users, self.tags, self.images], self._native.cleaned()[1])

    @property
    def neighbours(self) -> pd.DataFrame:
        """Step 1: each ``image`` with a ``neighbour`` that receives its tags, and their ``similarity``."""
        return self._table(["image", "neighbour"], [self.images] * 2, self._native.neighbours(), "similarity")

    @property
    def propagated(self) -> pd.DataFrame:
        """Step 1: the ``user``, ``tag``, ``image`` and ``weight`` of each tagging and each copy."""
        return self._table(TRIPLET, [self.users, self.tags, self.images], self._native.propagated(), "weight")

    @property
    def topics(self) -> pd.DataFrame:
        """Step 2: each ``tag`` with its ``topic``, the topic's ``name``, and the tag's ``similarity`` and ``silhouette``."""
        return pd.DataFrame(self._native.topics(), columns=["tag", "topic", "name", "similarity", "silhouette"])

    @property
    def tensor(self) -> "coo_array":
        """Step 2: the users × topics × images array that step 3 factorises. Topic 1 is at index 0."""
        # SciPy takes longer to import than a small model takes to fit.
        from scipy.sparse import coo_array

        shape, indices, values = self._native.tensor()
        return coo_array((values, tuple(axis.astype(np.int32) for axis in indices)), shape=tuple(shape))

    @property
    def singular_values(self) -> dict[str, np.ndarray]:
        """Step 3: the singular values that it keeps for "users", "topics" and "images". Their numbers are its ranks."""
        return dict(zip(["users", "topics", "images"], self._native.singular_values()))

    @property
    def parameters(self) -> dict[str, str]:
        """The value of each parameter that can affect this model."""
        return dict(self._native.parameters)

    @property
    def notes(self) -> list[str]:
        """Sentences about the fit, such as the hyperparameters that it chose or that step 3 is approximate."""
        return self._native.notes

    def save(self, path: PathLike) -> None:
        """Write a project file, such as ``model.tfc``, which the web app, ``tfc`` and ``fit`` open as this model.

        It holds the data, thumbnails of any pictures, the parameters and your own steps. Opening it fits the model
        again. A pickle is the same file without the thumbnails.
        """
        target = Path(path).expanduser().resolve()
        with TemporaryDirectory(dir=existing(target.parent)) as folder:
            staged = Path(folder, target.name)
            staged.write_bytes(self._native.project_file(True))
            os.replace(staged, target)

    def __reduce__(self) -> tuple[Callable[[bytes], "Model"], tuple[bytes]]:
        return _unpickle, (self._native.project_file(False),)

    def __repr__(self) -> str:
        return f"<Model {self.name}: {len(self.users):,} users, {len(self.tags):,} tags, {len(self.images):,} images>"
