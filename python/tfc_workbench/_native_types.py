"""The forms in which values cross to and from the extension module."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.uint32]
Values = NDArray[np.float64]
Column = tuple[list[str], NDArray[np.int64]] | NDArray[np.int64] | Values
File = tuple[str, bytes] | tuple[str, list[tuple[str, Column]]] | os.PathLike[str]
Settings = list[tuple[str, str]]
Query = tuple[str, str | None]
Progress = Callable[[str, int, int], Any] | None
# The shape, the indices in each dimension, and the values of a sparse array.
Coordinates = tuple[list[int], list[Indices], Values]
# A function of the names of the users, tags and images, of their indices in each row, and of the rows' times.
OfTraining = Callable[[list[list[str]], list[Indices], Values], Any]
Entry = str | tuple[str, str, Settings, list[tuple[str, File | OfTraining]]] | tuple[str, OfTraining]
