import io
import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tfc_workbench as tfc


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def sample(root):
    return tfc.Data(root / "www/public/sample.zip")


@pytest.fixture(scope="session")
def rows():
    """Simulated taggings in four groups, with classes, times and whole numbers as the images' ids."""
    random = np.random.default_rng(0)
    user = random.integers(60, size=1500)
    group = np.where(random.random(len(user)) < 0.8, user % 4, random.integers(4, size=len(user)))
    return pd.DataFrame(
        {
            "user": [f"u{index}" for index in user],
            "tag": [f"t{4 * index + own}" for index, own in zip(random.integers(6, size=len(user)), group)],
            "image": 4 * random.integers(25, size=len(user)) + group,
            "class": [f"c{own}" for own in group],
            "time": pd.Timestamp("2020-01-01") + pd.to_timedelta(random.permutation(len(user)), "h"),
        }
    )


@pytest.fixture(scope="session")
def features():
    return np.eye(4)[np.arange(100) % 4] + np.random.default_rng(1).normal(scale=0.3, size=(100, 4))


@pytest.fixture(scope="session")
def data(rows, features):
    return tfc.Data(rows, features=features, images=np.arange(100))


@pytest.fixture(scope="session")
def folder(rows, features, tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    rows.to_csv(folder / "tags.csv", index=False)
    np.savez(folder / "features.npz", images=np.arange(100), features=features)
    return folder


@pytest.fixture(scope="session")
def command():
    def run(*arguments):
        printed = subprocess.run([os.environ["TFC_COMMAND"], *map(str, arguments)], capture_output=True, check=True)
        return pd.read_csv(io.BytesIO(printed.stdout), dtype={"image": str}) if printed.stdout else None

    return run
