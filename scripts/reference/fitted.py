"""Reads what `tfc` writes, and factorises it again with the peers."""

import csv
import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyttb
from numpy.typing import NDArray
from scipy import linalg, sparse

Floats = NDArray[np.float64]


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def indices_of(rows: list[dict[str, str]], column: str) -> dict[str, int]:
    return {name: index for index, name in enumerate(sorted({row[column] for row in rows}))}


def listed(recommend: list[str], asked: list[tuple[str, str]], folder: Path) -> list[dict[str, str]]:
    """The rows that a `tfc recommend` command prints for these users and tags."""
    queries = folder / "queries.csv"
    with queries.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("user", "tag"), *asked])
    printed = subprocess.check_output([*recommend, "--queries", str(queries)], encoding="utf-8")
    return list(csv.DictReader(printed.splitlines()))


def leading_vectors(at: Sequence[NDArray[np.intp]], weights: Floats, mode: int, rank: int) -> Floats:
    """A mode's singular vectors by LAPACK, for the tensor with these weights at these indices."""
    first, second = (at[other] for other in range(3) if other != mode)
    unfolding = sparse.csr_matrix((weights, (at[mode], first * (second.max() + 1) + second)))
    return linalg.eigh((unfolding @ unfolding.T).toarray(), driver="evd")[1][:, -rank:]


@dataclass
class Fitted:
    """The tensor, with the index of each user, topic and image in it, and the tags' vectors over images."""

    tensor: Floats
    names: list[dict[str, int]]
    ranks: list[int]
    topics: list[dict[str, str]]
    tag_vectors: Floats

    @staticmethod
    def read(folder: Path) -> "Fitted":
        cells, topics = rows_of(folder / "tensor.csv"), rows_of(folder / "topics.csv")
        users, numbers, images = (indices_of(cells, column) for column in ("user", "topic", "image"))
        tensor = np.zeros((len(users), len(numbers), len(images)), order="F")
        for cell in cells:
            tensor[users[cell["user"]], numbers[cell["topic"]], images[cell["image"]]] = float(cell["weight"])
        tags = {row["tag"]: index for index, row in enumerate(topics)}
        vectors = np.zeros((len(tags), len(images)))
        for row in rows_of(folder / "propagated.csv"):
            vectors[tags[row["tag"]], images[row["image"]]] += float(row["weight"])
        ranks = json.loads((folder / "summary.json").read_text())["ranks"]
        return Fitted(tensor, [users, numbers, images], ranks, topics, vectors)

    def pyttb_hosvd(self) -> pyttb.ttensor:
        tensor = pyttb.tensor(self.tensor, copy=False)
        return pyttb.hosvd(tensor, tol=0, verbosity=0, sequential=False, ranks=list(self.ranks))
