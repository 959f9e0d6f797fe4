"""Checks top-10 lists against LAPACK's eigenvectors, for a tensor too large for pyttb: dense.py TFC DATA [FLAG]..."""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from fitted import indices_of, leading_vectors, listed, rows_of

QUERIES = 500
TOP = 10
# The share of the dense solve's pictures that an approximate model must list. An exact one must list them all.
LEAST_SHARE = 0.95
KEEP_ALL = ("normalise_tags=false", "min_tag_uses=1", "min_image_uses=1", "clustering=kmeans", "topics=1")


def main(tfc: str, *arguments: str) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        subprocess.check_call([tfc, "fit", *arguments, "--out", scratch])
        summary = json.loads((folder / "summary.json").read_text())
        cells, cleaned = rows_of(folder / "tensor.csv"), rows_of(folder / "cleaned.csv")
        topic_of = {row["tag"]: row["topic"] for row in rows_of(folder / "topics.csv")}
        own = defaultdict(list)
        for row in cleaned:
            own[row["user"]].append(row)
        # A picture is not new to a user even if cleaning dropped the row.
        subprocess.check_call([tfc, "fit", *arguments, *(f"--set={one}" for one in KEEP_ALL), "--out", scratch])
        seen = defaultdict(list)
        for row in rows_of(folder / "cleaned.csv"):
            seen[row["user"]].append(row["image"])
        # As in the lab, each user asks once, for one of their own tags.
        random = np.random.default_rng(0)
        askers = random.permutation(list(own))[:QUERIES].tolist()
        asked = [(user, own[user][random.integers(len(own[user]))]["tag"]) for user in askers]
        lists = defaultdict(set)
        for row in listed([tfc, "recommend", *arguments, "--hide", "same-tag"], asked, folder):
            lists[row["user"]].add(row["image"])
        new_lists = defaultdict(set)
        for row in listed([tfc, "recommend", *arguments], asked, folder):
            new_lists[row["user"]].add(row["image"])

    columns = ("user", "topic", "image")
    names = [indices_of(cells, column) for column in columns]
    at = [np.array([known[cell[column]] for cell in cells]) for known, column in zip(names, columns)]
    weights = np.array([float(cell["weight"]) for cell in cells])
    users, topics, images = (leading_vectors(at, weights, mode, summary["ranks"][mode]) for mode in range(3))
    mixed = []
    for user, tag in asked:
        votes = weights * (users @ users[names[0][user]])[at[0]] * (topics @ topics[names[1][topic_of[tag]]])[at[1]]
        mixed.append(np.bincount(at[2], votes, len(images)))
    all_scores = np.array(mixed) @ images @ images.T

    shares = []
    for hide, found in (("tagged", new_lists), ("same-tag", lists)):
        shared = wanted = 0
        for (user, tag), scores in zip(asked, all_scores.copy()):
            tolerance = max(1e-9 * np.abs(scores).max(), 1e-12 * weights.max())
            hidden = seen[user] if hide == "tagged" else [row["image"] for row in own[user] if row["tag"] == tag]
            scores[[names[2][image] for image in hidden if image in names[2]]] = 0
            best = [score for score in np.sort(scores)[-TOP:] if score > tolerance]
            # A picture that ties with the tenth is as right as the tenth.
            right = sum(bool(best) and scores[names[2][image]] >= best[0] - tolerance for image in found[user])
            shared, wanted = shared + min(right, len(best)), wanted + len(best)
        shares.append(shared / wanted)
        print(f"--hide {hide}: {TOP * shares[-1]:.2f} of the dense solve's top {TOP}")
    return int(min(shares) < (LEAST_SHARE if any(summary["approximate"]) else 1))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
