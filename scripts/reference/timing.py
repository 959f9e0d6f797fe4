"""Times the peers on what `tfc fit` wrote, and prints the best time of each, in seconds, as JSON: timing.py DIR"""

import json
import sys
import timeit
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_samples
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from fitted import Fitted, Floats, leading_vectors


def main(folder: str) -> None:
    fitted = Fitted.read(Path(folder))
    shape, indices = fitted.tensor.shape, np.nonzero(fitted.tensor)
    weights = fitted.tensor[indices]
    unit_tags = sparse.csr_matrix(normalize(fitted.tag_vectors))

    def factors() -> list[Floats]:
        return [leading_vectors(indices, weights, mode, fitted.ranks[mode]) for mode in range(3)]

    def cluster() -> None:
        labels = KMeans(shape[1], n_init=10, random_state=0).fit_predict(unit_tags)
        silhouette_samples(unit_tags, labels, metric="cosine")

    work = {"pyttb": fitted.pyttb_hosvd, "scipy": factors, "sklearn": cluster}
    with threadpool_limits(1):
        print(json.dumps({name: min(timeit.repeat(job, number=1, repeat=5)) for name, job in work.items()}))


if __name__ == "__main__":
    main(sys.argv[1])
