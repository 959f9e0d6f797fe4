"""The TFC picture recommender, other tag-aware recommenders, and the means to evaluate them.

>>> import pandas as pd
>>> import tfc_workbench as tfc
>>> rows = [("u1", "plane", "jet"), ("u2", "plane", "jet"), ("u2", "aircraft", "glider"), ("u3", "car", "taxi")]
>>> model = tfc.fit(pd.DataFrame(rows, columns=["user", "tag", "image"]), model="tf", topic_rank=3, image_rank=3)
>>> model.recommend("u1", "aircraft", top=1)
    image     score
0  glider  0.447214
"""

from ._catalogue import models, parameters
from ._data import Data, DataWarning
from ._evaluation import Recommender, Results, evaluate
from ._model import Model, fit
from ._native import VERSION as __version__

__all__ = [
    "Data",
    "DataWarning",
    "Model",
    "Recommender",
    "Results",
    "__version__",
    "evaluate",
    "fit",
    "models",
    "parameters",
]
