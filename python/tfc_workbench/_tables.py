"""Conversions between pandas and the extension module. No table is copied row by row through Python objects."""

import errno
import io
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ._native_types import Column, File, Indices, Settings

PathLike = str | os.PathLike[str]
STEP_FILES = {"propagation": "neighbours.csv", "clustering": "topics.csv"}
EPOCH = pd.Timestamp(0, tz="UTC")


def name_of(value: object) -> str:
    """Return an id as text. pandas turns whole numbers into floats when a column has gaps."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _column(values: pd.Series) -> Column:
    if pd.api.types.is_datetime64_any_dtype(values):
        return (pd.to_datetime(values, utc=True) - EPOCH).dt.total_seconds().to_numpy(np.float64)
    if isinstance(values.dtype, np.dtype) and np.can_cast(values.dtype, np.int64):
        return values.to_numpy(np.int64)
    if pd.api.types.is_float_dtype(values):
        return values.to_numpy(np.float64, na_value=np.nan)
    try:
        codes, distinct = pd.factorize(values)
    except TypeError:
        # Lists cannot be hashed. The reader splits them in the form in which a CSV file has them.
        codes, distinct = pd.factorize(values.map(lambda cell: str(np.asarray(cell).tolist()), na_action="ignore"))
    return [name_of(value) for value in distinct.tolist()], codes.astype(np.int64, copy=False)


def table_file(name: str, table: pd.DataFrame) -> File:
    """Return a DataFrame as a file. The named levels of its index become columns."""
    levels = [level for level in table.index.names if level is not None and level not in table.columns]
    columns = table.reset_index(levels) if levels else table
    return name, [(str(heading), _column(values)) for heading, values in columns.items()]


def existing(path: PathLike) -> Path:
    found = Path(path).expanduser()
    if not found.exists():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
    return found


def features_file(features: ArrayLike | pd.DataFrame, images: ArrayLike | None) -> File:
    if images is None:
        if not isinstance(features, pd.DataFrame):
            raise ValueError("An array of features needs images=, with the name of each row's image.")
        features = features.set_index("image") if "image" in features else features
        images = features.index
    names, values = pd.Index(images), np.asarray(features, np.float32)
    if values.ndim != 2 or len(values) != len(names):
        raise ValueError(f"features must have one row for each of {len(names):,} images, not the shape {values.shape}.")
    archive = io.BytesIO()
    np.savez(archive, images=np.array([name_of(name) for name in names]), features=values)
    return "features.npz", archive.getvalue()


def step_file(parameter: str, step: object) -> File:
    """Return the table of a step. Topics can also be a Series or a dict from tags to topics."""
    if isinstance(step, str | os.PathLike):
        return existing(step)
    if parameter == "clustering" and isinstance(step, pd.Series | Mapping):
        step = pd.Series(step).rename("topic").rename_axis("tag").reset_index()
    if not isinstance(step, pd.DataFrame):
        raise TypeError(f"Your own step for {parameter} must be a DataFrame or a path, not {type(step).__name__}.")
    return table_file(STEP_FILES[parameter], step)


def _is_option(value: object) -> bool:
    """Tell an option such as "kmeans" from the name of a file, which has an extension."""
    return isinstance(value, str) and "." not in value


def split_parameters(parameters: Mapping[str, Any]) -> tuple[Settings, dict[str, Any]]:
    """Separate the values of parameters from the user's own steps. A value of None sets nothing."""
    given = {name: value for name, value in parameters.items() if value is not None}
    steps = {name: value for name, value in given.items() if name in STEP_FILES and not _is_option(value)}
    for name, value in given.items():
        if name not in steps and not np.isscalar(value):
            advice = " Pass topics of your own as clustering=." if name == "topics" else ""
            raise TypeError(f"{name} must be a number, a string or a bool, not {type(value).__name__}.{advice}")
    text = {name: str(value).lower() if isinstance(value, bool | np.bool_) else value for name, value in given.items()}
    return [(name, "own" if name in steps else name_of(value)) for name, value in text.items()], steps


def named_columns(headings: Sequence[str], names: Sequence[ArrayLike], indices: Sequence[Indices]) -> pd.DataFrame:
    """Return a categorical column for each array of indices. Its categories are all the names, used or not."""
    columns = (pd.Categorical.from_codes(codes, pd.Index(values)) for codes, values in zip(indices, names))
    return pd.DataFrame(dict(zip(headings, columns)))
