"""Checks HOSVD against pyttb and silhouettes against scikit-learn: model.py TFC DATA [--set NAME=VALUE]..."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from sklearn.metrics import silhouette_samples

from fitted import Fitted, listed

TOLERANCE = 1e-9


def silhouette_error(fitted: Fitted) -> float:
    expected = silhouette_samples(fitted.tag_vectors, [row["topic"] for row in fitted.topics], metric="cosine")
    return float(np.abs(expected - [float(row["silhouette"]) for row in fitted.topics]).max())


def score_error(fitted: Fitted, recommend: list[str], folder: Path) -> float:
    """Every image's score, for a tag of every topic and 20 of the users, as a share of the largest.

    An image that is not listed must have no positive score.
    """
    users, topics, images = fitted.names
    tag_of = {row["topic"]: row["tag"] for row in fitted.topics}
    topic_of = {tag: topics[topic] for topic, tag in tag_of.items()}
    asked = [(user, tag) for user in list(users)[:: max(1, len(users) // 20)] for tag in topic_of]
    found = {query: np.zeros(len(images)) for query in asked}
    for row in listed([*recommend, "--hide", "none", "--top", str(len(images))], asked, folder):
        found[row["user"], row["tag"]][images[row["image"]]] = float(row["score"])
    rebuilt = fitted.pyttb_hosvd().full().data
    gaps = (scores - rebuilt[users[user], topic_of[tag]].clip(0) for (user, tag), scores in found.items())
    return float(max(np.abs(gap).max() for gap in gaps) / np.abs(rebuilt).max())


def main(tfc: str, *arguments: str) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.check_call([tfc, "fit", *arguments, "--out", scratch])
        fitted = Fitted.read(Path(scratch))
        errors = {
            "silhouettes against scikit-learn": silhouette_error(fitted),
            "scores against pyttb": score_error(fitted, [tfc, "recommend", *arguments], Path(scratch)),
        }
    for name, error in errors.items():
        print(f"{name}: largest difference {error:.1e}")
    return int(not all(error <= TOLERANCE for error in errors.values()))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
