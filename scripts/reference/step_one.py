"""Times step 1 on simulated features against one exact search by scikit-learn, on all cores: step_one.py TFC"""

import json
import subprocess
import sys
import timeit
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.neighbors import NearestNeighbors

SHAPES = [(2_000, 1_024), (10_000, 64), (10_000, 512), (20_000, 384)]
CLASSES = 20
REPEATS = 3


def simulate(folder: Path, count: int, width: int) -> NDArray[np.float32]:
    """Write a collection whose classes overlap, so that feedback moves most queries. Return its features."""
    random = np.random.default_rng(count + width)
    classes = random.integers(CLASSES, size=count)
    centres = 0.35 * random.normal(size=(CLASSES, width))
    features = (centres[classes] + random.normal(size=(count, width))).astype(np.float32)
    images = np.char.add("i", np.arange(count).astype(str))
    np.savez(folder / "features.npz", images=images, features=features)
    rows = {"user": random.integers(100, size=count), "tag": classes, "image": images, "class": classes}
    pd.DataFrame(rows).to_csv(folder / "tags.csv", index=False)
    return features


def step_one_seconds(tfc: str, folder: Path) -> float:
    # With every rank whole, step 3 takes little time.
    ranks = [f"--set={mode}_rank=100%" for mode in ("user", "topic", "image")]
    files = [folder / "tags.csv", folder / "features.npz"]
    subprocess.run([tfc, "fit", *files, *ranks, "--out", folder / "fitted"], check=True, capture_output=True)
    return json.loads((folder / "fitted" / "summary.json").read_text())["seconds"]["propagate"]


def main(tfc: str) -> None:
    for count, width in SHAPES:
        with TemporaryDirectory() as folder:
            features = simulate(Path(folder), count, width)
            ours = min(step_one_seconds(tfc, Path(folder)) for _ in range(REPEATS))
        search = partial(NearestNeighbors(n_neighbors=11, algorithm="brute").fit(features).kneighbors, features)
        peer = min(timeit.repeat(search, number=1, repeat=REPEATS))
        print(f"| step 1 on {count:,} × {width:,} features | {ours:.2f} s: {ours / peer:.2f} times scikit-learn's |")


if __name__ == "__main__":
    main(sys.argv[1])
