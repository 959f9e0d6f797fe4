"""The names that ``fit`` and ``evaluate`` accept."""

import pandas as pd

from . import _native


def models() -> pd.DataFrame:
    """Return the title and a description of each built-in model, indexed by its name."""
    return pd.DataFrame(_native.models(), columns=["name", "title", "description"]).set_index("name")


def parameters() -> pd.DataFrame:
    """Return the default, the allowed values and a description of each parameter, indexed by its name."""
    return pd.DataFrame(_native.parameters(), columns=["name", "default", "values", "description"]).set_index("name")
