"""The input of every model."""

import json
import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import pandas as pd
from numpy.typing import ArrayLike

from . import _native
from ._native_types import File
from ._progress import progress_bar
from ._tables import PathLike, existing, features_file, table_file

Source: TypeAlias = pd.DataFrame | PathLike | Sequence[pd.DataFrame | PathLike]
Result = TypeVar("Result")
FLAGS_AS_ARGUMENTS = (
    'In Python, flags are arguments of Data, as in Data(table, columns=["user", "tag", "image"]). '
    "A DataFrame is read as a file named tags.csv."
)


class DataWarning(UserWarning):
    """Some of the input was left out, or may have been misread."""


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        warnings.warn(message.removeprefix("Warning: "), DataWarning, stacklevel=3)


def _files(source: Source) -> list[File]:
    parts: Sequence[Any] = source if isinstance(source, list | tuple) else [source]
    for part in parts:
        if not isinstance(part, pd.DataFrame | str | os.PathLike):
            raise TypeError(f"The data must be a DataFrame, a path or a list of them, not {type(part).__name__}.")
    return [
        table_file(f"DataFrame {number}" if len(parts) > 1 else "tags.csv", part)
        if isinstance(part, pd.DataFrame)
        else existing(part)
        for number, part in enumerate(parts, 1)
    ]


class Data:
    """A collection of taggings, with any pictures, classes and features of its images.

    It caches the steps of the models that are fitted to it, so a second ``fit`` with other parameters repeats only
    the steps that they affect.

    Parameters
    ----------
    source : DataFrame, path, or list of them
        A DataFrame has the columns ``user``, ``tag`` and ``image``, and optionally ``class`` and ``time``. A path is
        anything that ``tfc`` opens: a folder, a zip, a table or a project file. Ids become strings.
    features : array of shape (n_images, n_features) or DataFrame, optional
        The descriptor of each image. A DataFrame is indexed by image.
    images : array of shape (n_images,), optional
        The image of each row of ``features``. It is required for an array.
    columns, header_line, encoding, date_order, skip, user_from_file_name, no_folder_classes : optional
        The flags of ``tfc`` for a file that is ambiguous. A message such as "pass --encoding" refers to these.
    progress : bool, default=True
        Whether to show a progress bar if reading takes more than a second.

    Warns
    -----
    DataWarning
        If rows or files were left out. ``report`` has the details.
    """

    def __init__(
        self,
        source: Source,
        *,
        features: ArrayLike | pd.DataFrame | None = None,
        images: ArrayLike | None = None,
        columns: Sequence[str] | None = None,
        header_line: int | None = None,
        encoding: str | None = None,
        date_order: str | None = None,
        skip: Sequence[str] = (),
        user_from_file_name: bool = False,
        no_folder_classes: bool = False,
        progress: bool = True,
    ) -> None:
        files = _files(source) + ([] if features is None else [features_file(features, images)])
        choice = {"columns": columns, "headerLine": header_line, "encoding": encoding, "dateOrder": date_order}
        skipped = [{"file": file, "skip": True} for file in ([skip] if isinstance(skip, str) else skip)]
        options = {
            "choices": [choice, *skipped],
            "userFromFileName": user_from_file_name,
            "noFolderClasses": no_folder_classes,
        }
        try:
            with progress_bar(progress) as report:
                self._native = _native.Data(files, json.dumps(options), report)
        except ValueError as error:
            error.add_note(FLAGS_AS_ARGUMENTS)
            raise
        warn(self._native.warnings)

    @classmethod
    def _wrapping(cls, native: _native.Data) -> "Data":
        data = cls.__new__(cls)
        data._native = native
        return data

    @property
    def report(self) -> str:
        """What was read, how each table was understood, and what was left out."""
        return self._native.report

    def run_mobilenet(self, weights: PathLike | None = None, *, progress: bool = True) -> None:
        """Describe the pictures by MobileNet. ``descriptor="mobilenet"`` calls this if you have not.

        ``weights`` is the path of the network's ``model.safetensors``. By default it is downloaded (10 MB) with
        ``huggingface_hub``, which ``pip install huggingface-hub`` installs.
        """
        if weights is None:
            from huggingface_hub import hf_hub_download

            owner, name, _, revision, file = json.loads(_native.MOBILENET_SOURCE)["path"].split("/")
            weights = hf_hub_download(f"{owner}/{name}", file, revision=revision)
        with progress_bar(progress) as report:
            self._native.run_mobilenet(Path(weights).read_bytes(), report)

    def _described(self, work: Callable[[], Result], progress: bool) -> Result:
        """Return the result of some work, after running MobileNet if it needs that."""
        try:
            return work()
        except _native.Undescribed:
            pass
        self.run_mobilenet(progress=progress)
        return work()

    def __repr__(self) -> str:
        return f"<Data: {self.report.splitlines()[0].removeprefix('Read ').removesuffix('.')}>"


def as_data(
    data: Data | Source, features: ArrayLike | pd.DataFrame | None, images: ArrayLike | None, progress: bool
) -> Data:
    if not isinstance(data, Data):
        return Data(data, features=features, images=images, progress=progress)
    if features is not None:
        raise ValueError("Pass the features to Data, because it has already read its images.")
    return data
