"""Times a fit and 1,000 queries in the Python package against `tfc`: package.py TFC TABLE MODEL..."""

import subprocess
import sys
import timeit
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import tfc_workbench

REPEATS = 3


def lists(data: str | pd.DataFrame, model: str, queries: pd.DataFrame) -> pd.DataFrame:
    return tfc_workbench.fit(data, model, progress=False).recommend_batch(queries)


def main(tfc: str, table: str, *models: str) -> None:
    rows = pd.read_csv(table, dtype=str, keep_default_na=False)
    queries = tfc_workbench.fit(table, "popular").cleaned.sample(1000, replace=True, random_state=0)[["user", "tag"]]
    with TemporaryDirectory() as folder:
        path = Path(folder, "queries.csv")
        queries.to_csv(path, index=False)
        for model in models:
            command = [tfc, "recommend", table, "--model", model, "--queries", str(path)]
            work = [
                partial(subprocess.run, command, check=True, capture_output=True),
                partial(lists, table, model, queries),
                partial(lists, rows, model, queries),
            ]
            # The three take turns, so that a change in the machine's load affects them alike.
            runs = [[timeit.timeit(job, number=1) for job in work] for _ in range(REPEATS)]
            native, from_path, from_frame = map(min, zip(*runs))
            ratios = f"{from_path / native:.2f} times that from a path, and {from_frame / native:.2f} from a DataFrame"
            print(f"| `{model}` in Python, on {len(rows):,} rows | `tfc` takes {native:.2f} s; {ratios} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
