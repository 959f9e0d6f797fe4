"""Trains implicit's ALS on the splits that `tfc split --out splits` wrote, and writes its lists to als.csv.

Users and tags are rows of one matrix, and a query is the sum of its user's and its tag's factors.
"""

import json
from pathlib import Path

import pandas as pd
from implicit.als import AlternatingLeastSquares
from scipy.sparse import csr_matrix

about = json.loads(Path("splits/splits.json").read_text())
rows = []
for split in range(1, about["repeats"] + 1):
    train, test, candidates = (
        pd.read_csv(f"splits/{split}/{name}.csv", dtype=str, keep_default_na=False)
        for name in ["train", "test", "candidates"]
    )
    pairs = pd.concat([train.assign(who="user " + train.user), train.assign(who="tag " + train.tag)])
    counts = pd.crosstab(pairs.who, pairs.image).reindex(columns=candidates.image, fill_value=0)
    model = AlternatingLeastSquares(factors=64, regularization=20, alpha=5, random_state=0)
    model.fit(csr_matrix(counts, dtype="float32"), show_progress=False)
    vectors = pd.DataFrame(model.user_factors, index=counts.index)
    own = train.groupby("user").image.agg(set)
    for user, tag in test[["user", "tag"]].drop_duplicates().to_numpy():
        query = vectors.reindex(["user " + user, "tag " + tag]).sum().to_numpy()
        scores = pd.Series(model.item_factors @ query, index=counts.columns).drop(own.get(user, []))
        rows += [(split, user, tag, rank, image) for rank, image in enumerate(scores.nlargest(100).index, 1)]
pd.DataFrame(rows, columns=["split", "user", "tag", "rank", "image"]).assign(id=about["id"]).to_csv(
    "als.csv", index=False
)
