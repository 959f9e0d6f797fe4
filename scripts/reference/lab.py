"""Runs the manual's example of an outside model, and checks the lab against pytrec_eval and scikit-learn."""

import csv
import io
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

import pytrec_eval
from sklearn.metrics import adjusted_rand_score

TFC, *DATA = sys.argv[1:]
EXAMPLE = Path(__file__).parents[2] / "examples" / "als.py"
# Our name for each metric, and trec_eval's.
METRICS = {"recall": "recall", "precision": "P", "ndcg": "ndcg_cut", "map": "map_cut", "mrr": "recip_rank"}
LENGTHS = [1, 5, 10, 20]

Rows = list[dict[str, str]]


def tfc(command: str, *flags: str) -> Rows:
    output = subprocess.run([TFC, command, *DATA, *flags], check=True, stdout=subprocess.PIPE, encoding="utf-8")
    return list(csv.DictReader(io.StringIO(output.stdout)))


def read(path: Path) -> Rows:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def metric_error(folder: Path, protocol: str) -> float:
    splits = ["--protocol", protocol, "--repeats", "3"]
    tfc("split", *splits, "--out", str(folder / "splits"))
    subprocess.run([sys.executable, EXAMPLE], check=True, cwd=folder, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
    ours = tfc("evaluate", *splits, "--model", "popular", "--ranking", f"als={folder / 'als.csv'}")

    lists = read(folder / "als.csv")
    by_user: dict[str, list[dict[str, float]]] = defaultdict(list)
    for split in sorted({row["split"] for row in lists}):
        own = {(row["user"], row["image"]) for row in read(folder / "splits" / split / "train.csv")}
        answers: dict[str, dict[str, int]] = defaultdict(dict)
        for row in read(folder / "splits" / split / "test.csv"):
            answers[row["user"]][row["image"]] = 1
        run: dict[str, dict[str, float]] = {user: {} for user in answers}
        for row in lists:
            if row["split"] == split and (row["user"], row["image"]) not in own:
                run[row["user"]][row["image"]] = -float(row["rank"])
        cuts = ",".join(map(str, LENGTHS))
        measures = {f"{name}.{cuts}" for name in METRICS.values() if name != "recip_rank"}
        found = pytrec_eval.RelevanceEvaluator(answers, measures).evaluate(run)
        for length in LENGTHS:
            heads = {user: dict(list(scores.items())[:length]) for user, scores in run.items()}
            for user, values in pytrec_eval.RelevanceEvaluator(answers, {"recip_rank"}).evaluate(heads).items():
                found[user][f"recip_rank_{length}"] = values["recip_rank"]
        for user in answers:
            by_user[user].append(found.get(user, {}))

    errors = []
    for row in ours:
        if row["model"] == "als" and row["metric"] in METRICS:
            name = f"{METRICS[row['metric']]}_{row['n']}"
            theirs = mean(mean(split.get(name, 0.0) for split in own) for own in by_user.values())
            errors.append(abs(float(row["mean"]) - theirs))
            if name == "recall_10":
                print(f"Under {protocol}, ALS has recall@10 {float(row['mean']):.4f}, and by trec_eval {theirs:.4f}.")
    assert len(errors) == len(METRICS) * len(LENGTHS)
    return max(errors)


def rand_error(folder: Path) -> float:
    def topics(seed: str) -> list[str]:
        tfc("fit", "--set", f"seed={seed}", "--out", str(folder / seed))
        return [row["topic"] for row in sorted(read(folder / seed / "topics.csv"), key=lambda row: row["tag"])]

    rows = tfc("evaluate", "--experiment", "stability", "--repeats", "3")
    first = topics(rows[0]["seed"])
    return max(abs(float(row["adjusted_rand"]) - adjusted_rand_score(first, topics(row["other_seed"]))) for row in rows)


is_published = any(Path(DATA[0]).glob("test.*"))
with tempfile.TemporaryDirectory() as name:
    metrics = max(
        metric_error(Path(name), protocol) for protocol in ["new-images", "no-tag", *["given"] * is_published]
    )
    rand = rand_error(Path(name))
print(
    f"Metrics differ from trec_eval's by {metrics:.1e}, and the adjusted Rand index from scikit-learn's by {rand:.1e}."
)
sys.exit(max(metrics, rand) > 1e-9)
